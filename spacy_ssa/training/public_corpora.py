"""The public corpora: where their splits lie among the assets, and how to know them."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from .irc_corpus import annotation_file, log_files

SPLITS = ("train", "dev", "test")
MOLWENI_SPELLING = {"Question-answer_pair": "QAP", "Question_answer_pair": "QAP", "Q_Elab": "Q-Elab"}
STRAY_LABELS = ("C",)


class Split(NamedTuple):
    corpus: str
    name: str
    file: str  # under assets/<corpus>
    md5: str  # for a zip, that of the member


PUBLIC_SPLITS = (
    Split("molweni", "train", "train.json", "7b59845f2e50749ca7bf7d49e26840eb"),
    Split("molweni", "dev", "dev.json", "613ab52784b8558b2e78bcd82143a767"),
    Split("molweni", "test", "test.json", "f1dfd0ca416c6b9a23246e4454496b64"),
    Split("stac", "train", "STAC.zip", "fdd8a7691d0083d10008db012e4e33d3"),
    Split("stac", "dev", "STAC.zip", "37d281ead9b7ae85d14a2a8137b26b14"),
    Split("stac", "test", "STAC.zip", "4b58a67c25ac171cbc4a9723e06f8c02"),
    Split("msdc", "train", "TRAIN_307_bert_reformat.json", "eb274d59fe64447d72de823f358aa3db"),
    Split("msdc", "dev", "VAL_100_bert_reformat.json", "ad7fb17bc4483f6855580bf4de2c6083"),
    Split("msdc", "test", "TEST_101_bert_reformat.json", "4ecfa216c44e123ef3ca99c770ba72a7"),
    Split("irc", "train", "train", "26ecb2f2d85ff1b3de59a74b335a209e"),
    Split("irc", "dev", "dev", "7e6e74c6cf5357b7941f949c6942f4d6"),
    Split("irc", "test", "test", "bc2e733523b413b40998ec1730a1e632"),
)


def identify(md5: str) -> Split | None:
    return next((split for split in PUBLIC_SPLITS if split.md5 == md5), None)


def folder_md5(folder: Path) -> str:
    """Over each IRC log and its annotations, in order of name."""
    digest = hashlib.md5(usedforsecurity=False)
    for log in log_files(folder):
        digest.update(log.read_bytes() + annotation_file(log).read_bytes())
    return digest.hexdigest()
