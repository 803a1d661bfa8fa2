"""The one solution of an equation within a range: found numerically, and then made exact if it can be."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import pairwise

from mlreport.base.faults import Fault
from mlreport.base.numbers import Style, show
from mlreport.formulas.derivatives import ancestry
from mlreport.formulas.tidy import Algebra, Sum, scaled
from mlreport.working import sqrt
from mlreport.working.arithmetic import PRECISE, Undefined, Value, as_decimal
from mlreport.working.term import SUBTOTAL, WRITTEN, Term, as_term

Difference = Callable[[Value], Term]  # of the equation's two sides, at a value of the unknown
Point = tuple[Decimal, Decimal]
INTERVALS, MOST_TRIES = 120, 120
NEAR_ENDS = [Fraction(1, 10**power) for power in (3, 4, 5, 6, 9, 12)]  # as shares of the range
GOLDEN = Decimal("0.381966")


def find_root(difference: Difference, low: Fraction, high: Fraction) -> Value:
    shares = {*(Fraction(n, INTERVALS) for n in range(INTERVALS + 1)), *NEAR_ENDS, *(1 - one for one in NEAR_ENDS)}
    points, undefined = [], None
    for x in (as_decimal(low + share * (high - low)) for share in sorted(shares)):
        try:
            points.append((x, as_decimal(difference(x).precise)))
        except Undefined as fault:
            undefined = fault
    if undefined and not points:
        raise undefined
    with localcontext(PRECISE):
        roots = sorted(_roots(lambda x: as_decimal(difference(x).precise), points))
        where = f"between {_text(low)} and {_text(high)}"
        if not roots:
            raise Fault(f"the equation has no solution {where}", "check it, or widen `between`")
        if len(roots) > 1:
            found = ", ".join(map(_text, roots[:4])) + (", …" if len(roots) > 4 else "")
            raise Fault(f"the equation has several solutions {where}: {found}", "narrow `between` to one of them")
        tolerance = max(abs(roots[0]) * Decimal("1e-11"), as_decimal(high - low) * Decimal("1e-20"))
        for guess in _exact_guesses(difference, roots[0], low, high):
            with suppress(Undefined):
                if abs(as_decimal(guess) - roots[0]) <= tolerance and not difference(guess):
                    return guess
    return roots[0]


def _text(number: Fraction | Decimal) -> str:
    return show(float(number), Style()).text


def _roots(f: Callable[[Decimal], Decimal], points: list[Point]) -> Iterator[Decimal]:
    """Where f is zero, crosses zero, or dips to it between neighbouring points."""
    points = list(points)
    for before, middle, after in list(zip(points, points[1:], points[2:], strict=False)):
        on_one_side = before[1] * middle[1] > 0 < middle[1] * after[1]
        if on_one_side and abs(before[1]) > abs(middle[1]) <= abs(after[1]):
            with suppress(Undefined):
                points.append(_lowest(f, before, middle, after))
    points = sorted(set(points))
    yield from (x for x, y in points if not y)
    for left, right in pairwise(points):
        if left[1] * right[1] < 0:
            with suppress(Undefined):
                yield from _crossing(f, left, right)


def _lowest(f: Callable[[Decimal], Decimal], left: Point, best: Point, right: Point) -> Point:
    """The point of a dip that is nearest to zero, or any that is across it, by golden-section search."""
    side, depth, low, high = Decimal(1).copy_sign(best[1]), abs(left[1]) + abs(right[1]), left[0], right[0]
    for _ in range(MOST_TRIES):
        x = best[0] + GOLDEN * ((high if high - best[0] > best[0] - low else low) - best[0])
        y = f(x)
        if y * side < 0:
            return x, y
        if y * side < best[1] * side:
            low, high, best = (best[0], high, (x, y)) if x > best[0] else (low, best[0], (x, y))
        else:
            low, high = (low, x) if x > best[0] else (x, high)
    return best[0], best[1] if abs(best[1]) > depth * Decimal("1e-22") else Decimal(0)


def _crossing(f: Callable[[Decimal], Decimal], left: Point, right: Point) -> Iterator[Decimal]:
    """The root between two points, by secants and bisection in turn. A jump or a pole is not one."""
    size = min(abs(left[1]), abs(right[1])) * Decimal("1e-6") + max(abs(left[1]), abs(right[1])) * Decimal("1e-30")
    older, newer = left, right
    for attempt in range(MOST_TRIES):
        x = (left[0] + right[0]) / 2
        if attempt % 3 != 2 and newer[1] != older[1]:
            secant = newer[0] - newer[1] * (newer[0] - older[0]) / (newer[1] - older[1])
            x = secant if left[0] < secant < right[0] else x
        older, newer = newer, (x, f(x))
        if not newer[1] or abs(x - older[0]) <= abs(x) * Decimal("1e-36"):
            break
        left, right = (newer, right) if newer[1] * left[1] > 0 else (left, newer)
    x, y = min(left, right, newer, key=lambda point: abs(point[1]))
    if abs(y) <= size:
        yield x


def _exact_guesses(difference: Difference, root: Decimal, low: Fraction, high: Fraction) -> Iterator[Value]:
    """Simple fractions near the root, and then the roots of the parabola through three points."""
    if abs(root.adjusted()) < 300:
        yield from (Fraction(root).limit_denominator(10**power) for power in (3, 9))
    with suppress(Undefined):
        middle, half = (low + high) / 2, (high - low) / 2
        before, c, after = (difference(x) for x in (low, middle, high))
        a, b = (before + after) / 2 - c, (after - before) / 2
        if isinstance(a.precise, Fraction) and a:
            yield from (
                (as_term(half) * (sqrt(b**2 - 4 * a * c) * side - b) / (2 * a) + middle).precise for side in (1, -1)
            )


def depending_on(unknown: Term, term: Term, constants: set[int]) -> set[int]:
    """The ids of the parts of a term that change with the unknown."""
    moving = {id(unknown)}
    for part in ancestry(term, constants):
        if any(id(operand) in moving for operand in part.operands):
            moving.add(id(part))
    return moving


def rearranged(difference: Term, unknown: Term, constants: set[int]) -> Term | None:
    """A formula for the unknown, if the equation is linear in it."""
    moving = depending_on(unknown, difference, constants)
    parts = (one for one in ancestry(difference, constants) if one.operation in (SUBTOTAL, WRITTEN))
    algebra = Algebra(closed={id(one) for one in parts if id(one) not in moving})
    terms = algebra.expanded(algebra.expanded(algebra.read(difference)))
    slope: Sum = {}
    rest: Sum = {}
    for product, coefficient in terms.items():
        others = tuple(item for item in product if algebra.factors[item[0]] is not unknown or item[1] != 1)
        if any(one is unknown for place, _ in others for one in ancestry(algebra.factors[place], constants)):
            return None
        (rest if others == product else slope)[others] = coefficient
    if slope and all(coefficient < 0 for coefficient in slope.values()):
        slope, rest = scaled(slope, -1), scaled(rest, -1)
    top, bottom = algebra.write(scaled(rest, -1)), algebra.write(slope)
    return top if slope == {(): 1} else top / bottom if bottom else None
