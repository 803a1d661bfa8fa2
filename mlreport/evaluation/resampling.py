"""Many training sets for one problem, and the points at which their fits are scored.

Variance is the difference between fits to independent training sets. A generator gives as many as are wanted. A table
gives two at a time, as halves that share no row; overlapping samples would pass part of the variance off as bias.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.data.generators import Clouds, Generator
from mlreport.data.sample import Sample
from mlreport.evaluation.fits import view_of
from mlreport.models import evaluate, limits, specs, splits
from mlreport.models.evaluate import Resamples
from mlreport.models.polynomial import width
from mlreport.models.specs import Spec

Count = Annotated[int, Field(ge=2, le=100_000)]
FOLDS, CURVE_POINTS, GRID_SIDE = 5, 200, 48
MOST_PROBES = 20
PART_CELLS, MOST_PREDICTIONS = 2**21, 10**10
USUAL_COUNTS, USUAL_EFFORT = (30, 50, 100, 200, 500, 1000, 2000, 5000), 25_000_000
# The work of a fit for each row and column, beside that of least squares.
EFFORT = {"linear": 1, "logistic": 10, "tree": 20, "knn": 50, "perceptron": 100, "mlp": 5000, "estimator": 2000}


@dataclass(frozen=True, eq=False)
class Stage:
    """Training sets whose fits are scored at the same points, none of which they have seen."""

    count: int
    deal: Callable[[int, int], Resamples]
    """Makes this many of the sets, from a seed."""
    points: np.ndarray
    """Those that are scored, then any that are only drawn."""
    target: np.ndarray
    """(scored points, outputs): the truth if it is known, and else the observed value or one-hot class."""


@dataclass(frozen=True, eq=False)
class Part:
    """A few of a stage's training sets, and the seed to fit them with."""

    stage: Stage
    sets: Resamples
    seed: int


@dataclass(frozen=True, eq=False)
class Study:
    sample: Sample
    rows: int
    """In each training set."""
    stages: list[Stage]
    """One for generated data. For a table, one for each fold, in which sets 2i and 2i + 1 share no row."""
    axes: list[np.ndarray]
    """The grid on which fits are drawn, if they can be. It is the last of the first stage's points."""
    seed: int
    division: splits.Division = "rows"

    @property
    def known(self) -> bool:
        return self.sample.generator is not None

    @property
    def count(self) -> int:
        return sum(stage.count for stage in self.stages)

    def parts(self, predictors: int) -> Iterator[Part]:
        """All the sets, in whole pairs, few enough at a time to hold this many predictors' predictions for each.

        The sets themselves do not depend on `predictors`, so that every model meets the same ones.
        """
        block = _pairs_within(self.rows * self.sample.X.shape[1])
        for fold, stage in enumerate(self.stages):
            step = _pairs_within(predictors * len(stage.points) * stage.target.shape[1])
            for start in range(0, stage.count, block):
                sets = stage.deal(min(block, stage.count - start), seed_for(self.seed, fold, start))
                for first in range(0, len(sets.trains), step):
                    yield Part(stage, _only(sets, first, step), seed_for(self.seed, fold, start, first))

    def given(self) -> dict[str, Any]:
        source = self.sample.generator
        return {
            "hidden_causes": bool(source and (source.noise_variance or 0) > source.noise**2),
            "known": self.known,
            "resamples": self.count,
            "train_rows": self.rows,
            "points": sum(len(stage.target) for stage in self.stages),
            "on_grid": self.known and view_of(self.sample) == "curve",
            "stages": len(self.stages),
            "division": self.division,
        }


def plan(models: Sequence[Spec], sample: Sample, count: int | None, seed: int) -> Study:
    """The study of these models. Without a `count` of training sets, the quicker they are to fit the more there are."""
    folds = [] if sample.generator else _folds(sample, seed)
    rows, stages = _halves(models, sample, count, folds) if folds else _fresh(models, sample, count, seed)
    first, view = stages[0], view_of(sample)
    if sample.generator and view == "curve":
        return Study(sample, rows, stages, [first.points[:, 0]], seed)
    side = {"curve": CURVE_POINTS, "strips": CURVE_POINTS, "regions": GRID_SIDE}.get(view)
    seen = first.points if sample.generator else sample.X
    axes = [_axis(column, side) for column in seen.T] if side else []
    grid = [np.column_stack([axis.ravel() for axis in np.meshgrid(*axes)])] if axes else []
    stages[0] = replace(first, points=np.concatenate([first.points, *grid]))
    return Study(sample, rows, stages, axes, seed, splits.division(sample, folds))


def observed(sample: Sample) -> np.ndarray:
    """(rows, outputs): the target as a column, or the classes one-hot."""
    return (sample.y[:, None] == np.arange(len(sample.classes))) * 1.0 if sample.classes else sample.y[:, None] * 1.0


def _fresh(models: Sequence[Spec], sample: Sample, count: int | None, seed: int) -> tuple[int, list[Stage]]:
    assert sample.generator
    rows, points = len(sample.y), _probe(sample.generator, seed)
    count = _checked(models, sample, count, rows, len(points), 1)
    truth = sample.generator.truth(points).reshape(len(points), -1)
    return rows, [Stage(count, partial(evaluate.resample, sample), points, truth)]


def _probe(generator: Generator, seed: int) -> np.ndarray:
    """Points to score on. Any that would put the Bayes error above the majority class's error are drawn again."""
    rng = np.random.default_rng(seed_for(seed, "probe"))
    for _ in range(MOST_PROBES):
        points = generator.probe(rng)
        if not isinstance(generator, Clouds):
            break
        if generator.truth(points).max(axis=1).mean() >= generator.shares.max() - 1e-12:
            break
    return points


def _folds(sample: Sample, seed: int) -> list[splits.Split]:
    usable = sample.split["train"] if sample.split else np.arange(len(sample.y))
    if len(usable) < 3:
        cause = f"variance cannot be measured on {len(usable)} row{'s' * (len(usable) != 1)}"
        raise Fault(cause, "use more rows, or a dataset with `generate`", key=("dataset",))
    # With times, one fold fewer leaves the first at least two rows to halve.
    most = splits.most_folds(sample, usable) - (sample.times is not None)
    return splits.folds(sample, max(min(FOLDS, most), 2), seed)


def _halves(
    models: Sequence[Spec], sample: Sample, count: int | None, folds: list[splits.Split]
) -> tuple[int, list[Stage]]:
    """For each fold, its training rows dealt into two halves, over and over."""
    rows = min(splits.half_size(sample, fold.train) for fold in folds)
    count = _checked(models, sample, count, rows, len(folds[0].validation), 2 * len(folds))
    each, target = count // len(folds), observed(sample)
    return rows, [Stage(each, partial(_deal, sample, rest, rows), sample.X[held], target[held]) for rest, held in folds]


def _deal(sample: Sample, among: np.ndarray, rows: int, count: int, seed: int) -> Resamples:
    return Resamples(sample, splits.halves(sample, among, rows, count // 2, seed).reshape(count, rows))


def _pairs_within(cells: int) -> int:
    """An even number of sets, of this many numbers each, that is worth handling at once."""
    return 2 * max(PART_CELLS // cells // 2, 1)


def _only(sets: Resamples, first: int, count: int) -> Resamples:
    """Some of the sets, with a pool of just their own rows."""
    if count >= len(sets.trains):
        return sets
    trains = sets.trains[first : first + count]
    rows = trains.ravel()
    return Resamples(sets.pool.take(rows), np.arange(len(rows)).reshape(trains.shape))


def _checked(models: Sequence[Spec], sample: Sample, count: int | None, rows: int, points: int, unit: int) -> int:
    """The number of training sets, rounded up to a multiple of `unit`, once it is clear that the work can be done."""
    size = limits.Size(rows, sample.X.shape[1], points, len(sample.classes))
    if count is None:
        efforts = [_effort(model, size) for model in models]
        effort = max(efforts) + sum(efforts) / 10 + 2000
        count = max((usual for usual in USUAL_COUNTS if usual * effort <= USUAL_EFFORT), default=USUAL_COUNTS[0])
    count = -(-count // unit) * unit
    limits.check(models, sample.task, size, np.full(count, rows))
    if (cells := count * len(models) * points * (size.classes or 1)) > MOST_PREDICTIONS:
        cause = f"this would make {cells:,} predictions, and the limit is {MOST_PREDICTIONS:,}"
        raise Fault(cause, "use fewer resamples or values", key=("resamples",))
    return count


def _effort(model: Spec, size: limits.Size) -> float:
    if isinstance(model, specs.Bagging | specs.Forest):
        return model.members * _effort(model.model, size)
    if isinstance(model, specs.Stacking):
        return model.folds * sum(_effort(part, size) for part in model.models)
    columns = width(size.features, model.degree) + 1 if isinstance(model, specs.Polynomial) else size.features
    scoring = columns if model.name == "linear" else size.rows / 10 if model.name == "knn" else 4
    return EFFORT[model.name] * size.rows * columns + size.points * scoring * (size.classes or 1)


def _axis(column: np.ndarray, count: int) -> np.ndarray:
    low, high = np.nanmin(column), np.nanmax(column)
    room = 0 if high > low else abs(high) / 2 or 1
    return np.linspace(low - room, high + room, count)
