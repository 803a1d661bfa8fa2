"""Probabilities that a lecturer types."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator

from mlreport.base.faults import Fault, Key
from mlreport.base.numbers import Style, Typed, show
from mlreport.base.schema import Exact
from mlreport.versions import Sampler, like


def _probability(value: Fraction) -> Fraction:
    if not 0 <= value <= 1:
        raise ValueError("should be a probability from 0 to 1, such as 0.35")
    return value


Probability = Annotated[Exact, AfterValidator(_probability)]


def check_sum(probabilities: Iterable[Fraction], what: str, key: Key, hint: str = "") -> None:
    """Refuse a distribution that does not sum to exactly 1. `what` names it, in the plural."""
    if (total := sum(probabilities)) != 1:
        cause = f"{what} sum to {show(Typed(total), Style()).text}, not 1"
        raise Fault(cause, hint or "correct them; write a third as 1/3, not 0.33", key=key)


def other_distribution(typed: list[Fraction], sampler: Sampler) -> list[Fraction]:
    """For a student's version. What is certain or impossible stays so."""
    return typed if 1 in typed else like(typed, sampler)
