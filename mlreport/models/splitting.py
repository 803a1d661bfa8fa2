"""The best split of every node of a level, found together.

A split is judged by how much it lowers the squared error about the mean. For one-hot classes that error is the Gini
impurity, so one rule serves both tasks. If the errors on the left add up to L, those on the right add up to −L,
and the fall is L²/left + L²/right, which within a node goes as L² / (left × right).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlreport.models.batch import scramble


class Table:
    """The training rows of all the fits end to end, as (features, rows), with each value's rank in its own fit."""

    def __init__(self, X: np.ndarray) -> None:
        order = X.argsort(axis=2)
        ordered = np.take_along_axis(X, order, axis=2)
        ranks = np.zeros(X.shape, dtype=np.int64)
        np.put_along_axis(ranks, order[..., 1:], np.cumsum(ordered[..., 1:] > ordered[..., :-1], axis=2), axis=2)
        self.values = np.ascontiguousarray(X.transpose(1, 0, 2).reshape(X.shape[1], -1))
        self.ranks = np.ascontiguousarray(ranks.transpose(1, 0, 2).reshape(X.shape[1], -1))
        self.rank_bits = X.shape[2].bit_length()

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
    def node(self) -> np.ndarray:
        """Each row's node."""
        return np.bincount(self.starts[1:], minlength=len(self.row)).cumsum()

    @cached_property
    def weight(self) -> np.ndarray:
        """The number of rows in each node, repeats included."""
        return self.sum(self.count)

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Each node's total: of whole numbers (rows,), or of floats (outputs, rows)."""
        if values.dtype == float:
            return np.array([np.bincount(self.node, own) for own in values])
        return np.diff(values.cumsum().take(self.starts + self.sizes - 1), prepend=0)

    def each(self, values: np.ndarray) -> np.ndarray:
        """Each row's copy of a value for each node."""
        return values.take(self.node, axis=-1)

    def only(self, nodes: np.ndarray) -> tuple["Level", np.ndarray]:
        """The level with just the nodes marked, and the places of their rows."""
        kept = np.flatnonzero(self.each(nodes))
        if len(kept) == len(self.row):
            return self, kept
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
    level, kept = level.only(wanted)
    errors, places = errors.take(kept, axis=1), np.flatnonzero(wanted)
    for first in range(0, features, choices):
        stuck = feature.take(places) < 0
        if not stuck.any():
            break
        (nodes, kept), trying = level.only(stuck), places[stuck]
        drawn = _shuffled(nodes.seeds, features)[first : first + choices]
        feature[trying], threshold[trying] = _search(table, nodes, errors.take(kept, axis=1), drawn, min_leaf)
    splits = feature >= 0
    feature, threshold = feature[splits], threshold[splits]
    return splits, feature, threshold, _children(table, level.only(splits.take(places))[0], feature, threshold)


def _shuffled(seeds: np.ndarray, count: int) -> np.ndarray:
    """(count, seeds): the numbers below `count` in a random order for each seed."""
    last_bits = 2 ** (count - 1).bit_length() - 1
    keys = scramble(seeds[:, None], np.arange(count)).view(np.int64) & ~last_bits | np.arange(count)
    return np.sort(keys, axis=1).T & last_bits


def _search(
    table: Table, level: Level, errors: np.ndarray, drawn: np.ndarray, min_leaf: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's best feature among those `drawn` (choices, nodes), or −1 if none will do, and its threshold."""
    nodes, rows, ends = np.arange(len(level.sizes)), len(level.row), level.starts + level.sizes - 1
    # One sort of (node, rank, place), packed in an integer, orders every node by every feature.
    bits = rows.bit_length()
    keys = table.ranks.take(level.each(drawn * table.ranks.shape[1]) + level.row)
    keys <<= bits
    keys |= level.node << (bits + table.rank_bits) | np.arange(rows)
    keys.sort(axis=1)
    order = keys & (2**bits - 1)
    keys >>= bits

    def running(values: np.ndarray) -> np.ndarray:
        """Totals up to each row, from 0 in each node. Whole numbers add exactly, so nodes cannot disturb each other."""
        ordered = values.take(order)
        ordered[:, ends] -= level.sum(values)
        return ordered.cumsum(axis=1).astype(float)

    scale = 2.0**36 / np.maximum(np.maximum.reduceat(np.abs(errors).max(axis=0), level.starts), 1e-290)
    gain = np.ones(keys.shape)  # not 0, which marks a cut that is not allowed
    for whole in (errors * level.each(scale)).astype(np.int64) * level.count:
        total = running(whole)
        gain += np.square(total, out=total)
    left, weight = running(level.count), level.each(level.weight.astype(float))
    balance = weight - left
    balance *= left
    allowed = balance >= min_leaf * (weight - min_leaf)  # both sides have `min_leaf` rows
    allowed[:, :-1] &= keys[:, 1:] != keys[:, :-1]
    balance[:, ends] = 1
    gain /= balance
    gain *= allowed

    tops = np.maximum.reduceat(gain, level.starts, axis=1)
    enough = tops.max(axis=0) * (1 - 1e-9)
    choice = (tops >= enough).argmax(axis=0)
    good = np.flatnonzero(gain.take(level.each(choice * rows) + np.arange(rows)) >= level.each(enough))
    cut = np.full(len(nodes), rows)
    np.minimum.at(cut, level.node.take(good), good)
    feature = drawn[choice, nodes]
    below, above = table.at(feature, level.row.take(order.take(choice * rows + cut + [[0], [1]])))
    middle = below / 2 + above / 2
    return np.where(enough > 0, feature, -1), np.where(middle < above, middle, below)


def _children(table: Table, level: Level, feature: np.ndarray, threshold: np.ndarray) -> Level:
    right = table.at(level.each(feature), level.row) > level.each(threshold)
    child = 2 * level.node + right
    order = np.sort(child << 32 | np.arange(len(child))) & (2**32 - 1)
    seeds = scramble(level.seeds[:, None], np.array([-1, -2])).ravel()
    return Level(level.row.take(order), level.count.take(order), np.bincount(child), seeds)
