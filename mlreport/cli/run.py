"""`mlreport run`"""

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout

from mlreport.base.faults import Fault, gathering, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.serialise import for_json
from mlreport.course.course import locating
from mlreport.course.load import load_course
from mlreport.experiments.solving import check_conventions, solve_job
from mlreport.writers.terminal import result_text


def main(arguments: Namespace) -> None:
    config, wanted = arguments.config, arguments.names
    files, results, faults = Files(config.parent.absolute()), {}, list[Fault]()
    with locating(config), redirect_stdout(sys.stderr):  # a course's own code may print
        course = load_course(files, config.name, faults)
        broken = {fault.key[1] for fault in faults if fault.key[:1] == ("experiments",)}
        faults = [f for f in faults if not wanted or f.key[:1] != ("experiments",) or f.key[1] in wanted]
        for name in wanted:
            if name not in course["jobs"] and name not in broken:
                print(f"mlreport run: there is no experiment `{name}`\n  hint: {suggest(name, course['jobs'])}")
                raise SystemExit(2)
        with gathering(faults):
            check_conventions(files, course["conventions"])
        for name in dict.fromkeys(wanted or course["jobs"]):
            if name in course["jobs"]:
                with gathering(faults):
                    results[name] = solve_job(files, course["jobs"][name])
        raise_all(faults)
    if arguments.json:
        print(json.dumps({name: for_json(solved.result) for name, solved in results.items()}, indent=1))
    else:
        print("\n\n".join(result_text(name, one.options, one.result) for name, one in results.items()))
