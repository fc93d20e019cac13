"""Which earlier units may be a unit's parent."""

import numpy

from ..settings import Settings
from .units import NONE, Units

FARTHEST = 100  # units back, for the candidates that are chosen by speaker


def candidates(units: Units, deps: numpy.ndarray, settings: Settings) -> numpy.ndarray:
    """A row of distinct unit indexes for each of `deps`, ascending, with NONE in the gaps.

    In a short stream these are all earlier units. In a long one they are the last few, the latest
    by the same speaker, by those named and naming this speaker, and a known parent.
    """
    position = units.position[deps]
    is_short = units.stream_size[deps] <= settings.full_size
    reach = numpy.where(is_short, position, numpy.minimum(position, settings.window))[:, None]
    back = numpy.arange(reach.max(initial=0), 0, -1)
    near = numpy.where(back <= reach, deps[:, None] - back, NONE)
    if is_short.all():
        return near
    far = [units.given[deps]]
    by_speaker = [units.previous_own[deps], *units.last_by_named[deps].T, units.last_naming[deps]]
    for _ in range(settings.far_candidates):
        far += [numpy.where(deps - unit <= FARTHEST, unit, NONE) for unit in by_speaker]
        by_speaker = [units.previous_own[unit] for unit in by_speaker]
    chosen = numpy.sort(numpy.column_stack([*far, near]), axis=1)
    chosen[:, 1:][chosen[:, 1:] == chosen[:, :-1]] = NONE
    return chosen
