"""The options, and the checks that they describe a network."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from mlreport.base.schema import Schema, listed
from mlreport.by_hand import inputs
from mlreport.kinds import Exact, Fault, KindOptions, Symbol

MAX_LAYERS, MAX_UNITS, MAX_EXAMPLES = 6, 10, 8
Numbers = Annotated[list[Exact], BeforeValidator(listed), Field(min_length=1, max_length=MAX_UNITS)]
Examples = Annotated[list[Numbers], Field(min_length=1, max_length=MAX_EXAMPLES)]
Incoming = Annotated[list[Exact | Literal["none"]], Field(min_length=1)]


class Layer(Schema):
    weights: Annotated[list[Incoming], Field(min_length=1, max_length=MAX_UNITS)]
    """A row for each unit, with a weight for each unit of the layer before, or `none` for no connection."""
    biases: Numbers | None = None
    """One for each unit. Default: the layer has none."""
    activation: Literal["sigmoid", "tanh", "relu", "linear", "softmax"] | None = None
    """This layer's own. Only the last layer can be `softmax`."""
    frozen: list[tuple[int, int]] = Field(default_factory=list)
    """Weights that are not updated, each as [row, column], counted from 1. Column 0 is the bias."""


class Symbols(inputs.Symbols):
    weight: Symbol = "w"
    """The weights."""
    bias: Symbol = "b"
    """The biases."""
    input: Symbol = "x"
    """The inputs."""
    sum: Symbol = "z"
    """A unit's weighted sum."""
    activation: Symbol = "a"
    """A unit's output."""
    delta: Symbol = "delta"
    """The derivative of the loss by a unit's sum."""
    target: Symbol = "t"
    """The targets."""
    loss: Symbol = "E"
    """The loss."""


class Options(KindOptions):
    input: Numbers | Examples
    """The example's features, or a list of them for each of several examples."""
    target: Numbers | Examples
    """What each output should be; with several examples, an entry for each."""
    layers: Annotated[list[Layer], Field(min_length=1, max_length=MAX_LAYERS)]
    """From the first hidden layer to the output."""
    activation: Literal["sigmoid", "tanh", "relu", "linear"] = "sigmoid"
    """For layers that name none."""
    loss: Literal["half_squared", "squared", "cross_entropy"] | None = None
    """½Σe², Σe², or cross-entropy. Default: `half_squared`, or `cross_entropy` after a softmax."""
    learning_rate: Annotated[Exact, AfterValidator(inputs.positive)] = Fraction(1)
    """The size of the step."""
    update_biases: bool = True
    """Whether the step changes the biases too."""
    bias_input: Annotated[Literal[1, -1], BeforeValidator(lambda text: {"1": 1, "-1": -1}.get(text, text))] = 1
    """The constant that a bias multiplies."""
    update: Literal["batch", "online"] = "batch"
    """With several examples: one step from them all, or a step after each."""
    reduction: Literal["mean", "sum"] = "mean"
    """How the losses of several examples are combined."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{weight: theta, rate: alpha}`."""

    @property
    def examples(self) -> list[tuple[Any, Any]]:
        """Each example's input and target."""
        several = isinstance(self.input[0], list)
        xs = self.input if several else [self.input]
        ts = self.target if isinstance(self.target[0], list) or len(xs) > 1 else [self.target]
        if len(ts) != len(xs):
            cause = f"`target` needs an entry for each example in `input`: {len(xs)}, not {len(ts)}"
            raise Fault(cause, "write both as lists of lists, one for each example", key=("target",))
        return [(x, t if isinstance(t, list) else [t]) for x, t in zip(xs, ts, strict=True)]

    @property
    def activations(self) -> list[str]:
        return [layer.activation or self.activation for layer in self.layers]

    @property
    def loss_name(self) -> str:
        return self.loss or ("cross_entropy" if self.activations[-1] == "softmax" else "half_squared")


def check_shapes(options: Options) -> None:
    below = len(options.examples[0][0])
    if any(len(x) != below for x, _ in options.examples):
        raise Fault("the examples have different numbers of features", f"give each {below}", key=("input",))
    for depth, layer in enumerate(options.layers):
        units, source = len(layer.weights), f"unit of layer {depth}" if depth else "input"
        for place, row in enumerate(layer.weights):
            key = ("layers", depth, "weights", place)
            if len(row) != below:
                cause = f"each row of layer {depth + 1} needs one weight for each {source}: {below}, not {len(row)}"
                raise Fault(cause, "write one row for each receiving unit, and put biases under `biases`", key=key)
            if set(row) == {"none"}:
                raise Fault("nothing is connected to this unit", "give it a weight, or remove it", key=key)
        if layer.biases and len(layer.biases) != units:
            cause = f"layer {depth + 1} needs one bias for each unit: {units}, not {len(layer.biases)}"
            raise Fault(cause, "give one for each row of `weights`", key=("layers", depth, "biases"))
        if layer.activation == "softmax" and (units == 1 or depth < len(options.layers) - 1):
            cause = "a softmax must be the last layer, and have two units or more"
            raise Fault(cause, "use `sigmoid` here", key=("layers", depth, "activation"))
        for j, i in layer.frozen:
            if not (1 <= j <= units and (not layer.biases) <= i <= below):
                hint = "write [row, column], counted from 1"
                raise Fault(f"this layer has no weight at [{j}, {i}]", hint, key=("layers", depth, "frozen"))
        below = units
    for _, target in options.examples:
        if len(target) != below:
            cause = f"`target` needs one number for each output unit: {below}, not {len(target)}"
            raise Fault(cause, "give one for each row of the last layer's `weights`", key=("target",))


def check_loss(options: Options) -> None:
    last = options.activations[-1]
    if options.loss_name != "cross_entropy":
        if last == "softmax":
            raise Fault("a softmax is worked with cross-entropy only", "remove `loss`", key=("loss",))
        return
    if last not in ("sigmoid", "softmax"):
        cause = f"cross-entropy needs probabilities, which `{last}` outputs are not"
        raise Fault(cause, "give the last layer `activation: sigmoid` or `softmax`", key=("loss",))
    for _, target in options.examples:
        if not all(0 <= value <= 1 for value in target) or (last == "softmax" and sum(target) != 1):
            cause = "cross-entropy needs targets from 0 to 1" + " that add up to 1" * (last == "softmax")
            raise Fault(cause, "write 1 for the true class and 0 for any other", key=("target",))
