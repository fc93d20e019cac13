"""One training run of the project: a config, a corpus, a variant and a seed."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import srsly

from ..errors import InputError

VARIANTS_FILE = "variants.yml"
_MODEL = "components.ssa_parser.model."


@dataclass(frozen=True)
class Run:
    config: Path
    corpus: Path
    variant: str = "default"
    seed: int = 0
    encoder: str | None = None  # for a config that has one
    lang: str = "en"

    @property
    def name(self) -> str:
        return f"{self.corpus.name}-{self.config.stem}-{self.variant}-{self.seed}"

    def overrides(self) -> dict[str, Any]:
        """The paths and seed, then what variants.yml beside the config sets for this corpus and variant."""
        file = self.config.with_name(VARIANTS_FILE)
        named: Any = srsly.read_yaml(file).get(self.config.stem, {}) if file.exists() else {}
        variants = {"default": {}, **named.get("variants", {})}
        if self.variant not in variants:
            raise InputError(f"{file}: {self.config.stem} has no variant {self.variant!r}, only {', '.join(variants)}")
        overrides = {
            "paths.train": str(self.corpus / "train.spacy"),
            "paths.dev": str(self.corpus / "dev.spacy"),
            "system.seed": self.seed,
            **named.get("corpora", {}).get(self.corpus.name, {}),
            **variants[self.variant],
        }
        overrides.update(overrides.pop("corpora", {}).get(self.corpus.name, {}))
        if self.lang != "en":
            overrides["nlp.lang"] = self.lang
        if self.encoder and "paths.encoder" in self.config.read_text(encoding="utf-8"):
            overrides["paths.encoder"] = self.encoder
        return {_MODEL + k if k.startswith(("network.", "tok2vec.")) else k: v for k, v in overrides.items()}


def check_gpu(gpu: int) -> None:
    if gpu < 0:
        return
    import torch
    from thinc.compat import has_cupy

    if gpu >= torch.cuda.device_count():
        raise InputError(f"there is no GPU {gpu}: torch finds {torch.cuda.device_count()}. Use -1 for the CPU")
    if not has_cupy:
        raise InputError("training on a GPU needs CuPy: install the extra [cuda12x] or [cuda13x]")


def train(run: Run, folder: Path, gpu: int) -> Path:
    """Train into `folder`/<the run's name>, after any teacher that is not there yet. Returns the best model."""
    overrides = run.overrides()
    check_gpu(gpu)
    from spacy.cli.train import train as spacy_train

    if variant := overrides.pop("teacher", None):
        teacher = replace(run, variant=variant, seed=0)
        overrides["paths.teacher"] = str(finished_model(teacher, folder) or train(teacher, folder, gpu))
    marker = _finished_marker(run, folder)
    marker.unlink(missing_ok=True)
    spacy_train(run.config, folder / run.name, use_gpu=gpu, overrides=overrides)
    marker.write_text(_fingerprint(run))
    return folder / run.name / "model-best"


def finished_model(run: Run, folder: Path) -> Path | None:
    """The run's best model, if its training reached the end with today's settings and data."""
    marker = _finished_marker(run, folder)
    return marker.with_name("model-best") if marker.exists() and marker.read_text() == _fingerprint(run) else None


def _finished_marker(run: Run, folder: Path) -> Path:
    return folder / run.name / "finished"


def _fingerprint(run: Run) -> str:
    inputs = (
        run.config.read_bytes(),
        (run.corpus / "train.spacy").read_bytes(),
        repr(run.overrides()).encode(),
    )
    return hashlib.sha256(b"".join(inputs)).hexdigest()
