"""`mlreport sheets`"""

from argparse import Namespace

from mlreport.cli.main import counted
from mlreport.pipeline.roster import Student, read_roster
from mlreport.pipeline.sheets import KEY, write_sheets


def main(arguments: Namespace) -> None:
    numbered = arguments.roster is None
    students = [Student(str(n + 1)) for n in range(arguments.count)] if numbered else read_roster(arguments.roster)
    sheets = write_sheets(arguments.config, arguments.guide, students, numbered, arguments.output)
    print(f"Wrote {counted(len(students), 'sheet')} in {sheets.folder / 'students'}")
    print(f"Wrote their solutions in {sheets.folder / 'solutions'}, and the key {sheets.folder / KEY}")
    if sheets.fixed:
        print(f"The same for everyone: {', '.join(sheets.fixed)}")
    for group in sheets.alike:
        print(f"These sheets coincide: {', '.join(group)}")
