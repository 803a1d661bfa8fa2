"""Numbers as people write them in tables: 1234.5, 1.234,5, −3, 1/3, 12%, $40, (1.5)."""

import math
import re
from fractions import Fraction

from mlreport.base.schema import exact

_SPACES = " \u00a0\u202f\u2009'’"
_MARKS = {".": ",", ",": "."}
_NUMERAL = {
    mark: re.compile(
        r"(?P<sign>[-+−–]?)(?:[$€£¥]\s?(?P<late_sign>[-−]?))?"
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?:[{other}{_SPACES}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"(?:[{mark}](?P<part>\d*))?(?P<power>[eE][-+]?\d+)?[ \u00a0\u202f]?(?P<unit>[%$€£¥]?)",
        re.ASCII,
    )
    for mark, other in _MARKS.items()
}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
_BRACKETED = re.compile(r"([$€£¥]?) ?\(([$€£¥]?[\d.,][^()]*)\)")  # a negative, as accountants write it
_FRACTION = re.compile(r"[-+−]?\d{1,30}/[1-9]\d{0,29}", re.ASCII)


def python_spelling(text: str, decimal: str = ".") -> str | None:
    """The number in `text` as Python would write it, or None if it is no number."""
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    if _FRACTION.fullmatch(text):
        return text.replace("−", "-")
    if text.endswith(")") and (inner := _BRACKETED.fullmatch(text)):
        text = f"-{inner[1]}{inner[2]}"
    found = _NUMERAL[decimal].fullmatch(text) if len(text) < 400 else None
    if not found or not (found["whole"] or found["part"]) or (found["unit"] == "%" and found["power"]):
        return None
    sign = "-" if found["sign"].strip("+") or found["late_sign"] else ""
    whole = "".join(filter(str.isdigit, found["whole"]))
    return f"{sign}{whole}.{found['part'] or ''}{'e-2' if found['unit'] == '%' else found['power'] or ''}"


def as_float(text: str, decimal: str = ".") -> float:
    """The number in `text`, or NaN."""
    written = python_spelling(text, decimal)
    return math.nan if written is None else float(Fraction(written) if "/" in written else written)


def as_fraction(text: str, decimal: str = ".") -> Fraction:
    """The number in `text`, exactly. Raises ValueError if there is none, or it has too many digits."""
    return exact(python_spelling(text, decimal))


def is_numeral(text: str) -> bool:
    """Whether `text` is a number under either decimal mark."""
    return any(python_spelling(text, mark) is not None for mark in _MARKS)


def mark_shown(text: str) -> str:
    """The decimal mark that `text` proves (1,5), "?" if its value depends on the mark (1,234), or else ""."""
    point, comma = python_spelling(text, "."), python_spelling(text, ",")
    return "" if point == comma else "." if comma is None else "," if point is None else "?"
