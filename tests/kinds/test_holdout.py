import numpy as np
import pytest
from odd_tables import odd_problem, sheet, table
from pytest import approx
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

SINE = {"generate": "sine", "n": 60}
PARTS = np.array(["train"] * 40 + ["test"] * 20)


def holdout(course, dataset, model="linear", **options):
    return course.experiment({"kind": "holdout", "model": model, **options}, dataset)


@pytest.mark.parametrize("seed", range(3))
def test_regression_agrees_with_scikit_learn(course, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(60, 3)), rng.normal(size=60)
    squares = (LinearRegression().fit(X[:40], y[:40]).predict(X) - y) ** 2
    result = holdout(course, table(X, y, PARTS), cost="half_mse").result()
    assert result["train"] == approx(squares[:40].mean() / 2)
    assert result["test"] == approx(squares[40:].mean() / 2)
    assert result["standard_error"] == approx(squares[40:].std(ddof=1) / 20**0.5 / 2)
    assert result["baseline"] == approx(((y[40:] - y[:40].mean()) ** 2).mean() / 2)


@pytest.mark.parametrize(
    ("model", "oracle"),
    [
        ("logistic", make_pipeline(StandardScaler(), LogisticRegression(C=1e12, tol=1e-10))),
        ({"estimator": "sklearn.svm.SVC", "options": {"C": 10}}, SVC(C=10)),
    ],
)
def test_classes_agree_with_scikit_learn_whatever_the_cost(course, model, oracle):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 2))
    y = np.where(X[:, 0] + rng.normal(size=60) > 0, "spam", "ham")
    wrong = oracle.fit(X[:40], y[:40]).predict(X) != y
    result = holdout(course, table(X, y, PARTS), model, cost="half_mse").result()
    assert (result["train"], result["test"]) == approx((wrong[:40].mean(), wrong[40:].mean()))


def test_a_short_table_is_worked_by_hand(course):
    # The line through (0, 1) and (2, 5) predicts 7 at x = 3, which is 3 too many.
    dataset = table(np.array([[0], [2], [3]]), [1, 5, 4], ["train", "train", "test"])
    text = holdout(course, dataset).text()
    assert course.result()["test"] == approx(9)
    assert course.result()["train"] == 0
    assert "3 3 4 testing" in text and "3 4 7 9" in text
    assert "rests on only 1 example" in text


def test_whole_numbers_are_the_same_target_as_with_a_point(course):
    X, y = np.arange(30)[:, None] % 7, np.arange(30) % 4
    assert holdout(course, table(X, y)).result() == holdout(course, table(X, y * 1.0)).result()


def test_names_follow_their_rows(course):
    dataset = table(np.array([[9], [1], [8], [2]]), ["spam", "ham", "spam", "ham"], ["train", "train", "test", "test"])
    text = holdout(course, dataset, {"name": "knn", "k": 1}).text()
    assert "3 spam spam no 4 ham ham no" in text


def test_a_small_test_set_is_noisier_than_a_large_one(course):
    dataset = {"generate": "plane", "n": 1000, "noise": 1}
    small, large = (holdout(course, dataset, test_size=size, repeats=200).result() for size in (10, 160))
    assert small["repeats"]["errors"][0] == small["test"]
    assert small["repeats"]["spread"] == approx(np.std(small["repeats"]["errors"], ddof=1))
    # The mean of m squared standard normal errors has a standard deviation of √(2/m).
    assert small["repeats"]["spread"] == approx((2 / 10) ** 0.5, rel=0.25)
    assert large["repeats"]["spread"] == approx((2 / 160) ** 0.5, rel=0.25)


@pytest.mark.parametrize("seed", range(5))
def test_noise_is_not_called_underfitting_but_a_line_on_a_sine_is(course, seed):
    noisy = {"generate": "plane", "noise": 5, "seed": seed}
    rare = {"generate": "blobs", "n": 400, "noise": 2, "shares": [0.95, 0.05], "seed": seed}
    assert "no sign of underfitting" in holdout(course, noisy).text()
    assert "no sign of underfitting" in holdout(course, rare, "logistic").text()
    assert "so the model underfits" in holdout(course, SINE | {"seed": seed}).text()


def test_the_reading_follows_the_result(course):
    assert "so the model overfits" in holdout(course, SINE | {"n": 400}, "tree").text()
    assert "no sign of overfitting" in holdout(course, {"generate": "plane", "noise": 0}).text()
    early = holdout(course, SINE, {"name": "mlp", "iterations": 1}).text()
    assert "stopped before converging" in early and "so the model underfits" not in early


@pytest.mark.parametrize(
    ("options", "cause", "line"),
    [
        ({"test_size": 0}, "greater than 0", 6),
        ({"test_size": 2.5}, "whole number of rows", 6),
        ({"test_size": 60}, "too few to train on", 6),
        ({"task": "classification"}, "does regression", 6),
        ({"model": "logistic"}, "continuous target, not classes", 5),
    ],
)
def test_bad_input_is_reported_at_its_line(course, options, cause, line):
    fault = holdout(course, SINE, **options).fault()
    assert cause in fault and fault.startswith(f"config.yaml:{line}:")


def test_a_fixed_split_cannot_be_repeated_and_one_class_cannot_be_learnt(course):
    X = np.arange(60.0)[:, None]
    assert "only one way" in holdout(course, table(X, X[:, 0], PARTS), repeats=3).fault()
    assert "nothing to tell apart" in holdout(course, table(X, ["a"] * 60), "logistic").fault()


def test_odd_input_is_written_out_or_refused(course):
    written = 0
    for dataset, options, pick in map(odd_problem, range(50)):
        written += bool(sheet(holdout(course, dataset, **options, test_size=pick(0.2, 0.5, 1), repeats=pick(1, 1, 3))))
    assert written > 25


def test_builds_without_the_result_on_the_question_sheet(course):
    holdout(course, {"generate": "blobs", "classes": 3, "dimensions": 3, "noise": 3}, "knn", repeats=5)
    assert course.build()["e.pdf"].startswith(b"%PDF")
    assert "misclassifies" in course.text() and "misclassifies" not in course.text(solutions=False)


@pytest.mark.parametrize(("mistakes", "suggested"), [(1, False), (3, True)])
def test_one_mistake_does_not_show_overfitting(course, mistakes, suggested):
    y = np.arange(60) % 2
    x = np.where(np.arange(60) >= 60 - mistakes, 1 - y, y)
    assert holdout(course, table(x[:, None], y, PARTS), "tree").result()["test"] == mistakes / 20
    assert ("so the model overfits" in course.text()) == suggested


def test_gaps_are_filled_from_the_training_rows_alone(course):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 2)) + 5 * (PARTS == "test")[:, None], rng.normal(size=60)
    X[::7, 0] = np.nan
    rows = [[*map(str, row), part] for *row, part in zip(*X.T.tolist(), y.tolist(), PARTS.tolist(), strict=True)]
    dataset = {"columns": ["a", "b", "y", "part"], "rows": rows, "split": "part", "missing": "impute"}
    fitted = make_pipeline(SimpleImputer(), LinearRegression()).fit(X[:40], y[:40])
    assert holdout(course, dataset).result()["test"] == approx(((fitted.predict(X[40:]) - y[40:]) ** 2).mean())


def test_a_model_with_a_wide_gap_is_not_sent_towards_more_flexibility(course):
    X, y = np.random.default_rng(0).normal(size=(60, 30)), np.random.default_rng(1).normal(size=60)
    holdout(course, table(X, y, PARTS))
    assert "look to the gap before" in course.text()
