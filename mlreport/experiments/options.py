"""The options that every experiment has, and what a kind is handed besides its options."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mlreport.base.faults import Fault, under
from mlreport.base.files import Files
from mlreport.base.schema import Exact, Label, Names, Schema, listed
from mlreport.working.symbols import NAME, greek_letter

if TYPE_CHECKING:
    from mlreport.data.dataset import Dataset


def _word(text: str) -> str:
    if not re.fullmatch(r"[^\W\d_]([\w '’-]{0,38}[^\W_])?", text):
        raise ValueError("should be a word or a few words")
    return text


def _letter(text: str) -> str:
    letter = greek_letter(text.strip("\\$"))
    if len(letter) != 1 or not letter.isalpha():
        raise ValueError("should be one letter, or the name of a Greek one such as theta")
    return letter


def _symbol(text: str) -> str:
    name = greek_letter(text.strip("\\$"))
    if len(name) > 40 or not NAME.fullmatch(name):
        raise ValueError("should be a letter or a name, such as w, theta, y_hat or J_train")
    return name


Letter = Annotated[str, AfterValidator(_letter)]
Symbol = Annotated[str, AfterValidator(_symbol)]
Word = Annotated[str, AfterValidator(_word)]


class Range(Schema):
    start: Exact = Field(alias="from")
    """The least value."""
    to: Exact
    """The greatest value."""
    step: Exact | None = None
    """The gap between values. Default: like the original's."""

    @model_validator(mode="after")
    def _rises(self) -> "Range":
        if self.to < self.start or (self.step is not None and self.step <= 0):
            raise ValueError("needs a `to` that is not below `from`, and a `step` above 0")
        return self


def _by_name(value: object) -> object:
    names = listed(value)
    return dict.fromkeys(map(str, names), "any") if isinstance(names, list) else value


Choices = Range | Annotated[list[Label], Field(min_length=1)] | Literal["any"]


class VersionOptions(Schema):
    vary: Annotated[dict[str, Choices], BeforeValidator(_by_name)] | None = None
    """The options, columns or `rows` that vary, each with a range, a list of values or `any`. Default: the kind's."""
    where: dict[str, Any] = Field(default={})
    """Conditions on every version's result, written as for `expect`."""


class KindOptions(Schema):
    kind: str
    """The kind of problem."""
    title: Label | None = None
    """The title of its guide, in a course without `guides`."""
    questions: Names | None = None
    """Which of the kind's questions to ask, by name and in order. Default: all."""
    multiple_choice: Annotated[bool | Names, Field(union_mode="left_to_right")] = False
    """Whether numeric answers are asked as multiple choice; or the questions in which they are."""
    numbers: Literal["auto", "decimals", "fractions"] = "auto"
    """How exact numbers are shown. `auto` gives 0.25 but 1/3."""
    digits: Annotated[int, Field(ge=1, le=12)] = 4
    """Significant digits of a rounded number."""
    vocabulary: dict[Word, Word] = Field(default={})
    """The course's own words for mlreport's, as in `{example: instance, feature: attribute}`."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    """Decides this experiment's splits and other random choices. Default: the course's."""
    expect: dict[str, Any] = Field(default={})
    """Values that the result must hold, or the build fails."""
    versions: VersionOptions = VersionOptions.model_construct()
    """How students' own versions are drawn, for `sheets` and `export`."""


class DataOptions(KindOptions):
    dataset: str
    """The name of a dataset."""


@dataclass
class Context:
    files: Files
    seed: int
    course_seed: int
    datasets: dict[str, Any]
    written: frozenset[str]  # the options that the experiment itself gives, as against conventions
    job: Any = None  # the experiment as it was typed
    variant: str = ""  # the name of a wrong rule to follow, from the kind's list of slips

    @cached_property
    def dataset(self) -> "Dataset":
        """The experiment's dataset, read on first use."""
        from mlreport.data.dataset import load
        from mlreport.data.spec import IN_MEMORY

        if not self.datasets:
            raise Fault("this experiment needs a dataset", "add `dataset: NAME`")
        [(name, raw)] = self.datasets.items()
        data = None
        if isinstance(raw, dict) and IN_MEMORY in raw:
            raw = dict(raw)
            data = raw.pop(IN_MEMORY)
        with under("/", "datasets", name):
            return load(name, raw, self.files, self.course_seed, data)
