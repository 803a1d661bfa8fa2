"""Versions of a guide's experiments, for sheets and banks: the steps, and the calls that run them."""

from dataclasses import dataclass
from typing import Any

from mlreport.base.faults import under
from mlreport.base.files import Files
from mlreport.course.course import Course, Job
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.cache.theme import load_theme
from mlreport.pipeline.guides import is_view

# What is sampled together: `members`, each a job and the names in it that stay fixed; and `views` of their dataset.
# It may list problems that are `taken`, and that no version may be.
Group = dict[str, Any]


@dataclass
class Plan:
    groups: list[Group]
    fixed: dict[str, str]  # what is the same in every version, and why


def by_itself(job: Job) -> Group:
    return {"members": [[job, []]], "views": []}


def plan_paper(runner: Runner, course: Course, theme: str, problems: dict[str, str], composed: Any) -> Plan:
    """What may vary in a guide, which was `composed` from these problems."""
    shown = list(dict.fromkeys(expression for _, expression, is_shown in composed["quotes"] if is_shown))
    return Plan(*runner.run(plan, [course["jobs"][name] for name in problems], problems, shown, theme))


def sample_versions(runner: Runner, theme: str, groups: list[Group], students: list[str]) -> list[dict[str, Any]]:
    """For each student, the `problem` and `job` of each experiment that varies.

    One student is tried first, so that a hopeless search ends soon.
    """
    first = runner.run_all("Drawing versions", version, [(group, students[0], theme) for group in groups])
    varying = [group for group, versions in zip(groups, first, strict=True) if versions]
    calls = [(group, student, theme) for group in varying for student in students]
    sampled: list[dict[str, Any]] = [{} for _ in students]
    for place, versions in enumerate(runner.run_all("Drawing versions", version, calls)):
        sampled[place % len(students)] |= versions
    return sampled


def plan(files: Files, store: Store, jobs: list[Any], problems: dict[str, str], shown: list[str], theme: str) -> Any:
    from mlreport.pipeline.compose import load_problem
    from mlreport.pipeline.versions.on_sheet import QuestionSheet
    from mlreport.pipeline.versions.planning import Planner
    from mlreport.pipeline.versions.sampling import versions_of

    loaded = {name: load_problem(store, blob) for name, blob in problems.items()}
    sheet = QuestionSheet(files, load_theme(files, store, theme), loaded, shown)
    experiments = [versions_of(files, job) for job in jobs if not is_view(job)]
    planner = Planner(sheet, experiments, [job for job in jobs if is_view(job)])
    return planner.groups, planner.fixed


def version(files: Files, store: Store, group: Group, student: str, theme: str) -> Any:
    from mlreport.pipeline.versions.sampling import sample_together, versions_of

    members, versions = [versions_of(files, job).without(fixed) for job, fixed in group["members"]], {}
    for name, (solved, job) in sample_together(members, student, group.get("taken", [])).items():
        with under("/", "experiments", name):
            versions[name] = {"problem": tasks.keep_problem(files, store, name, solved, theme), "job": job}
    for name, job in jobs_of_views(group, {name: one["job"] for name, one in versions.items()}).items():
        versions[name] = {"problem": tasks.solve(files, store, job, theme), "job": job}
    return versions


def jobs_of_views(group: Group, jobs: dict[str, Any]) -> dict[str, Any]:
    """The group's views, of the rows that its experiments have in these jobs."""
    from mlreport.versions.shared import with_typed_roles

    first = group["members"][0][0]["name"]
    return {
        view["name"]: view | {"datasets": with_typed_roles(jobs[first]["datasets"], view["datasets"])}
        for view in group["views"]
    }
