"""The unit, and its boundary among the rows."""

import re
from fractions import Fraction
from typing import Any

from mlreport.base.numbers import SUBSCRIPT
from mlreport.figures import marks

MOST_DRAWN = 7
Point = tuple[Fraction, Fraction]


def unit(inputs: list[str], weights: list[str], total: str, step: str, output: str) -> marks.Mark:
    """Inputs, weights, sum and activation, from left to right."""
    pairs: list[tuple[str, str]] = list(zip(inputs, weights, strict=True))
    if len(pairs) > MOST_DRAWN:
        pairs[MOST_DRAWN - 2 : -1] = [("⋮", "")]
    box = max(30, *(marks.text_width(name) + 12 for name, _ in pairs))
    reach = max(110, *(marks.text_width(weight) * 1.3 + 55 for _, weight in pairs))
    height, left = 36 * len(pairs) + 14, box + 2
    middle, hub, size = height / 2, left + reach, max(40, marks.text_width(total) + 12)
    wide = marks.text_width(step) + 14
    gate = hub + size / 2 + 30 + wide / 2
    drawn = [
        marks.node(hub, middle, total, size, series=0),
        marks.node(gate, middle, step, wide, 16 + 11 * (step.count("\n") + 1), 0),
    ]
    for place, (name, weight) in enumerate(pairs):
        y = height - 25 - 36 * place
        drawn.append(marks.node(left - box / 2, y, name, box, 22) if weight else marks.note(left - box / 2, y, name))
        drawn += [marks.arrow((left, y), (hub, middle), weight, along=0.36, gaps=(0, size / 2))] if weight else []
    end = gate + wide / 2
    drawn += [
        marks.arrow((hub + size / 2, middle), (gate - wide / 2, middle)),
        marks.arrow((end, middle), (end + 28, middle)),
    ]
    return marks.diagram(drawn, marks.note(end + 32, middle, output, align="left"), width=end + 46, height=height)


def boundary(
    given: Any, line: list[Fraction] | None, title: str, labels: list[str], height: str, ringed: Any = ()
) -> marks.Mark:
    """The rows, and the side of `line` (a constant, then a coefficient per feature) that is positive.

    With one feature, the vertical axis is the sum, and is labelled `height`.
    """
    flat = len(given["features"]) == 1
    rows = [(row[0], Fraction(0) if flat else row[1]) for row in given["x"]]
    xlim, ylim = _range([x for x, _ in rows]), _range([y for _, y in rows])
    drawn: list[Any] = []
    if line and flat:
        ends = [line[0] + line[1] * x for x in xlim]
        ylim = _range([*ends, Fraction(0)], Fraction(1, 8))
        drawn += [marks.line(xlim, ends, series="ink"), marks.rule(series="grey", y=0)]
    if line:
        inside, edge = _clipped(xlim, ylim, [*line, Fraction(0)][:3])
        drawn += [marks.area(*_columns(inside), series=1)] if inside else []
        drawn += [marks.line(*_columns(edge), series="ink", style="dashed" * flat)] if len(edge) == 2 else []
    for series, label in enumerate(labels):
        if own := [row for row, positive in zip(rows, given["positive_rows"], strict=True) if positive == series]:
            drawn.append(marks.points(*_columns(own), label, series, size=7 if len(rows) <= 20 else 3.5))
    if ringed:
        drawn.append(marks.points(*_columns([rows[row - 1] for row in ringed]), series="ink", hollow=True, size=14))
    names = [
        *(re.sub(r"^x_?([12])$", lambda m: "x" + m[1].translate(SUBSCRIPT), name) for name in given["features"]),
        height,
    ]
    return marks.panel(
        drawn,
        x=names[0],
        y=names[1],
        title=title,
        xlim=xlim,
        ylim=ylim,
        height=0 if line else 150,
        yticks=[] if flat and not line else None,
    )


def visible(given: Any, line: list[Fraction]) -> bool:
    """Whether `boundary` has the line in its window."""
    xlim, ylim = (_range([row[-1 if axis else 0] for row in given["x"]]) for axis in (0, 1))
    return bool(_clipped(xlim, ylim, [*line, Fraction(0)][:3])[1])


def _columns(points: list[Any]) -> tuple[list[Fraction], list[Fraction]]:
    return [x for x, _ in points], [y for _, y in points]


def _range(values: list[Fraction], margin: Fraction | None = None) -> list[Fraction]:
    low, high = min(values), max(values)
    room = (high - low or 2) * (margin or Fraction(1, 2 if len(values) <= 8 else 8))
    return [low - room, high + room]


def _clipped(xlim: list[Fraction], ylim: list[Fraction], line: list[Fraction]) -> tuple[list[Point], list[Point]]:
    """The part of the window where the sum is above zero, and where the line meets its edges."""
    corners = [(xlim[0], ylim[0]), (xlim[1], ylim[0]), (xlim[1], ylim[1]), (xlim[0], ylim[1])]
    sums = [line[0] + line[1] * x + line[2] * y for x, y in corners]
    inside, edge = [], []
    for place, ((x, y), here) in enumerate(zip(corners, sums, strict=True)):
        (next_x, next_y), there = corners[(place + 1) % 4], sums[(place + 1) % 4]
        inside += [(x, y)] if here > 0 else []
        if (here > 0) != (there > 0):
            share = here / (here - there)
            edge.append((x + share * (next_x - x), y + share * (next_y - y)))
            inside.append(edge[-1])
    return inside, edge
