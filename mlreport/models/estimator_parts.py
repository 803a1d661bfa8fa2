"""Looks inside a user's estimator, for the sources of randomness in it and for the form of data that it expects."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np


def parts_of(estimator: Any) -> list[Any]:
    """The estimator and everything in its parameters: pipeline steps, splitters, and the candidates of a search."""
    found: dict[int, Any] = {}
    waiting = [estimator]
    while waiting:
        part = waiting.pop()
        if id(part) in found or isinstance(part, type):
            continue
        found[id(part)] = part
        if isinstance(part, Mapping):
            waiting += part.values()
        elif isinstance(part, list | tuple):
            waiting += part
        elif hasattr(part, "get_params"):
            waiting += part.get_params().values()
    return list(found.values())


def seed_parts(parts: list[Any], seed: int) -> None:
    """Set every `random_state` that was left open."""
    for part in parts:
        if getattr(part, "random_state", seed) is None:
            part.random_state = seed


@contextmanager
def global_seed(seed: int) -> Iterator[None]:
    """Seed the global generators of numpy and Python, and put them back afterwards."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)


def selects_by_name(parts: list[Any]) -> bool:
    """Whether a `ColumnTransformer` picks its columns by name or by type, which only a data frame has."""
    selections = [step[-1] for part in parts for step in getattr(part, "transformers", None) or []]
    return any(
        callable(selection)
        or isinstance(selection.start or selection.stop if isinstance(selection, slice) else None, str)
        or any(isinstance(column, str) for column in np.ravel(selection))
        for selection in selections
    )


def splits_by_group(estimator: Any) -> bool:
    """Whether the estimator's own `cv` is a splitter such as `GroupKFold`, which asks `fit` for `groups`."""
    splitter = getattr(estimator, "cv", None)
    return hasattr(splitter, "get_metadata_routing") and bool(
        estimator.cv.get_metadata_routing().consumes("split", ["groups"])
    )


def named_labels(parts: list[Any]) -> list[Any]:
    """The classes that the estimator's parameters refer to."""
    labels: list[Any] = []
    for part in parts:
        if isinstance(weights := getattr(part, "class_weight", None), Mapping):
            labels += weights
        labels += [label for name in ("pos_label", "constant") if np.isscalar(label := getattr(part, name, None))]
    return labels
