"""A table from data in memory: a mapping of columns, or a data frame of pandas or polars."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.columns import Cells
from mlreport.data.layout import check_size
from mlreport.data.table import Source


def memory_cells(data: Any) -> Cells:
    """The columns as text. Only the data's own missing values are missing, and a frame's index is not a column."""
    if not isinstance(data, Mapping) and not hasattr(data, "columns"):
        hint = 'give a data frame, or a mapping such as {"x": [1, 2], "y": [3, 5]}'
        raise Fault(f"data of type `{type(data).__name__}` has no named columns", hint)
    keys = list(data if isinstance(data, Mapping) else data.columns)
    names = [str(key).strip() for key in keys]
    check_size("", columns=len(names))
    for place, name in enumerate(names):
        if name in names[:place]:
            raise Fault(f"two columns are called `{name}`", "give each a name of its own")
    columns = [_values(name, data[key], len(names)) for name, key in zip(names, keys, strict=True)]
    if not any(columns):
        raise Fault("the data has no rows", "give at least one example")
    for name, values in zip(names, columns, strict=True):
        if len(values) != len(columns[0]):
            cause = f"columns `{names[0]}` and `{name}` differ in length: {len(columns[0]):,} and {len(values):,}"
            raise Fault(cause, "give every column a value for each row, with None for a missing value")
    types = [str(getattr(data[key], "dtype", "")).lower() for key in keys]
    categories = [name for name, kind in zip(names, types, strict=True) if kind.startswith(("categor", "enum"))]
    texts = [list(map(_text, values)) for values in columns]
    return Cells(names, list(texts), Source(), categories, missing_marks=[], decimal=".")


def _values(name: str, column: Any, width: int) -> list[Any]:
    listed = isinstance(column, Iterable) and not isinstance(column, str | bytes | Mapping | set)
    if not listed or getattr(column, "ndim", 1) != 1:
        raise Fault(f"column `{name}` is not a list of values", "give a list or a one-dimensional array")
    values = list(column)
    check_size("", rows=len(values), columns=width)
    if any(isinstance(value, list | tuple | dict | np.ndarray) for value in values):
        raise Fault(f"column `{name}` holds lists", "give each feature a column of its own")
    return values


def _text(value: Any) -> str:
    # NaN, and the missing values of pandas, are not equal to themselves.
    if value is None or str(value == value) != "True":
        return ""
    text = str(value).strip()
    return text.removesuffix(".0") if isinstance(value, Real | Decimal) else text
