"""A line of working: the symbol, the rule, the rule with the numbers in, and the result.

Each sign is = only if what stands on its two sides is exactly equal. Rounded operands carry as many digits as it takes
for a calculator to give the printed result from them.
"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from mlreport.base.numbers import Shown, Style, show
from mlreport.working.arithmetic import DISCRETE, PRECISE, Undefined, Value, as_decimal
from mlreport.working.printing import Printer, Stage, show_term, surd_tex
from mlreport.working.surds import Surd
from mlreport.working.symbols import symbol
from mlreport.working.term import GIVEN, KNOWN, NAMED, SUBTOTAL, WRITTEN, Term

MOST_EXTRA_DIGITS = 10
FEWEST_SUBTOTAL_DIGITS = 3  # with fewer, a stage could be several percent from the one before
DEEPEST = 2  # named steps to write out, where no number of digits would do


@dataclass(frozen=True)
class Side:
    tex: str
    exact: bool = True


def rule(term: Term, style: Style) -> str:
    """A term in symbols, without its own name."""
    return Printer(Stage.RULE, style).piece(_body(term)).tex


def numbers(term: Term, style: Style) -> Side:
    """A term with its numbers in, without its result."""
    return _with_numbers(term, Stage.NUMBERS, style, _printed_result(term, style)) or Side(
        show_term(term, style).tex, False
    )


def line(term: Term, style: Style, with_rule: bool = True, percentage: Shown | None = None) -> Side:
    """The whole line, which may end with the result as a `percentage`."""
    body = _body(term)
    rule_printer = Printer(Stage.RULE, style)
    in_symbols = rule_printer.piece(body).tex
    sides = [Side(in_symbols)] if with_rule and rule_printer.symbols and body.operation not in (GIVEN, KNOWN) else []
    is_update = term.operation == NAMED and term.symbol in rule_printer.symbols and term.symbol != body.symbol
    stages = [Stage.NUMBERS, Stage.SUBTOTALS] if _has_subtotal(body) else [Stage.NUMBERS]
    if body.operands and body.operation != NAMED:
        target = _printed_percentage(term, percentage) if percentage else _printed_result(term, style)
        sides += filter(None, (_with_numbers(term, stage, style, target) for stage in stages))
    results = _results(term, style, percentage)
    is_rounded = not all(side.exact for side in sides)  # rounded operands do not lead to an exact form
    sides += results[-1:] if is_rounded else results
    named = term.symbol and term.operation in (NAMED, GIVEN, KNOWN)
    first, *rest = [Side(symbol(term.symbol).tex), *sides] if named else sides
    tex, last = first.tex, first
    for place, side in enumerate(rest):
        if _bare(side.tex) == _bare(last.tex):
            continue
        sign = r"\leftarrow" if is_update and place == 0 else "=" if last.exact and side.exact else r"\approx"
        tex, last = f"{tex} {sign} {side.tex}", side
    return Side(tex, last.exact)


def _body(term: Term) -> Term:
    return term.operands[0] if term.operation == NAMED else term


def _has_subtotal(term: Term) -> bool:
    return term.operation == SUBTOTAL or (term.operation != NAMED and any(map(_has_subtotal, term.operands)))


def _bare(tex: str) -> str:
    return tex.replace(" ", "").replace(r"\dfrac", r"\frac")


def _results(term: Term, style: Style, ending: Shown | None) -> list[Side]:
    """The value, and then its decimal if it is a fraction or a surd."""
    value, shown = term.precise, show_term(term, style)
    surd = surd_tex(value, style) if isinstance(value, Surd) else ""
    exact_form = [Side(surd)] if surd else [Side(shown.tex)] if "/" in shown.text else []
    if ending:
        return [*([] if term.operands and _is_ratio(_body(term)) else exact_form), Side(ending.tex, ending.exact)]
    if exact_form and (style.numbers == "fractions" or term.operation == GIVEN):
        return exact_form
    if exact_form and isinstance(value, Fraction):
        shown = show(Fraction(value), replace(style, numbers="decimals"))
    return [*exact_form, Side(shown.tex, shown.exact)]


def _is_ratio(term: Term) -> bool:
    return term.operation == "divide" and all(isinstance(one.precise, Fraction) for one in term.operands)


def _with_numbers(term: Term, stage: Stage, style: Style, target: Decimal) -> Side | None:
    """The fewest digits that reproduce the result. Failing those, the steps before it are written out."""
    body = _body(term)
    digits = max(style.digits, FEWEST_SUBTOTAL_DIGITS) if stage is Stage.SUBTOTALS else style.digits
    for depth in range(DEEPEST + 1):
        nearly = None
        for extra in range(MOST_EXTRA_DIGITS + 1):
            printer = Printer(stage, replace(style, digits=digits + extra), depth)
            try:
                piece = printer.piece(body)
            except Undefined:  # such as the logarithm of what was rounded to zero
                continue
            if isinstance(term.precise, Fraction) and _is_discrete(body) and piece.value == term.precise:
                return Side(piece.tex)  # ⌊18.97⌋ is exactly 18
            miss = 0 if printer.exact else _miss(piece.value, target, style)
            if miss <= 1:
                return Side(piece.tex, printer.exact)
            if miss <= Decimal("1.01"):  # the result is all but halfway between two roundings
                nearly = nearly or Side(piece.tex, False)
        if nearly:
            return nearly
    return None


def _is_discrete(term: Term) -> bool:
    return _is_discrete(term.operands[0]) if term.operation in (WRITTEN, SUBTOTAL) else term.operation in DISCRETE


def _printed_percentage(term: Term, percentage: Shown) -> Decimal:
    decimals = re.search(r"[.,](\d+)", percentage.text)
    return show(as_decimal(term.precise), Style(), places=2 + len(decimals[1] if decimals else "")).rounded or Decimal(
        0
    )


def _printed_result(term: Term, style: Style) -> Decimal:
    target = as_decimal(term.precise)
    shown = show(target, style)
    in_full = show_term(term, replace(style, numbers="decimals")).exact and term.operation != GIVEN
    if shown.rounded is not None and target and not (in_full and target != shown.rounded):
        return shown.rounded
    return target


def _miss(printed: Value, target: Decimal, style: Style) -> Decimal:
    """How far the printed numbers come from the printed result, in halves of its last digit."""
    last_digit = int(target.as_tuple().exponent) if target else -style.digits
    half = Decimal(5).scaleb(max(last_digit, target.adjusted() - 30) - 1, PRECISE)
    return PRECISE.divide(PRECISE.subtract(as_decimal(printed), target).copy_abs(), half)
