"""A key must still match sheets that were handed out before an upgrade, so what is drawn may never change.

If a test here fails, undo the change that altered the draw. Do not record the new values.
"""

import hashlib
import json

import pytest
from originals import ORIGINALS

from mlreport.versions.search import Versions

# The problem of student 0, and a digest of those of students 1 to 20.
PINNED = {
    "perceptron": (
        "learning_rate: 0.2; rows: [[4, 0, 0], [4, 2, 0], [6, 7, 1], [7, 5, 0]]; weights: [-0.4, -0.2, -0.3]",
        "4ea70ad5076c962a",
    ),
    "cycle": (
        "learning_rate: 2; rows: [[4, 1, 1], [2, 3, 1], [2, 1, 0], [4, 5, 0]]; weights: [0, 0, 0]",
        "816da18956fa9b40",
    ),
    "gradient_descent": (
        "learning_rate: 0.05; rows: [[0, 6], [3, 1], [5, 2], [4, 2]]; weights: [0, 0]",
        "615353e9fe080d29",
    ),
    "logistic_row": (
        "learning_rate: 0.08; rows: [[7, 2, 1]]; weights: [0, 0, 0]",
        "b99a32b3377653bb",
    ),
    "logistic": (
        "learning_rate: 0.1; rows: [[0, 7, 0], [3, 4, 0], [5, 3, 0], [4, 3, 1]]; weights: [0, 0, 0]",
        "0db5b15a1ffcc901",
    ),
    "least_squares": (
        "rows: [[2, 9], [3, 10], [4, 11], [5, 17]]",
        "b7c321208ca45527",
    ),
    "knn": (
        "query: [2, 6]; rows: [[7, 6, u], [1, 2, u], [8, 10, u], [2, 7, v], [3, 9, u], [3, 4, v]]; task: "
        "classification",
        "e9bc5dde5736c9f4",
    ),
    "query_alone": (
        "query: [6.6, 4.2]; rows: [[1, 2, u], [2, 5, u], [4, 1, u], [5, 6, v], [7, 3, v], [8, 8, u]]; task: "
        "classification",
        "3bc05f2de123dcf1",
    ),
    "kmeans": (
        "centres: [[4, 6], [5, 5]]; rows: [[7, 2], [4, 6], [5, 4], [5, 5]]",
        "c97510f68da818ee",
    ),
    "naive_bayes": (
        "query: [rain, low]; rows: [[sun, high, n], [rain, high, y], [rain, high, n], [fog, low, n], [fog, low, "
        "y], [sun, low, n], [fog, high, y]]",
        "800c73f12ffe094e",
    ),
    "gaussian": (
        "query: [13, 9]; rows: [[9, 6, u], [13, 5, v], [11, 8, v], [13, 13, u], [7, 10, u], [6, 7, u]]",
        "378b94a9912b3140",
    ),
    "decision_tree": (
        "rows: [[fog, high, y], [rain, high, n], [fog, high, y], [fog, low, n], [sun, high, y], [fog, low, n], "
        "[rain, high, n]]",
        "e1d8cc9c43bd9b95",
    ),
    "adaboost": (
        "rows: [[3, 9, u], [12, 3, u], [7, 4, v], [4, 5, u], [8, 11, v], [11, 7, v]]",
        "b99b88ca131d5f81",
    ),
    "backprop": (
        "input: [0.5, 0.3]; layers: [{biases: [-0.2, -0.2], weights: [[0.1, 0.6], [0.4, 0.5]]}, {biases: [-0.1], "
        "weights: [[0.6, 0.6]]}]",
        "c3959bf6a78087a6",
    ),
    "majority_vote": (
        "error: 0.489; voters: 3",
        "f4d16b11936ceca8",
    ),
    "matrix": (
        "classes: [spam, wanted]; matrix: [[19, 14], [4, 163]]; positive: spam",
        "1cfe7bfef15bee25",
    ),
    "scores": (
        "actual: [0, 1, 0, 1, 1]; classes: [0, 1]; dataset: ; positive: 1; scores: [0.6, 0.7, 0.1, 0.8, 0.4]",
        "8cd61f7c1aeb2d91",
    ),
    "diagnose": (
        "percent: False; target_error: 0.015; train_error: 0.027; validation_error: 0.151",
        "77cf61895448472b",
    ),
}


@pytest.mark.parametrize("name", ORIGINALS)
def test_draws_stay_as_they_were(course, name):
    files, loaded = course.experiment(*ORIGINALS[name])._loaded()
    versions = Versions(files, loaded["jobs"]["e"])
    first, *others = (versions.draw(str(student), lambda _: "")[1] for student in range(21))
    problem = "; ".join(f"{key}: {json.dumps(value, sort_keys=True)}" for key, value in sorted(first.items()))
    digest = hashlib.sha256(json.dumps(others, sort_keys=True).encode()).hexdigest()[:16]
    assert (problem.replace('"', ""), digest) == PINNED[name]
