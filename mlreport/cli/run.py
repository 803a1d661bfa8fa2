"""`mlreport run`"""

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, at, gathering, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.serialise import for_json
from mlreport.course.course import locating
from mlreport.course.load import load_course
from mlreport.course.saved_results import compare, read_saved
from mlreport.experiments.solving import Solved, check_conventions, solve_job
from mlreport.writers.terminal import result_text


def main(arguments: Namespace) -> None:
    config, wanted = arguments.config, arguments.names
    files, results, faults = Files(config.parent.absolute()), {}, list[Fault]()
    saved = read_saved(arguments.against) if arguments.against else None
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
    elif saved is None:
        print("\n\n".join(result_text(name, one.options, one.result) for name, one in results.items()))
    if saved is not None:
        with redirect_stdout(sys.stderr if arguments.json else sys.stdout):
            _compare(results, saved, arguments.against, all_run=not wanted)


def _compare(results: dict[str, Solved], saved: dict[str, Any], path: Path, all_run: bool) -> None:
    """Print what has not got worse, and raise what has."""
    faults, hint = list[Fault](), "undo the change; or, if it is meant, save the results again with `--json`"
    with at(str(path)):
        if not results.keys() & saved.keys():
            raise Fault("this has none of these experiments", "save the results again with `--json`")
        for name, solved in results.items():
            if name not in saved:
                print(f"{name}: not among the saved results")
                continue
            try:
                changes = compare(solved.options.kind, saved[name], for_json(solved.result), solved.given)
            except Fault as fault:
                faults.append(Fault(f"{name}: {fault.cause}", fault.hint))
                continue
            faults += [Fault(f"{name}: {change}", hint) for change in changes if change.regression]
            for line in [str(change) for change in changes if not change.regression] if changes else ["no regression"]:
                print(f"{name}: {line}")
        for name in (name for name in saved if all_run and name not in results):
            print(f"{name}: saved, but no longer in the config")
        raise_all(faults)
