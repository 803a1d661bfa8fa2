"""Gradient descent for one linear or logistic unit: step by step as on paper, and epoch by epoch at speed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import exp
from operator import mul
from typing import Any

import numpy as np

from mlreport.models.gradient import logistic_cost, squared_cost
from mlreport.models.units import cross_entropy

LONGEST = 10**12  # a fraction with a larger top or bottom gives way to a float


@dataclass(frozen=True, eq=False)
class Problem:
    """Rows that start with a 1, and their targets: floats, or for the linear unit `Fraction`s."""

    X: np.ndarray
    y: np.ndarray
    logistic: bool
    halved: bool = False
    penalty: Any = 0
    summed: bool = False

    @cached_property
    def floats(self) -> "Problem":
        return replace(self, X=self.X.astype(float), y=self.y.astype(float), penalty=float(self.penalty))

    @property
    def factor(self) -> int:
        """What multiplies the mean of error × input in the gradient."""
        return 1 if self.logistic or self.halved else 2

    @property
    def divisor(self) -> int:
        return 1 if self.summed else len(self.y)

    def row(self, row: int) -> "Problem":
        """One row, with its share of the penalty, so that the whole cost is the mean or sum of the rows'."""
        return replace(self, X=self.X[row : row + 1], y=self.y[row : row + 1], penalty=self.penalty / len(self.y))

    def at(self, w: np.ndarray) -> tuple[Any, np.ndarray]:
        """The cost and its gradient."""
        own = self if w.dtype == object else self.floats
        cost, gradient = (logistic_cost if self.logistic else squared_cost)(own.X, own.y, w, own.penalty)
        if self.summed:
            cost, gradient = cost * len(self.y), gradient * len(self.y)
        return (cost / 2, gradient / 2) if self.halved and not self.logistic else (cost, gradient)

    def total_loss(self, w: np.ndarray) -> float:
        """The sum of the examples' cross-entropies or squared errors."""
        return Problem(self.floats.X, self.floats.y, self.logistic, summed=True).at(w)[0]

    def costs(self, W: np.ndarray) -> np.ndarray:
        """The cost at each row of `W`, in floats."""
        X, y, penalty = self.floats.X, self.floats.y, self.floats.penalty
        size = penalty * (W[:, 1:] ** 2).sum(axis=1) if penalty else 0
        if self.logistic:
            blocks = np.array_split(W, 1 + len(W) * len(y) // 50_000)
            losses = [cross_entropy((block @ X.T)[:, None], y)[0].sum(axis=(1, 2)) for block in blocks]
            return (np.concatenate(losses) + size / 2) / self.divisor
        R = np.linalg.qr(np.column_stack([X, y])).R  # a few rows with the same squared error as all of them
        return (((W @ R[:, :-1].T - R[:, -1]) ** 2).sum(axis=1) + size) * self.factor / (2 * self.divisor)


@dataclass
class Step:
    epoch: int
    """Counted from 1."""
    row: int | None
    """The example, counted from 1. Undefined for a batch step."""
    gradient: np.ndarray
    """The gradient that the step follows."""
    weights: np.ndarray
    """The weights after the step."""
    cost: Any
    """Their cost, over all the examples."""


def by_hand(problem: Problem, w: np.ndarray, rate: Fraction, online: bool, count: int) -> list[Step]:
    """The first steps, exact for as long as the fractions stay short."""
    steps = []
    for number in range(count):
        epoch, row = divmod(number, len(problem.y) if online else 1)
        gradient = slope(problem.row(row) if online else problem, w)
        w = _cancelled(w - (rate if w.dtype == object else float(rate)) * gradient, abs(w))
        if w.dtype == object and any(max(abs(one.numerator), one.denominator) > LONGEST for one in w):
            w = w.astype(float)
        steps.append(Step(epoch + 1, row + 1 if online else None, gradient, w, problem.at(w)[0]))
    return steps


def slope(problem: Problem, w: np.ndarray) -> np.ndarray:
    """The gradient as a sheet shows it."""
    gradient = problem.at(w)[1]
    if w.dtype == object:
        return gradient
    X, y = abs(problem.floats.X), abs(problem.floats.y)
    return _cancelled(gradient, (1 + y if problem.logistic else X @ abs(w) + y) @ X / problem.divisor)


def _cancelled(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """With 0 where terms of these sizes cancel but for rounding, as 0.1 + 0.2 − 0.3 does in floats."""
    return values if values.dtype == object else np.where(abs(values) < 1e-15 * sizes, 0, values)


def curvature(problem: Problem) -> np.ndarray:
    """The linear cost's second derivatives, which are the same everywhere."""
    X = problem.floats.X
    ridge = np.diag([0] + [problem.floats.penalty] * (X.shape[1] - 1))
    return (X.T @ X + ridge) * problem.factor / problem.divisor


def linear_epoch(problem: Problem, rate: float, online: bool) -> tuple[np.ndarray, np.ndarray]:
    """A and b, where a whole epoch of the linear unit takes w to Aw + b."""
    own, size = problem.floats, problem.X.shape[1]
    if not online:
        return np.eye(size) - rate * curvature(own), -rate * own.at(np.zeros(size))[1]
    both, pace = np.eye(size, size + 1), rate * own.factor
    kept = np.array([1] + [1 - pace * own.penalty / len(own.y)] * (size - 1))[:, None]
    for x, y in zip(own.X, own.y, strict=True):
        misses = x @ both
        misses[-1] -= y
        both = kept * both - pace * x[:, None] * misses
    return both[:, :-1], both[:, -1]


def squash(total: float) -> float:
    """The sigmoid of one number, which numpy is slow to give."""
    return 1 / (1 + exp(-total)) if total > -700 else 0.0


def row_by_row(problem: Problem, rate: float, output: Callable[[float], float]) -> Callable[[np.ndarray], np.ndarray]:
    """An epoch that adds η(y − ŷ)x after each row, for a unit with this activation."""
    rows = list(zip(problem.floats.X.tolist(), problem.floats.y.tolist(), strict=True))
    kept = 1 - rate * problem.floats.penalty / len(rows)

    def epoch(start: np.ndarray) -> np.ndarray:
        w = start.tolist()
        for x, y in rows:
            change = rate * (y - output(sum(map(mul, w, x))))
            if change or kept != 1:
                bias = w[0] + change
                w = [kept * weight + change * value for weight, value in zip(w, x, strict=True)]
                w[0] = bias
        return np.array(w)

    return epoch


def repeat(epoch: Callable[[np.ndarray], np.ndarray], w: np.ndarray, count: int) -> np.ndarray:
    """The weights at the start and after each epoch."""
    path = np.empty((count + 1, len(w)))
    path[0] = w
    for number in range(count):
        path[number + 1] = epoch(path[number])
    return path


def run(problem: Problem, w: np.ndarray, rate: float, online: bool, epochs: int) -> np.ndarray:
    """The weights at the start and after each epoch, in floats."""
    if not problem.logistic:
        A, b = linear_epoch(problem, rate, online)
        return repeat(lambda w: A @ w + b, w, epochs)
    return repeat(row_by_row(problem, rate, squash) if online else lambda w: w - rate * problem.at(w)[1], w, epochs)


def milestones(last: int) -> list[int]:
    """The epochs to tabulate: all of a few, or else 0, 1, 2, 5, 10, 20, … and the last."""
    rounds = range(last) if last <= 10 else [0, *(step * 10**power for power in range(6) for step in (1, 2, 5))]
    return [*(epoch for epoch in rounds if epoch < last), last]
