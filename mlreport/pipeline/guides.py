"""A course's experiments solved and its guides composed: the part of a build that sheets and quizzes share."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.files import relative
from mlreport.course.course import Course, Guide, Job, NotSolved
from mlreport.course.front_matter import split_front_matter
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner, Task
from mlreport.pipeline.secrecy import mentions

DATASET_VIEW = "_dataset"  # the kind of `NAME.table` and `NAME.plot`
_VIEW_IN_GUIDE = re.compile(r"\{\{\s*([^{}]{1,100}?)\.(table|plot)\s*(?:\}\}|\|)")
_OPTIONS_IN_GUIDE = re.compile(r"\{\{([^{}]{1,500}?)\bchoices\s*=\s*\d")


def open_course(runner: Runner, faults: list[Fault]) -> tuple[Course, str]:
    """The course, and the name of its theme in the store."""
    course, noted = runner.run(tasks.read_course, runner.config, {})
    if fronts := _front_matter(runner, course["guide_files"]):
        course, noted = runner.run(tasks.read_course, runner.config, fronts)
    faults += [Fault(cause, hint, key=tuple(key), file=file, line=line) for cause, hint, key, file, line in noted]
    course["jobs"] |= _dataset_views(runner, course)
    for name in _offered_as_options(runner, course):
        course["jobs"][name]["extras"] = ["slips"]
    if course["conventions"]:
        with gathering(faults):
            runner.run(tasks.check_conventions, course["conventions"])
    return course, tasks.keep(runner.store, course["theme"])


def _dataset_views(runner: Runner, course: Course) -> dict[str, Job]:
    """`NAME.table` and `NAME.plot` are experiments of a kind of their own, for each dataset that a guide shows so."""
    shown = []
    for file in course["guide_files"] if course["datasets"] else []:
        with suppress(Fault):  # it is reported when the guide itself is read
            shown += _VIEW_IN_GUIDE.findall(runner.text(relative(file)))
    return {
        f"{dataset}.{view}": Job(
            name=f"{dataset}.{view}",
            options={"kind": DATASET_VIEW, "dataset": dataset, "show": view},
            datasets={dataset: course["datasets"][dataset]},
            conventions={},
            seed=course["seed"],
        )
        for dataset, view in shown
        if dataset in course["datasets"] and f"{dataset}.{view}" not in course["jobs"]
    }


def _offered_as_options(runner: Runner, course: Course) -> list[str]:
    """The experiments whose numbers a guide asks as multiple choice. Their slips are the wrong options."""
    asked = []
    for file in course["guide_files"]:
        with suppress(Fault):  # it is reported when the guide itself is read
            asked += _OPTIONS_IN_GUIDE.findall(runner.text(relative(file)))
    return [name for name in course["jobs"] if any(mentions(expression, name) for expression in asked)]


def is_view(job: Job) -> bool:
    return bool(job["options"].get("kind") == DATASET_VIEW)


def find_guide(course: Course, name: str) -> Guide | None:
    """A guide by its name or its file's."""
    guides = {guide["name"]: guide for guide in course["guides"]}
    return guides.get(name) or guides.get(PurePosixPath(name.replace("\\", "/")).stem)


def _front_matter(runner: Runner, guides: list[str]) -> dict[str, str]:
    """It is an argument of the step that reads the course, so that an edit further down does not repeat that step."""
    fronts = {}
    for guide in guides:
        with suppress(Fault):  # it is reported when the guide itself is read, which is before any of it is written
            file = relative(guide)
            fronts[file] = split_front_matter(runner.text(file))[0]
    return {file: front for file, front in fronts.items() if front}


def open_sound_course(runner: Runner) -> tuple[Course, str]:
    """The same, for a command that goes no further if the config is at fault."""
    faults: list[Fault] = []
    opened = open_course(runner, faults)
    raise_all(faults)
    return opened


def solve_some(runner: Runner, course: Course, theme: str, names: list[str]) -> dict[str, str]:
    calls = [(course["jobs"][name], theme) for name in names]
    return dict(zip(names, runner.run_all("Solving", tasks.solve, calls), strict=True))


def solve_all(runner: Runner, course: Course, theme: str, faults: list[Fault]) -> dict[str, str | None]:
    """Each experiment's problem in the store, or None where it is at fault."""
    jobs = course["jobs"]
    solved = runner.attempt_all("Solving", tasks.solve, [(job, theme) for job in jobs.values()])
    used = {name for job in jobs.values() for name in job["datasets"]}
    idle = [(name, raw, course["seed"]) for name, raw in course["datasets"].items() if name not in used]
    broken = {
        one.key[1]: None for fault in faults for one in fault.each() if one.key[:1] == ("experiments",) and one.key[1:]
    }
    faults += [
        one for one in solved + runner.attempt_all("Reading", tasks.check_dataset, idle) if isinstance(one, Fault)
    ]
    problems = {name: None if isinstance(one, Fault) else one for name, one in zip(jobs, solved, strict=True)}
    return {str(name): None for name in broken} | problems


def mentioned(runner: Runner, course: Course, guide: Guide, names: Any) -> list[str]:
    """The experiments that a guide might quote. It depends on no others."""
    if not guide["file"]:
        return [guide["name"]]
    with under("guides", course["guides"].index(guide)):
        source = runner.text(guide["file"])
    quoted = " ".join(re.findall(r"\{\{[^}]{0,600}|\\val\s*\{[^}]{0,600}", source))
    words = set(re.findall(r"\w+", quoted))
    return [name for name in names if name in words or (not name.isidentifier() and name in quoted)]


def compose_all(runner: Runner, doing: str, course: Course, calls: Sequence[Sequence[Any]]) -> list[Any]:
    composed = runner.attempt_all(doing, tasks.compose, calls)
    reported([one for one in composed if isinstance(one, Fault)], course["jobs"])
    return composed


def reported(faults: list[Fault], names: Any) -> None:
    """Raise the faults, less those that only echo another."""
    kept = [one for fault in faults for one in fault.apart() if not (isinstance(one, NotSolved) and one.name in names)]
    for one in kept:
        if isinstance(one, NotSolved):
            one.hint = suggest(one.name, names)
    raise_all(kept)


def plot_all(runner: Runner, outlines: list[tuple[Any, str]], language: str) -> dict[str, str]:
    """Every image of these editions, by its name in the site. Each edition comes with its guide's file."""
    panels = {file: (panel, source) for outline, source in outlines for file, panel in outline["panels"].items()}
    calls = {file: ((panel, language), source) for file, (panel, source) in panels.items()}
    images = {file: blob for outline, _ in outlines for file, blob in outline["images"].items()}
    return images | make_files(runner, "Plotting", tasks.plot, calls)


def pdf_images(assets: Any, drawn: dict[str, str], outlines: list[Any]) -> dict[str, str]:
    """What a PDF of these editions embeds: the course's logo, and their own images."""
    logo = {assets["logo"]: assets["files"][assets["logo"]]} if assets["logo"] else {}
    return logo | {file: drawn[file] for outline in outlines for file in [*outline["panels"], *outline["images"]]}


def make_files(runner: Runner, doing: str, task: Task, calls: Mapping[str, tuple[Any, str]]) -> dict[str, str]:
    """Each file's blob, from the task's arguments for it and the source that it comes from.

    A fault is raised at that source; at the very line, if a font lacks a character there.
    """
    made = dict(zip(calls, runner.attempt_all(doing, task, [args for args, _ in calls.values()]), strict=True))
    failed = {file: fault for file, fault in made.items() if isinstance(fault, Fault)}
    faults = [(one, calls[file][1]) for file, fault in failed.items() for one in fault.apart()]
    for fault, source in faults:
        lacking: set[str] = getattr(fault, "characters", set())
        texts = {name: runner.text(name).split("\n") for name in (source, runner.config)}
        places = ((name, n) for name, lines in texts.items() for n, line in enumerate(lines, 1) if lacking & set(line))
        if not fault.file:
            fault.file, fault.line = next(places, (source, fault.line or 1))
    raise_all(fault for fault, _ in faults)
    return made
