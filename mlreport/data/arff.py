"""Weka's arff files, which declare each column's type."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mlreport.base.faults import Fault, at
from mlreport.data.columns import Cells
from mlreport.data.layout import Row, check_size, filled_rows
from mlreport.data.numerals import as_float
from mlreport.data.table import Source

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}}]|[^\0- ,%{{}}'"]+|['"]""")
_FIELD = re.compile(rf"\s*+((?:{_QUOTED})|[^,%\t]*+)[ ]*+([,%\t]|$)")
_ATTRIBUTE = re.compile(rf"@attribute[\s,]++({_QUOTED}|[^\s{{]++)[\s,]*+(?:\{{(.*)\}}|(\w+))", re.IGNORECASE)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"', "%": "%"}
_NUMERIC = ("numeric", "real", "integer")


@dataclass(frozen=True)
class Attribute:
    numeric: bool
    values: frozenset[str] | None
    """What a nominal attribute may hold."""
    omitted: str
    """The value that a sparse row gives it by leaving it out."""


def arff_cells(text: str, file: str) -> Cells:
    lines = (
        (number, line) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip()) and line[0] != "%"
    )
    attributes = _attributes(lines, file)
    check_size(file, columns=len(attributes), cells=text.count(","))
    rows = filled_rows(_rows(lines, list(attributes.values()), file), file)
    if not rows:
        raise Fault("this file has no rows", "put them after the line `@data`", file=file)
    source = Source(file, [number for number, _ in rows])
    columns = list(zip(*(cells for _, cells in rows), strict=True))
    for (name, attribute), cells in zip(attributes.items(), columns, strict=True):
        if attribute.values is not None and (others := set(cells) - attribute.values - {""}):
            row = next(row for row, cell in enumerate(cells) if cell in others)
            cause = f"`{cells[row][:40]}` is not among the values declared for `{name}`"
            raise source.fault(row, cause, "correct it, or add it to the `@attribute` line")
    numbers = [name for name, attribute in attributes.items() if attribute.numeric]
    categories = [name for name in attributes if name not in numbers]
    return Cells(list(attributes), list(columns), source, categories, numbers, missing_marks=[], decimal=".")


def _attributes(lines: Iterator[tuple[int, str]], file: str) -> dict[str, Attribute]:
    """Each column's declaration, from the lines up to `@data`."""
    attributes: dict[str, Attribute] = {}
    for number, line in lines:
        if line.lower().startswith("@relation"):
            continue
        if line.lower().startswith("@data") and attributes:
            return attributes
        found = _ATTRIBUTE.match(line)
        if not found or (found[3] and found[3].lower() not in (*_NUMERIC, "string", "date")):
            hint = "write `@attribute NAME TYPE`, where TYPE is numeric, string, date or a list such as {yes, no}"
            raise Fault("this line does not declare a column that can be read", hint, file=file, line=number)
        if (name := _unquoted(found[1])) in attributes:
            raise Fault(f"two columns are called `{name}`", "give each a name of its own", file=file, line=number)
        if found[3]:
            numeric = found[3].lower() in _NUMERIC
            attributes[name] = Attribute(numeric, None, "0" if numeric else "")
        else:
            values = [_unquoted(value) for value in [*_tokens(found[2]), *_fields(found[2])]]
            attributes[name] = Attribute(False, frozenset(values), values[0] if values else "")
    raise Fault("this file has no `@data` line", "put one between the attributes and the rows", file=file)


def _rows(lines: Iterator[tuple[int, str]], attributes: list[Attribute], file: str) -> Iterator[Row]:
    """A row of weight n comes n times."""
    for number, line in lines:
        with at(file, number):
            tokens, weight = _tokens(line), 1
            if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
                tokens, weight = tokens[:-3], _weight(tokens[-2])
            values = _sparse(tokens, attributes) if line[0] == "{" else _dense(tokens, line, len(attributes))
        cells = tuple("" if value == "?" else _unquoted(value) for value in values)
        if any(cells):
            yield from ((number, cells) for _ in range(weight))


def _weight(text: str) -> int:
    weight = as_float(text)
    if not (weight >= 0 and weight.is_integer()):
        hint = "a weight counts a row that many times: scale all the weights to whole numbers, or remove them"
        raise Fault(f"the weight `{{{text[:40]}}}` is not a whole number of rows", hint)
    return int(weight)


def _dense(tokens: list[str], line: str, width: int) -> list[str]:
    closed = "'" not in tokens and '"' not in tokens
    if closed and len(tokens) == width:
        return tokens
    # Weka refuses unquoted spaces and empty values, but commas leave no doubt about them.
    fields = _fields(line)
    if len(fields) >= width and not any(fields[width:]) and not any(field.endswith("}") for field in fields):
        return fields[:width]
    if not closed:
        raise Fault("a quoted value here does not end properly", "put quotation marks round the whole value")
    cause = f"this row has {len(tokens)} value{'s' * (len(tokens) != 1)}, but there are {width} attributes"
    raise Fault(cause, "give a value for each; write ? for a missing value")


def _sparse(tokens: list[str], attributes: list[Attribute]) -> list[str]:
    """The values of a row such as `{0 sunny, 3 yes}`, which lists attributes by their index from 0."""
    indices = [int(index) if index.isdecimal() and len(index) < 10 else len(attributes) for index in tokens[1:-1:2]]
    if tokens[-1] != "}" or len(tokens) % 2 or indices != sorted(set(indices) & set(range(len(attributes)))):
        hint = f"write pairs such as {{0 5, 2 yes}}, with indices that rise from 0 to at most {len(attributes) - 1}"
        raise Fault("this sparse row cannot be read", hint)
    given = dict(zip(indices, tokens[2:-1:2], strict=True))
    return [given.get(index, attribute.omitted) for index, attribute in enumerate(attributes)]


def _tokens(line: str) -> list[str]:
    """A line as Weka divides it, up to any comment: commas count as spaces, and each brace stands alone."""
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _fields(line: str) -> list[str]:
    """What lies between commas or tabs, up to any comment. Empty if a quoted value has text after it."""
    fields, position = [], 0
    while found := _FIELD.match(line, position):
        fields.append(found[1].strip())
        if found[2] in ("", "%"):
            return fields
        position = found.end()
    return []


def _unquoted(value: str) -> str:
    if value[:1] not in "'\"" or not re.fullmatch(_QUOTED, value):
        return value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), value[1:-1]).strip()
