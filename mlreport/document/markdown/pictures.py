"""Figures: an image's attributes, images that stand alone, and rows of figures."""

import math
import re
from typing import Any

from mlreport.base.faults import Fault
from mlreport.document.markdown.braces import meaningful_classes
from mlreport.document.tree import Node

LINE = 700  # the width of the text, in CSS pixels
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "em": 16,
    "rem": 16,
    "%": LINE / 100,
}
_PIXELS |= dict.fromkeys((r"\textwidth", r"\linewidth"), LINE)
_TAKEN = re.compile(r"id|class|width|height|alt|title|style|scale|align|loading|group|fig-(align|alt|pos|env|scap)")


def give_attributes(image: Node, given: dict[str, str]) -> None:
    """From braces after an image."""
    unknown = [key for key in given if not _TAKEN.fullmatch(key)] + [f".{name}" for name in meaningful_classes(given)]
    if unknown:
        raise Fault(f"an image takes no `{unknown[0]}`", 'it takes `{#name width=50% height=4cm fig-alt="…"}`')
    size(image, given)
    image.attrs |= {"id": given["id"]} if "id" in given else {}
    image.attrs["alt"] = given.get("fig-alt") or given.get("alt") or image.attrs["alt"]


def size(image: Node, given: dict[str, str]) -> None:
    """A width becomes a share of the line. So does a height, once the image's shape is known."""
    styled = dict(re.findall(r"(?<![\w-])(width|height)\s*:\s*([^;!]+)", given.get("style", "")))
    lengths = {side: value.strip() for side, value in (given | styled).items() if value.strip() not in ("", "auto")}
    if "width" in lengths:
        image.attrs["percent"] = share_of_line(_pixels("width", lengths["width"]))
    elif "height" in lengths and not lengths["height"].endswith("%"):
        image.attrs["height"] = _pixels("height", lengths["height"])


def share_of_line(pixels: float) -> int:
    return max(1, min(100, round(100 * pixels / LINE)))


def _pixels(side: str, length: str) -> float:
    match = re.fullmatch(r"(\d{1,5}(?:\.\d*)?|\.\d+) ?(.*?);?", length)
    if not match or match[2] not in _PIXELS or not float(match[1]):
        raise Fault(f"an image's {side} cannot be `{length[:30]}`", "write it as `50%`, `300px` or `8cm`")
    return float(match[1]) * _PIXELS[match[2]]


def figure_of(parts: list[Node], attrs: dict[str, Any]) -> Node | None:
    """The figure that a paragraph is, if it holds only images. Several stand side by side."""
    if not parts or any(part.kind != "image" for part in parts):
        return None
    if len(parts) > 1 and any("id" in image.attrs for image in parts):
        return Node("figure", [_single(image, attrs) for image in parts], attrs=attrs | {"columns": len(parts)})
    if len(parts) > 1:
        return Node("figure", [Node("image", attrs=image.attrs) for image in parts], attrs=dict(attrs))
    return _single(parts[0], attrs)


def _single(image: Node, attrs: dict[str, Any]) -> Node:
    named = {"id": image.attrs.pop("id")} if "id" in image.attrs else {}
    numbered = image.children or named.get("id", "").startswith("fig-")
    caption, image.children = [Node("caption", image.children)] if numbered else [], []
    return Node("figure", [*caption, image], attrs=attrs | named)


def is_float(block: Node) -> bool:
    """Whether a `:::` block is a figure or a table, by its name or its layout."""
    by_name = block.attrs.get("id", "").startswith(("fig-", "tbl-"))
    return block.attrs["style"] == "plain" and (by_name or "columns" in block.attrs or "rows" in block.attrs)


def as_float(block: Node, body: list[Node]) -> Node:
    """The last paragraph of one that has a name is its caption."""
    attrs = {key: block.attrs[key] for key in ("id", "line") if key in block.attrs}
    caption = []
    if "id" in attrs:
        caption = [Node("caption", body.pop().children if len(body) > 1 and body[-1].kind == "paragraph" else [])]
    if len(body) == 1 and body[0].kind in ("figure", "table") and "id" not in body[0].attrs:
        own = [child for child in body[0].children if child.kind != "caption" or not caption]
        return Node(body[0].kind, caption + own, attrs=body[0].attrs | attrs)
    if len(body) == 1 and "columns" in block.attrs and not body[0].child("caption") and body[0].kind == "figure":
        body = [Node("figure", [image]) for image in body[0].children]
    columns = block.attrs.get("columns") or math.ceil(len(body) / block.attrs.get("rows", len(body) or 1))
    series = {"series": "table"} if attrs.get("id", "").startswith("tbl-") else {}
    return Node("figure", caption + body, attrs=attrs | series | {"columns": max(columns, 1)})
