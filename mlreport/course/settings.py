"""The top level of config.yaml. Datasets and experiments are checked later, each when it is needed."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from mlreport.base.schema import Label, Names, Real, Schema


def _or_empty(empty: Any) -> BeforeValidator:
    return BeforeValidator(lambda value: empty if value == "" else value)


def _language(code: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", code):
        raise ValueError("should be a code such as `en`, `de` or `zh-CN`")
    return code.replace("_", "-")


Section = Annotated[dict[str, Any], _or_empty({})]
Text = Annotated[Label, Field(min_length=1)]


Layout = Annotated[Literal["handout", "exam", "report"], BeforeValidator(lambda value: str(value).lower())]


class GuideSettings(Schema):
    """What a guide's front matter may hold, and so may its entry in the config."""

    title: Text | None = None
    """Default: the `#` heading that the guide opens with."""
    subtitle: Label = ""
    """A line under the title."""
    authors: Names = Field(default=[])
    """Names, shown under the title. In front matter, `author` will do."""
    numbered: bool | None = None
    """Whether its sections are numbered, and in a `numbered` course it is a chapter. Default: the course's."""
    appendix: bool = False
    """In a `numbered` course, whether it takes a letter instead of a number."""
    bibliography: Names = Field(default=[])
    """BibTeX files of its own. In front matter, their paths start from the guide's folder."""
    layout: Layout | None = None
    """`handout`, `exam` or `report`. Default: the course's."""
    published: Text | None = None
    """`true`, `false` or a date, until which students see nothing of it. Default: `false` for an exam, else `true`."""
    solutions: Text | None = None
    """`shown`, `hidden`, or a release date such as `2027-03-01 17:00`. Default: the course's; `hidden` for an exam."""
    group: Text | None = None
    """The week or topic under which the index lists it."""
    date: Text | None = None
    """The day of the class or exam, shown in the index and on the guide."""
    folded: bool | None = None
    """Whether solutions start folded on the page. Default: if it has blanks, or they have a release date."""
    practice: Annotated[int, Field(ge=0, le=20)] = 0
    """How many more versions of its problems the site has, behind a "Try another" link, once solutions are out."""
    reveals: Names = Field(default=[])
    """Experiments that this guide is meant to publish, though another guide holds them back."""
    duration: Text | None = None
    """The time allowed, such as `2 hours`."""
    instructions: Text | list[Text] | None = None
    """Markdown, or a list of points, for an exam's cover or the top of a handout."""
    candidate: Annotated[Names, Field(max_length=6)] | None = None
    """What a candidate fills in on an exam's cover. Default: name and student number."""
    marks: Annotated[Real, Field(gt=0)] | None = None
    """The total that the questions' marks must add up to."""
    choose: Annotated[int, Field(ge=0)] = 0
    """How many of the optional questions count towards the total."""
    lines: Annotated[int, Field(ge=0, lt=100)] | None = None
    """The lines to write on under each question or part that does not say. 0 suits an exam with an answer book."""
    parts: Literal["(a)", "a)", "(i)", "1.", "1.1"] = "(a)"
    """How parts are numbered, shown by the first. Sub-parts are (i), or under that (a)."""


class GuideEntry(GuideSettings):
    file: Text
    """The guide's Markdown file. Its name, less `.md`, names the page and the PDF."""
    name: Text | None = None
    """Another name for the page and the PDF."""


class DeclaredBlock(Schema):
    label: Label = ""
    """The words that head it, such as `Study question`."""
    style: Literal["callout", "theorem", "proof", "margin", "plain"] | None = None
    """Default: `callout` if it has a label, and else `plain`."""
    tone: Literal["note", "tip", "important", "warning", "caution"] = "note"
    """A callout's colour."""
    numbered: bool = False
    """Whether each has a number."""
    folded: bool = False
    """Whether it starts folded on the page. If so, it is held back with the solutions."""


Guide = Annotated[GuideEntry, BeforeValidator(lambda value: {"file": value} if isinstance(value, str) else value)]


class Settings(Schema):
    title: Text
    """The course's name."""
    description: Label = ""
    """A few lines of plain text for the top of the index."""
    datasets: Section = Field(default={})
    """Datasets by name."""
    experiments: Section = Field(default={})
    """Experiments by name."""
    guides: Annotated[list[Guide], Field(min_length=1, max_length=1000)] | None = None
    """Markdown files, in order; `index.md` is the home page. Default: each experiment becomes a guide."""
    conventions: Section = Field(default={})
    """Defaults for experiments: for every kind that has the option, or under a kind's name."""
    macros: Annotated[dict[str, Label | list[Label]] | Names, _or_empty({})] = Field(default={})
    """LaTeX macros by name, with `#1`, `#2`, … for arguments; or `.tex` files that define them."""
    blocks: Annotated[dict[str, Annotated[DeclaredBlock, _or_empty({})]], _or_empty({})] = Field(default={})
    """Blocks of the course's own, by name."""
    numbered: bool = False
    """Whether the guides are numbered as chapters, and their sections, figures and equations within them."""
    bibliography: Names = Field(default=[])
    """BibTeX files, for every guide to cite."""
    citation_style: Text = "apa"
    """`apa`, `ieee`, `chicago-author-date` or another style that Typst knows; or a `.csl` file."""
    solutions: Text = "shown"
    """`shown`, `hidden` or a release date, for guides that do not say."""
    layout: Layout = "handout"
    """`handout`, `exam` or `report`, for guides that do not say."""
    timezone: Text = "UTC"
    """The zone of dates and times, such as `Europe/London`."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    """Decides everything that is random."""
    language: Annotated[str, AfterValidator(_language)] = "en"
    """The language, such as `en`, `de` or `zh-CN`, for mlreport's own words, dates and the decimal mark."""
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(lambda value: str(value).lower())] = "a4"
    """The size of PDF pages."""
