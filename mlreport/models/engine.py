"""Runs any models on any training sets: packs the fits into batches, and hands each batch to the right model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.sample import Sample
from mlreport.models import (
    ensembles,
    estimator,
    limits,
    linear,
    logarithm,
    logistic,
    neighbours,
    network,
    perceptron,
    tree,
)
from mlreport.models.batch import Batch, Outcome, fit_seeds
from mlreport.models.specs import Spec, parse

FITS: dict[str, Callable[[Any, Batch], list[Outcome]]] = {
    "linear": linear.fit,
    "logistic": logistic.fit,
    "perceptron": perceptron.fit,
    "mlp": network.fit,
    "tree": tree.fit,
    "knn": neighbours.fit,
    "estimator": estimator.fit,
}
ENSEMBLES: dict[str, Callable[[Any, Batch, ensembles.Fit], list[Outcome]]] = {
    "forest": ensembles.bagging,
    "bagging": ensembles.bagging,
    "stacking": ensembles.stacking,
    "log": logarithm.fit,
}

# Allocating and freeing one large array raises the size below which glibc reuses freed memory (see M_MMAP_THRESHOLD in
# mallopt(3)). Later batches then need no fresh pages, which halves the time of the quickest sweeps.
np.empty(30_000_000, dtype=np.uint8)


@dataclass(frozen=True, eq=False)
class Job:
    """Fits to be done: for each, the rows of the sample to train on, and those to predict."""

    sample: Sample
    trains: Sequence[np.ndarray]
    points: Sequence[np.ndarray]
    seed: int
    on_training: bool = False
    """Whether predictions start with the (padded) training rows."""
    columns: np.ndarray | None = None
    """(fits, features): the sample's columns that each fit uses, padded with −1. By default, all."""
    with_scores: bool = False
    decisions: bool = False

    def check(self, models: Sequence[Spec]) -> None:
        rows = np.array([len(train) for train in self.trains])
        if not rows.min():
            raise Fault("there are no rows to train on", "use more rows, or hold fewer back")
        if not self.sample.X.shape[1]:
            raise Fault("there are no features to learn from", "give the dataset a column besides the target")
        limits.check(models, self.sample.task, self._size(int(rows.max())), rows)

    def batches(self, models: Sequence[Spec]) -> Iterator[tuple[np.ndarray, np.ndarray, Batch]]:
        """For one family of models: the fits in each batch, their rows, and the batch. Similar sizes share a batch."""
        sizes = np.array([len(train) for train in self.trains])
        seeds = fit_seeds(self.seed, len(sizes))
        by_feature, waiting = np.ascontiguousarray(self.sample.X.T, dtype=float), np.argsort(-sizes, kind="stable")
        shape = self._size(0)
        while len(waiting):
            longest = int(sizes[waiting[0]])
            fits = waiting[: limits.fits_per_batch(models, replace(shape, rows=longest))]
            # Stop at the fit where padding to the longest would waste over about 2% of the work.
            fits = fits[np.cumsum(longest - sizes[fits]) <= 2000 + len(fits) * longest // 50]
            waiting = waiting[len(fits) :]
            rows = np.empty((len(fits), longest + max(len(self.points[one]) for one in fits)), dtype=np.intp)
            for own, one in zip(rows, fits.tolist(), strict=True):
                train, points = self.trains[one], self.points[one]
                own[:] = train[0]
                own[: len(train)], own[longest : longest + len(points)] = train, points
            if self.columns is None:
                X = by_feature.take(rows, axis=1).transpose(1, 0, 2)
                columns = np.broadcast_to(np.arange(X.shape[1]), X.shape[:2])
            else:
                columns = self.columns[fits]
                X = np.where(columns[..., None] >= 0, by_feature[columns[..., None], rows[:, None]], 0)
            y = self.sample.y.take(rows[:, :longest])
            batch = Batch(
                X=X,
                y=y if shape.classes else y * 1.0,
                sizes=sizes[fits],
                seeds=seeds[fits],
                labels=self.sample.classes,
                start=0 if self.on_training else longest,
                sample=self.sample,
                origins=rows[:, :longest],
                columns=columns,
                with_scores=self.with_scores,
                decisions=self.decisions,
            )
            yield fits, rows, batch

    def run(self, models: Sequence[Spec]) -> Iterator[tuple[list[int], np.ndarray, np.ndarray, Batch, list[Outcome]]]:
        """For each batch: the places of its models, what `batches` gives, and an outcome for each of those models."""
        self.check(models)
        for places in limits.families(models):
            family = [models[place] for place in places]
            for fits, rows, batch in self.batches(family):
                yield places, fits, rows, batch, _fit_family(family, batch)

    def _size(self, rows: int) -> limits.Size:
        features = (self.sample.X if self.columns is None else self.columns).shape[1]
        return limits.Size(rows, features, max(map(len, self.points)), len(self.sample.classes))


def standardised(sample: Sample, rows: np.ndarray) -> np.ndarray:
    """(rows, features): these rows as a model sees them, with missing values filled and each feature standardised."""
    [(_, _, batch)] = Job(sample, [rows], [rows[:0]], 0).batches([parse("linear")])
    X = batch.imputed().X
    mean, deviation = batch.scale(X)
    return ((X - mean) / deviation)[0].T


def fit_batch(models: Sequence[Spec], batch: Batch) -> list[Outcome]:
    """An outcome for each of any models."""
    found: dict[int, Outcome] = {}
    for places in limits.families(models):
        found.update(zip(places, _fit_family([models[place] for place in places], batch), strict=True))
    return [found[place] for place in range(len(models))]


@np.errstate(all="ignore")  # an overflow is reported later, when the predictions are checked
def _fit_family(models: Sequence[Spec], batch: Batch) -> list[Outcome]:
    # A small buffer stops numpy copying short rows before it broadcasts them. `errstate` restores the size on return.
    np.setbufsize(1024)
    name = models[0].name
    if name in ENSEMBLES:
        return ENSEMBLES[name](models, replace(batch, decisions=False), fit_batch)
    if batch.classes and not (present := batch.Y.max(axis=2) > 0).all():
        return _with_absent_classes(models, batch, present)
    if batch.classes == 1:
        return [Outcome(np.ones((len(batch.X), 1, batch.points)), np.ones(len(batch.X), dtype=bool))] * len(models)
    try:
        outcomes = FITS[name](models, batch.imputed())
    except np.linalg.LinAlgError:
        cause = f"`{name}` cannot be fitted, because its features are too nearly dependent"
        raise Fault(cause, "use fewer features, or a lower degree") from None
    always = np.ones(len(batch.X), dtype=bool)
    return [replace(one, converged=always & one.converged) for one in outcomes]


def _with_absent_classes(models: Sequence[Spec], batch: Batch, present: np.ndarray) -> list[Outcome]:
    """Each fit learns the classes that it has seen, and gives the others no probability."""
    predictions = np.zeros((len(models), len(batch.X), batch.classes, batch.points))
    converged = np.ones((len(models), len(batch.X)), dtype=bool)
    for seen in np.unique(present, axis=0):
        fits = np.flatnonzero((present == seen).all(axis=1))
        part = replace(
            batch.only(fits), y=(seen.cumsum() - 1)[batch.y[fits]], labels=tuple(compress(batch.labels, seen))
        )
        for place, outcome in enumerate(_fit_family(models, part)):
            predictions[place][np.ix_(fits, seen)], converged[place, fits] = outcome.predictions, outcome.converged
    return [Outcome(own, done) for own, done in zip(predictions, converged, strict=True)]
