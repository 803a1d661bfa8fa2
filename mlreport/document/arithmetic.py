"""Arithmetic in a guide's `{{ }}`. It is exact, and has the functions of a calculation."""

import operator
from collections.abc import Callable, Container
from fractions import Fraction
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from mlreport.base.faults import Fault
from mlreport.formulas.entrywise import CONSTANTS
from mlreport.formulas.library import call_plainly
from mlreport.working.arithmetic import Undefined, as_value
from mlreport.working.term import Term, as_term, value_of

LARGEST = 10**308
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda a, b: as_term(value_of(a) // value_of(b)),
    "%": lambda a, b: as_term(value_of(a) % value_of(b)),
    "**": operator.pow,
}


def calculate(sign: str, left: Any, right: Any) -> Any:
    """A result that was measured in floating point stays a float."""
    if not all(isinstance(side, int | float | Fraction | Term) for side in (left, right)):
        raise Fault(f"`{sign}` needs a number on each side", "quote the values one by one")
    if any(isinstance(side, float) and abs(side) == float("inf") for side in (left, right)):
        return OPERATORS[sign](float(left), float(right))
    result = _simplest(OPERATORS[sign](as_term(left), as_term(right)))
    return float(result) if isinstance(left, float) or isinstance(right, float) else result


def _simplest(value: Any) -> Any:
    """A plain number where that loses nothing. A surd stays a term, so that √2 × √2 is 2."""
    if isinstance(value, list):
        return [_simplest(item) for item in value]
    if not -LARGEST < value < LARGEST:
        raise Undefined("a number here is too large to work with", "check the exponents")
    if not isinstance(value.precise, Fraction):
        return as_term(value.precise)
    return int(value.precise) if value.precise.denominator == 1 else value.precise


def _as_typed(value: Any) -> Any:
    """A short float as the decimal that it spells, so that it equals the same decimal in the expression."""
    if isinstance(value, list | tuple):
        return [_as_typed(item) for item in value]
    is_short = isinstance(value, float) and abs(value) < LARGEST and isinstance(as_value(value), Fraction)
    return as_value(value) if is_short else value


# No guide can type these names. `Exactly` puts them into an expression.
FILTERS: dict[str, Callable[..., Any]] = {
    "(decimal)": Fraction,
    "(constant)": CONSTANTS.get,
    "(compared)": _as_typed,
    "(function)": lambda name, /, *arguments, **keywords: _simplest(call_plainly(name, *arguments, **keywords)),
}


class Exactly(NodeTransformer):
    """Makes an expression's decimals exact, and finds its functions and constants."""

    def __init__(self, experiments: Container[str]) -> None:
        self.experiments = experiments

    def visit_Const(self, node: nodes.Const) -> nodes.Expr:
        return _filtered("(decimal)", nodes.Const(repr(node.value))) if isinstance(node.value, float) else node

    def visit_Name(self, node: nodes.Name) -> nodes.Expr:
        is_constant = node.name in CONSTANTS and node.name not in self.experiments
        return _filtered("(constant)", nodes.Const(node.name)) if is_constant else node

    def visit_Getattr(self, node: nodes.Getattr) -> nodes.Node:
        return node if isinstance(node.node, nodes.Name) else self.generic_visit(node)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        if not isinstance(node.node, nodes.Name) or node.dyn_args or node.dyn_kwargs:
            return self.generic_visit(node)
        call = nodes.Filter(nodes.Const(node.node.name), "(function)", node.args, node.kwargs, None, None)
        return self.generic_visit(call)

    def visit_Compare(self, node: nodes.Compare) -> nodes.Node:
        node.expr = _filtered("(compared)", self.visit(node.expr))
        for side in node.ops:
            side.expr = _filtered("(compared)", self.visit(side.expr))
        return node

    def visit_Filter(self, node: nodes.Filter) -> nodes.Node:
        self.generic_visit(node)
        if node.name == "ask" and node.node and (node.args[1:] or any(one.key == "choices" for one in node.kwargs)):
            node.node = _filtered("(compared)", node.node)
        return node


def _filtered(name: str, node: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None)
