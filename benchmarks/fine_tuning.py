"""Starting from the bundled weights against starting from nothing, on STAC's first 200 training dialogues.

Usage: python benchmarks/fine_tuning.py. Needs corpus/stac. Each label is renamed, so that all are new.
"""

import contextlib
import io
import tempfile
from dataclasses import replace
from pathlib import Path

from spacy.cli.train import train

import spacy_ssa
from spacy_ssa.analysis.predictions import predict
from spacy_ssa.analysis.scores import all_scores
from spacy_ssa.training.convert import write_docbin
from spacy_ssa.training.gold_files import read_gold
from spacy_ssa.training.starter_config import starter_config


def relabelled(split):
    dialogues = read_gold(Path(f"corpus/stac/{split}.spacy")).dialogues
    return [replace(d, arcs=[arc._replace(label=f"own {arc.label}") for arc in d.arcs]) for d in dialogues]


def main(folder):
    write_docbin(relabelled("train")[:200], folder / "train.spacy", "en")
    write_docbin(relabelled("dev"), folder / "dev.spacy", "en")
    overrides = {f"paths.{split}": str(folder / f"{split}.spacy") for split in ("train", "dev")}
    overrides |= {"training.max_steps": 400, "training.eval_frequency": 50}
    test = relabelled("test")
    for source in ("bundled", None):
        starter_config("ssa", "en", source).to_disk(folder / "own.cfg", interpolate=False)
        with contextlib.redirect_stdout(io.StringIO()):
            train(folder / "own.cfg", folder, overrides=overrides)
        scores = all_scores(test, predict(spacy_ssa.load(folder / "model-best"), test))["paper"]
        print(f"from {source or 'nothing'}: {100 * scores['link_f']:.1f} / {100 * scores['rel_f']:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
