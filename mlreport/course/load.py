"""From config.yaml to a `Course`."""

import re
from typing import Any

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.files import Files
from mlreport.base.schema import validate
from mlreport.course.course import CONFIG_LIMIT, Course, Guide, Job, Theme, published_at
from mlreport.course.dates import zone
from mlreport.course.guide_entries import NAME, load_guides
from mlreport.course.macros import load_macros
from mlreport.course.phrases import load_phrases, load_words
from mlreport.course.settings import Settings
from mlreport.course.yaml_text import read_yaml


def load_course(files: Files, config: str, faults: list[Fault], fronts: dict[str, str] | None = None) -> Course:
    """The course, less any part that is at fault. Those go to `faults`, so that the rest can still be checked.

    `fronts` has the front matter of its guides, by file.
    """
    raw, _ = read_yaml(files.text(config, CONFIG_LIMIT), config)
    if not isinstance(raw, dict) or not raw:
        raise Fault("this is not a course", "start from `mlreport init`, or with `title: …`", file=config, line=1)
    return course_from(raw, files, config, faults, fronts)


def course_from(
    raw: dict[str, Any], files: Files, config: str, faults: list[Fault], fronts: dict[str, str] | None = None
) -> Course:
    """The same, from settings that are already read."""
    settings = _settings(raw, faults)
    words = load_words(files, settings.language)
    for key in ("macros", "description"):  # both take any text, and so would swallow it
        if found := re.search(r"\b(solutions(?=\W*:\W*(hidden|\d))|layout(?=\W*:\W*exam))", str(raw.get(key))):
            hint = "start that line at the left margin"
            faults.append(
                Fault(
                    f"`{found[1]}` is indented under `{key}`, where it would hold nothing back",
                    hint,
                    key=(key, found[1]),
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
    try:
        macros = load_macros(files, settings.macros)
    except Fault as fault:  # any formula may use a macro, so to go on would only find this fault again
        raise_all([*faults, fault])
    theme = Theme(
        title=settings.title,
        language=settings.language,
        paper=settings.paper,
        macros=macros,
        blocks=_blocks(settings, faults),
        words=words,
        speech=load_phrases(files, "speech.yaml", settings.language, {}),
    )
    return Course(
        theme=theme,
        description=settings.description,
        timezone=timezone,
        seed=settings.seed,
        conventions=settings.conventions,
        datasets=settings.datasets,
        jobs=jobs,
        guides=[_held_whole(guide) for guide in load_guides(settings, fronts or {}, timezone, words, faults)],
        guide_files=[entry.file for entry in settings.guides or []],
    )


def _held_whole(guide: Guide) -> Guide:
    """A report is all results. It has no question sheet, and is not published while its solutions are held."""
    if guide["paper"]["layout"] != "report":
        return guide
    if guide["hidden"]:
        guide["published"] = False
    elif guide["release"] and guide["release"] > published_at(guide):
        guide["published"], guide["published_text"] = guide["release"], guide["release_text"]
    guide["question_sheet"], guide["release"] = False, None
    return guide


def _settings(raw: dict[str, Any], faults: list[Fault]) -> Settings:
    try:
        return validate(Settings, raw)
    except Fault as fault:
        wrong = {one.key[0] for one in fault.each()}
        if wrong & {"datasets", "experiments", "conventions", "macros", "blocks"} or len(fault.each()) >= 50:
            raise
        faults.append(fault)
        return validate(Settings, {"title": "?"} | {key: value for key, value in raw.items() if key not in wrong})


def _blocks(settings: Settings, faults: list[Fault]) -> dict[str, dict[str, Any]]:
    rows = {}
    for name, block in settings.blocks.items():
        if not re.fullmatch(r"[^\W\d][\w-]*", name):
            faults.append(Fault(f"`{name}` cannot name a block", "use letters, digits and `-`", key=("blocks", name)))
        elif name.lower() in ("question", "part", "subpart", "choices", "hint", "answer", "solution"):
            hint = "choose another name; `templates/words.yaml` can reword its label"
            faults.append(Fault(f"`{name}` is a block of mlreport's own", hint, key=("blocks", name)))
        else:
            rows[name] = block.model_dump() | {"style": block.style or ("callout" if block.label else "plain")}
    return rows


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
