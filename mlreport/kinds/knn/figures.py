"""The query among the rows."""

from math import cos, pi, sin
from typing import Any

from mlreport.by_hand.scatter import grouped, places, plane
from mlreport.figures import marks


def neighbourhood(given: Any, result: Any, working: Any, names: list[str], labels: list[str]) -> marks.Mark:
    """The rows in one or two dimensions. `labels` name the query, its neighbours and their reach."""
    x, query, classes = working["x"], working["query"], given["classes"]
    groups = [classes.index(label) for label in given["labels"]] if classes else None
    near = [x[row - 1] for row in result["neighbours"]]
    edge = _edge(given["distance"], query, float(result["distances"][result["neighbours"][-1] - 1]))
    drawn = [
        marks.line(*places(edge), labels[2], "grey", style="dashed") if edge else None,
        grouped(x, groups, classes),
        marks.points(*places(near), labels[1], "ink", hollow=True, size=13 if len(x) <= 60 else 8),
        marks.points(*places([query]), labels[0], "ink", size=13, shape="*"),
    ]
    origin = [[0] * len(query)] if given["distance"] == "cosine" else []
    drawn += [marks.line(*places([*origin, query]), labels[2], "grey", style="dashed")] if origin else []
    return plane(drawn, [*x, query, *edge, *origin], names)


def _edge(distance: str, query: list[Any], reach: float) -> list[list[float]]:
    """The points that are `reach` away from the query."""
    if distance == "cosine" or not reach:
        return []
    if len(query) == 1:
        return [[query[0] - reach], [query[0] + reach]]
    corners = 72 if distance == "euclidean" else 4
    angles = [2 * pi * corner / corners for corner in range(corners + 1)]
    return [[query[0] + reach * cos(angle), query[1] + reach * sin(angle)] for angle in angles]
