"""The figure that ranks the remedies."""

from collections.abc import Callable
from typing import Any

from mlreport.figures.marks import Mark, bars, panel, rule


def changes(remedies: list[Any], shares: list[Any], name: Callable[[Any], str], extrapolated: str, axis: str) -> Mark:
    """Each remedy's change as a percentage of the validation error, the best on top. The axis stops at +100."""
    change, low, high = ([100 * min(share[key], 2) for share in shares] for key in ("change", "low", "high"))
    ticks = {-place: name(one) + extrapolated * one["extrapolated"] for place, one in enumerate(remedies)}
    marks = bars(list(ticks), change, low=low, high=high, across=True), rule(x=0, style="solid")
    limits = [1.1 * min(*low, -10), min(1.1 * max(*high, 10), 100)]
    return panel(*marks, x=axis, y="", yticks=ticks, xlim=limits, height=20 + 16 * len(remedies))
