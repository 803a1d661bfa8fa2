"""k-means by hand, in exact arithmetic: the assignments and centres of each iteration, and the final error.

Every column is a feature unless the dataset names a `target`. An iteration assigns each row to its nearest centre, the
lower-numbered in a tie, and then moves each centre to the mean of its rows. The run ends after an iteration in which no
centre moves, or after `iterations`, which is at most 100. The result holds the last assignment and the centres that
came from it. A table may have 5,000 rows, 64 features and 50,000 cells, and there may be 20 centres.

Questions: `assign`, `update`, `iterate` unless `iterations` is 1, `error`, `picture`, and `labels` if there is a
`target`.

Result: `centres`, `clusters` (each row's, from 1), `sizes`, `sse`, `status` (`converged` or `stopped`),
`iterations_run`, `settled` (whether another iteration would move no centre), `emptied` (whether a cluster was ever
empty), and `steps`: the `centres`, `sse` and number of rows `moved` after each iteration.
"""

from collections import Counter
from fractions import Fraction
from itertools import chain, islice
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.by_hand.inputs import numeric_rows
from mlreport.by_hand.scatter import grouped, places, plane
from mlreport.by_hand.shown_rows import shown_places, shown_rows
from mlreport.data.rows import Rows
from mlreport.figures import marks
from mlreport.kinds import Context, DataOptions, Exact, Fault
from mlreport.kinds.kmeans.lloyd import Iteration, Points, iterations, squared_distance
from mlreport.versions import MOST_ROWS, POINTS, ROWS, About, AsEasy, AtMost, Table, step_of

MAX_ROWS, MAX_FEATURES, MAX_CELLS = 5000, 64, 50_000
MAX_CENTRES, MAX_ITERATIONS = 20, 100
MOST_WORKED, MOST_BLANK_ROWS = 6, 8
VARIES = {ROWS: Table(), "centres": POINTS}
HAS_TARGET = False


class Options(DataOptions):
    centres: Annotated[list[list[Exact] | Exact], Field(min_length=1, max_length=MAX_CENTRES)]
    """The starting centres, as in `[[2, 7], [8, 2]]`; with one feature, `[2, 8]` will do."""
    iterations: Annotated[int, Field(ge=1, le=MAX_ITERATIONS)] | None = None
    """This many, stopping early only after one in which no centre moves. Default: until then."""
    empty: Literal["stay", "farthest"] = "stay"
    """An empty cluster's centre stays where it is, or moves to the row that is farthest from its own new centre."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS, target=False)
    x: Any = rows.x
    start = _start(options, rows)
    endless = iterations(x, start, options.empty == "farthest")
    run = []
    for one in islice(endless, options.iterations or MAX_ITERATIONS):
        run.append(one)
        if one.centres == one.before:
            break
    last = run[-1]
    converged = last.centres == last.before
    following = last if converged else next(endless)
    moved = [[], *(_moved(before, after) for before, after in zip(run, [*run[1:], following], strict=True))]
    worked = range(len(run)) if len(run) <= MOST_WORKED else [0, 1, 2, len(run) - 1]
    printed = min(MOST_BLANK_ROWS, options.iterations or 4)
    return {
        "centres": last.centres,
        "clusters": last.clusters,
        "sizes": [len(own) for own in last.members],
        "sse": sum(last.errors),
        "status": "converged" if converged else "stopped",
        "iterations_run": len(run),
        "settled": following.centres == last.centres,
        "emptied": any(not own for one in run for own in one.members),
        "steps": [
            {"centres": one.centres, "sse": sum(one.errors), "moved": len(rows) if number else None}
            for number, (one, rows) in enumerate(zip(run, moved, strict=False))
        ],
        "given": shown_rows(rows) | {"centres": start},
        "working": {
            "iterations": [_worked(x, run[at], at + 1, moved[at]) for at in worked],
            "would_move": moved[-1],
            "ties": sum(len(one.tied) for one in run),
            "squares": [_squares(x, own, centre) for own, centre in zip(last.members, last.centres, strict=True)],
            "printed": printed,
            "blanks": [run[min(at, len(run) - 1)].centres for at in range(max(printed, min(len(run), 20)))],
            "labels": _counts(rows, last),
        },
    }


def clusters(x: Points, step: Any, names: list[str], labels: list[str], title: str, start: Any) -> marks.Mark:
    """A step's clusters and each centre's move, or without a step the start. `labels` end with two for the centres."""
    old = places(step["before"] if step else start, -0.3)
    drawn: list[Any] = [marks.points(*old, labels[-2], "grey", hollow=True, size=10, shape="X")]
    if step:
        new = places(step["centres"], -0.7)
        trails = zip(zip(old[0], new[0], strict=True), zip(old[1], new[1], strict=True), strict=True)
        drawn += [marks.line(*trail, series="grey", style="solid") for trail in trails]
        drawn.append(marks.points(*new, labels[-1], "ink", size=10, shape="X"))
    groups = [cluster - 1 for cluster in step["clusters"]] if step else None
    return plane([drawn, grouped(x, groups, labels[:-2])], [*x, *start], names, title)


FIGURES = (clusters,)


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same outcome from as many iterations, with means as simple, and ties only if the original has them."""
    given, working = result["given"], result["working"]
    traits = {
        "outcome": (result["status"], result["settled"], result["emptied"]),
        "iterations": About(result["iterations_run"]),
        "ties": AtMost(working["ties"]),
    }
    on_rows = {"start": all(centre in given["x"] for centre in given["centres"])}
    chosen = result["vary"]
    if chosen is not None or len(result["clusters"]) > MOST_ROWS:
        return traits | (on_rows if (chosen or {}).get("centres", "any") == "any" else {})
    step = step_of(list(chain(*given["x"])))
    shares = [step / len(rows) for one in working["iterations"] for rows in one["members"] if rows]
    means = AsEasy([shares, [one["centres"] for one in result["steps"]]])
    return traits | on_rows | {"run": (result["iterations_run"], bool(working["ties"])), "means": means}


def _start(options: Options, rows: Rows) -> Points:
    start = [centre if isinstance(centre, list) else [centre] for centre in options.centres]
    for place, centre in enumerate(start):
        if len(centre) != len(rows.features):
            cause = f"centre {place + 1} needs one number for each feature: {len(rows.features)}, not {len(centre)}"
            hint = f"write each centre as [{', '.join(rows.features[:8])}{', …' * (len(rows.features) > 8)}]"
            hint += "; if a column is a label, make it the dataset's `target`" * (len(centre) < len(rows.features))
            raise Fault(cause, hint, key=("centres", place))
    return start


def _moved(before: Iteration, after: Iteration) -> list[int]:
    return [row for row, (old, new) in enumerate(zip(before.clusters, after.clusters, strict=True), 1) if old != new]


def _worked(x: Points, one: Iteration, number: int, moved: list[int]) -> dict[str, Any]:
    """An iteration, with the distances for the rows that the table of data shows. None stands for the rest."""
    rows = [
        None if row is None else {"row": row + 1, "squares": [squared_distance(x[row], at) for at in one.before]}
        for row in shown_places(len(x))
    ]
    return vars(one) | {"number": number, "moved": moved, "rows": rows}


def _squares(x: Points, rows: list[int], centre: list[Fraction]) -> list[Fraction]:
    return [squared_distance(x[row - 1], centre) for row in rows] if len(rows) <= 6 else []


def _counts(rows: Rows, last: Iteration) -> dict[str, Any] | None:
    """How each cluster's rows are labelled."""
    if not rows.target:
        return None
    counts = [Counter(rows.labels[row - 1] for row in own) for own in last.members]
    tops = [max(sorted(own.items()), key=lambda pair: pair[1], default=(None, 0)) for own in counts]
    right = sum(count for _, count in tops)
    return {"tops": tops, "right": right, "purity": Fraction(right, len(rows.x))}
