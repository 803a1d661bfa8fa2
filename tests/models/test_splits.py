"""Groups, duplicates and times govern every way of dividing rows."""

from dataclasses import replace

import numpy as np
import pytest
from models.made import made
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, TimeSeriesSplit

from mlreport.base.faults import Fault
from mlreport.models import evaluate, splits
from mlreport.models.specs import Stacking, parse

SEEDS = range(25)


def grouped(seed, column="subject"):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 9, rng.integers(8, 40))
    groups = rng.permutation(np.repeat(rng.permutation(len(sizes)) * 3, sizes))
    return replace(made(len(groups), 2, int(rng.choice([0, 2, 3])), seed), groups=groups, group_column=column)


def timed(seed, ties=False):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(30, 200))
    return replace(made(count, 2, seed=seed), times=rng.permutation(count) // (3 if ties else 1))


def apart(sample, one, other):
    return set(sample.groups[one]).isdisjoint(sample.groups[other])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("column", ["subject", None])
def test_folds_keep_the_invariants_of_group_k_fold(seed, column):
    sample, k = grouped(seed, column), 2 + seed % 5
    rows, ours = np.arange(len(sample.y)), splits.folds(sample, k, seed)
    theirs = list(GroupKFold(k).split(rows, groups=sample.groups))
    for parts in (ours, theirs):
        assert len(parts) == k
        assert sorted(np.concatenate([held for _, held in parts])) == list(rows)
        assert all(len(held) and apart(sample, train, held) for train, held in parts)
        assert all(sorted([*train, *held]) == list(rows) for train, held in parts)
        largest = np.bincount(sample.groups).max()
        assert np.ptp([len(held) for _, held in parts]) <= largest * (len(sample.classes) or 1)
    assert splits.division(sample, ours) == ("groups" if column else "duplicates")


def test_groups_of_one_class_are_spread_over_the_folds():
    sample = replace(made(120, 1, 2), y=np.repeat([0, 1], [90, 30]), groups=np.arange(120) // 6, group_column="g")
    assert [np.bincount(sample.y[held]).tolist() for _, held in splits.folds(sample, 5, 0)] == [[18, 6]] * 5


@pytest.mark.parametrize("seed", SEEDS)
def test_folds_in_time_are_those_of_time_series_split(seed):
    sample, k = timed(seed), 2 + seed % 6
    order = sample.times.argsort()
    for ours, theirs in zip(splits.folds(sample, k, seed, repeats=3), TimeSeriesSplit(k).split(order), strict=True):
        assert [list(side) for side in ours] == [sorted(order[side]) for side in theirs]


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_learnt_from_the_present_or_the_future(seed):
    sample = timed(seed, ties=True)
    rest, test = splits.set_aside(sample, 0.2, seed)
    parts = splits.folds(sample, 4, seed, rest)
    inner = [splits.Split(rest[train], rest[held]) for train, held in splits.inner_folds(sample, rest, 3, seed)]
    small = splits.subsets(sample, parts, [2], seed)
    for train, held in [(rest, test), *parts, *inner, *small]:
        assert sample.times[train].max() < sample.times[held].min()
    assert abs(len(test) - 0.2 * len(sample.y)) <= 3
    assert all(sample.times[train].max() + 1 == sample.times[held].min() for train, held in small)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_other_division_parts_a_group(seed):
    sample = grouped(seed)
    rest, test = splits.holdout(sample, 0.3, seed)
    assert len(test) and apart(sample, rest, test)
    assert all(apart(sample, rest[a], rest[b]) for a, b in splits.inner_folds(sample, rest, 5, seed))
    assert all(apart(sample, *pair) for pair in splits.halves(sample, rest, splits.half_size(sample, rest), 5, seed))
    [(part, _)] = splits.subsets(sample, [splits.Split(rest, test)], [len(rest) // 2], seed)
    assert len(set(sample.groups[part]) & set(sample.groups[np.setdiff1d(rest, part)])) <= 1
    for counts in splits.bootstrap_counts(splits.independent_units(sample, rest), 3, seed):
        assert len(set(zip(sample.groups[rest], counts, strict=True))) == len(set(sample.groups[rest]))


def test_leave_one_out_and_a_split_column_are_not_regrouped():
    sample = grouped(0)
    parts = splits.folds(sample, "loo", 0)
    assert [list(held) for _, held in parts] == [[row] for row in range(len(sample.y))]
    assert splits.division(sample, parts) == "rows"
    marked = replace(sample, split={"train": np.arange(9, len(sample.y)), "test": np.arange(9)})
    assert list(splits.holdout(marked, 0.5, 0).validation) == list(range(9))


def test_too_few_groups_are_refused_but_too_few_distinct_rows_are_dealt_singly():
    sample = replace(made(40, 1), groups=np.arange(40) % 4)
    assert splits.division(sample, splits.folds(sample, 5, 0)) == "rows"
    with pytest.raises(Fault, match="only 4 groups, too few for 5 folds"):
        splits.folds(replace(sample, group_column="g"), 5, 0)


def test_rows_cannot_be_selected_without_their_groups():
    sample = grouped(0)
    with pytest.raises(ValueError, match="take"):
        replace(sample, y=sample.y[:5])


def test_stacking_is_not_fooled_by_a_model_that_recognises_groups():
    rng, groups = np.random.default_rng(0), np.arange(300) // 5
    sample = replace(made(300, 1), X=rng.normal(size=(60, 2))[groups], y=rng.normal(size=60)[groups])
    sample = replace(sample, X=sample.X + rng.normal(0, 1e-4, (300, 2)), names=("a", "b"), sources=("a", "b"))
    model = Stacking(models=[parse({"name": "knn", "k": 1}), parse("linear")])

    def weight_of_neighbours(sample):
        return evaluate.fit(model, sample, np.arange(300), sample.X[:1], 0).weights[1]

    assert weight_of_neighbours(sample) > 0.9
    assert weight_of_neighbours(replace(sample, groups=groups, group_column="g")) < 0.3


def test_an_estimator_s_own_group_splitter_gets_the_groups():
    sample, model = replace(made(40, 1), groups=np.arange(40) // 4, group_column="g"), parse({"estimator": "a.b"})
    model._make = lambda: GridSearchCV(Ridge(), {"alpha": [0.1, 100]}, cv=GroupKFold(3))
    expected = model._make().fit(sample.X, sample.y, groups=sample.groups).predict(sample.X)
    assert evaluate.fit(model, sample, np.arange(40), sample.X, 0).values == pytest.approx(expected)


def test_coarse_times_are_subdivided_for_intervals():
    units = splits.independent_units(replace(made(216, 1), times=np.arange(216) // 108), np.arange(216))
    assert list(units) == list(np.arange(216) // 6)


@pytest.mark.parametrize(("groups", "t"), [(4, 3.182), (10, 2.262), (31, 2.042)])
def test_intervals_from_few_groups_follow_student_s_t(groups, t):
    expected = t / 1.96 * (groups / (groups - 1)) ** 0.5
    assert splits.interval_widening(np.arange(groups)) == pytest.approx(expected, rel=0.002)
