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
from mlreport.kinds.least_squares.algebra import Matrix, Vector, dots, solve_normal, transposed
from mlreport.kinds.least_squares.design import Columns, normal_matrix
from mlreport.versions import POINTS, ROWS, AsEasy, Sampler, Table, step_of

TRIES, PATIENCE = 300, 30
VARIES = {ROWS: Table("free", labels="amounts"), "query": POINTS}


def redraw(original: Solved, rows: Rows | None, sampler: Sampler) -> dict[str, Any]:
    """Chance alone seldom gives simple weights, so the targets are searched for. The query moves with the rows."""
    given = original.given
    if not rows or not rows.y:
        return {}
    if (given["basis"] or sampler.attempt >= PATIENCE) and not sampler.chosen:
        return _scaled(rows, rows.y, given["intercept"], sampler.dice) | {"query": given["query"]}
    columns = [
        _moved(cells, sampler) if sampler.is_free(name) else sampler.column(name, cells)
        for name, cells in zip(rows.features, transposed(given["x"]), strict=True)
    ]
    x: Any = transposed(columns)
    y = _targets(original, x, sampler.dice) if sampler.is_free(rows.target) else sampler.column(rows.target, rows.y)
    values: dict[str, Any] = {ROWS: replace(rows, x=x, y=y, labels=[str(value) for value in y], positive=None)}
    if given["query"] and sampler.is_free("query") and x != given["x"]:
        values["query"] = [cell + new - old for cell, old, new in zip(given["query"], given["x"][0], x[0], strict=True)]
    return values


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same columns depend on one another, the fit is exact or not, and the weights are as simple and as signed."""
    given, working = result["given"], result["working"]
    if any(how != "any" for how in (result["vary"] or {}).values()):  # the lecturer's own values allow no more
        return {"rank": result["rank"]}
    return {
        "zeros": [[bool(cell) for cell in row] for row in [*result["gram"], *working.solution.directions]],
        "signs": [(weight > 0) - (weight < 0) for weight in result["weights"][given["intercept"] :]],
        "fit": (result["sse"] == 0, result["r2"] is None or result["r2"] > Fraction(1, 2)),
        "targets": min(given["labels"]) >= 0,
        "query": (working.outside, working.is_determined),
        "weights": AsEasy(result["weights"]),
    }


def _scaled(rows: Rows, y: Vector, intercept: bool, dice: Dice) -> dict[str, Any]:
    """The last resort, for a pattern that chance seldom repeats: new units for the targets keep every lesson."""
    times, lift = dice.between(1, 9), step_of(y) * dice.between(0, 20 * intercept)
    y = [times * value + lift for value in y]
    return {ROWS: replace(rows, y=y, labels=[str(value) for value in y], positive=None)}


def _moved(cells: Vector, sampler: Sampler) -> Vector:
    """A column shifted a little. Some attempts leave it alone, since a shift can change what depends on what."""
    step = step_of(cells)
    if sampler.attempt % 3 == 2 or not sum(cells) or set(cells) <= {0, 1}:
        return cells
    shift = step * sampler.dice.between(-min(2, min(cells) // step) if min(cells) >= 0 else -2, 2 + 9 // len(cells))
    return [cell + shift for cell in cells]


def _targets(original: Solved, x: Matrix, dice: Dice) -> Vector:
    """The original's targets with another trend and new noise, tried until the weights are simple."""
    given, result = original.given, original.result
    X = Columns.of(given).design(x)
    step = step_of(given["labels"])
    start = [int(value / step) for value in given["labels"]]
    reach = max(4, 60 // len(x), max(start) - min(start))  # few rows need more, for variety, as do rows without noise
    reach *= 1 if result["sse"] else 2
    trends = [[int(cell / step_of(column)) for cell in column] for column in transposed(X)]
    noise = isqrt(int(result["mse"] / step**2)) + 1 if result["sse"] else 0
    # The weights are linear in the targets: this is what one step of each target adds to each, times `bottom`.
    bottom = AsEasy(result["weights"]).denominator or 0
    matrix = normal_matrix(X, given["lambda"], given["intercept"])[1]
    units = [[Fraction(row == column) for column in range(len(matrix))] for row in range(len(matrix))]
    effects = dots(transposed([solve_normal(matrix, unit).shortest for unit in units]), X)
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
