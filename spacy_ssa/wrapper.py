"""The torch network as a thinc layer that takes one batch."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy
import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, torch2xp, xp2torch
from thinc.types import Floats2d

from .graph.batches import Graphs
from .graph.gold import Targets
from .nn.batch import Batch
from .nn.decoding import Parse
from .nn.network import Network
from .nn.storage import network_from_bytes, network_to_bytes

_IMPORTED_IN = os.getpid()
# Once glibc has seen a block this large freed, it keeps each batch's memory for the next one.
numpy.empty(31 * 2**20, dtype="uint8")


class Step(NamedTuple):
    graphs: Graphs
    tokens: Floats2d | None
    targets: Targets | None
    options: dict[str, Any]  # the keyword arguments of `Network.forward`


def wrap(network: Network | None) -> Model[Step, Any]:
    """Gives the loss as a number, or a Parse of numpy arrays.

    Without a network, an empty module holds its place until one is initialised or loaded.
    """
    return PyTorchWrapper_v3(
        network or torch.nn.Module(),
        convert_inputs=_convert_inputs,
        convert_outputs=_convert_outputs,
        serialize_model=_serialize,
        deserialize_model=_deserialize,
    )


def get_network(wrapper: Model) -> Network | None:
    module = wrapper.shims[0]._model
    return module if isinstance(module, Network) else None


def set_network(wrapper: Model, network: Network) -> None:
    shim = wrapper.shims[0]
    shim._model = network.to(shim.device)  # type: ignore[attr-defined]


def _serialize(module: torch.nn.Module) -> bytes:
    return network_to_bytes(module) if isinstance(module, Network) else b""


def _deserialize(_: torch.nn.Module, data: bytes, device: torch.device) -> torch.nn.Module:
    return network_from_bytes(data).to(device) if data else torch.nn.Module()


def _convert_inputs(wrapper: Model, step: Step, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    if os.getpid() != _IMPORTED_IN:
        # A forked child hangs in the thread pool that it inherits.
        torch.set_num_threads(1)
    device = wrapper.shims[0].device  # type: ignore[attr-defined]
    batch = Batch(*(torch.from_numpy(array).to(device) for array in (*step.graphs, *(step.targets or ()))))
    tokens = None if step.tokens is None else xp2torch(step.tokens, requires_grad=is_train, device=device)

    def token_gradient(_: ArgsKwargs) -> Any:
        return None if tokens is None or tokens.grad is None else torch2xp(tokens.grad)

    return ArgsKwargs((batch, tokens), step.options), token_gradient


def _convert_outputs(wrapper: Model, step_and_output: tuple[Step, Any], is_train: bool) -> tuple[Any, Callable]:
    output = step_and_output[1]
    if isinstance(output, Parse):
        return Parse(*(numpy.asarray(column.cpu()) for column in output)), _no_gradient  # type: ignore[arg-type]
    return output.item(), lambda scale: ArgsKwargs(((output,),), {"grad_tensors": [torch.full_like(output, scale)]})


def _no_gradient(_: Any) -> None:
    raise ValueError("a parse has no gradient")
