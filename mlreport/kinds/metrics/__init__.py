"""A classifier's confusion matrix, accuracy, precision, recall and F1, and its ROC and precision-recall curves.

Give a `dataset` and `model`, to be scored on a test set; or `actual` with `predicted`, `scores` or both, as lists or as
columns of a dataset (under a `split`, its test examples); or a `matrix`. Lists are printed whole, and so are columns of
up to 30 examples. There may be 100 classes.

A score equal to the threshold counts as positive. Macro F1 is the mean of the classes', and average precision is
stepwise. A ratio of 0/0 is undefined, and so is an average that needs it.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.kinds import Context
from mlreport.kinds.metrics.figures import FIGURES
from mlreport.kinds.metrics.measures import RATES, Measures, Ranking, average, by_class, measures, quotient
from mlreport.kinds.metrics.options import Options
from mlreport.kinds.metrics.sources import predictions
from mlreport.kinds.metrics.versions import VARIES, alike, redraw
from mlreport.versions import MOST_ROWS
from mlreport.working import Term, given, known, maximum, value_of, written

__all__ = ["FIGURES", "VARIES", "Options", "alike", "redraw", "solve"]
WIDEST_MATRIX = 7  # with more classes, only its totals and diagonal are printed


@dataclass
class Working:
    classes: dict[str, Measures]
    averages: dict[str, dict[str, Any]]
    count: Term
    ranking: Ranking | None
    facts: dict[str, Any]  # the givens

    @property
    def commonest(self) -> list[str]:
        most = max(one.support for one in self.classes.values())
        return [label for label, one in self.classes.items() if one.support == most]

    @property
    def most_overpredicted(self) -> str:
        return max(self.classes, key=lambda label: self.classes[label].fp - self.classes[label].fn)

    @property
    def shares(self) -> list[dict[str, Any]]:
        return [
            {"label": label, "actual": one.support / self.count, "predicted": one.called / self.count}
            for label, one in self.classes.items()
        ]

    @property
    def classes_and_averages(self) -> list[dict[str, Any]]:
        rows = [{"label": label} | vars(one) for label, one in self.classes.items()]
        return rows + [{"average": name} | rates for name, rates in self.averages.items()]

    def macro_with_zeros(self, rate: str) -> Fraction:
        return Fraction(sum(value_of(getattr(one, rate)) or 0 for one in self.classes.values()), len(self.classes))

    def examples_scoring(self, relation: str) -> list[int]:
        """Those whose score is `above` the threshold, or `at` it."""
        gaps = [score - self.ranking.options.threshold for score in self.ranking.scores] if self.ranking else []
        return [number for number, gap in enumerate(gaps, 1) if (gap > 0 if relation == "above" else gap == 0)]

    @property
    def sweep(self) -> list[dict[str, Any]]:
        """The measures at each of a few scores, or else at round thresholds and the one in use."""
        assert self.ranking
        thresholds = list(self.ranking.thresholds)
        if not self.facts["few"]:
            thresholds = self.ranking.round_thresholds + [self.ranking.options.threshold] * self.facts["cut"]
        return [self.ranking.at(threshold) for threshold in sorted(set(thresholds), reverse=True)]


@dataclass(kw_only=True)
class Result(Measures):
    accuracy: Term | None
    """The share of the examples that are classified correctly."""
    baseline: Term | None
    """The accuracy of always predicting the majority class."""
    count: int
    """The number of examples."""
    labels: list[str]
    """The classes."""
    confusion: Any
    """The confusion matrix, with a row for each actual class, in the order of `labels`."""
    positive: str | None
    """The positive class."""
    classes: dict[str, Measures]
    """By label, the measures from `tp` to `false_positive_rate` of that class against the rest."""
    macro: dict[str, Term | None]
    """The mean of the classes' `precision`, `recall`, `f1` and `f_beta`."""
    micro: dict[str, Term | None]
    """The same four, from the classes' pooled counts."""
    weighted: dict[str, Term | None]
    """The same four, weighted by support."""
    auc: Term | None
    """With scores, the area under the ROC curve."""
    average_precision: Term | None
    """With scores, the area under the precision-recall curve."""
    best: dict[str, Any] | None
    """With scores, the `threshold` with the highest F1, and the measures there."""
    converged: bool
    """False if a model's fit stopped before converging."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    found = predictions(options, context)
    count, wide = int(found.matrix.sum()), len(found.classes) > WIDEST_MATRIX
    matrix, m = found.matrix if wide else known("n", found.matrix), given(options.symbols.examples, count)
    each = by_class(matrix, options)
    classes, supports = dict(zip(found.classes, each, strict=True)), [one.support for one in each]
    correct = written(r"\text{correct predictions}", sum(one.tp for one in each))
    pooled = measures([correct, m - correct, m - correct, 0], options)
    averages = {
        "macro": average("macro", each, [1] * len(each)),
        "weighted": average("weighted", each, supports),
        "micro": {rate: getattr(pooled, rate) for rate in RATES},
    }
    positive = None if found.positive is None else found.classes[found.positive]
    ranking = None if found.scores is None or found.hits is None else Ranking(found.hits, found.scores, options)
    few = "table" in found.given and count <= MOST_ROWS
    facts = found.given | {"classes": found.classes, "positive": positive, "count": count}
    facts |= {"scored": bool(ranking), "few": few, "wide": wide}
    if facts["form"] == "matrix" or (options.give_matrix and not few):
        facts["counts"] = found.matrix
    return Result(
        **({} if positive is None else vars(classes[positive])),
        accuracy=quotient("accuracy", correct, m),
        baseline=quotient("baseline", maximum(*supports), m),
        count=count,
        labels=found.classes,
        confusion=matrix,
        positive=positive,
        classes=classes,
        **averages,
        auc=ranking.auc() if ranking else None,
        average_precision=ranking.average_precision() if ranking else None,
        best=ranking.best() if ranking else None,
        converged=found.converged,
        given=facts,
        working=Working(classes, averages, m, ranking, facts),
    )
