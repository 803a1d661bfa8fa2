"""Who already has a sheet in a folder, however their id is now spelt."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath

from mlreport.base.faults import Fault
from mlreport.pipeline.sheets.key import Key
from mlreport.pipeline.sheets.record import Record, Sheet
from mlreport.pipeline.sheets.roster import Student, could_be_saved_as, plain_id

FOLDERS = {"questions": "students", "solved": "solutions"}
LIKE_NAMES = 0.7


def adopt(record: Record, key: Key, folder: Path, written: Iterable[str]) -> None:
    """Add the sheets that the key or the manifest's files show and the record lacks, as in a folder from 0.1.0."""
    strangers = key.pair(record.sheets)[1]
    paths = [PurePosixPath(name) for name in written]
    files = {path.name for path in paths if str(path.parent) in FOLDERS.values()}
    if strangers:
        files |= {path.name for inner in FOLDERS.values() for path in (folder / inner).glob("*.pdf")}
    files |= {sheet.file for sheet in record.sheets if not sheet.version}  # their rows may have come back
    record.sheets = [sheet for sheet in record.sheets if sheet.version]
    files -= {sheet.file for sheet in record.sheets}
    for sheet in strangers:
        if Student(sheet.id).file in files:
            sheet.file = Student(sheet.id).file
            files.remove(sheet.file)
    for sheet in (sheet for sheet in strangers if not sheet.file):
        # A spreadsheet may have spoilt the id. The file's name has it whole, if only one fits.
        fitting = [file for file in files if could_be_saved_as(file.removesuffix(".pdf"), sheet.id)]
        if len(fitting) == 1:
            sheet.id, sheet.file = fitting[0].removesuffix(".pdf"), fitting[0]
            files.remove(sheet.file)
    record.sheets += [*strangers, *(Sheet(file.removesuffix(".pdf"), file=file) for file in sorted(files))]


def sheets_of(students: list[Student], record: Record, folder: Path) -> dict[Student, Sheet]:
    """The sheet of each student who has one."""
    by_file = {(sheet.file or Student(sheet.id).file).casefold(): sheet for sheet in record.sheets}
    found = {
        student: by_file.pop(student.file.casefold()) for student in students if student.file.casefold() in by_file
    }
    for student, sheet in found.items():
        if sheet.experiments and sheet.id != student.id and not _could_be_one(student.name, sheet.name):
            cause = f"the id `{student.id}` would share a file name with `{sheet.id}`, who has a sheet here"
            raise Fault(cause, "make each id distinct", file=str(folder.absolute()))
    others: dict[str, list[Sheet]] = {}
    for sheet in by_file.values():
        others.setdefault(plain_id(sheet.id), []).append(sheet)
    for student in (student for student in students if student not in found):
        groups = (others.get(plain_id(spelling), []) for spelling in student.spellings)
        pairs = ((group, sheet) for group in groups for sheet in group if _could_be_one(student.name, sheet.name))
        if pair := next(pairs, None):
            pair[0].remove(pair[1])
            found[student] = pair[1]
    return found


def _could_be_one(name: str, other: str) -> bool:
    """Whether nothing in two names says that they are two people's. Accents are left out, since they get misread."""
    one, two = (" ".join(sorted(re.sub(r"[^a-z ]", "", text.lower()).split())) for text in (name, other))
    return (
        not one or not two or {*one.split()} <= {*two.split()} or SequenceMatcher(None, one, two).ratio() >= LIKE_NAMES
    )
