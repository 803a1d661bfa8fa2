"""A table of typed columns, wherever it came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from mlreport.base.faults import Fault, Key


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    type: Literal["number", "category"]
    values: np.ndarray
    """Floats, with NaN for missing values. For a category, each cell's index in `levels`."""
    make_text: Callable[[], Sequence[str]]
    """Makes `text`, which few callers need."""
    levels: tuple[str, ...] = ()
    """A category's distinct values, sorted."""
    decimal: str = "."

    @cached_property
    def text(self) -> list[str]:
        """Each cell as typed, less the spaces round it."""
        return list(self.make_text())

    @property
    def gaps(self) -> np.ndarray:
        """Which rows have a missing value."""
        return np.isnan(self.values)

    @property
    def missing(self) -> int:
        """How many rows have a missing value."""
        return int(self.gaps.sum())


@dataclass(frozen=True)
class Source:
    """Where a table's rows were written, so that a fault can point at one."""

    file: str = ""
    lines: Sequence[int] = ()
    key: Key = ("rows",)
    """Where typed rows are in the config."""

    def fault(self, row: int, cause: str, hint: str) -> Fault:
        """A fault at a row, counted from 0."""
        if self.file:
            return Fault(cause, hint, file=self.file, line=self.lines[row])
        return Fault(cause, hint, key=(*self.key, row))


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    source: Source
    unnamed_first: bool = False
    """Whether the header left the first column blank, as R and pandas do above their row numbers."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def lines(self) -> Sequence[int]:
        """Each row's line in its file; where there is no file, its number."""
        return self.source.lines or range(1, self.rows + 1)

    def __len__(self) -> int:
        return self.rows
