"""The rows in an order of their own, the folds that every model shares, and what a model scores on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.models import splits
from mlreport.models.costs import Cost, losses
from mlreport.models.engine import Job
from mlreport.models.specs import Spec

MOST_SCORED = 10_000
MOST_SCORED_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Score:
    values: np.ndarray
    """The predictions, (folds, scored rows[, classes])."""
    rows: np.ndarray
    """The mean loss of each row that is ever held out, when it is."""
    train: float
    converged: np.ndarray

    @property
    def validation(self) -> float:
        return float(self.rows.mean())


@dataclass(frozen=True, eq=False)
class Trial:
    """Errors are measured on the sample's first rows, which are all of them unless there are very many."""

    sample: Sample
    trains: Sequence[np.ndarray]
    held: np.ndarray
    """(folds, scored rows): which rows each fold holds out."""
    cost: Cost
    seed: int
    on_training: bool = True
    """Whether to predict the training rows too. If not, which is quicker, a score's `train` means nothing."""
    division: splits.Division = "rows"

    @property
    def scored(self) -> int:
        return self.held.shape[1]

    @property
    def size(self) -> int:
        """The rows that a fold trains on, on average."""
        return sum(map(len, self.trains)) // len(self.trains)

    @property
    def smallest(self) -> int:
        """The fewest rows that any fold trains on."""
        return min(map(len, self.trains))

    @cached_property
    def units(self) -> np.ndarray:
        """The independent unit of each row that a `Score` has a loss for."""
        return splits.independent_units(self.sample, np.flatnonzero(self.held.any(axis=0)))

    @cached_property
    def observations(self) -> float:
        """How many independent rows the scored rows are worth, going by how alike the targets of a unit are."""
        y, units = self.sample.y[: self.scored], splits.independent_units(self.sample, np.arange(self.scored))
        y = 1.0 * (y == 0) if self.sample.classes else y
        deviations = (y - y.mean()) / (y.std() or 1)
        design_effect = float((np.bincount(units, deviations) ** 2).sum()) / self.scored
        return max(self.scored / max(round(design_effect, 9), 1), int(units.max()) + 1)

    @cached_property
    def constant(self) -> Score:
        """The score of the best constant prediction."""
        y, classes = self.sample.y[: self.scored][self.held.any(axis=0)], len(self.sample.classes)
        guess = np.bincount(y, minlength=classes) / len(y) if classes else np.array(y.mean())
        return self.score(np.broadcast_to(guess, (self.scored, *guess.shape)))

    def by_unit(self, score: Score) -> np.ndarray:
        """Each independent unit's loss, weighted by its size, so that their mean is the validation error."""
        totals = np.bincount(self.units, score.rows)
        return totals * len(totals) / len(score.rows)

    @cached_property
    def seen(self) -> np.ndarray:
        """(folds, scored rows): which rows each fold trains on."""
        return np.array([np.bincount(train, minlength=self.scored)[: self.scored] > 0 for train in self.trains])

    def once(self) -> Self:
        """Without the repeats of cross-validation."""
        folds = len(self.trains) // int(self.held.sum(axis=0).max())
        return replace(self, trains=self.trains[:folds], held=self.held[:folds])

    def cut(self, size: int) -> Self:
        """With no more than `size` training rows in a fold."""
        return replace(self, trains=[train[:size] for train in self.trains])

    def shrunk(self, size: int) -> Self:
        """With every training set cut in the same proportion, to about `size` rows on average."""
        return replace(self, trains=[train[: max(size * len(train) // self.size, 1)] for train in self.trains])

    def scores(self, models: Sequence[Spec], columns: Sequence[np.ndarray] | None = None) -> list[Score]:
        """Fit every model on every fold; if `columns` is given, each fold on its own choice of features."""
        pool, padded = self.sample, None
        if columns is not None:
            most = max(map(len, columns))
            padded = np.array([np.pad(own, (0, most - len(own)), constant_values=-1) for own in columns])
        points = [np.flatnonzero(held | self.on_training) for held in self.held]
        job = Job(pool, self.trains, points, self.seed, columns=padded, decisions=self.cost == "misclassified")
        values = np.zeros((len(models), len(self.trains), len(pool.classes) or 1, self.scored))
        converged = np.empty(values.shape[:2], dtype=bool)
        for places, fits, _, _, outcomes in job.run(models):
            for place, outcome in zip(places, outcomes, strict=True):
                converged[place, fits] = outcome.converged
                for fit, found in zip(fits, outcome.predictions, strict=True):
                    values[place, fit][:, points[fit]] = found[:, : len(points[fit])]
        values = values.mT if pool.classes else values[:, :, 0]
        return [self.score(own, done) for own, done in zip(values, converged, strict=True)]

    @np.errstate(all="ignore")
    def score(self, values: np.ndarray, converged: np.ndarray | bool = True) -> Score:
        each = losses(values, self.sample.y[: self.scored], self.sample, self.cost)
        each = np.broadcast_to(np.fmin(each, 1e100), self.held.shape)
        times = self.held.sum(axis=0)
        rows = (each * self.held).sum(axis=0)[times > 0] / times[times > 0]
        return Score(values, rows, float(each[self.seen].sum() / max(self.seen.sum(), 1)), np.asarray(converged))


def best_of(scores: Sequence[Score], slack: float = 1e-9) -> int:
    """The place of the first score whose validation error is within this share of the lowest."""
    errors = np.array([score.validation for score in scores])
    return int((errors <= errors.min() * (1 + slack)).argmax())


def canonical(sample: Sample, seed: int) -> Sample:
    """The sample less its test rows, in a shuffled order that owes nothing to the order given or to classes' names."""
    part = np.zeros(len(sample.y), dtype=int)
    for number, name in enumerate(("train", "validation", "test")):
        part[(sample.split or {}).get(name, [])] = number
    order = np.flatnonzero(part < 2)
    keys = np.column_stack([sample.X, part])[order]
    ranking = np.lexsort(keys.T[::-1])
    order, keys = order[ranking], np.nan_to_num(keys[ranking], nan=np.inf)
    place = np.concatenate([[0], (keys[1:] != keys[:-1]).any(axis=1).cumsum()])
    y = sample.y[order]
    # Classes are numbered from the commonest, and those equally common by where their rows lie.
    old = np.array(sorted(range(len(sample.classes)), key=lambda c: (-(y == c).sum(), place[y == c].tolist())), int)
    y = old.argsort()[y] if sample.classes else y
    owners = sample.groups if sample.group_column else sample.times
    mixed = np.lexsort((y, place) if owners is None else (owners[order], y, place))[
        np.random.default_rng(seed_for(seed, "order")).permutation(len(y))
    ]
    order = order[mixed]
    classes, positive = tuple(sample.classes[c] for c in old), 1 if sample.classes else None
    split = {"validation": np.flatnonzero(part[order] == 1)} if part[order].any() else None
    return replace(sample.take(order), y=y[mixed], classes=classes, positive=positive, split=split)


def lay_out(sample: Sample, folds: int | Literal["loo"], repeats: int, cost: Cost, seed: int) -> Trial:
    """Folds of the scored rows, or the sample's own split. The start of a training set is a fair subset of it."""
    count = len(sample.y)
    scored = min(count, MOST_SCORED, max(MOST_SCORED_CELLS // (len(sample.classes) or 1), 1000))
    if sample.split:
        held = sample.split["validation"]
        parts = [splits.Split(np.setdiff1d(np.arange(count), held), held)]
        scored = max(scored, held[:1000][-1] + 1, parts[0].train[:1000][-1] + 1)
    else:
        unlabelled = np.bincount(sample.y[:scored]).min() < 2 if sample.classes else False
        first = replace(sample, classes=()) if unlabelled or len(np.unique(sample.y[:scored])) < 2 else sample
        parts = splits.folds(first, folds, seed, np.arange(scored), repeats)
        rest = np.arange(scored, count)
        parts = [splits.Split(np.append(train, splits.trainable(sample, rest, held)), held) for train, held in parts]
    held = np.array([np.isin(np.arange(scored), part.validation) for part in parts])
    # The rows are already in a random order, which groups and times must replace.
    plain = sample.groups is None and sample.times is None
    trains = [np.sort(part.train) for part in parts] if plain else splits.growth_orders(sample, parts, seed)
    return Trial(sample, trains, held, cost, seed, division=splits.division(sample, parts))
