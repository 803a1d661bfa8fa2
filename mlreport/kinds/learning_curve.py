"""Training and validation error against the size of the training set, and whether more data would help.

In each fold the model is fitted to more and more of the training examples, and always scored on the whole validation
fold. Smaller sets lie inside larger ones and keep the classes' shares. A `split` column with validation examples
replaces the folds; its test examples are never used.

The verdict is `likely` if the validation error has fallen by 5%, and beyond sampling variation, since the size nearest
to half the largest, and either a gap remains or the training error has fallen too. It is `possible` if a gap remains
without such a fall, or if there is a fall and too few examples to rule a gap out. It is `unlikely` otherwise, and
`unclear` with one size, under ten validation examples, or a fit far worse than a constant on its own training set.

With a `metric`, the result holds that in place of each error. The verdict is then `likely` if it has clearly improved
since that size, `possible` if it is clearly better on the training set, and else `unlikely` or `unclear`.
"""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from mlreport.evaluation import curves, estimates, scoring
from mlreport.evaluation.comparing import FEWEST_EXAMPLES, exceeds
from mlreport.evaluation.dividing import CurveOptions, divide
from mlreport.evaluation.estimates import Estimate
from mlreport.evaluation.modelling import Setting, set_up
from mlreport.evaluation.reading import LARGE_GAP, Reading, yardstick
from mlreport.kinds import Context, Fault
from mlreport.models import specs
from mlreport.models.splits import Split, curve_sizes, subsets

MOST_SIZES, SMALL_FALL = 200, 0.05
FIGURES = (curves.curves,)
Count = Annotated[int, Field(ge=2, le=MOST_SIZES)]


class Options(CurveOptions):
    sizes: Count | Annotated[list[int], Field(min_length=1, max_length=MOST_SIZES)] = 10
    """The numbers of training examples to try; or how many to try, evenly spaced up to all of them."""
    shuffle: bool = True
    """Whether each size is a random part of the training examples. If not, it is the first of them in the table."""


@dataclass(kw_only=True)
class Result:
    sizes: list[int]
    """The sizes of training set."""
    train: list[float]
    """The training error at each."""
    validation: list[float]
    """The validation error at each."""
    standard_error: list[float | None]
    """The standard error of each validation error."""
    gap: float
    """Validation error less training error, at the largest size."""
    more_data: str
    """Whether more data would help: `likely`, `possible`, `unlikely` or `unclear`."""
    baseline: float
    """The held-out error of predicting the training set's mean, or the majority class."""
    noise: float | None
    """For generated data, the irreducible error, an expectation. On one sample, even `baseline` can be lower."""
    converged: bool
    """Whether every fit converged."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    setting, seed = set_up(options, context), context.seed
    sample, fewest = setting.sample, _fewest_rows(setting.model)
    if sample.times is not None and options.validation_size is None and options.folds != "loo":
        # The first fold in time has few rows to train on, and would cut the curve short.
        options = options.model_copy(update={"validation_size": 0.2})
    splits, scheme = divide(options, sample, context)
    sizes = curve_sizes(splits, options.sizes, max(2, len(sample.classes), fewest))
    if isinstance(options.sizes, list) and sizes[0] < fewest:
        cause = f"`{setting.model}` needs at least {fewest} training rows, and cannot be fitted to {sizes[0]}"
        raise Fault(cause, f"use sizes from {fewest} up", key=("sizes", options.sizes.index(sizes[0])))
    parts = subsets(sample, splits, sizes, seed, options.shuffle)
    middle = min(range(max(len(sizes) - 1, 1)), key=lambda place: abs(math.log(2 * sizes[place] / sizes[-1])))
    given = setting.given | {"scheme": scheme, "sizes": sizes}
    if options.metric:
        metric = scoring.metric_for(options.metric, options.beta, sample)
        return _by_metric(metric, setting, parts, middle, given, seed)
    found, _ = estimates.measure(setting, [setting.model], parts, seed, len(sizes))
    against = yardstick(setting, parts[-len(splits) :], seed)
    reading = against.read(found[-1])
    train, validation = [one.train for one in found], [one.held for one in found]
    unconverged = sum(one.unconverged for one in found)
    lacking = [len(rows) for rows, _ in parts if sample.classes and _classes(sample.y[rows]) < len(sample.classes)]
    return Result(
        sizes=sizes,
        train=train,
        validation=validation,
        standard_error=[one.standard_error for one in found],
        gap=reading.held - reading.train,
        more_data=verdict(found[middle], found[-1], reading),
        baseline=reading.baseline,
        noise=against.noise,
        converged=not unconverged,
        given=given,
        working={
            "spreads": [estimates.spread(one.trains) for one in found] if len(splits) > 1 else None,
            "axis": curves.error_axis(train, validation),
            "middle": middle,
            "falling": _falling(found[middle], found[-1]),
            "reading": reading,
            "fits": len(parts),
            "unconverged": unconverged,
            "lacking": max(lacking, default=0),
        },
    )


def _by_metric(
    metric: scoring.Metric, setting: Setting, parts: list[Split], middle: int, given: dict[str, Any], seed: int
) -> Result:
    count = len(parts) // len(given["sizes"])
    by_size = [parts[start : start + count] for start in range(0, len(parts), count)]
    found = [scoring.measure(metric, [setting.model], own, seed)[0] for own in by_size]
    last, constant = found[-1], scoring.baseline(metric, by_size[-1], seed)
    if len(found) == 1 or last.examples < FEWEST_EXAMPLES:
        more_data = "unclear"
    else:
        more_data = "likely" if last.clearly_beats(found[middle]) else "possible" if last.has_gap else "unlikely"
    unconverged = sum(one.unconverged for one in found)
    return Result(
        sizes=given["sizes"],
        train=[one.train for one in found],
        validation=[one.held for one in found],
        standard_error=[one.standard_error for one in found],
        gap=last.held - last.train,
        more_data=more_data,
        baseline=constant.held,
        noise=None,
        converged=not unconverged,
        given=given | {"scoring": metric.facts},
        working={
            "axis": scoring.axis(found),
            "middle": middle,
            "beats_baseline": last.clearly_beats(constant),
            "fits": len(parts),
            "unconverged": unconverged,
        },
    )


def verdict(middle: Estimate, last: Estimate, reading: Reading) -> str:
    if middle is last or reading.gap == "wild" or (reading.few and reading.gap != "severe"):
        return "unclear"
    gap, error = reading.gap in ("suggestive", "wide", "severe"), last.standard_error or 0
    falling = _falling(middle, last)
    if falling and (gap or middle.train - last.train > error):
        return "likely"
    hidden_gap = falling and 2 * error > LARGE_GAP * last.held
    return "possible" if gap or hidden_gap else "unlikely"


def _falling(middle: Estimate, last: Estimate) -> bool:
    fall = middle.held - last.held
    if not last.held or fall <= SMALL_FALL * middle.held:
        return False
    return fall > (last.standard_error or 0) or exceeds(middle.losses, last.losses, last.classes)


def _classes(y: np.ndarray) -> int:
    return int(np.count_nonzero(np.bincount(y)))


def _fewest_rows(model: specs.Spec) -> int:
    """The smallest training set that the model can be fitted to."""
    if isinstance(model, specs.Stacking):
        return max(model.folds, math.ceil(max(map(_fewest_rows, model.models)) * model.folds / (model.folds - 1)))
    if isinstance(model, specs.Wrapper):
        return _fewest_rows(model.model)
    return model.k if isinstance(model, specs.Neighbours) else 1
