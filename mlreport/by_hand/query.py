"""The new row that a by-hand kind is asked about."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.schema import Label, listed
from mlreport.data.labels import meaning
from mlreport.data.numerals import as_fraction
from mlreport.data.rows import Rows

MISSING_MARKS = frozenset({"", "?", "~", "null", "NA"})
Cell = Fraction | str
Query = Annotated[list[Label] | dict[str, Label], BeforeValidator(listed)]


def read_query(
    typed: list[str] | dict[str, str], rows: Rows, *, unseen: bool = False, missing: bool = False
) -> list[Any]:
    """The option `query` as one more row: a fraction or a category for each feature.

    A category that no row has is a fault. With `unseen` it is one only if it differs from another in letter case.
    With `missing`, a mark such as `?` gives None.
    """
    faults: list[Fault] = []
    cells: list[Cell | None] = []
    with under("query"):
        for column, (key, text) in enumerate(_in_order(typed, rows.features)):
            with gathering(faults), under(key):
                name = rows.features[column]
                levels = [] if rows.numeric[column] else sorted({str(row[column]) for row in rows.x})
                if missing and text in MISSING_MARKS and text not in levels:
                    cells.append(None)
                    continue
                cells.append(_category(text, name, levels, unseen) if levels else _number(text, name))
        raise_all(faults)
    return cells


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
