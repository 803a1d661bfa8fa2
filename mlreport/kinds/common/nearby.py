"""Versions of a table of points that stay near the original, and so keep its shape and its easy numbers."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Any

from mlreport.data.rows import Rows
from mlreport.kinds.common.drawing import BOLD_ATTEMPTS, ROWS, Drawer

HARD = 1000


def moved_together(rows: Rows, points: list[list[Any]], drawer: Drawer) -> tuple[Rows, list[list[Any]]]:
    """The rows with a few new cells, shifted and mirrored along with some `points` that lie among them."""
    gentle = replace(drawer, attempt=drawer.attempt + BOLD_ATTEMPTS)
    columns = zip(rows.features, zip(*rows.x, *points, strict=True), strict=True)
    table = [list(row) for row in zip(*(gentle.column(name, list(cells)) for name, cells in columns), strict=True)]
    return replace(rows, x=table[: len(rows.x)]), table[len(rows.x) :]


def shuffled(rows: Rows, drawer: Drawer) -> Rows:
    """The same rows in a new order, if `rows` vary."""
    return replace(drawer, varying={ROWS: None} if drawer.varies(ROWS) else {}).rows(rows)


def easy_denominator(values: Iterable[Fraction]) -> int | None:
    """What makes whole all numbers that are as easy as these, tenths included. None if these are hard themselves."""
    bottom = lcm(*(value.denominator for value in values))
    return lcm(bottom, 10) if bottom <= HARD else None


def as_easy(original: Iterable[Fraction], version: Iterable[Fraction]) -> bool:
    bottom = easy_denominator(original)
    return bottom is None or all(bottom % value.denominator == 0 for value in version)
