"""Measured errors, and their sampling variation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.data.sample import Sample
from mlreport.evaluation.modelling import Setting
from mlreport.models import evaluate, specs
from mlreport.models.costs import decide, losses
from mlreport.models.splits import Split, independent_units

MOST_WRITTEN = 16


@dataclass(frozen=True)
class Estimate:
    """One model's errors over some splits."""

    trains: np.ndarray
    helds: np.ndarray
    """The error on each split's held-out rows."""
    losses: np.ndarray
    """The mean loss of each independent unit that was held out: an example, a group or a block of time."""
    standard_error: float | None = None
    """Of the held-out error. For independent examples, the losses' deviation over the root of their number."""
    unconverged: int = 0
    stopped: bool = False
    """Whether half the fits or more stopped early, so that a high training error need not be the model's fault."""
    classes: bool = False

    @property
    def train(self) -> float:
        return float(self.trains.mean())

    @property
    def held(self) -> float:
        return float(self.helds.mean())

    @property
    def examples(self) -> int:
        """How many independent units were held out."""
        return len(self.losses)


def measure(
    setting: Setting, models: Sequence[specs.Spec], splits: Sequence[Split], seed: int, groups: int = 1
) -> tuple[list[Estimate], list[np.ndarray]]:
    """An estimate for each model in each of `groups` equal runs of the splits; and each split's predictions."""
    sample, estimates = setting.sample, []
    found = evaluate.errors(models, sample, splits, seed, setting.cost, keep=True)
    for group in np.arange(len(splits)).reshape(groups, -1):
        rows = np.concatenate([splits[one].validation for one in group])
        y, units = sample.y[rows], units_of(rows, sample)
        for place, model in enumerate(models):
            each = losses(np.concatenate([found.held_out[one][place] for one in group]), y, sample, setting.cost)
            error = float(tidy(_standard_error(each, units, sample), sample)) if units.any() else None
            failed = int((~found.converged[place, group]).sum())
            # Logistic regression fails to converge only by fitting too well.
            stopped = 2 * failed >= len(group) and not isinstance(getattr(model, "model", model), specs.Logistic)
            errors = tidy(found.train[place, group], sample), tidy(found.validation[place, group], sample)
            own = by_example(each, rows, sample)
            estimates.append(Estimate(*errors, own, error, failed, stopped, bool(sample.classes)))
    return estimates, found.held_out


def by_example(each: np.ndarray, rows: np.ndarray, sample: Sample) -> np.ndarray:
    """The mean of the losses of each independent unit, which repeats may have held out many times."""
    units = units_of(rows, sample)
    return tidy(np.bincount(units, each) / np.bincount(units), sample)


def units_of(rows: np.ndarray, sample: Sample) -> np.ndarray:
    """The independent unit of each of `rows`, which may repeat."""
    held = np.bincount(rows) > 0
    return independent_units(sample, np.flatnonzero(held))[held.cumsum()[rows] - 1]


def _standard_error(each: np.ndarray, units: np.ndarray, sample: Sample) -> float:
    """Of the mean loss. Where rows depend on one another, it is the cluster-robust standard error."""
    count, deviation = int(units.max()) + 1, spread(each)
    if deviation and sample.clustered:
        deviation = spread(np.bincount(units, each - each.mean()) * count / len(each))
    return deviation / count**0.5


def tidy(errors: Any, sample: Sample) -> np.ndarray:
    """Errors, with 0 for those so small that they are only the rounding of an exact fit."""
    if sample.classes or np.min(errors) > 1e-20 * (size := float(max(sample.y.max(), -sample.y.min()))) * size:
        return np.asarray(errors)
    return np.where(errors <= max(1e-10 * float(np.ptp(sample.y)), 1e-14 * size) ** 2, 0.0, errors)


def spread(values: np.ndarray) -> float:
    """The sample standard deviation, without overflow, and exactly 0 for equal values."""
    size = float(np.abs(values).max()) or 1.0
    deviation = float((values / size).std(ddof=1)) if len(values) > 1 else 0.0
    return deviation * size if deviation > 1e-13 else 0.0


@dataclass(frozen=True)
class Variation:
    errors: np.ndarray
    """The held-out error of each repeat."""
    mean: float
    """Their mean."""
    spread: float
    """Their standard deviation."""
    lowest: float
    """The least of them."""
    highest: float
    """The greatest."""


def variation(errors: np.ndarray) -> Variation | None:
    """How an estimate differs between repeats."""
    return Variation(errors, errors.mean(), spread(errors), errors.min(), errors.max()) if len(errors) > 1 else None


def scored_rows(setting: Setting, rows: np.ndarray, predictions: np.ndarray) -> list[dict[str, Any]]:
    """The first few held-out rows, each with its prediction and its squared error or mistake."""
    sample, rows, predictions = setting.sample, rows[:MOST_WRITTEN], predictions[:MOST_WRITTEN]
    each = tidy(losses(predictions, sample.y[rows], sample), sample)
    if sample.classes:
        labels = np.array(sample.classes, dtype=object)
        actual, predicted = labels[sample.y[rows]], labels[decide(predictions, sample.positive)]
    else:
        actual, predicted = sample.y[rows], np.where(tidy(predictions**2, sample), predictions, 0)
    columns = zip(sample.rows[rows], actual, predicted, each, strict=True)
    return [dict(zip(("row", "actual", "predicted", "loss"), values, strict=True)) for values in columns]


def equation(setting: Setting, train: np.ndarray, seed: int) -> dict[str, Any] | None:
    """The `weights` and `names` of a fitted line or plane, if they are few enough to write out."""
    model, sample = setting.model, setting.sample
    if not isinstance(model, specs.Linear) or model.degree > 1 or len(sample.names) > 3 or sample.imputed:
        return None
    weights = evaluate.fit(model, sample, train, sample.X[:1], seed).weights
    if weights is None or sample.names != sample.sources:
        return None
    sizes = np.abs(weights) * np.array([1, *np.abs(sample.X).max(axis=0)])[: len(weights)]
    return {"weights": np.where(sizes > 1e-12 * sizes.max(), weights, 0), "names": [None, *sample.names][: len(sizes)]}
