"""`key.csv`: a view of the record for markers, who may extend it and save it in any spreadsheet.

What is in it stays as they left it. Rows and columns are only added, in the form in which it was last saved.
"""

import codecs
import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.serialise import spreadsheet_text
from mlreport.pipeline.sheets.record import Sheet
from mlreport.pipeline.sheets.roster import could_be_saved_as, heading

KEY = "key.csv"
WHO = ("id", "name", "version")
BOM = "\ufeff"  # without which Excel misreads accents
_VERSION = re.compile(r"v[0-9a-f]{10}")
_DECIMAL = re.compile(r"-?\d+([.,])\d+([eE][-+]?\d+)?")
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}

Row = dict[str, str]


def answer_cell(key: dict[str, Any]) -> str:
    """A decimal, since a spreadsheet would turn 1/3 into a date."""
    return spreadsheet_text(key["shown"].replace("−", "-")) if key.get("value") is None else f"{key['value']:.8g}"


@dataclass
class Key:
    text: str = ""
    encoding: str = "utf-8"
    separator: str = ","
    header: list[str] = field(default_factory=list)  # padded to the widest row, since marks may have no heading
    header_end: int = 0  # in `text`, before the line break
    headings: int = 0  # how many cells the header's line has
    rows: list[Row] = field(default_factory=list)

    def pair(self, sheets: list[Sheet]) -> tuple[list[Sheet], list[Sheet]]:
        """The sheets that have no row, and what the rows that have no sheet say of theirs.

        A spreadsheet may spoil an id, but not a version code. The id only tells apart sheets that coincide.
        """
        coded = "version" in self.header
        waiting = defaultdict(list)
        for sheet in sheets:
            waiting[sheet.version if coded else ""].append(sheet)
        rows = self.rows
        tests = [
            lambda row, sheet: row["id"] == sheet.id,
            lambda row, sheet: row["name"] == sheet.name and could_be_saved_as(sheet.id, row["id"]),
            lambda row, sheet: could_be_saved_as(sheet.id, row["id"]),
            lambda row, sheet: coded and bool(sheet.version),
        ]
        for test in tests:
            unpaired = []
            for row in rows:
                candidates = waiting[row["version"]]
                if found := next((sheet for sheet in candidates if test(row, sheet)), None):
                    candidates.remove(found)
                else:
                    unpaired.append(row)
            rows = unpaired
        # A row whose code was cleared or mistyped is still its student's.
        ids, left = {row["id"] for row in rows}, {id(sheet) for group in waiting.values() for sheet in group}
        known = {sheet.id for sheet in sheets if sheet.version}
        strangers = [_sheet(row) for row in rows if _VERSION.fullmatch(row["version"]) and row["id"] not in known]
        return [sheet for sheet in sheets if id(sheet) in left and sheet.id not in ids], strangers

    def extended(self, sheets: list[Sheet], everyone: list[Sheet]) -> bytes:
        """The file with a row added for each of `sheets`, and a column for each answer that has none."""
        columns = dict.fromkeys(column for sheet in sheets for column in sheet.answers)
        retyped = {heading(name) for name in self.header if name not in columns}
        answers = [column for column in columns if column not in self.header and heading(column) not in retyped]
        header = [*(self.header or WHO), *answers]
        text = self.text or BOM + self._line(header) + "\r\n"
        if self.text and answers:
            more = self.separator + self._line(header[self.headings :])
            text = text[: self.header_end] + more + text[self.header_end :]
        line_break = next(iter(re.findall(r"\r\n|\r|\n", text[self.header_end :])), "\r\n")
        mark = self._decimal_mark()
        added = "".join(self._line(_cells(sheet, header, mark)) + line_break for sheet in sheets)
        if added and not text.endswith(("\r", "\n")):
            text += line_break
        if self.encoding != "cp1252":
            return (BOM * (text.isascii() and not added.isascii()) + text + added).encode(self.encoding)
        # Any code page reads as Windows-1252. The file moves to UTF-8 only if it must, and its names confirm the guess.
        squeezed = added.encode("cp1252", "replace")
        accented = [sheet.name for sheet in everyone if not sheet.name.isascii() and sheet not in sheets]
        if squeezed.decode("cp1252") != added and accented and all(name in text for name in accented):
            return (BOM + text + added).encode(errors="surrogateescape")
        return text.encode("cp1252", "surrogateescape") + squeezed

    def _line(self, cells: list[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self.separator).writerow(cells)
        return line.getvalue().removesuffix("\r\n")

    def _decimal_mark(self) -> str:
        cells = (cell for row in self.rows for column, cell in row.items() if column not in WHO)
        marks = (found[1] for cell in cells if (found := _DECIMAL.fullmatch(cell)))
        return next(marks, "," if self.separator == ";" else ".")


def read_key(folder: Path) -> Key:
    path = (folder / KEY).absolute()
    content = path.read_bytes() if path.is_file() else b""
    try:
        encoding = _UTF_16.get(content[:2], "utf-8")
        text = content.decode(encoding)
    except UnicodeDecodeError:
        encoding, text = "cp1252", content.decode("cp1252", "surrogateescape")  # which gives every byte back
    if not text.strip(BOM + " \r\n"):
        return Key()
    lines = io.StringIO(text, newline="").readlines()
    for place, line in enumerate(lines[:30]):
        for separator in ",;\t|":
            cells = [cell.strip(BOM + " \"'\r\n").lower() for cell in line.split(separator)]
            if len(cells) > 1 and ("version" in cells or "id" in cells):
                return _parsed(Key(text, encoding, separator), lines, place, str(path))
    hint = "save it as CSV with its `id` and `version` columns; or move it away, and a fresh key is written"
    raise Fault("this is not a key that mlreport can add to", hint, file=str(path), line=1)


def _parsed(key: Key, lines: list[str], start: int, file: str) -> Key:
    """The key with its header, which is on the line `start`, and its rows."""
    table = [lines[start].lstrip(BOM), *lines[start + 1 :]]
    reader = csv.reader(table, delimiter=key.separator, skipinitialspace=True, strict=True)
    try:
        names = [name.strip() for name in next(reader)]
        key.header_end = len("".join(lines[: start + reader.line_num]).rstrip("\r\n"))
        rows = [[cell.strip() for cell in cells] for cells in reader]
    except csv.Error:
        hint = "mend its quotation marks; or move the file away, and a fresh key is written"
        raise Fault("a quoted cell does not end properly", hint, file=file, line=start + reader.line_num) from None
    key.headings = len(names)
    key.header = [name.lower() if name.lower() in WHO else name for name in names]
    key.header += [""] * (max(map(len, rows), default=0) - len(names))
    for cells in filter(any, rows):
        row: Row = {}
        for name, cell in zip(key.header, cells, strict=False):
            row.setdefault(name, cell)  # of two columns with one name, the first
        key.rows.append(row | {name: re.sub(r"^'(?=[-=+@\d])", "", row.get(name, "")) for name in WHO})
    return key


def _sheet(row: Row) -> Sheet:
    """Of the columns with a full stop in their names, some may be a marker's. Keeping those too does no harm."""
    legible = {_legible(column): _legible(cell) for column, cell in row.items()}
    answers = {column: _with_mark(cell, ".") for column, cell in legible.items() if "." in column}
    return Sheet(legible["id"], legible["name"], version=legible["version"], answers=answers)


def _legible(text: str) -> str:
    return text.encode(errors="replace").decode()


def _cells(sheet: Sheet, header: list[str], mark: str) -> list[str]:
    cells = {"id": spreadsheet_text(sheet.id), "name": spreadsheet_text(sheet.name), "version": sheet.version}
    cells |= {column: _with_mark(cell, mark) for column, cell in sheet.answers.items()}
    retyped = {heading(column): column for column in cells if column not in header}
    return [cells.pop(name if name in cells else retyped.get(heading(name), ""), "") for name in header]


def _with_mark(cell: str, mark: str) -> str:
    return re.sub("[.,]", mark, cell) if _DECIMAL.fullmatch(cell) else cell
