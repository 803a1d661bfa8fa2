"""Rows as numbered points, by their first two features. Rows of one feature lie along a line."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from mlreport.figures import marks
from mlreport.working import value_of

MOST_NUMBERED = 16


def places(points: Sequence[Any], level: float = 0) -> tuple[list[Any], list[Any]]:
    """Across and up. Points of one feature are drawn at `level`, which runs from −1 to 1."""
    return [point[0] for point in points], [point[1] if len(point) > 1 else level for point in points]


def grouped(x: Sequence[Any], groups: Sequence[int] | None, labels: Sequence[str]) -> list[marks.Mark]:
    """The rows, with a series for each label. `groups` gives each row's place among the labels, if it has one."""
    size = 6.5 if len(x) <= 30 else 4 if len(x) <= 300 else 2.5
    drawn = [] if groups else [marks.points(*places(x), series="grey", size=size)]
    for series in sorted(set(groups or [])):
        own = [row for row, group in zip(x, groups or [], strict=True) if group == series]
        drawn.append(marks.points(*places(own), labels[series], series, size=size))
    at: dict[Any, list[str]] = {}
    for number, place in enumerate(zip(*places(x), strict=True) if len(x) <= MOST_NUMBERED else [], 1):
        at.setdefault(place, []).append(str(number))
    return drawn + [marks.note(a, b, ", ".join(rows), shift=(5, 7), align="left") for (a, b), rows in at.items()]


def plane(drawn: Any, points: Sequence[Any], names: Sequence[str], title: str = "") -> marks.Mark:
    """A panel with room for the points. Its axes have one scale, unless that would flatten it."""
    across, up = places(points)
    wide, tall = max(across) - min(across), max(up) - min(up)
    square = len(names) > 1 and wide <= 4 * tall and tall <= 2 * wide
    rooms = [Fraction((max(wide, tall) if square else spread) or 7) / 7 for spread in (wide, tall)]
    xlim, ylim = ([min(own) - room, max(own) + room] for own, room in zip((across, up), rooms, strict=True))
    if len(names) == 1:
        return marks.panel(drawn, x=names[0], y="", title=title, xlim=xlim, ylim=ylim, yticks=[], height=60)
    return marks.panel(drawn, x=names[0], y=names[1], title=title, xlim=xlim, ylim=ylim, square=square)


def score_plot(scores: Sequence[Any], names: Sequence[str]) -> marks.Mark:
    """The rows by their scores on the first one or two principal components."""
    points = value_of(scores)
    return plane(grouped(points, None, []), points, names[: len(points[0])])
