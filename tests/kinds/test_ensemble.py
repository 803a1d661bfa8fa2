import random

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import RandomForestRegressor, StackingRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

SINE = {"generate": "sine", "n": 40, "noise": 0.3}
CONSTANT = {"name": "linear", "degree": 0}


def run(course, dataset, **options):
    return course.experiment({"kind": "ensemble"} | options, dataset).result()


def test_bagging_a_mean_follows_the_closed_form(course):
    """For rows of variance v, the training set gives a member a variance of v/n, and its bootstrap (n − 1)v/n²."""
    found = run(course, SINE | {"n": 10}, model=CONSTANT, members=[1, 2, 8], resamples=3000)
    shared, own = 0.59 / 10, 0.59 * 9 / 100
    assert found["variance"] == approx([shared + own / size for size in (1, 2, 8)], rel=0.07)
    assert found["predicted"] == approx(found["variance"], rel=0.05)
    assert found["independent"] == approx([(shared + own) / size for size in (1, 2, 8)], rel=0.07)
    assert found["correlation"] == approx(10 / 19, abs=0.03)
    assert found["bias2"] == approx([0.5] * 3, abs=0.002)
    assert found["single"]["variance"] == approx(shared, rel=0.07)
    assert found["error"] == approx(found["total"], rel=0.01)


def test_a_forest_agrees_with_scikit_learn(course):
    rng = np.random.default_rng(0)
    points, slopes = rng.uniform(-1, 1, (1500, 3)), np.array([2, -1, 2])
    forest = RandomForestRegressor(8, max_features=2, random_state=np.random.RandomState(0))
    sets = [(x, x @ slopes + rng.normal(0, 0.5, 40)) for x in rng.uniform(-1, 1, (60, 40, 3))]
    fits = np.array([forest.fit(x, y).predict(points) for x, y in sets])
    variance = fits.var(axis=0, ddof=1).mean()
    plane = {"generate": "plane", "dimensions": 3, "n": 40, "noise": 0.5}
    found = run(course, plane, method="forest", members=[8], resamples=60)
    assert "only 2 of the 3 features" in course.text()
    assert found["variance"][0] == approx(variance, rel=0.1)
    assert found["bias2"][0] == approx(np.mean((fits.mean(axis=0) - points @ slopes) ** 2) - variance / 60, rel=0.2)
    assert found["correlation"] < run(course, plane, members=[8], resamples=60)["correlation"]


def test_stacking_agrees_with_scikit_learn(course):
    rng, grid = np.random.default_rng(0), np.linspace(-1, 1, 201)[:, None]
    learners = [("a", LinearRegression()), ("b", DecisionTreeRegressor())]
    stack = StackingRegressor(learners, make_pipeline(StandardScaler(), Ridge(1)))
    sets = [(x, np.sin(np.pi * x[:, 0]) + rng.normal(0, 0.3, 40)) for x in rng.uniform(-1, 1, (50, 40, 1))]
    error = np.mean([(stack.fit(x, y).predict(grid) - np.sin(np.pi * grid[:, 0])) ** 2 for x, y in sets])
    found = run(course, SINE, method="stacking", models=["linear", "tree"], resamples=200)
    assert found["bias2"] + found["variance"] == approx(error, rel=0.12)
    assert found["learners"][0]["bias2"] == approx(0.5 - 3 / np.pi**2, rel=0.02)
    assert (found["members"], found["best"], len(found["weights"])) == (["linear", "tree"], 2, 3)


def test_a_stack_on_a_table_is_not_fooled_by_a_learner_that_memorises(course):
    rows = np.random.default_rng(0).normal(size=(300, 2)).round(4).tolist()
    found = run(
        course, {"columns": ["x", "y"], "rows": rows}, method="stacking", models=[CONSTANT, "tree"], resamples=30
    )
    assert found["bias2"] is found["noise"] is None
    assert found["total"] < 0.6 * found["learners"][1]["total"]


def test_learners_that_are_the_same_are_fully_correlated(course):
    found = run(course, SINE, method="stacking", models=["linear", "linear"], resamples=20)
    assert found["correlation"] == approx(1)


@pytest.mark.parametrize("positive", [0, 1])
def test_a_good_learner_gets_a_positive_weight_whichever_class_is_positive(course, positive):
    blobs = {"generate": "blobs", "n": 200, "positive": positive}
    constant, weight, _ = run(course, blobs, method="stacking", models=["knn", "knn"], resamples=10)["weights"]
    assert weight > 0 and constant == approx(-weight, rel=0.2)


def test_the_bootstrap_sample_is_written_out(course):
    drawn = run(course, SINE | {"n": 5}, members=[1, 3], resamples=10)["bootstrap"]
    assert drawn["expected_share"] == approx(1 - 0.8**5)
    assert len(drawn["rows"]) == 5 and drawn["left_out"] == len({1, 2, 3, 4, 5} - set(drawn["rows"]))
    assert "drew examples " + ", ".join(map(str, drawn["rows"])) in course.text(solutions=False)


@pytest.mark.parametrize(
    ("dataset", "options", "sentence"),
    [
        (SINE, {"members": [1, 20]}, "Here it was worth it"),
        (SINE | {"n": 4}, {"model": CONSTANT, "members": [2], "resamples": 500}, "Here it did harm"),
        (SINE | {"n": 400}, {"model": "linear", "members": [5]}, "little difference"),
        ({"generate": "plane", "n": 40, "noise": 0}, {"model": "linear", "members": [3]}, "no variance for averaging"),
    ],
)
def test_the_reading_follows_the_result(course, dataset, options, sentence):
    course.experiment({"kind": "ensemble", "resamples": 20} | options, dataset)
    assert sentence in course.text()
    assert sentence not in course.text(solutions=False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"members": 1}, "more than one member"),
        ({"method": "forest", "model": "knn"}, "the members of a forest are trees"),
        ({"models": ["tree", "knn"]}, "`models` does not apply"),
        ({"method": "stacking"}, "stacking needs `models`"),
        ({"method": "stacking", "models": ["tree", "knn"], "members": [2]}, "`members` does not apply"),
        ({"method": "stacking", "models": ["linear", "logistic"]}, "some of these models predict values"),
    ],
)
def test_bad_input_is_refused(course, options, cause):
    assert cause in course.experiment({"kind": "ensemble"} | options, SINE).fault()


@pytest.mark.parametrize("seed", range(18))
def test_odd_inputs_add_up_and_can_be_read(course, seed):
    dice, classes, method = random.Random(seed), seed % 2, ["bagging", "forest", "stacking"][seed % 3]
    targets = (["$$", "<=50K", "a|b"] if classes else [2.5, -1e6, 0.001])[: dice.choice([2, 3] if classes else [1, 3])]
    rows = [[dice.randint(0, 3), dice.choice("uv"), targets[row % len(targets)]] for row in range(dice.randint(16, 30))]
    typed = {"columns": ["x", "c", "y"], "rows": rows}
    drawn = {"generate": "xor" if classes else "sine", "n": dice.choice([6, 25]), "noise": dice.choice([0, 1])}
    models = ["tree", {"name": "knn", "k": 1}, "logistic" if classes else "linear", {"name": "mlp", "iterations": 3}]
    options = {"models": dice.sample(models, 2)} if method == "stacking" else {"members": dice.choice([[2], [4, 1]])}
    options |= {"model": dice.choice(models)} if method == "bagging" else {}
    task = "classification" if classes else "regression"
    found = run(course, dice.choice([typed, drawn]), method=method, resamples=10, task=task, **options)
    assert np.add(found["bias2_plus_noise"], found["variance"]) == approx(found["total"])
    assert found["correlation"] is None or -1 <= found["correlation"] <= 1
    assert found["correlation"] is None or "undefined" not in course.text()


def test_it_builds(course):
    options = {"kind": "ensemble", "members": [1, 5], "resamples": 10}
    assert {"e.html", "e.pdf"} <= set(course.experiment(options, SINE).build())
