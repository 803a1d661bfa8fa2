"""Each mark, as shapes on a canvas."""

from dataclasses import replace
from itertools import groupby
from math import hypot
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from mlreport.figures.canvas import INK, TEXT_LAYER, Canvas, Look, polygon, rectangle
from mlreport.figures.marks import Mark, Series
from mlreport.figures.scales import Viewport, bar_boxes

GREY = "#80868d"
# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5c00", "#555555"]
DASHES = [(), (4, 1.6), (5, 1.5, 1, 1.5), (1, 1.3), (8, 2)]
SHAPES = "os^DvPX<>*h"
HATCHES = ["", "////", "....", "\\\\\\\\", "xxxx"]
STYLES: dict[str, dict[str, Any]] = {
    "": {},
    "solid": {"dashes": ()},
    "dashed": {"dashes": DASHES[1]},
    "dotted": {"dashes": (1, 2), "width": 1.2},
    "bold": {"dashes": (), "width": 2.2},
    "faint": {"dashes": (), "width": 0.8, "alpha": 0.6},
}
ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
MOST_MARKERS = 40  # on a line
HEAD_LENGTH, HEAD_WIDTH = 3.6, 3.6  # of an arrow, in points


def _pick(choices: Any, series: Series) -> Any:
    return choices[series % len(choices) if isinstance(series, int) else 0]


def _colour(series: Series) -> str:
    return _pick(COLOURS, series) if isinstance(series, int) else GREY if series == "grey" else INK


def _tint(series: Series, strength: float = 0.16) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - part) for part in to_rgb(_colour(series)))


def _stroke(mark: Mark) -> Look:
    look = replace(Look(_colour(mark["series"]), 1.5, _pick(DASHES, mark["series"])), **STYLES[mark["style"]])
    return look if look.dashes else replace(look, ends="projecting")


def _softened(inside: np.ndarray) -> np.ndarray:
    """A slight blur, so that a border runs smoothly between the points of its grid rather than in steps."""
    edged = np.pad(inside.astype(float), 1, mode="edge")
    across = (edged[:, :-2] + 2 * edged[:, 1:-1] + edged[:, 2:]) / 4
    return (across[:-2] + 2 * across[1:-1] + across[2:]) / 4 + 1e-6


def has_markers(line: Mark) -> bool:
    return bool(line["markers"]) and len(line["x"]) <= MOST_MARKERS


class Painter:
    """One method per mark. The numbers that they pass to the canvas first are layers."""

    def __init__(self, canvas: Canvas, viewport: Viewport, clips: bool = True) -> None:
        self.canvas, self.viewport, self.place = canvas, viewport, viewport.place
        self.within = viewport.box if clips else None

    def paint(self, mark: Mark) -> None:
        self.canvas.frame = mark.get("frame")
        getattr(self, mark["mark"])(mark)
        self.canvas.frame = None

    def line(self, mark: Mark) -> None:
        places, stroke = self.place(mark["x"], mark["y"]), _stroke(mark)
        self.canvas.path(3, Path(places), stroke, self.within)
        if has_markers(mark):
            look = Look(stroke.colour, 1, fill=stroke.colour, alpha=stroke.alpha)
            self.canvas.markers(3, places, _pick(SHAPES, mark["series"]), 4, look, self.within)

    def lines(self, mark: Mark) -> None:
        look = Look(_colour(mark["series"]), 0.7, alpha=0.45)
        for y in mark["ys"]:
            self.canvas.path(2, Path(self.place(mark["x"], y)), look, self.within)

    def band(self, mark: Mark) -> None:
        columns = zip(mark["x"], mark["low"], mark["high"], strict=True)
        for is_gap, run in groupby(columns, lambda column: None in column):
            if not is_gap:
                x, low, high = zip(*run, strict=True)
                outline = polygon(self.place(x + x[::-1], low + high[::-1]))
                self.canvas.path(1.5, outline, Look(fill=_colour(mark["series"]), alpha=0.16), self.within)

    def points(self, mark: Mark) -> None:
        colour, size = _colour(mark["series"]), mark["size"]
        look = Look(colour, min(1.1, size / 5)) if mark["hollow"] else Look("white", 0.4 * (size > 4), fill=colour)
        shape = mark["shape"] or _pick(SHAPES, mark["series"])
        layer = 4 if len(mark["x"]) <= 150 and size > 3 else 2.5  # a crowd goes under the curves
        self.canvas.markers(layer, self.place(mark["x"], mark["y"]), shape, size, look, self.within)

    def bars(self, mark: Mark) -> None:
        def place(side: list[Any], length: list[Any]) -> np.ndarray:
            return self.place(length, side) if mark["across"] else self.place(side, length)

        series = mark["series"]
        look = Look(_colour(series), 0.7, fill=_tint(series, 0.45), hatch=_pick(HATCHES, series), corners="miter")
        for near, foot, far, head in bar_boxes(mark):
            self.canvas.path(2, polygon(place([near, far, far, near], [foot, foot, head, head])), look, self.within)
        for at, low, high in zip(mark["at"], mark["low"], mark["high"], strict=False):
            self.canvas.path(3, Path(place([at, at], [low, high])), Look(INK, 1.1), self.within)

    def rule(self, mark: Mark) -> None:
        (x, y), across, up = mark["at"], self.viewport.x, self.viewport.y
        ends = ([across.start, across.end], [y, y]) if x is None else ([x, x], [up.start, up.end])
        self.canvas.path(2, Path(self.place(*ends)), _stroke(mark), self.within)

    def span(self, mark: Mark) -> None:
        series, across, up = mark["series"], self.viewport.x, self.viewport.y
        ends = [
            edge if end is None else end for end, edge in zip(mark["ends"], (across.start, across.end), strict=True)
        ]
        (left, bottom), (right, top) = self.place(ends, [up.start, up.end])
        look = Look(_tint(series, 0.3), fill=_tint(series, 0.1), hatch=_pick(HATCHES, series)[:2])
        self.canvas.path(0, rectangle((left, bottom, right, top)), look, self.within)

    def area(self, mark: Mark) -> None:
        self.canvas.path(0, polygon(self.place(mark["x"], mark["y"])), Look(fill=_tint(mark["series"])), self.within)

    def regions(self, mark: Mark) -> None:
        classes = np.array(mark["z"])
        for series in np.unique(classes).tolist():
            tracer = self._tracer(mark, _softened(classes == series))
            self.canvas.path(0, _joined(*tracer.filled(0.5, 1.5)), Look(fill=_tint(series)), self.within)
            self.canvas.path(2.8, _joined(*tracer.lines(0.5)), Look(INK, 0.8), self.within)

    def contours(self, mark: Mark) -> None:
        tracer = self._tracer(mark, np.array(mark["z"], dtype=float))
        for level in sorted(set(mark["levels"]) - {None}):
            self.canvas.path(1, _joined(*tracer.lines(level)), Look(GREY, 0.6), self.within)

    def _tracer(self, mark: Mark, heights: np.ndarray) -> Any:
        x, y = np.meshgrid(mark["x"], mark["y"])
        x, y = self.place(x.ravel(), y.ravel()).T.reshape(2, *heights.shape)
        return contour_generator(x, y, heights, line_type="SeparateCode", fill_type="OuterCode")

    def note(self, mark: Mark) -> None:
        [(x, y)], (right, up) = self.place(*mark["at"]), mark["shift"]
        left_edge, bottom_edge, right_edge, top_edge = self.viewport.box
        if left_edge - 0.01 <= x <= right_edge + 0.01 and bottom_edge - 0.01 <= y <= top_edge + 0.01:
            self.canvas.text(x + right, y + up, mark["text"], ALIGNMENTS[mark["align"]], 0.5, layer=6)

    def node(self, mark: Mark) -> None:
        (x, y), (width, height) = mark["at"], mark["size"]
        unit = rectangle((-1, -1, 1, 1)) if height else Path.unit_circle()
        across, up = np.asarray(unit.vertices).T
        outline = Path(self.place(x + across * width / 2, y + up * (height or width) / 2), unit.codes)
        fill = "white" if mark["series"] == "" else _tint(mark["series"])
        self.canvas.path(2, outline, Look(INK, 2 if mark["bold"] else 0.9, fill=fill, corners="miter"), self.within)
        [(middle, level)] = self.place(x, y)
        self.canvas.centred_text(middle, level, mark["text"], 0.5)

    def arrow(self, mark: Mark) -> None:
        start, end = self.place(*zip(mark["start"], mark["end"], strict=True))
        colour, width, length = _colour(mark["series"]), 2 if mark["bold"] else 0.9, hypot(*(end - start))
        if length > 0:
            ahead = (end - start) / length
            before, after = mark["gaps"] if sum(mark["gaps"]) < length else (0, 0)
            tip = end - ahead * (after + width * hypot(HEAD_LENGTH, HEAD_WIDTH / 2) / HEAD_WIDTH)
            neck, aside = tip - ahead * HEAD_LENGTH, np.array([-ahead[1], ahead[0]]) * HEAD_WIDTH / 2
            self.canvas.path(1.8, Path([start + ahead * before, tip]), Look(colour, width, ends="round"), self.within)
            self.canvas.path(
                1.8, polygon([neck + aside, tip, neck - aside]), Look(colour, width, fill=colour), self.within
            )
        if text := mark["text"]:
            x, y = start + mark["along"] * (end - start)
            across, up = self.canvas.width_of(text) / 2 + 1.5, self.canvas.height_of(text) / 2 + 1.5
            self.canvas.path(TEXT_LAYER, rectangle((x - across, y - up, x + across, y + up)), Look(fill="white"))
            self.canvas.text(x, y, text, 0.5, 0.5)


def _joined(pieces: list[np.ndarray], codes: list[np.ndarray]) -> Path:
    return Path.make_compound_path(*map(Path, pieces, codes))
