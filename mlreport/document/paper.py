"""A guide as a whole paper: its total of marks, and an exam's cover."""

from collections.abc import Mapping
from typing import Any

from mlreport.base.faults import Fault, raise_all
from mlreport.base.language import counted, with_mark
from mlreport.base.templates import fill
from mlreport.document.blocks.questions import TASKS
from mlreport.document.marking import add_up, marks_text, paper_total, questions_of, unmarked
from mlreport.document.tree import Node, text


def lay_out(tree: Node, paper: Mapping[str, Any], instructions: list[Node], words: Mapping[str, str]) -> None:
    """Add up the marks, and add what the guide's layout puts before and after its text."""
    tree.attrs |= {"layout": paper["layout"], "parts": paper["parts"]}
    total = _checked_total(tree, paper)
    total_text = "" if total is None else fill(words["total"], marks=marks_text(total, words))
    facts = [fill(words["duration"], duration=paper["duration"]) if paper["duration"] else "", total_text]
    questions = questions_of(tree)
    if paper["choose"]:
        optional = sum(bool(question.attrs.get("optional")) for question in questions)
        phrase = "choose_of_all" if optional == len(questions) else "choose_of_optional"
        facts.append(counted(words, phrase, paper["choose"], of=optional))
    if paper["layout"] == "exam":
        cover = _cover(questions, total, paper, words) | {"facts": list(filter(None, facts))}
        tree.children = [Node("cover", instructions, attrs=cover), *tree.children, Node("end", text=words["end"])]
    else:
        stated = (
            [Node("paragraph", [text(" · ".join(filter(None, facts)))], attrs={"facts": True})] if any(facts) else []
        )
        tree.children[:0] = stated + instructions
    if paper["lines"] is not None:
        _set_room(tree, paper["lines"])


def _checked_total(tree: Node, paper: Mapping[str, Any]) -> float | None:
    faults: list[Fault] = []
    for question in tree.find("question"):
        add_up(question, faults)
    questions, choose = questions_of(tree), paper["choose"]
    optional = [question for question in questions if question.attrs.get("optional")]
    if choose > len(optional):
        cause = f"`choose` is {choose}, but only {len(optional)} of the questions are optional"
        faults.append(
            Fault(cause, "add `{optional}` to each that may be left out", line=paper["places"].get("choose", 1))
        )
    total = paper_total(questions, choose)
    some_marked = any("marks" in node.attrs for node in tree.walk() if node.kind in TASKS)
    if paper["marks"] is not None and not questions:
        cause = f"the paper has `marks: {paper['marks']:g}`, but no questions"
        faults.append(Fault(cause, "put each in a `::: question` block", line=paper["places"].get("marks", 1)))
    elif total is None and (paper["marks"] is not None or (paper["layout"] == "exam" and some_marked)):
        for question in (one for one in questions if choose or not one.attrs.get("optional")):
            for task in unmarked(question):
                line = task.attrs.get("line") or question.attrs.get("line", 1)
                hint = "add `{marks=2}` or the like; put an inserted problem in a `::: question` that has marks"
                faults.append(Fault(f"this {task.kind} has no marks, so the paper has no total", hint, line=line))
    elif total is not None and paper["marks"] not in (None, total):
        cause = f"the paper has `marks: {paper['marks']:g}`, but its questions add up to {total:g}"
        faults.append(Fault(cause, "correct one of them, or leave the total out", line=paper["places"].get("marks", 1)))
    raise_all(faults)
    return total


def _cover(
    questions: list[Node], total: float | None, paper: Mapping[str, Any], words: Mapping[str, str]
) -> dict[str, Any]:
    """The boxes for the candidate to fill in, and the rows of the grid of marks."""
    candidate = (
        [words["candidate_name"], words["candidate_number"]] if paper["candidate"] is None else paper["candidate"]
    )
    grid = []
    for number, question in enumerate(questions, 1):
        name = f"{number} {words['optional']}" if question.attrs.get("optional") else str(number)
        grid.append([name, with_mark(f"{question.attrs['marks']:g}", words) if "marks" in question.attrs else ""])
    grid = [] if total is None else [*grid, [words["grid_total"], with_mark(f"{total:g}", words)]]
    titles = [question.children[0].words().strip() for question in questions]
    return {"candidate": candidate, "grid": grid, "titles": titles}


def _set_room(tree: Node, lines: int) -> None:
    """The guide's own number of lines holds wherever its author has not given another, in inserted problems too."""
    for task in (node for node in tree.walk() if node.kind in TASKS):
        if "line" not in task.attrs:
            task.attrs.pop("lines", None)
        task.attrs["usual_lines"] = lines
