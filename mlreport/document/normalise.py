"""What Markdown leaves to convention: figures, captions, names, and the labels of blanks."""

import re
from itertools import groupby
from typing import Any

from mlreport.base.faults import Fault
from mlreport.document import structure
from mlreport.document.attributes import in_braces
from mlreport.document.blocks import BLOCKS, HELD, TASKS
from mlreport.document.choices import read_choices
from mlreport.document.syntax import ATTRIBUTES, split_row
from mlreport.document.tree import Node

INSERTED = ("document", "question", "figure", "table", "formula")  # blocks that can turn up inside a paragraph
_NAME = re.compile(r"\s*\{#([\w.:-]+)\}\s*$")
_NUMBERS = {  # by the decimal mark; where that is a comma, an author may still type a point
    ".": re.compile(r"[≈+−-]?\s?[\d,]+(\.\d+)?%?"),
    ",": re.compile(r"[≈+−-]?\s?[\d.]+?([.,]\d+)?%?"),
}
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]\n[\u3000-\u9fff\uff00-\uffef]")
LONG_CELL = 28


def finished(node: Node, decimal_mark: str) -> list[Node]:
    """What stands in the tree for a node whose children have all been read."""
    if node.kind == "paragraph":
        return _paragraphs(node)
    if node.kind in ("heading", "title", "cell", "strong", "emphasis", "strike", "link"):
        for child in node.children:
            if child.kind == "formula":
                child.kind, child.text = "maths", child.text.replace(' display="block"', "", 1)
            elif child.kind in INSERTED:
                raise Fault("a problem, table or figure cannot stand here", "give its `{{ }}` a paragraph of its own")
    if node.kind == "heading":
        _take_name(node)
    elif node.kind == "link":
        for image in node.find("image"):  # a link needs a name, even if its picture has none
            image.attrs["alt"], image.children = image.attrs["alt"] or node.attrs["to"], []
    elif node.kind == "row":
        if len(split_row(node.attrs.pop("source"))) > len(node.children):
            raise Fault("this row has more cells than the table's header", "write `\\|` for a bar that is text")
    elif node.kind == "table":
        _align(node, decimal_mark)
    elif node.kind == "answer":
        _label_blanks(node)
    elif node.kind == "choices":
        read_choices(node)
    elif node.kind in TASKS:
        structure.take_in_questions(node)
    node.children = arranged(node.children)
    if node.kind in TASKS:
        structure.put_in_order(node)
    return [node]


def arranged(nodes: list[Node]) -> list[Node]:
    """Siblings, with captions put in their tables and figures, and blocks in their questions."""
    kept: list[Node] = []
    for node in nodes:
        last = kept[-1] if kept else Node("")
        if node.kind == "text" and last.kind == "text":
            joined = last.text + node.text  # Chinese and Japanese have no spaces, even where a line of source ends
            unspaced = last.text.endswith("\n") and _UNSPACED.fullmatch(last.text[-2:] + node.text[:1])
            kept[-1] = Node("text", text=last.text[:-1] + node.text if unspaced else joined)
        elif (owner := _ending(last)).kind in ("table", "figure") and (caption := _caption(node, owner.kind)):
            _take_name(caption, owner)
            owner.children = [caption, *(child for child in owner.children if child.kind != "caption")]
        elif node.kind not in BLOCKS or not structure.join(kept, node):
            kept.append(node)
    return kept


def _ending(node: Node) -> Node:
    """What a block ends with. A caption typed just after a solution's `:::` still belongs inside it."""
    return _ending(node.children[-1]) if node.kind in (*TASKS, *HELD) and node.children else node


def _caption(node: Node, kind: str) -> Node | None:
    """A paragraph that starts `Table:` or `Figure:`."""
    prefix = f"{kind.capitalize()}:"
    if node.kind != "paragraph" or not node.children[0].text.startswith(prefix):
        return None
    node.children[0].text = node.children[0].text.removeprefix(prefix).lstrip()
    return Node("caption", node.children)


def _take_name(node: Node, owner: Node | None = None) -> None:
    last = node.children[-1] if node.children else Node("")
    if last.kind == "text" and (match := _NAME.search(last.text)):
        last.text = last.text[: match.start()]
        (owner or node).attrs["id"] = match[1]


def _paragraphs(paragraph: Node) -> list[Node]:
    """A paragraph, split at its display formulas; or the figure or inserted block that is all it holds."""
    parts = [part for part in paragraph.children if part.kind != "text" or part.text.strip()]
    if figure := _figure(parts, paragraph.attrs):
        return [figure]
    blocks: list[Node] = []
    for is_block, group in groupby(paragraph.children, lambda part: part.kind in INSERTED):
        run = list(group)
        if is_block:
            blocks += [block for node in run for block in (node.children if node.kind == "document" else [node])]
        elif any(part.kind != "text" or part.text.strip() for part in run):
            blocks.append(Node("paragraph", _trimmed(run), attrs={"line": paragraph.attrs["line"]}))
    inserted = any(part.kind in INSERTED and part.kind != "formula" for part in parts)
    if inserted and any(part.kind not in (*INSERTED, "marks") for part in parts):
        hint = "give its `{{ }}` a paragraph of its own, or quote one value, as in `{{ name.key }}`"
        raise Fault("a problem, table or figure cannot stand in a sentence", hint)
    return blocks


def _figure(parts: list[Node], attrs: dict[str, Any]) -> Node | None:
    """An image that stands alone, perhaps with `{#name width=50%}` after it."""
    after = ATTRIBUTES.fullmatch(parts[1].text.strip()) if len(parts) == 2 and parts[1].kind == "text" else None
    if not parts or parts[0].kind != "image" or (len(parts) > 1 and not after):
        return None
    image, given = parts[0], in_braces(after[0]) if after else {}
    width = given.pop("width", None)
    if given.keys() - {"id"} or not re.fullmatch(r"(100|[1-9]\d?)%", width or "100%"):
        raise Fault("an image takes a name and a share of the line, and no more", "write `{#name width=50%}`")
    image.attrs |= {"percent": int(width[:-1])} if width else {}
    caption, image.children = [Node("caption", image.children)] if image.children else [], []
    return Node("figure", [*caption, image], attrs=attrs | given)


def _trimmed(run: list[Node]) -> list[Node]:
    for node in run:
        if node.kind == "image":
            node.children = []
    if run[0].kind == "text":
        run[0].text = run[0].text.lstrip("\n ")
    if run[-1].kind == "text":
        run[-1].text = run[-1].text.rstrip("\n ")
    return run


def _label_blanks(answer: Node) -> None:
    """What each blank asks for: the words before it, or its column and row."""
    for paragraph in answer.find("paragraph"):
        before = ""
        for part in paragraph.children:
            before += part.words()
            for blank in part.find("blank"):
                blank.attrs["label"], before = " ".join(before.split()).strip(" :=,;."), ""
    for table in answer.find("table"):
        head, *rows = (row for row in table.children if row.kind == "row")
        for number, row in enumerate(rows, 1):
            for title, cell in zip(head.children, row.children, strict=True):
                for blank in cell.find("blank"):
                    place = f"{head.children[0].words()}{row.children[0].words().strip() or number}".strip()
                    blank.attrs["label"] = f"{title.words().strip()}, {place}"


def _align(table: Node, decimal_mark: str) -> None:
    """Line up columns of numbers on the decimal point, and note whether any cell is prose that can wrap."""
    for head, *cells in zip(*(row.children for row in table.children), strict=True):
        texts = [cell.words().strip() for cell in cells]
        table.attrs["prose"] = table.attrs.get("prose") or any(len(text) > LONG_CELL and " " in text for text in texts)
        numbers = [_NUMBERS[decimal_mark].fullmatch(text) for text in texts]
        numeric = sum(bool(re.match(r"[≈+−-]?\s?\d[\d./%,]*($| × 10[⁻⁰¹²³⁴-⁹]+$)", text)) for text in texts)
        if head.attrs["align"] not in ("", "right") or not numeric or numeric * 2 < sum(map(bool, texts)):
            continue
        # A point is about half as wide as a digit.
        tails = [len(number[1]) - 0.5 if number and number[1] else 0 for number in numbers]
        head.attrs["align"] = "right"
        for cell, number, tail in zip(cells, numbers, tails, strict=True):
            cell.attrs |= {"align": "right", "pad": max(tails) - tail if number else 0}
