"""One edition of a course's site, as names and the blobs that go under them."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from mlreport.base.faults import Fault, at, gathering
from mlreport.base.templates import fill
from mlreport.course.course import HOME, is_held, practice_name, published_at
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner
from mlreport.pipeline.guides import make_files, mentioned, open_course, pdf_images, plot_all, reported, solve_all
from mlreport.pipeline.links import Linker
from mlreport.pipeline.secrecy import given_away
from mlreport.pipeline.versions.practice import compose_practice, plan_practice

BOOK = "book.pdf"
_SHOWN = ("name", "title", "notes", "status", "downloads", "held", "folded", "date_text", "release_text")


@dataclass(frozen=True)
class Edition:
    now: float
    formats: tuple[str, ...] = ("html", "pdf")
    staff: bool = False
    as_of: str | None = None
    book: bool = False


class Site:
    """Making one checks the whole course, and raises every fault in it.

    `published` are the guides that this edition shows, and `guides` are those less the home page.
    """

    def __init__(self, runner: Runner, edition: Edition) -> None:
        self.runner, self.edition = runner, edition
        faults: list[Fault] = []
        self.course, self.theme = open_course(runner, faults)
        self.words = self.course["theme"]["words"]
        self._ask_for_extras()
        problems = solve_all(runner, self.course, self.theme, faults)
        self.all_guides, unsound = self._compose(problems, faults)
        self.published = [guide for guide in self.all_guides if not guide["withheld"]]
        self.guides = [guide for guide in self.published if guide["name"] != HOME]
        faults += given_away(self.all_guides)
        self.downloads: dict[str, str] = {}
        if len(self.all_guides + unsound) == len(self.course["guide_files"] or self.course["guides"]):
            self._link(self.all_guides + unsound, faults)
        reported(faults, problems)
        self.practice = {guide["name"]: self._practice(guide) for guide in self.all_guides if guide["practice"]}
        self.assets = runner.run(tasks.assets)
        self.mark = self.words["staff"] if edition.staff else ""
        if edition.as_of and not edition.staff:
            self.mark = fill(self.words["preview"], date=edition.as_of)
        outlines = [(one, self._source(guide)) for guide in self.published for one in guide["editions"].values()]
        outlines += [(one["editions"]["solved"], one["file"]) for some in self.practice.values() for one in some]
        self.images = plot_all(runner, outlines, self.course["theme"]["language"])

    def dates(self) -> list[float]:
        """The times at which a guide is published or its solutions are released."""
        dates = (guide[setting] for guide in self.all_guides for setting in ("release", "published"))
        return [date for date in dates if isinstance(date, float)]

    def pages(self) -> dict[str, str]:
        """The HTML, and all that it links to but the PDFs."""
        runner, guides = self.runner, self.guides
        groups = [(name, list(run)) for name, run in groupby(guides, lambda guide: guide["group"])]
        # A page depends on the other guides' names and titles alone, so an edit to their text does not rewrite it.
        outline = [(name, [_brief(guide) for guide in run]) for name, run in groups]
        site = {"mark": self.mark, "styles": self.assets["styles"], "logo": self.assets["logo"], "outline": outline}
        briefs = [None, *map(_brief, guides), None]
        calls = {
            f"{guide['name']}.html": self._page_call(guide, site=site, previous=briefs[index], next=briefs[index + 2])
            for index, guide in enumerate(guides)
        }
        for name, versions in self.practice.items():
            for number, version in enumerate(versions, 1):
                calls[f"{practice_name(name, number)}.html"] = self._page_call(
                    version, number, site=site, previous=None, next=None
                )
        pages = dict(zip(calls, runner.run_all("Writing pages", tasks.page, list(calls.values())), strict=True))
        pages[f"{HOME}.html"] = self._home_page(
            site=site,
            groups=[(name, [_shown(guide) for guide in run]) for name, run in groups],
            description=self.course["description"],
            book=BOOK if self.edition.book and guides else None,
        )
        pages["assets/search-index.js"] = runner.store.put(self._search_index())
        return self.assets["files"] | self.images | pages

    @cached_property
    def pdf_calls(self) -> dict[str, tuple[Any, ...]]:
        """For each PDF, the arguments that make it."""
        calls = {
            file: self._pdf_call([(guide, edition)], False)
            for guide in self.guides
            for file, edition in guide["pdfs"].items()
        }
        if self.edition.book and self.guides:
            calls[BOOK] = self._pdf_call([(guide, guide["edition"]) for guide in self.guides], True)
        return calls

    def markdown(self) -> dict[str, str]:
        """A file for each guide, and their figures. There is no index: the site that takes them in has its own."""
        names = [f"{guide['name']}.md" for guide in self.published]
        calls, images = [], dict[str, str]()
        for guide, name in zip(self.published, names, strict=True):
            outline = guide["editions"][guide["edition"]]
            about = {"title": guide["title"], "notes": list(filter(None, [self.mark, *guide["notes"]]))}
            calls.append((self.theme, outline["tree"], outline["links"], about, name, [*names, *self.downloads]))
            images |= {file: self.images[file] for file in [*outline["panels"], *outline["images"]]}
        written = self.runner.run_all("Writing Markdown", tasks.markdown, calls)
        return images | {file: blob for files in written for file, blob in files.items()}

    def files(self) -> dict[str, str]:
        if "markdown" in self.edition.formats:
            return self.downloads | self.markdown()
        pages = self.pages() if "html" in self.edition.formats else {}
        sources = {file: self._source(guide) for guide in self.guides for file in guide["pdfs"]}
        calls = {file: (args, sources.get(file, self.runner.config)) for file, args in self.pdf_calls.items()}
        return self.downloads | pages | make_files(self.runner, "Setting PDFs", tasks.pdf, calls)

    def _page_call(self, guide: Any, version: int = 0, **values: Any) -> tuple[Any, ...]:
        """`version` is the number of a version for practice."""
        outline = guide["editions"][guide["edition"]]
        shown = _shown(guide) | {"practice": self._practice_links(guide["name"], version)}
        if self.edition.staff and is_held(guide, self.edition.now):
            shown["notes"] = [*guide["notes"], guide["status"]]
        if version:
            note = fill(self.words["practice"], number=version, count=len(self.practice[guide["name"]]))
            shown |= {"notes": [*shown["notes"], note], "downloads": []}
        shown["downloads"] = shown["downloads"] + shown["practice"]  # the links at the top of the page
        return self.theme, outline["tree"], outline["links"], {"guide": shown, **values}

    def _practice_links(self, name: str, version: int) -> list[tuple[str, str]]:
        onward = [(f"{practice_name(name, version + 1)}.html", self.words["try_another"])]
        back = [(f"{name}.html", self.words["original"])]
        return onward * (version < len(self.practice.get(name, []))) + back * bool(version)

    def _is_open(self, guide: Any) -> bool:
        """Whether this edition has its page, with solutions."""
        return self.edition.staff or not is_held(guide, self.edition.now)

    def _ask_for_extras(self) -> None:
        """Slips, frames and reports are worked out only for the experiments of pages that show them."""
        for guide in self.course["guides"]:
            is_report = guide["paper"]["layout"] == "report"
            extras = {"report"} if is_report else {"slips", "frames"} if self._is_open(guide) else set()
            with suppress(Fault):  # it is reported when the guide itself is read
                for name in mentioned(self.runner, self.course, guide, self.course["jobs"]):
                    if extras and (job := self.course["jobs"].get(name)):
                        job["extras"] = sorted(extras.union(job.get("extras", [])))

    def _practice(self, guide: Any) -> list[Any]:
        """The guide's other versions, which have pages only. A held guide has none, but is checked."""
        groups = plan_practice(self.runner, self.course, self.theme, guide)
        if not self._is_open(guide) or "html" not in self.edition.formats:
            return []
        composed = compose_practice(self.runner, self.theme, guide, groups)
        versions = [guide | one for one in composed]
        for version in versions:
            outline = version["editions"]["solved"]
            outline["links"] = {to: self.linker.resolve(to, version, "solved", False) for to in outline["links"]}
        return versions

    def _home_page(self, **values: Any) -> str:
        """The schedule, under the lecturer's own text if the course has any."""
        if written := next((guide for guide in self.published if guide["name"] == HOME), None):
            return self.runner.run(tasks.page, *self._page_call(written, **values))
        return self.runner.run(tasks.index, self.theme, {"guide": None, "body": "", "notes": [], **values})

    def _source(self, guide: Any) -> str:
        return guide["file"] or self.runner.config

    def _compose(self, problems: dict[str, str | None], faults: list[Fault]) -> tuple[list[Any], list[Any]]:
        """The guides that are sound, and what could be made out of the others."""
        guides, calls = [], []
        for entry in self.course["guides"]:
            with gathering(faults):
                quoted = {name: problems.get(name) for name in mentioned(self.runner, self.course, entry, problems)}
                if entry["file"] or quoted[entry["name"]]:
                    guide = self._plan(entry)
                    editions = sorted({guide["edition"], *guide["pdfs"].values()})
                    about = {key: entry[key] for key in ("name", "file", "paper")}
                    # The question sheet in a staff edition is the one that students will get.
                    strict = "questions" in editions and is_held(entry, self.edition.now)
                    calls.append((about, quoted, self.theme, editions, strict))
                    guides.append(guide | {"problems": quoted})
        composed = self.runner.attempt_all("Reading guides", tasks.compose, calls)
        faults += [one for one in composed if isinstance(one, Fault)]
        failed = [(guide, one) for guide, one in zip(guides, composed, strict=True) if isinstance(one, Fault)]
        unsound = [guide | fault.salvaged for guide, fault in failed if fault.salvaged]
        guides = [guide | one for guide, one in zip(guides, composed, strict=True) if not isinstance(one, Fault)]
        titles = Counter(guide["title"] for guide in guides)
        for guide in guides:
            if guide["name"] == guide["title"] == HOME:
                guide["title"] = self.course["theme"]["title"]
            if not guide["file"] and titles[guide["title"]] > 1:
                guide["title"] = fill(
                    self.words["numbered_title"], title=guide["title"], name=guide["name"].replace("_", " ")
                )
        return guides, unsound

    def _plan(self, entry: Any) -> dict[str, Any]:
        """Which edition of a guide is on its page and in each of its PDFs, and how they are announced."""
        held = is_held(entry, self.edition.now) and not self.edition.staff
        edition, name, words = "questions" if held else "solved", entry["name"], self.words
        pdfs = {f"{name}.pdf": edition} | ({f"{name}-questions.pdf": "questions"} if entry["question_sheet"] else {})
        pdfs = pdfs if "pdf" in self.edition.formats and name != HOME else {}
        solved, sheet = ("pdf_scheme", "pdf_paper") if _is_exam(entry) else ("pdf_solved", "pdf_questions")
        labels = [sheet] if held else [solved, sheet] if entry["question_sheet"] else ["pdf"]
        downloads = [(file, words[label]) for file, label in zip(pdfs, labels, strict=False)]
        guide = entry | {"held": held, "edition": edition, "pdfs": pdfs, "downloads": downloads}
        unpublished = self.edition.now < published_at(entry)
        withheld = unpublished and not self.edition.staff
        return guide | {"notes": self._notes(guide, edition), "status": self._status(entry), "withheld": withheld}

    def _status(self, guide: Any) -> str:
        """What is held, and until when. Staff are told what students see."""
        words, now = self.words, self.edition.now
        sentences = []
        if now < published_at(guide):
            date = guide["published_text"]
            sentences.append(fill(words["published_on"], date=date) if date else words["unpublished"])
        if guide["release"] and now < guide["release"]:
            phrase = words["staff_held_until" if self.edition.staff else "solutions_from"]
            sentences.append(fill(phrase, date=guide["release_text"]))
        elif guide["hidden"]:
            sentences.append(words["staff_held" if self.edition.staff else "questions_only"])
        elif guide["release"] and not is_held(guide, now):
            sentences.append(fill(words["solutions_since"], date=guide["release_text"]))
        return " ".join(sentences)

    def _notes(self, guide: Any, edition: str) -> list[str]:
        notes = [" · ".join(filter(None, [guide["group"], guide["date_text"]]))]
        if _is_exam(guide):
            notes = [guide["date_text"], self.words["scheme"] if edition == "solved" else ""]
        elif edition == "questions":
            waiting = guide["release"] and self.edition.now < guide["release"]
            notes.append(fill(self.words["held_until"], date=guide["release_text"]) if waiting else self.words["held"])
        return [note for note in guide["paper"]["byline"] + notes if note]

    def _link(self, guides: list[Any], faults: list[Fault]) -> None:
        """Check every link, those in held solutions too; and resolve those that are published."""
        names = [(guide["name"], ["", "-questions"] if guide["question_sheet"] else [""]) for guide in guides]
        pages = {"index.html", *(f"{name}{end}.pdf" for name, ends in names if name != HOME for end in ends)}
        self.linker = Linker(
            self.runner.files,
            self.runner.store,
            guides,
            pages | ({BOOK} if self.edition.book else set()),
            self.words,
        )
        for guide in guides:
            for edition, outline in guide["editions"].items():
                published, outline["links"] = outline["links"], {}
                for to, line in guide["all_links"].items():
                    with gathering(faults), at(self._source(guide), line or 0):
                        link = self.linker.resolve(to, guide, edition, line is not None)
                        if to in published and not guide["withheld"]:
                            outline["links"][to] = link
                            self.downloads |= {link["file"]: link["blob"]} if "blob" in link else {}

    def _pdf_call(self, parts: list[tuple[Any, str]], book: bool) -> tuple[Any, ...]:
        chapters = []
        for guide, edition in parts:
            outline = guide["editions"][edition]
            about = {"name": guide["name"], "title": guide["title"], "notes": self._notes(guide, edition)}
            chapters.append((about, outline["tree"], outline["links"]))
        images = pdf_images(self.assets, self.images, [guide["editions"][edition] for guide, edition in parts])
        # A staff edition's question sheet is the one that students get.
        mark = "" if self.edition.staff and not book and parts[0][1] == "questions" else self.mark
        return self.theme, chapters, images, {"book": book, "mark": mark, "logo": self.assets["logo"]}

    def _search_index(self) -> bytes:
        calls = [(guide["editions"][guide["edition"]]["tree"], guide["title"]) for guide in self.published]
        sections = self.runner.run_all("Indexing", tasks.search_entries, calls)
        entries = (
            json.dumps([f"{guide['name']}.html", guide["title"]])[:-1].encode()
            + b", "
            + self.runner.store.get(blob)
            + b"]"
            for guide, blob in zip(self.published, sections, strict=True)
        )
        return b"window.searchIndex = [\n" + b",\n".join(entries) + b"\n];\n"


def _is_exam(guide: Any) -> bool:
    return bool(guide["paper"]["layout"] == "exam")


def _brief(guide: dict[str, Any]) -> dict[str, str]:
    return {"name": guide["name"], "title": guide["title"]}


def _shown(guide: dict[str, Any]) -> dict[str, Any]:
    """All that a page's template may know of a guide."""
    return {key: guide[key] for key in _SHOWN}
