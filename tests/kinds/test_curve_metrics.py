"""Curves that are scored by a metric, against scikit-learn."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.svm import SVC

RNG = np.random.default_rng(0)
X = RNG.normal(size=(150, 1)).round(6)
AMOUNT = (X[:, 0] + RNG.normal(size=150) / 2).round(4)
PART = np.array(["train", "train", "train", "val", "test"] * 30)
TRAIN, HELD = PART == "train", PART == "val"


def curve(course, y, metric, kind="validation_curve", **options):
    rows = [[float(x), str(part), float(one)] for x, part, one in zip(X[:, 0], PART, y, strict=True)]
    own = {"vary": {"k": [1, 5, 89]}} if kind == "validation_curve" else {}
    options = {"kind": kind, "model": "knn", "metric": metric, "beta": 2} | own | options
    return course.experiment(options, {"columns": ["x", "part", "y"], "rows": rows, "split": "part"})


@pytest.mark.parametrize(
    ("metric", "classes", "oracle"),
    [
        ("accuracy", 2, metrics.accuracy_score),
        ("precision", 2, metrics.precision_score),
        ("f1", 2, metrics.f1_score),
        ("f_beta", 2, partial(metrics.fbeta_score, beta=2)),
        ("specificity", 2, partial(metrics.recall_score, pos_label=0)),
        ("auc", 2, metrics.roc_auc_score),
        ("average_precision", 2, metrics.average_precision_score),
        ("recall", 3, partial(metrics.recall_score, average="macro")),
        ("weighted.f1", 3, partial(metrics.f1_score, average="weighted")),
        ("micro.f1", 3, partial(metrics.f1_score, average="micro")),
        ("auc", 3, partial(metrics.roc_auc_score, multi_class="ovr")),
        ("rmse", 0, metrics.root_mean_squared_error),
        ("mae", 0, metrics.mean_absolute_error),
        ("r2", 0, metrics.r2_score),
    ],
)
def test_scores_agree_with_scikit_learn(course, metric, classes, oracle):
    y = np.digitize(AMOUNT, [0.5, -0.5][: classes - 1]) if classes == 3 else 1 * (AMOUNT > 0.5) if classes else AMOUNT
    task = "classification" if classes else "regression"
    fit = (KNeighborsClassifier if classes else KNeighborsRegressor)(5).fit(X[TRAIN], y[TRAIN])
    said = fit.predict(X)
    if metric in ("auc", "average_precision"):
        said = fit.predict_proba(X)[:, 1] if classes == 2 else fit.predict_proba(X)
    expected = [oracle(y[rows], said[rows]) for rows in (TRAIN, HELD)]
    found = curve(course, y, metric, task=task).result()
    assert [found["train"][1], found["validation"][1]] == pytest.approx(expected)
    assert found["best_validation"] == (min if metric in ("rmse", "mae") else max)(found["validation"])
    found = curve(course, y, metric, "learning_curve", task=task, sizes=3).result()
    assert [found["train"][-1], found["validation"][-1]] == pytest.approx(expected)


def test_an_estimator_is_ranked_by_its_decision_function(course):
    y = 1 * (AMOUNT > 0.5)
    found = curve(course, y, "auc", model={"estimator": "sklearn.svm.SVC"}, vary={"C": [1]}).result()
    scores = SVC().fit(X[TRAIN], y[TRAIN]).decision_function(X[HELD])
    assert found["validation"] == pytest.approx([metrics.roc_auc_score(y[HELD], scores)])


def test_the_sheets_speak_of_the_metric(course):
    assert curve(course, AMOUNT, "r2").result()["readings"][2] == "underfits"
    assert "Its R² there is" in course.text()
    text = curve(course, 1 * (AMOUNT > 0.5), "f1", "learning_curve").text()
    assert "with “1” as the positive class" in text.replace("1.0", "1") and "misclassification" not in text


def test_a_metric_must_suit_the_target(course):
    assert "does not suit a target of amounts" in curve(course, AMOUNT, "f1").fault()
    assert "does not suit a target of classes" in curve(course, 1 * (AMOUNT > 0), "mae").fault()
