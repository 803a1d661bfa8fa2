"""How much of a model's validation error is variance, and how its errors change with more rows."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlreport.base.faults import Fault
from mlreport.evaluation.trial import Score, Trial
from mlreport.models import specs, splits
from mlreport.models.specs import Spec

WILD_BESIDE_TRAINING, WILD_BESIDE_CONSTANT = 25, 3


class Variance(NamedTuple):
    value: float
    method: str
    """`geometric`, `midway` or `whole` from the gap between the errors; `halves` from disagreement; or a `mean`."""
    gap: float
    halves: float | None = None
    share: float | None = None
    """The part of their error by which models trained on separate halves disagree."""


def variance(trial: Trial, model: Spec, score: Score, half: Score | None, floor: float, constant: float) -> Variance:
    """`half` is the model's score with the first half of each training set, and `constant` the baseline's error."""
    train, validation = min(score.train, score.validation), score.validation
    # A few wild predictions raise the validation error without limit, and no mean of the two errors then shows bias.
    wild = not trial.sample.classes and validation > WILD_BESIDE_CONSTANT * constant
    wild_polynomial = isinstance(model, specs.Linear) and validation > WILD_BESIDE_TRAINING * train
    if (wild or wild_polynomial) and train <= constant and validation > floor:
        gap = validation - max(train, floor)
        return Variance(gap, "whole", gap)
    if isinstance(model, specs.Linear):
        gap = validation - train**0.5 * validation**0.5
        return Variance(gap, "geometric", gap)
    gap = (validation - train) / 2
    if isinstance(model, specs.Logistic) or trial.cost == "misclassified" or half is None:
        return Variance(gap, "midway", gap)
    if (share := _disagreement(trial, model, half)) is None:
        return Variance(gap, "midway", gap)
    halves = share * validation
    # An ensemble or a boosted model can fit its training rows closely and still be steady: then the gap misleads.
    if wild or (halves < gap and not isinstance(model, specs.Tree | specs.Neighbours)):
        return Variance(halves, "halves", gap, halves, share)
    return Variance((gap + halves) / 2, "mean", gap, halves, share)


def _disagreement(trial: Trial, model: Spec, half: Score) -> float | None:
    """Half the squared difference between two independent fits is their variance. This is its share of their error."""
    pairs = zip(trial.trains, trial.shrunk(trial.size // 2).trains, strict=True)
    others = [splits.trainable(trial.sample, train[len(first) :], first)[: len(first)] for train, first in pairs]
    try:
        [other] = replace(trial, trains=others, on_training=False).scores([model])
    except Fault:  # groups or times leave a second half that is too small for this model
        return None
    squares = (half.values[trial.held] - other.values[trial.held]) ** 2
    spread = squares.sum(axis=1) if trial.cost == "brier" else squares
    error = half.validation + other.validation
    return min(float(spread.mean()) / (1 if trial.cost == "mse" else 2) / error, 1) if error else 0.0


def learning_curve(trial: Trial, model: Spec, score: Score) -> dict[int, Score]:
    """Scores by training size, for those sizes that the model can be fitted to."""
    curve: dict[int, Score] = {}
    for size in np.unique(np.array([1, 2, 4]) * trial.size // 8).tolist():
        with suppress(Fault):
            curve |= {size: trial.shrunk(size).scores([model])[0]} if size > 1 else {}
    return curve | {trial.size: score}
