"""A multilayer network. `forward` and `backward` take one network or a stack of them, in floats or `Fraction`s."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mlreport.models.batch import Batch, Outcome, uniform
from mlreport.models.lbfgs import minimise
from mlreport.models.specs import Network
from mlreport.models.units import cross_entropy, output_rows, sigmoid, softmax

Layer = tuple[np.ndarray, np.ndarray]
"""Weights (…, units, inputs) and biases (…, units, 1)."""


class Activation(NamedTuple):
    value: Callable[[np.ndarray], np.ndarray]
    slope: Callable[[np.ndarray], np.ndarray]
    """The derivative, from the unit's output."""


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda a: a * (1 - a)),
    "tanh": Activation(lambda z: np.tanh(np.asarray(z, dtype=float)), lambda a: 1 - a * a),
    "relu": Activation(lambda z: np.maximum(z, 0), lambda a: a > 0),
    "linear": Activation(lambda z: z, lambda a: np.ones_like(a)),
}


def forward(layers: Sequence[Layer], activations: Sequence[str], X: np.ndarray) -> list[np.ndarray]:
    """The input (…, features, rows), then the output of each layer."""
    outputs = [X]
    for (W, b), name in zip(layers, activations, strict=True):
        sums = _times(W, outputs[-1])
        sums += b
        outputs.append(ACTIVATIONS[name].value(sums))
    return outputs


def backward(
    layers: Sequence[Layer], activations: Sequence[str], outputs: Sequence[np.ndarray], slope: np.ndarray
) -> list[Layer]:
    """The gradient for each layer's weights and biases, given the loss's slope in the last output.

    With a single row, the gradient for a bias is that unit's δ.
    """
    gradients = []
    for depth in reversed(range(len(layers))):
        delta = slope * ACTIVATIONS[activations[depth]].slope(outputs[depth + 1])
        gradients.append((delta @ outputs[depth].mT, delta.sum(axis=-1, keepdims=True)))
        if depth:
            slope = _times(layers[depth][0].mT, delta)
    return gradients[::-1]


def _times(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """A @ B. numpy's matrix product is slow when there is nothing to add up."""
    return A * B if A.shape[-1] == 1 else A @ B


def fit(models: Sequence[Network], batch: Batch) -> list[Outcome]:
    """Minimise (Σ loss + λ‖W‖²/2)/m for every λ together. The loss is cross-entropy, or ½e² on a standardised y."""
    mean, spread = batch.scale(batch.X)
    X = (batch.X - mean) / spread
    centre, unit = batch.scale(batch.Y)
    Y = output_rows(batch.Y) if batch.classes else (batch.Y - centre) / unit
    shapes = list(pairwise([X.shape[1], *models[0].widths, Y.shape[1]]))
    activations = [*[models[0].activation] * (len(shapes) - 1), "linear"]
    # Weights start within Glorot's bound, ±√(6 / (inputs + units)).
    bounds = np.concatenate([np.full((i + 1) * units, (6 / (i + units)) ** 0.5) for i, units in shapes])
    penalised = np.concatenate([np.arange((i + 1) * units) < i * units for i, units in shapes])

    def cost(
        flat: np.ndarray, X: np.ndarray, Y: np.ndarray, share: np.ndarray, penalty: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        layers = _layers(flat, shapes)
        outputs = forward(layers, activations, X)
        losses, guess = cross_entropy(outputs[-1], Y) if batch.classes else ((outputs[-1] - Y) ** 2 / 2, outputs[-1])
        gradients = backward(layers, activations, outputs, (guess - Y) * share)
        gradient = np.concatenate([A.reshape(len(flat), -1) for layer in gradients for A in layer], axis=1)
        pull = penalty * flat
        return np.vecdot(losses, share)[:, 0] + np.vecdot(pull, flat) / 2, gradient + pull

    each = np.tile(np.arange(len(X)), len(models))
    penalties = np.repeat([model.penalty for model in models], len(X)) / batch.sizes[each]
    share = batch.real / batch.sizes[:, None, None]
    data = [X[each, :, : batch.rows], Y[each], share[each], penalties[:, None] * penalised]
    start = (2 * uniform(batch.seeds, len(bounds)) - 1) * bounds
    flat, converged = minimise(cost, start[each], data, models[0].iterations)
    outcomes = []
    for own, done in zip(np.split(flat, len(models)), np.split(converged, len(models)), strict=True):
        scores = forward(_layers(own, shapes), activations, X[..., batch.start :])[-1]
        values = softmax(scores) if batch.classes else centre + scores * np.where(unit < np.inf, unit, 0)
        outcomes.append(Outcome(values, done))
    return outcomes


def _layers(flat: np.ndarray, shapes: list[tuple[int, int]]) -> list[Layer]:
    """The layers whose weights and biases lie end to end in each row of `flat`."""
    layers, start = [], 0
    for inputs, units in shapes:
        middle, end = start + inputs * units, start + (inputs + 1) * units
        layers.append((flat[:, start:middle].reshape(-1, units, inputs), flat[:, middle:end, None]))
        start = end
    return layers
