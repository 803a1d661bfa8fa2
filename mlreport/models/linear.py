"""Least squares and ridge regression."""

from collections.abc import Sequence

import numpy as np

from mlreport.models.batch import Batch, Outcome
from mlreport.models.polynomial import design, width
from mlreport.models.specs import Linear


def fit(models: Sequence[Linear], batch: Batch) -> list[Outcome]:
    """Minimise Σe² + λ‖w‖². With Z = U diag(s) Vᵀ, the answer is w = V diag(s / (s² + λ)) Uᵀy.

    Where many weights fit equally well, this gives the smallest.
    """
    fits, features, _ = batch.X.shape
    degrees = np.array([model.degree for model in models])
    penalties = np.array([[model.penalty] for model in models])
    terms = design(models, batch)
    standard = np.zeros((fits, len(models), terms.R.shape[2]))
    for degree in set(degrees.tolist()) - {0}:
        columns, chosen = width(features, degree), degrees == degree
        U, s, Vt = terms.directions(columns)
        s = s[:, None]
        shrink = s / np.where(s > 0, s**2 + penalties[chosen], 1)
        standard[:, chosen, :columns] = (shrink * (terms.target[:, None, :columns] @ U)) @ Vt
    weights = terms.unstandardised(batch.mean(batch.Y), standard)
    predictions, typed = weights @ terms.Z[..., batch.start :], terms.in_data_units(weights)
    return [
        Outcome(predictions[:, place, None], weights=typed[:, place, None, : 1 + width(features, model.degree)])
        for place, model in enumerate(models)
    ]
