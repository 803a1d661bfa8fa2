"""AdaBoost. The rounds that a sheet works through run on terms, and any later ones on floats."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from mlreport.kinds.adaboost.stumps import TIE, Stump, Stumps, least
from mlreport.working import given, ln, named, sqrt
from mlreport.working.symbols import indexed

WORKED_ROUNDS = 6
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


class Round:
    def __init__(self, number: int, weights: np.ndarray, stumps: Stumps, symbols: Any) -> None:
        self.number, self.weights, self.stumps, self.symbols = number, weights, stumps, symbols
        self.errors = stumps.errors(weights.astype(float))
        self.best = least(self.errors)
        self.learner = self.candidate(self.best[0])
        self.error = error = self.learner.error
        self.alpha = named(indexed(symbols.vote_weight, [number]), HALF * ln((1 - error) / error)) if error else None
        self.normaliser = named(indexed(symbols.normaliser, [number]), 2 * sqrt(error * (1 - error)))
        self.is_last = error in (0, HALF)
        # exp(−αyh)/Z in a form that stays exact.
        divisors = np.where(self.learner.predictions == stumps.y, 2 * (1 - error), 2 * error)
        self.after = named(symbols.example_weight, weights / divisors) if error else weights

    def candidate(self, place: int) -> Learner:
        symbol = indexed(self.symbols.error, [self.number])
        return Learner(*self.stumps.stump(place, self.errors), self.stumps.y, self.weights, symbol)

    @cached_property
    def answers(self) -> list[Any]:
        return [self.error, self.alpha, *self.after]

    @property
    def ranked(self) -> list[int]:
        """The places of the stumps, from the least error."""
        better = np.minimum(self.errors, 1 - self.errors).round(10)
        return sorted(range(len(better)), key=lambda place: (place not in self.best, better[place]))

    @property
    def groups(self) -> list[list[int]]:
        """The examples whose weights change alike, with the misclassified ones first."""
        groups = defaultdict(list)
        for row, weight in enumerate(self.weights):
            groups[self.learner.predictions[row] == self.stumps.y[row], float(weight)].append(row + 1)
        return [groups[key] for key in sorted(groups)]


def boost(stumps: Stumps, symbols: Any) -> Iterator[Round]:
    """Round after round, until one leaves the weights as they were."""
    weights = given(symbols.example_weight, [Fraction(1, len(stumps.y))] * len(stumps.y))
    for number in count(1):
        latest = Round(number, weights, stumps, symbols)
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
