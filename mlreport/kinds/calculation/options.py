"""What a lecturer writes."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mlreport.base.faults import Fault
from mlreport.kinds import Exact, KindOptions, Label, Schema
from mlreport.maths.latex import to_mathml
from mlreport.working.symbols import NAME

MOST_STEPS, MOST_ROUNDS, MOST_SLIPS = 60, 1000, 20
MATHS = re.compile(r"(?<![\\$])\$([^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)")


def _as_text(value: Any) -> Any:
    """YAML reads the formula `[a, b]` as a list."""
    if isinstance(value, list) and all(isinstance(item, str | list) for item in value):
        return f"[{', '.join(map(str, map(_as_text, value)))}]"
    return value


def _check_latex(latex: str) -> None:
    try:
        to_mathml(latex, False, {})
    except Fault as fault:
        raise ValueError(f"cannot be set: {fault.cause}") from None


def _symbol(text: str) -> str:
    latex = text.strip().strip("$")
    if not latex or len(latex) > 200:
        raise ValueError("should be a name such as y_hat, or a short piece of LaTeX")
    if not NAME.fullmatch(latex):
        _check_latex(latex)
    return latex


def _wording(text: str) -> str:
    for latex in MATHS.findall(text):
        _check_latex(latex)
    return text


def _short_for(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {key: value})


FormulaText = Annotated[Label, BeforeValidator(_as_text)]
Ends = Annotated[list[FormulaText], Field(min_length=2, max_length=2)]


class Asked(Schema):
    ask: Annotated[Label, AfterValidator(_wording)] | None = None
    """The question, in place of the formula. It may hold maths between dollar signs."""
    marks: Annotated[float, Field(gt=0, lt=1000, multiple_of=0.25)] | None = None
    """What the question is worth."""


class Step(Asked):
    formula: FormulaText | None = Field(default=None, alias="is")
    """The step's formula."""
    solve: Label | None = None
    """An equation in the step's own name."""
    between: Ends | None = None
    """The range in which the equation has one solution."""
    show_formula: bool = False
    """Whether the question sheet gives the formula as well as `ask`."""

    @model_validator(mode="after")
    def _is_one_sort(self) -> "Step":
        if (self.formula is None) == (self.solve is None):
            raise ValueError("needs either `is` with a formula, or `solve` with an equation")
        if (self.solve is None) != (self.between is None):
            raise ValueError("needs `solve` and `between` together, as in `{solve: 2*x = 9, between: [0, 10]}`")
        return self


class Repeat(Asked):
    times: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    """How many rounds there are."""


class Plot(Schema):
    y: Annotated[list[Label], BeforeValidator(lambda y: y if isinstance(y, list) else [y]), Field(min_length=1)]
    """A formula, or several."""
    x: Label | None = None
    """The name that varies along the axis. Default: the round."""
    between: Ends | None = None
    """The range of `x`."""

    @model_validator(mode="after")
    def _has_range(self) -> "Plot":
        if (self.x is None) != (self.between is None):
            raise ValueError("needs `x` and `between` together, as in `{y: J, x: w, between: [0, 4]}`")
        return self


class Slip(Schema):
    say: Label
    """What a student who makes it is told."""
    steps: dict[str, Annotated[Step, _short_for("is")]] = Field(default={})
    """Wrong formulas, by the name of their step."""
    given: dict[str, Exact | list[Exact] | list[list[Exact]]] = Field(default={})
    """Wrong values, by the name of their given."""


class Options(KindOptions):
    given: dict[str, Exact | list[Exact] | list[list[Exact]]] = Field(default={})
    """Numbers, lists and matrices, by name."""
    dataset: str | None = None
    """The name of a dataset, each of whose columns is a given."""
    steps: Annotated[dict[str, Annotated[Step, _short_for("is")]], Field(min_length=1, max_length=MOST_STEPS)]
    """Formulas by name, in order. A step may be a mapping with `is`, or `solve` and `between`; and with `ask`, `marks`
    and `show_formula`."""
    repeat: Annotated[Repeat, _short_for("times")] | None = None
    """How many rounds of the steps to run, with `t` counting them; or a mapping with `times`, `ask` and `marks`."""
    plot: Annotated[Plot, _short_for("y")] | None = None
    """Formulas to plot against the round; or a function, as `{y: J, x: w, between: [0, 4]}`."""
    slips: Annotated[list[Slip], Field(max_length=MOST_SLIPS)] = Field(default=[])
    """Usual mistakes, each with what to `say` and the `steps` or `given` that it gets wrong."""
    symbols: dict[str, Annotated[Label, AfterValidator(_symbol)]] = Field(default={})
    """How to print a given or a step: another name, such as `y_hat`, or LaTeX."""
