"""A version of one guide for each student, with its solutions and a key."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from mlreport.base.faults import Fault, at, suggest
from mlreport.base.files import digest, fingerprint
from mlreport.base.templates import fill
from mlreport.build import tasks
from mlreport.build.guides import (
    compose_all,
    draw_all,
    draw_versions,
    make_files,
    mentioned,
    open_sound_course,
    pdf_images,
    solve_some,
)
from mlreport.build.key import answer_cell, as_text, extended_key
from mlreport.build.links import Linker
from mlreport.build.publish import SHEETS, check_apart, publish, read_manifest
from mlreport.build.roster import Student
from mlreport.build.workshop import Workshop, locked, workshop
from mlreport.course.course import Course, Guide

KEY = "key.csv"
FOLDERS = {"questions": "students", "solved": "solutions"}


@dataclass
class Sheets:
    folder: Path
    alike: list[list[str]]  # groups of students whose sheets coincide
    fixed: list[str]  # experiments that are the same for everyone


def write_sheets(config: Path, name: str, students: list[Student], numbered: bool, output: Path | None) -> Sheets:
    with workshop(config, SHEETS, cached=False) as shop:
        course, look = open_sound_course(shop)
        guide = _find_guide(course, name, shop.config)
        folder = output or config.parent / "sheets" / guide["name"]
        check_apart(folder, SHEETS, config.parent)
        originals = solve_some(shop, course, look, mentioned(shop, course, guide, course["jobs"]))
        [original] = _compose(shop, course, guide, look, [originals])
        versions = draw_versions(shop, course, look, list(originals), [student.id for student in students])
        if not versions:
            hint = "insert a by-hand problem, with a table of at most 30 rows; or use `mlreport build` for one sheet"
            raise Fault(
                "nothing in this guide can vary from student to student", hint, file=guide["file"] or shop.config
            )
        _check_data_shown(
            course,
            original["with_setup"],
            [n for n, drawn in versions.items() if "rows" in drawn[0]["drawn"] and _own_rows(drawn)],
        )
        own = [{name: drawn[place] for name, drawn in versions.items()} for place in range(len(students))]
        composed = _compose(
            shop, course, guide, look, [originals | {n: v["problem"] for n, v in one.items()} for one in own]
        )
        rows = [_key_row(*parts) for parts in zip(students, own, composed, strict=True)]
        with locked(folder / "-"):
            key = shop.store.put(extended_key(folder / KEY, rows))
            files = _pdfs(shop, course, guide, look, students, numbered, composed) | {KEY: key}
            earlier = {
                name: fingerprint(folder / name) for name in read_manifest(folder)[1]
            }  # of students who have left
            publish(folder, SHEETS, {name: held for name, held in earlier.items() if held} | files, shop.store.get, KEY)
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
    return any(version["drawn"]["rows"] != versions[0]["drawn"]["rows"] for version in versions)


def _compose(shop: Workshop, course: Course, guide: Guide, look: str, problems: list[dict[str, str]]) -> list[Any]:
    calls = [({"name": guide["name"], "file": guide["file"]}, one, look, list(FOLDERS), True) for one in problems]
    return compose_all(shop, "Writing sheets", course, calls)


def _key_row(student: Student, versions: dict[str, Any], composed: Any) -> dict[str, str]:
    drawn = json.dumps({name: version["drawn"] for name, version in versions.items()}, sort_keys=True)
    who = {"id": as_text(student.id), "name": as_text(student.name), "version": "v" + digest(drawn.encode())[:10]}
    return who | {column: answer_cell(key) for column, key in composed["answers"].items()}


def _pdfs(
    shop: Workshop,
    course: Course,
    guide: Guide,
    look: str,
    students: list[Student],
    numbered: bool,
    composed: list[Any],
) -> dict[str, str]:
    words, source = course["look"]["words"], guide["file"] or shop.config
    outlines = [(outline, source) for one in composed for outline in one["editions"].values()]
    images = draw_all(shop, outlines, course["look"]["language"])
    assets = shop.run(tasks.assets)
    linker = Linker(shop.files, shop.store, [], set(), words)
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
            calls[f"{FOLDERS[edition]}/{student.file}"] = (look, [(about, outline["tree"], links)], used, front), source
    return make_files(shop, "Setting PDFs", tasks.pdf, calls)
