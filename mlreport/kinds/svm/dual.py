"""The dual problem of a support vector machine, solved by an active-set method: exactly, if the kernel is rational.

The examples of the basis are held on the margin. The first example that breaks its Karush–Kuhn–Tucker condition has its
multiplier moved, and those of the basis follow, until it reaches the margin or a bound. A member of the basis that
reaches a bound on the way leaves. Always taking the first is Bland's rule, which prevents cycling.
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.working.arithmetic import as_decimal

NOISE = Decimal("1e-30")


@dataclass
class Dual:
    signed: np.ndarray  # yᵢ yⱼ K(xᵢ, xⱼ)
    y: np.ndarray
    cap: Any  # None for a hard margin
    noise: Any  # anything smaller counts as zero

    def maximum(self) -> tuple[np.ndarray, np.ndarray] | None:
        """The multipliers and each example's y f(x) − 1; or None if the dual is unbounded."""
        y = self.y
        alphas, bias, basis, moving, way = y * 0, y[0], [0], None, 1
        while True:
            excess = self.signed @ alphas + y * bias - 1
            if moving is None:
                moving = next((i for i in range(len(y)) if i not in basis and self._breaks(alphas[i], excess[i])), None)
                if moving is None:
                    return alphas, excess
                way = 1 if excess[moving] < 0 else -1
            change, bias_change = self._direction(basis, moving, way)
            curvature = change @ self.signed @ change
            stops = [(abs(excess[moving]) / curvature, -1)] if curvature > self.noise else []
            stops += [(alphas[i] / -rate, i) for i, rate in enumerate(change) if rate < -self.noise]
            stops += [
                ((self.cap - alphas[i]) / rate, i) for i, rate in enumerate(change) if self.cap and rate > self.noise
            ]
            if not stops:
                return None
            step, blocked = min(stops)
            alphas, bias = np.array([self._snapped(one) for one in alphas + step * change]), bias + step * bias_change
            if blocked == -1:
                basis, moving = [*basis, moving], None
            elif blocked == moving:
                moving = None
            elif len(basis) > 1:
                basis.remove(blocked)
            else:
                basis, bias, moving = [moving], y[moving] * (1 - self.signed[moving] @ alphas), None

    def _breaks(self, alpha: Any, excess: Any) -> bool:
        return (excess < -self.noise and alpha != self.cap) or (excess > self.noise and alpha != 0)

    def _snapped(self, alpha: Any) -> Any:
        return alpha * 0 if alpha <= self.noise else self.cap if self.cap and self.cap - alpha <= self.noise else alpha

    def _direction(self, basis: list[int], moving: int, way: int) -> tuple[np.ndarray, Any]:
        """How the multipliers and the bias change, so that the basis stays on the margin and Σ αy stays 0."""
        right = -way * np.append(self.signed[basis, moving], self.y[moving])
        *followers, bias_change = self.solution(basis, right)
        change = self.y * 0
        change[basis], change[moving] = followers, change[moving] + way
        return change, bias_change

    def solution(self, rows: list[int], right: np.ndarray) -> list[Any]:
        """Of the equations that hold these rows on the margin, by Gauss–Jordan elimination; empty if they have many."""
        y = self.y[rows]
        table = np.column_stack([np.vstack([self.signed[np.ix_(rows, rows)], y]), np.append(y, y[0] * 0), right])
        for column in range(len(table)):
            best = column + int(np.argmax(abs(table[column:, column])))
            if abs(table[best, column]) <= self.noise**2:
                return []
            pivot_row = table[best] / table[best, column]
            table[best] = table[column]
            table -= np.outer(table[:, column], pivot_row)
            table[column] = pivot_row
        return list(table[:, -1])


def multipliers(gram: np.ndarray, labels: list[int], cap: Fraction | None) -> tuple[list[Any], bool] | None:
    """The optimal multipliers, and whether they are sure to be the only ones; or None if no hard margin exists."""
    is_exact = all(isinstance(entry.precise, Fraction) for entry in gram.flat)
    number: Any = Fraction if is_exact else as_decimal
    with localcontext(prec=90):
        y = np.array([number(Fraction(one)) for one in labels])
        signed = np.outer(y, y) * np.array([[number(entry.precise) for entry in row] for row in gram])
        dual = Dual(signed, y, cap and number(cap), 0 if is_exact else NOISE)
        if (optimum := dual.maximum()) is None:
            return None
        alphas, excess = optimum
        on_margin = [i for i, one in enumerate(excess) if abs(one) <= dual.noise]
        is_unique = bool(dual.solution(on_margin, np.append(y[on_margin], y[0])))
    return [Fraction(0) if not alpha else cap if alpha == dual.cap else alpha for alpha in alphas], is_unique
