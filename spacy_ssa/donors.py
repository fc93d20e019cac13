"""Trained networks that a new one starts from, or is taught by."""

from typing import Any

from .architectures import bundled_network
from .errors import InputError
from .loading import get_parser, load
from .nn.distillation import Lessons
from .nn.network import Network
from .nn.storage import tensor_to_bytes


def network_at(source: str) -> Network | None:
    if source == "bundled":
        return bundled_network()
    return get_parser(load(source)).network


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
