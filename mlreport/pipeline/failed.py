"""The reports that a build leaves when an `expect` fails. Their folder is their own, and is not for students."""

from contextlib import suppress
from pathlib import Path

from mlreport.base.faults import Fault
from mlreport.pipeline.cache.runner import Runner
from mlreport.pipeline.folders.gitignore import keep_out_of_git
from mlreport.pipeline.folders.lock import locked
from mlreport.pipeline.folders.publish import MANIFEST, check_apart, publish, read_manifest

FOLDER, HOLDS = "site-failed", "failed"
SUFFIXES = {"html": "html", "pdf": "pdf", "markdown": "md"}


def clear_reports(course: Path) -> None:
    """Remove those of an earlier build. Anything that someone has changed or added stays."""
    folder = course / FOLDER
    if read_manifest(folder)[0] == HOLDS:
        with suppress(Fault, OSError), locked(folder / "-"):
            publish(folder, HOLDS, {}, lambda _: b"")
            (folder / MANIFEST).unlink()
            keep_out_of_git(folder, MANIFEST, [])
            folder.rmdir()


def leave_reports(runner: Runner, course: Path, fault: Fault, formats: tuple[str, ...]) -> None:
    """Write the report of each experiment whose `expect` is among the faults, and say in their hints where it is."""
    failures: dict[str, list[Fault]] = {}
    for one in fault.each():
        if "problem" in one.salvaged:
            failures.setdefault(one.salvaged["name"], []).append(one)
    if not failures:
        return
    folder = course / FOLDER
    try:
        check_apart(folder, HOLDS, course)
        reports = {file: blob for some in failures.values() for file, blob in _report(runner, some, formats).items()}
        with locked(folder / "-"):
            publish(folder, HOLDS, reports, runner.store.get)
    except Fault as obstacle:
        fault.more += obstacle.apart()
    except OSError as error:
        cause = f"the failed experiments' reports cannot be written: {error.strerror}"
        fault.more.append(Fault(cause, "check its permissions and the free space", file=str(folder.absolute())))
    else:
        for name, faults in failures.items():
            faults[-1].hint += f"; its report is {folder / name}.{SUFFIXES[formats[0]]}"


def _report(runner: Runner, faults: list[Fault], formats: tuple[str, ...]) -> dict[str, str]:
    from mlreport.pipeline.standalone import Standalone

    name, theme, problem = (faults[0].salvaged[key] for key in ("name", "theme", "problem"))
    alerts = [f"The `expect` of `{name}` failed: {fault.cause}." for fault in faults]
    document = Standalone(runner.files, runner.store, theme, name, problem, alerts=alerts)
    made = (document.files_as(form, f"{name}.{SUFFIXES[form]}") for form in formats)
    return {file: runner.store.put(content) for files in made for file, content in files.items()}
