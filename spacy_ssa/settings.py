"""Everything that decides a network's shape. A saved model holds these beside its weights."""

from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin, get_type_hints

from .errors import InputError

FACTORY = "ssa_parser"
FEATURE_GROUPS = ("order", "mentions", "times", "overlap")
MAX_DISTANCE = 5  # the paper's distance feature has one bucket a side for everything beyond 4
# In place of a label's index, for a pair of units
NO_LABEL = -1
NO_ARC = -2


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are the paper's network. docs/training.md describes each field."""

    architecture: Literal["ssa", "teacher", "hgru", "deep_sequential"] = "ssa"
    word_encoder: Literal["gru", "cnn", "mean"] = "gru"
    word_width: int = 200
    dialogue_gru: bool = True
    node_width: int = 256
    edge_width: int = 128
    head_width: int = 256
    layers: int = 3
    heads: int = 4
    heads_read_units: bool = True
    features: tuple[str, ...] = ()

    full_size: int = 32
    window: int = 16
    far_candidates: int = 3
    chunk_size: int = 128

    joint_softmax: bool = False
    backward_links: bool = False
    one_thread: bool = False

    no_arc_weight: float = 0.2
    recognition_weight: float = 0.0
    distillation_weight: float = 0.0
    teacher_width: int = 128

    # The paper's ablations of the SSA-GNN, and of DeepSequential.
    edge_states: Literal["directed", "shared", "fixed"] = "directed"
    heads_read: Literal["edges", "nodes"] = "edges"
    structured_vectors: bool = True
    separate_encoders: bool = True

    @classmethod
    def of(cls, values: dict[str, Any]) -> "Settings":
        if unknown := set(values) - set(get_type_hints(cls)):
            raise InputError(f"unknown network settings {sorted(unknown)}: choose from {list(get_type_hints(cls))}")
        return cls(**values)

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", tuple(self.features))
        for name, kind in get_type_hints(Settings).items():
            value = getattr(self, name)
            if get_origin(kind) is Literal and value not in get_args(kind):
                raise InputError(f"{name} must be one of {get_args(kind)}, not {value!r}")
            least = 0 if name == "far_candidates" else 1
            if kind is int and (type(value) is not int or value < least):
                raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
        if unknown := set(self.features) - set(FEATURE_GROUPS):
            raise InputError(f"unknown features {sorted(unknown)}: choose from {FEATURE_GROUPS}")
        if self.node_width % (2 * self.heads) or self.edge_width % 4:
            raise InputError("node_width must be a multiple of 2 * heads, and edge_width of 4")
        has_states = self.architecture == "ssa" and self.edge_states != "fixed"
        if (self.recognition_weight or self.distillation_weight) and not has_states:
            raise InputError("the auxiliary losses need the ssa architecture, with edge states that are not fixed")
        is_plain_ssa = (self.architecture, self.edge_states, self.heads_read) == ("ssa", "directed", "edges")
        if (self.joint_softmax or self.backward_links) and not is_plain_ssa:
            raise InputError("joint_softmax and backward_links need the ssa architecture, without its ablations")

    @property
    def graph(self) -> tuple[Any, ...]:
        """The settings that decide what a batch holds."""
        return self.features, self.full_size, self.window, self.far_candidates, self.chunk_size
