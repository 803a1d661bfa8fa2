import random

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from mlreport.kinds import perceptron_vs_logistic

TOY = [[0, 0, 0], [0, 1, 1], [1, 1, 1]]
XOR = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]


def compare(course, rows, **options):
    columns = [f"x{j}" for j in range(1, len(rows[0]))] + ["y"]
    return course.experiment({"kind": "perceptron_vs_logistic"} | options, {"columns": columns, "rows": rows})


def test_both_routes_reach_scikit_learns_fit(course):
    rng = np.random.default_rng(0)
    X = rng.normal(5, 3, (60, 2)).round(2)
    y = X[:, 0] - X[:, 1] + rng.normal(0, 4, 60) > 0
    fit = LogisticRegression(C=1e12, tol=1e-12).fit((X - X.mean(axis=0)) / X.std(axis=0, ddof=1), y)
    wanted = [*fit.intercept_, *fit.coef_[0]]
    result = compare(course, np.column_stack([X, y]).tolist()).result()
    assert result["same"]
    for run in ("sigmoid", "logistic", "best"):
        assert result[run]["weights"] == pytest.approx(wanted, abs=1e-4)
    assert result["sigmoid_online"]["weights"] == pytest.approx(wanted, abs=0.1)
    assert result["step"]["weights"] != pytest.approx(wanted, abs=0.3)
    assert "not linearly separable" in course.text()


def test_one_epoch_by_hand(course):
    # Standardised, x is −1, 0 and 1. The sigmoid outputs a half, and the step 0, for every row.
    result = compare(course, [[1, 0], [2, 1], [3, 1]], learning_rate=3, epochs=1).result()
    assert result["sigmoid"]["weights"] == pytest.approx([0.5, 1])
    assert result["step"]["weights"] == pytest.approx([2, 1])


def test_agreement_is_measured(course, monkeypatch):
    slope = perceptron_vs_logistic.likelihood_slope
    monkeypatch.setattr(perceptron_vs_logistic, "likelihood_slope", lambda *given: 1.001 * slope(*given))
    assert not compare(course, TOY).result()["same"]
    assert "And they do not" not in course.text()


def test_separable_rows_have_no_best_fit(course):
    assert compare(course, TOY).result()["best"] is None
    assert "it has converged" in course.text()
    assert "it has converged" not in course.text(solutions=False)


def test_bad_input_is_refused(course):
    assert "nothing to tell apart" in compare(course, [[1, 1], [2, 1]]).fault()
    assert "too long" in compare(course, XOR * 100, epochs=20_000).fault()


def test_odd_inputs_are_written_up(course):
    rng = random.Random(0)
    for _ in range(25):
        width, cells = rng.choice([1, 2, 6]), rng.choice([[0], [0, 1], [1e9, -1e-9, 3], ["red", "blue"]])
        labels = rng.choice([[0, 1], ["$$", "<=50K"], ["a", "b", "c"]]) * rng.choice([1, 2, 8])
        rows = [[*rng.choices(cells, k=width), label] for label in labels]
        compare(course, rows, epochs=rng.choice([1, 30]), learning_rate=rng.choice([0.001, 1, 1e6]))
        assert "difference of route" in course.text()


def test_it_builds(course):
    assert "e.pdf" in compare(course, XOR).build()
