"""Models scored by a metric in place of their error, with sampling variation from a bootstrap of the held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.evaluation import measures
from mlreport.evaluation.comparing import FEWEST_EXAMPLES
from mlreport.evaluation.curves import error_axis
from mlreport.evaluation.estimates import spread, units_of
from mlreport.models import evaluate
from mlreport.models.costs import decide
from mlreport.models.specs import Spec
from mlreport.models.splits import Split, bootstrap_counts

RESAMPLES = 200


@dataclass(frozen=True)
class Metric:
    name: str
    average: str | int
    """`macro`, `micro` or `weighted`, or else the index of the positive class."""
    beta: float
    sample: Sample

    @property
    def sign(self) -> int:
        """+1 if higher is better, and −1 if lower is."""
        return -1 if self.name in measures.LOWER_IS_BETTER else 1

    @property
    def facts(self) -> dict[str, Any]:
        by_class = bool(self.sample.classes) and self.name != "accuracy"
        positive = self.sample.classes[self.average] if by_class and isinstance(self.average, int) else None
        average = self.average if by_class and positive is None else None
        return {"name": self.name, "average": average, "positive": positive, "higher": self.sign > 0}

    def of(self, actual: np.ndarray, predicted: np.ndarray, scores: np.ndarray) -> measures.Measure:
        if self.name in measures.OF_AMOUNTS:
            return measures.of_amounts(self.name, actual, predicted)
        if self.name in measures.OF_RANKS:
            return measures.of_ranks(self.name, self.average, actual, scores)
        return measures.of_decisions(self.name, self.average, self.beta, actual, predicted, len(self.sample.classes))


@dataclass(frozen=True)
class Scored:
    """One model's metric over some splits."""

    train: float
    """The mean over the fits."""
    held: float
    """Of all the held-out predictions together, so that a small fold need not hold every class."""
    resampled: np.ndarray
    """The same in each bootstrap sample. Models that are scored on the same rows share the samples."""
    sign: int
    examples: int
    unconverged: int = 0

    @property
    def standard_error(self) -> float | None:
        return spread(self.resampled) if self.examples > 1 else None

    def lead(self, other: "Scored") -> float:
        return self.sign * (self.held - other.held)

    def clearly_beats(self, other: "Scored") -> bool:
        """By more than two standard errors of the paired difference."""
        return (
            self.examples >= FEWEST_EXAMPLES and self.lead(other) > 2 * spread(self.resampled - other.resampled) + 1e-12
        )

    @property
    def has_gap(self) -> bool:
        """Whether it does better on its training sets, by more than two standard errors."""
        return self.sign * (self.train - self.held) > 2 * (self.standard_error or 0) + 1e-12


def metric_for(typed: str, beta: float, sample: Sample) -> Metric:
    average, _, name = typed.rpartition(".")
    if (name in measures.OF_AMOUNTS) == bool(sample.classes):
        holds, hint = (
            ("classes", "`accuracy`, `f1` or `auc`") if sample.classes else ("amounts", "`rmse`, `mae` or `r2`")
        )
        raise Fault(f"`{typed}` does not suit a target of {holds}", f"use a metric such as {hint}", key=("metric",))
    return Metric(name, average or ("macro" if sample.positive is None else sample.positive), beta, sample)


def measure(metric: Metric, models: Sequence[Spec], splits: Sequence[Split], seed: int) -> list[Scored]:
    sample, trains, failed = metric.sample, np.zeros(len(models)), np.zeros(len(models), dtype=int)
    held: list[list[tuple[np.ndarray, np.ndarray]]] = [[] for _ in models]
    evaluate.check_work(models, sample, splits)
    for number, (train, validation) in enumerate(splits):
        both, size = Split(train, np.concatenate([train, validation])), len(train)
        for place, found in enumerate(evaluate.outputs(models, sample, both, seed_for(seed, "split", number))):
            scores = _ranked_by(found, metric, train) if metric.name in measures.OF_RANKS else found.predicted
            trains[place] += metric.of(sample.y[train], found.predicted[:size], scores[:size])(np.ones(size))
            held[place].append((found.predicted[size:].copy(), scores[size:].copy()))
            failed[place] += not found.converged
    scored = []
    for own, total, count in zip(held, trains.tolist(), failed.tolist(), strict=True):
        predicted, scores = map(np.concatenate, zip(*own, strict=True))
        scored.append(_scored(metric, splits, predicted, scores, total / len(splits), count, seed))
    return scored


def _ranked_by(found: evaluate.Classified, metric: Metric, train: np.ndarray) -> np.ndarray:
    if found.scores is not None:
        return found.scores.values
    if len(np.unique(metric.sample.y[train])) < len(metric.sample.classes):
        cause = f"a training set of {len(train)} rows lacks a class, so this model has no scores for `{metric.name}`"
        raise Fault(cause, "use larger training sets, or a metric such as `f1`", key=("metric",))
    cause = f"`{metric.name}` needs scores to rank by, and this model gives only classes"
    raise Fault(cause, "use a metric such as `f1`", key=("metric",))


def baseline(metric: Metric, splits: Sequence[Split], seed: int) -> Scored:
    """The metric of always predicting the training set's mean, or the majority class."""
    sample = metric.sample
    if sample.classes:
        shares = np.bincount(sample.y[np.concatenate(splits[-1])], minlength=len(sample.classes))
        scores = np.tile(shares / shares.sum(), (sum(len(held) for _, held in splits), 1))
        return _scored(metric, splits, decide(scores, sample.positive), scores, 0, 0, seed)
    means = np.concatenate([np.full(len(held), sample.y[train].mean()) for train, held in splits])
    return _scored(metric, splits, means, means, 0, 0, seed)


def _scored(
    metric: Metric,
    splits: Sequence[Split],
    predicted: np.ndarray,
    scores: np.ndarray,
    train: float,
    unconverged: int,
    seed: int,
) -> Scored:
    rows = np.concatenate([split.validation for split in splits])
    units, measure = units_of(rows, metric.sample), metric.of(metric.sample.y[rows], predicted, scores)
    resampled = [measure(counts) for counts in bootstrap_counts(units, RESAMPLES, seed_for(seed, "metric"))]
    if not np.isfinite([train, *resampled]).all():
        raise Fault("the errors are too large to hold", "use smaller units, or a simpler model")
    return Scored(
        train, measure(np.ones(len(rows))), np.array(resampled), metric.sign, int(units.max()) + 1, unconverged
    )


def axis(found: Sequence[Scored]) -> dict[str, Any]:
    """As `error_axis`. A metric that is at best 1 is drawn down to −1 at the least."""
    train, held = [one.train for one in found], [one.held for one in found]
    if found[0].sign < 0:
        return error_axis(train, held)
    least, most = min(train + held), max(train + held)
    low = max(least, min(most, 0) - 1)
    room = max(most - low, 0.1) / 5
    return {"scale": "linear", "limits": [low - room, max(most + room, 0.01)], "cut": least < low}
