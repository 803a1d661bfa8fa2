"""The cost that gradient descent follows, for one linear or logistic unit. Rows are examples here, as on paper.

Arrays of `Fraction`s stay exact for the linear unit.
"""

from typing import Any

import numpy as np

from mlreport.models.units import cross_entropy


def squared_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: Any = 0) -> tuple[Any, np.ndarray]:
    """(Σe² + λ‖w‖²)/m and its gradient. X starts with a column of ones, whose weight is not penalised."""
    errors, shrunk = X @ w - y, _without_bias(w)
    return (errors @ errors + penalty * (shrunk @ shrunk)) / len(y), 2 * (errors @ X + penalty * shrunk) / len(y)


def logistic_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, penalty: float = 0) -> tuple[float, np.ndarray]:
    """Mean cross-entropy + λ‖w‖²/2m and its gradient, for labels of 0 and 1."""
    X, y, w = (np.asarray(A, dtype=float) for A in (X, y, w))
    (losses,), (p,) = cross_entropy((X @ w)[None], y[None])
    pull = float(penalty) * _without_bias(w)
    return float(losses.sum() + pull @ w / 2) / len(y), ((p - y) @ X + pull) / len(y)


def _without_bias(w: np.ndarray) -> np.ndarray:
    return np.concatenate([0 * w[:1], w[1:]])
