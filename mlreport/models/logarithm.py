"""A model fitted to logarithms, whose predictions are turned back into the target's own units."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlreport.base.faults import Fault
from mlreport.models.batch import Batch, Outcome
from mlreport.models.ensembles import Fit
from mlreport.models.specs import Log


def fit(models: Sequence[Log], batch: Batch, fit_parts: Fit) -> list[Outcome]:
    """exp(prediction) estimates a median, so it is rescaled to give the training targets' mean.

    Predictions are kept within the range of the training targets, because exp makes any extrapolation wild.
    """
    sample, X = batch.sample, batch.X.copy()
    for column in np.flatnonzero(np.isin(sample.names, models[0].columns)):
        X[batch.columns == column] = np.log(
            X[batch.columns == column] + _shift(sample.X[:, column], sample.names[column])
        )
    shift = _shift(sample.y, sample.target)
    logged = replace(batch, X=X, y=np.log(batch.y + shift), start=0)
    lowest, highest = logged.Y.min(axis=2, keepdims=True), logged.Y.max(axis=2, keepdims=True)
    outcomes = []
    for outcome in fit_parts([model.model for model in models], logged):
        medians = np.exp(outcome.predictions.clip(lowest, highest))
        means = medians * (batch.mean(batch.Y) + shift) / batch.mean(medians)
        outcomes.append(Outcome(means[..., batch.start :] - shift, outcome.converged))
    return outcomes


def _shift(values: np.ndarray, name: str) -> int:
    """What is added before the logarithm is taken: 1 to a column that has zeros."""
    if (values < 0).any():
        raise Fault(f"`{name}` has negative values, which have no logarithm", "use the model without `log` for it")
    return int((values == 0).any())
