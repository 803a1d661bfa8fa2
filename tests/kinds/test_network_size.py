import random

import numpy as np
import pytest
from legible import assert_legible
from sklearn.neural_network import MLPRegressor

# UNSW COMP9444, exercises 4, question 2.
ATARI = {
    "input": [84, 84, 4],
    "layers": [
        {"conv": 16, "size": 8, "stride": 4},
        {"conv": 32, "size": 4, "stride": 2},
        {"dense": 256},
        {"dense": 18},
    ],
}


def size(course, **options):
    return course.experiment({"kind": "network_size"} | options)


def test_it_matches_a_published_exercise(course):
    result = size(course, **ATARI).result()
    assert result["shapes"] == [[20, 20, 16], [9, 9, 32], [256], [18]]
    assert (result["parameters"], result["total"]) == ([4112, 8224, 663808, 4626], 680770)
    assert result["flattened"] == 2592
    assert (result["units"][0], result["connections"][0]) == (6400, 6400 * 257)


def test_vgg16_has_its_known_number_of_parameters(course):
    layers = []
    for filters, count in [(64, 2), (128, 2), (256, 3), (512, 3), (512, 3)]:
        layers += [*({"conv": filters, "size": 3, "padding": "same"} for _ in range(count)), {"pool": 2}]
    size(course, input=[224, 224, 3], layers=[*layers, "flatten", {"dense": 4096}, {"dense": 4096}, {"dense": 1000}])
    assert "138357544" in course.text()
    assert_legible(course)


def test_a_multilayer_perceptron_agrees_with_scikit_learn(course):
    model = MLPRegressor(hidden_layer_sizes=(5, 3)).partial_fit(np.eye(7), np.ones((7, 2)))
    result = size(course, input=7, layers=[{"dense": 5}, {"dense": 3}, {"dense": 2}]).result()
    assert result["parameters"] == [w.size + b.size for w, b in zip(model.coefs_, model.intercepts_, strict=True)]
    assert_legible(course)


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_counting(course, seed):
    dice, biases = random.Random(seed), seed % 2 == 0
    shape = first = [dice.randint(60, 90), dice.randint(60, 90), dice.randint(1, 3)]
    layers, shapes, total = [], [], 0
    for _ in range(dice.randint(1, 3)):
        side, stride, padding, filters = (dice.randint(least, 3) for least in (1, 1, 0, 0))
        dilation = dice.randint(1, 2) if filters else 1
        own = {"conv": filters, "size": side, "dilation": dilation} if filters else {"pool": side}
        total += np.ones((filters, side, side, shape[2])).size + filters * biases
        starts = (range(-padding, length + padding, stride) for length in shape[:2])
        shape = [sum(start + dilation * (side - 1) < one.stop for start in one) for one in starts] + [
            filters or shape[2]
        ]
        layers += [own | {"stride": stride, "padding": padding}, "batch_norm"]
        shapes, total = [*shapes, shape, shape], total + 2 * shape[2]
    result = size(course, input=first, layers=[*layers, {"dense": 2, "biases": True}], biases=biases).result()
    assert (result["shapes"], result["total"]) == ([*shapes, [2]], total + np.ones((2, *shape)).size + 2)
    assert_legible(course)


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        ({"conv": 2, "size": 9}, "spans 9 cells"),
        ({"conv": 2}, "needs its kernel's `size`"),
        ({"conv": 2, "dense": 3}, "exactly one"),
        ({"dense": 3, "stride": 2}, "has no `stride`"),
        ({"dense": 0}, "`dense`"),
        ("batchnorm", "batch_norm"),
    ],
)
def test_a_bad_layer_is_refused_at_its_line(course, layer, words):
    fault = size(course, input=[8, 8], layers=[{"pool": 1}, layer]).fault()
    assert words in fault
    assert fault.startswith(("config.yaml:10:", "config.yaml:11:"))


def test_a_vector_cannot_be_pooled(course):
    assert "needs an image" in size(course, input=[8, 8], layers=["flatten", {"pool": 2}]).fault()


def test_versions_keep_the_windows_and_the_outputs(course):
    course.experiment({"kind": "network_size"} | ATARI, solutions="hidden").ok("check")
    versions = course.versions(range(20))
    assert len({one.result["total"] for one in versions}) == 20
    for one in versions:
        assert one.result["shapes"][-1] == [18]
        assert (one.given["input"][0] - 8) % 4 == 0
