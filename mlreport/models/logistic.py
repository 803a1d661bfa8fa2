"""Logistic regression, by Newton's method."""

from collections.abc import Sequence

import numpy as np

from mlreport.models import lbfgs
from mlreport.models.batch import Batch, Outcome
from mlreport.models.polynomial import design, row_blocks, width
from mlreport.models.specs import Logistic
from mlreport.models.units import cross_entropy, output_rows, softmax

MOST_STEPS = 100
HESSIAN_DRIFT = 0.3
"""A Hessian is reused until some score has moved this far, which changes a row's curvature by about this share."""
MANY_WEIGHTS, ROUGH_STEPS = 300, 200
"""With this many weights over several classes, one Newton step costs as much as dozens of L-BFGS."""
USUAL_CURVATURE = 0.02
MANY_ROWS, TRIAL_STRIDE, TRIAL_ROWS = 10_000, 16, 30
"""With this many rows, a trial fit takes every 16th, so long as that gives it 30 rows for each weight."""
TRIAL_STEPS = 9
"""A trial that needs more has rows that are all but separable, and weights too large to be a good start."""
SEPARATED = 0.1
"""A total cross-entropy this low means that every training row is on the right side of the boundary."""


def fit(models: Sequence[Logistic], batch: Batch) -> list[Outcome]:
    """Minimise Σ cross-entropy + λ‖w‖²/2.

    The search runs on uncorrelated combinations of the terms, where it is well conditioned however alike the terms
    are. Each λ starts from the answer for the next larger.
    """
    fits, features, _ = batch.X.shape
    terms, Y = design(models, batch), output_rows(batch.Y)
    outcomes = {}
    for degree in {model.degree for model in models}:
        columns = width(features, degree)
        _, s, Vt = terms.directions(columns)
        inverse = np.divide(1, s, out=np.zeros_like(s), where=s > 0)
        basis = np.zeros((fits, 1 + s.shape[1], 1 + columns))
        basis[:, 0, 0] = batch.sizes**-0.5
        basis[:, 1:] = terms.unstandardised(np.zeros(1), Vt * inverse[..., None])
        Z = terms.Z[:, : 1 + columns]
        U, weights = basis @ Z[..., : batch.rows], None
        for penalty in sorted({model.penalty for model in models if model.degree == degree}, reverse=True):
            ridge = np.concatenate([np.zeros((fits, 1)), penalty * inverse**2], axis=1)
            if weights is None:
                weights = _first_guess(U, Y, batch.real, ridge)
            search = _rough_then_newton if Y.shape[1] > 1 and weights[0].size >= MANY_WEIGHTS else newton
            weights, converged = search(U, Y, batch.real, ridge, weights)
            of_terms = weights @ basis
            probabilities = softmax(of_terms @ Z[..., batch.start :])
            outcomes[degree, penalty] = Outcome(probabilities, converged, terms.in_data_units(of_terms))
    return [outcomes[model.degree, model.penalty] for model in models]


def _first_guess(U: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray) -> np.ndarray:
    """Weights to start from: 0, or with many rows, those of a trial fit to a few, whose steps cost little."""
    zeros = np.zeros((len(U), Y.shape[1], U.shape[1]))
    if U.shape[2] < max(MANY_ROWS, TRIAL_STRIDE * TRIAL_ROWS * zeros[0].size):
        return zeros
    U, Y, real = (np.ascontiguousarray(A[..., ::TRIAL_STRIDE]) for A in (U, Y, real))
    weights, converged = newton(U, Y, real, ridge / TRIAL_STRIDE, zeros, TRIAL_STEPS)
    return np.where(converged[:, None, None], weights, 0)


def _rough_then_newton(
    U: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `newton`, from where L-BFGS ends. Unpenalised fits that it has separated have no minimum left to find."""
    scale = (USUAL_CURVATURE + ridge[:, None]) ** -0.5
    data = [U * scale.mT, Y, real, ridge[:, None] * scale**2]
    rough, _ = lbfgs.minimise(_cost_and_gradient, (start / scale).reshape(len(U), -1), data, ROUGH_STEPS)
    weights, converged = rough.reshape(start.shape) * scale, np.zeros(len(U), dtype=bool)
    if (rest := ridge.any(axis=1) | (_cost_and_gradient(rough, *data)[0] > SEPARATED)).any():
        weights[rest], converged[rest] = newton(U[rest], Y[rest], real[rest], ridge[rest], weights[rest])
    return weights, converged


def _cost_and_gradient(
    flat: np.ndarray, U: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    W = flat.reshape(len(U), Y.shape[1], -1)
    cost, P = _cost(W, W @ U, Y, real, ridge)
    return cost, (((P - Y) * real) @ U.mT + ridge * W).reshape(flat.shape)


def newton(
    U: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray, start: np.ndarray, steps: int = MOST_STEPS
) -> tuple[np.ndarray, np.ndarray]:
    """The weights (fits, units, columns) that minimise Σ cross-entropy + Σ ridge·w²/2, and which fits converged.

    Where classes can be separated and nothing is penalised, there are no such weights: the cost all but stops
    falling while the scores go on growing. That ends the search too, but does not count as converging.

    The error left after a step is about its size times the distance moved since the Hessian was computed. The search
    stops when that is small.
    """
    found, converged = start.copy(), np.zeros(len(U), dtype=bool)
    active, W, ridge, scores = np.arange(len(U)), start, ridge[:, None], start @ U
    cost, P = _cost(W, scores, Y, real, ridge)
    H, drift = np.empty((len(U), W[0].size, W[0].size)), np.full(len(U), np.inf)
    for _ in range(steps):
        if (stale := drift > HESSIAN_DRIFT).any():
            fits = slice(None) if stale.all() else stale
            H[fits], drift[fits] = _hessian(U[fits], P[fits], real[fits], ridge[fits]), 0
        gradient = ((P - Y) * real) @ U.mT + ridge * W
        step = np.linalg.solve(H, gradient.reshape(len(W), -1, 1)).reshape(W.shape)
        change = step @ U
        largest, fall = np.abs(change).max(axis=(1, 2)), (gradient * step).sum(axis=(1, 2)) / 2
        flat = fall < 1e-12 * real.sum(axis=(1, 2))
        done = (largest * (largest + drift) < 1e-6) | (flat & (largest * drift < 1e-5))
        drift[flat] = np.inf  # if the Hessian is too old to trust that, take another step with a new one
        if done.any():
            small = largest < 0.1  # a large last step is due to rounding in the Hessian, and is not taken
            found[active[done]], converged[active[done]] = (W - step * small[:, None, None])[done], small[done]
            if done.all():
                return found, converged
            state = active, W, U, Y, real, ridge, cost, step, scores, change, H, drift, largest
            active, W, U, Y, real, ridge, cost, step, scores, change, H, drift, largest = (A[~done] for A in state)
        before = cost
        for _ in range(40):
            cost, P = _cost(W - step, scores - change, Y, real, ridge)
            overshot = ~(cost <= before * (1 + 1e-13))
            if not overshot.any():
                break
            step[overshot] /= 2
            change[overshot] /= 2
        W, scores, drift = W - step, scores - change, drift + largest
    found[active] = W
    return found, converged


def _cost(
    W: np.ndarray, scores: np.ndarray, Y: np.ndarray, real: np.ndarray, ridge: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    losses, P = cross_entropy(scores, Y)
    return np.vecdot(losses, real)[:, 0] + (ridge * W**2).sum(axis=(1, 2)) / 2, P


def _hessian(U: np.ndarray, P: np.ndarray, real: np.ndarray, ridge: np.ndarray) -> np.ndarray:
    """The second derivatives: the block for units a and b is Σ pₐ([a = b] − p_b) u uᵀ."""
    (fits, units, rows), columns = P.shape, U.shape[1]
    blocks = np.zeros((fits, units, columns, units, columns))
    for a in range(units):
        for b in range(a + 1):
            curvature = P[:, a, None] * ((a == b) - P[:, b, None]) * real
            for part in row_blocks(rows, columns):
                blocks[:, a, :, b] += (U[..., part] * curvature[..., part]) @ U[..., part].mT
            blocks[:, b, :, a] = blocks[:, a, :, b]
    size = np.einsum("fuiui->fui", blocks).max(axis=(1, 2))[:, None]
    if units > 1:  # adding a constant to every class's score changes nothing, so penalise that direction
        np.einsum("faibi->fabi", blocks)[...] += size[..., None, None]
    H = blocks.reshape(fits, units * columns, -1)
    np.einsum("fii->fi", H)[...] += (
        np.tile(ridge[:, 0], units) + 1e-14 * size + 1e-30
    )  # a tiny ridge keeps H invertible
    return H
