"""A smooth surface over a plane: kernel ridge regression, in which the data decide how much each feature matters.

The kernel is size · exp(−Σ relevanceⱼ (xⱼ − x′ⱼ)² / 2) + tilt · x·x′ / d, with noise on its diagonal.
"""

from typing import NamedTuple

import numpy as np

STEPS = 20


class Kernel(NamedTuple):
    relevance: np.ndarray
    size: float
    tilt: float
    noise: float


def tune(X: np.ndarray, Y: np.ndarray) -> Kernel:
    """Climb a Gaussian process's likelihood of Y, in steps that grow while a slope keeps its sign."""
    (rows, d), Y = X.shape, (Y - Y.mean(axis=1, keepdims=True)) / (Y.std(axis=1).mean() or 1)
    logs, plane = np.array([*[-np.log(d)] * d, 0, -1, -1]), X @ X.T / d
    step, last = np.full(d + 3, 0.5), np.zeros(d + 3)
    for _ in range(STEPS):
        relevance, (size, tilt, noise) = np.exp(logs[:d]), np.exp(logs[d:])
        A = X * relevance**0.5
        surface = size * _closeness(A, A)
        inverse = np.linalg.inv(surface + tilt * plane + noise * np.eye(rows))
        weights = Y @ inverse
        W = weights.T @ weights - len(Y) * inverse  # twice the slope in each entry of the kernel
        M = W * surface
        by_feature = (A * (M @ A)).sum(axis=0) - M.sum(axis=0) @ A**2
        by_feature -= relevance / (relevance + 0.05) + relevance**0.5 / 5  # a feature has to earn its place
        sign = np.sign(np.round([*by_feature, M.sum(), tilt * (W * plane).sum(), noise * W.trace()], 6))
        step = np.minimum(step * np.where(sign * last < 0, 0.5, 1.2), 1.2)
        logs, last = (logs + sign * step).clip(-12, 4), sign
    return Kernel(np.exp(logs[:d]), *np.exp(logs[d:]))


def columns(X: np.ndarray, kernel: Kernel, most: int) -> np.ndarray:
    """Columns on which ridge regression with λ = 1 is this kernel's: its Cholesky factor, the largest pivots first."""
    A, factor, left = X * kernel.relevance**0.5, np.empty((0, len(X))), np.ones(len(X))
    while len(factor) < most and left.max() * kernel.size > 1e-3 * kernel.noise:
        row = left.round(12).argmax()
        factor = np.vstack([factor, (_closeness(A[row, None], A) - factor[:, row] @ factor) / left[row] ** 0.5])
        left = left - factor[-1] ** 2
    return np.hstack([factor.T * kernel.size**0.5, X * (kernel.tilt / X.shape[1]) ** 0.5]) / kernel.noise**0.5


def _closeness(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return np.exp(np.minimum(A @ B.T - (A**2).sum(axis=1)[:, None] / 2 - (B**2).sum(axis=1) / 2, 0))
