"""A document tree as HTML."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import quote

from mlreport.document.blocks.choices import PROMPTS
from mlreport.document.frames import frames_for_page
from mlreport.document.tree import Node
from mlreport.maths.html import to_html
from mlreport.writers.protocol import Writer

PHONE_FIGURE = 33  # ems: a wider figure would have illegible labels if it shrank to fit a phone
SPAN_TAGS = {"sub": "sub", "sup": "sup", "underline": "u", "mark": "mark", "small": "small"}


def element(tag: str, content: str | None, **attrs: Any) -> str:
    """An element. An attribute that is None or False is left out, and `data_key` is written `data-key`."""
    pairs = {name.strip("_").replace("_", "-"): v for name, v in attrs.items() if v is not None and v is not False}
    opening = tag + "".join(f" {name}" if v is True else f' {name}="{escape(str(v))}"' for name, v in pairs.items())
    return f"<{opening}>" if content is None else f"<{opening}>{content}</{tag}>"


def _drawn_size(ems: float) -> str:
    """A figure's type keeps pace with the page's. On a phone, a wide figure scrolls rather than shrink far."""
    return f"width:{ems:.1f}em" + (f";min-width:{0.75 * ems:.1f}em" if ems > PHONE_FIGURE else "")


class HtmlWriter(Writer):
    def __init__(self, words: Mapping[str, str], folded: bool = False) -> None:
        self.words, self.folded = words, folded
        self.notes: dict[int, Node] = {}
        self.groups = 0  # of radio buttons, each of which needs a name of its own
        self.in_cell = False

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

    def strong(self, node: Node) -> str:
        return element("strong", self.inner(node))

    def emphasis(self, node: Node) -> str:
        return element("em", self.inner(node))

    def strike(self, node: Node) -> str:
        return element("s", self.inner(node))

    def span(self, node: Node) -> str:
        style = node.attrs["style"]
        if style in SPAN_TAGS:
            return element(SPAN_TAGS[style], self.inner(node))
        return element("span", self.inner(node), class_=f"span-{style}")

    def anchor(self, node: Node) -> str:
        return element("span", "", id=node.attrs["id"])

    def citation(self, node: Node) -> str:
        return self.inner(node)

    def references(self, node: Node) -> str:
        return element("ul", self.inner(node), class_="references")

    def quote(self, node: Node) -> str:
        return element("blockquote", self.inner(node))

    def pagebreak(self, node: Node) -> str:
        return element("div", "", class_="pagebreak")

    def newline(self, _node: Node) -> str:
        return "<br>"

    def rule(self, _node: Node) -> str:
        return "<hr>"

    def attachment(self, node: Node) -> str:
        address = "data:text/csv;charset=utf-8," + quote("\ufeff" + node.attrs["content"], safe=",")
        return element("a", escape(node.text), href=address, download=node.attrs["name"])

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
        formula = element("div", to_html(node.text), class_="formula", tabindex=0)
        if "label" not in node.attrs:
            return self.inner(node) + formula
        label = element("span", escape(node.attrs["label"]), class_="label")
        return self.inner(node) + element("div", formula + label, class_="equation", id=node.attrs.get("id"))

    def items(self, node: Node) -> str:
        start = node.attrs.get("start")
        if pattern := node.attrs.get("pattern"):
            return element("ol", self.inner(node), start=start, type=pattern.strip("()."), data_pattern=pattern)
        return element("ul" if start is None else "ol", self.inner(node), start=start)

    def terms(self, node: Node) -> str:
        parts = (element("dt" if part.attrs.get("term") else "dd", self.inner(part)) for part in node.children)
        return element("dl", "".join(parts))

    def item(self, node: Node) -> str:
        if "done" not in node.attrs:
            return element("li", self.inner(node), id=node.attrs.get("id"))
        first, *rest = node.children
        name = self.words["task_done" if node.attrs["done"] else "task_open"]
        box = element("input", None, type="checkbox", disabled=True, checked=node.attrs["done"], aria_label=name)
        return element("li", element("p", box + self.inner(first)) + "".join(map(self.write, rest)), class_="task")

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
        style = _drawn_size(width / 11) if width else None
        if percent := node.attrs.get("percent"):  # of a wide screen's line, so that it is no smaller on a phone
            style = f"width:{percent}%;min-width:min(100%,{0.36 * percent:.1f}rem)"
            style = f"width:{0.43 * percent:.1f}rem" if self.in_cell else style
        drawn = "drawn" if width else None
        return element("img", None, src=node.attrs["file"], alt=node.attrs["alt"], class_=drawn, style=style)

    def caption(self, node: Node) -> str:
        return self.inner(node)

    def captioned(self, node: Node, body: str) -> str:
        caption = node.child("caption")
        label = element("span", escape(node.attrs.get("label", "")), class_="label")
        label = element("span", escape(node.attrs["letter"]), class_="letter") if "letter" in node.attrs else label
        text = element("figcaption", f"{label} {self.write(caption)}") if caption else ""
        content = text + body if node.kind != "figure" else body + text
        return element("figure", content, id=node.attrs.get("id"), class_=node.kind) + "\n"

    def figure(self, node: Node) -> str:
        images = "".join(self.write(child) for child in node.children if child.kind != "caption")
        if columns := node.attrs.get("columns"):
            return self.captioned(node, element("div", images, class_="panel-grid", style=f"--columns:{columns}"))
        frames = json.dumps(frames_for_page(node)) if "frames" in node.attrs else None
        return self.captioned(node, element("div", images, class_="panels", tabindex=0, data_frames=frames))

    def algorithm(self, node: Node) -> str:
        lines = "".join(self.write(line) for line in node.children if line.kind == "line")
        return self.captioned(node, element("div", lines, class_="steps"))

    def line(self, node: Node) -> str:
        number = element("span", str(node.attrs.get("number", "")), class_="label")
        content = f"{number} {element('span', self.inner(node))}"
        return element("div", content, class_="step", style=f"--depth:{node.attrs['depth']}") + "\n"

    def table(self, node: Node) -> str:
        head, *rows = (row for row in node.children if row.kind == "row")
        header = "".join(self.cell(cell, "th" if cell.children else "td") for cell in head.children)
        body = element("thead", element("tr", header)) if any(cell.children for cell in head.children) else ""
        body += element("tbody", "\n".join(map(self.write, rows)))
        table = element("table", body, class_="prose" if node.attrs.get("prose") else None)
        return self.captioned(node, element("div", table, class_="scroll", tabindex=0))

    def row(self, node: Node) -> str:
        return element("tr", self.inner(node))

    def cell(self, node: Node, tag: str = "td") -> str:
        pad = f"--pad:{node.attrs['pad']:g}ch" if node.attrs.get("pad") else None
        self.in_cell = True
        content, scope = (self.named(node), "col") if tag == "th" else (self.inner(node), None)
        self.in_cell = False
        return element(tag, content, class_=node.attrs["align"] or None, style=pad, scope=scope)

    def question(self, node: Node) -> str:
        heading, *body = map(self.write, node.children)
        if "marks_text" in node.attrs:
            heading = element("header", heading + element("span", escape(node.attrs["marks_text"]), class_="marks"))
        return element("section", heading + "".join(body), class_="question")

    def part(self, node: Node) -> str:
        return element("div", self.inner(node), class_="part", id=node.attrs.get("id"))

    def marks(self, node: Node) -> str:
        return " " + element("span", escape(node.text), class_="marks")

    def hint(self, node: Node) -> str:
        title, *body = node.children
        return element("details", element("summary", self.inner(title)) + "".join(map(self.write, body)), class_="hint")

    def aside(self, node: Node) -> str:
        (title, *body), attrs = node.children, node.attrs
        tag = "summary" if attrs["foldable"] else "p"
        content = element(tag, self.named(title), class_="block-title") if title.children else ""
        content += "".join(map(self.write, body))
        classes = f"{attrs['style']} tone-{attrs['tone']} block-is-{attrs['name']}"
        if attrs["foldable"]:
            return element("details", content, class_=classes, id=attrs.get("id"), open=attrs["open"]) + "\n"
        role = "note" if attrs["style"] in ("callout", "margin") else None
        return element("div", content, class_=classes, id=attrs.get("id"), role=role) + "\n"

    def fold(self, node: Node) -> str:
        return self.aside(node)

    def solution(self, node: Node) -> str:
        content = element("summary", escape(node.attrs["title"])) + self.inner(node)
        return element("details", content, class_="solution", open=not (self.folded or node.attrs.get("folded")))

    def cover(self, node: Node) -> str:
        """The page has an exam's terms and its marks. The boxes to write in are only on paper."""
        words = self.words
        content = "".join(element("p", escape(fact)) for fact in node.attrs["facts"])
        if node.children:
            content += element("p", element("strong", escape(words["instructions"]))) + self.inner(node)
        if grid := node.attrs["grid"]:
            heads = (element("th", escape(words[name]), scope="row") for name in ("grid_question", "grid_marks"))
            cells = (
                "".join(element("td", escape(cell), class_="center") for cell in row) for row in zip(*grid, strict=True)
            )
            rows = "".join(element("tr", head + row) for head, row in zip(heads, cells, strict=True))
            content += element("div", element("table", rows), class_="scroll", tabindex=0)
        return element("div", content, class_="cover")

    def end(self, node: Node) -> str:
        return element("p", element("strong", escape(node.text)), class_="center")

    def option(self, node: Node) -> str:
        """A label may hold no paragraphs, so those of an option become its lines."""
        content = "".join(
            element("span", self.inner(child), class_="line") if child.kind == "paragraph" else self.write(child)
            for child in node.children
        )
        return f"{element('b', node.attrs['letter'])} {element('span', content)} "

    def choices(self, node: Node) -> str:
        style, options = node.attrs["type"], node.children
        asking = self.words[PROMPTS[style]]
        prompt = element("p", escape(asking), class_="prompt") if style != "one" else ""
        if "right" not in options[0].attrs:
            listed = "".join(element("li", self.write(option), class_="option") for option in options)
            return element("div", prompt + element("ul", listed), class_="choices")
        if style == "true-false":
            fields = "".join(map(self.statement, options))
        else:
            right = [index for index, option in enumerate(options) if option.attrs["right"]]
            key = {"choices": right} if style == "all" else {"choice": right[0]}
            fields = self.boxes("div", [self.write(option) for option in options], key, asking)
        return element("form", prompt + fields, class_="choices")

    def statement(self, option: Node) -> str:
        sides = [escape(self.words[side]) for side in ("true", "false")]
        boxes = self.boxes("span", sides, {"choice": int(not option.attrs["right"])}, option.attrs["letter"])
        return element("div", element("div", self.write(option), class_="option") + boxes, class_="statement")

    def boxes(self, tag: str, labels: list[str], key: dict[str, Any], name: str) -> str:
        """Radio buttons; or check boxes, if the key has several `choices`."""
        self.groups += 1
        kind, role = ("checkbox", "group") if "choices" in key else ("radio", "radiogroup")
        boxes = (element("input", None, type=kind, name=f"choice-{self.groups}", value=n) for n in range(len(labels)))
        content = "".join(
            element("label", box + label, class_="option") for box, label in zip(boxes, labels, strict=True)
        )
        return element(tag, content, class_="options", role=role, aria_label=name, data_key=json.dumps(key))

    def answer(self, node: Node) -> str:
        if not any("key" in blank.attrs for blank in node.find("blank")):
            return element("div", self.inner(node), class_="answer")
        summary = element("summary", escape(self.words["try"]))
        return element("details", summary + element("form", self.inner(node)), class_="answer check", open=self.folded)

    def blank(self, node: Node) -> str:
        options, key = node.children, node.attrs.get("key")
        if key is None:
            offered = "".join(element("span", self.write(option), class_="option") for option in options)
            return element("span", offered, class_="options" if options else "blank")
        name = node.attrs.get("label") or self.words["answer"]
        common = {"aria_label": name, "data_key": json.dumps(key)}
        if options and (node.find("maths") or not self.in_cell):
            return self.boxes("span", [self.write(option) for option in options], key, name)
        if options:  # a menu, so that a table of choices still fits a phone
            said = (escape(f"{option.attrs['letter']}. {option.words()}") for option in options)
            menu = "".join(element("option", one, value=index) for index, one in enumerate(said))
            return element("select", element("option", "", value="", label=" ") + menu, **common)
        return element("input", None, type="text", size=6, autocomplete="off", spellcheck="false", **common)
