"""The working, arranged as the template prints it. Nothing here is worked out until it is printed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from mlreport.base.numbers import Shown, Style
from mlreport.formulas.arrays import Value, flat, shape_of
from mlreport.formulas.derivatives import ancestry
from mlreport.formulas.entrywise import LEAVES, printed_size, unworked
from mlreport.formulas.evaluation import Decision, Evaluation, Quantity, Slopes, is_plain
from mlreport.formulas.syntax import Formula
from mlreport.kinds.calculation.arrays_shown import fits, has_columns, results, visible_length, with_numbers
from mlreport.kinds.calculation.curves import Curve
from mlreport.kinds.calculation.running import Round, Solution, Worked
from mlreport.working import lines
from mlreport.working.printing import RELATIONS, Printer, Stage, show_term
from mlreport.working.symbols import symbol
from mlreport.working.term import CONSTANT, NAMED, SUBTOTAL, Term, apply

MOST_PRINTED = 150  # numbers in one line; a longer one gives only its result
LONGEST_RULE = 30  # in characters
SHORT_VECTOR = 3  # every entry is worked, unless the whole line has the numbers in
SHORT_ENTRY = 10  # in printed numbers
MOST_DERIVATIVES = 9  # of more, the first three are worked
OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}


@dataclass
class Line:
    term: Term
    with_rule: bool = True


@dataclass
class Passage:
    """One paragraph of a solution. `sort` is lines, links, likewise, array, decision or equation."""

    sort: str
    lines: list[Line] = field(default_factory=list)
    formula: Shown | None = None
    numbers: Shown | None = None  # a condition or an equation, with its numbers in
    holds: bool = True  # whether the condition holds, every entry is worked, or the equation is linear
    grid: list[list[Term]] = field(default_factory=list)  # an array that is too large for a formula
    symbol: str = ""  # that array's
    ends: list[Fraction] = field(default_factory=list)
    check: Term | None = None  # the left side of an equation, at its solution


@dataclass
class Working:
    rounds: list[Round]
    curves: list[Curve]
    style: Style

    def rows(self, name: str, number: int = 1) -> list[list[Term]]:
        """A step's entries in a round, by row. A short vector is one row."""
        return as_rows(self.rounds[number - 1].scope.values[name])

    def trace(self, columns: list[Any], first: int = 1) -> list[list[Term]]:
        """A row for each round, of the entries that `columns` picks out."""
        values = (one.scope.values for one in self.rounds[first - 1 :])
        return [[flat(own[column["step"]])[column["entry"]] for column in columns] for own in values]

    def shown_trace(self, columns: list[Any]) -> list[tuple[Shown, ...]]:
        """The same as text. Unless the lecturer asks for fractions, a column that has any decimal has no fraction."""
        shown = []
        for column in zip(*self.trace(columns), strict=True):
            has_decimal = any("." in show_term(term, self.style).text for term in column)
            style = (
                replace(self.style, numbers="decimals") if has_decimal and self.style.numbers == "auto" else self.style
            )
            shown.append([show_term(term, style) for term in column])
        return list(zip(*shown, strict=True))

    def passages(self, names: list[str], number: int = 1) -> list[Passage]:
        """The working of these steps in one round. Lines that follow one another share a paragraph."""
        merged: list[Passage] = []
        for step in (one for one in self.rounds[number - 1].steps if one.rule.name in names):
            for passage in self._passages(step):
                if merged and passage.sort in ("lines", "links") and merged[-1].sort in (passage.sort, "links"):
                    merged[-1].lines += passage.lines
                else:
                    merged.append(passage)
        return merged

    def final(self, name: str) -> Passage:
        """The last value of a step, without its working."""
        last = self.rounds[-1].scope
        return replace(self._array(last.symbol_of(name), last.values[name], None, Evaluation(last)), lines=[])

    def _passages(self, step: Worked) -> Iterator[Passage]:
        evaluation = step.evaluation
        if step.solution:
            yield self._equation(step, step.solution)
            return
        own = Quantity(evaluation.scope.symbol_of(step.rule.name), step.value, step.rule.formula)
        for note in [*evaluation.notes, own]:
            if isinstance(note, Decision):
                yield self._decision(note, evaluation)
            elif isinstance(note, Slopes):
                shown = note.terms if len(note.terms) <= MOST_DERIVATIVES else note.terms[:3]
                yield Passage("links" if note.is_link else "lines", [_line(term) for term in shown])
                yield from [Passage("likewise")] * (len(shown) < len(note.terms))
            elif shape_of(note.value):
                yield self._array(note.symbol, note.value, note.formula, evaluation, note is own and step.is_update)
            elif note.formula:  # a part's name is its formula
                yield Passage("lines", [_line(note.value, with_rule=note is own)])
            else:
                yield Passage("lines", [self._brief_line(note.value)])

    def _brief_line(self, term: Term) -> Line:
        """A part or an entry has its rule only if that is short."""
        line = _line(term)
        return replace(line, with_rule=visible_length(lines.rule(line.term, self.style)) <= LONGEST_RULE)

    def _array(
        self, name: str, value: Value, formula: Formula | None, evaluation: Evaluation, is_update: bool = False
    ) -> Passage:
        """The whole array, and then the working of one entry, or of each if there are few."""
        sides, in_formula = [Shown("", symbol(name).tex)], fits(value, self.style)
        numbers = with_numbers(formula, evaluation, self.style) if formula else None
        sides += filter(None, [Shown("", evaluation.notation.tex(formula)), numbers] if formula else [])
        if in_formula:
            sides += results(value, self.style, bool(formula and len(value) <= 8 and has_columns(formula, evaluation)))
        tex, last = sides[0].tex, sides[0]
        for place, side in enumerate(sides[1:]):
            if side.tex != last.tex:
                sign = r"\leftarrow" if is_update and not place else "=" if side.exact and last.exact else r"\approx"
                tex, last = f"{tex} {sign} {side.tex}", side
        terms = [term for term in flat(value) if not is_plain(term.operands[0])]
        if numbers and all(printed_size(term.operands[0]) <= 2 for term in terms):
            terms = []
        elif terms and (value.size > SHORT_VECTOR or numbers or printed_size(terms[0].operands[0]) > SHORT_ENTRY):
            terms = [max(terms[:40], key=_interest)]
        worked = [self._brief_line(term) for term in terms]
        worked = [line for line in worked if line.term.operands[0].operation != NAMED]
        holds = len(worked) == value.size
        return Passage(
            "array", worked, Shown("", tex), holds=holds, symbol=name, grid=[] if in_formula else as_rows(value)
        )

    def _decision(self, decision: Decision, evaluation: Evaluation) -> Passage:
        term, numbers = decision.term, None
        if term.operation in RELATIONS and printed_size(term) <= MOST_PRINTED:
            true = apply(term.operation if term else OPPOSITES[term.operation], *term.operands)
            numbers = self._statement(true) if any(one.symbol for one in ancestry(true, ())) else None
        return Passage("decision", [], Shown("", evaluation.notation.relation(decision.formula)), numbers, bool(term))

    def _statement(self, comparison: Term) -> Shown | None:
        """A true comparison, with enough digits to be true as printed."""
        for digits in range(self.style.digits, self.style.digits + lines.MOST_EXTRA_DIGITS):
            printer = Printer(Stage.NUMBERS, replace(self.style, digits=digits))
            if printer.piece(comparison).value:
                sign = f" {RELATIONS[comparison.operation]} "
                return Shown("", sign.join(printer.piece(side).tex for side in comparison.operands))
        return None

    def _equation(self, step: Worked, solution: Solution) -> Passage:
        notation, formula = step.evaluation.notation, step.rule.formula
        rule = notation.relation(formula)
        numbers = None
        if all(_shows(side, solution.unknown) for side in solution.sides):
            printer = Printer(Stage.NUMBERS, replace(self.style, digits=self.style.digits + 2))
            pieces = [printer.piece(_totalled(side, solution.unknown)).tex for side in solution.sides]
            tex = (" = " if printer.exact else r" \approx ").join(pieces)
            if any(part.calls("diff") for part in formula.walk()):
                rule += r" \quad \Rightarrow \quad " + " = ".join(lines.rule(one, self.style) for one in solution.sides)
            numbers = None if rule.replace(" ", "").endswith(tex.replace(" ", "")) else Shown("", tex)
        passage = Passage("equation", [_line(step.value)], Shown("", rule), numbers, solution.is_rearranged)
        left = _replacing(solution.sides[0], solution.unknown, step.value)
        has_check = left is not solution.sides[0] and printed_size(left) <= MOST_PRINTED and left.operation != NAMED
        has_check &= not solution.is_rearranged and (isinstance(step.value.value, Fraction) or bool(solution.sides[1]))
        return replace(passage, ends=solution.ends, check=left if has_check else None)


def as_rows(value: Value) -> list[list[Term]]:
    if len(shape_of(value)) == 2:
        return [list(row) for row in value]
    return [flat(value)] if len(flat(value)) <= 8 else [[term] for term in value]


def _line(term: Term, with_rule: bool = True) -> Line:
    if printed_size(term.operands[0]) > MOST_PRINTED:
        return Line(Term(NAMED, (unworked(term),), term.precise, term.symbol))
    return Line(term, with_rule)


def _interest(term: Term) -> tuple[bool, bool]:
    """An entry that is not 0 or 1, and in which nothing is multiplied by zero, makes a better example."""
    return term not in (0, 1), all(_leaves(term.operands[0])) if printed_size(
        term.operands[0]
    ) <= MOST_PRINTED else False


def _leaves(term: Term) -> Iterator[Term]:
    if term.operation in LEAVES:
        yield term
    else:
        for operand in term.operands:
            yield from _leaves(operand)


def _shows(side: Term, unknown: Term) -> bool:
    """Whether a side is short, and no number that it prints depends on the unknown."""
    if printed_size(side) > MOST_PRINTED:
        return False
    numbers = (leaf for leaf in _leaves(side) if leaf.operation != CONSTANT)
    return not any(term is unknown for leaf in numbers for term in leaf.history())


def _totalled(term: Term, unknown: Term) -> Term:
    """The term with each subtotal that is free of the unknown as its value."""
    if term.operation == SUBTOTAL and not any(leaf is unknown for leaf in _leaves(term)):
        return unworked(term)
    if term.operation in LEAVES:
        return term
    return Term(term.operation, tuple(_totalled(one, unknown) for one in term.operands), term.precise, term.symbol)


def _replacing(term: Term, old: Term, new: Term) -> Term:
    """The term with one leaf replaced by another of the same value."""
    if term.operation in LEAVES or printed_size(term) > MOST_PRINTED:
        return new if term is old else term
    operands = tuple(_replacing(operand, old, new) for operand in term.operands)
    is_same = all(one is other for one, other in zip(operands, term.operands, strict=True))
    return term if is_same else Term(term.operation, operands, term.precise, term.symbol)
