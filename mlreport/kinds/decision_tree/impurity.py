"""How mixed some examples are, from their class counts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlreport.working import log2, ratio


def entropy(counts: Sequence[int]) -> Any:
    return sum(-p * log2(p) for p in _shares(counts))


def gini(counts: Sequence[int]) -> Any:
    return sum((-(p**2) for p in _shares(counts)), 1)


def misclassification(counts: Sequence[int]) -> Any:
    return 1 - ratio(max(counts), sum(counts))


def _shares(counts: Sequence[int]) -> list[Any]:
    return [ratio(count, sum(counts)) for count in counts if count]


IMPURITIES = {"gain": entropy, "gain_ratio": entropy, "gini": gini, "misclassification": misclassification}


def rough_impurity(criterion: str, tallies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sizes and impurities in floating point, to rank many splits at once.

    The last axis holds the class counts, or for squared error n, Σy and Σy².
    """
    if criterion == "squared_error":
        size, total, squares = np.moveaxis(tallies, -1, 0)
        return size, squares / size - (total / size) ** 2
    size = tallies.sum(axis=-1)
    p = tallies / size[..., None]
    if criterion == "gini":
        return size, 1 - (p**2).sum(axis=-1)
    if criterion == "misclassification":
        return size, 1 - p.max(axis=-1)
    return size, -(p * np.log2(p + (p == 0))).sum(axis=-1)
