"""Training and validation error drawn against something that varies."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlreport.figures import marks

LOG_FROM, MOST_RANGE = 15, 1000  # multiples of the least validation error


def error_axis(train: Sequence[float], validation: Sequence[float]) -> dict[str, Any]:
    """A scale on which the least validation error can be seen, however large the others. `cut` if any is off it."""
    best, top = min(validation), max(*train, *validation)
    if not best or top <= LOG_FROM * best:
        return {"scale": "linear", "limits": [0, top * 1.25 or 1], "cut": False}
    least = min(*train, best)
    lowest = max(min(best / 30, max(train) / 2 or best), best / 1e6)  # so that some of the training curve shows
    low, high = max(min(one for one in [*train, best] if one), lowest) / 1.5, min(top, best * MOST_RANGE) * 1.5
    return {"scale": "log", "limits": [low, high], "cut": least < low or top > high}


def curves(
    x: list[float], errors: list[list[float]], widths: list[Any], labels: list[str], axis: dict[str, Any]
) -> list[marks.Mark]:
    """A line for each list of errors, in a band of its `widths` on either side if it has any."""
    low, high = axis["limits"]
    floor = low / 100 if low >= 0 else low * 100  # below the picture, but where any logarithm still exists
    drawn = []
    for series, (own, width, label) in enumerate(zip(errors, widths, labels, strict=True)):
        y = np.array(own)
        if width and None not in width:
            below, above = np.clip([y - width, y + width], floor, high * 100).tolist()
            drawn.append(marks.band(x, below, above, series=series))
        drawn.append(marks.line(x, np.clip(y, floor, high * 1e6).tolist(), label, series, markers=True))
    return drawn


def histogram(values: Sequence[float] | np.ndarray, most: int = 20) -> dict[str, Any]:
    """Bars of one `width`, centred `at` places: one for each value if the values are few and evenly spaced."""
    distinct = np.unique(values)
    low, extent = distinct[0], distinct[-1] - distinct[0]
    step = np.diff(distinct).min() if extent else abs(low) / 10 or 1.0
    if extent <= 1.5 * most * step and np.allclose((distinct - low) / step, np.round((distinct - low) / step)):
        start, count = low - step / 2, round(extent / step) + 1
    else:
        count = min(most, max(4, round(len(values) ** 0.5)))
        start, step = low, extent / count
    places = np.clip((np.asarray(values) - start) / step, 0, count - 1).astype(int)
    return {
        "at": start + step * (np.arange(count) + 0.5),
        "counts": np.bincount(places, minlength=count),
        "width": step,
    }
