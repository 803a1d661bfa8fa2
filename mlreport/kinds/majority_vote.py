"""The chance that a majority of independent voters is wrong: the binomial sum, in exact arithmetic.

Each voter chooses between two classes, and is wrong with the same probability. There may be up to 1,001 voters.

Questions: `term`, `error`, `size`, `independence`.

Result: `error`, `accuracy`, `majority` (the fewest wrong voters that outvote the rest), `tie` (the chance of one),
`helps` (whether the vote errs less than one voter), and `error_with_two_more` voters.
"""

from fractions import Fraction
from math import comb
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mlreport.kinds import Context, Exact, KindOptions
from mlreport.versions import Sampler

MAX_VOTERS = 1001
TIE_SHARES = {"coin": Fraction(1, 2), "wrong": Fraction(1), "right": Fraction(0)}
HALF = Fraction(1, 2)


def _probability(value: Fraction) -> Fraction:
    if not 0 <= value <= 1:
        raise ValueError("should be a probability from 0 to 1, such as 0.35")
    if value.denominator > 10**12:
        raise ValueError("should have at most 12 decimal places")
    return value


class Options(KindOptions):
    voters: Annotated[int, Field(ge=1, le=MAX_VOTERS)]
    """The number of classifiers that vote."""
    error: Annotated[Exact, AfterValidator(_probability)]
    """The probability that one of them is wrong."""
    ties: Literal["coin", "wrong", "right"] = "coin"
    """What an even split counts as: `coin` is wrong half the time."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    n, p, share = options.voters, options.error, TIE_SHARES[options.ties]
    majority, (ways, whole) = n // 2 + 1, _outcomes(n, p)
    error = vote_error(n, p, share)
    listed = [k for k in range((n + 1) // 2, n + 1) if k < majority + 14 or k > n - 2]
    sizes = sorted({*range(2 - n % 2, max(n * 3 // 2, 26), 2 * (1 + n // 30)), n})
    return {
        "error": error,
        "accuracy": 1 - error,
        "majority": majority,
        "tie": Fraction(0 if n % 2 else ways[n // 2], whole),
        "helps": error < p,
        "error_with_two_more": vote_error(n + 2, p, share),
        "given": {"least": majority, "tie_share": share},
        "working": {
            "right": 1 - p,
            "terms": [{"wrong": k, "ways": comb(n, k), "chance": Fraction(ways[k], whole)} for k in listed],
            "outvoted": Fraction(sum(ways[majority:]), whole),
            "chances": [count / whole for count in ways],
            "mean": n * p,
            "sizes": sizes,
            "errors": [float(vote_error(size, p, share)) for size in sizes],
        },
    }


def vote_error(voters: int, error: Fraction, tie_share: Fraction) -> Fraction:
    ways, whole = _outcomes(voters, error)
    return Fraction(sum(ways[voters // 2 + 1 :]) + (0 if voters % 2 else tie_share * ways[voters // 2]), whole)


def _outcomes(voters: int, error: Fraction) -> tuple[list[int], int]:
    """The chance that exactly 0, 1, 2, … voters are wrong, as numerators over one denominator."""
    wrong, right = error.numerator, error.denominator - error.numerator
    if not right:
        return [0] * voters + [1], 1
    ways = [right**voters]
    for k in range(voters):
        ways.append(ways[-1] * (voters - k) * wrong // ((k + 1) * right))
    return ways, error.denominator**voters


def _about_as_many_voters(typed: int, sampler: Sampler) -> int:
    reach = 2 * max(2, typed // 10)
    choices = [count for count in range(typed - reach, typed + reach + 1, 2) if 2 < count <= MAX_VOTERS]
    return sampler.dice.choice(choices) if typed > 2 else typed


def _on_the_same_side_of_a_half(typed: Fraction, sampler: Sampler) -> Fraction:
    error = Fraction(sampler.dice.between(10, 490), 1000)
    return typed if typed in (0, HALF, 1) else error if typed < HALF else 1 - error


VARIES = {"voters": _about_as_many_voters, "error": _on_the_same_side_of_a_half}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Voting helps or not as it did, and ties are possible only if they were."""
    return {"outcome": result["helps"], "ties": result["given"]["voters"] % 2}
