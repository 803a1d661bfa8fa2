"""Columns that give the target away, alone or a few together.

Accuracy alone proves nothing, since some honest tasks are easy. What is looked for is the mark of a column that was
made from the target, or the target from it: a table of codes, a formula, or a threshold that cuts through a crowd of
examples without a mistake. Classes that are merely far apart leave the boundary between them empty.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mlreport.data.sample import Sample
from mlreport.evaluation.references import ridge
from mlreport.evaluation.references.relevance import standardised, targets

FEWEST_ROWS, MOST_ROWS = 30, 5000
MOST_TOGETHER, MOST_SEARCHED, MOST_LEAKS, FEW_VALUES = 4, 200, 12, 12
MISTAKES = {"alone": 0.025, "together": 0.005}
"""The most mistakes in a leak, as a share of those made by always predicting the majority class."""
UNEXPLAINED = {"alone": 0.003, "together": 0.0005, "classes": 0.015, "every_column": 1e-6}
"""The most variance that a leak leaves unexplained."""
NEAR, CROWDED, FEWEST_NEAR = 0.25, 0.08, 8
"""Near a threshold is within this share of the way to the median of that side. Crowded is so large a share near it."""


@dataclass
class Leak:
    columns: list[str]
    """The columns that give the target away."""
    sets: list[list[str]]
    """The same, in sets that each do so."""


def leaks(sample: Sample) -> list[list[str]]:
    """Each set of the table's columns that gives the target away."""
    if len(sample.y) < FEWEST_ROWS or sample.generator:
        return []
    if sample.copied and sample.groups is not None:
        sample = sample.take(np.unique(sample.groups, return_index=True)[1])
    order = np.lexsort((sample.y, *sample.X.T[:MOST_SEARCHED]))
    sample = sample.take(order[:: -(-len(order) // MOST_ROWS)])
    if len(sample.y) < FEWEST_ROWS or not np.ptp(sample.y):
        return []
    columns, numeric = _columns(sample)
    found = [[name] for name, x in columns.items() if _alone(x, name in numeric, sample, len(columns) == 1)]
    while len(found) < MOST_LEAKS:
        taken = {name for names in found for name in names}
        rest = {name: x for name, x in columns.items() if name not in taken}
        numbers = {name: x for name, x in rest.items() if name in numeric}
        codes = {name: x for name, x in rest.items() if name not in numeric or _is_coded(x)}
        if not (names := _numbers_together(numbers, sample, len(columns)) or _codes_together(codes, sample)):
            break
        found.append([name for name in columns if name in names])
    return found


def leak_findings(sets: list[list[str]], features: Sequence[str]) -> dict[str, Leak | None]:
    """`leak` for the sets that lie within the features, and `left_out_leak` for the other sets' left-out columns."""
    in_use = [names for names in sets if set(names) <= set(features)]
    left_out = [[name for name in names if name not in features] for names in sets if names not in in_use]
    return {
        finding: Leak([name for names in own for name in names], own) if own else None
        for finding, own in (("leak", in_use), ("left_out_leak", left_out))
    }


def _columns(sample: Sample) -> tuple[dict[str, np.ndarray], set[str]]:
    """The table's columns, with each category's values numbered; and the names of those that are numeric."""
    columns, numeric, sources = {}, set(sample.names) & set(sample.sources), np.array(sample.sources)
    for name in dict.fromkeys(sample.sources):
        block = sample.X[:, sources == name]
        columns[name] = (
            block[:, 0] if name in numeric else np.where(np.isnan(block[:, 0]), np.nan, block.argmax(axis=1))
        )
    return columns, numeric


def _numbered(x: np.ndarray) -> np.ndarray:
    return np.unique(x, return_inverse=True)[1]


def _is_coded(x: np.ndarray) -> bool:
    return len(np.unique(x)) <= FEW_VALUES


def _alone(x: np.ndarray, numeric: bool, sample: Sample, only_column: bool) -> bool:
    y, known, coded = sample.y, ~np.isnan(x), not numeric or _is_coded(x)
    if sample.classes:
        if coded:
            return _lookup_mistakes(_numbered(x), y) <= MISTAKES["alone"]
        counts = np.bincount(_numbered(x))
        # A column such as "days until cancelled" has one value, or none, for all of one class.
        usual = _numbered(x) == counts.argmax()
        if _lookup_mistakes(usual * 1, y) <= MISTAKES["alone"]:
            return True
        if known.mean() < 0.5:
            return False
        copy = _within(x[known], y[known]) <= UNEXPLAINED["classes"] and not only_column
        return copy or _cut_from(x[known], y[known], MISTAKES["alone"])
    x, y = x[known], y[known]
    if len(x) < FEWEST_ROWS or not np.ptp(x) or not np.ptp(y):
        return False
    limit = UNEXPLAINED["every_column" if only_column else "alone"]
    repeated = coded and len(np.unique(x)) <= len(x) / 3
    if repeated and (_within(y, _numbered(x)) <= limit or (not only_column and _cut_from(y, _numbered(x), 0))):
        return True
    return numeric and min(_unexplained(x[:, None], y), _unexplained(_ranks(x)[:, None], _ranks(y))) <= limit


def _ranks(x: np.ndarray) -> np.ndarray:
    counts = np.bincount(codes := _numbered(x))
    return (counts.cumsum() - counts / 2)[codes]


def _within(x: np.ndarray, labels: np.ndarray) -> float:
    """The share of the variance of x that lies within the labels."""
    x, counts = standardised(x[:, None])[:, 0], np.bincount(labels)
    means = np.bincount(labels, x) / np.maximum(counts, 1)
    return float(((x - means[labels]) ** 2).sum() / max(len(x) - np.count_nonzero(counts), 1)) if x.any() else 1.0


def _unexplained(X: np.ndarray, y: np.ndarray) -> float:
    """The share of the variance of y that a plane leaves."""
    X, y = standardised(X), standardised(y[:, None])[:, 0]
    return float(((y - X @ np.linalg.lstsq(X, y)[0]) ** 2).mean())


def _lookup_mistakes(codes: np.ndarray, y: np.ndarray) -> float:
    """The mistakes of looking each code's class up in the other rows, as a share of the majority class's mistakes."""
    counts = np.zeros((codes.max() + 1, y.max() + 1))
    np.add.at(counts, (codes, y), 1)
    commonest = counts.max(axis=1)
    return float((len(y) - commonest[commonest > 1].sum()) / max(len(y) - np.bincount(y).max(), 1))


def _cut_from(x: np.ndarray, labels: np.ndarray, allowed: float) -> bool:
    """Whether the labels are bands of x, with many examples close to the thresholds between them."""
    bands = sorted((x[labels == label] for label in np.unique(labels)), key=lambda band: float(np.median(band)))
    allowed *= len(x) - max(map(len, bands))
    mistakes, crowds = 0, []
    for below, above in pairwise(bands):
        values = np.unique(np.concatenate([below, above]))
        cuts = np.append((values[1:] + values[:-1]) / 2, values[-1])
        wrong = (
            len(below) - np.searchsorted(np.sort(below), cuts, "right") + np.searchsorted(np.sort(above), cuts, "right")
        )
        if (mistakes := mistakes + wrong.min()) > allowed:
            return False
        cut = cuts[wrong.argmin()]
        crowds += [np.abs(band - cut) <= NEAR * abs(np.median(band) - cut) for band in (below, above)]
    near = sum(int(crowd.sum()) for crowd in crowds)
    return near >= FEWEST_NEAR and np.mean([crowd.mean() for crowd in crowds]) >= CROWDED


def _codes_together(columns: dict[str, np.ndarray], sample: Sample) -> list[str]:
    """A few columns of codes from which the class can be looked up, found by adding the best one at a time."""
    if not sample.classes or not 2 <= len(columns) <= MOST_SEARCHED:
        return []
    codes = {name: _numbered(x) for name, x in columns.items()}
    alone = sorted(codes, key=lambda name: _lookup_mistakes(codes[name], sample.y))
    for first in alone[:FEW_VALUES]:
        chosen, cells = [first], codes[first]
        while len(chosen) < min(MOST_TOGETHER, len(codes)):
            joined = {name: _numbered(cells * len(cells) + own) for name, own in codes.items() if name not in chosen}
            mistakes, best = min((_lookup_mistakes(own, sample.y), name) for name, own in joined.items())
            chosen, cells = [*chosen, best], joined[best]
            # A table with few rows to a cell, or one of every column there is, only describes an easy task.
            if cells.max() + 1 > min(len(cells) / 10, 3 * len(sample.classes)) or len(chosen) == len(
                set(sample.sources)
            ):
                break
            if mistakes <= MISTAKES["together"]:
                return chosen
    return []


def _numbers_together(columns: dict[str, np.ndarray], sample: Sample, offered: int) -> list[str]:
    """A few columns whose weighted sum, or product of powers, is the target or is cut into its classes."""
    if len(columns) < 2:
        return []
    for names, X, y in _scales(columns, sample):
        likeliest = _by_significance(X, targets(y, len(sample.classes)))
        for count in range(2, min(MOST_TOGETHER, len(likeliest), len(y) // 15) + 1):
            chosen = X[:, likeliest[:count]]
            complete = ~np.isnan(chosen).any(axis=1)
            if complete.sum() < FEWEST_ROWS or not np.ptp(y[complete]):
                break
            limit = UNEXPLAINED["every_column" if count == offered else "together"]
            if (
                _cut_from(_direction(chosen[complete], y[complete]), y[complete], MISTAKES["together"])
                if sample.classes
                else _unexplained(chosen[complete], y[complete]) <= limit
            ):
                return [names[place] for place in likeliest[:count]]
    return []


def _scales(columns: dict[str, np.ndarray], sample: Sample) -> Iterator[tuple[list[str], np.ndarray, np.ndarray]]:
    """The columns and the target as they stand, and then the logarithms of those that are positive."""
    yield list(columns), np.column_stack(list(columns.values())), sample.y
    logs = {name: np.log(x) for name, x in columns.items() if not (x <= 0).any()}
    if len(logs) > 1 and (sample.classes or sample.y.min() > 0):
        yield list(logs), np.column_stack(list(logs.values())), sample.y if sample.classes else np.log(sample.y)


def _by_significance(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """The columns by their t statistics in one least-squares fit, less any that only repeat earlier ones."""
    X, Y = standardised(X), standardised(Y.T)
    kept = np.argsort(-((X.T @ Y) ** 2).sum(axis=1).round(6), kind="stable")[: min(MOST_SEARCHED, len(X) // 3)]
    kept = kept[np.abs(np.diagonal(np.linalg.qr(X[:, kept], mode="r"))) > 1e-4 * len(X) ** 0.5]
    inverse = np.linalg.pinv(X[:, kept].T @ X[:, kept], hermitian=True)
    squares = ((inverse @ X[:, kept].T @ Y) ** 2).sum(axis=1) / inverse.diagonal()
    return kept[np.argsort(-squares, kind="stable")]


def _direction(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The log-odds of the class that a plane fits best, from logistic regression with next to no penalty."""
    X = standardised(X)
    label = min(np.unique(y), key=lambda label: _unexplained(X, 1.0 * (y == label)))
    return ridge.scores(X, 1.0 * (y == label)[None], np.ones((1, len(y))), 1e-6, 2)[0, 0]
