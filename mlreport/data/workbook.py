"""Spreadsheets: xlsx and ods."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import ParseError
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import MB
from mlreport.data.columns import Unreadable
from mlreport.data.layout import Row, check_size
from mlreport.data.numerals import mark_shown
from mlreport.data.sheet_markup import Markup, column_number, ods_markup, xlsx_markup
from mlreport.data.spec import DatasetSpec

MAX_UNPACKED = 300 * MB
_DAMAGED = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    ParseError,
    RuntimeError,
    ValueError,
    KeyError,
    EOFError,
)
_FILLED_CELL = re.compile(rb"""[<:]c [^<>]*?\br=["']([A-Z]{1,7})(\d{1,10})["'][^<>/]*>(?!</)""")


class _Merged(Unreadable):
    cause = "a merged cell covers part of the table here"
    hint = "unmerge it, and give each cell its own value"


class _Uncalculated(Unreadable):
    cause = "a formula here has no stored value"
    hint = "open the workbook in a spreadsheet program, recalculate it and save it"


def sheet_rows(content: bytes, name: str, spec: DatasetSpec, *, as_text: bool = False) -> Iterator[Row]:
    """Each row's number and its cells as text."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_extent(archive, name)
            sheet = _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(content)), name, spec.sheet)
            markup = (ods_markup if "content.xml" in archive.namelist() else xlsx_markup)(archive, sheet.name)
        values = sheet.to_python(preserve_errors=True)
    except _DAMAGED:
        hint = "open it and save it again as xlsx, without a password"
        raise Fault("this is not a workbook that can be read", hint, file=name) from None
    # Beside text such as 1,5 a true number must not be written 1.234, which could then be read as 1234.
    commas = any(isinstance(cell, str) and "," in cell and mark_shown(cell.strip()) for row in values for cell in row)
    rows = [[_text(cell, spec.decimal or ".", commas) for cell in row] for row in values]
    top, left = sheet.start or (0, 0)
    _apply(markup, rows, top, left, as_text, name)
    return enumerate(map(tuple, rows), top + 1)


def _apply(markup: Markup, rows: list[list[str]], top: int, left: int, as_text: bool, name: str) -> None:
    """Write the markup into the rows, whose first cell is in row `top` and column `left` of the sheet."""
    bottom, right = top + len(rows), left + max(map(len, rows), default=0)
    for (row, column), shown in markup.shown.items():
        if as_text or shown.isdecimal():  # 5 shown as `5 kg` stays a number in a dataset
            rows[row - top][column - left] = shown
    for row, column in markup.uncalculated:
        if not (top <= row < bottom and left <= column < right):
            raise Fault(_Uncalculated.cause, _Uncalculated.hint, file=name, line=row + 1)
        rows[row - top][column - left] = _Uncalculated("?")
    covered = 0
    for first, last in markup.merged:
        down, across = (
            range(max(first[0], top), min(last[0] + 1, bottom)),
            range(max(first[1], left), min(last[1] + 1, right)),
        )
        covered += len(down) * len(across)
        check_size(name, cells=covered)
        if first[0] in down and first[1] in across and rows[first[0] - top][first[1] - left]:
            for row, column in product(down, across):
                rows[row - top][column - left] = rows[row - top][column - left] or _Merged()


def _text(cell: object, decimal: str, beside_commas: bool) -> str:
    if isinstance(cell, float):
        text = f"{cell:z.0f}" if cell.is_integer() and abs(cell) < 2**53 else f"{cell:.15g}".replace(".", decimal)
        return text + "0" if beside_commas and mark_shown(text) == "?" else text
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return cell.value if isinstance(cell, CellError) else str(cell).strip()


def _choose_sheet(book: CalamineWorkbook, name: str, wanted: str | None) -> CalamineSheet:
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


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    """Refuse a workbook that is small only on disk. A sheet is loaded as a full rectangle, empty cells and all."""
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
    columns = [column_number(column.decode()) for column in letters]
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
