"""Small tables and models, drawn at random, for the tests of the kinds that fit a model."""

import warnings

import numpy as np

from mlreport.base.faults import Fault

EITHER = [
    {"name": "tree", "max_depth": 2},
    {"name": "knn", "k": 1},
    {"name": "knn", "k": 3},
    {"name": "forest", "members": 3},
    {"name": "mlp", "hidden": [2, 2], "iterations": 5},
    {"name": "bagging", "members": 2},
    {"name": "stacking", "models": ["tree", {"name": "knn", "k": 1}], "folds": 2},
]
FOR_AMOUNTS = ["linear", "linear", {"name": "linear", "degree": 0}, {"name": "linear", "degree": 4, "lambda": 0.1}]
FOR_CLASSES = ["logistic", {"name": "logistic", "degree": 2, "lambda": 1}, {"name": "perceptron", "epochs": 3}]


def table(X, y, parts=None):
    """A dataset's entry for these arrays."""
    columns = [f"x{j + 1}" for j in range(X.shape[1])] + ["y"]
    rows = [[*row, label] for row, label in zip(X.tolist(), np.asarray(y).tolist(), strict=True)]
    if parts is None:
        return {"columns": columns, "rows": rows}
    rows = [[*row, str(part)] for row, part in zip(rows, parts, strict=True)]
    return {"columns": [*columns, "part"], "rows": rows, "split": "part"}


def odd_problem(seed):
    """A dataset, and the `model`, `task` and `cost` of an experiment on it."""
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    n, classes = pick(3, 6, 9, 14, 30), pick([], [], [], ["$$", "<=50K"], [0, 1], ["a|b", "*c*", "{{ d }}"])
    X = rng.integers(-2, pick(-1, 1, 9, 9), (n, pick(1, 1, 2, 4))) * pick(1, 0.25, 1e-9, 1e12)
    amounts = pick(rng.normal(size=n), rng.normal(size=n) * 1e40, 2 * X[:, 0] + 1, np.zeros(n), np.full(n, 0.1))
    parts = pick(None, None, None, ["train", "val", "train", "test"], ["train", "train", "test"], ["train", "val"])
    dataset = table(X, np.resize(classes, n) if classes else amounts, parts and np.resize(parts, n))
    if rng.random() < 0.2:
        for row in dataset["rows"]:
            row[0] = pick("red", "_blue_")
    if rng.random() < 0.2:
        dataset["rows"][1][0], dataset["missing"] = "?", pick("drop", "impute")
    if rng.random() < 0.2:
        dataset = {
            "generate": pick("moons", "blobs") if classes else pick("sine", "plane"),
            "n": n,
            "noise": pick(0, 1),
        }
    model = pick(*EITHER, *(FOR_CLASSES if classes else FOR_AMOUNTS) * 2)
    task = "classification" if classes else "regression"
    return dataset, {"model": model, "task": task, "cost": pick("mse", "half_mse")}, pick


def sheet(course):
    """The worked problem's words, or "" if the input is refused with a hint. A warning is an error."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            text = course.text()
        except Fault as fault:
            assert fault.hint and not fault.file, fault
            return ""
    assert not {"nan", "None", "inf", "∞"} & set(text.replace(".", " ").replace(",", " ").split()), text
    return text
