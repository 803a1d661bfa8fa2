"""A document tree as Typst. It is all function calls and string literals, so no text can act as markup."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from mlreport.base.templates import fill
from mlreport.document.tree import Node
from mlreport.maths.speech import spoken
from mlreport.maths.typst import literal, to_typst

CALLS = {
    "strong": "strong",
    "emphasis": "emph",
    "strike": "strike",
    "quote": "quotation",
    "label": "tag",
    "answer": "answer",
}


def value(item: Any) -> str:
    """Plain data as Typst's."""
    if isinstance(item, dict):
        return "(" + (", ".join(f"{literal(key)}: {value(inner)}" for key, inner in item.items()) or ":") + ")"
    if isinstance(item, list):
        return array(map(value, item))
    return literal(item) if isinstance(item, str) else "none" if item is None else str(item).lower()


def array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _letters(rows: list[list[Node]]) -> int:
    """How narrow a table can be made by wrapping its cells: its columns' longest words, and their padding."""
    words = ([word for cell in column for word in cell.words().split()] for column in zip(*rows, strict=True))
    return sum(2 + min(max(map(len, column), default=0), 36) for column in words)


def _is_narrow(rows: list[list[Node]]) -> bool:
    """Whether a table is sure to fit, which saves setting it twice. A blank, or any wide character, counts for more."""

    def letters(cell: Node) -> int:
        words = cell.words().strip()
        return len(words) + len(re.findall(r"[^\d a-ln-vx-z.,()]", words)) + 6 * len(cell.find("blank"))

    return sum(3 + max(map(letters, column)) for column in zip(*rows, strict=True)) <= 78


class TypstWriter:
    """One method for each kind of node. The functions that they call are in `templates/pdf/handout.typ`."""

    def __init__(self, theme: Mapping[str, Any], name: str, labels: set[str], in_book: bool) -> None:
        self.words, self.speech, self.name, self.labels, self.in_book = (
            theme["words"],
            theme["speech"],
            name,
            labels,
            in_book,
        )
        self.notes: set[int] = set()

    def write(self, node: Node) -> str:
        return f"{CALLS[node.kind]}({self.inner(node)})" if node.kind in CALLS else getattr(self, node.kind)(node)

    def inner(self, node: Node, skip: str = "") -> str:
        return "{[]\n" + "".join(f"{self.write(child)}\n" for child in node.children if child.kind != skip) + "}"

    def document(self, node: Node) -> str:
        return self.inner(node)

    def anchored(self, node: Node, code: str) -> str:
        return f"[#{code}#label({literal(self.name + '#' + node.attrs['id'])})]" if "id" in node.attrs else code

    def text(self, node: Node) -> str:
        return literal(re.sub(r"[ \t\n]+", " ", node.text))

    def paragraph(self, node: Node) -> str:
        """Justifying a line that a long formula nearly fills would pull its few words far apart."""
        ragged = any(child.kind == "maths" and child.text.count("<mo") > 8 for child in node.children)
        paragraph = f"par({self.inner(node)}{', justify: false' * ragged})"
        working = node.child("newline") and node.child("maths") and len(node.words()) < 600  # a few lines, read as one
        return f"block(breakable: false, width: 100%, {paragraph})" if working else paragraph

    def heading(self, node: Node) -> str:
        level = node.attrs["depth"] + self.in_book
        if not node.find("maths") and not node.find("note"):
            return self.anchored(
                node, f"heading(level: {level}, {self.inner(node) if node.children else literal('—')})"
            )
        return self.anchored(node, f"rich-heading({level}, {literal(node.words().strip())}, {self.inner(node)})")

    def newline(self, _node: Node) -> str:
        return "linebreak()"

    def rule(self, _node: Node) -> str:
        return "divide()"

    def code(self, node: Node) -> str:
        return f"raw({literal(node.text)})"

    def codeblock(self, node: Node) -> str:
        return f"raw({literal(node.text)}, block: true, lang: {value(node.attrs['language'] or None)})"

    def maths(self, node: Node) -> str:
        equation = f"math.equation(alt: {literal(spoken(node.text, self.speech))}, {to_typst(node.text)})"
        return f"tall({equation})" if "<mfrac" in node.text or "<mtable" in node.text else equation

    def formula(self, node: Node) -> str:
        return f"formula({literal(spoken(node.text, self.speech))}, {to_typst(node.text)})"

    def items(self, node: Node) -> str:
        items = array(map(self.inner, node.children))
        return f"enum(start: {node.attrs['start']}, ..{items})" if "start" in node.attrs else f"list(..{items})"

    def link(self, node: Node) -> str:
        label, address = node.attrs.get("label"), node.attrs.get("in_pdf")
        if label in self.labels:
            return f"link(label({literal(label)}), {self.inner(node)})"
        return f"link({literal(address)}, {self.inner(node)})" if address else self.inner(node)

    def note(self, node: Node) -> str:
        number = node.attrs["number"]
        label = f"label({literal(f'{self.name}#note:{number}')})"
        if number in self.notes:
            return f"footnote({label})"
        self.notes.add(number)
        parts = (self.inner(part) if part.kind == "paragraph" else self.write(part) for part in node.children)
        return f"[#footnote({array(parts)}.join(parbreak(), default: []))#{label}]"

    def image(self, node: Node) -> str:
        return "picture" + value(
            ["/" + node.attrs["file"], node.attrs["alt"], node.attrs.get("width"), node.attrs.get("percent")]
        )

    def caption_of(self, node: Node) -> str:
        caption = node.child("caption")
        return f"({literal(node.attrs['label'])}, {self.inner(caption)})" if caption else "none"

    def figure(self, node: Node) -> str:
        images = array(self.write(child) for child in node.children if child.kind != "caption")
        return self.anchored(node, f"illustration({self.caption_of(node)}, {images})")

    def table(self, node: Node) -> str:
        rows = [row.children for row in node.children if row.kind == "row"]
        caption, aligns = self.caption_of(node), array(cell.attrs["align"] or "left" for cell in rows[0])
        cells = array(array(map(self.cell, row)) for row in rows)
        shape: Any = {
            "letters": _letters(rows) if node.attrs.get("prose") else None,
            "long": len(rows) > 12 or len(node.words()) > 900,
        }
        shape["narrow"] = _is_narrow(rows)
        # PDF/UA allows no link in a header that is repeated.
        shape["repeat"] = not any(cell.find("link") or cell.find("note") for cell in rows[0])
        return self.anchored(node, f"tabulate({caption}, {aligns}, {cells}, ..{value(shape)})")

    def cell(self, node: Node) -> str:
        if [child.kind for child in node.children] == ["blank"]:
            return "blank-cell"
        return self.inner(node) + (f" + digit-room({node.attrs['pad']})" if node.attrs.get("pad") else "")

    def question(self, node: Node) -> str:
        lines = 0 if node.child("solution") else node.attrs.get("lines", 0)
        parts = [self.write(child) for child in node.children]
        if len(parts) > 1 and node.children[1].kind == "paragraph":  # or it may be left at the foot of a page
            parts[1] = f"block(sticky: {value(len(parts) > 2 or lines > 0)}, {parts[1]})"
        return f"question({array(parts)}.join(), {lines})"

    def solution(self, node: Node) -> str:
        number = node.attrs["number"]
        title = fill(self.words["solution"], number=number) if number else self.words["lone_solution"]
        return f"solution({literal(title)}, {self.inner(node)})"

    def blank(self, node: Node) -> str:
        return f"blank({value(node.attrs.get('choices', []) if node.attrs['name'] else [])})"
