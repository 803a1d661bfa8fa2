"""A student's own perceptron problem, with the same outcome as the original."""

from dataclasses import replace
from typing import Any

from mlreport.base.seeds import Dice
from mlreport.by_hand.inputs import about_as_many
from mlreport.by_hand.starts import nearby_rate, redraw_training
from mlreport.data.rows import Rows
from mlreport.experiments.solving import Solved
from mlreport.kinds import Fault
from mlreport.kinds.perceptron.problem import rule_of, unit_of
from mlreport.kinds.perceptron.training import Vector, count_updates, train
from mlreport.versions.drawing import Drawer
from mlreport.versions.search import UNLIKE

PATIENCE = 15_000  # about how many steps are spent on trial runs for one version


def redraw(original: Solved, rows: Rows | None, drawer: Drawer) -> dict[str, Any]:
    """A short trial run turns most draws away before they are solved. Rows that `order` names keep their places."""
    options: Any = original.options
    if options.versions.vary is not None or not rows:
        return redraw_training(original, rows, drawer)
    if isinstance(options.order, list):
        drawer = replace(drawer, varying={name: None for name in drawer.varying if name != "rows"})
    drawn, old = redraw_training(original, rows, drawer), original.result
    if spent := drawer.attempt * (len(old["steps"]) + 30) > PATIENCE:  # the last resort is the original, turned
        start, rate = original.given["weights"], options.learning_rate
        rate = rate if any(start) or options.threshold else nearby_rate(rate, drawer)
        drawn = {"rows": rows, "weights": start, "learning_rate": rate}
    if spent or not drawer.bold or len(rows.x) <= 2:
        drawn["rows"], drawn["weights"] = turned(drawn["rows"], drawn["weights"], drawer.dice)
    rule = replace(rule_of(options, len(rows.x)), rate=drawn["learning_rate"])
    most = min(original.given["cap"], old["epochs_run"] * 5 // 4 + 1)
    trial = train(unit_of(options, drawn["rows"]), rule, drawn["weights"], most, stop_at_cycle=not options.epochs)
    if trial.status != old["status"] or not about_as_many(old["updates"], count_updates(trial, rule)):
        raise Fault(UNLIKE)
    return drawn


def alike(original: Solved, version: Solved) -> bool:
    """The same outcome from about as many updates, and no ties unless the original has them."""
    old, new = original.result, version.result
    return (
        all(old[key] == new[key] for key in ("status", "separable"))
        and (old["accuracy_after"] == 1) == (new["accuracy_after"] == 1)
        and about_as_many(old["updates"], new["updates"])
        and about_as_many(old["epochs_run"], new["epochs_run"])
        and _ties(version) <= _ties(original)
    )


def _ties(solved: Solved) -> int:
    return solved.working["ties"] + sum(len(solved.working[when]["ties"]) for when in ("before", "after"))


def turned(rows: Rows, weights: Vector, dice: Dice) -> tuple[Rows, Vector]:
    """Features trade places and change sign along with their weights, so that every sum stays the same."""
    count = len(rows.features)
    moves = [(place - count, dice.choice([1, -1])) for place in dice.shuffled(range(count))]
    x = [[sign * cells[place] for place, sign in moves] for cells in rows.x]
    return replace(rows, x=x), weights[:-count] + [sign * weights[place] for place, sign in moves]
