"""Where the values stand along the curve's axis and in its table, and the marks that show their readings."""

import math
from collections.abc import Callable
from itertools import groupby, pairwise
from typing import Any

from mlreport.evaluation.estimates import Estimate
from mlreport.evaluation.fits import fit
from mlreport.evaluation.scoring import Scored
from mlreport.figures import marks
from mlreport.kinds.validation_curve.choosing import is_number

MOST_TICKS, MOST_UNEVEN, MOST_TABULATED = 8, 6, 20


def x_axis(values: list[Any], found: list[Estimate] | list[Scored], readings: list[str], best: int) -> dict[str, Any]:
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
            spans.append((reading, edges[start], edges[end]))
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


def tabulated(count: int, best: int) -> list[int]:
    """The places of all the values; or of many, those near the ends and near the best."""
    return [i for i in range(count) if count <= MOST_TABULATED or i < 4 or i >= count - 4 or abs(i - best) <= 3]


def regions_at_fault(axis: dict[str, Any], words: dict[str, str]) -> list[marks.Mark]:
    """A tint over each run of values that underfit or overfit."""
    tints: dict[str, marks.Series] = {"underfits": "grey", "overfits": 3}
    return [marks.span(start, end, words[reading], tints[reading]) for reading, start, end in axis["spans"]]


def value_ticks(axis: dict[str, Any], values: list[Any], label: Callable[[Any], str]) -> dict[float, str] | None:
    return axis["ticks"] and {at: label(values[place]) for at, place in axis["ticks"]}


def contrast(
    shown: list[dict[str, Any]], words: dict[str, str], title: Callable[[int], str], held: str
) -> list[marks.Mark]:
    """A panel for each fit that is shown."""
    return [fit(one["picture"], words, title(one["place"]), held, legend=len(shown) == 1) for one in shown]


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
