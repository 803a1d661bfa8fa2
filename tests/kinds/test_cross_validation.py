import numpy as np
import pytest
from odd_tables import odd_problem, sheet, table
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

THREE = {"columns": ["x1", "y"], "rows": [[0, 2], [2, 2], [3, 1]]}


def validate(course, dataset, model="linear", **options):
    return course.experiment({"kind": "cross_validation", "model": model, **options}, dataset)


def test_leave_one_out_by_hand(course):
    # Freakonometrics' three points: the squared errors are 4, 4/9 and 1.
    result = validate(course, THREE, folds="loo").result()
    assert [fold["validation"] for fold in result["folds"]] == approx([4, 4 / 9, 1])
    assert result["validation"] == approx(49 / 27)
    assert "4 − x" in course.text() and "1.815" in course.text()
    assert "1.815" not in course.text(solutions=False)


@pytest.mark.parametrize("seed", range(3))
def test_the_folds_on_the_sheet_give_the_errors_in_scikit_learn(course, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(14, 2)), rng.normal(size=14)
    result = validate(course, table(X, y), folds=4, seed=seed).result()
    [solved] = course.versions([0])
    folds = PredefinedSplit([row["part"] for row in solved.given["listing"]])
    scores = cross_validate(
        LinearRegression(), X, y, cv=folds, scoring="neg_mean_squared_error", return_train_score=True
    )
    assert [fold["validation"] for fold in result["folds"]] == approx(-scores["test_score"])
    assert result["train"] == approx(-scores["train_score"].mean())
    assert result["spread"] == approx(scores["test_score"].std(ddof=1))


def test_classes_agree_with_scikit_learn(course):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 2)) * [1, 100], rng.choice(["a", "b"], 30)
    scores = cross_validate(make_pipeline(StandardScaler(), KNeighborsClassifier(3)), X, y, cv=LeaveOneOut())
    result = validate(course, table(X, y), {"name": "knn", "k": 3}, folds="loo").result()
    assert result["validation"] == approx(1 - scores["test_score"].mean())


def test_folds_keep_the_shares_of_a_sorted_file(course):
    dataset = table(np.arange(50.0)[:, None], ["common"] * 40 + ["rare"] * 10)
    result = validate(course, dataset, {"name": "logistic", "degree": 0}).result()
    assert [fold["validation"] for fold in result["folds"]] == approx([0.2] * 5)
    assert "Every fold gives the same error" in course.text()


def test_cross_validation_is_steadier_than_one_fold(course):
    result = validate(course, {"generate": "sine", "n": 60}, repeats=40).result()
    assert result["validation"] == approx(np.mean(result["repeats"]["errors"]))
    assert 0 < result["repeats"]["spread"] < result["spread"] / 3


def test_a_split_column_replaces_the_folds_and_hides_its_test_rows(course):
    parts = ["train", "train", "val", "test"]
    results = [validate(course, table(np.c_[[0, 2, 3, 4]], [1, 5, 4, y], parts), folds=9).result() for y in (0, 99)]
    assert results[0] == results[1]
    assert results[0]["validation"] == approx(9)


def test_a_course_s_own_estimator(course):
    course.write(
        "mine.py",
        """
        class Zero:
            def fit(self, X, y): ...
            def predict(self, X): return [0] * len(X)
        """,
    )
    assert validate(course, THREE, {"estimator": "mine.Zero"}, folds=3, task="regression").result()["validation"] == 3
    assert "the estimator mine.Zero" in course.text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"folds": 4}, "cannot be divided into 4 folds"),
        ({"folds": 1}, "`folds`"),
        ({"repeats": 2, "folds": 3}, "one way"),
    ],
)
def test_bad_input_is_reported_at_its_line(course, options, cause):
    fault = validate(course, THREE, **options).fault()
    assert cause in fault and fault.startswith("config.yaml:6:")


def test_a_class_of_one_row_is_named(course):
    assert "`odd` has only one row" in validate(course, table(np.c_[0:9], ["a"] * 8 + ["odd"]), "logistic").fault()


def test_odd_input_is_written_out_or_refused(course):
    written = 0
    for dataset, options, pick in map(odd_problem, range(50, 100)):
        written += bool(sheet(validate(course, dataset, **options, folds=pick(2, 3, "loo"), repeats=pick(1, 1, 2))))
    assert written > 25


def test_builds(course):
    assert validate(course, {"generate": "moons"}, "logistic", repeats=3).build()["e.pdf"].startswith(b"%PDF")


def test_a_table_that_is_printed_has_its_predictions_written_out(course):
    validate(course, table(np.arange(14.0)[:, None], np.arange(14.0) ** 2), folds="loo")
    assert "predicted by the fit that left it out" in course.text()
