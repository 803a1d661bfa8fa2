"""A document tree as HTML."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any

from mlreport.base.templates import fill
from mlreport.document.tree import Node
from mlreport.maths.html import to_html

TAGS = {"strong": "strong", "emphasis": "em", "strike": "s", "quote": "blockquote", "row": "tr"}


def element(tag: str, content: str | None, **attrs: Any) -> str:
    """An element. An attribute that is None or False is left out, and `data_key` is written `data-key`."""
    pairs = {name.strip("_").replace("_", "-"): v for name, v in attrs.items() if v is not None and v is not False}
    opening = tag + "".join(f" {name}" if v is True else f' {name}="{escape(str(v))}"' for name, v in pairs.items())
    return f"<{opening}>" if content is None else f"<{opening}>{content}</{tag}>"


class HtmlWriter:
    """One method for each kind of node."""

    def __init__(self, words: Mapping[str, str], folded: bool = False) -> None:
        self.words, self.folded = words, folded
        self.notes: dict[int, Node] = {}
        self.regions = 0

    def write(self, node: Node) -> str:
        return element(TAGS[node.kind], self.inner(node)) if node.kind in TAGS else getattr(self, node.kind)(node)

    def inner(self, node: Node) -> str:
        return "".join(map(self.write, node.children))

    def named(self, node: Node) -> str:
        """The inside of a heading, header cell or link. Screen readers take its name from text, not from MathML."""
        if any(part.text.strip() for part in node.walk() if part.kind in ("text", "code")) or not node.find("maths"):
            return self.inner(node)
        shown = element("span", self.inner(node).replace(' tabindex="0"', ""), aria_hidden="true")
        return shown + element("span", escape(node.words()), class_="unseen")

    def document(self, node: Node) -> str:
        return "\n".join(map(self.write, node.children))

    def footnotes(self) -> list[tuple[int, str]]:
        """The notes cited so far."""
        return [(number, self.inner(note)) for number, note in self.notes.items()]

    def text(self, node: Node) -> str:
        return escape(node.text, quote=False)

    def paragraph(self, node: Node) -> str:
        return element("p", self.inner(node)) + "\n"

    def heading(self, node: Node) -> str:
        return element(f"h{node.attrs.get('depth', 1) + 1}", self.named(node), id=node.attrs.get("id"))

    def label(self, node: Node) -> str:
        return element("span", self.inner(node), class_="label")

    def newline(self, _node: Node) -> str:
        return "<br>"

    def rule(self, _node: Node) -> str:
        return "<hr>"

    def code(self, node: Node) -> str:
        return element("code", escape(node.text))

    def codeblock(self, node: Node) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import TextLexer, get_lexer_by_name
        from pygments.util import ClassNotFound

        try:
            lexer = get_lexer_by_name(node.attrs["language"] or "text")
        except ClassNotFound:
            lexer = TextLexer()
        coloured = highlight(node.text, lexer, HtmlFormatter(nowrap=True))
        return element("pre", element("code", coloured.rstrip("\n")), tabindex=0)

    def maths(self, node: Node) -> str:
        return to_html(node.text)

    def formula(self, node: Node) -> str:
        return element("div", to_html(node.text), class_="formula", tabindex=0)

    def items(self, node: Node) -> str:
        start = node.attrs.get("start")
        return element("ul" if start is None else "ol", self.inner(node), start=start)

    def item(self, node: Node) -> str:
        return element("li", self.inner(node))

    def link(self, node: Node) -> str:
        href = node.attrs.get("href")
        return element("a", self.named(node), href=href) if href else self.inner(node)

    def note(self, node: Node) -> str:
        number = node.attrs["number"]
        back = None if number in self.notes else f"note:{number}:back"
        self.notes.setdefault(number, node)
        return element("sup", element("a", str(number), href=f"#note:{number}", id=back, role="doc-noteref"))

    def image(self, node: Node) -> str:
        width = node.attrs.get("width")
        style = f"width:{width / 11:.1f}em" if width else None  # so that a figure's type keeps pace with the page's
        style = f"width:{node.attrs['percent']}%" if "percent" in node.attrs else style
        drawn = "drawn" if width else None
        return element("img", None, src=node.attrs["file"], alt=node.attrs["alt"], class_=drawn, style=style)

    def captioned(self, node: Node, body: str) -> str:
        caption = node.child("caption")
        label = element("span", escape(node.attrs.get("label", "")), class_="label")
        text = element("figcaption", f"{label} {self.inner(caption)}") if caption else ""
        content = text + body if node.kind == "table" else body + text
        return element("figure", content, id=node.attrs.get("id"), class_=node.kind) + "\n"

    def figure(self, node: Node) -> str:
        images = "".join(self.write(child) for child in node.children if child.kind != "caption")
        return self.captioned(node, element("div", images, class_="panels"))

    def table(self, node: Node) -> str:
        head, *rows = (row for row in node.children if row.kind == "row")
        header = "".join(self.cell(cell, "th" if cell.children else "td") for cell in head.children)
        body = element("thead", element("tr", header)) + element("tbody", "\n".join(map(self.write, rows)))
        table = element("table", body, class_="prose" if node.attrs.get("prose") else None)
        return self.captioned(node, element("div", table, class_="scroll", tabindex=0))

    def cell(self, node: Node, tag: str = "td") -> str:
        pad = f"--pad:{node.attrs['pad']:g}ch" if node.attrs.get("pad") else None
        content, scope = (self.named(node), "col") if tag == "th" else (self.inner(node), None)
        return element(tag, content, class_=node.attrs["align"] or None, style=pad, scope=scope)

    def question(self, node: Node) -> str:
        return element("section", self.inner(node), class_="question")

    def solution(self, node: Node) -> str:
        number = node.attrs.get("number")
        summary = fill(self.words["solution"], number=number) if number else self.words["lone_solution"]
        content = element("summary", escape(summary)) + self.inner(node)
        return element("details", content, class_="solution", open=not self.folded)

    def answer(self, node: Node) -> str:
        if not any("key" in blank.attrs for blank in node.find("blank")):
            return element("div", self.inner(node), class_="answer")
        summary = element("summary", escape(self.words["try"]))
        return element("details", summary + element("form", self.inner(node)), class_="answer check", open=self.folded)

    def blank(self, node: Node) -> str:
        choices, key = node.attrs.get("choices"), node.attrs.get("key")
        if key is None:
            offered = " / ".join(choices) if choices and node.attrs["name"] else ""
            return element("span", escape(offered), class_="choices" if offered else "blank")
        common = {"aria_label": node.attrs.get("label") or self.words["answer"], "data_key": json.dumps(key)}
        if choices:
            options = "".join(element("option", escape(choice), value=index) for index, choice in enumerate(choices))
            return element("select", element("option", "", value="", label=" ") + options, **common)
        return element("input", None, type="text", size=6, autocomplete="off", spellcheck="false", **common)
