"""Which rows of a table are not independent: those of one group, duplicates, and those ordered in time."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import numpy as np

from mlreport.data.labels import caseless_meaning
from mlreport.data.table import Column, Source, Table

_DAYS = (
    *("%Y/%m/%d", "%Y-%m-%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%d-%b-%y"),
)
_MONTHS = ("%Y-%m", "%Y/%m", "%m/%Y", "%b %Y", "%B %Y", "%b-%Y")
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_FORMATS = (*(day + clock for day in _DAYS for clock in _CLOCKS), *_MONTHS)


def group_numbers(column: Column) -> np.ndarray:
    """A number for each row's group. Spellings that differ only in letter case or leading zeros are one group."""
    if column.type == "number":
        return np.unique(column.values, return_inverse=True)[1]
    numbers: dict[object, int] = {}
    by_level = [numbers.setdefault(caseless_meaning(level), len(numbers)) for level in column.levels]
    return np.array([*by_level, -1])[np.nan_to_num(column.values, nan=-1).astype(int)]


def duplicate_numbers(table: Table) -> np.ndarray:
    """A number for each row, which it shares with the rows that equal it in every column."""
    numbers = np.zeros(table.rows, dtype=np.int64)
    for column in table.columns:
        values, codes = np.unique(column.values, return_inverse=True)
        distinct, numbers = np.unique(numbers * len(values) + codes, return_inverse=True)
        if len(distinct) == table.rows:
            break
    return numbers


def duplicates_by_chance(table: Table) -> bool:
    """Whether rows are equal because the columns have few values, and not because they were copied.

    Rows that agree by chance also often agree in all columns but one. Copies do not.
    """
    rng, hashes = np.random.default_rng(0), []
    for column in table.columns:
        values, codes = np.unique(column.values, return_inverse=True)
        hashes.append(rng.integers(2**64, size=len(values), dtype=np.uint64)[codes])
    whole = np.sum(hashes, axis=0)
    distinct = len(np.unique(whole))
    nearly_equal = sum(distinct - len(np.unique(whole - own)) for own in hashes)
    return nearly_equal >= min(table.rows - distinct, distinct) / 4


def time_ranks(column: Column, source: Source) -> np.ndarray:
    """Each row's place in time. Rows of the same moment share a place."""
    if column.type == "number":
        return np.unique(column.values, return_inverse=True)[1]
    readers: list[Callable[[str], datetime]] = [datetime.fromisoformat, _quarter]
    readers += [partial(_formatted, layout) for layout in _FORMATS]
    readings = [_moments(column.levels, reader) for reader in readers]
    complete = [moments for moments in readings if len(moments) == len(column.levels)]
    hint = "write every date in one way, such as 2024-03-31 or 2024-03-31 14:00, or use numbers"
    if not complete:
        cell = column.levels[max(map(len, readings))]
        cause = f"`{cell[:40]}` in the time column `{column.name}` cannot be read as a date like the others"
        raise source.fault(_first_row(column, cell), cause, hint)
    first, *others = (np.unique(moments, return_inverse=True)[1] for moments in complete)
    for other in others:
        if (first != other).any():
            cell = column.levels[int((first != other).argmax())]
            cause = f"dates such as `{cell}` in the time column `{column.name}` could have the day or the month first"
            raise source.fault(_first_row(column, cell), cause, hint)
    return np.append(first, -1)[np.nan_to_num(column.values, nan=-1).astype(int)]


def _first_row(column: Column, level: str) -> int:
    return int((column.values == column.levels.index(level)).argmax())


def _moments(cells: Sequence[str], reader: Callable[[str], datetime]) -> list[float]:
    """The cells as seconds, up to the first that the reader cannot read."""
    moments = []
    with suppress(ValueError):
        for cell in cells:
            moment = reader(cell)
            moments.append(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return moments


def _formatted(layout: str, cell: str) -> datetime:
    return datetime.strptime(cell, layout)


def _quarter(cell: str) -> datetime:
    if not (found := re.fullmatch(r"(\d{4})[ -]?[Qq]([1-4])", cell)):
        raise ValueError(cell)
    return datetime(int(found[1]), 3 * int(found[2]), 1)
