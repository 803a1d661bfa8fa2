"""HTML that reads without the site's stylesheet, and that Moodle's filters and Canvas's sanitiser leave as it is."""

import re
from collections import Counter
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from html import escape
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring, tostring

from mlreport.document.tree import Node
from mlreport.maths.tree import core, em, style
from mlreport.writers.html.writer import HtmlWriter, element

RULE = "1px solid #999"
DELIMITERS = re.compile(r"[$\\`]")  # with which MathJax would take a label such as $$ for the start of a formula
USUAL_ROOM = {
    **dict.fromkeys("=≈≠<>≤≥←", ("0.278em", "0.278em")),
    **dict.fromkeys("+−×", ("0.222em", "0.222em")),
    **dict.fromkeys("()[]", ("0", "0")),
    ",": ("0", "0.167em"),
}


def image_name(file: str) -> str:
    """An image's name in a bank, where an SVG becomes a PNG."""
    return PurePosixPath(file).name.replace(".svg", ".png")


class QuizHtml(HtmlWriter):
    def __init__(self, words: Mapping[str, str], image_folder: str, parts: list[Node]) -> None:
        """`parts` is all that the item shows, and so all that it can refer to."""
        super().__init__(words)
        self.image_folder = image_folder
        self.targets = {f"#{node.attrs['id']}": node for part in parts for node in part.walk() if "id" in node.attrs}
        self.images: dict[str, None] = {}

    @staticmethod
    def literal(text: str) -> str:
        return DELIMITERS.sub(r"<span>\g<0></span>", escape(text, quote=False))

    def text(self, node: Node) -> str:
        return self.literal(node.text)

    def heading(self, node: Node) -> str:
        return element("p", element("strong", self.inner(node))) if node.children else ""

    def label(self, node: Node) -> str:
        return self.inner(node) + " " * node.attrs.get("hanging", False)

    def attachment(self, node: Node) -> str:
        """Neither system takes a file in a question's text, so the data follows as text."""
        return escape(node.text) + element("pre", escape(node.attrs["content"]))

    def codeblock(self, node: Node) -> str:
        return element("pre", escape(node.text))

    def maths(self, node: Node) -> str:
        return portable(node.text)

    def formula(self, node: Node) -> str:
        label = node.attrs.get("label")
        number = element("div", self.literal(label), style="text-align:right") if label else ""
        return element("div", portable(node.text) + number, style="overflow-x:auto;padding:0.4em 0")

    def link(self, node: Node) -> str:
        """A reference is plain words, since one page of a quiz may hold several versions of a table."""
        to = node.attrs["to"]
        if to.startswith(("https://", "http://")):
            return element("a", self.inner(node) or self.literal(to), href=to)
        if node.children or to not in self.targets:
            return self.inner(node) or self.literal(self.words["elsewhere"])
        target = self.targets[to]
        name = target.words() if target.kind == "heading" else ""
        return self.literal(name.strip() or target.attrs.get("label") or self.words["elsewhere"])

    def note(self, node: Node) -> str:
        inner = (self.inner(part) if part.kind == "paragraph" else self.write(part) for part in node.children)
        return element("small", f" [{' '.join(inner)}]")

    def image(self, node: Node) -> str:
        self.images[node.attrs["file"]] = None
        source, points = self.image_folder + image_name(node.attrs["file"]), node.attrs.get("width")
        width = round(points * 4 / 3) if points else None
        return element("img", None, src=source, alt=node.attrs["alt"], width=width, style="max-width:100%;height:auto")

    def captioned(self, node: Node, body: str) -> str:
        caption = node.child("caption")
        label = element("strong", self.literal(node.attrs.get("letter") or node.attrs.get("label", "")))
        text = element("div", f"{label} {self.inner(caption)}") if caption else ""
        content = text + body if node.kind != "figure" else body + text
        return element("div", content, style="margin:1em 0;overflow-x:auto") + "\n"

    def figure(self, node: Node) -> str:
        return self.captioned(node, "".join(self.write(part) for part in node.children if part.kind != "caption"))

    def table(self, node: Node) -> str:
        """Most cells take their alignment from the table, because Canvas limits the length of a question."""
        head, *rows = (row for row in node.children if row.kind == "row")
        [(usual, _)] = Counter(map(_alignment, head.children)).most_common(1)
        header = (
            element("th", self.inner(cell), scope="col", style=f"text-align:{_alignment(cell)}")
            for cell in head.children
        )
        lines = (element("tr", "".join(self._cell(cell, usual) for cell in row.children)) for row in rows)
        body = element("thead", element("tr", "".join(header), style=f"border-bottom:{RULE}"))
        body += element("tbody", "".join(lines))
        look = f"border-collapse:collapse;border-top:{RULE};border-bottom:{RULE};text-align:{usual}"
        return self.captioned(node, element("table", body, cellpadding=6, style=look))

    def _cell(self, cell: Node, usual: str) -> str:
        digits, point = divmod(cell.attrs.get("pad", 0), 1)
        pad = "\u202f" * bool(point) + "\u2007" * int(digits)  # spaces as wide as a point and a digit
        look = None if _alignment(cell) == usual else f"text-align:{_alignment(cell)}"
        return element("td", self.inner(cell) + pad, style=look)

    def solution(self, node: Node) -> str:
        return self.inner(node)

    question = part = answer = solution

    def aside(self, node: Node) -> str:
        title, *body = node.children
        content = self.heading(title) + "".join(map(self.write, body))
        return element("div", content, style=f"border-left:{RULE};padding-left:1em")

    def anchor(self, node: Node) -> str:
        return ""

    def line(self, node: Node) -> str:
        indent = "\u2003" * (1 + node.attrs["depth"])
        return element("div", f"{node.attrs.get('number', '')}{indent}{self.inner(node)}")

    def item(self, node: Node) -> str:
        box = {True: "☑ ", False: "☐ ", None: ""}[node.attrs.get("done")]
        return element("li", self.inner(node).replace("<p>", f"<p>{box}", 1))

    def hint(self, node: Node) -> str:
        title, *body = node.children
        return element("p", element("em", self.inner(title))) + "".join(map(self.write, body))

    def option(self, node: Node) -> str:
        lone = len(node.children) == 1 and node.children[0].kind == "paragraph"
        return self.inner(node.children[0] if lone else node)

    def choices(self, node: Node) -> str:
        return element("ol", "".join(element("li", self.write(option)) for option in node.children), type="A")

    def marks(self, node: Node) -> str:
        """A quiz has its own marks and pages."""
        return ""

    pagebreak = cover = end = marks

    def blank(self, node: Node) -> str:
        return element("strong", "?", style=f"border:{RULE};padding:0 0.8em") if node.attrs.get("asked") else "…"


def _alignment(cell: Node) -> str:
    return str(cell.attrs["align"] or "left")


@lru_cache(maxsize=4096)
def portable(mathml: str) -> str:
    """The page's MathML, made to suit MathJax and Canvas's sanitiser as well as a bare browser."""
    root = fromstring(mathml)
    for node in list(root.iter()):
        _adapt(node)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _adapt(node: Element) -> None:
    rules = style(node)
    if node.tag in ("math", "mrow", "mtd"):
        _shorten(node)
    if node.tag == "mspace":  # Canvas removes its width
        node.tag, node.attrib = "mpadded", {"width": f"{max(em(node.get('width')), 0):g}em"}
    elif node.tag == "mtd" and rules:
        node.set("columnalign", rules.get("text-align", "center"))
        node.set("style", ";".join(f"{name}:{rule}" for name, rule in rules.items() if name != "justify-items"))
    elif node.tag == "mrow" and {"displaystyle", "scriptlevel"} & set(node.attrib):
        node.tag = "mstyle"
    elif node.tag == "mfrac" and "displaystyle" in node.attrib:  # which Canvas allows only on an mstyle
        size, fraction = node.attrib.pop("displaystyle"), copy(node)
        node.tag, node.attrib, node[:] = "mstyle", {"displaystyle": size}, [fraction]
    elif node.tag == "mtext" and len(node):  # MathJax reads no HTML within a formula
        variants = {"b": "bold", "i": "italic", "code": "monospace"}
        node.set("mathvariant", variants.get(node[0].tag, "normal"))
        node.text, node[:] = "".join(node.itertext()), []
    if "color" in rules:
        node.set("mathcolor", rules["color"])


def _shorten(row: Element) -> None:
    """Leave the usual room round a sign unsaid; but not beside a sign that states its own, or MathJax gives none."""
    for index in range(len(row) - 2, 0, -1):
        before, sign, after = row[index - 1 : index + 2]
        while len(after):
            after = after[0]
        usual = (sign.get("lspace"), sign.get("rspace")) == USUAL_ROOM.get(sign.text or "")
        if usual and "lspace" not in after.attrib and (before.tag == "mo" or core(before).tag != "mo"):
            del sign.attrib["lspace"], sign.attrib["rspace"]
