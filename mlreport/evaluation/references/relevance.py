"""Which features bear most on the target."""

import numpy as np

MOST_PAIRED, MOST_CHOSEN = 100, 4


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
    """The columns, by how much of the target each explains."""
    return _ranked(standardised(X), standardised(targets(y, classes).T).T)


def selection(X: np.ndarray, y: np.ndarray, classes: int) -> list[int]:
    """The columns, each of the first few for what it adds to those before it, so that a near copy comes late."""
    X, left = standardised(X), standardised(targets(y, classes).T)
    chosen: list[int] = []
    while True:
        rest = [int(column) for column in _ranked(X, standardised(left).T) if column not in chosen]
        if len(chosen) == min(MOST_CHOSEN, len(X) // 10, X.shape[1]):
            return chosen + rest
        chosen.append(rest[0])
        terms = np.column_stack([np.ones(len(X)), X[:, chosen], X[:, chosen] ** 2])
        left = left - terms @ np.linalg.lstsq(terms, left, rcond=1e-9)[0]


def _ranked(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """By what a column explains alone, squared, and times another, less luck's share."""
    rows, features = X.shape
    squares = standardised(X**2 - X * (X**3).mean(axis=0))  # less the part that is a straight line
    explained = ((Y @ X) ** 2 + (Y @ squares) ** 2).sum(axis=0) / rows
    if features <= MOST_PAIRED:
        paired = sum(((X.T * own) @ X) ** 2 for own in Y) / np.maximum((X**2).T @ X**2, 1e-9)
        explained += np.maximum(paired * (1 - np.eye(features)) - 4 * np.log(features) * len(Y), 0).max(axis=0)
    return np.argsort(-explained.round(6), kind="stable")
