"""A version of one guide for each student, with its solutions and a key."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from mlreport.base.faults import Fault, at, suggest
from mlreport.base.files import digest, fingerprint
from mlreport.base.templates import fill
from mlreport.course.course import Course, Guide
from mlreport.pipeline import tasks
from mlreport.pipeline.guides import (
    compose_all,
    make_files,
    mentioned,
    open_sound_course,
    pdf_images,
    plot_all,
    sample_versions,
    solve_some,
)
from mlreport.pipeline.key import answer_cell, as_text, extended_key
from mlreport.pipeline.links import Linker
from mlreport.pipeline.publish import SHEETS, check_apart, publish, read_manifest
from mlreport.pipeline.roster import Student
from mlreport.pipeline.runner import Runner, locked, open_runner

KEY = "key.csv"
FOLDERS = {"questions": "students", "solved": "solutions"}


@dataclass
class Sheets:
    folder: Path
    alike: list[list[str]]  # groups of students whose sheets coincide
    fixed: list[str]  # experiments that are the same for everyone


def write_sheets(config: Path, name: str, students: list[Student], numbered: bool, output: Path | None) -> Sheets:
    with open_runner(config, SHEETS, cached=False) as runner:
        course, theme = open_sound_course(runner)
        guide = _find_guide(course, name, runner.config)
        folder = output or config.parent / "sheets" / guide["name"]
        check_apart(folder, SHEETS, config.parent)
        originals = solve_some(runner, course, theme, mentioned(runner, course, guide, course["jobs"]))
        [original] = _compose(runner, course, guide, theme, [originals])
        versions = sample_versions(runner, course, theme, list(originals), [student.id for student in students])
        if not versions:
            hint = "insert a by-hand problem, with a table of at most 30 rows; or use `mlreport build` for one sheet"
            raise Fault(
                "nothing in this guide can vary from student to student", hint, file=guide["file"] or runner.config
            )
        _check_data_shown(
            course,
            original["with_setup"],
            [name for name, sampled in versions.items() if _own_rows(sampled)],
        )
        own = [{name: drawn[place] for name, drawn in versions.items()} for place in range(len(students))]
        composed = _compose(
            runner, course, guide, theme, [originals | {n: v["problem"] for n, v in one.items()} for one in own]
        )
        rows = [_key_row(*parts) for parts in zip(students, own, composed, strict=True)]
        with locked(folder / "-"):
            key = runner.store.put(extended_key(folder / KEY, rows))
            files = _pdfs(runner, course, guide, theme, students, numbered, composed) | {KEY: key}
            earlier = {
                name: fingerprint(folder / name) for name in read_manifest(folder)[1]
            }  # of students who have left
            publish(
                folder, SHEETS, {name: held for name, held in earlier.items() if held} | files, runner.store.get, KEY
            )
    groups = defaultdict(list)
    for student, row in zip(students, rows, strict=True):
        groups[row["version"]].append(student.id)
    return Sheets(folder, [ids for ids in groups.values() if len(ids) > 1], [n for n in originals if n not in versions])


def _find_guide(course: Course, name: str, config: str) -> Guide:
    guides = {guide["name"]: guide for guide in course["guides"]}
    guide = guides.get(name) or guides.get(PurePosixPath(name.replace("\\", "/")).stem)
    if not guide:
        raise Fault(f"there is no guide `{name}`", suggest(name, guides), file=config)
    return guide


def _check_data_shown(course: Course, shown: list[str], varying: list[str]) -> None:
    """Two experiments on one dataset are drawn apart, so that one table no longer serves both."""
    for name in varying:
        sharing = [
            other for other in varying if course["jobs"][other]["datasets"].keys() & course["jobs"][name]["datasets"]
        ]
        if name not in shown and len(sharing) > 1:
            hint = (
                f"insert `{{{{ {name}.setup }}}}` too, or give {' and '.join(sharing)} a `versions: vary` without rows"
            )
            raise Fault(
                f"`{name}` gets its own rows for each student, which the sheet does not show",
                hint,
                key=("experiments", name),
            )


def _own_rows(versions: list[Any]) -> bool:
    return any(version["drawn"]["datasets"] != versions[0]["drawn"]["datasets"] for version in versions)


def _compose(runner: Runner, course: Course, guide: Guide, theme: str, problems: list[dict[str, str]]) -> list[Any]:
    calls = [
        ({key: guide[key] for key in ("name", "file", "paper")}, one, theme, list(FOLDERS), True) for one in problems
    ]
    return compose_all(runner, "Writing sheets", course, calls)


def _key_row(student: Student, versions: dict[str, Any], composed: Any) -> dict[str, str]:
    drawn = json.dumps({name: version["drawn"] for name, version in versions.items()}, sort_keys=True)
    who = {"id": as_text(student.id), "name": as_text(student.name), "version": "v" + digest(drawn.encode())[:10]}
    return who | {column: answer_cell(key) for column, key in composed["answers"].items()}


def _pdfs(
    runner: Runner,
    course: Course,
    guide: Guide,
    theme: str,
    students: list[Student],
    numbered: bool,
    composed: list[Any],
) -> dict[str, str]:
    words, source = course["theme"]["words"], guide["file"] or runner.config
    outlines = [(outline, source) for one in composed for outline in one["editions"].values()]
    images = plot_all(runner, outlines, course["theme"]["language"])
    assets = runner.run(tasks.assets)
    linker = Linker(runner.files, runner.store, [], set(), words)
    calls = {}
    for student, one in zip(students, composed, strict=True):
        who = f"{student.name} ({student.id})" if student.name else student.id
        about = {"name": guide["name"], "title": one["title"]}
        about["notes"] = [fill(words["sheet_number" if numbered else "sheet_for"], student=who)]
        for edition, outline in one["editions"].items():
            with at(source):  # a sheet travels alone, so only its links to itself lead anywhere
                links = {
                    to: linker.resolve(to, guide | one, edition, one["all_links"][to] is not None)
                    if to.startswith("#")
                    else {"text": to}
                    for to in outline["links"]
                }
            used = pdf_images(assets, images, [outline])
            front = {"mark": words["sheet_solutions"] if edition == "solved" else "", "logo": assets["logo"]}
            calls[f"{FOLDERS[edition]}/{student.file}"] = (
                (theme, [(about, outline["tree"], links)], used, front),
                source,
            )
    return make_files(runner, "Setting PDFs", tasks.pdf, calls)
