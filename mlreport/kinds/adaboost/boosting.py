"""Boosting stumps. A row's weight is a whole number of shares of the total, so that errors compare exactly."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from mlreport.by_hand.coded import Column

# The shares' digits double in every round. Past this many bits they are rounded, and half as many decide a tie.
BITS = 512


@dataclass(frozen=True)
class Test:
    """Is a number at most halfway from value `code` to the next? Is a category that value? With no column: yes."""

    column: Column | None
    code: int = 0

    def passes(self, row: int) -> bool:
        column = self.column
        return not column or (column.codes[row] <= self.code if column.numeric else column.codes[row] == self.code)

    @property
    def value(self) -> Any:
        column, code = self.column, self.code
        return column and (column.between(code, code + 1) if column.numeric else column.values[code])


@dataclass(frozen=True)
class Stump:
    test: Test
    sign: int
    """Its vote for a row that passes the test. Any other gets the opposite."""

    def vote(self, row: int) -> int:
        return self.sign if self.test.passes(row) else -self.sign

    def vote_on(self, query: dict[str, Any]) -> int:
        column, value = self.test.column, self.test.value
        passes = not column or (query[column.name] <= value if column.numeric else query[column.name] == value)
        return self.sign if passes else -self.sign


@dataclass
class Round:
    shares: list[int]
    signed_errors: list[int]
    """For each test, the shares that are wrong if passing it means +1."""
    stump: Stump
    tied: list[int]
    """The places of the tests that share the least error."""
    error: Fraction
    votes: list[int]
    after: list[int]

    @property
    def odds(self) -> Fraction:
        """(1 − ε)/ε, which is exp(2α)."""
        return (1 - self.error) / self.error

    @cached_property
    def alpha(self) -> float | None:
        return math.log1p(self.odds - 1) / 2 if self.error else None


def all_tests(columns: list[Column], constant: bool) -> list[Test]:
    """In the order in which ties are settled. Of a category with two values, the second would repeat the first."""
    tests = [Test(column, code) for column in columns for code in range(_test_count(column))]
    return tests + [Test(None)] * constant


def _test_count(column: Column) -> int:
    return len(column.values) - (column.numeric or len(column.values) <= 2)


def boost(columns: list[Column], tests: list[Test], y: list[int]) -> Iterator[Round]:
    """Round after round, until one has an error of 0 or ½ and so leaves the weights as they were."""
    shares, rounded = [1] * len(y), False
    while True:
        total = sum(shares)
        slack = total >> BITS // 2 if rounded else 0
        signed = _signed_errors(columns, y, shares)[: len(tests)]
        least = min(min(signed), total - max(signed))
        tied = [place for place, wrong in enumerate(signed) if min(wrong, total - wrong) <= least + slack]
        wrong = signed[tied[0]]
        stump = Stump(tests[tied[0]], 1 if 2 * wrong <= total + slack else -1)
        wrong = min(wrong, total - wrong)
        error = Fraction(1, 2) if total - 2 * wrong <= slack else Fraction(wrong, total)
        votes = [stump.vote(row) for row in range(len(y))]
        if error in (0, Fraction(1, 2)):
            yield Round(shares, signed, stump, tied, error, votes, shares)
            return
        # Dividing the wrong rows by 2ε and the rest by 2(1 − ε) is, in shares, multiplying them by 1 − ε and ε.
        after = [
            s * (wrong if vote == label else total - wrong) for s, vote, label in zip(shares, votes, y, strict=True)
        ]
        common = math.gcd(*after)
        excess = max(0, (max(after) // common).bit_length() - BITS)
        after = [share // common >> excess for share in after]
        yield Round(shares, signed, stump, tied, error, votes, after)
        shares, rounded = after, rounded or excess > 0


def _signed_errors(columns: list[Column], y: list[int], shares: list[int]) -> list[int]:
    """If no row passes, the positive ones are wrong. Each that does pass is put right, or made wrong, by its label."""
    positive = sum(share for share, label in zip(shares, y, strict=True) if label > 0)
    changes = [share * label for share, label in zip(shares, y, strict=True)]
    errors = []
    for column in columns:
        by_value = [0] * len(column.values)
        for code, change in zip(column.codes, changes, strict=True):
            by_value[code] += change
        passed = list(accumulate(by_value)) if column.numeric else by_value
        errors += [positive - change for change in passed[: _test_count(column)]]
    return [*errors, positive - sum(changes)]


def running_totals(rounds: list[Round], votes: Sequence[int]) -> list[float]:
    """Σ αh after each round, exactly 0 where the votes cancel. A faultless stump, whose α is infinite, counts as 1."""
    totals = list(
        accumulate(vote * (1 if one.alpha is None else one.alpha) for one, vote in zip(rounds, votes, strict=True))
    )
    for place, total in enumerate(totals):
        if abs(total) < 1e-12:
            odds = math.prod(one.odds**vote for one, vote in zip(rounds[: place + 1], votes, strict=False))
            totals[place] = math.log1p(odds - 1) / 2
    return totals
