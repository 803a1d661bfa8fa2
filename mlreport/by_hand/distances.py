"""Distances between examples: worked out from their features, or typed as a matrix."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from mlreport.base.faults import Fault
from mlreport.working import Term, given, named, sqrt
from mlreport.working.symbols import indexed
from mlreport.working.term import as_term

Point = Sequence[Any]  # a term for each number, and text for each category


def as_point(symbol: str, cells: Sequence[Any]) -> list[Any]:
    return [cell if isinstance(cell, str) else given(indexed(symbol, [j]), cell) for j, cell in enumerate(cells, 1)]


def distance_steps(measure: str, one: Point, other: Point, symbol: str) -> list[Term]:
    """The working of a distance, which comes last. Two categories are 1 apart if they differ."""
    pairs = list(zip(one, other, strict=True))
    if measure == "cosine":
        dot = named(r"\text{dot}", sum(a * b for a, b in pairs))
        lengths = sqrt(sum(a**2 for a in one)) * sqrt(sum(b**2 for b in other))
        cosine = named(r"\cos\varphi", dot / lengths)
        return [dot, cosine, named(symbol, 1 - cosine)]
    if measure == "euclidean":
        square = named(f"{symbol}^2", sum(_mismatch(a, b) if isinstance(a, str) else (a - b) ** 2 for a, b in pairs))
        return [square, named(symbol, sqrt(square))]
    counted = measure == "hamming"
    return [named(symbol, sum(_mismatch(a, b) if counted or isinstance(a, str) else abs(a - b) for a, b in pairs))]


def _mismatch(one: Any, other: Any) -> Term:
    return as_term(int(one != other))


def distance_matrix(typed: list[list[Fraction]]) -> list[list[Fraction]]:
    """The option `distances`, which is a square matrix or its lower triangle with the diagonal, as a square one."""
    size = len(typed)
    is_triangle = len(typed[0]) == 1
    for i, row in enumerate(typed):
        if len(row) != (needed := i + 1 if is_triangle else size):
            cause = f"row {i + 1} of `distances` needs {needed} numbers, not {len(row)}"
            raise Fault(cause, "give a square matrix, or its lower triangle with the zeros", key=("distances", i))
        if row[i] or min(row) < 0:
            cause = f"row {i + 1} of `distances` has {'no 0 on the diagonal' if row[i] else 'a negative distance'}"
            raise Fault(cause, "a distance is 0 from an example to itself, and never less", key=("distances", i))
    for i, j in () if is_triangle else combinations(range(size), 2):
        if typed[i][j] != typed[j][i]:
            cause = f"this is not symmetric: row {i + 1}, column {j + 1} differs from row {j + 1}, column {i + 1}"
            raise Fault(cause, "correct one, or give only the lower triangle", key=("distances", j))
    return [[typed[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)]


def example_names(typed: list[str] | None, count: int) -> list[str]:
    """The option `names`, or else numbers from 1."""
    if typed is not None and not len(set(typed)) == len(typed) == count:
        raise Fault(f"`names` needs {count} different names", "give one for each example", key=("names",))
    return typed or [str(number) for number in range(1, count + 1)]
