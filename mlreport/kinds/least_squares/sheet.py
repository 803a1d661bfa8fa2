"""The working that the sheet prints, on terms. In a long table, the sums over the examples are not traced."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from mlreport.kinds.least_squares.algebra import Matrix, Solution, Vector, solve_normal
from mlreport.working import Term, given, known, mean, named, subtotal, written
from mlreport.working.symbols import indexed, symbol

MOST_TRACED_CELLS, MOST_ELIMINATED = 400, 5


@dataclass
class Example:
    fitted: Term
    residual: Term
    square: Term


@dataclass
class Equation:
    """An equation after a step of elimination: divided `by` if it is the pivot's, or else less `by` times that."""

    step: int
    row: int
    cells: Vector
    pivot: int = 0
    by: Fraction = Fraction(0)


@dataclass
class Working:
    options: Any
    names: list[str]  # of the columns of X
    X: Matrix
    y: Vector
    gram: Matrix
    moments: Vector
    matrix: Matrix  # XᵀX with the penalty
    solution: Solution
    sse: Fraction
    mae: Fraction
    spread: Fraction  # Σ(y − ȳ)²
    query: Vector  # as a row of X
    outside: list[str]  # the features in which the query lies beyond every example

    @property
    def _is_traced(self) -> bool:
        return len(self.X) * len(self.names) <= MOST_TRACED_CELLS

    @property
    def is_eliminated(self) -> bool:
        """Whether the equations are few enough to show each step of solving them."""
        return len(self.names) <= MOST_ELIMINATED

    @cached_property
    def _columns(self) -> list[Any]:
        """Those of X, and then y."""
        return [given("", column) for column in (*zip(*self.X, strict=True), self.y)]

    @cached_property
    def equations(self) -> list[list[Term]]:
        """Each row of XᵀX, followed by its entry of Xᵀy."""

        def entry(j: int, k: int, value: Fraction) -> Term:
            name = rf"(X^\top X)_{{{j + 1},{k + 1}}}" if k < len(self.names) else rf"(X^\top \mathbf{{y}})_{{{j + 1}}}"
            return named(name, self._columns[j] @ self._columns[k]) if self._is_traced else known(name, value)

        rows = enumerate(zip(self.gram, self.moments, strict=True))
        return [[entry(j, k, value) for k, value in enumerate([*row, moment])] for j, (row, moment) in rows]

    @cached_property
    def _penalised(self) -> list[list[Term]]:
        rows, penalty = [row[:-1] for row in self.equations], given("lambda", self.options.penalty)
        for j in range(self.options.intercept, len(rows) if penalty else 0):
            rows[j][j] = named("", rows[j][j] + penalty)
        return rows

    @cached_property
    def determinant(self) -> Term:
        (a, b), (c, d) = self._penalised
        return named(r"\det", a * d - b * c)

    @cached_property
    def totals(self) -> list[Term]:
        """Σx, Σy, Σx² and Σxy, for a line."""
        x, y = self.names[1], symbol(self.options.symbols.target).tex
        x = f"({x})" if self.options.basis else x
        names = [rf"\sum {summand}" for summand in (x, y, f"{x}^2", f"{x} {y}")]
        if not self._is_traced:
            return list(map(known, names, [self.gram[0][1], self.moments[0], self.gram[1][1], self.moments[1]]))
        _, xs, ys = self._columns
        return list(map(named, names, map(sum, [xs, ys, xs**2, xs * ys])))

    @cached_property
    def sums(self) -> list[Term]:
        """x̄, ȳ, Sxx and Sxy, for a line."""
        x, y, m = self.names[1], symbol(self.options.symbols.target).tex, given("m", len(self.y))
        sum_x, sum_y, sum_xx, sum_xy = self.totals
        x_bar = named(rf"\bar{{{x}}}", sum_x / m)
        y_bar = named(rf"\bar{{{y}}}", sum_y / m)
        sxx = named("S_x_x", sum_xx - m * x_bar**2)
        return [x_bar, y_bar, sxx, named("S_x_y", sum_xy - m * x_bar * y_bar)]

    @cached_property
    def weights(self) -> Any:
        letter, first = self.options.symbols.weight, int(not self.options.intercept)
        if not self.is_eliminated:
            return known(letter, self.solution.shortest, first)
        if self.options.method == "sums":
            x_bar, y_bar, sxx, sxy = self.sums
            penalty = given("lambda", self.options.penalty)
            slope = named(indexed(letter, [1]), sxy / (sxx + penalty if penalty else sxx))
            return [named(indexed(letter, [0]), y_bar - slope * x_bar), slope]
        right = [row[-1] for row in self.equations]
        if len(right) == 2 and not self.solution.free:
            (a, b), (c, d), (p, q) = *self._penalised, right
            tops = [d * p - b * q, a * q - c * p]
            return named(letter, [subtotal(top) / self.determinant for top in tops], first)
        return named(letter, solve_normal(self._penalised, right).shortest, first)

    @property
    def elimination(self) -> list[Equation]:
        lines = [Equation(0, k + 1, [*row, self.moments[k]]) for k, row in enumerate(self.matrix)]
        for step, pivot in enumerate(self.solution.pivots, 1):
            order = dict.fromkeys([pivot.place, *range(len(self.matrix))])
            lines += [Equation(step, k + 1, pivot.rows[k], pivot.place + 1, pivot.column[k]) for k in order]
        return lines

    def predict(self, row: Vector) -> Term:
        products = [weight * given(name, x) for weight, name, x in zip(self.weights, self.names, row, strict=True)]
        total = sum(products[1:], self.weights[0]) if self.options.intercept else sum(products)
        return named(self.options.symbols.prediction, total)

    def example(self, row: int) -> Example:
        if row not in self._examples:
            fitted = self.predict(self.X[row])
            residual = named(self.options.symbols.residual, given(self.options.symbols.target, self.y[row]) - fitted)
            self._examples[row] = Example(fitted, residual, named("", residual**2))
        return self._examples[row]

    @cached_property
    def _examples(self) -> dict[int, Example]:
        return {}

    @cached_property
    def squares(self) -> Term:
        if not self._is_traced:
            return known("SSE", self.sse)
        total = sum(self.example(row).square for row in range(len(self.y)))
        return named("SSE", written(rf"\sum {{{symbol(self.options.symbols.residual).tex}}}^2", total))

    @property
    def error(self) -> Term:
        m = given("m", len(self.y))
        if self.options.cost == "mae" and self._is_traced:
            sizes = sum(abs(self.example(row).residual) for row in range(len(self.y)))
            return named("MAE", written(rf"\sum |{symbol(self.options.symbols.residual).tex}|", sizes) / m)
        if self.options.cost == "mae":
            return known("MAE", self.mae)
        return self.squares / (2 * m) if self.options.cost == "half_mse" else named("MSE", self.squares / m)

    @cached_property
    def mean(self) -> Term:
        name = indexed(self.options.symbols.target, ["bar"])
        return named(name, mean(given("", self.y))) if self._is_traced else known(name, mean(self.y))

    @property
    def r2(self) -> Term:
        return named("R^2", 1 - self.squares / known("SST", self.spread))

    @property
    def terms(self) -> list[Any]:
        """The names of the columns, as the filter `linear` takes them."""
        return [None if name == "1" else symbol(name) for name in self.names]

    @property
    def dependencies(self) -> list[tuple[str, Vector]]:
        """Each column that is a combination of the earlier ones, with their coefficients."""
        pairs = zip(self.solution.free, self.solution.directions, strict=True)
        return [(self.names[free], [-cell * (j != free) for j, cell in enumerate(one)]) for free, one in pairs]

    @property
    def shortest(self) -> Term:
        """With one free weight, its value in the solution of smallest length."""
        p, v = known("p", self.solution.particular), known("v", self.solution.directions[0])
        return named(
            "t", -(written(r"\mathbf{p} \cdot \mathbf{v}", p @ v) / written(r"\lVert \mathbf{v} \rVert^2", v @ v))
        )

    @property
    def is_determined(self) -> bool:
        """Whether every solution predicts the same for the query."""
        return not any(sum(a * b for a, b in zip(self.query, one, strict=False)) for one in self.solution.directions)
