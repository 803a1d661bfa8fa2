"""What a page needs in order to mark a problem's blanks on a student's own working, and to help with each."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from mlreport.base.language import has_comma
from mlreport.base.numbers import Style
from mlreport.document.problems.slips import Asked
from mlreport.document.tree import Node
from mlreport.maths.commas import with_commas
from mlreport.maths.latex import to_mathml
from mlreport.maths.speech import plain
from mlreport.working import argmax, known, lines, provided
from mlreport.working.symbols import symbol
from mlreport.working.table import Table, is_decimal, operands_of
from mlreport.working.term import GIVEN, KNOWN, NAMED, Term

MOST_ROWS = 4000  # of a problem's table of terms: about 60 kB
MOST_EXPLAINED = 150  # blanks of a problem; for later ones, help has only the value
LONGEST_HELP = 500  # characters of LaTeX


@dataclass
class _Blank:
    node: Node
    value: Any
    term: Term | None  # the working that the page follows
    options: list[float | None]  # the value of that term for each choice
    row: int | None


def add_working(name: str, tree: Node, options: Any, words: Mapping[str, str], macros: Mapping[str, str]) -> None:
    """Give each blank its `working`. The first of each answer also gets the table, as a guide may insert it alone."""
    table = Table(MOST_ROWS)
    blanks = [_entered(node.asked, table) for node in tree.find("blank") if node.asked]
    if all(blank.row is None for blank in blanks):
        return
    from_blanks: set[int] = set()  # the rows that have a blank in their history
    rows_asked = {blank.row for blank in blanks}
    for index, row in enumerate(table.rows):
        if any(operand in from_blanks or operand in rows_asked for operand in operands_of(row)):
            from_blanks.add(index)
    for order, blank in enumerate(_in_working_order(blanks, table)):
        working = {"problem": name, "order": order} | _marking(blank, table, from_blanks)
        if isinstance(blank.value, Term) and order < MOST_EXPLAINED:
            working |= _help(blank.value, Style(options.numbers, options.digits), words, macros)
        blank.node.attrs["working"] = working
    rows = json.dumps(table.rows)
    for answer in tree.find("answer"):
        if first := next((node for node in answer.find("blank") if "working" in node.attrs), None):
            first.attrs["working"]["table"] = rows


def _entered(asked: Asked, table: Table) -> _Blank:
    """A blank, with its working put in the table."""
    term, options = _choice(asked) if "choices" in asked.blank.attrs else (asked.value, [])
    if (decisions := list(asked.decisions)) and term is not None:
        term = provided(term if isinstance(term, Term) else known("", term), *decisions)
    if not isinstance(term, Term):
        return _Blank(asked.blank, asked.value, None, [], None)
    # A number with no name and no working has no row, since any other number that equalled it would share that.
    row = table.add(term) if term.operands or term.marked_as or term.symbol else None
    return _Blank(asked.blank, asked.value, term, options, row)


def _choice(asked: Asked) -> tuple[Any, list[float | None]]:
    """What stands for a choice in the working, and its value for each of the choices."""
    chosen, count = asked.blank.attrs["key"]["choice"], len(asked.blank.attrs["choices"])
    choices = asked.choices or [None] * count  # a number that was made multiple choice is not followed
    if isinstance(asked.value, Term):
        return asked.value, [float(one) if isinstance(one, Real | Term) else None for one in choices]
    scores = {place: asked.scores[one] for place, one in enumerate(choices) if asked.scores.get(one) is not None}
    ranks: dict[int, float] = {place: rank for rank, place in enumerate(scores, 1)}
    if scores and (winner := argmax(scores.values())) == ranks.get(chosen, 0):
        return winner, [ranks.get(place) for place in range(count)]
    return chosen, [*range(count)]


def _in_working_order(blanks: list[_Blank], table: Table) -> Iterator[_Blank]:
    """As they are on the page, except that a blank follows those that it is worked from."""
    first = {blank.row: blank for blank in reversed(blanks)}
    seen = set[int]()
    for blank in blanks:
        if blank.row is None or first[blank.row] is not blank:
            yield blank
            continue
        needed, waiting = [], [blank.row]
        while waiting:
            if (row := waiting.pop()) not in seen:
                seen.add(row)
                needed.append(row)
                waiting += operands_of(table.rows[row])
        yield from (first[row] for row in sorted(needed) if row in first)


def _marking(blank: _Blank, table: Table, from_blanks: set[int]) -> dict[str, Any]:
    """templates/site/marking.js says what each of these means. Those that do not apply are left out."""
    term, row = blank.term, blank.row
    before = None if term is None or row is None else _updated(term)
    is_rough = row is None or row in table.incomplete
    marking = {
        "row": row,
        "before": None if before is None else table.add(before),
        "options": None if row is None else blank.options or None,
        "rough": is_rough or None,
        "untraced": is_rough or not (row in table.from_givens or row in from_blanks) or None,
        "unrounded": (term is not None and term.operation == GIVEN and is_decimal(term.value)) or None,
    }
    return {name: value for name, value in marking.items() if value is not None}


def _updated(term: Term) -> Term | None:
    """The value that a step replaces: the one in its rule that has the step's own symbol."""
    while term.operation == NAMED and term.operands[0].operation == NAMED:  # a copy of an earlier step
        term = term.operands[0]
    if term.operation != NAMED or not term.symbol:
        return None
    waiting = list(term.operands[0].operands)
    for one in waiting:
        if one.operation not in (NAMED, GIVEN, KNOWN):
            waiting += one.operands
        elif one.symbol == term.symbol:
            return one
    return None


def _help(term: Term, style: Style, words: Mapping[str, str], macros: Mapping[str, str]) -> dict[str, str]:
    """The rule as MathML, which many blanks share; and the rule with the numbers in as text, which is far shorter."""
    body = term.operands[0] if term.operation == NAMED else term
    if not body.operands or body.operation in (NAMED, KNOWN):
        return {}
    rule, numbers = lines.rule(term, style), lines.numbers(term, style).tex

    def mathml(latex: str) -> str:
        return to_mathml(with_commas(latex) if has_comma(words) else latex, False, macros)

    found = {}
    if rule != numbers and len(rule) <= LONGEST_HELP:
        sign = "=" if _updated(term) is None else r"\leftarrow"
        is_named = term.operation == NAMED and term.symbol
        found["rule"] = mathml(f"{symbol(term.symbol).tex} {sign} {rule}" if is_named else rule)
    if len(numbers) <= LONGEST_HELP:
        found["numbers"] = plain(mathml(numbers))
    return found
