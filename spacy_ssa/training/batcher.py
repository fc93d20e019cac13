"""Batches measured in units, as the paper's are."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example

from ..annotations import get_messages
from ..messages import is_annotated


def create_batcher(size: int) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Whole dialogues, until a batch has `size` annotated units."""
    return partial(_batch_by_units, size=size)


def _batch_by_units(examples: Iterable[Example], size: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    units = 0
    for example in examples:
        batch.append(example)
        units += sum(map(is_annotated, get_messages(example.predicted)))
        if units >= size:
            yield batch
            batch, units = [], 0
    if batch:
        yield batch
