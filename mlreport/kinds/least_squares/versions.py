"""A student's own rows, chosen so that the weights come out as simple as the original's."""

from dataclasses import replace
from fractions import Fraction
from math import isqrt
from operator import mul
from typing import Any

from mlreport.base.seeds import Dice
from mlreport.by_hand.inputs import whole_numbers
from mlreport.data.rows import Rows
from mlreport.experiments.solving import Solved
from mlreport.kinds.least_squares.algebra import Matrix, Vector, solve_normal, transposed
from mlreport.kinds.least_squares.design import design, normal_matrix
from mlreport.versions.drawing import ROWS, Drawer, step_of
from mlreport.versions.nearby import as_easy, easy_denominator, nudged_point

TRIES, PATIENCE = 300, 30


def redraw(original: Solved, rows: Rows | None, drawer: Drawer) -> dict[str, Any]:
    given = original.given
    changes: dict[str, Any] = {}
    if rows and rows.y and drawer.attempt >= PATIENCE and original.options.versions.vary is None:
        return _scaled(rows, rows.y, given["intercept"], drawer.dice) | {"query": given["query"]}
    if rows and rows.y:
        columns = [
            drawer.column(name, cells) if drawer.varying.get(name, "fixed") is not None else _moved(cells, drawer)
            for name, cells in zip(rows.features, transposed(given["x"]), strict=True)
        ]
        x: Any = transposed(columns)
        own = drawer.varying.get(rows.target, "fixed") is None
        y = _targets(original, x, drawer.dice) if own else drawer.column(rows.target, rows.y)
        changes[ROWS] = rows = replace(rows, x=x, y=y, labels=[str(value) for value in y], positive=None)
    if given["query"] is not None:
        changes["query"] = _query(original, rows, drawer)
    return changes


def alike(original: Solved, version: Solved) -> bool:
    """The same columns depend on one another, the fit is exact or not, and the weights are as simple and as signed."""
    wanted = original.options.versions.vary or {}
    if any(how != "any" for how in wanted.values()):
        return original.result["rank"] == version.result["rank"]
    old, new = original.result["weights"], version.result["weights"]
    return _lesson(original) == _lesson(version) and as_easy(old, new)


def _lesson(solved: Solved) -> list[Any]:
    result, working = solved.result, solved.working
    return [
        [[bool(cell) for cell in row] for row in [*result["gram"], *working["solution"]["directions"]]],
        [(weight > 0) - (weight < 0) for weight in result["weights"][solved.given["intercept"] :]],
        (result["sse"] == 0, result["r2"] is None or result["r2"] > Fraction(1, 2), min(solved.given["labels"]) >= 0),
        (working["outside"], working["determined"]),
    ]


def _query(original: Solved, rows: Rows | None, drawer: Drawer) -> list[Any]:
    """Unless the lecturer gives its range, the query moves with the rows, or a little if they stay."""
    query, x = original.given["query"], original.given["x"]
    if drawer.varying.get("query", "fixed") is not None:
        return drawer.numbers("query", query)
    if rows and rows.x != x:
        return [cell + new - old for cell, old, new in zip(query, x[0], rows.x[0], strict=True)]
    return nudged_point(query, x, drawer)


def _scaled(rows: Rows, y: Vector, intercept: bool, dice: Dice) -> dict[str, Any]:
    """The last resort, for a pattern that chance seldom repeats: new units for the targets keep every lesson."""
    times, lift = dice.between(1, 9), step_of(y) * dice.between(0, 20 * intercept)
    y = [times * value + lift for value in y]
    return {ROWS: replace(rows, y=y, labels=[str(value) for value in y], positive=None)}


def _moved(cells: Vector, drawer: Drawer) -> Vector:
    """A column shifted a little. Some attempts leave it alone, since a shift can change what depends on what."""
    step = step_of(cells)
    if drawer.attempt % 3 == 2 or not sum(cells) or set(cells) <= {0, 1}:
        return cells
    shift = step * drawer.dice.between(-min(2, min(cells) // step) if min(cells) >= 0 else -2, 2 + 9 // len(cells))
    return [cell + shift for cell in cells]


def _targets(original: Solved, x: Matrix, dice: Dice) -> Vector:
    """The original's targets with another trend and new noise, tried until the weights are simple."""
    given, result = original.given, original.result
    X = design(x, given["degree"], given["intercept"])
    step = step_of(given["labels"])
    start = [int(value / step) for value in given["labels"]]
    reach = max(4, 60 // len(x), max(start) - min(start))  # few rows need more, for variety, as do rows without noise
    reach *= 1 if result["sse"] else 2
    trends = [[int(cell / step_of(column)) for cell in column] for column in transposed(X)]
    noise = isqrt(int(result["mse"] / step**2)) + 1 if result["sse"] else 0
    # The weights are linear in the targets: this is what one step of each target adds to each, times `bottom`.
    bottom = easy_denominator(result["weights"]) or 0
    matrix = normal_matrix(X, given["lambda"], given["intercept"])[1]
    effects = transposed([solve_normal(matrix, row).shortest for row in X])
    tests = [whole_numbers([effect * step * bottom for effect in row]) for row in effects]
    most = [max(1, reach // max(2, 2 * (max(trend) - min(trend)))) for trend in trends]
    for _ in range(TRIES):
        amounts = [dice.between(-size, size) for size in most]
        y = [
            value + sum(map(mul, amounts, cells)) + dice.between(-noise, noise)
            for value, cells in zip(start, zip(*trends, strict=True), strict=True)
        ]
        if all(sum(map(mul, tops, y)) % whole == 0 for tops, whole in tests):
            break
    lift = dice.between(0, reach // 2) - min(y) if given["intercept"] and min(start) >= 0 > min(y) else 0
    return [Fraction(value + lift) * step for value in y]
