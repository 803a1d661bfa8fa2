"""A dataset as the numpy models take it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mlreport.data.generators import Generator
from mlreport.data.task import Task


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows in use, as arrays. To select or reorder rows, use `take`."""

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
    """How many rows were left out for missing values."""
    imputed: int = 0
    """How many missing values the models must fill."""
    generator: Generator | None = None
    """The source of fresh draws, whose columns are those of X."""
    groups: np.ndarray | None = None
    """(n,): a number shared by rows that a split must keep together. None if every row stands alone."""
    group_column: str | None = None
    """The column that gives `groups`. Without one, the groups are rows that are equal in every column."""
    times: np.ndarray | None = None
    """(n,): each row's rank in time, if the dataset has a `time` column."""
    copied: bool = False
    """Whether `groups` are duplicates that chance does not explain."""

    def __post_init__(self) -> None:
        if self.rows is None:
            object.__setattr__(self, "rows", np.arange(1, len(self.y) + 1))
        if any(by_row is not None and len(by_row) != len(self.y) for by_row in (self.groups, self.times)):
            raise ValueError("the groups or times no longer match the rows: select rows with `Sample.take`")

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def dependent(self) -> bool:
        """Whether the dataset declares, by `group` or `time`, that its rows are not independent."""
        return self.group_column is not None or self.times is not None

    @property
    def clustered(self) -> bool:
        """Whether there are fewer independent observations than rows."""
        return self.dependent or self.copied

    def take(self, rows: np.ndarray) -> Self:
        """These rows in this order, with their groups and times, and without the `split` column."""
        groups, times = (None if by_row is None else by_row[rows] for by_row in (self.groups, self.times))
        return replace(
            self, X=self.X[rows], y=self.y[rows], rows=self.rows[rows], split=None, groups=groups, times=times
        )
