"""The measures, as terms. One that would divide by zero is None."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from mlreport.kinds.metrics.options import Options
from mlreport.working import Term, given, known, named, ratio, written
from mlreport.working.symbols import indexed, symbol

RATES = ("precision", "recall", "f1", "f_beta")
MOST_EXACT = 40  # thresholds in an average precision that is worked in fractions


@dataclass
class Measures:
    tp: Any = None
    """The true positives. This and the measures up to `false_positive_rate` are those of the `positive` class."""
    fp: Any = None
    """The false positives."""
    fn: Any = None
    """The false negatives."""
    tn: Any = None
    """The true negatives."""
    support: Any = None
    """TP + FN."""
    called: Any = None
    """TP + FP."""
    precision: Any = None
    """TP/(TP + FP)."""
    recall: Any = None
    """TP/(TP + FN)."""
    f1: Any = None
    """2TP/(2TP + FP + FN)."""
    f_beta: Any = None
    """The same, with recall counting `beta` times as much as precision."""
    specificity: Any = None
    """TN/(TN + FP)."""
    false_positive_rate: Any = None
    """FP/(FP + TN)."""


def quotient(name: str, top: Any, bottom: Any) -> Term | None:
    return named(name, top / bottom) if bottom else None


def counted(name: str, count: Any) -> Term:
    return named(name, count) if isinstance(count, Term) else known(name, count)


def measures(counts: list[Any], options: Options) -> Measures:
    """One class against the rest, from its TP, FP, FN and TN."""
    tp, fp, fn, tn = map(counted, ("TP", "FP", "FN", "TN"), counts)
    symbols, beta = options.symbols, given(options.symbols.beta, options.beta)
    weighted_tp = (1 + beta**2) * tp
    return Measures(
        *(tp, fp, fn, tn),
        support=counted("support", tp + fn),
        called=counted("called", tp + fp),
        precision=quotient(symbols.precision, tp, tp + fp),
        recall=quotient(symbols.recall, tp, tp + fn),
        f1=quotient("F_1", 2 * tp, 2 * tp + fp + fn),
        f_beta=quotient(f"F_{{{symbol(symbols.beta).tex}}}", weighted_tp, weighted_tp + fp + beta**2 * fn),
        specificity=quotient("specificity", tn, tn + fp),
        false_positive_rate=quotient("FPR", fp, fp + tn),
    )


def by_class(matrix: np.ndarray, options: Options) -> list[Measures]:
    each, total = [], matrix.sum()
    for place, tp in enumerate(matrix.diagonal()):
        fp, fn = np.delete(matrix[:, place], place).sum(), np.delete(matrix[place], place).sum()
        each.append(measures([tp, fp, fn, total - tp - fp - fn], options))
    return each


def average(name: str, classes: list[Measures], weights: list[Any]) -> dict[str, Term | None]:
    """Each rate's weighted mean, which is undefined if the rate is for any class that has weight."""
    means: dict[str, Term | None] = dict.fromkeys(RATES)
    for rate in RATES:
        pairs = [(weight, getattr(one, rate)) for one, weight in zip(classes, weights, strict=True) if weight]
        if all(value is not None for _, value in pairs):
            total = sum(weight * value for weight, value in pairs)
            means[rate] = quotient(indexed(pairs[0][1].symbol, [name]), total, sum(map(int, weights)))
    return means


class Ranking:
    """Examples by falling score: for each distinct score, how many positives and negatives reach it."""

    def __init__(self, is_positive: np.ndarray, scores: np.ndarray, options: Options) -> None:
        distinct, places = np.unique(scores, return_inverse=True)
        self.thresholds, self.scores, self.options = distinct[::-1], scores, options
        self.gained, admitted = (
            np.bincount(places[chosen], minlength=len(distinct))[::-1] for chosen in (is_positive, ~is_positive)
        )
        self.tp, self.fp = self.gained.cumsum(), admitted.cumsum()
        self.positives, self.negatives = int(self.tp[-1]), int(self.fp[-1])
        # Of the pairs of a positive and a negative example, those in which the positive scores higher, and the same.
        self.won, self.tied = int(self.gained @ (self.negatives - self.fp)), int(self.gained @ admitted)

    def at(self, threshold: Any) -> dict[str, Any]:
        reached = int((self.thresholds >= (threshold if self.thresholds.dtype == object else float(threshold))).sum())
        tp, fp = (int(counts[reached - 1]) if reached else 0 for counts in (self.tp, self.fp))
        counts = [tp, fp, self.positives - tp, self.negatives - fp]
        return {"threshold": threshold} | vars(measures(counts, self.options))

    def auc(self) -> Term | None:
        wins = known("wins", self.won) + ratio(1, 2) * known("ties", self.tied)
        return quotient("AUC", wins, known("positives", self.positives) * known("negatives", self.negatives))

    def average_precision(self) -> Term | None:
        if not self.positives:
            return None
        if len(self.tp) > MOST_EXACT:
            return known("AP", float(self.gained @ (self.tp / (self.tp + self.fp))) / self.positives)
        steps = zip(self.gained, self.tp, self.fp, strict=True)
        area = sum(ratio(gained, self.positives) * ratio(tp, tp + fp) for gained, tp, fp in steps if gained)
        p, r = (f"{{{symbol(name).tex}}}" for name in (self.options.symbols.precision, self.options.symbols.recall))
        return named("AP", written(rf"\sum_k ({r}_k - {r}_{{k-1}}) {p}_k", area))

    def best(self) -> dict[str, Any] | None:
        """The threshold with the highest F1; of several, the highest."""
        place = int((self.tp / (self.tp + self.fp + self.positives)).argmax())
        return self.at(self.thresholds[place]) if self.positives else None

    @cached_property
    def round_thresholds(self) -> list[Fraction]:
        """Tenths, or the scores' deciles if they are not all from 0 to 1."""
        if 0 <= self.thresholds[-1] <= self.thresholds[0] <= 1:
            return [Fraction(tenths, 10) for tenths in range(1, 10)]
        return [Fraction(f"{one:.3g}") for one in np.quantile(self.scores.astype(float), np.arange(1, 10) / 10)]
