"""What a question needs from the rest of its paper. A quiz item has to carry that, since it is drawn by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mlreport.document.tree import Node

NOT_IN_A_QUIZ = ("cover", "end", "pagebreak", "answer")


@dataclass(frozen=True)
class Quote:
    """A guide's mention of an experiment."""

    line: int
    experiment: str
    shown: bool  # on the question sheet


@dataclass(eq=False)
class Passage:
    """A question; or what stands between questions, as far as it was typed or inserted in one piece."""

    nodes: list[Node]
    section: int  # how many headings have come so far
    uses: set[str] = field(default_factory=set)  # experiments, in its solutions too
    shows: set[str] = field(default_factory=set)

    @property
    def is_question(self) -> bool:
        return self.nodes[0].kind == "question"

    def within(self) -> list[Node]:
        return [inner for node in self.nodes for inner in node.walk()]

    def lines(self) -> list[int]:
        return [line for node in self.within() if (line := _line(node))]


class Context:
    def __init__(self, sheet: Node, quotes: list[Quote], datasets: Mapping[str, str]) -> None:
        """`sheet` is the paper without its solutions, and `datasets` has the dataset of each experiment with one."""
        self.passages, self.datasets = _passages(sheet), datasets
        lines = [passage.lines() for passage in self.passages]
        for place, passage in enumerate(self.passages):
            earlier = max((line for own in lines[:place] for line in own), default=-1)
            later = min((line for own in lines[place + 1 :] for line in own), default=float("inf"))
            start = _line(passage.nodes[0]) or earlier + 1  # a formula does not know its line
            for quote in quotes:
                if start <= quote.line < later or quote.line in lines[place]:
                    passage.uses.add(quote.experiment)
                    passage.shows |= {quote.experiment} if quote.shown else set()

    def passage_of(self, question: Node) -> Passage:
        return next(passage for passage in self.passages if any(node is question for node in passage.within()))

    def needed_by(self, question: Node, asked: Node) -> list[Node]:
        """In the paper's order. `asked` is as much of the question as the item shows."""
        own = self.passage_of(question)
        others = [passage for passage in self.passages if passage is not own]
        kept = [passage for passage in others if self._bears_on(passage, own)]
        for dataset in self._datasets(own.uses):
            if not any(self._has_table(passage, dataset) for passage in [own, *kept]):
                users = [passage for passage in others if dataset in self._datasets(passage.uses)]
                showing = [passage for passage in users if self._has_table(passage, dataset)]
                kept += showing[:1] or [passage for passage in users if self._is_before(passage, own)]
        nodes = [asked, *(node for passage in kept for node in passage.nodes)]
        linked = {link.attrs["to"][1:] for node in nodes for link in node.find("link") if link.attrs["to"][:1] == "#"}
        linked -= {node.attrs.get("id") for node in asked.walk()}
        needed = []
        for passage in self.passages:
            targets = [node for node in passage.within() if node.attrs.get("id") in linked]
            exhibits = [node for node in targets if node.kind in ("table", "figure")]
            is_referred_to = passage is not own and passage.is_question and len(exhibits) < len(targets)
            needed += passage.nodes if passage in kept or is_referred_to else exhibits
        return needed

    def _bears_on(self, passage: Passage, own: Passage) -> bool:
        if not self._is_before(passage, own):
            return not passage.is_question and bool(passage.shows & own.uses)
        is_general = not passage.is_question and not (passage.uses and own.uses)
        return bool(passage.uses & own.uses) or (is_general and passage.section in (0, own.section))

    def _is_before(self, passage: Passage, other: Passage) -> bool:
        return self.passages.index(passage) < self.passages.index(other)

    def _datasets(self, experiments: set[str]) -> list[str]:
        return sorted({self.datasets[name] for name in experiments if name in self.datasets})

    def _has_table(self, passage: Passage, dataset: str) -> bool:
        """Whether it shows the rows: in an experiment's table, or in the dataset's own table or plot."""
        names = {f"{name}.data" for name, own in self.datasets.items() if own == dataset} | {f"{dataset}.plot.plot"}
        return any(node.attrs.get("id") in names for node in passage.within())


def _line(node: Node) -> int:
    return int(node.attrs.get("inserted_at") or node.attrs.get("line") or 0)


def _passages(sheet: Node) -> list[Passage]:
    passages: list[Passage] = []
    section = 0
    for node in sheet.children:
        if node.kind in NOT_IN_A_QUIZ or node.attrs.get("facts"):
            continue
        section += node.kind == "heading"
        last = passages[-1].nodes[-1] if passages else Node("question")
        is_same_piece = node.attrs.get("inserted_at") == last.attrs.get("inserted_at")
        if is_same_piece and node.kind not in ("question", "heading") and last.kind != "question":
            passages[-1].nodes.append(node)
        else:
            passages.append(Passage([node], section))
    return passages
