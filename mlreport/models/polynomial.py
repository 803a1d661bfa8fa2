"""Polynomial features, standardised and factorised once for every degree and every λ of a sweep."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from mlreport.models.batch import Batch, magnitude


def width(features: int, degree: int) -> int:
    """The number of terms, not counting the constant."""
    return comb(features + degree, degree) - 1


@lru_cache(maxsize=32)
def terms(features: int, degree: int) -> dict[tuple[int, ...], int]:
    """Each term as the features multiplied in it, with its place: (), (0,), (1,), (0, 0), (0, 1), (1, 1), …"""
    products = (term for power in range(degree + 1) for term in combinations_with_replacement(range(features), power))
    return {term: place for place, term in enumerate(products)}


def expand(X: np.ndarray, degree: int) -> np.ndarray:
    """(…, 1 + terms, rows): a row of ones, then the terms. Each is an earlier term times one feature."""
    places = terms(X.shape[-2], degree)
    Z = np.ones_like(X, shape=(*X.shape[:-2], len(places), X.shape[-1]), order="C")
    for term, place in places.items():
        if term:
            np.multiply(Z[..., places[term[:-1]], :], X[..., term[-1], :], out=Z[..., place, :])
    return Z


@dataclass(frozen=True, eq=False)
class Design:
    """A batch's polynomial terms.

    The standardised terms of the training rows are Q @ R, where Q has orthonormal columns. Least squares needs only
    the small triangle R, and that of a lower degree is its top left corner.
    """

    Z: np.ndarray
    """(fits, 1 + terms, all rows): ones, then each term less its value in the first row."""
    R: np.ndarray
    """(fits, at most terms + 1, terms)."""
    target: np.ndarray
    """(fits, at most terms + 1): Qᵀy."""
    mean: np.ndarray
    """(fits, terms): the means of Z over the training rows."""
    spread: np.ndarray
    """(fits, terms): the standard deviations, infinite for a constant."""
    first: np.ndarray
    """(fits, terms): what was subtracted to make Z."""
    units: np.ndarray
    """(fits, 1 + terms): what each term was divided by, to keep high powers in range."""
    noise: np.ndarray
    """(fits, terms): the rounding error in each column of R."""

    def directions(self, columns: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The singular value decomposition U, s, Vᵀ of the first columns of R, with s = 0 where it is only rounding."""
        U, s, Vt = np.linalg.svd(self.R[:, :columns, :columns], full_matrices=False)
        floor = np.linalg.norm(self.noise[:, :columns], axis=1, keepdims=True)
        return U, np.where(s > floor, s, 0), Vt

    def on_Z(self, bias: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """(fits, units, 1 + columns): weights for Z, from a bias and weights for the standardised terms."""
        columns = weights.shape[2]
        weights = weights / self.spread[:, None, :columns]
        return np.concatenate([bias - weights @ self.mean[:, :columns, None], weights], axis=2)

    def as_typed(self, weights: np.ndarray) -> np.ndarray:
        """Weights for the terms in the data's own units, from weights for Z."""
        columns = weights.shape[2] - 1
        bias = weights[..., :1] - weights[..., 1:] @ self.first[:, :columns, None]
        return np.concatenate([bias, weights[..., 1:]], axis=2) / self.units[:, None, : columns + 1]


def design(batch: Batch, degree: int) -> Design:
    unit = magnitude(batch.X[..., : batch.rows])
    Z = expand(batch.X / unit, degree)
    first = Z[:, 1:, 0].copy()
    Z[:, 1:] -= first[..., None]  # a constant term becomes exactly 0
    R = _triangle(Z, batch)
    # The first step of QR projects out the row of ones, which is to say that it centres the others.
    mean, centred, target = R[:, 0, 1:-1] / R[:, :1, 0], R[:, 1:, 1:-1], R[:, 1:, -1]
    root = np.sqrt(np.maximum(batch.sizes - 1, 1))[:, None]
    spread, size = np.linalg.norm(centred, axis=1) / root, np.abs(first + mean)
    spread[spread <= 1e-14 * size] = np.inf
    noise = 2e-15 * root * (1 + size / spread)
    return Design(Z, centred / spread[:, None], target, mean, spread, first, expand(unit, degree)[..., 0], noise)


def _triangle(Z: np.ndarray, batch: Batch) -> np.ndarray:
    """R of the training rows of Z with y beside them, taking in a block of rows at a time to stay in the cache."""
    fits, columns = Z.shape[0], Z.shape[1] + 1
    R = np.zeros((fits, 1, columns))
    step = max(4096, 8 * columns)
    for start in range(0, batch.rows, step):
        rows = slice(start, min(start + step, batch.rows))
        block = np.concatenate(
            [
                Z[..., rows],
                batch.y[:, None, rows],
            ],
            axis=1,
        )
        block *= batch.real[..., rows]
        R = np.asarray(np.linalg.qr(np.concatenate([block, R.mT], axis=2).mT, mode="r"))
    return R
