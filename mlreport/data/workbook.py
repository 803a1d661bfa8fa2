"""Spreadsheets: xlsx and ods."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import MB
from mlreport.data.layout import Row, check_size
from mlreport.data.numerals import mark_shown
from mlreport.data.spec import DatasetSpec

MAX_UNPACKED = 300 * MB
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, ValueError, EOFError)
_FILLED_CELL = re.compile(rb"""[<:]c [^<>]*?\br=["']([A-Z]{1,7})(\d{1,10})["'][^<>/]*>(?!</)""")


def sheet_rows(content: bytes, name: str, spec: DatasetSpec) -> Iterator[Row]:
    """Each row's number and its cells as text."""
    try:
        _check_extent(content, name)
        sheet = _choose(CalamineWorkbook.from_filelike(io.BytesIO(content)), name, spec.sheet)
        rows: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    except _DAMAGED:
        hint = "open it and save it again as xlsx, without a password"
        raise Fault("this is not a workbook that can be read", hint, file=name) from None
    # Beside text such as 1,5 a true number must not be written 1.234, which could then be read as 1234.
    commas = any(isinstance(cell, str) and "," in cell and mark_shown(cell.strip()) for row in rows for cell in row)
    for line, row in enumerate(rows, (sheet.start or (0, 0))[0] + 1):
        yield line, tuple(_text(cell, spec.decimal or ".", commas) for cell in row)


def _text(cell: object, decimal: str, guarded: bool) -> str:
    if isinstance(cell, float):
        text = f"{cell:z.0f}" if cell.is_integer() and abs(cell) < 2**53 else f"{cell:.15g}".replace(".", decimal)
        return text + "0" if guarded and mark_shown(text) == "?" else text
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return cell.value if isinstance(cell, CellError) else str(cell).strip()


def _choose(book: CalamineWorkbook, name: str, wanted: str | None) -> CalamineSheet:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None:
        choices = {str(number): title for number, title in enumerate(names, 1)} | {title: title for title in names}
        if wanted not in choices:
            raise Fault(f"`{name}` has no sheet `{wanted}`", suggest(wanted, names), key=("sheet",))
        return book.get_sheet_by_name(choices[wanted], load_merged_cells=False)
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    filled = [sheet for title in visible if (sheet := book.get_sheet_by_name(title, load_merged_cells=False)).height]
    if not filled:
        raise Fault("this workbook is empty", "check that it was saved with its data", file=name)
    # A single column beside a longer table is a page of notes.
    longest = max(sheet.height for sheet in filled)
    tables = [sheet for sheet in filled if sheet.width > 1 or sheet.height == longest]
    if len(tables) > 1:
        raise Fault(f"`{name}` has several sheets", f"set `sheet`: {suggest('', visible)}", key=("file",))
    return tables[0]


def _check_extent(content: bytes, name: str) -> None:
    """Refuse a workbook that is small only on disk. A sheet is loaded as a full rectangle, empty cells and all."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            cause = f"this workbook unpacks to more than {MAX_UNPACKED // MB} MB, which is the limit"
            raise Fault(cause, "save the sheet that you need as CSV", file=name)
        cells = 0
        for member in archive.namelist():
            if member == "content.xml":
                _check_ods(archive.read(member), name)
            elif member.lower().startswith("xl/") and member.lower().endswith(".xml"):
                rows, columns = _xlsx_extent(archive.read(member))
                cells += rows * columns
                check_size(name, rows, columns, cells)


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    letters, numbers = set(), set()
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        numbers.add(cell[2])
    columns = [sum((letter - 64) * 26**power for power, letter in enumerate(column[::-1])) for column in letters]
    return max(map(int, numbers), default=0), max(columns, default=0)


def _check_ods(xml: bytes, name: str) -> None:
    row = column = height = width = earlier = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, height, width, earlier
        if tag == "table:table":
            earlier += height * width
            row = height = width = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if (row > height or column > width) and any("value" in key or "formula" in key for key in attributes):
                height, width = row, max(width, column)
                check_size(name, height, width, earlier + height * width)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
