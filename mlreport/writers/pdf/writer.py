"""A document tree as Typst. It is all function calls and string literals, so no text can act as markup."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from mlreport.document.blocks.choices import PROMPTS
from mlreport.document.blocks.questions import BLOCKS, HELD, TASKS
from mlreport.document.tree import Node
from mlreport.maths.speech import spoken
from mlreport.maths.typst import literal, to_typst
from mlreport.writers.pdf.columns import bands, is_sure_to_fit, least_widths
from mlreport.writers.protocol import Writer

SHORT_BLOCK = 600  # characters, up to which a callout or a theorem stays on one page
SHORT_OFFER = 60  # characters in all the choices of a blank, up to which they share its line


def value(item: Any) -> str:
    """Plain data as Typst's."""
    if isinstance(item, dict):
        return "(" + (", ".join(f"{literal(key)}: {value(inner)}" for key, inner in item.items()) or ":") + ")"
    if isinstance(item, list):
        return array(map(value, item))
    return literal(item) if isinstance(item, str) else "none" if item is None else str(item).lower()


def array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


class TypstWriter(Writer):
    """The functions that it calls are in `templates/pdf/`."""

    def __init__(self, theme: Mapping[str, Any], name: str, labels: set[str], in_book: bool) -> None:
        self.words, self.speech, self.name, self.labels, self.in_book = (
            theme["words"],
            theme["speech"],
            name,
            labels,
            in_book,
        )
        self.notes: set[int] = set()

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
        ragged |= bool(node.find("option")) or any(len(code.text) > 30 for code in node.find("code"))
        paragraph = f"par({self.inner(node)}{', justify: false' * ragged})"
        working = node.child("newline") and node.child("maths") and len(node.words()) < 600  # a few lines, read as one
        if working:
            return f"block(breakable: false, width: 100%, {paragraph})"
        leads_on = bool(node.children) and node.children[-1].text.endswith(":")
        return f"block(sticky: true, width: 100%, {paragraph})" if leads_on else paragraph

    def heading(self, node: Node) -> str:
        level = node.attrs["depth"] + self.in_book
        anchors = "".join(f"{self.anchor(anchor)} + " for anchor in node.find("anchor"))
        node = node.keeping(lambda part: part.kind != "anchor")  # a heading is set again in the contents
        return anchors + self.bare_heading(node, level)

    def bare_heading(self, node: Node, level: int) -> str:
        if not any(node.find(kind) for kind in ("maths", "note", "image", "link")):
            return self.anchored(
                node, f"heading(level: {level}, {self.inner(node) if node.children else literal('—')})"
            )
        return self.anchored(node, f"rich-heading({level}, {literal(node.words().strip() or '—')}, {self.inner(node)})")

    def label(self, node: Node) -> str:
        return f"{'part-label' if node.attrs.get('hanging') else 'tag'}({self.inner(node)})"

    def strong(self, node: Node) -> str:
        return f"strong({self.inner(node)})"

    def emphasis(self, node: Node) -> str:
        return f"emph({self.inner(node)})"

    def strike(self, node: Node) -> str:
        return f"strike({self.inner(node)})"

    def span(self, node: Node) -> str:
        return f"spans.at({literal(node.attrs['style'])})({self.inner(node)})"

    def anchor(self, node: Node) -> str:
        return self.anchored(node, "metadata(none)")

    def citation(self, node: Node) -> str:
        return self.inner(node)

    def references(self, node: Node) -> str:
        return f"references({array(f'{self.anchor(entry)} + {self.inner(entry)}' for entry in node.children)})"

    def quote(self, node: Node) -> str:
        return f"quotation({self.inner(node)})"

    def pagebreak(self, _node: Node) -> str:
        """Typst allows a break of column, and not of page, inside a block. With one column they are the same."""
        return "colbreak(weak: true)"

    def newline(self, _node: Node) -> str:
        return "linebreak()"

    def rule(self, _node: Node) -> str:
        return "divide()"

    def attachment(self, node: Node) -> str:
        """A book may show one table twice, and a PDF may hold a file only once."""
        name, content = literal(node.attrs["name"]), literal("\ufeff" + node.attrs["content"])
        attach = f'pdf.attach({name}, bytes({content}), mime-type: "text/csv", description: {literal(node.text)})'
        done = f"state({name}, false)"
        return f"{{context if not {done}.get() {{ {attach} }}; {done}.update(true); {literal(node.text)}}}"

    def code(self, node: Node) -> str:
        return f"raw({literal(node.text)})"

    def codeblock(self, node: Node) -> str:
        return f"raw({literal(node.text)}, block: true, lang: {value(node.attrs['language'] or None)})"

    def maths(self, node: Node) -> str:
        equation = f"math.equation(alt: {literal(spoken(node.text, self.speech))}, {to_typst(node.text)})"
        return f"tall({equation})" if "<mfrac" in node.text or "<mtable" in node.text else equation

    def formula(self, node: Node) -> str:
        formula = f"formula({literal(spoken(node.text, self.speech))}, {to_typst(node.text)})"
        if "label" in node.attrs:
            formula = self.anchored(node, f"numbered-formula({literal(node.attrs['label'])}, {formula})")
        return f"({self.inner(node)} + {formula})" if node.children else formula

    def items(self, node: Node) -> str:
        items = array(map(self.write, node.children))
        if "start" in node.attrs:
            pattern = f"numbering: {literal(node.attrs['pattern'])}, " if "pattern" in node.attrs else ""
            return f"enum(start: {node.attrs['start']}, {pattern}..{items})"
        return f"list({'marker: [], ' * all('done' in item.attrs for item in node.children)}..{items})"

    def terms(self, node: Node) -> str:
        looks = {True: "block(sticky: true, below: 0.7em, strong({}))", False: "pad(left: 1.4em, {})"}
        parts = (looks[bool(part.attrs.get("term"))].format(self.inner(part)) for part in node.children)
        return f"{array(parts)}.join(default: [])"

    def item(self, node: Node) -> str:
        if "done" not in node.attrs:
            return self.inner(node)
        first, *rest = node.children
        box = "task-box" + value([node.attrs["done"], self.words["task_done" if node.attrs["done"] else "task_open"]])
        return f"par({box} + {self.inner(first)}) + {self.inner(Node('item', rest))}"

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

    def caption(self, node: Node) -> str:
        return self.inner(node)

    def caption_of(self, node: Node) -> str:
        caption = node.child("caption")
        label = node.attrs.get("letter") or node.attrs.get("label", "")
        return f"({literal(label)}, {self.write(caption)})" if caption else "none"

    def figure(self, node: Node) -> str:
        images = array(self.write(child) for child in node.children if child.kind != "caption")
        if columns := node.attrs.get("columns"):
            return self.anchored(node, f"figure-grid({self.caption_of(node)}, {columns}, {images})")
        return self.anchored(node, f"illustration({self.caption_of(node)}, {images})")

    def algorithm(self, node: Node) -> str:
        lines = array(self.write(line) for line in node.children if line.kind == "line")
        return self.anchored(node, f"algorithm({self.caption_of(node)}, {lines})")

    def line(self, node: Node) -> str:
        return f"({literal(str(node.attrs.get('number', '')))}, {node.attrs['depth']}, {self.inner(node)})"

    def table(self, node: Node) -> str:
        """A table that cannot wrap to the width of the page is set as several, each with some of its columns."""
        rows = [row.children for row in node.children if row.kind == "row"]
        if is_sure_to_fit(rows):
            return self.anchored(node, self.tabulated(node, rows, self.caption_of(node), []))
        widths, parts = least_widths(rows), list[str]()
        for band in bands(widths):
            caption = self.continuation_of(node) if parts else self.caption_of(node)
            some = [[row[column] for column in band] for row in rows]
            least = [widths[column] for column in band]
            call = self.tabulated(node, some, caption, least)
            columns = array(f"{width}em" for width in least)
            parts.append(f"{{set table(columns: {columns}); {call if parts else self.anchored(node, call)}}}")
        return " + ".join(parts)

    def continuation_of(self, node: Node) -> str:
        label = node.attrs.get("label")
        return f"({literal(label)}, {literal(self.words['continued'])})" if label else "none"

    def tabulated(self, node: Node, rows: list[list[Node]], caption: str, least: list[float]) -> str:
        """`least` has the width that each column needs, unless the table is sure to fit."""
        aligns = array(cell.attrs["align"] or "left" for cell in rows[0])
        cells = array(self.write(Node("row", row)) for row in rows)
        shape = {
            "letters": round(2 * sum(least)) + 1 if node.attrs.get("prose") else None,
            "long": len(rows) > 12 or len(node.words()) > 900,
            "narrow": not least,
            # PDF/UA allows no link in a header that is repeated.
            "repeat": not any(cell.find("link") or cell.find("note") for cell in rows[0]),
        }
        return f"tabulate({caption}, {aligns}, {cells}, ..{value(shape)})"

    def row(self, node: Node) -> str:
        return array(map(self.write, node.children))

    def cell(self, node: Node) -> str:
        if [child.kind for child in node.children] == ["blank"] and not node.find("option"):
            return "blank-cell"
        return self.inner(node) + (f" + digit-room({node.attrs['pad']})" if node.attrs.get("pad") else "")

    def question(self, node: Node) -> str:
        parts = [self.write(child) for child in node.children]
        if "marks_text" in node.attrs:
            parts[0] = f"marked-heading({parts[0]}, {literal(node.attrs['marks_text'])})"
        for index in range(len(parts)):
            if _sticks(node, index):
                parts[index] = f"block(width: 100%, sticky: true, {parts[index]})"
        return self.with_room(node, parts)

    def part(self, node: Node) -> str:
        """Its text is indented. Its solution and figures need the whole width."""
        depth = TASKS.index(node.kind)
        parts = [f"part-start({depth})"]
        for index, child in enumerate(node.children):
            code = self.write(child)
            if child.kind not in (*TASKS, *HELD, "figure", "pagebreak"):
                code = f"indented({depth}, {value(_sticks(node, index))}, {code})"
            parts.append(code if index else self.anchored(node, code))
        return self.with_room(node, parts)

    def with_room(self, task: Node, parts: list[str]) -> str:
        space = [f"drawing-space({task.attrs['space']})"] if task.attrs.get("space") else []
        return f"question({array(parts + space)}.join(), {task.attrs.get('lines', 0)})"

    def marks(self, node: Node) -> str:
        return f"marks({literal(node.text)})"

    def answer(self, node: Node) -> str:
        return f"answer({self.inner(node)})"

    def hint(self, node: Node) -> str:
        """Its title runs into its first paragraph."""
        title, *body = node.children
        first = self.inner(body.pop(0)) if body and body[0].kind == "paragraph" else "[]"
        rest = self.inner(Node("document", body))
        return f"aside({literal(node.kind)}, {self.inner(title)}, {first}, {rest})"

    def aside(self, node: Node) -> str:
        title, *body = node.children
        tall = any(part.kind in ("image", "table", "codeblock", "algorithm", "pagebreak") for part in node.walk())
        short = not tall and len(node.words()) + 150 * len(node.find("formula") + node.find("item")) < SHORT_BLOCK
        look = ", ".join(map(value, [node.attrs["style"], node.attrs["tone"], short]))
        heading = self.inner(title) if title.children else "none"
        return self.anchored(node, f"note-block({look}, {heading}, {self.inner(Node('document', body))})")

    def fold(self, node: Node) -> str:
        return self.aside(node)

    def solution(self, node: Node) -> str:
        return f"solution({literal(node.attrs['title'])}, {self.inner(node)})"

    def cover(self, node: Node) -> str:
        instructions = f"({literal(self.words['instructions'])}, {self.inner(node)})" if node.children else "none"
        heads = [self.words[name] for name in ("grid_question", "grid_marks", "grid_score")]
        facts, candidate, grid, titles = (value(node.attrs[name]) for name in ("facts", "candidate", "grid", "titles"))
        return f"cover({facts}, {candidate}, {instructions}, {value(heads)}, {grid}, {titles})"

    def end(self, node: Node) -> str:
        return f"paper-end({literal(node.text)})"

    def option(self, node: Node) -> str:
        lone = len(node.children) == 1 and node.children[0].kind == "paragraph"
        body = self.inner(node.children[0] if lone else node)
        return f"({literal(node.attrs['letter'])}, {value(node.attrs.get('right'))}, {body})"

    def choices(self, node: Node) -> str:
        style, options = node.attrs["type"], array(map(self.write, node.children))
        prompt = literal(self.words[PROMPTS[style]] if style != "one" else "")
        if style == "true-false":
            return f"true-or-false({prompt}, {value([self.words['true'], self.words['false']])}, {options})"
        return f"choices({prompt}, {value(style == 'one')}, {options})"

    def blank(self, node: Node) -> str:
        if not node.children:
            return "blank(())"
        short = sum(len(option.words()) + 6 for option in node.children) <= SHORT_OFFER
        return (
            f"offered({value(short)}, {literal(self.words['right_choice'])}, {array(map(self.write, node.children))})"
        )


def _sticks(task: Node, index: int) -> bool:
    """The opening words of a question or part stay with what follows, and its last words with the room to answer."""
    if task.children[index].kind == "choices":  # with the line that gives the right one
        return any(child.kind == "paragraph" for child in task.children[index + 1 : index + 2])
    if task.children[index].kind not in ("paragraph", "hint"):
        return False
    if index + 1 == len(task.children):
        return bool(task.attrs.get("lines") or task.attrs.get("space"))
    following = task.children[index + 1].kind
    opens = index == (1 if task.kind == "question" else 0)
    return following in BLOCKS or (opens and following != "pagebreak")
