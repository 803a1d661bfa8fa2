"""A classifier's confusion matrix, accuracy, precision, recall and F1, and its ROC and precision-recall curves.

Give a `dataset` and `model`, to be scored on held-out rows; or `actual` with `predicted`, `scores` or both, as lists or
as columns of a dataset (under a `split`, its test rows); or a `matrix`. Up to 30 listed rows are printed for students
to count. For more, or for a model, the questions are about method, unless `give_matrix` is set. There may be 100
classes.

A score equal to the threshold counts as positive. F1 is 2TP/(2TP + FP + FN), macro F1 is the mean of the classes', and
average precision is stepwise. A ratio of 0/0 is undefined, and so is an average that needs it.

Questions: `confusion`, `baseline`, `rates`, `averages`, `shares`; with scores, `sweep`, `roc`, `precision_recall`.

Result: `accuracy`, `baseline` (that of always naming the commonest class), `count`, `confusion` (a row for each actual
class, in the order of `labels`), and the `positive` class with its `precision`, `recall`, `f1`, `f_beta`,
`specificity`, `false_positive_rate`, `tp`, `fp`, `fn` and `tn`. `classes` has the same by label, and `macro`, `micro`
and `weighted` have the first four. With scores: `auc`, `average_precision`, and `best` (the `threshold` with the
highest F1, and the measures there). With a model: `converged`.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.figures import marks
from mlreport.kinds import Context, Fault
from mlreport.kinds.metrics import measures, sources
from mlreport.kinds.metrics.measures import RATES, Ranking
from mlreport.kinds.metrics.options import Options, form_of
from mlreport.kinds.metrics.sources import Predictions
from mlreport.kinds.metrics.versions import alike, redraw, varies

__all__ = ["FIGURES", "VARIES", "Options", "alike", "redraw", "solve"]
VARIES = varies


def solve(options: Options, context: Context) -> dict[str, Any]:
    form, found = _predictions(options, context)
    matrix, count = found.matrix, int(found.matrix.sum())
    each = measures.by_class(matrix, options.beta)
    supports, right = [one["support"] for one in each], int(matrix.trace())
    pooled = measures.rates(right, count - right, count - right, 0, options.beta)
    positive = None if found.positive is None else found.classes[found.positive]
    ranked, curves = _ranked(found, options)
    return {
        "accuracy": Fraction(right, count),
        "baseline": Fraction(max(supports), count),
        "count": count,
        "labels": found.classes,
        "confusion": matrix,
        "positive": positive,
        **(dict.fromkeys(each[0]) if found.positive is None else each[found.positive]),
        "classes": dict(zip(found.classes, each, strict=True)),
        "macro": measures.mean(each, [1] * len(each)),
        "micro": {rate: pooled[rate] for rate in RATES},
        "weighted": measures.mean(each, supports),
        **ranked,
        **({"converged": found.converged} if form == "model" else {}),
        "given": found.given
        | {"form": form, "classes": found.classes, "positive": positive, "count": count, "scored": bool(curves)}
        | ({"counts": matrix} if form == "matrix" or (options.give_matrix and "table" not in found.given) else {}),
        "working": curves
        | {
            "right": right,
            "commonest": found.classes[supports.index(max(supports))],
            "level": supports.count(max(supports)) > 1,
            "beta_squared": options.beta**2,
            "zeroed": measures.mean([{rate: one[rate] or 0 for rate in RATES} for one in each], [1] * len(each)),
            "shares": {
                label: {"actual": Fraction(one["support"], count), "predicted": Fraction(one["called"], count)}
                for label, one in zip(found.classes, each, strict=True)
            },
            "most_overcalled": found.classes[int((matrix.sum(axis=0) - supports).argmax())],
        },
    }


def _predictions(options: Options, context: Context) -> tuple[str, Predictions]:
    form = form_of(options, context.written)
    if form == "matrix" and options.matrix:
        found = sources.from_matrix(options, options.matrix)
    elif form == "model" and options.model:
        found = sources.from_model(options, options.model, context)
    else:
        found = sources.from_lists(options, context)
    needs = {
        "threshold": (found.given.get("cut"), "nothing here is predicted from a score and a threshold"),
        "dataset": (not options.dataset or form == "model" or "source" in found.given, "no column of it is named"),
    }
    for name, (used, why) in needs.items():
        if name in context.written and not used:
            raise Fault(f"`{name}` has no effect: {why}", "remove it", key=(name,))
    return form, found


def _ranked(found: Predictions, options: Options) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the scores add to the result, and to the working."""
    if found.scores is None or found.hits is None:
        return dict.fromkeys(["auc", "average_precision", "best"]), {}
    ranking = Ranking(found.hits, found.scores, options.beta)
    pairs, thresholds = ranking.pairs(), ranking.thresholds
    if "table" not in found.given and 0 <= thresholds[-1] <= thresholds[0] <= 1:
        thresholds = np.array([Fraction(tenths, 10) for tenths in range(1, 10)])
    elif "table" not in found.given:
        thresholds = np.array([Fraction(f"{one:.3g}") for one in np.quantile(found.scores, np.arange(1, 10) / 10)])
    if "table" not in found.given and found.given["cut"]:
        thresholds = np.append(thresholds, np.array([options.threshold]))
    sweep = [ranking.at(threshold) for threshold in sorted(set(thresholds), reverse=True)]
    gains = np.diff([0, *(one["tp"] for one in sweep)])
    result = {"auc": pairs["auc"], "average_precision": ranking.average_precision()}
    return result | {"best": ranking.best() if ranking.positives else None}, {
        "sweep": [one | {"gained": gained} for one, gained in zip(sweep, gains, strict=True)],
        "pairs": pairs,
        "distinct": len(ranking.thresholds),
        "curves": ranking.curves(),
    }


def stairs(x: list[Any], y: list[Any], start: Any, label: str, series: int) -> marks.Mark:
    """A curve that holds each `y` from the `x` before it, or from `start`, as far as its own."""
    edges = np.repeat(np.array([start, *x], dtype=float), 2)[1:-1]
    return marks.line(list(edges), list(np.repeat(np.array(y, dtype=float), 2)), label, series)


def sweep(curves: dict[str, list[Any]], rate: str, label: str, series: int) -> marks.Mark:
    """A rate against the threshold. Between two scores it is what it is at the higher."""
    thresholds = curves["threshold"][::-1]
    start = thresholds[0] - ((thresholds[-1] - thresholds[0]) / 20 or 0.05)
    return stairs(thresholds, curves[rate][::-1], max(start, 0) if thresholds[0] > 0 else start, label, series)


def paired(values: list[Any], side: int, label: str) -> marks.Mark:
    """One of two sets of bars that stand side by side at 0, 1, 2, …"""
    return marks.bars([place + 0.38 * (side - 0.5) for place in range(len(values))], values, label, side, width=0.36)


FIGURES = (stairs, sweep, paired)
