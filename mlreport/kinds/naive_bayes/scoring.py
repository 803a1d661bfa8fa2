"""Products of probabilities and normal densities, kept in a form that cannot underflow and in which ties are exact."""

import math
from dataclasses import dataclass
from fractions import Fraction

from mlreport.kinds import Fault

FARTHEST, WIDEST_LOG = 10**300, 690  # what a float can hold, and its logarithm


@dataclass(frozen=True)
class Score:
    """rational × exp(−exponent) / √((2π)ⁿ × variances), for n densities."""

    rational: Fraction
    exponent: Fraction = Fraction(0)
    variances: Fraction = Fraction(1)
    densities: int = 0

    def __mul__(self, other: "Score") -> "Score":
        return Score(
            self.rational * other.rational,
            self.exponent + other.exponent,
            self.variances * other.variances,
            self.densities + other.densities,
        )

    def log(self, less: Fraction = Fraction(0)) -> float:
        """The natural logarithm, after taking `less` from the exponent."""
        if self.exponent > FARTHEST:
            raise Fault("the query is too far from the rows to be scored", "check its units", key=("query",))
        if not self.rational:
            return -math.inf
        square = self.rational**2 / self.variances
        logs = math.log(square.numerator) - math.log(square.denominator) - self.densities * math.log(2 * math.pi)
        return logs / 2 - float(self.exponent - less)

    def value(self) -> Fraction | float | None:
        """Exact if it is rational, and None if it is beyond a float."""
        if not (self.densities and self.rational):
            return self.rational
        return math.exp(self.log()) if abs(self.log()) < WIDEST_LOG else None


def posterior(scores: list[Score]) -> list[Fraction] | list[float] | None:
    """The scores as shares of their total, unless that is zero."""
    total = sum(score.rational for score in scores)
    if not total:
        return None
    if not scores[0].densities:
        return [score.rational / total for score in scores]
    least = min(score.exponent for score in scores if score.rational)
    logs = [score.log(least) for score in scores]
    scaled = [math.exp(log - max(logs)) for log in logs]
    return [one / sum(scaled) for one in scaled]
