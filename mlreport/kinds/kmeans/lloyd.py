"""Lloyd's algorithm in exact arithmetic. Points are whole numbers over one denominator, which keeps it quick."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from operator import mul

import numpy as np

from mlreport.by_hand.inputs import whole_numbers

Points = list[list[Fraction]]


@dataclass
class Iteration:
    """Rows and clusters count from 1."""

    before: Points
    clusters: list[int]
    tied: list[int]
    """The rows with more than one nearest centre."""
    members: list[list[int]]
    totals: Points
    """The sum of each cluster's rows."""
    centres: Points
    jumps: dict[int, int]
    """For each empty cluster whose centre was put on a row, that row."""
    errors: list[Fraction]
    """Each cluster's sum of squared distances to its new centre."""


def squared_distance(one: list[Fraction], other: list[Fraction]) -> Fraction:
    return sum(((a - b) ** 2 for a, b in zip(one, other, strict=True)), Fraction(0))


def iterations(x: Points, centres: Points, farthest: bool) -> Iterator[Iteration]:
    """Assign each row to the first of its nearest centres and move the centres to the means, for ever."""
    tops, bottom = _whole(x)
    lengths = (tops * tops).sum(axis=1)
    while True:
        # ‖x − c‖² = ‖x‖² − 2x·c + ‖c‖², and ‖x‖² is the same for every centre.
        places, scale = _whole(centres)
        scores = (places * places).sum(axis=1) * bottom - 2 * scale * tops.dot(places.T)
        nearest = scores == scores.min(axis=1, keepdims=True)
        clusters = nearest.argmax(axis=1)
        members = [np.flatnonzero(clusters == cluster) for cluster in range(len(centres))]
        totals = [[Fraction(top, bottom) for top in tops[rows].sum(axis=0)] for rows in members]
        moved, errors = list(centres), [Fraction(0)] * len(centres)
        for cluster, (rows, total) in enumerate(zip(members, totals, strict=True)):
            if len(rows):
                moved[cluster] = [part / len(rows) for part in total]
                errors[cluster] = Fraction(lengths[rows].sum(), bottom**2) - sum(map(mul, total, moved[cluster]))
        empty = [cluster for cluster, rows in enumerate(members) if not len(rows)]
        jumps = dict(zip(empty, _outliers(x, moved, clusters), strict=False)) if farthest and empty else {}
        for cluster, row in jumps.items():
            moved[cluster] = x[row]
        yield Iteration(
            centres,
            (clusters + 1).tolist(),
            (np.flatnonzero(nearest.sum(axis=1) > 1) + 1).tolist(),
            [(rows + 1).tolist() for rows in members],
            totals,
            moved,
            {cluster + 1: row + 1 for cluster, row in jumps.items()},
            errors,
        )
        centres = moved


def _whole(points: Points) -> tuple[np.ndarray, int]:
    tops, bottom = whole_numbers(list(chain(*points)))
    return np.array(tops, dtype=object).reshape(len(points), -1), bottom


def _outliers(x: Points, centres: Points, clusters: np.ndarray) -> list[int]:
    """The rows that are not on their own centre, farthest first."""
    gaps = [squared_distance(row, centres[cluster]) for row, cluster in zip(x, clusters, strict=True)]
    return sorted((row for row, gap in enumerate(gaps) if gap), key=lambda row: -gaps[row])
