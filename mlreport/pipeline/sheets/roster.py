"""Who is in the class, and what each student's files are called.

A roster is not read as a dataset is: below the header, no row is taken for a title or a total.
"""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from mlreport.base.faults import Fault, at, raise_all, suggest
from mlreport.base.files import Files

MOST_STUDENTS = 5000
# Headings, in lower case and without spaces, as lecturers, Canvas, Moodle and Blackboard write them. The best is first.
ID_COLUMNS = (
    "id",
    "studentid",
    "idnumber",
    "studentnumber",
    "sisuserid",
    "sisloginid",
    "username",
    "emailaddress",
    "email",
)
NAME_COLUMNS = (("name",), ("fullname",), ("firstname", "lastname"), ("firstname", "surname"), ("student",))
TOTALS = ("total", "totals", "grandtotal", "average")
CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # by Windows
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.IGNORECASE)
_NUMBER = re.compile(r"\+?\d+([.,]\d+)?(E\+?\d{1,3})?", re.IGNORECASE)

Row = tuple[int, tuple[str, ...]]  # a line number and its cells


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    spellings: tuple[str, ...] = field(default=(), compare=False)  # ids under which they may have had a sheet

    @property
    def file(self) -> str:
        safe = re.sub(r"[^\w@+.-]|^[.-]|\.$", "_", self.id).encode()[:120].decode(errors="ignore")
        return "_" * bool(_RESERVED.match(safe)) + safe + ".pdf"


def plain_id(text: str) -> str:
    """What is left of an id once a spreadsheet has taken it for a number: 7 for 007, and for 7.0."""
    text = text.strip("'")
    return re.sub(r"^\+?0*(\d+?)(?:[.,]0+)?$", r"\1", text)


def could_be_saved_as(typed: str, saved: str) -> bool:
    """Whether a spreadsheet could turn one id into the other, by dropping zeros or by rounding."""
    if not (_NUMBER.fullmatch(typed) and _NUMBER.fullmatch(saved)):
        return typed == saved
    exact, shown = (Decimal(text.replace(",", ".")) for text in (typed, saved))
    last_place = max(int(shown.as_tuple().exponent), shown.adjusted() - 14)  # a spreadsheet keeps 15 digits
    return exact == shown or (last_place > 0 and abs(exact - shown) < Decimal(10) ** last_place)


def read_roster(
    path: Path, id_column: str | None = None, name_columns: Sequence[str] = (), encoding: str | None = None
) -> list[Student]:
    file = str(path.absolute())
    with at(file):
        content = Files(path.parent).read(path.name, anywhere=True)
        (line, header), *rows = _from_header(_rows(content, file, encoding), id_column)
        places = {heading(name): place for place, name in reversed(list(enumerate(header)))}
        rows = _students_rows([(line, cells + ("",) * (len(header) - len(cells))) for line, cells in rows], places)
        if not rows:
            raise Fault("the roster has no students", "add a row for each below the headings", line=line)
        if len(rows) > MOST_STUDENTS:
            raise Fault(f"the roster has {len(rows):,} rows, and the limit is {MOST_STUDENTS:,}", "split it up")
        known = [places[name] for name in ID_COLUMNS if name in places]
        filled = (place for place in known if "id" in places or all(cells[place] for _, cells in rows))
        id_place = places[heading(id_column)] if id_column else next(filled, known[0])
        for name in name_columns:
            if heading(name) not in places:
                raise Fault(f"the roster has no column `{name}`", suggest(name, header), line=line)
        usual = next((names for names in NAME_COLUMNS if all(name in places for name in names)), ())
        name_places = [places[heading(name)] for name in name_columns or usual]
        unformatted = _unformatted(content, file)
        students = []
        for line, cells in rows:
            own = unicodedata.normalize("NFC", cells[id_place])
            misread = own.encode(encoding or "utf-8", "replace").decode("cp1252", "replace")
            spellings = [own, misread, *unformatted.get(line, ())[id_place : id_place + 1], *(cells[n] for n in known)]
            name = " ".join(" ".join(cells[place] for place in name_places).split())
            students.append(Student(own, unicodedata.normalize("NFC", name), tuple(filter(None, spellings))))
        _check(students, rows, header, id_place)
    return students


def heading(text: str) -> str:
    """A column's name, without what people change in retyping it."""
    return re.sub(r"[\s_#.-]", "", text).casefold()


def _rows(content: bytes, file: str, encoding: str | None) -> list[Row]:
    """The rows that hold anything."""
    from mlreport.data.arff import arff_cells
    from mlreport.data.delimited import decode, delimited_rows, find_separator
    from mlreport.data.layout import filled_rows
    from mlreport.data.spec import DatasetSpec, file_format
    from mlreport.data.workbook import sheet_rows

    if file_format(file) != "spreadsheet" and not encoding:
        _check_encoding(content)
    try:
        if file_format(file) == "spreadsheet":
            return filled_rows(sheet_rows(content, file, DatasetSpec(), as_text=True), file)
        text = decode(content, file, encoding)
        if file_format(file) == "arff":
            table = arff_cells(text, file)
            return [(1, tuple(table.names)), *zip(table.source.lines, zip(*table.columns, strict=True), strict=True)]
        return filled_rows(delimited_rows(text, file, find_separator(text, file, DatasetSpec())), file)
    except Fault as fault:  # whose hint names a dataset's options, which a roster does not have
        hint = "correct --encoding, or " * bool(encoding) + "save the list of students by itself as CSV in UTF-8"
        raise Fault(fault.cause, hint, file=file, line=fault.line) from None


def _check_encoding(content: bytes) -> None:
    """A wrong guess would misspell a student's name on their sheet, so there is none."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        if b"\0" not in content and not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            hint = (
                "name its encoding, as in --encoding cp1252 (Western Europe), cp1250 or shift_jis; or save it as UTF-8"
            )
            line = len(content[: error.start + 1].splitlines())
            raise Fault("the roster is not in UTF-8 or UTF-16, so names could be misread", hint, line=line) from None


def _unformatted(content: bytes, file: str) -> dict[int, tuple[str, ...]]:
    """A workbook's rows by line, with 7 where a number format shows S007. Release 0.1.0 read ids so."""
    from mlreport.data.spec import DatasetSpec, file_format
    from mlreport.data.workbook import sheet_rows

    return dict(sheet_rows(content, file, DatasetSpec())) if file_format(file) == "spreadsheet" else {}


def _from_header(rows: list[Row], id_column: str | None) -> list[Row]:
    """The header, which is the first row to name the ids, and the rows below it."""
    if not rows:
        raise Fault("the roster is empty", "check that it was saved with its data")
    wanted = {heading(id_column)} if id_column else set(ID_COLUMNS)
    for place, (_, cells) in enumerate(rows[:30]):
        if wanted & set(map(heading, cells)):
            return rows[place:]
    line, cells = max(rows[:30], key=lambda row: sum(map(bool, row[1])))
    hint = f"name the column of ids with --id, or head it `id`; this row reads {', '.join(cells[:8])}"
    raise Fault(f"the roster has no column `{id_column or 'id'}`", hint, line=line)


def _students_rows(rows: list[Row], places: dict[str, int]) -> list[Row]:
    """Without the rows that an LMS adds, or a total or a sentence set apart at the end."""
    if {"student", "id"} <= places.keys() and {"section", "sisloginid", "sisuserid"} & places.keys():  # Canvas
        first = next((n for n, (_, cells) in enumerate(rows) if cells[places["id"]]), len(rows))
        rows = [row for row in rows[first:] if row[1][places["student"]] not in CANVAS_TEST_STUDENT]
    rows = [row for row in rows if row[1][0] != "```"]  # the end of a table pasted from Markdown
    if "username" in places:  # Blackboard
        rows = [row for row in rows if not row[1][places["username"]].endswith("_previewuser")]
    if len(rows) > 1 and _is_total(rows[-1][1], places):
        rows = rows[:-1]
    for place in range(max(1, len(rows) - 10), len(rows)):
        sentences = all(not any(cells[1:]) and len(cells[0].split()) >= 3 for _, cells in rows[place:])
        spaced_ids = any(len(cells[0].split()) >= 3 and not any(cells[1:]) for _, cells in rows[:place])
        if sentences and rows[place][0] > rows[place - 1][0] + 1 and not spaced_ids:
            return rows[:place]
    return rows


def _is_total(cells: tuple[str, ...], places: dict[str, int]) -> bool:
    """A word such as Total, then numbers alone, and no name. A student may be called anything."""
    names = [cells[places[column]] for group in NAME_COLUMNS for column in group if column in places]
    figures = list(filter(None, cells[1:]))
    return heading(cells[0]) in TOTALS and not any(names) and bool(figures) and all(map(_NUMBER.fullmatch, figures))


def _check(students: list[Student], rows: list[Row], header: tuple[str, ...], id_place: int) -> None:
    from mlreport.data.columns import Unreadable

    faults, first = [], dict[str, tuple[Student, int]]()
    for student, (line, cells) in zip(students, rows, strict=True):
        other, earlier = first.setdefault(student.file.casefold(), (student, line))
        if isinstance(cell := cells[id_place], Unreadable):
            faults.append(Fault(cell.cause, cell.hint, line=line))
        elif not student.id:
            hint = "give it one, remove the row, or choose another column with --id"
            faults.append(Fault(f"this row has no id under `{header[id_place]}`", hint, line=line))
        elif cells == header:
            faults.append(Fault("this row repeats the header", "delete it", line=line))
        elif any(cells[len(header) :]):
            hint = "put quotation marks round any cell that holds the separator, or give the column a heading"
            faults.append(Fault(f"this row has more cells than the header's {len(header)}", hint, line=line))
        elif _ROUNDED.fullmatch(student.id):
            hint = "export the roster again, and do not save it from a spreadsheet unless the ids are set as text"
            faults.append(Fault(f"a spreadsheet has rounded this id to `{student.id}`", hint, line=line))
        elif other is not student:
            clash = "is also" if other.id == student.id else f"would share a file name with `{other.id}`"
            faults.append(Fault(f"the id `{student.id}` {clash} on line {earlier}", "make each id distinct", line=line))
    raise_all(faults)
