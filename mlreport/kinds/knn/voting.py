"""From neighbours to a prediction."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.by_hand.rounding import same
from mlreport.kinds.knn.distances import Distance, Number

MOST_EXACT = 50  # a sum of more reciprocals grows too long to be worth keeping exact


@dataclass
class Vote:
    scheme: str
    weights: list[Number]
    """One for each neighbour, nearest first."""
    total: Number
    touching: int
    """How many neighbours are at distance 0 and so have a weighted vote to themselves."""
    prediction: Any
    votes: dict[str, Number] | None = None
    tied: list[str] | None = None
    """The classes that share the highest total, if several do."""
    weighted_sum: Number | None = None


def vote(scheme: str, distances: list[Distance], targets: list[Any], classes: list[str]) -> Vote:
    """The weighted mean of the targets; or, among `classes`, the heaviest, a tie going to the nearest neighbour's."""
    touching = 0 if scheme == "equal" else sum(one.value == 0 for one in distances)
    weights = [Fraction(one.value == 0) if touching else _weight(scheme, one) for one in distances]
    if scheme != "equal" and len(weights) > MOST_EXACT:
        weights = list(map(float, weights))
    total = sum(weights)
    if not classes:
        weighted_sum = sum(weight * target for weight, target in zip(weights, targets, strict=True))
        return Vote(scheme, weights, total, touching, weighted_sum / total, weighted_sum=weighted_sum)
    votes: dict[str, Number] = dict.fromkeys(classes, Fraction(0))
    for weight, label in zip(weights, targets, strict=True):
        votes[label] += weight
    most = max(votes.values())
    top = [label for label in dict.fromkeys(targets) if same(votes[label], most)]
    return Vote(scheme, weights, total, touching, top[0], votes, top if len(top) > 1 else None)


def _weight(scheme: str, distance: Distance) -> Number:
    return Fraction(1) if scheme == "equal" else 1 / (distance.value if scheme == "inverse" else distance.square)
