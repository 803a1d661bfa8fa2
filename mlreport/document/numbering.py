"""Numbers, anchors and heading levels for one edition of a guide."""

import re
from collections import Counter
from collections.abc import Mapping

from mlreport.base.faults import Fault
from mlreport.base.templates import fill
from mlreport.document.tree import Node, text


def take_title(tree: Node) -> tuple[str, str]:
    """Remove the first top-level heading, if the guide opens with one, and return its text and its anchor."""
    first = next((node for node in tree.children if node.kind in ("heading", "question")), None)
    if first is None or first.attrs.get("level") != 1 or first.find("note"):
        return "", ""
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
    numberer = _Numberer(words, {node.attrs["id"] for node in tree.walk() if "id" in node.attrs})
    numberer.visit(tree, False)
    return numberer.anchors


class _Numberer:
    def __init__(self, words: Mapping[str, str], named: set[str]) -> None:
        self.words, self.named = words, named
        self.anchors: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self.notes: dict[str, int] = {}
        self.levels: list[int] = []  # the open sections' levels as typed, which may skip

    def visit(self, node: Node, in_solution: bool) -> None:
        outer = list(self.levels)
        if node.kind == "question":
            self.question(node, in_solution)
        elif node.kind == "heading":
            self.heading(node)
        elif node.kind == "solution":
            node.attrs["number"] = self.counts["question"]
        elif node.kind in ("figure", "table") and node.child("caption"):
            self.counts[node.kind] += 1
            node.attrs["label"] = fill(self.words[node.kind], number=self.counts[node.kind])
            self.anchor(node, f"{node.kind}-{self.counts[node.kind]}", node.attrs["label"].replace(" ", "\u00a0"))
        elif node.kind == "note":
            node.attrs["number"] = self.notes.setdefault(node.attrs.pop("label"), len(self.notes) + 1)
        for child in node.children:
            self.visit(child, in_solution or node.kind == "solution")
        if node.kind in ("question", "solution", "answer"):
            self.levels = outer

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
        heading.children = [Node("label", [text(label)]), *title]
        heading.attrs |= {"level": 0, "label": label} | ({"id": node.attrs["id"]} if "id" in node.attrs else {})
        node.attrs["number"] = self.counts["question"]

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
