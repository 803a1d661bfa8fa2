"""Comparing numbers that are fractions until a root or an exponential makes them floats."""

from math import isclose
from typing import Any


def same(one: Any, other: Any) -> bool:
    """Equal, allowing for rounding if either is a float."""
    return isclose(one, other, rel_tol=1e-13) if float in (type(one), type(other)) else one == other
