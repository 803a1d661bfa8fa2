"""Linear algebra on terms. Up to 3 × 3 it is done as by hand, and beyond that the working is not shown."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.formulas.arrays import Part, Value, build, describe, flat, shape_of, stack, total, whole
from mlreport.formulas.entrywise import unworked
from mlreport.working import sqrt, subtotal
from mlreport.working.arithmetic import Undefined
from mlreport.working.term import KNOWN, Term, apply, as_term

BY_HAND, LARGEST_SQUARE, MOST_PRODUCTS = 3, 12, 30_000
ROOT_ERROR = 1e-4  # floats give a repeated eigenvalue to only a few digits


def check_products(count: int) -> None:
    if count > MOST_PRODUCTS:
        raise Fault(f"this needs more than {MOST_PRODUCTS:,} multiplications", "use smaller matrices")


def product(left: Value, right: Value) -> Value:
    """`left @ right`."""
    rows, columns = shape_of(left), shape_of(right)
    if not rows or not columns or rows[-1] != columns[0]:
        hint = "the first needs as many columns as the second has rows" if rows and columns else "use `*` for a number"
        raise Fault(f"the shapes do not match: {describe(left)} times {describe(right)}", hint)
    check_products(left.size * right.size // rows[-1])

    def entry(*place: int) -> Any:
        row, column = left[place[0]] if len(rows) == 2 else left, right[:, place[-1]] if len(columns) == 2 else right
        return total(apply("multiply", a, b) for a, b in zip(row, column, strict=True))

    return build(rows[:-1] + columns[1:], entry)


def outer(part: Part, a: Value, b: Value) -> Value:
    rows, columns = flat(a), flat(b)
    return build((len(rows), len(columns)), lambda i, j: rows[i] * columns[j])


def _side(matrix: Value, function: str) -> int:
    shape = shape_of(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise Fault(f"`{function}` needs a square matrix, and this is {describe(matrix)}", "check its argument")
    if shape[0] > LARGEST_SQUARE:
        raise Fault(f"`{function}` takes up to {LARGEST_SQUARE} rows, and this has {shape[0]}", "use a smaller matrix")
    return shape[0]


def _minor(matrix: Value, row: int, column: int) -> Any:
    return _determinant(np.delete(np.delete(matrix, row, 0), column, 1)) if len(matrix) > 1 else as_term(1)


def _determinant(matrix: Value) -> Any:
    if len(matrix) == 1:
        return matrix[0, 0]
    if len(matrix) > BY_HAND:
        return _eliminate(matrix)[0]
    minors = [_minor(matrix, 0, column) for column in range(len(matrix))]
    products = [a * (subtotal(minor) if len(matrix) > 2 else minor) for a, minor in zip(matrix[0], minors, strict=True)]
    return total(-one if column % 2 else one for column, one in enumerate(products))


def _eliminate(matrix: Value) -> tuple[Term, Value]:
    """The determinant and the inverse, by Gauss–Jordan elimination. A singular matrix has None for its inverse."""
    size, determinant = len(matrix), as_term(1)
    rows = [[*row, *(as_term(int(i == j)) for j in range(size))] for i, row in enumerate(matrix)]
    for column in range(size):
        best = max(range(column, size), key=lambda row: abs(rows[row][column]))
        pivot = rows[best][column]
        if not pivot:
            return Term(KNOWN, tuple(matrix.flat), Fraction(0)), None
        determinant = unworked(determinant * (pivot if best == column else -pivot))
        rows[best], rows[column] = rows[column], [unworked(one / pivot) for one in rows[best]]
        for row in set(range(size)) - {column}:
            rows[row] = [unworked(a - rows[row][column] * b) for a, b in zip(rows[row], rows[column], strict=True)]
    return determinant, build((size, size), lambda i, j: rows[i][size + j])


def det(part: Part, matrix: Value) -> Value:
    _side(matrix, "det")
    return _determinant(matrix)


def inv(part: Part, matrix: Value) -> Value:
    size = _side(matrix, "inv")
    determinant, inverse = _eliminate(matrix) if size > BY_HAND else (part(r"\det(#1)", _determinant(matrix)), None)
    if not determinant:
        raise Undefined("this matrix is singular, so it has no inverse", "make its rows linearly independent")
    if size > BY_HAND:
        return inverse
    minors = build(matrix.shape, lambda i, j: _minor(matrix, j, i))
    return build(matrix.shape, lambda i, j: (-minors[i, j] if (i + j) % 2 else minors[i, j]) / determinant)


def trace(part: Part, matrix: Value) -> Value:
    _side(matrix, "trace")
    return total(matrix.diagonal())


def eigenvalues(part: Part, matrix: Value) -> Value:
    size, complex_roots = _side(matrix, "eigenvalues"), Undefined("this matrix has eigenvalues that are not real")
    above = [(i, j) for i in range(size) for j in range(i + 1, size)]
    if not any(matrix[i, j] or matrix[j, i] for i, j in above) and size != 2:
        return stack([Term(KNOWN, tuple(matrix.flat), one.precise) for one in sorted(matrix.diagonal(), reverse=True)])
    if size == 2:
        both = part(r"\operatorname{tr}(#1)", total(matrix.diagonal()))
        discriminant = subtotal(both**2 - 4 * part(r"\det(#1)", _determinant(matrix)))
        if discriminant < 0:
            raise complex_roots
        return stack([(both + sqrt(discriminant)) / 2, (both - sqrt(discriminant)) / 2])
    floats = matrix.astype(float)
    scale = np.abs(floats).max()
    if not 1e-100 < scale < 1e100:
        raise Undefined("the numbers here are too large or too small to find eigenvalues")
    is_symmetric = all(matrix[i, j] == matrix[j, i] for i, j in above)
    roots = np.linalg.eigvalsh(floats) if is_symmetric else np.linalg.eigvals(floats)
    if np.abs(roots.imag).max() > ROOT_ERROR * scale:
        raise complex_roots
    error = scale * (1e-12 if is_symmetric else ROOT_ERROR)
    values = [_exact_eigenvalue(matrix, float(root), error) for root in roots.real]
    if any(root.imag and isinstance(value, Decimal) for root, value in zip(roots, values, strict=True)):
        raise complex_roots
    return stack(sorted((Term(KNOWN, tuple(matrix.flat), value) for value in values), reverse=True))


def _exact_eigenvalue(matrix: Value, root: float, error: float) -> Fraction | Decimal:
    """A simple fraction near the root, if that is an eigenvalue; and otherwise the root."""
    guess = Fraction(root).limit_denominator(1000)
    if abs(guess - root) <= error:
        shifted = build(matrix.shape, lambda i, j: matrix[i, j] - guess if i == j else matrix[i, j])
        if not _determinant(shifted):
            return guess
    return Decimal(f"{root:.14g}")


def diag(part: Part, x: Value) -> Value:
    if len(shape_of(x)) == 2:
        return x.diagonal()
    entries = flat(x)
    return build((len(entries), len(entries)), lambda i, j: entries[i] if i == j else as_term(0))


def _shape(*sizes: Value) -> tuple[int, ...]:
    shape = tuple(whole(size, "a size") for one in sizes if one is not None for size in flat(one))
    if min(shape) < 1:
        raise Fault("a size should be 1 or more", "check its formula")
    return shape


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "dot": lambda part, a, b: product(a, b),
    "outer": outer,
    "inv": inv,
    "det": det,
    "trace": trace,
    "diag": diag,
    "eigenvalues": eigenvalues,
    "eye": lambda part, n: build(_shape(n, n), lambda i, j: as_term(int(i == j))),
    "ones": lambda part, rows, columns=None: build(_shape(rows, columns), lambda *_: as_term(1)),
}
