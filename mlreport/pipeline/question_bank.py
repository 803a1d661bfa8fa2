"""A question bank: versions of experiments and of guides, as quiz items."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.serialise import unpack
from mlreport.course.course import Course, Guide
from mlreport.document.blocks.questions import TASKS
from mlreport.document.blocks.structure import subtasks
from mlreport.document.marking import questions_of
from mlreport.document.tree import Node
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner, open_runner
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.folders.gitignore import keep_out_of_git
from mlreport.pipeline.folders.lock import locked
from mlreport.pipeline.folders.publish import check_apart
from mlreport.pipeline.folders.replacing import replace_all
from mlreport.pipeline.guides import (
    compose_all,
    find_guide,
    is_view,
    make_files,
    mentioned,
    open_sound_course,
    plot_all,
    solve_some,
)
from mlreport.pipeline.secrecy import mentions
from mlreport.pipeline.versions.practice import apart_from_practice
from mlreport.pipeline.versions.varying import Group, by_itself, plan_paper, sample_versions
from mlreport.writers.quiz import moodle, qti
from mlreport.writers.quiz.context import Quote
from mlreport.writers.quiz.items import SIGNATURE, Bank, Format, Item
from mlreport.writers.quiz.paper import Paper, PaperWriter
from mlreport.writers.quiz.problem import ProblemWriter, asked, has_twin_choices

FORMATS = {"moodle": moodle.FORMAT, "qti": qti.FORMAT}
BANK = "bank"
MOST_ITEMS = 20_000
SPARE_SAMPLES = 20  # and as many again as were asked for, in place of those that repeat another

Outline = dict[str, Any]  # of a composed problem: its tree, panels and images


@dataclass
class Exported:
    path: Path
    items: int = 0
    groups: int = 0
    silent: list[str] = field(default_factory=list)  # experiments with no named blank, and guides with no question
    fixed: list[str] = field(default_factory=list)  # experiments that cannot vary
    same: dict[str, str] = field(default_factory=dict)  # what is the same in every version of a guide, and why
    dropped: Counter[str] = field(default_factory=Counter)  # samples that would not do, by experiment
    short: dict[str, int] = field(default_factory=dict)  # experiments with fewer versions than were asked for
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)  # items, by name and reason
    other_marks: list[str] = field(default_factory=list)  # groups whose marks the target cannot import


@dataclass
class Export:
    """A bank while it is being made."""

    runner: Runner
    course: Course
    theme: str
    target: Format
    count: int
    done: Exported
    groups: dict[str, dict[str, list[Item]]] = field(default_factory=dict)
    outlines: list[Outline] = field(default_factory=list)
    size: int = 0

    def make_room(self, questions: int) -> None:
        self.size += questions * self.count
        if self.size > MOST_ITEMS:
            cause = f"this bank could hold {self.size:,} questions, and the limit is {MOST_ITEMS:,}"
            raise Fault(cause, "lower --count, or name fewer experiments or guides", file=self.runner.config)

    def add(self, source: str, label: str, item: Item | str, called: str) -> None:
        """An item, unless its group has one just like it; or the reason why there is none."""
        if isinstance(item, str):
            self.done.left_out[called, item] += 1
            return
        group = self.groups.setdefault(source, {}).setdefault(label, [])
        if not any((other.text, other.answer) == (item.text, item.answer) for other in group):
            group.append(item)
        if not self.target.keeps_marks(item) and called not in self.done.other_marks:
            self.done.other_marks.append(called)


def write_bank(config: Path, target: str, names: list[str], count: int, output: Path | None) -> Exported:
    done = Exported(output or config.parent / "banks" / FORMATS[target].file)
    _check_place(done.path, config.parent)
    with open_runner(config, BANK, cached=False) as runner:
        course, theme = open_sound_course(runner)
        experiments, guides = _chosen(course, names, runner.config)
        export = Export(runner, course, theme, FORMATS[target], count, done)
        _add_experiments(export, experiments)
        for guide in guides:
            _add_guide(export, guide)
        items = [item for found in export.groups.values() for group in found.values() for item in group]
        if not items:
            hint = "a quiz needs a guide's questions, or an experiment's named blank whose answer is defined"
            raise Fault("there is nothing here that a quiz could ask", hint, file=runner.config)
        images = _images(runner, course, export.outlines, items)
        content = export.target.write(Bank(course["theme"]["title"], export.groups, images), runner.files)
    _save(done.path, content)
    done.items, done.groups = len(items), sum(map(len, export.groups.values()))
    return done


def _chosen(course: Course, names: list[str], config: str) -> tuple[list[str], list[Guide]]:
    """Where an experiment and a guide have one name, it means the experiment, and `NAME.md` the guide."""
    jobs = [name for name, job in course["jobs"].items() if not is_view(job)]
    guides = {name: find_guide(course, name) for name in names if name not in jobs}
    known = [*jobs, *(guide["name"] for guide in course["guides"])]
    raise_all(
        Fault(f"there is no experiment or guide `{name}`", suggest(name, known), file=config)
        for name, guide in guides.items()
        if not guide
    )
    experiments = [name for name in dict.fromkeys(names or jobs) if name in jobs]
    return experiments, list({guide["name"]: guide for guide in guides.values() if guide}.values())


def _add_experiments(export: Export, names: list[str]) -> None:
    runner, course, theme, done = export.runner, export.course, export.theme, export.done
    problems = solve_some(runner, course, theme, names)
    originals = dict(zip(problems, _compose(runner, course, theme, list(problems.items())), strict=True))
    blanks = {name: sum(len(named) for _, named in asked(_tree(runner, one))) for name, one in originals.items()}
    done.silent = [name for name in originals if not blanks[name]]
    export.make_room(sum(blanks.values()))
    asking = {name: one for name, one in originals.items() if blanks[name]}
    writer = ProblemWriter(runner.files, course["theme"]["words"], export.target, course["seed"])
    for name, outlines in _versions(runner, course, theme, asking, export.count, done).items():
        export.outlines += outlines
        digits = _digits(runner, problems[name])
        for version, outline in enumerate(outlines, 1):
            for label, item in writer.items(_tree(runner, outline), name, version, digits):
                export.add(name, label, item, f"{name}.{label}")


def _add_guide(export: Export, guide: Guide) -> None:
    """Its first version keeps the author's order of choices, and each other has its own."""
    runner, course, theme = export.runner, export.course, export.theme
    originals = solve_some(runner, course, theme, mentioned(runner, course, guide, course["jobs"]))
    about = {"name": guide["name"], "file": guide["file"], "paper": guide["paper"] | {"instructions": ""}}
    [original] = compose_all(runner, "Writing questions", course, [(about, originals, theme, ["solved"], True)])
    questions = questions_of(_tree(runner, original["editions"]["solved"]))
    if not questions:
        export.done.silent.append(guide["name"])
        return
    export.make_room(sum(node.kind in TASKS and not subtasks(node) for one in questions for node in one.walk()))
    plan = plan_paper(runner, course, theme, originals, original)
    export.done.same |= plan.fixed
    versions = [_distinct_versions(export, group) for group in apart_from_practice(runner, course, theme, plan.groups)]
    calls = []
    for place in range(export.count):
        problems = originals | {name: one for found in versions for name, one in found[place % len(found)].items()}
        calls.append((about | ({"student": _drawn_for(place)} if place else {}), problems, theme, ["solved"], True))

    source = f"{guide['name']}.md" if guide["name"] in course["jobs"] else guide["name"]
    quotes = [
        Quote(line, name, shown)
        for line, text, shown in original["quotes"]
        for name in originals
        if mentions(text, name)
    ]
    datasets = {name: dataset for name in originals for dataset in course["jobs"][name]["datasets"]}
    digits = {name: _digits(runner, problem) for name, problem in originals.items()}
    writer = PaperWriter(runner.files, course["theme"]["words"], export.target)
    for version, composed in enumerate(compose_all(runner, "Writing questions", course, calls), 1):
        outline = composed["editions"]["solved"]
        export.outlines.append(outline)
        paper = Paper(source, version, _tree(runner, outline), outline["anchors"], quotes, datasets, digits)
        for label, item in writer.items(paper):
            export.add(source, label, item, f"{source}: {label}")


def _distinct_versions(export: Export, group: Group) -> list[dict[str, str]]:
    """Up to `count` versions of experiments that are sampled together, each as its problems by name."""
    found: list[dict[str, str]] = []
    tried, most = 0, 2 * export.count + SPARE_SAMPLES
    while len(found) < export.count and tried < most:
        ids = [_drawn_for(tried + n) for n in range(min(export.count - len(found), most - tried))]
        for versions in sample_versions(export.runner, export.theme, [group], ids):
            problems = {name: version["problem"] for name, version in versions.items()}
            found += [] if problems in found else [problems]
        tried += len(ids)
    if len(found) < export.count:
        export.done.short[", ".join(job["name"] for job, _ in group["members"])] = len(found)
    return found


def _drawn_for(place: int) -> str:
    """An id that no roster holds, so that a quiz's versions are apart from students' sheets."""
    return f"\0quiz {place}"


def _digits(runner: Runner, problem: str) -> int:
    """A quiz asks for one digit fewer than the solutions show, since steps get rounded."""
    return max(int(unpack(runner.store.get(problem))[1]["digits"]) - 1, 2)


def _tree(runner: Runner, outline: Outline) -> Node:
    return Node.load(tasks.load(runner.store, outline["tree"]))


def _compose(runner: Runner, course: Course, theme: str, problems: list[tuple[str, str]]) -> list[Outline]:
    calls = [({"name": name, "file": None}, {name: problem}, theme, ["solved"], True) for name, problem in problems]
    return [one["editions"]["solved"] for one in compose_all(runner, "Writing questions", course, calls)]


def _versions(
    runner: Runner, course: Course, theme: str, originals: dict[str, Outline], count: int, done: Exported
) -> dict[str, list[Outline]]:
    """Up to `count` versions of each, unlike each other and the original, whose solution may be on the site."""
    kept: dict[str, dict[str, Outline]] = {name: {} for name in originals}
    names, tried, most = list(originals), 0, 2 * count + SPARE_SAMPLES
    alone = apart_from_practice(runner, course, theme, [by_itself(course["jobs"][name]) for name in names])
    groups = dict(zip(names, alone, strict=True))
    while names and tried < most:
        wanted = min(count - min(len(kept[name]) for name in names), most - tried)
        ids = [_drawn_for(tried + n) for n in range(wanted)]
        own = sample_versions(runner, theme, [groups[name] for name in names], ids)
        sampled = {name: [versions[name] for versions in own] for name in own[0]}
        problems = [(name, version["problem"]) for name in sampled for version in sampled[name]]
        for (name, _), one in zip(problems, _compose(runner, course, theme, problems), strict=True):
            if len(kept[name]) == count:
                continue
            if one["tree"] in {originals[name]["tree"], *kept[name]} or has_twin_choices(_tree(runner, one)):
                done.dropped[name] += 1
            else:
                kept[name][one["tree"]] = one
        done.fixed += [name for name in names if name not in sampled]
        names, tried = [name for name in sampled if len(kept[name]) < count], tried + wanted
    done.short = {name: len(kept[name]) or 1 for name in names if count > 1}
    return {name: list(kept[name].values()) or [original] for name, original in originals.items()}


def _images(runner: Runner, course: Course, outlines: list[Outline], items: list[Item]) -> dict[str, bytes]:
    """The images that the items show. Those of questions with no named blank are never drawn."""
    used = dict.fromkeys(file for item in items for file in item.images)
    needs = {
        sort: {file: blob for one in outlines for file, blob in one[sort].items() if file in used}
        for sort in ("panels", "images")
    }
    images = plot_all(runner, [(needs, runner.config)], course["theme"]["language"])
    vectors = {file: ((blob,), runner.config) for file, blob in images.items() if file.endswith(".svg")}
    images |= make_files(runner, "Making pictures", picture, vectors)
    return {file: runner.store.get(images[file]) for file in used}


def picture(_files: Files, store: Store, svg: str) -> str:
    from mlreport.writers.quiz.images import to_png

    return store.put(to_png(store.get(svg)))


def _check_place(path: Path, course: Path) -> None:
    check_apart(path, BANK, course)
    if path.is_dir():
        raise Fault("this is a folder", "name a file with -o", file=str(path))
    if path.is_symlink() or (path.exists() and not (path.is_file() and _is_bank(path.read_bytes()))):
        hint = "move or delete it, or choose another file with -o"
        raise Fault("mlreport did not write this, and will not replace it", hint, file=str(path))


def _is_bank(content: bytes) -> bool:
    """An XML bank is signed in its second line, and a package in the comment that ends it."""
    return b"<!-- %s -->" % SIGNATURE in content[:100] or (content.startswith(b"PK") and content.endswith(SIGNATURE))


def _save(path: Path, content: bytes) -> None:
    """In one step, so that a failure leaves the last bank whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.parent / "-"):
        keep_out_of_git(path.parent, path.name, [path.name])
        replace_all(path.parent, [(path.name, content)])
