"""Numbers, anchors and heading levels for one edition of a guide."""

import re
from collections import Counter
from collections.abc import Mapping

from mlreport.base.faults import Fault
from mlreport.base.templates import fill
from mlreport.document.blocks import BLOCKS, HELD, TASKS
from mlreport.document.marking import marks_text
from mlreport.document.structure import subtasks
from mlreport.document.tree import Node, text

ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def take_title(tree: Node, given: str) -> tuple[str, str]:
    """The title and its anchor. A top-level heading that opens the guide is its title, unless another is `given`."""
    first = next((node for node in tree.children if node.kind in ("heading", "question")), None)
    if first is None or first.attrs.get("level") != 1 or first.find("note"):
        return given, ""
    if given and given != first.words().strip():
        return given, ""
    tree.children = [node for node in tree.children if node is not first]
    return first.words().strip(), first.attrs.get("id") or _slug(first.words().strip())


def _slug(words: str) -> str:
    return re.sub(r"[^\w\s-]", "", words.lower()).replace(" ", "-") or "section"


def check_names(tree: Node) -> None:
    """Two things that the author gave one name. A part of a problem may be inserted twice."""
    lines: dict[str, int] = {}
    for node in tree.walk():
        if "id" in node.attrs and "line" in node.attrs:
            name, line = node.attrs["id"], node.attrs["line"]
            if lines.setdefault(name, line) != line:
                raise Fault(f"`#{name}` names two things, on lines {lines[name]} and {line}", "rename one", line=line)


def number(tree: Node, words: Mapping[str, str]) -> dict[str, str]:
    """Number the tree in place. Returns each anchor with the words that refer to it."""
    named = {node.attrs["id"] for node in tree.walk() if "id" in node.attrs}
    numberer = _Numberer(words, named, tree.attrs.get("layout") == "exam")
    numberer.visit(tree, tree, False)
    return numberer.anchors


def numeral(count: int, first: str) -> str:
    """A count in the style that starts 1, a or i."""
    if first == "a":
        return chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    return "x" * (count // 10) + ROMAN_UNITS[count % 10] if first == "i" else str(count)


class _Numberer:
    def __init__(self, words: Mapping[str, str], named: set[str], exam: bool) -> None:
        self.words, self.named, self.exam = words, named, exam
        self.anchors: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self.parts: Counter[int] = Counter()  # by the identity of their question or part
        self.notes: dict[str, int] = {}
        self.levels: list[int] = []  # the open sections' levels as typed, which may skip

    def visit(self, node: Node, parent: Node, in_solution: bool) -> None:
        outer = list(self.levels)
        if node.kind in TASKS:
            node.attrs["named"] = "id" in node.attrs
        if node.kind == "question":
            self.question(node, in_solution)
        elif node.kind in TASKS:
            self.part(node, parent, in_solution)
        elif node.kind == "heading":
            self.heading(node)
        elif node.kind == "solution":
            count = self.counts["question"] * (parent.kind == "question" or parent.kind not in TASKS)
            node.attrs["title"] = fill(self.words["solution"], number=count) if count else self.words["lone_solution"]
        elif node.kind == "marks":
            node.text = fill(self.words["marks_shown"], marks=marks_text(node.attrs["marks"], self.words))
        elif node.kind in BLOCKS and BLOCKS[node.kind].look == "aside":
            self.aside(node, in_solution)
        elif node.kind in ("figure", "table") and node.child("caption"):
            self.captioned(node, in_solution)
        elif node.kind == "note":
            node.attrs["number"] = self.notes.setdefault(node.attrs.pop("label"), len(self.notes) + 1)
        for child in node.children:
            self.visit(child, node, in_solution or node.kind in HELD)
        if node.kind in BLOCKS:
            self.levels = outer

    def captioned(self, node: Node, in_solution: bool) -> None:
        """A marking scheme's own tables and figures are S1, S2, …, so the others are numbered as on the paper."""
        series = "S" if in_solution and self.exam else ""
        self.counts[series + node.kind] += 1
        count = f"{series}{self.counts[series + node.kind]}"
        node.attrs["label"] = fill(self.words[node.kind], number=count)
        self.anchor(node, f"{node.kind}-{count}", node.attrs["label"].replace(" ", "\u00a0"))

    def question(self, node: Node, in_solution: bool) -> None:
        """A question inside a solution takes no number, so that both editions number the others alike."""
        heading = node.children[0]
        self.counts["question"] += not in_solution
        label = (
            self.words["inner_question"]
            if in_solution
            else fill(self.words["question"], number=self.counts["question"])
        )
        title = [text(" "), *heading.children] if heading.words().strip() else []
        optional = [text(" " + self.words["optional"])] if node.attrs.get("optional") else []
        heading.children = [Node("label", [text(label)]), *title, *optional]
        heading.attrs |= {"level": 0, "label": label} | ({"id": node.attrs["id"]} if "id" in node.attrs else {})
        node.attrs["number"] = self.counts["question"]
        if "marks" in node.attrs:
            worth = marks_text(node.attrs["marks"], self.words)
            node.attrs["marks_text"] = fill(self.words["marks_shown"], marks=worth)

    def part(self, node: Node, parent: Node, in_solution: bool) -> None:
        """Its letter and title open its first paragraph, and its marks end its text."""
        self.parts[id(parent)] += 1
        label = fill(self.words["part"], number=numeral(self.parts[id(parent)], BLOCKS[node.kind].counter))
        node.attrs |= {"label": label, "number": f"{parent.attrs['number']}{label}"}
        title = node.children.pop(0).children
        opening = [Node("label", [text(label)], attrs={"hanging": True})]
        if title:
            stop = "" if Node("", title).words().rstrip().endswith(tuple(".?!:。？")) else "."
            opening += [Node("strong", [*title, text(stop)]), text(" ")]
        if node.attrs.get("optional"):
            opening += [Node("emphasis", [text(self.words["optional"])]), text(" ")]
        if not node.children or node.children[0].kind != "paragraph":
            node.children.insert(0, Node("paragraph"))
        node.children[0].children[:0] = opening
        if "marks" in node.attrs and not any("marks" in part.attrs for part in subtasks(node)):
            blocks = (index for index, child in enumerate(node.children) if child.kind in BLOCKS)
            end = next(blocks, len(node.children))
            if node.children[end - 1].kind != "paragraph":
                node.children.insert(end, Node("paragraph"))
                end += 1
            node.children[end - 1].children.append(Node("marks", attrs={"marks": node.attrs["marks"]}))
        if not in_solution or "id" in node.attrs:
            name = fill(self.words["question"], number=node.attrs["number"])
            self.anchor(node, _slug(name.replace("(", " ")), name)

    def aside(self, node: Node, in_solution: bool) -> None:
        """It opens with a paragraph of its name and title. As with questions, one in a solution takes no number."""
        block = BLOCKS[node.kind]
        counted = bool(block.counter) and not in_solution
        self.counts[node.kind] += counted
        count = numeral(self.counts[node.kind], block.counter) if counted else ""
        label = fill(self.words[node.kind], number=count).strip()
        title = node.children.pop(0).children if block.titled else []
        node.children.insert(0, Node("paragraph", [text(label + ": " * bool(title)), *title]))
        if counted or "id" in node.attrs:
            self.anchor(node, _slug(label), label)

    def heading(self, node: Node) -> None:
        level = node.attrs["level"]
        while level and self.levels and self.levels[-1] >= level:
            self.levels.pop()
        self.levels.append(level)
        node.attrs["depth"] = min(len(self.levels), 5)
        label = node.attrs.get("label") or node.words().strip()
        self.anchor(node, _slug(label), label)

    def anchor(self, node: Node, fallback: str, label: str) -> None:
        wanted = node.attrs.get("id", fallback)
        name = wanted
        while name in self.anchors or (name in self.named and "id" not in node.attrs):
            self.counts[f"#{wanted}"] += 1
            name = f"{wanted}-{self.counts[f'#{wanted}']}"
        node.attrs["id"] = name
        self.anchors[name] = label
