"""The normal equations in exact arithmetic."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any

from mlreport.by_hand.inputs import whole_numbers
from mlreport.working import named

Vector = list[Fraction]
Matrix = list[Vector]


@dataclass
class Pivot:
    """One step of Gauss–Jordan elimination: the row at `place` is divided by its pivot, and clears its column."""

    place: int
    column: Vector
    """The column before the step."""
    rows: Matrix
    """The rows after it."""


@dataclass
class Solution:
    pivots: list[Pivot]
    free: list[int]
    """The unknowns that the equations leave open."""
    particular: Vector
    """The solution whose free unknowns are 0."""
    directions: Matrix
    """For each free unknown, a vector that can be added to any solution."""
    amounts: Vector
    """How much of each direction gives the shortest solution."""
    shortest: Vector


def dot(left: Vector, right: Vector) -> Fraction:
    return sum(map(mul, left, right), Fraction(0))


def dots(lefts: Matrix, rights: Matrix) -> Matrix:
    """The dot product of every left vector with every right one. Whole numbers make long vectors quick."""
    others = [whole_numbers(vector) for vector in rights]
    return [
        [Fraction(sum(map(mul, tops, other_tops)), bottom * other_bottom) for other_tops, other_bottom in others]
        for tops, bottom in map(whole_numbers, lefts)
    ]


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]


def solve_normal(matrix: list[Any], right: list[Any]) -> Solution:
    """Solve equations whose matrix has the form XᵀX, in fractions or terms.

    No rows need swapping: a pivot is 0 only if its whole row is.
    """
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    pivots, free = [], []
    for place in range(len(rows)):
        column = [row[place] for row in rows]
        if not column[place]:
            free.append(place)
            continue
        unit = [cell / column[place] for cell in rows[place]]
        rows = [
            unit if i == place else [cell - column[i] * part for cell, part in zip(row, unit, strict=True)]
            for i, row in enumerate(rows)
        ]
        rows = [list(named("", row)) for row in rows]
        pivots.append(Pivot(place, column, rows))
    particular = [row[-1] for row in rows]
    directions = [[(i == place) - row[place] for i, row in enumerate(rows)] for place in free]
    if not free:
        return Solution(pivots, [], particular, [], [], particular)
    # The shortest solution is at right angles to every direction, which is a set of normal equations itself.
    overlaps = [[dot(one, other) for other in directions] for one in directions]
    amounts = solve_normal(overlaps, [-dot(one, particular) for one in directions]).shortest
    shortest = [value + dot(amounts, row) for value, row in zip(particular, transposed(directions), strict=True)]
    return Solution(pivots, free, particular, directions, amounts, shortest)
