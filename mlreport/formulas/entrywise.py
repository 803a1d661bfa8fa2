"""The operators and functions that apply to each entry. They take and give single terms, and need no numpy."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from mlreport import working
from mlreport.working.arithmetic import COMPARISONS, ONE, Undefined, evaluate
from mlreport.working.printing import MOST_OPERANDS
from mlreport.working.term import CONSTANT, GIVEN, KNOWN, NAMED, NUMBER, Term, apply, as_term

E = Term(CONSTANT, (), evaluate("exp", [ONE]), "e")
CONSTANTS = {"pi": working.PI, "e": E}
LEAVES = (NUMBER, CONSTANT, GIVEN, KNOWN, NAMED)  # a line of working does not look inside these
_ZERO, _ONE = as_term(0), as_term(1)


def literal(value: Fraction) -> Term:
    """A number in a formula. A decimal is printed as it was typed."""
    return Term(NUMBER if value.denominator == 1 else GIVEN, (), value)


def is_literal(term: Term) -> bool:
    return term.operation in (NUMBER, GIVEN) and not term.symbol and isinstance(term.precise, Fraction)


def unworked(term: Term) -> Term:
    """A term that is printed as its value alone, and that keeps its history."""
    return Term(NAMED, (term,), term.precise)


def printed_size(term: Term, sizes: dict[int, int] | None = None) -> int:
    """How many numbers a line of working would print."""
    sizes = {} if sizes is None else sizes
    if term.operation in LEAVES:
        return 1
    if id(term) not in sizes:
        shown = term.operands if len(term.operands) <= MOST_OPERANDS else (*term.operands[:3], term.operands[-1])
        sizes[id(term)] = sum(printed_size(operand, sizes) for operand in shown)
    return sizes[id(term)]


def _power(base: Term, exponent: Term) -> Any:
    return apply("exp", exponent) if base is E else base**exponent


def _round(x: Term, digits: Term = _ZERO) -> Any:
    return apply("round", x, digits)


def _check_spread(sd: Term) -> None:
    if sd <= 0:
        raise Undefined("a standard deviation should be above 0")


def _normal_pdf(x: Term, mean: Term = _ZERO, sd: Term = _ONE) -> Any:
    _check_spread(sd)
    return as_term(1) / (sd * working.sqrt(2 * working.PI)) * working.exp(-((x - mean) ** 2 / (2 * sd**2)))


def _normal_cdf(x: Term, mean: Term = _ZERO, sd: Term = _ONE) -> Any:
    _check_spread(sd)
    is_standard = is_literal(mean) and is_literal(sd) and (mean, sd) == (0, 1)
    return apply("normal_cdf", x if is_standard else (x - mean) / sd)


def _of_one(operation: str) -> Callable[..., Any]:
    return lambda x: apply(operation, x)


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "negate": operator.neg,
    **{relation: partial(apply, relation) for relation in COMPARISONS},
}
PLAIN = "sqrt exp ln log2 log10 sin cos abs sign floor ceil sigmoid tanh step factorial".split()  # noqa: SIM905
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _of_one(name) for name in PLAIN},
    "round": _round,
    "maximum": lambda a, b: apply("max", a, b),
    "minimum": lambda a, b: apply("min", a, b),
    "relu": lambda x: apply("max", 0, x),
    "choose": lambda n, k: apply("choose", n, k),
    "normal_pdf": _normal_pdf,
    "normal_cdf": _normal_cdf,
}
