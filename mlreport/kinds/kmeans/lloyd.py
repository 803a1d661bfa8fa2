"""Lloyd's algorithm. Its two rules run on plain numbers and on terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.by_hand.inputs import whole_numbers
from mlreport.working import mean


def costs(x: np.ndarray, centre: np.ndarray, distance: str) -> Any:
    """For each example, its squared Euclidean distance or its Manhattan distance from a centre."""
    return ((x - centre) ** 2 if distance == "euclidean" else abs(x - centre)).sum(axis=-1)


def middle(members: np.ndarray, average: str) -> np.ndarray:
    if average == "median":
        count = len(members)
        members = np.sort(members, axis=0)[(count - 1) // 2 : count // 2 + 1]
    return mean(members) if len(members) > 1 else members[0]


@dataclass
class Iteration:
    """Rows and clusters count from 0."""

    before: np.ndarray
    clusters: np.ndarray
    tied: list[int]  # the rows with more than one nearest centre
    centres: np.ndarray
    jumps: dict[int, int]  # for each empty cluster whose centre was put on a row, that row
    objective: Fraction  # about the new centres

    def members(self, cluster: int) -> list[int]:
        return np.flatnonzero(self.clusters == cluster).tolist()


class Lloyd:
    def __init__(self, x: np.ndarray, options: Any) -> None:
        self.x, self.options = x, options
        self._whole_x, self._scale = _whole(x)

    def all_costs(self, centres: np.ndarray) -> tuple[np.ndarray, int]:
        """By row and centre, as whole numbers over one denominator, which are far quicker than fractions."""
        whole_centres, scale = _whole(centres)
        x, distance = self._whole_x * scale, self.options.distance
        columns = [costs(x, centre * self._scale, distance) for centre in whole_centres]
        return np.stack(columns, axis=1), (scale * self._scale) ** (2 if distance == "euclidean" else 1)

    def moved(self, centres: np.ndarray, clusters: np.ndarray) -> np.ndarray:
        """The centre of each cluster. That of an empty one stays."""
        groups = [self.x[clusters == cluster] for cluster in range(len(centres))]
        pairs = zip(groups, centres, strict=True)
        return np.array([middle(own, self.options.average) if len(own) else old for own, old in pairs])

    def iterations(self, centres: np.ndarray) -> Iterator[Iteration]:
        """Assign each row to the first of its nearest centres, and move the centres, for ever."""
        table, _ = self.all_costs(centres)
        while True:
            nearest = table == table.min(axis=1, keepdims=True)
            clusters = nearest.argmax(axis=1)
            moved = self.moved(centres, clusters)
            table, denominator = self.all_costs(moved)
            own = table[np.arange(len(clusters)), clusters]
            empty = sorted(set(range(len(centres))) - set(clusters)) if self.options.empty == "farthest" else []
            outliers = sorted(np.flatnonzero(own).tolist(), key=lambda row: -own[row]) if empty else []
            jumps = dict(zip(empty, outliers, strict=False))
            if jumps:
                moved[list(jumps)] = self.x[list(jumps.values())]
                table, _ = self.all_costs(moved)
            tied = np.flatnonzero(nearest.sum(axis=1) > 1).tolist()
            yield Iteration(centres, clusters, tied, moved, jumps, Fraction(own.sum(), denominator))
            centres = moved

    def farthest_first(self, centres: np.ndarray, k: int) -> list[int]:
        """Rows to add as centres: each time, the one that is farthest from its nearest centre so far."""
        rows: list[int] = []
        while len(centres) + len(rows) < k:
            rows.append(int(self.all_costs(np.array([*centres, *self.x[rows]]))[0].min(axis=1).argmax()))
        return rows

    def best_partition(self, k: int) -> np.ndarray:
        """The clusters with the least objective, by trying every subset as the cluster of the first row left."""
        count = len(self.x)
        rows_of = [[row for row in range(count) if subset >> row & 1] for subset in range(2**count)]
        groups = (self.x[rows] for rows in rows_of[1:])
        alone = [0, *(costs(own, middle(own, self.options.average), self.options.distance).sum() for own in groups)]
        alone, _ = whole_numbers(list(map(Fraction, alone)))
        best = [(cost, [subset]) for subset, cost in enumerate(alone)]
        for _ in range(min(k, count) - 1):
            best = [
                min([best[subset], *_splits(subset, alone, best)], key=lambda one: one[0]) for subset in range(2**count)
            ]
        clusters = np.zeros(count, dtype=int)
        for cluster, subset in enumerate(best[-1][1]):
            clusters[rows_of[subset]] = cluster
        return clusters


def _splits(subset: int, alone: list[int], best: list[tuple[int, list[int]]]) -> Iterator[tuple[int, list[int]]]:
    """Each way to give a subset's first row a cluster, with the best partition of the rest."""
    others = rest = subset & (subset - 1)
    while rest:
        yield alone[subset ^ rest] + best[rest][0], [subset ^ rest, *best[rest][1]]
        rest = (rest - 1) & others


def _whole(points: np.ndarray) -> tuple[np.ndarray, int]:
    numerators, denominator = whole_numbers(list(points.flat))
    return np.array(numerators, dtype=object).reshape(points.shape), denominator
