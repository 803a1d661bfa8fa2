"""A guide as quiz items, with its author's wording, marks and choices."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.base.jinja import rendering
from mlreport.base.templates import fill
from mlreport.document.blocks.choices import PROMPTS
from mlreport.document.blocks.questions import TASKS
from mlreport.document.blocks.structure import subtasks
from mlreport.document.marking import marks_text, questions_of
from mlreport.document.tree import Node, text
from mlreport.writers.html.writer import element
from mlreport.writers.quiz.context import Context, Quote
from mlreport.writers.quiz.html import QuizHtml
from mlreport.writers.quiz.items import (
    GAP,
    Answer,
    Choice,
    Essay,
    Format,
    Gaps,
    Item,
    Number,
    displayed,
    number,
    remarks,
    wording,
)
from mlreport.writers.quiz.parts import Ask, divided, question_sheet

USUAL_DIGITS = 3
MOST_RIGHT = 10  # Moodle has no grade for an eleventh of a question


@dataclass
class Paper:
    """One version of a guide, with its solutions."""

    name: str
    version: int
    tree: Node
    anchors: Mapping[str, str]
    quotes: list[Quote]
    datasets: Mapping[str, str]  # this and the digits to ask for are by experiment
    digits: Mapping[str, int]


class PaperWriter:
    def __init__(self, files: Files, words: Mapping[str, str], target: Format) -> None:
        self.words, self.target = words, target
        self.wording = wording(files, "quiz/paper.html", words)

    def items(self, paper: Paper) -> Iterator[tuple[str, Item | str]]:
        """Under the name of its group, each item or why there is none."""
        sheet = question_sheet(paper.tree)
        context, repeats = Context(sheet, paper.quotes, paper.datasets), Counter[str]()
        for question in questions_of(sheet):
            uses = context.passage_of(question).uses
            digits = min((paper.digits[name] for name in uses), default=USUAL_DIGITS)
            for asks in divided(question):
                label = ", ".join(str(ask.task.attrs["number"]) for ask in asks)
                repeats[label] += 1
                label = fill(self.words["question"], number=label) + f" ({repeats[label]})" * (repeats[label] > 1)
                with rendering("quiz/paper.html"):
                    name = Markup(self.wording.name(paper.name, label, paper.version)).unescape()
                    item = _Draft(self, asks, digits, context, paper.anchors).item(name)
                if all(ask.marks is not None for ask in asks):
                    worth = marks_text(round(float(item.marks), 2), self.words)
                    label += " " + fill(self.words["marks_shown"], marks=worth)
                yield label, item if self.target.fits(item.text) else "too long"


class _Draft:
    """One item, while it is being written."""

    def __init__(self, writer: PaperWriter, asks: list[Ask], digits: int, context: Context, anchors: Any) -> None:
        self.words, self.target, self.wording = writer.words, writer.target, writer.wording
        self.asks, self.digits, self.choices = asks, digits, asks[0].choices
        self.blanks = [blank for ask in asks for blank in ask.blanks]
        self.is_open = not self.blanks and not self.choices
        self.has_typed_choices = self.target.gaps_are_text and not all(blank.children for blank in self.blanks)
        self.tasks = list({id(task): task for ask in asks for task in ask.path}.values())
        question = asks[0].path[0]
        self.body = self._shown(question)
        self.body.children[0] = Node("heading", question.children[0].children[2:])  # the quiz has its own numbers
        self.around: list[Node] = []
        for node in context.needed_by(question, self.body):
            if node.kind == "question":
                _add_for_reference(self.around, node)
            else:
                self.around.append(node)
        self.solution = Node("solution", list(self._solutions()))
        self.html = _PaperHtml(writer, [*self.around, self.body, self.solution], anchors)

    def item(self, name: str) -> Item:
        answer = self._answer()
        gaps = answer.answers if isinstance(answer, Gaps) else [answer]
        numbers = [one for one in gaps if isinstance(one, Number)]
        is_text = isinstance(answer, Gaps) and self.target.gaps_are_text
        rounding = {"digits": self.digits, "power": numbers[0].power, "as_text": is_text} if numbers else None
        letters = is_text and 0 < len(numbers) < len(gaps)
        around, body = Markup("".join(map(self.html.write, self.around))), Markup(self.html.write(self.body))
        written = str(self.wording.text(around, body, rounding, letters)).strip()
        feedback = str(self.wording.feedback(Markup(self.html.write(self.solution)), rounding)).strip()
        hints = [child for task in self.tasks for child in task.children if child.kind == "hint" and not self.is_open]
        hints_written = list(map(self.html.write, hints))
        marks = sum(answer.marks if isinstance(answer, Gaps) else self.asks[0].shares(1), Fraction(0))
        return Item(name, written, feedback, answer, list(self.html.images), marks, hints_written)

    def _answer(self) -> Answer:
        """This also marks the places in the body where the answer goes."""
        if self.is_open:
            return Essay(self.html.write(self.solution))
        if self.choices:
            return self._from_choices(self.choices, next(one for one in self.body.walk() if one.attrs.get("chosen")))
        blanks = [blank for blank in self.body.find("blank") if blank.attrs.get("asked")]
        if len(blanks) == 1:
            return self._from_lone_blank(blanks[0])
        shares = [share for ask in self.asks for share in ask.shares(len(ask.blanks))]
        return Gaps([self._from_blank(blank) for blank in blanks], shares)

    def _from_choices(self, choices: Node, in_body: Node) -> Answer:
        kind, ticked, options = choices.attrs["type"], choices.attrs["ticked"], in_body.children
        sides = [self.words[side] for side in (("true", "false") if kind == "true-false" else ("yes", "no"))]
        prompt = Node("paragraph", [Node("emphasis", [text(self.words[PROMPTS[kind]])])])
        in_body.kind, in_body.children = "answer", [] if kind == "one" else [prompt]
        if kind != "true-false" and len(ticked) <= MOST_RIGHT:
            return Choice(list(map(self.html.write, options)), ticked, kind, lettered=True)
        if len(options) == 1:
            in_body.children = options[0].children
            return Choice(sides, [0 if ticked else 1], "true-false")
        for option in options:
            option.children = [*option.children, Node("paragraph", [Node("blank", attrs={"gap": True})])]
        in_body.children.append(Node("choices", options))
        answers: list[Number | Choice] = [Choice(sides, [int(n not in ticked)]) for n in range(len(options))]
        return Gaps(answers, self.asks[0].shares(len(options)))

    def _from_lone_blank(self, blank: Node) -> Number | Choice:
        if not blank.children:
            return number(blank.attrs["answer"]["value"], self.digits, self.target.finest)
        options, right = _distinct_options(blank)
        order = list(dict.fromkeys(displayed(blank)))
        return Choice(
            list(map(self.html.write, options)), [right], remarks=remarks(blank, blank.attrs["answer"], order)
        )

    def _from_blank(self, blank: Node) -> Number | Choice:
        """A menu holds only text. Other options are listed before the gap, which then takes a letter."""
        blank.attrs["gap"] = True
        if not blank.children:
            return number(blank.attrs["answer"]["value"], self.digits)
        options, right = _distinct_options(blank)
        if self.has_typed_choices or blank.find("maths"):
            blank.attrs["listed"] = options
            return Choice([option.attrs["letter"] for option in options], [right])
        return Choice(list(dict.fromkeys(displayed(blank))), [right])

    def _shown(self, task: Node) -> Node:
        """A copy of a task with its text as far as the last part that is asked."""
        parts = subtasks(task)
        leading = [part for part in parts if _is_among(part, self.tasks)]
        is_asked = any(ask.task is task for ask in self.asks)
        is_whole = is_asked or leading[-1] is parts[-1]
        shown = Node(task.kind, attrs=dict(task.attrs))
        for child in task.children:
            if _is_among(child, leading):
                shown.children.append(self._shown(child))
                if child is leading[-1] and not is_whole:
                    break
            elif child.kind in TASKS and is_asked:
                shown.children.append(_without_answers(child))
            elif child.kind not in TASKS:
                shown.children += self._block(child)
            elif not child.child("choices"):
                _add_for_reference(shown.children, child)
        return shown

    def _block(self, node: Node) -> list[Node]:
        """Of a task's own blocks, its text, and what this item asks. A hint waits, if the quiz can give it later."""
        if node is self.choices:
            return [Node("choices", node.copy().children, attrs={"chosen": True})]
        if node.kind == "answer":
            return [self._asked_only(node)] if self._holds_asked(node) else []
        if node.kind == "choices" or (node.kind == "hint" and not self.is_open):
            return []
        return [node.copy() if len(self.asks) > 1 else _without_marks(node)]

    def _holds_asked(self, node: Node) -> bool:
        return any(_is_among(blank, self.blanks) for blank in node.find("blank"))

    def _asked_only(self, answer: Node) -> Node:
        """Less the paragraphs, tables and rows whose blanks are not asked."""
        for blank in answer.find("blank"):
            blank.attrs["asked"] = _is_among(blank, self.blanks)
        holders = ("paragraph", "item", "table", "row")
        return answer.keeping(lambda one: one.kind not in holders or not one.find("blank") or self._holds_asked(one))

    def _solutions(self) -> Iterator[Node]:
        """Those of the parts that are asked, and any that is written for a whole question."""
        for task in self.tasks:
            if task.attrs["solution"] and len(self.asks) > 1 and task.kind != "question":
                yield Node("paragraph", [Node("strong", [text(task.attrs["label"])])])
            yield from task.attrs["solution"]


class _PaperHtml(QuizHtml):
    def __init__(self, writer: PaperWriter, parts: list[Node], anchors: Mapping[str, str]) -> None:
        super().__init__(writer.words, writer.target.image_folder, parts)
        self.wording, self.anchors = writer.wording, anchors

    def link(self, node: Node) -> str:
        """A reference reads as it does on the paper."""
        to = node.attrs["to"]
        if to in self.targets and to[1:] in self.anchors and not node.children:
            return self.literal(self.anchors[to[1:]])
        return super().link(node)

    def marks(self, node: Node) -> str:
        return " " + element("em", self.literal(node.text))

    def part(self, node: Node) -> str:
        content = self.inner(node)
        return str(self.wording.for_reference(Markup(content))) if node.attrs.get("for_reference") else content

    def blank(self, node: Node) -> str:
        if not node.attrs.get("gap"):
            return super().blank(node)
        listed = (f"{element('strong', one.attrs['letter'])} {self.write(one)}" for one in node.attrs.get("listed", []))
        return "".join(f"{option} \u2002" for option in listed) + GAP


def _is_among(node: Node, nodes: list[Node]) -> bool:
    return any(node is other for other in nodes)


def _without_marks(node: Node) -> Node:
    return node.keeping(lambda inner: inner.kind != "marks")


def _without_answers(node: Node) -> Node:
    return node.keeping(lambda inner: inner.kind not in ("answer", "marks"))


def _add_for_reference(nodes: list[Node], task: Node) -> None:
    """Add a task that the item shows and does not ask. Several in a row share one frame."""
    if not nodes or not nodes[-1].attrs.get("for_reference"):
        nodes.append(Node("part", attrs={"for_reference": True}))
    nodes[-1].children.append(_without_answers(task).keeping(lambda inner: inner.kind != "hint"))


def _distinct_options(blank: Node) -> tuple[list[Node], int]:
    """A blank's options, of which those that print alike are offered once; and which is right."""
    shown = displayed(blank)
    distinct, right = list(dict.fromkeys(shown)), shown[blank.attrs["answer"]["choice"]]
    return [blank.children[shown.index(one)] for one in distinct], distinct.index(right)
