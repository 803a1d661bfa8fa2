"""One model fitted to training rows and scored on test rows, with the fit drawn and the gap between the errors read.

The test rows are drawn at random, and classes keep their shares. A `split` column replaces `test_size`: its `test` rows
are used, or else its `validation` rows. With `repeats`, the rows are divided afresh that many times to show how much
the estimate depends on the split; `train` and `test` are still those of the first.

Questions: `errors`, `fit`, `reading`, and with `repeats`, `repeats`.

Result: `train`, `test`, `standard_error` of the test error, `train_rows`, `test_rows`, `baseline` (the test error of
the training rows' mean or commonest class), `noise` (for generated data, the least error that any model can average),
`converged`, and `repeats`: the test `errors` with their `mean`, `spread` (standard deviation), `lowest` and `highest`.
"""

from typing import Any

import numpy as np

from mlreport.base.seeds import seed_for
from mlreport.evaluation import estimates, fits
from mlreport.evaluation.curves import histogram
from mlreport.evaluation.dividing import PositiveSize, Repeats, check_repeats, listing, repeats_for
from mlreport.evaluation.modelling import ModelOptions, Setting, set_up
from mlreport.evaluation.reading import yardstick
from mlreport.kinds import Context, Fault
from mlreport.models import evaluate, splits

FIGURES = (fits.fit,)


class Options(ModelOptions):
    test_size: PositiveSize = 0.2
    """The share of the rows to test on, rounded up to whole rows; or, from 1 on, their number."""
    repeats: Repeats = 1
    """How many random splits to compare."""


def solve(options: Options, context: Context) -> dict[str, Any]:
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
    return {
        "train": found.train,
        "test": found.held,
        "standard_error": found.standard_error,
        **sizes,
        "baseline": against.baseline.held,
        "noise": against.noise,
        "converged": not found.unconverged,
        "repeats": repeats,
        "given": setting.given
        | sizes
        | {"repeats": count, "division": splits.division(setting.sample, [split])}
        | listing(setting, context, [split]),
        "working": {
            "totals": [round(total) for total in totals] if setting.sample.classes else totals,
            "rows": estimates.scored_rows(setting, split.validation, predictions[0]),
            "equation": estimates.equation(setting, split.train, seed),
            "picture": fits.picture(setting.model, setting.sample, split, seed),
            "reading": against.read(found),
            "histogram": repeats and histogram(repeats["errors"]),
        },
    }


def _repeats(setting: Setting, test_size: float, count: int, first: float, seed: int) -> dict[str, Any] | None:
    sample = setting.sample
    check_repeats(count, len(sample.y))
    others = [splits.holdout(sample, test_size, seed_for(seed, turn)) for turn in range(1, count)]
    [errors] = evaluate.errors([setting.model], sample, others, seed, setting.cost).validation
    return estimates.variation(estimates.tidy(np.append(first, errors), sample))
