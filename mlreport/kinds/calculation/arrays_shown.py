"""Vectors and matrices as LaTeX, and a formula with them put in."""

import re
from dataclasses import replace

from mlreport.base.numbers import Shown, Style
from mlreport.formulas import entrywise
from mlreport.formulas.arrays import Value, flat, shape_of
from mlreport.formulas.evaluation import Evaluation
from mlreport.formulas.notation import Notation, atom
from mlreport.formulas.syntax import Formula
from mlreport.working.printing import Printer, Stage
from mlreport.working.symbols import symbol
from mlreport.working.term import GIVEN, KNOWN, NUMBER, Term

WIDEST, TALLEST, LONGEST_LIST = 84, 16, 60  # a matrix's characters and rows, and a list's entries; beyond is a table
WIDEST_WITH_NUMBERS, UNBROKEN = 150, 30  # in characters


def _cell(term: Term, style: Style) -> Shown:
    printer = Printer(Stage.NUMBERS, style)
    tex = printer.piece(term if term.operation == GIVEN else Term(KNOWN, (), term.precise)).tex
    return Shown("", tex, printer.exact)


def _width(tex: str) -> int:
    return visible_length(tex) * 2 // 3 if "frac" in tex else visible_length(tex)


def visible_length(tex: str) -> int:
    """About how many characters a formula prints."""
    return len(re.sub(r"\\[a-z]+", "#", re.sub(r"\\(d?frac|mathrm|operatorname|text|left|right)|[{}^_ ]", "", tex)))


def width_of(value: Value, style: Style) -> int:
    columns = value.T if len(shape_of(value)) == 2 else [[term] for term in flat(value)]
    return sum(max(_width(_cell(term, style).tex) for term in column) + 2 for column in columns)


def fits(value: Value, style: Style) -> bool:
    """Whether it can be set in a formula."""
    if len(shape_of(value)) < 2:
        return len(flat(value)) <= LONGEST_LIST
    return len(value) <= TALLEST and value.shape[1] <= WIDEST // 3 and width_of(value, style) <= WIDEST


def array_tex(value: Value, style: Style, as_column: bool = False) -> Shown:
    cells = [_cell(term, style) for term in flat(value)]
    texts, exact = [cell.tex for cell in cells], all(cell.exact for cell in cells)
    is_tall = any("frac" in text for text in texts)
    if not shape_of(value):
        return cells[0]
    if value.ndim == 1 and not as_column:
        opening, closing = (r"\bigl(", r"\bigr)") if is_tall else "()"
        listed = opening + ", ".join(texts) + closing
        return Shown("", f"{{{listed}}}" if _width(listed) <= UNBROKEN else listed, exact)
    count = value.shape[1] if value.ndim == 2 else 1
    rows = [" & ".join(texts[start : start + count]) for start in range(0, len(texts), count)]
    body = (r" \\[0.3em] " if is_tall else r" \\ ").join(rows)
    return Shown("", rf"\begin{{pmatrix}} {body} \end{{pmatrix}}", exact)


def statement(name: str, value: Value, style: Style) -> str:
    """`name = value`, kept on one line unless it is a long list."""
    tex = f"{symbol(name).tex} = {array_tex(value, style).tex}"
    return tex if len(shape_of(value)) == 1 and width_of(value, style) > UNBROKEN else f"{{{tex}}}"


def results(value: Value, style: Style, as_column: bool) -> list[Shown]:
    """The exact form if every entry has one, and then decimals if that has fractions or surds."""
    own, decimals = (array_tex(value, one, as_column) for one in (style, replace(style, numbers="decimals")))
    if own.exact and (style.numbers == "fractions" or not fits(value, replace(style, numbers="decimals"))):
        return [own]
    return [own, decimals] if own.exact else [decimals]


def has_columns(formula: Formula, evaluation: Evaluation) -> bool:
    """Whether it multiplies a matrix by a vector, which is then set as a column."""
    products = (part.operands for part in formula.walk() if part.operation == "@")
    shapes = ([shape_of(evaluation.values.get(side)) for side in sides] for sides in products)
    has_product = any([len(shape) for shape in both] == [2, 1] and max(both[0]) <= 8 for both in shapes)
    return has_product and formula.operation != "list"


def _is_linear(formula: Formula, evaluation: Evaluation) -> bool:
    """Whether arrays are only added and multiplied, with at most a function round a matrix product."""
    if not shape_of(evaluation.values.get(formula)) or formula.operation in ("name", "index", "transpose", "@", "list"):
        return True
    if formula.operation == "call":
        return formula.text not in entrywise.FUNCTIONS or any(part.operation == "@" for part in formula.walk())
    divides_by_number = formula.operation == "/" and not shape_of(evaluation.values[formula.operands[1]])
    is_linear = formula.operation in ("+", "-", "*", "negate") or divides_by_number
    return is_linear and all(_is_linear(one, evaluation) for one in formula.operands)


def with_numbers(formula: Formula, evaluation: Evaluation, style: Style) -> Shown | None:
    """The formula with its arrays put in, if they are exact and it is short enough to read."""
    values, columns = evaluation.values, has_columns(formula, evaluation)
    named = {id(note.value) for note in evaluation.notes if hasattr(note, "value")}
    rows = {part.operands[0] for part in formula.walk() if part.operation == "@"}
    put_in: dict[Formula, Value] = {}

    def replace_part(part: Formula) -> Term | None:
        is_arithmetic = part.operation in (*entrywise.OPERATORS, "@") or part.text in entrywise.FUNCTIONS
        is_arithmetic &= part.operation != "name" and id(values.get(part)) not in named
        if part is formula or is_arithmetic or part.operation == "number" or values.get(part) is entrywise.E:
            return None
        value = put_in[part] = values[part]
        if not shape_of(value):
            return Term(NUMBER, (), value.precise) if value.operation != GIVEN else Term(GIVEN, (), value.precise)
        return atom(array_tex(value, style, columns and part not in rows).tex)

    is_operator = formula.operation in (*entrywise.OPERATORS, "@") or formula.text in entrywise.FUNCTIONS
    if formula.operation == "name" or not is_operator or not _is_linear(formula, evaluation):
        return None
    if any(len(flat(values.get(part))) > LONGEST_LIST for part in formula.walk()):
        return None
    tex = Notation(evaluation.scope.symbol_of, values, replace_part).tex(formula)
    is_readable = all(fits(value, style) and array_tex(value, style).exact for value in put_in.values())
    width = sum(width_of(value, style) for value in put_in.values())
    limit = WIDEST_WITH_NUMBERS if formula.operation == "@" else WIDEST
    return Shown("", tex) if is_readable and width <= limit else None
