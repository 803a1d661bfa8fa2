"""Every kind that fits a model follows a dataset's groups, duplicates and times, and says so."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, TimeSeriesSplit, cross_val_predict, cross_val_score

from mlreport.evaluation import trial
from mlreport.models.engine import Job

rng = np.random.default_rng(0)
WHO = rng.permutation(np.repeat(np.arange(24), rng.integers(2, 7, 24)))
DAY = rng.permutation(len(WHO)) // 2
X = rng.normal(size=(24, 2))[WHO] + rng.normal(0, 0.1, (len(WHO), 2))
Y = X[:, 0] + rng.normal(size=24)[WHO] + rng.normal(0, 0.1, len(WHO))
STACK = {"name": "stacking", "models": ["tree", "logistic"], "folds": 3}
KINDS = {
    "holdout": {"model": "tree"},
    "cross_validation": {"model": STACK},
    "learning_curve": {"model": "tree", "sizes": 3},
    "validation_curve": {"model": "knn", "vary": {"k": [1, 3]}},
    "bias_variance": {"model": "tree", "resamples": 10},
    "ensemble": {"model": "tree", "members": [1, 3], "resamples": 10},
    "metrics": {"model": "logistic"},
    "diagnose": {"model": {"name": "knn", "k": 3}},
}
STATED = {
    "group": ["without parting any group"],
    "duplicates": ["without parting duplicates"],
    "time": ["time order", "latest"],
    "both": ["no group on both sides"],
}


def table(y, **more):
    columns = {"a": X[:, 0], "b": X[:, 1], **more, "y": y}
    return {"columns": list(columns), "rows": [list(map(str, row)) for row in zip(*columns.values(), strict=True)]}


@pytest.mark.parametrize("role", STATED)
@pytest.mark.parametrize("kind", KINDS)
def test_no_fit_is_scored_on_what_it_has_seen(course, monkeypatch, kind, role):
    labels = np.where(Y > 0, "up", "down")
    if role == "duplicates":
        dataset = table(labels)
        dataset["rows"], keys = [dataset["rows"][who] for who in WHO], WHO
    elif role == "both":
        keys, dataset = (
            list(zip(WHO, DAY, strict=True)),
            table(labels, who=WHO, day=DAY) | {"group": "who", "time": "day"},
        )
    else:
        keys = WHO if role == "group" else DAY
        dataset = table(labels, key=keys) | {role: "key"}
    key_of = {float(row[0]) + float(row[1]): key for row, key in zip(dataset["rows"], keys, strict=True)}
    scored, batches = [], Job.batches

    def watched(job, models):
        for train, points in zip(job.trains, job.points, strict=True):
            if kind != "diagnose":
                unseen = set(job.sample.X[points].sum(axis=1)) & set(key_of)
                scored.append(({key_of[x] for x in job.sample.X[train].sum(axis=1)}, {key_of[x] for x in unseen}))
        return batches(job, models)

    def watched_trial(self, *arguments, scores=trial.Trial.scores):
        for train, held in zip(self.trains, self.held, strict=True):
            scored.append(
                [{key_of[x] for x in self.sample.X[rows].sum(axis=1)} for rows in (train, np.flatnonzero(held))]
            )
        return scores(self, *arguments)

    monkeypatch.setattr(Job, "batches", watched)
    monkeypatch.setattr(trial.Trial, "scores", watched_trial)
    monkeypatch.setattr(trial, "MOST_SCORED", 60)
    text = course.experiment({"kind": kind} | KINDS[kind], dataset).text()
    assert any(words in text for words in STATED[role])
    assert any(held for _, held in scored)
    for trained, held in scored:
        if role == "both":
            assert all(who != other and day < later for who, day in trained for other, later in held)
        assert all(max(trained) < key for key in held) if role == "time" else trained.isdisjoint(held)


def test_a_fold_for_each_group_with_a_cluster_robust_standard_error(course):
    options = {"kind": "cross_validation", "model": "linear", "folds": 24}
    result = course.experiment(options, table(Y, who=WHO) | {"group": "who"}).result()
    losses = (cross_val_predict(LinearRegression(), X, Y, groups=WHO, cv=LeaveOneGroupOut()) - Y) ** 2
    assert result["validation"] == approx((np.bincount(WHO, losses) / np.bincount(WHO)).mean())
    variance = 24 / 23 * (np.bincount(WHO, losses - losses.mean()) ** 2).sum() / len(Y) ** 2
    assert result["standard_error"] == approx(variance**0.5)


def test_errors_in_time_order_are_scikit_learn_s(course):
    dataset = table(Y, day=-np.arange(len(Y))) | {"time": "day"}
    result = course.experiment({"kind": "cross_validation", "model": "linear"}, dataset).result()
    scores = cross_val_score(
        LinearRegression(), X[::-1], Y[::-1], cv=TimeSeriesSplit(), scoring="neg_mean_squared_error"
    )
    assert [fold["validation"] for fold in result["folds"]] == approx(list(-scores))


def test_leave_one_out_says_that_it_parts_groups(course):
    course.experiment(
        {"kind": "cross_validation", "model": "linear", "folds": "loo"}, table(Y, who=WHO) | {"group": "who"}
    )
    assert len(course.result()["folds"]) == len(Y)
    assert "Examples of one group can thus lie on both sides" in course.text()


def test_trials_of_reuse_with_groups(course):
    options = {"kind": "validation_curve", "model": "knn", "vary": {"k": [1, 3]}, "trials": 5, "task": "regression"}
    assert "two other sets of" in course.experiment(options, table(Y, who=WHO) | {"group": "who"}).text()
