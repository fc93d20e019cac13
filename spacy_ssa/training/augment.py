"""Showing the model each dialogue as it might have been written elsewhere.

Capitals, spacing, URLs and names need nothing here: the model reads them in one spelling.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..dialogue import Dialogue
from ..graph.words import stem
from ..messages import seconds
from ..structure import best_parents, questions
from .cues import label_by_cues
from .reshape import excerpts, is_answer, quiet_channels, select, split_sentences, with_more_answers

_SHORT_ANSWER = 4  # words
_FIRST_WORD = re.compile(r"\s*@?([^\s:,;]+)\s*[:,;]*\s*")
_QUESTION_MARKS = re.compile(r" ?\?+(?![\w=&])")


@dataclass
class ChatAugmenter:
    """Each rate is a probability. docs/training.md describes them."""

    excerpt_size: int
    short_dialogues: float
    threads: float
    no_times: float
    no_addressees: float
    no_question_marks: float
    sentences: float
    more_answers: float
    cue_labels: bool
    excerpts: float

    def __call__(self, dialogue: Dialogue) -> Iterator[Dialogue]:
        if len(dialogue.messages) <= self.excerpt_size:
            if _chance(self.short_dialogues):
                yield self._vary(with_addressees(dialogue) if _chance(0.1) else dialogue)
            return
        for excerpt in excerpts(dialogue, self.excerpt_size):
            if self.excerpts < 1 and not _chance(self.excerpts):
                continue
            if _chance(0.5):
                excerpt = select(excerpt, [i for i, m in enumerate(excerpt.messages) if m["speaker"] is not None])
            yield self._vary(without_addressees(excerpt) if _chance(self.no_addressees) else excerpt)
        plain = without_addressees(dialogue)
        answers = [plain.messages[arc.dep]["text"] for arc in plain.arcs if is_answer(plain, arc)]
        answers = [text for text in answers if 0 < len(text.split()) <= _SHORT_ANSWER]
        for channel in quiet_channels(dialogue, self.threads):
            channel = without_addressees(channel) if _chance(0.75) else channel
            channel = with_more_answers(channel, answers) if _chance(self.more_answers) else channel
            channel = split_sentences(channel) if _chance(self.sentences) else channel
            yield self._vary(without_times(channel) if _chance(0.4) else channel)

    def _vary(self, dialogue: Dialogue) -> Dialogue:
        if self.cue_labels and any(arc.label is None for arc in dialogue.arcs):
            dialogue = label_by_cues(dialogue, [m["text"] for m in without_addressees(dialogue).messages])
        if _chance(self.no_times):
            dialogue = without_times(dialogue)
        elif _chance(0.2):
            dialogue = slowed(dialogue, 30 ** random.random())
        return without_question_marks(dialogue) if _chance(self.no_question_marks) else dialogue


def create_augmenter(
    excerpt_size: int = 64,
    short_dialogues: float = 1.0,
    threads: float = 0.5,
    no_times: float = 0.3,
    no_addressees: float = 0.1,
    no_question_marks: float = 0.15,
    sentences: float = 0.5,
    more_answers: float = 0.0,
    cue_labels: bool = False,
    excerpts: float = 1.0,
) -> ChatAugmenter:
    return ChatAugmenter(
        excerpt_size,
        short_dialogues,
        threads,
        no_times,
        no_addressees,
        no_question_marks,
        sentences,
        more_answers,
        cue_labels,
        excerpts,
    )


def _chance(rate: float) -> bool:
    return random.random() < rate


def _with_texts(dialogue: Dialogue, texts: list[str]) -> Dialogue:
    return replace(dialogue, messages=[{**m, "text": text} for m, text in zip(dialogue.messages, texts)])


def without_times(dialogue: Dialogue) -> Dialogue:
    return replace(dialogue, messages=[{k: v for k, v in m.items() if k != "time"} for m in dialogue.messages])


def slowed(dialogue: Dialogue, factor: float) -> Dialogue:
    """As in a chat where people answer after hours. The times may have been rounded to the minute."""
    messages = dialogue.messages
    jitter = sorted(random.uniform(0, 60) for _ in messages)
    stretched = [
        {**m, "time": (seconds(m["time"]) + j) * factor} if "time" in m else m for m, j in zip(messages, jitter)
    ]
    return replace(dialogue, messages=stretched)


def without_addressees(dialogue: Dialogue) -> Dialogue:
    names = {stem(m["speaker"].lower()) for m in dialogue.messages if m["speaker"]}

    def strip(text: str) -> str:
        first = _FIRST_WORD.match(text)
        return text[first.end() :] if first and stem(first[1].lower()) in names else text

    return _with_texts(dialogue, [strip(message["text"]) for message in dialogue.messages])


def with_addressees(dialogue: Dialogue) -> Dialogue:
    """Some messages open with the name of the speaker that they respond to."""
    texts = [message["text"] for message in dialogue.messages]
    for dep, arc in best_parents(dialogue.arcs).items():
        addressee = dialogue.messages[arc.head]["speaker"]
        if addressee and addressee != dialogue.messages[dep]["speaker"] and _chance(0.5):
            texts[dep] = f"{addressee}: {texts[dep]}"
    return _with_texts(dialogue, texts)


def without_question_marks(dialogue: Dialogue) -> Dialogue:
    """The questions stay marked as such, so that the model learns to know them by their words."""
    texts = [_QUESTION_MARKS.sub("", m["text"]) or m["text"] for m in dialogue.messages]
    return replace(_with_texts(dialogue, texts), questions=questions(dialogue))
