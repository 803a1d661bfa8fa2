"""The best split of every node of a level, found together.

A split is judged by how much it lowers the squared error about the mean. For one-hot classes that error is the Gini
impurity, so one rule serves both tasks. If the errors on the left add up to L, those on the right add up to −L,
and the fall is L²/left + L²/right, which within a node goes as L² / (left × right).
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlreport.models.batch import child_seeds


class Table:
    """The training rows of all the fits end to end, as (features, rows), with each value's rank in its own fit."""

    def __init__(self, X: np.ndarray) -> None:
        order = X.argsort(axis=2)
        ordered = np.take_along_axis(X, order, axis=2)
        ranks = np.zeros(X.shape, dtype=np.uint32)
        np.put_along_axis(ranks, order[..., 1:], np.cumsum(ordered[..., 1:] > ordered[..., :-1], axis=2), axis=2)
        self.values = np.ascontiguousarray(X.transpose(1, 0, 2).reshape(X.shape[1], -1))
        self.ranks = np.ascontiguousarray(ranks.transpose(1, 0, 2).reshape(X.shape[1], -1))
        self.rank_bits = int(ranks.max()).bit_length()

    def at(self, feature: np.ndarray, row: np.ndarray) -> np.ndarray:
        return self.values.take(feature * self.values.shape[1] + row)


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
    def ends(self) -> np.ndarray:
        """The place of each node's last row."""
        return self.starts + self.sizes - 1

    @cached_property
    def node(self) -> np.ndarray:
        """Each row's node."""
        steps = np.zeros(len(self.row), dtype=np.intp)
        steps[self.starts[1:]] = 1
        return steps.cumsum()

    def each(self, values: np.ndarray) -> np.ndarray:
        """Each row's copy of a value for each node."""
        return values.take(self.node, axis=-1)

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Each node's total of a whole number for each row."""
        totals = values.cumsum().take(self.ends)
        totals[1:] -= totals[:-1].copy()
        return totals

    def max(self, values: np.ndarray) -> np.ndarray:
        """Each node's largest of a float, not negative, for each row. Such floats compare as their bits do."""
        return np.maximum.reduceat(values.view(np.int64), self.starts).view(float)

    def varies(self, values: np.ndarray) -> np.ndarray:
        """Whether each node's rows differ in any of their `values` (outputs, rows)."""
        changes = _before_change(values).max(axis=0)
        changes[self.ends] = False
        return self.sum(changes) > 0

    def places(self, nodes: np.ndarray) -> np.ndarray:
        """The places of the rows in the nodes marked."""
        return nodes.repeat(self.sizes).nonzero()[0]

    def only(self, nodes: np.ndarray) -> "Level":
        """The level with just the nodes marked."""
        if nodes.all():
            return self
        kept, nodes = self.places(nodes), nodes.nonzero()[0]
        return Level(self.row.take(kept), self.count.take(kept), self.sizes.take(nodes), self.seeds.take(nodes))


def best_splits(
    table: Table, level: Level, errors: np.ndarray, choices: int, min_leaf: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, Level]:
    """Which nodes can split, the feature and threshold of each that does, and the level below.

    Each node takes the features in a random order of its own, which also settles ties. It tries the first `choices`
    of them, and goes on to the next only if none of those can split it.
    """
    shuffled = _shuffled(level.seeds, len(table.values))
    feature, left, order = _search(table, level, errors, shuffled[:choices], min_leaf)
    for first in range(choices, len(shuffled), choices):
        if not (stuck := left == 0).any():
            break
        nodes, kept = level.only(stuck), level.places(stuck)
        drawn = shuffled[first : first + choices, stuck]
        feature[stuck], left[stuck], again = _search(table, nodes, errors.take(kept, axis=1), drawn, min_leaf)
        order[kept] = kept.take(again)
    splits = left > 0
    level = Level(level.row.take(order), level.count.take(order), level.sizes, level.seeds).only(splits)
    feature, left = feature[splits], left[splits]
    below, above = table.at(feature, level.row.take(level.starts + left - [[1], [0]]))
    middle = below / 2 + above / 2
    sizes, seeds = np.array([left, level.sizes - left]), child_seeds(level.seeds, np.array([[-1], [-2]]))
    children = Level(level.row, level.count, sizes.T.ravel(), seeds.T.ravel())
    return splits, feature, np.where(middle < above, middle, below), children


def _shuffled(seeds: np.ndarray, count: int) -> np.ndarray:
    """(count, seeds): the numbers below `count` in a random order for each seed."""
    if count == 1:
        return np.zeros((1, len(seeds)), dtype=np.int64)
    last_bits, numbers = 2 ** (count - 1).bit_length() - 1, np.arange(count)[:, None]
    keys = child_seeds(seeds, numbers).view(np.int64) & ~last_bits | numbers
    keys.sort(axis=0)
    return keys & last_bits


def _search(
    table: Table, level: Level, errors: np.ndarray, drawn: np.ndarray, min_leaf: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's best feature among those `drawn` (choices, nodes), and how many rows go left: 0 if none will do.

    Also the places of the rows, with each node's in order of that feature.
    """
    rows = len(level.row)
    order, apart = _ordered(table, level, drawn)
    gain = _gains(level, errors, order, min_leaf)
    gain *= apart
    enough = level.max(gain.max(axis=0)) * (1 - 1e-9)
    good = (gain >= level.each(enough)).ravel().nonzero()[0]
    first = np.full(len(enough), gain.size)
    np.minimum.at(first, level.node.take(good - good // rows * rows), good)
    choice = first // rows
    left = (first - choice * rows + 1 - level.starts) * (enough > 0)
    feature = drawn.take(choice * len(left) + np.arange(len(left)))
    return feature, left, order.take(level.each(choice * rows) + np.arange(rows))


def _ordered(table: Table, level: Level, drawn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(choices, rows): the places that put each node in order of each feature, and where the next value differs.

    It takes one sort of (node, rank, place in the node), packed in as short an integer as will hold them.
    """
    places = np.arange(len(level.row))
    if len(table.ranks) == 1:  # rows start in order of a lone feature, and splitting keeps them so
        return places[None], _before_change(table.ranks.take(level.row, axis=1))
    bits, starts = int(level.sizes.max()).bit_length(), level.each(level.starts)
    short = np.uint32 if len(level.sizes) << table.rank_bits + bits <= 2**32 else np.int64
    cells = level.each(drawn * table.ranks.shape[1])
    cells += level.row
    keys: np.ndarray = table.ranks.take(cells).astype(short, copy=False)
    keys <<= bits
    keys |= (level.node << table.rank_bits + bits | places - starts).astype(short)
    keys.sort(axis=1)
    order = np.bitwise_and(keys, 2**bits - 1, out=cells)
    order += starts
    keys >>= bits
    return order, _before_change(keys)


def _before_change(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the next in its row; false for the last."""
    changes = np.zeros(values.shape, dtype=bool)
    np.not_equal(values[:, :-1], values[:, 1:], out=changes[:, :-1])
    return changes


def _gains(level: Level, errors: np.ndarray, order: np.ndarray, min_leaf: int) -> np.ndarray:
    """(choices, rows): L² / (left × right) for a cut after each row, or 0 if a side would have too few rows."""

    def running(values: np.ndarray) -> np.ndarray:
        """Totals up to each row, from 0 in each node. Whole numbers add exactly, so nodes cannot disturb each other."""
        totals = values.take(order)
        totals.cumsum(axis=1, out=totals)
        before = totals[0].take(level.starts - 1)
        before[0] = 0
        totals -= level.each(before)
        return totals.astype(float)

    scale = 2.0**36 / np.maximum(level.max(np.abs(errors).max(axis=0)), 1e-290)
    gain: Any = 1  # not 0, which marks a cut that is not allowed
    for whole in (errors * level.each(scale)).astype(np.int64) * level.count:
        total = running(whole)
        total *= total
        total += gain
        gain = total
    left = running(level.count)
    weight = level.each(left[0].take(level.ends))
    weight[level.ends] = np.inf
    balance = weight - left
    balance *= left
    gain /= balance
    if min_leaf > 1:
        gain *= balance >= min_leaf * (weight - min_leaf)
    return gain
