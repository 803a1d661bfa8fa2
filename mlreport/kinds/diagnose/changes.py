"""The settings that each remedy tries on a model."""

from collections.abc import Iterator
from math import ceil, log2
from typing import Any

import numpy as np

from mlreport.data.sample import Sample
from mlreport.evaluation.references.relevance import standardised
from mlreport.models import specs
from mlreport.models.estimator import settings
from mlreport.models.polynomial import width
from mlreport.models.specs import Spec

MANY_TERMS, FOREST_MEMBERS = 130, 30
SKEWED = 0.4
MOST_TERMS = {"linear": 1000, "logistic": 350}
Change = tuple[str, str, list[Any]]
"""A remedy's name, the option that it changes, and the values to try."""


def changes(model: Spec, rows: int, features: int, classes: int) -> Iterator[Change]:
    match model:
        case specs.Wrapper():
            yield from changes(model.model, rows, features, classes)
        case specs.Polynomial():
            most = {model.degree + step: MANY_TERMS for step in (1, 2, 4, 6)} | {
                model.degree + 1: MOST_TERMS[model.name]
            }
            units = classes if classes > 2 else 1
            yield (
                "more_terms",
                "degree",
                [d for d in most if d <= 30 and (d == 1 or units * width(features, d) <= most[d])],
            )
            lower = {model.degree - 1, model.degree * 2 // 3, model.degree // 2, model.degree // 3, 1}
            yield "fewer_terms", "degree", sorted(d for d in lower if 1 <= d < model.degree)
            yield from _penalties(model.penalty)
        case specs.Network():
            sizes = [[min(ceil(units * factor), 1000) for units in model.widths] for factor in (2, 4, 1 / 2, 1 / 4)]
            hidden = [widths if isinstance(model.hidden, list) else widths[0] for widths in sizes]
            yield "bigger_network", "hidden", [one for one in hidden[:2] if one != model.hidden]
            yield "smaller_network", "hidden", [one for one in hidden[2:] if one != model.hidden]
            yield from _penalties(model.penalty)
        case specs.Tree() | specs.Forest():
            depth, full = model.max_depth, ceil(log2(rows))
            yield "deeper_tree", "max_depth", [] if depth is None else [min(depth + d, 10_000) for d in (1, 2, 3, 5)]
            yield "shallower_tree", "max_depth", list(range(1, min(full + 1 if depth is None else depth, 13)))
        case specs.Neighbours():
            yield "smaller_k", "k", sorted({ceil(model.k / f) for f in (2, 4, 8, 16)} - {model.k})
            yield "larger_k", "k", [k for k in (model.k * f + 1 for f in (2, 4, 8, 16)) if k <= rows // 2]
        case specs.Stacking():
            yield from _penalties(model.penalty)


def _penalties(penalty: float) -> Iterator[Change]:
    """Steps of ten either way, reaching the range in which a penalty on standardised features matters."""
    smaller = {penalty / 10, min(penalty / 100, 1), min(penalty / 1000, 0.01)} if penalty else set()
    larger = {max(penalty * 10, 0.1), max(penalty * 100, 1), max(penalty * 1000, 10)} | ({3} if penalty < 1 else set())
    larger = {3 * penalty, 10 * penalty, 30 * penalty} if penalty >= 1 else larger
    for name, values in (("smaller_lambda", smaller), ("larger_lambda", larger)):
        tidy = sorted(float(f"{value:.3g}") for value in values if value <= 1e30)
        yield name, "lambda", [int(value) if 1 <= value < 1e9 and value % 1 == 0 else value for value in tidy]


def longer(model: Spec) -> Iterator[Change]:
    """Much more training, for a model whose optimiser has a limit."""
    match model:
        case specs.Wrapper():
            yield from longer(model.model)
        case specs.Perceptron():
            yield "more_training", "epochs", [min(max(5 * model.epochs, 50), 100_000)]
        case specs.Network():
            yield "more_training", "iterations", [min(max(4 * model.iterations, 500), 100_000)]
        case specs.Estimator():
            steps = settings(model).get("max_iter")
            yield "more_training", "max_iter", [max(10 * steps, 1000)] if isinstance(steps, int) else []


def finished(model: Spec) -> list[Spec]:
    """Models that show what this one could fit, where its optimiser may stop short without saying so."""
    if model.name == "perceptron" or (isinstance(model, specs.Estimator) and model.estimator.endswith("Perceptron")):
        return [specs.Logistic.model_validate({"lambda": 0.01})]  # the same boundary, by an optimiser that settles
    arguments = settings(model) if isinstance(model, specs.Estimator) else {}
    bounded = isinstance(steps := arguments.get("max_iter"), int) and steps > 0
    return [model.with_option("tol", 1e-9)] if bounded and arguments.get("tol") else []


def usual_options(model: Spec, rows: int) -> dict[str, list[Any]]:
    """Values to try for those options of an estimator that have scikit-learn's usual names."""
    while isinstance(model, specs.Wrapper):
        model = model.model
    if not isinstance(model, specs.Estimator):
        return {}
    own, found = settings(model), {}
    for option, value in own.items():
        step, _, name = option.rpartition("__")
        siblings = {other.rpartition("__")[2] for other in own if other.rpartition("__")[0] == step}
        if values := [one for one in _usual_values(name, value, siblings, rows) if one != value]:
            found[option] = list(dict.fromkeys(values))
    return found


def _usual_values(name: str, value: Any, siblings: set[str], rows: int) -> list[Any]:
    boosted = "learning_rate" in siblings and "solver" not in siblings and "eta0" not in siblings
    match name, value:
        case "n_estimators" | "max_iter", int() if boosted or (name == "n_estimators" and value < 50):
            return [min(4 * value, 100), 100] if value < 50 else [value // 3, 2 * value]
        case "learning_rate", float() | int() if boosted:
            return [float(f"{value / 3:.3g}"), float(f"{min(3 * value, 1):.3g}")]
        case "max_depth", int() if value > 0:
            return [max(value // 2, 1), value + 2, 2 * value + 3]
        case "max_depth", None:
            return [3, 6]
        case "min_samples_leaf", int():
            return [max(value // 4, 1), max(3 * value, 5)]
        case "n_neighbors", int():
            return [k for k in (ceil(value / 5), ceil(value / 2), 2 * value + 1, 5 * value + 2) if k <= rows // 2]
        case "C" | "alpha", float() | int() if not boosted and value < np.inf:
            return [float(f"{(value or 0.1) * factor:.3g}") for factor in (0.01, 0.1, 10, 100)]
        case "gamma", float() | int() if "kernel" in siblings:
            return [float(f"{value * factor:.3g}") for factor in (0.1, 10)]
    return []


def bagged(model: Spec, features: int) -> specs.Bagging | None:
    if isinstance(model, specs.Wrapper | specs.Forest | specs.Stacking):
        return None
    if isinstance(model, specs.Estimator) and any(option.endswith("n_estimators") for option in settings(model)):
        return None
    costly = isinstance(model, specs.Polynomial) and width(features, model.degree) > MANY_TERMS
    return specs.Bagging(model=model, members=5 if costly else 10)


def other_sorts(model: Spec, sample: Sample) -> list[Spec]:
    """A regularised linear model and a random forest, less the sort that the model is already."""
    linear = specs.Logistic if sample.classes else specs.Linear
    others = [linear.model_validate({"lambda": 1}), specs.Forest(members=FOREST_MEMBERS, min_leaf=2)]
    return [other for other in others if other.name != model.name]


def logged(model: Spec, sample: Sample, amounts: np.ndarray) -> list[Spec]:
    """For a skewed target, the model on its logarithm: alone, and with those of the skewed features."""
    if sample.classes or isinstance(model, specs.Log) or not _is_skewed(amounts):
        return []
    pairs = zip(sample.names, sample.sources, sample.X.T, strict=True)
    columns = [name for name, source, x in pairs if name == source and len(np.unique(x)) > 10 and _is_skewed(x)]
    by_order = isinstance(model, specs.Tree | specs.Forest)  # a tree sees only the order of a feature's values
    return [specs.Log(model=model, columns=own) for own in ([[], columns] if columns and not by_order else [[]])]


def _is_skewed(x: np.ndarray) -> bool:
    return not (x < 0).any() and bool((standardised(x[:, None]) ** 3).mean() > SKEWED)
