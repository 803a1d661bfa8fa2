"""A student's own perceptron problem, with the same outcome as the original."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from mlreport.base.seeds import Dice
from mlreport.data.rows import Rows
from mlreport.experiments.solving import Solved
from mlreport.kinds import Fault
from mlreport.kinds.perceptron.problem import perceptron_of
from mlreport.kinds.perceptron.training import train
from mlreport.versions import ROWS, About, AtMost, Sampler, Table, rate, starting_weights

PLAIN_ATTEMPTS = 20  # before any feature may change sign
PATIENCE = 15_000  # about how many training steps are spent in search of one version


def VARIES(options: Any) -> dict[str, Any]:
    """Rows that `order` names keep their places."""
    table = Table("free", shuffled=not isinstance(options.order, list))
    return {ROWS: table, "weights": starting_weights, "learning_rate": rate}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same outcome from about as many updates, and no ties unless the original has them."""
    working = result["working"]
    return {
        "outcome": (result["status"], result["separable"], result["accuracy_after"] == 1),
        "updates": About(result["updates"]),
        "epochs": About(result["epochs_run"]),
        "ties": AtMost(working.ties + len(working.before.ties) + len(working.after.ties)),
    }


def redraw(original: Solved, rows: Rows | None, sampler: Sampler) -> dict[str, Any]:
    """The usual sample, but a short trial run turns most away before they are solved in full."""
    if sampler.chosen or not rows or len(rows.classes) > 2:
        return {}
    options: Any = original.options
    old, weights = original.result, original.given["weights"]
    if sampler.attempt * (len(old["steps"]) + 30) > PATIENCE:  # the last resort is the original, turned
        rate_matters = any(weights) or options.threshold
        learning_rate = options.learning_rate if rate_matters else rate(options.learning_rate, sampler)
        rows, weights = _turned(rows, weights, sampler.dice)
    else:
        rows, weights = sampler.rows(rows), starting_weights(weights, sampler)
        learning_rate = rate(options.learning_rate, sampler)
        if sampler.scarce or sampler.attempt >= PLAIN_ATTEMPTS:
            rows, weights = _turned(rows, weights, sampler.dice)
    most_epochs = old["epochs_run"] if old["status"] == "stopped" else old["epochs_run"] * 5 // 4 + 1
    trial = train(replace(perceptron_of(options, rows), rate=learning_rate), weights, most_epochs)
    if trial.status != old["status"] or not About(old["updates"]).admits(About(trial.updates)):
        raise Fault("it was not like the original in its outcome")
    return {ROWS: rows, "weights": weights, "learning_rate": learning_rate}


def _turned(rows: Rows, weights: list[Fraction], dice: Dice) -> tuple[Rows, list[Fraction]]:
    """Features trade places and change sign along with their weights, so that every sum stays the same."""
    count = len(rows.features)
    moves = [(place - count, dice.choice([1, -1])) for place in dice.shuffled(range(count))]
    x = [[sign * cells[place] for place, sign in moves] for cells in rows.x]
    return replace(rows, x=x), weights[:-count] + [sign * weights[place] for place, sign in moves]
