"""Decision trees, all grown together, a level at a time. One deep tree serves every `max_depth`."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from mlreport.models.batch import Batch, Outcome, magnitude
from mlreport.models.specs import Tree
from mlreport.models.splitting import Level, Table, best_splits
from mlreport.models.units import output_rows

PAIRS = 2**16
"""Trees × points to send down at a time: few enough to stay in the processor's cache."""
NONE = np.arange(0)


class Nodes(NamedTuple):
    """The nodes at one depth of all the trees. The children of the i-th node that splits are 2i and 2i + 1."""

    value: np.ndarray
    """(outputs, nodes): the mean of the training rows that reach each node."""
    parents: np.ndarray = NONE
    """The places of the nodes that split. The next two arrays have an entry for each."""
    feature: np.ndarray = NONE
    threshold: np.ndarray = NONE


def fit(models: Sequence[Tree], batch: Batch) -> list[Outcome]:
    return [Outcome(own[:, 0]) for own in fit_many(models, batch, batch.real, batch.seeds[:, None])]


def fit_many(models: Sequence[Tree], batch: Batch, counts: np.ndarray, seeds: np.ndarray) -> list[np.ndarray]:
    """Each model's predictions (fits, trees, outputs, points). `counts` says how often each tree sees each row."""
    depths = [batch.rows if model.max_depth is None else model.max_depth for model in models]
    levels = grow(models[0], max(depths), batch, counts, seeds)
    return descend(levels, depths, batch.X[..., batch.start :], counts.shape[1])


def candidates(model: Tree, features: int, classes: int) -> int:
    """How many features each split chooses among."""
    if model.features == "auto":
        # A third, but two of three features: trying only one can leave a forest worse than a single tree.
        return isqrt(features) if classes else max(-(-features // 3), min(2, features - 1))
    return features if model.features == "all" else min(model.features, features)


def grow(model: Tree, depth: int, batch: Batch, counts: np.ndarray, seeds: np.ndarray) -> list[Nodes]:
    """Split every node that is not yet pure, then their children, and so on."""
    table = Table(batch.X[..., : batch.rows])
    unit = magnitude(batch.Y).max()
    Y = output_rows(batch.Y).transpose(1, 0, 2).reshape(-1, batch.y.size) / unit
    level = _roots(batch, counts, seeds)
    choices = candidates(model, batch.X.shape[1], batch.classes)
    levels: list[Nodes] = []
    while len(level.sizes):
        targets = Y.take(level.row, axis=1)
        mean, mixed = targets.take(level.starts, axis=1), level.varies(targets)  # a pure node's mean is any of its rows
        level, places = level.only(mixed), np.flatnonzero(mixed)
        targets, weight = Y.take(level.row, axis=1), level.sum(level.count)
        mean[:, places] = np.add.reduceat(targets * level.count, level.starts, axis=1) / weight
        value = np.vstack([1 - mean, mean]) if batch.classes == 2 else mean * unit
        wanted = (weight >= 2 * model.min_leaf) & (len(levels) < depth)
        if not wanted.any():
            return [*levels, Nodes(value)]
        if not wanted.all():
            level, places, targets = level.only(wanted), places[wanted], targets.take(level.places(wanted), axis=1)
        errors = targets - level.each(mean.take(places, axis=1))
        splits, feature, threshold, level = best_splits(table, level, errors, choices, model.min_leaf)
        levels.append(Nodes(value, places[splits], feature, threshold))
    return levels


def _roots(batch: Batch, counts: np.ndarray, seeds: np.ndarray) -> Level:
    """A node for each tree, with the rows that it drew. They start in order of the feature, if there is only one."""
    rows = np.arange(batch.y.size).reshape(-1, 1, batch.rows)  # in the table, where the fits lie end to end
    if batch.X.shape[1] == 1:
        order = batch.X[..., : batch.rows].argsort(axis=2, kind="stable")
        rows, counts = np.take_along_axis(rows, order, axis=2), np.take_along_axis(counts, order, axis=2)
    drawn, sizes = np.flatnonzero(counts > 0), np.count_nonzero(counts, axis=2).ravel()
    row = rows.repeat(counts.shape[1], axis=1).take(drawn)
    return Level(row, counts.take(drawn).astype(np.int64), sizes, seeds.ravel())


def descend(levels: list[Nodes], depths: list[int], points: np.ndarray, trees: int) -> list[np.ndarray]:
    """Send every point down every tree of its fit, and read off the nodes reached at each of `depths`."""
    fits, features, count = points.shape
    value = np.concatenate([nodes.value for nodes in levels], axis=1)
    # A leaf is its own left child, and sends every point left.
    left, offset, threshold = np.arange(value.shape[1]), np.zeros(value.shape[1], int), np.full(value.shape[1], np.inf)
    first = 0
    for nodes in levels:
        parents, first = first + nodes.parents, first + nodes.value.shape[1]
        left[parents] = first + 2 * np.arange(len(parents))
        offset[parents], threshold[parents] = nodes.feature * count, nodes.threshold
    flat, stops = points.ravel(), sorted(set(depths))

    def walk(start: np.ndarray, place: np.ndarray, steps: int) -> np.ndarray:
        """The nodes reached from `start` by the points whose first features are at `place` in `flat`."""
        reached, node, moving = np.empty_like(start), start, np.arange(len(start))
        for step in range(steps):
            cells = offset.take(node)
            cells += place
            above, node = node, left.take(node)
            node += flat.take(cells) > threshold.take(above)
            if step % 2 == 0:
                continue
            moved = node != above
            if np.count_nonzero(moved) <= 0.6 * len(node):  # on every other step, set aside the points at leaves
                reached[moving], rest = node, np.flatnonzero(moved)
                moving, node, place = moving.take(rest), node.take(rest), place.take(rest)
                if not len(rest):
                    break
        reached[moving] = node
        return reached

    found = np.empty((len(stops), len(value), fits * trees, count))
    for roots in np.array_split(np.arange(fits * trees), min(found[0, 0].size // PAIRS + 1, fits * trees)):
        node, place = roots.repeat(count), ((roots // trees * features * count)[:, None] + np.arange(count)).ravel()
        for own, (depth, stop) in zip(found, pairwise([0, *stops]), strict=True):
            node = walk(node, place, min(stop, len(levels) - 1) - depth)
            own[:, roots[0] : roots[-1] + 1] = value.take(node, axis=1).reshape(len(value), len(roots), count)
    by_stop = found.reshape(len(stops), len(value), fits, trees, count).transpose(0, 2, 3, 1, 4)
    return [by_stop[stops.index(depth)] for depth in depths]
