"""How a number is shown: exactly where that is short, and otherwise rounded and known to be."""

import math
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Number = int | float | Fraction | Decimal
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPT = str.maketrans("-0123456789", "₋₀₁₂₃₄₅₆₇₈₉")
EXACT_DIGITS = 7  # an exact decimal is shown whole up to this many significant digits
LARGEST_DENOMINATOR = {"auto": 999, "fractions": 999_999, "decimals": 0}
_WIDE = Context(prec=70, rounding=ROUND_HALF_UP, Emax=MAX_EMAX, Emin=MIN_EMIN)


@dataclass(frozen=True)
class Shown:
    """A value ready for the reader: as `text` in prose, as `tex` in a formula."""

    text: str
    tex: str
    exact: bool = True
    rounded: Decimal | None = None  # the number that is printed, if the value went through rounding


class Typed(Fraction):
    """A number from the question. It is shown in full, since the answers depend on all its digits."""


@dataclass(frozen=True)
class Style:
    numbers: str = "auto"
    digits: int = 4


def show(value: Number, style: Style, places: int | None = None) -> Shown:
    """With `places`, exactly that many decimals. Otherwise whatever `style` asks for.

    A `Decimal` has already been rounded, so it is never exact. A float is taken to be exact if it is short.
    """
    if isinstance(value, float) and not math.isfinite(value):
        size = Shown("∞", r"\infty") if math.isinf(value) else Shown("?", "?")
    elif places is not None:
        size = _to_power(_size(value), -places)
    elif isinstance(value, Decimal):
        size = _significant(_size(value), style.digits) if value else Shown("0", "0")
    else:
        exact = _fraction(value, style) or _short(value, style.digits) or _in_full(value)
        size = exact or _significant(_size(value), style.digits)
    if isinstance(value, Decimal):
        size = replace(size, exact=False)
    is_negative = value < 0 if isinstance(value, (float, Decimal)) else value.numerator < 0
    if is_negative and size.text.strip("0."):
        return Shown("−" + size.text, "-" + size.tex, size.exact, size.rounded and size.rounded.copy_negate())
    return size


def _size(value: Number) -> Decimal:
    """A number without its sign. A float's last few digits are noise from its arithmetic."""
    if isinstance(value, Decimal):
        return value.copy_abs()
    if isinstance(value, float):
        return Decimal(f"{abs(value):.13g}")
    return _WIDE.divide(Decimal(abs(value.numerator)), Decimal(value.denominator))


def _is_size_of(size: Decimal, value: Fraction) -> bool:
    return size.as_integer_ratio() == (abs(value.numerator), value.denominator)


def _fraction(value: Number, style: Style) -> Shown | None:
    if not isinstance(value, Fraction) or not 1 < value.denominator <= LARGEST_DENOMINATOR[style.numbers]:
        return None
    if style.numbers == "auto" and (10**6 % value.denominator == 0 or abs(value.numerator) > 9999):
        return None
    return _stacked(value)


def _stacked(value: Fraction) -> Shown:
    top, bottom = abs(value.numerator), value.denominator
    return Shown(f"{top}/{bottom}", rf"\frac{{{top}}}{{{bottom}}}")


def _short(value: Number, digits: int) -> Shown | None:
    """A decimal that needs no rounding."""
    size = _size(value).normalize(_WIDE)
    length, power = len(size.as_tuple().digits), size.adjusted()
    if isinstance(value, float):
        if length > digits:
            return None
    elif isinstance(value, Fraction) and not _is_size_of(size, value):
        return None
    elif power < 12 and size == size.to_integral_value():
        return Shown(f"{size:f}", f"{size:f}")
    elif length > max(digits, EXACT_DIGITS):
        return None
    return Shown(f"{size:f}", f"{size:f}") if not size or -6 <= power < 7 else _scientific(size)


def _in_full(value: Number) -> Shown | None:
    if not isinstance(value, Typed):
        return None
    size = _size(value).normalize(_WIDE)
    if not _is_size_of(size, value):
        return _stacked(value)
    return Shown(f"{size:f}", f"{size:f}") if -6 <= size.adjusted() < 21 else _scientific(size)


def _significant(size: Decimal, digits: int) -> Shown:
    """Digits before the point are not rounded away, short of a power of ten."""
    near = size.quantize(Decimal(1).scaleb(size.adjusted() - digits + 1, _WIDE), context=_WIDE)
    if not -4 <= size.adjusted() < 7:
        near = near.quantize(Decimal(1).scaleb(near.adjusted() - digits + 1, _WIDE), context=_WIDE)
        return replace(_scientific(near), exact=False, rounded=near)
    return _to_power(size, min(0, near.adjusted() - digits + 1))


def _scientific(size: Decimal) -> Shown:
    front, power = f"{size.scaleb(-size.adjusted(), _WIDE):f}", size.adjusted()
    return Shown(f"{front} × 10{str(power).translate(SUPERSCRIPT)}", rf"{front} \times 10^{{{power}}}")


def _to_power(size: Decimal, power: int) -> Shown:
    """Rounded to a whole number of this power of ten."""
    if size.adjusted() - power > 40:
        return _significant(size, 4)
    near = size.quantize(Decimal(1).scaleb(power), context=_WIDE)
    return Shown(f"{near:f}", f"{near:f}", near == size, near)
