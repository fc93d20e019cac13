"""Who names whom. Names leave the text, so that a parse does not depend on what people are called."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .words import STOP_WORDS, Lexicon, Word, split_words, stem

# In mid-sentence a word counts as a name only this many messages from its bearer's last.
_PRESENT_FOR = 200
_MARKS_AN_ADDRESS = (":", ",", ";", ">")


class Reading(NamedTuple):
    words: list[Word]
    named: list[int]  # speakers, in order of mention
    addressed: bool  # whether the message opens with the first of them


class _Bearer(NamedTuple):
    speaker: int
    more_words: tuple[str, ...]  # of a name such as "Ann de Vries"


class Mentions:
    """Reads the messages of one dialogue, in order."""

    def __init__(self, lexicon: Lexicon, names: Sequence[str | None], speakers: Sequence[int]) -> None:
        self.lexicon = lexicon
        self.name_word = Word((lexicon.placeholders["name"],), (), "", "")
        self.last_spoke: dict[int, int] = {}
        parts: dict[_Bearer, str] = {}
        for name, speaker in dict.fromkeys(zip(names, speakers)):
            if name and (words := [lexicon[word].name for word in split_words(name)]) and words[0]:
                parts[_Bearer(speaker, tuple(words[1:]))] = words[0]
        self.bearers: dict[str, list[_Bearer]] = {}
        for bearer, first in parts.items():
            self.bearers.setdefault(first, []).append(bearer)
        stems = Counter(stem(first) for first in self.bearers)
        for first, bearers in list(self.bearers.items()):
            if stems[short := stem(first)] == 1 and len(short) > 2:
                self.bearers.setdefault(short, bearers)
        for i in reversed(range(len(speakers))):
            self.last_spoke[speakers[i]] = i

    def read(self, i: int, speaker: int, text: str) -> Reading:
        texts = split_words(text)
        words = list(map(self.lexicon.__getitem__, texts))
        self.last_spoke[speaker] = i
        if self.bearers.keys().isdisjoint([word.name for word in words]):
            return Reading(words, [], False)
        kept: list[Word] = []
        named: list[int] = []
        addressed, position = False, 0
        while position < len(words):
            found = words[position].name in self.bearers and self._name_at(
                i, words, position, opening=not kept, tagged=texts[position][0] == "@"
            )
            if not found:
                kept.append(words[position])
                position += 1
                continue
            bearer, position = found
            rest = words[position - 1].rest
            if kept or rest[:1] in ("'", "’"):
                kept.append(self.name_word)
            else:
                addressed = addressed or bearer != speaker
                if not rest and position < len(texts) and texts[position] in (*_MARKS_AN_ADDRESS, "-"):
                    position += 1
                rest = rest.lstrip("".join(_MARKS_AN_ADDRESS))
            if rest:
                kept.append(self.lexicon[rest])
            if bearer != speaker and bearer not in named:
                named.append(bearer)
        return Reading(kept, named, addressed)

    def _name_at(
        self, i: int, words: list[Word], position: int, *, opening: bool, tagged: bool
    ) -> tuple[int, int] | None:
        """The speaker whose name starts at `position`, and the position after that name."""
        word = words[position]
        bearers, after = self.bearers[word.name], position + 1
        in_full = [
            bearer
            for bearer in bearers
            if bearer.more_words == tuple(w.name for w in words[after : after + len(bearer.more_words)])
        ]
        bearer = min(in_full or bearers, key=lambda b: (-len(b.more_words) * bool(in_full), self._absence(i, b)))
        length = 1 + len(bearer.more_words) * bool(in_full)
        certain = tagged or length > 1 or (opening and word.rest[:1] in _MARKS_AN_ADDRESS)
        could_be_word = len(word.name) < 3 or word.name in STOP_WORDS or (not in_full and len(bearers) > 1)
        if certain or (not could_be_word and (opening or self._absence(i, bearer) <= _PRESENT_FOR)):
            return bearer.speaker, position + length
        return None

    def _absence(self, i: int, bearer: _Bearer) -> int:
        return abs(i - self.last_spoke[bearer.speaker])
