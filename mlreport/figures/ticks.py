"""Where an axis's ticks go, and how they are drawn."""

from math import log10, nan
from typing import Any

from matplotlib import ticker
from matplotlib.path import Path

from mlreport.base.numbers import Style, show
from mlreport.figures.canvas import Canvas, Look
from mlreport.figures.painter import GREY
from mlreport.figures.scales import Scale, Viewport

Ticks = tuple[list[float], list[str]]
LENGTH, GAP = 3.5, 3.5


def ticks(scale: Scale, axis: dict[str, Any], most: float, decimal_mark: str) -> Ticks:
    """About `most` places on an axis, and their text."""
    (low, high), count = sorted([scale.start, scale.end]), max(2, int(most))
    slack = (low if axis["scale"] == "log" else high - low) * 1e-9
    places = _round_places(low, high, axis["scale"], count) if axis["ticks"] is None else axis["ticks"]
    kept = [index for index, place in enumerate(places) if place is not None and low - slack <= place <= high + slack]
    if axis["names"]:
        return [places[index] for index in kept], [axis["names"][index] for index in kept]
    places = [float(places[index]) for index in kept[:: -(-len(kept) // (count + 3)) or 1]]
    return places, [name.replace(".", decimal_mark) for name in _numerals(places)]


def _round_places(low: float, high: float, scale: str, count: int) -> Any:
    if scale == "log" and high / low > 6:
        room = count / log10(high / low)  # for ticks in each decade
        steps = (1.0, 2.0, 5.0) if room > 3 else (1.0, 3.0) if room > 2 else (1.0,)
        return ticker.LogLocator(subs=steps, numticks=count + 2 if len(steps) == 1 else 99).tick_values(low, high)
    whole = scale == "whole"
    locator = ticker.MaxNLocator(count + 1, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
    return locator.tick_values(low, high)


def _numerals(places: list[float]) -> list[str]:
    """With as few digits as keep the ticks apart."""
    noise = 1e-12 * max(map(abs, places)) if places and min(places) <= 0 else 0
    values = [0.0 if abs(place) < noise else float(f"{place:.12g}") for place in places]
    for digits in range(4, 13):
        names = [show(value, Style(digits=digits)).text for value in values]
        if len(set(names)) == len(names):
            break
    return names


def draw_axes(canvas: Canvas, viewport: Viewport, across: Ticks, up: Ticks) -> None:
    """Both axes as one line, and their numbers."""
    left, bottom, right, top = viewport.box
    path = [(left, top), (left, bottom), (right, bottom)]
    for x, name in zip(viewport.across(across[0]), across[1], strict=True):
        path += [(nan, nan), (x, bottom), (x, bottom - LENGTH)]
        canvas.text(x, bottom - LENGTH - GAP, name, 0.5, 1)
    for y, name in zip(viewport.up(up[0]), up[1], strict=True):
        path += [(nan, nan), (left, y), (left - LENGTH, y)]
        canvas.centred_text(left - LENGTH - GAP, y, name, 1)
    canvas.path(5, Path(path), Look(GREY, 0.7, ends="projecting"))
