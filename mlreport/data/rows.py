"""A dataset as the by-hand kinds take it: exact numbers, and labels as typed."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Rows:
    """The rows in use. Without a target, `target` is "" and `labels` and `classes` are empty."""

    features: list[str]
    numeric: list[bool]
    """For each feature, whether its cells are fractions rather than text."""
    x: list[list[Fraction | str]]
    target: str
    labels: list[str]
    """Each row's label, in the spelling that `classes` has."""
    y: list[Fraction] | None
    """The target's values, if they are numbers."""
    classes: list[str]
    positive: str | None
    """Among `classes`, unless they are a lone class that is plainly negative: rows all labelled 0 give `1`."""
    dropped: int = 0
    """How many rows were left out for missing values."""
