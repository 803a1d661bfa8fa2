"""The numbers that a calculation starts from, and how they vary between students."""

import re
from fractions import Fraction
from typing import Any

from mlreport.base.faults import Fault, under
from mlreport.formulas.arrays import Value, build, check_shape
from mlreport.formulas.notation import entry_symbol
from mlreport.formulas.syntax import WORD
from mlreport.kinds import Context
from mlreport.kinds.calculation.options import Options
from mlreport.versions import ROWS, Table, like
from mlreport.versions.sampler import map_numbers, numbers_in
from mlreport.working.term import GIVEN, Term

RESERVED = ("if", "else", "rounds", "given", "working", "data", "setup", "questions", "solutions", "tables", "figures")
TINY = Fraction(1, 1000)


def check_name(name: str) -> None:
    if not WORD.fullmatch(name) or len(name) > 60:
        hint = "use letters, digits and `_`; inside YAML's { }, put a formula with commas in quotes"
        raise Fault(f"`{name[:60]}` cannot be a name", hint)
    if name in RESERVED:
        raise Fault(f"the name `{name}` is reserved", f"choose another, and set it with `symbols: {{NAME: {name}}}`")


def shape_as_typed(numbers: Any) -> tuple[int, ...]:
    if not isinstance(numbers, list):
        return ()
    if not numbers or numbers[0] == []:
        raise Fault("this list is empty", "give it some numbers")
    if not isinstance(numbers[0], list):
        return (len(numbers),)
    for index, row in enumerate(numbers):
        if len(row) != len(numbers[0]):
            cause = f"row {index + 1} has a length of {len(row)}, and row 1 of {len(numbers[0])}"
            raise Fault(cause, "give every row the same length", key=(index,))
    return len(numbers), len(numbers[0])


def as_terms(symbol: str, numbers: Any) -> Value:
    def entry(*place: int) -> Term:
        number = numbers
        for index in place:
            number = number[index]
        return Term(GIVEN, (), Fraction(number), entry_symbol(symbol, place))

    return build(shape_as_typed(numbers), entry)


def columns_of(options: Options, context: Context) -> tuple[dict[str, list[Any]], int]:
    """The dataset's columns, with `_` for any sign in their names; and how many rows were left out."""
    if options.dataset is None:
        return {}, 0
    rows = context.dataset.by_hand(target=False)
    cells: list[Any] = [*map(list, zip(*rows.x, strict=True)), *([rows.y or rows.labels] if rows.target else [])]
    columns: dict[str, list[Any]] = {}
    with under("dataset"):
        check_shape((len(rows.x),))
        for heading, column in zip([*rows.features, rows.target], cells, strict=False):
            name = re.sub(r"^(?=\d)", "_", re.sub(r"\W+", "_", heading).strip("_")) or "_"
            if name in columns or name in options.given:
                raise Fault(f"the column `{heading}` has the name of another given", "rename one of them")
            columns[name] = column
    return columns, rows.dropped


def _list_like(typed: list[Any], sampler: Any) -> Any:
    """A list of zeros is a starting point, and stays. Labels or indicators keep to their two values."""
    values = set(numbers_in(typed))
    if values == {0}:
        return typed
    if values in ({0, 1}, {-1, 1}):
        return map_numbers(typed, lambda value: sampler.dice.choice(sorted(values)) if sampler.changes() else value)
    return like(typed, sampler)


def varies(options: Options) -> dict[str, Any]:
    """Unless `vary` names them, numbers that look like constants of the method stay as they are."""
    sizes = {size for numbers in options.given.values() for size in shape_as_typed(numbers)}

    def way(typed: Any, sampler: Any) -> Any:
        if sampler.chosen:
            return like(typed, sampler)
        if isinstance(typed, list):
            return _list_like(typed, sampler)
        is_tabulated = len(f"{float(typed):g}".strip("-0.").replace(".", "")) > 3 and typed.denominator > 1
        return typed if typed in (0, 1, -1, *sizes) or abs(typed) < TINY or is_tabulated else like(typed, sampler)

    return {f"given.{name}": way for name in options.given} | ({ROWS: Table()} if options.dataset else {})
