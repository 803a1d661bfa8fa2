"""Functions of terms. Each takes plain numbers too, and applies to every entry of a list or array."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from typing import Any

from mlreport.working.arithmetic import COMPARISONS
from mlreport.working.term import CONSTANT, Term, apply, as_term, is_array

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
