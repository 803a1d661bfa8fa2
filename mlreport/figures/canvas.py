"""What one plot leaves ready for the next: axes, and text that has been shaped."""

import io
from functools import cache, lru_cache
from typing import Any

from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.textpath import TextToPath


class _Shaper(TextToPath):
    """Measures and shapes each piece of text once, where matplotlib would do so again in every figure."""

    def __init__(self) -> None:
        super().__init__()
        self._measured = lru_cache(maxsize=4096)(super().get_text_width_height_descent)
        self._shaped = lru_cache(maxsize=1024)(super().get_glyphs_with_font)

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self._measured(s, prop, ismath)

    def get_glyphs_with_font(
        self, font: Any, s: str, glyph_map: Any = None, return_new_glyphs_only: bool = False, **shaping: Any
    ) -> Any:
        """As the SVG renderer asks for them: with the outlines of only those glyphs that it does not have yet."""
        places, outlines, rectangles = self._shaped(font, s, **shaping)
        return places, {name: outline for name, outline in outlines.items() if name not in glyph_map}, rectangles


SHAPER = _Shaper()


def blank_axes(x_scale: str, y_scale: str) -> Any:
    """Empty axes that fill an empty figure. They serve until the next call."""
    if "log" in (x_scale, y_scale):  # these remember their least positive value, and so cannot be used again
        return _new_axes(x_scale, y_scale)
    axes = _linear_axes()
    figure = axes.figure
    marks = [*axes.lines, *axes.patches, *axes.collections, *axes.texts, *axes.artists]
    for artist in [*marks, *figure.texts, *figure.artists, *figure.legends]:
        artist.remove()
    axes.containers.clear()
    axes.relim()
    axes.set_position((0, 0, 1, 1))
    axes.set_xlim(0, 1, auto=True)
    axes.set_ylim(0, 1, auto=True)
    figure.set_size_inches(6.4, 4.8)
    return axes


@cache
def _linear_axes() -> Any:
    return _new_axes("linear", "linear")


def _new_axes(x_scale: str, y_scale: str) -> Any:
    axes = Figure(dpi=72).add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    if x_scale == "log":
        axes.set_xscale("log")
    if y_scale == "log":
        axes.set_yscale("log")
    return axes


def as_svg(figure: Figure) -> str:
    svg = io.StringIO()
    width, height = figure.get_size_inches() * 72
    renderer: Any = RendererSVG(width, height, svg, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    renderer._text2path = SHAPER  # matplotlib has no setting for this
    figure.draw(renderer)
    renderer.finalize()
    return svg.getvalue()
