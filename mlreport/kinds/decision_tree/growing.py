"""Growing a tree from the root, one level at a time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import add, sub
from typing import Any

import numpy as np

from mlreport.by_hand.coded import Column
from mlreport.kinds import Fault
from mlreport.kinds.decision_tree.impurity import Counts, rough_scores, score

DEEPEST, MOST_KEPT, MANY_ROWS = 60, 12, 40


@dataclass(frozen=True)
class Condition:
    feature: str
    relation: str
    value: Any

    def holds(self, cell: Any) -> bool:
        return cell == self.value if self.relation == "=" else (cell <= self.value) == (self.relation == "≤")


@dataclass(slots=True)
class Split:
    column: Column
    codes: list[int]
    """The value of each branch; for a number, the values on either side of the threshold."""
    branches: list[Counts]
    score: float

    def conditions(self) -> list[Condition]:
        column = self.column
        if column.numeric:
            return [Condition(column.name, relation, column.between(*self.codes)) for relation in "≤>"]
        return [Condition(column.name, "=", column.values[code]) for code in self.codes]


@dataclass
class Node:
    rows: list[int]
    counts: Counts
    path: list[Condition]
    number: int = 0
    """Nodes that split are numbered from 1, level by level."""
    split: Split | None = None
    candidates: list[Split] = field(default_factory=list)
    """Kept for the first `MOST_KEPT` nodes that split, and for a root that does not."""
    considered: int = 0
    """How many tests divide its rows. Below the root, only the leaders of a long run of thresholds are candidates."""
    tied: bool = False
    stop: str = ""
    """Why it is a leaf: `pure`, `alike`, `depth` or `no_gain`."""
    children: list["Node"] = field(default_factory=list)

    @property
    def majority(self) -> int:
        return self.counts.index(max(self.counts))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, branch by branch."""
        yield self
        for child in self.children:
            yield from child.walk()

    def follow(self, query: dict[str, Any]) -> list["Node"]:
        """The nodes that a row passes, down to a leaf or to one that has no branch for it."""
        below = next((child for child in self.children if child.path[-1].holds(query[child.path[-1].feature])), None)
        return [self, *(below.follow(query) if below else [])]


@dataclass
class Grower:
    columns: list[Column]
    y: list[int]
    classes: int
    criterion: str

    def grow(self, max_depth: int | None, stop_at_zero: bool) -> Node:
        nodes, number = [self._node(list(range(len(self.y))), [])], 0
        for node in nodes:  # which grows as nodes split
            node.stop = "pure" if max(node.counts) == len(node.rows) else "depth" * (len(node.path) == max_depth)
            candidates = self.candidates(node) if not (node.stop and node.path) else []
            node.candidates = candidates if number < MOST_KEPT else []
            best = max(candidates, key=lambda split: split.score, default=None)  # the first, if several tie
            if node.stop or best is None or (stop_at_zero and not best.score):
                node.stop = node.stop or ("no_gain" if best else "alike")
                continue
            if len(node.path) == DEEPEST:
                raise Fault(f"the tree grows past {DEEPEST} levels", "set `max_depth`", key=("dataset",))
            number += 1
            node.number, node.split, node.children = number, best, self._children(node, best)
            node.tied = sum(split.score == best.score for split in candidates) > 1
            nodes += node.children
        return nodes[0]

    def candidates(self, node: Node) -> list[Split]:
        """Every test that would divide the node's rows, in the order in which ties are settled."""
        return [
            Split(column, codes, branches, score(self.criterion, node.counts, branches))
            for column in self.columns
            for codes, branches in self._divisions(node, column)
        ]

    def _divisions(self, node: Node, column: Column) -> Iterator[tuple[list[int], list[Counts]]]:
        if column.numeric and node.path and len(node.rows) > MANY_ROWS:
            yield from self._leaders(node, column)
            return
        tally: dict[int, list[int]] = defaultdict(lambda: [0] * self.classes)
        for row in node.rows:
            tally[column.codes[row]][self.y[row]] += 1
        codes, below = sorted(tally), (0,) * self.classes
        node.considered += len(codes) - 1 if column.numeric else len(codes) > 1
        if column.numeric:
            for low, high in pairwise(codes):
                below = tuple(map(add, below, tally[low]))
                yield [low, high], [below, tuple(map(sub, node.counts, below))]
        elif len(codes) > 1:
            yield codes, [tuple(tally[code]) for code in codes]

    def _leaders(self, node: Node, column: Column) -> list[tuple[list[int], list[Counts]]]:
        """The thresholds that come near the best in floating point, and so are worth scoring exactly."""
        codes, places = np.unique([column.codes[row] for row in node.rows], return_inverse=True)
        cells = places * self.classes + [self.y[row] for row in node.rows]
        tally = np.bincount(cells, minlength=len(codes) * self.classes).reshape(-1, self.classes)
        below = tally.cumsum(axis=0)[:-1]
        above = node.counts - below
        node.considered += len(below)
        scores = rough_scores(self.criterion, below, above)
        near = np.flatnonzero((scores >= scores.max(initial=0) - 1e-9) | (len(below) <= MANY_ROWS))
        return [(codes[at : at + 2].tolist(), [tuple(below[at].tolist()), tuple(above[at].tolist())]) for at in near]

    def _children(self, node: Node, split: Split) -> list[Node]:
        groups = defaultdict(list)
        for row in node.rows:
            code = split.column.codes[row]
            groups[split.codes[code > split.codes[0]] if split.column.numeric else code].append(row)
        branches = zip(split.codes, split.conditions(), strict=True)
        return [self._node(groups[code], [*node.path, condition]) for code, condition in branches]

    def _node(self, rows: list[int], path: list[Condition]) -> Node:
        labels = [self.y[row] for row in rows]
        return Node(rows, tuple(map(labels.count, range(self.classes))), path)
