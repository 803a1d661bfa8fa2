"""The operations that working is made of: exact for as long as that is possible, and then to 40 digits.

A rounded value is a `Decimal`. Its exponent is wide enough for exp(−13000), and it is the same on every machine.
"""

import math
import operator
from collections.abc import Callable
from decimal import Context, Decimal, Overflow
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.numbers import EXACT_DIGITS
from mlreport.working import surds
from mlreport.working.surds import Surd

Value = Fraction | Surd | Decimal
PRECISE = Context(prec=40, Emax=10**15, Emin=-(10**15))
NOISE = Decimal("1e-34")  # a difference this much smaller than its operands is their rounding error
MOST_BITS = 4000  # of an exact fraction's numerator and denominator together
LARGEST_FACTORIAL = 10_000
ZERO, ONE, MINUS_ONE = Fraction(0), Fraction(1), Fraction(-1)


class Undefined(Fault):
    """An operation has no value for its operands."""

    def __init__(self, cause: str, hint: str = "check the numbers that go into this step") -> None:
        super().__init__(cause, hint)


def as_value(number: Any) -> Value:
    if type(number) is int:
        return Fraction(number)
    if isinstance(number, (Decimal, Surd, Fraction)):
        return number
    if hasattr(number, "item"):  # a numpy scalar
        number = number.item()
    if isinstance(number, float) and not math.isfinite(number):
        raise Undefined("a number here is infinite or undefined")
    if not isinstance(number, float):
        return Fraction(operator.index(number))
    decimal = Decimal(repr(number))
    is_short = len(decimal.as_tuple().digits) <= EXACT_DIGITS and abs(decimal.adjusted()) < 20
    return Fraction(decimal) if is_short else decimal


def as_decimal(value: Value) -> Decimal:
    if isinstance(value, Decimal):
        return value
    if isinstance(value, Surd):
        roots = (PRECISE.multiply(as_decimal(size), PRECISE.sqrt(radicand)) for radicand, size in value.parts)
        return reduce(PRECISE.add, roots)
    return PRECISE.divide(value.numerator, value.denominator)


def as_number(value: Value) -> Fraction | float:
    """A value as results hold it."""
    return value if isinstance(value, Fraction) else float(as_decimal(value))


def evaluate(operation: str, operands: list[Value]) -> Value:
    try:
        value = OPERATIONS[operation](*operands)
    except Overflow:
        raise Undefined("a number here is too large to work with") from None
    if isinstance(value, Fraction) and _bits(value) > MOST_BITS:
        return as_decimal(value)
    return value


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def sign(value: Value) -> int:
    size = value if isinstance(value, Decimal) else as_decimal(value) if isinstance(value, Surd) else value.numerator
    return (size > 0) - (size < 0)


def order(left: Value, right: Value) -> int:
    """−1, 0 or 1. Values that differ only by rounding error are equal."""
    if type(left) is type(right) is Fraction:
        return (left > right) - (left < right)
    return sign(_add(left, _negate(right)))


def _add(left: Value, right: Value) -> Value:
    if not isinstance(left, Decimal) and not isinstance(right, Decimal):
        exact = left + right if isinstance(left, Fraction) and isinstance(right, Fraction) else surds.add(left, right)
        if exact is not None:
            return exact
    first = as_decimal(left)
    total = PRECISE.add(first, as_decimal(right))
    return ZERO if total.copy_abs() <= PRECISE.multiply(first.copy_abs(), NOISE) else total


def _multiply(left: Value, right: Value) -> Value:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left * right
    if not left or not right:
        return ZERO
    exact = None if isinstance(left, Decimal) or isinstance(right, Decimal) else surds.multiply(left, right)
    return PRECISE.multiply(as_decimal(left), as_decimal(right)) if exact is None else exact


def _negate(value: Value) -> Value:
    return -value if isinstance(value, Fraction) else _multiply(MINUS_ONE, value)


def _divide(top: Value, bottom: Value) -> Value:
    if not sign(bottom):
        raise Undefined("this divides by zero")
    if isinstance(bottom, Fraction):
        return top / bottom if isinstance(top, Fraction) else _multiply(top, 1 / bottom)
    if isinstance(bottom, Surd) and (exact := surds.reciprocal(bottom)):
        return _multiply(top, exact)
    return PRECISE.divide(as_decimal(top), as_decimal(bottom)) if sign(top) else ZERO


def _power(base: Value, exponent: Value) -> Value:
    if not sign(exponent):
        return ONE
    if not sign(base):
        return ZERO if sign(exponent) > 0 else _divide(ONE, base)
    whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    if sign(base) < 0 and not whole:
        raise Undefined("this raises a negative number to a power that is not whole")
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        return _power(_square_root(base), exponent * 2)
    if isinstance(exponent, Fraction) and whole:
        count = abs(exponent.numerator)
        if isinstance(base, Fraction) and count * _bits(base) <= 2 * MOST_BITS:
            return base**exponent.numerator
        if isinstance(base, Surd) and count <= 64:
            product = reduce(_multiply, [base] * count, ONE)  # type: ignore[arg-type]
            return product if exponent > 0 else _divide(ONE, product)
    return PRECISE.power(as_decimal(base), as_decimal(exponent))


def _square_root(value: Value) -> Value:
    if sign(value) < 0:
        raise Undefined("this takes the square root of a negative number")
    exact = surds.square_root(value) if isinstance(value, Fraction) else None
    return PRECISE.sqrt(as_decimal(value)) if exact is None else exact


def _exp(value: Value) -> Value:
    return PRECISE.exp(as_decimal(value)) if sign(value) else ONE


def _ln(value: Value) -> Value:
    if sign(value) <= 0:
        raise Undefined(f"this takes the logarithm of {'a negative number' if sign(value) else 'zero'}")
    return PRECISE.ln(as_decimal(value)) if order(value, ONE) else ZERO


def _logarithm(base: int) -> Callable[[Value], Value]:
    scale = PRECISE.ln(base)

    @lru_cache(maxsize=1024, typed=True)  # a logarithm to 40 digits is slow, and entropies ask for the same few
    def logarithm(value: Value) -> Value:
        power = PRECISE.divide(as_decimal(_ln(value)), scale)
        if isinstance(value, Fraction) and Fraction(base) ** round(power) == value:
            return Fraction(round(power))
        return power

    return logarithm


def _sigmoid(value: Value) -> Value:
    small = _exp(_negate(_absolute(value)))
    return _divide(ONE if sign(value) >= 0 else small, _add(ONE, small))


def _tanh(value: Value) -> Value:
    return _add(_multiply(Fraction(2), _sigmoid(_multiply(Fraction(2), value))), -ONE)


def _absolute(value: Value) -> Value:
    return _negate(value) if sign(value) < 0 else value


def _through_floats(function: Callable[[float], float], at_zero: Fraction) -> Callable[[Value], Value]:
    return lambda value: as_value(function(float(_moderate(value)))) if sign(value) else at_zero


def _moderate(value: Value) -> Fraction | Decimal:
    size = as_decimal(value)
    if size.adjusted() > 300:
        raise Undefined("a number here is too large to work with")
    return value if isinstance(value, Fraction) else size


def _floor(value: Value) -> Value:
    below = Fraction(math.floor(_moderate(value)))
    return below if order(value, below + 1) else below + 1


def _round(value: Value, places: Value) -> Value:
    """Halves go away from zero, as they do by hand."""
    scale = Fraction(10) ** _whole(places, "the number of places", -100, 100)
    size = _floor(_add(_multiply(_absolute(value), scale), Fraction(1, 2)))
    return _multiply(size, sign(value) / scale)


def _whole(value: Value, role: str, least: int = 0, most: int = LARGEST_FACTORIAL) -> int:
    if not isinstance(value, Fraction) or value.denominator != 1 or not least <= value <= most:
        raise Undefined(f"{role} should be a whole number from {least} to {most:,}")
    return value.numerator


def _choose(total: Value, chosen: Value) -> Value:
    return Fraction(math.comb(_whole(total, "each number in `choose`"), _whole(chosen, "each number in `choose`")))


def _best(direction: int, values: tuple[Value, ...]) -> int:
    """The index of the greatest value, or the least. The first wins a tie."""
    best = 0
    for index, value in enumerate(values):
        if order(value, values[best]) == direction:
            best = index
    return best


def _comparison(*orders: int) -> Callable[[Value, Value], Value]:
    return lambda left, right: Fraction(order(left, right) in orders)


COMPARISONS = {"<": (-1,), "<=": (-1, 0), "==": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}
OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": lambda *values: reduce(_add, values),
    "multiply": lambda *values: reduce(_multiply, values),
    "negate": _negate,
    "divide": _divide,
    "power": _power,
    "sqrt": _square_root,
    "exp": _exp,
    "ln": _ln,
    "log2": _logarithm(2),
    "log10": _logarithm(10),
    "sin": _through_floats(math.sin, ZERO),
    "cos": _through_floats(math.cos, ONE),
    "normal_cdf": _through_floats(lambda z: math.erfc(-z / math.sqrt(2)) / 2, Fraction(1, 2)),
    "sigmoid": _sigmoid,
    "tanh": _tanh,
    "abs": _absolute,
    "sign": lambda value: Fraction(sign(value)),
    "step": lambda value: Fraction(sign(value) > 0),
    "floor": _floor,
    "ceil": lambda value: _negate(_floor(_negate(value))),
    "round": _round,
    "factorial": lambda value: Fraction(math.factorial(_whole(value, "the number in `factorial`"))),
    "choose": _choose,
    "max": lambda *values: values[_best(1, values)],
    "min": lambda *values: values[_best(-1, values)],
    "argmax": lambda *values: Fraction(_best(1, values) + 1),
    "argmin": lambda *values: Fraction(_best(-1, values) + 1),
    "where": lambda condition, then, otherwise: then if sign(condition) else otherwise,
    **{relation: _comparison(*orders) for relation, orders in COMPARISONS.items()},
}
# Their values jump, or their operands are whole, so they have no slope worth the name.
DISCRETE = {"sign", "step", "floor", "ceil", "round", "factorial", "choose", "argmax", "argmin", *COMPARISONS}
