"""Diagnosis from a dataset and a model."""

import numpy as np
import pytest
import yaml
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import brier_score_loss

from mlreport.evaluation.references import ridge, smooth, terms
from mlreport.evaluation.references.relevance import ranking, selection, standardised, targets

OWN = """
import numpy as np

class Slow:
    def __init__(self, max_iter=1):
        self.max_iter = max_iter

    def fit(self, X, y):
        import warnings
        X, self.w = np.c_[np.ones(len(X)), X], np.zeros(X.shape[1] + 1)
        for _ in range(min(self.max_iter, 100)):
            self.w -= 0.3 * X.T @ (X @ self.w - y) / len(y)
        if self.max_iter < 100:
            warnings.warn("not done", type("ConvergenceWarning", (UserWarning,), {}))

    def predict(self, X):
        return self.w[0] + X @ self.w[1:]
"""


def made(rule, rows=200, features=1, noise=0.2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (rows, features)).round(4)
    return X, (rule(*X.T) + noise * rng.normal(size=rows)).round(4)


def labelled(rule, rows=300, features=2, seed=0):
    X, score = made(rule, rows, features, 0, seed)
    return X, (np.random.default_rng(seed + 1).random(rows) < 1 / (1 + np.exp(-score))).astype(int)


def put(course, X, y, model, dataset=None, part=None, **options):
    columns = {f"x{j + 1}": x for j, x in enumerate(X.T)} | ({} if part is None else {"part": part}) | {"y": y}
    lines = [",".join(columns), *(",".join(map(str, row)) for row in zip(*columns.values(), strict=True))]
    entry = {"file": "d.csv"} | ({} if part is None else {"split": "part"}) | (dataset or {})
    return course.write("d.csv", "\n".join(lines)).experiment({"kind": "diagnose", "model": model} | options, entry)


def generated(course, dataset, model, **options):
    return course.experiment({"kind": "diagnose", "model": model} | options, dataset)


def sine(x, *_):
    return np.sin(np.pi * x)


def test_a_line_on_a_sine_has_high_bias_though_it_beats_a_constant(course):
    found = put(course, *made(sine, 400), "linear").result()
    # By integration, the best line misses sin(πx) by 1/2 − 3/π² in mean square.
    assert found["bias"] == pytest.approx(1 / 2 - 3 / np.pi**2, rel=0.15)
    assert found["achievable"] == pytest.approx(0.04, rel=0.15)
    assert (found["verdict"], found["best"], found["achievable_from"]) == ("high_bias", "more_terms", "reference")
    assert not found["remedy"]["more_rows"]["helps"]
    assert found["remedy"]["more_rows"]["extrapolated"]
    text = course.text()
    for words in ("beating a constant is no proof", "estimated", "extrapolated"):
        assert words in text


@pytest.mark.parametrize("seed", range(4))
def test_the_true_model_is_a_good_fit_under_heavy_noise_or_with_a_rare_class(course, seed):
    assert put(course, *made(lambda a, b: a - b, 200, 2, 4, seed), "linear").result()["verdict"] == "good_fit"
    X, y = labelled(lambda a, b: 2 * a + b - 3.6, 400, seed=seed)
    assert 0.02 < y.mean() < 0.08
    assert put(course, X, y, "logistic").result()["verdict"] == "good_fit"


def test_noise_is_not_bias(course):
    found = generated(course, {"generate": "plane", "n": 500, "noise": 1}, "linear").result()
    assert (found["verdict"], found["achievable_from"]) == ("good_fit", "generator")
    assert found["achievable"] == pytest.approx(1, abs=0.15)
    assert found["bias"] < 0.02


def test_variance_agrees_with_theory(course):
    # One neighbour repeats one row's noise, and least squares has p/n of its error in variance.
    found = put(course, *made(sine, 400, noise=1), {"name": "knn", "k": 1}).result()
    assert found["variance_share"] == pytest.approx(0.5, abs=0.05)
    assert (found["verdict"], found["best"]) == ("high_variance", "larger_k")
    found = put(course, *made(lambda a, *_: a, 100, 29, 1), "linear").result()
    assert found["variance_share"] == pytest.approx(30 / 90, abs=0.06)
    assert (found["verdict"], found["remedy"]["fewer_features"]["helps"]) == ("high_variance", True)
    assert "x1" in found["remedy"]["fewer_features"]["value"]


def test_both_faults_at_once(course):
    assert put(course, *made(lambda a, *_: 3 * a * a, 60, 20), "linear").result()["verdict"] == "both"


@pytest.mark.parametrize("model", ["linear", "tree", "knn", {"name": "mlp", "hidden": 2, "iterations": 20}])
def test_the_order_of_rows_and_the_units_change_nothing(course, model):
    X, y = made(sine, 60, 2)
    X = X.round(1)  # so that rows tie
    first = put(course, X, y, model).result()
    order = np.random.default_rng(1).permutation(60)
    second = put(course, X[order], y[order] * 1800 + 32, model).result()
    assert (second["verdict"], second["best"]) == (first["verdict"], first["best"])
    for key in ("bias_share", "variance_share"):
        assert second[key] == pytest.approx(first[key], rel=1e-9)
    assert second["validation"] == pytest.approx(first["validation"] * 1800**2)
    assert [one["config"] for one in second["remedies"]] == [one["config"] for one in first["remedies"]]


@pytest.mark.parametrize("model", ["logistic", "tree", {"name": "knn", "k": 2}])
def test_the_names_of_classes_change_nothing(course, model):
    X, score = made(lambda a, b: a * b, 60, 2)
    X, y = X.round(), score.argsort().argsort() // 20
    first = put(course, X, np.array(["a", "b", "c"])[y], model).result()
    assert put(course, X[::-1], np.array(["$$", "zz", "<=50K"])[y[::-1]], model).result() == first


def test_a_split_column_gives_the_errors_and_its_test_rows_are_never_used(course):
    X, y = made(sine, 120, 2)
    part = np.array(["train", "train", "val", "test"] * 30)
    found = put(course, X, y, "linear", part=part, cost="half_mse").result()
    fit = LinearRegression().fit(X[part == "train"], y[part == "train"])
    for key, name in (("train", "train"), ("validation", "val")):
        assert found[key] == pytest.approx(((fit.predict(X) - y)[part == name] ** 2).mean() / 2)
    assert put(course, X, np.where(part == "test", 99, y), "linear", part=part, cost="half_mse").result() == found
    X, y = labelled(lambda a, b: 3 * a, 120)
    found = put(course, X, y, "logistic", part=part).result()
    fit = LogisticRegression(C=np.inf, tol=1e-10).fit(X[part == "train"], y[part == "train"])
    held = part == "val"
    assert found["validation"] == pytest.approx(brier_score_loss(y[held], fit.predict_proba(X[held])[:, 1]), rel=1e-4)
    assert found["misclassified"]["validation"] == pytest.approx(1 - fit.score(X[held], y[held]))


def test_each_config_line_gives_the_error_that_was_measured(course):
    X, y = made(sine, 80)
    found = put(course, X, y, {"name": "linear", "degree": 2, "lambda": 5}).result()
    assert set(found["remedy"]) == {
        "more_terms",
        "fewer_terms",
        "smaller_lambda",
        "larger_lambda",
        "bagging",
        "another_model",
        "more_rows",
    }
    changes = [one["change"] for one in found["remedies"] if one["name"] != "another_model"]
    assert changes == sorted(changes)
    for one in found["remedies"]:
        assert one["low"] <= one["change"] <= one["high"]
        if one["config"] and one["name"] not in ("bagging", "another_model"):  # ensembles have fewer folds by default
            again = put(course, X, y, yaml.safe_load(one["config"])["model"]).result()
            assert again["validation"] == pytest.approx(one["error"])


def test_left_out_columns_count_as_achievable(course):
    data = {"generate": "plane", "n": 100, "noise": 0.1, "irrelevant": 2, "features": ["x2"]}
    found = generated(course, data, "linear").result()
    assert (found["verdict"], found["best"]) == ("high_bias", "more_features")
    assert found["achievable"] == pytest.approx(0.01, rel=0.3)
    assert found["remedies"][0]["config"].startswith("features: [x2, x1")
    assert (found["remedy"]["more_rows"]["config"], found["remedy"]["more_rows"]["extrapolated"]) == ("n: 200", False)
    found = generated(course, data, "linear", spare_features=[]).result()
    assert (found["verdict"], "more_features" in found["remedy"]) == ("good_fit", False)


def test_a_generators_classes_keep_their_meaning(course):
    data = {"generate": "blobs", "n": 300, "shares": [1, 6, 3], "noise": 2}
    found = generated(course, data, "logistic").result()
    assert found["verdict"] == "good_fit"
    assert found["achievable"] == pytest.approx(found["validation"], rel=0.1)
    assert found["remedy"]["more_rows"]["error"] == pytest.approx(found["validation"], rel=0.1)


def test_the_lecturers_target_is_the_mark(course):
    X, y = labelled(lambda a, b: 3 * a)
    assert put(course, X, y, "logistic", target_error="25%").result()["verdict"] == "good_fit"
    found = put(course, X, y, "logistic", target_error=0.02).result()
    assert (found["verdict"], found["measure"], found["achievable"]) == ("high_bias", "misclassified", 0.02)
    assert put(course, X, y, "logistic", target_error=0.02, tolerance=0.3).result()["verdict"] == "good_fit"


def test_an_optimiser_that_stopped_early_is_not_bias(course):
    course.write("mine.py", OWN)
    line = made(lambda a: 3 * a)
    for rows, model in [(line, {"estimator": "mine.Slow"}), (made(sine), {"name": "mlp", "iterations": 2})]:
        found = put(course, *rows, model).result()
        assert (found["verdict"], found["reason"], found["best"]) == ("inconclusive", "stopped_early", "more_training")
    hasty = {"estimator": "sklearn.linear_model.SGDRegressor", "options": {"tol": 1, "eta0": 0.001}}
    assert put(course, *line, hasty).result()["reason"] == "stopped_early"
    for model in ("perceptron", {"estimator": "sklearn.linear_model.Perceptron"}):
        assert put(course, *labelled(lambda a, b: 3 * a + b, 200, seed=2), model).result()["reason"] == "stopped_early"
    assert "training stopped early" in put(course, *line, {"estimator": "mine.Slow"}).text()
    assert (
        put(course, *line, {"estimator": "mine.Slow", "options": {"max_iter": 100}}).result()["verdict"] == "good_fit"
    )
    assert generated(course, {"generate": "xor", "n": 100}, "perceptron").result()["verdict"] == "high_bias"


def test_too_little_data_is_inconclusive(course):
    assert put(course, *made(sine, 12), "linear").result()["reason"] == "few_rows"
    assert "fewer than 20 validation examples" in course.text()
    found = put(course, made(sine, 60)[0], np.arange(60) < 3, "logistic").result()
    assert (found["verdict"], found["reason"]) == ("inconclusive", "rare_class")


def test_a_perfect_fit_is_good(course):
    found = put(course, *made(lambda a: 2 * a, 50, noise=0), "linear").result()
    assert (found["verdict"], found["best"]) == ("good_fit", None)


def test_a_large_table_is_scored_on_a_sample(course):
    found = generated(course, {"generate": "sine", "n": 31_000}, "linear").result()
    assert found["bias"] == pytest.approx(1 / 2 - 3 / np.pi**2, rel=0.05)
    assert "10000 examples taken at random" in course.text().replace(",", "")


@pytest.mark.parametrize("seed", range(12))
def test_odd_data_render(course, seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([4, 7, 25, 40]))
    X = rng.integers(0, rng.choice([1, 2, 50]), (rows, rng.integers(1, 4))).astype(object) * rng.choice([1, 1e-9, 1e9])
    X[:, 0] = rng.choice(["red", "$x|y$", "b"], rows) if seed % 3 == 0 else X[:, 0]
    X[0, -1] = ""
    y = np.array(["$$", "<=50K"] * 20)[:rows] if seed % 2 else rng.normal(size=rows)
    models = ["tree", {"name": "knn", "k": 2}, {"name": "forest", "members": 3}, "logistic" if seed % 2 else "linear"]
    models += [{"name": "bagging", "members": 2, "model": models[-1]}]
    put(course, X, y, models[seed % 5], {"missing": "impute"})
    found, text = course.result(), course.text()
    assert found["bias"] + found["variance"] <= found["validation"] * (1 + 1e-9)
    assert "The verdict is" in text
    assert "undefined" not in text


@pytest.mark.parametrize(
    ("options", "line", "words"),
    [
        ({"spare_features": ["x1"]}, "x1", "not a column that is left out"),
        ({"folds": 20}, "folds", "at most 10 folds"),
        ({"train_error": 0.1}, "train_error", "does not go with"),
        ({"percent": True}, "percent", "only to typed errors"),
        ({"target_error": 5}, "target_error", "cannot be above 1"),
    ],
)
def test_bad_options(course, options, line, words):
    fault = put(course, made(sine, 10)[0], np.arange(10) % 2, "logistic", **options).fault()
    assert words in fault
    assert line in course.config.read_text().splitlines()[int(fault.split(":")[1]) - 1]


def test_a_constant_target_is_refused(course):
    assert "nothing to learn" in put(course, made(sine, 30)[0], np.full(30, 2.5), "linear").fault()


def test_the_question_sheet_gives_the_evidence_and_not_the_verdict(course):
    sheet = put(course, *made(sine, 50), "linear").text(solutions=False)
    found = course.result()
    assert all(f"{found[key]:.4g}" in sheet for key in ("validation", "variance", "achievable"))
    assert f"{found['bias']:.4g}" not in sheet and "The verdict is" not in sheet
    assert "e.pdf" in course.build()


def test_ridge_agrees_with_scikit_learn():
    X, y = labelled(lambda a, b: 2 * a - b, 60)
    seen = np.arange(60)[None] < 40
    [[values]] = ridge.predict(X, y[None] * 1.0, seen, 2, 0)
    assert values == pytest.approx(Ridge(2).fit(X[:40], y[:40]).predict(X))
    [chances] = ridge.predict(X, y[None] * 1.0, seen, 2, 2)
    assert (
        pytest.approx(LogisticRegression(C=0.5, tol=1e-10).fit(X[:40], y[:40]).predict_proba(X), abs=1e-5) == chances.T
    )


def test_the_smooth_reference_finds_the_feature_that_matters_and_factors_its_kernel():
    X, y = made(lambda a, b, c: np.sin(3 * b), 100, 3)
    X = standardised(X)
    kernel = smooth.tune(X, targets(y, 0))
    assert kernel.relevance[1] > 20 * kernel.relevance[[0, 2]].max()
    columns = smooth.columns(X, kernel, 100)
    exact = kernel.size * RBF(kernel.relevance**-0.5)(X) + kernel.tilt * X @ X.T / 3
    assert columns @ columns.T == pytest.approx(exact / kernel.noise, abs=2e-3)


def test_terms_find_a_product_among_many_features_and_nothing_in_noise():
    X, y = made(lambda *x: 2 * x[3] * x[7], 80, 12)
    assert set(ranking(X, y, 0)[:2]) == {3, 7}
    X = standardised(X).T
    assert terms.choose(X, targets(y, 0), 0, 12, X[:0])[0].at(X) == pytest.approx(X[3] * X[7])
    assert not terms.choose(X, np.random.default_rng(5).normal(size=(1, 80)), 0, 12, X[:0])


def test_near_copies_do_not_crowd_out_a_feature_that_matters():
    rng = np.random.default_rng(0)
    strong, weak = rng.normal(size=(2, 300))
    X = np.column_stack([*(strong + rng.normal(0, 0.05, 300) for _ in range(4)), weak])
    assert selection(X, 3 * strong + weak, 0)[1] == 4
