"""Estimates of the achievable error, from reference models of four sorts on the model's own folds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlreport.base.faults import Fault
from mlreport.evaluation.references import ridge, smooth, terms
from mlreport.evaluation.references.relevance import ranking, standardised, targets
from mlreport.evaluation.trial import Score, Trial, best_of
from mlreport.models.specs import Forest, Linear, Logistic

MOST_FEATURES, MOST_CLASSES = 30, 6
ROWS = {"linear": 10_000, "trees": 10_000, "terms": 1500, "smooth": 250}
"""The most rows on which each is trained, or for the last two tuned."""
LUCK = 0.8
"""How much of a choice's price comes back as luck in the validation error, as measured on generated problems."""
DEVIANCE = 8
"""About how much −2 log-likelihood goes with one unit of Brier score."""


class Reference(NamedTuple):
    name: str
    score: Score
    floor: float
    """Its validation error, less its own variance, and plus what tuning it on these rows may have gained by chance."""
    tuned: float = 0
    """That gain."""


def references(trial: Trial) -> Iterator[Reference]:
    """The quickest first."""
    yield from _linear(trial)
    yield from _trees(trial)
    sample, classes = trial.sample, len(trial.sample.classes)
    if classes <= MOST_CLASSES:
        X, y = sample.X[: trial.scored], sample.y[: trial.scored]
        X = standardised(X[:, np.sort(ranking(X, y, classes)[:MOST_FEATURES])]).clip(-30, 30)
        yield _terms(trial, X, targets(y, classes))
        yield _smooth(trial, X, targets(y, classes))


def _linear(trial: Trial) -> Iterator[Reference]:
    spec = Logistic if trial.sample.classes else Linear
    models = [spec.model_validate({"lambda": penalty}) for penalty in (0.03, 1, 10, 100)]
    with suppress(Fault):
        scores = trial.cut(ROWS["linear"]).scores(models)
        yield _corrected("linear", trial, scores[best_of(scores)], 0)


def _trees(trial: Trial) -> Iterator[Reference]:
    """A forest's training error says little of its variance, so its validation error stands."""
    forest = Forest(members=10, min_leaf=3, features=min(-(-2 * trial.sample.X.shape[1] // 3), MOST_FEATURES))
    [score] = replace(trial, on_training=False).once().cut(ROWS["trees"]).scores([forest])
    yield Reference("trees", score, score.validation)


def _terms(trial: Trial, X: np.ndarray, Y: np.ndarray) -> Reference:
    """Starting from nothing, and where many features may each matter a little, from a plane."""
    (rows, features), classes, tuned = X.shape, len(trial.sample.classes), slice(ROWS["terms"])
    found = []
    for base in [X.T[:0], X.T] if 3 < features == trial.sample.X.shape[1] < rows / 1.8 else [X.T[:0]]:
        chosen = terms.choose(X.T[:, tuned], Y[:, tuned], classes, trial.sample.X.shape[1], base[:, tuned])
        columns = standardised(np.vstack([base, *(term.at(X.T) for term in chosen)]).T)
        score = _ridge(trial, columns, Y, (0.005, 0.15) if classes else (1e-6, 1))
        spent = len(base) / rows  # the plane leaves fewer rows' worth of error, of which luck takes a larger share
        found.append(_corrected("terms", trial, score, sum(term.sort.price for term in chosen) / (1 - spent)))
    return min(found, key=lambda one: one.floor)


def _smooth(trial: Trial, X: np.ndarray, Y: np.ndarray) -> Reference:
    kernel = smooth.tune(X[: ROWS["smooth"]], Y[:, : ROWS["smooth"]])
    classes = len(trial.sample.classes)
    columns = smooth.columns(X, kernel, 120 // (classes or 1))
    score = _ridge(trial, columns, Y, (0.015, 0.0015) if classes else (1,))
    price = max(5, 2 * np.log(trial.sample.X.shape[1]))
    return _corrected("smooth", trial, score, price * (kernel.relevance > 0.02).sum())


def _ridge(trial: Trial, columns: np.ndarray, Y: np.ndarray, penalties: Sequence[float]) -> Score:
    classes, y = len(trial.sample.classes), trial.sample.y[: trial.scored]
    fits = [ridge.predict(columns, Y, trial.seen, penalty, classes) for penalty in penalties]
    scores = [trial.score(fit.mT if classes else fit[:, 0] * y.std() + y.mean()) for fit in fits]
    return scores[best_of(scores)]


def _corrected(name: str, trial: Trial, score: Score, price: float) -> Reference:
    """The geometric mean of the two errors takes out the variance, though never more than 30%."""
    floor = score.validation**0.5 * np.clip(score.train, score.validation / 2, score.validation) ** 0.5
    luck = LUCK * price / trial.observations
    gain = luck / DEVIANCE if trial.sample.classes else floor * np.expm1(luck)
    return Reference(name, score, float(floor + gain), float(gain))
