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

from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Fault
from mlreport.kinds.common.by_hand import Symbols, about_as_many, numeric_rows, positive
from mlreport.kinds.common.drawing import Drawer
from mlreport.kinds.common.solving import Solved
from mlreport.kinds.common.starts import TRAINED, nearby_rate, redraw_training
from mlreport.kinds.common.versions import UNLIKE
from mlreport.kinds.perceptron import figures
from mlreport.kinds.perceptron.separability import decide
from mlreport.kinds.perceptron.symmetry import turned
from mlreport.kinds.perceptron.training import Rule, Step, Training, Unit, Vector, epochs, train

MAX_ROWS, MAX_FEATURES, MAX_CELLS = 5000, 64, 50_000
MAX_EPOCHS, MAX_STEPS = 10_000, 250_000
CAP_EPOCHS, CAP_STEPS = 1000, 100_000  # when `epochs` is not given
MOST_BLANK_ROWS, MOST_CHECKED_ROWS, MOST_PANELS = 24, 60, 6
PATIENCE = 15_000  # about how many steps are spent on trial runs for one version
FIGURES = (figures.unit, figures.boundary, figures.visible)
VARIES = TRAINED

Bias = Annotated[
    Literal["1", "-1", "none"],
    BeforeValidator(lambda text: str(text).replace("−", "-").removeprefix("+").removesuffix(".0").lower()),
    WithJsonSchema({"enum": [1, -1, "none"]}),
]


class Options(DataOptions):
    weights: list[Exact] | None = None
    """The starting weights, the bias's first. Default: zeros."""
    learning_rate: Annotated[Exact, AfterValidator(positive)] = Fraction(1)
    """The size of an update."""
    epochs: Annotated[int, Field(ge=1, le=MAX_EPOCHS)] | None = None
    """This many, stopping early only after one with no mistake. Default: until then, or until the weights repeat."""
    bias: Bias = "1"
    """The constant input."""
    threshold: Exact = Fraction(0)
    """Subtracted from the sum."""
    at_zero: Literal["negative", "positive", "mistake"] = "negative"
    """What a sum of exactly zero gives. `mistake` is wrong for either label."""
    rule: Literal["error", "sign"] = "error"
    """`error` adds η(y − ŷ)x, with labels −1/+1 if the data has them and 0/1 if not. `sign` adds ηyx, with y = ±1."""
    order: Literal["cyclic", "restart"] | Annotated[list[int], Field(min_length=1)] = "cyclic"
    """`restart` ends the epoch at each update and goes back to the first row. A list gives one epoch's row numbers."""
    update: Literal["online", "batch"] = "online"
    """`batch` adds up an epoch's changes and applies them at its end, as one update."""
    symbols: Symbols = Symbols.model_construct()
    """The letters on the sheet, as in `{weight: w, rate: alpha}`."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    unit, rule = _unit(options, rows), _rule(options, len(rows.x))
    start = _start(options, rows)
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
        "updates": _count(training, rule),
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
    rule = replace(_rule(options, len(rows.x)), rate=drawn["learning_rate"])
    most = min(original.given["cap"], old["epochs_run"] * 5 // 4 + 1)
    trial = train(_unit(options, drawn["rows"]), rule, drawn["weights"], most, stop_at_cycle=not options.epochs)
    if trial.status != old["status"] or not about_as_many(old["updates"], _count(trial, rule)):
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


def _count(training: Training, rule: Rule) -> int:
    """The number of updates."""
    return sum((any if rule.batch else sum)(step.output != step.target for step in steps) for steps in training.epochs)


def _ties(solved: Solved) -> int:
    return solved.working["ties"] + sum(len(solved.working[when]["ties"]) for when in ("before", "after"))


def _unit(options: Options, rows: Rows) -> Unit:
    if len(rows.classes) > 2:
        hint = "keep the rows of two classes, or check that `target` names the right column"
        raise Fault(
            f"a perceptron tells two classes apart, and `{rows.target}` has {len(rows.classes)}", hint, key=("dataset",)
        )
    signed = options.rule == "sign" or {meaning(label) for label in rows.classes} in ({-1}, {-1, 1})
    constant = [] if options.bias == "none" else [Fraction(options.bias)]
    inputs = [constant + [Fraction(x) for x in row] for row in rows.x]
    return Unit(inputs, [label == rows.positive for label in rows.labels], -signed, options.threshold, options.at_zero)


def _rule(options: Options, count: int) -> Rule:
    order = options.order if isinstance(options.order, list) else range(1, count + 1)
    for place, row in enumerate(order):
        if not 1 <= row <= count:
            raise Fault(f"there is no row {row}", f"rows are numbered from 1 to {count}", key=("order", place))
    if options.order == "restart" and options.update == "batch":
        raise Fault(
            "a batch update comes only at the end of an epoch, so nothing restarts", "remove `order`", key=("order",)
        )
    if (options.epochs or 1) * len(order) > MAX_STEPS:
        cause = f"{options.epochs or 1:,} epochs of {len(order):,} rows pass the limit of {MAX_STEPS:,} steps"
        raise Fault(cause, "use fewer epochs", key=("epochs",))
    by_sign, restart, batch = options.rule == "sign", options.order == "restart", options.update == "batch"
    return Rule(options.learning_rate, by_sign, [row - 1 for row in order], restart, batch)


def _start(options: Options, rows: Rows) -> Vector:
    names = ["the bias"] * (options.bias != "none") + [f"`{name}`" for name in rows.features]
    if options.weights is None:
        return [Fraction(0)] * len(names)
    if len(options.weights) != len(names):
        hint = f"give one each for {', '.join(names[:8])}{', …' * (len(names) > 8)}"
        hint += "; or set `bias: none`" * (len(options.weights) == len(rows.features))
        raise Fault(
            f"`weights` has {len(options.weights)} numbers, and the unit needs {len(names)}", hint, key=("weights",)
        )
    return options.weights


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
