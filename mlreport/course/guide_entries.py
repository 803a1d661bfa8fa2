"""A course's guides, each from its entry in the config and its own front matter."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath
from string import ascii_uppercase

from mlreport.base.faults import Fault, Key, gathering, raise_all, suggest, under
from mlreport.base.files import check_not_reserved, relative
from mlreport.base.schema import validate
from mlreport.base.templates import fill
from mlreport.course.course import HOME, Guide, Paper, practice_name
from mlreport.course.dates import moment
from mlreport.course.other_front_matter import own_settings
from mlreport.course.settings import GuideEntry, GuideSettings, Settings
from mlreport.course.yaml_text import read_yaml

NAME = re.compile(r"\w([\w .-]{0,98}\w)?")


def load_guides(
    settings: Settings, fronts: Mapping[str, str], timezone: str, words: dict[str, str], faults: list[Fault]
) -> list[Guide]:
    """`fronts` has the YAML at the top of each guide that has any, by its file."""
    default: datetime | str = "hidden"
    with gathering(faults), under("solutions"):
        default = _release(settings.solutions, timezone)
    guides: list[Guide] = []
    taken = {"book"}
    chapters = Counter[bool]()  # how many there are so far, by whether they are appendices
    entries = settings.guides or [GuideEntry(file=name) for name in settings.experiments if NAME.fullmatch(name)]
    for index, listed in enumerate(entries):
        with gathering(faults), under(*(("guides", index) if settings.guides else ("experiments", listed.file))):
            file = relative(listed.file) if settings.guides else None
            own, lines = read_yaml(fronts[file], file) if file and file in fronts else ({}, {})
            own = own_settings(own, lines)
            with gathering(faults), _in_front_matter(file or "", lines):  # the guide's text is checked all the same
                unknown_keys = sorted(set(own) - set(GuideSettings.keys()))
                validate(GuideSettings, {key: own.pop(key) for key in unknown_keys})
            with _in_front_matter(file or "", lines):
                entry = _merged(listed, validate(GuideSettings, own))
                places = {str(key[0]): line for key, line in lines.items() if len(key) == 1}
                guide = _guide(entry, file, _paper(entry, settings, places, words), default, timezone, words)
                _number(guide, entry, settings, chapters)
                for unknown in (name for name in entry.reveals if name not in settings.experiments):
                    hint = suggest(unknown, settings.experiments)
                    raise Fault(f"there is no experiment `{unknown}`", hint, key=("reveals",))
            name = guide["name"]
            if name.casefold() == HOME and (name != HOME or not file):
                raise Fault(
                    f"the site already has a page called `{HOME}`", f"rename this one; `{HOME}.md` is the home page"
                )
            if name == HOME and guide["practice"]:
                raise Fault("the home page cannot have `practice`", "put its problems in a guide of their own")
            _claim({name, f"{name}-questions"} if guide["question_sheet"] else {name}, taken)
            _claim({practice_name(name, number) for number in range(1, guide["practice"] + 1)}, taken)
            guides.append(guide)
    return guides


@contextmanager
def _in_front_matter(file: str, lines: dict[Key, int]) -> Iterator[None]:
    """Place a fault in the guide, if that is where its setting was written."""
    try:
        yield
    except Fault as fault:
        for one in fault.each():
            if one.key[:1] in lines:
                one.file, one.line = file, lines.get(one.key, lines[one.key[:1]])
        raise


def _merged(entry: GuideEntry, own: GuideSettings) -> GuideEntry:
    """Neither place overrides the other, or a guide could be released by the one that its author forgot."""
    raise_all(
        Fault(f"`{name}` is set here, and differently in the config", "keep it in one place", key=(name,))
        for name in sorted(own.model_fields_set & entry.model_fields_set)
        if getattr(own, name) != getattr(entry, name)
    )
    return entry.model_copy(update={name: getattr(own, name) for name in own.model_fields_set})


def _number(guide: Guide, entry: GuideEntry, settings: Settings, chapters: Counter[bool]) -> None:
    """The home page and exams are not chapters."""
    paper = guide["paper"]
    usual = settings.numbered and guide["name"] != HOME and paper["layout"] != "exam"
    paper["numbered"] = usual if entry.numbered is None else entry.numbered
    if paper["numbered"] and settings.numbered:
        chapters[entry.appendix] += 1
        count = chapters[entry.appendix]
        paper["chapter"] = ascii_uppercase[(count - 1) % 26] * ((count + 25) // 26) if entry.appendix else str(count)


def _paper(entry: GuideEntry, settings: Settings, places: dict[str, int], words: dict[str, str]) -> Paper:
    if found := re.search(r"\b(layout|published|solutions): *(exam|false|hidden|\d)", str(entry.instructions)):
        cause = f"`{found[1]}` is indented under `instructions`, where it would hold nothing back"
        raise Fault(cause, "line it up with `instructions`", key=("instructions",))
    points = entry.instructions if isinstance(entry.instructions, list) else None
    listed = "\n".join("- " + " ".join(point.split()) for point in points or [])
    authors = f" {words['and']} ".join(filter(None, [", ".join(entry.authors[:-1]), *entry.authors[-1:]]))
    own = [relative(name, entry.file if "bibliography" in places else "") for name in entry.bibliography]
    return Paper(
        layout=entry.layout or settings.layout,
        title=entry.title or "",
        duration=entry.duration or "",
        instructions=entry.instructions if isinstance(entry.instructions, str) else listed,
        candidate=entry.candidate,
        marks=entry.marks,
        choose=entry.choose,
        lines=entry.lines,
        parts=entry.parts,
        byline=[line for line in (" ".join(entry.subtitle.split()), authors) if line],
        numbered=False,
        chapter="",
        appendix=entry.appendix,
        bibliography=list(dict.fromkeys([*map(relative, settings.bibliography), *own])),
        citation_style=settings.citation_style,
        places=places,
    )


def _guide(
    entry: GuideEntry, file: str | None, paper: Paper, default: datetime | str, timezone: str, words: dict[str, str]
) -> Guide:
    exam = paper["layout"] == "exam"
    with under("solutions"):
        release = _release(entry.solutions, timezone) if entry.solutions else "hidden" if exam else default
    with under("published"):
        published = _published(entry.published, timezone) if entry.published else not exam
    with under("date"):
        date = moment(entry.date, timezone) if entry.date else None
    dated = release if isinstance(release, datetime) else None
    if dated and date and dated.date() < date.date():
        cause = f"the solutions would come out on {dated.date()}, before the class on {date.date()}"
        raise Fault(cause, "check both dates, or write `solutions: shown`", key=("solutions",))
    if exam and date and isinstance(published, datetime) and published.timestamp() < date.timestamp():
        cause = f"the paper would be published at {published:%Y-%m-%d %H:%M}, before the exam"
        raise Fault(cause, "check both dates, or write `published: true`", key=("published",))
    if entry.name and not NAME.fullmatch(entry.name):
        raise Fault(f"`{entry.name}` cannot name a page", "use letters, digits, `-` and `_`", key=("name",))
    return Guide(
        name=entry.name or (PurePosixPath(file).stem if file else entry.file),
        file=file,
        hidden=release == "hidden",
        release=dated.timestamp() if dated else None,
        release_text=_date_text(dated, words),
        published=published.timestamp() if isinstance(published, datetime) else published,
        published_text=_date_text(published, words) if isinstance(published, datetime) else "",
        question_sheet=bool(dated) or exam or published is not True,
        paper=paper,
        date_text=_date_text(date, words),
        group=entry.group or "",
        folded=True if dated and entry.folded is None else entry.folded,
        practice=entry.practice,
        reveals=entry.reveals,
    )


def _published(text: str, timezone: str) -> datetime | bool:
    if text.lower() in ("true", "yes", "false", "no"):
        return text.lower() in ("true", "yes")
    if not any(letter.isdigit() for letter in text):
        raise Fault(f"`published` cannot be `{text}`", "write `true`, `false` or a date such as 2027-03-01")
    return moment(text, timezone)


def _claim(names: set[str], taken: set[str]) -> None:
    """Windows and macOS ignore letter case in file names, so this does too."""
    for name in sorted(names):
        check_not_reserved(name)
        if name.casefold() in taken:
            raise Fault(f"the site already has a page or PDF called `{name}`", "rename this one, or give it a `name`")
    taken |= {name.casefold() for name in names}


def _release(text: str, timezone: str) -> datetime | str:
    if text.lower() in ("shown", "hidden"):
        return text.lower()
    if not any(letter.isdigit() for letter in text):
        raise Fault(f"`solutions` cannot be `{text}`", "write `shown`, `hidden` or a date such as 2027-03-01")
    return moment(text, timezone)


def _date_text(when: datetime | None, words: dict[str, str]) -> str:
    if when is None:
        return ""
    month = words[f"month_{when.month}"]
    day = fill(words["date"], day=when.day, month=month, year=when.year)
    return fill(words["date_and_time"], date=day, time=f"{when:%H:%M %Z}") if when.hour or when.minute else day
