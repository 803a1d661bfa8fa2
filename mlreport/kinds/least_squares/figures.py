"""The fit among the examples."""

from fractions import Fraction
from typing import Any

from mlreport.base.faults import Fault
from mlreport.figures import marks
from mlreport.kinds.least_squares.algebra import dots
from mlreport.kinds.least_squares.design import Columns

MOST_RESIDUALS = 40


def fit(given: Any, result: Any, x: str, y: str, labels: list[str]) -> marks.Mark:
    """With one feature, the examples against it; with more, against their fitted values.

    `labels` name the examples, the fit and the residuals.
    """
    single = len(given["features"]) == 1
    across = [row[0] for row in given["x"]] if single else result["fitted"]
    low, high = min(across), max(across)
    room = 0 if single and given["basis"] else Fraction(high - low or 2) / 20
    pieces = 80 if single and (given["degree"] > 1 or given["basis"]) else 1
    grid = [low - room + (high - low + 2 * room) * Fraction(i, pieces) for i in range(pieces + 1)]
    curve = [_predicted(given, result["weights"], one) for one in grid] if single else grid
    drawn = [marks.points(across, given["labels"], labels[0]), marks.line(grid, curve, labels[1], 1, style="solid")]
    if result["sse"] and len(across) <= MOST_RESIDUALS:
        ends = [end for pair in zip(given["labels"], result["fitted"], strict=True) for end in (*pair, None)]
        drawn.append(marks.line([one for one in across for _ in range(3)], ends, labels[2], "ink", style="dotted"))
    return marks.panel(drawn, x=x, y=y)


def _predicted(given: Any, weights: list[Fraction], x: Fraction) -> Fraction | None:
    """None leaves a gap in the curve, where a basis function such as 1/x has no value."""
    try:
        return dots([weights], Columns.of(given).design([[x]]))[0][0]
    except Fault:
        return None
