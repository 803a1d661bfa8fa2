"""What Markdown leaves to convention: figures, captions, names, and the labels of blanks."""

import re
from collections.abc import Iterator
from itertools import groupby

from mlreport.base.faults import Fault
from mlreport.document.blocks import structure
from mlreport.document.blocks.choices import read_choices
from mlreport.document.blocks.questions import BLOCKS, HELD, TASKS
from mlreport.document.formulas import name_formula
from mlreport.document.markdown import pictures
from mlreport.document.markdown.braces import in_braces, meaningful_classes
from mlreport.document.markdown.dollars import CONTINUED
from mlreport.document.markdown.syntax import split_row
from mlreport.document.tree import Node, text

INSERTED = ("document", "question", "figure", "table", "formula")  # blocks that can turn up inside a paragraph
_NOT_IN_A_LINE = ("items", "terms", "codeblock", "quote", "rule", "heading", "aside", "fold", "algorithm", *BLOCKS)
_OF_ATTRIBUTES = re.compile(r"id|class|width|height|style|hidden|visibility|collapse|(fig|tbl|layout|when|unless)-.*")
# HTML can be written in any order. These nodes have a meaning only within others.
_BELONGS_IN = {
    "row": ("table",),
    "cell": ("row",),
    "item": ("items", "terms"),
    "caption": ("figure", "table", "algorithm"),
    "title": (*BLOCKS, "aside", "fold"),
}
_HOLDS_ONLY = {"row": ("cell",), "items": ("item",), "terms": ("item",), "table": ("row", "caption")}
_NUMBERS = {  # by the decimal mark; where that is a comma, an author may still type a point
    ".": re.compile(r"[≈+−-]?\s?[\d,]+(\.\d+)?%?"),
    ",": re.compile(r"[≈+−-]?\s?[\d.]+?([.,]\d+)?%?"),
}
_BADGE = re.compile(r"badge|shields\.io")  # a picture of a few words, as in "Open in Colab"
LONG_CELL = 28


def finished(node: Node, decimal_mark: str) -> list[Node]:
    """What stands in the tree for a node whose children have all been read."""
    if node.kind == "paragraph":
        return _paragraphs(node)
    if node.kind in ("heading", "title", "cell", "strong", "emphasis", "strike", "link", "span", "caption"):
        for child in node.children:
            if child.kind == "formula":
                child.kind, child.text = "maths", child.text.replace(' display="block"', "", 1)
            elif child.kind in _NOT_IN_A_LINE:
                raise Fault("only a line of text can stand here", "move lists, code and blocks out of it")
            elif child.kind in INSERTED:
                raise Fault("a problem, table or figure cannot stand here", "give its `{{ }}` a paragraph of its own")
    if node.kind in ("aside", "fold"):
        return _block_of_notes(node)
    if node.kind == "span" and node.attrs["style"] in ("", "code"):
        return [Node("code", text=node.words())] if node.attrs["style"] else node.children
    if node.kind == "heading":
        _take_name(node)
    elif node.kind == "link":
        for image in node.find("image"):  # a link needs a name, even if its picture has none
            image.attrs["alt"], image.children = image.attrs["alt"] or node.attrs["to"], []
            if image.attrs["path"].startswith(("http://", "https://")) and _BADGE.search(image.attrs["path"]):
                image.kind, image.text, image.attrs = "text", image.attrs["alt"], {}
    elif node.kind == "row" and "source" in node.attrs:
        if node.children[0].words().strip() == CONTINUED[1:]:
            return []
        if len(split_row(node.attrs.pop("source"))) > len(node.children):
            raise Fault("this row has more cells than the table's header", "write `\\|` for a bar that is text")
    elif node.kind == "table":
        _square(node)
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
            unspaced = last.text.endswith("\n") and all(map(_takes_no_space, (last.text[-2:-1], node.text[:1])))
            kept[-1] = Node("text", text=last.text[:-1] + node.text if unspaced else joined)
        elif (owner := _ending(last)).kind in ("table", "figure") and (caption := _caption(node, owner.kind)):
            _take_name(caption, owner)
            if caption.words().strip() or "id" in owner.attrs:
                owner.children = [caption, *(child for child in owner.children if child.kind != "caption")]
        elif last.kind == "formula" and node.kind == "paragraph" and (name := _name_in(node.children[0])):
            name_formula(last, name)
            rest = Node("paragraph", node.children[1:], attrs=node.attrs)
            kept += _paragraphs(rest)
        elif node.kind not in BLOCKS or not structure.join(kept, node):
            kept.append(node)
    return kept


def _ending(node: Node) -> Node:
    """What a block ends with. A caption typed just after a solution's `:::` still belongs inside it."""
    return _ending(node.children[-1]) if node.kind in (*TASKS, *HELD) and node.children else node


def _caption(node: Node, kind: str) -> Node | None:
    """A paragraph that starts `Table:` or `Figure:`; or, as Pandoc's tables have it, just `:`."""
    if node.kind != "paragraph":
        return node if node.kind == "caption" else None
    prefix = re.match("Table:|:( |$)" if kind == "table" else "Figure:", node.children[0].text)
    if not prefix or node.children[0].kind != "text":
        return None
    node.children[0].text = node.children[0].text[prefix.end() :].lstrip()
    return Node("caption", node.children)


def _name_in(node: Node) -> str:
    return in_braces(node.text).get("id", "") if node.kind == "braces" else ""


def _take_name(node: Node, owner: Node | None = None) -> None:
    """From the braces that end a heading or a caption."""
    last = node.children[-1] if node.children else Node("")
    given = in_braces(last.text) if last.kind == "braces" else {}
    if not given or meaningful_classes(given) or any(not re.fullmatch("id|class|tbl-.*", key) for key in given):
        return
    node.children.pop()
    if node.children and node.children[-1].kind == "text":
        node.children[-1].text = node.children[-1].text.rstrip()
    attrs = (owner or node).attrs
    attrs |= {"id": given["id"]} if "id" in given else {}
    attrs |= {"unnumbered": True} if "unnumbered" in given.get("class", "") else {}


def _block_of_notes(block: Node) -> list[Node]:
    """A `<summary>`, or a heading that opens a callout or a theorem, is its title."""
    title, *body = arranged(block.children)
    takes_heading = block.attrs["style"] not in ("plain", "margin") and not title.children
    if body and (body[0].kind == "title" or (body[0].kind == "heading" and takes_heading)):
        title.children = body.pop(0).children
    if block.attrs["style"] == "hidden":
        return []
    if block.kind == "aside" and body and pictures.is_float(block):
        return [pictures.as_float(block, body)]
    block.children = [title, *body]
    return [block]


def _square(table: Node) -> None:
    """A table in HTML may have short rows, and no header."""
    rows = [row for row in table.children if row.kind == "row"]
    if not any(row.children for row in rows) or any(cell.kind != "cell" for row in rows for cell in row.children):
        raise Fault("this table has no cells, or text outside them", "put each cell's text in `<td>` and `</td>`")
    if not any(cell.attrs.get("header") for cell in rows[0].children):
        rows.insert(0, Node("row"))
        table.children.insert(0, rows[0])
    for row in rows:
        missing = max(len(other.children) for other in rows) - len(row.children)
        row.children += [Node("cell", attrs={"align": ""}) for _ in range(missing)]


def listing(code: str, info: str, line: int) -> list[Node]:
    """A block of code, under the title or file name that its fence may give it."""
    given = in_braces(info)
    language = re.findall(r"^[^\s{,]*", info.strip())[0] or given.get("class", "").partition(" ")[0]
    title = given.get("lst-cap") or given.get("title") or given.get("filename", "")
    heading = [Node("strong", [text(title)])] if title else []
    if "id" in given:
        heading.append(Node("anchor", attrs={"id": given["id"], "label": title or given["id"], "line": line}))
    return [*[Node("paragraph", heading)] * bool(heading), Node("codeblock", text=code, attrs={"language": language})]


def task(item: Node) -> None:
    """Note the box of an item that starts `[ ]` or `[x]`."""
    first = item.children[0].children[0] if item.children and item.children[0].kind == "paragraph" else Node("")
    if first.kind == "text" and (box := re.match(r"\[([ xX])\]\s+", first.text)):
        item.attrs["done"], first.text = box[1] != " ", first.text[box.end() :]


def leftovers(tree: Node) -> Iterator[Fault]:
    """Settle the braces that nothing took, and find what is out of its place. A lone `{#name}` names where it is."""
    line = 0
    for parent in tree.walk():
        for index, node in enumerate(parent.children):
            line = node.attrs.get("line", parent.attrs.get("line", line))
            given = in_braces(node.text) if node.kind == "braces" else {}
            if given.keys() == {"id"}:
                parent.children[index] = Node("anchor", attrs={"id": given["id"], "line": line})
            elif node.kind == "braces":
                parent.children[index] = text(node.text)
                if any(map(_OF_ATTRIBUTES.fullmatch, given)):
                    hint = "a heading takes `{#name .unnumbered}`, and an image `{#name width=50%}`; remove the rest"
                    yield Fault(f"`{node.text[:60]}` has no meaning here", hint, line=line)
            elif parent.kind not in _BELONGS_IN.get(node.kind, (parent.kind,)) or (node.kind == "title" and index):
                yield Fault(f"this {node.kind} is not where it belongs", "check the order of the HTML tags", line=line)
            elif node.kind not in _HOLDS_ONLY.get(parent.kind, (node.kind,)):
                yield Fault("this is between the items of a list or a table", "check the order of the tags", line=line)


def _paragraphs(paragraph: Node) -> list[Node]:
    """A paragraph, split at its display formulas; or the figure or inserted block that is all it holds."""
    parts = [part for part in paragraph.children if part.kind != "text" or part.text.strip()]
    if figure := pictures.figure_of(parts, paragraph.attrs):
        return [figure]
    if "".join(part.text for part in parts).strip().upper() == "[TOC]":  # every page has its contents
        return []
    blocks: list[Node] = []
    for is_block, group in groupby(paragraph.children, lambda part: part.kind in INSERTED):
        run = list(group)
        if is_block:
            blocks += [block for node in run for block in (node.children if node.kind == "document" else [node])]
        elif blocks and blocks[-1].kind == "paragraph" and _is_only_marks(run):
            blocks[-1].children += _trimmed(run)
        elif any(part.kind != "text" or part.text.strip() for part in run):
            blocks.append(Node("paragraph", _trimmed(run), attrs={"line": paragraph.attrs["line"]}))
    inserted = any(part.kind in INSERTED and part.kind != "formula" for part in parts)
    if inserted and any(part.kind not in (*INSERTED, "marks") for part in parts):
        hint = "give its `{{ }}` a paragraph of its own, or quote one value, as in `{{ name.key }}`"
        raise Fault("a problem, table or figure cannot stand in a sentence", hint)
    return blocks


def _is_only_marks(run: list[Node]) -> bool:
    return {part.kind for part in run if part.kind != "text" or part.text.strip()} == {"marks"}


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
        titles = _column_names([title.words().strip() for title in head.children])
        for number, row in enumerate(rows, 1):
            first = row.children[0].words().strip() or str(number)
            place = f"{titles[0]} {first}".strip() if first.isdecimal() else first
            for title, cell in zip(titles, row.children, strict=True):
                blanks = cell.find("blank")
                for count, blank in enumerate(blanks, 1):
                    blank.attrs["label"] = f"{title}, {place}" + (f" ({count})" if len(blanks) > 1 else "")


def _column_names(titles: list[str]) -> list[str]:
    """Headings as they read alone. Of “Round 1, 2, 3”, the later ones are “Round 2” and “Round 3”."""
    names, noun = [], ""
    for title in titles:
        *words, last = title.split() or [""]
        noun = " ".join(words) if words and last.isdecimal() else noun
        names.append(f"{noun} {title}".strip() if title.isdecimal() else title)
    return names


def _align(table: Node, decimal_mark: str) -> None:
    """Line up columns of numbers on the decimal point, and note whether any cell is prose that can wrap."""
    for head, *cells in zip(*(row.children for row in table.children if row.kind == "row"), strict=True):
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


def _takes_no_space(letter: str) -> bool:
    """Chinese and Japanese have no spaces between words, so the end of a line is not one."""
    return "\u3000" <= letter <= "\u9fff" or "\uff00" <= letter <= "\uffef"
