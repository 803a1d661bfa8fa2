"""Logistic regression, by Newton's method."""

from collections.abc import Sequence

import numpy as np

from mlreport.models.batch import Batch, Outcome
from mlreport.models.polynomial import design, width
from mlreport.models.specs import Logistic
from mlreport.models.units import cross_entropy, scored, softmax

MOST_STEPS = 100


def fit(models: Sequence[Logistic], batch: Batch) -> list[Outcome]:
    """Minimise Σ cross-entropy + λ‖w‖²/2.

    The search runs on uncorrelated combinations of the terms, where it is well conditioned however alike the terms
    are. Each λ starts from the answer for the next larger.
    """
    fits, features, _ = batch.X.shape
    terms, Y = design(batch, max(model.degree for model in models)), scored(batch.Y)
    outcomes = {}
    for degree in {model.degree for model in models}:
        columns = width(features, degree)
        _, s, Vt = terms.directions(columns)
        inverse = np.divide(1, s, out=np.zeros_like(s), where=s > 0)
        basis = np.zeros((fits, 1 + s.shape[1], 1 + columns))
        basis[:, 0, 0] = batch.sizes**-0.5
        basis[:, 1:] = terms.on_Z(np.zeros(1), Vt * inverse[..., None])
        U = basis @ terms.Z[:, : 1 + columns]
        weights = np.zeros((fits, Y.shape[1], U.shape[1]))
        for penalty in sorted({model.penalty for model in models if model.degree == degree}, reverse=True):
            ridge = np.concatenate([np.zeros((fits, 1)), penalty * inverse**2], axis=1)
            weights, converged = newton(U[..., : batch.rows], Y, batch.real, ridge, weights)
            scores = weights @ U
            if penalty == 0 and degree > 0:
                converged &= ~_separated(scores[..., : batch.rows], Y, batch.real)
            typed = terms.as_typed(weights @ basis)
            outcomes[degree, penalty] = Outcome(softmax(scores[..., batch.start :]), converged, typed)
    return [outcomes[model.degree, model.penalty] for model in models]


def newton(
    U: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The weights (fits, units, columns) that minimise Σ cross-entropy + Σ ridge·w²/2, and which fits got there."""
    found, converged = start.copy(), np.zeros(len(U), dtype=bool)
    busy, W, ridge = np.arange(len(U)), start, ridge[:, None]
    cost, P = _cost(W, U, Y, real, ridge)
    for _ in range(MOST_STEPS):
        gradient = ((P - Y) * real) @ U.mT + ridge * W
        step = np.linalg.solve(_hessian(U, P, real, ridge), gradient.reshape(len(W), -1, 1)).reshape(W.shape)
        promise = (gradient * step).sum(axis=(1, 2))  # twice the fall in cost that a full step should bring
        done = promise < 1e-8
        if done.any():
            found[busy[done]], converged[busy[done]] = (W - step)[done], True
            if done.all():
                return found, converged
            busy, W, U, Y, real, ridge, cost, step = (A[~done] for A in (busy, W, U, Y, real, ridge, cost, step))
        before = cost
        for _ in range(40):
            cost, P = _cost(W - step, U, Y, real, ridge)
            overshot = ~(cost <= before * (1 + 1e-13))
            if not overshot.any():
                break
            step[overshot] /= 2
        W = W - step
    found[busy] = W
    return found, converged


def _cost(
    W: np.ndarray, U: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    losses, P = cross_entropy(W @ U, Y)
    return np.vecdot(losses, real)[:, 0] + (ridge * W**2).sum(axis=(1, 2)) / 2, P


def _hessian(U: np.ndarray, P: np.ndarray, real: np.ndarray, ridge: np.ndarray) -> np.ndarray:
    """The second derivatives: the block for units a and b is Σ pₐ([a = b] − p_b) u uᵀ."""
    (fits, units, _), columns = P.shape, U.shape[1]
    blocks = np.empty((fits, units, columns, units, columns))
    for a in range(units):
        for b in range(a + 1):
            curvature = P[:, a, None] * ((a == b) - P[:, b, None]) * real
            blocks[:, a, :, b] = blocks[:, b, :, a] = (U * curvature) @ U.mT
    H = blocks.reshape(fits, units * columns, -1)
    diagonal = np.einsum("fii->fi", H)
    # A trace more keeps H invertible where the cost is flat, as when all the classes' scores rise together.
    diagonal += np.tile(ridge[:, 0], units) + 1e-12 * diagonal.max(axis=1, keepdims=True) + 1e-30
    return H


def _separated(scores: np.ndarray, Y: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Whether some unit's probabilities are all but exactly right. Without a penalty, no weights are then the best."""
    wrong = np.abs(cross_entropy(scores, Y)[1] - Y) * real
    return (wrong.max(axis=2) < 1e-4).any(axis=1)
