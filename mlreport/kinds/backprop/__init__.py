"""Backpropagation by hand: one forward pass, one backward pass and one step of gradient descent, on one example.

`weights` has one row for each receiving unit. Every gradient is found before any weight changes. The slope of a ReLU at
exactly 0 is taken to be 0. Cross-entropy is in nats, and over several sigmoid outputs is summed. With ReLU and linear
units the arithmetic is exact. A network may have 6 layers, with 10 inputs and 10 units in each.

Questions: `forward`, `loss`, `deltas`, `gradients`, `update`, `after`, `check`.

Result: `outputs` and `loss` before the step; `layers` (`weights`, `biases`) after it; by layer, `sums`, `activations`,
`deltas` and `gradients` (`weights`, `biases`); `outputs_after`, `loss_after`, `improved`, `inactive` (how many ReLUs
output 0), and `estimate`: the first weight's gradient by central differences.
"""

from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from mlreport.base.schema import Schema, listed
from mlreport.by_hand import inputs
from mlreport.by_hand.rounding import same
from mlreport.kinds import Context, Exact, Fault, KindOptions, Symbol
from mlreport.kinds.backprop import figures
from mlreport.kinds.backprop.passes import Net, Pass, column
from mlreport.models.network import ACTIVATIONS
from mlreport.versions import AtMost, either_sign

MAX_LAYERS, MAX_UNITS = 6, 10
NUDGE = Fraction(1, 1000)
FIGURES = (figures.network,)
VARIES = {"input": either_sign, "layers": either_sign}

Numbers = Annotated[list[Exact], BeforeValidator(listed), Field(min_length=1, max_length=MAX_UNITS)]


class Layer(Schema):
    weights: Annotated[list[Annotated[list[Exact], Field(min_length=1)]], Field(min_length=1, max_length=MAX_UNITS)]
    """A row for each unit of this layer, with a weight for each unit of the layer before."""
    biases: Numbers | None = None
    """One for each unit. Default: the layer has none."""
    activation: Literal["sigmoid", "tanh", "relu", "linear", "softmax"] | None = None
    """This layer's own. Only the last layer can be `softmax`."""


class Symbols(inputs.Symbols):
    weight: Symbol = "w"
    """The letter for weights."""


class Options(KindOptions):
    input: Numbers
    """The example's features."""
    target: Numbers
    """What each output should be."""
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
    symbols: Symbols = Symbols.model_construct()
    """The letters on the sheet, as in `{weight: theta, rate: alpha}`."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    _check_shapes(options)
    activations = [layer.activation or options.activation for layer in options.layers]
    layers = [
        (np.array(layer.weights, dtype=object), column(layer.biases or [Fraction(0)] * len(layer.weights)))
        for layer in options.layers
    ]
    net = Net(layers, list(activations), _loss(options, list(activations)))
    try:
        with np.errstate(all="raise", under="ignore"):
            return _worked(options, net)
    except (OverflowError, FloatingPointError):
        raise Fault(
            "the network's values grow too large to work with", "use smaller numbers", key=("layers",)
        ) from None


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The step helps or not alike, as many ReLUs are off, no more gradients vanish, and the loss is no harder."""
    working = result["working"]
    return {
        "outcome": result["improved"],
        "inactive units": result["inactive"],
        "sums of exactly zero": AtMost(working["kinks"]),
        "zero gradients": AtMost(working["zeros"]),
        "saturated units": AtMost(working["saturated"]),
        "loss": AtMost(max(1, result["loss"]), times=4),
    }


def _check_shapes(options: Options) -> None:
    below = len(options.input)
    for depth, layer in enumerate(options.layers):
        units, source = len(layer.weights), f"unit of layer {depth}" if depth else "input"
        for place, row in enumerate(layer.weights):
            if len(row) != below:
                cause = f"each row of layer {depth + 1} needs one weight for each {source}: {below}, not {len(row)}"
                hint = "write one row for each receiving unit, and put biases under `biases`"
                raise Fault(cause, hint, key=("layers", depth, "weights", place))
        if layer.biases and len(layer.biases) != units:
            cause = f"layer {depth + 1} needs one bias for each unit: {units}, not {len(layer.biases)}"
            raise Fault(cause, "give one for each row of `weights`", key=("layers", depth, "biases"))
        if layer.activation == "softmax" and (units == 1 or depth < len(options.layers) - 1):
            cause = "a softmax must be the last layer, and have two units or more"
            raise Fault(cause, "use `sigmoid` here", key=("layers", depth, "activation"))
        below = units
    if len(options.target) != below:
        cause = f"`target` needs one number for each output unit: {below}, not {len(options.target)}"
        raise Fault(cause, "give one for each row of the last layer's `weights`", key=("target",))


def _loss(options: Options, activations: list[str]) -> str:
    softmax = activations[-1] == "softmax"
    loss = options.loss or ("cross_entropy" if softmax else "half_squared")
    if loss != "cross_entropy":
        if softmax:
            raise Fault("a softmax is worked with cross-entropy only", "remove `loss`", key=("loss",))
        return loss
    if not softmax and activations[-1] != "sigmoid":
        cause = f"cross-entropy needs probabilities, which `{activations[-1]}` outputs are not"
        raise Fault(cause, "give the last layer `activation: sigmoid` or `softmax`", key=("loss",))
    if not all(0 <= value <= 1 for value in options.target) or (softmax and sum(options.target) != 1):
        cause = "cross-entropy needs targets from 0 to 1" + " that add up to 1" * softmax
        raise Fault(cause, "write 1 for the true class and 0 for any other", key=("target",))
    return loss


def _worked(options: Options, net: Net) -> dict[str, Any]:
    x, target = column(options.input), column(options.target)
    biased = [layer.biases is not None for layer in options.layers]
    before = net.forward(x, target)
    gradients = net.backward(before, target)
    stepped = net.stepped(gradients, options.learning_rate, [own and options.update_biases for own in biased])
    after = stepped.forward(x, target)
    up, down = (net.nudged(by).forward(x, target) for by in (NUDGE, -NUDGE))
    estimate, first = (up.loss - down.loss) / (2 * NUDGE), gradients[0][0][0, 0]
    if not all(abs(value) < 1e300 for value in (before.loss, after.loss, estimate)):
        raise OverflowError
    level = same(after.loss, before.loss)
    slopes = [
        None if name == "softmax" else _flat(ACTIVATIONS[name].slope(own) * 1)
        for name, own in zip(net.activations, before.values[1:], strict=True)
    ]
    squashed = [own or [] for name, own in zip(net.inner(), slopes, strict=True) if name in ("sigmoid", "tanh")]
    learning = [dW for dW, _ in gradients] + [d for (_, d), own in zip(gradients, biased, strict=True) if own]
    return {
        "outputs": _flat(before.values[-1]),
        "loss": before.loss,
        "layers": _layers(stepped.layers, biased),
        "sums": [_flat(own) for own in before.sums],
        "activations": [_flat(own) for own in before.values[1:]],
        "deltas": [_flat(delta) for _, delta in gradients],
        "gradients": _layers(gradients, biased),
        "outputs_after": _flat(after.values[-1]),
        "loss_after": after.loss,
        "improved": after.loss < before.loss and not level,
        "inactive": sum(z <= 0 for z in _relu_sums(net, before)),
        "estimate": estimate,
        "given": {"units": net.activations, "loss_name": net.loss, "nudge": NUDGE},
        "working": {
            "slopes": slopes,
            "losses": before.losses,
            "kinks": _relu_sums(net, before).count(0),
            "zeros": sum(int((abs(own) < 1e-12).sum()) for own in learning),
            "saturated": sum(slope < 0.01 for own in squashed for slope in own),
            "still": _layers(stepped.layers, biased) == _layers(net.layers, biased),
            "level": level,
            "up": up.loss,
            "down": down.loss,
            "agrees": abs(estimate - first) <= abs(first) / 1000 + 1e-9,
            "crossed": [z > 0 for z in _relu_sums(net, up)] != [z > 0 for z in _relu_sums(net, down)],
        },
    }


def _flat(values: np.ndarray) -> list[Any]:
    return values.ravel().tolist()


def _layers(layers: list[Any], biased: list[bool]) -> list[dict[str, Any]]:
    pairs = zip(layers, biased, strict=True)
    return [{"weights": W.tolist(), "biases": _flat(b) if own else None} for (W, b), own in pairs]


def _relu_sums(net: Net, done: Pass) -> list[Any]:
    return [z for name, own in zip(net.activations, done.sums, strict=True) if name == "relu" for z in _flat(own)]
