"""What the sheet shows of a run. Only what it prints is worked again with terms."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mlreport.by_hand.scatter import grouped, places, plane
from mlreport.figures import marks
from mlreport.kinds.kmeans.lloyd import Iteration, costs, middle
from mlreport.working import Term, argmin, compare, given, known, minimum, named, provided, ratio, value_of

MOST_PANELS = 4
MOST_ASKED = 20  # iterations
MOST_FOLLOWED = 40  # examples, for a page to assign them again


@dataclass
class Clustering:
    """Some clusters and their centres. Rows and clusters count from 1."""

    options: Any
    x: np.ndarray
    clusters: list[int]
    values: np.ndarray  # of the centres
    is_typed: bool = False
    before: "Clustering | None" = None  # whose centres gave these clusters
    number: int = 0  # of the iteration

    @property
    def numbers(self) -> range:
        return range(1, len(self.values) + 1)

    def members(self, cluster: int) -> list[int]:
        return [row for row, own in enumerate(self.clusters, 1) if own == cluster]

    @cached_property
    def centres(self) -> list[np.ndarray]:
        centres = []
        for cluster, values in zip(self.numbers, self.values, strict=True):
            symbol, rows = f"{self.options.symbols.centre}_{cluster}", self.members(cluster)
            make = named if rows else given if self.is_typed else known
            point = middle(np.array([self._example(row) for row in rows]), self.options.average) if rows else values
            centres.append(make(symbol, point) if len(point) > 1 else np.array([make(symbol, point[0])]))
        if self.before is None:
            return centres
        return [np.array([provided(value, self.unchanged) for value in point]) for point in centres]

    @cached_property
    def choices(self) -> list[Any]:
        """The cluster that each example joined, as a term if there are few enough."""
        if self.before is None or len(self.x) > MOST_FOLLOWED or self.number > MOST_ASKED:
            return self.clusters
        return [self.before.assignment(row)[1] for row in range(1, len(self.x) + 1)]

    @cached_property
    def unchanged(self) -> Any:
        """1, for a student whose examples join these clusters."""
        return minimum(*(compare(choice, "==", int(choice)) for choice in self.choices))

    def size(self, cluster: int) -> Any:
        return sum(compare(choice, "==", cluster) for choice in self.choices)

    def cost(self, row: int, cluster: int) -> Term:
        symbol = self.options.symbols.distance + "^2" * (self.options.distance == "euclidean")
        return named(symbol, costs(self._example(row), self.centres[cluster - 1], self.options.distance))

    def assignment(self, row: int) -> tuple[list[Term], Term]:
        """A row's cost to each centre, and the cluster that it joins."""
        own = [self.cost(row, cluster) for cluster in self.numbers]
        return own, named("c", argmin(own))

    @cached_property
    def errors(self) -> list[Term]:
        costs_by_cluster = ([self.cost(row, cluster) for row in self.members(cluster)] for cluster in self.numbers)
        return [named("E", sum(own)) if own else known("E", 0) for own in costs_by_cluster]

    @cached_property
    def objective(self) -> Term:
        return named(self.options.symbols.cost, sum(self.errors))

    def _example(self, row: int) -> np.ndarray:
        return given(self.options.symbols.input, self.x[row - 1])


@dataclass
class Stage:
    number: int
    iteration: Iteration
    before: Clustering
    after: Clustering

    @property
    def moved(self) -> list[int]:
        pairs = zip(self.before.clusters, self.after.clusters, strict=False)
        return [row for row, (old, new) in enumerate(pairs, 1) if old != new]

    @property
    def tied(self) -> list[int]:
        return [row + 1 for row in self.iteration.tied]

    def jump(self, cluster: int) -> int:
        """The row that an empty cluster's centre moved to, or 0."""
        return self.iteration.jumps.get(cluster - 1, -1) + 1


@dataclass
class Working:
    start: Clustering
    chosen: list[int]  # the rows that farthest-first made centres
    stages: list[Stage]
    following: Stage  # one more than was run
    best: Clustering | None
    labels: list[str] = field(default_factory=list)

    @property
    def printed_lines(self) -> int:
        """How many iterations a question sheet has room for. It depends on the givens alone."""
        return min(8, self.start.options.iterations or 4)

    @property
    def asked(self) -> list[Stage]:
        """A run that has converged stays as it is."""
        return self.stages[:MOST_ASKED] + self.stages[-1:] * (self.printed_lines - len(self.stages))

    @property
    def drawn(self) -> list[Stage]:
        """Those that change something; of too many, the first ones and the last."""
        changing = [one for one in self.stages if one.number == 1 or one.moved]
        return changing if len(changing) <= MOST_PANELS else [*changing[: MOST_PANELS - 1], changing[-1]]

    @property
    def majorities(self) -> list[tuple[str, int]]:
        """Each final cluster's majority class, and how many of its examples have it."""
        final = self.stages[-1].after
        counts = [Counter(self.labels[row - 1] for row in final.members(cluster)) for cluster in final.numbers]
        return [max(sorted(own.items()), key=lambda pair: pair[1], default=("", 0)) for own in counts]

    @property
    def purity(self) -> Term:
        return ratio(sum(count for _, count in self.majorities), len(self.labels))


def stages(start: Clustering, iterations: Iterator[Iteration]) -> Iterator[Stage]:
    before = start
    for number, one in enumerate(iterations, 1):
        after = Clustering(start.options, start.x, (one.clusters + 1).tolist(), one.centres, False, before, number)
        yield Stage(number, one, before, after)
        before = after


def iterations(working: Working, names: list[str], words: dict[str, str]) -> list[marks.Mark]:
    """For each iteration that changes something, its clusters and each centre's move."""
    x, start = working.start.x.tolist(), value_of(working.start.values)
    labels = [f"{words['cluster']} {cluster}" for cluster in working.start.numbers]
    panels = []
    for stage in working.drawn:
        old, new = places(list(stage.before.values), -0.3), places(list(stage.after.values), -0.7)
        trails = zip(zip(old[0], new[0], strict=True), zip(old[1], new[1], strict=True), strict=True)
        drawn = [
            marks.points(*old, words["old"], "grey", hollow=True, size=10, shape="X"),
            [marks.line(*trail, series="grey", style="solid") for trail in trails],
            marks.points(*new, words["new"], "ink", size=10, shape="X"),
            grouped(x, stage.iteration.clusters.tolist(), labels),
        ]
        panels.append(plane(drawn, [*x, *start], names[: len(x[0])], f"{words['iteration']} {stage.number}"))
    return panels
