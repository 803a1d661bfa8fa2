"""A question bank: versions of each experiment, with a quiz item for every named blank."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.serialise import unpack
from mlreport.course.course import Course
from mlreport.document.tree import Node
from mlreport.pipeline import tasks
from mlreport.pipeline.gitignore import keep_out_of_git
from mlreport.pipeline.guides import compose_all, is_view, make_files, open_sound_course, plot_all, solve_some
from mlreport.pipeline.lock import locked
from mlreport.pipeline.publish import check_apart
from mlreport.pipeline.replacing import replace_all
from mlreport.pipeline.runner import Runner, open_runner
from mlreport.pipeline.store import Store
from mlreport.pipeline.varying import by_itself, sample_versions
from mlreport.writers import quiz_moodle, quiz_qti
from mlreport.writers.quiz import SIGNATURE, Bank, Item, ItemWriter, asked, has_twin_choices

FORMATS = {"moodle": quiz_moodle.FORMAT, "qti": quiz_qti.FORMAT}
BANK = "bank"
MOST_ITEMS = 20_000
SPARE_SAMPLES = 20  # and as many again as were asked for, in place of those that repeat another

Outline = dict[str, Any]  # of a composed problem: its tree, panels and images


@dataclass
class Exported:
    path: Path
    items: int = 0
    groups: int = 0
    silent: list[str] = field(default_factory=list)  # experiments with no named blank
    fixed: list[str] = field(default_factory=list)  # those that cannot vary
    dropped: Counter[str] = field(default_factory=Counter)  # samples that would not do, by experiment
    short: dict[str, int] = field(default_factory=dict)  # experiments with fewer versions than were asked for
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)  # items, by name and reason


def write_bank(config: Path, target: str, names: list[str], count: int, output: Path | None) -> Exported:
    done = Exported(output or config.parent / "banks" / FORMATS[target].file)
    _check_place(done.path, config.parent)
    with open_runner(config, BANK, cached=False) as runner:
        course, theme = open_sound_course(runner)
        problems = solve_some(runner, course, theme, _chosen(course, names, runner.config))
        originals = dict(zip(problems, _compose(runner, course, theme, list(problems.items())), strict=True))
        blanks = {name: sum(len(named) for _, named in asked(_tree(runner, one))) for name, one in originals.items()}
        done.silent = [name for name in originals if not blanks[name]]
        if (size := sum(blanks.values()) * count) > MOST_ITEMS:
            cause = f"this bank could hold {size:,} questions, and the limit is {MOST_ITEMS:,}"
            raise Fault(cause, "lower --count, or name fewer experiments", file=runner.config)
        versions = _versions(runner, course, theme, {n: one for n, one in originals.items() if blanks[n]}, count, done)
        writer = ItemWriter(runner.files, course["theme"]["words"], FORMATS[target], course["seed"])
        groups = {
            name: found
            for name, outlines in versions.items()
            if (found := _groups(runner, writer, name, problems[name], outlines, done))
        }
        items = [item for found in groups.values() for group in found.values() for item in group]
        if not items:
            hint = "a quiz needs a named blank whose answer is defined; choose other experiments or `questions`"
            raise Fault("there is nothing here that a quiz could ask", hint, file=runner.config)
        images = _images(runner, course, [one for outlines in versions.values() for one in outlines], items)
        content = FORMATS[target].write(Bank(course["theme"]["title"], groups, images), runner.files)
    _save(done.path, content)
    done.items, done.groups = len(items), sum(map(len, groups.values()))
    return done


def _chosen(course: Course, names: list[str], config: str) -> list[str]:
    jobs = [name for name, job in course["jobs"].items() if not is_view(job)]
    raise_all(Fault(f"there is no experiment `{n}`", suggest(n, jobs), file=config) for n in names if n not in jobs)
    return list(dict.fromkeys(names or jobs))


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
    while names and tried < most:
        wanted = min(count - min(len(kept[name]) for name in names), most - tried)
        ids = [f"\0quiz {tried + n}" for n in range(wanted)]  # which no roster holds
        own = sample_versions(runner, theme, [by_itself(course["jobs"][name]) for name in names], ids)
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


def _groups(
    runner: Runner, writer: ItemWriter, name: str, problem: str, versions: list[Outline], done: Exported
) -> dict[str, list[Item]]:
    """An experiment's items. They ask for one digit fewer than its solutions show, since steps get rounded."""
    digits = max(unpack(runner.store.get(problem))[1]["digits"] - 1, 2)
    groups: dict[str, list[Item]] = {}
    for version, outline in enumerate(versions, 1):
        for label, item in writer.items(_tree(runner, outline), name, version, digits):
            if isinstance(item, str):
                done.left_out[f"{name}.{label}", item] += 1
            else:
                groups.setdefault(label, []).append(item)
    return groups


def _images(runner: Runner, course: Course, outlines: list[Outline], items: list[Item]) -> dict[str, bytes]:
    """The images that the items show. Those of questions with no named blank are never drawn."""
    used = dict.fromkeys(file for item in items for file in [*item.text_images, *item.feedback_images])
    needs = {
        sort: {file: blob for one in outlines for file, blob in one[sort].items() if file in used}
        for sort in ("panels", "images")
    }
    images = plot_all(runner, [(needs, runner.config)], course["theme"]["language"])
    vectors = {file: ((blob,), runner.config) for file, blob in images.items() if file.endswith(".svg")}
    images |= make_files(runner, "Making pictures", picture, vectors)
    return {file: runner.store.get(images[file]) for file in used}


def picture(_files: Files, store: Store, svg: str) -> str:
    from mlreport.writers.quiz_images import to_png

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
