"""k nearest neighbours by hand: the distances, the neighbours, their plain and weighted votes, and the test error.

Features are used as typed unless `rescale` is set. Two categories are 1 apart if they differ. Distances are compared
exactly, and of examples equally far away the earlier comes first. A tied vote goes to whichever of the tied classes has
the nearest neighbour. Under weights of 1/d or 1/d², any neighbours at distance 0 share the whole vote equally. A
dataset may have 5,000 examples, 64 features and 50,000 cells, and `distances` 30 examples.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from mlreport.kinds import Context
from mlreport.kinds.knn import figures
from mlreport.kinds.knn.problem import Examples, Options, read_examples
from mlreport.kinds.knn.voting import Search, Vote
from mlreport.versions import POINTS, ROWS, AtMost, Table, like
from mlreport.working import Term, mean, ratio

MOST_KS = 9
FIGURES = (figures.neighbourhood, figures.nearest_first)


@dataclass
class Working:
    examples: Examples
    tests: list[Vote]
    search: Search | None = None  # this and the rest are for the query
    vote: Vote | None = None
    other: Vote | None = None  # with weights if the problem has none, and otherwise without
    by_k: list[Vote] = field(default_factory=list)


@dataclass
class Result:
    given: dict[str, Any]
    working: Working
    error: Term | None
    """On the `test` examples, the misclassification rate or the mean squared error."""
    predictions: dict[str, Any]
    """For each `test` example."""
    neighbours: list[int] | None = None
    """The query's neighbours by example number, nearest first. This and the rest are null without a query."""
    prediction: Any = None
    """The class or number predicted."""
    votes: dict[str, Term | Fraction] | None = None
    """Each class's total weight."""
    distances: list[Term] | None = None
    """To each example that could be a neighbour, in order."""
    plain: Any = None
    """The prediction if every neighbour counts equally."""
    weighted: Any = None
    """The prediction under `weighting`, or if that is `equal`, under weights of 1/d² (Euclidean) or 1/d."""
    tie_at_k: bool | None = None
    """Whether examples tie for the k-th place."""
    tied_vote: bool | None = None
    """Whether classes tie in the vote."""
    by_k: list[Any] | None = None
    """The predictions for k = 1, 2, …, up to 9."""


def solve(options: Options, context: Context) -> Result:
    examples = read_examples(options, context)
    given, k = examples.given, options.k
    tests = [examples.search(row).vote(k, options.weighting) for row in given["test"]]
    predictions = {given["names"][row]: vote.prediction for row, vote in zip(given["test"], tests, strict=True)}
    result = Result(given, Working(examples, tests), _error(tests, given) if tests else None, predictions)
    if examples.query is None:
        return result
    search = examples.search(examples.query)
    usual = "inverse_square" if given["distance"] == "euclidean" else "inverse"
    given["other"] = usual if options.weighting == "equal" else "equal"
    given["most_k"] = min(MOST_KS, len(search.candidates))
    vote, other = search.vote(k, options.weighting), search.vote(k, given["other"])
    by_k = [search.vote(each, options.weighting) for each in range(1, given["most_k"] + 1)]
    plain, weighted = (vote, other) if options.weighting == "equal" else (other, vote)
    return Result(
        given,
        Working(examples, tests, search, vote, other, by_k),
        result.error,
        predictions,
        neighbours=[one.row for one in vote.neighbours],
        prediction=vote.prediction,
        votes={name: vote.totals.get(name, Fraction(0)) for name in given["classes"]} or None,
        distances=[one.distance for one in search.candidates],
        plain=plain.prediction,
        weighted=weighted.prediction,
        tie_at_k=k < len(search.ranked) and search.ranked[k].distance == search.ranked[k - 1].distance,
        tied_vote=bool(vote.tied),
        by_k=[one.prediction for one in by_k],
    )


def _error(tests: list[Vote], given: dict[str, Any]) -> Term:
    pairs = [(given["labels"][row], vote.prediction) for row, vote in zip(given["test"], tests, strict=True)]
    if given["classes"]:
        return ratio(sum(label != predicted for label, predicted in pairs), len(pairs))
    return mean((target - predicted) ** 2 for target, predicted in pairs)


def VARIES(options: Options) -> dict[str, Any]:
    if options.distances:
        return {"distances": like}
    table = Table(shuffled=not isinstance(options.test, list))
    return {ROWS: table} | ({} if options.query is None else {"query": POINTS})


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Ties and exact matches only where the original has them, and a vote that is as divided."""
    given, working = result["given"], result["working"]
    traits = {
        "task": given["task"],
        "test error": result["error"] == 0,
        "tied test votes": AtMost(sum(bool(vote.tied) for vote in working.tests)),
    }
    if not working.search:
        return traits
    near = working.vote.neighbours
    targets = [one.target for one in near]
    points = working.examples.points
    columns = zip(*points, strict=True)
    return traits | {
        "unanimity": len(set(targets)) == 1,
        "vote": bool(result["votes"]) and (targets[0] == result["prediction"], result["plain"] == result["weighted"]),
        "tied votes": (result["tie_at_k"], result["tied_vote"], bool(working.other.tied)),
        "exact matches": 0 in result["distances"],
        "equal distances": AtMost(len(near) - len({one.distance for one in near})),
        "ties for the last place": AtMost(len(working.search.level_with(len(near)))),
        "unseen categories": AtMost(sum(isinstance(own[-1], str) and own[-1] not in own[:-1] for own in columns)),
    }
