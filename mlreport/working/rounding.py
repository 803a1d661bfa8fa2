"""How far careful rounding on the way can move an answer."""

from collections import defaultdict
from decimal import Decimal, localcontext
from fractions import Fraction

from mlreport.working.arithmetic import DISCRETE, OPERATIONS, PRECISE, Undefined, as_decimal, evaluate
from mlreport.working.term import GIVEN, KNOWN, NAMED, SUBTOTAL, Term

NUDGE = Decimal("1e-12")


def rounding_reach(answer: Term, places: int) -> float:
    """The most that the answer moves, to first order, if every step up to it is rounded to this many decimal places.

    That is half a unit in the last place for each step that is not already that short, times the answer's slope in it.
    """
    slopes: dict[int, Decimal] = defaultdict(Decimal, {id(answer): Decimal(1)})
    reach = Decimal(0)
    with localcontext(PRECISE):
        for term in reversed(list(answer.history())):
            slope = slopes[id(term)]
            is_short = isinstance(term.precise, Fraction) and (term.precise * 10**places).denominator == 1
            if (term is answer or term.operation in (GIVEN, KNOWN, NAMED, SUBTOTAL)) and not is_short:
                reach += abs(slope) * Decimal(5).scaleb(-places - 1)
            for place, operand in enumerate(term.operands if slope else ()):
                slopes[id(operand)] += slope * _slope(term, place)
    return float(reach)


def _slope(term: Term, place: int) -> Decimal:
    """The derivative of a term by one of its operands."""
    if term.operation == "add" or term.operation not in OPERATIONS:
        return Decimal(1)
    if term.operation in DISCRETE or (term.operation, place) == ("where", 0):
        return Decimal(0)
    values = [operand.precise for operand in term.operands]
    at = as_decimal(values[place])
    nudge = (abs(at) or 1) * NUDGE
    values[place] = at + nudge
    try:
        return (as_decimal(evaluate(term.operation, values)) - as_decimal(term.precise)) / nudge
    except Undefined:  # the exponent of a negative base
        return Decimal(0)
