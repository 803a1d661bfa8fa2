"""Times students' sheets beside R/exams, and sheets and a question bank beside an earlier release.

    python benchmarks/sheets.py [--rexams FOLDER] [--release CLONE] [--students 200]

FOLDER has a script `sheets.R`, which takes a number of students and an output folder; `Rscript` is taken from PATH.
CLONE is a checkout of the release in which `make site` has run. Both programs work on its example course.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import yaml
from timing import COURSE, MLREPORT, Cost, compile_bytecode, in_copy, timed, writable_copy

AGAINST_RELEASE = {
    "50 sheets of the decision-tree guide": ["sheets", "decision-trees", "--count", "50"],
    "a bank of 5 versions of the course": ["export", "moodle", "--count", "5"],
}


def perceptron_sheets(students: int, questions: list[str] | None = None) -> Cost:
    with writable_copy(COURSE) as folder:
        if questions:
            config = yaml.safe_load((folder / "config.yaml").read_text())
            config["experiments"]["one_epoch"]["questions"] = questions
            (folder / "config.yaml").write_text(yaml.safe_dump(config))
        return timed([MLREPORT, "sheets", "perceptron", "--count", str(students)], folder)


def beside_rexams(folder: Path | None, students: int) -> None:
    """The R/exams sheet asks for one epoch, and its solution has the trace and one plot."""
    costs = {
        "mlreport, all six questions": perceptron_sheets(students),
        "mlreport, the trace and the boundary": perceptron_sheets(students, ["trace", "boundary"]),
    }
    theirs = in_copy(["Rscript", "sheets.R", str(students), "sheets"], folder) if folder else None
    print(f"{students} perceptron sheets with solutions" + (f"\n  {'R/exams':38}{theirs}" if theirs else ""))
    for name, cost in costs.items():
        print(f"  {name:38}{cost!s:18}" + (f"{theirs.seconds / cost.seconds:5.1f} × as fast" if theirs else ""))


def beside_release(clone: Path) -> None:
    with tempfile.TemporaryDirectory() as course:
        shutil.copy(clone / "config.yaml", course)
        shutil.copytree(clone / "reports", Path(course, "reports"))
        for name, arguments in AGAINST_RELEASE.items():
            programs = (str(clone.absolute() / ".venv/bin/mlreport"), MLREPORT)
            for program in programs:  # so that each has compiled its templates
                in_copy([program, *arguments[:-1], "1"], Path(course))
            before, now = (in_copy([program, *arguments], Path(course)) for program in programs)
            print(f"{name}\n  release {before}\n  now     {now}: {now.seconds / before.seconds:.2f} of its time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rexams", type=Path, metavar="FOLDER")
    parser.add_argument("--release", type=Path, metavar="CLONE")
    parser.add_argument("--students", type=int, default=200)
    arguments = parser.parse_args()
    compile_bytecode()
    beside_rexams(arguments.rexams, arguments.students)
    if arguments.release:
        beside_release(arguments.release)


if __name__ == "__main__":
    main()
