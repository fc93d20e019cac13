"""An indented view for a terminal."""

from collections.abc import Iterable, Iterator

from .. import structure
from ..dialogue import Dialogue, Link
from ..terminal import printable

_DEEPEST = 8


def write_text(dialogues: Iterable[Dialogue], select: str) -> Iterator[str]:
    view = {"qa": _qa_pairs, "open": _open_questions}.get(select, _threads)
    for number, dialogue in enumerate(dialogues):
        title = f"# {printable(dialogue.id or f'dialogue {number + 1}')}"
        yield "\n" * (number > 0) + "".join(f"{line}\n" for line in (title, *view(dialogue)))


def _said(dialogue: Dialogue, i: int, indent: str = "", after: str = "") -> str:
    message = dialogue.messages[i]
    speaker = "" if message["speaker"] is None else f"{printable(message['speaker'])}: "
    text = f"\n{indent}    | ".join(printable(line.rstrip("\r"), keep="\t") for line in message["text"].split("\n"))
    return f"{indent}[{i}] {speaker}{text}{after}"


def _arc(arc: Link) -> str:
    certainty = f"{arc.score:.2f}" if arc.source == "predicted" else arc.source
    return f"{printable(arc.label or 'responds')} to {arc.head}, {certainty}"


def _threads(dialogue: Dialogue) -> Iterator[str]:
    parents, arcs_to = structure.best_parents(dialogue.arcs), structure.arcs_by_dependent(dialogue)
    depth: dict[int, int] = {}
    for thread in structure.threads(dialogue):
        yield ""
        for i in thread:
            depth[i] = depth.get(parents[i].head, 0) + 1 if i in parents else 0
            arcs = "; ".join(map(_arc, arcs_to.get(i, ())))
            yield _said(dialogue, i, "  " * min(depth[i], _DEEPEST), arcs and f"  ({arcs})")


def _qa_pairs(dialogue: Dialogue) -> Iterator[str]:
    question = None
    for arc in sorted(structure.qa_pairs(dialogue)):
        if arc.head != question:
            question = arc.head
            yield f"\n{_said(dialogue, question)}"
        yield _said(dialogue, arc.dep, "  ", f"  ({arc.score:.2f})")


def _open_questions(dialogue: Dialogue) -> Iterator[str]:
    return (_said(dialogue, i) for i in structure.open_questions(dialogue))
