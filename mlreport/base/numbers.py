"""How a number is shown: exactly where that is short, and otherwise rounded and known to be."""

import math
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Number = int | float | Fraction
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPT = str.maketrans("-0123456789", "₋₀₁₂₃₄₅₆₇₈₉")
EXACT_DIGITS = 7  # an exact decimal is shown whole up to this many significant digits
LARGEST_DENOMINATOR = {"auto": 999, "fractions": 999_999, "decimals": 0}
_WIDE = Context(prec=60, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Shown:
    """A value ready for the reader: as `text` in prose, as `tex` in a formula."""

    text: str
    tex: str
    exact: bool = True


@dataclass(frozen=True)
class Style:
    numbers: str = "auto"
    digits: int = 4


def show(value: Number, style: Style, places: int | None = None) -> Shown:
    """With `places`, exactly that many decimals. Otherwise whatever `style` asks for."""
    if isinstance(value, float) and not math.isfinite(value):
        size = Shown("∞", r"\infty") if math.isinf(value) else Shown("?", "?")
    elif places is not None:
        size = _rounded(_decimal(value), -places)
    else:
        size = _fraction(value, style) or _significant(_decimal(value), style.digits, isinstance(value, float))
    if value < 0 and size.text.strip("0."):
        return replace(size, text="−" + size.text, tex="-" + size.tex)
    return size


def _decimal(value: Number) -> Decimal:
    """The size of a number. A float's last few digits are noise from its arithmetic."""
    if isinstance(value, float):
        return Decimal(f"{abs(value):.13g}")
    return _WIDE.divide(Decimal(abs(value.numerator)), Decimal(value.denominator))


def _fraction(value: Number, style: Style) -> Shown | None:
    if not isinstance(value, Fraction) or not 1 < value.denominator <= LARGEST_DENOMINATOR[style.numbers]:
        return None
    top, bottom = abs(value.numerator), value.denominator
    if style.numbers == "auto" and (10**6 % bottom == 0 or top > 9999):
        return None
    return Shown(f"{top}/{bottom}", rf"\frac{{{top}}}{{{bottom}}}")


def _significant(size: Decimal, digits: int, inexact: bool) -> Shown:
    size = size.normalize(_WIDE)
    length, power = len(size.as_tuple().digits), size.adjusted()
    whole = length <= (digits if inexact else max(digits, EXACT_DIGITS))
    if not inexact and power < 12 and size == size.to_integral_value():
        whole = True
    elif size and not (-6 if whole else -4) <= power < 7:
        size = size if whole else Context(prec=digits, rounding=ROUND_HALF_UP).plus(size)
        front, power = f"{size.scaleb(-size.adjusted()):f}", size.adjusted()
        return Shown(f"{front} × 10{str(power).translate(SUPERSCRIPT)}", rf"{front} \times 10^{{{power}}}", whole)
    return Shown(f"{size:f}", f"{size:f}") if whole else _rounded(size, min(0, power - digits + 1))


def _rounded(size: Decimal, power: int) -> Shown:
    if size.adjusted() - power > 40:
        return _significant(size, 4, True)
    near = size.quantize(Decimal(1).scaleb(power), context=_WIDE)
    return Shown(f"{near:f}", f"{near:f}", near == size)
