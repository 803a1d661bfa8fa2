"""`build` and `check`. When nothing has changed, one cache entry answers for the whole site."""

import time
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.pipeline.cache.runner import Runner, open_runner
from mlreport.pipeline.failed import clear_reports, leave_reports
from mlreport.pipeline.folders.lock import locked
from mlreport.pipeline.folders.publish import STUDENT, Published, check_apart, publish


def moment_of(runner: Runner, as_of: str | None) -> float:
    """Now, or the time that `--as-of` names. A day stands for its end, when all that it releases is out."""
    if as_of is None:
        return time.time()
    from mlreport.course.dates import moment
    from mlreport.pipeline.guides import open_course

    return moment(as_of + " 23:59:59" * (len(as_of) == 10), open_course(runner, [])[0]["timezone"]).timestamp()


def site_files(runner: Runner, **choices: Any) -> dict[str, Any]:
    """The site's files, and the names of the guides whose solutions are held."""
    now = moment_of(runner, choices.get("as_of"))
    key = runner.key("site", runner.config, choices)
    entry = runner.recall(key)
    if entry and all((now < release) == waiting for release, waiting in entry["releases"]):
        return entry
    from mlreport.pipeline.rehearsal import rehearsing
    from mlreport.pipeline.site import Edition, Site

    with rehearsing(runner, runner.store.entry(key)):
        site = Site(runner, Edition(now, **choices))
        files = site.files()
    pdfs = site.pdf_calls
    entry = {
        "files": files,
        "pdf_calls": {guide["file"]: pdfs[next(iter(guide["pdfs"]))] for guide in site.guides if guide["pdfs"]},
        "held": [guide["name"] for guide in site.all_guides if guide["held"]],
        "unpublished": [guide["name"] for guide in site.all_guides if guide["withheld"]],
        "releases": [(date, now < date) for date in site.dates()],
        "seen": runner.files.seen,
        "made": sorted(runner.used | runner.store.added),
    }
    if not runner.files.ran_own_code:
        runner.store.set_entry(key, entry)
        runner.used.add(key)
    return entry


def build(config: Path, output: Path | None, cached: bool, **choices: Any) -> tuple[Path, dict[str, Any], Published]:
    """Write a site. `choices` are those of an `Edition`."""
    holds = "staff" if choices.get("staff") else "preview" if choices.get("as_of") else STUDENT
    folder = output or config.parent / ("site" if holds == STUDENT else f"site-{holds}")
    if folder.exists() and not folder.is_dir():
        raise Fault("this is a file, not a folder", "choose a folder with -o", file=str(folder))
    with open_runner(config, f"{holds} {choices}", cached) as runner:

        def write() -> tuple[Path, dict[str, Any], Published]:
            clear_reports(config.parent)
            check_apart(folder, holds, config.parent)
            try:
                site = site_files(runner, **choices)
            except Fault as fault:
                leave_reports(runner, config.parent, fault, choices.get("formats", ("html", "pdf")))
                raise
            with locked(folder / "-"):
                return folder, site, publish(folder, holds, site["files"], runner.store.get)

        return runner.retry_uncached(write)


def check(config: Path) -> dict[str, Any]:
    """Make everything, held solutions too, and write nothing."""
    with open_runner(config, "check") as runner:
        site = runner.retry_uncached(lambda: site_files(runner))
        if site["held"]:
            runner.retry_uncached(lambda: site_files(runner, staff=True))
        return site
