"""A network as one safetensors file, with all that is needed to build it again."""

import json
from dataclasses import asdict

import safetensors.torch
import torch
from torch import Tensor

from ..errors import check_version
from ..settings import Settings
from .catalogue import NETWORKS
from .network import Network
from .piece_table import PieceTable

# It also covers what the weights were trained to read: the spellings and features of `graph`.
FORMAT_VERSION = 1


def bytes_to_tensor(data: bytes) -> Tensor:
    return torch.frombuffer(bytearray(data), dtype=torch.uint8)


def tensor_to_bytes(tensor: Tensor) -> bytes:
    return tensor.cpu().numpy().tobytes()


def network_to_bytes(network: Network) -> bytes:
    description = {
        "version": FORMAT_VERSION,
        "settings": asdict(network.settings),
        "labels": network.labels,
        "input_width": network.input_width,
        "chat_table_size": network.chat_table_size,
    }
    tensors = {name: tensor.contiguous() for name, tensor in network.state_dict().items()}
    return safetensors.torch.save({**tensors, "description": bytes_to_tensor(json.dumps(description).encode())})


def network_from_bytes(data: bytes) -> Network:
    tensors = safetensors.torch.load(data)
    description = json.loads(tensor_to_bytes(tensors.pop("description")))
    check_version(description.pop("version"), FORMAT_VERSION, "this saved parser")
    table = {name.removeprefix("table."): rows for name, rows in tensors.items() if name.startswith("table.")}
    settings = Settings(**description.pop("settings"))
    with torch.random.fork_rng(devices=[]):  # loading leaves the caller's random numbers alone
        network = NETWORKS[settings.architecture](settings, table=PieceTable(**table) if table else None, **description)
    network.load_state_dict(tensors)
    return network
