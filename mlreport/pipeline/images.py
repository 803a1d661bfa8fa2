"""A guide's images, checked and put in the store."""

import io
import json
import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.document.markdown.pictures import share_of_line
from mlreport.document.tree import Node
from mlreport.figures.marks import panel_width
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.links import EXTERNAL, in_course, read_public

_ON_GITHUB = re.compile(
    r"https?://(?:raw\.githubusercontent\.com/[^/]+/[^/]+|github\.com/[^/]+/[^/]+/(?:blob|raw))"
    r"/(?:refs/heads/)?[^/]+/([^/?#][^?#]*)"
)


def store_panels(problem: Node, store: Store) -> None:
    """Put what each plot draws in the store, so that a guide carries only its name."""
    for image in problem.find("image"):
        if isinstance(panel := image.attrs.get("panel"), dict):
            name = store.put(json.dumps(panel).encode())
            image.attrs |= {"file": f"figures/{name[:16]}.svg", "panel": name, "width": panel_width(panel)}


def file_image(image: Node, guide: str, files: Files, store: Store) -> None:
    """Put an image file in the store. Its name in the site says nothing about it."""
    if "panel" in image.attrs:
        return
    path = image.attrs["path"]
    path = _own_copy(path, files) or path
    if EXTERNAL.match(path):
        raise Fault("an image must be a file in the course", "save it beside the guide, and give its path")
    if not files.watch(in_course(path, guide)).is_file():
        path = unquote(re.split("[?#]", path)[0])  # as in `a%20b.png?raw=true`
    path = in_course(path, guide)
    content = read_public(files, path)
    content = _as_svg(path, content) if path.lower().endswith(".pdf") else content
    suffix, shape = _format_and_shape(path, content)
    if "height" in image.attrs:
        image.attrs["percent"] = share_of_line(image.attrs.pop("height") * shape)
    name = store.put(content)
    image.attrs |= {"file": f"figures/{name[:16]}.{suffix}", "blob": name}


def _own_copy(address: str, files: Files) -> str:
    """Notes on GitHub often give an image of their own repository by its address there."""
    match = _ON_GITHUB.match(address)
    folders = unquote(match[1]).split("/") if match else []
    for start in range(len(folders) - 1 or 1):  # the course may be a folder of the repository
        path = "/".join(folders[start:])
        if path and not {"", ".."} & set(folders) and files.watch(path).is_file():
            return "/" + path
    return ""


def _as_svg(path: str, pdf: bytes) -> bytes:
    """The first page of a PDF. A browser shows no PDF as an image, and PDF/UA allows none inside another."""
    import typst

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "figure.pdf").write_bytes(pdf)
        source = b'#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("/figure.pdf")'
        try:
            svg: Any = typst.Compiler(source, root=folder, ignore_system_fonts=True).compile(format="svg")
        except typst.TypstError as error:
            cause = f"`{path}` cannot be read as a PDF: {error.message}"
            raise Fault(cause, "save it again, or as PNG or SVG") from None
    return bytes(svg)


def _format_and_shape(path: str, content: bytes) -> tuple[str, float]:
    """The shape is the width divided by the height."""
    from PIL import Image

    try:
        if path.lower().endswith((".svg", ".pdf")) and (root := ElementTree.fromstring(content)).tag.endswith("svg"):
            box = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
            width, height = [1.0, 1.0, *map(float, re.findall(r"\d*\.?\d+", box))][-2:]
            return "svg", width / (height or 1)
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.verify()
            return str(image.format).lower().replace("mpo", "jpeg"), image.width / image.height  # a camera's JPEG
    except (OSError, LookupError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise Fault(f"`{path}` cannot be read as an image", "save it as PNG, JPEG, GIF, WebP, SVG or PDF") from None
