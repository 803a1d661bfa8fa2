"""The steps of a build. Each is cached on its arguments and on the files that it reads, and imports only if it runs.

Anything large travels between steps as the name of a blob in the store.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mlreport.base.faults import Fault, raise_all, under
from mlreport.base.files import Files
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.cache.theme import load_theme


def load(store: Store, name: str) -> Any:
    return json.loads(store.get(name))


def keep(store: Store, value: Any) -> str:
    return store.put(json.dumps(value).encode())


def read_course(files: Files, _store: Store, config: str, fronts: dict[str, str]) -> Any:
    """The course, and the faults that did not stop it from being read. `fronts` has its guides' front matter."""
    from mlreport.course.load import load_course

    faults: list[Fault] = []
    course = load_course(files, config, faults, fronts)
    return course, [[one.cause, one.hint, one.key, one.file, one.line] for fault in faults for one in fault.each()]


def check_conventions(files: Files, _store: Store, conventions: dict[str, Any]) -> None:
    from mlreport.experiments import solving

    solving.check_conventions(files, conventions)


def check_dataset(files: Files, _store: Store, name: str, raw: Any, seed: int) -> None:
    """For a dataset that no experiment uses."""
    from mlreport.data.dataset import load

    with under("/", "datasets", name):
        load(name, raw, files, seed)


def solve(files: Files, store: Store, job: Any, theme: str) -> str:
    """An experiment's result and its worked problem."""
    from mlreport.document.problems.wrong_rules import check_slips
    from mlreport.experiments.solving import solve_job
    from mlreport.pipeline.expect_hints import unmet_with_hints
    from mlreport.pipeline.versions.sampling import versions_of

    with under("/", "experiments", job["name"]), working_out():
        solved = solve_job(files, job)
        if failures := list(unmet_with_hints(solved)):
            with suppress(Fault):  # a build makes a report of it, if it can
                problem = keep_problem(files, store, job["name"], solved, theme, report=True)
                for failure in failures:
                    failure.salvaged = {"name": job["name"], "problem": problem, "theme": theme}
        with under("expect"):
            raise_all(failures)
        check_slips(solved)
        if solved.options.versions.vary or solved.options.versions.where:
            versions_of(files, job)
        return keep_problem(files, store, job["name"], solved, theme)


@contextmanager
def working_out() -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        if os.environ.get("MLREPORT_DEBUG"):
            raise
        cause = f"this experiment could not be worked out ({type(error).__name__}: {error})"
        raise Fault(cause, "check its numbers; if they are sound, this is a bug in mlreport") from error


def keep_problem(files: Files, store: Store, name: str, solved: Any, theme: str, report: bool = False) -> str:
    from mlreport.base.plugins import user_errors
    from mlreport.base.serialise import pack
    from mlreport.document.expressions import quotable
    from mlreport.document.problems.blanks import add_working
    from mlreport.document.problems.problem import write_problem, write_report
    from mlreport.document.problems.wrong_rules import quotable_results, slips_of
    from mlreport.pipeline.images import store_panels

    settings = load_theme(files, store, theme)
    with user_errors(files):  # a kind's template calls the functions that draw its figures
        extras = solved.context.job.get("extras", [])
        slips = list(slips_of(solved)) if "slips" in extras else []
        tree = write_problem(name, solved, files, settings["words"], settings["macros"], slips)
        if "slips" in extras:  # it is on a page that checks answers
            add_working(name, tree, solved.options, settings["words"], settings["macros"])
        summary = None
        if report or "report" in extras:
            summary = write_report(name, solved, files, settings["words"], settings["macros"], tree)
        for written in filter(None, [tree, summary]):
            store_panels(written, store)
        parts = [quotable(solved.result), solved.given, tree.dump(), quotable_results(slips)]
        return store.put(pack([*parts, summary and summary.dump()]))


def compose(
    files: Files, store: Store, guide: Any, problems: Any, theme: str, editions: list[str], strict: bool
) -> Any:
    from mlreport.pipeline.compose import compose

    return compose(files, store, guide, problems, load_theme(files, store, theme), editions, strict)


def plot(files: Files, store: Store, panel: str, language: str) -> str:
    from mlreport.figures.plot import plot

    return store.put(plot(load(store, panel), files, language))


def page(files: Files, store: Store, theme: str, tree: str, links: Any, values: Any) -> str:
    from mlreport.document.linking import linked
    from mlreport.writers.html.site import guide_page

    return store.put(guide_page(files, load_theme(files, store, theme), linked(load(store, tree), links), **values))


def search_entries(_files: Files, store: Store, tree: str, title: str) -> str:
    from mlreport.document.tree import Node
    from mlreport.writers.html.site import search_entries

    return store.put(json.dumps(search_entries(Node.load(load(store, tree)), title), ensure_ascii=False).encode())


def index(files: Files, store: Store, theme: str, values: Any) -> str:
    from mlreport.writers.html.site import render

    return store.put(render(files, "site/index.html", load_theme(files, store, theme), **values))


def pdf(files: Files, store: Store, theme: str, chapters: Any, images: dict[str, str], front: Any) -> str:
    """`chapters` holds each guide's particulars, tree and links."""
    from mlreport.writers.pdf.compiling import pdf

    return store.put(pdf(*pdf_parts(files, store, theme, chapters, images, front)))


def pdf_parts(files: Files, store: Store, theme: str, chapters: Any, images: dict[str, str], front: Any) -> Any:
    """The arguments of that step, as the writer takes them."""
    from mlreport.document.edition import for_print
    from mlreport.document.linking import linked

    trees = [(about, for_print(linked(load(store, tree), links))) for about, tree, links in chapters]
    pictures = {name: store.get(blob) for name, blob in images.items()}
    return files, load_theme(files, store, theme), trees, pictures, front


def markdown(
    files: Files, store: Store, theme: str, tree: str, links: Any, about: Any, name: str, others: list[str]
) -> dict[str, str]:
    """The file `name`, and any tables that are attached to it. `others` are the files that it may link to."""
    from mlreport.document.linking import linked
    from mlreport.writers.markdown.writer import markdown

    words = load_theme(files, store, theme)["words"]
    made = markdown(words, linked(load(store, tree), links), about, name, set(others))
    return {file: store.put(text.encode()) for file, text in made.items()}


def assets(files: Files, store: Store) -> Any:
    from mlreport.pipeline.assets import site_assets

    return site_assets(files, store)
