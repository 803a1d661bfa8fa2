"""The new row that a by-hand kind is asked about."""

from fractions import Fraction
from math import prod
from typing import Annotated, Any

from pydantic import BeforeValidator

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.schema import Label, listed
from mlreport.data.labels import meaning
from mlreport.data.numerals import as_fraction
from mlreport.data.rows import Rows
from mlreport.versions.drawing import ROWS, Drawer, step_of

ENOUGH = 4000  # different queries, for a class of 200 to have few alike
Cell = Fraction | str
Query = Annotated[list[Label] | dict[str, Label], BeforeValidator(listed)]


def read_query(typed: list[str] | dict[str, str], rows: Rows, *, unseen: bool = False) -> list[Cell]:
    """The option `query` as one more row: a fraction or a category for each feature.

    A category that no row has is a fault. With `unseen` it is one only if it differs from another in letter case.
    """
    faults: list[Fault] = []
    cells = []
    with under("query"):
        for column, (key, text) in enumerate(_in_order(typed, rows.features)):
            with gathering(faults), under(key):
                name = rows.features[column]
                levels = [] if rows.numeric[column] else sorted({str(row[column]) for row in rows.x})
                cells.append(_category(text, name, levels, unseen) if levels else _number(text, name))
        raise_all(faults)
    return cells


def redraw_query(query: list[Cell], rows: Rows, drawer: Drawer, between: bool = True) -> list[Cell]:
    """A student's own query, if `query` varies: categories that `rows` have, and numbers within their ranges.

    Where that leaves few to choose from, numbers go in finer steps. Without `between`, they are ones that rows have.
    """
    if not drawer.varies("query"):
        return query
    wanted, dice = drawer.varying["query"], drawer.dice
    columns: list[list[Any]] = [sorted(set(column)) for column in zip(*rows.x, strict=True)]
    steps = [None if isinstance(cell, str) else step_of([*own, cell]) for own, cell in zip(columns, query, strict=True)]
    counts = [(own[-1] - own[0]) // step for own, step in zip(columns, steps, strict=True) if step]
    parts = next((n for n in (1, 2) if prod(n * count + 1 for count in counts) >= ENOUGH or drawer.varies(ROWS)), 10)
    drawn = []
    for cell, own, step in zip(query, columns, steps, strict=True):
        if isinstance(wanted, list):
            suitable = [one for one in wanted if (not isinstance(meaning(one), str) if step else one in own)]
            drawn.append(dice.choice(suitable or [cell]))
        elif step and wanted:
            drawn.append(drawer.numbers("query", [cell, *own])[0])
        elif step and between and own != [0, 1]:
            drawn.append(own[0] + step / parts * dice.between(0, (own[-1] - own[0]) * parts // step))
        else:
            drawn.append(dice.choice(own))
    return drawn


def _in_order(typed: list[str] | dict[str, str], features: list[str]) -> list[tuple[str | int, str]]:
    """Each feature's text, with its key in the config."""
    if isinstance(typed, list):
        if len(typed) != len(features):
            cause = f"`query` needs one value for each feature: {len(features)}, not {len(typed)}"
            raise Fault(cause, f"give {_named(features)}, in that order")
        return list(enumerate(typed))
    raise_all(
        Fault(f"`{name}` is not a feature", suggest(name, features), key=(name,))
        for name in typed
        if name not in features
    )
    if missing := [name for name in features if name not in typed]:
        raise Fault(f"`query` has no value for {_named(missing)}", "add it, or shorten the dataset's `features`")
    return [(name, typed[name]) for name in features]


def _named(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names[:8]) + ", …" * (len(names) > 8)


def _number(text: str, name: str) -> Fraction:
    try:
        return as_fraction(text.strip())
    except ValueError:
        raise Fault(f"column `{name}` holds numbers, and the query has `{text[:40]}`", "write a number") from None


def _category(text: str, name: str, levels: list[str], unseen: bool) -> str:
    if same := [level for level in levels if level == text] or [one for one in levels if meaning(one) == meaning(text)]:
        return same[0]
    if unseen and text and text.casefold() not in map(str.casefold, levels):
        return text
    raise Fault(f"no row has `{text[:40]}` in column `{name}`", suggest(text, levels))
