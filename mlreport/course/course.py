"""A course as plain data, which is what the rest of the pipeline and the cache work from."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from mlreport.base.faults import Fault
from mlreport.base.files import MB, Files

CONFIG_LIMIT = 2 * MB
HOME = "index"  # a guide of this name is the text of the home page


class Job(TypedDict):
    """All that one experiment depends on in the config, as it was typed."""

    name: str
    options: dict[str, Any]
    datasets: dict[str, Any]
    conventions: dict[str, Any]
    seed: int
    extras: NotRequired[list[str]]  # "slips" and "frames", which are made only for a guide that shows them


class Paper(TypedDict):
    """The settings that shape a guide's text, and not when it is seen."""

    layout: str
    title: str
    duration: str
    instructions: str  # Markdown
    candidate: list[str] | None
    marks: float | None
    choose: int
    lines: int | None
    parts: str  # the label of a question's first part
    byline: list[str]  # the lines under its title: a subtitle and the authors
    numbered: bool  # whether its sections are
    chapter: str  # its number or letter, if the course is numbered
    appendix: bool
    bibliography: list[str]  # files
    citation_style: str
    places: dict[str, int]  # the line of each that is in the guide's front matter


PLAIN_PAPER = Paper(
    layout="handout",
    title="",
    duration="",
    instructions="",
    candidate=None,
    marks=None,
    choose=0,
    lines=None,
    parts="(a)",
    byline=[],
    numbered=False,
    chapter="",
    appendix=False,
    bibliography=[],
    citation_style="apa",
    places={},
)


class Guide(TypedDict):
    name: str
    file: str | None  # None for the guide that an experiment gets in a course without guides
    hidden: bool
    release: float | None  # seconds since 1970
    release_text: str
    published: bool | float  # or from when
    published_text: str
    question_sheet: bool  # whether it has a NAME-questions.pdf
    paper: Paper
    date_text: str
    group: str
    folded: bool | None  # None: only if the page has blanks
    practice: int  # how many more versions of it the site has
    reveals: list[str]  # experiments that it may publish though another guide holds them back


class Theme(TypedDict):
    """What every page and PDF shares."""

    title: str
    language: str
    paper: str
    macros: dict[str, str]
    blocks: dict[str, dict[str, Any]]  # those that the course declares, as rows for the table of asides
    words: dict[str, str]
    speech: dict[str, str]


class Course(TypedDict):
    theme: Theme
    description: str
    timezone: str
    seed: int
    conventions: dict[str, Any]
    datasets: dict[str, Any]
    jobs: dict[str, Job]
    guides: list[Guide]
    guide_files: list[str]  # of guides that are at fault too


class NotSolved(Fault):
    """A guide quotes an experiment that it was not given. Only the build knows whether that has been reported."""

    name = ""


def published_at(guide: Guide) -> float:
    """When students first see anything of a guide."""
    published = guide["published"]
    return 0 if published is True else math.inf if published is False else published


def released_at(guide: Guide) -> float:
    """When they first see its solutions."""
    return max(published_at(guide), math.inf if guide["hidden"] else guide["release"] or 0)


def is_held(guide: Guide, now: float) -> bool:
    return now < released_at(guide)


@contextmanager
def locating(config: Path) -> Iterator[None]:
    """Give each fault its file, as a path from the current folder, and turn config keys into lines."""
    try:
        yield
    except Fault as fault:
        lines = None
        for one in fault.each():
            if one.file:
                one.file = str(config.parent / one.file)
            elif one.key:
                from mlreport.course.yaml_text import read_yaml

                lines = lines or read_yaml(Files(config.parent).text(config.name, CONFIG_LIMIT), config.name)[1]
                key = one.key[1:] if one.key[0] == "/" else one.key
                known = (lines[key[:size]] for size in range(len(key), -1, -1) if key[:size] in lines)
                one.file, one.line = str(config), next(known, 1)
        raise


def practice_name(guide: str, number: int) -> str:
    return f"{guide}-practice-{number}"
