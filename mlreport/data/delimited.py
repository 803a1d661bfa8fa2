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

_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')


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

        text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best() or "\0")
    if content and "\0" in text:
        hint = "save it as CSV in UTF-8 or as xlsx; if it is text, set `encoding`"
        raise Fault("this is not text in a known encoding", hint, file=name)
    return text.strip("\ufeff\x1a\0").replace("\r\n", "\n").replace("\r", "\n")


def delimited_rows(text: str, name: str, spec: DatasetSpec) -> Iterator[Row]:
    """Each row's first line and its cells."""
    separator, quote, escape = _dialect(text, spec)
    check_size(name, cells=text.count(separator) if separator.strip(" ") else 0)
    if separator == " ":
        yield from enumerate(map(_words, io.StringIO(text)), 1)
        return
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator or "\0",
        quotechar=quote,
        escapechar=escape or None,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error:
        hint = "put quotation marks round the whole cell, and double any inside it"
        raise Fault("a quoted cell that starts here does not end properly", hint, file=name, line=line) from None


def _dialect(text: str, spec: DatasetSpec) -> tuple[str, str, str]:
    """The separator (" " for runs of spaces, "" for a single column), the quotation mark and its escape."""
    if spec.separator:
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(spec.separator, spec.separator), '"', ""
    from clevercsv import Detector

    top = text[:50_000].split("\n")[0 if isinstance(spec.header, bool | None) else spec.header - 1 :]
    lines = list(islice((line for line in top if line.strip()), 60))
    sample = "\n".join(line[:1000] for line in lines)
    found = Detector().detect(sample, delimiters=[mark for mark in ",;\t|" if mark in sample]) if sample else None
    separator = (found.delimiter if found else None) or ""
    if _is_aligned(lines, separator):
        return " ", '"', ""
    quote = "'" if found and found.quotechar == "'" else '"'
    return separator, quote, "\\" if found and found.escapechar == "\\" else ""


def _is_aligned(lines: list[str], separator: str) -> bool:
    """Whether spaces part the columns, though a tab or decimal commas may suggest `separator`."""
    rows = [_words(line) for line in lines]
    width, agreeing = (Counter(map(len, rows)).most_common(1) or [(0, 0)])[0]
    if width < 2 or 2 * agreeing < len(rows):
        return False
    if separator and separator in lines[0] and len(rows[0]) != width:
        return False
    cells = [cell for line in lines for cell in (line.split(separator) if separator else [line])]
    crowded = sum(
        not is_numeral(cell.strip()) and any(is_numeral(a) and is_numeral(b) for a, b in pairwise(_words(cell)))
        for cell in cells
    )
    if 2 * crowded >= len(lines):
        return not separator or separator in ",\t"
    # Names such as `Ann Lee` under `Full name` are one column.
    spaced = width > 2 or any(is_numeral(word) for row in rows for word in row) or "  " in lines[-1].strip()
    return not separator and len(rows[0]) > 1 and spaced


def _words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [word or quoted.replace('""', '"').strip() for quoted, word in _WORD.findall(line)]
