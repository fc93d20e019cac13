"""Trained networks that a new one starts from, or is taught by."""

from typing import Any

from .architectures import ParserModel, build_bundled, initialised_network, network_of
from .errors import InputError
from .loading import get_parser, load
from .nn.distillation import Lessons
from .nn.network import Network
from .nn.storage import tensor_to_bytes
from .transformer import TRANSFORMER, take_encoder
from .wrapper import set_network


def model_at(source: str) -> ParserModel:
    return build_bundled() if source == "bundled" else get_parser(load(source)).model


def start_from(model: ParserModel, source: str, labels: list[str]) -> None:
    """Give `model` the network at `source`. Over a transformer it takes that too, and keeps its own settings."""
    donor = model_at(source)
    network, ours, theirs = network_of(donor), model.maybe_get_ref("tok2vec"), donor.maybe_get_ref("tok2vec")
    if network is None or {layer and layer.name for layer in (ours, theirs)} not in ({None}, {TRANSFORMER}):
        raise InputError(
            "init_from needs a trained word-piece model on both sides, or spacy-ssa.Transformer.v1 on both: "
            "to go on training any other parser, source its component instead"
        )
    names = labels or network.labels
    if ours and theirs:
        take_encoder(ours, theirs)
        model.initialize(Y=names)
        initialised_network(model).take_weights(network)
    else:
        set_network(model.get_ref("network"), network.with_labels(names))
    model.attrs["is_bundled"] = source == "bundled"


def lessons_for(student: Network | None, teacher: Network | None) -> Lessons:
    def inputs(network: Network | None) -> Any:
        if network and network.table:
            settings, tokenizer = network.settings, tensor_to_bytes(network.table.tokenizer)
            width = settings.edge_width if network is teacher else settings.teacher_width
            return network.labels, tokenizer, settings.graph, settings.layers, width
        return None

    if teacher is None or inputs(teacher) is None or inputs(teacher) != inputs(student):
        raise InputError(
            "the teacher needs the student's word pieces, labels, features, window and layers, "
            "and an edge_width that is the student's teacher_width"
        )
    return Lessons(teacher)
