"""Polynomial features, standardised and factorised once for every degree and every λ of a sweep."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, islice
from math import comb
from typing import Any

import numpy as np

from mlreport.models.batch import Batch, magnitude
from mlreport.models.specs import Polynomial


def width(features: int, degree: int) -> int:
    """The number of terms, not counting the constant."""
    return comb(features + degree, degree) - 1


@lru_cache(maxsize=32)
def terms(features: int, degree: int) -> dict[tuple[int, ...], int]:
    """Each term as the features multiplied in it, with its place: (), (0,), (1,), (0, 0), (0, 1), (1, 1), …"""
    products = (term for power in range(degree + 1) for term in combinations_with_replacement(range(features), power))
    return {term: place for place, term in enumerate(products)}


def expand(X: np.ndarray, degree: int, unit: Any = 1, origin: Any = 0) -> np.ndarray:
    """(…, 1 + terms, rows): ones, then the terms of X/unit − origin. Each is an earlier term times one feature."""
    features = X.shape[-2]
    places = terms(features, degree)
    Z = np.empty((*X.shape[:-2], len(places), X.shape[-1]), dtype=X.dtype)
    Z[..., 0, :] = 1
    if degree:
        np.divide(X, unit, out=Z[..., 1 : 1 + features, :])
        if np.any(origin):
            Z[..., 1 : 1 + features, :] -= origin
    for term, place in islice(places.items(), 1 + features, None):
        np.multiply(Z[..., places[term[:-1]], :], Z[..., 1 + term[-1], :], out=Z[..., place, :])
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
    origin: np.ndarray
    """(fits, features, 1): where each feature is measured from, as a rule 0."""
    degree: int

    def directions(self, columns: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The singular value decomposition U, s, Vᵀ of the first columns of R, with s = 0 where it is only rounding."""
        U, s, Vt = _svd(self.R[:, :columns, :columns])
        floor = np.linalg.norm(self.noise[:, :columns], axis=1, keepdims=True)
        return U, np.where(s > floor, s, 0), Vt

    def unstandardised(self, bias: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """(fits, units, 1 + columns): weights for Z, from a bias and weights for the standardised terms."""
        columns = weights.shape[2]
        weights = weights / self.spread[:, None, :columns]
        return np.concatenate([bias - weights @ self.mean[:, :columns, None], weights], axis=2)

    def in_data_units(self, weights: np.ndarray) -> np.ndarray:
        """Weights for the terms in the data's own units, from weights for Z."""
        columns = weights.shape[2] - 1
        bias = weights[..., :1] - weights[..., 1:] @ self.first[:, :columns, None]
        weights = np.concatenate([bias, weights[..., 1:]], axis=2)
        places = terms(self.origin.shape[1], self.degree)
        for feature in np.flatnonzero(self.origin.any(axis=(0, 2))).tolist():
            # Multiply out each (x − origin)ⁿ by the binomial theorem, which adds only to earlier terms.
            for term, place in islice(places.items(), columns + 1):
                for less in range(1, term.count(feature) + 1):
                    lower = term[: term.index(feature)] + term[term.index(feature) + less :]
                    factor = comb(term.count(feature), less) * (-self.origin[:, feature]) ** less
                    weights[..., places[lower]] += factor * weights[..., place]
        return weights / self.units[:, None, : columns + 1]


def design(models: Sequence[Polynomial], batch: Batch) -> Design:
    """The terms up to the models' highest degree."""
    degree, training = max(model.degree for model in models), batch.X[..., : batch.rows]
    ends = np.stack([training.min(axis=2), training.max(axis=2)], axis=2)
    unit = magnitude(ends)
    middle, reach = (ends / unit).mean(axis=2, keepdims=True), np.diff(ends / unit) / 2
    # The powers of a feature far from 0, such as a year, are too alike to tell apart in floats. Without a penalty,
    # the same curves can be had from its distance to the middle of its range.
    remoteness = np.abs(middle) / np.where(reach > 0, reach, np.inf)
    moved = (remoteness**degree > 1e5) & (degree > 1 and not any(model.penalty for model in models))
    origin = middle * moved
    Z = expand(batch.X, degree, unit, origin)
    first = Z[:, 1:, 0].copy()
    Z[:, 1:] -= first[..., None]  # a constant term becomes exactly 0
    R = _triangle(Z, batch)
    # The first step of QR projects out the row of ones, which is to say that it centres the others.
    mean, centred, target = R[:, 0, 1:-1] / R[:, :1, 0], R[:, 1:, 1:-1], R[:, 1:, -1]
    root = np.sqrt(np.maximum(batch.sizes - 1, 1))[:, None]
    spread, size = np.linalg.norm(centred, axis=1) / root, np.abs(first + mean)
    spread[spread <= 1e-14 * size] = np.inf
    noise = 2e-15 * root * (1 + size / spread + (remoteness * moved).max(axis=1))
    units = expand(unit, degree)[..., 0]
    return Design(Z, centred / spread[:, None], target, mean, spread, first, units, noise, origin, degree)


def _svd(A: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, s and Vᵀ of each matrix.

    LAPACK's method now and then fails to converge where many singular values are only rounding, as they are for
    products of one-hot columns. The transpose has the same decomposition, and is rounded differently.
    """
    try:
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
    except np.linalg.LinAlgError:
        V, s, Ut = np.linalg.svd(A.mT, full_matrices=False)
        return Ut.mT, s, V.mT
    return U, s, Vt


def row_blocks(rows: int, columns: int) -> list[slice]:
    """The rows in blocks that fit in the processor's cache."""
    step = max(40_000 // columns, 8 * columns)
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def _triangle(Z: np.ndarray, batch: Batch) -> np.ndarray:
    """R of the training rows of Z with y beside them, taking in a block of rows at a time."""
    fits, columns = Z.shape[0], Z.shape[1] + 1
    R = np.zeros((fits, 1, columns))
    for rows in row_blocks(batch.rows, columns):
        count = rows.stop - rows.start
        block = np.empty((fits, columns, count + R.shape[1]))
        np.multiply(Z[..., rows], batch.real[..., rows], out=block[:, :-1, :count])
        block[:, -1, :count], block[..., count:] = batch.y[:, rows] * batch.real[:, 0, rows], R.mT
        R = np.asarray(np.linalg.qr(block.mT, mode="r"))
    return R
