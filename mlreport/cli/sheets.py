"""`mlreport sheets`"""

from argparse import Namespace
from collections.abc import Iterator

from mlreport.cli.main import counted
from mlreport.pipeline.sheets.key import KEY
from mlreport.pipeline.sheets.making import Sheets, write_sheets
from mlreport.pipeline.sheets.roster import Student, read_roster

MOST_LISTED = 10


def main(arguments: Namespace) -> None:
    numbered = arguments.roster is None
    if numbered:
        students = [Student(str(n + 1)) for n in range(arguments.count)]
    else:
        students = read_roster(arguments.roster, arguments.id, arguments.name or (), arguments.encoding)
    print("\n".join(_report(write_sheets(arguments.config, arguments.guide, students, numbered, arguments.output))))


def _report(sheets: Sheets) -> Iterator[str]:
    folder = sheets.folder
    if sheets.new:
        yield f"Wrote {counted(len(sheets.new), 'sheet')} in {folder / 'students'}"
        yield f"Wrote their solutions in {folder / 'solutions'}, and the key {folder / KEY}"
    if sheets.kept:
        yield f"Kept the problems of {counted(len(sheets.kept), 'student')} who already had a sheet in {folder}"
    if sheets.respelt:
        yield f"Known under another id: {_some([f'{new} as {old}' for new, old in sheets.respelt.items()])}"
    if sheets.outdated:
        yield f"The course has changed since these were written: {_some(sheets.outdated)}"
        yield "  For today's wording, delete their PDFs. For new problems, delete the folder or choose another with -o."
    if sheets.remade:
        yield f"Made again from the record: {_some(sheets.remade)}"
    for reason, files in sheets.lost.items():
        yield f"Missing, and not made again because {reason}: {_some(files)}"
    if sheets.unkeyed:
        yield f"Only the earlier key has the answers of: {_some(sheets.unkeyed)}"
    for what, why in sheets.fixed.items():
        yield f"The same for everyone: {what}, since {why}"
    for group in sheets.alike:
        yield f"These sheets coincide: {', '.join(group)}"


def _some(items: list[str]) -> str:
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
