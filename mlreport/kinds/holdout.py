"""One model fitted to a training set and scored on a test set, with the fit drawn and the gap between the errors read.

The test examples are drawn at random, and stratified by class. A `split` column replaces `test_size`: its `test`
examples are used, or else its `validation` examples. With `repeats`, the examples are divided afresh that many times to
show how much the estimate depends on the split; `train` and `test` are still those of the first.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.base.seeds import seed_for
from mlreport.evaluation import estimates, fits, residuals
from mlreport.evaluation.curves import histogram
from mlreport.evaluation.dividing import PositiveSize, Repeats, check_repeats, listing, repeats_for
from mlreport.evaluation.modelling import ModelOptions, Setting, set_up
from mlreport.evaluation.reading import yardstick
from mlreport.kinds import Context, Fault
from mlreport.models import evaluate, splits
from mlreport.working import Term, known, named

FIGURES = (fits.fit, residuals.residual_plots)
MOST_SHOWN, FIRST_SHOWN = 12, 5  # of the test set's predictions


class Options(ModelOptions):
    test_size: PositiveSize = 0.2
    """The share of the examples to test on, rounded up; or, from 1 on, their number."""
    repeats: Repeats = 1
    """How many random splits to compare."""


@dataclass(kw_only=True)
class Result(residuals.Amounts):
    train: float
    """The training error."""
    test: float
    """The test error."""
    standard_error: float | None
    """The standard error of the test error."""
    train_rows: int
    """The size of the training set."""
    test_rows: int
    """The size of the test set."""
    baseline: float
    """The held-out error of predicting the training set's mean, or the majority class."""
    noise: float | None
    """For generated data, the irreducible error, an expectation. On one sample, even `baseline` can be lower."""
    converged: bool
    """Whether every fit converged."""
    repeats: estimates.Variation | None
    """With `repeats`, how the test error varies between splits."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    setting, seed = set_up(options, context), context.seed
    split = splits.holdout(setting.sample, options.test_size, seed)
    train, test = map(len, split)
    if not test:
        raise Fault("`test_size` leaves no row to test on", "raise it", key=("test_size",))
    [found], [predictions] = estimates.measure(setting, [setting.model], [split], seed)
    count = repeats_for(options.repeats, context, "column" if setting.sample.split else "single", setting.sample)
    repeats = _repeats(setting, options.test_size, count, found.held, seed) if count > 1 else None
    against = yardstick(setting, [split], seed)
    sizes = {"train_rows": train, "test_rows": test}
    halved = 2 if setting.cost == "half_mse" else 1
    totals = [error * rows * halved for error, rows in ((found.train, train), (found.held, test))]
    totals = [round(total) for total in totals] if setting.sample.classes else totals
    shown = estimates.scored_rows(setting, split.validation, predictions[0])
    amounts, scatter = residuals.summarise(setting.sample, [split], [predictions])
    return Result(
        **amounts,
        train=found.train,
        test=found.held,
        standard_error=found.standard_error,
        train_rows=train,
        test_rows=test,
        baseline=against.baseline.held,
        noise=against.noise,
        converged=not found.unconverged,
        repeats=repeats,
        given=setting.given
        | sizes
        | {"repeats": count, "division": splits.division(setting.sample, [split])}
        | listing(setting, context, [split]),
        working={
            "residuals": scatter,
            "totals": totals,
            "train": _mean_error(options.symbols.train_error, totals[0], train, halved),
            "test": _mean_error(options.symbols.test_error, totals[1], test, halved),
            "predictions": shown if test <= MOST_SHOWN else shown[:FIRST_SHOWN],
            "equation": estimates.equation(setting, split.train, seed),
            "picture": fits.picture(setting.model, setting.sample, split, seed),
            "reading": against.read(found),
            "histogram": repeats and histogram(repeats.errors),
        },
    )


def _mean_error(symbol: str, total: float, count: int, halved: int) -> Term:
    return named(symbol, known("", total) / (2 * known("", count) if halved == 2 else count))


def _repeats(setting: Setting, test_size: float, count: int, first: float, seed: int) -> estimates.Variation | None:
    sample = setting.sample
    check_repeats(count, len(sample.y))
    others = [splits.holdout(sample, test_size, seed_for(seed, turn)) for turn in range(1, count)]
    [errors] = evaluate.errors([setting.model], sample, others, seed, setting.cost).validation
    return estimates.variation(estimates.tidy(np.append(first, errors), sample))
