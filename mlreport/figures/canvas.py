"""Paths, markers and text, drawn by matplotlib's SVG renderer. Places are in points from the bottom left.

matplotlib's figures, axes and artists are not used: they take most of the time to import it, and to draw a small plot.
"""

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D, Bbox

INK = "#1f2328"
ASCENT, LEADING = 0.76, 1.2  # of DejaVu Sans, in ems
TEXT_LAYER = 3
AS_IT_IS = Affine2D()
Box = tuple[float, float, float, float]  # left, bottom, right, top


class _Shaper(TextToPath):
    """Measures and shapes each piece of text once, where matplotlib would do so again in every figure."""

    def __init__(self) -> None:
        super().__init__()
        self.measured = lru_cache(maxsize=4096)(super().get_text_width_height_descent)
        self._shaped = lru_cache(maxsize=1024)(super().get_glyphs_with_font)

    def get_glyphs_with_font(
        self, font: Any, s: str, glyph_map: Any = None, return_new_glyphs_only: bool = False, **shaping: Any
    ) -> Any:
        """As the SVG renderer asks for them: with the outlines of only those glyphs that it does not have yet."""
        places, outlines, rectangles = self._shaped(font, s, **shaping)
        return places, {name: outline for name, outline in outlines.items() if name not in glyph_map}, rectangles


_SHAPER = _Shaper()


@dataclass(frozen=True)
class Look:
    """How a shape is outlined and filled. `dashes` are lengths on and off, in line widths."""

    colour: Any = INK
    width: float = 0
    dashes: tuple[float, ...] = ()
    fill: Any = None
    hatch: str = ""
    alpha: float = 1
    ends: str = "butt"
    corners: str = "round"


class Canvas:
    """Collects shapes, and then draws them from the lowest layer up. Those added while `frame` is set belong to it."""

    def __init__(self, families: list[str], size: float) -> None:
        self.font, self.size = FontProperties(family=families, size=size), size
        self.frame: int | None = None
        self._shapes: list[tuple[float, int | None, Callable[[Any], None]]] = []

    def path(self, layer: float, path: Path, look: Look, within: Box | None = None) -> None:
        if len(path):
            clip = _needed_clip(within, np.asarray(path.vertices), look.width / 2)
            self._shapes.append((layer, self.frame, partial(_draw_path, path, look, clip)))

    def markers(
        self, layer: float, places: np.ndarray, shape: str, size: float, look: Look, within: Box | None
    ) -> None:
        clip = _needed_clip(within, places, size / 2)
        self._shapes.append((layer, self.frame, partial(_draw_markers, places, shape, size, look, clip)))

    def text(self, x: float, y: float, text: str, across: float, up: float, layer: float = TEXT_LAYER) -> None:
        """`across` and `up` are how much of the text lies left of the point and below it, from 0 to 1."""
        baseline = y + (1 - up) * self.height_of(text) - self._first_baseline(text)
        for number, row in enumerate(text.split("\n")):
            place = (x - across * self.width_of(row), baseline - number * LEADING * self.size)
            self._shapes.append((layer, self.frame, partial(_draw_text, place, row, self.font, 0)))

    def centred_text(self, x: float, y: float, text: str, across: float) -> None:
        """Level with the point. In a single row, it is the digits and capitals that are centred."""
        self.text(x, y, text, across, 0.5 if "\n" in text else 1 - ASCENT / 2)

    def upward_text(self, right: float, middle: float, text: str) -> None:
        baseline = right - self.height_of(text) + self._first_baseline(text)
        for number, row in enumerate(text.split("\n")):
            place = (baseline + number * LEADING * self.size, middle - self.width_of(row) / 2)
            self._shapes.append((TEXT_LAYER, self.frame, partial(_draw_text, place, row, self.font, 90)))

    def width_of(self, text: str) -> float:
        return max(_SHAPER.measured(row, self.font, False)[0] if row else 0 for row in text.split("\n"))

    def height_of(self, text: str) -> float:
        rows = text.count("\n") + 1
        return self.size * (rows * LEADING if rows > 1 else 1)

    def _first_baseline(self, text: str) -> float:
        """How far it is below the top of the text."""
        return self.size * (ASCENT + (LEADING - 1) / 2 * ("\n" in text))

    def svg(self, width: float, height: float) -> str:
        written = io.StringIO()
        no_metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        renderer: Any = RendererSVG(width, height, written, metadata=no_metadata)
        renderer._text2path = _SHAPER  # matplotlib has no setting for this
        _draw_path(rectangle((0, 0, width, height)), Look(fill="white"), None, renderer)
        renderer.open_group("shapes", "shapes")
        for _, frame, draw in sorted(self._shapes, key=lambda shape: shape[0]):
            if frame is None:
                draw(renderer)
            else:
                renderer.open_group("frame", f"frame-{frame}")
                draw(renderer)
                renderer.close_group("frame")
        renderer.finalize()
        return written.getvalue()


def polygon(corners: Any) -> Path:
    return Path([*corners, corners[0]], closed=True) if len(corners) else Path(np.empty((0, 2)))


def rectangle(box: Box) -> Path:
    left, bottom, right, top = box
    return polygon([(left, bottom), (right, bottom), (right, top), (left, top)])


def _needed_clip(box: Box | None, places: np.ndarray, reach: float) -> Bbox | None:
    """A shape that stays inside the box is not clipped, which makes the file smaller and quicker to show."""
    if box and ((places - reach < box[:2]) | (places + reach > box[2:])).any():
        return Bbox.from_extents(*box)
    return None


def _context(renderer: Any, look: Look, clip: Bbox | None) -> tuple[Any, Any]:
    """A look as the renderer takes it: a graphics context and a fill."""
    context = renderer.new_gc()
    context.set_foreground(to_rgba(look.colour, look.alpha), isRGBA=True)
    context.set_linewidth(look.width)
    context.set_capstyle(look.ends)
    context.set_joinstyle(look.corners)
    context.set_clip_rectangle(clip)
    if look.dashes:
        context.set_dashes(0, [length * look.width for length in look.dashes])
    if look.hatch:
        context.set_hatch(look.hatch)
        context.set_hatch_color(to_rgba(look.colour))
        context.set_hatch_linewidth(0.5)
    return context, None if look.fill is None else to_rgba(look.fill, look.alpha)


def _draw_path(path: Path, look: Look, clip: Bbox | None, renderer: Any) -> None:
    context, fill = _context(renderer, look, clip)
    renderer.draw_path(context, path, AS_IT_IS, fill)


def _draw_markers(places: np.ndarray, shape: str, size: float, look: Look, clip: Bbox | None, renderer: Any) -> None:
    context, fill = _context(renderer, look, clip)
    marker: Any = MarkerStyle(shape)
    context.set_joinstyle(marker.get_joinstyle())
    renderer.draw_markers(context, marker.get_path(), marker.get_transform().scale(size), Path(places), AS_IT_IS, fill)


def _draw_text(place: tuple[float, float], text: str, font: FontProperties, angle: float, renderer: Any) -> None:
    if text:
        context = renderer.new_gc()
        context.set_foreground(INK)
        renderer.draw_text(context, place[0], renderer.height - place[1], text, font, angle)
