"""Delimited text: its encoding, its dialect and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from mlreport.base.faults import Fault
from mlreport.data.layout import Row, check_size
from mlreport.data.numerals import is_numeral
from mlreport.data.spec import DatasetSpec

NO_SEPARATOR = "\0"
_WORD = re.compile(r'"((?:[^"]|"")*+)"(?!\S)|(\S+)')


def decode(content: bytes, name: str, encoding: str | None) -> str:
    """A file's text, with plain line ends."""
    if encoding:
        try:
            text = content.decode(encoding)
        except UnicodeError as error:
            line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Fault(f"this is not {encoding} text", "correct `encoding`", file=name, line=line) from None
        except (LookupError, ValueError):
            hint = "use a name such as `utf-8`, `cp1250` or `shift_jis`"
            raise Fault(f"there is no encoding `{encoding}`", hint, key=("encoding",)) from None
    else:
        from charset_normalizer import from_bytes

        # The library ranks by how much like prose the result is, which a table is not: valid UTF-8 comes first.
        fits = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1000)
        text = str(min(fits, key=lambda fit: "utf_8" not in fit.could_be_from_charset, default="\0"))
    text = text.strip("\ufeff\x1a")
    if "\0" in text:
        hint = "save it as CSV in UTF-8 or as xlsx; if it is text, set `encoding`"
        raise Fault("this is not text in a known encoding", hint, file=name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def delimited_rows(text: str, name: str, separator: str) -> Iterator[Row]:
    """Each row's first line and its cells."""
    if "'" in text:
        text = _with_double_quotes(text, separator)
    if separator == " ":
        yield from enumerate(map(_words, io.StringIO(text)), 1)
        return
    check_size(name, cells=text.count(separator))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, tuple(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error:
        hint = "put quotation marks round the whole cell and double any inside it, or set `separator`"
        raise Fault("a quoted cell that starts here does not end properly", hint, file=name, line=line) from None


def _with_double_quotes(text: str, separators: str) -> str:
    """The text with each cell that is wholly in single quotes, as Weka and SQL write them, put in double quotes."""
    edge = re.escape(separators) + (r"\s" if " " in separators else r"\n")
    spaces = "" if " " in separators else " *+"
    cell = rf"""(?<![^{edge}]){spaces}(?:"(?:[^"]|"")*+"|'((?:[^'\\\n]|\\.|'')*+)'{spaces}(?![^{edge}]))"""

    def requoted(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        inner = re.sub(r"""\\(['"%\\])|'(')""", lambda escape: escape[1] or escape[2], found[1])
        return '"' + inner.replace('"', '""') + '"'

    return re.sub(cell, requoted, text)


def find_separator(text: str, name: str, spec: DatasetSpec) -> str:
    """The character between cells: " " for runs of spaces, or NO_SEPARATOR for a single column."""
    if spec.separator:
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(spec.separator, spec.separator)
    top = text[:200_000].split("\n")[0 if isinstance(spec.header, bool | None) else spec.header - 1 :]
    lines = list(islice((_with_double_quotes(line[:1000], " ,;|") for line in top if line.strip()), 60))
    sample = "\n".join(lines)
    unquoted = re.sub(r'"[^"]*"', "", sample).split("\n")
    # Commas also occur in text and numbers, so a tab or semicolon on every line is preferred.
    marks = [mark for mark in "\t;" if all(mark in line for line in unquoted)]
    marks = marks or [mark for mark in ",;\t|" if any(mark in line for line in unquoted)]
    is_evident = len(marks) == 1 and all(marks[0] in line for line in unquoted)
    separator = marks[0] if is_evident else _likeliest(sample, marks)
    if _is_aligned(lines, separator):
        return " "
    if separator == "," and "," not in lines[0] and all(re.fullmatch(r"-?\d+(,\d+)?", line) for line in lines[1:]):
        if spec.decimal == ",":
            return NO_SEPARATOR
        hint = 'set `decimal: ","` for one column, or `separator: ","` for two'
        raise Fault(f"the commas in `{name}` could be decimal marks or separators", hint, file=name)
    return separator


def _likeliest(sample: str, marks: list[str]) -> str:
    if not sample or not marks:
        return NO_SEPARATOR
    from clevercsv import Detector  # importing it takes as long as the rest of a small `run`

    found = Detector().detect(sample, delimiters=marks)
    return (found.delimiter if found else None) or NO_SEPARATOR


def _is_aligned(lines: list[str], separator: str) -> bool:
    """Whether spaces separate the columns, though a tab or decimal commas may suggest `separator`."""
    rows = [_words(line) for line in lines]
    width, agreeing = (Counter(map(len, rows)).most_common(1) or [(0, 0)])[0]
    if width < 2 or 2 * agreeing < len(rows) or (separator in lines[0] and len(rows[0]) != width):
        return False
    if separator not in (NO_SEPARATOR, "\t") and not all(is_numeral(word) for word in rows[-1] if separator in word):
        return False
    cells = [cell.strip() for line in lines for cell in line.split(separator)]
    crowded = sum(
        not is_numeral(cell) and any(is_numeral(a) and is_numeral(b) for a, b in pairwise(_words(cell)))
        for cell in cells
    )
    if 2 * crowded >= len(lines):
        return True
    # Names such as `Ann Lee` under `Full name` are one column.
    spaced = width > 2 or any(is_numeral(word) for row in rows for word in row) or "  " in lines[-1].strip()
    return separator == NO_SEPARATOR and len(rows[0]) > 1 and spaced


def _words(line: str) -> tuple[str, ...]:
    if '"' not in line:
        return tuple(line.split())
    return tuple(word or quoted.replace('""', '"').strip() for quoted, word in _WORD.findall(line))
