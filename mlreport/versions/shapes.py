"""Ways in which an option can vary. Each takes the value as typed and a sampler, and returns a fresh value."""

from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Any

from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.versions.sampler import FEW_NUMBERS, Column, Sampler, map_numbers, numbers_in, step_of

POINTS = "points"  # for an option that holds a point in the table's space, or a list of them
ROUND_RATES = [digit * Fraction(10) ** power for power in range(-12, 4) for digit in range(1, 10)]
ATTEMPTS_AT_TYPED_RATE = 40
ENOUGH_POINTS = 4000  # for a class of 200 to have few alike


def like(typed: Any, sampler: Sampler) -> Any:
    """Fresh numbers that keep what a lecturer would: signs, shares that sum to 1, and symmetry.

    Each number, list or matrix within the value is sampled by itself. Text stays, and so does a part that is all zeros.
    """
    items = list(typed.values()) if isinstance(typed, dict) else typed
    if not isinstance(items, list):
        return _refilled(typed, _alike(numbers_in(typed), sampler))
    if not any(isinstance(item, dict | list) for item in items):
        return _refilled(typed, _vector(numbers_in(typed), sampler))
    if all(_is_flat(item) for item in items):
        return _refilled(typed, _matrix([numbers_in(item) for item in items], sampler))
    parts = [like(item, sampler) if any(numbers_in(item)) else item for item in items]
    return dict(zip(typed, parts, strict=True)) if isinstance(typed, dict) else parts


def either_sign(typed: Any, sampler: Sampler) -> Any:
    """The same for weights, which may turn negative, and which are symmetric or sum to 1 only by chance.

    Rows that are all equal, as of units that start alike, stay so.
    """
    return like(typed, replace(sampler, signed=True))


def rate(typed: Fraction, sampler: Sampler) -> Fraction:
    """A learning rate stays while the rows give variety. Otherwise it is a neighbour with one significant digit."""
    if not sampler.chosen and sampler.cells > FEW_NUMBERS and sampler.attempt < ATTEMPTS_AT_TYPED_RATE:
        return typed
    lower, higher = [one for one in ROUND_RATES if one < typed], [one for one in ROUND_RATES if one > typed]
    return sampler.dice.choice([*lower[-8:], typed, *higher[:8]])


def starting_weights(typed: Any, sampler: Sampler) -> Any:
    """Weights of either sign. If they start at zero they stay there, so long as the rows can vary instead."""
    return typed if sampler.cells and not sampler.chosen and not any(numbers_in(typed)) else sampler.near(typed)


def rearranged(typed: list[Any], sampler: Sampler) -> list[Any]:
    """A sequence or a grid in which some cells have changed places, and any numbers are like those typed."""
    is_grid = all(isinstance(row, list) for row in typed)
    cells = [cell for row in typed for cell in row] if is_grid else list(typed)
    for place in range(len(cells)):
        if sampler.changes(rarer=2):
            other = sampler.dice.between(0, len(cells) - 1)
            cells[place], cells[other] = cells[other], cells[place]
    fresh = iter([like(cell, sampler) if cell else cell for cell in cells])
    return [[next(fresh) for _ in row] for row in typed] if is_grid else list(fresh)


def baskets(typed: list[list[str]], sampler: Sampler) -> list[list[str]]:
    """Sets of items, such as transactions. The items trade names, a few are swapped, and the order is new."""
    items = sorted({item for basket in typed for item in basket})
    renamed = dict(zip(items, sampler.dice.shuffled(items), strict=True))
    fresh = []
    for basket in sampler.dice.shuffled(typed):
        own = {renamed[item] for item in basket}
        for item in sorted(own):
            if len(own) < len(items) and sampler.changes(rarer=4):
                own ^= {item, sampler.dice.choice(sorted({*items} - own))}
        fresh.append(sorted(own))
    return fresh


def points_among(rows: Rows, name: str, points: list[Column], sampler: Sampler) -> list[Column]:
    """Fresh points for the option `name`, among rows that do not move with them."""
    wanted, dice = sampler.varying[name], sampler.dice
    if wanted is None and all(point in rows.x for point in points) and sampler.one_in(2):
        return [dice.choice(rows.x) for _ in points]
    columns: list[Column] = [sorted(set(cells)) for cells in zip(*rows.x, strict=True)]
    steps = [
        step_of([*own, *cells]) if numeric else None
        for own, cells, numeric in zip(columns, zip(*points, strict=True), rows.numeric, strict=True)
    ]
    # Where the rows stay and leave few places to choose from, numbers go in halves or tenths of a step.
    spans = [(own[-1] - own[0]) // step for own, step in zip(columns, steps, strict=True) if step]
    roomy = (n for n in (1, 2) if sampler.cells or prod(n * span + 1 for span in spans) ** len(points) >= ENOUGH_POINTS)
    parts = next(roomy, 10)

    def fresh(cell: Any, own: Column, step: Fraction | None) -> Any:
        if isinstance(wanted, list):
            suitable = [one for one in wanted if (not isinstance(meaning(one), str) if step else one in own)]
            return dice.choice(suitable or [cell])
        if not step:
            return dice.choice(own) if cell in own and sampler.changes() else cell  # an unseen category is the point
        if wanted:
            return sampler.numbers(name, [cell, *own])[0]
        if own == [0, 1] or sampler.table.numbers == "reused":
            return dice.choice(own) if sampler.changes() else cell
        step /= parts
        reach = max(1, (own[-1] - own[0]) // step // (sampler.odds or 32))
        inside = own[0] <= cell <= own[-1]
        back, ahead = ((cell - own[0]) // step, (own[-1] - cell) // step) if inside else (reach // 4, reach // 4 + 1)
        return cell + step * dice.between(-min(back, reach), min(ahead, reach))

    return [list(map(fresh, point, columns, steps)) for point in points]


def _is_flat(value: Any) -> bool:
    items = list(value.values()) if isinstance(value, dict) else value
    return isinstance(items, list) and not any(isinstance(item, dict | list) for item in items)


def _refilled(typed: Any, numbers: list[Any]) -> Any:
    fresh = iter(numbers_in(numbers))
    return map_numbers(typed, lambda _: next(fresh))


def _matrix(rows: list[list[Fraction]], sampler: Sampler) -> list[list[Fraction]]:
    cells, lengths = numbers_in(rows), list(map(len, rows))
    columns = [list(column) for column in zip(*rows, strict=True)] if len(set(lengths)) == 1 else []
    if len(rows) > 1 and rows.count(rows[0]) == len(rows) and sampler.signed:
        return [_vector(rows[0], sampler)] * len(rows)
    if sampler.signed:
        return _refilled(rows, _alike(cells, sampler))
    if any(map(_are_shares, rows)) and all(_are_shares(row) or sum(row) == 1 == max(row) for row in rows):
        return [_shares(row, sampler) for row in rows]
    if columns and all(map(_are_shares, columns)):
        return [list(row) for row in zip(*(_shares(column, sampler) for column in columns), strict=True)]
    if _are_shares(cells):
        return _refilled(rows, _shares(cells, sampler))
    if len(rows) > 1 and (rows == columns or lengths == list(range(1, len(rows) + 1))):
        # Symmetric, or the lower half of such a matrix. A diagonal of zeros or ones belongs to its meaning.
        diagonal = [row[n] for n, row in enumerate(rows)]
        diagonal = diagonal if set(diagonal) in ({0}, {1}) else _alike(diagonal, sampler)
        below = [row[:n] for n, row in enumerate(rows)]
        below = _refilled(below, _alike(numbers_in(below), sampler)) if any(numbers_in(below)) else below
        return [
            [diagonal[i] if i == j else below[max(i, j)][min(i, j)] for j in range(length)]
            for i, length in enumerate(lengths)
        ]
    return _refilled(rows, _alike(cells, sampler))


def _vector(values: list[Fraction], sampler: Sampler) -> list[Fraction]:
    if _are_shares(values) and not sampler.signed:
        return _shares(values, sampler)
    if len(set(values)) == 1 and any(values):
        return _alike(values[:1], sampler) * len(values)
    return _alike(values, sampler)


def _alike(values: list[Fraction], sampler: Sampler) -> list[Fraction]:
    """No number is negative, 1 or more, or zero, unless one of those typed is."""
    if not any(values):
        return sampler.near(values)
    if 0 < min(values) <= max(values) < 1 and not sampler.signed:
        step = step_of(values)
        finer = [*values, min(values) + Fraction(1, 10)] if step > Fraction(1, 10) else values  # a half has no others
        return sampler.near(finer, step_of(finer), 1 - step_of(finer))[: len(values)]
    least = None if sampler.signed or min(values) < 0 else step_of(values) if min(values) else 0
    fresh = sampler.near(values, least)
    return [new or old for new, old in zip(fresh, values, strict=True)] if all(values) else fresh


def _are_shares(values: list[Fraction]) -> bool:
    return sum(values) == 1 and min(values) >= 0 and max(values) < 1


def _shares(values: list[Fraction], sampler: Sampler) -> list[Fraction]:
    """Some probability moves from one outcome to another. What is impossible stays so, and nothing else becomes so."""
    shares, possible = list(values), [place for place, value in enumerate(values) if value]
    step = step_of(values)
    if 1 / step <= 2 * len(possible):  # too coarse to leave any choice
        step = Fraction(1, 10) if (10 * step).denominator == 1 else step / (5 if step.denominator == 4 else 2)
    for giver in possible:
        if sampler.changes():
            taker = sampler.dice.choice([place for place in possible if place != giver] or [giver])
            moved = step * sampler.dice.between(0, min(shares[giver] // step - 1, max(4, 1 // step // 4)))
            shares[giver] -= moved
            shares[taker] += moved
    return shares
