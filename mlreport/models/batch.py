"""Many fits held as one array, so that numpy does them together.

Arrays are indexed [fit, feature, row]: as in many lectures, each example is a column, and a layer is `W @ X`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample


@dataclass(frozen=True, eq=False)
class Batch:
    """Training sets, padded to one length, each followed by the points at which it is to predict."""

    X: np.ndarray
    """(fits, features, training rows + further points)."""
    y: np.ndarray
    """(fits, training rows): values, or class indices."""
    sizes: np.ndarray
    """(fits,): how many of the training rows are real. The rest repeat real ones, and must not count."""
    seeds: np.ndarray
    """(fits,): each fit's own seed, so that its result does not depend on the others in the batch."""
    labels: tuple[str, ...]
    """The classes that `y` indexes; empty for regression."""
    start: int
    """Predictions are wanted from this column of X on: 0 to include the training rows."""
    sample: Sample
    """Where the rows and features come from."""
    origins: np.ndarray
    """(fits, training rows): each row's index in the sample."""
    columns: np.ndarray
    """(fits, features): each feature's index in the sample, or −1 for a column of zeros that pads."""
    with_scores: bool = False
    """Whether a lone fit of a user's estimator is to give its `Scores` too."""
    decisions: bool = False
    """Whether only the predicted class matters. A user's estimator then gives all the probability to its choice."""

    @property
    def classes(self) -> int:
        """The number of classes; 0 for regression."""
        return len(self.labels)

    @property
    def rows(self) -> int:
        return self.y.shape[1]

    @property
    def outputs(self) -> int:
        return self.classes or 1

    @property
    def points(self) -> int:
        return self.X.shape[2] - self.start

    @cached_property
    def real(self) -> np.ndarray:
        """(fits, 1, training rows): 1 for a real row and 0 for padding."""
        return (np.arange(self.rows) < self.sizes[:, None, None]).astype(float)

    @cached_property
    def Y(self) -> np.ndarray:
        """(fits, outputs, training rows): the values, or the classes one-hot."""
        y = self.y[:, None]
        return (y == np.arange(self.classes)[:, None]).astype(float) if self.classes else y

    def only(self, fits: np.ndarray | slice) -> Self:
        by_fit = ("X", "y", "sizes", "seeds", "origins", "columns")
        return replace(self, **{name: getattr(self, name)[fits] for name in by_fit})

    def mean(self, A: np.ndarray) -> np.ndarray:
        """(fits, features, 1): the mean over each fit's training rows."""
        return A[..., : self.rows] @ self.real.mT / self.sizes[:, None, None]

    def scale(self, A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and sample standard deviation over the training rows. A constant gets inf, so it scales to 0."""
        unit = magnitude(A[..., : self.rows])
        shifted = (A[..., : self.rows] - A[..., :1]) / unit  # so a constant is exactly 0, and no square overflows
        mean = self.mean(shifted)
        sizes = self.sizes[:, None, None]
        spread = np.sqrt(self.mean((shifted - mean) ** 2) * sizes / np.maximum(sizes - 1, 1))
        return A[..., :1] + mean * unit, np.where(spread > 1e-15, spread * unit, np.inf)

    def imputed(self) -> Self:
        """With each missing value filled by the mean of that feature over the fit's training rows."""
        missing = np.isnan(self.X)
        if not missing.any():
            return self
        known = self.mean(~missing)
        means = self.mean(np.where(missing, 0, self.X)) / np.where(known > 0, known, 1)
        seen = self.X[..., : self.rows]
        # Keep each mean within the values seen, or rounding would make a constant feature vary.
        means = np.fmin(np.fmax(means, np.fmin.reduce(seen, 2, keepdims=True)), np.fmax.reduce(seen, 2, keepdims=True))
        return replace(self, X=np.where(missing, means, self.X))


class Scores(NamedTuple):
    """What a classifier ranks examples by."""

    scale: Literal["probability", "decision_function"]
    values: np.ndarray
    """(points, classes): the higher, the more it favours that class."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one model made of a batch."""

    predictions: np.ndarray
    """(fits, outputs, points): one value, or a probability for each class."""
    converged: np.ndarray | bool = True
    """(fits,)."""
    weights: np.ndarray | None = None
    """(fits, units, 1 + columns), bias first, in the data's own units."""
    scores: Scores | None = None


def magnitude(A: np.ndarray) -> np.ndarray:
    """A power of two near the largest size along the last axis. Dividing by it changes units without rounding."""
    largest = np.maximum(A.max(axis=-1, keepdims=True), -A.min(axis=-1, keepdims=True))
    return np.ldexp(0.5, np.frexp(largest)[1])


def fit_seeds(seed: int, count: int) -> np.ndarray:
    return child_seeds(np.array([seed_for(seed, "fits")], dtype=np.uint64), np.arange(count))


def child_seeds(seeds: np.ndarray, salt: np.ndarray | int) -> np.ndarray:
    """Fresh random 64-bit numbers that depend on a seed and a salt alone (the SplitMix64 generator)."""
    z = seeds + (np.atleast_1d(salt).astype(np.uint64) + 1) * 0x9E3779B97F4A7C15
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB
    return z ^ (z >> 31)


def uniform(seeds: np.ndarray, count: int) -> np.ndarray:
    """(…, count): the first numbers in [0, 1) of each seed's stream."""
    return (child_seeds(seeds[..., None], np.arange(count)) >> 11).view(np.int64) * 2.0**-53
