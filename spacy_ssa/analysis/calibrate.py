"""Fitting a parser's scores to how often its arcs are right on dev data."""

from collections.abc import Sequence

import numpy
import torch
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_expit, logit
from spacy.language import Language

from ..dialogue import Dialogue
from ..errors import InputError
from ..loading import get_parser
from .calibration import Outcomes, outcomes
from .predictions import predict

_FEWEST_ARCS = 100
_EPSILON = 1e-4


def calibrate(nlp: Language, dev: Sequence[Dialogue]) -> None:
    """Rescale the links' log-odds and the labels' scores, in place. No arc or label changes."""
    calibration = get_parser(nlp).network.calibration

    def measure(slope: float = 1.0, offset: float = 0.0, label_slope: float = 1.0) -> tuple[Outcomes, Outcomes]:
        calibration.copy_(torch.tensor([slope, offset, label_slope]))
        return outcomes(dev, predict(nlp, dev))

    links, labels = measure()
    if len(links.scores) < _FEWEST_ARCS:
        raise InputError(f"the dev data gave {len(links.scores)} arcs, and calibration needs {_FEWEST_ARCS}")
    odds, sign = logit(links.scores.clip(_EPSILON, 1 - _EPSILON)), 2 * links.right - 1
    fit = minimize(lambda x: -log_expit(sign * (x[0] * odds + x[1])).mean(), [1.0, 0.0], bounds=[(0.05, 5), (-5, 5)])
    label_slope = 1.0
    if len(labels.scores) >= _FEWEST_ARCS:

        def overconfidence(candidate: float) -> float:
            scores, right = measure(label_slope=candidate)[1]
            return float(numpy.abs(scores.mean() - right.mean()))

        label_slope = minimize_scalar(overconfidence, bounds=(0.2, 2), options={"xatol": 0.02}).x
    calibration.copy_(torch.tensor([*fit.x, label_slope]))
