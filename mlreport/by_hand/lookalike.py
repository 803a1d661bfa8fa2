"""Versions of a table of classes that keep its pattern, which cells drawn one by one would seldom do."""

from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from mlreport.base.seeds import Dice
from mlreport.by_hand.query import redraw_query
from mlreport.data.rows import Rows
from mlreport.experiments.solving import Solved
from mlreport.versions.drawing import ROWS, Drawer, step_of

PHASES = 16


def rows_and_query(options: Any) -> tuple[str, ...]:
    """For `VARIES`."""
    return (ROWS,) if options.query is None else (ROWS, "query")


def lookalike(original: Solved, rows: Rows | None, drawer: Drawer, renumber: bool = True) -> dict[str, Any]:
    """For `redraw`. A few cells and labels change, like columns trade patterns, and values trade names.

    The query goes through the same changes as a row. Without `renumber`, numbers keep their meaning, as counts must.
    """
    query, dice = original.given["query"], drawer.dice
    if rows is None or original.options.versions.vary is not None:
        rows = rows or original.context.dataset.by_hand()
        return {"query": _other_query(query, rows, drawer, renumber)} if query else {}
    columns: list[list[Any]] = [list(column) for column in zip(*rows.x, strict=True)]
    labels = list(rows.labels)
    boldness = PHASES - 3 - drawer.attempt % PHASES  # fewer changes with each attempt, down to none, and then again
    for _ in range((max(len(labels), 14) * boldness + 39) // 40):
        _disturb(dice.choice([*columns, labels]), dice)
    columns = [column + (query[place : place + 1] if query else []) for place, column in enumerate(columns)]
    values = [sorted(set(column)) for column in columns]
    kinds = [(numeric, len(own) * (renumber or not numeric)) for numeric, own in zip(rows.numeric, values, strict=True)]
    sources = {kind: dice.shuffled([i for i, own in enumerate(kinds) if own == kind]) for kind in dict.fromkeys(kinds)}
    drawn = []
    for kind, numeric, own in zip(kinds, rows.numeric, values, strict=True):
        source = sources[kind].pop()
        fresh = dice.shuffled(own) if not numeric else _respaced(own, dice) if renumber else values[source]
        renamed = dict(zip(values[source], fresh, strict=True))
        drawn.append([renamed[cell] for cell in columns[source]])
    return reordered(replace(rows, labels=labels), drawn, dice)


def reordered(rows: Rows, columns: list[list[Any]], dice: Dice) -> dict[str, Any]:
    """New columns as shuffled rows. Any cells past the last row are the query."""
    table, order = [list(cells) for cells in zip(*columns, strict=True)], dice.shuffled(range(len(rows.x)))
    shuffled = replace(rows, x=[table[row] for row in order], labels=[rows.labels[row] for row in order], y=None)
    return {ROWS: shuffled} | ({"query": table[-1]} if len(table) > len(order) else {})


def _other_query(query: list[Any], rows: Rows, drawer: Drawer, between: bool) -> list[Any]:
    """A category that no row has is the point of its query, and stays."""
    cells = zip(query, redraw_query(query, rows, drawer, between), zip(*rows.x, strict=True), strict=True)
    return [old if isinstance(old, str) and old not in column else new for old, new, column in cells]


def _disturb(cells: list[Any], dice: Dice) -> None:
    """Give one row another's value, or exchange the two if a value would be lost."""
    one, other = dice.between(0, len(cells) - 1), dice.between(0, len(cells) - 1)
    cells[one], cells[other] = cells[other], cells[other if cells.count(cells[one]) > 1 else one]


def _respaced(values: list[Fraction], dice: Dice) -> list[Fraction]:
    """As many numbers of about the same size, in the same order or its reverse."""
    step, spread = step_of(values), 3 if len(values) <= 3 else 1
    start = values[0] + step * dice.between(-2 if values[0] < 0 or values[0] > 2 * step else 0, 2)
    gaps = [high - low + step * max(0, dice.between(-1, spread)) for low, high in pairwise(values)]
    return list(accumulate(gaps, initial=start))[:: dice.choice([1, -1])]
