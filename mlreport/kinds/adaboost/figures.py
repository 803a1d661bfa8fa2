"""A round's stump among the weighted examples."""

import math
from collections import defaultdict
from typing import Any

from mlreport.by_hand.coded import window
from mlreport.figures import marks
from mlreport.kinds.adaboost.boosting import Learner, Round


def weighted_examples(given: Any, rounds: list[Round], title: str, axes: list[str], labels: list[str]) -> list[Any]:
    """A panel for each round. Weight is height for one feature, and area for two."""
    heaviest = max(float(max(one.weights)) for one in rounds)
    return [_panel(given, one.learner, heaviest, f"{title} {one.number}", axes, labels) for one in rounds]


def _panel(given: Any, learner: Learner, heaviest: float, title: str, axes: list[str], labels: list[str]) -> marks.Mark:
    """The side that predicts +1 is shaded, and mistakes are ringed."""
    weights, stump, flat = learner.weights.astype(float), learner.stump, len(given["features"]) == 1
    spots = [(row[0], weight if flat else row[1]) for row, weight in zip(given["x"], weights, strict=True)]
    sizes = [4.5 if flat else round(max(2.5, 6 * math.sqrt(weight * len(weights))), 1) for weight in weights]
    limits = [window([x for x, _ in spots]), [0, heaviest * 1.15] if flat else window([y for _, y in spots])]
    box = [list(ends) for ends in limits]
    drawn = []
    if stump.feature is not None:
        axis = given["features"].index(stump.feature)
        box[axis][stump.vote > 0] = stump.value
        drawn.append(marks.rule(style="solid", **{"xy"[axis]: stump.value}))
    if stump.feature is not None or stump.vote > 0:
        (left, right), (low, high) = box
        drawn.append(marks.area([left, right, right, left], [low, low, high, high], series=1))
    groups = defaultdict(list)
    for row, (spot, size) in enumerate(zip(spots, sizes, strict=True)):
        groups[int(given["y"][row] > 0), size].append(spot)
        if learner.predictions[row] != learner.y[row]:
            groups[2, size * 1.3 + 3.5].append(spot)
    for (series, size), own in sorted(groups.items()):
        x, y = zip(*own, strict=True)
        drawn.append(marks.points(x, y, "", "ink" if series == 2 else series, hollow=series == 2, size=size))
    legend = [marks.points([], [], label, series, size=6) for series, label in enumerate(labels)]
    return marks.panel(drawn, legend, x=axes[0], y=axes[1], title=title, xlim=limits[0], ylim=limits[1])
