"""A term is an operation, its operands and its value. It does arithmetic, and compares, as its value would."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Real
from typing import Any

from mlreport.working.arithmetic import Value, as_number, as_value, evaluate, order, sign
from mlreport.working.symbols import indexed

# Besides those of `arithmetic.OPERATIONS`, a term's operation may be one of these.
NUMBER = "number"  # a number that is part of the rule itself, such as the 2 in x²
CONSTANT = "constant"  # π: always printed as its symbol
GIVEN = "given"  # from the question, and so never rounded
KNOWN = "known"  # worked out, but not here
NAMED = "named"  # a step: later rules show its symbol, and later numbers its value
SUBTOTAL = "subtotal"
WRITTEN = "written"


def _operator(build: Callable[["Term", "Term"], "Term"], reflected: bool = False) -> Callable[["Term", Any], "Term"]:
    def method(self: "Term", other: Any) -> "Term":
        if not isinstance(other, _OPERAND):
            return NotImplemented  # an array applies the operator to each of its entries
        return build(as_term(other), self) if reflected else build(self, as_term(other))

    return method


def _comparison(*orders: int) -> Callable[["Term", Any], bool]:
    def method(self: "Term", other: Any) -> bool:
        if isinstance(other, float) and abs(other) == float("inf"):
            return (-1 if other > 0 else 1) in orders
        if not isinstance(other, _OPERAND):
            return NotImplemented
        return order(self.precise, as_term(other).precise) in orders

    return method


def _joined(operation: str, left: "Term", right: "Term") -> "Term":
    """a + b + c is one sum of three, so that a long sum is not a deep one."""
    operands = (*left.operands, right) if left.operation == operation else (left, right)
    return Term(operation, operands, evaluate(operation, [left.precise, right.precise]))


def _add(left: "Term", right: "Term") -> "Term":
    return _joined("add", left, right)


def _subtract(left: "Term", right: "Term") -> "Term":
    return _joined("add", left, apply("negate", right))


def _multiply(left: "Term", right: "Term") -> "Term":
    if left.operation == "negate":  # −p × log p is printed, and joins a sum, as −(p × log p)
        return -_multiply(left.operands[0], right)
    return _joined("multiply", left, right)


def _divide(left: "Term", right: "Term") -> "Term":
    return apply("divide", left, right)


def _power(left: "Term", right: "Term") -> "Term":
    return apply("power", left, right)


class Term:
    __slots__ = ("marked_as", "operands", "operation", "precise", "symbol")

    def __init__(self, operation: str, operands: tuple["Term", ...], precise: Value, symbol: str = "") -> None:
        self.operation, self.operands, self.precise, self.symbol = operation, operands, precise, symbol
        self.marked_as: tuple[str, tuple[Term, ...]] | None = None  # what a page evaluates, if not what is printed

    @property
    def value(self) -> Fraction | float:
        """A fraction while it is exact, and otherwise a float."""
        return as_number(self.precise)

    def history(self) -> Iterator["Term"]:
        """Every term that this one comes from, once each and after its own operands, and then this one."""
        seen, stack = {id(self)}, [(self, iter(self.operands))]
        while stack:
            term, operands = stack[-1]
            operand = next((one for one in operands if id(one) not in seen), None)
            if operand is None:
                stack.pop()
                yield term
            else:
                seen.add(id(operand))
                stack.append((operand, iter(operand.operands)))

    __add__ = _operator(_add)
    __sub__, __rsub__ = _operator(_subtract), _operator(_subtract, reflected=True)
    __mul__ = _operator(_multiply)
    __truediv__, __rtruediv__ = _operator(_divide), _operator(_divide, reflected=True)
    __pow__, __rpow__ = _operator(_power), _operator(_power, reflected=True)
    __lt__, __le__, __gt__, __ge__ = _comparison(-1), _comparison(-1, 0), _comparison(1), _comparison(0, 1)
    __eq__, __ne__ = _comparison(0), _comparison(-1, 1)

    def __radd__(self, other: Any) -> "Term":
        """The 0 that `sum` starts from is left out."""
        return self if type(other) is int and other == 0 else _add(as_term(other), self)

    def __rmul__(self, other: Any) -> "Term":
        """The 1 that `math.prod` starts from is left out."""
        return self if type(other) is int and other == 1 else _multiply(as_term(other), self)

    def __neg__(self) -> "Term":
        return apply("negate", self)

    def __abs__(self) -> "Term":
        return apply("abs", self)

    def __hash__(self) -> int:
        return hash(self.value)

    def __bool__(self) -> bool:
        return sign(self.precise) != 0

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __repr__(self) -> str:
        return f"{self.symbol or self.operation}({self.value})"


_OPERAND = (Term, int, Real)  # `Real` comes last, since an abstract class is slow to test for


def as_term(number: Any) -> Term:
    return number if isinstance(number, Term) else Term(NUMBER, (), as_value(number))


def apply(operation: str, *operands: Any) -> Any:
    """A term if any operand is one, and otherwise a plain number."""
    if not any(isinstance(operand, Term) for operand in operands):
        return as_number(evaluate(operation, [as_value(operand) for operand in operands]))
    terms = tuple(map(as_term, operands))
    return Term(operation, terms, evaluate(operation, [term.precise for term in terms]))


def given(symbol: str, numbers: Any, start: int = 1) -> Any:
    """A number from the question. A list or matrix gives an array, whose symbols have indices from `start`."""
    return _each(numbers, symbol, start, lambda name, number: Term(GIVEN, (), as_term(number).precise, name))


def known(symbol: str, numbers: Any, start: int = 1) -> Any:
    """Like `given`, for a number that was worked out where the working is not shown. It may be printed rounded."""
    return _each(numbers, symbol, start, lambda name, number: Term(KNOWN, (), as_term(number).precise, name))


def named(symbol: str, terms: Any, start: int = 1) -> Any:
    """A step of the working, or an array of them. Plain numbers pass through, so one rule serves with and without."""
    if Term not in map(type, terms.flat if hasattr(terms, "flat") else entries(terms)):
        return terms

    def step(name: str, term: Any) -> Term:
        return Term(NAMED, (as_term(term),), as_term(term).precise, name)

    return _each(terms, symbol, start, step)


def subtotal(term: Any) -> Any:
    """A part whose value is printed on the way to the result: √(1² + 2²) = √5."""
    return Term(SUBTOTAL, (term,), term.precise) if isinstance(term, Term) else term


def written(latex: str, term: Any) -> Any:
    """A part that the rule shows as `latex`, such as a Σ, and that the numbers show in full."""
    return Term(WRITTEN, (term,), term.precise, latex) if isinstance(term, Term) else term


def value_of(terms: Any) -> Any:
    """A term's value, or those of a list or array as lists. Anything else is returned as it is."""
    if is_array(terms):
        return [value_of(entry) for entry in terms]
    return terms.value if isinstance(terms, Term) else terms


def is_array(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def entries(value: Any) -> Iterator[Any]:
    """The numbers in nested lists or an array, or a lone number."""
    if is_array(value):
        for entry in value:
            yield from entries(entry)
    else:
        yield value


def _each(numbers: Any, symbol: str, start: int, make: Callable[[str, Any], Term]) -> Any:
    if not is_array(numbers):
        return make(symbol, numbers)
    import numpy as np

    terms = np.array(numbers, dtype=object)
    for place in np.ndindex(terms.shape):
        terms[place] = make(indexed(symbol, [index + start for index in place]), terms[place])
    return terms
