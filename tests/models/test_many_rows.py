"""What the models do only when there are many rows gives the same answers."""

import numpy as np
import pytest
from models.made import fitted, made, oracle, sample_of
from numpy.testing import assert_allclose

from mlreport.models import logistic, neighbours

LAYOUTS = {
    "even": lambda rng, shape: rng.uniform(size=shape),
    "skewed": lambda rng, shape: np.exp(3 * rng.normal(size=shape)),
    "grid": lambda rng, shape: rng.integers(0, 30 if shape[1] > 1 else 300, shape) * 1.0,
    "clusters": lambda rng, shape: rng.integers(0, 3, shape) + rng.normal(0, 1e-6, shape),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("d", "k"), [(1, 1), (1, 40), (2, 1), (2, 6), (3, 2)])
def test_neighbours_within_strips_are_those_of_a_plain_search(layout, d, k, monkeypatch):
    monkeypatch.setattr(neighbours, "CELLS", 2**16)  # so that there are several blocks
    rng = np.random.default_rng(k)
    X, y = LAYOUTS[layout](rng, (900, d)), rng.normal(size=900)
    points = np.vstack([X[:300], X[300:600] + 0.5, LAYOUTS[layout](rng, (300, d)), np.full((2, d), [[-50], [500]])])
    squares = (((points[:, None] - X) / X.std(axis=0, ddof=1)) ** 2).sum(axis=2)
    # The last ten bits of a distance count as rounding, so that the earlier of two rows wins such a tie.
    expected = y[(squares.view(np.int64) >> 10).argsort(axis=1, kind="stable")[:, :k]].mean(axis=1)
    assert_allclose(fitted({"name": "knn", "k": k}, sample_of(X, y), points).values, expected, atol=1e-12)


@pytest.mark.parametrize(("classes", "penalty"), [(2, 0), (2, 50), (3, 0.1)])
def test_logistic_from_a_trial_fit(classes, penalty):
    sample, points = made(logistic.MANY_ROWS, 3, classes), made(20, 3, seed=1).X
    found = fitted({"name": "logistic", "lambda": penalty}, sample, points)
    assert found.converged
    assert_allclose(
        found.values, oracle("logistic", 1, penalty).fit(sample.X, sample.y).predict_proba(points), atol=1e-6
    )


@pytest.mark.parametrize("seed", range(5))
def test_logistic_on_many_skewed_rows_ends_close_to_the_minimum(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(14_000, 12))
    y = (X[:, 0] + X[:, 1] + rng.normal(size=len(X))).argsort().argsort() * 2 // len(X)
    X = np.exp(2 * X)
    found = fitted({"name": "logistic", "lambda": 0.1}, sample_of(X, y, 2))
    assert_allclose(found.values, oracle("logistic", 1, 0.1).fit(X, y).predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("penalty", [0, 1e-6, 1])
@pytest.mark.parametrize("misleading", ["separable", "one class", "constant column"])
def test_a_misleading_trial_does_not_change_a_logistic_fit(misleading, penalty):
    sample = made(logistic.MANY_ROWS, 2, 2)
    X, y, tried = sample.X, sample.y, slice(None, None, logistic.TRIAL_STRIDE)
    if misleading == "constant column":
        X[tried, 0] = 0
    else:
        y[tried] = X[tried, 1] > 0 if misleading == "separable" else 0
    found = fitted({"name": "logistic", "lambda": penalty}, sample)
    assert found.converged
    assert_allclose(found.values, oracle("logistic", 1, penalty).fit(X, y).predict_proba(X), atol=1e-6)
