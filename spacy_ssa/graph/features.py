"""Categorical features of (dependent, head) pairs. A head of NONE is the dummy root."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy

from ..settings import MAX_DISTANCE
from .units import NONE, Units
from .words import Lexicon

Array = numpy.ndarray
Column = tuple[Array, int]  # values, and how many there can be

LOOKAHEAD = 20
_GAPS = (1, 2, 3, 5, 8, 13, 21, 34)
_MINUTES = (1, 2, 3, 5, 8, 15, 30, 120)


def paper_features(units: Units, dep: Array, head: Array) -> Array:
    """Same speaker, same turn and distance, as a (pairs, 3) array."""
    distance = numpy.where(head == NONE, units.position[dep] + 1, dep - head)
    same_turn = units.turn[dep] == units.turn[head]
    same_speaker = _same(units.speaker[dep], units.speaker[head])
    return numpy.column_stack([same_speaker, same_turn, distance.clip(max=MAX_DISTANCE)])


def chat_features(units: Units, dep: Array, head: Array, groups: Sequence[str]) -> Array:
    """The features of the named groups, as (pairs, features) indexes into one table."""
    columns, offset = [], 0
    for group in groups:
        for values, size in _GROUPS[group](units, dep, head):
            columns.append(values + offset)
            offset += size
    return numpy.array(columns, dtype=numpy.int64).reshape(len(columns), len(dep)).T.copy()


@cache
def chat_table_size(groups: tuple[str, ...]) -> int:
    units, nothing = Units([], Lexicon()), numpy.zeros(0, dtype=int)
    return sum(size for group in groups for _, size in _GROUPS[group](units, nothing, nothing))


def _same(speaker: Array, other: Array) -> Array:
    return (speaker == other) & (speaker != NONE)


def _bucket(values: Array, edges: Sequence[float], known: Array) -> Column:
    return (numpy.searchsorted(edges, values, side="right") + 1) * known, len(edges) + 2


def _gap(later: Array, earlier: Array) -> Column:
    return _bucket(later - earlier - 1, _GAPS, (later != NONE) & (earlier != NONE))


def _soon(unit: Array, later: Array) -> Array:
    return numpy.where(later - unit <= LOOKAHEAD, later, NONE)


def _order(units: Units, dep: Array, head: Array) -> Iterator[Column]:
    """How far apart the two are, and what their speakers said between them."""
    is_pair = head != NONE
    own_before, head_next = units.previous_own[dep], units.next_own[head]
    yield _gap(dep, head)
    yield _bucket(units.turn[dep] - units.turn[head], (1, 2, 3, 4, 6), is_pair)
    yield is_pair * (1 + (own_before > head) + (units.previous_own[own_before] > head)), 4
    head_spoke_again = [(unit != NONE) & (unit < dep) for unit in (head_next, units.next_own[head_next])]
    yield is_pair * (1 + head_spoke_again[0] + head_spoke_again[1]), 4
    yield is_pair * (1 + _same(units.speaker[dep], units.speaker[head])), 3
    yield (units.speaker[dep] == NONE) + 2 * (is_pair & (units.speaker[head] == NONE)), 4
    yield _gap(dep, own_before)
    yield _bucket(head - units.previous_own[head], (2, 6, 22), units.previous_own[head] != NONE)
    after = numpy.where(units.position[dep] + 1 < units.stream_size[dep], dep + 1, NONE)
    yield _same(units.speaker[after], units.speaker[head]) + 2 * (units.next_own[dep] == dep + 1), 4


def _naming(units: Units, unit: Array, speaker: Array) -> Column:
    """Whether `unit` names no one, `speaker` or someone else, and whether it opens with a name."""
    first, second = units.named[unit].T
    names_them = _same(first, speaker) | _same(second, speaker)
    return (first != NONE) * (1 + names_them + 2 * (units.addressed[unit] == 1)), 5


def _mentions(units: Units, dep: Array, head: Array) -> Iterator[Column]:
    speaker, other = units.speaker[dep], units.speaker[head]
    yield _naming(units, dep, other)
    yield _naming(units, head, speaker)
    named, named_by_head = units.named[dep, 0], units.named[head, 0]
    yield _same(named, named_by_head) + 2 * _same(named, units.partner[head]), 4
    yield _same(units.partner[dep], other) + 2 * _same(units.partner[head], speaker), 4
    yield _same(units.partner[dep], named_by_head) + 2 * _same(units.partner[dep], named), 4
    last_naming = units.last_naming[dep]
    yield _gap(dep, last_naming)
    yield (last_naming > units.previous_own[dep]) + 2 * (last_naming > head) + 4 * _same(last_naming, head), 8
    answer = units.next_naming[head]
    yield (
        (answer != NONE) * (answer <= dep) * (1 + (answer == dep) + 2 * _same(units.speaker[answer], speaker)),
        5,
    )
    reaction = _soon(dep, units.next_naming[dep])
    yield (reaction != NONE) + 1 * _same(units.speaker[reaction], other), 3
    yield _naming(units, _soon(dep, units.next_own[dep]), other)


def _times(units: Units, dep: Array, head: Array) -> Iterator[Column]:
    """Minutes since the head, since the unit before, and since the speaker's own last."""
    before = numpy.where(units.position[dep] > 0, dep - 1, NONE)
    for earlier in (head, before, units.previous_own[dep]):
        minutes = (units.time[dep] - units.time[earlier]) / 60
        yield _bucket(minutes, _MINUTES, ~numpy.isnan(minutes))


def _overlap(units: Units, dep: Array, head: Array) -> Iterator[Column]:
    """How many of the dependent's content words the head has too: all of them, and the long ones."""
    messages, rows = numpy.unique(units.message[numpy.concatenate([dep, head])], return_inverse=True)
    terms = units.terms.take(messages)
    vocabulary, term_ids = numpy.unique(terms.values, return_inverse=True)
    has_term = numpy.zeros((len(messages), len(vocabulary)), dtype=bool)
    has_term[numpy.repeat(numpy.arange(len(messages)), terms.lengths), term_ids] = True
    of_dep = terms._replace(values=term_ids).take(rows[: len(dep)])
    pair = numpy.repeat(numpy.arange(len(dep)), of_dep.lengths)
    shared = has_term[rows[len(dep) :][pair], of_dep.values]
    is_long = vocabulary[of_dep.values] % 2 == 1
    yield numpy.bincount(pair[shared], minlength=len(dep)).clip(max=4), 5
    yield numpy.bincount(pair[shared & is_long], minlength=len(dep)).clip(max=2), 3


_GROUPS: dict[str, Callable[[Units, Array, Array], Iterator[Column]]] = {
    "order": _order,
    "mentions": _mentions,
    "times": _times,
    "overlap": _overlap,
}
