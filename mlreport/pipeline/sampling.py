"""Sampling a version under the lecturer's conditions: `versions: where`, and each `expect` that is not on a number."""

import json
from typing import Any

from mlreport.base.faults import raise_all, under
from mlreport.base.files import Files
from mlreport.course.expect import NotInResult, not_on_numbers, unmet
from mlreport.experiments.solving import Solved
from mlreport.versions.search import Versions

_latest: dict[str, Versions] = {}  # a class's versions are sampled one after another, from one solved original


def versions_of(files: Files, job: Any) -> Versions:
    """What samples an experiment's versions, once all that its `versions` names is known to exist."""
    key = json.dumps([str(files.root), job])
    if key not in _latest or not _latest[key].files.unchanged():
        _latest.clear()
        _latest[key] = Versions(files, job)
    versions = _latest[key]
    with under("versions", "where"):
        faults = unmet(versions.original.options.versions.where, versions.named(versions.original))
        raise_all(fault for fault in faults if isinstance(fault, NotInResult))
    return versions


def sample_version(files: Files, job: Any, student: str) -> tuple[Solved, Any]:
    """A version and its job; or the original and None, if nothing varies."""
    versions = versions_of(files, job)
    options, result = versions.original.options, versions.original.result
    conditions = [not_on_numbers(options.expect, result) or {}, options.versions.where]

    def judge(version: Solved) -> str:
        failed = (fault for wanted in conditions for fault in unmet(wanted, versions.named(version)))
        return next((f"the condition on `{fault.key[0]}` was not met" for fault in failed), "")

    version = versions.sample(student, judge)
    files.seen |= versions.files.seen
    return version
