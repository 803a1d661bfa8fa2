import random

import numpy as np
import pytest
from legible import assert_legible
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.preprocessing import PolynomialFeatures

LINE = [[1, 2], [2, 3], [3, 5], [4, 4], [5, 7]]
TWICE = [[1, 2, 2], [2, 4, 3], [3, 6, 5], [4, 8, 4]]


def fit(course, rows, **options):
    columns = [*(f"x{j}" for j in range(1, len(rows[0]))), "y"]
    return course.experiment({"kind": "least_squares", **options}, {"columns": columns, "rows": rows})


def drawn(seed):
    dice = random.Random(seed)
    width, values = dice.randint(1, 3), dice.choice([[0, 1], [-2, -1, 0, 1, 2, 3], [0], [0.5, -1.25, 2.1, 7]])
    rows = [[*dice.choices(values, k=width), dice.choice([*values, 4])] for _ in range(dice.choice([1, 2, 4, 7, 35]))]
    options = {"degree": dice.choice([1, 1, 2]), "lambda": dice.choice([0, 0, 0.5]), "intercept": dice.random() < 0.7}
    options["cost"] = ["mse", "half_mse", "mae"][seed % 3]
    return rows, options | {"query": dice.choices([-1, 0, 2], k=width)}


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_the_pseudoinverse_and_ridge_and_prints_true_equations(course, seed):
    rows, options = drawn(seed)
    result = fit(course, rows, **options).result()
    table, intercept = np.array(rows, dtype=float), options["intercept"]
    terms = PolynomialFeatures(options["degree"], include_bias=intercept)
    X, y = terms.fit_transform(table[:, :-1]), table[:, -1]
    weights = np.linalg.pinv(X, rcond=1e-11) @ y
    if options["lambda"]:
        ridge = Ridge(alpha=options["lambda"], fit_intercept=intercept).fit(X[:, int(intercept) :], y)
        weights = np.array([ridge.intercept_] * intercept + list(ridge.coef_))
    assert result["weights"] == pytest.approx(weights, abs=1e-7)
    assert result["rank"] == np.linalg.matrix_rank(X)
    assert result["sse"] == pytest.approx(((y - X @ weights) ** 2).sum(), abs=1e-7)
    assert result["mae"] == pytest.approx(mean_absolute_error(y, X @ weights), abs=1e-7)
    assert result["prediction"] == pytest.approx(terms.transform([options["query"]])[0] @ weights, abs=1e-6)
    assert result["r2"] == (pytest.approx(r2_score(y, X @ weights), abs=1e-7) if np.ptp(y) else None)
    assert_legible(course)


def test_anscombes_first_set_gives_his_line(course):
    """Anscombe (1973), Graphs in Statistical Analysis: y = 3 + 0.5x, and R² = 0.667."""
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
    result = fit(course, [list(pair) for pair in zip(x, y, strict=True)]).result()
    assert [*result["weights"], result["r2"]] == pytest.approx([3, 0.5, 0.667], abs=5e-4)


def test_basis_functions_match_numpy(course):
    x, y = np.array(LINE).T
    X = np.column_stack([x**0, np.cos(x), np.log(x), 1 / (x + 1)])
    result = fit(course, LINE, basis=["cos(x1)", "ln(x1)", "1/(x1 + 1)"], query=[1]).result()
    X[:, 1:3] = X[:, 1:3].round(4)
    assert result["weights"] == pytest.approx(np.linalg.lstsq(X, y)[0])
    assert result["prediction"] == result["fitted"][0]
    assert_legible(course)
    assert len({str(one.result["weights"]) for one in course.versions(range(4))}) > 1


@pytest.mark.parametrize(("times", "penalty"), [(1, 0), (1, 2), (50, 0)])
def test_sxy_over_sxx_gives_scikit_learns_line(course, times, penalty):
    table = np.array(LINE * times)
    ridge = Ridge(alpha=penalty).fit(table[:, :1], table[:, 1])
    fit(course, table.tolist(), method="sums", **{"lambda": penalty})
    blanks = {one.attrs["name"]: one.attrs["key"]["value"] for one in course.tree().find("blank")}
    assert [blanks["sxx"], blanks["sxy"]] == pytest.approx(np.cov(table.T, ddof=0)[0] * len(table))
    assert [blanks["weight0"], blanks["weight1"]] == pytest.approx([ridge.intercept_, *ridge.coef_])
    assert_legible(course)


def test_a_singular_matrix_is_explained_and_the_shortest_solution_is_exact(course):
    fit(course, TWICE, query=[1, 1], expect={"weights": ["3/2", "4/25", "8/25"], "unique": False}).ok("check")
    assert "singular" in course.text()
    assert "could predict any value" in course.text()
    assert "singular" not in course.text(solutions=False)
    assert "predicts the same" in fit(course, TWICE, query=[2.5, 5]).text()
    assert "The penalty makes the matrix invertible" in fit(course, TWICE, **{"lambda": 1}).text()


def test_the_reading_follows_the_result(course):
    assert "is undefined" in fit(course, [[1, 2], [2, 2]]).text()
    assert "could have done so for any targets" in fit(course, [[1, 2], [2, 5]]).text()
    assert "It is negative" in fit(course, [[1, 9], [5, 8]], intercept=False).text()
    assert "extrapolation" in fit(course, LINE, query=[9]).text()
    assert "extrapolation" not in fit(course, LINE, query={"x1": 2}).text()


def test_degree_zero_is_the_mean_and_the_cost_can_be_halved(course):
    result = fit(course, LINE, degree=0, cost="half_mse").result()
    assert (result["weights"], result["mse"], result["error"]) == ([4.2], 2.96, 1.48)
    assert_legible(course)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([[1, "a"], [2, "b"]], {}, "needs a target of numbers"),
        ([["a", 1], ["b", 2]], {}, "holds text"),
        (LINE, {"lambda": -1}, "config.yaml:5: `lambda` should be 0 or more"),
        (LINE, {"degree": 0, "intercept": False}, "config.yaml:6: a model of degree 0"),
        (TWICE, {"degree": 9}, "config.yaml:5: X would have 55 columns"),
        ([["1e90", 1], [1, 2]], {"degree": 20}, "too many to work with exactly"),
        (LINE, {"basis": ["ln(x1 - 1)"]}, "config.yaml:6: this takes the logarithm of zero"),
        (LINE, {"basis": ["x1", "sin(z)"]}, "config.yaml:7: `z` is neither"),
        (LINE, {"basis": ["x1"], "degree": 2}, "both say"),
        (TWICE, {"method": "sums"}, "config.yaml:5: Sxy/Sxx is for a line"),
        (LINE, {"query": [1, 2]}, "config.yaml:5: `query` needs one value"),
    ],
)
def test_bad_input_is_a_clear_fault(course, rows, options, message):
    assert message in fit(course, rows, **options).fault("run")


@pytest.mark.parametrize("rows", [LINE, TWICE])
def test_versions_differ_and_keep_the_rank_and_simple_weights(course, rows):
    versions = fit(course, rows).versions(range(20))
    assert len({str(one.result["moments"]) for one in versions}) >= 17
    for one in versions:
        assert (one.result["rank"], len(one.given["x"])) == (2, len(rows))
        assert all(50 % weight.denominator == 0 for weight in one.result["weights"])


def test_a_degenerate_problem_still_has_versions(course):
    for one in fit(course, [[0, 0, 3], [1, 0, 3], [0, 1, 3], [1, 1, 3]], degree=2).versions(range(2)):
        assert (one.result["r2"], one.result["rank"]) == (None, 4)


def test_a_long_table_stays_and_its_query_remains_an_extrapolation(course):
    versions = fit(course, [[x, x % 7] for x in range(40)], query=[50]).versions(range(6))
    assert len({one.given["query"][0] for one in versions}) > 1
    assert all(one.given["query"][0] > 39 for one in versions)


def test_it_builds(course):
    options = {"kind": "least_squares", "degree": 2, "query": [6]}
    course.experiment(options, {"columns": ["x", "y"], "rows": LINE}, solutions="hidden")
    assert {"e.html", "e.pdf"} <= course.build().keys()
