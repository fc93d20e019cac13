"""New training dialogues from parts of a long one."""

import random
import re
from collections.abc import Iterator, Sequence

from ..dialogue import Dialogue, Link
from ..messages import is_annotated
from ..structure import connected, has_question_mark

_CONTEXT_BEFORE = 40
_CONTEXT_AFTER = 12
_SHORTEST_THREAD = 3
_LONGEST_THREAD = 24
_SENTENCE_BREAK = re.compile(r"(?<=\w\w[.?!]) +(?=\w)|(?<=\w\w,) +(?=(?:but|so|i|because|sorry)\b)", re.IGNORECASE)


def select(dialogue: Dialogue, kept: Sequence[int], annotated: range | None = None) -> Dialogue:
    """The messages `kept`. Those outside `annotated`, and those that lose all their parents, become context."""
    place = {i: position for position, i in enumerate(kept)}
    inside = [arc for arc in dialogue.arcs if arc.dep in place]
    arcs = [Link(place[arc.head], place[arc.dep], arc.label) for arc in inside if arc.head in place]
    orphans = {arc.dep for arc in inside} - {kept[arc.dep] for arc in arcs}
    messages = [
        {**dialogue.messages[i], "annotated": False}
        if i in orphans or (annotated is not None and i not in annotated)
        else dialogue.messages[i]
        for i in kept
    ]
    return Dialogue(dialogue.id, messages, arcs)


def excerpts(dialogue: Dialogue, size: int) -> Iterator[Dialogue]:
    """Each annotated message once, in runs of `size` with context around them, cut at a random place."""
    annotated = [i for i, message in enumerate(dialogue.messages) if is_annotated(message)]
    if not annotated:
        return
    for start in range(annotated[0] - random.randrange(size), annotated[-1] + 1, size):
        first = max(0, max(start, annotated[0]) - _CONTEXT_BEFORE)
        stop = min(len(dialogue.messages), start + size + _CONTEXT_AFTER)
        yield select(dialogue, range(first, stop), range(start, start + size))


def quiet_channels(dialogue: Dialogue, rate: float) -> Iterator[Dialogue]:
    """A share of the threads, each alone or with a neighbour or two, as a small group would chat."""
    threads = [t for t in connected(len(dialogue.messages), dialogue.arcs) if len(t) >= _SHORTEST_THREAD]
    for number, thread in enumerate(threads):
        for start in range(0, len(thread) - _SHORTEST_THREAD + 1, _LONGEST_THREAD):
            if random.random() >= rate:
                continue
            kept = thread[start : start + _LONGEST_THREAD]
            for other in threads[number + 1 : number + random.choice([1, 1, 1, 2, 3])]:
                kept = kept + other[: _LONGEST_THREAD // 2]
            yield select(dialogue, sorted(kept))


def split_sentences(dialogue: Dialogue) -> Dialogue:
    """Each sentence as a message that follows on from the one before, as people who type in bursts send them."""
    messages, arcs, first, last = [], [], [], []  # type: ignore[var-annotated]
    for message in dialogue.messages:
        sentences = _SENTENCE_BREAK.split(message["text"], maxsplit=2)
        start = len(messages)
        messages += [{**message, "text": sentence} for sentence in sentences]
        arcs += [Link(i - 1, i) for i in range(start + 1, len(messages))]
        asking = [i for i, sentence in enumerate(sentences, start) if has_question_mark(sentence)]
        first.append(start)
        last.append(asking[-1] if asking else len(messages) - 1)
    arcs += [Link(last[arc.head], first[arc.dep], arc.label) for arc in dialogue.arcs]
    return Dialogue(dialogue.id, messages, arcs)


def with_more_answers(dialogue: Dialogue, answers: Sequence[str]) -> Dialogue:
    """As in a group, where several people give a short answer to one question, one after another."""
    answered = {arc.dep: arc.head for arc in dialogue.arcs if is_answer(dialogue, arc)}
    speakers = sorted({m["speaker"] for m in dialogue.messages if m["speaker"]} | {"guest1", "guest2", "guest3"})
    messages, arcs, place = [], [], []  # type: ignore[var-annotated]
    for i, message in enumerate(dialogue.messages):
        if i in answered and answers and random.random() < 0.5:
            involved = message["speaker"], dialogue.messages[answered[i]]["speaker"]
            for speaker in random.sample([s for s in speakers if s not in involved], random.choice([1, 1, 2])):
                arcs.append(Link(place[answered[i]], len(messages)))
                messages.append({**message, "speaker": speaker, "text": random.choice(answers)})
        place.append(len(messages))
        messages.append(message)
    arcs += [Link(place[arc.head], place[arc.dep], arc.label) for arc in dialogue.arcs]
    return Dialogue(dialogue.id, messages, arcs)


def is_answer(dialogue: Dialogue, arc: Link) -> bool:
    """Whether `arc` joins a question to a statement that someone else makes after it."""
    head, dep = dialogue.messages[arc.head], dialogue.messages[arc.dep]
    is_reply = arc.head < arc.dep and head["speaker"] != dep["speaker"]
    return is_reply and has_question_mark(head["text"]) and not has_question_mark(dep["text"])
