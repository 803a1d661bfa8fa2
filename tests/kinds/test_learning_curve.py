import numpy as np
import pytest
from odd_tables import odd_problem, sheet, table
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import learning_curve

from mlreport.evaluation.curves import error_axis

SINE = {"generate": "sine", "n": 40}


def curve(course, dataset, model="linear", **options):
    return course.experiment({"kind": "learning_curve", "model": model, **options}, dataset)


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn(course, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(40, 2)), rng.normal(size=40)
    same = {"cv": [(np.arange(25), np.arange(25, 40))], "scoring": "neg_mean_squared_error"}
    _, train, validation = learning_curve(LinearRegression(), X, y, train_sizes=[3, 10, 25], **same)
    result = curve(course, table(X, y, ["train"] * 25 + ["val"] * 15), sizes=[25, 3, 10], shuffle=False).result()
    assert result["sizes"] == [3, 10, 25]
    assert result["train"] == approx(-train[:, 0])
    assert result["validation"] == approx(-validation[:, 0])


def test_a_file_sorted_by_class(course):
    dataset = table(np.r_[0:20, 100:120, 200:220][:, None], np.repeat(["a", "b", "c"], 20))
    nearest = {"name": "knn", "k": 1}
    assert curve(course, dataset, nearest, sizes=[3, 12, 48]).result()["validation"] == [0, 0, 0]
    assert "lack a class" not in course.text()
    in_order = curve(course, dataset, nearest, sizes=[3, 20, 48], shuffle=False).result()
    assert in_order["validation"] == approx([2 / 3, 1 / 3, 0])
    assert "of up to 20 examples, lack a class" in course.text()


@pytest.mark.parametrize("seed", range(4))
def test_more_rows_help_variance_and_not_bias(course, seed):
    assert curve(course, SINE, {"name": "linear", "degree": 10}, seed=seed).result()["more_data"] == "likely"
    assert "likely to help: the validation error has been falling" in course.text()
    assert curve(course, SINE | {"n": 200}, seed=seed).result()["more_data"] == "unlikely"
    assert "make the model more flexible" in course.text()
    noisy = curve(course, {"generate": "plane", "n": 200, "noise": 4}, seed=seed).text()
    assert "unlikely to help" in noisy and "make the model more flexible" not in noisy


def test_the_verdict_does_not_depend_on_units(course):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(50, 12)), rng.normal(size=50)
    assert {curve(course, table(X, y * unit)).result()["more_data"] for unit in (1e-12, 1, 1e12)} == {"likely"}


def test_too_little_to_go_on(course):
    assert curve(course, SINE, sizes=[20]).result()["more_data"] == "unclear"
    assert curve(course, SINE, validation_size=4).result()["more_data"] == "unclear"
    assert "cannot tell whether more data" in course.text()


def test_the_usual_sizes_start_where_the_model_can(course):
    sizes = curve(course, SINE, {"name": "knn", "k": 9}).result()["sizes"]
    assert (len(sizes), sizes[0], sizes[-1]) == (10, 9, 32)


@pytest.mark.parametrize(
    ("options", "cause", "line"),
    [
        ({"sizes": [5, 33]}, "from 32 training rows", 8),
        ({"model": "knn", "sizes": [9, 4]}, "needs at least 5", 8),
        ({"validation_size": 40}, "too few to train on", 6),
    ],
)
def test_bad_input_is_reported_at_its_line(course, options, cause, line):
    fault = curve(course, SINE, **options).fault()
    assert cause in fault and fault.startswith(f"config.yaml:{line}:")


def test_odd_input_is_written_out_or_refused(course):
    written = 0
    for dataset, options, pick in map(odd_problem, range(100, 150)):
        options |= {"folds": pick(2, "loo"), "sizes": pick(3, [1, 2]), "shuffle": pick(True, False)}
        written += bool(sheet(curve(course, dataset, **options)))
    assert written > 25


def test_builds(course):
    assert curve(course, SINE, {"name": "linear", "degree": 12}).build()["e.pdf"].startswith(b"%PDF")
    assert "axis is logarithmic" in course.text()


def test_a_falling_curve_on_few_rows_is_not_written_off(course):
    assert curve(course, SINE | {"n": 15, "noise": 0.3}, sizes=[2, 12]).result()["more_data"] == "possible"
    assert "too few validation examples to tell" in course.text()


def test_the_training_curve_stays_in_the_picture():
    assert error_axis([0, 0.02, 0.04], [6e5, 3, 12])["limits"][0] < 0.02
