"""From examples to the matrices X and XᵀX."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from mlreport.base.faults import Fault, under
from mlreport.by_hand.regression import term_name
from mlreport.formulas.evaluation import Evaluation, check
from mlreport.formulas.scope import Scope
from mlreport.formulas.syntax import Formula, parse
from mlreport.kinds.least_squares.algebra import Matrix, Vector, dots, transposed
from mlreport.models.polynomial import terms
from mlreport.working import Term, given, round_to
from mlreport.working.printing import Binding

BASIS_PLACES = 4


@dataclass
class Columns:
    """What the columns of X hold: any ones, and then the `basis` functions or the products up to `degree`."""

    features: list[str]
    symbols: list[str]
    degree: int
    intercept: bool
    basis: list[str] | None

    @classmethod
    def of(cls, shown: Mapping[str, Any]) -> "Columns":
        return cls(*(shown[key] for key in ("features", "feature_names", "degree", "intercept", "basis")))

    @property
    def _products(self) -> list[tuple[int, ...]]:
        return list(terms(len(self.features), 0 if self.basis else self.degree))[not self.intercept :]

    def _formulas(self) -> list[Formula]:
        formulas = []
        for place, text in enumerate(self.basis or []):
            with under("basis", place):
                formulas.append(parse(text))
                check(formulas[-1], self.features, self.features)
        return formulas

    def design(self, x: Matrix) -> Matrix:
        products, formulas, one = self._products, self._formulas(), Fraction(1)
        X = [[prod((row[j] for j in term[1:]), start=row[term[0]]) if term else one for term in products] for row in x]
        for place, formula in enumerate(formulas):
            with under("basis", place):
                for cells, row in zip(X, x, strict=True):
                    cells.append(self._value(formula, row))
        return X

    def _evaluation(self, row: Vector) -> Evaluation:
        values = {name: given("", value) for name, value in zip(self.features, row, strict=True)}
        return Evaluation(Scope(values, dict(zip(self.features, self.symbols, strict=True))), naming=False)

    def _value(self, formula: Formula, row: Vector) -> Fraction:
        term = self._evaluation(row).value(formula)
        if not isinstance(term, Term) or abs(term) > 10**30:
            raise Fault("a basis function should give one number, below 10³⁰", "write it as `ln(x)` or `x^2`")
        return term.precise if isinstance(term.precise, Fraction) else round_to(term, BASIS_PLACES).value

    def names(self, row: Vector) -> list[str]:
        """As LaTeX. `row` is any example."""
        evaluation, formulas = self._evaluation(row), self._formulas()
        for formula in formulas:
            evaluation.value(formula)
        functions = [f"{{{evaluation.notation.within(formula, Binding.OPEN)}}}" for formula in formulas]
        return [term_name(term, self.symbols) for term in self._products] + functions


def normal_matrix(X: Matrix, penalty: Fraction, intercept: bool) -> tuple[Matrix, Matrix]:
    """XᵀX, and the same with λ added along its diagonal, except for the intercept."""
    columns = transposed(X)
    gram = dots(columns, columns)
    return gram, [[cell + penalty * (intercept <= i == j) for j, cell in enumerate(row)] for i, row in enumerate(gram)]
