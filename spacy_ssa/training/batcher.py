"""Batches measured in units, as the paper's are."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example

from ..annotations import get_messages
from ..batching import batches_of
from ..messages import is_annotated


def create_batcher(size: int, sort_within: int = 1) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Whole dialogues, until a batch has `size` annotated units.

    Every `sort_within` batches are dealt again by length, so that a transformer pads less.
    """
    if sort_within > 1:
        return partial(_sorted_batches, size=size, count=sort_within)
    return partial(batches_of, size=size, size_of=_units)


def _sorted_batches(examples: Iterable[Example], size: int, count: int) -> Iterator[list[Example]]:
    left: list[Example] = []
    for pool in batches_of(examples, size * count, _units):
        batches = list(batches_of(sorted(left + pool, key=len), size, _units))
        left = batches.pop() if sum(map(_units, batches[-1])) < size else []
        random.shuffle(batches)
        yield from batches
    if left:
        yield left


def _units(example: Example) -> int:
    return sum(map(is_annotated, get_messages(example.predicted)))
