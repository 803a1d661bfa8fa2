"""From config.yaml to a `Course`."""

import re
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from mlreport.base.faults import Fault, gathering, suggest, under
from mlreport.base.files import Files, relative
from mlreport.base.schema import validate
from mlreport.base.templates import BUILT_IN, fill, own_template
from mlreport.course.course import CONFIG_LIMIT, Course, Guide, Job, Theme
from mlreport.course.dates import moment, zone
from mlreport.course.settings import GuideEntry, Settings
from mlreport.course.yaml_text import read_yaml

NAME = re.compile(r"\w([\w .-]{0,98}\w)?")


def load_course(files: Files, config: str, faults: list[Fault]) -> Course:
    """The course, less any part that is at fault. Those go to `faults`, so that the rest can still be checked."""
    raw, _ = read_yaml(files.text(config, CONFIG_LIMIT), config)
    if not isinstance(raw, dict) or not raw:
        raise Fault("this is not a course", "start from `mlreport init`, or with `title: …`", file=config, line=1)
    settings = _settings(raw, faults)
    words = _phrases(files, "words.yaml")
    for key in ("macros", "description"):  # both take any text, and so would swallow it
        if re.search(r"\bsolutions\W*:\W*(hidden|\d)", str(raw.get(key))):
            hint = "start that line at the left margin"
            faults.append(
                Fault(
                    f"`solutions` is indented under `{key}`, where it would hold nothing back",
                    hint,
                    key=(key, "solutions"),
                )
            )
    timezone = "UTC"
    with gathering(faults), under("timezone"):
        timezone = zone(settings.timezone).key
    jobs = {}
    for name, options in settings.experiments.items():
        with gathering(faults), under("experiments", name):
            jobs[name] = _job(name, options, settings)
    if not faults and not settings.experiments and not settings.guides:
        faults.append(Fault("the course is empty", "add `experiments` or `guides`", file=config, line=1))
    theme = Theme(
        title=settings.title,
        language=settings.language,
        paper=settings.paper,
        macros=settings.macros,
        words=words,
        speech=_phrases(files, "speech.yaml"),
    )
    return Course(
        theme=theme,
        description=settings.description,
        timezone=timezone,
        seed=settings.seed,
        conventions=settings.conventions,
        datasets=settings.datasets,
        jobs=jobs,
        guides=_guides(settings, timezone, words, faults),
    )


def _settings(raw: dict[str, Any], faults: list[Fault]) -> Settings:
    try:
        return validate(Settings, raw)
    except Fault as fault:
        wrong = {one.key[0] for one in fault.each()}
        if wrong & {"datasets", "experiments", "conventions", "macros"} or len(fault.each()) >= 50:
            raise
        faults.append(fault)
        return validate(Settings, {"title": "?"} | {key: value for key, value in raw.items() if key not in wrong})


def _phrases(files: Files, name: str) -> dict[str, str]:
    """mlreport's phrases, with any that the course words differently."""
    phrases = read_yaml((BUILT_IN / name).read_text(encoding="utf-8"), name)[0]
    own, lines = read_yaml(own_template(files, name) or "", f"templates/{name}")
    for key, phrase in own.items() if isinstance(own, dict) else [("", None)]:
        if key not in phrases or not isinstance(phrase, str):
            cause = "each line should be `name: phrase`, with one of mlreport's names"
            raise Fault(cause, suggest(key, phrases), file=f"templates/{name}", line=lines.get((key,), 1))
    return phrases | own


def _job(name: str, options: Any, settings: Settings) -> Job:
    if not NAME.fullmatch(name):
        raise Fault(f"`{name}` cannot name an experiment", "use letters, digits and `_`")
    if not isinstance(options, dict) or not isinstance(options.get("kind"), str) or not options["kind"]:
        raise Fault(f"`{name}` needs a `kind`", "add a line such as `kind: perceptron`")
    dataset = options.get("dataset", settings.conventions.get("dataset"))
    used = {key: value for key, value in settings.datasets.items() if key == dataset}
    if "dataset" in options and not used:
        raise Fault(f"there is no dataset `{dataset}`", suggest(dataset, settings.datasets), key=("dataset",))
    return Job(name=name, options=options, datasets=used, conventions=settings.conventions, seed=settings.seed)


def _guides(settings: Settings, timezone: str, words: dict[str, str], faults: list[Fault]) -> list[Guide]:
    default: datetime | str = "hidden"
    with gathering(faults), under("solutions"):
        default = _release(settings.solutions, timezone)
    guides: list[Guide] = []
    taken = {"index", "book"}
    entries = settings.guides or [GuideEntry(file=name) for name in settings.experiments if NAME.fullmatch(name)]
    for index, entry in enumerate(entries):
        with gathering(faults), under(*(("guides", index) if settings.guides else ("experiments", entry.file))):
            file = relative(entry.file) if settings.guides else None
            name = PurePosixPath(file).stem if file else entry.file
            with under("solutions"):
                release = _release(entry.solutions, timezone) if entry.solutions else default
            with under("date"):
                date = moment(entry.date, timezone) if entry.date else None
            dated = release if isinstance(release, datetime) else None
            if dated and date and dated.date() < date.date():
                cause = f"the solutions would come out on {dated.date()}, before the class on {date.date()}"
                raise Fault(cause, "check both dates, or write `solutions: shown`", key=("solutions",))
            for unknown in (name for name in entry.reveals if name not in settings.experiments):
                hint = suggest(unknown, settings.experiments)
                raise Fault(f"there is no experiment `{unknown}`", hint, key=("reveals",))
            _claim({name, f"{name}-questions"} if dated else {name}, taken)
            guide = Guide(
                name=name,
                file=file,
                hidden=release == "hidden",
                release=dated.timestamp() if dated else None,
                release_text=_date_text(dated, words),
                date_text=_date_text(date, words),
                group=entry.group or "",
                folded=bool(dated) if entry.folded is None else entry.folded,
                reveals=entry.reveals,
            )
            guides.append(guide)
    return guides


def _claim(names: set[str], taken: set[str]) -> None:
    """Windows and macOS ignore letter case in file names, so this does too."""
    for name in sorted(names):
        if name.casefold() in taken:
            raise Fault(f"the site already has a page or PDF called `{name}`", "rename this one")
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
