"""Decision trees, all grown together, a level at a time. One deep tree serves every `max_depth`."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from mlreport.models.batch import Batch, Outcome, magnitude
from mlreport.models.specs import Tree
from mlreport.models.splitting import Level, Table, best_splits


@dataclass(frozen=True, eq=False)
class Nodes:
    """The nodes at one depth of all the trees. The children of the i-th node that splits are 2i and 2i + 1."""

    value: np.ndarray
    """(outputs, nodes): the mean of the training rows that reach each node."""
    splits: np.ndarray
    """Which nodes split. The next two arrays have an entry for each that does."""
    feature: np.ndarray
    threshold: np.ndarray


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
        return isqrt(features) if classes else -(-features // 3)
    return features if model.features == "all" else min(model.features, features)


def grow(model: Tree, depth: int, batch: Batch, counts: np.ndarray, seeds: np.ndarray) -> list[Nodes]:
    """Split every node that is not yet pure, then their children, and so on."""
    table = Table(batch.X[..., : batch.rows])
    unit = magnitude(batch.Y).max()
    Y = batch.Y.transpose(1, 0, 2).reshape(batch.outputs, -1) / unit
    cells = np.flatnonzero(counts)
    node, row = np.divmod(cells, batch.rows)
    row += node // counts.shape[1] * batch.rows
    level = Level(row, counts.ravel()[cells].astype(np.int64), np.bincount(node), seeds.ravel())
    choices = candidates(model, batch.X.shape[1], batch.classes)
    levels: list[Nodes] = []
    while len(level.sizes):
        targets = Y.take(level.row, axis=1)
        mean = level.sum(targets * level.count) / level.weight
        # Of two classes, the second's share says it all.
        errors = (targets - level.each(mean))[-1 if batch.classes == 2 else 0 :]
        y = batch.y.ravel().take(level.row)
        mixed = level.sum(y != level.each(y.take(level.starts))) > 0
        wanted = mixed & (level.weight >= 2 * model.min_leaf) & (len(levels) < depth)
        splits, feature, threshold, level = best_splits(table, level, errors, wanted, choices, model.min_leaf)
        levels.append(Nodes(mean * unit, splits, feature, threshold))
    return levels


def descend(levels: list[Nodes], depths: list[int], points: np.ndarray, trees: int) -> list[np.ndarray]:
    """Send every point down every tree of its fit, and read off the nodes reached at each of `depths`."""
    fits, features, count = points.shape
    value = np.concatenate([nodes.value for nodes in levels], axis=1)
    # A leaf is its own left child, and sends every point left.
    left, offset, threshold = np.arange(value.shape[1]), np.zeros(value.shape[1], int), np.full(value.shape[1], np.inf)
    first = 0
    for nodes in levels:
        parents, first = first + np.flatnonzero(nodes.splits), first + len(nodes.splits)
        left[parents] = first + 2 * np.arange(len(parents))
        offset[parents], threshold[parents] = nodes.feature * count, nodes.threshold
    flat = points.ravel()
    place = np.repeat(np.arange(fits)[:, None] * features * count + np.arange(count), trees, axis=0).ravel()
    node = np.repeat(np.arange(fits * trees), count)
    reached, moving, depth, found = node.copy(), np.arange(len(node)), 0, {}
    for stop in sorted(set(depths)):
        while depth < min(stop, len(levels) - 1):
            node = left.take(node) + (flat.take(place + offset.take(node)) > threshold.take(node))
            depth += 1
            if depth % 4 == 0 and depth > 4:
                reached[moving] = node
                inner = np.flatnonzero(left.take(node) != node)
                moving, node, place = moving.take(inner), node.take(inner), place.take(inner)
        reached[moving] = node
        found[stop] = value.take(reached, axis=1).reshape(len(value), fits, trees, count).transpose(1, 2, 0, 3)
    return [found[stop] for stop in depths]
