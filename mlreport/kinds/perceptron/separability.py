"""Is the training set linearly separable? Decided exactly, with a proof either way.

Each row asks that a·z > 0 (or ≥ 0, where a tie goes its way), z being the weights and a scale for the
threshold. By Motzkin's theorem either some z satisfies them all, or a non-negative mix of the rows, with
a strict one in it, adds up to nothing. The simplex method looks for the mix; if there is none, its prices are z.
With many features it runs in floats first, and what that finds stands only if it holds in whole numbers.
"""

from fractions import Fraction
from functools import cmp_to_key
from math import gcd

import numpy as np

from mlreport.by_hand.inputs import whole_numbers
from mlreport.kinds.perceptron.shortcut import checked_estimate
from mlreport.kinds.perceptron.training import Perceptron

Vector = list[Fraction]
FEW_WEIGHTS = 10  # up to which whole numbers are quick enough by themselves


def decide(unit: Perceptron) -> tuple[Vector | None, dict[int, int]]:
    """Weights that fit, or else a whole multiplier for each of the rows that contradict one another."""
    demands, scales = [], []
    for inputs, target in zip(unit.inputs, unit.targets, strict=True):
        tops, scale = whole_numbers([*inputs, -unit.threshold])
        demands.append(tops if target == 1 else [-top for top in tops])
        scales.append(scale)
    demands.append([0] * len(unit.inputs[0]) + [1])  # the threshold's scale is above 0
    z, mix = _motzkin(demands, [True] * len(demands))  # a line that touches no row is the clearer proof
    strict = [unit.options.at_zero != ("positive" if target == 1 else "negative") for target in unit.targets] + [True]
    if z is None and not any(strict[row] for row in mix):
        z, mix = _motzkin(demands, strict)
    if z is not None:
        weights = [Fraction(part, z[-1]) for part in z[:-1]]
        return _simplest(unit, weights, np.array(demands[:-1], dtype=object), np.array(strict[:-1])), {}
    mix = {row: share * scales[row] for row, share in sorted(mix.items()) if row < len(scales)}
    common = gcd(*mix.values())
    return None, {row: share // common for row, share in mix.items()}


def _motzkin(demands: list[list[int]], strict: list[bool]) -> tuple[list[int] | None, dict[int, int]]:
    """Phase one of the revised simplex method in whole numbers. The basis's inverse is `inverse` / `pivot`."""
    columns = np.array([[*row, int(flag)] for row, flag in zip(demands, strict, strict=True)], dtype=object)
    size = columns.shape[1]
    if size - 2 > FEW_WEIGHTS and (found := checked_estimate(columns)):
        return found
    inverse, pivot = np.array(np.eye(size, dtype=int).tolist(), dtype=object), 1
    basis = [-1] * size  # -1 is an artificial variable
    while any(row < 0 and inverse[place, -1] for place, row in enumerate(basis)):
        prices = inverse[[row < 0 for row in basis]].sum(axis=0)
        gains = columns.dot(prices)
        entering = int(gains.argmax())
        if gains[entering] <= 0:
            return [-price for price in prices[:-1]], {}
        direction = inverse.dot(columns[entering])
        leaving = _leaving(inverse, direction)
        kept = inverse[leaving].copy()
        inverse = (inverse * direction[leaving] - np.outer(direction, kept)) // pivot
        inverse[leaving], pivot, basis[leaving] = kept, direction[leaving], entering
    return None, {row: inverse[place, -1] for place, row in enumerate(basis) if row >= 0 and inverse[place, -1]}


def _leaving(inverse: np.ndarray, direction: np.ndarray) -> int:
    """The ratio test. Breaking its ties lexicographically rules out cycling."""

    def compare(one: int, other: int) -> int:
        pairs = zip(inverse[one, ::-1], inverse[other, ::-1], strict=True)
        return next((gap for a, b in pairs if (gap := a * direction[other] - b * direction[one])), 0)

    return min((place for place, step in enumerate(direction) if step > 0), key=cmp_to_key(compare))


def _simplest(unit: Perceptron, weights: Vector, demands: np.ndarray, strict: np.ndarray) -> Vector:
    """The coarsest rounding of the weights that still fits, with no more ties than they have."""

    def faults(candidate: Vector) -> tuple[int, int]:
        margins = demands.dot(np.array(whole_numbers([*candidate, Fraction(1)])[0], dtype=object))
        ties = margins == 0
        return int(((margins < 0) | (ties & strict)).sum()), int(ties.sum())

    allowed = faults(weights)
    largest = max(map(abs, weights))
    if unit.threshold or not largest:
        roundings = ([round(weight, places) for weight in weights] for places in range(13))
    else:
        sizes = [*range(1, 21), 30, 50, *(10**power for power in range(2, 13))]
        roundings = ([Fraction(round(weight / largest * size)) for weight in weights] for size in sizes)
    return next((one for one in roundings if faults(one) <= allowed), weights)
