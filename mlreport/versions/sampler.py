"""One attempt at a version: fresh numbers and rows that look like the lecturer's.

Nothing here knows the lesson. Attempts differ in how much they change, and the search takes the first that keeps it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from typing import Any, Literal

from mlreport.base.seeds import Dice
from mlreport.data.rows import Rows
from mlreport.experiments.options import Range

ROWS = "rows"
MOST_ROWS = 30  # a longer table stays as it is
FEW_NUMBERS = 3
# One value in this many changes, for some attempts each, round and round. At 0, none does.
ODDS = (1, 2, 4, 2, 4, 8, 4, 8, 16, 0)

Column = list[Any]


@dataclass(frozen=True)
class Table:
    """How a kind's rows vary."""

    numbers: Literal["nudged", "free", "reused", "by_class"] = "nudged"
    """`nudged` moves them a little, but keeps a column of 0 and 1 to those; `free` does not. `reused` takes only
    values that the column has, for counts and codes. `by_class` moves each class whole, which keeps its spread."""
    labels: Literal["kept", "mixed", "amounts"] = "kept"
    """Whether labels stay with their rows, a few change and the classes trade names, or they are numbers
    that vary like a feature."""
    shuffled: bool = True


@dataclass
class Sampler:
    dice: Dice
    varying: dict[str, Any]  # by option or column name: a Range, a list of values, or None for "like the original"
    attempt: int
    chosen: bool = False  # whether the lecturer said what varies
    table: Table = Table()
    cells: int = 0  # how many of the table's cells vary
    scarce: bool = False  # so few numbers vary that each needs more room
    signed: bool = False  # whether numbers may change sign
    pace: int = 4  # attempts at each of the ODDS

    def varies(self, name: str) -> bool:
        return name in self.varying

    def is_free(self, name: str) -> bool:
        """Whether this varies, and the lecturer gave no values for it."""
        return self.varies(name) and self.varying[name] is None

    @property
    def odds(self) -> int:
        return ODDS[self.attempt // self.pace % len(ODDS)]

    def changes(self, rarer: int = 1) -> bool:
        """Whether to change one more value: always at first, and less often as attempts fail."""
        return bool(self.odds) and self.one_in(self.odds * rarer)

    def one_in(self, count: int) -> bool:
        return self.dice.between(1, count) == 1

    def numbers(self, name: str, typed: Any, least: Fraction | int | None = None) -> Any:
        """A number, or lists or dicts of them: from the lecturer's values for `name`, or else like those typed."""
        if not self.varies(name):
            return typed
        wanted = self.varying[name]
        if wanted is None:
            return self.near(typed, least)
        step = step_of(numbers_in(typed))
        if typed is None or (isinstance(wanted, list) and not isinstance(typed, list | dict)):
            return self._from(wanted, step)
        return map_numbers(typed, lambda _: self._from(wanted, step))

    def near(self, typed: Any, least: Fraction | int | None = None, most: Fraction | None = None) -> Any:
        """Numbers in the steps and about the range of those typed, within any bounds."""
        values = numbers_in(typed)
        if not values:
            return typed
        step = step_of(values)
        room = self._room(values, len(values)) * step
        low = min(values) - room if least is None else max(least, min(values) - room)
        high = low + max(values) - min(values) + 2 * room
        steps = ((high if most is None else min(high, most)) - low) // step
        return map_numbers(typed, lambda value: low + step * self.dice.between(0, steps) if self.changes() else value)

    def rows(self, rows: Rows) -> Rows:
        """The table with new cells, in a new order."""
        return self.rows_with_points(rows, [])[0]

    def rows_with_points(self, rows: Rows, points: list[Column]) -> tuple[Rows, list[Column]]:
        """The same, along with points, such as a query, that go through every change as further rows would."""
        count = len(rows.x)
        groups = [*(rows.labels or [""] * count), *[None] * len(points)]
        columns = [list(cells) for cells in zip(*rows.x, *points, strict=True)]
        if not self.chosen and (self.table.labels == "mixed" or self.one_in(2)):
            columns = self._traded(columns, count)
        columns = [self.column(name, cells, groups) for name, cells in zip(rows.features, columns, strict=True)]
        table = [list(cells) for cells in zip(*columns, strict=True)]
        labels, y = self._targets(rows)
        order = self.dice.shuffled(range(count)) if self.varies(ROWS) and self.table.shuffled else range(count)
        x, labels, y = [table[n] for n in order], labels and [labels[n] for n in order], y and [y[n] for n in order]
        on_rows = all(point in rows.x for point in points) and self.one_in(2)
        moved = [table[rows.x.index(point)] for point in points] if on_rows else table[count:]
        return replace(rows, x=x, labels=labels, y=y), moved

    def column(self, name: str, cells: Column, groups: list[Any] | None = None) -> Column:
        """`groups` holds each row's class, and then None for each point."""
        if not self.varies(name):
            return cells
        groups = groups or [""] * len(cells)
        wanted, is_text, count = self.varying[name], isinstance(cells[0], str), len(cells) - groups.count(None)
        if wanted is not None and is_text:
            listed = wanted if isinstance(wanted, list) else []
            return [self.dice.choice(listed) if listed and (self.changes() or c not in listed) else c for c in cells]
        if wanted is not None:
            return self.numbers(name, cells)
        if self.table.numbers == "reused" and not is_text:
            return self._mixed(cells, count)
        if is_text or (set(cells) == {0, 1} and self.table.numbers == "nudged"):
            return self._renamed(self._mixed(cells, count), sorted(set(cells[:count])))
        if self.table.numbers == "by_class":
            step, reach = step_of(cells[:count]), 4 + 24 // max(self.cells, 1)
            shifts = {group: step * self.dice.between(0, reach) for group in dict.fromkeys(groups)}
            return self._moved([cell + shifts[group] for cell, group in zip(cells, groups, strict=True)], cells[:count])
        return self._moved(self._nudged(cells, count), cells[:count])

    def _targets(self, rows: Rows) -> tuple[list[str], Any]:
        if self.table.labels == "amounts" and rows.y:
            y = replace(self, table=Table("free")).column(rows.target, rows.y)
            return [str(value) for value in y], y
        if self.table.labels == "mixed" and not self.chosen:
            return self._renamed(self._mixed(rows.labels, len(rows.labels)), rows.classes), None
        return rows.labels, rows.y

    def _traded(self, columns: list[Column], count: int) -> list[Column]:
        """Columns with as many values as each other trade their patterns, so that another one is the telling one."""
        levels = [sorted(set(cells)) for cells in columns]
        sorts = [(type(cells[0]), len(set(cells)), len(set(cells[:count]))) for cells in columns]
        sources = {sort: self.dice.shuffled([n for n, own in enumerate(sorts) if own == sort]) for sort in sorts}
        traded = []
        for own, sort in zip(levels, sorts, strict=True):
            source = sources[sort].pop()
            traded.append([own[levels[source].index(cell)] for cell in columns[source]])
        return traded

    def _renamed(self, cells: Column, levels: Column) -> Column:
        """These values trade names."""
        names = dict(zip(levels, self.dice.shuffled(levels), strict=True))
        return [names.get(cell, cell) for cell in cells]

    def _mixed(self, cells: Column, count: int) -> Column:
        """Some cells take the value of one of the first `count`. None of those values is lost, and others stay."""
        cells, known = list(cells), set(cells[:count])
        for place in range(len(cells)):
            if cells[place] in known and self.changes(rarer=3):
                other, old = self.dice.between(0, count - 1), cells[place]
                cells[place] = cells[other]
                if old not in cells[:count]:
                    cells[other] = old
        return cells

    def _nudged(self, cells: Column, count: int) -> Column:
        """Some cells move a little. Sometimes the gaps between values widen too, which keeps their order."""
        own = cells[:count]
        step, room = step_of(own), self._room(own, self.cells)
        reach = max(1, room, (max(own) - min(own)) // step // 8)
        cells = [cell + step * self.dice.between(-reach, reach) if self.changes() else cell for cell in cells]
        levels = sorted(set(cells))
        if self.odds == 1 or len(levels) > 12 or self.one_in(2 if self.odds and self.table.labels != "mixed" else 8):
            return cells
        widest = 3 if len(levels) <= 4 else 1
        gaps = [high - low + step * self.dice.between(0, widest) for low, high in pairwise(levels)]
        respaced = dict(zip(levels, accumulate(gaps, initial=levels[0]), strict=True))
        return [respaced[cell] for cell in cells]

    def _moved(self, cells: Column, original: Column) -> Column:
        """Shifted to start near where the original does, and perhaps mirrored. That keeps the pattern."""
        step, least = step_of(original), min(original)
        back = 2 if least < 0 else min(2, max(0, least // step - 1))  # what is above zero stays so
        ahead = 20 if len(set(cells)) == 1 and self.scarce else 5 if self.scarce or len(set(original)) <= 3 else 3
        start = least + step * self.dice.between(-back, ahead)
        low, high, mirrored = min(cells), max(cells), self.one_in(2)
        return [start + (high - cell if mirrored else cell - low) for cell in cells]

    def _room(self, values: list[Fraction], count: int) -> int:
        """How many steps to allow on each side of these values, if `count` numbers must give a class its variety."""
        choices = 21 if self.scarce else 11 if count <= 2 else 7 if count <= 6 else 5
        return max(0, choices - (max(values) - min(values)) // step_of(values)) // 2

    def _from(self, wanted: Range | list[str], step: Fraction) -> Any:
        if isinstance(wanted, list):
            return self.dice.choice(wanted)
        step = wanted.step or min(step, step_of([wanted.start, wanted.to]))
        return wanted.start + step * self.dice.between(0, (wanted.to - wanted.start) // step)


def step_of(values: list[Fraction]) -> Fraction:
    """The unit that the numbers are typed in: 0.1 for 0.2 and 0.4, 1/3 for thirds, and 10 for 20, 50 and 70."""
    bottom = lcm(*(value.denominator for value in values))
    if bottom == 1:
        size = max(map(abs, values), default=0)
        units = (unit for unit in (1000, 100, 10, 5) if size >= 4 * unit and not any(v % unit for v in values))
        return Fraction(next(units, 1))
    decimal = next((10**places for places in range(1, 7) if 10**places % bottom == 0), bottom)
    return Fraction(1, bottom if bottom in (2, 4) else decimal)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def numbers_in(value: Any) -> list[Fraction]:
    """Every number in some lists and dicts, exactly as it is written."""
    if isinstance(value, dict | list):
        return [one for item in (value.values() if isinstance(value, dict) else value) for one in numbers_in(item)]
    return [Fraction(str(value) if isinstance(value, float) else value)] if is_number(value) else []


def map_numbers(value: Any, change: Callable[[Fraction], Any]) -> Any:
    if isinstance(value, dict):
        return {key: map_numbers(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_numbers(item, change) for item in value]
    return change(*numbers_in(value)) if is_number(value) else value
