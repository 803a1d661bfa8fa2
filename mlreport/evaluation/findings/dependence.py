"""Groups or an order that the dataset does not declare, and whether random folds flatter a model because of them.

A suspicion alone is never reported. The model is scored again on folds that keep the suspected groups, or runs of
neighbouring rows, on one side. Those folds train on as many rows as the random ones, so the two errors compare fairly.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data import dependence
from mlreport.data.dataset import Dataset
from mlreport.data.sample import Sample
from mlreport.data.table import Column
from mlreport.evaluation.comparing import exceeds
from mlreport.evaluation.references.relevance import standardised
from mlreport.evaluation.trial import Score, Trial, lay_out
from mlreport.models.specs import Spec

FEWEST_ROWS, FEWEST_GROUPS, FEWEST_TIMES, BLOCKS = 60, 8, 8, 20
MOST_SUSPECTS, MOST_PROBED, MOST_COMPARED = 3, 300, 5000
NEARBY_ROWS, ALIKE, TIMES_CHANCE = 5, 0.25, 4
"""Rows look related if, for this share of them and so many times more than by chance, the most similar row is one."""
FLATTERED = 1.25
"""How many times higher an error must be on the stricter folds."""
GROUP_WORDS = {
    *("id", "subject", "patient", "person", "participant", "user", "customer", "client", "speaker", "writer"),
    *("session", "household", "device", "group", "batch", "site", "student", "player", "firm", "school"),
}
TIME_WORDS = {"date", "datetime", "time", "timestamp", "year", "week", "day", "period", "t"}


class Suspect(NamedTuple):
    finding: str
    """`grouped` or `ordered`."""
    column: str | None
    blocks: np.ndarray
    """For each row of the sample, its group or its run of neighbouring rows."""


@dataclass(kw_only=True)
class Dependence:
    column: str | None
    """The column that shows it; undefined if only the order of the rows does."""
    blocks: int
    """How many groups, or runs of rows, the stricter folds kept whole."""
    random: float
    """The validation error on random folds."""
    strict: float
    """The validation error on the stricter folds."""
    withdrawn: int = 0
    """How many remedies help on random folds alone, and so are not advised."""


def suspects(dataset: Dataset, sample: Sample) -> list[Suspect]:
    """The likeliest few ways in which the rows of a table are related, unless the dataset says how to divide them."""
    if sample.dependent or sample.split or dataset.generator or len(sample.y) < FEWEST_ROWS:
        return []
    columns = [column for column in dataset.table.columns if column.name != sample.target]
    columns = [column for column in columns if not column.gaps[sample.rows - 1].any()]
    pairs = _most_similar(sample)
    found = [*_times(dataset, sample, columns), *_groups(dataset, sample, columns, pairs)]
    if _neighbours_alike(sample, pairs):
        found.append(Suspect("ordered", None, _runs(sample.rows)))
    return found[:MOST_SUSPECTS]


def stricter(trial: Trial, suspect: Suspect, folds: int) -> Trial:
    """The same rows, in folds that keep the suspect's blocks whole."""
    sample = replace(trial.sample, groups=suspect.blocks, group_column=suspect.column or "", copied=False)
    folds = min(folds, len(np.unique(suspect.blocks[: trial.scored])))
    return replace(lay_out(sample, folds, 1, trial.cost, trial.seed), on_training=False)


def flattered(random: Score, strict: Score) -> bool:
    return strict.validation > FLATTERED * random.validation and exceeds(strict.rows, random.rows, False)


def confirmed(trial: Trial, model: Spec, found: Sequence[Suspect], folds: int, unit: float) -> dict[str, Dependence]:
    """The first suspect that flatters the model, by the name of its finding."""
    [score] = trial.scores([model])
    for suspect in found:
        with suppress(Fault):
            [strict] = stricter(trial, suspect, folds).scores([model])
            if flattered(score, strict):
                return finding(suspect, score, strict, unit)
    return {}


def finding(
    suspect: Suspect, random: Score, strict: Score, unit: float = 1, withdrawn: int = 0
) -> dict[str, Dependence]:
    errors = {"random": random.validation * unit, "strict": strict.validation * unit}
    blocks = len(np.unique(suspect.blocks))
    return {suspect.finding: Dependence(column=suspect.column, blocks=blocks, withdrawn=withdrawn, **errors)}


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _groups(dataset: Dataset, sample: Sample, columns: list[Column], pairs: np.ndarray) -> Iterator[Suspect]:
    """Columns of many repeated labels, which are named like identifiers, or lie in runs, or mark similar rows."""
    for column in columns:
        values, named = column.values[sample.rows - 1], bool(GROUP_WORDS.intersection(_words(column.name)[-2:]))
        measured = column.type == "number" and ((values % 1).any() or (column.name in dataset.features and not named))
        groups = np.unique(values, return_inverse=True)[1]
        count = int(groups.max()) + 1
        if measured or not FEWEST_GROUPS <= count <= len(values) / 1.5 or _moments(dataset, column) is not None:
            continue
        in_runs = np.count_nonzero(np.diff(groups[sample.rows.argsort()])) < count
        chance = ((np.bincount(groups) / len(groups)) ** 2).sum()
        alike = pairs.size and (groups[pairs[0]] == groups[pairs[1]]).mean() > max(ALIKE, TIMES_CHANCE * chance)
        if named or alike or (in_runs and column.type == "category"):
            yield Suspect("grouped", column.name, groups)


def _times(dataset: Dataset, sample: Sample, columns: list[Column]) -> Iterator[Suspect]:
    for column in columns:
        if (moments := _moments(dataset, column)) is not None and len(np.unique(moments)) >= FEWEST_TIMES:
            yield Suspect("ordered", column.name, _runs(moments[sample.rows - 1]))


def _moments(dataset: Dataset, column: Column) -> np.ndarray | None:
    """Each row's place in time, for dates, or for numbers that are named like a time and that the rows follow."""
    if column.type == "number":
        words, steps = set(_words(column.name)), np.diff(column.values)
        in_order = (steps >= 0).mean() > 0.95 or (steps <= 0).mean() > 0.95
        dated = words & {"date", "timestamp"} or (words & TIME_WORDS and in_order)
        return column.values if dated else None
    if column.levels and any(letter.isdigit() for letter in column.levels[0]):
        with suppress(Fault):
            return dependence.time_ranks(column, dataset.table.source)
    return None


def _runs(moments: np.ndarray) -> np.ndarray:
    """Runs of about equal length, which never part rows of the same moment."""
    return np.searchsorted(np.sort(moments), moments) * BLOCKS // len(moments)


def _most_similar(sample: Sample) -> np.ndarray:
    """(2, pairs): some rows, and for each the nearest other by the measured features. Duplicates do not count.

    A feature that the table is sorted by is left out, since it makes neighbouring rows alike whatever they are.
    """
    rows = sample.rows.argsort()[:MOST_COMPARED]
    X = standardised(sample.X[rows])
    X = X[:, [len(np.unique(x)) > 12 and not _is_sorted(x) for x in X.T]]
    if X.shape[1] < 2:
        return np.empty((2, 0), dtype=int)
    probed = np.arange(len(X))[:: -(-len(X) // MOST_PROBED)]
    distances = (X[probed] ** 2).sum(axis=1)[:, None] + (X**2).sum(axis=1) - 2 * X[probed] @ X.T
    owners = rows if sample.groups is None else sample.groups[rows]
    distances[owners[probed, None] == owners] = np.inf
    return rows[np.array([probed, distances.argmin(axis=1)])]


def _is_sorted(x: np.ndarray) -> bool:
    return bool((np.diff(x) >= 0).all() or (np.diff(x) <= 0).all())


def _neighbours_alike(sample: Sample, pairs: np.ndarray) -> bool:
    """Whether similar rows lie close in the table, more than sorting it by the target would explain."""
    if not pairs.size or (not sample.classes and _is_sorted(sample.y[sample.rows.argsort()])):
        return False
    peers = np.bincount(sample.y)[sample.y[pairs[0]]] if sample.classes else np.array(len(sample.y))
    nearby = np.abs(sample.rows[pairs[0]] - sample.rows[pairs[1]]) <= NEARBY_ROWS
    return bool(nearby.mean() > max(ALIKE, TIMES_CHANCE * (2 * NEARBY_ROWS / peers).mean()))
