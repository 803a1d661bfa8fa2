"""The options, and the perceptron that they describe."""

from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from mlreport.by_hand import inputs
from mlreport.by_hand.inputs import positive
from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import DataOptions, Exact, Fault, Symbol
from mlreport.kinds.perceptron.multiclass import Multiclass
from mlreport.kinds.perceptron.training import Perceptron

MAX_EPOCHS, MAX_STEPS = 10_000, 250_000
MAX_CLASSES, MAX_CLASS_WEIGHTS, MAX_COMPARISON_CELLS = 10, 64, 50_000
Bias = Annotated[
    Literal["1", "-1", "none"],
    BeforeValidator(lambda text: str(text).replace("−", "-").removeprefix("+").removesuffix(".0").lower()),
    WithJsonSchema({"enum": [1, -1, "none"]}),
]


class Symbols(inputs.Symbols):
    input: Symbol = "x"
    """The inputs."""
    sum: Symbol = "s"
    """The weighted sum."""
    prediction: Symbol = "y_hat"
    """The output."""
    target: Symbol = "y"
    """The label."""


class Options(DataOptions):
    weights: list[Exact] | list[list[Exact]] | None = None
    """The starting weights, the bias's first; with more than two classes, a list for each class. Default: zeros."""
    learning_rate: Annotated[Exact, AfterValidator(positive)] = Fraction(1)
    """The size of an update."""
    epochs: Annotated[int, Field(ge=1, le=MAX_EPOCHS)] | None = None
    """This many, stopping early only after one with no mistake. Default: until then, or until the weights repeat."""
    bias: Bias = "1"
    """The constant input."""
    threshold: Exact = Fraction(0)
    """Subtracted from the sum."""
    at_zero: Literal["negative", "positive", "mistake"] = "negative"
    """What a sum of exactly zero gives. `mistake` is wrong for either label."""
    rule: Literal["error", "sign"] = "error"
    """`error` adds η(y − ŷ)x, with labels −1/+1 if the data has them and 0/1 if not. `sign` adds ηyx, with y = ±1."""
    order: Literal["cyclic", "restart"] | Annotated[list[int], Field(min_length=1)] = "cyclic"
    """`restart` ends the epoch at each update and goes back to example 1. A list gives one epoch's example numbers."""
    update: Literal["online", "batch"] = "online"
    """`batch` adds up an epoch's changes and applies them at its end, as one update."""
    tied_classes: Literal["first", "last"] = "first"
    """With more than two classes, which of those with the highest sum is predicted."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{weight: w, rate: alpha}`."""


def perceptron_of(options: Options, rows: Rows) -> Perceptron:
    constant = [] if options.bias == "none" else [Fraction(options.bias)]
    x, order = np.array([constant + row for row in rows.x], dtype=object), _order(options, len(rows.x))
    if len(rows.classes) > 2:
        _check_classes(rows, x)
        targets = [rows.classes.index(label) + 1 for label in rows.labels]
        return Multiclass(x, targets, 0, Fraction(0), options.learning_rate, order, options)
    signed = options.rule == "sign" or {meaning(label) for label in rows.classes} in ({-1}, {-1, 1})
    negative = -1 if signed else 0
    return Perceptron(
        inputs=x,
        targets=[1 if label == rows.positive else negative for label in rows.labels],
        negative=negative,
        threshold=options.threshold,
        rate=options.learning_rate,
        order=order,
        options=options,
    )


def _check_classes(rows: Rows, x: np.ndarray) -> None:
    count = len(rows.classes)
    if count > MAX_CLASSES:
        cause = f"a perceptron tells up to {MAX_CLASSES} classes apart, and `{rows.target}` has {count}"
        raise Fault(cause, "check that `target` names the right column", key=("dataset",))
    if count * x.shape[1] > MAX_CLASS_WEIGHTS or x.size * count * (count - 1) > MAX_COMPARISON_CELLS:
        cause = f"{len(x):,} examples of {x.shape[1]} inputs are too many to work through for {count} classes"
        raise Fault(cause, "use fewer examples, `features` or classes", key=("dataset",))


def _order(options: Options, count: int) -> list[int]:
    order = options.order if isinstance(options.order, list) else range(1, count + 1)
    for place, row in enumerate(order):
        if not 1 <= row <= count:
            raise Fault(f"there is no row {row}", f"rows are numbered from 1 to {count}", key=("order", place))
    if options.order == "restart" and options.update == "batch":
        cause = "a batch update comes only at the end of an epoch, so nothing restarts"
        raise Fault(cause, "remove `order`", key=("order",))
    if (options.epochs or 1) * len(order) > MAX_STEPS:
        cause = f"{options.epochs or 1:,} epochs of {len(order):,} rows pass the limit of {MAX_STEPS:,} steps"
        raise Fault(cause, "use fewer epochs", key=("epochs",))
    return [row - 1 for row in order]


def start_of(options: Options, rows: Rows) -> list[Any]:
    names = ["the bias"] * (options.bias != "none") + [f"`{name}`" for name in rows.features]
    count, zeros = len(rows.classes), [Fraction(0)] * len(names)
    if options.weights is None:
        return [zeros] * count if count > 2 else zeros
    is_nested = any(isinstance(entry, list) for entry in options.weights)
    if count > 2 and not (is_nested and len(options.weights) == count):
        hint = f"give them in the order {', '.join(rows.classes)}; or keep the examples of two classes"
        raise Fault(f"`{rows.target}` has {count} classes, so `weights` needs {count} lists", hint, key=("weights",))
    if count <= 2 and is_nested:
        raise Fault("a perceptron for two classes has one list of weights", "write one flat list", key=("weights",))
    lists: list[Any] = options.weights if is_nested else [options.weights]
    for weights in lists:
        if len(weights) != len(names):
            cause = f"`weights` has {len(weights)} numbers, and the unit needs {len(names)}"
            hint = f"give one each for {', '.join(names[:8])}{', …' * (len(names) > 8)}"
            hint += "; or set `bias: none`" * (len(weights) == len(rows.features))
            raise Fault(cause, hint, key=("weights",))
    return options.weights
