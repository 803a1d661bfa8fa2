"""A validation curve that is scored by a metric in place of the error."""

from typing import Any

from mlreport.evaluation import scoring
from mlreport.evaluation.comparing import equal
from mlreport.evaluation.scoring import Metric, Scored
from mlreport.kinds.validation_curve import choosing, layout
from mlreport.kinds.validation_curve.result import Result
from mlreport.models.specs import Spec
from mlreport.models.splits import Split


def by_metric(
    metric: Metric,
    models: list[Spec],
    splits: list[Split],
    final: Split,
    ranks: choosing.Ranks,
    given: dict[str, Any],
    seed: int,
) -> Result:
    found, values, places = scoring.measure(metric, models, splits, seed), given["values"], range(len(models))
    top = max(found, key=lambda one: metric.sign * one.held)
    best = min(
        (place for place in places if equal(found[place].held, top.held)), key=lambda p: ranks[p] if ranks else p
    )
    winner = found[best]
    freer = [rank > ranks[best] for rank in ranks] if ranks else [None] * len(found)
    readings = [
        _reading(one, winner, own, given["averaging"], len(splits)) for one, own in zip(found, freer, strict=True)
    ]
    close = [place for place in places if readings[place] in ("best", "close")]
    simplest = min(close, key=lambda place: ranks[place] if ranks else metric.sign * found[place].train)
    tests = scoring.measure(metric, [models[best]], [final], seed) if len(final.validation) else []
    constant, unconverged = scoring.baseline(metric, splits, seed), sum(one.unconverged for one in found + tests)
    return Result(
        values=values,
        train=[one.train for one in found],
        validation=[one.held for one in found],
        standard_error=[one.standard_error for one in found],
        readings=readings,
        best=values[best],
        best_train=winner.train,
        best_validation=winner.held,
        simplest=values[simplest],
        test=tests[0].held if tests else None,
        test_standard_error=tests[0].standard_error if tests else None,
        baseline=constant.held,
        noise=None,
        converged=not unconverged,
        reuse=None,
        given=given | {"scoring": metric.facts},
        working={
            "best": best,
            "simplest": simplest,
            "tabulated": layout.tabulated(len(models), best),
            "beats_baseline": winner.clearly_beats(constant),
            "edge": choosing.edge(given["option"], values, ranks, best),
            "x": layout.x_axis(values, found, readings, best),
            "axis": scoring.axis(found),
            "fits": len(models) * len(splits) + len(tests),
            "unconverged": unconverged,
        },
    )


def _reading(one: Scored, winner: Scored, freer: bool | None, averaging: bool, fits: int) -> str:
    """`freer` is whether it is more flexible than the winner, if that is known."""
    if one is winner:
        return "best"
    if winner.lead(one) <= (winner.standard_error or 0) + 1e-12:
        return "close"
    if averaging or not winner.clearly_beats(one):
        return "worse"
    if one.sign * (one.train - winner.train) >= 0:
        return "overfits" if freer is not False and one.has_gap else "worse"
    return "worse" if freer else "stopped" if 2 * one.unconverged >= fits else "underfits"
