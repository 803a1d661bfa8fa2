"""Marks: added up from sub-parts to the whole paper, and checked wherever a total is also stated."""

from collections.abc import Iterable, Mapping

from mlreport.base.faults import Fault
from mlreport.base.language import counted
from mlreport.document.blocks.questions import HELD, TASKS
from mlreport.document.blocks.structure import subtasks
from mlreport.document.tree import Node


def marks_text(count: float, words: Mapping[str, str]) -> str:
    return counted(words, "marks", count)


def questions_of(tree: Node) -> list[Node]:
    return [node for node in tree.walk(skip=HELD) if node.kind == "question"]


def _total(nodes: Iterable[Node]) -> float:
    return round(sum(node.attrs["marks"] for node in nodes), 2)


def add_up(task: Node, faults: list[Fault]) -> None:
    """Give a question or part the total of its parts, less those that are optional."""
    for part in subtasks(task):
        add_up(part, faults)
    parts = [part for part in subtasks(task) if not part.attrs.get("optional")]
    marked = [part for part in parts if "marks" in part.attrs]
    total, stated, whole = _total(marked), task.attrs.get("marks"), len(marked) == len(parts)
    if marked and stated is None and whole:
        task.attrs["marks"] = total
    elif marked and stated is not None and (total > stated or (whole and total != stated)):
        cause = f"this {task.kind} has `marks={stated:g}`, but its parts add up to {total:g}"
        faults.append(Fault(cause, "correct one of them, or leave the total out", line=task.attrs.get("line", 0)))
    elif marked and stated == total and (bare := [part for part in parts if unmarked(part) and "line" in part.attrs]):
        cause = f"no marks are left for this {bare[0].kind}: the others have all {total:g} of their {task.kind}'s"
        faults.append(Fault(cause, "correct the total, or write `{marks=0}`", line=bare[0].attrs["line"]))
    _check_steps(task, faults)


def _check_steps(task: Node, faults: list[Fault]) -> None:
    """An inserted solution's own marks give way to those that the author gives."""
    solutions = [child for child in task.children if child.kind in HELD]
    steps = [node for solution in solutions for node in solution.walk(skip=TASKS) if node.kind == "marks"]
    own = [step for step in steps if "line" in step.attrs]
    stated = task.attrs.get("marks")
    if len(own) < len(steps) and (own or _total(steps) != stated):
        for solution in solutions:
            solution.children = solution.keeping(lambda node: node.kind != "marks" or "line" in node.attrs).children
    if own and stated is not None and _total(own) != stated:
        cause = f"the steps of this solution add up to {_total(own):g}, but its {task.kind} has `marks={stated:g}`"
        faults.append(Fault(cause, "correct one of them", line=own[0].attrs["line"]))


def unmarked(task: Node) -> list[Node]:
    """The innermost questions and parts that keep a total from being known."""
    if "marks" in task.attrs:
        return []
    parts = [part for part in subtasks(task) if not part.attrs.get("optional")]
    return [inner for part in parts for inner in unmarked(part)] or [task]


def paper_total(questions: list[Node], choose: int) -> float | None:
    """The most that can be scored, with `choose` of the optional questions; None unless all that count have marks."""
    optional = [question for question in questions if question.attrs.get("optional")]
    compulsory = [question for question in questions if not question.attrs.get("optional")]
    counted = compulsory + (optional if choose else [])
    if not counted or any("marks" not in question.attrs for question in counted):
        return None
    best = sorted(optional, key=lambda question: -question.attrs.get("marks", 0))[:choose]
    return _total(compulsory + best)
