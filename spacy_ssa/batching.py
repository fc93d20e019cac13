"""Cutting a stream into batches of like size."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches_of(
    items: Iterable[T], size: int, size_of: Callable[[T], int], *, most_items: float = math.inf
) -> Iterator[list[T]]:
    """A batch ends once its items' sizes add up to `size`, or it has `most_items`."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size_of(item)
        if total >= size or len(batch) >= most_items:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
