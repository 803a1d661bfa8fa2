import random

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SINE = {"generate": "sine", "n": 30, "noise": 0.3}
TWO_POINTS = {"generate": "sine", "n": 2, "noise": 0}
OVERLAP = {"generate": "blobs", "n": 60, "centres": [[-1], [1]], "shares": [3, 1], "noise": 1}


def run(course, dataset, model="linear", **options):
    return course.experiment({"kind": "bias_variance", "model": model} | options, dataset).result()


def table(*columns, **more):
    names = [f"x{place}" for place in range(1, len(columns))] + ["y"]
    rows = zip(*(np.asarray(column).tolist() for column in columns), strict=True)
    return {"columns": names, "rows": [list(row) for row in rows]} | more


def test_the_sine_of_learning_from_data(course):
    """Abu-Mostafa, Magdon-Ismail and Lin, example 2.8."""
    found = run(course, TWO_POINTS, vary={"degree": [0, 1]}, resamples=20_000)
    assert found["bias2"] == approx([0.50, 0.21], abs=0.01)
    assert found["variance"] == approx([0.25, 1.69], rel=0.04)
    assert (found["noise"], found["best"], found["largest"]) == (0, 0, ["bias2", "variance"])
    assert found["error"] == approx(found["total"])


def test_the_true_model_has_no_bias_and_the_variance_of_least_squares(course):
    found = run(course, {"generate": "plane", "dimensions": 4, "n": 200, "noise": 2}, resamples=400)
    assert found["variance"] == approx(4 * 5 / 200, rel=0.1)
    assert found["bias2"] < 0.001
    assert found["noise"] == 4
    assert found["error"] == approx(found["total"], rel=0.01) and found["error"] != found["total"]
    assert "largest term is the irreducible error" in course.text()


def test_few_resamples_do_not_inflate_bias(course):
    plane = {"generate": "plane", "dimensions": 20, "n": 60, "noise": 1}
    found = [run(course, plane, resamples=10, seed=seed) for seed in range(8)]
    assert np.mean([one["bias2"] / one["variance"] for one in found]) < 0.05  # 0.1 without the correction


def test_features_left_out_are_noise(course):
    plane = {"generate": "plane", "coefficients": [0, 1, 3], "n": 100, "noise": 0, "features": ["x1"]}
    found = run(course, plane, resamples=200)
    assert found["noise"] == approx(3) and found["bias2"] < 0.005
    assert "left out counts as noise" in course.text()


def test_neighbours_agree_with_scikit_learn(course):
    rng, grid = np.random.default_rng(0), np.linspace(-1, 1, 201)[:, None]
    sets = [(x, np.sin(np.pi * x[:, 0]) + rng.normal(0, 0.3, 30)) for x in rng.uniform(-1, 1, (300, 30, 1))]
    fits = np.array([KNeighborsRegressor(10).fit(x, y).predict(grid) for x, y in sets])
    found = run(course, SINE, {"name": "knn", "k": 10}, resamples=500)
    assert found["variance"] == approx(fits.var(axis=0).mean(), rel=0.1)
    assert found["bias2"] == approx(np.mean((fits.mean(axis=0) - np.sin(np.pi * grid[:, 0])) ** 2), rel=0.12)


def test_classes_agree_with_scikit_learn(course):
    rng = np.random.default_rng(0)

    def draw(count):
        y = rng.random(count) < 0.25
        return rng.normal(2.0 * y - 1)[:, None], y

    x, y = draw(10_000)
    truth = 1 / (1 + 3 * np.exp(-2 * x[:, 0]))
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / 10))
    fits = np.array([model.fit(*draw(60)).predict_proba(x)[:, 1] for _ in range(200)])
    found, chosen = run(course, OVERLAP, {"name": "logistic", "lambda": 10}, resamples=400), fits >= 0.5
    assert found["bias2"] == approx(np.mean((fits.mean(axis=0) - truth) ** 2), rel=0.1)
    assert found["variance"] == approx(fits.var(axis=0).mean(), rel=0.25)
    assert found["noise"] == approx(np.mean((truth - y) ** 2), rel=0.06)
    assert found["error"] == approx(found["total"], rel=0.01)
    assert found["flips"] == approx((chosen[::2] != chosen[1::2]).mean(), rel=0.25)
    assert found["misclassified"] == approx((chosen != y).mean(), abs=0.015)
    assert found["bayes_error"] == approx(0.127, abs=0.01)  # ¾Φ(−1.549) + ¼Φ(−0.451)
    assert found["shares"]["1"] == approx(chosen.mean(), abs=0.02)
    assert found["true_shares"]["1"] == approx(0.25, abs=0.01)
    assert "It is the majority class" in course.text()


def test_a_table_passes_neither_noise_nor_variance_off_as_bias(course):
    """On pure noise the nearest neighbour has no bias, and a variance equal to the noise."""
    x, y = np.random.default_rng(0).normal(size=(2, 600)).round(4)
    found = run(course, table(x, y), {"name": "knn", "k": 1}, resamples=100)
    assert found["bias2"] is found["noise"] is None
    assert [found["variance"], found["bias2_plus_noise"]] == approx([y.var()] * 2, rel=0.1)
    assert found["error"] == approx(found["variance"] + found["bias2_plus_noise"])
    assert "bias² + noise" in course.text() and "training on 240 examples" in course.text()


def test_a_split_scores_on_its_validation_rows_and_spares_its_test_rows(course):
    rows = [[x, 1, "train"] for x in range(8)] + [[1, 3, "val"], [2, 3, "val"], [3, 100, "test"]]
    found = run(course, {"columns": ["x", "y", "part"], "rows": rows, "split": "part", "target": "y"})
    assert (found["variance"], found["bias2_plus_noise"]) == (0, approx(4))


def test_a_sweep_meets_the_same_training_sets_as_one_model(course):
    swept = run(course, SINE, vary={"degree": [5, 1, 3]}, resamples=1500)
    assert "less bias is paid for with more variance" in course.text()
    one = run(course, SINE, {"name": "linear", "degree": 3}, resamples=1500, cost="half_mse")
    assert (swept["values"], swept["best"]) == ([5, 1, 3], 3)
    for key in ("bias2", "variance", "error"):
        assert one[key] == approx(swept[key][2] / 2)
    assert one["noise"] == approx(0.045)


@pytest.mark.parametrize(
    ("dataset", "options", "sentence"),
    [
        ({"generate": "plane", "n": 9, "noise": 0}, {}, "no error to reduce"),
        (SINE, {}, "largest term is bias²"),
        (TWO_POINTS, {}, "It equals the total"),
        (SINE | {"n": 10}, {"model": {"name": "linear", "degree": 9}}, "the figures are rough"),
        (SINE | {"n": 10}, {"vary": {"degree": [0, 9]}}, "vary too much for their bias to be compared"),
        (SINE, {"vary": {"lambda": [100, 1000]}}, "most flexible model tried"),
        (SINE, {"vary": {"degree": [2]}}, "nothing to compare it with"),
        ({"generate": "blobs", "n": 10}, {"model": "logistic"}, "stopped before converging"),
    ],
)
def test_the_reading_follows_the_result(course, dataset, options, sentence):
    course.experiment({"kind": "bias_variance", "model": "linear", "resamples": 100} | options, dataset)
    assert sentence in course.text()
    assert sentence not in course.text(solutions=False)


@pytest.mark.parametrize(
    ("dataset", "options", "cause"),
    [
        (SINE, {"resamples": 1}, "`resamples` should be"),
        (SINE, {"vary": {"k": [1]}}, "`k` is not an option"),
        (table([1, 2], [0.5, 1.5]), {}, "cannot be measured on 2 rows"),
        (SINE | {"n": 5000}, {"model": "forest", "resamples": 100_000}, "minutes"),
    ],
)
def test_bad_input_is_refused(course, dataset, options, cause):
    assert cause in course.experiment({"kind": "bias_variance", "model": "linear"} | options, dataset).fault()


@pytest.mark.parametrize("seed", range(24))
def test_odd_inputs_add_up_and_can_be_read(course, seed):
    dice, rng, classes = random.Random(seed), np.random.default_rng(seed), seed % 2
    count = dice.choice([6, 9, 31])
    labels = ["$$", "<=50K", "a|b"][: dice.choice([2, 3])]
    y = [labels[row % len(labels)] for row in range(count)] if classes else rng.normal(size=count).round(3) + 0.0005
    scaled = y if classes else (y * dice.choice([0, 1, 10**9])).round(4)
    typed = table(*rng.integers(dice.choice([1, 5]), size=(dice.choice([1, 2, 3]), count)), scaled)
    drawn = {"generate": dice.choice(["xor", "moons"] if classes else ["sine", "plane"]), "n": count, "noise": seed % 3}
    model, vary = dice.choice(
        [
            ("logistic" if classes else "linear", {"lambda": [0, 1, 100]}),
            ("tree", {"max_depth": ["none", 0, 2]}),
            ({"name": "knn", "k": 1}, {"k": [2, 1]}),
            ({"name": "mlp", "iterations": 5}, {"hidden": [1, [2, 2]]}),
        ]
    )
    options = {"resamples": 11, "task": "classification" if classes else "regression"}
    found = run(course, dice.choice([typed, drawn]), model, **options, **dice.choice([{}, {"vary": vary}]))
    assert np.add(found["bias2_plus_noise"], found["variance"]) == approx(found["total"])
    assert np.min([found["bias2_plus_noise"], found["variance"]]) >= 0
    assert "undefined" not in course.text()


def test_it_builds(course):
    options = {"kind": "bias_variance", "model": "tree", "vary": {"max_depth": [1, "none"]}, "resamples": 10}
    assert {"e.html", "e.pdf"} <= set(course.experiment(options, {"generate": "moons", "n": 30}).build())


def test_a_few_resamples_will_do(course):
    assert run(course, SINE, resamples=2)["variance"] > 0
    assert "2 training sets" in course.text()


def test_the_class_that_is_followed_is_one_on_which_the_fits_differ(course):
    run(course, {"generate": "blobs", "centres": [[99, 0, 0], [0, 0, 0], [1, 0, 0]]}, "knn", resamples=10)
    assert "give the class “0”" not in course.text()
    assert "give the class" in course.text()


def test_a_wild_model_hides_neither_the_noise_nor_that_its_terms_are_rough(course):
    run(course, SINE | {"n": 15}, vary={"degree": [1, 9]})
    assert "a few wild fits can drag the mean" in course.text()
    assert course.text().count("0.09") >= 2


def test_noise_that_variance_swamps_is_not_given_as_zero(course):
    x = np.random.default_rng(1).normal(size=(3, 40)).round(2)
    assert run(course, table(*x), vary={"degree": [1, 4]})["bias2_plus_noise"][1] == 0
    assert "to an unknown amount" in course.text()


def test_too_many_values_to_choose_from_still_leave_a_blank(course):
    found = run(course, SINE, "knn", vary={"k": list(range(1, 14))}, resamples=20)
    [blank] = course.tree().find("blank")
    assert blank.attrs["key"]["value"] == approx(min(found["total"]))
