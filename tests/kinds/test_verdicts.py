"""What must hold of every verdict on a model's errors."""

import re

import numpy as np
import pytest
from odd_tables import table
from pytest import approx
from scipy.stats import norm

from mlreport.evaluation.comparing import evidence, exceeds, exceeds_error

WILD = {"name": "linear", "degree": 12}
OPPOSITES = [
    ("more_features", "fewer_features"),
    ("more_terms", "fewer_terms"),
    ("smaller_lambda", "larger_lambda"),
    ("smaller_k", "larger_k"),
    ("deeper_tree", "shallower_tree"),
]


def sine(n, **more):
    return {"generate": "sine", "n": n, "noise": 0.3} | more


@pytest.mark.parametrize("seed", range(10))
def test_raising_a_loss_never_weakens_the_evidence(seed):
    rng = np.random.default_rng(seed)
    losses, others = rng.lognormal(0, 2, (2, 30))
    found = []
    for _ in range(40):
        losses[rng.integers(30)] *= rng.choice([1.1, 10, 1e4])
        found.append(evidence(losses, others, False))
    assert (np.diff(found) > -1e-6).all() and found[-1] > 2


def test_tame_losses_are_judged_as_by_two_standard_errors():
    rng = np.random.default_rng(0)
    others = rng.uniform(5, 6, 2000)
    noise = rng.normal(size=2000)
    noise = (noise - noise.mean()) / noise.std()
    assert evidence(others + noise + 2 / 2000**0.5, others, False) == approx(2, rel=0.02)


def test_equal_errors_are_seldom_told_apart():
    pairs = np.random.default_rng(0).normal(size=(400, 2, 40)) ** 2
    assert np.mean([exceeds(one, other, False) for one, other in pairs]) < 0.05
    assert np.mean([exceeds_error(one, other.mean(), 40, False) for one, other in pairs]) < 0.06


@pytest.mark.parametrize("kind", ["holdout", "cross_validation", "learning_curve"])
def test_ten_times_the_baseline_is_always_far_worse(course, kind):
    seen = 0
    for seed in range(8):
        options = {"test_size": [45, 3][seed % 2]} if kind == "holdout" else {}
        dataset = sine(options.get("test_size", 3) + 15, seed=seed)
        found = course.experiment({"kind": kind, "model": WILD} | options, dataset).result()
        error = np.ravel(found.get("test") or found["validation"])[-1]
        if error >= 10 * found["baseline"]:
            seen += 1
            text = course.text()
            assert "far worse than the baseline" in text and "severe overfitting" in text
            assert not re.search("no better|does not establish|unlikely to help|the model more flexible", text)
    assert seen >= 3


@pytest.mark.parametrize("options", [{"folds": "loo"}, {"folds": 7}, {"folds": 3, "repeats": 2}])
def test_a_fixed_class_is_the_baseline_for_balanced_noise(course, options):
    dataset = table(np.random.default_rng(0).normal(size=(40, 2)), ["a", "b"] * 20)
    course.experiment({"kind": "cross_validation", "model": {"name": "knn", "k": 1}} | options, dataset)
    assert course.result()["baseline"] == approx(0.5, abs=0.01)
    assert "beats that" not in course.text()


def test_the_bayes_error_of_a_rare_class(course):
    # Two normal classes whose centres are d standard deviations apart are best divided at d/2 + ln(19)/d.
    dataset = {"generate": "blobs", "centres": [[0, 0], [4, 0]], "shares": [0.95, 0.05], "noise": 3}
    cut = 2 / 3 + np.log(19) * 3 / 4
    found = course.experiment({"kind": "holdout", "model": "logistic"}, dataset).result()
    assert found["noise"] == approx(0.95 * norm.sf(cut) + 0.05 * norm.cdf(cut - 4 / 3), abs=5e-5)


@pytest.mark.parametrize("seed", range(10))
def test_no_stated_floor_is_above_a_constants_error(course, seed):
    rng = np.random.default_rng(seed)
    rare, size = float(rng.choice([0.05, 0.1, 0.5])), int(rng.integers(45, 90))
    classes = {"generate": "blobs", "shares": [1 - rare, rare], "noise": float(rng.choice([3, 30]))}
    dataset = (classes if seed % 2 else {"generate": "plane", "noise": 20}) | {"n": size, "seed": seed}
    model = "logistic" if seed % 2 else "linear"
    found = course.experiment({"kind": "holdout", "model": model}, dataset).result()
    assert ("can average less than" in course.text()) == (found["noise"] <= found["baseline"])
    assert found["noise"] <= rare or not seed % 2
    text = course.experiment({"kind": "diagnose", "model": model}, dataset).text()
    constant = float(re.search(r"constant prediction has an error of \D*([\d.]*\d)", text)[1])
    assert course.result()["achievable"] <= constant * 1.001


@pytest.mark.parametrize("errors", [("0.5%", "1%", "0%"), (0.005, 0.01, 0)])
def test_small_error_rates_are_a_good_fit(course, errors):
    # Ng, Machine Learning Yearning, chapter 21.
    options = dict(zip(("train_error", "validation_error", "target_error"), errors, strict=True))
    found = course.experiment({"kind": "diagnose"} | options).result()
    assert (found["verdict"], found["best"]) == ("good_fit", None)


@pytest.mark.parametrize("seed", range(24))
def test_opposite_remedies_are_never_both_advised(course, seed):
    rng = np.random.default_rng(seed)
    if seed % 4:
        target, train, validation = np.sort(rng.integers(0, 40, 3)).tolist()
        options = {"train_error": f"{train}%", "validation_error": f"{validation}%", "target_error": f"{target}%"}
        course.experiment({"kind": "diagnose"} | options)
    else:
        model = [{"name": "linear", "degree": 4, "lambda": 0.1}, "knn", {"name": "tree", "max_depth": 3}][seed % 3]
        dataset = {"generate": "plane", "n": 40, "irrelevant": 2, "features": ["x1", "z1"], "seed": seed}
        course.experiment({"kind": "diagnose", "model": model}, dataset)
    advised = {one["name"] for one in course.result()["remedies"] if one["helps"]}
    assert not any(one in advised and other in advised for one, other in OPPOSITES)


@pytest.mark.parametrize("seed", range(3))
def test_every_value_can_have_the_same_fault(course, seed):
    options = {"kind": "validation_curve", "model": "linear", "seed": seed}
    course.experiment(options | {"vary": {"degree": [0, 1, 2, 3]}}, sine(100, frequency=3, noise=0.1))
    assert course.result()["readings"] == ["underfits"] * 4
    assert "Every value underfits" in course.text() and "beyond it" not in course.text()
    course.experiment(options | {"vary": {"degree": [12, 13]}}, sine(22))
    assert course.result()["readings"] == ["overfits"] * 2


@pytest.mark.parametrize("seed", range(4))
def test_wild_predictions_are_not_called_bias(course, seed):
    course.experiment({"kind": "diagnose", "model": {"name": "linear", "degree": 10}}, sine(25, seed=seed))
    found = course.result()
    assert found["verdict"] == "high_variance" and found["bias"] < 0.2
    assert not re.search(r"\d{4}(\.\d)?%", course.text())
    assert all(one["effect"] == "hurts" for one in found["remedies"] if one["error"] > 10 * found["validation"])


def test_a_tie_at_zero_goes_the_perceptrons_way(course):
    # From zero weights every sum is a tie, so the first batch step moves the bias by the mean of y − ŷ.
    dataset, options = table(np.c_[0:4], [0, 1, 1, 1]), {"kind": "perceptron_vs_logistic", "learning_rate": 1}
    for rule, bias in [({}, 3 / 4), ({"at_zero": "positive"}, -1 / 4), ({"at_zero": "mistake"}, 1 / 2)]:
        found = course.experiment(options | {"epochs": 1}, dataset, conventions=rule).result()
        assert found["step"]["weights"][0] == approx(bias)


@pytest.mark.parametrize("seed", range(6))
def test_a_decompositions_bayes_error_is_not_above_a_constants(course, seed):
    options = {"kind": "bias_variance", "model": "logistic", "resamples": 2, "seed": seed}
    found = course.experiment(options, {"generate": "blobs", "shares": [0.95, 0.05], "noise": 6}).result()
    assert found["bayes_error"] <= 0.05


def test_no_figure_is_given_for_a_bias_that_wild_fits_swamp(course):
    text = course.experiment({"kind": "bias_variance", "model": WILD, "resamples": 200}, sine(15)).text()
    assert "unknown" in text and "That leaves" not in text


def test_the_curves_of_one_nearest_neighbour_are_not_said_to_meet(course):
    options = {"kind": "learning_curve", "model": {"name": "knn", "k": 1}}
    found = course.experiment(options, {"generate": "blobs", "n": 200, "noise": 3}).result()
    assert found["train"][-1] == 0 < found["noise"] < found["validation"][-1]
    assert "keep a gap at any size" in course.text()
    assert "same level" not in course.text()
