"""The three ways to give a classifier's predictions, and which options go with each."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from mlreport.base.faults import raise_all
from mlreport.by_hand.inputs import positive as above_zero
from mlreport.evaluation.dividing import PositiveSize
from mlreport.kinds import Exact, Fault, KindOptions, Label, Schema, Symbol
from mlreport.models.specs import Model, Task

Labels = Annotated[list[Annotated[Label, Field(min_length=1)]], Field(min_length=1)]
Count = Annotated[int, Field(ge=0, le=10**12)]
FORMS = {
    "matrix": {"matrix", "matrix_rows", "classes"},
    "actual": {"actual", "predicted", "scores", "threshold", "classes", "dataset"},
    "model": {"model", "dataset", "test_size", "threshold"},
}


class Symbols(Schema):
    examples: Symbol = "m"
    """The number of examples."""
    precision: Symbol = "P"
    """Precision."""
    recall: Symbol = "R"
    """Recall."""
    beta: Symbol = "beta"
    """The weight of recall in Fβ."""


class Options(KindOptions):
    dataset: str | None = None
    """The examples to fit `model` to, or the table whose columns `actual`, `predicted` and `scores` name."""
    model: Model | None = None
    """A classifier to fit, and to score on examples that it has not seen."""
    task: Task | None = None
    """With `model`, the target is always taken as classes, so this may be left out."""
    test_size: PositiveSize = 0.2
    """With `model`: the share of the examples to hold out, or from 1 on their number. A `split` column replaces it."""
    actual: Labels | Label | None = None
    """The true classes: a list, or the name of a column."""
    predicted: Labels | Label | None = None
    """The predicted classes: a list, or the name of a column."""
    scores: Annotated[list[Exact], Field(min_length=1)] | Label | None = None
    """Scores that are higher for the positive class: a list, or the name of a column."""
    matrix: Annotated[list[list[Count]], Field(min_length=2, max_length=100)] | None = None
    """A confusion matrix, as a list of rows of counts."""
    matrix_rows: Literal["actual", "predicted"] = "actual"
    """What the rows of `matrix` stand for. Every matrix on the sheet is laid out in this way."""
    give_matrix: bool = True
    """For a model, or over 30 examples: whether the sheet gives the counts. If not, it asks about method."""
    classes: Labels | None = None
    """The classes, in the order of the matrix. Default: A, B, … for a `matrix`, and otherwise the labels, sorted."""
    positive: Label | None = None
    """The positive class. Default: the dataset's; 1, true or yes in such a pair; or the rarer of two."""
    threshold: Exact = Fraction(1, 2)
    """The least score that is predicted positive."""
    beta: Annotated[Exact, AfterValidator(above_zero)] = Fraction(1)
    """How many times as much recall matters as precision. Other than 1, it adds Fβ to the sheet."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


def form_of(options: Options, written: frozenset[str]) -> str:
    """Which of `FORMS` the experiment takes. Of its `written` options, each must belong to that form."""
    given = [form for form in FORMS if getattr(options, form) is not None]
    if not given:
        hint = "give a `dataset` and `model`; or `actual` with `predicted` or `scores`; or a `matrix`"
        raise Fault("there are no predictions to score", hint)
    if "task" in written and options.task == "regression":
        raise Fault("these metrics are for classes", "remove `task`, or use the kind `holdout`", key=("task",))
    form = next((form for form in given if form in written), given[0])
    raise_all(
        Fault(f"`{name}` does not go with `{form}`", "remove one of them", key=(name,))
        for name in sorted(written & set().union(*FORMS.values()) - FORMS[form] - {"matrix_rows"})
    )
    return form
