"""Training whatever the paper's tables lack, and writing them from the saved scores."""

import json
import re
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import replacing
from ..loading import load
from ..training.gold_files import read_gold
from ..training.runs import Run, finished_model, train
from .paper import TABLE_1, TABLE_2, TURN_PLOT, Row
from .predictions import predict
from .scores import all_scores

_KEPT = ("paper", "strict", "by_turn")
_CORPUS_NAMES = {"molweni": "Molweni", "stac": "STAC"}


class Reproduction:
    """Works in a project folder, with configs/, corpus/, training/, results/ and docs/."""

    def __init__(self, project: Path) -> None:
        self.project = project

    def runs(self, row: Row, corpus: str) -> list[Run]:
        config, data = self.project / "configs" / f"{row.config}.cfg", self.project / "corpus" / corpus
        return [Run(config, data, row.variant, seed) for seed in row.seeds(corpus)]

    def missing(self) -> list[Run]:
        wanted = (run for row in (*TABLE_1, *TABLE_2) for corpus in row.published for run in self.runs(row, corpus))
        return [run for run in dict.fromkeys(wanted) if not self._file(run).exists()]

    def complete(self, run: Run, gpu: int) -> None:
        """Train `run` unless it has been, and save its test scores."""
        folder = self.project / "training"
        model = finished_model(run, folder) or train(run, folder, gpu)
        gold = read_gold(run.corpus / "test.spacy").dialogues
        scores = all_scores(gold, predict(load(model), gold))
        with replacing(self._file(run)) as stream:
            stream.write(json.dumps({key: scores[key] for key in _KEPT}).encode() + b"\n")

    def write_report(self) -> None:
        """Refill the marked tables of docs/paper.md, and draw the plot by turn beside it."""
        from .plots import plot_accuracy

        page = self.project / "docs" / "paper.md"
        text = page.read_text(encoding="utf-8")
        for name, rows in (("table 1", TABLE_1), ("table 2", TABLE_2)):
            parts = re.split(f"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", text, maxsplit=1, flags=re.DOTALL)
            if len(parts) != 2:
                raise InputError(f"{page}: the marks <!-- {name} --> and <!-- end --> are missing")
            text = "".join(f"{line}\n" for line in self._table(rows)).join(parts)
        with replacing(page) as stream:
            stream.write(text.encode())
        first = {
            name: self._scores(Row(name, "ssa", variant, {}), "molweni")[:1] for name, variant in TURN_PLOT.items()
        }
        if systems := {name: scores[0] for name, scores in first.items() if scores}:
            plot_accuracy(systems, "by_turn", page.with_name("turns.svg"))

    def _file(self, run: Run) -> Path:
        return self.project / "results" / f"{run.name}.json"

    def _scores(self, row: Row, corpus: str) -> list[dict[str, Any]]:
        return [json.loads(file.read_bytes()) for file in map(self._file, self.runs(row, corpus)) if file.exists()]

    def _table(self, rows: Sequence[Row]) -> Iterator[str]:
        corpora = list(rows[0].published)
        yield (
            "| Model | " + " | ".join(f"{_CORPUS_NAMES[c]}, paper | {_CORPUS_NAMES[c]}, here" for c in corpora) + " |"
        )
        yield "|---" * (1 + 2 * len(corpora)) + "|"
        for row in rows:
            cells = (f"{' / '.join(f'{x:.1f}' for x in row.published[c])} | {self._cell(row, c)}" for c in corpora)
            yield f"| {row.name} | {' | '.join(cells)} |"

    def _cell(self, row: Row, corpus: str) -> str:
        if not (scores := self._scores(row, corpus)):
            return "not run"
        figures = [[100 * one["paper"][measure] for one in scores] for measure in ("link_f", "rel_f")]
        texts = (f"{statistics.mean(f):.1f}" + (f" ± {statistics.stdev(f):.1f}" if len(f) > 1 else "") for f in figures)
        stand_in = "MiniLM" if row.config == "transformer" else "MiniLM table"
        seeds = f", {len(scores)} seeds" if len(scores) > 1 else ""
        return f"{' / '.join(texts)} ({stand_in}{seeds})"
