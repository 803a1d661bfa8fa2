"""`mlreport list`"""

import sys
from argparse import Namespace
from contextlib import redirect_stdout

from mlreport.base.faults import Fault, raise_all, suggest, under
from mlreport.base.files import Files
from mlreport.course.course import locating
from mlreport.course.load import load_course
from mlreport.document.expressions import Problem
from mlreport.document.problems.problem import write_problem
from mlreport.experiments.solving import solve_job
from mlreport.writers.terminal import offers_text


def main(arguments: Namespace) -> None:
    config, name = arguments.config, arguments.name
    files, faults = Files(config.parent.absolute()), list[Fault]()
    with locating(config), redirect_stdout(sys.stderr):  # a course's own code may print
        course = load_course(files, config.name, faults)
        if name not in course["jobs"]:
            raise_all(faults)
            raise Fault(f"there is no experiment `{name}`", suggest(name, course["jobs"]), file=config.name)
        solved = solve_job(files, course["jobs"][name])
        with under("/", "experiments", name):
            tree = write_problem(name, solved, files, course["theme"]["words"], course["theme"]["macros"])
    print(offers_text(name, solved.options, Problem(solved.result, solved.given, tree), course["theme"]["words"]))
