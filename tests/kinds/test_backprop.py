import copy
import random
from itertools import pairwise

import numpy as np
import pytest
from equations import checked_equations, false_equations
from legible import assert_legible
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

MAZUR = {
    "input": [0.05, 0.1],
    "target": [0.01, 0.99],
    "layers": [
        {"weights": [[0.15, 0.2], [0.25, 0.3]], "biases": [0.35, 0.35]},
        {"weights": [[0.4, 0.45], [0.5, 0.55]], "biases": [0.6, 0.6]},
    ],
    "learning_rate": 0.5,
}
RELU = {
    "input": [1, 2],
    "target": [1],
    "layers": [{"weights": [[1, 1], [1, -1]], "activation": "relu"}, {"weights": [[1, 2]], "activation": "linear"}],
    "learning_rate": 0.01,
}
UNITS = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": np.tanh,
    "relu": lambda z: z.clip(0),
    "linear": lambda z: z,
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(),
}


def backprop(course, options, **changes):
    return course.experiment({"kind": "backprop", **copy.deepcopy(options), **changes})


def loss_of(options):
    a, t = np.array(options["input"]), np.array(options["target"])
    for layer in options["layers"]:
        a = UNITS[layer["activation"]](np.array(layer["weights"]) @ a + layer.get("biases", 0))
    if options["loss"] != "cross_entropy":
        return ((a - t) ** 2).sum() / (2 if options["loss"] == "half_squared" else 1)
    return -t @ np.log(a) - (0 if layer["activation"] == "softmax" else (1 - t) @ np.log(1 - a))


def drawn(seed, number, sizes=(1, 2, 3)):
    dice = random.Random(seed)
    last = list(UNITS)[seed % 5]
    widths = [*dice.choices(sizes, k=dice.randint(1, 3)), max(dice.choice(sizes), 1 + (last == "softmax"))]
    layers = [
        {"weights": [[number(dice) for _ in range(below)] for _ in range(units)]}
        | ({"biases": [number(dice) for _ in range(units)]} if dice.random() < 0.6 else {})
        | {"activation": dice.choice(list(UNITS)[:4])}
        for below, units in pairwise(widths)
    ]
    layers[-1]["activation"] = last
    losses = ["half_squared", "squared"] * (last != "softmax") + ["cross_entropy"] * 2 * (last[0] == "s")
    target = [0.25, 0.75, *[0] * 8][: widths[-1]] if seed % 2 else [1, *[0] * 9][: widths[-1]]
    inputs = [number(dice) for _ in range(widths[0])]
    return {"input": inputs, "target": target, "layers": layers, "loss": dice.choice(losses)}


def test_mazurs_example(course):
    """Matt Mazur, A Step by Step Backpropagation Example."""
    result = backprop(course, MAZUR, update_biases=False).result()
    assert [*result["outputs"], result["loss"]] == pytest.approx([0.75136507, 0.772928465, 0.298371109])
    assert result["layers"][0]["weights"][0] == pytest.approx([0.149780716, 0.19956143])
    assert result["layers"][1]["weights"][1] == pytest.approx([0.511301270, 0.561370121])
    assert (result["layers"][1]["biases"], result["loss_after"]) == ([0.6, 0.6], pytest.approx(0.291027924, abs=1e-6))


@pytest.mark.parametrize("seed", range(40))
def test_every_gradient_matches_central_differences(course, seed):
    options = drawn(seed, lambda dice: round(dice.uniform(-1.5, 1.5), 3))
    result = backprop(course, options, learning_rate=0.25).result()
    assert result["loss"] == pytest.approx(loss_of(options))
    for layer, gradients, new in zip(options["layers"], result["gradients"], result["layers"], strict=True):
        groups = [[*one["weights"], one.get("biases") or []] for one in (layer, gradients, new)]
        for row, slopes, moved in zip(*groups, strict=True):
            for place, old in enumerate(row):
                losses = []
                for row[place] in (old + 1e-6, old - 1e-6, old):
                    losses.append(loss_of(options))
                assert slopes[place] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-6)
                assert moved[place] == pytest.approx(old - 0.25 * slopes[place])


def test_relu_and_linear_units_are_exact(course):
    """By hand: the hidden outputs are 3 and 0, the output is 3, and the error is 2."""
    expect = {"loss": 2, "deltas": [[2, 0], [2]], "layers[0].weights[0]": ["49/50", "24/25"], "estimate": 2}
    backprop(course, RELU, expect=expect).ok("check")
    assert course.result()["layers"][1] == {"weights": [[0.94, 2]], "biases": None}
    assert "A ReLU unit is inactive in 1 case" in course.text()


def test_the_reading_follows_the_result(course):
    assert "It has fallen" in backprop(course, RELU).text()
    assert "It has risen" in backprop(course, RELU, learning_rate=0.3, target=[9]).text()
    assert "Nothing has changed" in backprop(course, RELU, target=[3]).text()
    assert "the loss has a corner" in backprop(course, RELU, input=[1, -1]).text()
    assert "saturated" in backprop(course, MAZUR, input=[50, 90]).text()
    assert "saturated" not in course.text(solutions=False)


@pytest.mark.parametrize("seed", range(30))
def test_odd_networks_print_true_equations(course, seed):
    values = [[0], [-1, 0, 1], ["1/3", -0.5, 2], [-900, 1e-7, 800]][seed % 4]
    options = drawn(seed, lambda dice: dice.choice(values), (1, 2, 3, 5, 10))
    if seed % 7 < 2:
        options |= {"input": [options["input"], options["input"][::-1]], "target": [options["target"]] * 2}
    more = {"update": ["batch", "online"][seed % 2], "numbers": ["auto", "decimals", "fractions"][seed // 10]}
    assert_legible(backprop(course, options, update_biases=bool(seed % 3), **more))


@pytest.mark.parametrize(("total", "target"), [(-13000, 1), (13000, 0)])
def test_a_sum_far_from_zero_keeps_its_loss(course, total, target):
    """−ln σ(−s) = ln(1 + exp(s)), which is s to thousands of digits."""
    backprop(course, {"input": [1], "target": [target], "layers": [{"weights": [[total]]}]}, loss="cross_entropy")
    assert course.result()["loss"] == 13000
    assert checked_equations(course.tree()) > 4
    assert not false_equations(course.tree())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("update", "size"), [("batch", 4), ("online", 1)])
def test_an_epoch_on_xor_matches_scikit_learn(course, update, size):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    how = {"solver": "sgd", "momentum": 0, "alpha": 0, "learning_rate_init": 0.5, "batch_size": size, "shuffle": False}
    net = MLPClassifier([2], "logistic", random_state=0, **how).partial_fit(X, y, classes=[0, 1])
    layers = [
        {"weights": W.T.tolist(), "biases": (-b).tolist()} for W, b in zip(net.coefs_, net.intercepts_, strict=True)
    ]
    options = {"input": X, "target": y, "layers": layers, "loss": "cross_entropy", "learning_rate": 0.5}
    result = backprop(course, options, update=update, bias_input=-1).result()
    assert result["loss"] == pytest.approx(log_loss(y, net.predict_proba(X)))
    net.partial_fit(X, y)
    assert result["loss_after"] == pytest.approx(log_loss(y, net.predict_proba(X)))
    for layer, W, b in zip(result["layers"], net.coefs_, net.intercepts_, strict=True):
        assert np.array(layer["weights"]) == pytest.approx(W.T)
        assert layer["biases"] == pytest.approx(-b)
    assert_legible(course)


def test_a_summed_loss_takes_a_longer_step(course):
    twice = backprop(course, RELU, input=[[1, 2]] * 2, target=[1, 1], reduction="sum").result()
    assert twice["layers"] == backprop(course, RELU, learning_rate=0.02).result()["layers"]


def test_missing_and_frozen_weights_stay(course):
    """By hand: the hidden outputs are 1 and 3, the output is 7, and the error is 6."""
    layers = [{"weights": [[1, "none"], [1, 1]], "frozen": [[2, 1]]}, {"weights": [[1, 2]]}]
    backprop(course, RELU, layers=layers, activation="linear")
    assert course.result()["layers"][0]["weights"] == [[0.94, None], [1, 0.76]]
    assert_legible(course)
    for one in course.versions(range(3)):
        assert one.given["layers"][0]["weights"][0][1] == "none"
        assert one.result["layers"][0]["weights"][1][0] == one.given["layers"][0]["weights"][1][0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"input": [1]}, "config.yaml:11: each row of layer 1 needs one weight for each input: 1, not 2"),
        ({"target": [1, 0]}, "config.yaml:8: `target` needs one number for each output unit"),
        ({"layers": [{"weights": [[1, 1]], "biases": [1, 2]}]}, "one bias for each unit"),
        ({"layers": [{"weights": [[1, 1]], "activation": "softmax"}]}, "two units or more"),
        ({"loss": "cross_entropy"}, "needs probabilities"),
        ({"layers": [{"weights": [[1, 1], [1, 0]], "activation": "softmax"}], "target": [1, 1]}, "add up to 1"),
        ({"input": [[1, 2], [3, 4]]}, "an entry for each example"),
        ({"layers": [{"weights": [[1, 1]], "frozen": [[1, 3]]}]}, "no weight at [1, 3]"),
        ({"learning_rate": 0}, "should be above 0"),
        ({"input": [1e99], "activation": "linear", "layers": [{"weights": [[1e99]]}] * 3}, "too large"),
    ],
)
def test_bad_input_is_a_clear_fault(course, changes, message):
    assert message in backprop(course, RELU, **changes).fault("run")


def test_versions_differ_and_keep_one_unit_off(course):
    versions = backprop(course, RELU).versions(range(20))
    assert len({str([one.given["input"], one.given["layers"]]) for one in versions}) == 20
    for one in versions:
        assert min(one.result["sums"][0]) < 0 < max(one.result["sums"][0])
        assert one.result["loss_after"] < one.result["loss"]


def test_it_builds(course):
    assert {"e.html", "e.pdf"} <= course.experiment({"kind": "backprop"} | MAZUR, solutions="hidden").build().keys()
