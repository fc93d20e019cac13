"""Running the pipeline for a command, with a progress bar on a terminal."""

import sys
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc
from tqdm import tqdm

from ..dialogue import Dialogue
from ..documents import build_doc
from ..loading import load, parser_name


def parse_dialogues(dialogues: Iterable[Dialogue], model: str | None, min_score: float | None) -> Iterator[Doc]:
    nlp = load(model)
    parser = nlp.get_pipe(parser_name(nlp))
    if min_score is not None:
        parser.min_score = min_score  # type: ignore[attr-defined]
    with tqdm(unit=" messages", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        parser.progress = bar.update  # type: ignore[attr-defined]
        for doc in nlp.pipe(build_doc(nlp.tokenizer, dialogue) for dialogue in dialogues):
            if sys.stdout.isatty():
                bar.clear()
            yield doc
