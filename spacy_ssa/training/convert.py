"""Annotated dialogues to the .spacy files that training reads."""

import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..dialogue import Dialogue
from ..errors import InputError
from ..files import replacing
from .gold_files import GoldFile, read_gold
from .mending import blank_shared_texts, content, mend
from .public_corpora import PUBLIC_SPLITS, SPLITS


class Converted(NamedTuple):
    dialogues: list[Dialogue]
    quirks: Counter[str]

    def report(self, path: Path) -> Iterator[str]:
        units, links = (sum(len(getattr(d, part)) for d in self.dialogues) for part in ("messages", "arcs"))
        yield f"{path}: {len(self.dialogues):,} dialogues, {units:,} units, {links:,} links"
        yield from (f"  {count:,} {quirk}" for quirk, count in self.quirks.items())


def mended(gold: GoldFile, held_out: Sequence[GoldFile] = ()) -> Converted:
    quirks: Counter[str] = Counter()
    seen = {content(dialogue) for other in held_out for dialogue in other.dialogues}
    kept = [dialogue for dialogue in gold.dialogues if content(dialogue) not in seen]
    if len(kept) < len(gold.dialogues):
        quirks["dialogues left out because they are also in dev or test"] = len(gold.dialogues) - len(kept)
    return Converted([mend(dialogue, quirks, is_public=bool(gold.public)) for dialogue in kept], quirks)


def convert_file(path: Path, split: str | None, exclude: Sequence[Path]) -> Converted:
    """A train split loses the dialogues of the dev and test splits in its zip or, if public, beside it."""
    gold = read_gold(path, split)
    if not any(dialogue.arcs or "reply_to" in m for dialogue in gold.dialogues for m in dialogue.messages):
        raise InputError(f"{path}: no dialogue has any 'relations', so there is nothing to learn or score")
    held_out = [read_gold(other) for other in exclude]
    if split == "train" and zipfile.is_zipfile(path):
        held_out += [read_gold(path, name) for name in SPLITS[1:]]
    elif gold.public and gold.public.name == "train":
        names = ["eval.json", "test.json"] if gold.public.corpus == "stac" else []
        names += [s.file for s in PUBLIC_SPLITS if s.corpus == gold.public.corpus != "stac" and s.name != "train"]
        held_out += [read_gold(path.with_name(name)) for name in names if path.with_name(name).exists()]
    return mended(gold, held_out)


def convert_corpus(name: str, assets: Path, hold_out: Sequence[Path] = ()) -> dict[str, Converted]:
    """All three splits of a public corpus, checked against their checksums, or of a user's own.

    Train also loses the text of any message that is in one of the `hold_out` files.
    """
    public = {split.name: split for split in PUBLIC_SPLITS if split.corpus == name}
    files = {}
    for split in SPLITS:
        names = [public[split].file] if public else [f"{split}.{ending}" for ending in ("json", "jsonl")]
        path = next((assets / name / file for file in names if (assets / name / file).exists()), None)
        if path is None:
            advice = ": run `spacy project assets`" if public else ""
            raise InputError(f"{assets / name / names[0]} is missing{advice}")
        files[split] = read_gold(path, split)
        if public and files[split].public != public[split]:
            raise InputError(f"{path}: wrong checksum. Delete it and run `spacy project assets`")
    held_out = [files["dev"], files["test"]]
    converted = {split: mended(gold, held_out if split == "train" else ()) for split, gold in files.items()}
    blank_shared_texts(*converted["train"], [d for path in hold_out for d in read_gold(path).dialogues])
    return converted


def write_docbin(dialogues: Sequence[Dialogue], path: Path, lang: str) -> None:
    from spacy.tokens import DocBin

    from ..documents import build_doc
    from ..tokenizing import blank

    tokenizer = blank(lang).tokenizer
    with replacing(path) as stream:
        stream.write(DocBin(docs=(build_doc(tokenizer, dialogue) for dialogue in dialogues)).to_bytes())
