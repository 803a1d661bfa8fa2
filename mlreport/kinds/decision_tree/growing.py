"""Growing a tree. Splits are ranked in floating point, and worked with terms only when they are shown."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from mlreport.by_hand.coded import Column
from mlreport.by_hand.moments import mean_of, scatter
from mlreport.kinds import Fault
from mlreport.kinds.decision_tree.impurity import IMPURITIES, entropy, rough_impurity
from mlreport.working import Term, given, named, ratio
from mlreport.working.symbols import indexed

DEEPEST = 60
TIE = 1e-11  # scores that are closer than this differ only by rounding error


@dataclass(frozen=True)
class Condition:
    feature: str
    """The column that is tested."""
    relation: str
    """`=`, `≤` or `>`."""
    value: Any
    """A category or a threshold."""

    def holds(self, cell: Any) -> bool:
        return cell == self.value if self.relation == "=" else (cell <= self.value) == (self.relation == "≤")


@dataclass
class Problem:
    columns: list[Column]
    classes: list[str]
    tallies: np.ndarray  # each row's count in each class
    amounts: list[Fraction]  # or else each row's target
    criterion: str
    symbols: Any


@dataclass(eq=False)
class Node:
    problem: Problem
    rows: np.ndarray
    path: list[Condition]
    number: int = 0  # nodes that split are numbered from 1, level by level
    split: "Split | None" = None
    stop: str = ""  # why it is a leaf: pure, alike, depth or no_gain
    children: list["Node"] = field(default_factory=list)

    @property
    def examples(self) -> list[int]:
        return (self.rows + 1).tolist()

    @property
    def conditions(self) -> list[Condition]:
        """The path, without the thresholds that later ones tighten."""
        return list({(one.feature, one.relation): one for one in self.path}.values())

    @cached_property
    def counts(self) -> list[int]:
        return self.problem.tallies[self.rows].sum(axis=0).tolist()

    @cached_property
    def amounts(self) -> list[Fraction]:
        return [self.problem.amounts[row] for row in self.rows] if self.problem.amounts else []

    @property
    def size(self) -> int:
        return len(self.amounts) or sum(self.counts)

    @property
    def is_pure(self) -> bool:
        return len(set(self.amounts)) == 1 if self.amounts else max(self.counts) == self.size

    @property
    def has_tied_vote(self) -> bool:
        return not self.amounts and self.counts.count(max(self.counts)) > 1

    @cached_property
    def prediction(self) -> Any:
        if self.amounts:
            return mean_of(self.problem.symbols.prediction, self.amounts)
        return self.problem.classes[self.counts.index(max(self.counts))]

    @cached_property
    def impurity(self) -> Term:
        if self.amounts:
            impurity = scatter(self.amounts, self.prediction, self.amounts, self.prediction) / self.size
        else:
            impurity = IMPURITIES[self.problem.criterion](self.counts)
        return named(self.problem.symbols.impurity, impurity)

    @cached_property
    def features(self) -> dict[str, "Feature"]:
        """Those that divide the examples."""
        tallies = self.problem.tallies[self.rows]
        if self.amounts:  # standardised, so that TIE suits any scale
            least, span = min(self.amounts), max(self.amounts) - min(self.amounts) or 1
            y = np.array([float((amount - least) / span) for amount in self.amounts])
            tallies = np.vander((y - y.mean()) / (y.std() or 1), 3, increasing=True)
        impurity = rough_impurity(self.problem.criterion, tallies.sum(axis=0))[1]
        dividing = (column for column in self.problem.columns if len(set(column.codes[self.rows].tolist())) > 1)
        return {column.name: Feature(self, column, tallies, impurity) for column in dividing}

    @cached_property
    def best(self) -> list["Split"]:
        """The splits that share the highest score, in the order in which ties are settled."""
        highest = max((feature.scores.max() for feature in self.features.values()), default=0)
        return [split for feature in self.features.values() for split in feature.reaching(highest)]

    @property
    def ranked(self) -> list["Split"]:
        splits = [split for feature in self.features.values() for split in feature.splits]
        return sorted(splits, key=lambda split: (split != self.split, -round(split.rough_score, 10)))

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def follow(self, query: dict[str, Any]) -> list["Node"]:
        """The nodes that an example passes, down to a leaf or to one that has no branch for it."""
        below = next((child for child in self.children if child.path[-1].holds(query[child.path[-1].feature])), None)
        return [self, *(below.follow(query) if below else [])]


class Feature:
    """A column at a node, with a rough score for each split that it offers."""

    def __init__(self, node: Node, column: Column, tallies: np.ndarray, impurity: np.ndarray) -> None:
        self.node, self.column, criterion = node, column, node.problem.criterion
        codes = column.codes[node.rows]
        self.codes = np.array(sorted(set(codes.tolist())))
        self.places = self.codes.searchsorted(codes)
        by_value = np.zeros((len(self.codes), tallies.shape[1]))
        np.add.at(by_value, self.places, tallies)
        branches = by_value[None]
        if column.numeric:
            below = by_value.cumsum(axis=0)[:-1]
            branches = np.stack([below, by_value.sum(axis=0) - below], axis=1)
        sizes, impurities = rough_impurity(criterion, branches)
        self.scores = impurity - (sizes * impurities).sum(axis=1) / node.size
        if criterion == "gain_ratio":
            self.scores /= rough_impurity(criterion, sizes)[1]

    def reaching(self, score: float) -> list["Split"]:
        return [Split(self, place) for place in np.flatnonzero(self.scores >= score - TIE).tolist()]

    @cached_property
    def splits(self) -> list["Split"]:
        return self.reaching(-np.inf)

    @cached_property
    def best(self) -> list["Split"]:
        return self.reaching(self.scores.max())


@dataclass
class Split:
    feature: Feature
    place: int  # among the feature's thresholds

    @property
    def rough_score(self) -> float:
        return self.feature.scores[self.place]

    @cached_property
    def branches(self) -> list[Node]:
        node, column, codes, places = self.feature.node, self.feature.column, self.feature.codes, self.feature.places
        if column.numeric:
            threshold = column.between(*codes[self.place : self.place + 2])
            parts = [("≤", threshold, places <= self.place), (">", threshold, places > self.place)]
        else:
            parts = [("=", column.values[code], places == place) for place, code in enumerate(codes)]
        return [
            Node(node.problem, node.rows[chosen], [*node.path, Condition(column.name, relation, value)])
            for relation, value, chosen in parts
        ]

    @property
    def test(self) -> Condition:
        return self.branches[0].path[-1]

    @property
    def threshold(self) -> Term:
        return given("", self.test.value)

    @cached_property
    def after(self) -> Term:
        node = self.feature.node
        weighted = sum(ratio(branch.size, node.size) * branch.impurity for branch in self.branches)
        return named(indexed(node.problem.symbols.impurity, ["after"]), weighted)

    @cached_property
    def gain(self) -> Term:
        return named(self.feature.node.problem.symbols.gain, self.feature.node.impurity - self.after)

    @cached_property
    def information(self) -> Term:
        return named("SplitInfo", entropy([branch.size for branch in self.branches]))

    @cached_property
    def score(self) -> Term:
        is_ratio = self.feature.node.problem.criterion == "gain_ratio"
        return named("GainRatio", self.gain / self.information) if is_ratio else self.gain


def grow(root: Node, max_depth: int | None, stop_at_zero: bool) -> list[Node]:
    """Split the root, and then its children in turn. Returns the nodes that were split."""
    queue, inner = [root], list[Node]()
    for node in queue:
        if node.is_pure:
            node.stop = "pure"
        elif len(node.path) == max_depth:
            node.stop = "depth"
        elif not node.best:
            node.stop = "alike"
        elif stop_at_zero and node.best[0].rough_score <= TIE:
            node.stop = "no_gain"
        elif len(node.path) == DEEPEST:
            raise Fault(f"the tree grows past {DEEPEST} levels", "set `max_depth`", key=("dataset",))
        else:
            inner.append(node)
            node.number, node.split, node.children = len(inner), node.best[0], node.best[0].branches
            queue += node.children
    return inner
