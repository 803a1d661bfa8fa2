"""Versions of a table of points that stay near the original, and so keep its shape and its easy numbers."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Any

from mlreport.data.rows import Rows
from mlreport.versions.drawing import ROWS, Drawer, step_of

HARD, PATIENCE = 1000, 20


def moved_together(rows: Rows, points: list[list[Any]], drawer: Drawer) -> tuple[Rows, list[list[Any]]]:
    """The rows nudged, shifted, mirrored and reordered, along with some `points`. A point on a row stays on it."""
    columns = [_moved(list(cells), drawer) for cells in zip(*rows.x, *points, strict=True)]
    table = [list(row) for row in zip(*columns, strict=True)]
    places = [rows.x.index(point) if point in rows.x else place for place, point in enumerate(points, len(rows.x))]
    shuffling = replace(drawer, varying={ROWS: None})
    return shuffling.rows(replace(rows, x=table[: len(rows.x)])), [table[place] for place in places]


def nudged_point(point: list[Any], x: list[list[Any]], drawer: Drawer) -> list[Any]:
    """A point moved a little among rows that stay where they are."""
    return [_nudged([cell], list(column), drawer)[0] for cell, column in zip(point, zip(*x, strict=True), strict=True)]


def _nudged(cells: list[Any], column: list[Any], drawer: Drawer) -> list[Any]:
    """Cells changed a little, for the spread of `column`. The more attempts have failed, the fewer change."""
    dice, levels = drawer.dice, sorted(set(column))
    changing = [dice.between(0, drawer.attempt // PATIENCE) == 0 for _ in cells]
    if isinstance(levels[0], str) or levels == [0, 1]:
        return [
            dice.choice([cell, cell, dice.choice(levels)]) if does else cell
            for cell, does in zip(cells, changing, strict=True)
        ]
    step = step_of([*levels, *cells])
    reach = max(1, (levels[-1] - levels[0]) // step // 10)
    return [cell + step * dice.between(-reach, reach) * does for cell, does in zip(cells, changing, strict=True)]


def _moved(cells: list[Any], drawer: Drawer) -> list[Any]:
    fresh = _nudged(cells, cells, drawer)
    if isinstance(cells[0], str) or set(cells) == {0, 1}:
        return fresh
    low, high, step = min(fresh), max(fresh), step_of(cells)
    start = min(cells) + step * drawer.dice.between(0 if min(cells) >= 0 else -2, 3)
    mirrored = drawer.dice.between(0, 1)
    return [start + (high - cell if mirrored else cell - low) for cell in fresh]


def easy_denominator(values: Iterable[Fraction]) -> int | None:
    """What makes whole all numbers that are as easy as these, tenths included. None if these are hard themselves."""
    bottom = lcm(*(value.denominator for value in values))
    return lcm(bottom, 10) if bottom <= HARD else None


def as_easy(original: Iterable[Fraction], version: Iterable[Fraction]) -> bool:
    bottom = easy_denominator(original)
    return bottom is None or all(bottom % value.denominator == 0 for value in version)
