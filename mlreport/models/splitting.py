"""The best split of every node of a level, found together.

A split is judged by how much it lowers the squared error about the mean. For one-hot classes that error is the Gini
impurity, so one rule serves both tasks. If the errors on the left add up to L, those on the right add up to −L,
and the fall is L²/left + L²/right, which within a node goes as L² / (left × right).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlreport.models.batch import scramble, uniform


class Table:
    """The training rows of all the fits end to end, as (features, rows), with each value's rank in its own fit."""

    def __init__(self, X: np.ndarray) -> None:
        order = X.argsort(axis=2)
        ordered = np.take_along_axis(X, order, axis=2)
        ranks = np.zeros(X.shape, dtype=np.int64)
        np.put_along_axis(ranks, order[..., 1:], np.cumsum(ordered[..., 1:] > ordered[..., :-1], axis=2), axis=2)
        self.values = X.transpose(1, 0, 2).reshape(X.shape[1], -1)
        self.ranks = np.ascontiguousarray(ranks.transpose(1, 0, 2).reshape(X.shape[1], -1))
        self.rank_bits = X.shape[2].bit_length()


@dataclass(frozen=True, eq=False)
class Level:
    """The rows in the nodes of one level, node after node."""

    row: np.ndarray
    count: np.ndarray
    """How often each row was drawn."""
    sizes: np.ndarray
    """The number of different rows in each node."""
    seeds: np.ndarray
    """Each node's seed."""

    @cached_property
    def starts(self) -> np.ndarray:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def weight(self) -> np.ndarray:
        """The number of rows in each node, repeats included."""
        return self.sum(self.count)

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Each node's total of a value for each row."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def each(self, values: np.ndarray) -> np.ndarray:
        """Each row's copy of a value for each node."""
        return values.repeat(self.sizes, axis=-1)

    def only(self, nodes: np.ndarray) -> tuple["Level", np.ndarray]:
        """The level with just the nodes marked, and the places of their rows."""
        kept = np.flatnonzero(self.each(nodes))
        return Level(self.row.take(kept), self.count.take(kept), self.sizes[nodes], self.seeds[nodes]), kept


def best_splits(
    table: Table, level: Level, errors: np.ndarray, wanted: np.ndarray, choices: int, min_leaf: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, Level]:
    """Which of the wanted nodes can split, the feature and threshold of each that does, and the level below.

    Each node takes the features in a random order of its own, which also settles ties. It tries the first `choices`
    of them, and goes on to the next only if none of those can split it.
    """
    features = len(table.values)
    feature, threshold = np.full(len(wanted), -1), np.zeros(len(wanted))
    for first in range(0, features, choices):
        trying = wanted & (feature < 0)
        if not trying.any():
            break
        nodes, kept = level.only(trying)
        drawn = uniform(nodes.seeds, features).argsort(axis=1)[:, first : first + choices].T
        feature[trying], threshold[trying] = _search(table, nodes, errors.take(kept, axis=1), drawn, min_leaf)
    splits = feature >= 0
    feature, threshold = feature[splits], threshold[splits]
    return splits, feature, threshold, _children(table, level.only(splits)[0], feature, threshold)


def _search(
    table: Table, level: Level, errors: np.ndarray, drawn: np.ndarray, min_leaf: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's best feature among those `drawn` (choices, nodes), or −1 if none will do, and its threshold."""
    nodes, rows, ends = np.arange(len(level.sizes)), len(level.row), level.starts + level.sizes - 1
    # One sort of (node, rank, place), packed in an integer, orders every node by every feature.
    bits = rows.bit_length()
    keys = table.ranks.take(level.each(drawn * table.ranks.shape[1]) + level.row)
    keys <<= bits
    keys |= level.each(nodes << (bits + table.rank_bits)) | np.arange(rows)
    keys.sort(axis=1)
    order = keys & (2**bits - 1)
    keys >>= bits

    def running(values: np.ndarray) -> np.ndarray:
        """Totals up to each row, from 0 in each node. Whole numbers add exactly, so nodes cannot disturb each other."""
        ordered = values.take(order)
        ordered[:, ends] -= level.sum(values)
        return ordered.cumsum(axis=1, out=ordered).astype(float)

    scale = 2.0**36 / np.maximum(np.maximum.reduceat(np.abs(errors).max(axis=0), level.starts), 1e-290)
    gain = sum(running(whole) ** 2 for whole in (errors * level.each(scale)).astype(np.int64) * level.count) + 1.0
    left = running(level.count)
    right = level.each(level.weight.astype(float)) - left
    allowed = (left >= min_leaf) & (right >= min_leaf)
    allowed[:, :-1] &= keys[:, 1:] != keys[:, :-1]
    gain *= allowed / np.maximum(left * right, 1)

    tops = np.maximum.reduceat(gain, level.starts, axis=1)
    enough = tops.max(axis=0) * (1 - 1e-9)
    choice = (tops >= enough).argmax(axis=0)
    good = np.flatnonzero(gain.take(level.each(choice * rows) + np.arange(rows)) >= level.each(enough))
    cut = good[np.searchsorted(good, level.starts)]
    feature = drawn[choice, nodes]
    below, above = (table.values[feature, level.row[order[choice, place]]] for place in (cut, cut + 1))
    middle = below / 2 + above / 2
    return np.where(enough > 0, feature, -1), np.where(middle < above, middle, below)


def _children(table: Table, level: Level, feature: np.ndarray, threshold: np.ndarray) -> Level:
    right = table.values[level.each(feature), level.row] > level.each(threshold)
    child = level.each(2 * np.arange(len(feature))) + right
    order = child.argsort(kind="stable")
    seeds = scramble(level.seeds[:, None], np.array([-1, -2])).ravel()
    return Level(level.row.take(order), level.count.take(order), np.bincount(child), seeds)
