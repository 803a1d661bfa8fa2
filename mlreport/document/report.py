"""`layout: report`: what was found and the evidence for it, with nothing asked of the reader.

A kind may have a template in `templates/reports/`, which opens with its conclusion and takes its evidence from the
worked problem. Everything else becomes a report by one rule: a question is a section, and its solution the text.
"""

from collections.abc import Iterable

from markupsafe import Markup

from mlreport.document.blocks.questions import TASKS
from mlreport.document.frames import drop_frames
from mlreport.document.problems.slots import Slots
from mlreport.document.tree import Node

BELOW_TYPED = 6  # added to the level of a heading, so that it falls inside whichever section its author has open
EXHIBITS = ("figure", "table")


class Evidence:
    """`{{ evidence() }}` in a report's template: the tables and figures of the problem's solutions, each once."""

    def __init__(self, problem: Node, experiment: str, slots: Slots) -> None:
        self.slots, self.unused = slots, dict[str, Node]()
        for solution in problem.find("solution"):
            for node in (node.copy() for node in solution.walk() if node.kind in EXHIBITS and "id" in node.attrs):
                drop_frames(node)
                node.attrs["id"] = node.attrs["id"].removeprefix(f"{experiment}.")
                self.unused[node.attrs["id"]] = node

    def __call__(self, *names: str, without: Iterable[str] = ()) -> Markup:
        """Those of the `names` that the problem has; or, given none, all that are left."""
        chosen = [name for name in names or self.unused if name in self.unused and name not in without]
        return Markup("".join(f"\n\n{self.slots.hold(self.unused.pop(name))}\n\n" for name in chosen))


def nest_headings(report: Node) -> None:
    for heading in report.find("heading"):
        heading.attrs["level"] += BELOW_TYPED


def without_questions(node: Node, depth: int = 1) -> list[Node]:
    """What stands for a node in a report."""
    if node.kind in ("answer", "choices", "hint", "marks"):
        return []
    if node.kind in TASKS:
        return _section(node, depth)
    inner = [kept for child in node.children for kept in without_questions(child, depth)]
    if node.kind == "solution":
        return _anchor(node) + inner
    return [Node(node.kind, inner, node.text, dict(node.attrs))]


def _section(task: Node, depth: int) -> list[Node]:
    """Of what a question says, only its tables and figures are kept, since the solution may rest on them."""
    title, *body = task.children
    kept = (child for child in body if child.kind in (*TASKS, *EXHIBITS, "solution"))
    content = [node for child in kept for node in without_questions(child, depth + 1)]
    if not content or not title.words().strip():
        return _anchor(task) + content
    name = {"id": task.attrs["id"]} if "id" in task.attrs else {}
    return [Node("heading", title.children, attrs={"level": BELOW_TYPED + 1 + depth, **name}), *content]


def _anchor(block: Node) -> list[Node]:
    return [Node("anchor", attrs={"id": block.attrs["id"]})] if "id" in block.attrs else []
