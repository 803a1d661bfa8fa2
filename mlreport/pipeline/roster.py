"""Who is in the class, and what each student's files are called."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from mlreport.base.faults import Fault, at, raise_all
from mlreport.base.files import Files

MOST_STUDENTS = 5000
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # by Windows


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""

    @property
    def file(self) -> str:
        safe = re.sub(r"[^\w@+.-]|^[.-]|\.$", "_", self.id).encode()[:120].decode(errors="ignore")
        return "_" * bool(_RESERVED.match(safe)) + safe + ".pdf"


def read_roster(path: Path) -> list[Student]:
    from mlreport.data.reading import read_table

    file = str(path.absolute())
    with at(file):
        table = read_table(Files(path.parent).read(path.name, anywhere=True), file, as_text=True)
        columns = {column.name.strip().lower(): column.text for column in table.columns}
        if "id" not in columns:
            raise Fault(
                "the roster has no column `id`",
                f"head the ids' column `id`; the first row now reads {', '.join(table.names[:6])}",
                line=1,
            )
        if table.rows > MOST_STUDENTS:
            raise Fault(f"the roster has {table.rows:,} rows, and the limit is {MOST_STUDENTS:,}", "split it up")
        names = columns.get("name", [""] * table.rows)
        students = [
            Student(unicodedata.normalize("NFC", one), name) for one, name in zip(columns["id"], names, strict=True)
        ]
        faults, first = [], dict[str, tuple[Student, int]]()
        for student, line in zip(students, table.lines, strict=True):
            other, earlier = first.setdefault(student.file.casefold(), (student, line))
            if not student.id:
                faults.append(Fault("this row has no id", "give it one, or remove the row", line=line))
            elif other is not student:
                clash = "is also" if other.id == student.id else f"would share a file name with `{other.id}`"
                faults.append(
                    Fault(f"the id `{student.id}` {clash} on line {earlier}", "make each id distinct", line=line)
                )
        raise_all(faults)
    return students
