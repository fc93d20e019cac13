"""A config for training on one's own data."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from thinc.api import Config

from ..errors import InputError
from ..loading import load
from ..settings import FEATURE_GROUPS
from ..tokenizing import blank

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def starter_config(name: str, lang: str, init_from: str | None) -> Config:
    blank(lang)
    text = files("spacy_ssa.configs").joinpath(f"{name}.cfg").read_text(encoding="utf-8")
    config: Any = Config().from_str(text, interpolate=False)
    config["nlp"]["lang"] = lang
    parser = config["components"]["ssa_parser"]
    parser["model"]["network"]["features"] = list(FEATURE_GROUPS)
    if init_from:
        _check_source(name, lang, init_from)
        # The network's settings come with the weights.
        parser["model"] = {"@architectures": "spacy-ssa.Bundled.v1"}
        source = init_from if init_from == "bundled" else str(Path(init_from).resolve())
        config["initialize"]["components"]["ssa_parser"] = {"init_from": source}
        config["training"].update(dropout=0.3, max_steps=400, eval_frequency=50)
        config["training"]["optimizer"]["learn_rate"]["warmup_steps"] = 20
        del config["paths"]["teacher"]
    elif lang != "en" and name == "transformer":
        config["paths"]["encoder"] = MULTILINGUAL
    elif lang != "en":
        parser["model"].update(table=MULTILINGUAL, table_width=192)
    return config


def _check_source(name: str, lang: str, init_from: str) -> None:
    if name != "ssa":
        raise InputError("--init-from goes with --config ssa")
    source_lang = "en" if init_from == "bundled" else load(init_from).lang
    if source_lang != lang:
        raise InputError(f"the weights of {init_from!r} are for the language {source_lang!r}, not {lang!r}")
