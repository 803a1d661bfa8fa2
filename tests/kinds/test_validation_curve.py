import numpy as np
import pytest
from odd_tables import odd_problem, sheet, table
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

from mlreport.evaluation.estimates import Estimate
from mlreport.evaluation.reading import Yardstick
from mlreport.kinds.validation_curve.choosing import Contest

SINE = {"generate": "sine", "n": 40}
DEGREES = {"degree": {"from": 1, "to": 12}}
DOUBLING = {"lambda": {"from": 0.01, "times": 2, "count": 12}}
PARTS = ["train"] * 20 + ["val"] * 15 + ["test"] * 15
VARIED = {
    "linear": {"degree": [0, 1, 5]},
    "logistic": {"lambda": [10, 0]},
    "perceptron": {"shuffle": [True, False]},
    "tree": {"max_depth": ["none", 0, 1]},
    "knn": {"k": [1]},
    "forest": {"members": [1, 3]},
    "mlp": {"hidden": [1, [2, 2]]},
    "bagging": {"model": ["tree", {"name": "knn", "k": 1}]},
    "stacking": {"lambda": [1, 2]},
}


def curve(course, dataset, vary, model="linear", **options):
    return course.experiment({"kind": "validation_curve", "model": model, **options, "vary": vary}, dataset)


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn(course, seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (50, 1))
    y = np.sin(3 * X[:, 0]) + rng.normal(0, 0.3, 50)
    result = curve(course, table(X, y, PARTS), DOUBLING, {"name": "linear", "degree": 6}).result()
    Z = PolynomialFeatures(6, include_bias=False).fit_transform(X)
    Z = (Z - Z[:20].mean(axis=0)) / Z[:20].std(axis=0, ddof=1)
    penalties = 0.01 * 2.0 ** np.arange(12)
    squares = np.array([(Ridge(alpha).fit(Z[:20], y[:20]).predict(Z) - y) ** 2 for alpha in penalties])
    train, validation, test = (part.mean(axis=1) for part in np.split(squares, [20, 35], axis=1))
    assert result["train"] == approx(train)
    assert result["validation"] == approx(validation)
    assert (result["best"], result["test"]) == approx((penalties[validation.argmin()], test[validation.argmin()]))


@pytest.mark.parametrize("options", [{}, {"validation_size": 0.2, "trials": 5}])
def test_the_test_rows_affect_the_test_error_alone(course, options):
    X, y = np.linspace(-1, 1, 20)[:, None], np.random.default_rng(0).normal(size=20)

    def result(y):
        found = curve(course, table(X, y), {"degree": [0, 1, 2]}, **options).result()
        return {key: value for key, value in found.items() if not key.startswith("test")}

    before = result(y)
    assert sum(result(y + 50 * (np.arange(20) == row)) == before for row in range(20)) == 4


def test_without_test_rows(course):
    assert curve(course, SINE, DEGREES, test_size=0).result()["test"] is None
    assert "final test" not in course.text()


@pytest.mark.parametrize("seed", range(3))
def test_the_regions_lie_on_the_right_sides(course, seed):
    readings = curve(course, SINE | {"n": 30}, DEGREES, seed=seed).result()["readings"]
    assert (readings[0], readings[-1]) == ("underfits", "overfits")
    penalties = {"lambda": [0, 0.01, 1000]}
    readings = curve(course, SINE | {"n": 20}, penalties, {"name": "linear", "degree": 12}, seed=seed).result()[
        "readings"
    ]
    assert readings == ["overfits", "best", "underfits"]


@pytest.mark.parametrize("seed", range(8))
def test_noise_is_not_called_bias(course, seed):
    amounts = {"generate": "polynomial", "coefficients": [0], "noise": 1, "seed": seed}
    classes = {"generate": "blobs", "centres": [[0, 0], [0, 0]], "seed": seed}
    assert "underfits" not in curve(course, amounts, {"degree": [0, 1, 2, 3, 5]}).result()["readings"]
    assert "underfits" not in curve(course, classes, {"k": [1, 3, 9, 21]}, "knn").result()["readings"]


def test_neither_stopping_early_nor_a_small_ensemble_is_called_bias(course):
    assert curve(course, SINE, {"iterations": [1, 100]}, "mlp").result()["readings"] == ["stopped", "best"]
    assert "Stopped early at iterations = 1" in course.text()
    forest = curve(course, {"generate": "plane", "dimensions": 4}, {"members": [1, 20]}, "forest")
    assert forest.result()["readings"] == ["worse", "best"]
    assert "as members are added" in course.text()


def test_the_least_flexible_of_equals_wins(course):
    result = curve(course, {"generate": "plane", "noise": 0}, {"degree": [3, 2, 1, 0]}).result()
    assert (result["best"], result["test"]) == (1, 0)
    assert "shared by 2 other values" in course.text()


def test_an_estimator_s_option_is_read_by_its_training_error(course):
    model = {"estimator": "sklearn.svm.SVC"}
    result = curve(course, {"generate": "circles"}, {"gamma": [1e-4, 1, 1e4]}, model).result()
    assert result["readings"] == ["underfits", "best", "overfits"]


def test_a_validation_set_is_overfitted_by_use(course):
    # Every row's class is a coin toss, so any choice is wrong half the time on other rows.
    coins = {"generate": "blobs", "centres": [[0, 0], [0, 0]], "n": 300}
    reuse = curve(course, coins, {"k": {"from": 1, "to": 30}}, "knn", validation_size=10, trials=60).result()["reuse"]
    assert reuse["validation"][0] == reuse["fresh"][0]
    assert reuse["validation"] == sorted(reuse["validation"], reverse=True)
    assert reuse["fresh"][-1] == approx(0.5, abs=0.07)
    assert reuse["optimism"] == approx(reuse["fresh"][-1] - reuse["validation"][-1])
    assert reuse["optimism"] > 0.1
    assert "has been overfitted" in course.text()


@pytest.mark.parametrize(
    ("options", "vary", "cause", "line"),
    [
        ({}, {"degre": [1]}, "did you mean `degree`", 7),
        ({"folds": 3, "validation_size": 5}, DEGREES, "in place of `folds`", 6),
        ({"folds": 33}, DEGREES, "32 rows cannot be divided", 6),
        ({"trials": 3, "folds": "loo"}, DEGREES, "drawn at random", 6),
        ({"trials": 3, "folds": 2}, DEGREES, "too few to train on", 6),
    ],
)
def test_bad_input_is_reported_at_its_line(course, options, vary, cause, line):
    fault = curve(course, SINE, vary, **options).fault()
    assert cause in fault and fault.startswith(f"config.yaml:{line}:")


def test_conventions_give_way_where_they_do_not_apply(course):
    options = {"kind": "validation_curve", "model": "linear", "vary": {"degree": [1, 3]}, "folds": "loo"}
    conventions = {"task": "classification", "repeats": 3, "validation_size": 5}
    assert (
        course.experiment(options, SINE).result() == course.experiment(options, SINE, conventions=conventions).result()
    )


def test_a_degree_of_millions_of_columns_is_refused(course):
    assert "use a lower degree" in curve(course, {"generate": "plane", "dimensions": 30}, {"degree": [1, 9]}).fault()


def test_odd_input_is_written_out_or_refused(course):
    written = 0
    for dataset, options, pick in map(odd_problem, range(150, 200)):
        name = options["model"] if isinstance(options["model"], str) else options["model"]["name"]
        options |= pick({"folds": 2}, {"folds": "loo"}, {"validation_size": 1, "trials": 2})
        written += bool(sheet(curve(course, dataset, VARIED[name], **options, test_size=pick(0, 0.2))))
    assert written > 25


def test_many_rows_make_a_small_site(course):
    site = curve(course, {"generate": "plane", "n": 20_000}, {"degree": [0, 1]}).build()
    assert sum(len(content) for name, content in site.items() if name.endswith(".svg") or name == "e.html") < 300_000
    assert site["e.pdf"].startswith(b"%PDF")


def reading(train, held, winner, freer, rows):
    def estimate(train, held):
        error = (held * (1 - held) / (rows - 1)) ** 0.5
        losses = np.random.default_rng(round(held * rows)).permutation(rows) < round(held * rows)
        return Estimate(np.array([train]), np.array([held]), losses * 1.0, error, classes=True)

    contest = Contest(estimate(*winner), Yardstick(estimate(0.5, 0.5), None, rows, one_split=False))
    return contest.readings([estimate(train, held)], [freer])[0]


def test_a_few_mistakes_behind_a_lucky_winner_is_not_underfitting():
    assert reading(0.1, 5 / 30, winner=(0, 1 / 30), freer=False, rows=30) == "worse"
    assert reading(0.1, 5 / 30, winner=(0, 1 / 30), freer=False, rows=300) == "underfits"


def test_a_worse_value_with_a_far_wider_gap_overfits():
    assert reading(0.01, 0.14, winner=(0.11, 0.115), freer=True, rows=266) == "overfits"
    assert reading(0.11, 0.14, winner=(0.11, 0.115), freer=True, rows=266) == "worse"


def test_a_winner_below_the_noise_is_called_optimistic(course):
    coins = {"generate": "blobs", "centres": [[0, 0], [0, 0]], "n": 100}
    tried = curve(course, coins, {"k": {"from": 1, "to": 30}}, "knn", validation_size=10, seed=1)
    assert tried.result()["best_validation"] < 0.35
    assert "so it is optimistic" in course.text()
