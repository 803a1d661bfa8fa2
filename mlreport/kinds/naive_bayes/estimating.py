"""Likelihoods from counts, class by class."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from mlreport.working import Term, given, named, ratio

Groups = dict[str, list[Any]]  # a column's cells, by class


@dataclass
class Outcome:
    """A value of a category, the presence or absence of a feature, or one occurrence of a counted feature."""

    feature: str
    value: Any
    times: int  # how often it occurs in the query
    counts: list[int]
    totals: list[int]
    k: int  # how many outcomes share those totals
    alpha: Fraction = Fraction(0)
    epsilon: Fraction = Fraction(0)

    @cached_property
    def estimates(self) -> list[Term]:
        return [self._estimate(m, n) for m, n in zip(self.counts, self.totals, strict=True)]

    def _estimate(self, m: int, n: int) -> Term:
        if self.alpha:
            alpha = given("", self.alpha)
            return (given("", m) + alpha) / (n + alpha * self.k)
        return given("", self.epsilon) if self.epsilon and not m else ratio(m, n)

    @cached_property
    def likelihoods(self) -> list[Term]:
        return [named("P", estimate) for estimate in self.estimates]

    @property
    def factors(self) -> list[Term]:
        return [p**self.times if self.times > 1 else p for p in self.likelihoods]


def categorical(feature: str, groups: Groups, values: list[Any], seen: Any) -> list[Outcome]:
    tallies, sizes = [Counter(cells) for cells in groups.values()], [len(cells) for cells in groups.values()]
    return [
        Outcome(feature, value, int(value == seen), [own[value] for own in tallies], sizes, len(values))
        for value in values
    ]


def multinomial(columns: dict[str, Groups], query: dict[str, Any]) -> list[Outcome]:
    """The features are the outcomes of one draw, and a cell counts how often its own came up."""
    counts = {name: [sum(map(int, cells)) for cells in groups.values()] for name, groups in columns.items()}
    totals = [sum(own) for own in zip(*counts.values(), strict=True)]
    return [Outcome(name, None, int(query[name] or 0), own, totals, len(columns)) for name, own in counts.items()]
