"""Each mark, in matplotlib's terms."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, FancyArrowPatch, Rectangle

from mlreport.figures.marks import Mark, Series

INK, GREY = "#1f2328", "#80868d"
# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5c00", "#555555"]
DASHES: list[Any] = ["-", (0, (4, 1.6)), (0, (5, 1.5, 1, 1.5)), (0, (1, 1.3)), (0, (8, 2))]
SHAPES = "os^DvPX<>*h"
HATCHES = ["", "////", "....", "\\\\\\\\", "xxxx"]
STYLES: dict[str, dict[str, Any]] = {
    "": {},
    "solid": {"linestyle": "-"},
    "dashed": {"linestyle": DASHES[1]},
    "dotted": {"linestyle": (0, (1, 2)), "linewidth": 1.2},
    "bold": {"linestyle": "-", "linewidth": 2.2},
    "faint": {"linestyle": "-", "linewidth": 0.8, "alpha": 0.6},
}


def _pick(choices: Any, series: Series) -> Any:
    return choices[series % len(choices) if isinstance(series, int) else 0]


def _colour(series: Series) -> str:
    return _pick(COLOURS, series) if isinstance(series, int) else GREY if series == "grey" else INK


def _tint(series: Series, strength: float = 0.16) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - part) for part in to_rgb(_colour(series)))


def _stroke(mark: Mark) -> dict[str, Any]:
    series = mark["series"]
    return {"color": _colour(series), "linestyle": _pick(DASHES, series), "linewidth": 1.5} | STYLES[mark["style"]]


def _arrays(mark: Mark, *names: str) -> list[Any]:
    return [np.array(mark[name], dtype=float) for name in names]


def _softened(inside: np.ndarray) -> np.ndarray:
    """A slight blur, so that a border runs smoothly between the points of its grid rather than in steps."""
    edged = np.pad(inside.astype(float), 1, mode="edge")
    across = (edged[:, :-2] + 2 * edged[:, 1:-1] + edged[:, 2:]) / 4
    return (across[:-2] + 2 * across[1:-1] + across[2:]) / 4 + 1e-6


class Painter:
    """One method per mark. Each returns what stands for it in the legend."""

    def __init__(self, axes: Any) -> None:
        self.axes = axes

    def line(self, mark: Mark) -> Any:
        shape = _pick(SHAPES, mark["series"]) if mark["markers"] and len(mark["x"]) <= 40 else ""
        return self.axes.plot(*_arrays(mark, "x", "y"), marker=shape, markersize=4, zorder=3, **_stroke(mark))[0]

    def lines(self, mark: Mark) -> Any:
        x, ys = _arrays(mark, "x", "ys")
        return self.axes.plot(x, ys.T, color=_colour(mark["series"]), linewidth=0.7, alpha=0.45, zorder=2)[0]

    def band(self, mark: Mark) -> Any:
        fill = {"color": _colour(mark["series"]), "alpha": 0.16, "linewidth": 0}
        return self.axes.fill_between(*_arrays(mark, "x", "low", "high"), zorder=1.5, **fill)

    def points(self, mark: Mark) -> Any:
        colour, hollow = _colour(mark["series"]), mark["hollow"]
        look = (
            {"mfc": "none", "mec": colour, "mew": min(1.1, mark["size"] / 5)}
            if hollow
            else {"mfc": colour, "mec": "white", "mew": 0.4 * (mark["size"] > 4)}
        )
        shape = mark["shape"] or _pick(SHAPES, mark["series"])
        layer = 4 if len(mark["x"]) <= 150 and mark["size"] > 3 else 2.5  # a crowd goes under the curves
        return self.axes.plot(*_arrays(mark, "x", "y"), ls="", marker=shape, ms=mark["size"], zorder=layer, **look)[0]

    def bars(self, mark: Mark) -> Any:
        at, values, base, low, high = _arrays(mark, "at", "values", "base", "low", "high")
        series = mark["series"]
        look = {"color": _tint(series, 0.45), "edgecolor": _colour(series), "hatch": _pick(HATCHES, series)}
        draw, whiskers = (self.axes.barh, self.axes.hlines) if mark["across"] else (self.axes.bar, self.axes.vlines)
        drawn = draw(at, values, mark["width"], base if len(base) else 0, linewidth=0.7, zorder=2, **look)
        if len(low):
            whiskers(at, low, high, color=INK, linewidth=1.1, zorder=3)
        return drawn

    def rule(self, mark: Mark) -> Any:
        x, y = mark["at"]
        return self.axes.axhline(y, **_stroke(mark)) if x is None else self.axes.axvline(x, **_stroke(mark))

    def span(self, mark: Mark) -> Any:
        edges = self.axes.get_xlim()
        ends = [edge if end is None else end for end, edge in zip(mark["ends"], edges, strict=True)]
        hatch = _pick(HATCHES, mark["series"])[:2]
        look = {"facecolor": _tint(mark["series"], 0.1), "edgecolor": _tint(mark["series"], 0.3), "hatch": hatch}
        drawn = self.axes.axvspan(*ends, linewidth=0, zorder=0, **look)
        self.axes.set_xlim(edges)
        return drawn

    def area(self, mark: Mark) -> Any:
        return self.axes.fill(*_arrays(mark, "x", "y"), color=_tint(mark["series"]), linewidth=0, zorder=0)[0]

    def regions(self, mark: Mark) -> None:
        x, y, z = _arrays(mark, "x", "y", "z")
        for series in np.unique(z).astype(int).tolist():
            inside = _softened(z == series)
            self.axes.contourf(x, y, inside, [0.5, 1.5], colors=[_tint(series)], zorder=0)
            if inside.min() < 0.5 < inside.max():
                self.axes.contour(x, y, inside, [0.5], colors=INK, linewidths=0.8, zorder=2.8)

    def contours(self, mark: Mark) -> None:
        x, y, z = _arrays(mark, "x", "y", "z")
        if levels := sorted({level for level in mark["levels"] if level is not None}):
            self.axes.contour(x, y, z, levels, colors=GREY, linewidths=0.6, linestyles="-", zorder=1)

    def note(self, mark: Mark) -> None:
        if None not in mark["at"]:
            place = {"xytext": mark["shift"], "textcoords": "offset points", "ha": mark["align"], "va": "center"}
            self.axes.annotate(mark["text"], mark["at"], zorder=6, **place)

    def node(self, mark: Mark) -> None:
        (x, y), (width, height) = mark["at"], mark["size"]
        fill = "white" if mark["series"] == "" else _tint(mark["series"])
        look: Any = {"facecolor": fill, "edgecolor": INK, "linewidth": 2 if mark["bold"] else 0.9, "zorder": 2}
        corner = (x - width / 2, y - height / 2)
        self.axes.add_artist(Rectangle(corner, width, height, **look) if height else Circle((x, y), width / 2, **look))
        self.axes.text(x, y, mark["text"], ha="center", va="center_baseline" if "\n" not in mark["text"] else "center")

    def arrow(self, mark: Mark) -> None:
        start, end = _arrays(mark, "start", "end")
        look: Any = {"color": _colour(mark["series"]), "linewidth": 2 if mark["bold"] else 0.9, "mutation_scale": 9}
        gaps = dict(zip(("shrinkA", "shrinkB"), mark["gaps"], strict=True))
        self.axes.add_artist(FancyArrowPatch(start, end, arrowstyle="-|>", zorder=1.8, **look, **gaps))
        if mark["text"]:
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
            self.axes.text(
                *(start + mark["along"] * (end - start)), mark["text"], ha="center", va="center", bbox=backing
            )
