"""The measures, as fractions of counts. One that would divide by zero is None."""

from fractions import Fraction
from typing import Any

import numpy as np

RATES = ("precision", "recall", "f1", "f_beta")
MOST_EXACT, MOST_DRAWN = 40, 600


def ratio(top: Any, bottom: Any) -> Fraction | None:
    return Fraction(top) / bottom if bottom else None


def rates(tp: int, fp: int, fn: int, tn: int, beta: Fraction) -> dict[str, Any]:
    """One class against the rest."""
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "support": tp + fn, "called": tp + fp} | {
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, tp + fn),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "f_beta": ratio((1 + beta**2) * tp, (1 + beta**2) * tp + fp + beta**2 * fn),
        "specificity": ratio(tn, tn + fp),
        "false_positive_rate": ratio(fp, tn + fp),
    }


def by_class(matrix: np.ndarray, beta: Fraction) -> list[dict[str, Any]]:
    tp = matrix.diagonal()
    fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
    return [rates(a, b, c, d, beta) for a, b, c, d in np.array([tp, fp, fn, matrix.sum() - tp - fp - fn]).T.tolist()]


def mean(classes: list[dict[str, Any]], weights: list[int]) -> dict[str, Fraction | None]:
    """Each rate's weighted mean, which is undefined if the rate is for any class that has weight."""
    counted = [(one, weight) for one, weight in zip(classes, weights, strict=True) if weight]
    return {
        rate: None
        if any(one[rate] is None for one, _ in counted)
        else ratio(sum(one[rate] * weight for one, weight in counted), sum(weights))
        for rate in RATES
    }


class Ranking:
    """Rows by falling score: for each distinct score, how many positives and negatives reach it."""

    def __init__(self, hits: np.ndarray, scores: np.ndarray, beta: Fraction) -> None:
        distinct, places = np.unique(scores, return_inverse=True)
        self.thresholds, self.beta = distinct[::-1], beta
        self.tp, self.fp = (np.bincount(places[rows], minlength=len(distinct))[::-1].cumsum() for rows in (hits, ~hits))
        self.positives, self.negatives = int(self.tp[-1]), int(self.fp[-1])
        self.gained = np.diff(self.tp, prepend=0)

    def at(self, threshold: Any) -> dict[str, Any]:
        reached = int((self.thresholds >= (threshold if self.thresholds.dtype == object else float(threshold))).sum())
        tp, fp = (int(counts[reached - 1]) if reached else 0 for counts in (self.tp, self.fp))
        return {"threshold": threshold} | rates(tp, fp, self.positives - tp, self.negatives - fp, self.beta)

    def pairs(self) -> dict[str, Any]:
        """Of the pairs of a positive and a negative row, those that the positive wins and ties; and so the AUC."""
        won, tied = int(self.gained @ (self.negatives - self.fp)), int(self.gained @ np.diff(self.fp, prepend=0))
        count = self.positives * self.negatives
        return {"count": count, "won": won, "tied": tied, "auc": ratio(2 * won + tied, 2 * count)}

    def average_precision(self) -> Fraction | float | None:
        """The precision at each threshold, weighted by the recall gained there."""
        if len(self.tp) > MOST_EXACT and self.positives:
            return float(self.gained @ (self.tp / (self.tp + self.fp))) / self.positives
        steps = np.array([self.gained, self.tp, self.fp]).T.tolist() if self.positives else []
        return ratio(sum(Fraction(gained * tp, tp + fp) for gained, tp, fp in steps), self.positives)

    def best(self) -> dict[str, Any]:
        """The threshold with the highest F1; of several, the highest."""
        return self.at(self.thresholds[int((self.tp / (self.tp + self.fp + self.positives)).argmax())])

    def curves(self) -> dict[str, np.ndarray]:
        """The rates at every threshold, or at evenly spaced ones among very many."""
        kept = np.unique(np.linspace(0, len(self.tp) - 1, MOST_DRAWN).round().astype(int))
        tp, fp = self.tp[kept], self.fp[kept]
        return {
            "threshold": self.thresholds[kept],
            "recall": tp / max(self.positives, 1),
            "false_positive_rate": fp / max(self.negatives, 1),
            "precision": tp / (tp + fp),
            "f1": 2 * tp / (tp + fp + self.positives),
        }
