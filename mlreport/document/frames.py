"""A figure that is a sequence, which the page can step through.

Its frames are its own panels; or, if marks are `in_frame`, views of the same images, which cost no more plotting.
"""

from collections.abc import Sequence
from typing import Any

from mlreport.base.faults import Fault
from mlreport.document.tree import Node
from mlreport.figures.marks import Mark


def without_frames(panel: Mark) -> Mark:
    return panel | {"marks": [mark for mark in panel["marks"] if "frame" not in mark]}


def add_frames(figure: Node, labels: Sequence[str], table: str, lines: Sequence[str], film: Node | None) -> None:
    """`lines` has the first cell of each frame's row in the table, or else the heading of its column.

    A `film` is an image that is seen only while stepping. It is put inside the first panel, where no writer prints it.
    """
    images = [film] if film else figure.children
    in_panels = any("frame" in mark for image in images for mark in image.attrs["panel"]["marks"])
    labels = labels or [image.attrs["panel"].get("title", "") for image in images]
    if (not in_panels and len(labels) != len(images)) or len(lines) not in (0, len(labels)):
        raise Fault("a figure's frames, panels and lines differ in number", "give one of each for every frame")
    if len(labels) > 1:
        figure.attrs["frames"] = {"labels": list(labels), "in_panels": in_panels, "table": table, "lines": list(lines)}
        figure.children[0].children += [film] if film else []


def find_lines(tree: Node, experiment: str) -> None:
    """Replace the text of each frame's line by its place: `["row", 3]` or `["column", 2]`, with headings at 0."""
    tables = {table.attrs.get("id"): table for table in tree.find("table")}
    for frames in (figure.attrs["frames"] for figure in tree.find("figure") if "frames" in figure.attrs):
        table = tables.get(frames["table"])
        rows = [[cell.words().strip() for cell in row.children] for row in table.find("row")] if table else [[""]]
        places: dict[str, Any] = {text: ["column", index] for index, text in enumerate(rows[0]) if index}
        places |= {row[0]: ["row", index] for index, row in enumerate(rows) if index}
        frames |= {"table": f"{experiment}.{frames['table']}", "lines": [places.get(line) for line in frames["lines"]]}


def drop_frames(figure: Node) -> None:
    if figure.attrs.pop("frames", None):
        for image in (child for child in figure.children if child.kind == "image"):
            image.children = []


def frames_for_page(figure: Node) -> dict[str, Any]:
    """The name of the table; and each frame's label, its images' addresses and widths, and its line of the table."""
    frames = figure.attrs["frames"]
    panels = [child for child in figure.children if child.kind == "image"]
    images = [image.attrs for image in panels[0].children or panels]
    listed = []
    for number, label in enumerate(frames["labels"]):
        shown = images if frames["in_panels"] else [images[number]]
        fragment = f"#frame-{number}" if frames["in_panels"] else ""
        sources = [[image["file"] + fragment, image["width"]] for image in shown]
        listed.append({"label": label, "images": sources, "line": frames["lines"][number] if frames["lines"] else None})
    return {"table": frames["table"], "frames": listed}
