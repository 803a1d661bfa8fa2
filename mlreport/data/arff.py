"""Weka's arff files, which declare each column's type."""

import re
from collections.abc import Iterator

from mlreport.base.faults import Fault
from mlreport.data.columns import Cells
from mlreport.data.layout import Row, check_size, filled_rows
from mlreport.data.table import Source

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s++({_QUOTED}|[^\s{{]++)\s*+(\{{.*\}}|\w+)", re.IGNORECASE)
_VALUE = re.compile(rf"\s*+((?:{_QUOTED})|[^,%\t]*+)[ ]*+([,%\t]|$)")
_NUMERIC = ("numeric", "real", "integer")


def arff_cells(text: str, file: str) -> Cells:
    lines = (
        (number, line) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip()) and line[0] != "%"
    )
    types = _attributes(lines, file)
    check_size(file, columns=len(types), cells=text.count(","))
    rows = filled_rows((_row(number, line, len(types), file) for number, line in lines), file)
    if not rows:
        raise Fault("this file has no rows", "put them after the line `@data`", file=file)
    source = Source(file, [number for number, _ in rows])
    columns = list(zip(*(cells for _, cells in rows), strict=True))
    for (name, declared), cells in zip(types.items(), columns, strict=True):
        if declared[0] == "{" and (others := set(cells) - {"?", *(_values(declared[1:-1]) or [])}):
            row = next(row for row, cell in enumerate(cells) if cell in others)
            cause = f"`{cells[row][:40]}` is not among the values declared for `{name}`"
            raise source.fault(row, cause, "correct it, or add it to the `@attribute` line")
    numbers = [name for name, declared in types.items() if declared.lower() in _NUMERIC]
    categories = [name for name in types if name not in numbers]
    return Cells(list(types), list(columns), source, categories, numbers, gaps=["?"], decimal=".")


def _attributes(lines: Iterator[tuple[int, str]], file: str) -> dict[str, str]:
    """Each column's declared type, from the lines up to `@data`."""
    types: dict[str, str] = {}
    for number, line in lines:
        if line.lower().startswith("@relation"):
            continue
        if line.lower().startswith("@data") and types:
            return types
        found = _ATTRIBUTE.match(line)
        if not found or not (found[2][0] == "{" or found[2].lower() in (*_NUMERIC, "string", "date")):
            hint = "write `@attribute NAME TYPE`, where TYPE is numeric, string, date or a list such as {yes, no}"
            raise Fault("this line does not declare a column that can be read", hint, file=file, line=number)
        if (name := _unquoted(found[1])) in types:
            raise Fault(f"two columns are called `{name}`", "give each a name of its own", file=file, line=number)
        types[name] = found[2]
    raise Fault("this file has no `@data` line", "put one between the attributes and the rows", file=file)


def _row(number: int, line: str, width: int, file: str) -> Row:
    if line[0] == "{":
        hint = "write the rows in full, as Weka's SparseToNonSparse filter does"
        raise Fault("sparse rows cannot be read", hint, file=file, line=number)
    cells = _values(line)
    if cells is None:
        hint = "put quotation marks round the whole value"
        raise Fault("a quoted value here does not end properly", hint, file=file, line=number)
    if len(cells) < width or any(cells[width:]):
        cause = f"this row has {len(cells)} value{'s' * (len(cells) != 1)}, but there are {width} attributes"
        raise Fault(cause, "give a value for each, with commas between; write ? for a gap", file=file, line=number)
    return number, tuple(cells[:width])


def _values(line: str) -> list[str] | None:
    """The values on a line, up to any comment; None if its quotation marks are wrong."""
    if not re.search("['\"%\t]", line):
        return [value.strip() for value in line.split(",")]
    values, position = [], 0
    while found := _VALUE.match(line, position):
        values.append(_unquoted(found[1].strip()))
        if found[2] in ("", "%"):
            return values
        position = found.end()
    return None


def _unquoted(value: str) -> str:
    return re.sub(r"\\([\\'\"%])", r"\1", value[1:-1]).strip() if re.fullmatch(_QUOTED, value) else value
