"""How much of a model's validation error is variance, and how its errors change with more rows."""

from contextlib import suppress
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.kinds.diagnose.trial import Score, Trial
from mlreport.models.specs import Polynomial, Spec


def without_variance(score: Score) -> float:
    """Variance lowers a linear model's training error by the factor by which it raises the validation error."""
    return min(score.train**0.5 * score.validation**0.5, score.validation)


def variance(trial: Trial, model: Spec, score: Score) -> dict[str, Any]:
    if isinstance(model, Polynomial) and trial.cost != "misclassified":
        return {"method": "geometric", "value": score.validation - without_variance(score)}
    return {"method": "midway", "value": max(score.validation - score.train, 0) / 2}


def learning_curve(trial: Trial, model: Spec, score: Score) -> dict[int, Score]:
    """Scores by training size, for those sizes that the model can be fitted to."""
    curve: dict[int, Score] = {}
    for size in np.unique(np.array([1, 2, 4]) * trial.size // 8).tolist():
        with suppress(Fault):
            curve |= {size: trial.cut(size).scores([model])[0]} if size > 1 else {}
    return curve | {trial.size: score}
