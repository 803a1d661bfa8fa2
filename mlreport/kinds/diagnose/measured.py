"""A diagnosis from a dataset and a model: the evidence, the verdict, and the remedies."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.evaluation.comparing import far_above
from mlreport.evaluation.curves import error_axis
from mlreport.evaluation.notation import Symbols
from mlreport.experiments.options import Context
from mlreport.kinds.diagnose import changes, remedies
from mlreport.kinds.diagnose.references import Reference, references
from mlreport.kinds.diagnose.result import Diagnosis, Rates, Remedy
from mlreport.kinds.diagnose.study import Study, has, set_up
from mlreport.kinds.diagnose.trial import Score, Trial
from mlreport.kinds.diagnose.variance import learning_curve, variance
from mlreport.kinds.diagnose.verdict import judge
from mlreport.models import specs
from mlreport.working import Term, known, sqrt

if TYPE_CHECKING:
    from mlreport.kinds.diagnose import Options

FEWEST = {"rows": 20, "minority": 5}
NEGLIGIBLE = {"regression": 1e-6, "classification": 0.01}
"""Error that does not matter, as a share of a constant's."""


def diagnose(options: Options, context: Context) -> Diagnosis:
    study = set_up(options, context)
    trial, score, unit = study.trial, study.score, study.unit
    curve = learning_curve(trial, study.model, score)
    half = curve.get(trial.size // 2)
    constant = _constant(trial)
    source, floor, referees = _achievable(options, study, constant)
    spread = variance(trial, study.model, score, half, floor, constant)
    level = max(score.train, floor) if spread.method == "whole" else score.validation - spread.value
    bias = max(level - floor, 0)
    tried, untried = remedies.run(study, half, bias + spread.value)

    tolerance = max(float(options.tolerance or 0), NEGLIGIBLE[trial.sample.task] * constant * unit)
    found = judge(score.validation * unit, bias * unit, spread.value * unit, tolerance, _too_little(trial))
    excess = bias - found["working"]["limit"] / unit
    if not found["reason"] and excess > 0 and _stopped_early(study, tried, min(excess, bias / 2)):
        found |= {"verdict": "inconclusive", "reason": "stopped_early"}
    whole = score.validation * unit
    compared = remedies.compare(tried, score, trial, tolerance / unit, unit)
    found["working"] |= {
        "variance": {
            "method": spread.method,
            "from_gap": _from_gap(spread.method, score.train * unit, whole, options.symbols),
            "halves": spread.halves and spread.halves * unit,
            "share": spread.share,
        },
        "bias": known("", whole) - known("", spread.value * unit) - known("", floor * unit),
        "far_worse": far_above(score.validation, constant),
        "doubles": any(one["high"] > whole for one in compared),
        "floor_share": floor / score.validation if score.validation else None,
        "overlap": level < floor,
        "floor_is_constant": source != "target" and floor == constant,
        "constant": constant * unit,
        "negligible": whole <= tolerance,
        "shares": [{key: one[key] / (whole or 1) for key in ("change", "low", "high")} for one in compared],
        "references": [
            one._asdict() | {"validation": one.validation * unit, "floor": one.floor * unit} for one in referees
        ],
        "curve": _drawn(curve, floor, unit),
        "fits": len(trial.trains),
        "unconverged": int((~score.converged).sum()),
        "untried": untried,
    }
    wrong = replace(trial, cost="misclassified").score(score.values) if trial.sample.classes else None
    return Diagnosis(
        **found,
        measure=trial.cost,
        train=score.train * unit,
        validation=whole,
        achievable=floor * unit if options.target_error is None else options.target_error,
        achievable_from=source,
        misclassified=Rates(wrong.train, wrong.validation) if wrong else None,
        remedies=[Remedy(**one) for one in compared],
        given=study.given | {"fewest": FEWEST},
    )


def _from_gap(method: str, train: float, validation: float, symbols: Symbols) -> Term:
    """The working of the variance that the gap between the errors shows."""
    low, high = known(symbols.train_error, train), known(symbols.validation_error, validation)
    return high - sqrt(low * high) if method == "geometric" else (high - low) / 2


def _achievable(options: Options, study: Study, constant: float) -> tuple[str, float, list[Reference]]:
    """The lecturer's figure; or the true rule's error on the same examples, or an estimate, if a constant's is more."""
    if options.target_error is not None:
        return "target", float(options.target_error) / study.unit, []
    if (truth := study.truth()) is not None:
        return "generator", min(study.wide.score(truth).validation, constant), []
    found = references(study.wide)
    return "reference", min(found[0].floor, constant), found


def _constant(trial: Trial) -> float:
    """The error of the best constant prediction."""
    y, classes = trial.sample.y[: trial.scored][trial.held.any(axis=0)], len(trial.sample.classes)
    guess = np.bincount(y, minlength=classes) / len(y) if classes else np.array(y.mean())
    return trial.score(np.broadcast_to(guess, (trial.scored, *guess.shape))).validation


def _too_little(trial: Trial) -> str | None:
    held = trial.sample.y[: trial.scored][trial.held.any(axis=0)]
    if len(held) < FEWEST["rows"]:
        return "few_rows"
    return "rare_class" if trial.sample.classes and len(held) - np.bincount(held).max() < FEWEST["minority"] else None


def _stopped_early(study: Study, tried: list[remedies.Tried], enough: float) -> bool:
    """Whether finishing the training takes `enough` off the training error, or is needed and cannot be tried."""
    finished = [one.score for one in tried if one.name == "more_training"]
    with suppress(Fault):
        finished += study.trial.scores(others) if (others := changes.finished(study.model)) else []
    if finished:
        return study.score.train - min(one.train for one in finished) > enough
    # Logistic regression fails to converge only by fitting rows perfectly.
    return not study.score.converged.all() and not has(study.model, specs.Logistic)


def _drawn(curve: dict[int, Score], floor: float, unit: float) -> dict[str, Any]:
    train, validation = [one.train * unit for one in curve.values()], [one.validation * unit for one in curve.values()]
    return {
        "sizes": list(curve),
        "train": train,
        "validation": validation,
        "axis": error_axis([*train, floor * unit], validation),
    }
