"""Which features bear most on the target."""

import numpy as np

MOST_PAIRED = 100


def standardised(X: np.ndarray) -> np.ndarray:
    """Columns with mean 0 and standard deviation 1. Gaps and constant columns become 0."""
    known = ~np.isnan(X)
    X = np.where(known, X, 0)
    X = X / np.maximum(np.abs(X).max(axis=0), 1e-300)
    X = (X - X.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known
    spread = X.std(axis=0)
    return X / np.where(spread > 1e-13, spread, np.inf)


def targets(y: np.ndarray, classes: int) -> np.ndarray:
    """(outputs, rows): standardised values, or a row of 0 and 1 for each class, or for just the second of two."""
    return 1.0 * (y == np.arange(classes == 2, classes)[:, None]) if classes else standardised(y[:, None]).T


def ranking(X: np.ndarray, y: np.ndarray, classes: int) -> np.ndarray:
    """The columns, by how much of the target each explains: alone, squared, and times another, less luck's share."""
    (rows, features), X, Y = X.shape, standardised(X), standardised(targets(y, classes).T).T
    squares = standardised(X**2 - X * (X**3).mean(axis=0))  # less the part that is a straight line
    explained = ((Y @ X) ** 2 + (Y @ squares) ** 2).sum(axis=0) / rows
    if features <= MOST_PAIRED:
        paired = sum(((X.T * own) @ X) ** 2 for own in Y) / np.maximum((X**2).T @ X**2, 1e-9)
        explained += np.maximum(paired * (1 - np.eye(features)) - 4 * np.log(features) * len(Y), 0).max(axis=0)
    return np.argsort(-explained.round(6), kind="stable")
