"""What a fit will take, worked out beforehand: to size the batches, and to refuse at once what could not finish."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log2

import numpy as np

from mlreport.base.faults import Fault
from mlreport.models import specs
from mlreport.models.batch import Batch
from mlreport.models.polynomial import width
from mlreport.models.specs import Spec
from mlreport.models.tree import candidates

BATCH_CELLS = 2**19
"""Numbers in the main array of a batch: enough to hide Python's overhead, and few enough to stay in the cache."""
MOST_CELLS = 50_000_000
MOST_TERMS = 3000
MOST_MINUTES = 20

# Models that differ only in these options are fitted by one computation.
SHARED = {"degree", "penalty", "epochs", "max_depth", "members", "k"}


@dataclass(frozen=True)
class Size:
    """The size of one fit."""

    rows: int
    features: int
    points: int
    """Points to predict at, besides the training rows."""
    classes: int


def families(models: Sequence[Spec]) -> list[list[int]]:
    """The places of the models, in groups that can share their work."""
    groups: dict[str, list[int]] = {}
    for place, model in enumerate(models):
        groups.setdefault(_family(model), []).append(place)
    return list(groups.values())


def _family(model: Spec) -> str:
    if isinstance(model, specs.Bagging | specs.Forest):
        return "bagged " + _family(model.model)
    if isinstance(model, specs.Log):
        return f"log {model.columns} " + _family(model.model)
    unpenalised = isinstance(model, specs.Polynomial) and not model.penalty
    return repr([unpenalised, *(value for option, value in vars(model).items() if option not in SHARED)])


def fits_per_batch(models: Sequence[Spec], size: Size | Batch) -> int:
    """How many fits of one family to do together."""
    if isinstance(size, Batch):
        size = Size(size.rows, size.X.shape[1], size.points, size.classes)
    cells = max(_memory_and_time(model, size)[0] for model in models)
    if isinstance(models[0], specs.Network):
        cells *= len(models)
    trees = isinstance(getattr(models[0], "model", models[0]), specs.Tree)
    room = BATCH_CELLS * (2 if trees else 1)  # most levels of a tree hold only some of the rows
    return int(room // (cells + len(models) * (size.classes or 1) * size.points // 4)) or 1


def check(models: Sequence[Spec], task: str, size: Size, rows: np.ndarray) -> None:
    """Refuse models that do not suit the data, or the work of fitting them to training sets of these `rows`."""
    for model in models:
        _check_one(model, task, size, int(rows.min()))
    typical, seconds = replace(size, rows=int(rows.mean())), 0.0
    for places in families(models):
        each = [_memory_and_time(models[place], typical)[1] for place in places]
        apart = isinstance(models[places[0]], specs.Network | specs.Logistic | specs.Estimator)
        seconds += len(rows) * (sum(each) if apart else max(each)) / 1e9
    if seconds > 60 * MOST_MINUTES:
        cause = f"these {len(models) * len(rows):,} fits would take about {seconds / 60:,.0f} minutes"
        hint = "use fewer rows, folds, resamples, members or values, or a smaller model"
        raise Fault(f"{cause}, and the limit is {MOST_MINUTES}", hint)


def seconds_per_fit(model: Spec, size: Size) -> float:
    """A rough estimate, which is the same on every computer."""
    return _memory_and_time(model, size)[1] / 1e9


def check_kept(cells: int) -> None:
    if cells > MOST_CELLS:
        cause = f"this would keep {cells:,} numbers, and the limit is {MOST_CELLS:,}"
        raise Fault(cause, "use fewer resamples, members, values or rows")


def _check_one(model: Spec, task: str, size: Size, fewest: int) -> None:
    if isinstance(model, specs.Stacking):
        if fewest < model.folds:
            raise Fault(f"stacking needs {model.folds} training rows for its folds, but has {fewest}", "use more rows")
        fewest -= -(-fewest // model.folds)
    for part in _parts(model):
        _check_one(part, task, size, fewest)
    if model.task == "regression" != task:
        raise Fault(
            f"`{model.name}` predicts values, but the target holds classes", "use `logistic`, or another target"
        )
    if model.task == "classification" != task:
        raise Fault(f"`{model.name}` predicts classes, but the target holds values", "use `linear`, or another target")
    if isinstance(model, specs.Neighbours) and model.k > fewest:
        cause = f"`k` is {model.k}, but the smallest training set has {fewest} row{'s' * (fewest != 1)}"
        raise Fault(cause, f"use a `k` of at most {fewest}, or more rows")
    if isinstance(model, specs.Polynomial) and (terms := width(size.features, model.degree)) > MOST_TERMS:
        cause = f"degree {model.degree} makes {terms:,} columns from {size.features:,}, and the limit is {MOST_TERMS:,}"
        raise Fault(cause, "use a lower degree, or fewer features")
    if (cells := _memory_and_time(model, size)[0]) > MOST_CELLS:
        cause = f"one fit of `{model}` would hold {cells:,.0f} numbers, and the limit is {MOST_CELLS:,}"
        raise Fault(cause, "use a smaller model, or fewer rows or features")


def _parts(model: Spec) -> Iterable[Spec]:
    if isinstance(model, specs.Wrapper | specs.Forest):
        return [model.model]
    return model.models if isinstance(model, specs.Stacking) else []


def _memory_and_time(model: Spec, size: Size) -> tuple[float, float]:
    """Roughly, for one fit: the numbers in its main arrays, and its time in nanoseconds on a modest computer."""
    n, d, everywhere = size.rows, size.features, size.rows + size.points
    units = size.classes if size.classes > 2 else 1
    match model:
        case specs.Linear():
            p = width(d, model.degree) + 1
            return everywhere * max(p, d), 1e4 + 10 * everywhere * p + p * min(n, p) * (n / 4 + min(n, p))
        case specs.Logistic():
            p = width(d, model.degree) + 1
            weights = units * min(n, p)
            return everywhere * max(p, d, units) + weights**2, 3e4 + 100 * n * weights + weights**2 * (n + weights / 3)
        case specs.Perceptron():
            return everywhere * (d + units) / 16, model.epochs * n * (1500 + 3 * d * units)
        case specs.Network():
            widths = [d, *model.widths, units]
            weights = sum((inputs + 1) * outputs for inputs, outputs in pairwise(widths))
            step = n * (10 * sum(widths) + weights / 4) + 50 * weights + 5000
            return 2 * everywhere * sum(widths) + 20 * weights, model.iterations * step
        case specs.Tree():
            depth = min(1.5 * log2(n + 1), 99 if model.max_depth is None else model.max_depth + 1)
            cells = n * (candidates(model, d, size.classes) + units + 2)
            return cells + size.points, depth * (15 * cells * units + 5 * everywhere)
        case specs.Neighbours():
            return everywhere * (d + units), 1e5 + everywhere * (n * (2 + d / 10) + 5 * model.k * (d + units))
        case specs.Bagging() | specs.Forest():
            one, time = _memory_and_time(model.model, size)
            return max(one, min(one * model.members, BATCH_CELLS)), time * model.members
        case specs.Log():
            return _memory_and_time(model.model, size)
        case specs.Stacking():
            needs = [_memory_and_time(part, size) for part in model.models]
            return max(cells for cells, _ in needs), (model.folds + 1) * sum(time for _, time in needs)
    return everywhere * d, 1e6
