"""A diagnosis from a dataset and a model: the evidence, the verdict, and the remedies."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.dataset import Dataset
from mlreport.evaluation import findings, residuals
from mlreport.evaluation.comparing import far_above
from mlreport.evaluation.curves import error_axis
from mlreport.evaluation.findings.leaks import leak_findings
from mlreport.evaluation.notation import Symbols
from mlreport.evaluation.references import Reference, references
from mlreport.evaluation.trial import Score, Trial
from mlreport.experiments.options import Context
from mlreport.kinds.diagnose import changes, remedies, undeclared
from mlreport.kinds.diagnose.result import Diagnosis, Rates, Remedy
from mlreport.kinds.diagnose.study import Study, has, set_up
from mlreport.kinds.diagnose.variance import learning_curve, variance
from mlreport.kinds.diagnose.verdict import CLOSE, judge
from mlreport.models import specs
from mlreport.models.vary import sweep
from mlreport.working import Term, known, sqrt

if TYPE_CHECKING:
    from mlreport.kinds.diagnose import Options

FEWEST = {"rows": 20, "groups": 10, "minority": 5}
FEWEST_FOR_NO_SIGNAL = {"rows": 500, "minority": 40}
WIDEST_MARGIN = 0.15
NEGLIGIBLE = {"regression": 1e-6, "classification": 0.01}
"""Error that does not matter, as a share of a constant's."""


def diagnose(options: Options, context: Context) -> Diagnosis:
    study = set_up(options, context)
    trial, score, unit = study.trial, study.score, study.unit
    asked = None if options.vary is None else [sweep(study.model, {key: own}) for key, own in options.vary.items()]
    curve = learning_curve(trial, study.model, score)
    half = curve.get(trial.size // 2)
    constant = trial.constant.validation
    source, floor, referees = _achievable(options, study, constant)
    spread = variance(trial, study.model, score, half, floor, constant)
    level = max(score.train, floor) if spread.method == "whole" else score.validation - spread.value
    bias = max(level - floor, 0)
    tried, untried = remedies.run(study, asked, half, bias + spread.value)

    tolerance = max(float(options.tolerance or 0), NEGLIGIBLE[trial.sample.task] * constant * unit)
    whole = score.validation * unit
    compared = remedies.compare(tried, score, trial, tolerance / unit, unit)
    noted = _findings(study, context.dataset, referees, tried, compared)
    parts, margins = (whole, bias * unit, spread.value * unit, tolerance), _margins(study, referees)
    found = judge(*parts, _too_little(trial), margins)
    excess = bias - found["working"]["limit"] / unit
    if not found["reason"] and excess > 0 and _stopped_early(study, tried, min(excess, bias / 2)):
        found = judge(*parts, "stopped_early")
    elif found["verdict"] == "good_fit" and "no_signal" in noted and _surely_useless(study):
        found = judge(*parts, "no_signal")
    held_out = None if trial.sample.classes else _held_out(study)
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
            {"name": one.name, "validation": one.score.validation * unit, "floor": one.floor * unit} for one in referees
        ],
        "curve": _drawn(curve, floor, unit),
        "fits": len(trial.trains),
        "unconverged": int((~score.converged).sum()),
        "untried": untried,
        "residuals": held_out and residuals.picture(*held_out),
    }
    wrong = replace(trial, cost="misclassified").score(score.values) if trial.sample.classes else None
    return Diagnosis(
        **found,
        **(residuals.amounts(*held_out) if held_out else {}),
        findings=noted,
        measure=trial.cost,
        train=score.train * unit,
        validation=whole,
        standard_error=float((losses := trial.by_unit(score)).std()) / max(len(losses) - 1, 1) ** 0.5 * unit,
        achievable=floor * unit if options.target_error is None else options.target_error,
        achievable_from=source,
        misclassified=Rates(wrong.train, wrong.validation) if wrong else None,
        remedies=[Remedy(**one) for one in compared],
        given=study.given | {"fewest": FEWEST, "findings": noted},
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
    found = sorted(references(study.wide), key=lambda one: float(f"{one.floor:.9g}"))
    return "reference", min(found[0].floor, constant), found


def _findings(
    study: Study,
    dataset: Dataset,
    referees: list[Reference],
    tried: list[remedies.Tried],
    compared: list[dict[str, Any]],
) -> dict[str, Any]:
    """Those remedies in `compared` that a finding undermines are withdrawn."""
    trial, sample = study.trial, study.trial.sample
    helpful = {one["name"]: one for one in compared if one["helps"]}
    found, withdrawn = undeclared.check(study, dataset, [one for one in tried if one.name in helpful])
    for name in withdrawn:
        helpful[name] |= {"helps": False, "effect": "withdrawn"}
    compared.sort(key=lambda one: one["effect"] == "withdrawn")
    found |= leak_findings(study.leaks, sample.sources)
    found |= {"duplicates": findings.duplicates(sample, trial.division), "rare_class": findings.rare_class(sample)}
    if not dataset.generator and not found["leak"]:
        # A misclassification rate cannot show a signal that never tips the majority, so the Brier score is asked.
        judged = replace(study.wide, cost="brier") if sample.classes else study.wide
        rivals = referees if referees and judged.cost == trial.cost else references(judged)
        found["no_signal"] = findings.no_signal(judged, rivals, [judged.score(study.score.values)])
    return findings.in_order(found)


def _surely_useless(study: Study) -> bool:
    """Whether there are examples enough to have shown a useful model to be better than a constant."""
    trial, y = study.trial, study.trial.sample.y
    minority = len(y) - np.bincount(y).max() if trial.sample.classes else len(y)
    return bool(trial.observations >= FEWEST_FOR_NO_SIGNAL["rows"] and minority >= FEWEST_FOR_NO_SIGNAL["minority"])


def _margins(study: Study, referees: list[Reference]) -> tuple[float, float]:
    """How far another sample could move the shares of bias and of variance: about one and a half standard errors."""
    trial, score = study.trial, study.score
    losses = trial.by_unit(score) / (score.validation or 1)
    from_variance = max(float(CLOSE), min(0.5 * float(losses.std()) / len(losses) ** 0.5, WIDEST_MARGIN))
    if not referees:
        return from_variance, from_variance
    best = trial.by_unit(referees[0].score) / (score.validation or 1)
    # The standard error of a ratio of two means.
    from_bias = 1.5 * float((best - best.mean() * losses).std()) / len(losses) ** 0.5
    return max(from_variance, min(from_bias, WIDEST_MARGIN)), from_variance


def _held_out(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """The targets and their held-out predictions, from every repeat, in the target's own units."""
    folds, rows = np.nonzero(study.trial.held)
    return study.amounts[rows], np.nan_to_num(study.score.values[folds, rows]).clip(
        -1e50, 1e50
    ) * study.spread + study.centre


def _too_little(trial: Trial) -> str | None:
    """Rows of one group, and copies of one row, count once."""
    held, sample = trial.sample.y[: trial.scored][trial.held.any(axis=0)], trial.sample
    units = trial.units if sample.times is None or sample.group_column else np.arange(len(held))
    count = int(units.max()) + 1
    if (len(held) if sample.group_column else count) < FEWEST["rows"]:
        return "few_rows"
    if count < FEWEST["groups"]:
        return "few_groups"
    if sample.classes and len(np.unique(units[held != np.bincount(held).argmax()])) < FEWEST["minority"]:
        return "rare_class"
    return None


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
