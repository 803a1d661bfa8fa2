"""k nearest neighbours. One search, for the largest k, serves every k."""

from collections.abc import Iterator, Sequence

import numpy as np

from mlreport.models.batch import Batch, Outcome
from mlreport.models.specs import Neighbours

CELLS = 2**21
"""Rows × points to compare at a time."""


def fit(models: Sequence[Neighbours], batch: Batch) -> list[Outcome]:
    """The mean of the neighbours' values, or each class's share of their votes."""
    ks = np.array([model.k for model in models])
    predictions = np.empty((len(ks), len(batch.X), batch.outputs, batch.points))
    counted = (np.arange(ks.max())[:, None] < ks).astype(float)
    _, spreads = batch.scale(batch.X)
    for one, (X, Y, size) in enumerate(zip(batch.X, batch.Y, batch.sizes, strict=True)):
        for block, near in nearest(X[:, :size], X[:, batch.start :], spreads[one], ks.max()):
            predictions[:, one, :, block] = (Y.take(near, axis=1) @ counted / ks).transpose(2, 0, 1)
    return [Outcome(own) for own in predictions]


def nearest(rows: np.ndarray, points: np.ndarray, spread: np.ndarray, k: int) -> Iterator[tuple[slice, np.ndarray]]:
    """For each block of points, (points, k): the nearest rows once standardised, in order, the earlier in a tie."""
    n, useful = rows.shape[1], _without_extra_copies(rows, k)
    middle, step = np.partition(rows, n // 2)[:, n // 2, None], max(CELLS // len(useful), 64)
    standard = (rows.take(useful, axis=1) - middle) / spread
    for first in range(0, points.shape[1], step):
        block = slice(first, first + step)
        point, place = _shortlist(standard, (points[:, block] - middle) / spread, k)
        row, distances = useful.take(place), np.zeros(len(point))
        for of_rows, of_points, unit in zip(rows, points[:, block], spread, strict=True):
            distances += ((of_rows.take(row) - of_points.take(point)) / unit) ** 2
        yield block, _smallest(distances, row, np.bincount(point), n, k)


def _without_extra_copies(rows: np.ndarray, k: int) -> np.ndarray:
    """The rows that can be neighbours: of many that are the same, only the first k."""
    order = np.lexsort(rows)
    ordered, useful = rows.take(order, axis=1), np.ones(len(order), dtype=bool)
    useful[order[k:]] = (ordered[:, k:] != ordered[:, :-k]).any(axis=0)
    return np.flatnonzero(useful)


def _shortlist(rows: np.ndarray, points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a point and a row, point after point, that are sure to include each point's k nearest rows.

    ‖p − r‖² = ‖p‖² − 2p·r + ‖r‖² is one matrix product, quick in single precision. Taking a little off the squares
    makes it too low however it rounds. With the rows dealt into groups, the k groups that come nearest show how far
    away the k-th nearest row can be, and any row beyond that is ruled out.
    """
    (features, n), count = rows.shape, points.shape[1]
    slack, squares = (features + 8) * 2.0**-23, (points**2).sum(axis=0)
    left = np.vstack([rows, np.ones(n), (1 - slack) * (rows**2).sum(axis=0)], dtype=np.float32)
    right = np.vstack([-2 * points, (1 - slack) * squares, np.ones(count)], dtype=np.float32)
    low, groups = left.T @ right, min(4 * k + 8, n)
    closest = low[: n - n % groups].reshape(-1, groups, count).min(axis=0).T.copy()
    closest.sort(axis=1)
    reach = (closest[:, k - 1] + 6 * slack * squares + 1e-30) / (1 - 4 * slack)
    pairs = np.flatnonzero(~(low > reach.astype(np.float32)))
    row = pairs // count
    pairs = np.sort((pairs - row * count) * n + row)
    point = pairs // n
    return point, pairs - point * n


def _smallest(distances: np.ndarray, labels: np.ndarray, counts: np.ndarray, limit: int, k: int) -> np.ndarray:
    """The labels, all below `limit`, of the k smallest distances in each run of `counts`, in order.

    Positive floats sort as their bits do. So each label takes the place of its distance's last bits, and one plain
    sort of integers carries the labels along and lets them settle ties.
    """
    last_bits = 2 ** limit.bit_length() - 1
    keys = np.full((len(counts), counts.max()), np.iinfo(np.int64).max)
    keys[np.arange(counts.max()) < counts[:, None]] = distances.view(np.int64) & ~last_bits | labels
    keys.sort(axis=1)
    return keys[:, :k] & last_bits
