"""From the distances to one point, to its neighbours and their prediction."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mlreport.working import Term, argmax, argmin, known, label, mean, named, subtotal

MOST_FOLLOWED = 40  # examples, for a page to rank them again


@dataclass
class Candidate:
    row: int  # counted from 1
    name: str
    target: Any  # a label, or a term
    steps: list[Term]

    @property
    def distance(self) -> Term:
        return self.steps[-1]


@dataclass
class Vote:
    weighting: str
    neighbours: list[Candidate]
    weights: list[Term]
    deciding: list[Candidate]  # those at distance 0, which have an inverse-distance vote to themselves
    totals: dict[str, Term]  # by class, in the order in which the classes come among the neighbours
    prediction: Any
    search: "Search"

    @property
    def decisions(self) -> list[Any]:
        """Which examples vote, and which class wins."""
        return self.search.decisions(len(self.neighbours)) + ([argmax(self.totals.values())] if self.totals else [])

    @property
    def tied(self) -> list[str]:
        leaders = [name for name, total in self.totals.items() if total == self.totals[self.prediction]]
        return leaders if len(leaders) > 1 else []


@dataclass
class Search:
    candidates: list[Candidate]
    options: Any

    @cached_property
    def ranked(self) -> list[Candidate]:
        return sorted(self.candidates, key=lambda one: float(one.distance))

    def decisions(self, k: int) -> list[Any]:
        """The nearest example, the nearest of the rest, and so on to the k-th."""
        if len(self.candidates) > MOST_FOLLOWED:
            return [one.row for one in self.ranked[:k]]
        rests = (sorted(self.ranked[place:], key=lambda one: one.row) for place in range(k))
        return [argmin(one.distance for one in rest) for rest in rests]

    def level_with(self, k: int) -> list[Candidate]:
        """All that are exactly as far away as the k-th nearest."""
        edge = self.ranked[k - 1].distance
        return [one for one in self.ranked if one.distance == edge]

    def nearest(self, k: int) -> list[Candidate]:
        while self.options.at_k == "all" and k < len(self.ranked):
            if self.ranked[k].distance != self.ranked[k - 1].distance:
                break
            k += 1
        return self.ranked[:k]

    def vote(self, k: int, weighting: str) -> Vote:
        """The weighted mean of the targets; or the heaviest class, a tie going to the nearer neighbour's."""
        near, symbols = self.nearest(k), self.options.symbols
        deciding = [one for one in near if weighting in ("inverse", "inverse_square") and not one.distance]
        weights = [self._weight(one, near, weighting, bool(deciding)) for one in near]
        targets = [one.target for one in near]
        if isinstance(targets[0], Term):
            total = sum(weight * target for weight, target in zip(weights, targets, strict=True))
            average = mean(targets) if weighting == "equal" else subtotal(total) / subtotal(sum(weights))
            return Vote(weighting, near, weights, deciding, {}, named(symbols.prediction, average), self)
        totals = {
            name: named(label(name), sum(w for w, target in zip(weights, targets, strict=True) if target == name))
            for name in dict.fromkeys(targets)
        }
        return Vote(weighting, near, weights, deciding, totals, max(totals, key=totals.__getitem__), self)

    def _weight(self, one: Candidate, near: list[Candidate], weighting: str, any_at_zero: bool) -> Term:
        w, d = self.options.symbols.vote_weight, one.distance
        nearest, farthest = near[0].distance, near[-1].distance
        if any_at_zero:
            return known(w, int(not d))
        if weighting == "equal" or (weighting == "inverse_linear" and nearest == farthest):
            return known(w, 1)
        if weighting == "inverse_linear":
            return named(w, (farthest - d) / (farthest - nearest))
        if weighting == "inverse":
            return named(w, 1 / d)
        return named(w, 1 / (one.steps[0] if len(one.steps) == 2 else d**2))  # a Euclidean distance has its square
