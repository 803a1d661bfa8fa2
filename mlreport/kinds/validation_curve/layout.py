"""Where the values stand along the curve's axis."""

import math
from itertools import groupby, pairwise
from typing import Any

from mlreport.evaluation.estimates import Estimate
from mlreport.kinds.validation_curve.choosing import is_number

MOST_TICKS, MOST_UNEVEN = 8, 6


def x_axis(values: list[Any], found: list[Estimate], readings: list[str], best: int) -> dict[str, Any]:
    """The curve from left to right: on a scale if one spreads the values well, and else evenly, with `ticks`."""
    order = list(range(len(values)))
    if all(value is None or is_number(value) for value in values):
        order.sort(key=lambda place: math.inf if values[place] is None else values[place])
    scale = _scale([values[place] for place in order])
    x = [values[place] for place in order] if scale else list(range(len(order)))
    middles = [math.sqrt(a * b) if scale == "log" else (a + b) / 2 for a, b in pairwise(x)]
    edges, spans, start = [None, *middles, None], [], 0
    for reading, run in groupby(readings[place] for place in order):
        end = start + len(list(run))
        if reading in ("underfits", "overfits"):
            spans.append({"reading": reading, "ends": [edges[start], edges[end]]})
        start = end
    return {
        "scale": scale or "linear",
        "at": x,
        "ticks": None if scale else list(enumerate(order))[:: math.ceil(len(order) / MOST_TICKS)],
        "best": x[order.index(best)],
        "spans": spans,
        "errors": [[found[place].train for place in order], [found[place].held for place in order]],
        "widths": [None, [found[place].standard_error for place in order]],
    }


def _scale(rising: list[Any]) -> str:
    if len(rising) < 3 or not all(map(is_number, rising)):
        return ""
    whole = all(value == int(value) for value in rising)
    unevenness = {"whole" if whole else "linear": _unevenness(rising)}
    if rising[0] > 0 and rising[-1] > 8 * rising[0]:
        unevenness["log"] = _unevenness([math.log(value) for value in rising])
    scale = min(unevenness, key=unevenness.__getitem__)
    return scale if unevenness[scale] <= MOST_UNEVEN else ""


def _unevenness(rising: list[float]) -> float:
    steps = [b - a for a, b in pairwise(rising)]
    return max(steps) / min(steps) if min(steps) else math.inf
