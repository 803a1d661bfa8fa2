"""From cells of text to typed columns: numbers, categories, missing values and typing mistakes."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import compress, islice
from unicodedata import normalize

import numpy as np

from mlreport.base.faults import Fault, gathering, raise_all
from mlreport.data.labels import class_order
from mlreport.data.numerals import as_float, mark_shown
from mlreport.data.spec import DatasetSpec
from mlreport.data.table import Column, Source, Table

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})
# These could name a category, so they mark a missing value only among numbers.
MISSING_AMONG_NUMBERS = MISSING | {"None", "na", "n.a.", "NAN", "-", "–", "—", "--", "."}
MOST_TEXT_SHARE = 0.05
"""Text in less than this share of a column of numbers is a mistake. With more, the column is a category."""
LARGEST = 1e100
_INFINITY = re.compile(r"[-+−]?(inf|infinity|∞)", re.IGNORECASE)
_SIMPLE = {mark: re.compile(rf"[-+0-9eE{mark}]*") for mark in ".,"}


class Unreadable(str):
    """A cell whose value the file does not give. It is a fault only if it turns out to lie in a column in use."""

    cause: str
    hint: str


@dataclass
class Cells:
    """A table as a reader found it. Every cell is text, without spaces round it."""

    names: list[str]
    columns: list[Sequence[str]]
    source: Source
    categories: list[str] = field(default_factory=list)
    """Columns that the file itself declares to be categories."""
    numbers: list[str] = field(default_factory=list)
    """Columns that it declares to be numbers."""
    missing_marks: list[str] | None = None
    """What marks a missing value, if the format says."""
    decimal: str | None = None
    """The decimal mark, if the format says."""
    separator: str = ""
    """What stands between the cells of delimited text."""


def make_table(cells: Cells, spec: DatasetSpec, *, as_text: bool = False) -> Table:
    """Type each column. With `as_text` all are categories, and only an empty cell is missing."""
    names = [normalize("NFC", name) or f"c{place}" for place, name in enumerate(cells.names, 1)]
    listed = [] if as_text else cells.missing_marks if spec.gaps is None else spec.gaps
    missing = None if listed is None else {"", *listed}
    texts = set(names if as_text else [*spec.categories, *cells.categories])
    if spec.group and spec.group not in (spec.features or []):
        texts.add(spec.group)  # ids may be longer than a float holds, or mix digits with letters
    marks = _decimal_marks(cells, spec, [name not in texts for name in names])
    last = next((name for name in reversed(names) if name not in (spec.split, spec.group, spec.time)), None)
    in_use = set(names) if spec.features is None else {*spec.features, spec.target or last, spec.group, spec.time}
    columns, faults = [], list[Fault]()
    for name, column, mark in zip(names, cells.columns, marks, strict=True):
        with gathering(faults):
            try:
                _check_readable(name, column, cells.source)
                share = 1.0 if name in cells.numbers else MOST_TEXT_SHARE
                typed = None if name in texts else _numbers(name, column, mark, missing, share, cells.source)
                columns.append(typed or _category(name, column, missing, cells.source))
            except Fault:
                if name in in_use:
                    raise
                columns.append(_category(name, column, missing or MISSING, cells.source))
    raise_all(faults[:20])
    return Table(columns, cells.source, unnamed_first=not cells.names[0])


def _check_readable(name: str, cells: Sequence[str], source: Source) -> None:
    if set(map(type, cells)) != {str}:
        for row, cell in enumerate(cells):
            if isinstance(cell, Unreadable):
                raise source.fault(row, f"{cell.cause}, in column `{name}`", cell.hint)


def _decimal_marks(cells: Cells, spec: DatasetSpec, wanted: list[bool]) -> list[str]:
    """Each column's decimal mark, by its own evidence or else by the other columns'; "?" if that leaves it open."""
    if given := spec.decimal or cells.decimal:
        return [given] * len(wanted)
    commas = [want and "," in "".join(column) for want, column in zip(wanted, cells.columns, strict=True)]
    doubtful = [
        has_comma or (want and _may_group_thousands(column, cells))
        for want, has_comma, column in zip(wanted, commas, cells.columns, strict=True)
    ]
    if not any(doubtful):
        return ["."] * len(wanted)
    own = [_proven_mark(column) if want else "" for want, column in zip(wanted, cells.columns, strict=True)]
    proven = set(own) - {"", "?"}
    marks = []
    for mark, has_comma, in_doubt in zip(own, commas, doubtful, strict=True):
        if mark == "?" and has_comma:
            mark = next(iter(proven)) if len(proven) == 1 else "?"
        elif mark == "?" and "," not in proven and (proven or not in_doubt):
            mark = "."
        marks.append("." if not mark or (mark == "," and not any(commas)) else mark)
    return marks


def _may_group_thousands(column: Sequence[str], cells: Cells) -> bool:
    """Whether a column of a file gives cause to think that 125.000 could be 125 thousand.

    One cause is a separator that leaves the comma free to be the decimal mark. The other is 125.000 beside 950, since
    whatever pads one number's decimals with zeros pads the other's too.
    """
    pointed = list(islice((cell for cell in column if "." in cell), 100))
    if not (cells.source.file and pointed and all(mark_shown(cell) == "?" for cell in pointed)):
        return False
    padded = any(cell.endswith("0") for cell in pointed) and any(cell.isdecimal() and int(cell[:9]) for cell in column)
    return padded or cells.separator in (";", "\t", "|")


def _proven_mark(column: Sequence[str]) -> str:
    """The decimal mark that most of a column's cells prove, judged from the first 100 that prove one."""
    shown: Counter[str] = Counter()
    for cell in column:
        if "," in cell or "." in cell:
            shown[mark_shown(cell)] += 1
            if shown["."] + shown[","] >= 100:
                break
    return max(".,", key=shown.__getitem__) if shown["."] or shown[","] else "?" if shown["?"] else ""


def _numbers(
    name: str, cells: Sequence[str], mark: str, missing: Collection[str] | None, text_share: float, source: Source
) -> Column | None:
    """The column as numbers, or None if it is a category."""
    values, words = _parse(cells, "." if mark == "?" else mark, MISSING_AMONG_NUMBERS if missing is None else missing)
    count = int((~np.isnan(values)).sum())
    if source.file and count and all("/" in cell for cell in compress(cells, ~np.isnan(values))):
        return None  # a slash in every row, as in 120/80 or 2020/21, does not mean fractions
    if count and all(cell[0] == "(" and cell[1:-1].isdigit() for cell in compress(cells, ~np.isnan(values))):
        return None  # (1), (2), … are labels rather than negative numbers
    if words:
        strays = [cells[row] for row in words]
        # If the other cells are numbers too (with the wrong decimal mark, or infinite), they are mistakes.
        numerals = all(mark_shown(cell) or (count and _INFINITY.fullmatch(cell)) for cell in strays)
        if not numerals and text_share < 1 and len(words) >= text_share * (count + len(words)):
            return None
        raise_all(text_among_numbers(name, cells[row], row, source) for row in words[:5])
    if count == 0 and missing is None and not MISSING.issuperset(cells):
        return None
    if mark == "?":
        row = next(row for row, cell in enumerate(cells) if mark_shown(cell) == "?")
        point, comma = (f"{as_float(cells[row], one):.12g}" for one in ".,")
        cause = f"`{cells[row]}` in column `{name}` could be {point} or {comma}"
        raise source.fault(row, cause, f'set `decimal: "."` for {point}, or `decimal: ","` for {comma}')
    if len(huge := np.flatnonzero(np.abs(values) > LARGEST)):
        cause = f"`{cells[huge[0]][:40]}` in column `{name}` is beyond the limit of {LARGEST:g}"
        raise source.fault(huge[0], cause, "correct it, or list the column under `categories`")
    return Column(name, "number", values, _packed(cells), decimal=mark)


def text_among_numbers(name: str, cell: str, row: int, source: Source) -> Fault:
    """The fault for text in a column of numbers."""
    if mark_shown(cell):
        cause = f"`{cell}` in column `{name}` has the other decimal mark"
        return source.fault(row, cause, "use one mark throughout, the one in `decimal` if that is set")
    cause = f"column `{name}` holds numbers, but here it has `{cell[:40]}`"
    hint = "correct it; or list it under `gaps` if it marks a missing value, or the column under `categories`"
    return source.fault(row, cause, hint)


def _parse(cells: Sequence[str], mark: str, missing: Collection[str]) -> tuple[np.ndarray, list[int]]:
    """Each cell's value, and the rows that hold neither a number nor a missing value."""
    filled = cells if frozenset(missing).isdisjoint(cells) else [cell for cell in cells if cell not in missing]
    rows = np.arange(len(cells)) if filled is cells else np.flatnonzero([cell not in missing for cell in cells])
    values = np.full(len(cells), np.nan)
    if _SIMPLE[mark].fullmatch("".join(filled)):  # the usual case, which `float` reads ten times faster
        with suppress(ValueError):
            pointed = filled if mark == "." else [cell.replace(",", ".") for cell in filled]
            values[rows] = np.fromiter(map(float, pointed), float, len(filled))
            return values, []
    known = {cell: as_float(cell, mark) for cell in set(filled)}
    values[rows] = [known[cell] for cell in filled]
    return values, rows[np.isnan(values[rows])].tolist()


def _category(name: str, cells: Sequence[str], missing: Collection[str] | None, source: Source) -> Column:
    if not "".join(cells).isascii():  # an accented letter has two encodings that look the same
        cells = [normalize("NFC", cell) for cell in cells]
    distinct = set(cells)
    levels = class_order(distinct.difference(MISSING if missing is None else missing))
    if missing is None and "NA" in distinct and levels and _are_codes(levels):
        cause = f"`NA` in column `{name}` could be a missing value, or a code like `{levels[0]}`"
        raise source.fault(cells.index("NA"), cause, "set `gaps: [NA]` if it is missing, or `gaps: []` if it is not")
    index = {level: place for place, level in enumerate(levels)}
    values = np.array([index.get(cell, np.nan) for cell in cells], float)
    return Column(name, "category", values, _packed(cells), tuple(levels))


def _are_codes(levels: list[str]) -> bool:
    """Whether these are codes like EU and APAC, among which NA may be North America or Namibia."""
    capitals = all(re.fullmatch("[A-Z]{2,5}", level) for level in levels)
    return capitals and not {"YES", "NO", "TRUE", "FALSE", "MALE", "LOW", "HIGH"}.issuperset(levels)


def _packed(cells: Sequence[str]) -> Callable[[], list[str]]:
    """A function that gives the cells back. It holds them as one string, which takes far less memory."""
    joined = "\0".join(cells)
    return partial(joined.split, "\0") if joined.count("\0") < len(cells) else partial(list, cells)
