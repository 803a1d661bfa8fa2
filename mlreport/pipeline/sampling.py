"""Drawing a version under the lecturer's conditions: `versions: where`, and each `expect` that is not on a number."""

import json
from typing import Any

from mlreport.base.faults import raise_all, under
from mlreport.base.files import Files
from mlreport.course.expect import not_on_numbers, unmet
from mlreport.experiments.solving import Solved
from mlreport.versions.search import Versions

_latest: dict[str, Versions] = {}  # a class's versions are drawn one after another, from one solved original


def versions_of(files: Files, job: Any) -> Versions:
    """What draws an experiment's versions, once all that its `versions` names is known to exist."""
    key = json.dumps([str(files.root), job])
    if key not in _latest or not _latest[key].files.unchanged():
        _latest.clear()
        _latest[key] = Versions(files, job)
    versions = _latest[key]
    options, result = versions.original.options, versions.original.result
    with under("versions", "where"):
        raise_all(
            fault for fault in unmet(options.versions.where, result) if fault.cause.startswith("the result has no")
        )
    return versions


def sample_version(files: Files, job: Any, student: str) -> tuple[Solved, Any]:
    versions = versions_of(files, job)
    options, result = versions.original.options, versions.original.result
    conditions = [not_on_numbers(options.expect, result) or {}, options.versions.where]

    def judge(drawn: dict[str, Any]) -> str:
        failed = (fault for wanted in conditions for fault in unmet(wanted, drawn))
        return next((f"the condition on `{fault.key[0]}` was not met" for fault in failed), "")

    version = versions.draw(student, judge)
    files.seen |= versions.files.seen
    return version
