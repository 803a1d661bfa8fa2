"""The forward pass, the backward pass and the update, on terms."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.kinds.backprop.options import Options
from mlreport.working import Term, exp, given, ln, mean, named, relu, sigmoid, step, subtotal, tanh, written
from mlreport.working.symbols import derivative, indexed, symbol

Place = tuple[int, int, int]  # a weight's layer, the unit it feeds and the unit it comes from; 0 is the bias
Weights = dict[Place, Term]
FUNCTIONS = {"sigmoid": sigmoid, "tanh": tanh, "relu": relu, "linear": lambda z: z}


@dataclass
class Unit:
    layer: int
    number: int
    activation: str
    sum: Term
    output: Term
    delta: Any = None

    @property
    def complement(self) -> Term:
        """1 − a for a sigmoid. Where a rounds to 1, the equal σ(−z) keeps its digits."""
        return sigmoid(-self.sum) if self.sum > 10 else 1 - self.output

    def times_slope(self, term: Any) -> Any:
        if self.activation == "sigmoid":
            return term * self.output * self.complement
        if self.activation == "tanh":
            return term * (1 - self.output**2)
        if self.activation == "relu":
            return term * written(f"f'({symbol(self.sum.symbol).tex})", named("", step(self.sum)))
        return term


@dataclass
class Pass:
    """One example's way through the network."""

    number: int
    x: Any
    target: Any
    layers: list[list[Unit]]
    loss: Term

    @property
    def units(self) -> list[Unit]:
        return [unit for layer in self.layers for unit in layer]

    @property
    def outputs(self) -> list[Term]:
        return [unit.output for unit in self.layers[-1]]


@dataclass
class Step:
    passes: list[Pass]
    loss: Term
    gradients: Weights
    weights: Weights  # after the step


class Network:
    def __init__(self, options: Options, variant: str = "") -> None:
        self.options, self.symbols, self.variant = options, options.symbols, variant
        self.start: Weights = {}
        self.learning: list[Place] = []
        for depth, layer in enumerate(options.layers, 1):
            for j, row in enumerate(layer.weights, 1):
                bias = [(0, layer.biases[j - 1])] if layer.biases else []
                for i, value in [*enumerate(row, 1), *bias]:
                    if value == "none":
                        continue
                    name = _name(self.symbols.weight, depth, j, i) if i else _name(self.symbols.bias, depth, j)
                    self.start[depth, j, i] = given(name, value)
                    if (j, i) not in layer.frozen and (i or options.update_biases):
                        self.learning.append((depth, j, i))

    def forward(self, w: Weights, number: int) -> Pass:
        features, targets = self.options.examples[number - 1]
        x, t = given(self.symbols.input, features), given(self.symbols.target, targets)
        below, layers = list(x), []
        for depth, activation in enumerate(self.options.activations, 1):
            sums = []
            for j in range(1, len(self.options.layers[depth - 1].weights) + 1):
                z: Any = sum(w[depth, j, i] * a for i, a in enumerate(below, 1) if (depth, j, i) in w)
                z = z + self._times_bias_input(w[depth, j, 0]) if (depth, j, 0) in w else z
                sums.append(named(_name(self.symbols.sum, depth, j), z))
            outputs = exp(sums) / sum(exp(sums)) if activation == "softmax" else map(FUNCTIONS[activation], sums)
            below = [named(_name(self.symbols.activation, depth, j), a) for j, a in enumerate(outputs, 1)]
            layers.append([Unit(depth, j + 1, activation, z, below[j]) for j, z in enumerate(sums)])
        shares = [self._loss(unit, target) for unit, target in zip(layers[-1], t, strict=True)]
        shares = [share for share in shares if share is not None]
        loss = sum(map(subtotal, shares)) if len(shares) > 1 else shares[0]
        name = indexed(self.symbols.loss, [number]) if len(self.options.examples) > 1 else self.symbols.loss
        return Pass(number, x, t, layers, named(name, loss))

    def _loss(self, unit: Unit, t: Term) -> Any:
        """What one output unit adds to the loss. Terms that a target of 0 or 1 cancels are left out."""
        a = unit.output
        if self.options.loss_name != "cross_entropy":
            return Fraction(1, 2) * (a - t) ** 2 if self.options.loss_name == "half_squared" else (a - t) ** 2
        if t == 1:
            return -ln(a)
        if unit.activation == "softmax":
            return -t * ln(a) if t else None
        return -t * ln(a) - (1 - t) * ln(unit.complement) if t else -ln(unit.complement)

    def backward(self, w: Weights, done: Pass) -> None:
        """Give each unit its δ, from the output back."""
        for unit in (unit for layer in reversed(done.layers) for unit in layer):
            depth, j = unit.layer, unit.number
            if depth < len(done.layers):
                fed = [other for other in done.layers[depth] if (depth + 1, other.number, j) in w]
                onward = sum(self._weight_back(w, done, (depth + 1, other.number, j)) * other.delta for other in fed)
                delta = unit.times_slope(onward if fed else given("", 0))
            elif self.options.loss_name == "cross_entropy":
                delta = unit.output - done.target[j - 1]
            else:
                error = unit.output - done.target[j - 1]
                delta = unit.times_slope(2 * error if self.options.loss_name == "squared" else error)
            unit.delta = named(_name(self.symbols.delta, depth, j), delta)

    def _weight_back(self, w: Weights, done: Pass, place: Place) -> Term:
        """The weight that carries a δ back. It is a usual slip to take it after its own update."""
        if self.variant == "updated_weights" and place in self.learning:
            return w[place] - self.options.learning_rate * self._gradient(done, *place)
        return w[place]

    def _gradient(self, done: Pass, depth: int, j: int, i: int) -> Term:
        delta = done.layers[depth - 1][j - 1].delta
        if not i:
            return self._times_bias_input(delta)
        return delta * (done.x[i - 1] if depth == 1 else done.layers[depth - 2][i - 1].output)

    def step(self, w: Weights, numbers: list[int]) -> Step:
        """One step of gradient descent on these examples."""
        passes = [self.forward(w, number) for number in numbers]
        for done in passes:
            self.backward(w, done)
        loss, rate = self.loss(passes), given(self.symbols.rate, self.options.learning_rate)
        gradients = {}
        for place, weight in w.items():
            gradient = self._combined([self._gradient(done, *place) for done in passes])
            gradients[place] = named(derivative(loss.symbol, weight.symbol), gradient)
        moved = {place: named(w[place].symbol, w[place] - rate * gradients[place]) for place in self.learning}
        return Step(passes, loss, gradients, w | moved)

    def loss(self, passes: list[Pass]) -> Term:
        losses = [done.loss for done in passes]
        return named(self.symbols.loss, self._combined(losses)) if len(passes) > 1 else losses[0]

    def _combined(self, terms: list[Term]) -> Any:
        return mean(terms) if len(terms) > 1 and self.options.reduction == "mean" else sum(terms)

    def _times_bias_input(self, term: Term) -> Term:
        return term if self.options.bias_input == 1 else -term


def _name(letter: str, layer: int, *indices: int) -> str:
    return f"{indexed(letter.partition('^')[0], indices)}^({layer})"
