"""What a validation curve holds."""

from dataclasses import dataclass
from typing import Any

from mlreport.kinds.validation_curve.reuse import Reuse


@dataclass(kw_only=True)
class Result:
    values: list[Any]
    """The values that were tried."""
    train: list[float]
    """The training error of each."""
    validation: list[float]
    """The validation error of each."""
    standard_error: list[float | None]
    """The standard error of each validation error."""
    readings: list[str]
    """For each: `best`, `close`, `underfits`, `overfits`, `stopped` or `worse`."""
    best: Any
    """The value with the least validation error."""
    best_train: float
    """Its training error."""
    best_validation: float
    """Its validation error."""
    simplest: Any
    """The least flexible value within one standard error of the best."""
    test: float | None
    """The test error of the best."""
    test_standard_error: float | None
    """Its standard error."""
    baseline: float
    """The held-out error of predicting the training set's mean, or the majority class."""
    noise: float | None
    """For generated data, the irreducible error: the least that any model can average."""
    converged: bool
    """Whether every fit converged."""
    reuse: Reuse | None
    """With `trials`, how much a validation set flatters the value that it chose."""
    given: dict[str, Any]
    working: dict[str, Any]
