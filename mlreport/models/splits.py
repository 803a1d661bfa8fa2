"""Seeded ways to divide a sample's rows. Classes keep their shares, and a `split` column overrides chance."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.models.limits import MOST_CELLS


class Split(NamedTuple):
    """Indices into the sample, in the order of its rows."""

    train: np.ndarray
    validation: np.ndarray
    """The rows held out, whether to validate or to test."""


def holdout(sample: Sample, test_size: float, seed: int) -> Split:
    """Training and test rows. `test_size` is a share, rounded up to whole rows, or from 1 on a number of rows.

    With a `split` column: its training rows, and its test rows or else its validation rows.
    """
    if sample.split:
        held = sample.split.get("test", sample.split.get("validation"))
        if held is None:
            raise Fault("the `split` column marks no row `test`", "mark some, or remove `split`", key=("dataset",))
        return Split(sample.split["train"], held)
    rows = np.arange(len(sample.y))
    count = int(test_size if test_size >= 1 else np.ceil(round(test_size * len(rows), 9)))
    if not count:
        return Split(rows, rows[:0])
    _check_classes(sample, rows)
    if len(rows) - count < max(len(sample.classes), 1):
        cause = f"testing on {count} of the {len(rows)} rows leaves too few to train on"
        raise Fault(cause, "lower `test_size`, or use more rows", key=("test_size",))
    order = _mixed(sample, rows, np.random.default_rng(seed_for(seed, "holdout")))
    return Split(np.sort(order[:-count]), np.sort(order[-count:]))


def set_aside(sample: Sample, test_size: float, seed: int) -> Split:
    """The rows to choose a model with (pass them to `folds`, and refit on them), and the test rows, maybe none."""
    if sample.split:
        return Split(sample.split["train"], sample.split.get("test", np.arange(0)))
    return holdout(sample, test_size, seed)


def folds(
    sample: Sample, count: int | Literal["loo"], seed: int, rows: np.ndarray | None = None, repeats: int = 1
) -> list[Split]:
    """Cross-validation of `rows` (by default all), one repeat after another.

    A `split` column with validation rows gives just that split. One without has its training rows cross-validated.
    """
    if sample.split and "validation" in sample.split:
        return [Split(sample.split["train"], sample.split["validation"])]
    if rows is None:
        rows = sample.split["train"] if sample.split else np.arange(len(sample.y))
    n = len(rows)
    k = n if count == "loo" else count
    if not 2 <= k <= n:
        hint = f"use from 2 to {n} folds" if n > 1 else "use more rows"
        raise Fault(
            f"{n} row{'s' * (n != 1)} cannot be divided into {max(k, 2) if n < 2 else k} folds", hint, key=("folds",)
        )
    if k * n * repeats > MOST_CELLS:
        raise Fault(f"{k:,} folds of {n:,} rows are too many", "use 5 or 10 folds", key=("folds",))
    _check_classes(sample, rows)
    if k == n:
        return [Split(np.delete(rows, one), rows[one : one + 1]) for one in range(n)]
    rng, found = np.random.default_rng(seed_for(seed, "folds")), []
    for _ in range(repeats):
        order = rng.permutation(n)
        if sample.classes:
            order = order[sample.y[rows[order]].argsort(kind="stable")]
        fold = np.empty(n, dtype=int)
        fold[order] = np.arange(n) % k
        found += [Split(rows[fold != one], rows[fold == one]) for one in range(k)]
    return found


def curve_sizes(splits: Sequence[Split], sizes: int | Sequence[int], smallest: int = 2) -> list[int]:
    """The training sizes of a learning curve, rising: those listed, or that many, evenly spaced up to the most."""
    most = min(len(split.train) for split in splits)
    if isinstance(sizes, int):
        spaced = np.linspace(most, min(max(smallest, most / sizes), most), min(sizes, most))
        return sorted(set(spaced.round().astype(int).tolist()))
    for place, size in enumerate(sizes):
        if not 1 <= size <= most:
            cause = f"a size of {size} cannot be drawn from {most} training rows"
            raise Fault(cause, f"use sizes from 1 to {most}", key=("sizes", place))
    return sorted(set(sizes))


def subsets(
    sample: Sample, splits: Sequence[Split], sizes: Sequence[int], seed: int, shuffle: bool = True
) -> list[Split]:
    """Each split cut down to each size, size by size. Smaller training sets lie inside larger ones."""
    rng = np.random.default_rng(seed_for(seed, "subsets"))
    orders = [_mixed(sample, split.train, rng) if shuffle else split.train for split in splits]
    pairs = list(zip(orders, splits, strict=True))
    return [Split(np.sort(order[:size]), split.validation) for size in sizes for order, split in pairs]


def _mixed(sample: Sample, rows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A random order that starts with a row of each class, and then keeps the classes' shares all the way along."""
    rows = rng.permutation(rows)
    if not sample.classes:
        return rows
    labels, progress = sample.y[rows], np.empty(len(rows))
    for label in np.unique(labels):
        own = np.flatnonzero(labels == label)
        progress[own] = (np.arange(len(own)) + 0.5) / len(own)
        progress[own[0]] = 0
    return rows[progress.argsort(kind="stable")]


def _check_classes(sample: Sample, rows: np.ndarray) -> None:
    labels = sample.y[rows]
    for index, label in enumerate(sample.classes):
        if np.count_nonzero(labels == index) == 1:
            where = "" if len(rows) == len(sample.y) else " outside the test rows"
            cause = f"the class `{label}` has only one row{where}, which cannot be both learnt from and held out"
            raise Fault(cause, "add rows of that class, merge it with another, or remove it", key=("dataset",))
