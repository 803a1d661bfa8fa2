"""What terms would come to if part of their rule were different, as with `log2(a)` changed to `ln(a)`.

In a pattern, a lower-case letter stands for anything. A longer name, or one in quotes, stands for a step or a given
with that symbol, whatever its indices; in quotes, `*` matches any text. A pattern does not look inside an earlier step.
"""

import ast
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from mlreport.base.faults import Fault
from mlreport.working.arithmetic import OPERATIONS, ZERO, Undefined, Value, evaluate, order
from mlreport.working.symbols import NAME, symbol
from mlreport.working.term import CONSTANT, GIVEN, KNOWN, NAMED, NUMBER, SUBTOTAL, WRITTEN, Term

MOST_TERMS = 4000  # more working than anyone does by hand
ANYTHING, SYMBOL = "anything", "symbol"
_OPERATORS = {ast.Add: "add", ast.Sub: "add", ast.Mult: "multiply", ast.Div: "divide", ast.Pow: "power"}
_RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_HAS_SYMBOL = (GIVEN, KNOWN, NAMED, CONSTANT)
Bound = dict[str, Term]


@dataclass(frozen=True)
class Pattern:
    operation: str
    operands: tuple["Pattern", ...] = ()
    name: str = ""
    number: Fraction = ZERO

    def names(self) -> set[str]:
        return {self.name} if self.name else {name for operand in self.operands for name in operand.names()}


@lru_cache(maxsize=1024)
def read_change(old: str, new: str) -> tuple[Pattern, Pattern]:
    try:
        before, after = (_pattern(ast.parse(_as_python(text), mode="eval").body) for text in (old, new))
    except (SyntaxError, ValueError):
        raise Fault(f"`{old}: {new}` is not a change of formula", "write it as `log2(a): ln(a)`") from None
    for name in sorted(after.names() - before.names()):
        raise Fault(f"`{name}` is in the new formula, but not in `{old}`", "use only the names on the left")
    return before, after


def _as_python(text: str) -> str:
    """`^` is a power outside quotes, and inside them LaTeX stands as it is."""
    return re.sub(r"'[^']*'|\^", lambda match: "**" if match[0] == "^" else repr(match[0][1:-1]), text)


def _pattern(node: ast.expr) -> Pattern:
    match node:
        case ast.Constant(value=str(name)):
            return Pattern(SYMBOL, name=name)
        case ast.Constant(value=int(number) | float(number)):
            return Pattern(NUMBER, number=Fraction(str(number)))
        case ast.Name(id=name):
            return Pattern(ANYTHING if len(name) == 1 and name.islower() else SYMBOL, name=name)
        case ast.UnaryOp(op=ast.USub()):
            return Pattern("negate", (_pattern(node.operand),))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            operation, left, right = _OPERATORS[type(node.op)], _pattern(node.left), _pattern(node.right)
            right = Pattern("negate", (right,)) if isinstance(node.op, ast.Sub) else right
            carries_on = left.operation == operation and operation in ("add", "multiply")
            return Pattern(operation, (*left.operands, right) if carries_on else (left, right))
        case ast.Compare(ops=[relation], comparators=[right]) if type(relation) in _RELATIONS:
            return Pattern(_RELATIONS[type(relation)], (_pattern(node.left), _pattern(right)))
        case ast.Call(func=ast.Name(id=function)) if function in OPERATIONS:
            return Pattern(function, tuple(map(_pattern, node.args)))
    raise ValueError


@lru_cache(maxsize=16384)
def _is_called(own: str, name: str) -> bool:
    """Whether a term's symbol is this one, perhaps with indices or arguments."""
    if "*" in name or not name:
        return bool(re.fullmatch(".*".join(map(re.escape, name.split("*"))), own))
    spellings = {name, name.partition("^")[0], f"{{{name}}}", symbol(name).tex, f"{{{symbol(name).tex}}}"}
    indices = r"(_\d+|_\{.*\}|\^\(\d+\)|\(.*\))*" if NAME.fullmatch(name) else ""
    return any(re.fullmatch(re.escape(spelling) + indices, own) for spelling in spellings)


class Rewriting:
    """Changes, made in every step or only in the steps with the symbols in `within`.

    A name in `roles` stands for the symbol that it has there. The terms in `kept` keep their values wherever others use
    them.
    """

    def __init__(
        self,
        changes: Mapping[str, str],
        within: Collection[str],
        roles: Mapping[str, str],
        kept: Iterable[Term] = (),
    ) -> None:
        self.changes = [read_change(old, new) for old, new in changes.items()]
        self.within, self.roles, self.kept = within, roles, set(map(id, kept))
        self.steps: dict[int, Value | None] = {}
        self.gathered: list[Term] = []  # terms made while matching, kept so that no other takes their id

    def values(self, terms: list[Term]) -> list[Value | None]:
        """What each term comes to, or None where that is undefined or lies past the first `MOST_TERMS` of working."""
        history = Term("add", tuple(terms), ZERO).history()  # in order, so that a long chain is not a deep one
        for term in islice(history, MOST_TERMS):
            if term.operation == NAMED and id(term) not in self.steps:
                is_changed = not self.within or any(self._is(term, name) for name in self.within)
                self.steps[id(term)] = self._defined(term.operands[0], is_changed)
        return [
            self.steps.get(id(term)) if term.operation == NAMED else self._defined(term, not self.within)
            for term in terms
        ]

    def _is(self, term: Term, name: str) -> bool:
        return term.operation in _HAS_SYMBOL and _is_called(term.symbol, self.roles.get(name) or name)

    def _defined(self, term: Term, is_changed: bool) -> Value | None:
        try:
            return self._value(term, is_changed, {})
        except (Undefined, RecursionError):
            return None

    def _value(self, term: Term, is_changed: bool, done: dict[tuple[int, bool], Value]) -> Value:
        """The outermost match is the one that is changed."""
        if (id(term), is_changed) not in done:
            bound: Bound = {}
            for old, new in self.changes if is_changed else ():
                if self._matches(old, term, bound):
                    done[id(term), True] = self._built(new, bound, done)
                    break
                bound.clear()
            else:
                done[id(term), is_changed] = self._from_operands(term, is_changed, done)
        return done[id(term), is_changed]

    def _from_operands(self, term: Term, is_changed: bool, done: dict[tuple[int, bool], Value]) -> Value:
        if term.operation == NAMED:
            value = term.precise if id(term) in self.kept else self.steps.get(id(term))
            if value is None:
                raise Undefined("an earlier step has no value")
            return value
        values = [self._value(operand, is_changed, done) for operand in term.operands]
        if all(value is operand.precise for value, operand in zip(values, term.operands, strict=True)):
            return term.precise
        if term.operation in (SUBTOTAL, WRITTEN):
            return values[0]
        if term.operation not in OPERATIONS:
            raise Undefined("this was not worked out on terms")
        return evaluate(term.operation, values)

    def _built(self, pattern: Pattern, bound: Bound, done: dict[tuple[int, bool], Value]) -> Value:
        if pattern.name:
            return self._value(bound[pattern.name], False, done)
        if pattern.operation == NUMBER:
            return pattern.number
        return evaluate(pattern.operation, [self._built(operand, bound, done) for operand in pattern.operands])

    def _matches(self, pattern: Pattern, term: Term, bound: Bound) -> bool:
        while term.operation in (SUBTOTAL, WRITTEN):
            term = term.operands[0]
        if pattern.name:
            first = bound.setdefault(pattern.name, term)
            if pattern.operation == SYMBOL:
                return self._is(term, pattern.name)
            return first is term or not order(first.precise, term.precise)
        if pattern.operation != term.operation:
            return False
        if pattern.operation == NUMBER:
            return pattern.number == term.precise
        operands, spare = term.operands, len(term.operands) - len(pattern.operands)
        if spare > 0 and term.operation in ("add", "multiply"):  # the first stands for all that are spare
            leading = operands[: spare + 1]
            value = evaluate(term.operation, [operand.precise for operand in leading])
            operands, spare = (Term(term.operation, leading, value), *operands[spare + 1 :]), 0
            self.gathered.append(operands[0])
        return not spare and all(self._matches(*pair, bound) for pair in zip(pattern.operands, operands, strict=True))
