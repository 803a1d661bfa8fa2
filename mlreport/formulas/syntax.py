"""Text to a formula's tree. Python's parser finds the structure, but sees none of the names or numbers."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mlreport.base.faults import Fault
from mlreport.base.schema import NUMBER

LONGEST, DEEPEST = 1000, 40
WORD = re.compile(r"[^\W\d]\w*")
RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.GtE: ">=", ast.Gt: ">"}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.MatMult: "@", ast.BitAnd: "*"}
_TOKEN = re.compile(
    rf"(?P<atom>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|{WORD.pattern})"
    r"|(?P<sign>\*\*|//|[<>=!]=|[-+*/^@%&|<>=()\[\],:.])|(?P<other>\S)"
)
_TYPESET = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})
_POWERS = str.maketrans({"²": "^2", "³": "^3"})


@dataclass(frozen=True, eq=False)
class Formula:
    """`operation` is an operator, a relation, or number, name, call, list, index, slice, all, transpose, negate or if.

    `text` is a number as typed, a name, or the function that is called.
    """

    operation: str
    operands: tuple["Formula", ...] = ()
    text: str = ""
    keywords: dict[str, "Formula"] = field(default_factory=dict)

    def walk(self) -> Iterator["Formula"]:
        yield self
        for part in (*self.operands, *self.keywords.values()):
            yield from part.walk()

    def names(self) -> list[str]:
        return list(dict.fromkeys(part.text for part in self.walk() if part.operation == "name"))

    def calls(self, function: str) -> bool:
        return self.operation == "call" and self.text == function


def parse(text: str) -> Formula:
    if len(text) > LONGEST:
        raise Fault(f"this formula is longer than {LONGEST:,} characters", "split it into several steps")
    if not text.strip():
        raise Fault("this formula is empty", "write one, such as `2*x + 1`")
    atoms: list[str] = []
    pieces = []
    for token in _TOKEN.finditer(text.translate(_TYPESET | _POWERS)):
        if token["other"]:
            raise Fault(f"a formula cannot hold `{token[0]}`", "write it as for a calculator: `sqrt(x^2 + 1) / 2`")
        if token["atom"] and token[0] not in ("if", "else"):
            pieces.append(f"_{len(atoms)}")
            atoms.append(token[0])
        else:
            pieces.append("**" if token[0] == "^" else token[0])
    if sum(map(pieces.count, "([")) != sum(map(pieces.count, ")]")):
        raise Fault(
            f"the brackets in `{text}` do not pair up", "inside YAML's { }, put a formula with commas in quotes"
        )
    try:
        tree = ast.parse(" ".join(pieces), mode="eval")
    except (SyntaxError, RecursionError, MemoryError):
        hint = "compare with `==`; an equation goes under `solve`" if "=" in pieces else "write every product with `*`"
        raise Fault(f"`{text[:80]}` cannot be read as a formula", hint) from None
    formula = _Reader(atoms).read(tree.body, 0)
    if any(count > LONGEST for count, _ in enumerate(formula.walk())):  # `%` and `a < b < c` repeat their operands
        raise Fault(f"this formula has more than {LONGEST:,} parts", "split it into several steps")
    return formula


def parse_equation(text: str) -> Formula:
    """`left = right`, as the relation `==`."""
    depth, signs = 0, []
    for token in _TOKEN.finditer(text[: LONGEST + 1]):
        depth += (token[0] in ("(", "[")) - (token[0] in (")", "]"))
        if token[0] in ("=", "==") and not depth:
            signs.append(token)
    if len(signs) != 1:
        raise Fault("an equation needs exactly one `=`", "write it as `2*x + 1 = 9`")
    return Formula("==", (parse(text[: signs[0].start()]), parse(text[signs[0].end() :])))


def _call(function: str, *operands: Formula) -> Formula:
    return Formula("call", operands, function)


class _Reader:
    def __init__(self, atoms: list[str]) -> None:
        self.atoms = atoms

    def atom(self, placeholder: str) -> str:
        return self.atoms[int(placeholder[1:])]

    def read(self, node: ast.expr, depth: int) -> Formula:
        if depth > DEEPEST:
            raise Fault(f"this formula is more than {DEEPEST} operations deep", "split it into several steps")

        def read(*inner: ast.expr) -> tuple[Formula, ...]:
            return tuple(self.read(one, depth + 1) for one in inner)

        match node:
            case ast.Name(id=placeholder):
                return _number_or_name(self.atom(placeholder))
            case ast.BinOp(left=left, op=operator, right=right):
                return _binary(operator, *read(left, right))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Formula("negate", read(operand))
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return read(operand)[0]
            case ast.Compare(left=left, ops=relations, comparators=others) if len(others) <= DEEPEST:
                sides = read(left, *others)
                first, *rest = (Formula(RELATIONS[type(one)], sides[n : n + 2]) for n, one in enumerate(relations))
                for comparison in rest:
                    first = Formula("*", (first, comparison))
                return first
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return Formula("if", read(test, body, otherwise))
            case ast.List(elts=items) | ast.Tuple(elts=items) if items:
                return Formula("list", read(*items))
            case ast.Attribute(value=value, attr=placeholder) if self.atom(placeholder) == "T":
                return Formula("transpose", read(value))
            case ast.Subscript(value=value, slice=index):
                return Formula("index", read(value, *(index.elts if isinstance(index, ast.Tuple) else [index])))
            case ast.Slice(lower=lower, upper=upper, step=None):
                return Formula("slice", tuple(read(end)[0] if end else Formula("all") for end in (lower, upper)))
            case ast.Call(func=ast.Name(id=placeholder), args=arguments, keywords=keywords):
                named = {self.atom(one.arg): read(one.value)[0] for one in keywords if one.arg}
                if len(named) == len(keywords) and WORD.fullmatch(self.atom(placeholder)):
                    return _function(self.atom(placeholder), read(*arguments), named)
        hint = "write products with `*`, and functions as `sum(x)`; the only attribute is `.T`"
        raise Fault("part of this formula is not arithmetic", hint)


def _number_or_name(text: str) -> Formula:
    if WORD.fullmatch(text):
        return Formula("name", text=text)
    if not NUMBER.fullmatch(text):
        raise Fault(f"the number `{text[:40]}` is too long or too large", "use up to 30 digits, and exponents to 99")
    return Formula("number", text=text)


def _binary(operator: ast.operator, left: Formula, right: Formula) -> Formula:
    whole_quotient = _call("floor", Formula("/", (left, right)))
    match operator:
        case ast.FloorDiv():
            return whole_quotient
        case ast.Mod():
            return Formula("-", (left, Formula("*", (right, whole_quotient))))
        case ast.Div() if left.operation == "negate":  # −(a/b), as it would be written
            return Formula("negate", (Formula("/", (left.operands[0], right)),))
        case ast.BitOr():
            return _call("maximum", left, right)
    return Formula(_OPERATORS[type(operator)], (left, right))


def _function(name: str, operands: tuple[Formula, ...], keywords: dict[str, Formula]) -> Formula:
    order = keywords.get("p") or (operands[1] if len(operands) == 2 else None)
    if name == "norm" and operands and order and (order.operation, order.text) == ("name", "inf"):
        others = {key: value for key, value in keywords.items() if key != "p"}
        return Formula("call", (_call("abs", operands[0]),), "max", others)
    return Formula("call", operands, name, keywords)
