"""Sampling a version under the lecturer's conditions: `versions: where`, and each `expect` that is not on a number."""

import json
from collections.abc import Collection
from typing import Any

from mlreport.base.faults import raise_all, under
from mlreport.base.files import Files, digest
from mlreport.course.expect import NotInResult, not_on_numbers, unmet
from mlreport.experiments.solving import Solved
from mlreport.versions.search import Judge, Version, Versions
from mlreport.versions.shared import SharedTable

MOST_KEPT = 16
_latest: dict[str, Versions] = {}  # a class's versions are sampled one after another, from the same solved originals


def versions_of(files: Files, job: Any) -> Versions:
    """What samples an experiment's versions, once all that its `versions` names is known to exist."""
    key = json.dumps([str(files.root), job])
    with under("/", "experiments", job["name"]):
        if key not in _latest or not _latest[key].files.unchanged():
            if len(_latest) >= MOST_KEPT:
                _latest.clear()
            _latest[key] = Versions(files, job)
        versions = _latest[key]
        with under("versions", "where"):
            if conditions := versions.options.versions.where:
                faults = unmet(conditions, versions.named(versions.original))
                raise_all(fault for fault in faults if isinstance(fault, NotInResult))
    files.seen |= versions.files.seen
    return versions


def sample_together(
    members: list[Versions], student: str, taken: Collection[str] = (), **limit: int
) -> dict[str, Version]:
    """A version of one experiment, or of several that share a table. Those that cannot vary are left out."""
    if len(members) == 1 and not members[0].varying:
        return {}
    judges = {member.name: _judge(member, taken) for member in members}
    with under("/", "experiments", members[0].name):
        if len(members) > 1:
            return SharedTable(members).sample(student, judges, **limit)
        [member] = members
        return {member.name: member.sample(student, judges[member.name], **limit)}


def problem_key(job: Any) -> str:
    """The same for jobs that set the same problem, whatever the order of their rows."""
    rows = [sorted(map(str, dataset.get("rows", []))) or dataset for dataset in job["datasets"].values()]
    return digest(json.dumps([job["name"], job["options"], rows], sort_keys=True).encode())[:16]


def _judge(versions: Versions, taken: Collection[str]) -> Judge:
    options, result = versions.options, versions.original.result
    conditions = [not_on_numbers(options.expect, result) or {}, options.versions.where]

    def judge(version: Solved) -> str:
        if taken and problem_key(version.context.job) in taken:
            return "it was one of the site's versions for `practice`"
        failed = (fault for wanted in conditions for fault in unmet(wanted, versions.named(version)))
        return next((f"the condition on `{fault.key[0]}` was not met" for fault in failed), "")

    return judge
