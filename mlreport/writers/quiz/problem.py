"""A worked problem as quiz items, one for each named blank."""

from collections.abc import Iterator, Mapping

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.base.jinja import rendering
from mlreport.base.seeds import Dice
from mlreport.document.blocks.structure import solution_of
from mlreport.document.edition import questions_only
from mlreport.document.tree import Node
from mlreport.writers.quiz.html import QuizHtml
from mlreport.writers.quiz.items import Choice, Format, Item, Number, displayed, number, remarks, wording


def asked(tree: Node) -> Iterator[tuple[Node, dict[str, Node]]]:
    """Each question, with its named blanks."""
    for question in (node for node in tree.walk(skip=("solution",)) if node.kind == "question"):
        blanks = (node for node in question.walk(skip=("solution",)) if node.kind == "blank")
        yield question, {blank.attrs["name"]: blank for blank in blanks if blank.attrs["name"]}


def has_twin_choices(tree: Node) -> bool:
    offers = (displayed(blank) for _, blanks in asked(tree) for blank in blanks.values())
    return any(len(set(choices)) < len(choices) for choices in offers)


class ProblemWriter:
    def __init__(self, files: Files, words: Mapping[str, str], target: Format, seed: int) -> None:
        self.words, self.target, self.seed = words, target, seed
        self.wording = wording(files, "quiz/item.html", words)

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
        return Choice(written, [options.index(shown[key["choice"]])], remarks=remarks(blank, key, options))

    def _item(self, name: str, parts: list[Node], solution: Node, answer: Number | Choice, digits: int) -> Item | str:
        writer = QuizHtml(self.words, self.target.image_folder, [*parts, solution])
        setup, *earlier, task, prompt = (Markup(writer.inner(part).strip()) for part in parts)
        rounding = {"digits": digits, "power": answer.power} if isinstance(answer, Number) else None
        text = str(self.wording.text(setup, earlier, task, prompt, rounding)).strip()
        feedback = str(self.wording.feedback(Markup(writer.inner(solution)), rounding)).strip()
        item = Item(Markup(name).unescape(), text, feedback, answer, list(writer.images))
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
