"""One row through a network and back: in fractions, until a sigmoid, tanh or softmax unit brings in floats."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.models import network
from mlreport.models.units import cross_entropy


@dataclass
class Pass:
    values: list[np.ndarray]
    """The input, then each layer's output, as columns."""
    sums: list[np.ndarray]
    losses: list[Any]
    """What each output unit adds to the loss."""

    @property
    def loss(self) -> Any:
        return sum(self.losses)


@dataclass(frozen=True)
class Net:
    layers: list[network.Layer]
    activations: list[str]
    loss: str

    def forward(self, x: np.ndarray, target: np.ndarray) -> Pass:
        values = network.forward(self.layers, self.inner(), x)
        sums = [W @ below + b for (W, b), below in zip(self.layers, values, strict=False)]
        if self.loss != "cross_entropy":
            half = Fraction(1, 2) if self.loss == "half_squared" else 1
            return Pass(values, sums, [half * error**2 for error in (values[-1] - target)[:, 0].tolist()])
        scores, wanted = sums[-1].astype(float), target.astype(float)
        if self.activations[-1] == "softmax":  # −t ln a for each unit, taking each in turn to be the true class
            each = np.eye(len(scores))[:, :, None]
            surprises, chances = cross_entropy(np.broadcast_to(scores, each.shape), each)
            return Pass([*values[:-1], chances[0]], sums, (surprises[:, 0] * wanted)[:, 0].tolist())
        losses, chances = cross_entropy(scores[:, None], wanted[:, None])
        return Pass([*values[:-1], chances[:, 0]], sums, losses.ravel().tolist())

    def backward(self, done: Pass, target: np.ndarray) -> list[network.Layer]:
        """Each layer's gradients for its weights, and its δ."""
        slope = (done.values[-1] - target) * (2 if self.loss == "squared" else 1)
        return network.backward(self.layers, self.inner(), done.values, slope)

    def stepped(self, gradients: list[network.Layer], rate: Fraction, biases: list[bool]) -> "Net":
        steps = zip(self.layers, gradients, biases, strict=True)
        return replace(
            self, layers=[(W - rate * dW, b - rate * db if moves else b) for (W, b), (dW, db), moves in steps]
        )

    def nudged(self, by: Fraction) -> "Net":
        """With its first weight changed."""
        W, b = self.layers[0]
        W = W.copy()
        W[0, 0] += by
        return replace(self, layers=[(W, b), *self.layers[1:]])

    def inner(self) -> list[str]:
        """Cross-entropy takes the last sums as they are: its slope in them is a − t."""
        return [*self.activations[:-1], "linear"] if self.loss == "cross_entropy" else self.activations


def column(values: list[Fraction]) -> np.ndarray:
    return np.array(values, dtype=object)[:, None]
