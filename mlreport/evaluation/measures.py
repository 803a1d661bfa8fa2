"""The metrics that a curve can be scored by. Each is a function of the examples' weights, so that it can be resampled.

As in scikit-learn, a ratio of 0/0 counts as 0.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

Name = Literal[
    "accuracy", "precision", "recall", "f1", "f_beta", "specificity", "false_positive_rate", "auc", "average_precision",
    "macro.precision", "macro.recall", "macro.f1", "macro.f_beta",
    "micro.precision", "micro.recall", "micro.f1", "micro.f_beta",
    "weighted.precision", "weighted.recall", "weighted.f1", "weighted.f_beta",
    "rmse", "mae", "r2",
]  # fmt: skip
OF_AMOUNTS, OF_RANKS, LOWER_IS_BETTER = (
    ("rmse", "mae", "r2"),
    ("auc", "average_precision"),
    ("rmse", "mae", "false_positive_rate"),
)
Measure = Callable[[np.ndarray], float]


def of_amounts(name: str, actual: np.ndarray, predicted: np.ndarray) -> Measure:
    def measure(weights: np.ndarray) -> float:
        if name == "mae":
            return float(np.average(np.abs(actual - predicted), weights=weights))
        squared = float(np.average((actual - predicted) ** 2, weights=weights))
        if name == "rmse":
            return float(squared**0.5)
        variance = float(np.average((actual - np.average(actual, weights=weights)) ** 2, weights=weights))
        return 1 - squared / variance if np.ptp(actual[weights > 0]) else 0.0

    return measure


def of_decisions(
    name: str, average: str | int, beta: float, actual: np.ndarray, predicted: np.ndarray, classes: int
) -> Measure:
    """`average` is `macro`, `micro` or `weighted`, or else the index of the positive class."""

    def measure(weights: np.ndarray) -> float:
        matrix = np.bincount(actual * classes + predicted, weights, classes**2).reshape(classes, classes)
        tp, support = matrix.diagonal(), matrix.sum(axis=1)
        if name == "accuracy" or average == "micro":
            return float(tp.sum() / matrix.sum())
        fp, fn, negatives = matrix.sum(axis=0) - tp, support - tp, matrix.sum() - support
        weighted_tp = (1 + beta**2) * tp
        top, bottom = {
            "precision": (tp, tp + fp),
            "recall": (tp, support),
            "f1": (2 * tp, 2 * tp + fp + fn),
            "f_beta": (weighted_tp, weighted_tp + fp + beta**2 * fn),
            "specificity": (negatives - fp, negatives),
            "false_positive_rate": (fp, negatives),
        }[name]
        rates = top / np.where(bottom > 0, bottom, 1)
        if isinstance(average, int):
            return float(rates[average])
        return float(np.average(rates, weights=support if average == "weighted" else None))

    return measure


def of_ranks(name: str, average: str | int, actual: np.ndarray, scores: np.ndarray) -> Measure:
    """Of the positive class against the rest, or the mean over the classes. `scores` has a column for each."""
    labels = [average] if isinstance(average, int) else range(scores.shape[1])
    places = {label: np.unique(-scores[:, label], return_inverse=True)[1] for label in labels}

    def against_rest(label: int, weights: np.ndarray) -> float:
        gained, admitted = (np.bincount(places[label], weights * own) for own in (actual == label, actual != label))
        tp, fp = gained.cumsum(), admitted.cumsum()
        if name == "average_precision":
            return float(gained @ (tp / np.maximum(tp + fp, 1)) / max(tp[-1], 1))
        return float(gained @ (fp[-1] - fp + admitted / 2) / (tp[-1] * fp[-1])) if tp[-1] and fp[-1] else 0.5

    return lambda weights: float(np.mean([against_rest(label, weights) for label in labels]))
