"""How a paper's question is divided into quiz items, and what each is worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from mlreport.document.blocks.questions import HELD, TASKS
from mlreport.document.blocks.structure import subtasks
from mlreport.document.edition import questions_only
from mlreport.document.tree import Node
from mlreport.writers.quiz.items import displayed


@dataclass
class Ask:
    """One thing that a question or part asks for: its blanks, one set of choices, or else an open answer."""

    path: list[Node]  # from the question down to the part
    marks: Fraction | None
    blanks: list[Node]
    choices: Node | None = None

    @property
    def task(self) -> Node:
        return self.path[-1]

    def shares(self, count: int) -> list[Fraction]:
        """Its marks among its gaps. With none stated, each gap has one."""
        return [Fraction(1)] * count if self.marks is None else _shared(self.marks, count)


def _shared(marks: Fraction, count: int) -> list[Fraction]:
    """As equally as whole marks allow, if there are enough of those; and otherwise equally."""
    if marks.denominator > 1 or marks < count:
        return [marks / count for _ in range(count)]
    return [Fraction((marks + place) // count) for place in range(count)]


def question_sheet(solved: Node) -> Node:
    """The tree that students see, with what a quiz needs to know of the rest in attributes that no writer prints."""
    for node in solved.walk(skip=HELD):
        if node.kind in TASKS:
            solutions = [child for child in node.children if child.kind in HELD]
            node.attrs["solution"] = [block for solution in solutions for block in solution.children]
        elif node.kind == "choices":
            node.attrs["ticked"] = [place for place, option in enumerate(node.children) if option.attrs["right"]]
        elif node.kind == "blank":
            key = node.attrs["answer"] = node.attrs["key"]
            node.attrs["can_be_marked"] = len(set(displayed(node))) > 1 if "choice" in key else key["value"] is not None
    return questions_only(solved)


def divided(question: Node) -> list[list[Ask]]:
    """The asks of each item. All of a question's blanks are one item, so that they have one version."""
    asks = list(_asks([question], None))
    with_blanks = [ask for ask in asks if ask.blanks]
    return [with_blanks if ask.blanks else [ask] for ask in asks if not ask.blanks or ask is with_blanks[0]]


def _asks(path: list[Node], share: Fraction | None) -> Iterator[Ask]:
    """Marks that are stated only further out are shared among the parts that have none."""
    task = path[-1]
    parts = subtasks(task) if any(map(_stands_alone, subtasks(task))) else []
    own = [Ask(path, None, [], child) for child in task.children if child.kind == "choices"]
    if blanks := [blank for child in task.children if child.kind == "answer" for blank in _asked_blanks(child)]:
        own.append(Ask(path, None, blanks))
    if not own and not parts:
        own = [Ask(path, None, [])]
    counted = [part for part in parts if not part.attrs.get("optional")]
    left = (_marks(task) or share or 0) - sum(_marks(part) or 0 for part in counted)
    takers = [part for part in counted if "marks" not in part.attrs]
    shares = iter(_shared(Fraction(left), len(takers) + len(own)) if left > 0 or _marks(task) == 0 else [])
    for part in parts:
        yield from _asks([*path, part], next(shares, None) if any(part is one for one in takers) else None)
    for ask in own:
        ask.marks = next(shares, None)
        yield ask


def _marks(task: Node) -> Fraction | None:
    return Fraction(str(task.attrs["marks"])) if "marks" in task.attrs else None


def _stands_alone(part: Node) -> bool:
    """Parts with no marks, choices, blanks or solutions of their own are answered together."""
    return any(
        node.kind in ("choices", "answer") or node.attrs.get("solution") or "marks" in node.attrs
        for node in part.walk()
    )


def _asked_blanks(answer: Node) -> list[Node]:
    """Those that can be marked. Of an inserted problem's, the named ones, since the rest are only its working."""
    blanks = [blank for blank in answer.find("blank") if blank.attrs["can_be_marked"]]
    named = [blank for blank in blanks if blank.attrs["name"]]
    return blanks if "line" in answer.attrs or not named else named
