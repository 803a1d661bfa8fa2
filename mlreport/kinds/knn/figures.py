"""The query among the examples, and its distances from the nearest."""

from math import cos, pi, sin
from typing import Any

from mlreport.by_hand.scatter import grouped, places, plane
from mlreport.figures import marks
from mlreport.working import value_of

MOST_BARS = 20


def neighbourhood(given: Any, working: Any, names: list[str], labels: list[str]) -> marks.Mark:
    """In one or two dimensions. `labels` name the query, its neighbours and their reach."""
    *x, query = value_of(working.examples.points)
    classes, neighbours = given["classes"], working.vote.neighbours
    groups = [classes.index(label) for label in given["labels"]] if classes else None
    if given["distance"] == "cosine":
        guide: list[Any] = [[0] * len(query), query]
    else:
        guide = _edge(given["distance"], query, float(neighbours[-1].distance))
    near = places([x[one.row - 1] for one in neighbours])
    drawn = [
        marks.line(*places(guide), labels[2], "grey", style="dashed") if guide else None,
        grouped(x, groups, classes),
        marks.points(*near, labels[1], "ink", hollow=True, size=13 if len(x) <= 60 else 8),
        marks.points(*places([query]), labels[0], "ink", size=13, shape="*"),
    ]
    return plane(drawn, [*x, query, *guide], names[: len(query)])


def _edge(distance: str, query: list[Any], reach: float) -> list[list[float]]:
    """The points that are `reach` away from the query."""
    if not reach:
        return []
    if len(query) == 1:
        return [[query[0] - reach], [query[0] + reach]]
    corners = 72 if distance == "euclidean" else 4
    angles = [2 * pi * corner / corners for corner in range(corners + 1)]
    return [[query[0] + reach * cos(angle), query[1] + reach * sin(angle)] for angle in angles]


def nearest_first(working: Any, labels: list[str], x: str, y: str) -> marks.Mark:
    taken = len(working.vote.neighbours)
    shown = working.search.ranked[: min(taken + 3, MOST_BARS)]
    at, lengths = range(1, len(shown) + 1), [one.distance for one in shown]
    others = marks.bars(at[taken:], lengths[taken:], labels[1], 1) if at[taken:] else None
    ticks = {place: one.name for place, one in zip(at, shown, strict=True)}
    bars = [marks.bars(at[:taken], lengths[:taken], labels[0]), others]
    return marks.panel(bars, x=x, y=y, xticks=ticks, ylim=[0, None if lengths[-1] else 1], height=110)
