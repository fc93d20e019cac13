"""Parsing a Ray dataset of dialogues."""

from pathlib import Path
from typing import Any

import pyarrow
from spacy.tokens import Doc

from .annotations import get_dialogue
from .documents import make_doc
from .errors import InputError
from .json_shape import dialogue_to_json
from .loading import get_parser, load

_TEXT, _INDEX, _SCORE = pyarrow.string(), pyarrow.int64(), pyarrow.float64()
_RELATION = {"x": _INDEX, "y": _INDEX, "type": _TEXT, "score": _SCORE, "label_score": _SCORE, "source": _TEXT}
_NOTES = {
    "version": _INDEX,
    "questions": pyarrow.list_(_INDEX),
    "labels": pyarrow.list_(_TEXT),
    "answer_labels": pyarrow.list_(_TEXT),
}
# Fixed, so that a batch with no arcs or no errors has the types of the others.
_COLUMNS = {"relations": pyarrow.list_(pyarrow.struct(_RELATION)), "ssa": pyarrow.struct(_NOTES), "ssa_error": _TEXT}


class ParseDialogues:
    """For `Dataset.map_batches`, which makes one for each worker. `column` holds each row's list of messages."""

    def __init__(self, model: str | Path | None = None, column: str = "edus", min_score: float | None = None) -> None:
        self.nlp, self.column = load(model), column
        if min_score is not None:
            get_parser(self.nlp).min_score = min_score

    def __call__(self, batch: pyarrow.Table) -> pyarrow.Table:
        if not isinstance(batch, pyarrow.Table):
            raise InputError('call map_batches with batch_format="pyarrow": the other formats spoil nested columns')
        columns = dict(zip(batch.column_names, batch.columns))
        if self.column not in columns:
            raise InputError(f"the dataset has no column {self.column!r}, only {list(columns)}")
        results: dict[int, dict[str, Any]] = {}
        docs: dict[int, Doc] = {}
        with self.nlp.memory_zone():
            for row, messages in enumerate(columns[self.column].to_pylist()):
                try:
                    docs[row] = self._doc(messages)
                except InputError as error:
                    results[row] = {"ssa_error": str(error)}
            for row, doc in zip(docs, self.nlp.pipe(docs.values())):
                results[row] = dialogue_to_json(get_dialogue(doc))
        for name, kind in _COLUMNS.items():
            columns[name] = pyarrow.array([results[row].get(name) for row in range(len(batch))], kind)
        return pyarrow.table(columns)

    def _doc(self, messages: Any) -> Doc:
        if not isinstance(messages, list):
            found = "nothing" if messages is None else f"a {type(messages).__name__}"
            raise InputError(f"expected a list of messages in {self.column!r}, found {found}")
        return make_doc(self.nlp, messages)
