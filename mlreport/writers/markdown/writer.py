"""A document tree as Markdown, in the part of the language that MkDocs, MyST and GitHub share."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import unquote

from mlreport.document.blocks.choices import PROMPTS
from mlreport.document.edition import for_print
from mlreport.document.markdown.lettered import numeral
from mlreport.document.tree import Node, text
from mlreport.maths.portable import portable
from mlreport.writers.html.writer import SPAN_TAGS
from mlreport.writers.markdown.escaping import address, as_line, code_span, escaped, in_brackets
from mlreport.writers.protocol import Writer

APART = "<!-- -->"  # between two blocks that a reader would run together
BLANK = r"\_" * 8
_TAKES_INDENTED = re.compile(r"-   |\d+\. +|> ")  # the start of a list or a quotation
_SIMPLE_EMPHASIS = re.compile(r"<\w+>([^\s*]|[^\s*][^*]*[^\s*])</\w+>")
_DELIMITERS = {"strong": "**", "emphasis": "*"}


def markdown(words: Mapping[str, str], tree: Node, about: Any, name: str, others: set[str]) -> dict[str, str]:
    """The file `name`, and its attachments. `about` has a `title` and `notes`; it may link to the files `others`."""
    tree = for_print(tree)
    writer = MarkdownWriter(words, {unquote(link.attrs.get("href", "")) for link in tree.find("link")}, others)
    opening = [Node("heading", [text(about["title"])], attrs={"depth": 0})]
    opening += [Node("paragraph", [Node("emphasis", [text(note)])]) for note in about["notes"]]
    body = writer.blocks([*opening, *tree.children])
    return {name: "\n\n".join([body, *writer.footnotes()]) + "\n"} | writer.attached


class MarkdownWriter(Writer):
    def __init__(self, words: Mapping[str, str], links: set[str], others: set[str]) -> None:
        self.words, self.links, self.others = words, links, others
        self.notes: dict[int, Node] = {}
        self.attached: dict[str, str] = {}
        self.nested = 0  # how many lists, quotations and footnotes are open
        self.in_cell = False

    def inner(self, node: Node) -> str:
        """Inline content. Emphasis takes asterisks only where every reader would pair them."""
        pieces = [self.write(child) for child in node.children]
        for place, child in enumerate(node.children):
            before, after = "".join(pieces[:place])[-1:], "".join(pieces[place + 1 : place + 3])[:1]
            if child.kind in _DELIMITERS and (content := _SIMPLE_EMPHASIS.fullmatch(pieces[place])):
                is_closed = after in ("", " ") or (after in ".,:;)" and content[1][-1].isalnum())
                if before in ("", " ") and is_closed:
                    pieces[place] = _DELIMITERS[child.kind] + content[1] + _DELIMITERS[child.kind]
            elif child.kind == "maths" and pieces[place]:  # a dollar sign against a word or another is only a sign
                pieces[place] = APART * bool(re.match(r"[\w$]", before)) + pieces[place]
                pieces[place] += APART * after.isalnum()
        return "".join(pieces)

    def blocks(self, nodes: list[Node]) -> str:
        written: list[str] = []
        for block in filter(None, map(self.write, nodes)):
            last = written[-1].rpartition("\n\n")[2] if written else ""
            if _TAKES_INDENTED.match(block) and (_TAKES_INDENTED.match(last) or last.startswith("    ")):
                written.append(APART)
            written.append(block)
        return ("<br>" if self.in_cell else "\n\n").join(written)

    def within(self, nodes: list[Node], first: str, others: str) -> str:
        """Blocks with something before each of their lines."""
        self.nested += 1
        opening, *lines = self.blocks(nodes).split("\n")
        self.nested -= 1
        return "\n".join([first + opening, *(others + line if line else others.rstrip() for line in lines)])

    def target(self, node: Node) -> str:
        """An anchor, if the document links to it."""
        name = node.attrs.get("id", "")
        return f'<a id="{escape(name)}"></a>' if f"#{name}" in self.links else ""

    def footnotes(self) -> list[str]:
        written: dict[int, str] = {}
        while waiting := [number for number in self.notes if number not in written]:  # a note may cite another
            written[waiting[0]] = self.within(self.notes[waiting[0]].children, f"[^{waiting[0]}]: ", "    ")
        return list(written.values())

    def document(self, node: Node) -> str:
        return self.blocks(node.children)

    def text(self, node: Node) -> str:
        return escaped(node.text)

    def paragraph(self, node: Node) -> str:
        return as_line(self.inner(node))

    def heading(self, node: Node) -> str:
        if self.nested or self.in_cell:  # Sphinx has no sections there
            return self.target(node) + self.paragraph(Node("paragraph", [Node("strong", node.children)]))
        title = re.sub(r"#$", "&#35;", self.inner(node).strip()) or "&nbsp;"
        return _stacked(self.target(node), f"{'#' * (node.attrs.get('depth', 1) + 1)} {title}")

    def label(self, node: Node) -> str:
        return self.inner(node) + " " * bool(node.attrs.get("hanging"))

    def strong(self, node: Node) -> str:
        return f"<strong>{self.inner(node)}</strong>"

    def emphasis(self, node: Node) -> str:
        return f"<em>{self.inner(node)}</em>"

    def strike(self, node: Node) -> str:
        return f"<s>{self.inner(node)}</s>"

    def span(self, node: Node) -> str:
        if tag := SPAN_TAGS.get(node.attrs["style"]):
            return f"<{tag}>{self.inner(node)}</{tag}>"
        return " " * (node.attrs["style"] == "end") + self.inner(node)

    def anchor(self, node: Node) -> str:
        return self.target(node)

    def citation(self, node: Node) -> str:
        return self.inner(node)

    def references(self, node: Node) -> str:
        return self.blocks([_opened_with(Node("anchor", attrs=entry.attrs), entry.children) for entry in node.children])

    def quote(self, node: Node) -> str:
        return self.blocks(node.children) if self.in_cell else self.within(node.children, "> ", "> ")

    def pagebreak(self, _node: Node) -> str:
        return ""

    def newline(self, _node: Node) -> str:
        return "<br>"

    def rule(self, _node: Node) -> str:
        return "<hr>"  # Sphinx allows `---` only between paragraphs

    def attachment(self, node: Node) -> str:
        name = f"files/{node.attrs['name']}"
        self.attached[name] = "\ufeff" + node.attrs["content"]
        return f"[{escaped(node.text)}]({address(name)})"

    def code(self, node: Node) -> str:
        return code_span(node.text)

    def codeblock(self, node: Node) -> str:
        if self.in_cell:
            return "<br>".join(map(code_span, node.text.split("\n")))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", node.text))])
        return f"{fence}{_language(node)}\n{node.text.rstrip()}\n{fence}"

    def maths(self, node: Node) -> str:
        latex = portable(node.attrs["latex"], False)
        latex = latex.replace("|", "") if self.in_cell else latex  # only an array's rules are still bars
        return f"${latex}$" if latex else ""

    def formula(self, node: Node) -> str:
        label = rf" \qquad \text{{{node.attrs['label']}}}" if "label" in node.attrs else ""
        latex = portable(node.attrs["latex"], True) + label
        anchors = self.target(node) + "".join(map(self.write, node.children))
        if self.in_cell:
            return anchors + self.maths(node)
        # On a line of its own, a leading sign would start a list or a quotation.
        return _stacked(anchors, latex and f"$$\n{'{}' * bool(re.match(r'[-+>=#]|[0-9]+[.)] ', latex))}{latex}\n$$")

    def items(self, node: Node) -> str:
        start, pattern = node.attrs.get("start"), node.attrs.get("pattern")
        written = []
        for count, item in enumerate(node.children, start or 1):
            marker = "-" if start is None or pattern else f"{count}."
            if pattern:  # only numbers count in Markdown
                letter = re.sub(r"\w", numeral(count, pattern.strip("().")), pattern)
                item = Node("item", _opened_with(text(letter + " "), item.children).children, attrs=item.attrs)
            marker = marker.ljust(3) + " "
            written.append(self.within([item], "• " if self.in_cell else marker, " " * len(marker)))
        is_loose = any("\n" in item for item in written)
        return ("<br>" if self.in_cell else "\n\n" if is_loose else "\n").join(written)

    def item(self, node: Node) -> str:
        content = node
        if "done" in node.attrs:
            content = _opened_with(text("☑ " if node.attrs["done"] else "☐ "), content.children)
        if self.target(node):
            content = _opened_with(Node("anchor", attrs=node.attrs), content.children)
        return self.blocks(content.children)

    def terms(self, node: Node) -> str:
        parts = []
        for part in node.children:
            if part.attrs.get("term"):
                inline = [
                    one for child in part.children for one in (child.children if child.kind == "paragraph" else [child])
                ]
                parts.append(Node("paragraph", [Node("strong", inline)]))
            else:
                parts.append(Node("quote", part.children))
        return self.blocks(parts)

    def link(self, node: Node) -> str:
        """MyST checks a Markdown link's anchor against headings alone, so a link to an anchor is HTML."""
        href, content = node.attrs.get("href", ""), self.inner(node)
        if re.match(r"(?i)(https?|mailto):", href):
            return f"[{content}]({address(href)})"
        if re.match(r"#|//|[a-zA-Z][a-zA-Z0-9+.-]+:", href):
            return f'<a href="{escape(address(href))}">{content}</a>'
        path = href.partition("#")[0]
        files = [path, re.sub(r"\.html$", ".md", path)]
        return next((f"[{content}]({file})" for file in files if unquote(file) in self.others), content)

    def note(self, node: Node) -> str:
        self.notes.setdefault(node.attrs["number"], node)
        return f"[^{node.attrs['number']}]"

    def image(self, node: Node) -> str:
        return f"![{in_brackets(node.attrs['alt'])}]({node.attrs['file']})"

    def caption(self, node: Node) -> str:
        return self.inner(node)

    def captioned(self, node: Node, body: str) -> str:
        caption, label = node.child("caption"), node.attrs.get("letter") or node.attrs.get("label", "") + "."
        line = f"**{escaped(label)}** {self.write(caption)}" if caption else ""
        parts = [self.target(node), body, line] if node.kind == "figure" else [self.target(node), line, body]
        return ("<br>" if self.in_cell else "\n\n").join(filter(None, parts))

    def figure(self, node: Node) -> str:
        parts = [child for child in node.children if child.kind != "caption"]
        are_images = all(part.kind == "image" for part in parts)
        return self.captioned(node, " ".join(map(self.write, parts)) if are_images else self.blocks(parts))

    def algorithm(self, node: Node) -> str:
        return self.captioned(node, "<br>".join(self.write(line) for line in node.children if line.kind == "line"))

    def line(self, node: Node) -> str:
        number = f"{node.attrs['number']}: " if "number" in node.attrs else ""
        return as_line(number + "&emsp;&emsp;" * node.attrs["depth"] + self.inner(node))

    def table(self, node: Node) -> str:
        head, *rows = (row for row in node.children if row.kind == "row")
        if self.in_cell:
            return "<br>".join(", ".join(map(self.write, row.children)) for row in [head, *rows])
        rules = {"right": "--:", "center": ":-:"}
        rule = "|" + "|".join(rules.get(cell.attrs.get("align", ""), "---") for cell in head.children) + "|"
        return self.captioned(node, "\n".join([self.write(head), rule, *map(self.write, rows)]))

    def row(self, node: Node) -> str:
        return "| " + " | ".join(map(self.write, node.children)) + " |"

    def cell(self, node: Node) -> str:
        outer, self.in_cell = self.in_cell, True
        has_blocks = any(child.kind in ("paragraph", "items", "codeblock", "table") for child in node.children)
        content = self.blocks(node.children) if has_blocks else self.inner(node)
        self.in_cell = outer
        return content.strip(" ")

    def question(self, node: Node) -> str:
        heading, *body = node.children
        marks = [text(" " + node.attrs["marks_text"])] if "marks_text" in node.attrs else []
        label, *title = heading.children
        colon = [text(":")] if len(title) > node.attrs.get("optional", 0) else []
        return self.blocks([Node("heading", [label, *colon, *title, *marks], attrs=heading.attrs), *body])

    def part(self, node: Node) -> str:
        return _stacked(self.target(node), self.blocks(node.children))

    def marks(self, node: Node) -> str:
        return " " + escaped(node.text)

    def hint(self, node: Node) -> str:
        return self.aside(node)

    def aside(self, node: Node) -> str:
        title, *body = node.children
        heading = [Node("paragraph", [Node("strong", title.children)])] if title.children else []
        return _stacked(self.target(node), self.quote(Node("quote", heading + body)))

    def fold(self, node: Node) -> str:
        return self.aside(node)

    def solution(self, node: Node) -> str:
        return self.blocks([Node("paragraph", [Node("strong", [text(node.attrs["title"])])]), *node.children])

    def cover(self, node: Node) -> str:
        """The page has an exam's terms and its marks. The boxes to write in are only on paper."""
        words, parts = self.words, [Node("paragraph", [text(fact)]) for fact in node.attrs["facts"]]
        if node.children:
            parts += [Node("paragraph", [Node("strong", [text(words["instructions"])])]), *node.children]
        if grid := node.attrs["grid"]:
            rows = zip((words["grid_question"], words["grid_marks"]), *grid, strict=True)
            parts.append(Node("table", [Node("row", [Node("cell", [text(one)]) for one in row]) for row in rows]))
        return self.blocks(parts)

    def end(self, node: Node) -> str:
        return self.paragraph(Node("paragraph", [Node("strong", [text(node.text)])]))

    def option(self, node: Node) -> str:
        return self.blocks(_opened_with(text(f"({node.attrs['letter']}) "), node.children).children)

    def choices(self, node: Node) -> str:
        style = node.attrs["type"]
        prompt = [Node("paragraph", [Node("emphasis", [text(self.words[PROMPTS[style]])])])] if style != "one" else []
        return self.blocks([*prompt, Node("items", [Node("item", [option]) for option in node.children])])

    def answer(self, node: Node) -> str:
        return self.blocks(node.children)

    def blank(self, node: Node) -> str:
        return " &emsp; ".join(map(self.write, node.children)) or BLANK


def _stacked(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _opened_with(opening: Node, content: list[Node]) -> Node:
    """Blocks or inline content, as a document whose first paragraph starts with `opening`."""
    if content and content[0].kind == "paragraph":
        return Node("document", [Node("paragraph", [opening, *content[0].children]), *content[1:]])
    if any(node.kind in ("paragraph", "formula", "codeblock", "items", "figure", "table") for node in content):
        return Node("document", [Node("paragraph", [opening]), *content])
    return Node("document", [Node("paragraph", [opening, *content])])


def _language(code: Node) -> str:
    """Sphinx warns of a language that it does not know, and of code that is not valid in it."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Error
    from pygments.util import ClassNotFound

    try:
        tokens = get_lexer_by_name(code.attrs["language"] or "text").get_tokens(code.text)
    except ClassNotFound:
        return "text"
    return "text" if any(kind is Error for kind, _ in tokens) else code.attrs["language"].lower() or "text"
