"""Running the pipeline for a command, in one process or several, with a progress bar on a terminal."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache, partial
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..batching import batches_of
from ..dialogue import Dialogue
from ..documents import build_doc
from ..loading import get_parser, load

_MESSAGES_AT_ONCE = 2000

Pack = Callable[[Iterable[Doc]], Any]


def _parse_batch(model: str | None, min_score: float | None, pack: Pack, dialogues: list[Dialogue]) -> Any:
    """Takes the pipeline's settings, so that a process that lacks it can load it."""
    nlp = _pipeline(model, min_score)
    return pack(nlp.pipe(build_doc(nlp.tokenizer, dialogue) for dialogue in dialogues))


@lru_cache(1)
def _pipeline(model: str | None, min_score: float | None) -> Language:
    nlp = load(model)
    if min_score is not None:
        get_parser(nlp).min_score = min_score
    gc.freeze()  # the collector need not walk the libraries' objects again and again
    return nlp


def parse_dialogues(
    dialogues: Iterable[Dialogue], pack: Pack, model: str | None, min_score: float | None, n_process: int
) -> Iterator[Any]:
    """`pack` of each batch's parsed Docs, in order."""
    _pipeline.cache_clear()
    job = partial(_parse_batch, model, min_score, pack)
    parser = get_parser(_pipeline(model, min_score))
    with tqdm(unit=" messages", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        if n_process == 1:
            parser.progress = bar.update  # moves within a long dialogue too
        batches = batches_of(dialogues, _MESSAGES_AT_ONCE, lambda dialogue: len(dialogue.messages) or 1)
        for packed in map(job, batches) if n_process == 1 else _in_processes(job, batches, n_process, bar.update):
            if sys.stdout.isatty():
                bar.clear()
            yield packed


def _in_processes(job: Callable, batches: Iterator[list[Dialogue]], count: int, progress: Callable) -> Iterator[Any]:
    """Reads only a little ahead, which `Executor.map` would not."""
    waiting: deque[Future] = deque()
    try:
        with ProcessPoolExecutor(count, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            for batch in batches:
                size = sum(len(dialogue.messages) for dialogue in batch)
                waiting.append(pool.submit(job, batch))
                waiting[-1].add_done_callback(partial(lambda size, _: progress(size), size))
                if len(waiting) > 2 * count:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)
    except BrokenProcessPool:
        raise ChildProcessError("a parsing process was stopped, perhaps for lack of memory") from None
