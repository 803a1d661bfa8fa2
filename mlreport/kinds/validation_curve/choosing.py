"""Which value wins, and what is wrong with the others."""

import math
from dataclasses import dataclass
from typing import Any

from mlreport.evaluation.estimates import Estimate

Ranks = list[float] | None


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def equal(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9)


def flexibility(values: list[Any], direction: int) -> Ranks:
    """For each value, a number that rises with the model's flexibility; None if that is unknown."""
    if not direction or not all(value is None or is_number(value) for value in values):
        return None
    return [direction * (math.inf if value is None else value) for value in values]


def simplest_first(found: list[Estimate], ranks: Ranks) -> list[int]:
    """The places of the values, by flexibility if it is known and else by falling training error."""
    return sorted(range(len(found)), key=lambda place: ranks[place] if ranks else -found[place].train)


def best(found: list[Estimate], ranks: Ranks) -> int:
    least = min(one.held for one in found)
    tied = [place for place, one in enumerate(found) if equal(one.held, least)]
    return min(tied, key=lambda place: ranks[place] if ranks else place)


@dataclass(frozen=True)
class Yardstick:
    """What the other values are judged against."""

    winner: Estimate
    baseline: float
    noise: float | None

    @property
    def margin(self) -> float:
        return max(self.winner.standard_error or 0, self.winner.classes / self.winner.rows)

    def reading(self, one: Estimate, freer: bool | None) -> str:
        """`freer` is whether `one` is more flexible than the winner, if that is known."""
        winner, margin = self.winner, self.margin
        if one.held <= (winner.held + margin) * (1 + 1e-9):
            return "best" if one is winner else "close"
        # A few wild predictions swell a squared error's own standard error along with it, so that one is no guide.
        clear = winner.held + 2 * max(margin, one.classes * (one.standard_error or 0))
        rise = 0 if equal(one.train, winner.train) else one.train - winner.train
        widening = one.held - winner.held - rise
        if rise > 0 and one.stopped:
            return "stopped"
        simpler = widening <= max(2 * (one.standard_error or 0), rise / 2) if freer is None else not freer
        if rise > 0 and simpler:
            # Luck flatters the winner. Unless it has found a pattern, noise would pass for bias.
            above_noise = not self.noise or one.train > self.noise + margin
            clear += 2 * one.classes / winner.rows  # a standard error is too small where mistakes are few
            return "underfits" if above_noise and min(one.held, self.baseline) > clear else "worse"
        fits_as_well = rise <= 0 if freer is None else freer and rise <= margin
        wider = widening > math.hypot(2 * margin, one.chance)
        return "overfits" if fits_as_well and (one.held > clear or wider) else "worse"


def edge(ranks: Ranks, chosen: int) -> str:
    """Whether the winner is the `least` or `most` flexible of several values, so that a better may lie beyond."""
    if not ranks or len(ranks) < 2 or math.isinf(ranks[chosen]):
        return ""
    return "least" if ranks[chosen] == min(ranks) else "most" if ranks[chosen] == max(ranks) else ""


def contrasted(order: list[int], verdicts: list[str], chosen: int) -> list[int]:
    """The winner, between the simplest value that underfits and the most flexible that overfits, or else the ends."""
    under = next((place for place in order if verdicts[place] == "underfits"), order[0])
    over = next((place for place in order[::-1] if verdicts[place] == "overfits"), order[-1])
    return list(dict.fromkeys([under, chosen, over]))


def surprise(chosen: Estimate, test: Estimate) -> str:
    """How the test error stands to the winner's validation error, judged by two standard errors of the difference."""
    if math.isinf(chance := math.hypot(chosen.chance, test.chance)):
        return "unknown"
    if abs(test.held - chosen.held) <= chance:
        return "alike"
    return "higher" if test.held > chosen.held else "lower"
