"""The settings that each remedy tries on a model."""

import inspect
from collections.abc import Iterator
from math import ceil, log2
from typing import Any

from mlreport.models import specs
from mlreport.models.polynomial import width
from mlreport.models.specs import Spec

MANY_TERMS = 130
MOST_TERMS = {"linear": 1000, "logistic": 350}
Change = tuple[str, str, list[Any]]
"""A remedy's name, the option that it changes, and the values to try."""


def changes(model: Spec, rows: int, features: int, classes: int) -> Iterator[Change]:
    match model:
        case specs.Bagging():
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
        case specs.Bagging():
            yield from longer(model.model)
        case specs.Perceptron():
            yield "more_training", "epochs", [min(max(5 * model.epochs, 50), 100_000)]
        case specs.Network():
            yield "more_training", "iterations", [min(max(4 * model.iterations, 500), 100_000)]
        case specs.Estimator():
            steps = _arguments(model).get("max_iter")
            yield "more_training", "max_iter", [max(10 * steps, 1000)] if isinstance(steps, int) else []


def finished(model: Spec) -> list[Spec]:
    """Models that show what this one could fit, where its optimiser may stop short without saying so."""
    if model.name == "perceptron" or (isinstance(model, specs.Estimator) and model.estimator.endswith("Perceptron")):
        return [specs.Logistic.model_validate({"lambda": 0.01})]  # the same boundary, by an optimiser that settles
    arguments = _arguments(model) if isinstance(model, specs.Estimator) else {}
    bounded = isinstance(steps := arguments.get("max_iter"), int) and steps > 0
    return [model.with_option("tol", 1e-9)] if bounded and arguments.get("tol") else []


def _arguments(model: specs.Estimator) -> dict[str, Any]:
    """Its arguments, with the defaults."""
    parameters = inspect.signature(model._make).parameters.values() if model._make else ()
    return {one.name: one.default for one in parameters if one.default is not one.empty} | model.arguments


def bagged(model: Spec, features: int) -> specs.Bagging | None:
    if isinstance(model, specs.Bagging | specs.Forest | specs.Stacking):
        return None
    costly = isinstance(model, specs.Polynomial) and width(features, model.degree) > MANY_TERMS
    return specs.Bagging(model=model, members=5 if costly else 10)
