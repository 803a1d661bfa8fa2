"""The perceptron, trained a row at a time."""

from collections.abc import Sequence

import numpy as np

from mlreport.models.batch import Batch, Outcome, uniform
from mlreport.models.specs import Perceptron
from mlreport.models.units import output_rows


def fit(models: Sequence[Perceptron], batch: Batch) -> list[Outcome]:
    """From zero weights, add yx at each mistake, with y = ±1. A sum of 0 is a mistake. One run serves all `epochs`."""
    mean, spread = batch.scale(batch.X)
    X = np.concatenate([np.ones_like(batch.X[:, :1]), (batch.X - mean) / spread], axis=1)
    places = uniform(batch.seeds, batch.rows) if models[0].shuffle else np.zeros(batch.y.shape)
    order = np.argsort(places - batch.real[:, 0], axis=1, kind="stable")[:, None]
    inputs = np.take_along_axis(X, order, axis=2).transpose(2, 0, 1)[:, :, None].copy()
    signs = np.take_along_axis((2 * output_rows(batch.Y) - 1) * batch.real, order, axis=2).transpose(2, 0, 1).copy()
    W = np.zeros((len(X), signs.shape[2], X.shape[1]))
    converged, epoch, outcomes = np.zeros(len(X), dtype=bool), 0, {}
    for epochs in sorted({model.epochs for model in models}):
        while epoch < epochs and not converged.all():
            converged, epoch = _one_epoch(W, inputs, signs), epoch + 1
        slopes = W[..., 1:] / spread.mT
        typed = np.concatenate([W[..., :1] - slopes @ mean, slopes], axis=2)
        outcomes[epochs] = Outcome(_winners(W @ X[..., batch.start :]), converged, typed)
    return [outcomes[model.epochs] for model in models]


def _one_epoch(W: np.ndarray, inputs: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Update W in place, and tell which fits made no mistake. Padding has the sign 0, so it changes nothing."""
    updates = np.empty_like(signs)
    for x, y, update in zip(inputs, signs, updates, strict=True):
        np.multiply(y, y * np.vecdot(W, x) <= 0, out=update)
        W += update[..., None] * x
    return np.count_nonzero(updates, axis=(0, 2)) == 0


def _winners(scores: np.ndarray) -> np.ndarray:
    """All the probability goes to the class with the highest score, or is shared in a tie."""
    if scores.shape[1] == 1:
        scores = np.concatenate([-scores, scores], axis=1)
    best = scores == scores.max(axis=1, keepdims=True)
    return best / best.sum(axis=1, keepdims=True)
