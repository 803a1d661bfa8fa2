"""Findings, borderline verdicts, and the remedies that reach beyond a model's own options."""

import numpy as np
import pytest
import yaml
from sklearn import datasets, metrics
from sklearn.linear_model import LinearRegression

from mlreport.data.sample import Sample
from mlreport.evaluation.findings.leaks import leaks

STUMPS = {"estimator": "sklearn.ensemble.GradientBoostingRegressor", "options": {"n_estimators": 5, "max_depth": 1}}
OWN = """
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

def stiff():
    return make_pipeline(StandardScaler(), Ridge(alpha=1000))

def plain():
    return LogisticRegression()

def eager():
    return FixedThresholdClassifier(LogisticRegression(), threshold=0.1)
"""


def put(course, columns, dataset=None, **options):
    lines = [",".join(columns), *(",".join(map(str, row)) for row in zip(*columns.values(), strict=True))]
    course.write("d.csv", "\n".join(lines))
    return course.experiment({"kind": "diagnose"} | options, {"file": "d.csv"} | (dataset or {}))


def normal(count, rows=200, seed=0):
    return np.random.default_rng(seed).normal(size=(count, rows)).round(4)


def leaking(X, y, classes=False):
    names = tuple(f"x{place}" for place in range(len(X)))
    labels = tuple(map(str, range(int(max(y)) + 1))) if classes else ()
    return leaks(Sample(np.column_stack(X), np.asarray(y, dtype=int if classes else float), names, names, "y", labels))


@pytest.mark.parametrize("seed", range(3))
def test_leaks_of_each_sort_are_found(seed):
    a, b, c, noise = normal(4, 300, seed)
    y = a + b + noise
    assert leaking([a, b, 1.2 * y + 0.01 * c], y) == [["x2"]]
    assert leaking([a, np.exp(y), b], y) == [["x1"]]
    assert leaking([a, b, y > 0.5], y) == [["x2"]]
    assert leaking([a, c, b, y - c], y) == [["x1", "x3"]]
    assert leaking([np.exp(a), c, np.exp(b)], np.exp(a + b)) == [["x0", "x2"]]
    assert leaking([a, b, y], y > 0, True) == [["x2"]]
    assert leaking([a, c, c + y / 10], y > 0, True) == [["x1", "x2"]]
    assert leaking([a, np.where(y > 0, c, np.nan)], y > 0, True) == [["x1"]]
    assert leaking([a, b > 0, (y > 0) ^ (b > 0)], y > 0, True) == [["x1", "x2"]]
    assert leaking([a, b, c], y) == leaking([a, b, c], y > 0, True) == []


@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer])
def test_honest_easy_data_raise_no_alarm(course, load):
    X, y = load(return_X_y=True)
    for label in set(y):  # one iris can be told from the others without a mistake
        assert leaking(X.T, y == label, True) == []
    columns = {f"x{place}": x for place, x in enumerate(X.T)} | {"y": y}
    assert put(course, columns, kind="describe", task="classification", expect={"findings": {}}).ok("check")
    assert put(course, columns, model="knn", task="classification").result()["findings"] == {}


def test_a_left_out_leak_is_neither_achievable_nor_advised(course):
    a, noise = normal(2)
    columns = {"a": a, "word": np.where(a + noise > 0, "yes", "no"), "y": 1 * (a + noise > 0)}
    found = put(course, columns, {"features": ["a"]}, model="logistic").result()
    assert found["findings"] == {"left_out_leak": {"columns": ["word"], "sets": [["word"]]}}
    assert (found["verdict"], "more_features" in found["remedy"]) == ("good_fit", False)
    vouched = put(course, columns, {"features": ["a"]}, model="logistic", spare_features=["word"]).result()
    assert vouched["best"] == "more_features"
    for options in ({"model": "logistic"}, {"kind": "describe"}):
        assert put(course, columns, **options).result()["findings"]["leak"]["columns"] == ["word"]
        assert course.text().index("target leakage") < course.text().index("The data are")


def test_a_useless_model_is_no_good_fit(course):
    a, b, y = normal(3, 600)
    found = put(course, {"a": a, "b": b, "y": y}, model="linear").result()
    assert (found["verdict"], found["reason"], list(found["findings"])) == ("inconclusive", "no_signal", ["no_signal"])
    assert "cannot be called a good fit" in course.text()
    assert list(put(course, {"a": a, "b": b, "y": y}, kind="describe").result()["findings"]) == ["no_signal"]
    assert put(course, {"a": a, "b": b, "y": a * b + y}, model="linear").result()["findings"] == {}


def test_copies_count_once_and_chance_duplicates_do_not(course):
    a, noise = normal(2, 100)
    once = put(course, {"a": a, "y": a + noise}, kind="cross_validation", model="linear").result()
    copied = {"a": np.tile(a, 4), "y": np.tile(a + noise, 4)}
    again = put(course, copied, kind="cross_validation", model="linear").result()
    assert again["standard_error"] == pytest.approx(once["standard_error"], rel=0.1)
    found = put(course, copied, model="linear").result()["findings"]["duplicates"]
    assert found == {"rows": 300, "share": 0.75, "by_chance": False, "kept_together": True}
    a, b, c, noise = normal(4).round()
    put(course, {"a": a, "b": b, "c": c, "y": 1 * (a + noise > 0)}, model="logistic")
    assert course.result()["findings"]["duplicates"]["by_chance"]
    assert "can overstate the error" in course.text()


def test_a_rare_class(course):
    [a] = normal(1)
    found = put(course, {"a": a, "y": np.where(np.arange(200) < 8, "fraud", "fine")}, model="logistic").result()
    assert found["findings"]["rare_class"] == {"label": "fraud", "count": 8, "share": 0.04}


def people(count=30, each=6):
    """Each person has a place of their own, and a target that owes little to it."""
    *places, own = normal(4, count).repeat(each, axis=1) + 0.1 * normal(4, count * each, 1)
    who = np.char.add("p", np.arange(count).astype(str)).repeat(each)
    return {"who": who} | dict(zip("abc", places, strict=True)) | {"y": own + 0.3 * places[0]}


def test_undeclared_groups_come_first_and_withdraw_the_advice(course):
    features, model = {"features": list("abc")}, {"name": "knn", "k": 25}
    found = put(course, people(), features, model=model, spare_features=[]).result()
    assert next(iter(found["findings"])) == "grouped"
    assert found["findings"]["grouped"]["column"] == "who"
    assert (found["remedy"]["smaller_k"]["effect"], found["remedy"]["smaller_k"]["helps"]) == ("withdrawn", False)
    assert "come in groups" in course.text()
    assert "grouped" in put(course, people(), features, kind="describe").result()["findings"]
    assert "grouped" not in put(course, people(), {"group": "who"}, model=model).result()["findings"]
    assert put(course, people(8, 10), {"group": "who"}, model=model).result()["reason"] == "few_groups"
    assert "so few groups" in course.text()


def test_an_undeclared_order_is_found_with_or_without_dates(course):
    walks = dict(zip("abcy", normal(4, 300).cumsum(axis=1), strict=True))
    assert put(course, walks, model="knn").result()["findings"]["ordered"]["column"] is None
    order = np.random.default_rng(0).permutation(300)
    dated = {"when": (np.datetime64("2020-01-01") + order).astype(str)} | {key: x[order] for key, x in walks.items()}
    assert (
        put(course, dated, {"features": list("abc")}, model="knn").result()["findings"]["ordered"]["column"] == "when"
    )
    assert "ordered in time by when" in course.text()
    a, b, noise = normal(3)
    assert put(course, {"a": np.sort(a), "b": b, "y": np.sort(a) ** 2 + noise}, model="knn").result()["findings"] == {}


def test_a_verdict_near_its_threshold_is_borderline_and_any_accepts_either(course):
    typed = {"kind": "diagnose", "train_error": "8.1%", "validation_error": "10%", "target_error": "8%"}
    found = course.experiment(typed | {"expect": {"verdict": {"any": ["high_variance", "good_fit"]}}}).result()
    assert (found["borderline"], found["could_be"]) == (True, ["good_fit", "high_variance"])
    assert "borderline" in course.text()
    assert course.ok("check")
    course.experiment(typed | {"expect": {"verdict": {"any": ["both", "high_bias"]}}})
    assert "one of [both, high_bias] is expected" in course.call("check").err
    assert not course.experiment(typed | {"validation_error": "20%"}).result()["borderline"]


def test_another_model_is_advised_where_no_option_helps(course):
    a, b, noise = normal(3, 300)
    found = put(course, {"a": a, "b": b, "y": 3 * (a > 0) * (b > 0.5) + 0.3 * noise}, model="linear").result()
    assert (found["best"], found["remedy"]["another_model"]["value"]) == ("another_model", "forest")


def test_a_logarithm_is_advised_for_a_skewed_target_and_its_line_applies_it(course):
    a, b, noise = normal(3, 300)
    columns = {"a": np.exp(a / 2), "b": b, "y": np.exp(a + b / 2 + 0.1 * noise)}
    remedy = put(course, columns, model="linear", folds=5).result()["remedy"]["log_target"]
    assert (remedy["helps"], remedy["value"]) == (True, ["a"])
    again = put(course, columns, folds=5, **yaml.safe_load(remedy["config"])).result()
    assert again["validation"] == pytest.approx(remedy["error"])
    assert "logarithm of the target and of a" in course.text()
    assert "negative values" in put(course, {"a": a, "y": b}, model="log").fault()
    assert "not a numeric feature" in put(course, columns, model={"name": "log", "columns": ["c"]}).fault()


def test_an_estimators_own_options_are_varied(course):
    a, b, noise = normal(3, 120)
    columns = {"a": a, "b": b, "y": 2 * a + b + 0.3 * noise}
    found = put(course, columns, model=STUMPS, folds=3).result()
    assert (found["best"], found["remedies"][0]["value"]) == ("vary_n_estimators", 100)
    assert "comes before another model" in course.text()
    found = put(course, columns, model=STUMPS, folds=3, vary={"max_depth": [2, 4]}).result()
    assert [name for name in found["remedy"] if name.startswith("vary")] == ["vary_max_depth"]
    assert "a change of max_depth" in course.text()
    assert "not an option" in put(course, columns, model=STUMPS, vary={"depth": [2]}).fault()
    course.write("mine.py", OWN)
    assert put(course, columns, model={"estimator": "mine.stiff"}).result()["remedy"]["vary_ridge__alpha"]["helps"]


def test_a_threshold_changes_decisions_and_not_probabilities(course):
    a, noise = normal(2, 120)
    course.write("mine.py", OWN)
    columns, brier, wrong = {"a": a, "y": 1 * (a + noise > 0)}, [], []
    for model in ({"estimator": "mine.plain"}, {"estimator": "mine.eager"}):
        brier.append(put(course, columns, kind="bias_variance", model=model, resamples=4).result()["total"])
        wrong.append(put(course, columns, kind="holdout", model=model).result()["train"])
    assert brier[1] == pytest.approx(brier[0])
    assert wrong[1] > wrong[0] + 0.05


@pytest.mark.parametrize("options", [{}, {"kind": "holdout"}, {"kind": "cross_validation"}])
def test_rmse_mae_and_r2_agree_with_scikit_learn(course, options):
    a, noise = normal(2, 90)
    y, part = 50 + 10 * (a + noise), np.array(["train", "train", "val"] * 30)
    found = put(course, {"a": a, "part": part, "y": y}, {"split": "part"}, model="linear", **options).result()
    held = part == "val"
    pair = y[held], LinearRegression().fit(a[~held, None], y[~held]).predict(a[held, None])
    expected = metrics.root_mean_squared_error(*pair), metrics.mean_absolute_error(*pair), metrics.r2_score(*pair)
    assert (found["rmse"], found["mae"], found["r2"]) == pytest.approx(expected)
    assert "The residuals" in course.text()


@pytest.mark.parametrize("seed", range(16))
def test_odd_tables_are_surveyed(course, seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([31, 70]))
    makers = [
        lambda: rng.normal(size=rows) * rng.choice([1e-30, 1, 1e30]),
        lambda: rng.integers(0, rng.choice([1, 2, 9]), rows),
        lambda: rng.choice(["$x$", "<b>", "c"], rows),
        lambda: np.where(rng.random(rows) < 0.8, "", rng.exponential(size=rows).astype(str)),
        lambda: np.sort(rng.integers(1, 15, rows)),
    ]
    columns = {name: makers[rng.integers(5)]() for name in ("id_of_user", "day", "c")}
    columns["y"] = rng.exponential(size=rows).round(1) if seed % 2 else rng.choice(["p", "q", "r"], rows)
    columns["c"] = columns["y"] if seed % 4 > 1 else columns["c"]
    for options in ({"kind": "describe"}, {"model": "tree", "folds": 3}):
        found = put(course, columns, {"missing": "impute"}, **options).result()["findings"]
        assert ("c" in found.get("leak", {"columns": []})["columns"]) == (seed % 4 > 1)
