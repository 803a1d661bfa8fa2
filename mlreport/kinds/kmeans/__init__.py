"""k-means by hand, in exact arithmetic: the assignments and centroids of each iteration, and the final error.

Every column is a feature unless the dataset names a `target`. An iteration assigns each example to its nearest
centroid, the lower-numbered in a tie, and then moves each centroid to the mean of its examples. The run ends after an
iteration in which no centroid moves, or after `iterations`, which is at most 100. A dataset may have 5,000 examples, 64
features and 50,000 cells, and there may be 20 clusters.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.by_hand.inputs import numeric_rows
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Fault, Schema, Symbol
from mlreport.kinds.kmeans.lloyd import Lloyd
from mlreport.kinds.kmeans.sheet import Clustering, Working, iterations, stages
from mlreport.versions import MOST_ROWS, POINTS, ROWS, About, AsEasy, AtMost, Table, step_of

MAX_ROWS, MAX_FEATURES, MAX_CELLS = 5000, 64, 50_000
MAX_CENTRES, MAX_ITERATIONS, MAX_SEARCHED_ROWS = 20, 100, 10
FIGURES = (iterations,)
HAS_TARGET = False
OWN_MEANING = ("k", "distance")
Cluster = Annotated[int, Field(ge=1, le=MAX_CENTRES)]


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    centre: Symbol = "mu"
    """A centroid."""
    distance: Symbol = "d"
    """A distance."""
    cost: Symbol = "J"
    """What k-means lowers."""


class Options(DataOptions):
    centres: Annotated[list[list[Exact] | Exact], Field(min_length=1, max_length=MAX_CENTRES)] | None = None
    """The initial centroids, as in `[[2, 7], [8, 2]]`; with one feature, `[2, 8]` will do."""
    k: Cluster | None = None
    """The number of clusters, if `centres` has fewer. The rest are chosen farthest-first, by default from example 1."""
    partition: list[Cluster] | None = None
    """Instead of `centres`, each example's initial cluster, numbered from 1."""
    distance: Literal["euclidean", "manhattan"] = "euclidean"
    """How the nearest centroid is found."""
    average: Literal["mean", "median"] = "mean"
    """Where a centroid moves to. `median` with Manhattan distance is k-medians."""
    iterations: Annotated[int, Field(ge=1, le=MAX_ITERATIONS)] | None = None
    """This many, stopping early only after one in which no centroid moves. Default: until then."""
    empty: Literal["stay", "farthest"] = "stay"
    """An empty cluster's centroid stays, or moves to the example that is farthest from its own new centroid."""
    optimum: bool = False
    """Whether to ask for the best clustering of all too. It is found by exhaustive search, for up to 10 examples."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Step:
    centres: np.ndarray
    """The centroids after this iteration."""
    sse: Fraction
    """The objective about them."""
    moved: int | None
    """How many examples changed cluster; null if they had none before."""


@dataclass
class Result:
    centres: np.ndarray
    """The final centroids."""
    clusters: list[int]
    """Each example's final cluster, from 1."""
    sizes: list[int]
    """How many examples each cluster has."""
    sse: Fraction
    """The final objective: the sum of squared errors, or with Manhattan distance the sum of distances."""
    status: Literal["converged", "stopped"]
    """Why the run ended."""
    iterations_run: int
    """Counting any in which no centroid moved."""
    settled: bool
    """Whether another iteration would move no centroid."""
    emptied: bool
    """Whether a cluster was ever empty."""
    steps: list[Step]
    """Each iteration."""
    initial_centres: np.ndarray
    """The centroids that the run starts from."""
    initial_sse: Any
    """The objective of `partition`, if that is given."""
    least_sse: Any
    """With `optimum`, the least objective of any clustering."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS, target=False)
    lloyd = Lloyd(np.array(rows.x, dtype=object), options)
    typed = _typed_centres(options, rows)
    start, chosen = _start(lloyd, typed, options)
    endless, run = stages(start, lloyd.iterations(start.values)), []
    for stage in islice(endless, options.iterations or MAX_ITERATIONS):
        run.append(stage)
        if converged := np.array_equal(stage.before.values, stage.after.values):
            break
    final, following = run[-1].after, next(endless)
    best = _best(lloyd, start) if options.optimum else None
    shown = {"centres": typed, "k": len(start.values)}
    return Result(
        centres=final.values,
        clusters=final.clusters,
        sizes=[final.clusters.count(cluster) for cluster in final.numbers],
        sse=run[-1].iteration.objective,
        status="converged" if converged else "stopped",
        iterations_run=len(run),
        settled=np.array_equal(following.after.values, final.values),
        emptied=any(len(set(one.after.clusters)) < len(start.values) for one in run),
        steps=[
            Step(one.after.values, one.iteration.objective, len(one.moved) if one.before.clusters else None)
            for one in run
        ],
        initial_centres=start.values,
        initial_sse=start.objective if options.partition else None,
        least_sse=best and best.objective,
        given=shown_rows(rows) | shown,
        working=Working(start, chosen, run, following, best, rows.labels),
    )


def _typed_centres(options: Options, rows: Rows) -> list[Any]:
    if options.partition and (options.centres or options.k):
        raise Fault("`partition` fixes the initial centroids", "remove `centres` and `k`", key=("partition",))
    if not (options.partition or options.centres or options.k):
        raise Fault("`centres` is missing", "add `centres`; or `k`, or a `partition`", key=("centres",))
    centres = [centre if isinstance(centre, list) else [centre] for centre in options.centres or []]
    if options.k and options.k < len(centres):
        raise Fault(f"`k` is {options.k}, but there are {len(centres)} `centres`", "remove `k`", key=("k",))
    for place, centre in enumerate(centres):
        if len(centre) != len(rows.features):
            cause = f"centre {place + 1} needs one number for each feature: {len(rows.features)}, not {len(centre)}"
            hint = f"write each centre as [{', '.join(rows.features[:8])}{', …' * (len(rows.features) > 8)}]"
            hint += "; if a column is a label, make it the dataset's `target`" * (len(centre) < len(rows.features))
            raise Fault(cause, hint, key=("centres", place))
    return centres or ([] if options.partition else rows.x[:1])


def _start(lloyd: Lloyd, typed: list[Any], options: Options) -> tuple[Clustering, list[int]]:
    if not options.partition:
        chosen = lloyd.farthest_first(np.array(typed, dtype=object), options.k or 0)
        centres = np.array([*typed, *lloyd.x[chosen]], dtype=object)
        return Clustering(options, lloyd.x, [], centres, is_typed=True), [row + 1 for row in chosen]
    if len(options.partition) != len(lloyd.x) or len(set(options.partition)) != max(options.partition):
        cause = f"`partition` needs a cluster for each of the {len(lloyd.x)} examples, with no cluster left out"
        raise Fault(cause, "number the clusters 1, 2, …", key=("partition",))
    return _around(lloyd, np.array(options.partition) - 1), []


def _best(lloyd: Lloyd, start: Clustering) -> Clustering:
    if len(lloyd.x) > MAX_SEARCHED_ROWS:
        cause = f"the best clustering is sought for at most {MAX_SEARCHED_ROWS} examples, and there are {len(lloyd.x)}"
        raise Fault(cause, "remove `optimum`, or use fewer examples", key=("optimum",))
    return _around(lloyd, lloyd.best_partition(len(start.values)))


def _around(lloyd: Lloyd, clusters: np.ndarray) -> Clustering:
    centres = lloyd.moved(lloyd.x[: clusters.max() + 1], clusters)
    return Clustering(lloyd.options, lloyd.x, (clusters + 1).tolist(), centres)


def VARIES(options: Options) -> dict[str, Any]:
    return {ROWS: Table(shuffled=not options.partition)} | ({"centres": POINTS} if options.centres else {})


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same outcome from as many iterations, with means as simple, and ties only if the original has them."""
    given, run = result["given"], result["working"].stages
    ties = sum(len(stage.tied) for stage in run)
    traits = {
        "outcome": (result["status"], result["settled"], result["emptied"], result["least_sse"] == result["sse"]),
        "iterations": About(result["iterations_run"]),
        "ties": AtMost(ties),
    }
    on_rows = {"start": all(centre in given["x"] for centre in given["centres"])}
    chosen = result["vary"]
    if chosen is not None or len(result["clusters"]) > MOST_ROWS:
        return traits | (on_rows if (chosen or {}).get("centres", "any") == "any" else {})
    step = step_of(list(chain(*given["x"])))
    shares = [step / stage.after.clusters.count(cluster) for stage in run for cluster in set(stage.after.clusters)]
    means = AsEasy([shares, [one["centres"] for one in result["steps"]]])
    return traits | on_rows | {"run": (result["iterations_run"], bool(ties)), "means": means}
