"""The curves of a ranking, and the classes' shares. Labels come from the template."""

from typing import Any

import numpy as np

from mlreport.figures import marks
from mlreport.kinds.metrics.measures import Ranking

MOST_POINTS, MOST_CLASSES = 600, 12


def _rates(ranking: Ranking) -> dict[str, np.ndarray]:
    """The rates at every threshold, or at evenly spaced ones among very many."""
    kept = np.unique(np.linspace(0, len(ranking.tp) - 1, MOST_POINTS).round().astype(int))
    tp, fp = ranking.tp[kept], ranking.fp[kept]
    return {
        "threshold": ranking.thresholds[kept].astype(float),
        "recall": tp / ranking.positives,
        "false_positive_rate": fp / max(ranking.negatives, 1),
        "precision": tp / (tp + fp),
        "f1": 2 * tp / (tp + fp + ranking.positives),
    }


def _stairs(x: np.ndarray, y: np.ndarray, start: float, label: str, series: int) -> marks.Mark:
    """A curve that holds each `y` from the `x` before it, or from `start`, as far as its own."""
    return marks.line(list(np.repeat([start, *x], 2)[1:-1]), list(np.repeat(y, 2)), label, series)


def against_threshold(ranking: Ranking, **labels: str) -> list[marks.Mark]:
    """Between two scores, a rate is what it is at the higher."""
    rates = _rates(ranking)
    x = rates["threshold"][::-1]
    start = x[0] - ((x[-1] - x[0]) / 20 or 0.05)
    start = max(start, 0) if x[0] > 0 else start
    return [_stairs(x, rates[rate][::-1], start, labels[rate], series) for series, rate in enumerate(labels)]


def roc(ranking: Ranking, label: str) -> marks.Mark:
    rates = _rates(ranking)
    return marks.line([0, *rates["false_positive_rate"]], [0, *rates["recall"]], label, markers=True)


def precision_recall(ranking: Ranking, label: str) -> marks.Mark:
    rates = _rates(ranking)
    return _stairs(rates["recall"], rates["precision"], 0, label, 0)


def shares(classes: list[dict[str, Any]], x: str, y: str, **labels: str) -> marks.Mark:
    names = {place: one["label"] for place, one in enumerate(classes[:MOST_CLASSES])}
    bars = []
    for side, (key, label) in enumerate(labels.items()):
        places = [place + 0.38 * (side - 0.5) for place in names]
        bars.append(marks.bars(places, [classes[place][key] for place in names], label, side, width=0.36))
    return marks.panel(bars, x=x, y=y, xticks=names, height=120)


FIGURES = (against_threshold, roc, precision_recall, shares)
