"""Derivatives of terms, as terms: so each has a formula, a value, and derivatives of its own."""

from collections.abc import Callable, Container, Iterator, Mapping
from fractions import Fraction

from mlreport.base.faults import Fault
from mlreport.formulas.statistics import Softmax
from mlreport.formulas.tidy import Algebra, Sum, constant, plus, scaled
from mlreport.working import PI, cos, exp, ln, sign, sin, sqrt, step
from mlreport.working.arithmetic import DISCRETE, Undefined
from mlreport.working.term import KNOWN, NAMED, SUBTOTAL, WRITTEN, Term, as_term

Slopes = dict[int, Sum]  # by the id of each variable or step that a term depends on
ONE = constant(1)

# Each function's derivative, from its argument and its own value.
RULES: dict[str, Callable[[Term, Term], Term]] = {
    "sqrt": lambda x, value: 1 / (2 * value),
    "exp": lambda x, value: value,
    "ln": lambda x, value: 1 / x,
    "log2": lambda x, value: 1 / (x * ln(as_term(2))),
    "log10": lambda x, value: 1 / (x * ln(as_term(10))),
    "sin": lambda x, value: cos(x),
    "cos": lambda x, value: -sin(x),
    "sigmoid": lambda x, value: value * (1 - value),
    "tanh": lambda x, value: 1 - value**2,
    "abs": lambda x, value: sign(x),
    "normal_cdf": lambda x, value: exp(-(x**2 / 2)) / sqrt(2 * PI),
}


class Root(Term):
    """The solution of an equation. Its operands are the difference of the two sides, and the unknown within that."""

    __slots__ = ()


def ancestry(term: Term, ends: Container[int]) -> Iterator[Term]:
    """Like `term.history()`, but it does not look behind the terms whose ids are in `ends`."""
    seen, stack = set(), [(term, False)]
    while stack:
        one, is_ready = stack.pop()
        if is_ready:
            yield one
        elif id(one) not in seen:
            seen.add(id(one))
            stack.append((one, True))
            stack += [(operand, False) for operand in reversed(one.operands) if id(one) not in ends]


class Derivatives:
    """`constants` are the ids of terms not to look behind. `names` is as in `Scope`."""

    def __init__(self, constants: set[int], names: Mapping[int, Term]) -> None:
        self.constants, self.names, self.algebra = constants, names, Algebra()

    def of(
        self,
        target: Term,
        variables: list[Term],
        through: Container[int] = (),
        name: Callable[[Term, Term], Term] = lambda _step, derivative: derivative,
    ) -> list[Term]:
        """The derivative by each variable.

        The chain rule stops at each step in `through`, and goes on with `name(step, derivative)`.
        """
        algebra = self.algebra
        slopes, steps = self._forward(target, variables, through)
        chain = {key: [slope] for key, slope in slopes.items()}
        for between, own in reversed(steps):
            if so_far := algebra.shortest(plus(*chain.get(id(between), []))):
                named = algebra.read(name(between, self._written(so_far)))
                for key, slope in own.items():
                    chain.setdefault(key, []).insert(0, algebra.times(named, algebra.shortest(slope)))
        return [self._written(algebra.shortest(plus(*chain.get(id(one), [])))) for one in variables]

    def _written(self, terms: Sum) -> Term:
        try:
            return self.algebra.write(terms)
        except Undefined as fault:
            raise Undefined(f"the derivative does not exist at these values: {fault.cause}") from None

    def _forward(
        self, target: Term, variables: list[Term], through: Container[int]
    ) -> tuple[Slopes, list[tuple[Term, Slopes]]]:
        """The target's slopes in the variables and steps nearest to it, and likewise those of each such step."""
        found: dict[int, Slopes] = {id(one): {id(one): ONE} for one in variables}
        ends, steps = self.constants | set(found), []
        for term in ancestry(target, ends):
            if id(term) in ends or not any(found.get(id(operand)) for operand in term.operands):
                continue
            found[id(term)] = self._slopes(term, [found.get(id(operand), {}) for operand in term.operands], found)
            self.algebra.spend(4 * len(found[id(term)]))
            if id(term) in through and term is not target:
                steps.append((term, found[id(term)]))
                found[id(term)] = {id(term): ONE}
        return found.get(id(target), {}), steps

    def _slopes(self, term: Term, inner: list[Slopes], found: dict[int, Slopes]) -> Slopes:
        algebra = self.algebra
        if isinstance(term, Softmax):
            inner = [found.get(id(one), {}) for one in term.inputs]
        elif term.operation == "divide" and inner[0] and inner[1]:
            return self._quotient_rule(term, *inner)
        parts: dict[int, list[Sum]] = {}
        for place, slopes in enumerate(inner):
            outer = self._partial(term, place) if slopes else {}
            for key, slope in slopes.items():
                product = scaled(slope, -1) if term.operation == "negate" else algebra.times(outer, slope)
                parts.setdefault(key, []).append(product)
        return {key: slope for key, products in parts.items() if (slope := plus(*products))}

    def _quotient_rule(self, term: Term, of_top: Slopes, of_bottom: Slopes) -> Slopes:
        algebra = self.algebra
        top, bottom = map(algebra.read, term.operands)
        slopes = {}
        for key in of_top | of_bottom:
            first, second = algebra.times(of_top.get(key, {}), bottom), algebra.times(top, of_bottom.get(key, {}))
            numerator = algebra.shortest(plus(first, scaled(second, -1)))
            slopes[key] = algebra.over(numerator, algebra.power(bottom, Fraction(2)))
        return slopes

    def _partial(self, term: Term, place: int) -> Sum:
        """The derivative of a term by one of its operands."""
        algebra, operation, operands = self.algebra, term.operation, term.operands
        read, value = algebra.read, self.names.get(id(term), term)
        if isinstance(term, Softmax):
            other = term.outputs[place]
            return read(value * (1 - value) if other is term else -(value * self.names.get(id(other), other)))
        if isinstance(term, Root):
            [slope] = Derivatives(self.constants, self.names).of(operands[0], [operands[1]])
            return read(-1 / slope) if place == 0 else {}
        if operation in ("add", "negate", NAMED, SUBTOTAL, WRITTEN):
            return ONE
        if operation in DISCRETE:
            return {}
        if operation == "multiply":
            return algebra.times(*(read(one) for index, one in enumerate(operands) if index != place))
        if operation == "divide":
            top, bottom = map(read, operands)
            return (
                algebra.over(scaled(top, -1), algebra.power(bottom, Fraction(2)))
                if place
                else algebra.over(ONE, bottom)
            )
        if operation == "where":
            return constant(place == (1 if operands[0] else 2))
        if operation == "max" and len(operands) == 2 and not read(operands[1 - place]):
            return read(step(operands[place]))
        if operation in ("max", "min"):
            return constant(place == operands.index(term))
        if operation == KNOWN:
            raise Fault("`diff` cannot go through the eigenvalues or determinant of this matrix", "use a smaller one")
        try:
            if operation != "power":
                return read(RULES[operation](operands[0], value))
            base, exponent = operands
            if place:
                return read(value * ln(base))
            if set(read(exponent)) <= {()}:
                power = read(exponent).get((), Fraction(0))
                return algebra.times(constant(power), algebra.power(read(base), power - 1))
            return read(exponent * base ** (exponent - 1))
        except Undefined as fault:
            raise Undefined(f"the derivative does not exist at these values: {fault.cause}") from None
