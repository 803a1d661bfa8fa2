"""A version of one guide for each student, with its solutions and a key. What has been handed out never changes."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, at, suggest
from mlreport.base.files import digest, fingerprint
from mlreport.base.templates import fill
from mlreport.course.course import Course, Guide
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner, open_runner
from mlreport.pipeline.folders.lock import locked
from mlreport.pipeline.folders.publish import SHEETS, check_apart, publish, read_manifest
from mlreport.pipeline.guides import (
    compose_all,
    find_guide,
    make_files,
    mentioned,
    open_sound_course,
    pdf_images,
    plot_all,
    solve_some,
)
from mlreport.pipeline.links import Linker
from mlreport.pipeline.sheets.handed_out import FOLDERS, adopt, sheets_of
from mlreport.pipeline.sheets.key import KEY, answer_cell, read_key
from mlreport.pipeline.sheets.record import RECORD, Record, Sheet, dataset_key, read_record
from mlreport.pipeline.sheets.roster import Student
from mlreport.pipeline.versions.practice import apart_from_practice
from mlreport.pipeline.versions.varying import plan_paper, sample_versions


@dataclass
class Sheets:
    """What a run did, with students by id."""

    folder: Path
    new: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # those who had a sheet already
    outdated: list[str] = field(default_factory=list)  # of those, the ones from before the course last changed
    respelt: dict[str, str] = field(default_factory=dict)  # the id on the sheet, where the roster has another
    remade: list[str] = field(default_factory=list)  # files
    lost: dict[str, list[str]] = field(default_factory=dict)  # files that cannot be made again, by the reason
    unkeyed: list[str] = field(default_factory=list)  # those whose answers are neither in the key nor recorded
    alike: list[list[str]] = field(default_factory=list)  # groups whose sheets coincide
    fixed: dict[str, str] = field(default_factory=dict)  # what is the same for everyone, and why


@dataclass
class Master:
    """The guide that sheets are made from, as the course now has it."""

    runner: Runner
    course: Course
    guide: Guide
    theme: str
    originals: dict[str, str]  # each experiment's problem

    @cached_property
    def source(self) -> str:
        text = self.runner.files.text(self.guide["file"]) if self.guide["file"] else ""
        jobs = [self.course["jobs"][name] for name in self.originals]
        data = [dataset_key(dataset, self.runner.root) for job in jobs for dataset in job["datasets"].values()]
        return digest(json.dumps([text, jobs, data], sort_keys=True).encode())[:16]

    def compose(self, problems: list[dict[str, str]], ids: list[str]) -> list[Any]:
        """The guide with each student's problems, and with its choices in that student's order."""
        about = {"name": self.guide["name"], "file": self.guide["file"], "paper": self.guide["paper"]}
        pairs = zip(ids, problems, strict=True)
        calls = [(about | {"student": student}, one, self.theme, list(FOLDERS), True) for student, one in pairs]
        return compose_all(self.runner, "Writing sheets", self.course, calls)


@dataclass
class Order:
    """Some of a student's PDFs, to be set."""

    sheet: Sheet
    composed: Any
    editions: list[str]


def write_sheets(config: Path, name: str, students: list[Student], numbered: bool, output: Path | None) -> Sheets:
    with open_runner(config, SHEETS, cached=False) as runner:
        course, theme = open_sound_course(runner)
        if not (guide := find_guide(course, name)):
            hint = suggest(name, [one["name"] for one in course["guides"]])
            raise Fault(f"there is no guide `{name}`", hint, file=runner.config)
        if guide["paper"]["layout"] == "report":
            cause = f"`{name}` is a report, which has no questions to put on a sheet"
            raise Fault(cause, "give it `layout: handout`", file=runner.config)
        folder = output or config.parent / "sheets" / guide["name"]
        check_apart(folder, SHEETS, config.parent)
        originals = solve_some(runner, course, theme, mentioned(runner, course, guide, course["jobs"]))
        with locked(folder / "-"):
            return _extend(folder, Master(runner, course, guide, theme, originals), students, numbered)


def _extend(folder: Path, master: Master, students: list[Student], numbered: bool) -> Sheets:
    """Add what the folder lacks for these students, and change nothing that it has."""
    [original] = master.compose([master.originals], [""])
    record, done = read_record(folder, master.guide["name"]), Sheets(folder)
    if record.guide != master.guide["name"] and all(sheet.source != master.source for sheet in record.sheets):
        cause = f"this folder holds the sheets of another guide, `{record.guide}`"
        raise Fault(cause, "choose another folder with -o", file=str(folder.absolute()))
    adopt(record, read_key(folder), folder, read_manifest(folder)[1])
    had = sheets_of(students, record, folder)
    orders = _remake(master, record, had, done)
    new = _sample(master, record, [student for student in students if student not in had], original, done)
    record.sheets += [order.sheet for order in new]
    pdfs = _pdfs(master, orders + new, numbered)

    key = read_key(folder)  # again, since a marker may have saved it meanwhile
    listed = [*had.values(), *(order.sheet for order in new)]
    wanted = {sheet.id for sheet in listed}
    rowless = [sheet for sheet in key.pair(record.sheets)[0] if sheet.id in wanted or not key.text]
    content = key.extended([sheet for sheet in rowless if sheet.version], record.sheets)
    # The record goes first: from it alone, the next run can finish one that was cut short.
    _add(master.runner, folder, {RECORD: master.runner.store.put(record.content())}, RECORD)
    _add(master.runner, folder, pdfs | {KEY: master.runner.store.put(content)}, KEY)

    done.new, done.kept = [order.sheet.id for order in new], [student.id for student in had]
    done.outdated = [student.id for student, sheet in had.items() if sheet.source not in ("", master.source)]
    done.respelt = {student.id: sheet.id for student, sheet in had.items() if sheet.file not in ("", student.file)}
    done.unkeyed = [] if key.text else [sheet.id for sheet in rowless if not sheet.version]
    groups = defaultdict(list)
    for sheet in listed:
        groups[sheet.version].append(sheet.id)
    done.alike = [ids for version, ids in groups.items() if version and len(ids) > 1]
    return done


def _add(runner: Runner, folder: Path, files: dict[str, str], extended: str) -> None:
    present = {name: held for name in read_manifest(folder)[1] if (held := fingerprint(folder / name))}
    publish(folder, SHEETS, present | files, runner.store.get, extended)


def _sample(master: Master, record: Record, students: list[Student], original: Any, done: Sheets) -> list[Order]:
    """A problem for each new student."""
    if not students:
        return []
    runner, course = master.runner, master.course
    ids = [student.id for student in students]
    plan = plan_paper(runner, course, master.theme, master.originals, original)
    if not plan.groups and not original["orders"]:
        reasons = "".join(f"; {what} stays, since {why}" for what, why in plan.fixed.items())
        hint = "insert a by-hand problem or its `setup`, or quote its givens; or use `mlreport build` for one sheet"
        file = master.guide["file"] or runner.config
        raise Fault(f"nothing in this guide can vary from student to student{reasons}", hint, file=file)
    groups = apart_from_practice(runner, course, master.theme, plan.groups)
    own, done.fixed = sample_versions(runner, master.theme, groups, ids), plan.fixed
    fixed = {name: record.keep(course["jobs"][name], runner.root) for name in master.originals if name not in own[0]}
    problems = [master.originals | {name: one[name]["problem"] for name in one} for one in own]
    composed = master.compose(problems, ids)
    orders = []
    for student, one, written in zip(students, own, composed, strict=True):
        kept = {name: record.keep(version["job"], runner.root) for name, version in one.items()}
        code = "v" + digest(json.dumps([kept, written["orders"]], sort_keys=True).encode())[:10]
        sheet = Sheet(student.id, student.name, student.file, code, _answers(written), master.source, kept | fixed)
        orders.append(Order(sheet, written, list(FOLDERS)))
    return orders


def _remake(master: Master, record: Record, had: dict[Student, Sheet], done: Sheets) -> list[Order]:
    """The PDFs that have been deleted, in today's wording, so long as they would set the same problem."""
    orders = []
    for student, sheet in had.items():
        paths = {edition: f"{inner}/{sheet.file or student.file}" for edition, inner in FOLDERS.items()}
        missing = {edition: path for edition, path in paths.items() if not (done.folder / path).exists()}
        if not missing:
            continue
        try:
            orders.append(Order(sheet, _composed_again(master, record, sheet), list(missing)))
        except Fault as fault:
            done.lost.setdefault(fault.cause, []).extend(missing.values())
        else:
            sheet.name = student.name or sheet.name
            done.remade += missing.values()
    return orders


def _composed_again(master: Master, record: Record, sheet: Sheet) -> Any:
    if not sheet.source:
        raise Fault("the problem was not recorded")
    if sheet.experiments.keys() != master.originals.keys():
        raise Fault("the guide now has other experiments")
    if not record.has_its_data(sheet, master.runner.root):
        raise Fault("a data file has changed")
    jobs = record.jobs(sheet)
    for name, job in jobs.items():
        job["extras"] = master.course["jobs"][name].get("extras", [])
    problems = master.runner.run_all("Solving", tasks.solve, [(job, master.theme) for job in jobs.values()])
    [composed] = master.compose([dict(zip(jobs, problems, strict=True))], [sheet.id])
    answers = _answers(composed)
    # If the course is as it was, other names for the answers come from a later mlreport, and mean no other question.
    if sheet.source != master.source and answers.keys() != sheet.answers.keys():
        raise Fault("the guide now asks other questions")
    if changed := [name for name, cell in answers.items() if not _is_same(name, sheet.answers.get(name, cell), cell)]:
        raise Fault(f"the answer `{changed[0]}` would differ from the key's")
    return composed


def _answers(composed: Any) -> dict[str, str]:
    return {column: answer_cell(key) for column, key in composed["answers"].items()}


def _is_same(column: str, recorded: str, cell: str) -> bool:
    """Numbers must agree, and so must the letters of choices. An answer in words may have been reworded."""
    if "choice" in column.split(".")[1:]:
        return recorded == cell
    try:
        return math.isclose(float(recorded), float(cell), rel_tol=1e-6, abs_tol=1e-12)
    except ValueError:
        return True


def _pdfs(master: Master, orders: list[Order], numbered: bool) -> dict[str, str]:
    if not orders:
        return {}
    runner, course, guide, theme = master.runner, master.course, master.guide, master.theme
    words, source = course["theme"]["words"], guide["file"] or runner.config
    outlines = [(order.composed["editions"][edition], source) for order in orders for edition in order.editions]
    images = plot_all(runner, outlines, course["theme"]["language"])
    assets = runner.run(tasks.assets)
    linker = Linker(runner.files, runner.store, [], set(), words)
    calls = {}
    for order in orders:
        student, one = order.sheet, order.composed
        who = f"{student.name} ({student.id})" if student.name else student.id
        about = {"name": guide["name"], "title": one["title"]}
        about["notes"] = [fill(words["sheet_number" if numbered else "sheet_for"], student=who)]
        for edition in order.editions:
            outline = one["editions"][edition]
            with at(source):  # a sheet travels alone, so only its links to itself lead anywhere
                links = {
                    to: linker.resolve(to, guide | one, edition, one["all_links"][to] is not None)
                    if to.startswith("#")
                    else {"text": words["elsewhere"] if to.startswith("@") else to}
                    for to in outline["links"]
                }
            used = pdf_images(assets, images, [outline])
            front = {"mark": words["sheet_solutions"] if edition == "solved" else "", "logo": assets["logo"]}
            calls[f"{FOLDERS[edition]}/{student.file}"] = (
                (theme, [(about, outline["tree"], links)], used, front),
                source,
            )
    return make_files(runner, "Setting PDFs", tasks.pdf, calls)
