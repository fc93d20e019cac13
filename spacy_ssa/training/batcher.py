"""Batches measured in units, as the paper's are."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example

from ..annotations import get_messages
from ..messages import is_annotated


def create_batcher(size: int, sort_within: int = 1) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Whole dialogues, until a batch has `size` annotated units.

    Every `sort_within` batches are dealt again by length, so that a transformer pads less.
    """
    return partial(_sorted_batches, size=size, count=sort_within) if sort_within > 1 else partial(_batches, size=size)


def _sorted_batches(examples: Iterable[Example], size: int, count: int) -> Iterator[list[Example]]:
    left: list[Example] = []
    for pool in _batches(examples, size * count):
        batches = list(_batches(sorted(left + pool, key=len), size))
        left = batches.pop() if _units(batches[-1]) < size else []
        random.shuffle(batches)
        yield from batches
    if left:
        yield left


def _batches(examples: Iterable[Example], size: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    units = 0
    for example in examples:
        batch.append(example)
        units += _units([example])
        if units >= size:
            yield batch
            batch, units = [], 0
    if batch:
        yield batch


def _units(examples: list[Example]) -> int:
    return sum(is_annotated(message) for example in examples for message in get_messages(example.predicted))
