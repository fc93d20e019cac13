"""The parser's thinc models: Docs in, and arcs or a loss out."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any, NamedTuple

from spacy.tokens import Doc
from thinc.api import Model

from . import encoders
from .annotations import get_messages
from .errors import InputError
from .graph.batches import make_batches
from .graph.features import chat_table_size
from .graph.gold import Gold
from .graph.parses import DialogueParse, add_parse
from .graph.units import Units
from .nn.catalogue import NETWORKS
from .nn.network import Network, Teaching
from .nn.storage import network_from_bytes
from .settings import Settings
from .wrapper import Step, get_network, set_network, wrap


class Request(NamedTuple):
    docs: list[Doc]
    gold: Gold | None = None  # in training, and for a teacher in prediction too
    teaching: Teaching | None = None
    bfloat16: bool = False
    progress: Callable[[int], Any] | None = None  # told how many units each step has parsed


ParserModel = Model[Request, Any]


def bundled_network() -> Network:
    return network_from_bytes(files(__package__).joinpath("bundled/network.safetensors").read_bytes())


def build_bundled() -> ParserModel:
    """The weights that come with the package. Initialised with data, it is a new network of their shape."""
    model = _build(_like_loaded, bundled_network())
    model.attrs["is_bundled"] = True
    return model


def build_piece_parser(table: str, table_width: int, network: dict[str, Any]) -> ParserModel:
    """Words come from the frozen input embeddings of the Hugging Face model `table`."""
    return _build(partial(_over_pieces, table, table_width, Settings.of(network)))


def build_tok2vec_parser(tok2vec: encoders.Tok2Vec, network: dict[str, Any]) -> ParserModel:
    """Words come from any spaCy token-to-vector layer, embedded or listening."""
    return _build(partial(_over_tokens, Settings.of(network)), tok2vec=tok2vec)


def network_of(model: ParserModel) -> Network | None:
    return get_network(model.get_ref("network"))


def initialised_network(model: ParserModel) -> Network:
    if (network := network_of(model)) is None:
        raise InputError("the parser is not initialised: call nlp.initialize() with training examples")
    return network


def _build(create: Callable, network: Network | None = None, tok2vec: encoders.Tok2Vec | None = None) -> ParserModel:
    wrapper = wrap(network)
    return Model(
        "ssa_parser",
        _forward,
        init=partial(_initialize, create),
        layers=[wrapper] if tok2vec is None else [tok2vec, wrapper],
        refs={"network": wrapper, "tok2vec": tok2vec},
        attrs={"dropout_rate": 0.0, "is_bundled": False},
    )


def _initialize(create: Callable, model: ParserModel, X: Request | None = None, Y: Sequence[str] = ()) -> None:
    """Start a new network for the labels `Y`."""
    network = create(model, X.docs if X else None)
    settings = network["settings"]
    size = chat_table_size(settings.features)
    set_network(
        model.get_ref("network"),
        NETWORKS[settings.architecture](**network, labels=Y or (), chat_table_size=size),
    )
    model.attrs["is_bundled"] = False


def _like_loaded(model: ParserModel, docs: list[Doc] | None) -> dict[str, Any]:
    loaded = network_of(model) or bundled_network()
    return {"settings": loaded.settings, "table": loaded.table, "input_width": loaded.input_width}


def _over_pieces(
    name: str, width: int, settings: Settings, model: ParserModel, docs: list[Doc] | None
) -> dict[str, Any]:
    table = encoders.fetch_piece_table(name, width)
    return {"settings": settings, "table": table, "input_width": table.vectors.shape[1]}


def _over_tokens(settings: Settings, model: ParserModel, docs: list[Doc] | None) -> dict[str, Any]:
    tok2vec = model.get_ref("tok2vec")
    tok2vec.initialize(X=docs)
    width = tok2vec.maybe_get_dim("nO") or tok2vec.predict(docs)[0].shape[1]
    return {"settings": settings, "table": None, "input_width": width}


def _forward(model: ParserModel, request: Request, is_train: bool) -> tuple[Any, Callable]:
    """In training, the loss per unit; otherwise a DialogueParse for each Doc.

    In training each batch of graphs is backpropagated through the network at once, so that memory
    does not grow with the length of a dialogue. The callback then finishes the token vectors' part.
    """
    docs, gold, teaching, bfloat16, progress = request
    wrapper, tok2vec, network = model.get_ref("network"), model.maybe_get_ref("tok2vec"), initialised_network(model)
    dialogues = gold.inputs if gold else [get_messages(doc) for doc in docs]
    units = Units(dialogues, encoders.lexicon_for(network, docs[0].lang_))
    words, tokens = units.pieces, None
    if tok2vec is not None:
        vectors, backprop_vectors = tok2vec(docs, is_train)
        encoders.check_upstream(tok2vec, docs, vectors)
        words, tokens = encoders.vector_rows(tok2vec, docs), model.ops.xp.concatenate(vectors)
        d_tokens = model.ops.alloc2f(len(tokens) * is_train, tokens.shape[1])

    parses = [DialogueParse([], []) for _ in docs]
    loss, scale = 0.0, 1 / max(1, (units.is_target == 1).sum())
    dropout = model.attrs["dropout_rate"] * is_train
    options = {"as_loss": is_train, "dropout": dropout, "bfloat16": bfloat16, "teaching": teaching}
    for graphs in make_batches(units, words, network.settings, skip_context=is_train):
        step = Step(
            graphs,
            None if tokens is None else tokens[graphs.words],
            gold.targets(units, graphs) if gold else None,
            options,
        )
        output, backprop_step = wrapper(step, is_train)
        if not is_train:
            add_parse(parses, output, units, graphs, network.labels)
            if progress:
                progress(int(graphs.is_own.sum()))
            continue
        loss += output * scale
        if (d_rows := backprop_step(scale)) is not None:
            model.ops.scatter_add(d_tokens, model.ops.xp.asarray(graphs.words, dtype="int32"), d_rows)

    def backprop(_: Any) -> None:
        if tok2vec is not None:
            backprop_vectors(model.ops.unflatten(d_tokens, model.ops.asarray1i([len(rows) for rows in vectors])))

    return (loss if is_train else parses), backprop
