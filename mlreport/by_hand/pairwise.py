"""The distance between every two examples, for kinds that take either a dataset or a matrix of distances."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.base.faults import Fault
from mlreport.base.schema import Exact, Names, Schema
from mlreport.by_hand.distances import Point, as_point, distance_matrix, distance_steps, example_names
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.experiments.options import Context, KindOptions, Symbol
from mlreport.working import Term, given, label, mean, named
from mlreport.working.symbols import indexed, symbol


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    distance: Symbol = "d"
    """A distance."""
    centre: Symbol = "mu"
    """A centroid."""


class PairwiseOptions(KindOptions):
    dataset: str | None = None
    """The name of a dataset. Or give `distances`."""
    distances: Annotated[list[list[Exact]], Field(min_length=2)] | None = None
    """The distances between the examples: a square matrix, or its lower triangle with the diagonal."""
    names: Names | None = None
    """Each example's name. Default: 1, 2, …"""
    distance: Literal["euclidean", "manhattan", "hamming", "cosine"] = "euclidean"
    """For a dataset. `hamming` counts mismatches, and alone takes categories; `cosine` is 1 − cos."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Pairwise:
    options: PairwiseOptions
    given: dict[str, Any]
    points: list[Point]  # empty if the distances were typed
    steps: dict[tuple[int, int], list[Term]] = field(default_factory=dict)  # by two rows in order, counted from 0

    @property
    def names(self) -> list[str]:
        return self.given["names"]

    def between(self, one: int, other: int) -> Term:
        return self.steps[min(one, other), max(one, other)][-1]

    def symbol(self, *groups: Sequence[int]) -> str:
        """d(A, B) for two examples, and d({A, B}, C) for a cluster and an example."""
        sides = []
        for rows in groups:
            names = [label(self.names[row]) for row in rows]
            inside = ", ".join(names if len(names) <= 5 else [*names[:3], r"\ldots"])
            sides.append(inside if len(names) == 1 else rf"\{{{inside}\}}")
        return f"{symbol(self.options.symbols.distance).tex}({', '.join(sides)})"

    def centroid(self, rows: Sequence[int], name: str) -> list[Term]:
        columns = zip(*(self.points[row] for row in rows), strict=True)
        return [named(indexed(name, [j]), mean(column)) for j, column in enumerate(columns, 1)]


def read_pairwise(options: PairwiseOptions, context: Context) -> Pairwise:
    if options.distances and "dataset" in context.written:
        raise Fault("`dataset` and `distances` are two ways to give the examples", "keep one", key=("distances",))
    if not (options.distances or options.dataset):
        raise Fault("`dataset` is missing", "add `dataset`, or a matrix of `distances`", key=("dataset",))
    shown = _from_matrix(options.distances) if options.distances else _from_dataset(options, context)
    count = len(options.distances or shown["x"])
    shown["names"] = example_names(options.names, count)
    pairs = Pairwise(options, shown, [as_point(options.symbols.input, row) for row in shown["x"]])
    for i, j in combinations(range(count), 2):
        name = pairs.symbol([i], [j])
        if pairs.points:
            pairs.steps[i, j] = distance_steps(options.distance, pairs.points[i], pairs.points[j], name)
        else:
            pairs.steps[i, j] = [given(name, shown["matrix"][i][j])]
    return pairs


def _from_matrix(distances: list[list[Any]]) -> dict[str, Any]:
    check_size(len(distances) ** 3, "distances", "use fewer examples")
    return {"matrix": distance_matrix(distances), "distance": "given", "x": [], "labels": [], "has_centroids": False}


def _from_dataset(options: PairwiseOptions, context: Context) -> dict[str, Any]:
    rows = hand_rows(context, rows=0, features=0, target=False)
    count = len(rows.x)
    check_size(count**2 * (count + 2 * len(rows.features)), "dataset", "use fewer rows or `features`")
    if count < 2:
        raise Fault("there is only one example, and so nothing to cluster", "add rows", key=("dataset",))
    if options.distance != "hamming" and not all(rows.numeric):
        cause = f"column `{rows.features[rows.numeric.index(False)]}` holds text, and this distance needs numbers"
        raise Fault(
            cause, "make it the `target`, leave it out of `features`, or set `distance: hamming`", key=("dataset",)
        )
    if options.distance == "cosine" and (zeros := [n for n, row in enumerate(rows.x, 1) if not any(row)]):
        cause = f"example {zeros[0]} is all zeros, so it has no direction and no cosine distance"
        raise Fault(cause, "remove it, or choose another `distance`", key=("distance",))
    return shown_rows(rows) | {"has_centroids": options.distance != "hamming"}
