"""Tables 1 and 2 of Wang et al. (2021): the runs behind each row, and the figures printed there."""

from typing import NamedTuple


class Row(NamedTuple):
    name: str
    config: str
    variant: str
    published: dict[str, tuple[float, float]]  # Link and Link&Rel, by corpus

    def seeds(self, corpus: str) -> range:
        is_main = self.variant in ("default", "full")
        return range(3 if self.config == "ssa" and (corpus == "stac" or is_main) else 1)


def _row(name: str, config: str, variant: str, *figures: float) -> Row:
    return Row(name, config, variant, dict(zip(("molweni", "stac"), zip(figures[::2], figures[1::2]))))


TABLE_1 = (
    _row("DeepSequential", "ssa", "deep-sequential", 76.94, 53.49, 71.99, 53.62),
    _row("DeepSequential(NS)", "ssa", "deep-sequential-ns", 76.57, 53.60, 70.74, 52.80),
    _row("DeepSequential(Share)", "ssa", "deep-sequential-share", 76.80, 54.03, 71.58, 53.77),
    _row("HGRU", "ssa", "hgru", 76.23, 53.36, 71.45, 52.58),
    _row("Full model", "ssa", "full", 81.42, 56.89, 73.79, 55.13),
    _row("HGRU + transformer", "transformer", "paper-hgru", 76.72, 55.31, 70.68, 53.86),
    _row("SSA + transformer", "transformer", "paper", 81.63, 58.54, 73.48, 57.31),
)
TABLE_2 = (
    _row("HGRU", "ssa", "hgru", 76.23, 53.36),
    _row("HGRU+SSA(FixEdgeRep)", "ssa", "fix-edge-rep", 80.38, 55.81),
    _row("HGRU+SSA(NodeRep)", "ssa", "node-rep", 80.69, 55.91),
    _row("HGRU+SSA", "ssa", "default", 81.02, 56.31),
    _row("HGRU+SSA + recognition", "ssa", "recognition", 81.38, 56.65),
    _row("HGRU+SSA + distillation", "ssa", "distillation", 81.36, 56.73),
    _row("HGRU+SSA + both (full model)", "ssa", "full", 81.42, 56.89),
    _row("HGRU+SSA(ShareEdgeRep) + both", "ssa", "share-edge-rep", 81.06, 56.65),
    _row("HGRU+SSA(Teacher)", "ssa", "teacher", 83.31, 59.50),
)
# The systems of Figures 2 and 6, by variant.
TURN_PLOT = {
    "DeepSequential": "deep-sequential",
    "DeepSequential(NS)": "deep-sequential-ns",
    "HGRU": "hgru",
    "HGRU+SSA": "default",
    "Full model": "full",
}
