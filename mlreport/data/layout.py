"""Finds the table among a file's rows: titles above it, its header, and notes below."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from mlreport.base.faults import Fault, raise_all
from mlreport.data.columns import MISSING_AMONG_NUMBERS, Cells, Unreadable
from mlreport.data.numerals import is_numeral
from mlreport.data.spec import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from mlreport.data.table import Source

Row = tuple[int, tuple[str, ...]]
"""A line number and the cells that start on it."""

ROWS_INSPECTED = 200
"""How many rows are looked at to judge a layout."""
TOTALS = ("total", "totals", "grand total", "sum", "mean", "average")


def check_size(file: str, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    counts = {"rows": (rows, MAX_ROWS + ROWS_INSPECTED), "columns": (columns, MAX_COLUMNS)}
    for what, (count, limit) in (counts | {"cells": (max(cells, rows * columns), MAX_CELLS)}).items():
        if count > limit:
            cause = f"this table has more than {MAX_ROWS if what == 'rows' else limit:,} {what}, which is the limit"
            raise Fault(cause, "use a part of it, and delete any stray cells far from the rest", file=file)


def filled_rows(found: Iterable[Row], file: str) -> list[Row]:
    """The rows that hold anything, within the limits."""
    rows, cells = [], 0
    for row in found:
        if any(row[1]):
            rows.append(row)
            cells += len(row[1])
            if cells > MAX_CELLS or len(rows) > MAX_ROWS:
                check_size(file, rows=len(rows), cells=cells)
    return rows


def lay_out(found: Iterable[Row], file: str, header: bool | int | None) -> Cells:
    """The table in these rows. `header` is the dataset's option of that name."""
    rows = filled_rows(found, file)
    if not rows:
        raise Fault("this file is empty", "check that it was saved with its data", file=file)
    check_size(file, columns=max(len(cells) for _, cells in rows))
    if isinstance(header, bool | None):
        rows = rows[_count_titles(rows[:ROWS_INSPECTED]) :]
    else:
        rows = [row for row in rows if row[0] >= header]
        if not rows or rows[0][0] != header:
            raise Fault(f"line {header} of `{file}` is empty", "give the line of the column names", key=("header",))
    rows = rows[: len(rows) - _count_notes(rows)]
    named = _has_header(rows[:ROWS_INSPECTED], file) if header is None else bool(header)
    body = rows[named + (named and _are_units(rows[1:30])) :]
    if not body:
        hint = "add the rows; if this is one, set `header: false`"
        raise Fault("there are column names here, but no rows below them", hint, file=file, line=rows[0][0])
    names = _names(rows[0][1], body) if named else [""] * _commonest(len(cells) for _, cells in body)
    check_size(file, rows=len(body), columns=len(names))
    _check_rows(body, names, file)
    source = Source(file, [line for line, _ in body])
    padded = (cells if len(cells) == len(names) else (cells + ("",) * len(names))[: len(names)] for _, cells in body)
    every = list(zip(*padded, strict=True))
    for heading, cells in zip(rows[0][1] if named else (), every, strict=False):
        if isinstance(heading, Unreadable) and any(cells):
            raise Fault(f"{heading.cause}, among the column names", heading.hint, file=file, line=rows[0][0])
    kept = [(name, cells) for name, cells in zip(names, every, strict=True) if name or any(cells)]
    names, columns = [name for name, _ in kept], [cells for _, cells in kept]
    if not named:
        return Cells([f"c{place + 1}" for place in range(len(names))], list(columns), source)
    _check_names(names, columns, rows[0][0], source)
    return Cells(names, list(columns), source)


def _commonest(counts: Iterable[int]) -> int:
    """The commonest count; the larger, in a tie."""
    return max(Counter(counts).items(), key=lambda item: item[::-1])[0]


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _filled_width(cells: Sequence[str]) -> int:
    """How many cells there are up to the last that holds anything."""
    return max((place for place, cell in enumerate(cells, 1) if cell), default=0)


def _above_numbers(rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """The first row's words, and its numbers, that stand above columns of numbers."""
    words, numbers = list[str](), list[str]()
    for place, top in enumerate(rows[0][1]):
        below = [cell for cell in _below(rows[:30], place) if cell not in MISSING_AMONG_NUMBERS]
        if top not in MISSING_AMONG_NUMBERS and 2 * sum(map(is_numeral, below)) > len(below):
            (numbers if is_numeral(top) else words).append(top)
    return words, numbers


def _below(rows: Sequence[Row], place: int) -> list[str]:
    return [cells[place] for _, cells in rows[1:] if place < len(cells)]


def _count_titles(rows: list[Row]) -> int:
    """How many rows stand above the table. A row that may be a faulty part of it is left in, to be reported."""
    lower = [cells for _, cells in rows[len(rows) // 2 :]]
    width, filled = _commonest(map(len, lower)), _commonest(map(_filled, lower))
    start = 0
    for place, ((line, cells), (next_line, _)) in enumerate(pairwise(rows[:30])):
        words, numbers = _above_numbers(rows[place:])
        spaced = next_line > line + 1
        comment = cells[0].startswith(("#", "% "))
        narrow = len(cells) < width or (2 * _filled(cells) <= filled and (cells[0] or width > 2))
        if numbers and not words and not comment and (is_numeral(cells[0]) or not narrow):
            break  # data
        lone = narrow and _filled(cells) == 1 and not any(map(is_numeral, cells))
        remark = comment and len(cells) - (cells[0] == "#") > width
        if start == place and (lone or remark or (narrow and (spaced or comment))):
            start = place + 1
        if not (narrow or spaced or comment):
            break
        # Anything that is set apart is a title, if a plain header follows.
        words, numbers = _above_numbers(rows[place + 1 :])
        if words and not numbers and len(rows[place + 1][1]) >= width:
            start = place + 1
    return start


def _count_notes(rows: list[Row]) -> int:
    """How many rows at the end are notes: lone cells of text, set apart from a wider table by an empty line."""
    count = 0
    if _filled(rows[0][1]) > 1:
        for place, ((above, _), (line, cells)) in enumerate(reversed(list(pairwise(rows[-10:]))), 1):
            if _filled(cells) > 1 or any(map(is_numeral, cells)):
                break
            count = place if line > above + 1 else count
    return count


def _has_header(rows: list[Row], file: str) -> bool:
    line, first = rows[0]
    words, numbers = _above_numbers(rows)
    texts = [(top, _below(rows, place)) for place, top in enumerate(first) if top not in MISSING_AMONG_NUMBERS]
    texts = [(top, below) for top, below in texts if not is_numeral(top)]
    recurring = sum(top in below for top, below in texts)
    if words and not numbers:
        return True
    if numbers and not words:
        lone = any(top not in below and len(below) >= 10 * len(set(below)) > 0 for top, below in texts)
        if not lone and not _counts_up(numbers, rows):
            return False
    elif not numbers:
        if not recurring:
            return len(rows) > 1 or not any(map(is_numeral, first))
        if 2 * recurring > len(texts):
            return False
    hint = (
        "set `header: true` if it names the columns, `false` if it is data, or the number of the line that names them"
    )
    raise Fault("this row could be column names or data", hint, file=file, line=line)


def _are_units(rows: list[Row]) -> bool:
    """Whether the first row holds units: words above numbers, and above other columns no more than a mark."""
    if len(rows) < 3 or any(map(is_numeral, rows[0][1])):
        return False
    words, cells = _above_numbers(rows)[0], rows[0][1]
    others = [cell for cell in cells if cell not in ("", "-", "–", *words)]
    return len(cells) > 1 and all(words and cell[0] + cell[-1] in ("()", "[]") for cell in others)


def _counts_up(numbers: list[str], rows: list[Row]) -> bool:
    """Whether the first row's numbers run like 0, 1, 2 or 2019, 2020, and the rows below do not look like them."""
    if len(numbers) < 2 or not all(number.isdigit() for number in numbers):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(numbers)}
    decimals = any(is_numeral(cell) and not cell.lstrip("-").isdigit() for _, cells in rows for cell in cells)
    years = all(1800 <= int(number) <= 2200 for number in numbers)
    return len(steps) == 1 and min(steps) > 0 and (years or (decimals if len(numbers) == 2 else len(rows) > 1))


def _names(header: Sequence[str], body: list[Row]) -> list[str]:
    width = _commonest(len(cells) for _, cells in body[:ROWS_INSPECTED])
    if header[0] == "#" and len(header) == width + 1:
        header = header[1:]
    names = [" ".join(name.split()) for name in (header[0].removeprefix("# "), *header[1:])]  # as numpy writes them
    numbered = all(cells[0] == str(number) for number, (_, cells) in enumerate(body[:ROWS_INSPECTED], 1))
    if (
        width == len(names) + 1 > 2
        and numbered
        and len(body) > 2
        and any(cells[-1] for _, cells in body[:ROWS_INSPECTED])
    ):
        return ["", *names]  # R's write.table gives its row numbers no heading
    return names


def _check_rows(body: list[Row], names: list[str], file: str) -> None:
    least = _filled_width(names) or max(_filled_width(cells[: len(names)]) for _, cells in body[:ROWS_INSPECTED])
    ragged = [(line, len(cells)) for line, cells in body if len(cells) < least or any(cells[len(names) :])]
    beside = f"the header has {least}" if any(names) else f"most have {least}"
    hint = "give every row a cell for each column; if the file is misread, set `separator` or `header`"
    raise_all(
        Fault(f"this row has {count} cell{'s' * (count != 1)}, but {beside}", hint, file=file, line=line)
        for line, count in ragged[: 1 if 2 * len(ragged) > len(body) else 5]
    )
    header = tuple(names)
    if repeat := next((line for line, cells in body if cells == header and len(header) > 1), 0):
        raise Fault("this row repeats the header", "delete it", file=file, line=repeat)
    line, last = body[-1]
    label = next(filter(None, last))
    if label.lower().rstrip(":") in TOTALS and len(names) > 1 and sum(label in cells for _, cells in body) == 1:
        raise Fault(f"the last row, `{label}`, looks like a summary of the others", "delete it", file=file, line=line)


def _check_names(names: list[str], columns: Sequence[Sequence[str]], line: int, source: Source) -> None:
    for place, (name, cells) in enumerate(zip(names, columns, strict=True)):
        if place and not name and 2 * cells.count("") > len(cells):
            row = next(row for row, cell in enumerate(cells) if cell)
            cause = f"`{cells[row][:40]}` is in a column that has no name"
            raise source.fault(row, cause, "delete it, or name the column")
    shown = Counter(name or f"c{place}" for place, name in enumerate(names, 1))
    if twice := [name for name, count in shown.items() if count > 1]:
        hint = "give each a name of its own; if this row is data, set `header: false`"
        raise Fault(f"two columns are called `{twice[0]}`", hint, file=source.file, line=line)
