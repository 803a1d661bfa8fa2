"""k nearest neighbours. One search, for the largest k, serves every k."""

from collections.abc import Sequence

import numpy as np

from mlreport.models.batch import Batch, Outcome
from mlreport.models.specs import Neighbours

SPARE = 4
"""Candidates kept beyond k, in case rounding has put near ties in the wrong order."""
CELLS = 2**18


def fit(models: Sequence[Neighbours], batch: Batch) -> list[Outcome]:
    """The mean of the neighbours' values, or each class's share of their votes."""
    ks = np.array([model.k for model in models])
    predictions = np.empty((len(ks), len(batch.X), batch.outputs, batch.points))
    _, spreads = batch.scale(batch.X)
    for one, (X, Y, size) in enumerate(zip(batch.X, batch.Y, batch.sizes, strict=True)):
        step, middle = max(CELLS // size, 64), np.partition(X[:, :size], size // 2)[:, size // 2, None]
        for first in range(0, batch.points, step):
            points = X[:, batch.start + first :][:, :step]
            near = nearest(X[:, :size], points, middle, spreads[one], ks.max())
            totals = Y.take(near, axis=1).cumsum(axis=2)[..., ks - 1]
            predictions[:, one, :, first : first + step] = (totals / ks).transpose(2, 0, 1)
    return [Outcome(own) for own in predictions]


def nearest(rows: np.ndarray, points: np.ndarray, middle: np.ndarray, spread: np.ndarray, k: int) -> np.ndarray:
    """(points, k): the rows nearest to each point once standardised, nearest first, and the earlier in a tie."""
    near = _shortlist((rows - middle) / spread, (points - middle) / spread, k + SPARE)
    distances = np.zeros(near.shape)
    for row, point, unit in zip(rows, points, spread, strict=True):
        distances += ((row.take(near) - point[:, None]) / unit) ** 2
    return _smallest(distances, near, rows.shape[1], k)


def _shortlist(rows: np.ndarray, points: np.ndarray, count: int) -> np.ndarray:
    """The nearest rows by ‖p − r‖² = ‖p‖² − 2p·r + ‖r‖², which is one quick matrix product, but rounds.

    Adding ‖p‖² again changes no order, and keeps the rounding of a distance of 0 in the last bits.
    """
    left = np.vstack([-2 * points, 2 * (points**2).sum(axis=0), np.ones(points.shape[1])])
    right = np.vstack([rows, np.ones(rows.shape[1]), (rows**2).sum(axis=0)])
    return _smallest(left.T @ right, np.arange(rows.shape[1]), rows.shape[1], count)


def _smallest(distances: np.ndarray, labels: np.ndarray, limit: int, count: int) -> np.ndarray:
    """The labels, all below `limit`, of the smallest distances in each row, in order. Overwrites `distances`.

    Positive floats sort as their bits do. So each label takes the place of its distance's last bits, and one plain
    sort of integers carries the labels along and lets them settle ties.
    """
    last_bits = 2 ** int(limit).bit_length() - 1
    keys = distances.view(np.int64)
    keys &= ~last_bits
    keys |= labels
    if 4 * count < keys.shape[1]:
        keys.partition(count, axis=1)
        keys = keys[:, :count]
    keys.sort(axis=1)
    return keys[:, :count] & last_bits
