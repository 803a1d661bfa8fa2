"""What a prediction costs. Predictions are values (…, rows), or class probabilities (…, rows, classes)."""

from typing import Literal

import numpy as np

from mlreport.data.sample import Sample

Cost = Literal["mse", "half_mse", "misclassified", "brier"]


def cost_for(sample: Sample, cost: Cost = "mse") -> Cost:
    """The cost in force: for classes, `mse` and `half_mse` give way to the share misclassified."""
    if sample.classes:
        return "brier" if cost == "brier" else "misclassified"
    return "half_mse" if cost == "half_mse" else "mse"


def decide(probabilities: np.ndarray, positive: int | None) -> np.ndarray:
    """The most probable class. Of two, the positive one wins at 0.5; of more, the first wins a tie."""
    if probabilities.shape[-1] == 2:
        positive = 1 if positive is None else positive
        return np.where(probabilities[..., positive] >= 0.5 - 1e-12, positive, 1 - positive)
    return (probabilities >= probabilities.max(axis=-1, keepdims=True) - 1e-12).argmax(axis=-1)


def losses(predictions: np.ndarray, y: np.ndarray, sample: Sample, cost: Cost = "mse") -> np.ndarray:
    """(…, rows): the cost at each row. Brier's is ½Σ(p − y)² over the classes, which for two is (p − y)²."""
    cost = cost_for(sample, cost)
    if cost == "misclassified":
        return (decide(predictions, sample.positive) != y).astype(float)
    if cost == "brier":
        errors = predictions.mT - (y[..., None, :] == np.arange(len(sample.classes))[:, None])
        return (errors**2).sum(axis=-2) / 2
    squares = predictions - y
    squares *= squares
    return squares / 2 if cost == "half_mse" else squares
