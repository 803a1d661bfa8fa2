"""k nearest neighbours. One search, for the largest k, serves every k."""

from collections.abc import Iterator, Sequence

import numpy as np

from mlreport.models.batch import Batch, Outcome
from mlreport.models.specs import Neighbours

CELLS = 2**21
"""Rows × points to compare at a time."""
MANY_CELLS = 2**17
"""Rows × points at which it pays to search strips first."""
TILE = 64
"""How many points share a strip of rows."""


def fit(models: Sequence[Neighbours], batch: Batch) -> list[Outcome]:
    """The mean of the neighbours' values, or each class's share of their votes."""
    ks = np.array([model.k for model in models])
    predictions = np.empty((len(ks), len(batch.X), batch.outputs, batch.points))
    counted = (np.arange(ks.max())[:, None] < ks).astype(float)
    _, spreads = batch.scale(batch.X)
    for one, (X, Y, size) in enumerate(zip(batch.X, batch.Y, batch.sizes, strict=True)):
        for places, near in Search(X[:, :size], X[:, batch.start :], spreads[one], int(ks.max())).nearest():
            predictions[:, one][..., places] = (Y.take(near, axis=1) @ counted / ks).transpose(2, 0, 1)
    return [Outcome(own) for own in predictions]


class Search:
    """Finds each point's k nearest rows once standardised, in order, the earlier in a tie."""

    def __init__(self, rows: np.ndarray, points: np.ndarray, spread: np.ndarray, k: int) -> None:
        self.rows, self.points, self.spread, self.k = rows, points, spread, k
        self.ordered = np.sort(rows)
        middle = self.ordered[:, rows.shape[1] // 2, None]
        self.standard_rows, self.standard_points = (rows - middle) / spread, (points - middle) / spread
        repeats = (self.ordered[:, k:] == self.ordered[:, :-k]).any(axis=1).all()
        self.useful = _without_extra_copies(rows, k) if repeats else np.arange(rows.shape[1])

    def nearest(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The places of some points at a time, and their neighbours (points, k)."""
        (features, count), n = self.points.shape, len(self.useful)
        # Among evenly spread rows, k neighbours span about (k/n)^(1/features) of each feature's range.
        width = self.k + int(n * (2.5 * (self.k / n) ** (1 / features) + TILE / max(count, TILE)))
        waiting = np.ones(count, dtype=bool)
        if width < n / 2 and n * count >= MANY_CELLS:
            for places, near in self._within_strips(width):
                waiting[places] = False
                yield places, near
        for places in _blocks(np.flatnonzero(waiting), n):
            yield places, self._among(self.useful[None], places[None])[0]

    def _within_strips(self, width: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """As `nearest`, for the points whose neighbours lie within a strip of `width` rows.

        Rows and points are put in order of the feature with most values, and each tile of points searches the rows
        around it. No other row can be a neighbour if the k-th is nearer than both edges of the strip.
        """
        along = np.count_nonzero(np.diff(self.ordered), axis=1).argmax()
        rows = self.useful.take(self.rows[along].take(self.useful).argsort())
        edges = np.concatenate([[-np.inf], self.rows[along].take(rows), [np.inf]])
        for places in _blocks(self.points[along].argsort(), width):
            tiles = np.append(places, places[-1].repeat(-len(places) % TILE)).reshape(-1, TILE)
            x = self.points[along].take(tiles)
            start = np.clip(edges.searchsorted(x[:, TILE // 2, None]) - width // 2, 0, len(rows) - width)
            near, squares = self._among(rows.take(start + np.arange(width)), tiles)
            to_edge = np.minimum(x - edges.take(start), edges.take(start + width + 1) - x) / self.spread[along]
            sure = np.flatnonzero(to_edge.ravel() > 1.000001 * np.sqrt(squares))
            yield tiles.take(sure), near.take(sure, axis=0)

    def _among(self, strips: np.ndarray, tiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each point of each tile, its neighbours in that tile's strip of rows, and the k-th's squared distance."""
        of_strips, of_tiles = self.standard_rows.take(strips, axis=1), self.standard_points.take(tiles, axis=1)
        in_tiles, in_strips = _shortlist(of_strips, of_tiles, self.k)
        row, point, distances = strips.take(in_strips), tiles.take(in_tiles), np.zeros(len(in_tiles))
        for of_rows, of_points, unit in zip(self.rows, self.points, self.spread, strict=True):
            distances += ((of_rows.take(row) - of_points.take(point)) / unit) ** 2
        return _smallest(distances, row, np.bincount(in_tiles), self.rows.shape[1], self.k)


def _blocks(places: np.ndarray, rows: int) -> list[np.ndarray]:
    """The points in blocks of whole tiles, few enough to compare with this many rows at once."""
    step = max(CELLS // rows // TILE, 1) * TILE
    return [places[first : first + step] for first in range(0, len(places), step)]


def _without_extra_copies(rows: np.ndarray, k: int) -> np.ndarray:
    """The rows that can be neighbours: of many that are the same, only the first k."""
    order = np.lexsort(rows)
    ordered, useful = rows.take(order, axis=1), np.ones(len(order), dtype=bool)
    useful[order[k:]] = (ordered[:, k:] != ordered[:, :-k]).any(axis=0)
    return np.flatnonzero(useful)


def _shortlist(rows: np.ndarray, points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a point and a row of its tile, point after point, that are sure to include its k nearest such rows.

    Rows and points come as (features, tiles, number in a tile), and are counted through all the tiles.

    ‖p − r‖² = ‖p‖² − 2p·r + ‖r‖² is one matrix product, quick in single precision. Taking a little off the squares
    makes it too low however it rounds. With the rows dealt into groups, the k groups that come nearest show how far
    away the k-th nearest row can be, and any row beyond that is ruled out.
    """
    (features, tiles, n), count = rows.shape, points.shape[2]
    slack, squares = (features + 8) * 2.0**-23, (points**2).sum(axis=0)
    left = np.vstack([rows, np.ones((1, tiles, n)), [(1 - slack) * (rows**2).sum(axis=0)]], dtype=np.float32)
    right = np.vstack([-2 * points, [(1 - slack) * squares], np.ones((1, tiles, count))], dtype=np.float32)
    low, groups = left.transpose(1, 2, 0) @ right.transpose(1, 0, 2), min(4 * k + 8, n)
    closest = low[:, : n - n % groups].reshape(tiles, -1, groups, count).min(axis=1).mT.copy()
    closest.sort(axis=2)
    reach = (closest[..., k - 1] + 6 * slack * squares + 1e-30) / (1 - 4 * slack)
    cells = np.flatnonzero(~(low > reach[:, None].astype(np.float32)))
    row = cells // count
    point, bits = cells + (row // n - row) * count, (tiles * n).bit_length()
    pairs = np.sort(point << bits | row)
    return pairs >> bits, pairs & 2**bits - 1


def _smallest(
    distances: np.ndarray, labels: np.ndarray, counts: np.ndarray, limit: int, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """In each run of `counts`: the labels, all below `limit`, of the k smallest distances in order, and the k-th.

    Positive floats sort as their bits do. So each label takes the place of its distance's last bits, and one plain
    sort of integers carries the labels along and lets them settle ties.
    """
    last_bits = 2 ** limit.bit_length() - 1
    keys = np.full((len(counts), counts.max()), np.iinfo(np.int64).max)
    keys[np.arange(counts.max()) < counts[:, None]] = distances.view(np.int64) & ~last_bits | labels
    keys.sort(axis=1)
    return keys[:, :k] & last_bits, keys[:, k - 1].view(float)
