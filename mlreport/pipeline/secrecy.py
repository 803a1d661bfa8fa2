"""An experiment that one guide holds back is not given away by another, unless that one says `reveals`."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from mlreport.base.faults import Fault
from mlreport.course.course import published_at, released_at

if TYPE_CHECKING:  # a build that reads no guide need not load the parser
    from mlreport.document.markdown.parse import Use


def mentions(expression: str, experiment: str) -> bool:
    return bool(re.search(rf"(?<![\w.'\"]){re.escape(experiment)}(?!\w)", expression))


def experiments_used(uses: list["Use"], names: Iterable[str]) -> dict[str, dict[str, int]]:
    """The first line at which a guide `sets` each experiment, `answers` it, and `shows` anything of it."""
    used: dict[str, dict[str, int]] = {"sets": {}, "answers": {}, "shows": {}}
    for name in names:
        for use in uses:
            if mentions(use.expression, name):
                for way, applies in (("sets", use.sets), ("answers", use.answers), ("shows", True)):
                    if applies:
                        used[way].setdefault(name, use.line)
    return used


def given_away(guides: list[Any]) -> list[Fault]:
    """A clash of dates is reported now, so that it cannot stop the scheduled build on the day of a release."""
    faults = []
    for holder in (guide for guide in guides if guide["held"]):
        for guide in guides:
            for name, (line, cause) in _leaks(guide, holder).items():
                if name in holder["uses"]["sets"] and name not in guide["reveals"]:
                    hint = (
                        "give one of the guides an experiment of its own, or, if this is meant, "
                        f"add `reveals: [{name}]` to the settings of `{guide['name']}`"
                    )
                    faults.append(Fault(cause, hint, file=guide["file"], line=line))
    return faults


def _leaks(guide: Any, holder: Any) -> dict[str, tuple[int, str]]:
    """What a guide shows too early, if the holder sets it. Of a paper that is not yet published, that is anything."""
    leaks, other = {}, holder["name"]
    if holder["withheld"] and published_at(guide) < published_at(holder):
        for name, line in guide["uses"]["shows"].items():
            leaks[name] = line, f"this shows some of `{name}`, which `{other}` sets and has not yet published"
    if released_at(guide) < released_at(holder):
        verb = "would publish" if guide["held"] else "publishes"
        for name, line in guide["uses"]["answers"].items():
            leaks[name] = line, f"this {verb} answers to `{name}` while `{other}` holds them back"
    return leaks
