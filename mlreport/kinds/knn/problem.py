"""The options, and the examples that they describe: a dataset, or a matrix of distances with labels."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.base.faults import suggest, under
from mlreport.by_hand.distances import as_point, distance_matrix, distance_steps, example_names
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.labels import meaning
from mlreport.data.suitability import decide_task
from mlreport.kinds import Context, Exact, Fault, KindOptions, Label, Names, Schema, Symbol
from mlreport.kinds.knn.voting import Candidate, Search
from mlreport.working import Term, given, named

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_MATRIX = 5000, 64, 50_000, 30


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    query: Symbol = "q"
    """The query's features."""
    distance: Symbol = "d"
    """A distance."""
    vote_weight: Symbol = "w"
    """The weight of a neighbour's vote."""
    target: Symbol = "y"
    """An example's target."""
    prediction: Symbol = "y_hat"
    """The prediction."""


class Options(KindOptions):
    dataset: str | None = None
    """The name of a dataset. Or give `distances` and `labels`."""
    distances: Annotated[list[list[Exact]], Field(min_length=2, max_length=MAX_MATRIX)] | None = None
    """The distances between the examples: a square matrix, or its lower triangle with the diagonal."""
    labels: list[Label] | None = None
    """With `distances`, each example's target. The query's is not used, and may be `?`."""
    names: Names | None = None
    """With `distances`, each example's name. Default: 1, 2, …"""
    query: Query | None = None
    """A new example: a list of its features, or a mapping by column name. With `distances`, an example's name."""
    test: Literal["loo"] | Annotated[list[Label], Field(min_length=1)] | None = None
    """Examples to hold out and predict, by name or number; or `loo` for each in turn. Default: `loo` if no `query`."""
    k: Annotated[int, Field(ge=1)] = 3
    """The number of neighbours."""
    distance: Literal["euclidean", "manhattan", "hamming", "cosine"] | None = None
    """`hamming` counts mismatches, and `cosine` is 1 − cos. Default: `euclidean`, or `hamming` if all is text."""
    weighting: Literal["equal", "inverse", "inverse_square", "inverse_linear"] = "equal"
    """The weight of a neighbour's vote: 1, 1/d, 1/d², or falling evenly from 1 at the nearest to 0 at the farthest."""
    at_k: Literal["earlier", "all"] = "earlier"
    """Of examples that tie for the k-th place, take the earlier, or take them all."""
    rescale: bool = False
    """Whether each column of numbers is first rescaled so that its values run from 0 to 1."""
    task: Literal["classification", "regression"] | None = None
    """Whether the neighbours vote on a class or average a number. Default: what the target implies. Recurring
    labels that count up from 0 or 1, to at most 10, are classes, and so are `labels`."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Examples:
    options: Options
    given: dict[str, Any]
    points: list[list[Any]] = field(default_factory=list)  # the query is last, if there is one

    @property
    def query(self) -> int | None:
        if self.options.query is None:
            return None
        return len(self.points) - 1 if self.points else self.given["names"].index(self.given["query"])

    def search(self, row: int) -> Search:
        """Among all the examples but this one, the query and those that are held out."""
        names, labels, symbol = self.given["names"], self.given["labels"], self.options.symbols.target
        left_out = {row, self.query, *(self.given["test"] if self.given["held_out"] else ())}
        targets = labels if self.given["classes"] else given(symbol, labels)
        others = (other for other in range(len(names)) if other not in left_out)
        candidates = [Candidate(other + 1, names[other], targets[other], self._steps(other, row)) for other in others]
        if self.options.k > len(candidates):
            cause = f"`k` is {self.options.k}, and there are only {len(candidates):,} examples to choose from"
            raise Fault(cause, "lower `k`, or add examples", key=("k",))
        return Search(candidates, self.options)

    def _steps(self, one: int, other: int) -> list[Term]:
        symbol = self.options.symbols.distance
        if not self.points:
            return [given(symbol, self.given["matrix"][one][other])]
        return distance_steps(self.given["distance"], self.points[one], self.points[other], symbol)


def read_examples(options: Options, context: Context) -> Examples:
    if options.distances and "dataset" in context.written:
        raise Fault("`dataset` and `distances` are two ways to give the examples", "keep one", key=("distances",))
    examples = _from_matrix(options, options.distances) if options.distances else _from_dataset(options, context)
    names = examples.given["names"]
    test = options.test or ("loo" if options.query is None else [])
    wanted = [name for name in names if name != examples.given["query"]] if test == "loo" else test
    examples.given["test"] = [_place(name, names, "test") for name in dict.fromkeys(wanted)]
    examples.given["held_out"] = [] if test == "loo" else list(dict.fromkeys(wanted))
    if len(wanted) * len(names) * len(examples.given.get("features", [0])) > MAX_CELLS:
        cause = f"the distances from these test examples have over {MAX_CELLS:,} terms"
        raise Fault(cause, "name a few examples under `test`, or use the kind `cross_validation`", key=("test",))
    return examples


def _place(name: str, names: list[str], option: str) -> int:
    if name not in names:
        raise Fault(f"there is no example `{name}`", suggest(name, names), key=(option,))
    return names.index(name)


def _from_matrix(options: Options, distances: list[list[Fraction]]) -> Examples:
    names = example_names(options.names, len(distances))
    if len(options.labels or []) != len(names):
        raise Fault(f"`labels` needs {len(names)} labels", "give one for each row of `distances`", key=("labels",))
    query = None if options.query is None else ",".join(options.query)
    unknown = None if query is None else _place(query, names, "query")
    labels: list[Any] = list(options.labels or [])
    classes = sorted({one for row, one in enumerate(labels) if row != unknown})
    if options.task == "regression":
        labels, classes = [0 if row == unknown else meaning(one) for row, one in enumerate(labels)], []
        if any(isinstance(one, str) for one in labels):
            raise Fault("regression needs `labels` that are numbers", "correct them, or `task`", key=("labels",))
    shown = {"matrix": distance_matrix(distances), "names": names, "labels": labels, "classes": classes}
    task = options.task or "classification"
    return Examples(options, shown | {"query": query, "task": task, "distance": "given", "target": ""})


def _from_dataset(options: Options, context: Context) -> Examples:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    query = None if options.query is None else read_query(options.query, rows, unseen=True)
    task, measure = _task(options, context), options.distance or ("euclidean" if any(rows.numeric) else "hamming")
    points = [as_point(options.symbols.input, cells) for cells in rows.x]
    points += [as_point(options.symbols.query, query)] if query else []
    if options.rescale and (measure == "hamming" or not any(rows.numeric)):
        raise Fault("rescaling changes nothing where only mismatches count", "remove `rescale`", key=("rescale",))
    for j, name in enumerate(rows.features):
        if rows.numeric[j] and options.rescale:
            _rescale(points, j, name, [cells[j] for cells in rows.x])
        if not rows.numeric[j] and measure == "cosine":
            cause = f"the cosine needs numbers, and column `{name}` holds text"
            raise Fault(cause, "use another `distance`", key=("distance",))
    for number, point in enumerate(points, 1):
        if measure == "cosine" and not any(point):
            which = "the query" if number > len(rows.x) else f"row {number}"
            cause = f"{which} is all zeros{' once rescaled' * options.rescale}, so it has no direction and no cosine"
            raise Fault(cause, "use another `distance`", key=("distance",))
    shown = shown_rows(rows, amounts=task == "regression") | {"names": example_names(None, len(rows.x))}
    return Examples(options, shown | {"query": query, "task": task, "distance": measure}, points)


def _rescale(points: list[list[Any]], j: int, name: str, column: list[Any]) -> None:
    low, high = given(r"\min", min(column)), given(r"\max", max(column))
    if low == high:
        cause = f"column `{name}` has one value only, so it cannot be rescaled"
        raise Fault(cause, "leave it out of the dataset's `features`", key=("rescale",))
    for point in points:
        point[j] = named(f"{point[j].symbol}_prime", (point[j] - low) / (high - low))


def _task(options: Options, context: Context) -> str:
    dataset = context.dataset
    target = dataset.column(dataset.target)
    task = options.task or (dataset.generator.task if dataset.generator else None)
    if not task and (codes := set(target.values[~target.gaps])) and len(codes) < min(11, (~target.gaps).sum()):
        task = "classification" if codes in ({*range(len(codes))}, {*range(1, len(codes) + 1)}) else None
    with under(*["task"] * bool(options.task)):
        return decide_task(target, np.flatnonzero(~target.gaps), task)
