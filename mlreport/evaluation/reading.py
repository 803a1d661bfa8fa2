"""What a model's errors show: the gap between them, their level, and how they stand to a constant prediction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from mlreport.base.seeds import seed_for
from mlreport.data.generators import Clouds
from mlreport.evaluation.comparing import FEWEST_EXAMPLES, equal, exceeds, exceeds_error, far_above
from mlreport.evaluation.estimates import Estimate, by_example, tidy
from mlreport.evaluation.modelling import Setting
from mlreport.models.costs import losses
from mlreport.models.splits import Split, independent_units
from mlreport.working import Term, known

SMALL_GAP, LARGE_GAP = 1 / 10, 1 / 3  # as shares of the held-out error
FEWEST_MISTAKES = 3  # beyond the training rate, for a gap to suggest anything

Standing = Literal["better", "ahead", "equal", "behind", "worse", "far_worse"]
Gap = Literal["perfect", "none", "unclear", "slight", "suggestive", "wide", "severe", "wild"]
Level = Literal["unknown", "noise", "high", "stopped", "unstable"]


@dataclass(frozen=True)
class Reading:
    """The facts that `kinds/common/validation.md` puts into words."""

    train: float
    held: float
    difference: Term
    standard_error: float | None
    examples: int
    few: bool
    gap: Gap
    baseline: float
    standing: Standing
    """Against the baseline. `ahead` and `behind` are within sampling variation."""
    times_baseline: float | None
    floor: float | None
    """The irreducible error, if it is known and the baseline does not get under it on these examples."""
    level: Level
    advice: Literal["simpler", "richer"] | None
    """The one direction in which to change the model, if the errors point to one."""
    bound: float
    """The misclassification rate at which no mistake at all has a probability of 5%."""


@dataclass(frozen=True)
class Yardstick:
    """What any model's errors on some splits are compared with."""

    baseline: Estimate
    noise: float | None
    """For generated data, the irreducible error: the least that any model can average on new examples."""
    train_size: int
    one_split: bool

    @property
    def floor(self) -> float | None:
        """The irreducible error as a floor to show. A sample on which a constant gets under it makes it none."""
        return self.noise if self.noise is not None and self.noise <= self.baseline.held else None

    def read(self, found: Estimate) -> Reading:
        gap, level = self.gap(found), self.level(found)
        return Reading(
            train=found.train,
            held=found.held,
            difference=known("", found.held) - known("", found.train),
            standard_error=found.standard_error,
            examples=found.examples,
            few=found.examples < FEWEST_EXAMPLES,
            gap=gap,
            baseline=self.baseline.held,
            standing=self.standing(found),
            times_baseline=found.held / self.baseline.held if self.baseline.held else None,
            floor=self.floor,
            level=level,
            advice=self._advice(found, gap, level),
            bound=1 - 0.05 ** (1 / found.examples),
        )

    def standing(self, found: Estimate) -> Standing:
        constant = self.baseline
        if equal(found.held, constant.held):
            return "equal"
        if found.held < constant.held:
            return "better" if exceeds(constant.losses, found.losses, found.classes) else "ahead"
        clear = exceeds(found.losses, constant.losses, found.classes)
        if far_above(found.held, constant.held) and (clear or constant.held or not found.classes):
            return "far_worse"
        return "worse" if clear else "behind"

    def gap(self, found: Estimate) -> Gap:
        gap = found.held - found.train
        if not found.held:
            return "perfect"
        if far_above(min(found.train, found.held), max(self.baseline.train, self.baseline.held)):
            return "wild"
        if gap <= 0 or equal(found.held, found.train):
            return "none"
        beaten = found.held > self.baseline.train and self.standing(found) in ("worse", "far_worse")
        if beaten and far_above(found.held, found.train):
            return "severe"
        # In cross-validation both errors come from the same examples, so the training error adds no variation.
        others = self.train_size if self.one_split else math.inf
        if exceeds_error(found.losses, found.train, others, found.classes):
            return "wide" if gap > SMALL_GAP * found.held else "slight"
        enough = not found.classes or round(gap * found.examples, 9) >= FEWEST_MISTAKES
        return "suggestive" if gap > LARGE_GAP * found.held and enough else "unclear"

    def level(self, found: Estimate) -> Level:
        """How the training error stands to the irreducible error."""
        if self.noise is not None:
            variance = (self.noise + 0.001) * (1 - self.noise) if found.classes else 2 * self.noise * self.noise
            if found.train - self.noise <= max(3 * (variance / self.train_size) ** 0.5, found.train / 5):
                return "noise"
        if found.stopped and found.train:
            return "stopped"
        if found.train > 2 * self.baseline.train:
            return "unstable"
        return "unknown" if self.noise is None else "high"

    def _advice(self, found: Estimate, gap: Gap, level: Level) -> Literal["simpler", "richer"] | None:
        """A model with both faults is sent after the larger."""
        overfits = gap in ("suggestive", "wide", "severe")
        if level == "high" and not (overfits and found.held - found.train > found.train - (self.noise or 0)):
            return "richer"
        return "simpler" if overfits else None


def yardstick(setting: Setting, splits: Sequence[Split], seed: int) -> Yardstick:
    train_size = int(independent_units(setting.sample, splits[0].train).max()) + 1
    return Yardstick(baseline(setting, splits), irreducible(setting, seed), train_size, len(splits) == 1)


def baseline(setting: Setting, splits: Sequence[Split]) -> Estimate:
    """The errors of always predicting the training set's mean, or the majority class.

    The class is the same in every split. Holding examples out tips a training set's majority away from them, so that
    each split's own majority would, with balanced classes and leave-one-out, be wrong every time.
    """
    sample, y = setting.sample, setting.sample.y
    held_rows = np.concatenate([split.validation for split in splits])
    if sample.classes:
        in_use = np.bincount(y[np.concatenate(splits[-1])], minlength=len(sample.classes))
        held_out = np.bincount(y[held_rows], minlength=len(sample.classes))
        wrong = (y != np.lexsort((held_out, in_use))[-1]).astype(float)
    trains, helds = [], []
    for train, held in splits:
        each = wrong if sample.classes else losses(y[train].mean(), y, sample, setting.cost)
        trains.append(each[train].mean())
        helds.append(each[held])
    errors = tidy(np.array(trains), sample), tidy(np.array([own.mean() for own in helds]), sample)
    return Estimate(*errors, by_example(np.concatenate(helds), held_rows, sample), classes=bool(sample.classes))


def irreducible(setting: Setting, seed: int) -> float | None:
    """For generated data, the noise's variance; or for classes the Bayes error, estimated to three digits."""
    generator = setting.sample.generator
    if generator is None:
        return None
    if not isinstance(generator, Clouds):
        return (generator.noise_variance or 0) / (2 if setting.cost == "half_mse" else 1)
    constant = float(1 - generator.shares.max())
    if generator.stops == 1 and len(generator.shares) == 2:
        estimate = _two_normal_classes(generator)
    else:  # Scaling by the majority class's known error cancels most sampling error, and keeps the estimate below it.
        truth = generator.truth(generator.probe(np.random.default_rng(seed_for(seed, "floor"))))
        majority_error = (1 - truth[:, generator.shares.argmax()]).mean()
        estimate = constant * (1 - truth.max(axis=1)).mean() / max(majority_error, 1e-300)
    return min(round(float(f"{estimate:.3g}"), 5), round(constant, 12))


def _two_normal_classes(generator: Clouds) -> float:
    """The Bayes error in closed form, from the distance between the centres in standard deviations."""
    centres = generator.path(np.arange(2), np.zeros(2))
    seen = [feature for feature in generator.keep if feature < centres.shape[1]]
    distance = float(np.linalg.norm((centres[0] - centres[1])[seen])) / max(generator.noise, 1e-6)
    first, second = generator.shares.tolist()
    if not distance:
        return min(first, second)
    cut, below = distance / 2 + math.log(first / second) / distance, NormalDist().cdf
    return first * below(-cut) + second * below(cut - distance)
