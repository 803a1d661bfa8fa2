"""A panel as SVG. Margins are worked out from the text, which takes half the time of matplotlib's own layout."""

import re
import textwrap
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from mlreport.base.files import Files
from mlreport.figures.canvas import SHAPER, as_svg, blank_axes
from mlreport.figures.fonts import figure_families
from mlreport.figures.marks import SIZES, Mark
from mlreport.figures.painter import INK, Painter
from mlreport.figures.ticks import draw_axes, ticks

STYLE = {
    "svg.hashsalt": "mlreport",  # or ids differ from run to run
    "text.parse_math": False,  # a class may be called $
    "text.color": INK,
    "hatch.linewidth": 0.5,
}
_SPARE_DIGITS = re.compile(r'([ "]\d\d\d?\.\d\d)\d+')


def plot(panel: Mark, files: Files, language: str) -> bytes:
    families = figure_families("".join(_texts(panel)), files, language)
    style = {"font.family": families, "font.size": 9.0 if "size" in panel else SIZES[panel["across"]][2]}
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about empty or constant data, which is still drawn correctly
        matplotlib.rcParams.update(_defaults() | STYLE | style)
        if "size" in panel:
            axes = blank_axes("linear", "linear")
            _diagram(axes.figure, axes, panel)
        else:
            axes = blank_axes(panel["x"]["scale"], panel["y"]["scale"])
            _plot(axes.figure, axes, panel)
        svg = as_svg(axes.figure)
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


def _width(text: str) -> float:
    font = FontProperties()
    return max(SHAPER.get_text_width_height_descent(row, font, False)[0] for row in text.split("\n"))


def _wrapped(text: str, room: float) -> str:
    width = _width(text) if text else 0
    letters = max(4, int(len(text) * room / max(width, 1) * 0.95))
    return text if width <= room else textwrap.fill(text, letters, max_lines=3, placeholder="…")


def _paint(axes: Any, marks: list[Mark]) -> dict[str, Any]:
    painter, legend = Painter(axes), {}
    for mark in marks:
        earlier = set(axes.get_children()) if "frame" in mark else set()
        artist = getattr(painter, mark["mark"])(mark)
        if "frame" in mark:
            for new in set(axes.get_children()) - earlier:
                new.set_gid(f"frame-{mark['frame']}")
        elif mark.get("label"):
            legend[mark["label"]] = artist
    return legend


def _with_frames(svg: str) -> str:
    """A frame's marks are hidden, unless the image's address ends in `#frame-N`."""
    frames = sorted(set(re.findall(r'<g id="(frame-\d+)"', svg)))
    if not frames:
        return svg
    svg = re.sub(r'<g id="(frame-\d+)"', r'<g class="\1" display="none"', svg)
    rules = " ".join(f"#{frame}:target ~ g .{frame} {{ display: inline }}" for frame in frames)
    targets = "".join(f'<g id="{frame}"/>' for frame in frames)
    return svg.replace(">", f"><style>{rules}</style>{targets}", 1)


def _diagram(figure: Figure, axes: Any, panel: Mark) -> None:
    width, height = panel["size"]
    figure.set_size_inches(width / 72, height / 72)
    axes.set(xlim=(0, width), ylim=(0, height))
    _paint(axes, panel["marks"])


def _plot(figure: Figure, axes: Any, panel: Mark) -> None:
    width, height, size = SIZES[panel["across"]]
    height, row = panel["height"] or height, size * 1.25
    decimal_mark = panel.get("decimal_mark", ".")
    # Spans and frames are painted once the limits are fixed, so that they do not move them.
    first = [mark for mark in panel["marks"] if mark["mark"] != "span" and "frame" not in mark]
    legend = _paint(axes, first)
    axes.set(xlim=panel["x"]["limits"], ylim=panel["y"]["limits"])
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    legend |= _paint(axes, [mark for mark in panel["marks"] if mark["mark"] == "span" or "frame" in mark])
    if panel["square"] and panel["across"] == 1:
        height *= 1.3

    ylabel = _wrapped(panel["y"]["label"], height + 20)
    places, names = ticks(axes.get_ylim(), panel["y"], height / 25, decimal_mark)
    up = places, (names := [_wrapped(name, width * 0.42) for name in names])
    beside = max(map(_width, names), default=0) + 11
    left = beside + row * _rows(ylabel) + 2
    room = width - left - 12
    if panel["square"]:
        shape = abs(_extent(axes.get_ylim()) / _extent(axes.get_xlim()))
        room, height = min(room, height / shape), min(height, room * shape)
        left += (width - left - 12 - room) / 2
    places, names = ticks(axes.get_xlim(), panel["x"], room / 36, decimal_mark)
    if (crowding := (max(map(_width, names), default=0) + 5) * len(names) / room) > 1 and not panel["x"]["names"]:
        places, names = ticks(axes.get_xlim(), panel["x"], len(names) / crowding - 1, decimal_mark)
    elif panel["x"]["names"]:
        names = [_wrapped(name, room / len(names) - 3) for name in names]
    xlabel = _wrapped(panel["x"]["label"], room + 16)
    below = row * max(map(_rows, names), default=0) + 9
    bottom = below + row * _rows(xlabel) + 3

    title = _wrapped(panel["title"], width - 8)
    labels = [_wrapped(label, width - 36) for label in legend]
    columns = _columns(labels, width - 6, size)
    depth = -(-len(labels) // columns) * (row * max(map(_rows, labels), default=0) + 1.5) + 4 * bool(labels)
    bottom += depth
    total = bottom + height + row * _rows(title) + 9
    figure.set_size_inches(width / 72, total / 72)
    axes.set_position((left / width, bottom / total, room / width, height / total))
    draw_axes(figure, axes, (places, names), up)
    middle = (left + room / 2) / width
    figure.text(middle, (bottom - below) / total, xlabel, ha="center", va="top")
    figure.text(
        (left - beside) / width,
        (bottom + height / 2) / total,
        ylabel,
        ha="right",
        va="center",
        rotation=90,
        ma="center",
    )
    overhang = max(0, middle + (_width(title) / 2 + 2) / width - 1) if title else 0
    figure.text(middle - overhang, 1 - 2 / total, title, ha="center", va="top")
    if legend:
        tight = {"columnspacing": 1.2, "handletextpad": 0.5, "labelspacing": 0.35, "borderpad": 0, "borderaxespad": 0.2}
        figure.legend(list(legend.values()), labels, loc="lower center", ncols=columns, frameon=False, **tight)


def _rows(text: str) -> int:
    return text.count("\n") + 1 if text else 0


def _extent(limits: tuple[float, float]) -> float:
    return limits[1] - limits[0]


def _columns(labels: list[str], room: float, size: float) -> int:
    """The most columns that the legend has room for, evenly filled."""
    widths = [_width(label) + size * 3.7 for label in labels]
    for rows in range(1, len(labels)):
        columns = -(-len(labels) // rows)
        if sum(sorted(widths)[-columns:]) - size <= room:
            return columns
    return 1
