"""The usual teaching sets. Each knows the true function behind its rows, so that bias and noise can be told apart."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mlreport.data.task import Task

GRID_POINTS = 400
RANDOM_POINTS = 4000

Shape = int | tuple[int, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Generator(ABC):
    """A distribution of rows, seen through the features in `keep`.

    X always has just those columns. `truth` is the best prediction from them alone, and whatever the
    features left out would have explained counts as noise.
    """

    name: str
    names: tuple[str, ...]
    """Every feature: those that bear on the target, then the irrelevant ones."""
    keep: tuple[int, ...]
    noise: float
    """The standard deviation of the noise that is added."""
    formula: str = ""
    """The rule in LaTeX, for regression."""
    classes: tuple[str, ...] = ()

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def noise_variance(self) -> float | None:
        """The mean squared error of `truth`; None for classes."""
        return None

    def select(self, features: Sequence[str]) -> Self:
        """The same distribution, seen through these features."""
        return replace(self, keep=tuple(self.names.index(name) for name in features))

    def draw(self, rng: np.random.Generator, shape: Shape) -> tuple[np.ndarray, np.ndarray]:
        """Fresh rows: X of (*shape, d) and y of `shape`, such as (resamples, n)."""
        X, y = self._draw_all(rng, (shape,) if isinstance(shape, int) else tuple(shape))
        return X[..., list(self.keep)], y

    def probe(self, rng: np.random.Generator) -> np.ndarray:
        """Points to score on, (m, d). A plain mean over them estimates the mean over the distribution of x."""
        return self.draw(rng, RANDOM_POINTS)[0]

    @abstractmethod
    def truth(self, X: np.ndarray) -> np.ndarray:
        """For X of (…, d): the mean of y, (…); or for classes the probability of each, (…, K)."""

    @abstractmethod
    def _draw_all(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Surface(Generator):
    """y is a sum of one term for each relevant feature, plus noise. Features are uniform on [−1, 1]."""

    terms: Sequence[Callable[[np.ndarray], np.ndarray]]

    @property
    def noise_variance(self) -> float:
        return self.noise**2 + self._left_out()[1]

    def truth(self, X: np.ndarray) -> np.ndarray:
        y = np.full(X.shape[:-1], self._left_out()[0])
        for column, feature in enumerate(self.keep):
            if feature < len(self.terms):
                y += self.terms[feature](X[..., column])
        return y

    def probe(self, rng: np.random.Generator) -> np.ndarray:
        return (2 * _midpoints(GRID_POINTS) - 1)[:, None] if len(self.keep) == 1 else super().probe(rng)

    def _draw_all(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        # Irrelevant features are drawn last, so that adding some leaves the other columns as they were.
        X = rng.uniform(-1, 1, (*shape, len(self.terms)))
        y = self.noise * rng.standard_normal(shape) + sum(term(X[..., j]) for j, term in enumerate(self.terms))
        irrelevant = rng.uniform(-1, 1, (*shape, len(self.names) - len(self.terms)))
        return np.concatenate([X, irrelevant], axis=-1), y

    def _left_out(self) -> tuple[float, float]:
        """The mean and variance of the terms whose features are not kept."""
        terms = [term for feature, term in enumerate(self.terms) if feature not in self.keep]
        if not terms:
            return 0.0, 0.0
        x, weights = np.polynomial.legendre.leggauss(256)
        values = np.array([term(x) for term in terms])
        means = values @ weights / 2
        return float(means.sum()), float(((values - means[:, None]) ** 2 @ weights / 2).sum())


@dataclass(frozen=True, eq=False, kw_only=True)
class Clouds(Generator):
    """A row of class k is the point `path(k, t)`, for t uniform on [0, 1), plus normal noise on each feature."""

    shares: np.ndarray
    path: Callable[[np.ndarray, np.ndarray], np.ndarray]
    stops: int
    """How many even values of t stand for the whole path in `truth`."""

    def truth(self, X: np.ndarray) -> np.ndarray:
        """Bayes' rule, each class's density being a mean of normal densities along its path."""
        log_joint = np.full((*X.shape[:-1], len(self.shares)), -np.inf)
        for k, share in enumerate(self.shares):
            points = self.path(np.full(self.stops, k), _midpoints(self.stops))
            columns = [column for column, feature in enumerate(self.keep) if feature < points.shape[1]]
            seen = X[..., columns]
            for point in points[:, [self.keep[column] for column in columns]]:
                log_density = -((seen - point) ** 2).sum(axis=-1) / (2 * max(self.noise, 1e-6) ** 2)
                log_joint[..., k] = np.logaddexp(log_joint[..., k], log_density + np.log(share))
        joint = np.exp(np.maximum(log_joint - log_joint.max(axis=-1, keepdims=True), -700))
        return joint / joint.sum(axis=-1, keepdims=True)

    def _draw_all(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        # Systematic sampling gives each set of rows its classes in their shares, to the nearest row.
        quantiles = (np.arange(shape[-1]) + rng.random((*shape[:-1], 1))) / shape[-1]
        y = rng.permuted(np.searchsorted(np.cumsum(self.shares)[:-1], quantiles, side="right"), axis=-1)
        points = self.path(y, rng.random(shape))
        X = points + self.noise * rng.standard_normal(points.shape)
        irrelevant = rng.standard_normal((*shape, len(self.names) - X.shape[-1]))
        return np.concatenate([X, irrelevant], axis=-1), y


def _midpoints(count: int) -> np.ndarray:
    """The middles of `count` equal parts of [0, 1]."""
    return (np.arange(count) + 0.5) / count
