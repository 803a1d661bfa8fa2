"""Functions of terms. Each takes plain numbers too, and applies to every entry of a list or array."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from typing import Any

from mlreport.working.arithmetic import COMPARISONS
from mlreport.working.term import CONSTANT, NAMED, Term, apply, as_term, is_array, known

PI = Term(CONSTANT, (), Decimal("3.141592653589793238462643383279502884197"), "pi")


def _elementwise(operation: str) -> Callable[..., Any]:
    def function(*operands: Any) -> Any:
        if not any(map(is_array, operands)):
            return apply(operation, *operands)
        import numpy as np

        arrays = [np.array(operand, dtype=object) for operand in operands]
        return np.frompyfunc(partial(apply, operation), len(arrays), 1)(*arrays)

    return function


sqrt = _elementwise("sqrt")
exp = _elementwise("exp")
ln = _elementwise("ln")
log2 = _elementwise("log2")
log10 = _elementwise("log10")
sin = _elementwise("sin")
cos = _elementwise("cos")
sigmoid = _elementwise("sigmoid")
tanh = _elementwise("tanh")
sign = _elementwise("sign")
step = _elementwise("step")  # 1 above zero, and otherwise 0
floor = _elementwise("floor")
ceil = _elementwise("ceil")
round_to = _elementwise("round")  # (x, places)
factorial = _elementwise("factorial")
choose = _elementwise("choose")
maximum = _elementwise("max")  # of any number of operands
minimum = _elementwise("min")
normal_cdf = _elementwise("normal_cdf")  # of a standard score


def compare(left: Any, relation: str, right: Any) -> Any:
    """1 if `left relation right` holds, and otherwise 0. Unlike `left < right`, it is part of the working."""
    if type(left) is int and type(right) is int:  # long untraced runs are in whole numbers
        return int((left > right) - (left < right) in COMPARISONS[relation])
    return _elementwise(relation)(left, right)


def where(condition: Any, then: Any, otherwise: Any) -> Any:
    """Only the branch that is taken is printed."""
    if type(condition) is int:
        return then if condition else otherwise
    return _elementwise("where")(condition, then, otherwise)


def argmax(values: Iterable[Any]) -> Any:
    """The place of the greatest, counted from 1. The first wins a tie."""
    return apply("argmax", *values)


def argmin(values: Iterable[Any]) -> Any:
    return apply("argmin", *values)


def provided(term: Any, *decisions: Any) -> Term:
    """The term, on a path that Python chose. A page follows it only while a student's decisions come out as these did.

    A decision is a term such as an `argmin` or a `compare`. One that is a plain number cannot be worked again, and so
    after any slip the term is not checked.
    """
    same = [compare(one, "==", as_term(one.precise)) if isinstance(one, Term) else known("", 1) for one in decisions]
    return _marked_as("provided", as_term(term), same[0] if len(same) == 1 else apply("min", as_term(1), *same))


def either(term: Any, other: Any) -> Term:
    """The term, which a student may also reach by the working in `other`."""
    return _marked_as("either", as_term(term), as_term(other))


def _marked_as(operation: str, term: Term, other: Term) -> Term:
    """A copy that prints as the term does. A sum or product gets a step of its own, or a longer one would absorb it."""
    if term.operation in ("add", "multiply", "negate"):
        term = Term(NAMED, (term,), term.precise)
    copy = Term(term.operation, term.operands, term.precise, term.symbol)
    copy.marked_as = (operation, (term, other))
    return copy


def ratio(top: Any, bottom: Any) -> Term:
    """A quotient of plain numbers that is printed as it stands: 6/14, not 3/7."""
    return as_term(top) / bottom


def relu(x: Any) -> Any:
    return maximum(0, x)


def mean(values: Iterable[Any]) -> Any:
    listed = list(values)
    return _elementwise("divide")(sum(listed), len(listed))


def normal_pdf(x: Any, mean: Any, variance: Any) -> Any:
    return exp(-((x - mean) ** 2 / (2 * variance))) / sqrt(2 * PI * variance)
