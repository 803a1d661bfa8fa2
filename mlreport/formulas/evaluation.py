"""A formula worked out as terms. A part that would make a line too long to follow becomes a small step of its own."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from mlreport.base.faults import Fault, suggest
from mlreport.base.schema import exact
from mlreport.formulas import arrays, entrywise, matrices
from mlreport.formulas.arrays import Value, flat, shape_of
from mlreport.formulas.derivatives import Derivatives, ancestry
from mlreport.formulas.entrywise import CONSTANTS, LEAVES, is_literal, printed_size
from mlreport.formulas.library import arguments_of, find_function
from mlreport.formulas.notation import Notation, entry_symbol, partial_symbol
from mlreport.formulas.scope import Scope
from mlreport.formulas.syntax import Formula
from mlreport.working.arithmetic import LARGEST_FACTORIAL, Undefined
from mlreport.working.symbols import symbol
from mlreport.working.term import Term, apply, as_term, subtotal, written

# These are short enough to write out within a longer formula. Any other function of arrays gets its own line.
INLINE = {"sum", "prod", "mean", "dot", "outer", "trace", "min", "max", "len", "diag", "eye", "ones"}
SHORT_SUMMAND, SHORT_FACTOR = 6, 3  # in printed numbers
FEW_LINKS, HIGHEST_ORDER = 12, 5
COUNTS = ("choose", "factorial")
COSTS = {"inv": 25, "det": 25, "eigenvalues": 200, "cov": 10, "corr": 10}


@dataclass
class Quantity:
    """A step, or a named part of one."""

    symbol: str
    value: Value
    formula: Formula | None = None


@dataclass
class Slopes:
    """Derivatives, each with a formula of its own."""

    terms: list[Term]
    is_link: bool = False  # whether they are by a step on the way, for the chain rule


@dataclass
class Decision:
    """The condition of an `if`."""

    formula: Formula
    term: Term


def check(formula: Formula, known: Container[str], names: list[str], later: Container[str] = ()) -> None:
    """Refuse an unknown name or function, even in a branch that is not taken."""
    if _order(formula) > HIGHEST_ORDER:
        raise Fault(f"`diff` is nested more than {HIGHEST_ORDER} deep", "ask for a lower derivative")
    for part in formula.walk():
        if part.calls("diff"):
            by = part.operands[1] if len(part.operands) == 2 and not part.keywords else None
            by = by.operands[0] if by and by.operation == "index" else by
            if not by or by.operation != "name":
                raise Fault("`diff` needs a formula, and then the name of a given or a step", "write `diff(J, w)`")
        elif part.operation == "call":
            if part.text in known and part.text not in entrywise.FUNCTIONS and not _is_function(part.text):
                raise Fault(f"`{part.text}` is not a function", f"write `{part.text}*(…)`, or `{part.text}[…]`")
            arguments_of(part.text, part.operands, part.keywords)
        elif part.operation == "name" and part.text not in known and part.text not in CONSTANTS:
            if part.text in later:
                raise Fault(f"`{part.text}` has no value yet", "put its step earlier, or start it under `given`")
            raise Fault(f"`{part.text}` is neither a given nor an earlier step", suggest(part.text, names))


def _order(formula: Formula) -> int:
    return formula.calls("diff") + max(map(_order, (*formula.operands, *formula.keywords.values())), default=0)


def _is_function(name: str) -> bool:
    try:
        return bool(find_function(name))
    except Fault:
        return False


def regrouped(formula: Formula, scope: Scope) -> Formula:
    """With `eta * A @ x` read as η(Ax), as one would work it, rather than as (ηA)x."""
    operands = tuple(regrouped(one, scope) for one in formula.operands)
    if formula.operation == "@" and operands[0].operation == "negate":
        return Formula("negate", (regrouped(Formula("@", (operands[0].operands[0], operands[1])), scope),))
    if formula.operation == "@" and operands[0].operation == "*":
        factor, matrix = operands[0].operands
        is_arithmetic = all(part.operation in ("name", "number", *entrywise.OPERATORS) for part in factor.walk())
        if is_arithmetic and not any(shape_of(scope.values.get(name)) for name in factor.names()):
            return Formula("*", (factor, Formula("@", (matrix, operands[1]))))
    return replace(formula, operands=operands)


def is_plain(term: Term) -> bool:
    """Whether it is printed as one number, such as −3 or 1/6."""
    is_numeral = term.operation in ("negate", "divide") and all(is_literal(one) for one in term.operands)
    return term.operation in LEAVES or is_numeral


class Evaluation:
    """`notes` gathers what a solution shows before the formula's own line. Without `naming`, there is none."""

    def __init__(self, scope: Scope, naming: bool = True) -> None:
        self.scope, self.naming = scope, naming
        self.values: dict[Formula, Value] = {}
        self.notes: list[Quantity | Slopes | Decision] = []
        self.notation = Notation(scope.symbol_of, self.values)
        self._parts: dict[str, Value] = {}
        self._wanted: Any = None  # within a branch of an `if` on an array, the entries that take that branch

    def value(self, formula: Formula, is_whole: bool = False) -> Value:
        wanted = self._wanted
        if formula.operation not in (*entrywise.OPERATORS, "if") and formula.text not in entrywise.FUNCTIONS:
            self._wanted = None
        value = self.values[formula] = self._value(formula, is_whole)
        self._wanted = wanted
        return value

    def _value(self, formula: Formula, is_whole: bool) -> Value:
        operands = formula.operands
        match formula.operation:
            case "number":
                return entrywise.literal(exact(formula.text))
            case "name":
                return self.scope.values[formula.text] if formula.text in self.scope.values else CONSTANTS[formula.text]
            case "list":
                return arrays.stack([self.value(one) for one in operands])
            case "index":
                return arrays.select(self.value(operands[0]), [self._index(one) for one in operands[1:]])
            case "transpose":
                value = self.value(operands[0], is_whole)
                return value.T if shape_of(value) else value
            case "if":
                return self._choice(*operands)
            case "@":
                left, right = map(self._operand, operands)
                product = matrices.product(left, right)
                self.scope.budget.spend(2 * len(flat(product)) * len(right))
                return self._inline(formula, product, is_whole)
            case "call" if formula.text == "diff":
                return self._derivative(formula)
            case "call":
                return self._call(formula, is_whole)
            case "slice":
                raise Fault("a slice can only be an index", "write `x[1:3]`")
        values = [self.value(one) for one in operands]
        for place, value in enumerate(values if any(map(shape_of, values)) else ()):
            if not shape_of(value) and printed_size(value) > SHORT_FACTOR:  # it is worked once, not in every entry
                values[place] = self.values[operands[place]] = self._named_part(operands[place], value)
        return self._each(entrywise.OPERATORS[formula.operation], values)

    def _index(self, formula: Formula) -> Value | slice:
        if formula.operation != "slice":
            return self.value(formula)
        return slice(*(None if end.operation == "all" else self.value(end) for end in formula.operands))

    def _each(self, function: Callable[..., Any], values: list[Value], cost: int = 1) -> Value:
        operands = arrays.broadcast(values)
        shape = operands[0].shape
        arrays.check_shape(shape)
        self.scope.budget.spend(operands[0].size * cost)

        def entry(*place: int) -> Any:
            try:
                return function(*(operand[place] for operand in operands))
            except Undefined as fault:
                if shape and shape_of(self._wanted) == shape and not self._wanted[place]:
                    return as_term(0)  # the other branch is taken here
                fault.cause += f", at entry {', '.join(str(index + 1) for index in place)}" * bool(place)
                raise

        return arrays.build(shape, entry)

    def _choice(self, test: Formula, then: Formula, otherwise: Formula) -> Value:
        condition, outer = self.value(test), self._wanted
        if not shape_of(condition):
            self.notes += [Decision(test, condition)] * self.naming
            taken = self.value(then if condition else otherwise)
            try:
                other = Evaluation(self.scope, naming=False).value(otherwise if condition else then)
            except Fault:  # the branch that is not taken need have no value
                other = taken
            branches = [taken, other if shape_of(other) == shape_of(taken) else taken][:: 1 if condition else -1]
        else:
            holds, branches = condition.astype(bool), []
            for formula, wanted in ((then, holds), (otherwise, ~holds)):
                self._wanted = wanted & outer if shape_of(outer) == holds.shape else wanted
                branches.append(self.value(formula))
        return self._each(lambda *terms: apply("where", *terms), [condition, *branches])

    def _call(self, formula: Formula, is_whole: bool) -> Value:
        name, function = formula.text, find_function(formula.text)
        arguments, cost = arguments_of(name, formula.operands, formula.keywords), COSTS.get(name, 3)
        if name in entrywise.FUNCTIONS:

            def entry(*terms: Term) -> Term:
                """A long argument shows its value on the way, and so does a count within a longer formula."""
                if name in COUNTS:  # their cost grows with the number
                    self.scope.budget.spend(int(terms[0]) if 0 < terms[0] <= LARGEST_FACTORIAL else 0)
                shown = (subtotal(term) if printed_size(term) > 2 else term for term in terms)
                term = function(**dict(zip(arguments, shown, strict=True)))
                return subtotal(term) if name in COUNTS else term

            return self._each(entry, [self.value(one) for one in arguments.values()], cost)
        given = {key: self._operand(one, name) for key, one in arguments.items()}
        self.scope.budget.spend(cost * sum(len(flat(one)) for one in given.values()))

        def part(template: str, value: Value) -> Value:
            for number, argument in enumerate(list(arguments.values())[:2] if self.naming else (), 1):
                template = template.replace(f"#{number}", self.notation.tex(argument))
            return self._part(template, value)

        value = self.values[formula] = function(part, **given)
        self.scope.budget.spend(len(flat(value)))
        if name in INLINE or is_whole:
            return self._inline(formula, value, is_whole)
        return self._named_part(formula, self._inline(formula, value, is_whole=True))

    def _inline(self, formula: Formula, value: Value, is_whole: bool) -> Value:
        """Within a longer formula, its value is shown on the way. A rule shows a single number in its own notation."""
        if not is_whole and not formula.calls("outer"):
            value = arrays.each(lambda term: term if is_plain(term) else subtotal(term), value)
        return written(self.notation.tex(formula), value) if not shape_of(value) else value

    def _operand(self, formula: Formula, function: str = "") -> Value:
        """An argument of a matrix product or a function of arrays, with plain numbers for entries."""
        if formula.operation == "transpose":
            inner = self._operand(formula.operands[0], function)
            value = inner.T if shape_of(inner) else inner
        elif formula.operation == "list" and function not in ("sum", "prod", "mean"):
            value = arrays.stack([self._operand(one) for one in formula.operands])
        else:
            value = self.values[formula] = self.value(formula, is_whole=True)
            is_short = function in ("sum", "prod", "mean") and printed_size(flat(value)[0]) <= SHORT_SUMMAND
            is_short &= formula.operation != "call" or formula.text in (*INLINE, *entrywise.FUNCTIONS)
            if not (is_short or function == "len" or all(map(is_plain, flat(value)))) or self._is_result(formula):
                value = self._named_part(formula, value)
        self.values[formula] = value
        return value

    def _is_result(self, formula: Formula) -> bool:
        """Whether it has a line of its own even where its entries are plain, as after sorting."""
        return any(map(formula.calls, ("sort", "eigenvalues", "inv", "median")))

    def _named_part(self, formula: Formula, value: Value) -> Value:
        if not self.naming:
            return arrays.each(lambda term: term if is_plain(term) else subtotal(term), value)
        stands_alone = shape_of(value) or (formula.operation == "call" and formula.text not in entrywise.FUNCTIONS)
        tex = self.notation.tex(formula) if stands_alone and not formula.calls("dot") else self.notation.within(formula)
        return self._part(tex, value, formula)

    def _part(self, tex: str, value: Value, formula: Formula | None = None) -> Value:
        if not self.naming:
            return value
        earlier = self._parts.get(tex)
        if earlier is None or shape_of(earlier) != shape_of(value) or flat(earlier) != flat(value):
            self._parts[tex] = self.scope.name(tex, value)
            self.notes.append(Quantity(tex, self._parts[tex], formula))
        return self._parts[tex]

    def _derivative(self, formula: Formula) -> Value:
        scope, (of, by) = self.scope, formula.operands
        target, variable = self.value(of), self.value(by)
        shape = shape_of(target) + shape_of(variable)
        arrays.check_shape(shape)
        self._check_present(target, by)
        derivatives = Derivatives(scope.constants, scope.names)
        links: list[tuple[tuple[int, int], Term]] = []

        def link(step: Term, slope: Term) -> Term:
            named = scope.name(partial_symbol(self.notation.tex(of), symbol(step.symbol).tex), slope)
            links.append((scope.steps[id(step)], named))
            return named

        has_chain = self.naming and of.operation in ("name", "index") and not shape_of(target)
        through = scope.steps if has_chain else ()
        slopes = [slope for one in flat(target) for slope in derivatives.of(one, flat(variable), through, link)]
        if 0 < len(links) <= FEW_LINKS:  # where the links cancel, as in a softmax's loss, one formula is clearer
            direct = derivatives.of(target, flat(variable))
            if sum(map(printed_size, direct)) < sum(map(printed_size, slopes)):
                slopes, links = direct, []
        scope.budget.spend(derivatives.algebra.work // 4)
        value = np.array(slopes, dtype=object).reshape(shape) if shape else slopes[0]
        if not self.naming:
            return arrays.each(subtotal, value)
        links.sort(key=lambda one: (-one[0][0], one[0][1]))
        for _, group in groupby(links, key=lambda one: one[0][0]):
            self.notes.append(Slopes([term for _, term in group], is_link=True))
        named = scope.name("", value, self._derivative_symbols(formula, target, variable))
        self.notes.append(Slopes(flat(named)))
        return named

    def _derivative_symbols(self, formula: Formula, target: Value, variable: Value) -> list[str]:
        of, whole = formula.operands[0], self.notation.tex(formula.operands[0])
        if not shape_of(target) and not shape_of(variable):
            return [self.notation.tex(formula)]
        is_name = of.operation in ("name", "index")
        tops = [symbol(one.symbol).tex for one in flat(target)] if is_name or of.calls("diff") else []
        tops = tops or [entry_symbol(whole, place) if place else whole for place in np.ndindex(shape_of(target))]
        return [partial_symbol(top, symbol(one.symbol).tex, is_name) for top in tops for one in flat(variable)]

    def _check_present(self, target: Value, by: Formula) -> None:
        """A derivative by a value that was replaced after the target was worked out would be 0, and misleading."""
        name = by.names()[0]
        if name in self.scope.replaced and name in self.scope.values:
            former, present = (
                {id(one) for one in flat(values[name])} for values in (self.scope.replaced, self.scope.values)
            )
            used = {id(term) for one in flat(target) for term in ancestry(one, self.scope.constants | present)}
            if used & former and not used & present:
                cause = f"`{name}` has been replaced since the steps that this differentiates were worked out"
                raise Fault(cause, f"put `diff` before the step `{name}`")
