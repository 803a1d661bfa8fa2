"""The normal curves, and the posterior as the evidence comes in."""

import math
from fractions import Fraction
from typing import Any

from mlreport.figures import marks

REACH = [step / 8 for step in range(-28, 29)]  # in standard deviations


def densities(term: Any, classes: list[str], name: str, height: str, query: str) -> marks.Mark:
    """One feature's curve for each class, and the query's value."""
    drawn = []
    for series, (label, normal) in enumerate(zip(classes, term["by_class"], strict=True)):
        deviation = math.sqrt(min(max(normal["variance"], Fraction(1, 10**300)), Fraction(10**300)))
        heights = [math.exp(-z * z / 2) / (deviation * math.sqrt(2 * math.pi)) for z in REACH]
        drawn.append(marks.line([normal["mean"] + z * deviation for z in REACH], heights, label, series))
    return marks.panel(drawn, marks.rule(query, x=term["value"]), x=name, y=height, ylim=[0, None])


def evidence(stages: list[Any], classes: list[str], names: list[str], x: str, y: str) -> marks.Mark:
    """Each class's probability, from the prior and after each feature in turn."""
    drawn = [
        marks.line(range(len(stages)), [stage and stage[series] for stage in stages], label, series, markers=True)
        for series, label in enumerate(classes)
    ]
    limits = [-0.4, len(stages) - 0.6]
    return marks.panel(drawn, x=x, y=y, xticks=dict(enumerate(names)), xlim=limits, ylim=[-0.04, 1.04], height=130)
