"""Versions of a problem that trains weights on rows, from a start and at a learning rate."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from mlreport.data.rows import Rows
from mlreport.experiments.solving import Solved
from mlreport.versions.drawing import BOLD_ATTEMPTS, ROWS, Drawer

TRAINED = (ROWS, "weights", "learning_rate")
FEW_CELLS = 3
ROUND_RATES = [digit * Fraction(10) ** power for power in range(-12, 4) for digit in range(1, 10)]


def redraw_training(original: Solved, rows: Rows | None, drawer: Drawer, amounts: bool = False) -> dict[str, Any]:
    """Weights that start at zero stay there if the rows can vary. So does the rate, while the rows give variety."""
    start, rate = original.given["weights"], original.given["learning_rate"]
    if original.options.versions.vary is not None:
        free = drawer.varying.get("learning_rate", "fixed") is None
        return {ROWS: rows and drawer.rows(rows, amounts)} | (
            {"learning_rate": nearby_rate(rate, drawer)} if free else {}
        )
    scarce = not rows or len(rows.x) * (len(rows.features) + amounts) <= FEW_CELLS
    fixed = rows and not any(start)
    drawer = replace(drawer, scarce=scarce and (bool(fixed) or (not rows and len(start) <= 2)))
    if scarce or drawer.attempt >= BOLD_ATTEMPTS:
        rate = nearby_rate(rate, drawer)
    weights = start if fixed else drawer.numbers("weights", start)
    return {ROWS: rows and drawer.rows(rows, amounts), "weights": weights, "learning_rate": rate}


def nearby_rate(typed: Fraction, drawer: Drawer) -> Fraction:
    """The typed rate, or one of its neighbours among those of one significant digit."""
    lower, higher = [one for one in ROUND_RATES if one < typed], [one for one in ROUND_RATES if one > typed]
    return drawer.dice.choice([*lower[-8:], typed, *higher[:8]])
