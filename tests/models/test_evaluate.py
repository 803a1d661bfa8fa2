"""Splits, costs and errors."""

import numpy as np
import pytest
from models.made import fitted, made, oracle, sample_of
from numpy.testing import assert_allclose
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import cross_validate

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.data.dataset import load
from mlreport.models import costs, evaluate, splits
from mlreport.models.specs import parse

SORTED = sample_of(np.arange(100), [0] * 70 + [1] * 25 + [2] * 5, 3)


def test_leave_one_out_by_hand():
    sample = sample_of([0, 2, 3], [2, 2, 1])  # from the Freakonometrics blog
    found = evaluate.errors([parse("linear")], sample, splits.folds(sample, "loo", 0), 0)
    assert found.validation.mean() == pytest.approx(49 / 27)


def test_a_learning_curve_matches_scikit_learn():
    sample, model = made(83, 2), parse({"name": "linear", "degree": 2, "lambda": 0.3})
    parts = splits.subsets(sample, splits.folds(sample, 4, 0), [5, 20, 62], 0)
    found = evaluate.errors([model], sample, parts, 0, "half_mse", keep=True)
    scoring = "neg_mean_squared_error"
    scores = cross_validate(
        oracle("linear", 2, 0.3), sample.X, sample.y, cv=parts, scoring=scoring, return_train_score=True
    )
    assert_allclose([found.train[0], found.validation[0]], [-scores["train_score"] / 2, -scores["test_score"] / 2])
    last = evaluate.fit(model, sample, parts[-1].train, sample.X[parts[-1].validation], 0)
    assert_allclose(found.held_out[-1][0], last.values)


def test_one_fit_is_that_of_the_first_split():
    sample, model = made(50, 3), parse({"name": "forest", "members": 3})
    part = splits.holdout(sample, 0.2, 1)
    one = evaluate.fit(model, sample, part.train, sample.X[part.validation], 5)
    assert_allclose(evaluate.errors([model], sample, [part], 5, keep=True).held_out[0][0], one.values)


def test_predictions_over_resamples():
    sample = made(30, 1)
    sets = evaluate.Resamples(sample, splits.halves(sample, np.arange(20), 10, 20, 0).reshape(40, 10))
    found = evaluate.predictions([parse({"name": "linear", "degree": 0})], sets, sample.X[:3], 0)
    assert sets.trains.max() == 19
    assert_allclose(found.values[0, :, 2], sample.y[sets.trains].mean(axis=1))


@pytest.mark.parametrize("positive", [0, 1])
def test_the_positive_class_wins_a_tie_and_is_what_weights_score(positive):
    assert costs.decide(np.array([[0.5, 0.5], [0.6, 0.4], [0.4, 0.6]]), positive).tolist() == [positive, 0, 1]
    slope = fitted("logistic", sample_of([0, 1, 2, 3], [0, 1, 0, 1], 2, positive)).weights[1]
    assert (slope > 0) == (positive == 1)


def test_fresh_draws_give_the_published_bias_and_variance(tmp_path):
    # Learning From Data, example 2.8: a constant and a line through two points of a sine.
    sample = load("d", {"generate": "sine", "n": "2", "noise": "0"}, Files(tmp_path), 0).sample()
    grid, models = np.linspace(-0.995, 0.995, 200)[:, None], [parse({"name": "linear", "degree": 0}), parse("linear")]
    values = evaluate.predictions(models, evaluate.resample(sample, 20_000, 0), grid, 0).values
    assert_allclose(((values.mean(axis=1) - np.sin(np.pi * grid.T)) ** 2).mean(axis=1), [0.5, 0.21], atol=0.02)
    assert_allclose(values.var(axis=1).mean(axis=1), [0.25, 1.69], rtol=0.04)


def test_brier():
    sample, p = made(20, 1, 2), np.linspace(0, 1, 20)
    assert costs.losses(np.c_[1 - p, p], sample.y, sample, "brier").mean() == pytest.approx(
        brier_score_loss(sample.y, p)
    )


@pytest.mark.parametrize("seed", range(5))
def test_splits_keep_the_classes_shares(seed):
    parts = splits.folds(SORTED, 5, seed)
    assert sorted(np.concatenate([part.validation for part in parts])) == list(range(100))
    for part in [*parts, splits.holdout(SORTED, 0.2, seed)]:
        assert np.bincount(SORTED.y[part.validation]).tolist() == [14, 5, 1]
        assert sorted([*part.train, *part.validation]) == list(range(100))
    small, large = splits.subsets(SORTED, parts[:1], [3, 32], seed)
    assert set(small.train) < set(large.train) < set(parts[0].train)
    assert np.bincount(SORTED.y[small.train]).tolist() == [1, 1, 1]
    assert np.abs(np.bincount(SORTED.y[large.train]) - [22.4, 8, 1.6]).max() < 1


def test_a_split_column_replaces_chance():
    marked = {"train": np.arange(5), "validation": np.arange(5, 8), "test": np.arange(8, 10)}
    sample = sample_of(np.arange(10), np.arange(10), split=marked)
    [part] = splits.folds(sample, 5, 0)
    assert part.validation.tolist() == [5, 6, 7]
    assert splits.set_aside(sample, 0.5, 0).validation.tolist() == [8, 9]
    assert splits.subsets(sample, [part], [2], 0, shuffle=False)[0].train.tolist() == [0, 1]


def test_curve_sizes():
    assert splits.curve_sizes(splits.folds(SORTED, 5, 0), 4) == [20, 40, 60, 80]


@pytest.mark.parametrize(
    ("divide", "key"),
    [
        (lambda: splits.folds(made(4, 1), 5, 0), ("folds",)),
        (lambda: splits.folds(made(9000, 1), "loo", 0), ("folds",)),
        (lambda: splits.folds(sample_of(range(5), [0, 0, 0, 0, 1], 2), 2, 0), ("dataset",)),
        (lambda: splits.holdout(made(4, 1), 0.9, 0), ("test_size",)),
        (lambda: splits.curve_sizes(splits.folds(SORTED, 5, 0), [10, 81]), ("sizes", 1)),
    ],
)
def test_impossible_splits(divide, key):
    with pytest.raises(Fault) as caught:
        divide()
    assert caught.value.key == key
