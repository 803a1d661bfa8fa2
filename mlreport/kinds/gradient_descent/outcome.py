"""Where descent ought to end, found without descending, and whether a learning rate can get there."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.kinds.gradient_descent.descent import Problem, linear_epoch
from mlreport.models.logistic import newton


@dataclass
class Minimum:
    weights: np.ndarray
    cost: Any
    unique: bool


def minimum(problem: Problem, start: np.ndarray) -> Minimum | None:
    """The weights of least cost; of many, those nearest `start`. None if the cost falls for ever."""
    own, size = problem.floats, problem.X.shape[1]
    stacked = np.vstack([own.X, own.penalty**0.5 * np.eye(size)[1:]])
    units = np.abs(stacked).max(axis=0)
    units[units == 0] = 1
    U, s, Vt = np.linalg.svd(stacked / units, full_matrices=False)
    rank = int((s > 1e-13 * s[0]).sum())
    if own.logistic:
        found = _likeliest(own, (Vt[:rank] / s[:rank, None] / units).T)
        if found is None:
            return None
    else:
        found = (own.y @ U[: len(own.y), :rank] / s[:rank]) @ Vt[:rank] / units
    if rank < size:
        free = np.linalg.qr((Vt[rank:] / units).T)[0]
        found = found + free @ (free.T @ (start.astype(float) - found))
    found[np.abs(found * units) < 1e-12 * max(np.abs(found * units).max(), own.logistic)] = 0
    if problem.X.dtype == object:
        short = np.array([Fraction(one).limit_denominator(10**5) for one in found])
        found = found if any(problem.at(short)[1]) else short
    return Minimum(found, problem.at(found)[0], rank == size)


def _likeliest(problem: Problem, basis: np.ndarray) -> np.ndarray | None:
    """By Newton's method, along directions in which the rows are uncorrelated and the penalty has no cross terms."""
    squares, turn = np.linalg.eigh(basis[1:].T @ basis[1:])
    basis = basis @ turn
    U, Y = (problem.X @ basis).T[None], problem.y[None, None]
    given = U, Y, np.ones_like(Y), problem.penalty * np.maximum(squares, 0)[None]
    found, _ = newton(*given, np.zeros((1, 1, basis.shape[1])))
    again, [arrived] = newton(*given, found)
    endless = np.ptp(problem.y) == 0 or not (problem.penalty or arrived)
    return None if endless else basis @ again[0, 0]


def growth(problem: Problem, start: np.ndarray, rate: float, online: bool) -> float:
    """In the long run, what each epoch multiplies the weights' movement by, at the least. Above 1, they run away."""
    if problem.logistic:  # the errors are bounded, so only the penalty can feed on itself
        divisor = len(problem.y) if online else problem.divisor
        pull = rate * problem.floats.penalty / divisor if problem.X.shape[1] > 1 else 0
        return max(pull - 1, 0)
    A, b = linear_epoch(problem, rate, online)
    move = A @ start + b - start
    if not (np.abs(np.column_stack([A, move])) < 1e150).all():
        return np.inf
    factors, directions = np.linalg.eig(A)
    shares = np.abs(np.linalg.lstsq(directions, move)[0])
    noise = 1e-12 * (np.abs(A) @ np.abs(start) + np.abs(b)).max()
    return float(np.abs(factors[shares > noise]).max(initial=0))
