"""A diagnosis from three typed errors, and fresh figures with the same lesson."""

from __future__ import annotations

from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Any

from mlreport.experiments.solving import Solved
from mlreport.kinds.diagnose.result import Diagnosis, Remedy
from mlreport.kinds.diagnose.verdict import HIGH, judge
from mlreport.versions import AtMost, Sampler

if TYPE_CHECKING:
    from mlreport.kinds.diagnose import Options

ERRORS = ("train_error", "validation_error", "target_error")
RATE_TOLERANCE = Fraction(1, 100)
TREATS = {
    "more_features": "bias",
    "more_terms": "bias",
    "smaller_lambda": "bias",
    "more_rows": "variance",
    "fewer_features": "variance",
    "larger_lambda": "variance",
}


def diagnose(options: Options) -> Diagnosis:
    train, validation, target = (getattr(options, name) for name in ERRORS)
    tolerance = _tolerance(options)
    backwards = train - validation > max(HIGH * train, tolerance)
    bias, variance = train - target, validation - train
    found = judge(validation, bias, variance, tolerance, "validation_below_training" if backwards else None)
    high, gaps = found["working"]["high"], {"bias": bias, "variance": variance}
    # A less flexible model would add to a high bias, so with both faults only more examples treat the variance.
    advised = {name: high[fault] for name, fault in TREATS.items()}
    advised |= {"fewer_features": False, "larger_lambda": False} if high["bias"] else {}
    remedies = [
        Remedy(name=name, treats=fault, helps=None if backwards else advised[name])
        for name, fault in sorted(TREATS.items(), key=lambda remedy: -gaps[remedy[1]])
    ]
    errors = {"train": train, "validation": validation, "achievable": target}
    found["working"]["points"] = {
        key: error * (100 if options.percent else 1) for key, error in (errors | gaps).items()
    }
    return Diagnosis(**found, **errors, achievable_from="target", remedies=remedies, given={"tolerance": tolerance})


def _tolerance(options: Options) -> Fraction:
    """Figures are taken as error rates if they are percentages, or the largest could be one, from 0.1% to 100%."""
    if options.tolerance is not None:
        return options.tolerance
    largest = max(getattr(options, name) for name in ERRORS)
    return RATE_TOLERANCE if options.percent or Fraction(1, 1000) <= largest <= 1 else Fraction(0)


def redraw(original: Solved, rows: None, sampler: Sampler) -> dict[str, Any]:
    """A new size for the largest error, and the others at about the same shares of it. A zero stays zero."""
    old = {name: original.given[name] for name in ERRORS}
    top = max(old.values()) or Fraction(1)
    step = next(step for power in range(130, -140, -1) if 100 * (step := Fraction(10) ** power) <= top)
    # What may be a share or a percentage stays one, and three digits are enough.
    most = min(2 * top, max(top, Fraction(1, 2) if top <= 1 else 50) if top <= 100 else 2 * top, 1000 * step)
    size = sampler.dice.between(ceil(top / 2 / step), most // step)
    new = {}
    for name, value in old.items():
        if not sampler.is_free(name):
            new[name] = sampler.numbers(name, value)
        elif value in (0, top):
            new[name] = size * step if value else value
        else:
            near = round(value / top * size)
            new[name] = step * sampler.dice.between(max(near - size // 8, 1), near + size // 8)
    return new | {name: original.given[name] for name in ("percent", "tolerance")}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same verdict from figures in the same order, the same fault the larger, and no closer a call."""
    gaps = result["bias"], result["variance"], result["validation"] - result["achievable"]
    return {
        "verdict": result["verdict"],
        "order of errors": [(gap > 0) - (gap < 0) for gap in gaps],
        "larger fault": result["verdict"] == "both" and result["bias"] > result["variance"],
    } | {f"margin for {fault}": AtMost(close) for fault, close in result["working"]["close"].items()}
