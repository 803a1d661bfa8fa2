"""A panel as SVG, with its margins worked out from its text."""

import re
import textwrap
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib

from mlreport.base.files import Files
from mlreport.figures.canvas import Canvas
from mlreport.figures.fonts import figure_families
from mlreport.figures.legend import Legend
from mlreport.figures.marks import SIZES, Mark
from mlreport.figures.painter import Painter
from mlreport.figures.scales import Scale, Viewport, scales_of
from mlreport.figures.ticks import draw_axes, ticks

_SPARE_DIGITS = re.compile(r'([ "]\d\d\d?\.\d\d)\d+')


def plot(panel: Mark, files: Files, language: str) -> bytes:
    families = figure_families("".join(_texts(panel)), files, language)
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about empty or constant data, which is still drawn correctly
        matplotlib.rcParams.update(_defaults() | {"svg.hashsalt": "mlreport"})  # or ids differ from run to run
        if "size" in panel:
            svg = _diagram(Canvas(families, 9.0), panel)
        else:
            svg = _plot(Canvas(families, SIZES[panel["across"]][2]), panel)
    return _compact(_with_frames(svg[svg.index("<svg") :])).encode()


def _compact(svg: str) -> str:
    """On one line, without comments, and with coordinates to a hundredth of a point."""
    svg = _SPARE_DIGITS.sub(lambda match: match[1], re.sub(r"(?s)<!--.*?-->", "", svg))
    return " ".join(filter(None, map(str.strip, svg.split("\n"))))


def _defaults() -> Any:
    """What a matplotlibrc or a caller from Python has changed, changed back."""
    usual = {key: value for key, value in dict.items(matplotlib.rcParamsDefault) if key != "backend"}
    return {key: value for key, value in usual.items() if dict.get(matplotlib.rcParams, key) != value}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, float):
                yield from _texts(item)


def _with_frames(svg: str) -> str:
    """A frame's marks are hidden, unless the image's address ends in `#frame-N`."""
    frames = sorted(set(re.findall(r'<g id="(frame-\d+)"', svg)))
    if not frames:
        return svg
    svg = re.sub(r'<g id="(frame-\d+)"', r'<g class="\1" display="none"', svg)
    rules = " ".join(f"#{frame}:target ~ g .{frame} {{ display: inline }}" for frame in frames)
    targets = "".join(f'<g id="{frame}"/>' for frame in frames)
    return svg.replace(">", f"><style>{rules}</style>{targets}", 1)


def _diagram(canvas: Canvas, panel: Mark) -> str:
    width, height = panel["size"]
    painter = Painter(canvas, Viewport(Scale(0, width), Scale(0, height), (0, 0, width, height)), clips=False)
    for mark in panel["marks"]:
        painter.paint(mark)
    return canvas.svg(width, height)


def _plot(canvas: Canvas, panel: Mark) -> str:
    width, height, size = SIZES[panel["across"]]
    height, row = panel["height"] or height, size * 1.25
    decimal_mark = panel.get("decimal_mark", ".")
    x, y = scales_of(panel)
    if panel["square"] and panel["across"] == 1:
        height *= 1.3

    ylabel = _wrapped(canvas, panel["y"]["label"], height + 20)
    places, names = ticks(y, panel["y"], height / 25, decimal_mark)
    up = places, (names := [_wrapped(canvas, name, width * 0.42) for name in names])
    beside = max(map(canvas.width_of, names), default=0) + 11
    left = beside + row * _rows(ylabel) + 2
    room = width - left - 12
    if panel["square"]:
        shape = abs((y.end - y.start) / (x.end - x.start))
        room, height = min(room, height / shape), min(height, room * shape)
        left += (width - left - 12 - room) / 2
    places, names = ticks(x, panel["x"], room / 36, decimal_mark)
    crowding = (max(map(canvas.width_of, names), default=0) + 5) * len(names) / room
    if panel["x"]["names"]:
        names = [_wrapped(canvas, name, room / len(names) - 3) for name in names]
    elif crowding > 1:
        places, names = ticks(x, panel["x"], len(names) / crowding - 1, decimal_mark)
    xlabel = _wrapped(canvas, panel["x"]["label"], room + 16)
    below = row * max(map(_rows, names), default=0) + 9

    # Shaded ranges end the legend, and a frame's marks lie over the others of their layer.
    marks = sorted(panel["marks"], key=lambda mark: mark["mark"] == "span" or "frame" in mark)
    labelled = {mark["label"]: mark for mark in marks if mark.get("label") and "frame" not in mark}
    legend = Legend(canvas, [(_wrapped(canvas, label, width - 36), mark) for label, mark in labelled.items()], width)
    bottom = below + row * _rows(xlabel) + 3 + (legend.top + 6 if labelled else 0)
    title = _wrapped(canvas, panel["title"], width - 8)
    total = bottom + height + row * _rows(title) + 9

    viewport = Viewport(x, y, (left, bottom, left + room, bottom + height))
    painter = Painter(canvas, viewport)
    for mark in marks:
        painter.paint(mark)
    draw_axes(canvas, viewport, (places, names), up)
    middle = left + room / 2
    canvas.text(middle, bottom - below, xlabel, 0.5, 1)
    canvas.upward_text(left - beside, bottom + height / 2, ylabel)
    canvas.text(min(middle, width - canvas.width_of(title) / 2 - 2), total - 2, title, 0.5, 1)
    legend.draw()
    return canvas.svg(width, total)


def _wrapped(canvas: Canvas, text: str, room: float) -> str:
    width = canvas.width_of(text)
    letters = max(4, int(len(text) * room / max(width, 1) * 0.95))
    return text if width <= room else textwrap.fill(text, letters, max_lines=3, placeholder="…")


def _rows(text: str) -> int:
    return text.count("\n") + 1 if text else 0
