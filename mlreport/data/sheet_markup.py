"""What a sheet's XML says beyond its values: merged cells, formulas that were never calculated, and number formats."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse

Place = tuple[int, int]
"""A row and a column, counted from 0."""

_FORMAT_PART = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|_.|.')
_FORMULA_OR_MERGE = re.compile(rb"[<:](?:f[ >/]|mergeCell )")


@dataclass
class Markup:
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    """The first and last cell of each merged range."""
    uncalculated: list[Place] = field(default_factory=list)
    shown: dict[Place, str] = field(default_factory=dict)
    """Whole numbers that are formatted as codes, such as 007 or 12-345."""


def column_number(letters: str) -> int:
    """1 for A, 27 for AA."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def xlsx_markup(archive: zipfile.ZipFile, sheet: str) -> Markup:
    book_path = _linked(archive, "", "Type", "officeDocument")
    book, markup = fromstring(archive.read(book_path)), Markup()
    entry = next(entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    path, formats = _linked(archive, book_path, "Id", link), _code_formats(archive, book_path)
    if not formats and not _FORMULA_OR_MERGE.search(archive.read(path)):
        return markup
    results: dict[Place, str | None] = {}
    for place, cell in _xlsx_cells(archive, path, markup):
        value = cell.findtext("{*}v")
        if cell.find("{*}f") is not None:
            results[place] = value if value or cell.get("t") == "str" else None
        code = formats.get(cell.get("s", "0"))
        if code and value and cell.get("t", "n") == "n" and (number := float(value)) >= 0 and number.is_integer():
            markup.shown[place] = _formatted(int(number), code)
    # Programs that write formulas without calculating them store nothing or 0, and ask for a calculation on opening.
    pending = any(setting.get("fullCalcOnLoad") in ("1", "true") for setting in book.iterfind("{*}calcPr"))
    placeholders = pending and set(results.values()) <= {None, "", "0"}
    markup.uncalculated = [place for place, result in results.items() if result is None or placeholders]
    return markup


def ods_markup(archive: zipfile.ZipFile, sheet: str) -> Markup:
    markup, row, wanted = Markup(), 0, False
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start" and element.tag.endswith("}table"):
            wanted = _attributes(element).get("name") == sheet
        elif event == "end" and element.tag.endswith("}table-row"):
            if wanted:
                rows = range(row, row + int(_attributes(element).get("number-rows-repeated", 1)))
                _note_ods_row(element, rows, markup)
                row = rows.stop
            element.clear()
    return markup


def _note_ods_row(element: Element, rows: range, markup: Markup) -> None:
    columns = range(0)
    for cell in element:
        given, text = _attributes(cell), "".join(part for line in cell.iterfind("{*}p") for part in line.itertext())
        columns = range(columns.stop, columns.stop + int(given.get("number-columns-repeated", 1)))
        places = ((row, column) for row in rows for column in columns)
        height, width = (int(given.get(f"number-{side}-spanned", 1)) for side in ("rows", "columns"))
        if height * width > 1:
            markup.merged.append(((rows[0], columns[0]), (rows[-1] + height - 1, columns[-1] + width - 1)))
        if "formula" in given and "value-type" not in given and cell.find("{*}p") is None:
            markup.uncalculated += places
        elif text != (value := given.get("value", "")) and value.isdecimal() and not re.search(r"[.,%]", text):
            digits = re.sub(r"\D", "", text)
            if digits and int(digits) == int(value):
                markup.shown |= dict.fromkeys(places, text.strip())


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _xlsx_cells(archive: zipfile.ZipFile, path: str, markup: Markup) -> Iterator[tuple[Place, Element]]:
    """Each cell with its place. Merged ranges go into `markup` as they are met."""
    row = -1
    for _, element in iterparse(archive.open(path)):
        if element.tag.rpartition("}")[2] == "mergeCell":
            corners = element.get("ref", "").split(":")
            markup.merged.append((_place(corners[0]), _place(corners[-1])))
        elif element.tag.rpartition("}")[2] == "row":
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element.iterfind("{*}c"):
                row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
                yield (row, column), cell
            element.clear()


def _place(address: str) -> Place:
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]) - 1, column_number(letters.upper()) - 1


def _linked(archive: zipfile.ZipFile, part: str, key: str, wanted: str) -> str:
    """The path of the part that `part` links to, by the link's `Id` or `Type`; "" if there is none."""
    folder, name = posixpath.split(part)
    for link in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        if link.get(key, "").rpartition("/")[2] == wanted:
            return posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
    return ""


def _code_formats(archive: zipfile.ZipFile, book_path: str) -> dict[str, list[str]]:
    """By the index of a cell's style, the parts of each number format that only pads digits or puts text among them."""
    if (path := _linked(archive, book_path, "Type", "styles")) not in archive.namelist():
        return {}
    styles, codes = fromstring(archive.read(path)), {}
    for entry in styles.iterfind("{*}numFmts/{*}numFmt"):
        parts = [
            part for part in _FORMAT_PART.findall(entry.get("formatCode", "").split(";")[0]) if part[0] not in "[_"
        ]
        if parts != ["0"] and "0" in parts and all(part[0] in '0#"\\-+() ' for part in parts):
            codes[entry.get("numFmtId")] = parts
    used = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): codes[number] for index, number in enumerate(used) if number in codes}


def _formatted(number: int, parts: list[str]) -> str:
    """Digits fill the format from the right, and the first placeholder takes any that are left."""
    digits, pieces = str(number), []
    first = next(place for place, part in enumerate(parts) if part in ("0", "#"))
    for place, part in reversed(list(enumerate(parts))):
        if part in ("0", "#"):
            taken = digits if place == first else digits[-1:]
            digits = digits.removesuffix(taken)
            pieces.append(taken or part.strip("#"))
        else:
            pieces.append(part[1:] if part[0] == "\\" else part.strip('"'))
    return "".join(reversed(pieces)).strip()
