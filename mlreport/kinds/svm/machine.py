"""A support vector machine, from its multipliers: the weights, the bias, the margin and the scores."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mlreport.by_hand.kernels import Kernel
from mlreport.working import Term, known, maximum, minimum, named, sqrt, subtotal, value_of
from mlreport.working.symbols import indexed


@dataclass
class Machine:
    """Examples are counted from 0."""

    x: np.ndarray
    y: np.ndarray
    kernel: Kernel
    gram: np.ndarray
    alphas: list[Term]
    cap: Term | None
    symbols: Any

    @cached_property
    def support(self) -> list[int]:
        return [i for i, alpha in enumerate(self.alphas) if alpha]

    @cached_property
    def free(self) -> list[int]:
        return [i for i in self.support if self.cap is None or self.alphas[i] < self.cap]

    @property
    def capped(self) -> list[int]:
        """The other support vectors, by their row numbers."""
        return [i + 1 for i in self.support if i not in self.free]

    def equation(self, row: int) -> list[Any]:
        """The coefficients of the support vectors' multipliers, and then of the bias, in this example's score."""
        return [*(self.y[i] * self.gram[i, row] for i in self.support), 1]

    @property
    def balance(self) -> list[Any]:
        """The same for Σ αy."""
        return [*self.y[self.support], 0]

    @property
    def unknowns(self) -> list[Term]:
        return [*(self.alphas[i] for i in self.support), self.bias]

    @cached_property
    def weights(self) -> list[Term]:
        """Empty unless the kernel is linear."""
        if self.kernel.name != "linear":
            return []
        return list(named(self.symbols.weight, [self._expansion(column) for column in self.x.T]))

    def _expansion(self, values: Any) -> Any:
        return sum(self.alphas[i] * self.y[i] * values[i] for i in self.support)

    def projection(self, point: Any, similarities: Any) -> Term:
        """The score without the bias. `similarities` holds the kernel of the point with each support vector."""
        return np.array(self.weights) @ point if self.weights else self._expansion(similarities)

    @cached_property
    def projections(self) -> list[Term]:
        return [self.projection(point, column) for point, column in zip(self.x, self.gram, strict=True)]

    @cached_property
    def bias_range(self) -> list[Term]:
        """Without a free support vector, each example bounds the bias on one side."""
        on_margin = [named("", y - projection) for y, projection in zip(self.y, self.projections, strict=True)]
        is_lower = [(y > 0) != bool(alpha) for y, alpha in zip(self.y, self.alphas, strict=True)]
        lower, upper = (
            [b for b, low in zip(on_margin, is_lower, strict=True) if low == side] for side in (True, False)
        )
        ends = {"min": maximum(*lower), "max": minimum(*upper)}
        return [named(indexed(self.symbols.bias, [end]), bound) for end, bound in ends.items()]

    @cached_property
    def bias(self) -> Term:
        if not self.free:
            return named(self.symbols.bias, sum(self.bias_range) / 2)
        return named(self.symbols.bias, self.y[self.free[0]] - subtotal(self.projections[self.free[0]]))

    @cached_property
    def scores(self) -> list[Term]:
        return [named("f", projection + self.bias) for projection in self.projections]

    @cached_property
    def functional(self) -> list[Term]:
        return [named("", y * score) for y, score in zip(self.y, self.scores, strict=True)]

    @cached_property
    def slacks(self) -> list[Term]:
        """Only an example whose multiplier is at its cap can have any."""
        pairs = zip(self.alphas, self.functional, strict=True)
        return list(named("xi", [maximum(0, 1 - one) if alpha == self.cap else known("", 0) for alpha, one in pairs]))

    @cached_property
    def squared_norm(self) -> Term:
        squares = sum(w**2 for w in self.weights) if self.weights else self._expansion(named("", self.projections))
        return named(rf"\lVert \boldsymbol{{{self.symbols.weight}}} \rVert^2", squares)

    @cached_property
    def margin(self) -> Term | None:
        return named("margin", 1 / sqrt(self.squared_norm)) if self.squared_norm > 0 else None

    @cached_property
    def hinge(self) -> Term:
        return named(r"\sum_i \xi_i", sum(slack for slack in self.slacks if slack) or known("", 0))

    @cached_property
    def objective(self) -> Term:
        return named("J", self.squared_norm / 2 + self.cap * self.hinge if self.cap else self.squared_norm / 2)

    @cached_property
    def dual_objective(self) -> Term:
        return named("W", sum(self.unknowns[:-1]) - self.squared_norm / 2)

    def scores_at(self, grid: Any) -> Any:
        """In floats, for a figure. `grid` has an array for each feature."""
        kernel = replace(self.kernel, constant=float(self.kernel.constant), gamma=float(self.kernel.gamma), exp=np.exp)
        x = np.array(value_of(self.x), dtype=float)
        return float(self.bias) + sum(float(self.alphas[i] * self.y[i]) * kernel(x[i], grid) for i in self.support)
