"""Numeric features as normal distributions: one by one, or jointly as in discriminant analysis."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from mlreport.by_hand.moments import mean_of, scatter
from mlreport.kinds import Fault
from mlreport.kinds.naive_bayes.estimating import Groups
from mlreport.working import PI, Term, exp, given, label, ln, named, normal_pdf, sqrt
from mlreport.working.symbols import indexed, symbol

MAX_JOINT_FEATURES = 4


class Gaussian:
    """A feature's mean and variance in each class, and its density at the query's value."""

    def __init__(self, feature: str, groups: Groups, value: Fraction, options: Any) -> None:
        self.feature, self.groups, self.value, self.options = feature, groups, value, options
        symbols = options.symbols
        self.means = [mean_of(_of_class(symbols.mean, c), cells) for c, cells in groups.items()]
        if isinstance(options.variance, Fraction):
            self.variances = [given(symbols.variance, options.variance + options.added_variance)] * len(groups)
        else:
            self.variances = self.covariances(self, symbols.variance)
        for c, variance in zip(groups, self.variances, strict=True):
            if not variance:
                cause = f"`{feature}` is the same throughout class `{c}`, so its variance is 0 and it has no density"
                hint = f"set a small `added_variance`, or list `{feature}` under the dataset's `categories`"
                raise Fault(cause, hint, key=("likelihood",))

    def covariances(self, other: "Gaussian", name: str) -> list[Term]:
        """With another feature or with itself, in each class. A shared one is pooled over the classes."""
        options, is_shared = self.options, self.options.covariance == "shared"
        scatters = list(map(scatter, self.groups.values(), self.means, other.groups.values(), other.means))
        divisors = {c: len(cells) - (options.variance == "sample") for c, cells in self.groups.items()}
        lone = [c for c, divisor in divisors.items() if not divisor]
        if len(lone) == len(divisors) or (lone and not is_shared):
            hint = "add examples to it, or set `variance: population` and an `added_variance`"
            raise Fault(f"class `{lone[0]}` has one example, and so no sample variance", hint, key=("likelihood",))

        def estimate(total: Any, divisor: int) -> Term:
            is_widened = other is self and options.added_variance
            return total / divisor + given("", options.added_variance) if is_widened else total / divisor

        if is_shared:
            return [named(name, estimate(sum(scatters), sum(divisors.values())))] * len(divisors)
        return [
            named(_of_class(name, c), estimate(own, divisors[c])) for c, own in zip(divisors, scatters, strict=True)
        ]

    @cached_property
    def factors(self) -> list[Term]:
        x = given(self.options.symbols.input, self.value)
        fitted = zip(self.groups, self.means, self.variances, strict=True)
        return [_density(c, normal_pdf(x, mean, variance)) for c, mean, variance in fitted]


class Multivariate:
    """The joint normal distribution of several features in one class, at the query."""

    def __init__(self, name: str, features: list[Gaussian], covariance: Any) -> None:
        place, symbols = list(features[0].groups).index(name), features[0].options.symbols
        self.name, self.covariance, size = name, covariance, len(features)
        self.off_diagonal = [covariance[pair] for pair in combinations(range(size), 2)]
        self.determinant = named(rf"\det {symbol(symbols.covariance).tex}", _determinant(covariance))
        if self.determinant <= 0:
            cause = f"the covariance matrix of class `{name}` is singular, so it has no density"
            raise Fault(cause, "add examples, remove a feature, or set an `added_variance`", key=("covariance",))
        cofactors = [
            [(-1) ** (i + j) * _determinant(_minor(covariance, i, j)) for i in range(size)] for j in range(size)
        ]
        self.inverse = named("A", np.array(cofactors) / self.determinant)
        self.deviation = named("d", [given(symbols.input, one.value) - one.means[place] for one in features])
        self.product = named("u", self.inverse @ self.deviation)
        self.distance = named("D^2", self.deviation @ self.product)
        self.density = _density(name, exp(-(self.distance / 2)) / sqrt((2 * PI) ** size * self.determinant))


@dataclass
class Joint:
    feature: str  # the features' names, as (a, b)
    classes: list[Multivariate]

    @property
    def factors(self) -> list[Term]:
        return [one.density for one in self.classes]


def joint(features: list[Gaussian]) -> Joint:
    if len(features) > MAX_JOINT_FEATURES:
        cause = f"a covariance matrix is worked by hand for up to {MAX_JOINT_FEATURES} features, not {len(features)}"
        raise Fault(cause, "shorten the dataset's `features`, or remove `covariance`", key=("covariance",))
    classes, name = list(features[0].groups), features[0].options.symbols.covariance
    matrices = np.empty((len(classes), len(features), len(features)), dtype=object)
    for i, one in enumerate(features):
        matrices[:, i, i] = one.variances
        for j, other in enumerate(features[:i]):
            matrices[:, i, j] = matrices[:, j, i] = other.covariances(one, indexed(name, [j + 1, i + 1]))
    fitted = [Multivariate(c, features, matrix) for c, matrix in zip(classes, matrices, strict=True)]
    return Joint("(" + ", ".join(one.feature for one in features) + ")", fitted)


@dataclass
class Boundary:
    """Where two classes on one feature have equal scores: the roots of ax² + bx + c, their log ratio."""

    coefficients: list[Term]
    roots: list[Term]


def boundary(feature: Gaussian, priors: list[Term]) -> Boundary:
    (m1, m2), (v1, v2), (p1, p2) = feature.means, feature.variances, priors
    a = named("a", 1 / (2 * v2) - 1 / (2 * v1))
    b = named("b", m1 / v1 - m2 / v2)
    c = named("c", m2**2 / (2 * v2) - m1**2 / (2 * v1) + ln(p1 / p2) + ln(v2 / v1) / 2)
    discriminant = b**2 - 4 * a * c
    if not a:
        roots = [-c / b] if b else []
    elif discriminant > 0:
        roots = [(-b - sqrt(discriminant)) / (2 * a), (-b + sqrt(discriminant)) / (2 * a)]
    else:
        roots = []
    return Boundary([a, b, c], [named(feature.options.symbols.input, root) for root in sorted(roots)])


def _of_class(name: str, c: str) -> str:
    tex = symbol(name).tex
    return (f"{{{tex}}}" if "_" in tex else tex) + f"_{{{label(c)}}}"


def _density(c: str, density: Term) -> Term:
    if not density:
        raise Fault("the query is too far from the examples to be scored", "check its units", key=("query",))
    return named(_of_class("p", c), density)


def _minor(matrix: Any, row: int, column: int) -> Any:
    return np.delete(np.delete(matrix, row, axis=0), column, axis=1)


def _determinant(matrix: Any) -> Any:
    """By expansion along the first row."""
    if len(matrix) == 1:
        return matrix[0, 0]
    products = [entry * _determinant(_minor(matrix, 0, j)) for j, entry in enumerate(matrix[0])]
    return sum(-product if j % 2 else product for j, product in enumerate(products))
