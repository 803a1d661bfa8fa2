"""A regression's errors in the terms that engineers quote, and the plot of its residuals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.data.sample import Sample
from mlreport.evaluation.curves import histogram
from mlreport.evaluation.fits import some_rows
from mlreport.figures import marks
from mlreport.models.splits import Split

MOST_POINTS = 600


@dataclass(kw_only=True)
class Amounts:
    rmse: float | None = None
    """For regression, the root mean squared error of the held-out predictions."""
    mae: float | None = None
    """Their mean absolute error."""
    r2: float | None = None
    """Their R²: the share of the held-out targets' variance that they explain."""


def summarise(sample: Sample, splits: Sequence[Split], predictions: Sequence[np.ndarray]) -> tuple[dict[str, Any], Any]:
    """The `amounts` and the `picture` of one model's predictions (1, rows) for each split. Classes have neither."""
    if sample.classes:
        return {}, None
    actual = sample.y[np.concatenate([split.validation for split in splits])]
    predicted = np.concatenate([own[0] for own in predictions])
    return amounts(actual, predicted), picture(actual, predicted)


def amounts(actual: np.ndarray, predicted: np.ndarray) -> dict[str, Any]:
    """The fields of `Amounts`."""
    residuals = _residuals(actual, predicted)
    if not (size := float(np.abs(residuals).max())):
        return {"rmse": 0.0, "mae": 0.0, "r2": 1.0 if np.ptp(actual) else None}
    rmse = size * float(((residuals / size) ** 2).mean()) ** 0.5
    r2 = 1 - np.square(rmse / actual.std()) if np.ptp(actual) else None
    return {"rmse": rmse, "mae": float(np.abs(residuals).mean()), "r2": r2}


def _residuals(actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """With 0 for those that are only the rounding of an exact fit."""
    rounding = max(1e-10 * np.ptp(actual), 1e-14 * np.abs(actual).max())
    return np.where(np.abs(actual - predicted) > rounding, actual - predicted, 0)


def picture(actual: np.ndarray, predicted: np.ndarray) -> dict[str, Any]:
    """What `residual_plots` draws."""
    shown, residuals = some_rows(np.arange(len(actual)), MOST_POINTS), _residuals(actual, predicted)
    return {
        "predicted": predicted[shown],
        "residuals": residuals[shown],
        "bins": histogram(residuals, 30),
        "range": [residuals.min(), residuals.max()],
        "thinned": len(shown) < len(actual),
    }


def residual_plots(found: dict[str, Any], words: dict[str, str]) -> list[marks.Mark]:
    """The residuals against the predictions, and their histogram."""
    bins, size = found["bins"], 4 if len(found["predicted"]) <= 150 else 2.5
    scatter = marks.points(found["predicted"], found["residuals"], size=size), marks.rule(y=0, style="dashed")
    bars = marks.bars(bins["at"], bins["counts"], width=bins["width"])
    return [
        marks.panel(scatter, x=words["predicted"], y=words["residual"]),
        marks.panel(bars, x=words["residual"], y=words["count"], yscale="whole"),
    ]
