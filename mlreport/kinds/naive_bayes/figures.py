"""The normal curves, and the posterior as the evidence comes in."""

import math
from typing import Any

from mlreport.figures import marks
from mlreport.kinds.naive_bayes.gaussians import Gaussian
from mlreport.kinds.naive_bayes.scoring import Classification
from mlreport.working import value_of

REACH = [step / 8 for step in range(-28, 29)]  # in standard deviations


def densities(gaussians: list[Gaussian], classes: list[str], height: str, query: str) -> list[marks.Mark]:
    """For each feature, its curve in each class and the query's value."""
    panels = []
    for one in gaussians:
        curves = []
        for series, label in enumerate(classes):
            deviation = math.sqrt(min(max(one.variances[series].value, 1e-300), 1e300))
            heights = [math.exp(-z * z / 2) / (deviation * math.sqrt(2 * math.pi)) for z in REACH]
            curves.append(marks.line([float(one.means[series]) + z * deviation for z in REACH], heights, label, series))
        panels.append(marks.panel(curves, marks.rule(query, x=one.value), x=one.feature, y=height, ylim=[0, None]))
    return panels


def evidence(found: Classification, prior: str, x: str, y: str) -> Any:
    """Each class's probability, from the prior and after each feature in turn."""
    stages, names = found.stages, [prior, *(one.feature for one in found.evidence)]
    lines = [
        marks.line(range(len(stages)), [value_of(stage[label]) for stage in stages], label, series, markers=True)
        for series, label in enumerate(found.priors)
    ]
    limits = [-0.4, len(stages) - 0.6]
    return marks.panel(lines, x=x, y=y, xticks=dict(enumerate(names)), xlim=limits, ylim=[-0.04, 1.04], height=130)
