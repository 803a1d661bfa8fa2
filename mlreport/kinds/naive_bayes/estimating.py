"""Each feature's likelihoods, class by class."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.kinds.naive_bayes.scoring import Score

MOST_LISTED = 24
Groups = list[list[Any]]  # a column's cells, by class


@dataclass
class Share:
    """(count + α) / (total + αk), for one of k outcomes."""

    count: int
    total: int
    top: Fraction
    bottom: Fraction
    p: Fraction


@dataclass
class Outcome:
    """A value of a category, the presence or absence of a feature, or one occurrence of a counted feature."""

    feature: str
    value: Any
    k: int
    times: int
    """How often it occurs in the query."""
    by_class: list[Share]

    def factors(self) -> list[Score]:
        return [Score(share.p**self.times) for share in self.by_class]


@dataclass
class Normal:
    cells: list[Fraction]
    total: Fraction
    mean: Fraction
    squares: Fraction
    """The sum of the squared distances from the mean."""
    divisor: int
    variance: Fraction

    def density(self, x: Fraction) -> Score:
        return Score(Fraction(1), (x - self.mean) ** 2 / (2 * self.variance), self.variance, 1)


@dataclass
class Measurement:
    feature: str
    value: Fraction
    by_class: list[Normal]

    def factors(self) -> list[Score]:
        return [normal.density(self.value) for normal in self.by_class]


def categorical(feature: str, groups: Groups, values: list[Any], seen: Any, alpha: Fraction) -> list[Outcome]:
    """An outcome for each of `values`, or only for the one `seen` in the query if there are too many to list."""
    tallies, k = [Counter(cells) for cells in groups], len(values)
    return [
        Outcome(feature, value, k, int(value == seen), [_share(own[value], own.total(), alpha, k) for own in tallies])
        for value in (values if k <= MOST_LISTED else [seen])
    ]


def multinomial(features: list[str], columns: list[Groups], query: list[Any], alpha: Fraction) -> list[Outcome]:
    """The features are the outcomes of one die, and a cell counts how often its own came up."""
    counts = [[sum(map(int, cells)) for cells in groups] for groups in columns]
    totals, k = [sum(own) for own in zip(*counts, strict=True)], len(features)
    return [
        Outcome(
            feature, None, k, int(times), [_share(n, total, alpha, k) for n, total in zip(own, totals, strict=True)]
        )
        for feature, own, times in zip(features, counts, query, strict=True)
    ]


def normal(cells: list[Fraction], sample: bool, added: Fraction) -> Normal:
    total = sum(cells, Fraction(0))
    mean, divisor = total / len(cells), len(cells) - sample
    squares = sum((count * (cell - mean) ** 2 for cell, count in Counter(cells).items()), Fraction(0))
    return Normal(cells, total, mean, squares, divisor, squares / divisor + added)


def _share(count: int, total: int, alpha: Fraction, k: int) -> Share:
    top, bottom = count + alpha, total + alpha * k
    return Share(count, total, top, bottom, top / bottom)
