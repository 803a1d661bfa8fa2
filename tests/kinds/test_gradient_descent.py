import random
from fractions import Fraction

import numpy as np
import pytest
from legible import assert_legible
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier, SGDRegressor
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

LINE = [[1, 1], [2, 2], [3, 3]]
FIVE = [[1, 1], [2, 3], [4, 3], [3, 2], [5, 5]]
MIXED = [[1, 0], [2, 1], [3, 0], [4, 1]]


def descend(course, rows, **options):
    columns = [f"x{j}" for j in range(1, len(rows[0]))] + ["y"]
    return course.experiment({"kind": "gradient_descent"} | options, {"columns": columns, "rows": rows})


def random_rows(seed, logistic):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 2)).round(2)
    y = (X @ [1, -1] + rng.normal(size=30) * 2).round(2)
    y = (y > 0) * 1.0 if logistic else y
    return X, y, np.column_stack([X, y]).tolist()


def test_online_steps_match_brownlees_worked_example(course):
    result = descend(course, FIVE, learning_rate=0.01, epochs=4, update="online", cost="half_mse").result()
    assert result["weights"] == pytest.approx([0.23089749105, 0.79043861018])


def test_a_logistic_step_matches_jurafsky_and_martin(course):
    result = descend(course, [[3, 2, 1]], model="logistic", learning_rate=0.1).result()
    assert result["gradient_before"] == [-0.5, -1.5, -1]
    assert result["weights"] == pytest.approx([0.05, 0.15, 0.1])
    assert "no minimum" in course.text()


def test_terms_that_cancel_leave_no_rounding(course):
    descend(course, [[1, 1, 0], [1, 1, 1]], model="logistic", weights=[0.1, 0.2, -0.3])
    assert course.result()["gradient_before"] == [0, 0, 0]
    assert "10⁻" not in course.text()


def test_short_work_is_exact(course):
    # By hand: the errors are −1, −2 and −3, so the gradient is (2/3)(−6, −14).
    descend(course, LINE, expect={"weights": ["2/5", "14/15"], "cost_before": "14/3", "best_weights": [0, 1]})
    course.ok("check")


@pytest.mark.parametrize("penalty", [0, 2.5])
def test_long_runs_reach_scikit_learns_fit(course, penalty):
    X, y, rows = random_rows(1, False)
    fit = Ridge(alpha=penalty).fit(PolynomialFeatures(2, include_bias=False).fit_transform(X), y)
    result = descend(
        course, rows, model={"name": "linear", "degree": 2, "lambda": penalty}, epochs=3000, learning_rate=0.05
    ).result()
    assert result["status"] == "converged"
    for key in ("weights", "best_weights"):
        assert result[key] == pytest.approx([fit.intercept_, *fit.coef_])

    X, y, rows = random_rows(2, True)
    fit = LogisticRegression(C=1 / penalty if penalty else 1e12, tol=1e-12).fit(X, y)
    result = descend(course, rows, model={"name": "logistic", "lambda": penalty}, learning_rate=1, epochs=999).result()
    assert result["status"] == "converged"
    for key in ("weights", "best_weights"):
        assert result[key] == pytest.approx([*fit.intercept_, *fit.coef_[0]], abs=1e-6)


@pytest.mark.parametrize("logistic", [False, True])
def test_online_epochs_match_scikit_learns(course, logistic):
    X, y, rows = random_rows(3, logistic)
    how = {"learning_rate": "constant", "eta0": 0.05, "max_iter": 7, "tol": None, "shuffle": False, "alpha": 3 / 30}
    fit = (SGDClassifier("log_loss", **how) if logistic else SGDRegressor(**how)).fit(X, y)
    model = {"name": "logistic" if logistic else "linear", "lambda": 3}
    result = descend(course, rows, model=model, learning_rate=0.05, epochs=7, update="online", cost="half_mse").result()
    assert result["weights"] == pytest.approx([*fit.intercept_, *fit.coef_.ravel()])


@pytest.mark.parametrize(
    ("rows", "options", "status", "words"),
    [
        (LINE, {"learning_rate": 10, "epochs": 5}, "diverges", "a smaller rate will"),
        (LINE, {"learning_rate": 10, "epochs": 5000}, "diverges", "overflow"),
        (LINE, {"learning_rate": 0.181, "weights": [5, -1.1]}, "diverges", "has not risen yet"),
        (LINE, {"learning_rate": 0.18, "epochs": 50}, "stopped", "as close as you please"),
        (LINE, {"learning_rate": 10, "epochs": 99, "weights": [0, 1]}, "converged", "as it was at the start"),
        (LINE, {"learning_rate": 1, "epochs": 900, "update": "online"}, "diverges", "overflow"),
        ([[-1, 1], [1, 3]], {"learning_rate": 1, "epochs": 9}, "stopped", "bounce from side to side"),
        ([[1, 1, 2], [2, 2, 4]], {"learning_rate": 0.05, "epochs": 9000}, "converged", "do not determine"),
        (FIVE, {"learning_rate": 0.01, "epochs": 5000, "update": "online"}, "settled", "circle the minimum"),
        (MIXED, {"model": "logistic", "learning_rate": 20, "epochs": 50}, "overshoots", "steps are too long"),
        (MIXED, {"model": {"name": "logistic", "lambda": 9}, "learning_rate": 2, "epochs": 9}, "diverges", "past zero"),
        ([[1, 0], [2, 0], [2, 1], [3, 1]], {"model": "logistic", "epochs": 50}, "stopped", "no minimum"),
    ],
)
def test_the_outcome_is_named_and_explained(course, rows, options, status, words):
    result = descend(course, rows, **options).result()
    assert result["status"] == status
    assert (result["weights"] is None) == (words == "overflow")
    assert words in course.text()
    assert words not in course.text(solutions=False)


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (LINE, {"model": "tree"}, "not `tree`"),
        (LINE, {"model": "logistic"}, "two classes"),
        (LINE, {"weights": [1]}, "needs 2"),
        (LINE, {"learning_rate": 0}, "above 0"),
        (LINE, {"learning_rate": "1e99"}, "beyond"),
        ([[1, "a"], [2, "b"]], {}, "holds text"),
        ([[1, 2, 3, 4], [2, 3, 5, 7]], {"model": {"name": "linear", "degree": 30}}, "terms"),
        (MIXED * 10, {"model": "logistic", "update": "online", "epochs": 100_000}, "too long"),
    ],
)
def test_bad_input_is_refused(course, rows, options, words):
    assert words in descend(course, rows, **options).fault()


def test_odd_inputs_print_true_equations(course):
    rng = random.Random(0)
    for _ in range(40):
        name, width = rng.choice(["linear", "logistic"]), rng.choice([1, 1, 2, 9])
        cells = rng.choice([[0], [0, 1], [-2, 0.5, "1/3", 7], [1e9, 1e-9, 0]])
        rows = [[*rng.choices(cells, k=width), rng.randint(0, 1)] for _ in range(rng.choice([1, 2, 4, 7, 35]))]
        model = {"name": name, "degree": rng.choice([0, 1, 1, 2]), "lambda": rng.choice([0, 0, 0.5])}
        options = {"epochs": rng.choice([1, 2, 30]), "update": rng.choice(["batch", "online"])}
        options["reduction"], options["cost"] = rng.choice(["mean", "sum"]), rng.choice(["mse", "half_mse"])
        size = PolynomialFeatures(model["degree"]).fit([[0] * width]).n_output_features_
        options["weights"] = rng.choices([0, 0.3, -1, "2/3"], k=size)
        descend(course, rows, model=model, learning_rate=rng.choice([1e-9, 0.1, 1, 1e20]), **options)
        assert_legible(course)


@pytest.mark.parametrize("name", ["linear", "logistic"])
def test_a_summed_cost_is_descended_as_numpy_would(course, name):
    X, y, rows = random_rows(4, name == "logistic")
    X, w, options = np.insert(X, 0, 1, axis=1), np.zeros(3), {"learning_rate": 0.01, "epochs": 40, "cost": "half_mse"}
    output = expit if name == "logistic" else np.positive
    for _ in range(40):
        w = w - 0.01 * (X.T @ (output(X @ w) - y) + 2 * w * [0, 1, 1])
    loss = log_loss(y, expit(X @ w), normalize=False) if name == "logistic" else sum((X @ w - y) ** 2) / 2
    result = descend(course, rows, model={"name": name, "lambda": 2}, reduction="sum", **options).result()
    assert [*result["weights"], result["cost_after"]] == pytest.approx([*w, loss + w[1:] @ w[1:]])


@pytest.mark.parametrize("seed", range(12))
def test_the_blanks_agree_with_the_result(course, seed):
    dice = random.Random(seed)
    name = ["linear", "logistic"][seed % 2]
    options = {"update": dice.choice(["batch", "online"]), "reduction": dice.choice(["mean", "sum"]), "epochs": 2}
    options |= {"cost": dice.choice(["mse", "half_mse"]), "weights": [0.5, -1, 0.2], "learning_rate": 0.01}
    rows = (random_rows(seed, name == "logistic")[2] * 5)[: [3, 150][seed % 3 == 0]]
    result = descend(course, rows, model={"name": name, "lambda": dice.choice([0, 2])}, **options).result()
    blanks = {one.attrs["name"]: one.attrs["key"]["value"] for one in reversed(course.tree().find("blank"))}
    last = result["steps"][1 if options["update"] == "batch" else 5]
    assert blanks["cost"] == pytest.approx(result["cost_before"])
    assert [blanks[f"gradient{j}"] for j in range(3)] == pytest.approx(result["gradient_before"])
    assert [blanks[f"weight{j}"] for j in range(3)] == pytest.approx(last["weights"])


def test_versions_differ_and_their_keys_are_right(course):
    versions = descend(course, [[1, 2], [2, 3], [3, 5], [4, 4]], learning_rate=0.05).versions(range(40))
    assert len({str(one.given["x"] + one.given["y"]) for one in versions}) >= 38
    for one in versions:
        xs, ys = [x for [x] in one.given["x"]], one.given["y"]
        pace = Fraction(1, 20) * 2 / 4
        assert one.result["weights"] == [pace * sum(ys), pace * sum(x * y for x, y in zip(xs, ys, strict=True))]
        assert one.result["status"] == "stopped"


def test_it_builds(course):
    options = {"kind": "gradient_descent", "learning_rate": 10, "epochs": 500}
    assert "e.pdf" in course.experiment(options, {"columns": ["x", "y"], "rows": LINE}, solutions="hidden").build()


def test_the_logistic_cost_has_a_minimum_unless_a_boundary_parts_the_classes(course):
    rng = np.random.default_rng(0)
    for _ in range(40):
        x, y = rng.integers(0, 5, (7, 2)), np.array([0, 1, *rng.integers(0, 2, 5)])
        margins = np.insert(x, 0, 1, axis=1) * (2 * y[:, None] - 1)
        parted = linprog(-margins.sum(axis=0), -margins, np.zeros(7), bounds=(-1, 1)).fun < -1e-6
        result = descend(course, np.column_stack([x, y]).tolist(), model="logistic").result()
        assert (result["best_cost"] is None) == parted
