"""The chance that a majority of independent voters is wrong, in exact arithmetic.

Each voter chooses between two classes. There may be 1,001 voters with the same error rate, or 10 with their own.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import prod
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.by_hand.probabilities import Probability
from mlreport.figures import marks
from mlreport.kinds import Context, Fault, KindOptions, Schema, Symbol
from mlreport.versions import Sampler
from mlreport.working import Term, choose, given, named, ratio, written

MAX_VOTERS, MAX_UNEQUAL, MOST_BARS = 1001, 10, 60
HALF = Fraction(1, 2)


class Symbols(Schema):
    voters: Symbol = "N"
    """The number of voters."""
    error: Symbol = "epsilon"
    """A voter's error rate."""


class Options(KindOptions):
    voters: Annotated[int, Field(ge=1, le=MAX_VOTERS)] | None = None
    """The number of classifiers that vote. It is needed unless `error` is a list."""
    error: Probability | Annotated[list[Probability], Field(min_length=1, max_length=MAX_UNEQUAL)]
    """The probability that one of them is wrong, or a list with each one's."""
    ties: Literal["coin", "wrong", "right"] = "coin"
    """What an even split counts as: `coin` is wrong half the time."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Ensemble:
    voters: int
    options: Options

    def chance(self, wrong: int) -> Term:
        """That exactly this many voters are wrong."""
        symbols = self.options.symbols
        epsilon = given(symbols.error, self.options.error)
        if isinstance(self.options.error, list):
            ways = combinations(range(self.voters), wrong)
            total = sum(prod(own if i in way else 1 - own for i, own in enumerate(epsilon)) for way in ways)
        else:
            n, k = given(symbols.voters, self.voters), given("k", wrong)
            total = choose(n, k) * epsilon**k * (1 - epsilon) ** (n - k)
        return named(f"P({wrong})", total)

    @cached_property
    def losing(self) -> dict[int, Term]:
        """The chance of each number of wrong voters that loses the vote or ties it."""
        return {wrong: self.chance(wrong) for wrong in range((self.voters + 1) // 2, self.voters + 1)}

    @property
    def tie(self) -> Any:
        return Fraction(0) if self.voters % 2 else self.losing[self.voters // 2]

    @cached_property
    def error(self) -> Term:
        least = self.voters // 2 + 1
        outvoted = sum(chance for wrong, chance in self.losing.items() if wrong >= least)
        total = written(rf"\sum_{{k={least}}}^{{{self.voters}}} P(k)", outvoted) if self.voters > 5 else outvoted
        if self.voters % 2 == 0 and self.options.ties != "right":
            total = (ratio(1, 2) * self.tie if self.options.ties == "coin" else self.tie) + total
        return named("E", total)


@dataclass
class Result:
    error: Term
    """The probability that the vote is wrong."""
    accuracy: Term
    """The probability that it is right."""
    majority: int
    """The fewest wrong voters that outvote the rest."""
    tie: Any
    """The probability of a tie."""
    helps: bool
    """Whether the vote errs less than the best voter."""
    error_with_two_more: Term | None
    """The error with two more voters, if all are alike."""
    given: dict[str, Any]
    working: Ensemble


def solve(options: Options, context: Context) -> Result:
    errors = options.error if isinstance(options.error, list) else [options.error]
    are_alike = not isinstance(options.error, list)
    voters = options.voters if are_alike else len(errors)
    if not voters or options.voters not in (None, voters):
        cause = f"`voters` is {options.voters}, but `error` lists {voters}" if voters else "`voters` is missing"
        raise Fault(cause, "give `voters` and one `error`, or only a list of errors", key=("voters",))
    ensemble = Ensemble(voters, options)
    return Result(
        error=ensemble.error,
        accuracy=1 - ensemble.error,
        majority=voters // 2 + 1,
        tie=ensemble.tie,
        helps=ensemble.error < min(errors),
        error_with_two_more=replace(ensemble, voters=voters + 2).error if are_alike else None,
        given={"voters": voters, "least": voters // 2 + 1, "alike": are_alike, "best": min(errors)},
        working=ensemble,
    )


def distribution(ensemble: Ensemble, labels: list[str], x: str, y: str) -> marks.Mark:
    """`labels` name a right vote, a tie and a wrong vote."""
    n, drawn = ensemble.voters, []
    groups = [range((n + 1) // 2), range((n + 1) // 2, n // 2 + 1), range(n // 2 + 1, n + 1)]
    for counts, label, series in zip(groups, labels, (0, 2, 1), strict=True):
        chances = [ensemble.chance(wrong) for wrong in counts]
        if n > MOST_BARS and len(counts) > 1:
            drawn += [
                marks.band(counts, [0] * len(counts), chances, label, series),
                marks.line(counts, chances, "", series),
            ]
        elif counts:
            drawn.append(marks.bars(counts, chances, label, series))
    return marks.panel(drawn, x=x, y=y, xscale="whole", ylim=[0, None])


def by_size(ensemble: Ensemble, labels: list[str], x: str, y: str) -> marks.Mark:
    """`labels` name the vote, one voter and this ensemble."""
    n = ensemble.voters
    sizes = sorted({*range(2 - n % 2, max(n * 3 // 2, 26), 2 if n <= 30 else n // 12 * 2), n})
    drawn = [
        marks.line(sizes, [replace(ensemble, voters=size).error for size in sizes], labels[0], markers=True),
        marks.rule(labels[1], y=ensemble.options.error),
        marks.points([n], [ensemble.error], labels[2], 1, hollow=True, size=11),
    ]
    return marks.panel(drawn, x=x, y=y, xscale="whole", ylim=[-0.02, None])


def _about_as_many_voters(typed: int, sampler: Sampler) -> int:
    reach = 2 * max(2, typed // 10)
    choices = [count for count in range(typed - reach, typed + reach + 1, 2) if 2 < count <= MAX_VOTERS]
    return sampler.dice.choice(choices) if typed > 2 else typed


def _on_the_same_side_of_a_half(typed: Any, sampler: Sampler) -> Any:
    if isinstance(typed, list):
        return [round(_on_the_same_side_of_a_half(one, sampler), 2) for one in typed]
    error = Fraction(sampler.dice.between(10, 490), 1000)
    return typed if typed in (0, HALF, 1) else error if typed < HALF else 1 - error


FIGURES = (distribution, by_size)


def VARIES(options: Options) -> dict[str, Any]:
    errors = {"error": _on_the_same_side_of_a_half}
    return errors if isinstance(options.error, list) else {"voters": _about_as_many_voters} | errors


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Voting helps or not as it did, and ties are possible only if they were."""
    return {"outcome": result["helps"], "ties": result["given"]["voters"] % 2}
