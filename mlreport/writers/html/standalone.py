"""A document as HTML that needs no other file: a whole page, or the output of a notebook's cell."""

from typing import Any

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.base.templates import template
from mlreport.document.tree import Node
from mlreport.writers.html.site import render
from mlreport.writers.html.writer import HtmlWriter


def whole_page(files: Files, theme: Any, title: str, tree: Node, styles: str) -> bytes:
    return render(files, "site/standalone.html", theme, title=title, styles=Markup(styles), **_text(theme, tree))


def notebook_html(files: Files, theme: Any, title: str, tree: Node) -> str:
    """A notebook may show several reports on one page, so a report's styles are scoped and it has no anchors."""
    tree = tree.keeping(lambda node: node.kind != "anchor")
    for node in tree.walk():
        node.attrs.pop("id", None)
        if node.attrs.get("href", "").startswith("#"):
            del node.attrs["href"]
    sheets = [template(files, f"site/{name}") for name in ("notebook.css", "maths.css")]
    rules = "\n".join(line for line in "\n".join(sheets).split("\n") if not line.startswith("@font-face"))
    return render(files, "site/notebook.html", theme, title=title, styles=Markup(rules), **_text(theme, tree)).decode()


def _text(theme: Any, tree: Node) -> dict[str, Any]:
    writer = HtmlWriter(theme["words"])
    body = Markup(writer.write(tree))
    return {"body": body, "notes": [(number, Markup(note)) for number, note in writer.footnotes()]}
