"""L-BFGS for many problems at once: descent that learns the cost's curvature from its last few steps."""

from collections import deque
from collections.abc import Callable

import numpy as np

MEMORY = 8
Step = tuple[np.ndarray, np.ndarray, np.ndarray]
"""A move s, the change y that it made in the gradient, and 1 / s·y (or 0, to ignore the move)."""


def minimise(
    function: Callable[..., tuple[np.ndarray, np.ndarray]], x: np.ndarray, data: list[np.ndarray], steps: int
) -> tuple[np.ndarray, np.ndarray]:
    """The lowest point found for each row of `x`, and whether it is a minimum, or as good as one.

    `function(x, *data)` gives costs and gradients. Each array in `data` has an entry for each problem.
    """
    found, converged, active = x.copy(), np.zeros(len(x), dtype=bool), np.arange(len(x))
    cost, gradient = function(x, *data)
    history: deque[Step] = deque(maxlen=MEMORY)
    scale, step_length, cost_20_steps_ago = 1 / np.maximum(np.linalg.norm(gradient, axis=1), 1), np.ones(len(x)), cost
    for step in range(1, steps + 1):
        s = _direction(gradient, history, scale) * step_length[:, None]
        new_cost, new_gradient = function(x + s, *data)
        y = new_gradient - gradient
        sy, yy = np.vecdot(s, y), np.vecdot(y, y)
        better = new_cost <= cost + 1e-4 * np.vecdot(gradient, s)
        curved = better & (sy > 1e-10 * yy) & (yy > 0)
        history.append((s, y, np.where(curved, 1 / sy, 0)))
        scale = np.where(curved, sy / yy, np.where(better, 2 * scale, scale))
        step_length = np.where(better, 1, step_length / 4)
        x, gradient = np.where(better[:, None], x + s, x), np.where(better[:, None], new_gradient, gradient)
        cost = np.where(better, new_cost, cost)
        done = np.abs(gradient).max(axis=1) < 1e-4
        if step % 20 == 0:
            done, cost_20_steps_ago = done | (cost_20_steps_ago - cost < 1e-3 * cost), cost
        if done.any():
            found[active[done]], converged[active[done]] = x[done], True
            if done.all():
                return found, converged
            active, x, cost, gradient, scale, step_length, cost_20_steps_ago, *data = (
                A[~done] for A in (active, x, cost, gradient, scale, step_length, cost_20_steps_ago, *data)
            )
            history = deque(((s[~done], y[~done], rho[~done]) for s, y, rho in history), maxlen=MEMORY)
    found[active] = x
    return found, converged


def _direction(gradient: np.ndarray, history: deque[Step], scale: np.ndarray) -> np.ndarray:
    """Minus the gradient, times the estimated inverse of the Hessian."""
    q, alphas = -gradient, []
    for s, y, rho in reversed(history):
        alphas.append(rho * np.vecdot(s, q))
        q -= alphas[-1][:, None] * y
    q *= scale[:, None]
    for s, y, rho in history:
        q += (alphas.pop() - rho * np.vecdot(y, q))[:, None] * s
    return q
