"""What must be known about a table before any error measured on it is believed.

`findings` in a result has only what was found, the gravest first. `kinds/common/findings.md` words each.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.data.sample import Sample
from mlreport.evaluation.comparing import exceeds
from mlreport.evaluation.references import Reference
from mlreport.evaluation.trial import Score, Trial
from mlreport.models.splits import Division

ORDER = ("grouped", "ordered", "leak", "no_signal", "left_out_leak", "duplicates", "rare_class")
FEWEST_DUPLICATES, DUPLICATE_SHARE = 3, 0.02
RARE = 1 / 5
"""A class is rare below this much of an even share."""
FEWEST_UNITS, SLIGHT_GAIN = 20, 0.05


@dataclass
class Duplicates:
    rows: int
    """How many examples repeat an earlier one in every column."""
    share: float
    """Their share of the examples."""
    by_chance: bool
    """Whether the columns have so few values that chance explains them."""
    kept_together: bool | None
    """Whether the folds kept equal examples on one side."""


@dataclass
class RareClass:
    label: str
    """The rarest class."""
    count: int
    """Its examples."""
    share: float
    """Their share of all the examples."""


@dataclass
class NoSignal:
    models: int
    """How many models failed to beat a constant."""


def in_order(found: dict[str, Any]) -> dict[str, Any]:
    return {name: found[name] for name in ORDER if found.get(name)}


def duplicates(sample: Sample, division: Division | None = None) -> Duplicates | None:
    if sample.groups is None or sample.group_column:
        return None
    count = len(sample.y) - len(np.unique(sample.groups))
    if count < max(FEWEST_DUPLICATES, DUPLICATE_SHARE * len(sample.y)):
        return None
    return Duplicates(count, count / len(sample.y), not sample.copied, division and division == "duplicates")


def rare_class(sample: Sample) -> RareClass | None:
    if not sample.classes:
        return None
    counts = np.bincount(sample.y, minlength=len(sample.classes)).tolist()
    count, label = min(zip(counts, sample.classes, strict=True))
    return RareClass(label, count, count / len(sample.y)) if count < RARE * len(sample.y) / len(counts) else None


def no_signal(trial: Trial, referees: Iterable[Reference], own: Iterable[Score] = ()) -> NoSignal | None:
    """No model beats a constant by more than sampling variation, or by a twentieth. Stops at the first that does."""
    if trial.units.max() + 1 < FEWEST_UNITS or not trial.constant.validation:
        return None
    count = 0
    for contenders in (((score, 0.0) for score in own), ((one.score, one.tuned) for one in referees)):
        for score, tuned in contenders:
            constant, losses = trial.by_unit(trial.constant), trial.by_unit(score) + tuned
            if losses.mean() < (1 - SLIGHT_GAIN) * constant.mean() or exceeds(constant, losses, False):
                return None
            count += 1
    return NoSignal(count)
