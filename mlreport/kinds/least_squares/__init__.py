"""Linear regression by the normal equations, in exact arithmetic: the matrices, the weights and the residuals.

Features are used as typed, not standardised, so `lambda` is scikit-learn's `Ridge(alpha=λ)` on the raw columns. If XᵀX
is singular, the sheet says which columns depend on which, and the weights are the solution of smallest length, the
intercept included, as the pseudoinverse gives. A table may have 5,000 rows and X may have 25 columns.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mlreport.by_hand import regression
from mlreport.by_hand.inputs import numeric_rows, whole_numbers
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.regression import feature_names, term_name
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Fault, Symbol
from mlreport.kinds.least_squares import figures
from mlreport.kinds.least_squares.algebra import Matrix, Vector, dot, dots, solve_normal, transposed
from mlreport.kinds.least_squares.design import design, factors, normal_matrix
from mlreport.kinds.least_squares.sheet import Working
from mlreport.kinds.least_squares.versions import VARIES, lesson, redraw
from mlreport.models.polynomial import width

__all__ = ["VARIES", "Options", "lesson", "redraw", "solve"]

MAX_ROWS, MAX_COLUMNS, MAX_DIGITS = 5000, 25, 1500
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
    penalty: Annotated[Exact, AfterValidator(_not_negative)] = Field(Fraction(0), alias="lambda")
    """Adds λ times the squared weights to the sum of squared residuals. The intercept is never penalised."""
    intercept: bool = True
    """Whether the model has a constant term."""
    cost: Literal["mse", "half_mse"] = "mse"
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
    y, X = _targets(rows), _design(options, x)
    gram, matrix = normal_matrix(X, options.penalty, options.intercept)
    [moments] = dots([y], transposed(X))
    solution = solve_normal(matrix, moments)
    weights = solution.shortest
    [fitted] = dots([weights], X)
    # Σe² = yᵀy − 2wᵀXᵀy + wᵀXᵀXw, which needs no sum of long fractions over the examples.
    [[squares]] = dots([y], [y])
    sse = squares - 2 * dot(weights, moments) + dot(weights, dots([weights], gram)[0])
    spread = squares - Fraction(sum(y)) ** 2 / len(y)
    dependent = solve_normal(gram, moments).free if options.penalty else solution.free
    new = design([query], options.degree, options.intercept)[0] if query else []
    columns = zip(rows.features, query or [], transposed(x), strict=False)
    outside = [name for name, value, column in columns if not min(column) <= value <= max(column)]
    features = feature_names(options.symbols.input, rows.features)
    names = [term_name(term, features) for term in factors(len(features), options.degree, options.intercept)]
    indices = range(not options.intercept, len(names) + (not options.intercept))
    return Result(
        weights=weights,
        gram=gram,
        moments=moments,
        rank=len(gram) - len(dependent),
        unique=not solution.free,
        fitted=fitted,
        residuals=[value - guess for value, guess in zip(y, fitted, strict=True)],
        sse=sse,
        mse=sse / len(y),
        error=sse / len(y) / (2 if options.cost == "half_mse" else 1),
        r2=1 - sse / spread if spread else None,
        prediction=dot(weights, new) if query else None,
        given=shown_rows(rows, amounts=True)
        | {"query": query, "feature_names": features, "terms": names, "indices": indices},
        working=Working(options, names, X, y, gram, moments, matrix, solution, sse, spread, new, outside),
    )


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
