"""The decision boundary with its margin, or for more than two features each example's functional margin."""

from typing import Any

import numpy as np

from mlreport.by_hand.scatter import grouped, places, plane
from mlreport.figures import marks
from mlreport.working import value_of

GRID = 121


def boundary(given: Any, machine: Any, names: list[str], words: dict[str, str]) -> marks.Mark:
    """With one feature, the score is drawn against it."""
    x, query = value_of(machine.x), [given["query"]] if given["query"] else []
    groups = [int(y > 0) for y in machine.y]
    if len(x[0]) == 1:
        x, query = ([[point[0], 0] for point in points] for points in (x, query))
    examples = [
        grouped(x, groups, given["sides"]),
        marks.points(*places([x[i] for i in machine.support]), words["support"], "ink", hollow=True, size=13),
        marks.points(*places(query), words["query"], "ink", size=13, shape="*") if query else None,
    ]
    window = plane([], [*x, *query], names)
    across, up = (np.linspace(low, high, GRID).tolist() for low, high in (window["x"]["limits"], window["y"]["limits"]))
    if machine.x.shape[1] == 1:
        levels = [
            marks.rule(words["margin"], "grey", y=1),
            marks.rule("", "grey", y=-1),
            marks.rule(y=0, style="solid"),
        ]
        curve = marks.line(across, machine.scores_at(np.array([across])), words["score"], "ink", style="bold")
        return marks.panel(levels, curve, examples, x=names[0], y=words["score"])
    if machine.weights and machine.margin:
        drawn = _straight(machine, np.mean([across, up], axis=1), np.ptp(across) + np.ptp(up), words)
    else:
        scores = machine.scores_at(np.meshgrid(across, up))
        drawn = [
            marks.regions(across, up, scores >= -1e-12 * np.abs(scores).max()),
            marks.contours(across, up, scores, [-1, 1] * bool(machine.margin)),
        ]
    return plane([drawn, examples], [*x, *query], names)


def _straight(machine: Any, middle: np.ndarray, reach: float, words: dict[str, str]) -> list[marks.Mark]:
    w, b = np.array(value_of(machine.weights), dtype=float), float(machine.bias)
    along = reach * np.array([-w[1], w[0]]) / np.hypot(*w)
    feet = [middle + (level - b - w @ middle) * w / (w @ w) for level in (-1, 0, 1)]
    low, centre, high = ([foot - along, foot + along] for foot in feet)
    return [
        marks.line(*places(centre), words["boundary"], "ink", style="solid"),
        marks.line(*places(low), words["margin"], "grey", style="dashed"),
        marks.line(*places(high), "", "grey", style="dashed"),
    ]


def functional_margins(machine: Any, words: dict[str, str], x: str, y: str) -> marks.Mark:
    rows = range(len(machine.y))
    groups = [(machine.support, words["support"]), ([i for i in rows if i not in machine.support], words["other"])]
    drawn = [
        marks.bars([i + 1 for i in own], [machine.functional[i] for i in own], label, series)
        for series, (own, label) in enumerate(groups)
        if own
    ]
    return marks.panel(drawn, marks.rule(words["margin"], y=1, style="dashed"), x=x, y=y, xscale="whole")
