"""One table of the units of many dialogues, stream after stream."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy

from ..messages import Message, identity, known_replies, seconds
from .mentions import Mentions, Reading
from .streams import Stream, find_streams
from .words import Lexicon

# In every column of unit indexes or speakers. As an index it is the table's last row, which is
# blank, so a chain of look-ups stays at NONE.
NONE = -1
_WIDTH = 19  # columns


class Ragged(NamedTuple):
    values: numpy.ndarray
    starts: numpy.ndarray
    lengths: numpy.ndarray

    @classmethod
    def of(cls, values: Sequence[int], lengths: Sequence[int]) -> "Ragged":
        sizes = numpy.array(lengths, dtype=numpy.int64)
        return cls(numpy.array(values, dtype=numpy.int64), sizes.cumsum() - sizes, sizes)

    def take(self, rows: numpy.ndarray) -> "Ragged":
        lengths = self.lengths[rows]
        starts = lengths.cumsum() - lengths
        positions = numpy.repeat(self.starts[rows] - starts, lengths) + numpy.arange(lengths.sum())
        return Ragged(self.values[positions], starts, lengths)


class Units:
    """Columns with one row for each unit of each stream, and a blank last row."""

    def __init__(self, dialogues: Sequence[list[Message]], lexicon: Lexicon) -> None:
        self.streams: list[range] = []
        self._cells: list[int] = []  # flat, as a list for each row would keep the garbage collector busy
        self._times: list[float] = []
        pieces: list[int] = []
        terms: list[int] = []
        piece_counts, term_counts = [], []
        for number, messages in enumerate(dialogues):
            speakers, readings = _read(messages, lexicon)
            namings = []
            for words, named, addressed in readings:
                namings.append((addressed, *named))
                piece_count, term_count = len(pieces), len(terms)
                for word in words:
                    pieces += word.pieces
                    terms += word.terms
                piece_counts.append(len(pieces) - piece_count)
                term_counts.append(len(terms) - term_count)
            first_message = len(piece_counts) - len(messages)
            for stream in find_streams(messages, known_replies(messages)):
                self._add_stream(stream, number, first_message, speakers, namings)
                self._times += [
                    seconds(messages[i]["time"]) if "time" in messages[i] else math.nan for i in stream.indexes
                ]
        # Both by `message`. The blank row's NONE finds the empty entry at their end.
        self.pieces = Ragged.of(pieces, [*piece_counts, 0])
        self.terms = Ragged.of(terms, [*term_counts, 0])
        self.time = numpy.array([*self._times, math.nan])
        flat = numpy.array(self._cells + [NONE] * _WIDTH, dtype=numpy.int64)
        columns = numpy.ascontiguousarray(flat.reshape(-1, _WIDTH).T)
        del self._cells, self._times
        self.next_own, self.next_naming = columns[:2]  # the next unit by, and naming, this speaker
        self.dialogue, self.index, self.message = columns[2:5]  # `message` counts across dialogues
        self.position, self.stream_size, self.is_target, self.given = columns[5:9]
        self.speaker, self.turn, self.previous_own = columns[9:12]
        self.addressed, self.partner = columns[12:14]  # `partner`: whom this speaker last named before
        self.named = columns[14:16].T  # the first two speakers named
        self.last_by_named = columns[16:18].T
        self.last_naming = columns[18]  # the last unit that names this speaker

    def _add_stream(
        self, stream: Stream, dialogue: int, first_message: int, speakers: list[int], namings: list[tuple[int, ...]]
    ) -> None:
        cells, start, size = self._cells, len(self._cells) // _WIDTH, len(stream.indexes)
        self.streams.append(range(start, start + size))
        last_by: dict[int, int] = {}
        last_naming: dict[int, int] = {}
        partner: dict[int, int] = {}
        not_yet_named: dict[int, list[int]] = {}
        turn = 0
        for position, i in enumerate(stream.indexes):
            unit, speaker = start + position, speakers[i]
            addressed, *named = namings[i]
            first, second = (*named, NONE, NONE)[:2]
            previous_own = last_by.get(speaker, NONE)
            turn += previous_own != unit - 1 or position == 0
            given = start + stream.given[position] if position in stream.given else NONE
            cells += [
                NONE, NONE, dialogue, i, first_message + i, position, size, stream.is_target[position], given,
                speaker, turn, previous_own, addressed, partner.get(speaker, NONE), first, second,
                last_by.get(first, NONE), last_by.get(second, NONE), last_naming.get(speaker, NONE),
            ]  # fmt: skip
            for other in named:
                last_naming[other] = unit
                for earlier in not_yet_named.pop(other, ()):
                    cells[earlier * _WIDTH + 1] = unit
            if speaker != NONE:
                if previous_own != NONE:
                    cells[previous_own * _WIDTH] = unit
                last_by[speaker] = unit
                not_yet_named.setdefault(speaker, []).append(unit)
                if named:
                    partner[speaker] = first


def _read(messages: list[Message], lexicon: Lexicon) -> tuple[list[int], Iterator[Reading]]:
    numbers: dict[str | None, int] = {None: NONE}
    speakers = [numbers.setdefault(identity(message), len(numbers)) for message in messages]
    mentions = Mentions(lexicon, [message["speaker"] for message in messages], speakers)
    return speakers, (mentions.read(i, speakers[i], m["text"]) for i, m in enumerate(messages))
