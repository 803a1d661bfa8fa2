"""Which value wins, and what is wrong with the others."""

import math
from typing import Any

from mlreport.kinds.common.estimates import Estimate

Ranks = list[float] | None


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def equal(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9)


def flexibility(values: list[Any], direction: int) -> Ranks:
    """For each value, a number that rises with the model's flexibility; None if that is unknown. No depth is deepest."""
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


def readings(found: list[Estimate], ranks: Ranks, chosen: int, margin: float) -> list[str]:
    def reading(place: int) -> str:
        one, winner = found[place], found[chosen]
        if one.held <= (winner.held + margin) * (1 + 1e-9):
            return "best" if place == chosen else "close"
        simpler = ranks[place] < ranks[chosen] if ranks else None
        if one.train > winner.train and not equal(one.train, winner.train):
            if one.stopped:
                return "stopped"
            if simpler is not False:
                return "underfits"
        wider = one.held - one.train > winner.held - winner.train
        fits_better = simpler is False or (simpler is None and one.train < winner.train)
        return "overfits" if fits_better and wider and one.train <= winner.train + margin else "worse"

    return [reading(place) for place in range(len(found))]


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
    if chosen.standard_error is None or test.standard_error is None:
        return "unknown"
    if abs(test.held - chosen.held) <= 2 * math.hypot(chosen.standard_error, test.standard_error):
        return "alike"
    return "higher" if test.held > chosen.held else "lower"
