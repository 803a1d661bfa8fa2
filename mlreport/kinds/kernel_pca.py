"""Kernel PCA by hand: the centred Gram matrix, its eigenvectors, and the examples' coordinates in the feature space.

Every column is a feature unless the dataset names a `target`. The characteristic equation is shown for two or three
examples. Each eigenvector has length 1, and its first non-zero entry is positive.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from mlreport.by_hand.eigen import Eigenvector, Equation, eigensystem
from mlreport.by_hand.inputs import numeric_rows
from mlreport.by_hand.kernels import KERNEL_OPTIONS, KernelOptions, read_kernel
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.scatter import score_plot
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.kinds import Context, Fault, Schema, Symbol
from mlreport.versions import POINTS, ROWS, Table
from mlreport.working import Term, given, mean, named, sqrt, subtotal
from mlreport.working.symbols import indexed

FIGURES = (score_plot,)
HAS_TARGET = False
OWN_MEANING = (*KERNEL_OPTIONS, "centre")


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    eigenvalue: Symbol = "lambda"
    """An eigenvalue."""
    projection: Symbol = "z"
    """An example's score on a component."""


class Options(KernelOptions):
    centre: bool = True
    """Whether the examples are centred in the feature space."""
    keep: Annotated[int, Field(ge=1)] = 1
    """How many components to keep."""
    query: Query | None = None
    """A new example to project: a list of its features, or a mapping by column name."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Working:
    means: list[Term]  # of each row of the Gram matrix, and then of the whole
    matrix: list[list[Term]]  # the one that is analysed
    equation: Equation | None
    vectors: list[Eigenvector]
    query_steps: list[Term]


@dataclass
class Result:
    gram: list[list[Term]]
    """The kernel of each two examples, before centring."""
    eigenvalues: list[Term]
    """Of the Gram matrix after any centring, largest first."""
    scores: list[list[Term]]
    """Each example's projection onto the components that are kept."""
    query_scores: list[Term] | None
    """The query's."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows, symbols = numeric_rows(context, rows=0, features=0, target=False), options.symbols
    count, keep = len(rows.x), options.keep
    check_size(count**2 * (2 * count**2 + 2 * len(rows.features)), "dataset", "use fewer rows or `features`")
    x, kernel = given(symbols.input, rows.x), read_kernel(options, context)
    gram = kernel.gram(x)
    means = named("m", [mean(row) for row in gram])
    overall = named("m", mean(means))
    matrix = named("K_tilde", gram - means[:, None] - means + overall) if options.centre else gram
    if count < 2 or not any(matrix.flat):
        raise Fault("the examples do not differ, so there are no components", "add other rows", key=("dataset",))
    equation, values, vectors = eigensystem(matrix, symbols.eigenvalue, "a")
    if keep > (rank := sum(value > 0 for value in values)):
        cause = f"`keep` is {keep}, and the examples span a space of dimension {rank}"
        raise Fault(cause, "lower `keep`, or try another `kernel`", key=("keep",))
    kept = list(zip(values[:keep], vectors, strict=False))
    scores = [named(symbols.projection, [sqrt(value) * one.unit[i] for value, one in kept]) for i in range(count)]

    query, steps, query_scores = options.query and read_query(options.query, rows), [], None
    if query:
        similarities = np.array(
            [named(indexed("k", [i]), kernel(own, given("q", query))) for i, own in enumerate(x, 1)]
        )
        steps = list(similarities)
        if options.centre:
            average = named("k_bar", mean(similarities))
            similarities = named("k_tilde", similarities - means - average + overall)
            steps += [average, *similarities]
        projections = [subtotal(np.array(one.unit) @ similarities) / sqrt(value) for value, one in kept]
        query_scores = list(named(symbols.projection, projections))
    unique = [values.count(value) == 1 for value in values[:keep]]
    shown = {"query": query, "unique": unique, "by_hand": bool(equation and equation.quadratic)}
    return Result(
        gram=gram.tolist(),
        eigenvalues=values,
        scores=[list(own) for own in scores],
        query_scores=query_scores,
        given=shown_rows(rows) | shown,
        working=Working([*means, overall], matrix.tolist(), equation, vectors[:keep], steps),
    )


def VARIES(options: Options) -> dict[str, Any]:
    return {ROWS: Table()} | ({"query": POINTS} if options.query else {})


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many zero and repeated eigenvalues, which are exact only if the original's are."""
    values = result["eigenvalues"]
    return {"eigenvalues": (values.count(0), len(set(values)), isinstance(values[0], float))}
