"""What a figure is made of. Each function returns plain data, which is also the figure's key in the cache.

`series` picks a colour together with a dash pattern and a marker, so that colour is never the only cue:
0, 1, 2, … or "ink" or "grey". A mark with a `label` is in the legend. All text is drawn as it stands.
"""

import random
from collections.abc import Sequence
from typing import Any

Mark = dict[str, Any]
Values = Sequence[Any]
Series = int | str
MOST_POINTS = 1500
# In points, by the number of panels side by side: a panel's width, the height of its plot, and its type size.
SIZES: dict[int, tuple[float, float, float]] = {1: (350, 150, 9.0), 2: (218, 130, 8.5), 3: (146, 105, 7.5)}


def _floats(values: Values) -> list[float | None]:
    return [float(f"{float(v):.10g}") if v is not None and abs(v) < 1e300 else None for v in values]


def _thinned(*columns: Values) -> list[list[float | None]]:
    """Evenly spaced points of a long curve, with both its ends."""
    count = len(columns[0])
    keep = range(count) if count <= MOST_POINTS else [i * (count - 1) // (MOST_POINTS - 1) for i in range(MOST_POINTS)]
    return [_floats([column[i] for i in keep]) for column in columns]


def line(x: Values, y: Values, label: str = "", series: Series = 0, *, markers: bool = False, style: str = "") -> Mark:
    """A curve; None leaves a gap. `style` is "solid", "dashed", "dotted", "bold" or "faint" in place of the series'."""
    xs, ys = _thinned(x, y)
    return {"mark": "line", "x": xs, "y": ys, "label": label, "series": series, "markers": markers, "style": style}


def lines(x: Values, ys: Sequence[Values], label: str = "", series: Series = "grey") -> Mark:
    """Many faint curves over the same x."""
    return {"mark": "lines", "x": _floats(x), "ys": [_floats(y) for y in ys], "label": label, "series": series}


def band(x: Values, low: Values, high: Values, label: str = "", series: Series = 0) -> Mark:
    xs, lows, highs = _thinned(x, low, high)
    return {"mark": "band", "x": xs, "low": lows, "high": highs, "label": label, "series": series}


def points(
    x: Values, y: Values, label: str = "", series: Series = 0, *, hollow: bool = False, size: float = 0, shape: str = ""
) -> Mark:
    """A scatter, of a fixed sample of the points if there are very many. `size` is a diameter in points."""
    keep = sorted(random.Random(0).sample(range(len(x)), min(len(x), MOST_POINTS)))
    size = size or (7.5 if len(x) <= 12 else 4.5 if len(x) <= 150 else 3.2)
    place = {"x": _floats([x[i] for i in keep]), "y": _floats([y[i] for i in keep])}
    return {"mark": "points", **place, "label": label, "series": series, "hollow": hollow, "size": size, "shape": shape}


def bars(
    at: Values,
    values: Values,
    label: str = "",
    series: Series = 0,
    *,
    width: float = 0.7,
    base: Values = (),
    low: Values = (),
    high: Values = (),
    across: bool = False,
) -> Mark:
    """Bars of length `values` from `base`, with whiskers from `low` to `high`. `across` lays them on their side."""
    columns = {"at": at, "values": values, "base": base, "low": low, "high": high}
    numbers = {name: _floats(column) for name, column in columns.items()}
    return {"mark": "bars", **numbers, "label": label, "series": series, "width": float(width), "across": across}


def rule(label: str = "", series: Series = "ink", *, x: Any = None, y: Any = None, style: str = "dotted") -> Mark:
    """A straight line right across the panel, at `x` or at `y`."""
    return {"mark": "rule", "at": _floats([x, y]), "label": label, "series": series, "style": style}


def span(start: Any, end: Any, label: str = "", series: Series = "grey") -> Mark:
    """A shaded range of x. None is the edge of the panel."""
    return {"mark": "span", "ends": _floats([start, end]), "label": label, "series": series}


def area(x: Values, y: Values, label: str = "", series: Series = "grey") -> Mark:
    """A shaded polygon."""
    return {"mark": "area", "x": _floats(x), "y": _floats(y), "label": label, "series": series}


def regions(x: Values, y: Values, classes: Sequence[Values]) -> Mark:
    """A grid tinted by class, `classes[row][column]` being a series, with the borders drawn."""
    return {"mark": "regions", "x": _floats(x), "y": _floats(y), "z": [[int(c) for c in row] for row in classes]}


def contours(x: Values, y: Values, z: Sequence[Values], levels: Values) -> Mark:
    grid = [_floats(row) for row in z]
    return {"mark": "contours", "x": _floats(x), "y": _floats(y), "z": grid, "levels": _floats(levels)}


def note(x: Any, y: Any, text: str, *, shift: tuple[float, float] = (0, 0), align: str = "center") -> Mark:
    """Text at a point, moved by `shift` points. `align` is "left", "center" or "right"."""
    return {"mark": "note", "at": _floats([x, y]), "text": text, "shift": list(shift), "align": align}


def node(
    x: Any, y: Any, text: str, width: float, height: float = 0, series: Series = "", *, bold: bool = False
) -> Mark:
    """A box with text in it, or a circle if it has no height. A `series` tints it."""
    size = [float(width), float(height)]
    return {"mark": "node", "at": _floats([x, y]), "text": text, "size": size, "series": series, "bold": bold}


def arrow(
    start: Values,
    end: Values,
    text: str = "",
    series: Series = "ink",
    *,
    along: float = 0.5,
    gaps: tuple[float, float] = (0, 0),
    bold: bool = False,
) -> Mark:
    """An arrow that stops `gaps` points short of its ends, with its text `along` the way."""
    ends = {"start": _floats(start), "end": _floats(end), "gaps": list(gaps)}
    return {"mark": "arrow", **ends, "text": text, "along": along, "series": series, "bold": bold}


def _flat(marks: Values) -> list[Mark]:
    return [one for mark in marks if mark for one in ([mark] if isinstance(mark, dict) else _flat(mark))]


def in_frame(number: int, *marks: Any) -> list[Mark]:
    """Marks that are seen only in this frame, counted from 0, while the figure is stepped through."""
    return [mark | {"frame": number} for mark in _flat(marks)]


def _axis(label: str, limits: Values | None, scale: str, ticks: Any) -> dict[str, Any]:
    places = None if ticks is None else _floats(list(ticks))
    names = list(ticks.values()) if isinstance(ticks, dict) else None
    return {"label": label, "limits": _floats(limits or [None, None]), "scale": scale, "ticks": places, "names": names}


def panel(
    *marks: Any,
    x: str,
    y: str,
    title: str = "",
    xlim: Values | None = None,
    ylim: Values | None = None,
    xscale: str = "linear",
    yscale: str = "linear",
    xticks: Any = None,
    yticks: Any = None,
    square: bool = False,
    height: float = 0,
) -> Mark:
    """Marks, or lists of them, on labelled axes.

    A scale is "linear", "log" or "whole" (ticks at whole numbers). Ticks are a list of places, or a dict of
    place to text. Either limit may be None. `square` gives both axes one scale; `height` is the plot's, in points.
    """
    axes = {"x": _axis(x, xlim, xscale, xticks), "y": _axis(y, ylim, yscale, yticks)}
    return {"marks": _flat(marks), **axes, "title": title, "square": square, "height": height}


def diagram(*marks: Any, width: float, height: float) -> Mark:
    """Marks without axes, measured in points from the bottom left. Text is 9 points; a page is 440 wide."""
    return {"marks": _flat(marks), "size": [float(width), float(height)]}


def text_width(text: str) -> float:
    """About how many points wide a diagram's text will be."""
    return max(sum(9.0 if ord(letter) > 0x2E7F else 5.6 for letter in row) for row in text.split("\n"))


def panels_of(panels: Values) -> list[Mark]:
    """A figure's panels, each told how many stand side by side."""
    flat = _flat(panels)
    return [one | {"across": 2 if len(flat) == 4 else min(len(flat), 3)} for one in flat]


def panel_width(panel: Mark) -> float:
    return panel["size"][0] if "size" in panel else SIZES[panel["across"]][0]


ALL = (
    line,
    lines,
    band,
    points,
    bars,
    rule,
    span,
    area,
    regions,
    contours,
    note,
    node,
    arrow,
    in_frame,
    panel,
    diagram,
)
