"""The trainable pipeline component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate

from . import annotations
from .architectures import ParserModel, Request, initialised_network, network_of
from .batching import batches_of
from .dialogue import ANSWER_LABELS, Dialogue
from .donors import lessons_for, model_at, start_from
from .errors import InputError
from .graph.gold import Gold
from .graph.parses import DialogueParse
from .nn.dense import has_fast_bfloat16
from .nn.distillation import Lessons
from .nn.network import Network
from .scorer import check_units, score_examples
from .structure import has_question_mark

_PRECISIONS = ("auto", "float32", "bfloat16")
_TOKENS_AT_ONCE = 50_000


class SSAParser(TrainablePipe):
    """Finds which unit of a conversation responds to which, and how."""

    def __init__(
        self,
        vocab: Vocab,
        model: ParserModel,
        name: str = "ssa_parser",
        *,
        answer_labels: Sequence[str] = ANSWER_LABELS,
        min_score: float = 0.0,
        precision: str = "auto",
        scorer: Callable | None = score_examples,
    ) -> None:
        if precision not in _PRECISIONS:
            raise InputError(f"precision must be one of {_PRECISIONS}, not {precision!r}")
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.answer_labels, self.min_score, self.precision = list(answer_labels), min_score, precision
        self.progress: Callable[[int], Any] | None = None
        self._lessons: Lessons | None = None
        self.cfg: dict[str, Any] = {}

    @property
    def network(self) -> Network | None:
        return network_of(self.model)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.network.labels if self.network else ()

    @property
    def is_teacher(self) -> bool:
        return self.network is not None and self.network.settings.architecture == "teacher"

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches_of(stream, _TOKENS_AT_ONCE, len, most_items=batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[DialogueParse]:
        if not self.network or not self.network.updates:
            raise InputError(
                f"the pipe {self.name!r} has no trained weights: train it, load a trained pipeline, "
                "or add it without a `model` setting to get the bundled weights"
            )
        if self.model.attrs["is_bundled"] and self.vocab.lang != "en":
            raise InputError(
                f"the bundled weights are for English, and this pipeline's language is {self.vocab.lang!r}: "
                "train a model on your own data (spacy-ssa init-config --lang)"
            )
        docs = list(docs)
        if not docs:
            return []
        gold = self._gold_on(docs) if self.is_teacher else None
        return self.model.predict(Request(docs, gold, None, self.precision == "bfloat16", self.progress))

    def _gold_on(self, docs: list[Doc]) -> Gold:
        dialogues = [annotations.get_dialogue(doc) for doc in docs]
        if any(len(d.messages) > 2 for d in dialogues) and not any(
            a.source == "gold" for d in dialogues for a in d.arcs
        ):
            raise InputError("a teacher reads the gold arcs of the Docs that it scores, and these have none")
        return Gold(dialogues, self.labels, self.answer_labels)

    def set_annotations(self, docs: Iterable[Doc], scores: list[DialogueParse]) -> None:
        labels = list(self.labels)
        answer_labels = [label for label in labels if label in self.answer_labels]
        for doc, (arcs, questions) in zip(docs, scores):
            marked = (i for i, m in enumerate(annotations.get_messages(doc)) if has_question_mark(m["text"]))
            kept = [arc for arc in arcs if arc.score >= self.min_score]
            asking = sorted({*questions, *marked})
            parsed = Dialogue(arcs=kept, questions=asking, labels=labels, answer_labels=answer_labels)
            annotations.store_parse(doc, parsed)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, "SSAParser.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        dialogues = [_gold_dialogue(example) for example in examples]
        if not any(dialogue.messages for dialogue in dialogues):
            return losses
        network = initialised_network(self.model)
        gold = Gold(dialogues, self.labels, self.answer_labels)
        is_fast = has_fast_bfloat16(network.updates.device)
        bfloat16 = self.precision == "bfloat16" or (self.precision == "auto" and is_fast)
        set_dropout_rate(self.model, drop)
        docs = [example.predicted for example in examples]
        loss, backprop = self.model.begin_update(Request(docs, gold, self._lessons, bfloat16))
        backprop(None)
        network.updates += 1
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += float(loss)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """A layer with a `learn_rate_scale`, such as a pretrained encoder, learns at that share of the rate."""
        for layer in self.model.layers:
            scale = layer.attrs.get("learn_rate_scale")
            layer.finish_update(sgd if scale is None else _ScaledOptimizer(sgd, scale))  # type: ignore[arg-type]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        init_from: str | None = None,
        teacher: str | None = None,
    ) -> None:
        """With gold arcs, start a new network; without, keep any trained weights that are loaded.

        `init_from` ("bundled", or a saved pipeline) starts from those weights and their settings instead.
        `teacher` is a saved pipeline to distil from. It stays frozen, and is not saved with this pipe.
        """
        validate_get_examples(get_examples, "SSAParser.initialize")
        references = (eg.reference for eg in get_examples() if annotations.has_units(eg.reference))
        found = {arc.label for doc in references for arc in annotations.get_dialogue(doc).arcs}
        names = list(labels or sorted(label for label in found if label is not None))
        if not found and self.network and self.network.updates:
            return
        if init_from:
            start_from(self.model, init_from, names)
        elif found or labels:
            sample = [example.predicted for example in islice(get_examples(), 10)]
            self.model.initialize(X=Request(sample), Y=names)
        self._lessons = lessons_for(self.network, network_of(model_at(teacher))) if teacher else None


class _ScaledOptimizer:
    def __init__(self, optimizer: Optimizer, scale: float) -> None:
        self.optimizer, self.scale = optimizer, scale

    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any) -> Any:
        return self.optimizer(key, weights, gradient, lr_scale=self.scale)


def _gold_dialogue(example: Example) -> Dialogue:
    """An example with no units on its reference, such as one for NER alone, is all context."""
    if not annotations.has_units(example.reference):
        return Dialogue(messages=[{**m, "annotated": False} for m in annotations.get_messages(example.predicted)])
    check_units(example)
    return annotations.get_dialogue(example.reference)
