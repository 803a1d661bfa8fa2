"""`build` and `check`. When nothing has changed, one cache entry answers for the whole site."""

import time
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.build.publish import STUDENT, Published, check_apart, publish
from mlreport.build.workshop import Workshop, locked, workshop


def moment_of(shop: Workshop, as_of: str | None) -> float:
    """Now, or the time that `--as-of` names. A day stands for its end, when all that it releases is out."""
    if as_of is None:
        return time.time()
    from mlreport.build.guides import open_course
    from mlreport.course.dates import moment

    return moment(as_of + " 23:59:59" * (len(as_of) == 10), open_course(shop, [])[0]["timezone"]).timestamp()


def site_files(shop: Workshop, **choices: Any) -> dict[str, Any]:
    """The site's files, and the names of the guides whose solutions are held."""
    now = moment_of(shop, choices.get("as_of"))
    key = shop.key("site", shop.config, choices)
    entry = shop.recall(key)
    if entry and all((now < release) == waiting for release, waiting in entry["releases"]):
        return entry
    from mlreport.build.site import Edition, Site

    site = Site(shop, Edition(now, **choices))
    entry = {
        "files": site.files(),
        "held": [guide["name"] for guide in site.guides if guide["held"]],
        "releases": [(guide["release"], now < guide["release"]) for guide in site.guides if guide["release"]],
        "seen": shop.files.seen,
        "made": sorted(shop.used | shop.store.added),
    }
    shop.store.set_entry(key, entry)
    shop.used.add(key)
    return entry


def build(config: Path, output: Path | None, cached: bool, **choices: Any) -> tuple[Path, dict[str, Any], Published]:
    """Write a site. `choices` are those of an `Edition`."""
    holds = "staff" if choices.get("staff") else "preview" if choices.get("as_of") else STUDENT
    folder = output or config.parent / ("site" if holds == STUDENT else f"site-{holds}")
    if folder.exists() and not folder.is_dir():
        raise Fault("this is a file, not a folder", "choose a folder with -o", file=str(folder))
    with workshop(config, f"{holds} {choices}", cached) as shop:

        def write() -> tuple[Path, dict[str, Any], Published]:
            check_apart(folder, holds, config.parent)
            site = site_files(shop, **choices)
            with locked(folder / "-"):
                return folder, site, publish(folder, holds, site["files"], shop.store.get)

        return shop.mending(write)


def check(config: Path) -> dict[str, Any]:
    """Make everything, held solutions too, and write nothing."""
    with workshop(config, "check") as shop:
        site = shop.mending(lambda: site_files(shop))
        if site["held"]:
            shop.mending(lambda: site_files(shop, staff=True))
        return site
