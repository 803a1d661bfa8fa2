"""Figures for a bank. A PNG on white shows in every browser, mobile app and dark theme, whatever a site allows."""

import io
import tempfile
from pathlib import Path
from typing import Any

import typst
from PIL import Image

from mlreport.base.faults import Fault
from mlreport.writers.pdf.typst_compiler import warm_compiler

PAGE = b'#set page(width: auto, height: auto, margin: 0pt, fill: white)\n#image("figure.svg")'
PIXELS_PER_INCH = 192  # sharp on a screen of double density
COLOURS = 64


def to_png(svg: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "figure.svg").write_bytes(svg)
        page = Path(folder, "page.typ")
        page.write_bytes(PAGE)
        try:
            drawn: Any = warm_compiler().compile(page, root=Path(folder), format="png", ppi=PIXELS_PER_INCH)
        except typst.TypstError as error:
            raise Fault(f"an SVG image cannot be drawn: {error.message}", "save it as a PNG instead") from None
    small = io.BytesIO()
    picture = Image.open(io.BytesIO(drawn)).convert("RGB")
    picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "PNG")
    return small.getvalue()
