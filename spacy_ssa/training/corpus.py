"""The corpus reader: examples whose predicted side has the units, speakers and times, but no arcs."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from .. import annotations
from ..dialogue import Dialogue
from ..documents import build_doc
from ..errors import InputError, at
from ..messages import without_replies
from ..readers.docbin import read_docs
from ..tokenizing import tune_for_lines

Augmenter = Callable[[Dialogue], Iterable[Dialogue]]


def create_corpus(
    path: str | list[str] | None, augmenter: Augmenter | None = None, for_teacher: bool = False
) -> Callable:
    """Read one or several .spacy files or folders. With an augmenter, each pass is new and shuffled.

    `for_teacher` puts the gold arcs on the predicted side too, which only a teacher reads.
    """
    if not path:
        raise InputError("the corpus has no path: set --paths.train and --paths.dev")
    return Corpus([Path(one) for one in ([path] if isinstance(path, str) else path)], augmenter, for_teacher)


class Corpus:
    def __init__(self, paths: list[Path], augmenter: Augmenter | None = None, for_teacher: bool = False) -> None:
        self.paths, self.augmenter, self.for_teacher = paths, augmenter, for_teacher
        self._references: list[Doc] | None = None
        self._read_for: Vocab | None = None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self._references is None or self._read_for is not nlp.vocab:
            # The pipeline's own vocabulary is saved with it, and so must not learn the corpus's words.
            self._vocab, self._read_for = vocab_like(nlp.vocab, list(nlp.vocab.strings)), nlp.vocab
            self._references = list(self._read(self._vocab))
        if self.augmenter is None:
            yield from (make_example(reference, self.for_teacher) for reference in self._references)
            return
        dialogues = [new for doc in self._references for new in self.augmenter(annotations.get_dialogue(doc))]
        random.shuffle(dialogues)
        tokenizer: Any = nlp.tokenizer
        if isinstance(tokenizer, Tokenizer):
            tokenizer = Tokenizer(self._vocab).from_bytes(tokenizer.to_bytes(exclude=["vocab"]), exclude=["vocab"])
            tune_for_lines(tokenizer)
        for dialogue in dialogues:
            yield make_example(build_doc(tokenizer, dialogue), self.for_teacher)

    def _read(self, vocab: Vocab) -> Iterator[Doc]:
        for path in self.paths:
            files = walk_corpus(path, ".spacy") if path.is_dir() else [path]
            for file in files:
                with at(file):
                    yield from read_docs(file, vocab)


def make_example(reference: Doc, for_teacher: bool = False) -> Example:
    predicted = Doc(
        reference.vocab,
        words=[token.text for token in reference],
        spaces=[bool(token.whitespace_) for token in reference],
    )
    if annotations.has_units(reference):
        gold = annotations.get_dialogue(reference)
        unparsed = Dialogue(gold.id, without_replies(gold.messages), gold.arcs if for_teacher else [])
        annotations.store(predicted, unparsed, annotations.get_offsets(reference))
    return Example(predicted, reference)


def vocab_like(vocab: Vocab, strings: list[str]) -> Vocab:
    """Another vocabulary with the same language and vectors."""
    other = Vocab(vocab.lex_attr_getters, strings=strings, lookups=vocab.lookups)  # type: ignore[attr-defined]
    vectors: Any = vocab.vectors
    vectors.strings = other.strings  # or else the next line copies every string of `vocab`
    other.vectors = vectors
    vectors.strings = vocab.strings
    return other
