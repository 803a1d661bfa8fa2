"""Each feature's likelihoods, class by class."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from mlreport.by_hand.moments import mean_of, scatter
from mlreport.kinds import Fault
from mlreport.working import Term, given, named, normal_pdf, ratio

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

    @cached_property
    def estimates(self) -> list[Term]:
        pairs, alpha = zip(self.counts, self.totals, strict=True), given("", self.alpha)
        return [(given("", m) + alpha) / (n + alpha * self.k) if alpha else ratio(m, n) for m, n in pairs]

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
    return [Outcome(name, None, int(query[name]), own, totals, len(columns)) for name, own in counts.items()]


@dataclass
class Gaussian:
    """A numeric feature's normal distribution in each class, and its density at the query's value."""

    feature: str
    value: Fraction
    means: list[Term]
    variances: list[Term]
    factors: list[Term]


def gaussian(feature: str, groups: Groups, value: Fraction, options: Any) -> Gaussian:
    symbols, fitted = options.symbols, Gaussian(feature, value, [], [], [])
    for label, cells in groups.items():
        divisor = len(cells) - (options.variance == "sample")
        if not divisor:
            hint = "add examples to it, or set `variance: population` and an `added_variance`"
            raise Fault(f"class `{label}` has one example, and so no sample variance", hint, key=("likelihood",))
        mean = mean_of(symbols.mean, cells)
        spread = scatter(cells, mean, cells, mean) / divisor
        variance = named(
            symbols.variance, spread + given("", options.added_variance) if options.added_variance else spread
        )
        if not variance:
            cause = f"`{feature}` is the same throughout class `{label}`, so its variance is 0 and it has no density"
            hint = f"set a small `added_variance`, or list `{feature}` under the dataset's `categories`"
            raise Fault(cause, hint, key=("likelihood",))
        fitted.means.append(mean)
        fitted.variances.append(variance)
        fitted.factors.append(named("p", normal_pdf(given(symbols.input, value), mean, variance)))
    if not all(fitted.factors):
        raise Fault("the query is too far from the examples to be scored", "check its units", key=("query",))
    return fitted
