"""The document tree. Guides and kinds' templates become one; every writer reads one.

A node's kind is one of `KINDS`, or a name in the table of blocks. A question holds its heading, its text, and then its
choices, hints, answer space and solution, or its parts. A part is the same, with a `title` for a heading until it is
numbered.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from mlreport.maths.speech import plain as plain_maths

KINDS = (
    *("document", "heading", "paragraph", "formula", "codeblock", "items", "item", "quote", "rule", "pagebreak"),
    *("figure", "table", "row", "cell", "caption", "option", "cover", "end"),
    *("text", "strong", "emphasis", "strike", "code", "newline", "label", "maths", "image", "link", "note"),
    *("blank", "marks", "attachment"),
    *("aside", "fold", "algorithm", "line", "terms", "references", "citation", "span", "anchor"),
)
PARTS = {"question": "questions", "table": "tables", "figure": "figures"}


@dataclass(slots=True)
class Node:
    kind: str
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    attrs: dict[str, Any] = field(default_factory=dict)
    asked: Any = field(default=None, compare=False, repr=False)  # what a blank was made from; not copied or stored

    def walk(self, skip: tuple[str, ...] = ()) -> Iterator["Node"]:
        """This node and all below it, in reading order, except those of the kinds in `skip`."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            if children := node.children:
                stack += [child for child in children[::-1] if child.kind not in skip] if skip else children[::-1]

    def find(self, kind: str) -> list["Node"]:
        found = [self] if self.kind == kind else []
        for child in self.children:
            if child.children:
                found += child.find(kind)
            elif child.kind == kind:
                found.append(child)
        return found

    def child(self, kind: str) -> "Node | None":
        return next((node for node in self.children if node.kind == kind), None)

    def keeping(self, keep: Callable[["Node"], bool]) -> "Node":
        """A copy without the nodes that `keep` turns down."""
        children = [child.keeping(keep) for child in self.children if keep(child)]
        return Node(self.kind, children, self.text, dict(self.attrs))

    def copy(self) -> "Node":
        return Node(self.kind, list(map(Node.copy, self.children)), self.text, dict(self.attrs))

    def words(self) -> str:
        """The node as plain text, less its footnotes."""
        if self.kind in ("maths", "formula"):
            return plain_maths(self.text)
        if self.kind in ("note", "blank", "marks"):
            return ""
        inner = self.text + "".join(map(Node.words, self.children))
        return inner + " " if self.kind in ("newline", "paragraph", "cell", "heading", "caption", "line") else inner

    def dump(self) -> list[Any]:
        return [self.kind, list(map(Node.dump, self.children)), self.text, self.attrs]

    @classmethod
    def load(cls, data: list[Any]) -> "Node":
        return cls(data[0], list(map(cls.load, data[1])), data[2], dict(data[3]))


def text(value: str) -> Node:
    return Node("text", text=value)
