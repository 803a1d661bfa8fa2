"""Agglomerative hierarchical clustering by hand: the distance matrix after each merge, the dendrogram, and a cut.

Every column is a feature unless the dataset names a `target`. Clusters are kept in the order of their first examples,
and of pairs that are equally close the first in that order is merged. Heights are SciPy's: Ward's is the square root of
twice the rise in the sum of squared errors. Centroid and Ward linkage take typed `distances` to be Euclidean.
"""

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.by_hand.distances import distance_steps
from mlreport.by_hand.pairwise import Pairwise, PairwiseOptions, read_pairwise
from mlreport.figures import marks
from mlreport.kinds import Context, Fault
from mlreport.versions import ROWS, AtMost, Table, like
from mlreport.working import Term, argmin, maximum, minimum, named, provided, ratio, sqrt, subtotal

HAS_TARGET = False
OWN_MEANING = ("clusters",)
Cluster = tuple[int, ...]  # its rows in order, counted from 0
Matrix = dict[tuple[Cluster, Cluster], Term]  # by two clusters in order


class Options(PairwiseOptions):
    linkage: Literal["single", "complete", "average", "centroid", "ward"] = "single"
    """How the distance between two clusters is measured. `average` is UPGMA."""
    clusters: Annotated[int, Field(ge=1)] = 2
    """How many clusters to cut the dendrogram into."""


@dataclass
class Merge:
    pair: tuple[Cluster, Cluster]
    height: Term
    rivals: list[tuple[Cluster, Cluster]]  # other pairs that were as close
    centroid: list[Term]  # of the new cluster, if the linkage uses it
    updates: list[Term]  # from the new cluster to each of the others
    clusters: list[Cluster]  # this and the matrix are as the merge leaves them
    matrix: Matrix
    decisions: list[Term]  # the closest pair, at this merge and each before

    @property
    def joined(self) -> Cluster:
        return tuple(sorted(self.pair[0] + self.pair[1]))


@dataclass
class Working:
    pairs: Pairwise
    merges: list[Merge]
    cut: list[Cluster]
    gap: tuple[Any, Term] | None  # the heights between which a level cut gives those clusters
    inversions: list[int]  # merges that are lower than the one before


@dataclass
class Result:
    merges: list[list[list[int]]]
    """In order, the two clusters that are merged, each as a list of example numbers."""
    heights: list[Term]
    """The distance between them."""
    clusters: list[int]
    """Each example's cluster after the cut, numbered from 1 as they first appear."""
    tied: bool
    """Whether two pairs were ever equally close."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    pairs = read_pairwise(options, context)
    count, measure = len(pairs.names), options.distance if pairs.points else "euclidean"
    if options.clusters > count:
        raise Fault(f"{count} examples cannot make {options.clusters} clusters", "lower `clusters`", key=("clusters",))
    if (options.linkage == "ward" and measure != "euclidean") or (options.linkage, measure) == ("centroid", "hamming"):
        cause = f"`{options.linkage}` linkage is not defined for the `{measure}` distance"
        raise Fault(cause, "set `distance: euclidean`, or choose another linkage", key=("linkage",))
    merges = agglomerate(pairs, options)
    heights, made = [merge.height for merge in merges], count - options.clusters
    cut: list[Cluster] = merges[made - 1].clusters if made else [(row,) for row in range(count)]
    below, above = max(heights[:made], default=0), min(heights[made:], default=None)
    inversions = [number for number, (before, after) in enumerate(pairwise(heights), 2) if after < before]
    return Result(
        merges=[[[row + 1 for row in cluster] for cluster in merge.pair] for merge in merges],
        heights=heights,
        clusters=[next(number for number, own in enumerate(cut, 1) if row in own) for row in range(count)],
        tied=any(merge.rivals for merge in merges),
        given=pairs.given,
        working=Working(pairs, merges, cut, None if above is None or above <= below else (below, above), inversions),
    )


def agglomerate(pairs: Pairwise, options: Options) -> list[Merge]:
    clusters: list[Cluster] = [(row,) for row in range(len(pairs.names))]
    matrix: Matrix = {(a, b): pairs.between(a[0], b[0]) for a, b in combinations(clusters, 2)}
    centroids: dict[Cluster, Any] = dict(zip(clusters, pairs.points, strict=False))
    uses_centroids = options.linkage in ("centroid", "ward") and bool(centroids)
    merges: list[Merge] = []
    decisions: list[Term] = []  # which pair was the closest, at each merge so far
    while matrix:
        height = provided(named(f"h_{len(merges) + 1}", minimum(*matrix.values())), *decisions)
        decisions = [*decisions, argmin(matrix.values())]
        (a, b), *rivals = [pair for pair, distance in matrix.items() if distance == height]
        joined, others = tuple(sorted(a + b)), [other for other in clusters if other not in (a, b)]
        centroids[joined] = pairs.centroid(joined, options.symbols.centre) if uses_centroids else []
        updates = {}
        for other in others:
            if uses_centroids:
                distance = _from_centroids(options, centroids, joined, other)
            else:
                distance = _from_matrix(options, matrix, a, b, other)
            updates[_in_order(joined, other)] = named(pairs.symbol(joined, other), distance)
        clusters = sorted([*others, joined])
        matrix = {pair: updates[pair] if joined in pair else matrix[pair] for pair in combinations(clusters, 2)}
        merges.append(
            Merge((a, b), height, rivals, centroids[joined], list(updates.values()), clusters, matrix, decisions)
        )
    return merges


def _in_order(one: Cluster, other: Cluster) -> tuple[Cluster, Cluster]:
    return min(one, other), max(one, other)


def _from_matrix(options: Options, matrix: Matrix, a: Cluster, b: Cluster, other: Cluster) -> Term:
    """The Lance–Williams update: the distance from the union of `a` and `b` to another cluster."""
    to_a, to_b, apart = matrix[_in_order(a, other)], matrix[_in_order(b, other)], matrix[a, b]
    m, n, k = len(a), len(b), len(other)
    if options.linkage == "single":
        return minimum(to_a, to_b)
    if options.linkage == "complete":
        return maximum(to_a, to_b)
    if options.linkage == "average":
        return (m * to_a + n * to_b) / (m + n)
    if options.linkage == "centroid":
        return sqrt(subtotal((m * to_a**2 + n * to_b**2) / (m + n) - m * n * apart**2 / (m + n) ** 2))
    return sqrt(subtotal(((m + k) * to_a**2 + (n + k) * to_b**2 - k * apart**2) / (m + n + k)))


def _from_centroids(options: Options, centroids: dict[Cluster, Any], one: Cluster, other: Cluster) -> Term:
    if options.distance != "euclidean":
        return distance_steps(options.distance, centroids[one], centroids[other], "d")[-1].operands[0]
    square = sum((x - y) ** 2 for x, y in zip(centroids[one], centroids[other], strict=True))
    if options.linkage == "ward":
        square = ratio(2 * len(one) * len(other), len(one) + len(other)) * square
    return sqrt(subtotal(square))


def dendrogram(working: Working, example: str, height: str, cut: str) -> marks.Mark:
    """It lies on its side if the examples' names would not fit in a row."""
    names, merges = working.pairs.names, working.merges
    leaves: dict[Cluster, list[int]] = {(row,): [row] for row in range(len(names))}
    for merge in merges:
        leaves[merge.joined] = leaves[merge.pair[0]] + leaves[merge.pair[1]]
    order = leaves[merges[-1].joined]
    tops: dict[Cluster, tuple[float, Any]] = {(row,): (place, 0) for place, row in enumerate(order)}
    links = []
    for merge in merges:
        (left, left_top), (right, right_top) = (tops[cluster] for cluster in merge.pair)
        links.append(([left, left, right, right], [left_top, merge.height, merge.height, right_top]))
        tops[merge.joined] = ((left + right) / 2, merge.height)
    level = sum(working.gap) / 2 if working.gap else None
    ticks = {place: names[row] for place, row in enumerate(order)}
    reach, ends = [0, 1.08 * float(max(merge.height for merge in merges)) or 1], [-0.6, len(names) - 0.4]
    if len(names) * (max(map(marks.text_width, names)) + 4) < 300:
        drawn = [marks.line(at, up, style="solid") for at, up in links]
        drawn += [marks.rule(cut, y=level, style="dashed")] if level else []
        return marks.panel(drawn, x=example, y=height, xticks=ticks, xlim=ends, ylim=reach)
    drawn = [marks.line(up, at, style="solid") for at, up in links]
    drawn += [marks.rule(cut, x=level, style="dashed")] if level else []
    return marks.panel(
        drawn, x=height, y=example, yticks=ticks, xlim=reach, ylim=ends[::-1], height=40 + 11 * len(names)
    )


FIGURES = (dendrogram,)


def VARIES(options: Options) -> dict[str, Any]:
    return {"distances": like} if options.distances else {ROWS: Table()}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Ties, inversions and broken triangle inequalities only where the original has them, and as clear a cut."""
    working = result["working"]
    triangles = combinations(range(len(working.pairs.names)), 3)
    sides = (sorted(working.pairs.between(*pair) for pair in combinations(rows, 2)) for rows in triangles)
    return {
        "ties": AtMost(sum(bool(merge.rivals) for merge in working.merges)),
        "inversions": bool(working.inversions),
        "cut": working.gap is None,
        "identical examples": 0 in result["heights"],
        "triangle inequality": AtMost(not working.pairs.points and any(a + b < c for a, b, c in sides)),
    }
