"""Measured errors, how far they can be trusted, and what they show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.evaluation.modelling import Setting
from mlreport.models import evaluate, specs
from mlreport.models.costs import decide, losses
from mlreport.models.splits import Split

SMALL_GAP, LARGE_GAP = 1 / 10, 1 / 3  # as shares of the held-out error
FEWEST_ROWS = 10  # held out, for their standard error to be worth judging by
FEWEST_MISTAKES = 3  # beyond the training rate, for a gap to suggest anything
MOST_WRITTEN = 16


@dataclass(frozen=True)
class Estimate:
    """One model's errors over some splits."""

    trains: np.ndarray
    helds: np.ndarray
    """The error on each split's held-out rows."""
    standard_error: float | None
    """Of the held-out error: the standard deviation of the rows' losses over the root of how many rows there are."""
    rows: int
    """How many different rows were held out."""
    unconverged: int
    stopped: bool
    """Whether half the fits or more stopped early, so that a high training error need not be the model's fault."""
    classes: bool = False

    @property
    def train(self) -> float:
        return float(self.trains.mean())

    @property
    def held(self) -> float:
        return float(self.helds.mean())

    @property
    def chance(self) -> float:
        """A difference from the held-out error that chance could explain: any at all, if the rows are few."""
        return 2 * self.standard_error if self.standard_error is not None and self.rows >= FEWEST_ROWS else np.inf


def measure(
    setting: Setting, models: Sequence[specs.Spec], splits: Sequence[Split], seed: int, groups: int = 1
) -> tuple[list[Estimate], list[np.ndarray]]:
    """An estimate for each model in each of `groups` equal runs of the splits; and each split's predictions."""
    sample, estimates = setting.sample, []
    found = evaluate.errors(models, sample, splits, seed, setting.cost, keep=True)
    for group in np.arange(len(splits)).reshape(groups, -1):
        rows = np.concatenate([splits[one].validation for one in group])
        y, distinct = sample.y[rows], int(np.count_nonzero(np.bincount(rows)))
        for place, model in enumerate(models):
            each = losses(np.concatenate([found.held_out[one][place] for one in group]), y, sample, setting.cost)
            error = float(tidy(spread(each) / distinct**0.5, sample)) if distinct > 1 else None
            failed = int((~found.converged[place, group]).sum())
            # Logistic regression fails to converge only by fitting too well.
            stopped = 2 * failed >= len(group) and not isinstance(getattr(model, "model", model), specs.Logistic)
            errors = tidy(found.train[place, group], sample), tidy(found.validation[place, group], sample)
            estimates.append(Estimate(*errors, error, distinct, failed, stopped, bool(sample.classes)))
    return estimates, found.held_out


def tidy(errors: Any, sample: Sample) -> np.ndarray:
    """Errors, with 0 for those so small that they are only the rounding of an exact fit."""
    if sample.classes or np.min(errors) > 1e-20 * (size := float(max(sample.y.max(), -sample.y.min()))) * size:
        return np.asarray(errors)
    return np.where(errors <= max(1e-10 * float(np.ptp(sample.y)), 1e-14 * size) ** 2, 0.0, errors)


def spread(values: np.ndarray) -> float:
    """The sample standard deviation, without overflow, and exactly 0 for equal values."""
    size = float(np.abs(values).max()) or 1.0
    deviation = float((values / size).std(ddof=1)) if len(values) > 1 else 0.0
    return deviation * size if deviation > 1e-13 else 0.0


def variation(errors: np.ndarray) -> dict[str, Any] | None:
    """How an estimate differs between repeats."""
    if len(errors) < 2:
        return None
    ends = {"lowest": errors.min(), "highest": errors.max()}
    return {"errors": errors, "mean": errors.mean(), "spread": spread(errors), **ends}


def baseline(setting: Setting, splits: Sequence[Split]) -> float:
    """The held-out error of always predicting the training rows' mean, or their commonest class."""
    y, errors = setting.sample.y, []
    for train, held in splits:
        if setting.sample.classes:
            errors.append((y[held] != np.bincount(y[train]).argmax()).mean())
        else:
            errors.append(losses(y[train].mean(), y[held], setting.sample, setting.cost).mean())
    return float(tidy(np.mean(errors), setting.sample))


def noise_floor(setting: Setting, seed: int) -> float | None:
    """For generated data, the least error that any model can average on new rows. For classes it is estimated."""
    generator = setting.sample.generator
    if generator is None:
        return None
    if generator.noise_variance is not None:
        return generator.noise_variance / (2 if setting.cost == "half_mse" else 1)
    truth = generator.truth(generator.probe(np.random.default_rng(seed_for(seed, "floor"))))
    return round(float(1 - truth.max(axis=1).mean()), 3)


def gap_code(found: Estimate) -> str:
    """How the held-out error stands to the training error, judged by two standard errors."""
    gap = found.held - found.train
    if not found.held:
        return "perfect"
    if gap > found.chance:
        return "wide" if gap > SMALL_GAP * found.held else "slight"
    if gap > LARGE_GAP * found.held and (not found.classes or round(gap * found.rows, 9) >= FEWEST_MISTAKES):
        return "suggestive"
    return "reversed" if -gap > found.chance else "none"


def reading(setting: Setting, found: Estimate, splits: Sequence[Split], seed: int) -> dict[str, Any]:
    """The facts that the `reading` macro of `kinds/common/validation.md` puts into words."""
    constant, floor, lead = baseline(setting, splits), noise_floor(setting, seed), "none"
    if found.held < constant * (1 - 1e-9):
        lead = "clear" if constant - found.held > found.chance else "slim"
    level = "unknown"
    if floor is not None:  # how much noise alone would make a training error vary
        variance = (floor + 0.001) * (1 - floor) if setting.sample.classes else 2 * floor * floor
        luck = (variance / len(splits[0].train)) ** 0.5
        level = "high" if found.train - floor > max(3 * luck, found.train / 5) else "noise"
    return {
        "train": found.train,
        "held": found.held,
        "difference": found.held - found.train,
        "standard_error": found.standard_error,
        "rows": found.rows,
        "few": found.rows < FEWEST_ROWS,
        "gap": gap_code(found),
        "baseline": constant,
        "lead": lead,
        "floor": floor,
        "level": "stopped" if found.stopped and found.train and level != "noise" else level,
        "bound": 1 - 0.05 ** (1 / found.rows),  # the error rate at which no mistake at all has a chance of 5%
    }


def scored_rows(setting: Setting, rows: np.ndarray, predictions: np.ndarray) -> list[dict[str, Any]]:
    """The first few held-out rows, each with its prediction and its squared error or mistake."""
    sample, rows, predictions = setting.sample, rows[:MOST_WRITTEN], predictions[:MOST_WRITTEN]
    each = tidy(losses(predictions, sample.y[rows], sample), sample)
    if sample.classes:
        labels = np.array(sample.classes, dtype=object)
        actual, predicted = labels[sample.y[rows]], labels[decide(predictions, sample.positive)]
    else:
        actual, predicted = sample.y[rows], np.where(tidy(predictions**2, sample), predictions, 0)
    columns = zip(sample.rows[rows], actual, predicted, each, strict=True)
    return [dict(zip(("row", "actual", "predicted", "loss"), values, strict=True)) for values in columns]


def equation(setting: Setting, train: np.ndarray, seed: int) -> list[float] | None:
    """The weights of a fitted line or plane, if they are few enough to write out."""
    model, sample = setting.model, setting.sample
    if not isinstance(model, specs.Linear) or model.degree > 1 or len(sample.names) > 3 or sample.imputed:
        return None
    weights = evaluate.fit(model, sample, train, sample.X[:1], seed).weights
    if weights is None or sample.names != sample.sources:
        return None
    sizes = np.abs(weights) * np.array([1, *np.abs(sample.X).max(axis=0)])[: len(weights)]
    return np.where(sizes > 1e-12 * sizes.max(), weights, 0).tolist()
