"""Inputs on which a careless model goes wrong."""

from fractions import Fraction

import numpy as np
import pytest
from models.made import fitted, made, oracle, sample_of
from numpy.testing import assert_allclose

from mlreport.base.faults import Fault
from mlreport.models import evaluate, gradient, limits, network, splits
from mlreport.models.specs import parse

pytestmark = pytest.mark.filterwarnings("error")
EITHER = [
    {"name": "tree", "max_depth": 3},
    "tree",
    {"name": "forest", "members": 7},
    {"name": "knn", "k": 1},
    {"name": "mlp", "hidden": [3, 2], "iterations": 8},
    {"name": "bagging", "model": {"name": "knn", "k": 1}, "members": 3},
]
CASES = [
    *((model, classes) for model in EITHER for classes in (0, 2, 3)),
    ({"name": "linear", "degree": 3}, 0),
    ({"name": "logistic", "degree": 2, "lambda": 0.5}, 2),
    ({"name": "logistic", "lambda": 0.5}, 3),
    ("perceptron", 2),
    ("perceptron", 3),
]


@pytest.mark.parametrize(("model", "classes"), CASES)
@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_units_do_not_matter(model, classes, unit):
    sample, points = made(40, 2, classes), made(9, 2, seed=1).X
    scaled = sample_of(sample.X * [unit, 1], sample.y * (1 if classes else unit), classes)
    found = fitted(model, scaled, points * [unit, 1]).values / (1 if classes else unit)
    assert_allclose(found, fitted(model, sample, points).values, atol=1e-6)


@pytest.mark.parametrize(("model", "classes"), [*CASES, ({"name": "stacking", "models": ["tree", "knn"]}, 3)])
def test_a_fit_does_not_depend_on_its_company(model, classes, monkeypatch):
    sample = made(60, 3, classes)
    sample.X[::7, 1] = np.nan
    parts = splits.subsets(sample, splits.folds(sample, 3, 0), [10, 23, 40], 0)
    together = evaluate.errors([parse(model)], sample, parts, 0, "brier")
    monkeypatch.setattr(limits, "BATCH_CELLS", 1)
    alone = evaluate.errors([parse(model)], sample, parts, 0, "brier")
    assert_allclose([together.train, together.validation], [alone.train, alone.validation], atol=1e-7)


@pytest.mark.parametrize(
    ("model", "option", "values"),
    [
        ("linear", "degree", [3, 0, 1]),
        ({"name": "logistic", "degree": 2}, "lambda", [0.1, 10, 1]),
        ({"name": "logistic", "lambda": 1}, "degree", [2, 0, 1]),
        ("perceptron", "epochs", [4, 1, 2]),
        ("tree", "max_depth", [None, 0, 2, 9]),
        ({"name": "forest", "members": 5}, "max_depth", [3, None]),
        ("forest", "members", [6, 1, 3]),
        ("knn", "k", [9, 1, 2]),
        ({"name": "mlp", "iterations": 10}, "lambda", [1, 0]),
        ({"name": "bagging", "model": "linear", "members": 4}, "degree", [2, 1]),
    ],
)
def test_a_sweep_equals_its_models_one_by_one(model, option, values):
    models = [parse(model).with_option(option, value) for value in values]
    sample = made(90, 2, 2 if models[0].task == "classification" else 0)
    parts = splits.folds(sample, 3, 0)
    alone = [evaluate.errors([one], sample, parts, 0, "brier").validation[0] for one in models]
    assert_allclose(evaluate.errors(models, sample, parts, 0, "brier").validation, alone, atol=1e-7)


@pytest.mark.parametrize(("model", "classes"), CASES)
@pytest.mark.parametrize("rows", [1, 2, 6])
def test_with_nothing_to_learn_from_a_model_still_predicts(model, classes, rows):
    sample = sample_of(np.full((rows, 2), 0.1), np.full(rows, 1), classes)
    values = fitted(model, sample, np.array([[5.0, -3]])).values
    assert_allclose(values[:, 1] if classes else values, 1)


@pytest.mark.parametrize("name", ["linear", "logistic"])
def test_constant_and_collinear_columns_change_nothing(name):
    sample = made(80, 2, 2 if name == "logistic" else 0)
    X = np.c_[sample.X, np.full(80, 0.1), sample.X[:, 0] * 1.8 + 32]
    wide = fitted({"name": name, "degree": 2}, sample_of(X, sample.y, len(sample.classes)))
    assert_allclose(wide.values, fitted({"name": name, "degree": 2}, sample).values, atol=1e-6)


@pytest.mark.parametrize("degree", [3, 6, 12])
def test_high_powers_of_years(degree):
    years, y = np.arange(1995.0, 2025), made(30, 1).y
    expected = np.polynomial.Chebyshev.fit(years, y, degree)(years + 0.5)
    found = fitted({"name": "linear", "degree": degree}, sample_of(years, y), years[:, None] + 0.5)
    assert_allclose(found.values, expected, atol=1e-6)


def test_weights_for_years_are_in_years():
    years = np.arange(1995.0, 2025)
    found = fitted({"name": "linear", "degree": 3}, sample_of(years, (years - 2000) ** 3))
    assert_allclose(found.weights, [-8e9, 12e6, -6000, 1], rtol=1e-8)


@pytest.mark.parametrize("classes", [2, 3])
def test_separable_classes_have_no_best_weights(classes):
    sample = sample_of(np.arange(12), np.arange(12) * classes // 12, classes)
    found = fitted("logistic", sample)
    assert not found.converged
    assert (found.values.argmax(axis=1) == sample.y).all()
    assert fitted({"name": "logistic", "lambda": 0.01}, sample).converged


def test_classes_that_only_touch_have_no_best_weights_either():
    assert not fitted("logistic", sample_of([0, 1, 2, 2, 3, 4], [0, 0, 0, 1, 1, 1], 2)).converged
    assert fitted("logistic", sample_of([-900, 1, 3, 2, 4, 900], [0, 0, 0, 1, 1, 1], 2)).converged


def test_a_class_absent_from_training_gets_no_probability():
    sample = made(60, 2, 3)
    rows = np.flatnonzero(sample.y != 1)
    found = evaluate.fit(parse({"name": "logistic", "lambda": 1}), sample, rows, sample.X, 0)
    expected = oracle("logistic", 1, 1).fit(sample.X[rows], sample.y[rows]).predict_proba(sample.X)
    assert_allclose(found.values, np.insert(expected, 1, 0, axis=1), atol=1e-7)


def test_gaps_are_filled_from_the_training_rows_alone():
    sample = sample_of([0, 1, 5, np.nan, 1000], [0, 1, 5, 2, 0])
    assert_allclose(evaluate.fit(parse("linear"), sample, np.arange(4), sample.X[3:], 0).values, [2, 1000])


def test_of_neighbours_equally_near_the_earlier_is_taken():
    rng = np.random.default_rng(0)
    x, y, points = rng.integers(0, 9, 300), rng.normal(size=300), np.arange(0, 9, 0.5)[:, None]
    for k in (1, 50):
        expected = y[np.abs(x - points).argsort(axis=1, kind="stable")[:, :k]].mean(axis=1)
        assert_allclose(fitted({"name": "knn", "k": k}, sample_of(x, y), points).values, expected)


def test_an_outlier_does_not_blur_the_neighbours():
    sample = sample_of([*range(200), 1e12], np.arange(201))
    assert_allclose(fitted({"name": "knn", "k": 1}, sample).values, sample.y)


@pytest.mark.parametrize("seed", range(30))
def test_small_rough_tables_give_sound_results(seed):
    rng = np.random.default_rng(seed)
    n, d, classes = rng.integers(8, 40), rng.integers(1, 5), int(rng.choice([0, 2, 4]))
    X = rng.integers(0, rng.choice([2, 5, 1000]), (n, d)) * 10.0 ** rng.integers(-6, 7, d) + rng.choice([0, 2000], d)
    X[rng.random(X.shape) < rng.choice([0, 0.3])] = np.nan
    sample = sample_of(X, rng.permutation(n) % (classes or 7), classes)
    name = "logistic" if classes else "linear"
    models = [{"name": name, "degree": degree, "lambda": one} for degree in (0, 1, 5) for one in (0, 1e-9, 1e9)]
    models = [parse(model) for model in [*models, *EITHER, *["perceptron"] * bool(classes)]]
    parts = splits.subsets(sample, splits.folds(sample, 2, seed), [1, 3, n // 2], seed, shuffle=False)
    found = evaluate.errors(models, sample, parts, seed, "brier", keep=True)
    assert (found.train[6] <= found.train[3] + 1e-6).all() or classes  # more terms never fit worse
    assert (found.train[3] <= found.train[0] + 1e-6).all() or classes
    assert_allclose(found.validation[2], found.validation[0], atol=1e-6)  # a constant has nothing to penalise
    for values in found.held_out if classes else ():
        assert_allclose(values.sum(axis=2), 1)


def test_a_tree_learns_xor_although_no_first_split_helps():
    sample = sample_of([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], 2)
    assert fitted("tree", sample).values[:, 1].tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("model", "classes", "cause"),
    [
        ("linear", 2, "predicts values"),
        ({"name": "bagging", "model": "logistic"}, 0, "predicts classes"),
        ({"name": "linear", "degree": 10}, 0, "30,045,014 columns"),
        ({"name": "knn", "k": 2001}, 0, "has 2000 rows"),
        ({"name": "bagging", "model": {"name": "mlp", "hidden": 900}, "members": 2000}, 0, "minutes"),
    ],
)
def test_refusals(model, classes, cause):
    with pytest.raises(Fault, match=cause):
        fitted(model, made(2000, 20, classes))


def test_errors_too_large_to_hold_are_refused():
    sample = sample_of(np.arange(6), [1e200, 0, 0, 1e200, 0, 0])
    with pytest.raises(Fault, match="too large"):
        evaluate.errors([parse("linear")], sample, splits.folds(sample, 2, 0), 0)


def exactly(rows):
    return np.array(rows, dtype=object) * Fraction(1)


def test_gradients_by_hand():
    cost, slope = gradient.squared_cost(exactly([[1, 1], [1, 2], [1, 3]]), exactly([1, 2, 2]), exactly([1, 1]), 2)
    assert (cost, *slope) == (Fraction(8, 3), Fraction(8, 3), Fraction(22, 3))
    # Jurafsky and Martin, Speech and Language Processing: one step of logistic regression.
    cost, slope = gradient.logistic_cost(exactly([[1, 3, 2]]), exactly([1]), exactly([0, 0, 0]))
    assert_allclose([cost, *slope], [np.log(2), -0.5, -1.5, -1])


def test_a_network_of_fractions_stays_exact():
    layers = [(exactly([[1], [-1]]), exactly([[0], [0]])), (exactly([[2, 5]]), exactly([[1]]))]
    outputs = network.forward(layers, ["relu", "linear"], exactly([[1]]) / 3)
    assert outputs[-1][0, 0] == Fraction(5, 3)
    first, _ = network.backward(layers, ["relu", "linear"], outputs, outputs[-1] - 1)
    assert first[0].tolist() == [[Fraction(4, 9)], [0]]


@pytest.mark.parametrize("seed", range(12))
def test_neighbours_are_those_of_a_plain_search(seed):
    """Among many copies of a row, ties, rows too close for single precision, and points far away."""
    rng = np.random.default_rng(seed)
    n, k = int(rng.integers(30, 400)), int(rng.integers(1, 30))
    X = rng.integers(0, 3, (n, 1)) + rng.integers(0, 8, (n, 1)) * 2.0**-30 * (seed % 2)
    points, y = np.vstack([X, X + 0.5, [[-40]]]), rng.normal(size=n)
    expected = y[np.abs(points - X.T).argsort(axis=1, kind="stable")[:, :k]].mean(axis=1)
    found = fitted({"name": "knn", "k": k}, sample_of(X, y), np.vstack([points, [[1e30]]])).values
    np.testing.assert_allclose(found[:-1], expected, atol=1e-12)
    assert np.isfinite(found).all()


def test_a_decomposition_that_does_not_converge_is_found_from_the_transpose(monkeypatch):
    sample, svd = made(30, 2), np.linalg.svd
    expected = fitted({"name": "linear", "degree": 2}, sample).values

    def failing_on_upper_triangles(A, **options):
        if not np.tril(A, -1).any():
            raise np.linalg.LinAlgError
        return svd(A, **options)

    monkeypatch.setattr(np.linalg, "svd", failing_on_upper_triangles)
    assert_allclose(fitted({"name": "linear", "degree": 2}, sample).values, expected)
