"""A diagnosis from a dataset and a model."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mlreport.base.chance import seed_for
from mlreport.base.faults import Fault, suggest, under
from mlreport.data.dataset import Dataset
from mlreport.data.sample import Sample
from mlreport.kinds.common.modelling import model_facts, setting_for
from mlreport.kinds.common.options import Context
from mlreport.kinds.diagnose import remedies
from mlreport.kinds.diagnose.references import references
from mlreport.kinds.diagnose.trial import Score, Trial, canonical, lay_out, standard
from mlreport.kinds.diagnose.typed import ranked
from mlreport.kinds.diagnose.variance import learning_curve, variance
from mlreport.kinds.diagnose.verdict import judge
from mlreport.models import specs
from mlreport.models.polynomial import width
from mlreport.models.specs import Spec

if TYPE_CHECKING:
    from mlreport.kinds.diagnose import Options

FEWEST_ROWS, FEWEST_OF_A_CLASS = 20, 5
NEGLIGIBLE = {"regression": 1e-6, "classification": 0.01}
"""Error that does not matter, as a share of a constant's."""


def diagnose(options: Options, context: Context) -> dict[str, Any]:
    assert options.model
    setting = setting_for(options.model, context, options.task, options.cost)
    model, dataset = setting.model, context.dataset
    spare = _spare(options, dataset)
    sample = dataset.sample(setting.sample.task, dataset.features + spare) if spare else setting.sample
    _check(options, sample)
    sample = canonical(sample, context.seed)
    centre, spread = (0.0, 1.0) if sample.classes else standard(sample.y)
    if not 1e-100 < spread < 1e100:
        raise Fault(f"the squares of `{sample.target}` are too large or small to hold", "rescale it", key=("dataset",))
    if _has(model, specs.Estimator):  # a course's own model may care about the target's units
        centre, spread = 0.0, 1.0
    elif not sample.classes:  # rounding leaves the very same numbers, whatever the units were
        sample = replace(sample, y=((sample.y - centre) / spread).round(9))
    unit, used = spread**2, setting.sample.X.shape[1]
    folds, repeats = _folds(options, model, sample, used)
    wide = lay_out(sample, folds, repeats, "brier" if sample.classes else setting.cost, context.seed)
    trial = replace(wide, sample=replace(sample, X=sample.X[:, :used], sources=sample.sources[:used]))
    with under("model"):
        [score] = trial.scores([model])
    if sample.classes and (options.target_error is not None or _gives_no_probabilities(model, score)):
        wide, trial = replace(wide, cost="misclassified"), replace(trial, cost="misclassified")
        score = trial.score(score.values, score.converged)

    floor = _achievable(options, dataset, wide, centre, spread)
    spread_of_fits = variance(trial, model, score)
    level = score.validation - spread_of_fits["value"]
    bias = max(level - floor["value"], 0)
    curve = learning_curve(trial, model, score)
    tried = list(remedies.other_models(trial, model, bool(score.converged.all())))
    tried += [*remedies.more_features(wide, model, dataset.features), *remedies.fewer_features(trial, model)]
    if setting.sample.generator:
        tried += remedies.drawn_rows(trial, model, *_fresh(setting.sample, sample, centre, spread, context.seed))
    elif half := curve.get(trial.size // 2):
        tried.append(remedies.extrapolated_rows(trial, score, half, bias + spread_of_fits["value"]))

    constant = _constant(trial)
    tolerance = max(
        float(options.tolerance) / unit, NEGLIGIBLE[sample.task] * constant, 1e-14 * (spread != 1 or not constant)
    )
    reason = _too_little(trial)
    found = judge(score.validation, bias, spread_of_fits["value"], tolerance, reason)
    if (
        not reason
        and found["working"]["high"]["bias"]
        and _stopped_early(trial, model, score, tried, bias - found["working"]["limit"])
    ):
        found |= {"verdict": "inconclusive", "reason": "stopped_early"}
    wrong = replace(trial, cost="misclassified").score(score.values) if sample.classes else None
    top, rest = 3 * max(score.validation, score.train, floor["value"]), level - bias
    compared = remedies.compare(tried, score, context.seed, unit)
    working = found["working"] | {
        "rest": {"error": rest * unit, "share": rest / score.validation if score.validation else None},
        "negligible": score.validation <= tolerance,
        "limit": found["working"]["limit"] * unit,
        "level": level * unit,
        "constant": constant * unit,
        "method": spread_of_fits["method"],
        "references": [
            {"name": one["name"], "validation": one["validation"] * unit, "floor": one["floor"] * unit}
            for one in floor.get("references", [])
        ],
        "reference": floor.get("best"),
        "curve": {
            "sizes": list(curve),
            "train": [one.train * unit for one in curve.values()],
            "validation": [one.validation * unit for one in curve.values()],
            "top": top * unit if any(one.validation > top for one in curve.values()) else None,
        },
        "fits": len(trial.trains),
        "unconverged": int((~score.converged).sum()),
        "fewest": {"rows": FEWEST_ROWS, "class": FEWEST_OF_A_CLASS},
    }
    given = setting.given | {"model": model_facts(options.model), "cost": trial.cost, "spare": spare}
    given |= {"folds": folds, "repeats": repeats, "size": trial.size, "scored": trial.scored, "rows": len(sample.y)}
    return found | {
        "bias": bias * unit,
        "variance": spread_of_fits["value"] * unit,
        "measure": trial.cost,
        "train": score.train * unit,
        "validation": score.validation * unit,
        "achievable": options.target_error if floor["from"] == "target" else floor["value"] * unit,
        "achievable_from": floor["from"],
        "misclassified": wrong and {"train": wrong.train, "validation": wrong.validation},
        **ranked(compared),
        "given": given | {"achievable_from": floor["from"]},
        "working": working,
    }


def _spare(options: Options, dataset: Dataset) -> list[str]:
    for place, name in enumerate(options.spare_features or []):
        if name not in dataset.unused:
            cause = f"`{name}` is not a column that is left out and could be added"
            raise Fault(cause, suggest(name, dataset.unused), key=("spare_features", place))
    return [name for name in dataset.unused if options.spare_features is None or name in options.spare_features]


def _check(options: Options, sample: Sample) -> None:
    if sample.classes and (options.target_error or 0) > 1:
        raise Fault("a share misclassified cannot be above 1", "write 5% or 0.05", key=("target_error",))
    if len(sample.y) - len((sample.split or {}).get("test", [])) < 2:
        raise Fault("one row cannot be both learnt from and held out", "use more rows", key=("dataset",))


def _has(model: Spec, sort: type[Spec]) -> bool:
    parts = (
        [model.model] if isinstance(model, specs.Bagging) else model.models if isinstance(model, specs.Stacking) else []
    )
    return isinstance(model, sort) or any(_has(part, sort) for part in parts)


def _folds(options: Options, model: Spec, sample: Sample, features: int) -> tuple[int, int]:
    """The number of folds, and of repeats: the fewer the rows, the more a single division of them leaves to chance."""
    rows = len(sample.y)
    costly = not isinstance(model, specs.Polynomial | specs.Tree | specs.Neighbours) or (
        isinstance(model, specs.Polynomial) and rows * width(features, max(model.degree, 2)) > 20_000
    )
    folds = options.folds or min(2 if rows > 30_000 else 5 if rows > 1000 or costly else 10, rows)
    return folds, 1 if folds == rows or costly else max(1, min(3, 300 // rows))


def _gives_no_probabilities(model: Spec, score: Score) -> bool:
    certain = bool(np.isin(score.values, (0, 1)).all())
    return isinstance(model, specs.Perceptron) or (isinstance(model, specs.Estimator) and certain)


def _achievable(options: Options, dataset: Dataset, wide: Trial, centre: float, spread: float) -> dict[str, Any]:
    sample = wide.sample
    if options.target_error is not None:
        return {"from": "target", "value": float(options.target_error) / spread**2}
    if sample.generator:
        truth = sample.generator.truth(sample.X[: wide.scored])
        truth = truth[:, _numbers(sample)] if sample.classes else (truth - centre) / spread
        return {"from": "generator", "value": wide.score(truth).validation}
    found = references(wide)
    best = min(found, key=lambda one: round(one["floor"], 12))
    return {"from": "reference", "value": best["floor"], "references": found, "best": best["name"]}


def _numbers(sample: Sample) -> np.ndarray:
    """The generator's number for each of the sample's classes."""
    assert sample.generator
    return np.array([sample.generator.classes.index(label) for label in sample.classes])


def _fresh(narrow: Sample, sample: Sample, centre: float, spread: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """New rows: enough that each fold can take its own, so that no one draw's luck decides."""
    assert narrow.generator
    count = max(len(sample.y), min(10 * len(sample.y), 10_000))
    X, y = narrow.generator.draw(np.random.default_rng(seed_for(seed, "more rows")), count)
    return X, _numbers(sample).argsort()[y] if sample.classes else (y - centre) / spread


def _constant(trial: Trial) -> float:
    """The error of the best constant prediction."""
    y, classes = trial.sample.y, len(trial.sample.classes)
    guess = np.bincount(y, minlength=classes) / len(y) if classes else np.array(y.mean())
    return trial.score(np.broadcast_to(guess, (trial.scored, *guess.shape))).validation


def _too_little(trial: Trial) -> str | None:
    held = trial.sample.y[: trial.scored][trial.held.any(axis=0)]
    if len(held) < FEWEST_ROWS:
        return "few_rows"
    return "rare_class" if trial.sample.classes and len(held) - np.bincount(held).max() < FEWEST_OF_A_CLASS else None


def _stopped_early(trial: Trial, model: Spec, score: Score, tried: list[remedies.Tried], excess: float) -> bool:
    """Whether an optimiser that had not finished may account for what looks like bias."""
    if score.converged.all() or isinstance(model, specs.Logistic):  # Newton's method stops only at a perfect fit
        return False
    finished = [one.score for one in tried if one.name == "more_training"]
    if _has(
        model, specs.Perceptron
    ):  # it never settles on overlapping classes; logistic regression draws the same line
        finished += trial.scores([specs.Logistic.model_validate({"lambda": 0.01})])
    return not finished or score.train - min(one.train for one in finished) > excess / 2
