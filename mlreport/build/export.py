"""A question bank: versions of each experiment, with a quiz item for every named blank."""

import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.plain import unpack
from mlreport.build import tasks
from mlreport.build.guides import compose_all, draw_all, draw_versions, make_files, open_sound_course, solve_some
from mlreport.build.publish import check_apart
from mlreport.build.store import Store
from mlreport.build.workshop import Workshop, workshop
from mlreport.course.course import Course
from mlreport.document.tree import Node
from mlreport.writers import quiz_moodle, quiz_qti
from mlreport.writers.quiz import SIGNATURE, Bank, Item, ItemWriter, asked, has_twin_choices, is_abridged

FORMATS = {"moodle": quiz_moodle.FORMAT, "qti": quiz_qti.FORMAT}
BANK = "bank"
MOST_ITEMS = 20_000
SPARE_DRAWS = 20  # and as many again as were asked for, in place of those that repeat another

Outline = dict[str, Any]  # of a composed problem: its tree, panels and images


@dataclass
class Exported:
    path: Path
    items: int = 0
    groups: int = 0
    silent: list[str] = field(default_factory=list)  # experiments with no named blank
    fixed: list[str] = field(default_factory=list)  # those that cannot vary
    abridged: list[str] = field(default_factory=list)  # those whose questions show only part of the data
    dropped: Counter[str] = field(default_factory=Counter)  # draws that would not do, by experiment
    short: dict[str, int] = field(default_factory=dict)  # experiments with fewer versions than were asked for
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)  # items, by name and reason


def write_bank(config: Path, target: str, names: list[str], count: int, output: Path | None) -> Exported:
    done = Exported(output or config.parent / "banks" / FORMATS[target].file)
    _check_place(done.path, config.parent)
    with workshop(config, BANK, cached=False) as shop:
        course, look = open_sound_course(shop)
        problems = solve_some(shop, course, look, _chosen(course, names, shop.config))
        originals = dict(zip(problems, _compose(shop, course, look, list(problems.items())), strict=True))
        blanks = {name: sum(len(named) for _, named in asked(_tree(shop, one))) for name, one in originals.items()}
        done.silent = [name for name in originals if not blanks[name]]
        if (size := sum(blanks.values()) * count) > MOST_ITEMS:
            cause = f"this bank could hold {size:,} questions, and the limit is {MOST_ITEMS:,}"
            raise Fault(cause, "lower --count, or name fewer experiments", file=shop.config)
        versions = _versions(shop, course, look, {n: one for n, one in originals.items() if blanks[n]}, count, done)
        writer = ItemWriter(shop.files, course["look"]["words"], FORMATS[target], course["seed"])
        groups = {
            name: found
            for name, outlines in versions.items()
            if (found := _groups(shop, writer, name, problems[name], outlines, done))
        }
        items = [item for found in groups.values() for group in found.values() for item in group]
        if not items:
            hint = "a quiz needs a named blank whose answer is defined; choose other experiments or `questions`"
            raise Fault("there is nothing here that a quiz could ask", hint, file=shop.config)
        done.abridged = [name for name in groups if is_abridged(_tree(shop, originals[name]))]
        images = _images(shop, course, [one for outlines in versions.values() for one in outlines], items)
        content = FORMATS[target].write(Bank(course["look"]["title"], groups, images), shop.files)
    _save(done.path, content)
    done.items, done.groups = len(items), sum(map(len, groups.values()))
    return done


def _chosen(course: Course, names: list[str], config: str) -> list[str]:
    jobs = course["jobs"]
    raise_all(Fault(f"there is no experiment `{n}`", suggest(n, jobs), file=config) for n in names if n not in jobs)
    return list(dict.fromkeys(names or jobs))


def _tree(shop: Workshop, outline: Outline) -> Node:
    return Node.load(tasks.load(shop.store, outline["tree"]))


def _compose(shop: Workshop, course: Course, look: str, problems: list[tuple[str, str]]) -> list[Outline]:
    calls = [({"name": name, "file": None}, {name: problem}, look, ["solved"], False) for name, problem in problems]
    return [one["editions"]["solved"] for one in compose_all(shop, "Writing questions", course, calls)]


def _versions(
    shop: Workshop, course: Course, look: str, originals: dict[str, Outline], count: int, done: Exported
) -> dict[str, list[Outline]]:
    """Up to `count` versions of each, unlike each other and the original, whose solution may be on the site."""
    kept: dict[str, dict[str, Outline]] = {name: {} for name in originals}
    names, tried, most = list(originals), 0, 2 * count + SPARE_DRAWS
    while names and tried < most:
        wanted = min(count - min(len(kept[name]) for name in names), most - tried)
        ids = [f"\0quiz {tried + n}" for n in range(wanted)]  # which no roster holds
        drawn = draw_versions(shop, course, look, names, ids)
        problems = [(name, version["problem"]) for name in drawn for version in drawn[name]]
        for (name, _), one in zip(problems, _compose(shop, course, look, problems), strict=True):
            if len(kept[name]) == count:
                continue
            if one["tree"] in {originals[name]["tree"], *kept[name]} or has_twin_choices(_tree(shop, one)):
                done.dropped[name] += 1
            else:
                kept[name][one["tree"]] = one
        done.fixed += [name for name in names if name not in drawn]
        names, tried = [name for name in drawn if len(kept[name]) < count], tried + wanted
    done.short = {name: len(kept[name]) or 1 for name in names if count > 1}
    return {name: list(kept[name].values()) or [original] for name, original in originals.items()}


def _groups(
    shop: Workshop, writer: ItemWriter, name: str, problem: str, versions: list[Outline], done: Exported
) -> dict[str, list[Item]]:
    """An experiment's items. They ask for one digit fewer than its solutions show, since steps get rounded."""
    digits = max(unpack(shop.store.get(problem))[1]["digits"] - 1, 2)
    groups: dict[str, list[Item]] = {}
    for version, outline in enumerate(versions, 1):
        for label, item in writer.items(_tree(shop, outline), name, version, digits):
            if isinstance(item, str):
                done.left_out[f"{name}.{label}", item] += 1
            else:
                groups.setdefault(label, []).append(item)
    return groups


def _images(shop: Workshop, course: Course, outlines: list[Outline], items: list[Item]) -> dict[str, bytes]:
    """The images that the items show. Those of questions with no named blank are never drawn."""
    used = dict.fromkeys(file for item in items for file in [*item.text_images, *item.feedback_images])
    needs = {
        sort: {file: blob for one in outlines for file, blob in one[sort].items() if file in used}
        for sort in ("panels", "images")
    }
    images = draw_all(shop, [(needs, shop.config)], course["look"]["language"])
    vectors = {file: ((blob,), shop.config) for file, blob in images.items() if file.endswith(".svg")}
    images |= make_files(shop, "Making pictures", picture, vectors)
    return {file: shop.store.get(images[file]) for file in used}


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
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mlreport-") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        draft.replace(path)
