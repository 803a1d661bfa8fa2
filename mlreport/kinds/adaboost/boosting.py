"""AdaBoost. The rounds that a sheet works through run on terms, and any later ones on floats."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from mlreport.kinds import Fault
from mlreport.kinds.adaboost.stumps import TIE, Prediction, Stump, Stumps
from mlreport.working import argmin, either, exp, given, ln, maximum, named, provided, sqrt
from mlreport.working.symbols import indexed

WORKED_ROUNDS = 6
MOST_FOLLOWED = 600  # stumps times examples, for a page to choose among them again
HALF = Fraction(1, 2)


@dataclass
class Learner:
    """A weak learner, on the weights of one round."""

    stump: Stump
    predictions: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    symbol: str

    @property
    def mistakes(self) -> list[int]:
        return (np.flatnonzero(self.predictions != self.y) + 1).tolist()

    @cached_property
    def error(self) -> Any:
        error = sum(self.weights[self.predictions != self.y].tolist())
        is_nearly_half = isinstance(error, float) and abs(error - 0.5) <= TIE
        return named(self.symbol, HALF if is_nearly_half else error)


class Search:
    """Every stump on one round's weights."""

    def __init__(self, stumps: Stumps, weights: np.ndarray, symbol: str) -> None:
        self.stumps, self.weights, self.symbol = stumps, weights, symbol
        self.errors = stumps.errors(weights.astype(float))
        self.better = np.minimum(self.errors, 1 - self.errors)
        self.best = np.flatnonzero(self.better <= self.better.min() + TIE).tolist()

    def candidate(self, place: int) -> Learner:
        return Learner(*self.stumps.stump(place, self.errors), self.stumps.y, self.weights, self.symbol)

    @property
    def decision(self) -> Any:
        """The place of the best stump, as a term if there are few enough."""
        if len(self.errors) * len(self.weights) > MOST_FOLLOWED:
            return self.best[0] + 1
        return argmin(self.candidate(place).error for place in range(len(self.errors)))

    @property
    def ranked(self) -> list[int]:
        """The places of the stumps, from the least error."""
        best, errors = set(self.best), self.better.round(10)
        return sorted(range(len(errors)), key=lambda place: (place not in best, errors[place]))


def _vote_weight(error: Any) -> Any:
    return HALF * ln((1 - error) / error)


def _normaliser(error: Any) -> Any:
    return 2 * sqrt(error * (1 - error))


class Round:
    def __init__(self, number: int, learner: Learner, search: Search | None, symbols: Any) -> None:
        self.number, self.learner, self.search, self.symbols = number, learner, search, symbols
        self.weights = weights = learner.weights
        if len(learner.mistakes) == len(weights):
            cause = f"`{learner.stump.feature}` is wrong on every example, so its α is undefined"
            raise Fault(cause, "reverse its predictions", key=("weak_learners",))
        self.error = error = self.learner.error
        self.alpha = named(indexed(symbols.vote_weight, [number]), _vote_weight(error)) if error else None
        self.normaliser = named(indexed(symbols.normaliser, [number]), _normaliser(error))
        self.is_last = error == 0 or (error == HALF and search is not None)
        self.after = self._reweighted(error) if error else weights

    def follow_student(self) -> None:
        """Hold the round to its choice of stump, and allow for new weights that are found from α and Z."""
        if self.alpha is None:
            return
        decisions = [self.search.decision] if self.search and self.number > 1 else []
        self.error = error = provided(self.error, *decisions)
        self.alpha = named(self.alpha.symbol, _vote_weight(error))
        is_right = self.learner.predictions == self.learner.y
        scaled = self.weights * np.where(is_right, exp(-self.alpha), exp(self.alpha))
        normaliser = named(self.normaliser.symbol, either(_normaliser(error), sum(scaled)))
        routes = zip(self._reweighted(error), scaled / normaliser, strict=True)
        self.after = np.array([provided(either(*both), *decisions) for both in routes])

    @property
    def greatest_weight(self) -> Any:
        return maximum(*self.after)

    def _reweighted(self, error: Any) -> np.ndarray:
        """exp(−αyh)/Z in a form that stays exact."""
        divisors = np.where(self.learner.predictions == self.learner.y, 2 * (1 - error), 2 * error)
        return named(self.symbols.example_weight, self.weights / divisors)

    @cached_property
    def answers(self) -> list[Any]:
        return [self.error, self.alpha, *self.after]

    @property
    def groups(self) -> list[list[int]]:
        """The examples whose weights change alike, with the misclassified ones first."""
        groups = defaultdict(list)
        for row, weight in enumerate(self.weights):
            groups[self.learner.predictions[row] == self.learner.y[row], float(weight)].append(row + 1)
        return [groups[key] for key in sorted(groups)]


def boost(learners: Stumps | list[Prediction], y: np.ndarray, symbols: Any) -> Iterator[Round]:
    """Round after round, with the best of the stumps or else the next of the given weak learners."""
    weights = given(symbols.example_weight, [Fraction(1, len(y))] * len(y))
    for number in count(1):
        error = indexed(symbols.error, [number])
        if isinstance(learners, Stumps):
            search = Search(learners, weights, error)
            latest = Round(number, search.candidate(search.best[0]), search, symbols)
        else:
            latest = Round(number, Learner(*learners[number - 1], y, weights, error), None, symbols)
        yield latest
        if latest.is_last:
            return
        weights = latest.after if number < WORKED_ROUNDS else latest.after.astype(float)


def running_votes(rounds: list[Round], predictions: Any) -> np.ndarray:
    """Σ αh after each round, from a row of predictions for each. A faultless learner decides alone."""
    alphas = np.array([[float(one.alpha or 0)] for one in rounds])
    votes = (alphas * predictions).cumsum(axis=0)
    if rounds[-1].alpha is None:
        votes[-1] = predictions[-1]
    return np.where(abs(votes) <= TIE, 0, votes)
