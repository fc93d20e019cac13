"""Cutting streams into chunks of bounded cost, and joining chunks into batches without padding."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy

from ..settings import Settings
from .candidates import candidates
from .features import chat_features, paper_features
from .units import NONE, Ragged, Units

_CONTEXT_AFTER = 6  # units
BATCH_PAIRS = 3000
_BATCH_WORDS = 20_000


class Chunk(NamedTuple):
    """One graph: its units, after a dummy root, and the range that it is the one to parse."""

    units: numpy.ndarray
    own: range


class Graphs(NamedTuple):
    """A batch. Each chunk's nodes are consecutive, root first, and pairs are sorted by dependent."""

    unit: numpy.ndarray  # (nodes,) row in Units, or NONE for a root
    is_own: numpy.ndarray  # (nodes,) False for roots and for context from a neighbouring chunk
    speaker: numpy.ndarray  # (nodes,) numbered within the dialogue, or NONE
    chunk_sizes: numpy.ndarray
    words: numpy.ndarray  # the nodes' piece ids, or their rows among token vectors
    word_counts: numpy.ndarray  # (nodes,)
    dep: numpy.ndarray  # (pairs,) node
    head: numpy.ndarray  # (pairs,) an earlier node of the same chunk
    is_scored: numpy.ndarray  # (pairs,) whether this chunk decides the dependent's parents
    is_given: numpy.ndarray  # (pairs,) a known reply
    paper_features: numpy.ndarray
    chat_features: numpy.ndarray


def make_batches(units: Units, words: Ragged, settings: Settings, *, skip_context: bool) -> Iterator[Graphs]:
    """`words` has each message's word input. Chunks of like size go together."""
    chunks = [chunk for stream in units.streams for chunk in _chunks(units, stream, settings, skip_context)]
    chunks.sort(key=lambda chunk: len(chunk.units))
    word_counts = words.lengths[units.message]
    batch: list[Chunk] = []
    pairs = word_count = 0
    for chunk in chunks:
        batch.append(chunk)
        size = len(chunk.units)
        pairs += size * min(size // 2, settings.window + settings.far_candidates)
        word_count += word_counts[chunk.units].sum()
        if pairs >= BATCH_PAIRS or word_count >= _BATCH_WORDS or chunk is chunks[-1]:
            yield _join(units, batch, words, settings)
            batch, pairs, word_count = [], 0, 0


def _chunks(units: Units, stream: range, settings: Settings, skip_context: bool) -> Iterator[Chunk]:
    if len(stream) <= settings.full_size:
        yield Chunk(numpy.array([NONE, *stream]), stream)
        return
    wanted = stream.start + numpy.flatnonzero(units.is_target[stream.start : stream.stop])
    covered = range(wanted[0], wanted[-1] + 1) if skip_context and len(wanted) else stream
    count = -(-len(covered) // settings.chunk_size)
    bounds = [covered.start + len(covered) * k // count for k in range(count + 1)]
    for start, stop in zip(bounds, bounds[1:]):
        with_context = numpy.arange(start, min(stop + _CONTEXT_AFTER, stream.stop))
        parents = candidates(units, with_context[: stop - start], settings)
        yield Chunk(numpy.unique(numpy.concatenate([[NONE], with_context, parents.ravel()])), range(start, stop))


def _join(units: Units, chunks: list[Chunk], words: Ragged, settings: Settings) -> Graphs:
    unit = numpy.concatenate([chunk.units for chunk in chunks])
    sizes, own_start, own_stop = numpy.array([(len(c.units), c.own.start, c.own.stop) for c in chunks]).T
    chunk_of = numpy.repeat(numpy.arange(len(chunks)), sizes)
    is_own = (unit >= own_start[chunk_of]) & (unit < own_stop[chunk_of])

    # One sorted key for each (chunk, unit) finds the node of every candidate at once.
    chunk_key = chunk_of * len(units.speaker)
    deps = numpy.flatnonzero(unit != NONE)
    parents = numpy.column_stack([numpy.full(len(deps), NONE), candidates(units, unit[deps], settings)])
    is_candidate = parents != NONE
    is_candidate[:, 0] = True
    dep = numpy.repeat(deps, is_candidate.sum(axis=1))
    keys, head_keys = chunk_key + unit, chunk_key[dep] + parents[is_candidate]
    head = numpy.searchsorted(keys, head_keys)
    in_chunk = keys[head] == head_keys
    dep, head = dep[in_chunk], head[in_chunk]

    dep_unit, head_unit = unit[dep], unit[head]
    node_words = words.take(units.message[unit])
    return Graphs(
        unit=unit,
        is_own=is_own,
        speaker=units.speaker[unit],
        chunk_sizes=numpy.ascontiguousarray(sizes),
        words=node_words.values,
        word_counts=node_words.lengths,
        dep=dep,
        head=head,
        is_scored=is_own[dep] & (units.is_target[dep_unit] == 1),
        is_given=(units.given[dep_unit] == head_unit) & (head_unit != NONE),
        paper_features=paper_features(units, dep_unit, head_unit),
        chat_features=chat_features(units, dep_unit, head_unit, settings.features),
    )
