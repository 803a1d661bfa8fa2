"""How much a validation set flatters the value that it chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.evaluation.dividing import random_sets
from mlreport.evaluation.estimates import tidy
from mlreport.evaluation.modelling import Setting
from mlreport.models import evaluate
from mlreport.models.costs import losses
from mlreport.models.specs import Spec
from mlreport.models.splits import Split, half_size, halves


@dataclass(kw_only=True)
class Reuse:
    validation: list[float]
    """The winner's mean error on the set that chose it, after 1, 2, … values have been tried."""
    fresh: list[float]
    """Its mean error on the other set."""
    optimism: float
    """The last difference between them."""
    median: float
    """The median of that difference over the trials."""
    agreement: float
    """The share of trials in which the two sets chose alike."""


def trial_splits(sample: Sample, rows: np.ndarray, scheme: dict[str, Any], trials: int, seed: int) -> list[Split]:
    """Splits of `rows` that each hold out two validation sets, one after the other."""
    if not trials:
        return []
    if scheme["method"] in ("column", "loo"):
        why = "remove the dataset's `split`" if scheme["method"] == "column" else "set `validation_size`"
        raise Fault("`trials` needs validation sets that are drawn at random", f"{why}, or drop it", key=("trials",))
    if sample.times is not None:
        hint = "remove the dataset's `time`, or drop it"
        raise Fault("`trials` needs validation sets that are drawn at random", hint, key=("trials",))
    smallest, largest = scheme["held"]
    found, size = [], largest if sample.group_column else smallest
    for turn, (train, held) in enumerate(random_sets(sample, rows, 2 * size, trials, seed, "trials")):
        pair = halves(sample, held, half_size(sample, held), 1, seed_for(seed, "halves", turn))
        found.append(Split(train, pair.ravel()))
    return found


def reuse(setting: Setting, models: Sequence[Spec], trials: list[Split], order: Sequence[int], seed: int) -> Reuse:
    """Each half of a trial chooses among the first 1, 2, … models in `order`, and the other half scores its choice."""
    sample = setting.sample
    predictions = evaluate.errors([models[place] for place in order], sample, trials, seed, keep=True).held_out
    errors = np.empty((len(trials), len(models), 2))  # the last axis is the half
    for trial, (own, (_, held)) in enumerate(zip(predictions, trials, strict=True)):
        errors[trial] = losses(own, sample.y[held], sample, setting.cost).reshape(len(models), 2, -1).mean(axis=2)
    errors = tidy(errors, sample)
    validation, fresh = [], []
    for tried in range(1, len(models) + 1):
        winners = errors[:, :tried].argmin(axis=1, keepdims=True)
        own, other = (np.take_along_axis(errors, picks, 1).mean(axis=2) for picks in (winners, winners[..., ::-1]))
        validation.append(own.mean())
        fresh.append(other.mean())
    differences = np.where(other > own * (1 + 1e-9), other - own, 0)
    return Reuse(
        validation=validation,
        fresh=fresh,
        optimism=differences.mean(),
        median=np.median(differences),
        agreement=(winners[..., 0] == winners[..., 1]).mean(),
    )
