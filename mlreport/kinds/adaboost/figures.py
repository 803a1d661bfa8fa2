"""A round's stump among the weighted rows."""

import math
from collections import defaultdict
from typing import Any

from mlreport.by_hand.coded import window
from mlreport.figures import marks


def weighted_rows(
    given: Any, rounds: list[Any], place: int, title: str, axes: list[str], labels: list[str]
) -> marks.Mark:
    """The side that votes +1 is shaded, and mistakes are ringed. Weight is height for one feature, and area for two."""
    weights, stump, flat = rounds[place]["before"], rounds[place]["chosen"], len(given["features"]) == 1
    spots = [(row[0], weight if flat else row[1]) for row, weight in zip(given["x"], weights, strict=True)]
    sizes = [4.5 if flat else round(max(2.5, 6 * math.sqrt(weight * len(weights))), 1) for weight in weights]
    heaviest = max(max(one["before"]) for one in rounds)
    limits = [window([x for x, _ in spots]), [0, heaviest * 1.15] if flat else window([y for _, y in spots])]
    box = [list(ends) for ends in limits]
    drawn = []
    if stump["feature"] is not None:
        axis = given["features"].index(stump["feature"])
        box[axis][stump["vote"] > 0] = stump["value"]
        drawn.append(marks.rule(style="solid", **{"xy"[axis]: stump["value"]}))
    if stump["feature"] is not None or stump["vote"] > 0:
        (left, right), (low, high) = box
        drawn.append(marks.area([left, right, right, left], [low, low, high, high], series=1))
    groups = defaultdict(list)
    for row, (spot, size) in enumerate(zip(spots, sizes, strict=True)):
        groups[int(given["y"][row] > 0), size].append(spot)
        if row + 1 in stump["wrong"]:
            groups[2, size * 1.3 + 3.5].append(spot)
    for (series, size), own in sorted(groups.items()):
        x, y = zip(*own, strict=True)
        drawn.append(marks.points(x, y, "", "ink" if series == 2 else series, hollow=series == 2, size=size))
    legend = [marks.points([], [], label, series, size=6) for series, label in enumerate(labels)]
    return marks.panel(drawn, legend, x=axes[0], y=axes[1], title=title, xlim=limits[0], ylim=limits[1])
