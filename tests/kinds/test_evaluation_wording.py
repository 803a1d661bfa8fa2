"""The evaluation kinds speak the field's language, or the course's own."""

import re

import pytest

SINE = {"generate": "sine", "n": 30, "irrelevant": 1}
MOONS = {"generate": "moons", "n": 30}
RIDGE = {"name": "linear", "lambda": 1}
PROBLEMS = [
    ({"kind": "holdout", "model": RIDGE, "repeats": 3}, SINE),
    ({"kind": "cross_validation", "model": "logistic", "repeats": 2}, MOONS),
    ({"kind": "learning_curve", "model": RIDGE}, SINE),
    ({"kind": "validation_curve", "model": "linear", "vary": {"lambda": [0.1, 100]}, "trials": 2}, SINE),
    ({"kind": "bias_variance", "model": RIDGE, "resamples": 10}, SINE),
    ({"kind": "bias_variance", "model": "knn", "vary": {"k": [1, 5]}, "resamples": 4}, MOONS),
    ({"kind": "ensemble", "method": "forest", "members": [1, 2], "resamples": 4}, SINE),
    ({"kind": "ensemble", "method": "stacking", "models": ["linear", "knn"], "resamples": 4}, SINE),
    ({"kind": "diagnose", "model": RIDGE}, SINE),
    ({"kind": "diagnose", "train_error": "2%", "validation_error": "9%", "target_error": "1%"}, None),
    ({"kind": "describe"}, MOONS),
    ({"kind": "perceptron_vs_logistic", "epochs": 3}, MOONS),
]
each_problem = pytest.mark.parametrize(("options", "dataset"), PROBLEMS, ids=[one["kind"] for one, _ in PROBLEMS])


@each_problem
def test_standard_terms_and_no_result_on_show(course, options, dataset):
    tree = course.experiment(options, dataset).tree()
    assert not re.search(r"\b(rows?|luck\w*|commonest|penalty|achievable)\b", course.text())
    assert not [node.attrs["exposed"] for node in tree.walk() if "exposed" in node.attrs]
    assert not list(tree.find("code"))


@each_problem
def test_a_courses_own_words_and_symbols(course, options, dataset):
    conventions = {
        "vocabulary": {"example": "instance", "feature": "attribute"},
        "symbols": {"cost": "E", "penalty": "alpha", "target": "t", "prediction": "h_theta", "examples": "n"},
    }
    text = course.experiment(options, dataset, conventions=conventions).text()
    assert "instance" in text
    assert not re.search(r"(?i:\b(examples?|features?)\b)|\bJ(?![a-z])|λ|ŷ", text)
