"""Changes to a problem that leave the course of its training as it was."""

from dataclasses import replace

from mlreport.base.chance import Dice
from mlreport.data.rows import Rows
from mlreport.kinds.perceptron.training import Vector


def turned(rows: Rows, weights: Vector, dice: Dice) -> tuple[Rows, Vector]:
    """Features trade places and change sign along with their weights, so that every sum stays the same."""
    count = len(rows.features)
    moves = [(place - count, dice.choice([1, -1])) for place in dice.shuffled(range(count))]
    x = [[sign * cells[place] for place, sign in moves] for cells in rows.x]
    return replace(rows, x=x), weights[:-count] + [sign * weights[place] for place, sign in moves]
