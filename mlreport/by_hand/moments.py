"""Means and sums of squares of a column, as terms. A long column is summed without its working."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from mlreport.working import Term, given, known, named, subtotal, value_of

MOST_TRACED = 30


def mean_of(symbol: str, values: Sequence[Any]) -> Term:
    total = sum(given("", value) for value in values) if len(values) <= MOST_TRACED else known("", sum(values))
    return named(symbol, total / len(values))


def scatter(xs: Sequence[Any], x_mean: Term, ys: Sequence[Any], y_mean: Term) -> Term:
    """Σ (x − x̄)(y − ȳ), which is a sum of squares if the two means are one."""
    if len(xs) > MOST_TRACED:
        products = sum((x * y for x, y in zip(xs, ys, strict=True)), Fraction(0))
        return known("", products - len(xs) * value_of(x_mean) * value_of(y_mean))
    deviations = [(given("", x) - x_mean, given("", y) - y_mean) for x, y in zip(xs, ys, strict=True)]
    return subtotal(sum(dx**2 if x_mean is y_mean else dx * dy for dx, dy in deviations))
