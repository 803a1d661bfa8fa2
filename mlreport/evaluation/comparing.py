"""Whether one error is higher than another by more than sampling variation. Every verdict asks this module.

Squared errors have heavy tails: one wild prediction swells a standard error as much as it swells the mean, so a test
of "two standard errors" weakens as a model gets worse. The test here is the empirical likelihood ratio (Owen, 1988).
It agrees with two standard errors when losses are tame, and raising any loss can only strengthen it.
"""

import math

import numpy as np

CLEAR = 2.0
"""The log-likelihood ratio that two standard errors give: z²/2."""
FAR = 10
"""An error this many times another is far above it, however few examples it comes from."""
FEWEST_EXAMPLES = 10
"""With fewer held out, their sampling variation cannot be judged."""


def equal(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9)


def far_above(error: float, other: float) -> bool:
    return error > 0 and error >= FAR * other * (1 - 1e-9)


def exceeds(losses: np.ndarray, others: np.ndarray, classes: bool) -> bool:
    """Whether the mean of `losses` is clearly above that of `others`, which belong to the same examples."""
    if len(losses) < FEWEST_EXAMPLES:
        return False
    wild = not classes and far_above(float(losses.mean()), float(others.mean()))
    return wild or evidence(losses, others, classes) > CLEAR


def exceeds_error(losses: np.ndarray, error: float, examples: float, classes: bool) -> bool:
    """Whether the mean of `losses` is clearly above an error that was measured on so many other examples."""
    if len(losses) < FEWEST_EXAMPLES:
        return False
    wild = not classes and far_above(float(losses.mean()), error)
    # The other error has sampling variation too, unless it is 0.
    needed = CLEAR * (1 + len(losses) / examples) if error else CLEAR
    return wild or evidence(losses, np.full(len(losses), error), classes) > needed


def evidence(losses: np.ndarray, others: np.ndarray, classes: bool) -> float:
    """The log-likelihood ratio against equal means: the greatest Σ ln(1 + t·d) over the paired differences d.

    Differences are in units of the most that `others` can win by on one example, and t runs from 0 to 1.
    """
    if losses.sum() <= others.sum():
        return 0.0
    unit = 1.0 if classes else float(others.max())
    if not unit:
        return math.inf
    differences = (losses - others) / unit
    low, high = 0.0, 1.0
    for _ in range(30):  # the sum is concave in t, so bisect on its slope
        middle = (low + high) / 2
        if (differences / (1 + middle * differences)).sum() > 0:
            low = middle
        else:
            high = middle
    return float(np.log1p(low * differences).sum())
