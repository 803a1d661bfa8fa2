"""The eigenvalues and unit eigenvectors of a symmetric matrix of terms.

The characteristic equation is solved by hand if it is a quadratic, or a cubic with a rational root. Otherwise Jacobi's
method gives as many digits as terms have, and what it finds to be a fraction is kept as one.
"""

from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from mlreport.by_hand.inputs import whole_numbers
from mlreport.formulas.matrices import det
from mlreport.working import Term, known, named, sqrt, subtotal
from mlreport.working.arithmetic import as_decimal
from mlreport.working.symbols import indexed
from mlreport.working.term import KNOWN

NOISE = Decimal("1e-33")  # relative to the largest entry
LARGEST_WHOLE_ENTRY = 100


@dataclass
class Equation:
    """det(λI − C) = 0. Each polynomial is a list of coefficients, from the highest power."""

    steps: list[Term]
    polynomial: list[Any]
    root: Term | None = None  # a cubic's rational root
    quadratic: list[Any] = field(default_factory=list)  # what is left to solve, if anything can be


@dataclass
class Eigenvector:
    shifted: list[list[Term]]  # C − λI
    direction: list[Term]
    length: Term
    unit: list[Term]


def eigensystem(matrix: np.ndarray, value: str, vector: str) -> tuple[Equation | None, list[Term], list[Eigenvector]]:
    """Largest first, with each vector's first non-zero entry positive. `value` and `vector` are their symbols."""

    def found(number: Any) -> Term:
        return Term(KNOWN, tuple(matrix.flat), number)

    numbers, directions = _numerically(matrix)
    roots, equation = [found(number) for number in numbers], None
    if len(matrix) <= 3:
        equation = _characteristic(matrix, [root for root in roots if isinstance(root.precise, Fraction)])
    if equation and equation.quadratic:
        total, product = (named("", one) for one in (-equation.quadratic[1], equation.quadratic[2]))
        spread = sqrt(subtotal(total**2 - 4 * product))
        others = [] if equation.root is None else [equation.root]
        pair = [(total + spread) / 2, (total - spread) / 2] if product else [total, product]
        roots = sorted([*pair, *others], reverse=True)
    values, vectors = list(named(value, roots)), []
    for number, (own, direction) in enumerate(zip(values, directions, strict=True), 1):
        entries = [found(entry) for entry in direction]
        if len(matrix) == 2 and (across := matrix[0, 1]):  # from the first row of (C − λI)u = 0
            entries = [across, own - matrix[0, 0]] if across > 0 else [-across, matrix[0, 0] - own]
        u = list(named("u", entries))
        length = named(r"\lVert \boldsymbol{u} \rVert", sqrt(subtotal(sum(entry**2 for entry in u))))
        shifted = (matrix - np.diag([own] * len(matrix))).tolist()
        vectors.append(
            Eigenvector(shifted, u, length, list(named(indexed(vector, [number]), [one / length for one in u])))
        )
    return equation, values, vectors


def _characteristic(matrix: np.ndarray, rational_roots: list[Term]) -> Equation:
    trace, determinant = named("T", sum(matrix.diagonal())), named("D", det(named, matrix))
    if len(matrix) == 2:
        return Equation([trace, determinant], [1, -trace, determinant], None, [1, -trace, determinant])
    minors = named("P", sum(subtotal(det(named, matrix[np.ix_(two, two)])) for two in combinations(range(3), 2)))
    equation = Equation(
        [trace, minors, determinant] if determinant else [trace, minors], [1, -trace, minors, -determinant]
    )
    if rational_roots:
        root = equation.root = rational_roots[-1]
        equation.quadratic = [1, root - trace, minors - root * (trace - root)]
    return equation


def _numerically(matrix: np.ndarray) -> tuple[list[Any], list[list[Any]]]:
    """Where an eigenvalue is repeated, its vectors come from projecting the axes in turn onto its eigenspace."""
    with localcontext(prec=60):
        scale = max(abs(entry) for entry in matrix.flat)
        values, vectors = _jacobi(np.array([[as_decimal((entry / scale).precise) for entry in row] for row in matrix]))
        directions: list[np.ndarray] = []
        for value in values:
            space = vectors[:, abs(values - value) < NOISE]
            projection = space @ space.T
            for earlier in directions:
                projection = projection - np.outer(earlier, earlier @ projection) / (earlier @ earlier)
            first = next(row for row in range(len(values)) if projection[row, row] > NOISE)
            directions.append(projection[first] / projection[first, first])
        return [(known("", _recognised(one)) * scale).precise for one in values], [_tidy(one) for one in directions]


def _jacobi(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rotate the largest entry off the diagonal to zero until none is left. The eigenvectors are columns."""
    size = len(matrix)
    vectors = np.array([[Decimal(i == j) for j in range(size)] for i in range(size)])
    while True:
        p, q = max(combinations(range(size), 2), key=lambda place: abs(matrix[place]))
        if abs(matrix[p, q]) < Decimal("1e-50"):
            order = np.argsort(-matrix.diagonal(), kind="stable")
            return matrix.diagonal()[order], vectors[:, order]
        cotangent = (matrix[q, q] - matrix[p, p]) / (2 * matrix[p, q])  # of twice the angle
        tangent = (1 / (abs(cotangent) + (cotangent**2 + 1).sqrt())).copy_sign(cotangent)
        rotation = np.array([[1, tangent], [-tangent, 1]]) / (tangent**2 + 1).sqrt()
        for rotated in (matrix, matrix.T, vectors):
            rotated[:, [p, q]] = rotated[:, [p, q]] @ rotation


def _recognised(number: Decimal) -> Fraction | Decimal:
    fraction = Fraction(number).limit_denominator(10**12)
    return fraction if abs(fraction - Fraction(number)) < NOISE else number


def _tidy(direction: np.ndarray) -> list[Any]:
    """In small whole numbers, if it can be."""
    entries: list[Any] = [_recognised(entry) for entry in direction]
    whole = whole_numbers(entries)[0] if all(isinstance(entry, Fraction) for entry in entries) else []
    return [Fraction(one) for one in whole] if whole and max(map(abs, whole)) <= LARGEST_WHOLE_ENTRY else entries
