"""Whether a model suffers from bias, variance, both or neither, on what evidence, and what each remedy achieves.

Give a `dataset` and a `model`; or `train_error`, `validation_error` and `target_error`, as an exam question does. The
validation error is divided into irreducible error, bias² and variance, and a part is high if it is more than a fifth.
The irreducible error is `target_error`, or else the error of a generator's true function, or else an estimate from
reference models. Classes are judged by the Brier score, or by the misclassification rate if there is a `target_error`
or the model gives no probabilities. The test set of a `split` column is never used. Errors are measured on at most
10,000 examples, though the model trains on all. The docs on diagnosis give the method and its measured accuracy.
"""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from mlreport.base.schema import exact
from mlreport.evaluation.curves import curves
from mlreport.evaluation.notation import Symbols
from mlreport.evaluation.residuals import residual_plots
from mlreport.kinds import Context, Fault, KindOptions, Names
from mlreport.kinds.diagnose import figures, typed
from mlreport.kinds.diagnose.result import Diagnosis
from mlreport.kinds.diagnose.typed import lesson, redraw
from mlreport.models.specs import Model, Task
from mlreport.models.vary import Values

__all__ = ["FIGURES", "VARIES", "Options", "lesson", "redraw", "solve"]
FIGURES = (figures.changes, curves, residual_plots)


def _error(typed: object) -> Fraction:
    text = str(typed).strip()
    error = exact(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if error < 0:
        raise ValueError("should be 0 or more")
    return error


Error = Annotated[Fraction, PlainValidator(_error), WithJsonSchema({"type": ["number", "string"]})]


class Options(KindOptions):
    dataset: str | None = None
    """The name of a dataset."""
    model: Model | None = None
    """The model to diagnose: a name such as `linear`, or a mapping such as `{name: knn, k: 3}`."""
    task: Task | None = None
    """Whether the target holds amounts or classes. Default: what the model or else the target implies."""
    cost: Literal["mse", "half_mse"] = "mse"
    """The error for regression: the mean squared error, or half of it."""
    folds: Annotated[int, Field(ge=2)] | Literal["loo"] | None = None
    """The number of folds of cross-validation, up to 20. Default: 10, or fewer for large data or a costly model."""
    spare_features: Names | None = None
    """The columns left out of `features` that the model could be given. Default: all that do not leak."""
    vary: dict[str, Values] | None = None
    """Options to try as remedies, as in `{n_estimators: [50, 200]}`. Default: an estimator's usual ones."""
    train_error: Error | None = None
    """The training error, as 0.15 or 15%, in place of a dataset and a model."""
    validation_error: Error | None = None
    """The validation error that goes with `train_error`."""
    target_error: Error | None = None
    """The irreducible error, such as a human's. With a dataset of classes, it is a misclassification rate."""
    tolerance: Error | None = None
    """Bias or variance of no more than this is never high. Default: 1% for typed error rates, and else next to 0."""
    percent: bool = False
    """Whether typed figures are shown as percentages. Default: if any is typed as one."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{validation_error: J_val}`."""

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, raw: Any) -> Any:
        signed = isinstance(raw, dict) and any(str(raw.get(name)).strip().endswith("%") for name in typed.ERRORS)
        return {"percent": True} | raw if signed else raw


def VARIES(options: Options) -> tuple[str, ...]:
    return () if options.dataset else typed.ERRORS


def solve(options: Options, context: Context) -> Diagnosis:
    errors = [name for name in typed.ERRORS[:2] if getattr(options, name) is not None]
    fitting = [
        name
        for name in ("dataset", "model", "task", "cost", "folds", "spare_features", "vary")
        if name in context.written
    ]
    if errors and fitting:
        hint = "give a `dataset` and a `model`, or the three typed errors, but not both"
        raise Fault(f"`{errors[0]}` does not go with `{fitting[0]}`", hint, key=(errors[0],))
    for name in typed.ERRORS if errors else ("dataset", "model"):
        if getattr(options, name) is None:
            hint = "give a `dataset` and a `model`, or `train_error`, `validation_error` and `target_error`"
            raise Fault(f"`{name}` is missing", "add it: 0 if no error need remain" if "target" in name else hint)
    if "percent" in context.written and not errors:
        raise Fault("`percent` applies only to typed errors", "remove it", key=("percent",))
    if errors:
        return typed.diagnose(options)
    from mlreport.kinds.diagnose import measured

    return measured.diagnose(options, context)
