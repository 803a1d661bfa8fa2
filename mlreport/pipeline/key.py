"""`key.csv`: a row of answers for each student. Sheets that were handed out depend on it, so it only ever grows."""

import csv
import io
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import decode

Row = dict[str, str]


def as_text(text: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def answer_cell(key: dict[str, Any]) -> str:
    """A decimal, since a spreadsheet would turn 1/3 into a date."""
    return as_text(key["shown"].replace("−", "-")) if key.get("value") is None else f"{key['value']:.8g}"


def extended_key(path: Path, rows: list[Row]) -> bytes:
    """The key that is there, byte for byte, with a row added for each new student."""
    old = path.read_bytes() if path.is_file() else b""
    reader = csv.DictReader(io.StringIO(decode(old, str(path.absolute())), newline=""))
    known = {row.get("id"): (row, reader.line_num) for row in reader}
    header = list(reader.fieldnames or dict.fromkeys(column for row in rows for column in row))
    hint = "put the course back as it was; or, if no sheet was handed out, delete the folder or choose another with -o"
    if not {"id", "version"} <= set(header):
        raise Fault(
            "this is not a key as mlreport writes it",
            "move it away, or use another folder with -o",
            file=str(path.absolute()),
        )
    answers = {column for row in rows for column in row if "." in column}  # others may be the lecturer's, such as marks
    if changed := sorted(answers ^ {column for column in header if "." in column}):
        cause = f"the sheet's questions have changed, and its key would {'gain' if changed[0] in answers else 'lose'}"
        raise Fault(f"{cause} `{changed[0]}`", hint, file=str(path.absolute()), line=1)
    for row in rows:
        before, line = known.get(row["id"], (row, 0))
        for column in header:
            if column in row and column != "name" and (before.get(column) or "") != row[column]:
                cause = f"`{column}` would change for `{row['id']}`, from `{before.get(column)}` to `{row[column]}`"
                raise Fault(cause, hint, file=str(path.absolute()), line=line)
    added = io.StringIO()
    writer = csv.DictWriter(added, header, extrasaction="ignore")
    if not old:
        added.write("\ufeff")  # or Excel misreads accents
        writer.writeheader()
    writer.writerows(row for row in rows if row["id"] not in known)
    gap = b"\r\n" if old and added.getvalue() and not old.endswith(b"\n") else b""
    return old + gap + added.getvalue().encode()
