"""What the by-hand kinds ask of their numbers."""

from fractions import Fraction
from math import lcm

from mlreport.base.faults import Fault
from mlreport.base.schema import Schema
from mlreport.by_hand.serial_numbers import refuse_serial_numbers
from mlreport.data.rows import Rows
from mlreport.experiments.options import Context, Symbol


class Symbols(Schema):
    weight: Symbol = "θ"
    """The weights."""
    rate: Symbol = "η"
    """The learning rate."""


def whole_numbers(values: list[Fraction]) -> tuple[list[int], int]:
    """Numerators over a common denominator."""
    bottom = lcm(*(value.denominator for value in values))
    return [value.numerator * (bottom // value.denominator) for value in values], bottom


def positive(value: Fraction) -> Fraction:
    """For `Annotated[Exact, AfterValidator(positive)]`."""
    if value <= 0:
        raise ValueError("should be above 0")
    return value


def hand_rows(context: Context, *, rows: int, features: int, cells: int = 0, target: bool = True) -> Rows:
    """The dataset exactly as typed, if it is within a kind's limits."""
    data = context.dataset.by_hand(target)
    height, width = len(data.x), len(data.features)
    for count, most, noun in [(height, rows, "rows"), (width, features, "features"), (height * width, cells, "cells")]:
        if 0 < most < count:
            cause = f"the dataset has {count:,} {noun}, and this kind works through at most {most:,}"
            raise Fault(cause, "use fewer rows or `features`", key=("dataset",))
    refuse_serial_numbers(context.dataset, data)
    return data


def numeric_rows(context: Context, *, rows: int, features: int, cells: int = 0, target: bool = True) -> Rows:
    """The same, for a kind whose features must all be numbers."""
    data = hand_rows(context, rows=rows, features=features, cells=cells, target=target)
    for name, numeric in zip(data.features, data.numeric, strict=True):
        if not numeric:
            hint = "write it as numbers, or list the other columns under the dataset's `features`"
            raise Fault(f"column `{name}` holds text, and this kind needs numbers", hint, key=("dataset",))
    return data
