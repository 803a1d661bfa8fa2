"""Vectors and matrices of terms: their shapes, broadcasting, and indices that count from 1."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.working.term import Term, apply

MOST_ENTRIES = 2500
Value = Any  # a term, or an array of terms with one or two axes
# Makes a part of a function's working a step of its own. In its LaTeX name, #1 and #2 stand for the arguments.
Part = Callable[[str, Value], Value]


def shape_of(value: Value) -> tuple[int, ...]:
    return getattr(value, "shape", ())


def flat(value: Value) -> list[Term]:
    return list(value.flat) if shape_of(value) else [value]


def describe(value: Value) -> str:
    shape = shape_of(value)
    if len(shape) == 2:
        return f"a {shape[0]} × {shape[1]} matrix"
    return f"a list of {shape[0]}" if shape else "a single number"


def check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) > 2:
        raise Fault("this would have three axes, and a value is a number, a list or a matrix", "use several steps")
    if np.prod(shape, dtype=object) > MOST_ENTRIES:
        raise Fault(f"this has more than {MOST_ENTRIES:,} entries", "use smaller lists and matrices")


def build(shape: tuple[int, ...], entry: Callable[..., Any]) -> Value:
    """The value that has `entry(*place)` at each place."""
    check_shape(shape)
    if not shape:
        return entry()
    array = np.empty(shape, dtype=object)
    for place in np.ndindex(shape):
        array[place] = entry(*place)
    return array


def stack(items: list[Value]) -> Value:
    for item in items:
        if shape_of(item) != shape_of(items[0]):
            raise Fault(
                f"a list cannot hold both {describe(items[0])} and {describe(item)}", "give its rows one length"
            )
    check_shape((len(items), *shape_of(items[0])))
    return np.array(items, dtype=object)


def broadcast(values: list[Value]) -> list[Any]:
    """The values as arrays of one shape, which has no axes if they are all single numbers."""
    try:
        return list(np.broadcast_arrays(*(np.asarray(value, dtype=object) for value in values)))
    except ValueError:
        shapes = " and ".join(describe(value) for value in values if shape_of(value))
        hint = "`*` works entry by entry, `@` is the matrix product, and `.T` transposes"
        raise Fault(f"the shapes do not match: {shapes}", hint) from None


def each(function: Callable[..., Any], *values: Value) -> Value:
    arrays = broadcast(list(values))
    return build(arrays[0].shape, lambda *place: function(*(array[place] for array in arrays)))


def total(terms: Iterable[Term], operation: str = "add") -> Any:
    listed = list(terms)
    return apply(operation, *listed) if len(listed) > 1 else listed[0]


def whole(value: Value, role: str) -> int:
    if shape_of(value) or not isinstance(value.precise, Fraction) or value.precise.denominator != 1:
        raise Fault(f"{role} should be a whole number", "check its formula, or use `round`")
    return int(value.precise)


def along(value: Value, axis: Value | None, function: Callable[[list[Term]], Any]) -> Value:
    """The function of all the entries, of each column (axis 0), or of each row (axis 1)."""
    count = len(shape_of(value))
    if axis is not None and not -count <= whole(axis, "`axis`") < count:
        raise Fault(f"{describe(value)} has no axis {int(axis)}", "`axis=0` goes down columns, and `axis=1` along rows")
    if axis is None or count == 1:
        return function(flat(value))
    return stack([function(list(line)) for line in (value if int(axis) % 2 else value.T)])


def select(value: Value, indices: list[Value | slice]) -> Value:
    """An index is a number, a list of them, or a slice of numbers that includes both its ends."""
    shape = shape_of(value)
    if len(indices) > len(shape):
        raise Fault(f"{describe(value)} cannot take {'two indices' if shape else 'an index'}", "remove an index")
    places = tuple(_places(index, length) for index, length in zip(indices, shape, strict=False))
    if len({len(one) for one in places if isinstance(one, list)}) > 1:
        raise Fault("the two lists of indices have different lengths", "give a row and a column for each entry")
    chosen = value[places]
    check_shape(shape_of(chosen))
    return chosen


def _places(index: Value | slice, length: int) -> Any:
    if isinstance(index, slice):
        first = 0 if index.start is None else _place(index.start, length)
        last = length - 1 if index.stop is None else _place(index.stop, length)
        if last < first:
            raise Fault(f"the slice {first + 1}:{last + 1} is empty", "a slice runs upwards, and includes both ends")
        return slice(first, last + 1)
    return [_place(one, length) for one in index] if shape_of(index) else _place(index, length)


def _place(index: Value, length: int) -> int:
    number = whole(index, "an index")
    if not 1 <= number <= length:
        raise Fault(f"there is no index {number} here", f"indices count from 1, and the last is {length}")
    return number - 1
