"""Every way in which a sample's rows are divided or resampled. Kinds draw no rows of their own.

Rows are divided at random, and classes keep their shares, except that:

- a `split` column is followed as it stands, and leave-one-out always leaves out single rows;
- a group stays on one side, and so do duplicate rows unless too few rows differ;
- rows with times are trained on only if they come before all those held out;
- with both groups and times, rows are left unused where that is the only way to respect both.
"""

import heapq
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.models.limits import MOST_CELLS

Division = Literal["rows", "duplicates", "groups", "time"]
FEWEST_BLOCKS = 10


class Split(NamedTuple):
    """Indices into the sample, in the order of its rows."""

    train: np.ndarray
    validation: np.ndarray
    """The rows held out, whether to validate or to test."""


def holdout(sample: Sample, test_size: float, seed: int) -> Split:
    """Training and test rows. `test_size` is a share, rounded up to whole rows, or from 1 on a number of rows.

    Groups and times come as near to that as they can. With a `split` column: its training rows, and its test rows or
    else its validation rows.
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
    _check_enough(sample, rows, 1, "dataset")
    rng = np.random.default_rng(seed_for(seed, "holdout"))
    if sample.times is not None:
        times, sizes = np.unique(sample.times, return_counts=True)
        later = len(rows) - sizes.cumsum()[:-1]
        tested = sample.times > times[np.abs(later - count).argmin()]
        return _without_shared_groups(sample, rows, Split(rows[~tested], rows[tested]), 0)
    if sample.groups is None or not (tested := _whole_groups(sample, count, rng)).any():
        tested = np.isin(rows, _stratified_order(_strata(sample, rows), rng)[-count:])
    return Split(rows[~tested], rows[tested])


def set_aside(sample: Sample, test_size: float, seed: int) -> Split:
    """The rows to choose a model with (pass them to `folds`, and refit on them), and the test rows, maybe none."""
    if sample.split:
        return Split(sample.split["train"], sample.split.get("test", np.arange(0)))
    return holdout(sample, test_size, seed)


def folds(
    sample: Sample, count: int | Literal["loo"], seed: int, rows: np.ndarray | None = None, repeats: int = 1
) -> list[Split]:
    """Cross-validation of `rows` (by default all), one repeat after another. Where chance plays no part, there is one.

    A `split` column with validation rows gives just that split. One without has its training rows cross-validated.
    """
    if sample.split and "validation" in sample.split:
        return [Split(sample.split["train"], sample.split["validation"])]
    if rows is None:
        rows = sample.split["train"] if sample.split else np.arange(len(sample.y))
    n = len(rows)
    k = n if count == "loo" else count
    if count != "loo":
        _check_enough(sample, rows, k, "folds")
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
    rng, turns = np.random.default_rng(seed_for(seed, "folds")), 1 if sample.times is not None else repeats
    return [Split(rows[train], rows[held]) for _ in range(turns) for train, held in _folds(sample, rows, k, rng)]


def inner_folds(sample: Sample, rows: np.ndarray, count: int, seed: int) -> list[Split]:
    """Folds within one training set, as places in `rows`: fewer than `count` if it has too few groups or times.

    A training set that lies within one group or time can only be divided row by row.
    """
    rng, most = np.random.default_rng(seed), most_folds(sample, rows)
    if most < 2:
        fold = _deal_rows(_strata(sample, rows), count, rng)
        return [Split(np.flatnonzero(fold != one), np.flatnonzero(fold == one)) for one in range(count)]
    return _folds(sample, rows, min(count, most), rng)


def most_folds(sample: Sample, rows: np.ndarray) -> int:
    """The most folds that `rows` can be divided into. The earliest time is only ever trained on."""
    if sample.times is not None:
        return len(np.unique(sample.times[rows])) - 1
    return len(np.unique(sample.groups[rows])) if sample.groups is not None and sample.group_column else len(rows)


def trainable(sample: Sample, rows: np.ndarray, held: np.ndarray) -> np.ndarray:
    """Those of `rows` that a model may learn from, if it is to be scored on `held`."""
    if sample.times is not None:
        rows = rows[sample.times[rows] < sample.times[held].min()]
    return rows if sample.groups is None else rows[~np.isin(sample.groups[rows], sample.groups[held])]


def division(sample: Sample, splits: Sequence[Split]) -> Division:
    """What these splits in fact respect, for a handout to state."""
    if sample.times is None and sample.groups is None:
        return "rows"
    if any(len(held) and len(trainable(sample, train, held)) < len(train) for train, held in splits):
        return "rows"
    return "time" if sample.times is not None else "groups" if sample.group_column else "duplicates"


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
    orders = growth_orders(sample, splits, seed) if shuffle else [split.train for split in splits]
    pairs = list(zip(orders, splits, strict=True))
    return [Split(np.sort(order[:size]), split.validation) for size in sizes for order, split in pairs]


def growth_orders(sample: Sample, splits: Sequence[Split], seed: int) -> list[np.ndarray]:
    """Each split's training rows, in the order in which a growing training set takes them.

    That is at random, a group at a time; or with times, from the latest back.
    """
    rng, orders = np.random.default_rng(seed_for(seed, "subsets")), []
    for train, _ in splits:
        if sample.times is not None:
            shuffled = rng.permutation(train)
            orders.append(shuffled[np.argsort(-sample.times[shuffled], kind="stable")])
        else:
            groups = _kept_together(sample, train)
            places = _stratified_order(_strata(sample, train, groups), rng).argsort()
            orders.append(train[places[groups].argsort(kind="stable")])
    return orders


def independent_units(sample: Sample, rows: np.ndarray) -> np.ndarray:
    """For each of `rows`, the number from 0 of the unit that counts as one observation in an interval.

    A unit is a row, a group of the `group` column, a block of times, or a row with its copies. Duplicates that a table
    of few values has by chance count singly.
    """
    return _kept_together(sample, rows) if sample.clustered else np.arange(len(rows))


def _kept_together(sample: Sample, rows: np.ndarray) -> np.ndarray:
    """For each of `rows`, the number from 0 of its group, its set of duplicates, or its block of consecutive times.

    Of T times, a block has about T^(1/3), which is the usual length for a block bootstrap, or fewer if that would
    leave under ten blocks. Times too coarse for that, such as a few years, are subdivided in the table's order.
    """
    if sample.times is not None and not sample.group_column:
        times, ranks = np.unique(sample.times[rows], return_inverse=True)
        if len(times) < FEWEST_BLOCKS:
            ranks = np.lexsort((sample.rows[rows], ranks)).argsort()
        count = int(ranks.max()) + 1
        return ranks // max(min(round(count ** (1 / 3)), count // FEWEST_BLOCKS), 1)
    if sample.groups is None:
        return np.arange(len(rows))
    _, firsts, groups = np.unique(sample.groups[rows], return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[groups]  # numbered as they first appear, so that their names do not matter


def bootstrap_counts(units: np.ndarray, count: int, seed: int) -> Iterator[np.ndarray]:
    """How often each row is drawn, in each of `count` bootstrap samples of the `independent_units`."""
    rng, size = np.random.default_rng(seed), units.max() + 1
    return (np.bincount(rng.integers(size, size=size), minlength=size)[units] for _ in range(count))


def interval_widening(units: np.ndarray) -> float:
    """The factor by which a 95% bootstrap interval from few units is too narrow.

    It is Student's t over z, times the correction for a variance that divides by n. The series for t is
    Abramowitz and Stegun's 26.7.5.
    """
    freedom = max(int(units.max()), 1)
    t = 1.96 + 2.372 / freedom + 2.822 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4
    return t / 1.96 * ((freedom + 1) / freedom) ** 0.5


def half_size(sample: Sample, rows: np.ndarray) -> int:
    """The size of two sets that can always be cut from `rows` without parting rows that belong together."""
    largest = int(np.bincount(_units_to_halve(sample, rows)).max())
    return (len(rows) - largest + 1) // 2


def halves(sample: Sample, rows: np.ndarray, size: int, pairs: int, seed: int) -> np.ndarray:
    """(pairs, 2, size): random pairs of sets with no group or block of times in common."""
    rng, units = np.random.default_rng(seed), _units_to_halve(sample, rows)
    if units.max() + 1 == len(rows):
        return rng.permuted(np.tile(rows, (pairs, 1)), axis=1)[:, : 2 * size].reshape(pairs, 2, size)
    orders = rows[rng.random((pairs, units.max() + 1))[:, units].argsort(axis=1, kind="stable")]
    return np.stack([orders[:, :size], orders[:, -size:]], axis=1)


def _units_to_halve(sample: Sample, rows: np.ndarray) -> np.ndarray:
    units = _kept_together(sample, rows)
    if units.any():
        return units
    if sample.dependent:
        cause = "two independent sets cannot be cut from rows that all have the same group or time"
        raise Fault(cause, "use data with more groups or times", key=("dataset",))
    return np.arange(len(rows))


def _folds(sample: Sample, rows: np.ndarray, k: int, rng: np.random.Generator) -> list[Split]:
    """One division into k folds, as places in `rows`."""
    if sample.times is not None:
        # As scikit-learn's TimeSeriesSplit divides the distinct times.
        times, ranks = np.unique(sample.times[rows], return_inverse=True)
        length = len(times) // (k + 1)
        fold = (ranks - (len(times) - k * length)) // length
        by_time = [Split(np.flatnonzero(fold < one), np.flatnonzero(fold == one)) for one in range(k)]
        return [_without_shared_groups(sample, rows, split, turn) for turn, split in enumerate(by_time)]
    groups = _kept_together(sample, rows)
    if k <= groups.max() + 1 < len(rows):
        fold = _deal_groups(np.bincount(groups), _strata(sample, rows, groups), k, rng)[groups]
    else:
        fold = _deal_rows(_strata(sample, rows), k, rng)
    return [Split(np.flatnonzero(fold != one), np.flatnonzero(fold == one)) for one in range(k)]


def _without_shared_groups(sample: Sample, rows: np.ndarray, split: Split, turn: int) -> Split:
    """A split in time, as places in `rows`, in which no group is both trained on and held out.

    A group on both sides loses its earlier rows. If that would cost over half the training set, as when every group
    lasts throughout, only every third such group is held out, and the others lose their later rows.
    """
    if sample.groups is None:
        return split
    groups, (train, held) = sample.groups[rows], split
    shared = np.intersect1d(groups[train], groups[held])
    if np.isin(groups[train], shared).mean() > 1 / 2:
        leaving = shared[turn % min(len(shared), 3) :: 3] if len(shared) > 1 else shared[:0]
        held = held[~np.isin(groups[held], np.setdiff1d(shared, leaving))]
    if not len(held):
        cause = "there are too few groups to hold out one that is both new and later"
        raise Fault(cause, "remove the dataset's `group` or its `time`", key=("dataset",))
    return Split(train[~np.isin(groups[train], groups[held])], held)


def _deal_rows(strata: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's fold, dealt in a random order, a class at a time."""
    order = rng.permutation(len(strata))
    fold = np.empty(len(strata), dtype=int)
    fold[order[strata[order].argsort(kind="stable")]] = np.arange(len(strata)) % k
    return fold


def _deal_groups(sizes: np.ndarray, strata: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Each group's fold. A class at a time, each group joins the fold that has the fewest rows of that class.

    Large groups go first, so that small ones can even the folds out. A random factor on the sizes varies the order.
    """
    order = np.argsort(-sizes * rng.uniform(1, 2, len(sizes)))
    fold, totals = np.empty(len(sizes), dtype=int), [0] * k
    for stratum in np.unique(strata):
        own = order[strata[order] == stratum]
        emptiest_first = sorted((0, total, one) for one, total in enumerate(totals))
        for group, size in zip(own.tolist(), sizes[own].tolist(), strict=True):
            of_class, total, one = emptiest_first[0]
            fold[group], totals[one] = one, total + size
            heapq.heapreplace(emptiest_first, (of_class + size, total + size, one))
    return fold


def _whole_groups(sample: Sample, count: int, rng: np.random.Generator) -> np.ndarray:
    """Which rows to hold out: random groups for as long as they fit into `count`.

    If none fits, it is the smallest group of a `group` column, and no set of duplicates.
    """
    rows = np.arange(len(sample.y))
    groups = _kept_together(sample, rows)
    sizes, strata = np.bincount(groups), _strata(sample, rows, groups)
    order = _stratified_order(strata, rng)
    # A group of each class stays for training, if there are others to hold out.
    candidates = order[min(len(np.unique(strata)), len(order) - 1) :][::-1]
    chosen = []
    for group, size in zip(candidates.tolist(), sizes[candidates].tolist(), strict=True):
        if size <= count:
            chosen.append(group)
            count -= size
        if not count:
            break
    if not chosen and sample.group_column:
        chosen = [candidates[sizes[candidates].argmin()]]
    return np.isin(groups, chosen)


def _strata(sample: Sample, rows: np.ndarray, groups: np.ndarray | None = None) -> np.ndarray:
    """The class of each row, or the majority class of each group. For regression, all are 0."""
    labels = sample.y[rows] if sample.classes else np.zeros(len(rows), dtype=int)
    if groups is None or sample.groups is None:
        return labels
    classes = len(sample.classes) or 1
    counts = np.bincount(groups * classes + labels, minlength=(groups.max() + 1) * classes)
    return counts.reshape(-1, classes).argmax(axis=1)


def _stratified_order(strata: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A random order that starts with one of each class, and then keeps the classes' shares all the way along."""
    order = rng.permutation(len(strata))
    labels, progress = strata[order], np.empty(len(order))
    for label in np.unique(labels):
        own = np.flatnonzero(labels == label)
        progress[own] = (np.arange(len(own)) + 0.5) / len(own)
        progress[own[0]] = 0
    return order[progress.argsort(kind="stable")]


def _check_enough(sample: Sample, rows: np.ndarray, held_sets: int, option: str) -> None:
    """Refuse more held-out sets than the groups or times allow."""
    if not sample.dependent:
        return
    most = most_folds(sample, rows)
    count, what = (most, "group") if sample.times is None else (most + 1, "time")
    if held_sets > most or count < 2:
        purpose = f"for {held_sets} folds" if option == "folds" else "to hold some out"
        cause = f"the rows have only {count} {what}{'s' * (count != 1)}, too few {purpose}"
        if most < 2:
            raise Fault(cause, f"name another column as the dataset's `{what}`, or remove it", key=("dataset",))
        raise Fault(cause, f"use from 2 to {most} folds", key=(option,))


def _check_classes(sample: Sample, rows: np.ndarray) -> None:
    labels = sample.y[rows]
    for index, label in enumerate(sample.classes):
        if np.count_nonzero(labels == index) == 1:
            where = "" if len(rows) == len(sample.y) else " outside the test rows"
            cause = f"the class `{label}` has only one row{where}, which cannot be both learnt from and held out"
            raise Fault(cause, "add rows of that class, merge it with another, or remove it", key=("dataset",))
