"""Backpropagation by hand: the forward pass, the backward pass and gradient descent, on one example or a few.

Every gradient is found before any weight changes. The slope of a ReLU at exactly 0 is taken to be 0. Cross-entropy is
in nats, and over several sigmoid outputs is summed. With ReLU and linear units the arithmetic is exact. A network may
have 6 layers, with 10 inputs and 10 units in each, and learn from 8 examples.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.kinds import Context, Fault
from mlreport.kinds.backprop import figures
from mlreport.kinds.backprop.options import Options, check_loss, check_shapes
from mlreport.kinds.backprop.passes import Network, Pass, Place, Step, Weights
from mlreport.versions import AtMost, Sampler, either_sign
from mlreport.working import Term, given, named
from mlreport.working.arithmetic import Undefined
from mlreport.working.symbols import symbol

NUDGE = Fraction(1, 1000)
FIGURES = (figures.network,)


@dataclass
class Parameters:
    weights: list[list[Term | None]]
    """A row for each unit. Undefined where there is no connection."""
    biases: list[Term] | None
    """Undefined if the layer has none."""


@dataclass
class Working:
    steps: list[Step]
    learning: list[Place]
    checked: Place  # the weight whose gradient is checked
    after: list[Pass]
    still: bool  # no weight has moved
    kinks: int  # ReLUs whose sum is exactly 0
    saturated: int
    agrees: bool  # the estimate, with the gradient
    crossed: bool  # a ReLU switches between the two nudged weights


@dataclass
class Result:
    outputs: list[Term]
    """The network's outputs for the first example, with the starting weights."""
    loss: Term
    """The loss over all the examples, with the starting weights."""
    layers: list[Parameters]
    """The weights after the last step."""
    sums: list[list[Term]]
    """The first example's weighted sums, by layer."""
    activations: list[list[Term]]
    """Its units' outputs, by layer."""
    deltas: list[list[Term]]
    """The derivatives of its loss by those sums."""
    gradients: list[Parameters]
    """The gradient in the first step, by layer."""
    outputs_after: list[Term]
    """The outputs for the first example, with the final weights."""
    loss_after: Term
    """The loss over all the examples, with the final weights."""
    improved: bool
    """Whether the loss fell."""
    inactive: int
    """How many times a ReLU outputs 0 in the first step."""
    estimate: Term
    """The first weight's gradient, by central differences."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    check_shapes(options)
    check_loss(options)
    too_large = Fault("the network's values grow too large to work with", "use smaller numbers", key=("layers",))
    try:
        result = _trained(options, context.variant)
    except Undefined:
        raise too_large from None
    if max(result.loss, result.loss_after, abs(result.estimate)) > 1e300:
        raise too_large
    return result


def _other_weights(layers: list[Any], sampler: Sampler) -> list[Any]:
    """The same places stay frozen."""
    fresh = either_sign([layer | {"frozen": None} for layer in layers], sampler)
    return [new | {"frozen": old["frozen"]} for new, old in zip(fresh, layers, strict=True)]


VARIES = {"input": either_sign, "layers": _other_weights}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The step helps or not alike, as many ReLUs are off, no more gradients vanish, and the loss is no harder."""
    working = result["working"]
    return {
        "outcome": result["improved"],
        "inactive units": result["inactive"],
        "sums of exactly zero": AtMost(working.kinks),
        "zero gradients": AtMost(sum(abs(slope.value) < 1e-12 for slope in working.steps[0].gradients.values())),
        "saturated units": AtMost(working.saturated),
        "loss": AtMost(max(1, result["loss"]), times=4),
    }


def _trained(options: Options, variant: str) -> Result:
    network, everyone = Network(options, variant), list(range(1, len(options.examples) + 1))
    if not network.learning:
        raise Fault("every weight is frozen", "leave at least one to be updated", key=("layers",))
    batches = [everyone] if options.update == "batch" else [[number] for number in everyone]
    steps: list[Step] = []
    for batch in batches:
        steps.append(network.step(steps[-1].weights if steps else network.start, batch))
    first, final, example = steps[0], steps[-1].weights, steps[0].passes[0]
    before = first.passes + [network.forward(network.start, number) for number in everyone[len(first.passes) :]]
    after = [network.forward(final, number) for number in everyone]

    checked, h = network.learning[0], given("h", NUDGE)
    up, down = (
        [network.forward(network.start | {checked: network.start[checked] + by}, number) for number in batches[0]]
        for by in (h, -h)
    )
    letter = symbol(options.symbols.loss).tex
    estimate = (named(f"{{{letter}}}_+", network.loss(up)) - named(f"{{{letter}}}_-", network.loss(down))) / (2 * h)
    squashing = [unit for done in first.passes for unit in done.units if unit.activation in ("sigmoid", "tanh")]
    if options.loss_name == "cross_entropy":  # the output layer's slopes cancel
        squashing = [unit for unit in squashing if unit.layer < len(options.layers)]
    return Result(
        outputs=example.outputs,
        loss=network.loss(before),
        layers=_by_layer(final, options),
        sums=[[unit.sum for unit in layer] for layer in example.layers],
        activations=[[unit.output for unit in layer] for layer in example.layers],
        deltas=[[unit.delta for unit in layer] for layer in example.layers],
        gradients=_by_layer(first.gradients, options),
        outputs_after=after[0].outputs,
        loss_after=network.loss(after),
        improved=network.loss(after) < network.loss(before),
        inactive=sum(z <= 0 for z in _relu_sums(first.passes)),
        estimate=estimate,
        given={
            "units": options.activations,
            "loss_name": options.loss_name,
            "nudge": NUDGE,
            "examples": options.examples,
            "sizes": [len(example.x), *map(len, example.layers)],
            "places": [(unit.layer, unit.number) for unit in example.units],
            "frozen": [w.symbol for at, w in network.start.items() if at[1:] in options.layers[at[0] - 1].frozen],
        },
        working=Working(
            steps,
            network.learning,
            checked,
            after,
            still=final == network.start,
            kinks=_relu_sums(first.passes).count(0),
            saturated=sum(unit.times_slope(1) < 0.01 for unit in squashing),
            agrees=abs(estimate - first.gradients[checked]) <= abs(first.gradients[checked]) / 1000 + 1e-9,
            crossed=[z > 0 for z in _relu_sums(up)] != [z > 0 for z in _relu_sums(down)],
        ),
    )


def _by_layer(terms: Weights, options: Options) -> list[Parameters]:
    return [
        Parameters(
            [[terms.get((depth, j, i + 1)) for i in range(len(row))] for j, row in enumerate(layer.weights, 1)],
            [terms[depth, j + 1, 0] for j in range(len(layer.biases))] if layer.biases else None,
        )
        for depth, layer in enumerate(options.layers, 1)
    ]


def _relu_sums(passes: list[Pass]) -> list[Any]:
    return [unit.sum for done in passes for unit in done.units if unit.activation == "relu"]
