"""A dataset as the numpy models take it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

if TYPE_CHECKING:
    from mlreport.data.generators import Generator

Task = Literal["regression", "classification"]


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows in use, as arrays."""

    X: np.ndarray
    """Floats, (n, d). Text features are one-hot. NaN occurs only under `missing: impute`."""
    y: np.ndarray
    """(n,): floats for regression, or whole numbers that index `classes`."""
    names: tuple[str, ...]
    """The name of each column of X, such as `age` or `colour = red`."""
    sources: tuple[str, ...]
    """For each column of X, the table's column that it came from."""
    target: str
    classes: tuple[str, ...] = ()
    """The labels in sorted order; empty for regression."""
    positive: int | None = None
    """The index in `classes` of the positive class."""
    split: dict[str, np.ndarray] | None = None
    """Indices into X for `train`, and for whichever of `validation` and `test` has rows."""
    rows: np.ndarray = None  # type: ignore[assignment]
    """The table's row number, from 1, of each row of X."""
    dropped: int = 0
    """How many rows were left out for gaps."""
    imputed: int = 0
    """How many cells are gaps that the models must fill."""
    generator: Generator | None = None
    """The source of fresh draws, whose columns are those of X."""

    def __post_init__(self) -> None:
        if self.rows is None:
            object.__setattr__(self, "rows", np.arange(1, len(self.y) + 1))

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"
