"""The functions that summarise a list, or the rows or columns of a matrix."""

import math
from collections.abc import Callable
from typing import Any

from mlreport.base.faults import Fault
from mlreport.formulas.arrays import Part, Value, along, build, describe, each, flat, shape_of, stack, total, whole
from mlreport.formulas.entrywise import LEAVES, unworked
from mlreport.formulas.matrices import check_products
from mlreport.working import exp, log2, sqrt, subtotal
from mlreport.working.arithmetic import Undefined
from mlreport.working.term import Term, apply, as_term

_ONE, _TWO = as_term(1), as_term(2)


class Softmax(Term):
    """An entry of a softmax. It knows its row, which gives its derivative the textbook's form."""

    __slots__ = ("inputs", "outputs")
    inputs: list[Term]
    outputs: list["Softmax"]


def _summed(terms: list[Term]) -> Any:
    """A sum that shows the value of each summand on the way."""
    return total(term if term.operation in (*LEAVES, "negate") else subtotal(term) for term in terms)


def _mean(terms: list[Term]) -> Any:
    return _summed(terms) / len(terms)


def _median(terms: list[Term]) -> Any:
    ordered, middle = sorted(terms), len(terms) // 2
    return ordered[middle] if len(terms) % 2 else (ordered[middle - 1] + ordered[middle]) / 2


def _entropy(terms: list[Term]) -> Any:
    if min(terms) < 0 or not any(terms) or len(terms) < 2:
        raise Undefined("`entropy` needs a list of counts or shares, with none below 0 and one above")
    count = unworked(total(terms))
    shares = [term if count == 1 else term / count for term in terms if term]
    return total(-(share * log2(share)) for share in shares)


def _summary(function: Callable[[list[Term]], Any]) -> Callable[..., Value]:
    return lambda part, x, axis=None: along(x, axis, function)


def _covariance(xs: list[Term], x_mean: Term, ys: list[Term], y_mean: Term, ddof: Value) -> Any:
    lost = whole(ddof, "`ddof`")
    if not 0 <= lost < len(xs):
        raise Undefined(f"this divides by n − {lost}, and n is {len(xs)}", "give more numbers, or `ddof=0`")
    pairs = zip(xs, ys, strict=True)
    products = [(x - x_mean) ** 2 if x is y else apply("multiply", x - x_mean, y - y_mean) for x, y in pairs]
    return subtotal(total(products)) / (as_term(len(xs)) - lost if lost else len(xs))


def var(part: Part, x: Value, axis: Value = None, ddof: Value = _ONE) -> Value:
    means = iter(flat(part(r"\overline{#1}", along(x, axis, _mean))))

    def variance(terms: list[Term]) -> Any:
        mean = next(means)
        return _covariance(terms, mean, terms, mean, ddof)

    return along(x, axis, variance)


def std(part: Part, x: Value, axis: Value = None, ddof: Value = _ONE) -> Value:
    return each(sqrt, var(part, x, axis, ddof))


def cov(part: Part, x: Value, y: Value = None, ddof: Value = _ONE) -> Value:
    if y is None and len(shape_of(x)) == 2:
        means = part(r"\overline{#1}", along(x, as_term(0), _mean))
        size = len(means)
        check_products(size * x.size)
        return build((size, size), lambda i, j: _covariance(list(x[:, i]), means[i], list(x[:, j]), means[j], ddof))
    if y is None or len(shape_of(x)) != 1 or shape_of(x) != shape_of(y):
        found = " and ".join(describe(one) for one in (x, y) if one is not None)
        raise Fault(f"this needs a matrix, or two lists of one length, and has {found}", "check its arguments")
    x_mean, y_mean = part(r"\overline{#1}", _mean(list(x))), part(r"\overline{#2}", _mean(list(y)))
    return _covariance(list(x), x_mean, list(y), y_mean, ddof)


def corr(part: Part, x: Value, y: Value = None, ddof: Value = _ONE) -> Value:
    if y is None:
        c = part(r"\operatorname{cov}(#1)", cov(part, x, None, ddof))
        return build(c.shape, lambda i, j: c[i, j] / sqrt(c[i, i] * c[j, j]))
    covariance = part(r"\operatorname{cov}(#1, #2)", cov(part, x, y, ddof))
    x_variance = part(r"\operatorname{var}(#1)", var(part, x, None, ddof))
    y_variance = var(lambda name, value: part(name.replace("#1", "#2"), value), y, None, ddof)
    return covariance / sqrt(x_variance * part(r"\operatorname{var}(#2)", y_variance))


def _by_line(x: Value, axis: Value, function: Callable[[list[Term]], list[Any]]) -> Value:
    """A list from each row or column, in its place."""
    lines = along(x, axis, lambda terms: stack(function(terms)))
    return lines.T if axis is not None and axis in (0, -2) else lines


def _running_totals(terms: list[Term]) -> list[Term]:
    totals = terms[:1]
    for term in terms[1:]:
        totals.append((totals[-1] if len(totals) < 4 else unworked(totals[-1])) + term)
    return totals


def _softmax(terms: list[Term]) -> list[Softmax]:
    powers = [exp(term) for term in terms]
    denominator = subtotal(total(powers))
    quotients = [subtotal(power) / denominator for power in powers]
    outputs = [Softmax(one.operation, one.operands, one.precise) for one in quotients]
    for output in outputs:
        output.inputs, output.outputs = terms, outputs
    return outputs


def norm(part: Part, x: Value, p: Value = _TWO, axis: Value = None) -> Value:
    if shape_of(p) or p < 1:
        raise Fault("the `p` of a norm should be a number from 1 up", "count non-zero entries with `sum(x != 0)`")
    if len(shape_of(x)) == 2 and axis is None and p != 2:
        raise Fault("the only norm of a whole matrix is the Frobenius norm", "give an `axis`, or leave out `p`")

    def length(terms: list[Term]) -> Any:
        if p == 1:
            return total(map(abs, terms))
        if p == 2:
            return sqrt(subtotal(total(term**2 for term in terms)))
        return subtotal(total(abs(term) ** p for term in terms)) ** (1 / p)

    return along(x, axis, length)


_LAST = as_term(-1)
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "sum": _summary(_summed),
    "prod": _summary(lambda terms: total(terms, "multiply")),
    "mean": _summary(_mean),
    "median": _summary(_median),
    "min": _summary(lambda terms: total(terms, "min")),
    "max": _summary(lambda terms: total(terms, "max")),
    "argmin": _summary(lambda terms: apply("argmin", *terms)),
    "argmax": _summary(lambda terms: apply("argmax", *terms)),
    "entropy": _summary(_entropy),
    "var": var,
    "std": std,
    "cov": cov,
    "corr": corr,
    "norm": norm,
    "cumsum": lambda part, x, axis=None: _by_line(x, axis, _running_totals),
    "sort": lambda part, x, axis=_LAST: _by_line(x, axis, sorted),
    "softmax": lambda part, x, axis=_LAST: _by_line(x, axis, _softmax),
    "len": lambda part, x: as_term(math.prod(shape_of(x)[:1])),
}
