"""A term as LaTeX: its rule, or its rule with the numbers in, together with the value of what was printed."""

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from fractions import Fraction
from itertools import pairwise
from math import lcm

from mlreport.base.numbers import Shown, Style, Typed, show
from mlreport.working.arithmetic import Value, as_decimal, evaluate
from mlreport.working.surds import Surd
from mlreport.working.symbols import is_word, symbol
from mlreport.working.term import CONSTANT, GIVEN, KNOWN, NAMED, NUMBER, SUBTOTAL, WRITTEN, Term

MOST_OPERANDS = 12  # a longer sum, product or list is printed with dots
SHORT_EXPONENT = 14  # in characters of LaTeX; a longer one is printed as exp(…)
STACKED = ("divide", "exp", "choose")
RELATIONS = {"<": "<", "<=": r"\le", "==": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
LOGARITHMS = {"ln": r"\ln", "log2": r"\log_2", "log10": r"\log_{10}"}
FUNCTIONS = {
    "exp": r"\exp",
    "sin": r"\sin",
    "cos": r"\cos",
    "tanh": r"\tanh",
    "sigmoid": r"\sigma",
    "normal_cdf": r"\Phi",
    "max": r"\max",
    "min": r"\min",
}
FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}


class Stage(Enum):
    RULE = auto()
    NUMBERS = auto()
    SUBTOTALS = auto()


class Binding(IntEnum):
    """How tightly a piece holds together. One that is looser than its place needs gets brackets."""

    SUM = auto()
    NEGATIVE = auto()
    SLASHED = auto()  # 1/3
    OPEN = auto()  # ln 2 or Σx, which would take in a factor that follows
    PRODUCT = auto()
    POWER = auto()  # and a stacked fraction
    ATOM = auto()


@dataclass(frozen=True)
class Piece:
    tex: str
    binding: Binding
    value: Value  # of what is printed, which differs from the term's where a number in it is rounded
    is_word: bool = False
    in_sum: str = ""  # how it follows another summand, if not with a plus
    guarded: "Piece | None" = None  # (−2) × 3 for −2 × 3, to stand after an operator


class Printer:
    """Prints one stage of a line of working. With `depth`, that many levels of named steps are written out."""

    def __init__(self, stage: Stage, style: Style, depth: int = 0) -> None:
        self.stage, self.style, self.depth = stage, style, depth
        self.exact = True
        self.symbols: set[str] = set()

    def piece(self, term: Term, small: bool = False) -> Piece:
        """`small` is within a fraction or an exponent, where another stacked fraction would be hard to read."""
        operation = term.operation
        if operation == CONSTANT or (self.stage is Stage.RULE and operation in (GIVEN, KNOWN, NAMED) and term.symbol):
            self.symbols.add(term.symbol)
            binding = Binding.POWER if term.symbol.startswith(r"\dfrac") else Binding.ATOM
            binding = Binding.OPEN if term.symbol.startswith((r"\sum", r"\prod")) else binding
            return Piece(symbol(term.symbol).tex, binding, term.precise, is_word(term.symbol))
        if operation == WRITTEN and self.stage is Stage.RULE:
            self.symbols.add(term.symbol)
            return Piece(term.symbol, Binding.OPEN, term.precise)
        if operation == NAMED and self.depth:
            self.depth -= 1
            inner = self.piece(term.operands[0], small)
            self.depth += 1
            return inner
        if operation in (NUMBER, GIVEN, KNOWN, NAMED) or (operation == SUBTOTAL and self.stage is Stage.SUBTOTALS):
            return self._number(term, small)
        if operation in (WRITTEN, SUBTOTAL):
            return self.piece(term.operands[0], small)
        if operation == "where":
            return self.piece(term.operands[1 if term.operands[0] else 2], small)
        return self._operation(term, small)

    def _number(self, term: Term, small: bool) -> Piece:
        value = term.precise
        if isinstance(value, Surd) and (tex := surd_tex(value, self.style)):
            binding = Binding.NEGATIVE if tex[0] == "-" else Binding.POWER if "frac" in tex else Binding.PRODUCT
            return Piece(tex, Binding.SUM if len(value.parts) > 1 and "frac" not in tex else binding, value)
        shown = show_term(term, self.style)
        if isinstance(value, Fraction) and term.operation == NUMBER and value == Fraction(1, 2):
            shown = show(value, Style("fractions"))
        elif isinstance(value, Fraction) and self.stage is Stage.RULE:
            shown = show(Typed(value), self.style)
        elif isinstance(value, Fraction) and self.style.numbers == "decimals" and "/" in shown.text:
            shown = show(Fraction(value), self.style)
        self.exact &= shown.exact
        printed = value if shown.exact or shown.rounded is None else shown.rounded or Fraction(0)
        tex, binding = shown.tex, Binding.ATOM
        if "/" in shown.text:
            tex, binding = (shown.text.replace("−", "-"), Binding.SLASHED) if small else (tex, Binding.POWER)
        elif "×" in shown.text:
            binding = Binding.SLASHED
        return Piece(tex, Binding.NEGATIVE if tex[0] == "-" else binding, printed)

    def _operation(self, term: Term, small: bool) -> Piece:
        operation, operands = term.operation, term.operands
        hidden = operands[3:-1] if len(operands) > MOST_OPERANDS else ()
        pieces = [
            self.piece(operand, small or operation in STACKED or (operation, place) == ("power", 1))
            for place, operand in enumerate([*operands[:3], operands[-1]] if hidden else operands)
        ]
        values = [piece.value for piece in pieces]
        if hidden:
            values[3:3] = [operand.precise for operand in hidden]
            pieces.insert(3, Piece(r"\cdots", Binding.ATOM, Fraction(0), is_word=True))
        value = term.precise if self.stage is Stage.RULE else evaluate(operation, values)
        if operation == "multiply":
            return self._product(pieces, value)
        if operation == "negate":
            subtracted = _bracketed(pieces[0], Binding.SLASHED)
            return Piece(f"-{subtracted}", Binding.NEGATIVE, value, in_sum=f"- {subtracted}")
        tex, binding = _laid_out(operation, pieces, small)
        return Piece(tex, binding, value, operation == "power" and pieces[0].is_word)

    def _product(self, pieces: list[Piece], value: Value) -> Piece:
        """Symbols stand side by side, and numbers have × between them."""
        rest = ""
        for before, piece in pairwise(pieces):
            factor = _bracketed(piece, Binding.OPEN if piece is pieces[-1] else Binding.PRODUCT)
            if self.stage is Stage.RULE:
                needs_sign = bool(re.match(r"\d|\\d?frac", factor)) or piece.is_word or before.is_word
            else:
                needs_sign = not factor.startswith(tuple(LOGARITHMS.values()))
            rest += rf" \times {factor}" if needs_sign else f" {factor}"
        binding = Binding.OPEN if pieces[-1].binding is Binding.OPEN else Binding.PRODUCT
        product = Piece(_bracketed(pieces[0], Binding.PRODUCT) + rest, binding, value)
        if pieces[0].binding is Binding.NEGATIVE and not re.search(r"/|\\times", pieces[0].tex):
            return Piece(pieces[0].tex + rest, Binding.NEGATIVE, value, guarded=product)
        return product


def _laid_out(operation: str, pieces: list[Piece], small: bool) -> tuple[str, Binding]:
    first = pieces[0]
    if operation == "add":
        later = [piece.in_sum or f"+ {_bracketed(piece, Binding.SLASHED)}" for piece in pieces[1:]]
        return " ".join([first.tex, *later]), Binding.SUM
    if operation == "divide":
        return _quotient(first, pieces[1], small)
    if operation == "power":
        base = _fenced(first.tex) if "^" in first.tex else _bracketed(first, Binding.ATOM)
        return f"{base}^{{{pieces[1].tex}}}", Binding.POWER
    if operation == "sqrt":
        return rf"\sqrt{{{first.tex}}}", Binding.POWER
    if operation == "exp" and len(first.tex) <= SHORT_EXPONENT:
        return f"e^{{{first.tex}}}", Binding.POWER
    if operation in LOGARITHMS:
        return f"{LOGARITHMS[operation]} {_bracketed(first, Binding.POWER)}", Binding.OPEN
    if operation in FENCES:
        return _fenced(first.tex, *FENCES[operation]), Binding.ATOM
    if operation in RELATIONS:  # the Iverson bracket
        return _fenced(f"{first.tex} {RELATIONS[operation]} {pieces[1].tex}", "[", "]"), Binding.ATOM
    if operation == "factorial":
        return _bracketed(first, Binding.ATOM) + "!", Binding.POWER
    if operation == "choose":
        return rf"\binom{{{first.tex}}}{{{pieces[1].tex}}}", Binding.ATOM
    name = FUNCTIONS.get(operation, rf"\operatorname{{{operation}}}")
    return name + _fenced(", ".join(piece.tex for piece in pieces)), Binding.POWER


def show_term(term: Term, style: Style, places: int | None = None) -> Shown:
    """A term's value alone. A given is never rounded."""
    value = term.precise
    if isinstance(value, Fraction):
        return show(Typed(value) if term.operation == GIVEN else value, style, places)
    return show(as_decimal(value), style, places)


def surd_tex(surd: Surd, style: Style) -> str:
    """The surd as one would write it, or nothing if a decimal would be easier to read."""
    bottom = lcm(*(size.denominator for _, size in surd.parts))
    tops = [(radicand, int(size * bottom)) for radicand, size in surd.parts]
    radicand, top = tops[0]
    under_the_line = len(tops) == 1 and bottom % radicand == 0  # 1/√2, rather than √2/2
    bottom //= radicand if under_the_line else 1
    largest = max(max(radicand, abs(top)) for radicand, top in tops)
    most, most_below = (1000, 1000) if style.numbers == "fractions" else (100 if under_the_line else 1000, 10)
    tidy = len(tops) <= 2 and largest < most and bottom < most_below
    if style.numbers == "decimals" or not tidy:
        return ""
    if under_the_line:
        return "-" * (top < 0) + rf"\frac{{{abs(top)}}}{{{_multiple_of_root(bottom, radicand)}}}"
    minus = "-" if len(tops) == 1 and top < 0 else ""
    roots = (("+ " if top > 0 or minus else "- ") + _multiple_of_root(abs(top), radicand) for radicand, top in tops)
    numerator = " ".join(roots).removeprefix("+ ")
    return minus + (rf"\frac{{{numerator}}}{{{bottom}}}" if bottom > 1 else numerator)


def _multiple_of_root(multiple: int, radicand: int) -> str:
    if radicand == 1:
        return str(multiple)
    return (str(multiple) if multiple > 1 else "") + rf"\sqrt{{{radicand}}}"


def _quotient(top: Piece, bottom: Piece, small: bool) -> tuple[str, Binding]:
    if small:
        tex = f"{_bracketed(top, Binding.PRODUCT)}/{_bracketed(bottom, Binding.POWER)}"
        return tex, Binding.SLASHED
    command = r"\frac" if top.tex.isdigit() and bottom.tex.isdigit() else r"\dfrac"
    return f"{command}{{{top.tex}}}{{{bottom.tex}}}", Binding.POWER


def _bracketed(piece: Piece, needed: Binding) -> str:
    if piece.binding >= needed:
        return piece.tex
    if piece.guarded and piece.guarded.binding >= needed:
        return piece.guarded.tex
    return _fenced(piece.tex)


def _fenced(tex: str, opening: str = "(", closing: str = ")") -> str:
    """Brackets stretch only round something short and tall, since a line cannot break inside those that do."""
    tall = "frac" in tex or "binom" in tex
    if (tall and len(tex) < 120) or r"\begin" in tex:
        return rf"\left{opening} {tex} \right{closing}"
    return rf"\bigl{opening} {tex} \bigr{closing}" if tall else f"{opening} {tex} {closing}"
