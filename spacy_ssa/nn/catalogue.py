"""The network for each value of `Settings.architecture`."""

from .baselines import HGRU, DeepSequential
from .network import Network
from .ssa import SSA
from .teacher import Teacher

NETWORKS: dict[str, type[Network]] = {
    "ssa": SSA,
    "teacher": Teacher,
    "hgru": HGRU,
    "deep_sequential": DeepSequential,
}
