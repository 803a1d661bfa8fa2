"""Linear regression by the normal equations, in exact arithmetic: the matrices, the weights and the residuals.

Features are used as typed, not standardised, so `lambda` is scikit-learn's `Ridge(alpha=λ)` on the raw columns. If XᵀX
is singular, the sheet says which columns depend on which, and the weights are the solution of smallest length, the
intercept included, as the pseudoinverse gives. A table may have 5,000 rows and X may have 25 columns.

Questions: `design`, `equations`, `solve`, `residuals`, `plot`, and `predict` if there is a `query`.

Result: `weights`, `gram` (XᵀX), `moments` (Xᵀy), `rank` (of X), `unique` (whether only one set of weights is best),
`fitted`, `residuals` (y − ŷ), `sse`, `mse`, `error` (the `cost`, without the penalty), `r2`, and `prediction` for the
query.
"""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mlreport.by_hand.inputs import Symbols, numeric_rows, whole_numbers
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Fault
from mlreport.kinds.least_squares import figures
from mlreport.kinds.least_squares.algebra import Matrix, Solution, Vector, dot, dots, solve_normal, transposed
from mlreport.kinds.least_squares.design import design, factors, normal_matrix
from mlreport.kinds.least_squares.versions import VARIES, lesson, redraw
from mlreport.models.polynomial import width

__all__ = ["VARIES", "Options", "lesson", "redraw", "solve"]

MAX_ROWS, MAX_COLUMNS, MAX_DIGITS = 5000, 25, 1500
MOST_ELIMINATED = 5
FIGURES = (figures.fit,)


def _not_negative(value: Fraction) -> Fraction:
    if value < 0:
        raise ValueError("should be 0 or more")
    return value


class Options(DataOptions):
    degree: Annotated[int, Field(ge=0, lt=MAX_COLUMNS)] = 1
    """The highest power of the features, with all cross terms. 0 is a constant."""
    penalty: Annotated[Exact, AfterValidator(_not_negative)] = Field(Fraction(0), alias="lambda")
    """Adds λ times the squared weights to the sum of squared residuals. The intercept is never penalised."""
    intercept: bool = True
    """Whether the model has a constant term."""
    cost: Literal["mse", "half_mse"] = "mse"
    """How the error is reported. It does not change the weights."""
    query: Query | None = None
    """A new row to predict: a list of its features, or a mapping by column name."""
    symbols: Symbols = Symbols.model_construct()
    """The letter for the weights, as in `{weight: beta}`."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_COLUMNS)
    x: Any = rows.x
    query: Any = None if options.query is None else read_query(options.query, rows)
    y, X = _targets(rows), _design(options, x)
    gram, matrix = normal_matrix(X, options.penalty, options.intercept)
    [moments] = dots([y], transposed(X))
    solution = solve_normal(matrix, moments)
    weights = solution.shortest
    [fitted] = dots([weights], X)
    residuals = [value - guess for value, guess in zip(y, fitted, strict=True)]
    # Σe² = yᵀy − 2wᵀXᵀy + wᵀXᵀXw, which needs no sum of long fractions over the rows.
    [[squares]] = dots([y], [y])
    sse = squares - 2 * dot(weights, moments) + dot(weights, dots([weights], gram)[0])
    mean = sum(y) / len(y)
    spread = squares - len(y) * mean**2
    dependent = solve_normal(gram, moments).free if options.penalty else solution.free
    terms = design([query], options.degree, options.intercept)[0] if query else []
    return {
        "weights": weights,
        "gram": gram,
        "moments": moments,
        "rank": len(gram) - len(dependent),
        "unique": not solution.free,
        "fitted": fitted,
        "residuals": residuals,
        "sse": sse,
        "mse": sse / len(y),
        "error": sse / len(y) / (2 if options.cost == "half_mse" else 1),
        "r2": 1 - sse / spread if spread else None,
        "prediction": dot(weights, terms) if query else None,
        "given": shown_rows(rows, amounts=True) | _given(options, len(rows.features)) | {"query": query},
        "working": {
            "X": _ends(X),
            "columns": transposed(X) if len(X) <= 6 else None,
            "matrix": matrix,
            "solution": _shown(solution),
            "inverse": _inverse(matrix, moments),
            "squares": _ends([error**2 for error in residuals]),
            "mean": mean,
            "spread": spread,
            "terms": terms,
            "determined": not (query and any(dot(terms, direction) for direction in solution.directions)),
            "outside": _outside(query, x),
        },
    }


def _targets(rows: Rows) -> Vector:
    if rows.y is None:
        cause = f"least squares needs a target of numbers, but `{rows.target}` holds text"
        raise Fault(cause, "set another `target` in the dataset", key=("dataset",))
    return rows.y


def _design(options: Options, x: Matrix) -> Matrix:
    if not options.degree and (options.penalty or not options.intercept):
        option = "lambda" if options.intercept else "intercept"
        cause = f"a model of degree 0 is its intercept alone, so `{option}` does not apply"
        raise Fault(cause, f"remove `{option}`, or raise `degree`", key=(option,))
    columns = width(len(x[0]), options.degree) + options.intercept
    key = ("degree",) if options.degree > 1 else ("dataset",)
    if columns > MAX_COLUMNS:
        cause = f"X would have {columns:,} columns, and this kind works through at most {MAX_COLUMNS}"
        raise Fault(cause, "lower `degree`, or use fewer `features`", key=key)
    sizes = [max(bottom, *map(abs, tops)).bit_length() for tops, bottom in map(whole_numbers, transposed(x))]
    if sum(sizes[j] for term in factors(len(sizes), options.degree, True) for j in term) > MAX_DIGITS * 10 / 3:
        cause = f"a row of X would have more than {MAX_DIGITS:,} digits, too many to work with exactly"
        raise Fault(cause, "round the features, or lower `degree`", key=key)
    return design(x, options.degree, options.intercept)


def _given(options: Options, features: int) -> dict[str, Any]:
    terms = factors(features, options.degree, options.intercept)
    return {
        "indices": range(not options.intercept, len(terms) + (not options.intercept)),
        "terms": [[{"feature": j, "power": term.count(j)} for j in sorted(set(term))] for term in terms],
    }


def _ends(items: list[Any]) -> list[Any]:
    """The items that an abridged table shows."""
    return items if len(items) <= 60 else items[:30] + items[-30:]


def _shown(solution: Solution) -> dict[str, Any]:
    first = solution.directions[0] if solution.directions else []
    return vars(solution) | {
        "pivots": solution.pivots if len(solution.shortest) <= MOST_ELIMINATED else None,
        "overlap": dot(first, solution.particular),
        "length": dot(first, first),
        "recipes": [
            [-cell for cell in one[:place]] for place, one in zip(solution.free, solution.directions, strict=True)
        ],
    }


def _inverse(matrix: Matrix, moments: Vector) -> dict[str, Any] | None:
    """The parts of the formula for the inverse of a 2 × 2 matrix."""
    if len(matrix) != 2:
        return None
    (a, b), (c, d) = matrix
    adjugate = [[d, -b], [-c, a]]
    return {"determinant": a * d - b * c, "adjugate": adjugate, "product": [dot(row, moments) for row in adjugate]}


def _outside(query: Vector | None, x: Matrix) -> list[int]:
    """The features in which the query lies beyond every row."""
    return [j for j, column in enumerate(transposed(x)) if query and not min(column) <= query[j] <= max(column)]
