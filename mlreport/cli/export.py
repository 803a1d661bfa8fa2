"""`mlreport export`"""

from argparse import Namespace

from mlreport.base.files import MB
from mlreport.cli.main import counted
from mlreport.pipeline.question_bank import write_bank

REASONS = {
    "undefined": "its answer is undefined",
    "one choice": "it has only one choice",
    "too long": "it is longer than Canvas allows; use fewer rows or columns",
}


def main(arguments: Namespace) -> None:
    bank = write_bank(arguments.config, arguments.target, arguments.names, arguments.count, arguments.output)
    size = max(bank.path.stat().st_size / MB, 0.1)
    print(f"Wrote {counted(bank.items, 'question')} in {counted(bank.groups, 'group')} to {bank.path} ({size:.1f} MB)")
    if bank.silent:
        print(f"Nothing to ask in: {', '.join(bank.silent)}")
    if bank.fixed:
        print(f"One version only, since nothing varies: {', '.join(bank.fixed)}")
    for what, why in bank.same.items():
        print(f"The same in every version: {what}, since {why}")
    for name in bank.other_marks:
        print(f"Set the marks in the quiz for {name}, since Moodle imports only whole marks for each blank")
    for name, count in bank.dropped.items():
        print(f"Dropped {counted(count, 'draw')} of {name}, for repeating a version or having two choices alike")
    for name, count in bank.short.items():
        print(f"Found only {counted(count, 'version')} of {name}; for more, widen `versions: vary`")
    for (name, reason), count in bank.left_out.items():
        print(f"Left out {counted(count, 'version')} of {name}: {REASONS[reason]}")
