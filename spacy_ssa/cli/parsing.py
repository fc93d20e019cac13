"""Running the pipeline for a command, with a progress bar on a terminal."""

import gc
import sys
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc
from tqdm import tqdm

from ..annotations import get_messages
from ..dialogue import Dialogue
from ..documents import build_doc
from ..loading import get_parser, load

_BATCH_SIZE = 256


def parse_dialogues(
    dialogues: Iterable[Dialogue], model: str | None, min_score: float | None, n_process: int
) -> Iterator[Doc]:
    nlp = load(model)
    gc.freeze()  # the collector need not walk the libraries' objects again and again
    parser = get_parser(nlp)
    if min_score is not None:
        parser.min_score = min_score
    docs = (build_doc(nlp.tokenizer, dialogue) for dialogue in dialogues)
    with tqdm(unit=" messages", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        if n_process == 1:
            parser.progress = bar.update  # moves within a long dialogue too
        for doc in nlp.pipe(docs, n_process=n_process, batch_size=_BATCH_SIZE):
            if n_process > 1:
                bar.update(len(get_messages(doc)))
            if sys.stdout.isatty():
                bar.clear()
            yield doc
