"""Fresh numbers that look like the lecturer's.

What is drawn for a student must stay the same in every release, since their sheet and key outlive it.
Change nothing here, or in a kind's `VARIES`, `redraw` and `alike`, that alters a draw: tests pin them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from typing import Any

from mlreport.base.seeds import Dice
from mlreport.data.rows import Rows
from mlreport.experiments.options import Range

ROWS = "rows"
BOLD_ATTEMPTS = 25
MOST_ROWS = 30  # a longer table is not printed whole, so there is no point in varying it


@dataclass
class Drawer:
    """Draws one attempt at a problem. The first change every number. Later ones stay nearer the original."""

    dice: Dice
    varying: dict[str, Any]  # by option or column name: a Range, a list of values, or None for "like the original"
    attempt: int
    scarce: bool = False  # so few numbers vary that each needs more room

    def varies(self, name: str) -> bool:
        return name in self.varying

    def numbers(self, name: str, typed: Any, least: Fraction | int | None = None) -> Any:
        """A number, or lists or dicts of them, drawn afresh in steps like those typed, and never below `least`."""
        if not self.varies(name):
            return typed
        wanted, values = self.varying[name], list(_numbers_in(typed))
        if isinstance(wanted, list) and not isinstance(typed, list | dict):
            return self.dice.choice(wanted)
        if typed is None and wanted is not None:
            return self._within(wanted, Fraction(1))
        if not values:
            return typed
        if wanted is not None:
            return _mapped(typed, lambda _: self._within(wanted, step_of(values)))
        step = step_of(values)
        choices = 21 if self.scarce else 11 if len(values) <= 2 else 7 if len(values) <= 4 else 5
        room = max(0, choices - (max(values) - min(values)) // step) // 2 * step
        low = min(values) - room if least is None else max(least, min(values) - room)
        like = Range.model_construct(start=low, to=max(values) + room + low - (min(values) - room), step=step)
        return _mapped(typed, lambda value: self._within(like, step) if self.changes() else value)

    def changes(self) -> bool:
        """Whether to change one more value: always in a bold attempt, and otherwise seldom."""
        return self.bold or self.dice.between(1, 2 ** (self.attempt % 5 + 1)) == 1

    @property
    def bold(self) -> bool:
        return self.attempt < BOLD_ATTEMPTS or self.attempt % 3 == 0

    def rows(self, data: Rows, amounts: bool = False) -> Rows:
        """The table with new cells, in a new order. Labels stay with their rows, unless the target holds `amounts`."""
        columns = [list(column) for column in zip(*data.x, strict=True)]
        columns = [self.column(name, column) for name, column in zip(data.features, columns, strict=True)]
        y = self.column(data.target, data.y) if amounts and data.y else data.y
        labels = [str(value) for value in y] if amounts and y else data.labels
        order = self.dice.shuffled(range(len(data.x))) if self.varies(ROWS) else range(len(data.x))
        x = [[column[row] for column in columns] for row in order]
        return replace(data, x=x, labels=labels and [labels[row] for row in order], y=y and [y[row] for row in order])

    def column(self, name: str, cells: list[Any]) -> list[Any]:
        if not self.varies(name):
            return cells
        if isinstance(cells[0], str):
            if isinstance(self.varying[name], Range):
                return cells
            levels = self.varying[name] or sorted(set(cells))
            return [self.dice.choice(levels) if self.changes() or cell not in levels else cell for cell in cells]
        drawn = self.numbers(name, cells, 0 if min(cells) >= 0 else None)
        if self.varying[name] is not None or self.bold:
            return drawn
        # Shifting, stretching or mirroring a column changes every cell, and keeps the pattern that they make.
        low, high, step = min(drawn), max(drawn), step_of(cells)
        stretch = self.dice.choice([1, 1, 2, 3] if high - low <= 2 * step else [1])
        start = low + self.dice.between(0 if min(cells) >= 0 else -2, 2) * step
        mirrored = self.dice.between(0, 1)
        return [start + stretch * (high - cell if mirrored else cell - low) for cell in drawn]

    def _within(self, wanted: Any, step: Fraction) -> Any:
        if isinstance(wanted, list):
            return self.dice.choice(wanted)
        step = wanted.step or min(step, step_of([wanted.start, wanted.to]))
        return wanted.start + step * self.dice.between(0, (wanted.to - wanted.start) // step)


def step_of(values: list[Fraction]) -> Fraction:
    """The unit that the numbers are typed in: 0.1 for 0.2 and 0.4, 1/3 for thirds, and 10 for 20, 50 and 70."""
    bottom = lcm(*(value.denominator for value in values))
    if bottom == 1:
        size = max(map(abs, values))
        return Fraction(
            next((unit for unit in (1000, 100, 10, 5) if size >= 4 * unit and not any(v % unit for v in values)), 1)
        )
    decimal = next((10**places for places in range(1, 7) if 10**places % bottom == 0), bottom)
    return Fraction(1, bottom if bottom in (2, 4) else decimal)


def _numbers_in(value: Any) -> Iterator[Fraction]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)
    elif isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        yield Fraction(str(value))


def _mapped(value: Any, change: Any) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return next(map(change, _numbers_in(value)), value)
