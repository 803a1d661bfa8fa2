"""The range that each axis shows, and where on the page a value falls."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlreport.figures.canvas import Box
from mlreport.figures.marks import Mark

MARGIN = 0.05  # of the data's range, left free at each end
LEAST = 1e-300  # on a log scale


@dataclass(frozen=True)
class Scale:
    start: float
    end: float
    is_log: bool = False

    def share(self, values: Any) -> np.ndarray:
        """How far along the axis each value is, from 0 to 1."""
        start, end, values = (_evened(one, self.is_log) for one in (self.start, self.end, values))
        return (values - start) / (end - start)


@dataclass(frozen=True)
class Viewport:
    """Two scales, and the box that they fill."""

    x: Scale
    y: Scale
    box: Box

    def place(self, x: Any, y: Any) -> np.ndarray:
        """Rows of (x, y) in points. A value that is None gives NaN, which leaves a gap in a path."""
        return np.column_stack([self.across(x), self.up(y)])

    def across(self, x: Any) -> np.ndarray:
        left, _, right, _ = self.box
        return left + self.x.share(x) * (right - left)

    def up(self, y: Any) -> np.ndarray:
        _, bottom, _, top = self.box
        return bottom + self.y.share(y) * (top - bottom)


def _evened(values: Any, is_log: bool) -> np.ndarray:
    """On a log scale, zero and less lie far beyond the lower end."""
    values = np.asarray(values, dtype=float)
    return np.log10(np.maximum(values, LEAST)) if is_log else values


@dataclass
class _Reach:
    """The values that an axis must show. Its margin does not pass an edge, such as the foot of a bar."""

    values: list[Any] = field(default_factory=list)
    edges: list[Any] = field(default_factory=list)


def scales_of(panel: Mark) -> tuple[Scale, Scale]:
    """Shaded ranges, text, arrows and the marks of frames do not widen them."""
    across, up = _Reach(), _Reach()
    for mark in panel["marks"]:
        if "frame" not in mark:
            _extend(across, up, mark)
    return _scale(across, panel["x"]), _scale(up, panel["y"])


def _extend(across: _Reach, up: _Reach, mark: Mark) -> None:
    match mark["mark"]:
        case "line" | "points" | "area":
            _extend_to_points(across, up, mark["x"], [mark["y"]])
        case "band":
            _extend_to_points(across, up, mark["x"], [mark["low"], mark["high"]])
        case "lines":
            for y in mark["ys"]:
                _extend_to_points(across, up, mark["x"], [y])
        case "rule":
            across.values.append(mark["at"][0])
            up.values.append(mark["at"][1])
        case "bars":
            side, length = (up, across) if mark["across"] else (across, up)
            for near, foot, far, head in bar_boxes(mark):
                side.values += [near, far]
                length.values += [foot, head]
                length.edges.append(foot)
            length.values += mark["low"] + mark["high"]
        case "regions" | "contours":
            for reach, grid in ((across, mark["x"]), (up, mark["y"])):
                reach.values += grid
                reach.edges += [min(grid), max(grid)]


def _extend_to_points(across: _Reach, up: _Reach, x: list[Any], ys: list[list[Any]]) -> None:
    for point in zip(x, *ys, strict=True):
        if None not in point:
            across.values.append(point[0])
            up.values += point[1:]


def bar_boxes(mark: Mark) -> list[Box]:
    """Each bar's box, as if it stood upright."""
    half, bases = mark["width"] / 2, mark["base"] or [0.0] * len(mark["at"])
    bars = zip(mark["at"], bases, mark["values"], strict=True)
    return [(at - half, base, at + half, base + value) for at, base, value in bars if None not in (at, base, value)]


def _scale(reach: _Reach, axis: dict[str, Any]) -> Scale:
    is_log = axis["scale"] == "log"

    def can_show(value: float | None) -> bool:
        return value is not None and (value > 0 or not is_log)

    values, edges = list(filter(can_show, reach.values)), list(filter(can_show, reach.edges))
    values = values or [1.0 if is_log else 0.0]
    low, high = _apart(min(values), max(values), is_log)
    if is_log:
        widening = high**MARGIN / low**MARGIN
        start, end = max(low / widening, LEAST), min(high * widening, 1 / LEAST)
    else:
        start, end = low - MARGIN * (high - low), high + MARGIN * (high - low)
    slack = 0 if is_log else 1e-5 * (high - low)
    start = max([start, *(edge for edge in edges if edge <= low + slack)])
    end = min([end, *(edge for edge in edges if edge >= high - slack)])
    first, last = axis["limits"]
    return Scale(*_apart(first if can_show(first) else start, last if can_show(last) else end, is_log), is_log)


def _apart(start: float, end: float, is_log: bool) -> tuple[float, float]:
    """The ends of a range, moved apart if they coincide."""
    size = max(abs(start), abs(end))
    if abs(end - start) > 1e-12 * size and size > 1e-280:
        return start, end
    if is_log:
        return start / 10, end * 10
    room = MARGIN * size if size > 1e-280 else MARGIN
    return start - room, end + room
