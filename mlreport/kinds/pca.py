"""Principal component analysis by hand: the covariance matrix, its eigenvectors, variance explained and projections.

Every column is a feature unless the dataset names a `target`. The characteristic equation is shown for two or three
features. Each component has length 1, and its first non-zero entry is positive.
"""

from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.by_hand.eigen import Eigenvector, Equation, eigensystem
from mlreport.by_hand.inputs import numeric_rows
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.moments import mean_of, scatter
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.scatter import grouped, places, plane, score_plot
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.figures import marks
from mlreport.kinds import Context, Exact, Fault, KindOptions, Schema, Symbol
from mlreport.versions import POINTS, ROWS, AsEasy, AtMost, Table, like
from mlreport.working import Term, given, known, named, sqrt, value_of
from mlreport.working.symbols import indexed

HAS_TARGET = False


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    mean: Symbol = "mu"
    """The mean."""
    covariance: Symbol = "C"
    """The covariance matrix."""
    eigenvalue: Symbol = "lambda"
    """An eigenvalue."""
    component: Symbol = "v"
    """A principal component."""
    projection: Symbol = "z"
    """An example's score on a component."""


class Options(KindOptions):
    dataset: str | None = None
    """The name of a dataset. Or give `covariance`."""
    covariance: Annotated[list[list[Exact]], Field(min_length=2)] | None = None
    """A covariance matrix, as a list of rows."""
    divisor: Literal["n-1", "n"] = "n-1"
    """What sums of squares are divided by, in covariances and standard deviations alike."""
    standardise: bool = False
    """Whether each feature is divided by its standard deviation, so that the correlation matrix is analysed."""
    keep: Annotated[int, Field(ge=1)] | None = None
    """How many components to keep. Default: all."""
    query: Query | None = None
    """A new example to project: a list of its features, or a mapping by column name."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Working:
    entries: list[Term]  # the upper triangle of the covariance matrix
    deviations: list[Term]  # this and the correlations are empty unless the features are standardised
    correlations: list[Term]
    matrix: list[list[Term]]  # the one that is analysed
    equation: Equation | None
    vectors: list[Eigenvector]
    centred: list[list[Term]]  # the query is last, if there is one
    lost: Any


@dataclass
class Result:
    means: list[Term]
    """Each feature's mean. This and `scores` are empty without a dataset."""
    covariance: list[list[Term]]
    """The covariance matrix, before any standardising."""
    eigenvalues: list[Term]
    """Largest first."""
    components: list[list[Term]]
    """Those that are kept, as rows."""
    explained: list[Term]
    """Each eigenvalue's share of the total variance."""
    cumulative: list[Term]
    """The share of the first one, the first two, and so on."""
    scores: list[list[Term]]
    """Each centred example's projection onto the components that are kept."""
    query_scores: list[Term] | None
    """The query's."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    shown, means, covariance = _typed(options, context) if options.covariance else _estimated(options, context)
    size, symbols = len(covariance), options.symbols
    keep = options.keep or size
    if keep > size:
        raise Fault(f"`keep` is {keep}, and {size} features have only {size} components", "lower it", key=("keep",))
    source = "covariance" if options.covariance else "dataset"
    if not any(covariance.flat):
        raise Fault("nothing varies, so there are no principal components", "check the numbers", key=(source,))
    deviations, matrix = _standardised(covariance) if options.standardise else ([], covariance)
    equation, values, vectors = eigensystem(matrix, symbols.eigenvalue, symbols.component)
    if values[-1] < 0:
        cause = "this is not a covariance matrix: it has a negative eigenvalue, and so a negative variance"
        raise Fault(cause, "make the entries off the diagonal smaller, or those on it larger", key=(source,))

    points = [*shown["x"], *([shown["query"]] if options.query else [])]
    centred = [given(symbols.input, point) - means for point in points]
    centred = [list(named("x_tilde", point / deviations if deviations else point)) for point in centred]
    components = [vector.unit for vector in vectors[:keep]]
    scores = [list(named(symbols.projection, np.array(components) @ np.array(point))) for point in centred]
    total = named("T", sum(matrix.diagonal()))
    entries = [covariance[place] for place in combinations_with_replacement(range(size), 2)]
    correlations = [matrix[place] for place in combinations(range(size), 2) if deviations]
    # A repeated eigenvalue has many unit eigenvectors, so none of them is the one right answer.
    unique = [values.count(value) == 1 for value in values[:keep]]
    lost = named("", sum(values[keep:]))
    return Result(
        means=means,
        covariance=covariance.tolist(),
        eigenvalues=values,
        components=components,
        explained=[named("", value / total) for value in values],
        cumulative=[named("", sum(values[: count + 1]) / total) for count in range(size)],
        scores=scores[: len(shown["x"])],
        query_scores=scores[-1] if options.query else None,
        given=shown | {"size": size, "keep": keep, "unique": unique, "by_hand": bool(equation and equation.quadratic)},
        working=Working(entries, deviations, correlations, matrix.tolist(), equation, vectors[:keep], centred, lost),
    )


def _typed(options: Options, context: Context) -> tuple[dict[str, Any], list[Term], np.ndarray]:
    rows = options.covariance or []
    if "dataset" in context.written or options.query:
        cause = "`covariance` stands in place of a dataset, and has no mean to centre a `query` by"
        raise Fault(cause, "give `covariance` alone, or a `dataset`", key=("covariance",))
    check_size(len(rows) ** 4 * 2, "covariance", "use fewer features")
    if any(len(row) != len(rows) for row in rows):
        raise Fault("`covariance` is not square", f"give each row {len(rows)} numbers", key=("covariance",))
    for i, j in combinations(range(len(rows)), 2):
        if rows[i][j] != rows[j][i]:
            cause = f"this is not symmetric: row {i + 1}, column {j + 1} differs from row {j + 1}, column {i + 1}"
            raise Fault(cause, "correct one of them", key=("covariance", j))
    return {"x": []}, [], given(options.symbols.covariance, rows)


def _estimated(options: Options, context: Context) -> tuple[dict[str, Any], list[Term], np.ndarray]:
    if not options.dataset:
        raise Fault("`dataset` is missing", "add `dataset`, or a `covariance` matrix", key=("dataset",))
    rows = numeric_rows(context, rows=0, features=0, target=False)
    count, size, columns = len(rows.x), len(rows.features), list(zip(*rows.x, strict=True))
    check_size(size**2 * (5 * count + 2 * size**2), "dataset", "use fewer rows or `features`")
    if min(count, size) < 2:
        raise Fault("PCA needs at least two examples and two features", "add rows or columns", key=("dataset",))
    means = [mean_of(indexed(options.symbols.mean, [j]), column) for j, column in enumerate(columns, 1)]
    covariance, divisor = np.empty((size, size), dtype=object), count - (options.divisor == "n-1")
    for j, k in combinations_with_replacement(range(size), 2):
        entry = scatter(columns[j], means[j], columns[k], means[k]) / divisor
        covariance[j, k] = covariance[k, j] = named(indexed(options.symbols.covariance, [j + 1, k + 1]), entry)
    return shown_rows(rows) | {"query": options.query and read_query(options.query, rows)}, means, covariance


def _standardised(covariance: np.ndarray) -> tuple[list[Term], np.ndarray]:
    """The standard deviations and the correlation matrix."""
    for j, variance in enumerate(covariance.diagonal(), 1):
        if variance <= 0:
            cause = f"feature {j} has no variance above 0, so it cannot be standardised"
            raise Fault(cause, "leave that feature out, or remove `standardise`", key=("standardise",))
    deviations = list(named("sigma", sqrt(covariance.diagonal())))
    matrix = known("R", np.eye(len(deviations), dtype=int))
    for j, k in combinations(range(len(deviations)), 2):
        correlation = covariance[j, k] / (deviations[j] * deviations[k])
        matrix[j, k] = matrix[k, j] = named(indexed("R", [j + 1, k + 1]), correlation)
    return deviations, matrix


def projection(working: Working, count: int, names: list[str], labels: list[str]) -> marks.Mark:
    """The centred examples of two features. `labels` name the two components and the projections onto the first."""
    points = np.array(value_of(working.centred[:count]), dtype=float)
    first = np.array(value_of(working.vectors[0].unit), dtype=float)
    feet, reach = np.outer(points @ first, first), 3 * np.abs(points).max()
    drawn = [
        marks.line(*places([-reach * first, reach * first]), labels[0], 0),
        marks.line([reach * first[1], -reach * first[1]], [-reach * first[0], reach * first[0]], labels[1], 1),
        [marks.line(*places(ends), series="grey", style="dotted") for ends in zip(points, feet, strict=True)],
        marks.points(*places(feet.tolist()), labels[2], 0, hollow=True, size=5),
        grouped(points.tolist(), None, []),
    ]
    return plane(drawn, [*points.tolist(), *feet.tolist()], names)


FIGURES = (projection, score_plot)


def VARIES(options: Options) -> dict[str, Any]:
    return (
        {"covariance": like} if options.covariance else {ROWS: Table()} | ({"query": POINTS} if options.query else {})
    )


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many zero and repeated eigenvalues, with means as simple, and an equation that is as easy to solve."""
    values = result["eigenvalues"]
    return {
        "eigenvalues": (values.count(0), len(set(values)), result["given"]["by_hand"]),
        "correlation": any(entry for i, row in enumerate(result["covariance"]) for entry in row[:i]),
        "means": AsEasy(result["means"]),
        "exact eigenvalues": AtMost(any(isinstance(value, float) for value in values)),
    }
