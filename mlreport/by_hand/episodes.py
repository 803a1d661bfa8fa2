"""What the kinds on reinforcement learning share: episodes, the discount, and the names of values."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from mlreport.base.faults import Fault, under
from mlreport.base.schema import NUMBER, Exact, Label, exact
from mlreport.versions import Sampler, step_of
from mlreport.working import label


def _discount(value: Fraction) -> Fraction:
    if not 0 <= value <= 1:
        raise ValueError("should be from 0 to 1, such as 0.9")
    return value


Discount = Annotated[Exact, AfterValidator(_discount)]
Episodes = Annotated[list[Annotated[list[list[Label]], Field(min_length=1)]], Field(min_length=1)]


class Step(NamedTuple):
    state: str
    action: str
    reward: Fraction
    next: str
    next_action: str | None = None


def number_in(cell: str, role: str) -> Fraction:
    """A number in a row that also holds names."""
    if not NUMBER.fullmatch(cell.strip().replace("−", "-")):
        raise Fault(f"the {role} `{cell}` is not a number", "check the order of the row's entries")
    return exact(cell)


def read_episodes(episodes: list[list[list[str]]]) -> list[list[Step]]:
    read: list[list[Step]] = [[] for _ in episodes]
    for number, episode in enumerate(episodes):
        for place, row in enumerate(episode):
            with under("episodes", number, place):
                if len(row) not in (4, 5) or not all(row):
                    raise Fault("this step needs four entries", "write it as [state, action, reward, next]")
                read[number].append(Step(row[0], row[1], number_in(row[2], "reward"), *row[3:]))
    return read


def value_name(letter: str, *arguments: str, iteration: int | None = None) -> str:
    """V(s) or Q(s, a), with any iteration as a subscript."""
    subscript = "" if iteration is None else f"_{{{iteration}}}"
    return f"{{{letter}}}{subscript}({', '.join(map(label, arguments))})"


def other_rewards(typed: list[Any], sampler: Sampler) -> Callable[[Any], Fraction]:
    """For a student's version: a reward in place of each typed one. Signs stay, and equal rewards stay equal."""
    rewards = sorted({exact(reward) for reward in typed} - {Fraction(0)})
    fresh = {}
    for reward in rewards:
        unit = step_of([reward]) if reward > 0 else -step_of([reward])
        size = int(reward / unit)
        if sampler.changes():
            fresh[reward] = unit * sampler.dice.between((size + 1) // 2, size + max(size // 2, 8))
    return lambda reward: fresh.get(exact(reward), exact(reward))


def other_episodes(typed: list[Any], sampler: Sampler) -> list[Any]:
    other = other_rewards([step[2] for episode in typed for step in episode], sampler)
    return [[[*step[:2], other(step[2]), *step[3:]] for step in episode] for episode in typed]


def other_factor(typed: Fraction, sampler: Sampler) -> Fraction:
    """A discount or a learning rate within three tenths of the one typed. 0 and 1 stay."""
    near = [tenths for tenths in range(1, 10) if abs(tenths - 10 * typed) <= 3]
    return Fraction(sampler.dice.choice(near), 10) if 0 < typed < 1 and sampler.changes() else typed
