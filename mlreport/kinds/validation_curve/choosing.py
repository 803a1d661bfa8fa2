"""Which value wins, and what is wrong with the others."""

import math
from dataclasses import dataclass
from typing import Any

from mlreport.evaluation.comparing import FEWEST_EXAMPLES, equal, exceeds, exceeds_error, far_above
from mlreport.evaluation.estimates import Estimate
from mlreport.evaluation.reading import Yardstick

Ranks = list[float] | None
LEAST_VALUES = {"degree": 0, "lambda": 0, "max_depth": 0, "k": 1, "min_leaf": 1, "hidden": 1, "features": 1}


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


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
class Contest:
    """The values' errors beside the winner's."""

    winner: Estimate
    against: Yardstick

    @property
    def margin(self) -> float:
        """One standard error of the winner's validation error, and for classes at least one mistake."""
        return max(self.winner.standard_error or 0, self.winner.classes / self.winner.examples)

    def close(self, one: Estimate) -> bool:
        return one.held <= (self.winner.held + self.margin) * (1 + 1e-9)

    def readings(self, found: list[Estimate], freer: list[bool | None]) -> list[str]:
        """`freer` is whether each value is more flexible than the winner, if that is known."""
        faults = [self._own_fault(one) for one in found]
        if all(faults) and len(set(faults)) == 1:  # winning is no merit where every value has the same fault
            return faults
        winner_at_fault = self._own_fault(self.winner)
        readings = []
        for one, fault, more_flexible in zip(found, faults, freer, strict=True):
            if one is self.winner:
                readings.append("best")
            elif self.close(one):
                readings.append((winner_at_fault and fault) or "close")
            else:
                readings.append(fault or self._beside_winner(one, more_flexible))
        return readings

    def _own_fault(self, one: Estimate) -> str:
        """A fault that shows without any comparison between values."""
        if self.against.gap(one) == "severe" and self.against.standing(one) == "far_worse":
            return "overfits"
        return "underfits" if self.against.level(one) == "high" and self.against.read(one).advice == "richer" else ""

    def _beside_winner(self, one: Estimate, freer: bool | None) -> str:
        winner, against = self.winner, self.against
        rise = 0 if equal(one.train, winner.train) else one.train - winner.train
        if rise > 0 and one.stopped:
            return "stopped"
        behind = exceeds(one.losses, winner.losses, one.classes) or far_above(one.held, max(winner.held, self.margin))
        widening = one.held - winner.held - rise
        simpler = widening <= max(2 * self.margin, rise / 2) if freer is None else not freer
        if rise > 0 and simpler:
            # The winner's error is optimistic. Unless it has found a pattern, noise would pass for bias.
            above_noise = not against.noise or one.train > against.noise + self.margin
            found_pattern = against.standing(winner) == "better" and against.level(one) != "unstable"
            return "underfits" if behind and above_noise and found_pattern else "worse"
        fits_as_well = rise <= 0 if freer is None else freer and rise <= self.margin
        wider = widening > 2 * self.margin and against.gap(one) in ("wide", "severe")
        return "overfits" if fits_as_well and (behind or wider) else "worse"


def edge(option: str, values: list[Any], ranks: Ranks, chosen: int) -> str:
    """Whether the winner is the `least` or `most` flexible of several values, and other values lie beyond it."""
    if not ranks or len(ranks) < 2 or math.isinf(ranks[chosen]) or values[chosen] == LEAST_VALUES.get(option):
        return ""
    return "least" if ranks[chosen] == min(ranks) else "most" if ranks[chosen] == max(ranks) else ""


def contrasted(order: list[int], verdicts: list[str], chosen: int) -> list[int]:
    """The winner, between the simplest value that underfits and the most flexible that overfits, or else the ends."""
    under = next((place for place in order if verdicts[place] == "underfits"), order[0])
    over = next((place for place in order[::-1] if verdicts[place] == "overfits"), order[-1])
    return list(dict.fromkeys([under, chosen, over]))


def surprise(chosen: Estimate, test: Estimate) -> str:
    """How the test error stands to the winner's validation error."""
    if exceeds_error(test.losses, chosen.held, chosen.examples, test.classes):
        return "higher"
    if exceeds_error(chosen.losses, test.held, test.examples, test.classes):
        return "lower"
    return "unknown" if min(chosen.examples, test.examples) < FEWEST_EXAMPLES else "alike"
