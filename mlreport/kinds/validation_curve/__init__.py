"""Choosing one option of a model by validation: the curve, where it underfits and overfits, and one final test.

The test examples are set aside first. The best value has the least validation error; of equals, the least flexible, or
else the first. It is fitted again to all the other examples and tested once. A `split` column replaces `test_size`, and
`folds` too if it has validation examples; `test` then comes from the fit to its training examples.

A value is `close` if its validation error is within one standard error of the best's (for classes, at least one
mistake). Otherwise it `overfits` if it is more flexible, fits its training set as well, and is clearly behind or has a
clearly wider gap. It `underfits` if it is less flexible and clearly behind, its training error is higher, and the best
clearly beats the baseline; but it has `stopped` if half its fits did not converge. Anything else is just `worse`.
Whatever the other values do, one whose training error is well above a known irreducible error `underfits`, and one with
ten times its training error and the baseline's `overfits`. If every value has the same fault, so has the best.

With a `metric`, the result holds that in place of each error, and the best value is the one that does best by it.

`trials` measures how a validation set is overfitted by use. Each trial holds out two sets of the validation size from
the examples that are not test examples, chooses on each, and scores that choice on the other.
"""

from typing import Annotated

from pydantic import Field

from mlreport.evaluation import curves, estimates, fits
from mlreport.evaluation.comparing import equal
from mlreport.evaluation.dividing import CurveOptions, Size, divide
from mlreport.evaluation.modelling import set_up
from mlreport.evaluation.reading import yardstick
from mlreport.evaluation.scoring import metric_for
from mlreport.kinds import Context, Fault
from mlreport.kinds.validation_curve import choosing, layout
from mlreport.kinds.validation_curve.result import Result
from mlreport.kinds.validation_curve.reuse import reuse, trial_splits
from mlreport.kinds.validation_curve.scored import by_metric
from mlreport.models.estimator import bind
from mlreport.models.splits import division, set_aside
from mlreport.models.vary import Vary, sweep

FIGURES = (curves.curves, layout.regions_at_fault, layout.value_ticks, layout.contrast)


class Options(CurveOptions):
    vary: Vary
    """One option and its values, as in `{degree: [1, 2, 3]}` or `{lambda: {from: 0.01, times: 2, count: 12}}`."""
    test_size: Size = 0.2
    """The share of the examples kept for the final test, or from 1 on their number. 0 for no test."""
    trials: Annotated[int, Field(ge=0, le=1000)] = 0
    """How many times to repeat the choice on fresh validation sets, to measure how much they flatter the winner."""


def solve(options: Options, context: Context) -> Result:
    setting, seed = set_up(options, context), context.seed
    sample, tried = setting.sample, sweep(setting.model, options.vary)
    models = [bind(model, context.files) for model in tried.models]
    final = set_aside(sample, options.test_size, seed)
    splits, scheme = divide(options, sample, context, final.train)
    trials = trial_splits(sample, final.train, scheme, options.trials, seed)
    # More members steady an ensemble, but do not move it between underfitting and overfitting.
    averaging = tried.option == "members" and setting.model.name != "estimator"
    direction = 0 if averaging else setting.model.flexibility(tried.option)
    ranks = choosing.flexibility(tried.values, direction)
    given = setting.given | {
        "scheme": scheme,
        "option": tried.option,
        "values": tried.values,
        "direction": direction if ranks else 0,
        "averaging": averaging,
        "test_rows": len(final.validation),
        "test_division": division(sample, [final]),
        "final_rows": len(final.train),
        "trial_rows": _ends([len(trial.train) for trial in trials]),
        "trial_held": _ends([len(trial.validation) // 2 for trial in trials]),
    }
    if options.metric:
        if options.trials:
            raise Fault("`trials` compares errors, and does not go with `metric`", "remove one", key=("trials",))
        metric = metric_for(options.metric, options.beta, sample)
        return by_metric(metric, models, splits, final, ranks, given, seed)
    found = estimates.measure(setting, models, splits, seed)[0]
    best = choosing.best(found, ranks)
    against = yardstick(setting, splits, seed)
    contest, reading = choosing.Contest(found[best], against), against.read(found[best])
    readings = contest.readings(found, [rank > ranks[best] for rank in ranks] if ranks else [None] * len(found))
    if averaging:
        readings = ["best" if one is found[best] else "close" if contest.close(one) else "worse" for one in found]
    order = choosing.simplest_first(found, ranks)
    simplest = next(place for place in order if contest.close(found[place]))
    tests = estimates.measure(setting, [models[best]], [final], seed)[0] if len(final.validation) else []
    train, validation = [one.train for one in found], [one.held for one in found]
    unconverged = sum(one.unconverged for one in found + tests)
    reused = reuse(setting, models, trials, order if ranks else range(len(models)), seed) if trials else None
    return Result(
        values=tried.values,
        train=train,
        validation=validation,
        standard_error=[one.standard_error for one in found],
        readings=readings,
        best=tried.values[best],
        best_train=train[best],
        best_validation=validation[best],
        simplest=tried.values[simplest],
        test=tests[0].held if tests else None,
        test_standard_error=tests[0].standard_error if tests else None,
        baseline=reading.baseline,
        noise=against.noise,
        converged=not unconverged,
        reuse=reused,
        given=given,
        working={
            "best": best,
            "simplest": simplest,
            "by_reading": {
                name: [value for value, own in zip(tried.values, readings, strict=True) if own == name]
                for name in ("underfits", "overfits", "stopped", "worse", "close")
            },
            "tabulated": layout.tabulated(len(models), best),
            "tried": range(1, len(models) + 1),
            "margin": contest.margin,
            "reading": reading,
            "optimistic": validation[best] + contest.margin < (reading.floor or 0),
            "ties": sum(equal(error, validation[best]) for error in validation) - 1,
            "edge": choosing.edge(tried.option, tried.values, ranks, best),
            "x": layout.x_axis(tried.values, found, readings, best),
            "axis": curves.error_axis(train, validation),
            "shown": [
                {"place": place, "picture": fits.picture(models[place], sample, splits[0], seed)}
                for place in choosing.contrasted(order, readings, best)
            ],
            "test": choosing.surprise(found[best], tests[0]) if tests else None,
            "fits": len(models) * len(splits) + len(tests),
            "unconverged": unconverged,
            "reuse_axis": reused and curves.error_axis(reused.validation, reused.fresh),
        },
    )


def _ends(counts: list[int]) -> list[int]:
    return [min(counts, default=0), max(counts, default=0)]
