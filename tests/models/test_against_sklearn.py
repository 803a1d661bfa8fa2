"""Each model predicts what scikit-learn's does."""

import numpy as np
import pytest
from models.made import SampleScaler, fitted, made, oracle, sample_of
from numpy.testing import assert_allclose
from sklearn import ensemble, linear_model, neighbors, neural_network, tree
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from mlreport.models import ensembles, evaluate
from mlreport.models.engine import Job
from mlreport.models.specs import parse


def predicted(estimator, sample, points, **more):
    estimator.fit(sample.X, sample.y, **more)
    return estimator.predict_proba(points) if sample.classes else estimator.predict(points)


@pytest.mark.parametrize("penalty", [0, 0.01, 30])
@pytest.mark.parametrize(("n", "d", "degree"), [(50, 1, 1), (15, 1, 12), (60, 3, 3), (8, 4, 2), (9000, 2, 2)])
def test_linear(n, d, degree, penalty):
    sample, points = made(n, d), made(20, d, seed=1).X
    found = fitted({"name": "linear", "degree": degree, "lambda": penalty}, sample, points)
    assert_allclose(found.values, predicted(oracle("linear", degree, penalty), sample, points), rtol=1e-5, atol=1e-8)
    assert_allclose(PolynomialFeatures(degree).fit_transform(points) @ found.weights, found.values, 1e-5, 1e-8)


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize(("n", "d", "degree", "penalty"), [(200, 2, 1, 0), (80, 2, 4, 0.1), (12, 6, 2, 3)])
def test_logistic(n, d, degree, penalty, classes):
    sample, points = made(n, d, classes), made(20, d, seed=1).X
    found = fitted({"name": "logistic", "degree": degree, "lambda": penalty}, sample, points)
    assert found.converged
    assert_allclose(found.values, predicted(oracle("logistic", degree, penalty), sample, points), atol=1e-6)


@pytest.mark.parametrize("classes", [2, 4])
def test_perceptron(classes):
    sample = made(70, 3, classes)
    theirs = make_pipeline(SampleScaler(), linear_model.Perceptron(max_iter=7, tol=None, shuffle=False))
    theirs.fit(sample.X, sample.y)
    found = fitted({"name": "perceptron", "epochs": 7, "shuffle": False}, sample)
    assert not found.converged
    assert (found.values.argmax(axis=1) == theirs.predict(sample.X)).all()
    assert_allclose(np.c_[np.ones(70), sample.X] @ found.weights.T, theirs.decision_function(sample.X), atol=1e-9)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(("n", "d", "k"), [(40, 1, 1), (40, 3, 40), (900, 5, 7)])
def test_neighbours(n, d, k, classes):
    sample, points = made(n, d, classes), made(400, d, seed=1).X
    theirs = (neighbors.KNeighborsClassifier if classes else neighbors.KNeighborsRegressor)(k)
    expected = predicted(make_pipeline(SampleScaler(), theirs), sample, points)
    assert_allclose(fitted({"name": "knn", "k": k}, sample, points).values, expected, atol=1e-12)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(("d", "depth", "leaf"), [(1, None, 1), (1, 4, 1), (4, 2, 1), (4, 3, 20)])
def test_tree(d, depth, leaf, classes):
    sample, points = made(300, d, classes), made(200, d, seed=1).X
    kind = tree.DecisionTreeClassifier if classes else tree.DecisionTreeRegressor
    found = fitted({"name": "tree", "max_depth": depth, "min_leaf": leaf}, sample, points).values
    # Both settle a tie between features at random.
    theirs = (kind(max_depth=depth, min_samples_leaf=leaf, random_state=seed) for seed in range(10))
    assert any(np.allclose(found, predicted(one, sample, points), rtol=1e-9) for one in theirs)


@pytest.mark.parametrize("classes", [0, 2, 7])
def test_bagged_trees_of_one_feature_with_repeated_values(classes):
    sample, points = made(150, 1, classes), made(60, 1, seed=1).X
    sample, rows = sample_of((sample.X * 20).round() / 16, sample.y, classes), evaluate.first_bootstrap(150, 0)
    theirs = (tree.DecisionTreeClassifier if classes else tree.DecisionTreeRegressor)()
    expected = predicted(theirs, sample_of(sample.X[rows], sample.y[rows], classes), points)
    assert_allclose(fitted({"name": "bagging", "members": 1}, sample, points).values, expected, atol=1e-12)


def test_tree_of_too_many_rows_for_short_sort_keys():
    sample, points = made(70_000, 2), made(200, 2, seed=1).X
    sample = sample_of(sample.X.astype(np.float32), sample.y)  # scikit-learn's trees round features to this
    expected = predicted(tree.DecisionTreeRegressor(max_depth=3), sample, points)
    assert_allclose(fitted({"name": "tree", "max_depth": 3}, sample, points).values, expected)


@pytest.mark.parametrize(
    ("model", "theirs"),
    [
        ({"name": "tree", "max_depth": 3}, tree.DecisionTreeRegressor(max_depth=3)),
        ({"name": "linear", "degree": 3, "lambda": 1}, oracle("linear", 3, 1)),
    ],
)
def test_a_member_of_bagging_is_the_model_on_its_bootstrap_sample(model, theirs):
    sample, points = made(80, 1), made(30, 1, seed=1).X
    sets = evaluate.Resamples(sample, np.arange(80)[None])
    bag = parse({"name": "bagging", "model": model, "members": 6})
    members, rows = evaluate.member_predictions(bag, sets, points, 0).values[0], evaluate.first_bootstrap(80, 0)
    assert 40 < len(set(rows)) < 62
    assert_allclose(members[0], predicted(theirs, sample_of(sample.X[rows], sample.y[rows]), points))
    assert_allclose(members[:4].mean(axis=0), fitted(bag.with_option("members", 4), sample, points).values)


@pytest.mark.parametrize("classes", [0, 3])
def test_forest(classes):
    sample, points = made(120, 9, classes), made(200, 9, seed=1).X
    kind = ensemble.RandomForestClassifier if classes else ensemble.RandomForestRegressor
    one, other = (predicted(kind(150, max_features=3, random_state=seed), sample, points) for seed in (0, 1))
    ours = fitted({"name": "forest", "members": 150}, sample, points).values
    assert np.mean((ours - one) ** 2) < 1.4 * np.mean((other - one) ** 2)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_network(classes):
    sample = made(150, 2, classes)
    if not classes:
        sample = sample_of(sample.X, (sample.y - sample.y.mean()) / sample.y.std(ddof=1))
    kind = neural_network.MLPClassifier if classes else neural_network.MLPRegressor
    theirs = kind(hidden_layer_sizes=(6,), activation="tanh", solver="lbfgs", alpha=2, max_iter=2000, random_state=0)
    found = fitted({"name": "mlp", "hidden": 6, "lambda": 2}, sample)
    assert found.converged
    assert np.abs(found.values - predicted(make_pipeline(SampleScaler(), theirs), sample, sample.X)).mean() < 0.03


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_stacking(classes):
    sample, points = made(63, 2, classes), made(20, 2, seed=1).X
    name = "logistic" if classes else "linear"
    near = make_pipeline(
        SampleScaler(), (neighbors.KNeighborsClassifier if classes else neighbors.KNeighborsRegressor)()
    )
    [(_, _, batch)] = Job(sample, [np.arange(63)], [np.arange(0)], 0).batches([parse(name)])
    fold = ensembles._inner_folds(batch, 5)[1][:, 0].argmax(axis=0)
    kind = ensemble.StackingClassifier if classes else ensemble.StackingRegressor
    theirs = kind([("a", oracle(name, 1, 1)), ("b", near)], oracle(name, 1, 1), cv=PredefinedSplit(fold))
    found = fitted({"name": "stacking", "models": [{"name": name, "lambda": 1}, "knn"]}, sample, points)
    assert_allclose(found.values, predicted(theirs, sample, points), atol=1e-6)
