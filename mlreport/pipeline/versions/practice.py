"""`practice: N` on a guide: N more versions of it, each a page of its own. No sheet or bank is given one of them."""

from contextlib import suppress
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.course.course import Course, Guide, Job
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.guides import compose_all, mentioned, solve_some
from mlreport.pipeline.sheets.record import NOT_THE_PROBLEM
from mlreport.pipeline.versions.varying import Group, jobs_of_views, plan_paper

ATTEMPTS = 500  # after which a problem is taken to have no more versions


def plan_practice(runner: Runner, course: Course, theme: str, guide: Any) -> list[Group]:
    """What varies in a guide, which has been composed from its `problems`."""
    plan = plan_paper(runner, course, theme, guide["problems"], guide)
    if not plan.groups:
        reasons = "".join(f"; {what} stays, since {why}" for what, why in plan.fixed.items())
        hint = "insert a by-hand problem or its `setup`, or quote its givens; or remove `practice`"
        line = guide["paper"]["places"].get("practice", 1)
        raise Fault(f"nothing in this guide can vary for `practice`{reasons}", hint, file=guide["file"], line=line)
    return plan.groups


def practice_jobs(runner: Runner, groups: list[Group], count: int) -> list[dict[str, Job]]:
    """Each version's experiments. One that has fewer versions than the others starts again."""
    sampled = [one for one in runner.run_all("Drawing versions", sample, [(g, count) for g in groups]) if one]
    return [
        {name: job for versions in sampled for name, job in versions[number % len(versions)].items()}
        for number in range(max(map(len, sampled), default=0))
    ]


def compose_practice(runner: Runner, theme: str, guide: Any, groups: list[Group]) -> list[Any]:
    """The guide in each of its versions, less any that lacks something which the guide quotes."""
    versions = practice_jobs(runner, groups, guide["practice"])
    calls = [(_without_conditions(job), theme) for jobs in versions for job in jobs.values()]
    solved = iter(runner.run_all("Solving", tasks.solve, calls))
    about, problems = {key: guide[key] for key in ("name", "file", "paper")}, guide["problems"]
    guides = [(about, problems | {name: next(solved) for name in jobs}, theme, ["solved"], False) for jobs in versions]
    composed = runner.attempt_all("Reading guides", tasks.compose, guides)
    sound = [one for one in composed if not isinstance(one, Fault)]
    if composed and not sound and not guide["release"]:  # a scheduled build must not stop on the day of a release
        composed[0].cause = f"in a version for `practice`, {composed[0].cause}"
        raise composed[0]
    return sound


def _without_conditions(job: Any) -> Any:
    return job | {"options": {name: value for name, value in job["options"].items() if name not in NOT_THE_PROBLEM}}


def apart_from_practice(runner: Runner, course: Course, theme: str, groups: list[Group]) -> list[Group]:
    """The groups, each told which versions the site offers for practice, or will once their solutions are out."""
    from mlreport.pipeline.versions.sampling import problem_key

    names, taken = {job["name"] for group in groups for job, _ in group["members"]}, []
    for guide in (guide for guide in course["guides"] if guide["practice"]):
        if names & set(quoted := mentioned(runner, course, guide, course["jobs"])):
            versions = practice_jobs(runner, _groups_of(runner, course, theme, guide, quoted), guide["practice"])
            taken += [problem_key(job) for jobs in versions for job in jobs.values()]
    return [group | {"taken": taken} for group in groups] if taken else groups


def _groups_of(runner: Runner, course: Course, theme: str, guide: Guide, names: list[str]) -> list[Group]:
    problems = solve_some(runner, course, theme, names)
    about = {"name": guide["name"], "file": guide["file"], "paper": guide["paper"]}
    [composed] = compose_all(runner, "Reading guides", course, [(about, problems, theme, ["solved"], False)])
    return plan_paper(runner, course, theme, problems, composed).groups


def sample(files: Files, _store: Store, group: Group, count: int) -> list[dict[str, Any]]:
    """Up to `count` versions that all differ, each as its jobs by name."""
    from mlreport.pipeline.versions.sampling import problem_key, sample_together, versions_of

    members = [versions_of(files, job).without(fixed) for job, fixed in group["members"]]
    versions: list[dict[str, Any]] = []
    with suppress(Fault):
        for number in range(count):
            taken = [problem_key(job) for jobs in versions for job in jobs.values()]
            # No student's id has this character, so no sheet is drawn with these dice.
            sampled = sample_together(members, f"\0practice {number}", taken, attempts=ATTEMPTS)
            if jobs := {name: job for name, (_, job) in sampled.items()}:
                versions.append(jobs | jobs_of_views(group, jobs))
    return versions
