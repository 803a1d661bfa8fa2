"""The unit, and its boundary among the examples."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from mlreport.figures import marks
from mlreport.working.symbols import indexed, symbol

MOST_DRAWN = 7
Point = tuple[Fraction, Fraction]


def unit(given: Any, text: Callable[..., str], total: str, step: str) -> marks.Mark:
    """Inputs, weights, sum and activation, from left to right."""
    symbols = given["symbols"]
    inputs = [symbol(indexed(symbols["input"], [index])).text for index in given["indices"]]
    if given["bias"] != "none":
        inputs[0] += text(" = ", int(given["bias"]))
    weights = [
        text(symbol(name), " = ", one) for name, one in zip(given["weight_names"], given["weights"], strict=True)
    ]
    pairs, output = list(zip(inputs, weights, strict=True)), symbol(symbols["prediction"]).text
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


def boundaries(given: Any, stages: list[Any], labels: list[str], start: str, after: str) -> list[marks.Mark]:
    return [boundary(given, labels, one.line, f"{after} {one.epoch}" if one.epoch else start) for one in stages]


def film(given: Any, moves: list[Any], labels: list[str]) -> marks.Mark:
    """One panel with a frame for each move of the boundary, and a ring round the example that caused it."""
    lines = [move.after.line for move in moves]
    panels = [boundary(given, labels, move.after.line, ringed=move.rows, others=lines) for move in moves]
    examples = [mark for mark in panels[0]["marks"] if mark["label"]]
    moving = [marks.in_frame(n, [one for one in panel["marks"] if not one["label"]]) for n, panel in enumerate(panels)]
    return panels[0] | {"marks": [*examples, *(mark for own in moving for mark in own)], "height": 190}


def mistakes(counts: list[int], x: str, y: str) -> marks.Mark:
    epochs = range(1, len(counts) + 1)
    drawn = marks.bars(epochs, counts) if len(counts) <= 30 else marks.line(epochs, counts)
    xlim, ylim = [0.2, len(counts) + 0.8], [0, None if max(counts) else 1]
    return marks.panel(drawn, x=x, y=y, xscale="whole", yscale="whole", xlim=xlim, ylim=ylim)


def boundary(
    given: Any, labels: list[str], line: Any = None, title: str = "", ringed: Any = (), others: Any = ()
) -> marks.Mark:
    """The examples, and the side of `line` (a constant, then a coefficient per feature) that is positive.

    With one feature, the vertical axis is the weighted sum, with room for the `others` too.
    """
    flat = len(given["features"]) == 1
    rows = [(row[0], Fraction(0) if flat else row[1]) for row in given["x"]]
    xlim, ylim = _range([x for x, _ in rows]), _range([y for _, y in rows])
    drawn: list[Any] = []
    if line and flat:
        ends = [line[0] + line[1] * x for x in xlim]
        ylim = _range([*ends, *(one[0] + one[1] * x for one in others for x in xlim), Fraction(0)], Fraction(1, 8))
        drawn += [marks.line(xlim, ends, series="ink"), marks.rule(series="grey", y=0)]
    if line:
        inside, edge = _clipped(xlim, ylim, [*line, Fraction(0)][:3])
        drawn += [marks.area(*_columns(inside), series=1)] if inside else []
        drawn += [marks.line(*_columns(edge), series="ink", style="dashed" * flat)] if len(edge) == 2 else []
    for series, label in enumerate(labels):
        if own := [row for row, y in zip(rows, given["y"], strict=True) if (y == 1) == series]:
            drawn.append(marks.points(*_columns(own), label, series, size=7 if len(rows) <= 20 else 3.5))
    if ringed:
        drawn.append(marks.points(*_columns([rows[row - 1] for row in ringed]), series="ink", hollow=True, size=14))
    names = [symbol(name).text if name in ("x1", "x2", "x_1", "x_2") else name for name in given["features"]]
    names.append(symbol(given["symbols"]["sum"]).text if line else "")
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
