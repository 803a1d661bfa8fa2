"""Gradient descent for linear or logistic regression: the first steps by hand, then the cost curve and the path.

The numbers are used as typed, without standardising. For `linear` the cost is (Σe² + λ‖w‖²)/m, halved for `half_mse`;
for `logistic` it is the mean cross-entropy + λ‖w‖²/2m. The bias is never penalised. An online step (stochastic gradient
descent) uses one example's cost alone, with its share of the penalty. Linear steps are exact while their fractions stay
short. A dataset may have 10,000 examples and the model 65 weights; a run may have 100,000 epochs, and fewer for
`logistic` on a large table.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, Field

from mlreport import versions
from mlreport.base.numbers import Style, show
from mlreport.by_hand import regression
from mlreport.by_hand.inputs import numeric_rows, positive
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Fault, Symbol
from mlreport.kinds.gradient_descent import descent, figures
from mlreport.kinds.gradient_descent.descent import Problem, Step
from mlreport.kinds.gradient_descent.outcome import Minimum, growth, minimum
from mlreport.kinds.gradient_descent.sheet import Update, first_updates
from mlreport.models import polynomial
from mlreport.models.specs import Model, Polynomial, parse
from mlreport.working.symbols import indexed

MAX_ROWS, MAX_TERMS, MAX_CELLS, MAX_EPOCHS, MAX_SIZE = 10_000, 64, 100_000, 100_000, 1e30
MAX_WORK = {"batch": 200_000_000, "online": 3_000_000}  # epochs × rows, for the logistic unit
EXACT_CELLS, TRACED, WORKED = 400, 24, {"batch": 3, "online": 6}
FIGURES = (figures.cost_curve, figures.weights, figures.model)


class Symbols(regression.Symbols):
    sum: Symbol = "s"
    """The weighted sum, in logistic regression."""
    residual: Symbol = "e"
    """The prediction less the target."""
    cost: Symbol = "J"
    """The cost."""


class Options(DataOptions):
    model: Model = Field(default_factory=lambda: parse("linear"))
    """`linear` (the default) or `logistic`, with any `degree` and `lambda`."""
    weights: list[Exact] | None = None
    """The starting weights, the bias's first. Default: zeros."""
    learning_rate: Annotated[Exact, AfterValidator(positive)] = Fraction(1, 10)
    """What the gradient is multiplied by in each step."""
    epochs: Annotated[int, Field(ge=1, le=MAX_EPOCHS)] = 1
    """The number of passes over the examples."""
    update: Literal["batch", "online"] = "batch"
    """`batch` takes one step an epoch, from all the examples. `online` takes a step for each, in order."""
    cost: Literal["mse", "half_mse"] = "mse"
    """The cost of `linear`. Halving it halves every step. `logistic` always descends the cross-entropy."""
    reduction: Literal["mean", "sum"] = "mean"
    """With `sum`, the cost and its penalty are not divided by m."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{weight: w, rate: alpha}`."""


@dataclass
class Frame:
    number: int  # of a step or an epoch; 0 is the start
    is_epoch: bool
    weights: list[float]


@dataclass
class Working:
    problem: Problem
    given: dict[str, Any]
    options: Options
    path: np.ndarray  # the weights at the start and after each epoch
    costs: np.ndarray
    trail: np.ndarray  # the same; or in a short run, the weights after each step
    epochs: list[Step]  # those to tabulate
    best: Minimum | None
    rises: int  # epochs in which the cost rose
    trend: int
    curvatures: Any  # of a linear model's cost, the least first
    bounces: bool  # the learning rate is right at its limit
    variant: str

    @cached_property
    def updates(self) -> list[Update]:
        return first_updates(self.problem, self.given, self.options, self.variant)

    @cached_property
    def curve(self) -> dict[str, Any]:
        return figures.curves(self.path, self.costs)

    @cached_property
    @np.errstate(all="ignore")
    def surface(self) -> dict[str, Any]:
        return figures.surface(self.problem, self.trail, self.best.weights if self.best else None)

    def frames(self, traced: list[Any]) -> list[Frame]:
        """The lines of the table of steps, if that has the whole run; or else those of the table of epochs."""
        if len(traced) < self.given["step_count"]:
            return [Frame(step.epoch, True, list(map(float, step.weights))) for step in self.epochs]
        weights = [self.given["weights"], *(step["weights"] for step in traced)]
        return [Frame(number, False, list(map(float, one))) for number, one in enumerate(weights) if None not in one]

    @property
    def unique(self) -> bool:
        return bool(self.best and self.best.unique)


@dataclass
class Result:
    weights: Any
    """The final weights, the bias first. Undefined after an overflow."""
    cost_before: Any
    """The cost of the starting weights."""
    gradient_before: Any
    """Its gradient."""
    cost_after: Any
    """The final cost. Undefined after an overflow."""
    status: str
    """`converged` (within 0.01% of the best weights), `diverges` (the weights run away, or would if training went on),
    `overshoots` (they do not, but the cost ends above its start or batch steps still raise it), `settled` (online
    epochs repeat, short of the best weights) or `stopped`."""
    epochs_run: int
    """How many epochs were run."""
    overflow: bool
    """Whether the numbers grew too large to hold."""
    best_weights: Any
    """The weights of least cost. Undefined if there is no minimum."""
    best_cost: Any
    """Their cost."""
    rate_limit: float | None
    """For `linear`, the learning rate above which batch steps diverge."""
    steps: list[Step]
    """The first 24 steps."""
    given: dict[str, Any]
    working: Working


@np.errstate(all="ignore")  # overflow is a result
def solve(options: Options, context: Context) -> Result:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_TERMS, cells=MAX_CELLS)
    problem, given = _problem(options, rows)
    start, online = np.array(given["weights"], dtype=problem.X.dtype), options.update == "online"
    per_epoch, rate = len(rows.x) if online else 1, float(options.learning_rate)
    steps = descent.by_hand(problem, start, options.learning_rate, online, min(TRACED, options.epochs * per_epoch))
    before, gradient = problem.at(start)[0], descent.slope(problem, start)

    ends = [Step(0, None, gradient, start, before), *steps[per_epoch - 1 :: per_epoch]]
    later = descent.run(problem, ends[-1].weights.astype(float), rate, online, options.epochs - ends[-1].epoch)[1:]
    path = np.vstack([np.array([end.weights for end in ends], dtype=float), later])
    costs = np.concatenate([[float(end.cost) for end in ends], problem.costs(later)])
    held = int(np.argmin(np.append((costs < 1e300) & (np.abs(path) < 1e300).all(axis=1), False)))
    overflow, path, costs = held <= options.epochs, path[:held], costs[:held]
    epochs = [
        ends[n] if n < len(ends) else Step(n, None, gradient, path[n], costs[n]) for n in descent.milestones(held - 1)
    ]

    best, factor = minimum(problem, start), growth(problem, path[0], rate, online)
    rises = np.flatnonzero(np.diff(costs) > 1e-9 * costs[:-1] + 1e-15 * costs[0]) + 1
    runs_away = overflow or factor > 1 + 1e-9 or (not problem.logistic and not online and len(rises) > 0)
    bends = None if problem.logistic else np.linalg.eigvalsh(descent.curvature(problem))
    trail = np.array([start, *(step.weights for step in steps)], dtype=float) if not len(later) else path
    bounces = bends is not None and abs(rate * bends[-1] - 2) < 1e-9 and factor > 1 - 1e-9
    trend = 1 if overflow else _trend(costs)
    given |= {"worked": min(len(steps), WORKED[options.update]), "step_count": options.epochs * per_epoch}
    return Result(
        weights=None if overflow else epochs[-1].weights,
        cost_before=before,
        gradient_before=gradient,
        cost_after=None if overflow else epochs[-1].cost,
        status="diverges" if runs_away else _status(path, costs, rises, best, online),
        epochs_run=min(held, options.epochs),
        overflow=overflow,
        best_weights=best and best.weights,
        best_cost=best and best.cost,
        rate_limit=None if bends is None else 2 / bends[-1],
        steps=steps,
        given=given,
        working=Working(
            problem,
            given,
            options,
            path,
            costs,
            trail,
            epochs,
            best,
            len(rises),
            trend,
            bends,
            bounces,
            context.variant,
        ),
    )


def VARIES(options: Options) -> dict[str, Any]:
    table = versions.Table("free", labels="kept" if options.model.name == "logistic" else "amounts")
    return {versions.ROWS: table, "weights": versions.starting_weights, "learning_rate": versions.rate}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same outcome, with no more zeros in the gradient and no more steps to round."""
    working, steps = result["working"], result["steps"][: result["given"]["worked"]]
    exact = [all(one is not None and show(one, Style()).exact for one in step["weights"]) for step in steps]
    return {
        "outcome": (result["status"], result["overflow"], working.trend, working.unique),
        "zero gradients": versions.AtMost(sum(abs(slope) < 1e-12 for slope in result["gradient_before"])),
        "rounded steps": versions.AtMost(exact.count(False)),
    }


def _problem(options: Options, rows: Rows) -> tuple[Problem, dict[str, Any]]:
    """The unit's inputs and targets, and what the sheet says about them."""
    model = options.model
    if not isinstance(model, Polynomial):
        cause = f"gradient descent is worked for `linear` and `logistic`, not `{model.name}`"
        raise Fault(cause, "use one of those; the kind `backprop` works through a network", key=("model",))
    logistic, count, size = model.name == "logistic", len(rows.x), polynomial.width(len(rows.features), model.degree)
    if size > MAX_TERMS or size * count > MAX_CELLS:
        cause = f"degree {model.degree} gives {size:,} terms for each of {count:,} rows"
        raise Fault(cause, f"lower it, to at most {MAX_TERMS} terms and {MAX_CELLS:,} cells", key=("model",))
    if logistic and options.epochs * count * (1 + size // 10) > (most := MAX_WORK[options.update]):
        cause = f"{options.epochs:,} {options.update} epochs of {count:,} rows would take too long"
        raise Fault(cause, f"use at most {most // (count * (1 + size // 10)):,}", key=("epochs",))
    y, start = _targets(rows, logistic), _start(options, size + 1)
    small = count * (size + 1) <= EXACT_CELLS
    X = polynomial.expand(np.array(rows.x, dtype=object if small else float).T, model.degree).T
    for key, values in [("dataset", [*X.flat, *y]), ("weights", start), ("learning_rate", [options.learning_rate])]:
        if not max(map(abs, values)) <= MAX_SIZE:
            raise Fault("a number here, or a power of one, is beyond 10³⁰", "use smaller units", key=(key,))
    penalty = Fraction(str(model.penalty))
    problem = Problem(X, np.array(y), logistic, options.cost == "half_mse", penalty, options.reduction == "sum")
    factors = list(polynomial.terms(len(rows.features), model.degree))
    features = regression.feature_names(options.symbols.input, rows.features)
    return problem if small and not logistic else problem.floats, shown_rows(rows, amounts=not logistic) | {
        "weights": start,
        "logistic": logistic,
        "factor": problem.factor,
        "penalty": penalty,
        "feature_names": features,
        "factors": factors,
        "terms": [indexed(options.symbols.input, [0]), *(regression.term_name(term, features) for term in factors[1:])],
        "small": small,
        "y": y,
        "positive": rows.positive,
        "recoded": logistic and [meaning(label) for label in rows.labels] != y,
    }


def _targets(rows: Rows, logistic: bool) -> list[Fraction]:
    if logistic and len(rows.classes) > 2:
        cause = f"one logistic unit tells two classes apart, and `{rows.target}` has {len(rows.classes)} values"
        raise Fault(cause, "keep the rows of two classes, or use `model: linear` for amounts", key=("model",))
    if logistic:
        return [Fraction(label == rows.positive) for label in rows.labels]
    if rows.y is None:
        cause = f"linear regression needs a target of numbers, and `{rows.target}` holds text"
        raise Fault(cause, "use `model: logistic`, or set another `target` in the dataset", key=("model",))
    return rows.y


def _start(options: Options, size: int) -> list[Fraction]:
    if options.weights is not None and len(options.weights) != size:
        cause = f"`weights` has {len(options.weights)} numbers, and the model needs {size}"
        raise Fault(cause, "give the bias first, then a weight for each feature or term", key=("weights",))
    return options.weights or [Fraction(0)] * size


def _status(path: np.ndarray, costs: np.ndarray, rises: np.ndarray, best: Minimum | None, online: bool) -> str:
    """How a run that does not diverge has ended."""
    goal = best.weights.astype(float) if best else np.zeros(1)
    scale = np.abs(goal).max() or np.abs(path[0]).max() or 1
    if best and np.abs(path[-1] - goal).max() <= 1e-4 * scale:
        return "converged"
    if _trend(costs) > 0 or (not online and (2 * rises >= len(costs)).any()):
        return "overshoots"
    repeats = best and np.abs(path[-1] - path[-2]).max() <= 1e-9 * np.abs(path[-1] - goal).max()
    return "settled" if online and repeats else "stopped"


def _trend(costs: np.ndarray) -> int:
    """Whether the cost ended above its start (1), below it (−1) or level with it (0)."""
    return int(np.sign(costs[-1] - costs[0])) if abs(costs[-1] - costs[0]) > 1e-13 * costs[0] else 0
