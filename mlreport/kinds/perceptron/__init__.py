"""The perceptron rule by hand, in exact arithmetic: whether it can succeed, every update, and what it achieved.

Without `epochs`, training stops at the latest after 1,000 epochs or 100,000 steps. With it, a cycle is pointed out but
training goes on, and the status is `stopped`. A table may have 5,000 rows, 64 features and 50,000 cells, and a run
250,000 steps.

Questions: `separable`, `unit`, `before`, `trace`, `after`, `boundary`.

Result: `weights`, `updates`, `status` (`converged`, `cycles` or `stopped`), `separable` (whether some weights fit every
row under this unit's own bias, threshold and rule at zero), `accuracy_before`, `accuracy_after`, `epochs_run`,
`mistakes` by epoch, `cycle` (the two epochs that end alike), and `steps`: every row visited, with its `epoch`, `row`,
`sum` after the threshold is subtracted, `output`, `target`, and the `weights` after it.
"""

from fractions import Fraction
from itertools import chain, islice
from typing import Any

from mlreport.by_hand.inputs import numeric_rows
from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import Context
from mlreport.kinds.perceptron import figures
from mlreport.kinds.perceptron.problem import Options, rule_of, start_of, unit_of
from mlreport.kinds.perceptron.separability import decide
from mlreport.kinds.perceptron.training import Rule, Step, Training, Unit, Vector, count_updates, epochs, train
from mlreport.kinds.perceptron.versions import VARIES, lesson, redraw

__all__ = ["FIGURES", "VARIES", "Options", "lesson", "redraw", "solve"]

MAX_ROWS, MAX_FEATURES, MAX_CELLS = 5000, 64, 50_000
CAP_EPOCHS, CAP_STEPS = 1000, 100_000  # when `epochs` is not given
MOST_BLANK_ROWS, MOST_CHECKED_ROWS, MOST_PANELS = 24, 60, 6
FIGURES = (figures.unit, figures.boundary, figures.visible)


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    unit, rule = unit_of(options, rows), rule_of(options, len(rows.x))
    start = start_of(options, rows)
    most = options.epochs or min(CAP_EPOCHS, max(1, CAP_STEPS // len(rule.order)))
    training = train(unit, rule, start, most, stop_at_cycle=options.epochs is None)
    steps = list(chain(*training.epochs))
    mistakes = [sum(step.output != step.target for step in epoch) for epoch in training.epochs]
    before, after = _predictions(unit, start), _predictions(unit, steps[-1].weights)
    witness, conflict = decide(unit)
    proof = witness and _predictions(unit, witness) | {"line": _line(options, witness)}
    # The theorem needs a margin, every row visited, and no threshold that the weights cannot outgrow.
    covered = len(set(rule.order)) == len(rows.x) and (options.bias != "none" or not options.threshold)
    return {
        "weights": steps[-1].weights,
        "updates": count_updates(training, rule),
        "status": training.status,
        "separable": witness is not None,
        "accuracy_before": before["accuracy"],
        "accuracy_after": after["accuracy"],
        "epochs_run": len(training.epochs),
        "mistakes": mistakes,
        "cycle": training.cycle,
        "steps": steps,
        "given": _given(options, rows, unit, start) | {"cap": most},
        "working": {
            "before": before,
            "after": after,
            "witness": proof,
            "will_converge": bool(proof and not proof["ties"] and covered),
            "conflict": _conflict(unit, conflict),
            "updates": _updates(unit, rule, start, training),
            "listed": _listed(steps),
            "ties": sum(step.sum == 0 for step in steps),
            "blanks": _blanks(unit, rule, start, options.epochs, len(steps)),
            "boundaries": _boundaries(options, start, training),
        },
    }


def _given(options: Options, rows: Rows, unit: Unit, start: Vector) -> dict[str, Any]:
    negative = next((label for label in rows.classes if label != rows.positive), None)
    targets = [unit.target(row) for row in range(len(rows.x))]
    return {
        "weights": start,
        "indices": range(options.bias == "none", len(rows.features) + 1),
        "features": rows.features,
        "target": rows.target,
        "x": rows.x,
        "inputs": unit.inputs,
        "labels": rows.labels,
        "y": targets,
        "recoded": [meaning(label) for label in rows.labels] != targets,
        "positive_rows": unit.positive,
        "classes": [negative, rows.positive],
        "low": unit.low,
        "dropped": rows.dropped,
    }


def _predictions(unit: Unit, weights: Vector) -> dict[str, Any]:
    sums = unit.sums(weights, list(range(len(unit.inputs))))
    steps = [Step(0, row + 1, total, unit.output(total, row), unit.target(row), []) for row, total in enumerate(sums)]
    right = sum(step.output == step.target for step in steps)
    ties = [step.row for step in steps if step.sum == 0]
    return {"weights": weights, "rows": steps, "right": right, "ties": ties, "accuracy": Fraction(right, len(steps))}


def _line(options: Options, weights: Vector) -> Vector:
    """The sum as a constant and a coefficient for each feature."""
    if options.bias == "none":
        return [-options.threshold, *weights]
    return [weights[0] * int(options.bias) - options.threshold, *weights[1:]]


def _conflict(unit: Unit, multipliers: dict[int, int]) -> dict[str, Any]:
    """The rows that contradict one another, and what each class's demands add up to."""
    sides = [{row: times for row, times in multipliers.items() if unit.positive[row] == side} for side in (False, True)]
    return {
        "rows": [{"row": row + 1, "times": times} for row, times in multipliers.items()],
        "left": [
            sum(unit.inputs[row][j] * times for row, times in sides[1].items()) for j in range(len(unit.inputs[0]))
        ],
        "sides": [{"rows": [row + 1 for row in side], "bound": unit.threshold * sum(side.values())} for side in sides],
    }


def _updates(unit: Unit, rule: Rule, weights: Vector, training: Training) -> list[dict[str, Any]]:
    """The first and last few updates, each with the mistakes behind it."""
    updates, wrong, number = [], [], 0
    for steps in training.epochs:
        for step in steps:
            number += 1
            wrong += [step] if rule.error(step) else []
            if wrong and (not rule.batch or step is steps[-1]):
                updates.append((number, wrong, weights, step.weights))
                wrong, weights = [], step.weights
    kept = updates if len(updates) <= 100 else updates[:50] + updates[-50:]
    return [
        {
            "step": number,
            "mistakes": wrong,
            "before": before,
            "after": after,
            "total": [(new - old) / rule.rate for old, new in zip(before, after, strict=True)],
        }
        for number, wrong, before, after in kept
    ]


def _listed(steps: list[Step]) -> list[int]:
    """Which steps the trace table has: all, or of a long trace those where something happens."""
    return [
        index
        for index, step in enumerate(steps)
        if len(steps) <= MOST_CHECKED_ROWS
        or index in (0, len(steps) - 1)
        or step.output != step.target
        or step.weights is not steps[index - 1].weights
    ]


def _blanks(unit: Unit, rule: Rule, start: Vector, planned: int | None, taken: int) -> dict[str, Any]:
    """The trace to fill in. How much of it a question sheet has depends on the givens alone."""
    printed = min(MOST_BLANK_ROWS if len(unit.inputs) <= 30 else 10, len(rule.order) * (planned or 3))
    count = max(printed, min(taken, MOST_CHECKED_ROWS))
    return {"printed": printed, "steps": list(islice(chain.from_iterable(epochs(unit, rule, start)), count))}


def _boundaries(options: Options, start: Vector, training: Training) -> list[dict[str, Any]]:
    """The line at the start and after each epoch, or after a spread of them. A faultless epoch moves nothing."""
    weights = [start, *(steps[-1].weights for steps in training.epochs)]
    last = len(weights) - 1 - (training.status == "converged")
    spread = range(last + 1) if last < MOST_PANELS else [0, 1, 2, (last + 4) // 3, (2 * last + 3) // 3, last]
    return [{"epoch": number, "line": _line(options, weights[number])} for number in dict.fromkeys(spread)]
