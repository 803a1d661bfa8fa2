"""k nearest neighbours by hand: the distance to every row, the neighbours, and their plain and weighted votes.

Features are used as typed unless `rescale` is set. Two categories are 1 apart if they differ. Distances are compared
exactly, and of rows equally far away the earlier comes first. A tied vote goes to whichever of the tied classes has the
nearest neighbour. In a weighted vote, any neighbours at distance 0 share the whole vote equally. A table may have 5,000
rows, 64 features and 50,000 cells.

Questions: `rescale` if that is set, `distances`, `neighbours`, `vote`, `compare` unless k is 1, and `other_k`.

Result: `neighbours` (row numbers, nearest first), `prediction`, `votes` by class, `distances` by row, `plain` and
`weighted` (the prediction under either kind of vote), `tie_at_k`, `tied_vote`, and `by_k`: the predictions for k = 1,
2, …, up to 9.
"""

from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.base.faults import under
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Cell, Query, read_query
from mlreport.by_hand.rounding import same
from mlreport.by_hand.shown_rows import shown_places, shown_rows
from mlreport.data.rows import Rows
from mlreport.data.suitability import decide_task
from mlreport.kinds import Context, DataOptions, Fault
from mlreport.kinds.knn import figures
from mlreport.kinds.knn.distances import MEASURES, Distance, gap
from mlreport.kinds.knn.voting import Vote, vote
from mlreport.versions import POINTS, ROWS, AtMost, Table

MAX_ROWS, MAX_FEATURES, MAX_CELLS = 5000, 64, 50_000
MOST_KS = 9
FIGURES = (figures.neighbourhood,)
VARIES = {ROWS: Table(), "query": POINTS}


class Options(DataOptions):
    query: Query
    """The new row: a list of its features, or a mapping by column name."""
    k: Annotated[int, Field(ge=1)] = 3
    """The number of neighbours."""
    distance: Literal["euclidean", "manhattan", "hamming", "cosine"] | None = None
    """`hamming` counts mismatches, and `cosine` is 1 − cos. Default: `euclidean`, or `hamming` if all is text."""
    weighting: Literal["equal", "inverse", "inverse_square"] = "equal"
    """The weight of a neighbour's vote: 1, 1/d or 1/d²."""
    at_k: Literal["earlier", "all"] = "earlier"
    """Of rows that tie for the k-th place, take the earlier, or take them all."""
    rescale: bool = False
    """Whether each column of numbers is first rescaled so that its rows run from 0 to 1."""
    task: Literal["classification", "regression"] | None = None
    """Whether the neighbours vote on a class or average a number. Default: what the target implies. Recurring
    labels that count up from 0 or 1, to at most 10, are classes."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    typed, task = read_query(options.query, rows, unseen=True), _task(options, context)
    measure = options.distance or ("euclidean" if any(rows.numeric) else "hamming")
    ranges = _ranges(rows) if options.rescale else []
    *x, query = (_rescaled(row, ranges) if ranges else row for row in [*rows.x, typed])
    _check(options, rows, measure, x, query)
    distances = [MEASURES[measure](row, query) for row in x]
    order = sorted(range(len(x)), key=lambda row: distances[row].key)
    shown = shown_rows(rows, amounts=task == "regression")
    targets = shown["labels"]

    def nearest(k: int) -> list[int]:
        edge = distances[order[k - 1]].key
        return order[:k] + [row for row in order[k:] if options.at_k == "all" and distances[row].key == edge]

    def poll(scheme: str, near: list[int]) -> Vote:
        try:
            return vote(scheme, [distances[row] for row in near], [targets[row] for row in near], shown["classes"])
        except ArithmeticError:
            raise Fault("a distance is too close to 0 to give a weight", "round the numbers", key=("query",)) from None

    near = nearest(options.k)
    usual = "inverse_square" if measure == "euclidean" else "inverse"
    scheme = usual if options.weighting == "equal" else options.weighting
    plain, weighted = poll("equal", near), poll(scheme, near)
    own, other = (plain, weighted) if options.weighting == "equal" else (weighted, plain)
    by_k = [poll(options.weighting, nearest(k)) for k in range(1, min(MOST_KS, len(x)) + 1)]
    level = [row for row in order if distances[row].key == distances[near[-1]].key]
    return {
        "neighbours": [row + 1 for row in near],
        "prediction": own.prediction,
        "votes": own.votes,
        "distances": [one.value for one in distances],
        "plain": plain.prediction,
        "weighted": weighted.prediction,
        "tie_at_k": level[-1] not in order[: options.k],
        "tied_vote": bool(own.tied),
        "by_k": [one.prediction for one in by_k],
        "given": shown | {"query": typed, "task": task, "distance": measure, "other": other.scheme},
        "working": {
            "x": x,
            "query": query,
            "ranges": ranges,
            "rows": _workings(x, query, distances),
            "query_length": sum(cell * cell for cell in query if isinstance(cell, Fraction)),
            "ranked": [{"row": row + 1, "distance": distances[row]} for row in order[: len(near) + 3]],
            "level": [row + 1 for row in level],
            "level_agrees": len({targets[row] for row in level}) == 1,
            "ties": len(near) - len({distances[row].key for row in near}),
            "vote": own,
            "other": other,
            "agree": same(own.prediction, other.prediction),
            "by_k": [{"votes": one.votes, "tied": one.tied, "count": len(one.weights)} for one in by_k],
            "steady": all(same(one.prediction, by_k[0].prediction) for one in by_k),
            "unseen": [j for j, cell in enumerate(typed) if isinstance(cell, str) and all(r[j] != cell for r in x)],
        },
    }


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Ties and exact matches only where the original has them, and a vote that is as divided."""
    given, working = result["given"], result["working"]
    targets = [given["labels"][row - 1] for row in result["neighbours"]]
    return {
        "task": given["task"],
        "unanimity": len(set(targets)) == 1,
        "vote": bool(result["votes"]) and (targets[0] == result["prediction"], working["agree"]),
        "tied votes": (result["tie_at_k"], result["tied_vote"], bool(working["other"]["tied"])),
        "exact matches": 0 in result["distances"],
        "equal distances": AtMost(working["ties"]),
        "ties for the last place": AtMost(len(working["level"])),
        "unseen categories": AtMost(len(working["unseen"])),
    }


def _task(options: Options, context: Context) -> str:
    dataset = context.dataset
    target = dataset.column(dataset.target)
    task = options.task or (dataset.generator.task if dataset.generator else None)
    if not task and (codes := set(target.values[~target.gaps])) and len(codes) < min(11, (~target.gaps).sum()):
        task = "classification" if codes in ({*range(len(codes))}, {*range(1, len(codes) + 1)}) else None
    with under(*["task"] * bool(options.task)):
        return decide_task(target, np.flatnonzero(~target.gaps), task)


def _check(options: Options, rows: Rows, measure: str, x: list[list[Cell]], query: list[Cell]) -> None:
    if options.k > len(x):
        raise Fault(f"`k` is {options.k}, and the dataset has only {len(x):,}", "lower `k`, or add rows", key=("k",))
    if options.rescale and (measure == "hamming" or not any(rows.numeric)):
        raise Fault("rescaling changes nothing where only mismatches count", "remove `rescale`", key=("rescale",))
    if measure != "cosine":
        return
    if not all(rows.numeric):
        cause = f"the cosine needs numbers, and column `{rows.features[rows.numeric.index(False)]}` holds text"
        raise Fault(cause, "use another `distance`", key=("distance",))
    for number, row in enumerate([query, *x]):
        if not any(row):
            cause = f"{f'row {number}' if number else 'the query'} is all zeros{' once rescaled' * options.rescale}"
            raise Fault(f"{cause}, so it has no direction and no cosine", "use another `distance`", key=("distance",))


def _ranges(rows: Rows) -> list[Any]:
    """The least and greatest value of each column of numbers."""
    columns = zip(rows.features, rows.numeric, zip(*rows.x, strict=True), strict=True)
    ranges = {name: (min(cells), max(cells)) if numeric else None for name, numeric, cells in columns}
    for name, ends in ranges.items():
        if ends and ends[0] == ends[1]:
            cause = f"column `{name}` has one value only, so it cannot be rescaled"
            raise Fault(cause, "leave it out of the dataset's `features`", key=("rescale",))
    return list(ranges.values())


def _rescaled(row: list[Any], ranges: list[Any]) -> list[Cell]:
    return [(cell - ends[0]) / (ends[1] - ends[0]) if ends else cell for cell, ends in zip(row, ranges, strict=True)]


def _workings(x: list[list[Cell]], query: list[Cell], distances: list[Distance]) -> list[dict[str, Any] | None]:
    """The rows that the table of data shows, each with its gaps from the query. None stands for the rest."""
    return [
        None if row is None else {"row": row + 1, "gaps": list(map(gap, x[row], query)), "distance": distances[row]}
        for row in shown_places(len(x))
    ]
