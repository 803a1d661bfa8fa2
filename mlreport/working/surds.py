"""Sums of square roots, such as 1/√2 or (3 + √5)/2, kept exact."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, isqrt

LARGEST_RADICAND = 10**9
MOST_ROOTS = 4


@dataclass(frozen=True)
class Surd:
    """Σ coefficient × √radicand, by square-free radicand. At least one radicand is above 1."""

    parts: tuple[tuple[int, Fraction], ...]


Exact = Fraction | Surd


def add(left: Exact, right: Exact) -> Exact | None:
    """Like the other functions here, this gives None where the exact result is too long to keep."""
    return _collect([*_parts(left), *_parts(right)])


def multiply(left: Exact, right: Exact) -> Exact | None:
    products = []
    for one, a in _parts(left):
        for other, b in _parts(right):
            common = gcd(one, other)
            products.append((one * other // common**2, a * b * common))
    return _collect(products)


def reciprocal(surd: Surd) -> Exact | None:
    """Multiplying by the conjugate clears the roots from a denominator of one or two parts."""
    if len(surd.parts) > 2:
        return None
    first, *rest = surd.parts
    conjugate = Surd((first, *((radicand, -coefficient) for radicand, coefficient in rest)))
    denominator = multiply(surd, conjugate)
    return multiply(conjugate, 1 / denominator) if isinstance(denominator, Fraction) else None


def square_root(value: Fraction) -> Exact | None:
    radicand = value.numerator * value.denominator
    if isqrt(radicand) ** 2 == radicand:
        return Fraction(isqrt(radicand), value.denominator)
    if radicand > LARGEST_RADICAND:
        return None
    outside, inside, factor = 1, 1, 2
    while factor**3 <= radicand:
        while radicand % factor**2 == 0:
            outside, radicand = outside * factor, radicand // factor**2
        if radicand % factor == 0:
            inside, radicand = inside * factor, radicand // factor
        factor += 1
    # What is left has at most two prime factors, so it is a square or is square-free.
    if isqrt(radicand) ** 2 == radicand:
        outside, radicand = outside * isqrt(radicand), 1
    return _collect([(inside * radicand, Fraction(outside, value.denominator))])


def _parts(value: Exact) -> tuple[tuple[int, Fraction], ...]:
    return value.parts if isinstance(value, Surd) else ((1, value),)


def _collect(parts: list[tuple[int, Fraction]]) -> Exact | None:
    totals: dict[int, Fraction] = defaultdict(Fraction)
    for radicand, coefficient in parts:
        totals[radicand] += coefficient
    kept = sorted((radicand, coefficient) for radicand, coefficient in totals.items() if coefficient)
    if all(radicand == 1 for radicand, _ in kept):
        return totals[1]
    too_long = any(
        radicand > LARGEST_RADICAND or size.denominator > 10**30 or abs(size) > 10**60 for radicand, size in kept
    )
    return None if too_long or len(kept) > MOST_ROOTS else Surd(tuple(kept))
