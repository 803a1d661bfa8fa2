"""Whether a column can serve as a feature, and what kind of target it makes."""

import re

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.numerals import is_numeral
from mlreport.data.table import Column, Table
from mlreport.data.task import Task

MAX_CLASSES = 100
_ID = re.compile(r"(?i:(^|[\W_])(id|no|nr|index|row|rownames|serial)\.?|unnamed: 0)$|[a-z](Id|ID)$")
_COUNTS_UP = re.compile(r"x\d*|t|time|day|week|month|year|age|step|epoch", re.IGNORECASE)


def is_row_label(table: Table) -> bool:
    """Whether the first column only labels the rows: it is unnamed, or called `id`."""
    return len(table.columns) > 1 and (table.unnamed_first or table.names[0].lower() == "id")


def identifies_rows(column: Column, table: Table) -> bool:
    """Whether a column looks like names or serial numbers, from which nothing general can be learnt."""
    values = column.values[~column.gaps]
    n, distinct = len(values), len(np.unique(values))
    if column.type == "category":
        return distinct == n >= 5 or distinct > max(10, n / 2)
    if n < 5 or distinct < 0.9 * n or (values % 1).any():
        return False
    if _ID.search(column.name):
        return True
    if n < 20 or len(table.columns) < 3 or _COUNTS_UP.fullmatch(column.name):
        return False
    counts_rows = values[0] in (0, 1) and (np.diff(values) == 1).all()
    long_codes = column is table.columns[0] and column.name == "c1" and np.median(values) >= 1e5
    return bool(counts_rows or long_codes)


def stray_word(column: Column) -> int | None:
    """The first row with text, in a category that looks like measurements with a few words among them."""
    if column.type == "number":
        return None
    numerals = np.array([is_numeral(level) for level in column.levels])
    rows = np.flatnonzero(~column.gaps)
    words = rows[~numerals[column.values[rows].astype(int)]]
    measured = numerals.sum() > 10 or (len(words) == 1 and len(rows) > 2)
    return int(words[0]) if measured and 0 < len(words) < len(rows) / 2 else None


def decide_task(column: Column, rows: np.ndarray, task: Task | None) -> Task:
    """The task that was asked for if the target suits it, or else the one that the target implies."""
    values = np.unique(column.values[rows])
    name, count, whole = column.name, len(values), not (values % 1).any()
    if task == "regression" and column.type == "category":
        cause = f"regression needs a target of numbers, but `{name}` holds text such as `{column.text[rows[0]]}`"
        raise Fault(cause, "use a model for classes, such as `logistic`, or set another `target` in the dataset")
    if task is None and column.type == "number" and count > 2:
        if whole and (count < len(rows) if count <= 10 else count <= min(20, len(rows) / 2)):
            cause = f"the target `{name}` has {count} whole-number values, which could be classes or amounts"
            raise Fault(cause, "add `task: classification` or `task: regression`")
        return "regression"
    if task == "regression":
        return task
    few = 10 if whole else 2
    if count > MAX_CLASSES or count > max(few, len(rows) / 2):
        cause = f"the target `{name}` has {count:,} different values in {len(rows):,} rows, too many to be classes"
        other = "use a model for regression, such as `linear`, or " if column.type == "number" else ""
        raise Fault(cause, other + "set another `target` in the dataset")
    return "classification"
