"""Terms as a table of plain data, which a page can evaluate on a student's own entries.

A row is a number, or an operation followed by the rows of its operands. Besides those of `arithmetic.OPERATIONS`,
`named` is where a student writes a number down and may round it; `provided` and `either` are those of `functions`.
"""

from collections.abc import Hashable
from fractions import Fraction

from mlreport.working.term import GIVEN, KNOWN, NAMED, NUMBER, SUBTOTAL, WRITTEN, Term

Row = float | list[str | int]
LARGEST = 10**300


class Table:
    """Terms that are built alike share a row, so a quantity is one row however often a kind works it out."""

    def __init__(self, most_rows: int) -> None:
        self.most_rows = most_rows
        self.rows: list[Row] = []
        self.from_givens: set[int] = set()  # the rows that have a given in their history
        self.incomplete: set[int] = set()  # and those with a number that was worked out without terms
        self._by_content: dict[Hashable, int] = {}
        self._by_identity: dict[int, tuple[Term, int]] = {}  # holds each term, so that its id is not used again

    def add(self, term: Term) -> int | None:
        """The term's row, after those of all that it comes from; or None if the table has no room for them."""
        missing = self._missing(term)
        if missing is None:
            return None
        for one in missing:
            self._by_identity[id(one)] = (one, self._row(one))
        return self._by_identity[id(term)][1]

    def _missing(self, term: Term) -> list[Term] | None:
        """The terms that are not in the table yet, each after its operands."""
        missing: list[Term] = []
        seen, stack = {id(term)}, [(term, iter(_recipe(term)[1]))]
        while stack:
            operand = next((one for one in stack[-1][1] if id(one) not in seen), None)
            if operand is None:
                missing.append(stack.pop()[0])
            elif id(operand) not in self._by_identity:
                seen.add(id(operand))
                stack.append((operand, iter(_recipe(operand)[1])))
            if len(seen) > self.most_rows - len(self.rows):
                return None
        return missing

    def _row(self, term: Term) -> int:
        operation, operands = _recipe(term)
        if not operands:
            return self._leaf(term)
        places = [self._by_identity[id(operand)][1] for operand in operands]
        if operation == WRITTEN:
            return places[0]
        name = NAMED if operation == SUBTOTAL else operation
        index = self._shared((name, term.symbol, *places), [name, *places])
        for marked in (self.from_givens, self.incomplete):
            if not marked.isdisjoint(places):
                marked.add(index)
        return index

    def _leaf(self, term: Term) -> int:
        value = term.value
        number = float(max(-LARGEST, min(value, LARGEST)))
        row = int(number) if number.is_integer() and abs(number) < 1e15 else number
        index = self._shared((term.operation, term.symbol, value), row)
        if term.operation not in (GIVEN, NUMBER) or not is_decimal(value):  # a student may round 1/3 or π
            index = self._shared((NAMED, index), [NAMED, index])
        if term.operation == GIVEN:
            self.from_givens.add(index)
        elif term.operation == KNOWN:
            self.incomplete.add(index)
        return index

    def _shared(self, content: Hashable, row: Row) -> int:
        if content not in self._by_content:
            self._by_content[content] = len(self.rows)
            self.rows.append(row)
        return self._by_content[content]


def operands_of(row: Row) -> list[int]:
    return [int(place) for place in row[1:]] if isinstance(row, list) else []


def is_decimal(value: Fraction | float) -> bool:
    """Whether a number can be typed in full as a decimal."""
    return isinstance(value, Fraction) and 10**30 % value.denominator == 0


def _recipe(term: Term) -> tuple[str, tuple[Term, ...]]:
    """A known number's operands, if it has any, are not how its value was found."""
    return term.marked_as or (term.operation, () if term.operation == KNOWN else term.operands)
