"""The pages of the site, and what they share."""

from typing import Any

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.base.jinja import Sandbox, rendering
from mlreport.base.templates import fill
from mlreport.course.course import HOME
from mlreport.document.tree import Node, text
from mlreport.writers.html.self_check import take_working
from mlreport.writers.html.writer import HtmlWriter


def render(files: Files, name: str, theme: Any, **values: Any) -> bytes:
    with rendering(name):
        page = Sandbox(files).get_template(name).render(course=theme, words=theme["words"], fill=fill, **values)
    return (page + "\n").encode()


def guide_page(files: Files, theme: Any, tree: Node, guide: dict[str, Any], **values: Any) -> bytes:
    has_blanks = any("key" in blank.attrs for blank in tree.find("blank"))
    values["checks"] = has_blanks or any("right" in option.attrs for option in tree.find("option"))
    values["working"] = Markup(take_working(tree))
    writer = HtmlWriter(theme["words"], has_blanks if guide["folded"] is None else guide["folded"])
    body = Markup(writer.write(tree))
    notes = [(number, Markup(note)) for number, note in writer.footnotes()]
    headings = [node for node in tree.walk(skip=("solution", "answer", "aside", "fold")) if node.kind == "heading"]
    contents = [
        {"id": node.attrs["id"], "depth": node.attrs["depth"], "html": Markup(writer.named(_unlinked(node)))}
        for node in headings
        if node.attrs["depth"] <= 2
    ]
    values["has_frames"] = any("frames" in figure.attrs for figure in tree.find("figure"))
    name = "site/index.html" if guide["name"] == HOME else "site/guide.html"
    return render(files, name, theme, guide=guide, body=body, notes=notes, contents=contents, **values)


def _unlinked(heading: Node) -> Node:
    copy = heading.keeping(lambda node: node.kind not in ("note", "anchor"))
    for link in copy.find("link"):
        link.attrs.pop("href", None)
    return copy


def search_entries(tree: Node, title: str) -> list[list[str]]:
    """For each section, its anchor, its heading and its text. Links that have no text are given some."""
    labels = {f"#{node.attrs['id']}": node.attrs.get("label", "") for node in tree.walk() if "id" in node.attrs}
    for link in tree.find("link"):
        link.children = link.children or [text(labels.get(link.attrs["to"], ""))]
    sections: list[tuple[str, str, list[str]]] = [("", title, [])]
    for node in tree.walk(skip=("answer",)):
        if node.kind == "heading":
            sections.append((node.attrs["id"], node.words().strip(), []))
        elif node.kind in ("paragraph", "formula", "caption", "codeblock", "row", "line"):
            sections[-1][2].append(node.words())
    return [[anchor, heading, " ".join(" ".join(texts).split())] for anchor, heading, texts in sections]
