"""The two steps of expectation–maximisation for a mixture of Gaussians."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from mlreport.formulas.matrices import det, inv
from mlreport.working import PI, Term, exp, ln, named, normal_pdf, sqrt, subtotal
from mlreport.working.symbols import indexed, symbol


@dataclass
class Component:
    number: int
    prior: Term
    mean: list[Term]
    covariance: list[list[Term]]  # 1 × 1 for one feature
    size: Term | None = None  # the sum of the responsibilities that it was estimated from

    @cached_property
    def determinant(self) -> Term:
        return named(rf"\det \Sigma_{{{self.number}}}", det(named, np.array(self.covariance)))

    @cached_property
    def inverse(self) -> list[list[Term]]:
        return named("", inv(lambda _, part: part, np.array(self.covariance))).tolist()

    @property
    def entries(self) -> list[Term]:
        """The upper triangle of the covariance matrix."""
        return [entry for j, row in enumerate(self.covariance) for entry in row[j:]]

    def density(self, point: np.ndarray) -> list[Term]:
        """The steps to the density at a point, which comes last."""
        name = indexed("f", [self.number])
        if len(point) == 1:
            return [named(name, normal_pdf(point[0], self.mean[0], self.covariance[0][0]))]
        offset = named("", point - self.mean)
        products = [
            self.inverse[j][j] * offset[j] ** 2 if j == k else 2 * self.inverse[j][k] * offset[j] * offset[k]
            for j, k in combinations_with_replacement(range(len(point)), 2)
            if self.inverse[j][k]
        ]
        square = named(f"Delta_{self.number}^2", sum(products))
        scale = 2 * PI if len(point) == 2 else sqrt((2 * PI) ** len(point))
        return [square, named(name, exp(-(square / 2)) / (scale * sqrt(self.determinant)))]


@dataclass
class Expectation:
    """An E step. Its lists are by example, and then by component."""

    components: list[Component]
    steps: list[list[list[Term]]]
    totals: list[Term]
    responsibilities: list[list[Term]]
    log_likelihood: Term


def expectation(x: np.ndarray, components: list[Component], symbols: Any) -> Expectation:
    steps, totals, responsibilities = [], [], []
    for row, point in enumerate(x, 1):
        steps.append([component.density(point) for component in components])
        joint = [component.prior * own[-1] for component, own in zip(components, steps[-1], strict=True)]
        totals.append(named(indexed("p", [row]), sum(joint)))
        responsibilities.append(list(named(indexed(symbols.responsibility, [row]), [p / totals[-1] for p in joint])))
    return Expectation(components, steps, totals, responsibilities, named(r"\ell", sum(ln(p) for p in totals)))


def maximisation(x: np.ndarray, responsibilities: list[list[Term]], symbols: Any) -> list[Component]:
    components, width = [], x.shape[1]
    for number, shares in enumerate(np.array(responsibilities).T, 1):
        size = named(indexed("N", [number]), sum(shares))
        mean_name, covariance_name = parameter_names(number, width, symbols)
        means = [subtotal(shares @ column) / size for column in x.T]
        mean = list(named(mean_name, means)) if width > 1 else [named(mean_name, means[0])]
        offsets, covariance = (x - mean).T, np.empty((width, width), dtype=object)
        for j, k in combinations_with_replacement(range(width), 2):
            products = shares * offsets[j] ** 2 if j == k else shares * offsets[j] * offsets[k]
            name = indexed(covariance_name, [j + 1, k + 1]) if width > 1 else covariance_name
            covariance[j, k] = covariance[k, j] = named(name, subtotal(sum(products)) / size)
        prior = named(indexed(symbols.prior, [number]), size / len(x))
        components.append(Component(number, prior, mean, covariance.tolist(), size))
    return components


def parameter_names(number: int, width: int, symbols: Any) -> tuple[str, str]:
    """Of a component's mean, and of its variance or covariance matrix."""
    mean = indexed(symbols.mean, [number])
    if width == 1:
        return mean, indexed(symbols.variance, [number])
    return rf"(\boldsymbol{{{symbol(symbols.mean).tex}}}_{{{number}}})", rf"(\Sigma_{{{number}}})"
