"""A column that only numbers the examples. A table worked by hand is too short for the tests that large ones get."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from mlreport.base.faults import Fault
from mlreport.data.rows import Rows

if TYPE_CHECKING:
    from mlreport.data.dataset import Dataset

SERIAL_NAME = re.compile(
    r"#|i|(s|sr|sl|ser|roll)?[ ._]*(n|no|num|number)\.?|sr\.?|sl\.?|rid|tid|idx|roll"
    r"|(.*[ ._])?(id|no|nr|index|row|serial)\.?|example|ex|instance|sample|case|record|obs|observation|item|point",
    re.IGNORECASE,
)
VARIABLE_NAME = re.compile(r"(?!c1$)[^\W\d_]_?\d*")  # c1 is the first column of a file with no header
TIME_NAME = re.compile(r"time|day|week|month|year|age|step|epoch", re.IGNORECASE)
FEWEST_IF_NAMED, FEWEST = 3, 6  # a shorter run is as likely to be a measurement


def refuse_serial_numbers(dataset: "Dataset", rows: Rows) -> None:
    """Unless the dataset lists its `features`, or there would be none left."""
    if dataset.spec.features is not None or dataset.generator:
        return
    serials = [name for name in rows.features if _is_serial(dataset, rows, name)]
    others = [name for name in rows.features if name not in serials]
    if serials and others:
        cause = f"column `{serials[0]}` looks like serial numbers, which a model should not learn from"
        listed = ", ".join(others[:20]) + ", …" * (len(others) > 20)
        hint = f"say which columns to use, as in `features: [{listed}]`; list `{serials[0]}` too if it is a feature"
        raise Fault(cause, hint, key=("/", "datasets", dataset.name))


def _is_serial(dataset: "Dataset", rows: Rows, name: str) -> bool:
    cells = dataset.column(name).text
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    if SERIAL_NAME.fullmatch(name):
        return len(numbers) >= FEWEST_IF_NAMED and _consecutive(sorted(numbers))
    may_show_a_trend = rows.y is not None and len(rows.classes) > 2
    if VARIABLE_NAME.fullmatch(name) or (may_show_a_trend and TIME_NAME.fullmatch(name)):
        return False
    return name == dataset.table.names[0] and len(numbers) >= FEWEST and numbers[0] <= 1 and _consecutive(numbers)


def _consecutive(numbers: list[int]) -> bool:
    return all(later == earlier + 1 for earlier, later in pairwise(numbers))
