"""A penalised linear fit to columns as they stand: least squares for values, logistic regression for classes."""

import numpy as np

from mlreport.models.logistic import newton
from mlreport.models.units import softmax


def predict(X: np.ndarray, Y: np.ndarray, seen: np.ndarray, penalty: float, classes: int) -> np.ndarray:
    """(fits, outputs, rows): predictions at every row, from a fit to each set of rows `seen`."""
    found = scores(X, Y, seen, penalty, classes)
    return softmax(found) if classes else found


def scores(X: np.ndarray, Y: np.ndarray, seen: np.ndarray, penalty: float, classes: int) -> np.ndarray:
    """The same, but for classes as log-odds."""
    U, real = np.vstack([np.ones(len(X)), X.T]), seen[:, None].astype(float)
    ridge = np.array([1e-6 if classes else 1e-12, *[penalty] * X.shape[1]])
    if not classes:
        weighted = U * real
        return np.linalg.solve(weighted @ U.T + np.diag(ridge), weighted @ Y.T).mT @ U
    Us, Ys, ridges = (np.broadcast_to(A, (len(seen), *A.shape)) for A in (U, Y, ridge))
    weights, _ = newton(Us, Ys, real, ridges, np.zeros((len(seen), len(Y), len(U))))
    return weights @ U
