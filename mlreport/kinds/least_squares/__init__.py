"""Linear regression by the normal equations, in exact arithmetic: the matrices, the weights and the residuals.

Features are used as typed, not standardised, so `lambda` is scikit-learn's `Ridge(alpha=λ)` on the raw columns. If XᵀX
is singular, the sheet says which columns depend on which, and the weights are the solution of smallest length, the
intercept included, as the pseudoinverse gives. A dataset may have 5,000 examples and X may have 25 columns.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mlreport.by_hand import regression
from mlreport.by_hand.inputs import numeric_rows, whole_numbers
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.regression import feature_names
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Fault, Symbol
from mlreport.kinds.least_squares import figures
from mlreport.kinds.least_squares.algebra import Matrix, Vector, dot, dots, solve_normal, transposed
from mlreport.kinds.least_squares.design import Columns, normal_matrix
from mlreport.kinds.least_squares.sheet import Working
from mlreport.kinds.least_squares.versions import VARIES, lesson, redraw
from mlreport.models.polynomial import terms, width

__all__ = ["VARIES", "Options", "lesson", "redraw", "solve"]

MAX_ROWS, MAX_COLUMNS, MAX_DIGITS = 5000, 25, 1500
MAX_BASIS_VALUES = 10_000
OWN_MEANING = ("method",)
FIGURES = (figures.fit,)


def _not_negative(value: Fraction) -> Fraction:
    if value < 0:
        raise ValueError("should be 0 or more")
    return value


class Symbols(regression.Symbols):
    residual: Symbol = "e"
    """The target less the prediction."""


class Options(DataOptions):
    degree: Annotated[int, Field(ge=0, lt=MAX_COLUMNS)] = 1
    """The highest power of the features, with all cross terms. 0 is a constant."""
    basis: Annotated[list[str], Field(min_length=1, max_length=MAX_COLUMNS - 1)] | None = None
    """Formulas of the features to use instead, as in `[cos(x), sin(x)]`. Irrational values are rounded to 4 places."""
    method: Literal["normal_equations", "sums"] = "normal_equations"
    """`sums` finds a line's slope as Sxy/Sxx, and its intercept from the means."""
    penalty: Annotated[Exact, AfterValidator(_not_negative)] = Field(Fraction(0), alias="lambda")
    """Adds λ times the squared weights to the sum of squared residuals. The intercept is never penalised."""
    intercept: bool = True
    """Whether the model has a constant term."""
    cost: Literal["mse", "half_mse", "mae"] = "mse"
    """How the error is reported. It does not change the weights."""
    query: Query | None = None
    """A new example to predict: a list of its features, or a mapping by column name."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{weight: beta}`."""


@dataclass
class Result:
    weights: Vector
    """The best weights, the intercept first."""
    gram: Matrix
    """XᵀX."""
    moments: Vector
    """Xᵀy."""
    rank: int
    """The rank of X."""
    unique: bool
    """Whether only one set of weights is best."""
    fitted: Vector
    """The prediction for each example."""
    residuals: Vector
    """y − ŷ for each example."""
    sse: Fraction
    """The sum of squared residuals."""
    mse: Fraction
    """Their mean."""
    mae: Fraction
    """The mean absolute residual."""
    error: Fraction
    """The `cost`, without the penalty."""
    r2: Fraction | None
    """The coefficient of determination. Undefined if the targets are all equal."""
    prediction: Fraction | None
    """For the `query`."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_COLUMNS)
    x: Any = rows.x
    query: Any = None if options.query is None else read_query(options.query, rows)
    features = feature_names(options.symbols.input, rows.features)
    columns = Columns(rows.features, features, options.degree, options.intercept, options.basis)
    _check_size(options, x)
    y, X = _targets(rows), columns.design(x)
    gram, matrix = normal_matrix(X, options.penalty, options.intercept)
    [moments] = dots([y], transposed(X))
    solution = solve_normal(matrix, moments)
    if options.method == "sums" and (len(gram) != 2 or not options.intercept or solution.free):
        cause = "Sxy/Sxx is for a line with an intercept, on one feature that takes two values or more"
        raise Fault(cause, "remove `method`, to solve the normal equations", key=("method",))
    weights = solution.shortest
    [fitted] = dots([weights], X)
    residuals = [value - guess for value, guess in zip(y, fitted, strict=True)]
    signs = [Fraction(1 if residual.numerator > 0 else -1) for residual in residuals]
    mae = (dots([signs], [y])[0][0] - dot(weights, dots([signs], transposed(X))[0])) / len(y)
    # Σe² = yᵀy − 2wᵀXᵀy + wᵀXᵀXw, which needs no sum of long fractions over the examples.
    [[squares]] = dots([y], [y])
    sse = squares - 2 * dot(weights, moments) + dot(weights, dots([weights], gram)[0])
    spread = squares - Fraction(sum(y)) ** 2 / len(y)
    dependent = solve_normal(gram, moments).free if options.penalty else solution.free
    new = columns.design([query])[0] if query else []
    ranges = zip(rows.features, query or [], transposed(x), strict=False)
    outside = [name for name, value, column in ranges if not min(column) <= value <= max(column)]
    names = columns.names(x[0])
    indices = range(not options.intercept, len(names) + (not options.intercept))
    return Result(
        weights=weights,
        gram=gram,
        moments=moments,
        rank=len(gram) - len(dependent),
        unique=not solution.free,
        fitted=fitted,
        residuals=residuals,
        sse=sse,
        mse=sse / len(y),
        mae=mae,
        error={"mse": sse / len(y), "half_mse": sse / len(y) / 2, "mae": mae}[options.cost],
        r2=1 - sse / spread if spread else None,
        prediction=dot(weights, new) if query else None,
        given=shown_rows(rows, amounts=True)
        | {"query": query, "feature_names": features, "terms": names, "indices": indices},
        working=Working(options, names, X, y, gram, moments, matrix, solution, sse, mae, spread, new, outside),
    )


def _targets(rows: Rows) -> Vector:
    if rows.y is None:
        cause = f"least squares needs a target of numbers, but `{rows.target}` holds text"
        raise Fault(cause, "set another `target` in the dataset", key=("dataset",))
    return rows.y


def _check_size(options: Options, x: Matrix) -> None:
    if options.basis and options.degree != 1:
        raise Fault("`basis` and `degree` both say what X holds", "write the powers under `basis`", key=("degree",))
    if len(options.basis or []) * len(x) > MAX_BASIS_VALUES:
        cause = f"the basis functions would have more than {MAX_BASIS_VALUES:,} values"
        raise Fault(cause, "use fewer examples, or put the values in the dataset", key=("basis",))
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
    if sum(sizes[j] for term in terms(len(sizes), options.degree) for j in term) > MAX_DIGITS * 10 / 3:
        cause = f"a row of X would have more than {MAX_DIGITS:,} digits, too many to work with exactly"
        raise Fault(cause, "round the features, or lower `degree`", key=key)
