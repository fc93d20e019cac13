"""Words in one spelling, so that a parse does not depend on how a chat was typed or tokenised."""

import re
import zlib
from typing import NamedTuple

from spacy.lang.en import stop_words
from tokenizers import Tokenizer
from tokenizers.models import WordPiece

# Kinds of word that the table has one row for, after the rows of its vocabulary.
PLACEHOLDERS = ("name", "url", "filepath", "emoji")
STOP_WORDS = frozenset(stop_words.STOP_WORDS)  # a copy, as programs often edit spaCy's
_CACHE_SIZE = 200_000
_LONGEST_CACHED = 100

_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_EMOTICON = re.compile(r"[:;=]'?-?(?:[)(]+|[\]\[dpos/\\|])|x-?d|<3|\^_*\^|[o-]_+[o-]|(?::[a-z0-9_+-]+:)+")
_PLACEHOLDER = re.compile(
    r"(?P<url>(?:https?://|www\.)\S*[\w/]|\burl\b)"
    r"|(?P<filepath>(?<![\w.~/-])[\w.~-]*/[\w.~/-]*\w/?|\b[a-z]:\\\S*\w|\bfilepath\b)"
    r"|(?P<emoji>[\U0001f000-\U0001faff\u2600-\u27bf][\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]*|\bemoji\b)"
)
_MARKS = str.maketrans({"’": "'", "‘": "'", "…": "...", "？": "?"} | dict.fromkeys('"“”`*', " "))
_ENGLISH_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"''", " "),
        (r"\b(do|does|did|is|was|are|ca|wo|would|could|should|have|has)nt\b", r"\1n't"),
        (r"n't\b|(?<=\bcan)not\b", " not"),
        (r"\bca\b", "can"),
        (r"\bwo\b", "will"),
        (r"\b(gon|wan)(na)\b|\b(got)(ta)\b|\b(gim|lem)(me)\b", r"\1\3\5 \2\4\6"),
        (r"\b(i)(m|ve)\b|\b(that|what|there)(s)\b", r"\1\3'\2\4"),
    ]
]
_ANY_SPELLING = re.compile("|".join(pattern.pattern for pattern, _ in _ENGLISH_SPELLINGS))
_TERM = re.compile(r"\w[\w.+-]+\w")
_NAME = re.compile(r"[@<(\"*]*(?P<name>.*?)(?P<rest>(?:[:,;!?>)\"*]|\.\.|['’]s\b).*|\.?)", re.DOTALL)
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")


class Word(NamedTuple):
    """What one run of characters between spaces amounts to."""

    pieces: tuple[int, ...]
    terms: tuple[int, ...]  # hashes of its content words; odd for the long ones
    name: str  # the start of it that could be a speaker's name
    rest: str  # what follows that, such as ":"


def split_words(text: str) -> list[str]:
    return (_CODE_BLOCK.sub(" filepath ", text) if "```" in text else text).lower().split()


def stem(name: str) -> str:
    """A name without the marks that nicknames gather: `_bob^` is bob."""
    return name if name.isalnum() else _EDGES.sub("", name) or name


class Lexicon(dict[str, Word]):
    """A bounded cache of Words. Without a tokenizer they have no pieces."""

    def __init__(self, tokenizer: Tokenizer | None = None, *, is_english: bool = True) -> None:
        self.spellings = _ENGLISH_SPELLINGS if is_english else []
        self.tokenizer = tokenizer
        self.has_word_pieces = tokenizer is not None and isinstance(tokenizer.model, WordPiece)
        first = tokenizer.get_vocab_size() if tokenizer else 0
        self.placeholders = {name: first + i for i, name in enumerate(PLACEHOLDERS)}

    def __missing__(self, text: str) -> Word:
        word = self._analyse(text)
        if len(self) >= _CACHE_SIZE:
            self.clear()
        if len(text) <= _LONGEST_CACHED:
            self[text] = word
        return word

    def _analyse(self, text: str) -> Word:
        if _EMOTICON.fullmatch(text):
            return Word((self.placeholders["emoji"],), (), text, "")
        spelt = text.translate(_MARKS)
        for pattern, replacement in self.spellings if _ANY_SPELLING.search(spelt) else ():
            spelt = pattern.sub(replacement, spelt)
        pieces, position = [], 0
        for match in _PLACEHOLDER.finditer(spelt):
            pieces += [
                *self._pieces(spelt[position : match.start()]),
                self.placeholders[str(match.lastgroup)],
            ]
            position = match.end()
        pieces += self._pieces(spelt[position:])
        terms = [term for term in _TERM.findall(spelt) if term not in STOP_WORDS and term not in PLACEHOLDERS]
        hashes = tuple(2 * zlib.crc32(term.removesuffix("s").encode()) + (len(term) > 6) for term in terms)
        parts = _NAME.fullmatch(text)
        assert parts
        return Word(tuple(pieces), hashes, parts["name"], parts["rest"])

    def _pieces(self, text: str) -> list[int]:
        if not self.tokenizer or not text:
            return []
        # WordPiece takes the longest match, so a plain word of its vocabulary needs no more than a look-up.
        is_plain = self.has_word_pieces and text.isascii() and text.isalpha()
        if is_plain and (piece := self.tokenizer.token_to_id(text)) is not None:
            return [piece]
        return self.tokenizer.encode(text, add_special_tokens=False).ids
