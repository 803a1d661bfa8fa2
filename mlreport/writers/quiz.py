"""A worked problem as quiz items, one for each named blank. The writers of the formats share this model."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.base.jinja import Sandbox, rendering
from mlreport.base.seeds import Dice
from mlreport.document.edition import questions_only
from mlreport.document.structure import solution_of
from mlreport.document.tree import Node
from mlreport.maths.latex import UNPRINTABLE
from mlreport.writers.quiz_html import QuizHtml

SIGNATURE = b"A question bank written by mlreport"
LARGEST_EXACT = 10**12  # past this, a float may be whole only because its decimals are lost


@dataclass(frozen=True)
class Number:
    """Any answer within `tolerance` of `key` is right, bounds included. The key is the answer times 10 ** `power`."""

    key: Decimal
    tolerance: Decimal
    power: int = 0


@dataclass(frozen=True)
class Choice:
    options: list[str]  # as HTML
    right: int


@dataclass(frozen=True)
class Item:
    name: str
    text: str  # this and the feedback are HTML
    feedback: str
    answer: Number | Choice
    text_images: list[str]
    feedback_images: list[str]


@dataclass(frozen=True)
class Bank:
    title: str
    groups: dict[str, dict[str, list[Item]]]  # by experiment, and then by what is asked: its versions
    images: dict[str, bytes]


@dataclass(frozen=True)
class Format:
    file: str
    write: Callable[[Bank, Files], bytes]
    image_folder: str  # what comes before an image's name in its address
    finest: Decimal = Decimal(0)  # the least difference between two answers that the target keeps
    fits: Callable[[str], bool] = lambda _text: True


def number(value: float, digits: int, finest: Decimal = Decimal(0)) -> Number:
    """A whole number must be exact. Any other may be rounded to `digits` significant digits, up or down."""
    exact = Decimal(f"{value + 0.0:.13g}")
    if exact == exact.to_integral_value() and abs(exact) < LARGEST_EXACT:
        return Number(exact, Decimal(0))
    unit, power = Decimal(1).scaleb(exact.adjusted() - digits + 1), 0
    while unit.scaleb(power) < finest:
        power += 3
    return Number(exact.quantize(unit.scaleb(-1), ROUND_HALF_UP).scaleb(power), unit.scaleb(power), power)


def numeral(value: Decimal) -> str:
    return f"{value.normalize():{'f' if abs(value.adjusted()) < 16 else 'e'}}"


def asked(tree: Node) -> Iterator[tuple[Node, dict[str, Node]]]:
    """Each question, with its named blanks."""
    for question in (node for node in tree.walk(skip=("solution",)) if node.kind == "question"):
        blanks = (node for node in question.walk(skip=("solution",)) if node.kind == "blank")
        yield question, {blank.attrs["name"]: blank for blank in blanks if blank.attrs["name"]}


def displayed(blank: Node) -> list[str]:
    """A blank's choices as a browser shows them."""
    return [" ".join(unicodedata.normalize("NFC", choice).split()) for choice in blank.attrs.get("choices", [])]


def has_twin_choices(tree: Node) -> bool:
    offers = (displayed(blank) for _, blanks in asked(tree) for blank in blanks.values())
    return any(len(set(choices)) < len(choices) for choices in offers)


def render(files: Files, name: str, **values: Any) -> bytes:
    """One of `templates/quiz/`, less the characters that XML cannot hold."""
    with rendering(f"quiz/{name}"):
        pieces = Sandbox(files).get_template(f"quiz/{name}").generate(signature=SIGNATURE.decode(), **values)
        return b"".join(UNPRINTABLE.sub("\ufffd", piece).encode() for piece in pieces) + b"\n"


class ItemWriter:
    def __init__(self, files: Files, words: Mapping[str, str], target: Format, seed: int) -> None:
        self.words, self.target, self.seed = words, target, seed
        with rendering("quiz/item.html"):
            self.wording: Any = Sandbox(files).get_template("quiz/item.html").module

    def items(self, tree: Node, experiment: str, version: int, digits: int) -> Iterator[tuple[str, Item | str]]:
        """By `question.blank`, each item or why there is none."""
        setup = _as_asked(tree)
        earlier: list[Node] = []
        for question, blanks in asked(tree):
            task = _as_asked(question)
            task.children[0].children[:2] = []  # the number in its heading, which the quiz would contradict
            solution = Node("solution", solution_of(question))
            for name, blank in blanks.items():
                label = f"{question.attrs.get('id', question.attrs['number'])}.{name}".removeprefix(f"{experiment}.")
                answer = self._answer(blank, digits, Dice(self.seed, "choices", experiment, label, version))
                parts = [setup, *earlier, task, _prompt(question, blank)]
                with rendering("quiz/item.html"):
                    called = str(self.wording.name(experiment, label, version))
                    item = answer if isinstance(answer, str) else self._item(called, parts, solution, answer, digits)
                yield label, item
            earlier.append(task)

    def _answer(self, blank: Node, digits: int, dice: Dice) -> Number | Choice | str:
        key = blank.attrs["key"]
        if "choice" not in key:
            return "undefined" if key["value"] is None else number(key["value"], digits, self.target.finest)
        shown = displayed(blank)
        options = dice.shuffled(list(dict.fromkeys(shown)))
        if len(options) < 2:
            return "one choice"
        writer, nodes = (
            QuizHtml(self.words, self.target.image_folder, []),
            dict(zip(shown, blank.children, strict=True)),
        )
        written = [writer.write(nodes[one]) if nodes[one].find("maths") else writer.literal(one) for one in options]
        return Choice(written, options.index(shown[key["choice"]]))

    def _item(self, name: str, parts: list[Node], solution: Node, answer: Number | Choice, digits: int) -> Item | str:
        writer = QuizHtml(self.words, self.target.image_folder, [*parts, solution])
        setup, *earlier, task, prompt = (Markup(writer.inner(part).strip()) for part in parts)
        rounding = {"digits": digits, "power": answer.power} if isinstance(answer, Number) else None
        text, text_images = str(self.wording.text(setup, earlier, task, prompt, rounding)).strip(), writer.take_images()
        feedback = str(self.wording.feedback(Markup(writer.inner(solution)), rounding)).strip()
        item = Item(Markup(name).unescape(), text, feedback, answer, text_images, writer.take_images())
        return item if self.target.fits(text) else "too long"


def _as_asked(node: Node) -> Node:
    """What a question sheet says here, less the room to answer and the questions within."""
    return questions_only(node.keeping(lambda part: part.kind not in ("question", "answer", "solution")))


def _prompt(question: Node, blank: Node) -> Node:
    """The paragraph that holds a blank, or its table cut down to the header and its row; with the blank marked."""

    def holds(node: Node) -> bool:
        return any(part is blank for part in node.walk())

    holder = next(node for node in question.walk() if node.kind in ("paragraph", "table", "blank") and holds(node))
    header = holder.child("row")
    blank.attrs["asked"] = True
    prompt = holder.keeping(lambda node: node.kind != "row" or node is header or holds(node))
    del blank.attrs["asked"]
    return Node("document", [prompt])
