"""How good a given clustering is: silhouettes and the sum of squared errors, and against classes, purity and pairs.

Every column is a feature unless the dataset names a `target`, which then holds the classes. An example that is alone in
its cluster has silhouette 0. The sum of squared errors is Euclidean, whatever the `distance`.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.by_hand.distances import distance_steps
from mlreport.by_hand.pairwise import Pairwise, PairwiseOptions, read_pairwise
from mlreport.data.labels import class_order
from mlreport.figures import marks
from mlreport.kinds import Context, Fault, Label
from mlreport.versions import ROWS, AtMost, Table, like
from mlreport.working import Term, choose, given, known, label, maximum, mean, minimum, named, subtotal, written

HAS_TARGET = False
OWN_MEANING = ("clusters",)


class Options(PairwiseOptions):
    clusters: list[Label]
    """Each example's cluster, as a number or a name."""
    labels: list[Label] | None = None
    """Each example's class, if there is no dataset with a `target`."""
    simplified: bool = False
    """Whether to ask for the simplified silhouette too, which uses the distances to the centroids."""


@dataclass
class Silhouette:
    value: Term
    own: Term | None = None  # this and the rest are left out for an example that is alone
    others: dict[str, Term] | None = None
    nearest: Term | None = None

    @property
    def neighbour(self) -> str:
        return next(cluster for cluster, distance in (self.others or {}).items() if distance == self.nearest)


@dataclass
class Agreement:
    """Between the clusters and the classes."""

    counts: dict[str, list[int]]  # by cluster, and then by class
    purity: Term
    pairs: list[Term]
    rand: Term
    jaccard: Term | None


@dataclass
class Working:
    pairs: Pairwise
    members: dict[str, list[int]]
    silhouettes: list[Silhouette]
    example: int | None  # the first that is not alone
    alone: list[str]
    misplaced: list[str]
    centroids: dict[str, list[Term]]
    errors: list[Term]
    simplified: list[Silhouette]
    agreement: Agreement | None


@dataclass
class Result:
    silhouettes: list[Term]
    """Each example's silhouette coefficient."""
    silhouette: Term
    """Their mean."""
    simplified_silhouette: Term | None
    """With `simplified`, the mean of the simplified coefficients."""
    sse: Term | None
    """The sum of squared errors about the centroids; null for typed or Hamming distances."""
    purity: Term | None
    """The share of examples that are in their cluster's majority class. This and the rest are null without classes."""
    rand: Term | None
    """The Rand index, unadjusted."""
    jaccard: Term | None
    """The Jaccard coefficient; null if no two examples share a cluster or a class."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    pairs = read_pairwise(options, context)
    _check(options, pairs)
    rows, labels = range(len(pairs.names)), options.labels or pairs.given["labels"]
    members = {name: [row for row in rows if options.clusters[row] == name] for name in class_order(options.clusters)}
    alone = [row for row in rows if members[options.clusters[row]] == [row]]
    centroids = {name: pairs.centroid(own, "mu") for name, own in members.items() if pairs.given["has_centroids"]}

    def mean_distance(row: int, cluster: str) -> Term:
        return mean(pairs.between(row, other) for other in members[cluster] if other != row)

    def centroid_distance(row: int, cluster: str) -> Term:
        return distance_steps(options.distance, pairs.points[row], centroids[cluster], "d")[-1]

    full = [_silhouette(row, members, mean_distance) for row in rows]
    simplified = [_silhouette(row, members, centroid_distance) for row in rows if options.simplified]
    errors = [
        _squared_error([pairs.points[row] for row in members[name]], centre) for name, centre in centroids.items()
    ]
    agreement = _agreement(members, labels) if labels else None
    example = next((row for row in rows if row not in alone), None)
    lone, misplaced = [pairs.names[row] for row in alone], [pairs.names[row] for row in rows if full[row].value < 0]
    return Result(
        silhouettes=[one.value for one in full],
        silhouette=named("s_bar", mean(one.value for one in full)),
        simplified_silhouette=named("s_bar", mean(one.value for one in simplified)) if simplified else None,
        sse=named("SSE", sum(errors)) if errors else None,
        purity=agreement.purity if agreement else None,
        rand=agreement.rand if agreement else None,
        jaccard=agreement.jaccard if agreement else None,
        given=pairs.given | {"labels": labels, "classes": class_order(labels), "groups": list(members)},
        working=Working(pairs, members, full, example, lone, misplaced, centroids, errors, simplified, agreement),
    )


def _check(options: Options, pairs: Pairwise) -> None:
    count = len(pairs.names)
    for option, typed in [("clusters", options.clusters), ("labels", options.labels)]:
        if typed is not None and len(typed) != count:
            cause = f"`{option}` has {len(typed)} entries, and there are {count} examples"
            raise Fault(cause, "give one for each example, in order", key=(option,))
    if len(set(options.clusters)) < 2:
        cause = "every example is in one cluster, and a silhouette compares it with another"
        raise Fault(cause, "use at least two clusters", key=("clusters",))
    if options.simplified and not pairs.given["has_centroids"]:
        cause = "the simplified silhouette needs centroids, which typed or Hamming distances do not give"
        raise Fault(cause, "remove `simplified`, or use a dataset and another `distance`", key=("simplified",))


def _silhouette(row: int, members: dict[str, list[int]], distance_to: Any) -> Silhouette:
    home = next(name for name, own in members.items() if row in own)
    if members[home] == [row]:
        return Silhouette(known("s", 0))
    a = named("a", distance_to(row, home))
    others = {name: named(rf"\bar{{d}}_{{{label(name)}}}", distance_to(row, name)) for name in members if name != home}
    b = named("b", minimum(*others.values()) if len(others) > 1 else next(iter(others.values())))
    return Silhouette(named("s", (b - a) / maximum(a, b) if a or b else b - a), a, others, b)


def _squared_error(points: list[Any], centre: list[Term]) -> Term:
    return named("", sum(distance_steps("euclidean", point, centre, "d")[0] for point in points))


def _agreement(members: dict[str, list[int]], labels: list[str]) -> Agreement:
    classes, n = class_order(labels), given("n", len(labels))
    counts = {name: [sum(labels[row] == one for row in own) for one in classes] for name, own in members.items()}
    majorities = written(r"\sum_k \max_c n_{kc}", sum(known("", max(own)) for own in counts.values()))

    def pairs_within(sizes: Any) -> Any:
        return subtotal(sum(choose(known("", size), 2) for size in sizes if size > 1) or known("", 0))

    both = named("f_11", pairs_within(count for own in counts.values() for count in own))
    cluster_only = named("f_01", pairs_within(map(len, members.values())) - both)
    class_only = named("f_10", pairs_within(Counter(labels).values()) - both)
    neither = named("f_00", subtotal(choose(n, 2)) - both - cluster_only - class_only)
    together = both + cluster_only + class_only
    return Agreement(
        counts,
        purity=named("purity", majorities / n),
        pairs=[both, cluster_only, class_only, neither],
        rand=named("Rand", (both + neither) / (together + neither)),
        jaccard=named("Jaccard", both / together) if together else None,
    )


def silhouette_plot(working: Working, average: Term, words: dict[str, str]) -> marks.Mark:
    """A bar for each example, cluster by cluster and longest first."""
    drawn, ticks = [], dict[Fraction, str]()
    for series, (name, rows) in enumerate(working.members.items()):
        ranked = sorted(rows, key=lambda row: -working.silhouettes[row].value)
        at = [len(ticks) + place + Fraction(series, 2) for place in range(len(rows))]
        ticks |= {place: working.pairs.names[row] for place, row in zip(at, ranked, strict=True)}
        lengths = [working.silhouettes[row].value for row in ranked]
        drawn.append(marks.bars(at, lengths, f"{words['cluster']} {name}", series, across=True))
    drawn.append(marks.rule(words["mean"], x=average, style="dashed"))
    xlim, ylim = [-1 if working.misplaced else 0, 1], [max(ticks) + 1, -1]
    height = 30 + 11 * len(ticks)
    return marks.panel(drawn, x=words["x"], y=words["y"], xlim=xlim, ylim=ylim, yticks=ticks, height=height)


FIGURES = (silhouette_plot,)


def VARIES(options: Options) -> dict[str, Any]:
    return {"distances": like} if options.distances else {ROWS: Table(labels="mixed", shuffled=False)}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """A clustering that is about as good, with a misplaced example only if the original has one."""
    working = result["working"]
    return {
        "structure": (result["silhouette"] > 0, result["silhouette"] > 0.5),
        "misplaced examples": bool(working.misplaced),
        "purity": result["purity"] == 1,
        "identical examples": AtMost(sum(not steps[-1] for steps in working.pairs.steps.values())),
    }
