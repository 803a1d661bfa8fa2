"""The options, and the perceptron that they describe."""

from fractions import Fraction
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from mlreport.by_hand import inputs
from mlreport.by_hand.inputs import positive
from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import DataOptions, Exact, Fault, Symbol
from mlreport.kinds.perceptron.training import Perceptron

MAX_EPOCHS, MAX_STEPS = 10_000, 250_000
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
    weights: list[Exact] | None = None
    """The starting weights, the bias's first. Default: zeros."""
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
    """`restart` ends the epoch at each update and goes back to the first row. A list gives one epoch's row numbers."""
    update: Literal["online", "batch"] = "online"
    """`batch` adds up an epoch's changes and applies them at its end, as one update."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{weight: w, rate: alpha}`."""


def perceptron_of(options: Options, rows: Rows) -> Perceptron:
    if len(rows.classes) > 2:
        cause = f"a perceptron tells two classes apart, and `{rows.target}` has {len(rows.classes)}"
        hint = "keep the examples of two classes, or check that `target` names the right column"
        raise Fault(cause, hint, key=("dataset",))
    signed = options.rule == "sign" or {meaning(label) for label in rows.classes} in ({-1}, {-1, 1})
    negative = -1 if signed else 0
    constant = [] if options.bias == "none" else [Fraction(options.bias)]
    return Perceptron(
        inputs=np.array([constant + row for row in rows.x], dtype=object),
        targets=[1 if label == rows.positive else negative for label in rows.labels],
        negative=negative,
        threshold=options.threshold,
        rate=options.learning_rate,
        order=_order(options, len(rows.x)),
        options=options,
    )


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


def start_of(options: Options, rows: Rows) -> list[Fraction]:
    names = ["the bias"] * (options.bias != "none") + [f"`{name}`" for name in rows.features]
    if options.weights is None:
        return [Fraction(0)] * len(names)
    if len(options.weights) != len(names):
        cause = f"`weights` has {len(options.weights)} numbers, and the unit needs {len(names)}"
        hint = f"give one each for {', '.join(names[:8])}{', …' * (len(names) > 8)}"
        hint += "; or set `bias: none`" * (len(options.weights) == len(rows.features))
        raise Fault(cause, hint, key=("weights",))
    return options.weights
