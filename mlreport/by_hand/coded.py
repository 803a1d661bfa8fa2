"""Labelled rows as whole numbers, which are quick to count and to sort."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.rows import Rows


@dataclass(frozen=True)
class Column:
    name: str
    numeric: bool
    values: list[Any]
    """The different cells: numbers from the least, and categories as they first appear."""
    codes: np.ndarray
    """Each row's place in `values`."""

    def between(self, low: int, high: int) -> Any:
        """The threshold halfway between two values."""
        return (self.values[low] + self.values[high]) / 2


def coded_columns(rows: Rows) -> list[Column]:
    columns = []
    for name, numeric, cells in zip(rows.features, rows.numeric, zip(*rows.x, strict=True), strict=True):
        values = sorted(set(cells)) if numeric else list(dict.fromkeys(cells))
        code = {value: place for place, value in enumerate(values)}
        columns.append(Column(name, numeric, values, np.array([code[cell] for cell in cells])))
    return columns


def coded_labels(rows: Rows, most: int) -> list[int]:
    """Each row's place among the classes, of which there may be `most`."""
    if len(rows.classes) > most:
        cause = (
            f"`{rows.target}` has {len(rows.classes):,} different values, and this kind takes at most {most} classes"
        )
        raise Fault(cause, "check that `target` names a column of classes, or merge some", key=("dataset",))
    return [rows.classes.index(label) for label in rows.labels]


def window(cells: Sequence[Any]) -> list[Any]:
    """The ends of an axis that has room round a column's numbers."""
    room = (max(cells) - min(cells) or 6) / 6
    return [min(cells) - room, max(cells) + room]
