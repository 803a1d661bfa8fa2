"""What a unit does with its weighted sum, and the cross-entropy of the result."""

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    """1 / (1 + e⁻ᶻ), as a float, without overflow."""
    return 1 / (1 + np.exp(-np.maximum(np.asarray(z, dtype=float), -700)))


def softmax(scores: np.ndarray) -> np.ndarray:
    """Class probabilities (…, classes, rows). A lone row of scores is the log-odds of the second of two classes."""
    if scores.shape[-2] == 1:
        second = sigmoid(scores)
        return np.concatenate([1 - second, second], axis=-2)
    powers = np.exp(scores - scores.max(axis=-2, keepdims=True))
    return powers / powers.sum(axis=-2, keepdims=True)


def cross_entropy(scores: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's −ln p(true class), as (…, 1, rows), and the probability that goes with each row of `scores`.

    `Y` is one-hot, with a row for each row of `scores`. The slope of the loss in the scores is probability − Y.
    """
    if scores.shape[-2] == 1:
        # The other class scores 0. The higher of the two has a power of 1, so only the lower needs an exponential.
        top, lower = np.maximum(scores, 0), np.exp(-np.abs(scores))
        powers, total, true = np.maximum(lower, scores > 0), 1 + lower, scores * Y
    else:
        top = scores.max(axis=-2, keepdims=True)
        powers = np.exp(scores - top)
        total, true = powers.sum(axis=-2, keepdims=True), (scores * Y).sum(axis=-2, keepdims=True)
    powers /= total
    losses = np.log(total, out=total)
    losses += top - true
    return losses, powers


def output_rows(Y: np.ndarray) -> np.ndarray:
    """The rows of a one-hot `Y` that need a unit: of two classes, only the second."""
    return Y[:, 1:] if Y.shape[1] == 2 else Y
