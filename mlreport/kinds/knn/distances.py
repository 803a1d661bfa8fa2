"""Four distances, each with a key that puts rows in the same order and is always a fraction."""

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from operator import mul
from typing import Any

from mlreport.by_hand.query import Cell

Number = Fraction | float


@dataclass(slots=True)
class Distance:
    key: Fraction
    value: Number
    square: Number
    total: Fraction
    """The sum over the features: of squared gaps, gaps, mismatches or products."""
    length: Fraction = Fraction(0)
    """For the cosine, the row's squared length."""
    cosine: Number = Fraction(0)


def root(value: Fraction) -> Number:
    """The square root: a fraction if there is one."""
    product = value.numerator * value.denominator
    if isqrt(product) ** 2 == product:
        return Fraction(isqrt(product), value.denominator)
    return isqrt(product << 128) / (value.denominator << 64)


def gap(one: Any, other: Any) -> Fraction:
    """Categories are 1 apart if they differ."""
    return Fraction(one != other) if isinstance(one, str) else abs(one - other)


def euclidean(row: list[Cell], query: list[Cell]) -> Distance:
    total = sum((part * part for part in map(gap, row, query)), Fraction(0))
    return Distance(total, root(total), total, total)


def manhattan(row: list[Cell], query: list[Cell]) -> Distance:
    total = sum(map(gap, row, query), Fraction(0))
    return Distance(total, total, total**2, total)


def hamming(row: list[Cell], query: list[Cell]) -> Distance:
    total = Fraction(sum(one != other for one, other in zip(row, query, strict=True)))
    return Distance(total, total, total**2, total)


def cosine(row: list[Any], query: list[Any]) -> Distance:
    total, length, other = (sum(map(mul, *pair), Fraction(0)) for pair in [(row, query), (row, row), (query, query)])
    squared, sign = total**2 / (length * other), -1 if total < 0 else 1
    size = root(squared)
    value = (1 - squared) / (1 + size) if total > 0 else 1 + size  # 1 − cos would lose its digits near 0
    return Distance(-sign * squared, value, value**2, total, length, sign * size)


MEASURES = {"euclidean": euclidean, "manhattan": manhattan, "hamming": hamming, "cosine": cosine}
