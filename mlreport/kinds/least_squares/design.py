"""From rows to the matrices X and XᵀX."""

from fractions import Fraction
from math import prod

from mlreport.kinds.least_squares.algebra import Matrix, dots, transposed
from mlreport.models.polynomial import terms


def factors(features: int, degree: int, intercept: bool) -> list[tuple[int, ...]]:
    """For each column of X, the features that are multiplied in it."""
    return list(terms(features, degree))[not intercept :]


def design(x: Matrix, degree: int, intercept: bool) -> Matrix:
    columns, one = factors(len(x[0]), degree, intercept), Fraction(1)
    return [[prod((row[j] for j in term[1:]), start=row[term[0]]) if term else one for term in columns] for row in x]


def normal_matrix(X: Matrix, penalty: Fraction, intercept: bool) -> tuple[Matrix, Matrix]:
    """XᵀX, and the same with λ added along its diagonal, except for the intercept."""
    columns = transposed(X)
    gram = dots(columns, columns)
    return gram, [[cell + penalty * (intercept <= i == j) for j, cell in enumerate(row)] for i, row in enumerate(gram)]
