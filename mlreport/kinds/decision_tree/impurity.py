"""Entropy and Gini impurity, in a form in which equal gains are exactly equal.

A logarithm is a whole number of `BIT`ths, made by adding up those of its argument's prime factors. So log 6 is exactly
log 2 + log 3, and two sums of logarithms that are equal on paper are equal here, whatever the order of their terms.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from operator import mul

import numpy as np

BIT = 2**52
Counts = tuple[int, ...]


@cache
def _log(n: int) -> int:
    factor = next((p for p in range(2, math.isqrt(n) + 1) if n % p == 0), None)
    return _log(factor) + _log(n // factor) if factor else round(math.log2(n) * BIT)


@lru_cache(maxsize=2**16)
def _bits(counts: Counts) -> int:
    """The entropy times the number of rows: n log n − Σ c log c."""
    return sum(counts) * _log(sum(counts)) - sum(count * _log(count) for count in counts if count)


def entropy(*branches: Counts) -> Fraction:
    """In bits. Of several branches, the mean weighted by their sizes."""
    return Fraction(sum(map(_bits, branches)), BIT * sum(map(sum, branches)))


def _gini(*branches: Counts) -> tuple[int, int]:
    """A numerator and a denominator."""
    top, bottom, rows = 0, 1, 0
    for counts in branches:
        size = sum(counts)
        top, bottom, rows = (
            top * size + (size * size - sum(map(mul, counts, counts))) * bottom,
            bottom * size,
            rows + size,
        )
    return top, bottom * rows


def gini(*branches: Counts) -> Fraction:
    """1 − Σp². Of several branches, the mean weighted by their sizes."""
    return Fraction(*_gini(*branches))


def split_information(branches: Sequence[Counts]) -> Fraction:
    return entropy(tuple(map(sum, branches)))


def score(criterion: str, counts: Counts, branches: Sequence[Counts]) -> float:
    """How good it is to split rows with these class counts into these branches. More is better.

    The only rounding is in one last division of whole numbers, which gives the same float for equal fractions.
    """
    if criterion == "gini":
        (before, under), (after, below) = _gini(counts), _gini(*branches)
        return (before * below - after * under) / (under * below)
    gain = _bits(counts) - sum(map(_bits, branches))
    return gain / (BIT * sum(counts) if criterion == "gain" else _bits(tuple(map(sum, branches))))


def rough_scores(criterion: str, below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """`score` in floating point, for many two-way splits at once. Each has a row of counts in either array."""

    def total(counts: np.ndarray) -> np.ndarray:
        shares = counts / counts.sum(axis=1, keepdims=True)
        return (counts * (1 - shares if criterion == "gini" else -np.log2(shares + (counts == 0)))).sum(axis=1)

    sizes = np.column_stack([below.sum(axis=1), above.sum(axis=1)])
    fall = total(below + above) - total(below) - total(above)
    return fall / (total(sizes) if criterion == "gain_ratio" else sizes.sum(axis=1))
