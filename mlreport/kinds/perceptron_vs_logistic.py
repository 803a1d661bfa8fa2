"""A unit with a sigmoid, logistic regression and a unit with a step, trained side by side on the same examples.

The sigmoid unit follows the chain rule and logistic regression its likelihood, in separate calculations that are then
compared. Both units are also trained an example at a time, in one seeded order and at the rate η/m. Features are
standardised, every run starts from zeros, and `at_zero` settles a tie as for `perceptron`. Of three classes or more,
the dataset's `positive`, or else the rarest, is set against the rest. Under a `split`, only the training set is used.
There may be 200 inputs, and 2,000,000 steps an example at a time.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.base.seeds import seed_for
from mlreport.by_hand import inputs
from mlreport.data.sample import Sample
from mlreport.evaluation import notation
from mlreport.evaluation.modelling import setting_for
from mlreport.figures import marks
from mlreport.kinds import Context, DataOptions, Fault, Real, Symbol
from mlreport.kinds.gradient_descent.descent import Problem, milestones, repeat, row_by_row, squash
from mlreport.kinds.gradient_descent.figures import spread
from mlreport.kinds.gradient_descent.outcome import minimum
from mlreport.models.engine import standardised
from mlreport.models.specs import parse
from mlreport.models.units import sigmoid

MAX_INPUTS, MAX_STEPS, USUAL_STEPS = 200, 2_000_000, 100_000
AtZero = Literal["negative", "positive", "mistake"]
RATES = (2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01)


class Symbols(inputs.Symbols, notation.Symbols):
    sum: Symbol = "s"
    """The weighted sum."""


class Options(DataOptions):
    learning_rate: Annotated[Real, Field(ge=1e-4, le=1e6)] | None = None
    """The rate of a batch step. Default: a round number, at most 2, at which the cross-entropy is sure not to rise."""
    epochs: Annotated[int, Field(ge=1, le=20_000)] | None = None
    """The number of passes over the examples. Default: 200, or fewer for more than 500 examples."""
    at_zero: AtZero = "negative"
    """What a sum of exactly zero gives. `mistake` is wrong for either label."""
    symbols: Symbols = Symbols.model_construct()
    """The letters on the sheet, as in `{weight: w, rate: alpha}`."""


@dataclass(kw_only=True)
class Run:
    weights: np.ndarray
    """The final weights, for the standardised features."""
    mistakes: int
    """How many examples they misclassify."""
    accuracy: float
    """Their training accuracy."""
    cross_entropy: float
    """Their mean cross-entropy."""


@dataclass(kw_only=True)
class Result:
    same: bool
    """Whether the sigmoid unit and logistic regression agree after every epoch."""
    difference: float
    """The largest difference between any two of their weights."""
    disagreements: int
    """How many examples the step and sigmoid units classify differently."""
    sigmoid: Run
    """The sigmoid unit, trained in batches."""
    logistic: Run
    """Logistic regression."""
    step: Run
    """The step unit."""
    sigmoid_online: Run
    """The sigmoid unit, trained one example at a time."""
    step_online: Run
    """The step unit, trained so."""
    best: Run | None
    """The maximum-likelihood fit, if there is one."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    setting = setting_for(parse("logistic"), context)
    problem, positive = _problem(setting.sample)
    X, y, (count, size) = problem.X, problem.y, problem.X.shape
    epochs = _epochs(options.epochs, count, size)
    safe = 4 * count / np.linalg.eigvalsh(X.T @ X)[-1]  # one over the greatest curvature that the cost can have
    rate = options.learning_rate or next(rate for rate in RATES if rate <= safe)
    order = np.random.default_rng(seed_for(context.seed, "order")).permutation(count)
    mixed = replace(problem, X=X[order], y=y[order])
    tie = options.at_zero
    rules = {
        "sigmoid": lambda w: w - rate * chain_rule(X, y, w),
        "logistic": lambda w: w + rate * likelihood_slope(X, y, w) / count,
        "step": lambda w: w + rate * (y - step(X @ w, y, tie)) @ X / count,
        "sigmoid_online": row_by_row(mixed, rate / count, squash),
        "step_online": lambda w: _perceptron_epoch(mixed, w, rate / count, tie),
    }
    paths = {name: repeat(rule, np.zeros(size), epochs) for name, rule in rules.items()}
    gaps = {name: np.abs(path - paths["sigmoid"]).max(axis=1) for name, path in paths.items()}
    best, at = minimum(problem, np.zeros(size)), spread(epochs + 1)
    runs = {name: _scored(problem, path[-1], tie) for name, path in paths.items()}
    noise = 1e-9 * max(np.abs(paths["sigmoid"]).max(), rate)
    return Result(
        **runs,
        same=gaps["logistic"].max() <= noise,
        difference=gaps["logistic"].max(),
        disagreements=(step(X @ paths["step"][-1], y, tie) != step(X @ paths["sigmoid"][-1], y, tie)).sum(),
        best=_scored(problem, best.weights, tie) if best else None,
        given=setting.given
        | {"learning_rate": rate, "epochs": epochs, "count": count, "names": setting.sample.names}
        | {"positive": setting.sample.classes[positive], "positives": int(y.sum())},
        working={
            "marks": [
                {"epoch": n, "gap": gaps["logistic"][n]}
                | {name: paths[name][n, :2] for name in ("sigmoid", "logistic")}
                for n in milestones(epochs)
            ],
            "epochs": at,
            "costs": {name: problem.costs(paths[name][at]) for name in ("sigmoid", "sigmoid_online")},
            "mistakes": {name: [_mistakes(problem, w, tie) for w in paths[name][at]] for name in ("sigmoid", "step")},
            "ends": {name: gap[-1] if gap[-1] > noise else 0 for name, gap in gaps.items()},
            "safe": rate <= 2 * safe,
            "scatter": _picture(problem, order) if size == 3 else None,
            "both_boundaries": runs["sigmoid"].weights[1:].any() and runs["step"].weights[1:].any(),
        },
    )


def step(sums: Any, y: Any, at_zero: AtZero) -> Any:
    """Whether the unit outputs 1, for labels `y`. A sum within rounding of zero is a tie."""
    tie_gives_one = y == 0 if at_zero == "mistake" else at_zero == "positive"
    return (sums > 1e-13) | ((sums >= -1e-13) & tie_gives_one)


def _perceptron_epoch(problem: Problem, w: np.ndarray, rate: float, at_zero: AtZero) -> np.ndarray:
    for x, y in zip(problem.X, problem.y.tolist(), strict=True):
        if error := y - step(float(x @ w), y, at_zero):
            w = w + rate * error * x
    return w


def chain_rule(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    """The gradient of a sigmoid unit's mean cross-entropy, passed back through the loss, the sigmoid and the sum."""
    output, rest = sigmoid(X @ w), sigmoid(-X @ w)  # the rest is 1 − output, without the loss of digits
    loss_by_output = (1 - y) / rest - y / output
    output_by_sum = output * rest
    return (loss_by_output * output_by_sum) @ X / len(y)


def likelihood_slope(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    """The gradient of the log-likelihood Σ ys − ln(1 + eˢ), where s is the log-odds."""
    log_odds = X @ w
    return y @ X - np.exp(log_odds - np.logaddexp(0, log_odds)) @ X


def _problem(sample: Sample) -> tuple[Problem, int]:
    """The standardised training rows after a column of ones, and the class that is written 1."""
    rows = sample.split["train"] if sample.split else np.arange(len(sample.y))
    if sample.X.shape[1] > MAX_INPUTS:
        cause = f"the dataset gives {sample.X.shape[1]:,} inputs, and this kind takes at most {MAX_INPUTS}"
        raise Fault(cause, "list fewer under its `features`", key=("dataset",))
    positive = int(np.bincount(sample.y).argmin()) if sample.positive is None else sample.positive
    y = (sample.y[rows] == positive).astype(float)
    if np.ptp(y) == 0:
        cause = f"{'all' if y[0] else 'none'} of the training rows are of the class `{sample.classes[positive]}`"
        raise Fault(cause, "train on rows of both classes", key=("dataset",))
    return Problem(np.column_stack([np.ones(len(y)), standardised(sample, rows)]), y, True), positive


def _epochs(asked: int | None, count: int, size: int) -> int:
    most = MAX_STEPS // (count * (1 + size // 20))
    if (asked or 1) > most:
        hint = f"use at most {most:,}" if most else "use fewer rows"
        raise Fault(f"{asked or 1:,} epochs of {count:,} rows would take too long", hint, key=("epochs",))
    return asked or min(most, next((n for n in (200, 100, 50, 20, 10) if n * count <= USUAL_STEPS), 5))


def _mistakes(problem: Problem, w: np.ndarray, at_zero: AtZero) -> int:
    return int((step(problem.X @ w, problem.y, at_zero) != problem.y).sum())


def _scored(problem: Problem, w: np.ndarray, at_zero: AtZero) -> Run:
    wrong = _mistakes(problem, w, at_zero)
    tidy = np.where(np.abs(w) < 1e-12, 0, w)  # centred features leave rounding where a weight should be 0
    return Run(weights=tidy, mistakes=wrong, accuracy=1 - wrong / len(problem.y), cross_entropy=problem.at(w)[0])


def _picture(problem: Problem, order: np.ndarray) -> dict[str, Any]:
    X, y = problem.X[order[: marks.MOST_POINTS], 1:], problem.y[order[: marks.MOST_POINTS]]
    return {"classes": [X[y == 0].T, X[y == 1].T], "limits": np.array([X.min(axis=0) - 0.4, X.max(axis=0) + 0.4]).T}


def boundary(weights: list[float], limits: list[list[float]], label: str, style: str) -> marks.Mark | None:
    """The line where the sum of two features is zero, if there is one."""
    bias, *slopes = weights
    if not any(slopes):
        return None
    solved = int(abs(slopes[1]) >= abs(slopes[0]))
    free = limits[1 - solved]
    other = [-(bias + slopes[1 - solved] * end) / slopes[solved] for end in free]
    return marks.line(*((free, other) if solved else (other, free)), label=label, series="ink", style=style)


def losses(counted: str, entropy: str) -> list[marks.Mark]:
    """What a row with y = 1 costs against its sum, as a mistake and as cross-entropy."""
    sums = np.linspace(-4, 4, 41)
    smooth = marks.line(list(sums), list(np.logaddexp(0, -sums)), entropy, 0)
    return [smooth, marks.line([-4, 0, 0, 4], [1, 1, 0, 0], counted, 1)]


FIGURES = (boundary, losses)
