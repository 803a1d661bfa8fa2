"""A few powers, bends, steps, waves and products of the features, chosen one at a time.

A term must pay its price: the gain in twice the log-likelihood that the best of its sort would make by luck alone.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mlreport.evaluation.references.relevance import standardised
from mlreport.evaluation.references.ridge import predict

MOST_TERMS, MOST_CANDIDATES = 20, 3000
MARGIN = 2
"""What a term must gain beyond its price, for each class if there are classes."""
SPEEDS = np.arange(1, 8.1, 0.5)[:, None]
GATES = np.linspace(-0.8, 0.8, 5)[:, None, None]


class Sort(NamedTuple):
    """Candidates of one sort, made as (terms, rows) from standardised features (features, rows)."""

    make: Callable[[np.ndarray], np.ndarray]
    price: float
    simple: bool = True
    """Whether each is a function of one feature, so that its products are worth trying."""


class Term(NamedTuple):
    sort: Sort
    place: int

    def at(self, X: np.ndarray) -> np.ndarray:
        return self.sort.make(X)[self.place]


def choose(X: np.ndarray, Y: np.ndarray, classes: int, offered: int, base: np.ndarray) -> list[Term]:
    """The terms worth adding to the columns `base`. X holds the likeliest of `offered` features."""
    luck, rows = 2 * np.log(offered), X.shape[1]
    sorts = [sort for feature in range(len(X)) for sort in _shapes(X, feature, luck)]
    first, second = np.triu_indices(len(X), 1)
    sorts.append(Sort(lambda X: X[first] * X[second], 2 * np.log(max(offered * (offered - 1) / 2, 1)) + 2, False))
    terms: list[Term] = []
    values, chosen, profits = np.empty((0, rows)), list[Term](), [0.0]
    while len(chosen) < min(MOST_TERMS, (rows - len(base)) // 4) and len(chosen) < np.argmax(profits) + 2:
        if sorts:
            made = [sort.make(X) for sort in sorts]
            terms += [Term(sort, place) for sort, own in zip(sorts, made, strict=True) for place in range(len(own))]
            values, prices = np.vstack([values, *made]), np.array([term.sort.price for term in terms])
        columns = np.vstack([base, *(term.at(X) for term in chosen)])
        best, profit = _best(columns, values, prices + MARGIN * (classes or 1), Y, classes)
        chosen.append(terms[best])
        profits.append(profits[-1] + profit)
        wanted = chosen[-1].sort.simple and len(X) > 1 and len(terms) < MOST_CANDIDATES
        sorts = _products(chosen[-1], luck) if wanted else []
    return chosen[: np.argmax(profits)]


def _shapes(X: np.ndarray, j: int, luck: float) -> list[Sort]:
    def spaced(count: int) -> np.ndarray:
        return np.unique(np.quantile(X[j], np.linspace(0, 1, count + 2)[1:-1]))[:, None]

    knots, cuts = spaced(10), spaced(min(X.shape[1] // 2, max(16, 300 // len(X))))
    return [
        Sort(lambda X: X[j, None], luck + 1),
        Sort(lambda X: X[j, None] ** 2, luck + 2),
        Sort(lambda X: X[j, None] ** 3, luck + 3),
        Sort(lambda X: np.maximum(np.vstack([X[j] - knots, knots - X[j]]), 0), luck + 5),
        Sort(lambda X: 1.0 * (X[j] > cuts), luck + 7),
        Sort(lambda X: np.vstack([np.sin(SPEEDS * X[j]), np.cos(SPEEDS * X[j])]), luck + 7),
    ]


def _products(term: Term, luck: float) -> list[Sort]:
    """The term times each feature, and the term where a feature is above or below some value."""
    return [
        Sort(lambda X: term.at(X) * X, luck + 4, False),
        Sort(lambda X: term.at(X) * np.vstack([*(X > GATES), *(X <= GATES)]), luck + 9, False),
    ]


def _best(
    columns: np.ndarray, values: np.ndarray, prices: np.ndarray, Y: np.ndarray, classes: int
) -> tuple[int, float]:
    """The candidate whose gain is furthest above its price, and by how much."""
    fitted = _fit(columns, Y, classes)
    root = np.sqrt((fitted * (1 - fitted)).mean(axis=0) + 1e-3 if classes else np.ones(Y.shape[1]))
    # Only what the columns in use cannot mimic counts, in the candidates and in the errors alike.
    Q = np.linalg.qr(np.vstack([root, standardised(columns.T).T * root]).T)[0] * root[:, None]
    errors = Y - fitted - (Y - fitted) / root**2 @ Q @ Q.T
    size = np.einsum("cr,cr,r->c", values, values, root**2)
    left = size - ((values @ Q) ** 2).sum(axis=1)
    gains = ((values @ errors.T) ** 2).sum(axis=1) / np.where(left > 1e-7 * size + 1e-9, left, np.inf)
    if not classes:
        share = gains / ((errors**2).sum() + 1e-12 * Y.size)
        gains = -(Y.size - len(columns) - 1) * np.log(np.maximum(1 - share, 1e-12))
    likely = np.argsort((prices - gains).round(6), kind="stable")[: 4 if classes else 1]
    for one in likely if classes else ():  # for classes those gains are rough, so the best few are fitted
        better = _fit(np.vstack([columns, values[one]]), Y, classes)
        gains[one] = 2 * (_log_likelihood(better, Y) - _log_likelihood(fitted, Y))
    best = likely[(gains - prices)[likely].round(6).argmax()]
    return int(best), float(gains[best] - prices[best])


def _fit(columns: np.ndarray, Y: np.ndarray, classes: int) -> np.ndarray:
    [fitted] = predict(standardised(columns.T), Y, np.ones((1, Y.shape[1])), 0.015 if classes else 1e-8, classes)
    return fitted[-len(Y) :]


def _log_likelihood(P: np.ndarray, Y: np.ndarray) -> float:
    right = np.where(Y > 0, P, 1 - P) if len(Y) == 1 else (P * Y).sum(axis=0)
    return float(np.log(np.maximum(right, 1e-12)).sum())
