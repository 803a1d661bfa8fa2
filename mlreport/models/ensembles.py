"""Models made of other models: bagging, forests and stacking. `fit` is whatever fits their parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from mlreport.models import limits, splits, tree
from mlreport.models.batch import Batch, Outcome, child_seeds, uniform
from mlreport.models.specs import Bagging, Forest, Linear, Logistic, Spec, Stacking, Tree
from mlreport.models.units import output_rows

Fit = Callable[[Sequence[Spec], Batch], list[Outcome]]


def bootstrap(seeds: np.ndarray, sizes: np.ndarray, rows: int) -> np.ndarray:
    """(fits, members, rows): rows drawn with replacement, for seeds (fits, members)."""
    return (uniform(child_seeds(seeds, 0), rows) * sizes[:, None, None]).astype(np.int64)


def members(models: Sequence[Spec], count: int, batch: Batch, fit: Fit) -> Iterator[list[Outcome]]:
    """Fit each model to `count` bootstrap samples, a block at a time. Outcomes have a members axis after the fits."""
    fits, step = len(batch.X), max(limits.fits_per_batch(models, batch) // len(batch.X), 1)
    trees = [model for model in models if isinstance(model, Tree)]
    for first in range(0, count, step):
        seeds = child_seeds(batch.seeds[:, None], np.arange(first, min(first + step, count)))
        drawn = bootstrap(seeds, batch.sizes, batch.rows)
        if trees:  # a tree needs only to know how often each row was drawn
            cells = drawn + batch.rows * np.arange(seeds.size).reshape(fits, -1, 1)
            counts = np.bincount(cells.ravel(), np.broadcast_to(batch.real, cells.shape).ravel(), cells.size)
            grown = tree.fit_many(trees, batch.imputed(), counts.reshape(cells.shape), seeds)
            yield [Outcome(own, np.ones(seeds.shape, dtype=bool)) for own in grown]
        else:
            drawn = np.where(batch.real > 0, drawn, drawn[..., :1])
            outcomes = fit(models, _subsets(batch, drawn, batch.sizes.repeat(seeds.shape[1]), seeds, batch.start))
            yield [_by_fit(outcome, fits) for outcome in outcomes]


def bagging(models: Sequence[Bagging | Forest], batch: Batch, fit: Fit) -> list[Outcome]:
    """The mean of the members' values or probabilities. A smaller ensemble is the first members of a larger."""
    parts = {str(model.model): model.model for model in models}
    places = [list(parts).index(str(model.model)) for model in models]
    totals = np.zeros((len(models), len(batch.X), batch.outputs, batch.points))
    converged, seen = np.ones((len(models), len(batch.X)), dtype=bool), 0
    for block in members(list(parts.values()), max(model.members for model in models), batch, fit):
        for total, done, model, place in zip(totals, converged, models, places, strict=True):
            wanted = max(model.members - seen, 0)
            total += block[place].predictions[:, :wanted].sum(axis=1)
            done &= np.asarray(block[place].converged)[:, :wanted].all(axis=1)
        seen += block[0].predictions.shape[1]
    return [Outcome(total / model.members, done) for total, done, model in zip(totals, converged, models, strict=True)]


def stacking(models: Sequence[Stacking], batch: Batch, fit: Fit) -> list[Outcome]:
    """Learn to combine out-of-fold predictions, then combine those of the parts refitted on all the training rows."""
    parts, fits = models[0].models, len(batch.X)
    columns = np.zeros((fits, len(parts) * (1 if batch.classes == 2 else batch.outputs), batch.rows))
    refitted = fit(parts, batch)
    converged = _all_converged(refitted)
    trained, held = _inner_folds(batch, models[0].folds)
    size = limits.Size(batch.rows, batch.X.shape[1], batch.rows, batch.classes)
    limits.check(parts, batch.sample.task, size, trained.sum(axis=2).ravel())
    training = replace(batch, X=batch.X[..., : batch.rows])
    for fold in range(models[0].folds):
        outcomes = fit(parts, _trained_on(training, trained[fold], child_seeds(batch.seeds, fold), 0))
        columns += _side_by_side(outcomes) * held[fold][:, None]
        converged &= _all_converged(outcomes)
    second = replace(batch, X=np.concatenate([columns, _side_by_side(refitted)], axis=2))
    second = _trained_on(second, held.max(axis=0), batch.seeds, batch.rows)
    final = Logistic if batch.classes else Linear
    outcomes = fit([final.model_validate({"lambda": model.penalty}) for model in models], second)
    return [replace(outcome, converged=converged & outcome.converged) for outcome in outcomes]


def _inner_folds(batch: Batch, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Which training rows each fold trains on, and which it holds out. Each is (folds, fits, rows)."""
    real = np.broadcast_to(batch.real[:, 0] > 0, (count, *batch.y.shape))
    if batch.sample.groups is None and batch.sample.times is None:  # deal the rows of every fit at once
        order = np.lexsort((uniform(batch.seeds, batch.rows), batch.y * bool(batch.classes), ~real[0]))
        held = order.argsort(axis=1) % count == np.arange(count)[:, None, None]
        return real & ~held, real & held
    trained, held = real.copy(), np.zeros(real.shape, dtype=bool)
    for one, (origins, size, seed) in enumerate(zip(batch.origins, batch.sizes, batch.seeds.tolist(), strict=True)):
        for fold, split in enumerate(splits.inner_folds(batch.sample, origins[:size], count, seed)):
            trained[fold, one] = False
            trained[fold, one, split.train] = held[fold, one, split.validation] = True
    return trained, held


def _trained_on(batch: Batch, kept: np.ndarray, seeds: np.ndarray, start: int) -> Batch:
    """The same fits, each with only the training rows that `kept` (fits, rows) marks."""
    sizes, rows = kept.sum(axis=1), np.argsort(~kept, axis=1, kind="stable")
    rows = np.where(np.arange(batch.rows) < sizes[:, None], rows, rows[:, :1])
    return _subsets(batch, rows[:, None, : sizes.max()], sizes, seeds, start)


def _subsets(batch: Batch, rows: np.ndarray, sizes: np.ndarray, seeds: np.ndarray, start: int) -> Batch:
    """A fit for each choice of `rows` (fits, choices, rows), to predict at the batch's columns from `start` on."""
    owner = np.arange(len(rows)).repeat(rows.shape[1])
    rows = rows.reshape(len(owner), -1)
    training = batch.X[owner[:, None, None], np.arange(batch.X.shape[1])[:, None], rows[:, None]]
    X = np.concatenate([training, batch.X[owner, :, start:]], axis=2)
    y, origins, columns = batch.y[owner[:, None], rows], batch.origins[owner[:, None], rows], batch.columns[owner]
    return replace(
        batch, X=X, y=y, sizes=sizes, seeds=seeds.ravel(), start=rows.shape[1], origins=origins, columns=columns
    )


def _by_fit(outcome: Outcome, fits: int) -> Outcome:
    predictions = outcome.predictions.reshape(fits, len(outcome.predictions) // fits, *outcome.predictions.shape[1:])
    return Outcome(predictions, np.reshape(outcome.converged, (fits, -1)))


def _all_converged(outcomes: list[Outcome]) -> np.ndarray:
    return np.logical_and.reduce(np.array([outcome.converged for outcome in outcomes]))


def _side_by_side(outcomes: list[Outcome]) -> np.ndarray:
    return np.concatenate([output_rows(outcome.predictions) for outcome in outcomes], axis=1)
