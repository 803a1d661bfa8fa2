"""The search of `separability`, in floats. It only suggests a proof, which is then made or refused in whole numbers.

Each of the `columns` is one demand, followed by 1 if it is strict and 0 if not. Sums are taken without BLAS, so that
every machine suggests the same proof.
"""

from fractions import Fraction

import numpy as np

from mlreport.by_hand.inputs import whole_numbers

TOLERANCE = 1e-9
NUDGE = 1e-8  # parts the ties of the ratio test, on which the search could cycle
PIVOTS_PER_ROW = 100


def checked_estimate(columns: np.ndarray) -> tuple[list[int] | None, dict[int, int]] | None:
    """A z that meets every demand, or a mix of them that adds up to nothing; or None, if floats lead to neither."""
    demands, strict = columns[:, :-1], columns[:, -1].astype(bool)
    shrunk = (demands / np.maximum(abs(demands).max(axis=1, keepdims=True), 1)).astype(float)
    units = np.where(shrunk.any(axis=0), abs(shrunk).max(axis=0), 1)
    prices, basis = _phase_one(np.column_stack([shrunk / units, strict]))
    if prices[-1] > TOLERANCE:
        z = whole_numbers([-Fraction(price) / Fraction(unit) for price, unit in zip(prices[:-1], units, strict=True)])[
            0
        ]
        margins = demands.dot(np.array(z, dtype=object))
        if np.where(strict, margins > 0, margins >= 0).all():
            return z, {}
    shares = _null_vector(demands[basis].T)
    mix = {row: share for row, share in zip(basis, shares, strict=False) if share}
    return (None, mix) if any(strict[row] for row in mix) and min(shares) >= 0 else None


def _phase_one(columns: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """The last prices of the revised simplex method, and the demands in its last basis."""
    size = columns.shape[1]
    inverse, basis = np.eye(size), np.full(size, -1)  # -1 is an artificial variable
    values = np.append(NUDGE * np.sqrt(np.arange(2, size + 1) / size), 1)
    for _ in range(PIVOTS_PER_ROW * size):
        prices = inverse[basis < 0].sum(axis=0)
        gains = (columns * prices).sum(axis=1)
        entering = gains.argmax()
        direction = (inverse * columns[entering]).sum(axis=1)
        rising = np.flatnonzero(direction > TOLERANCE)
        if gains[entering] <= TOLERANCE or not len(rising):
            break
        leaving = rising[(values[rising] / direction[rising]).argmin()]
        kept, step = inverse[leaving] / direction[leaving], values[leaving] / direction[leaving]
        inverse, values = inverse - np.outer(direction, kept), values - step * direction
        inverse[leaving], values[leaving], basis[leaving] = kept, step, entering
    return prices, [int(row) for row in basis[np.argsort(-values, kind="stable")] if row >= 0]


def _null_vector(matrix: np.ndarray) -> list[int]:
    """Whole multipliers by which the fewest leading columns add up to nothing, the last of them above 0; or none.

    This is Bareiss's elimination, in which every division is exact.
    """
    rows, pivot = matrix.copy(), 1
    for column in range(rows.shape[1]):
        below = np.flatnonzero(rows[column:, column])
        if not len(below):
            shares = [0] * column + [abs(pivot)]
            for row in reversed(range(column)):
                shares[row] = -sum(rows[row, : column + 1] * np.array(shares, dtype=object)) // rows[row, row]
            return shares
        rows[[column, column + below[0]]] = rows[[column + below[0], column]]
        first, rest = rows[column, column:], rows[column + 1 :, column:]
        rest[:] = (rest * first[0] - np.outer(rest[:, 0], first)) // pivot
        pivot = first[0]
    return []
