"""What a version must share with the original. A kind's `lesson` names each trait, and plain ones must be equal."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

from mlreport.versions.sampler import numbers_in

HARD_DENOMINATOR = 1000


@dataclass
class About:
    """An amount of work: none only if the original has none, and otherwise within a quarter of it, or one."""

    count: int

    def admits(self, version: "About") -> bool:
        close = abs(version.count - self.count) <= max(1, self.count // 4)
        return close and bool(self.count) == bool(version.count)


@dataclass
class AtMost:
    """A burden, such as ties: no more than `times` the original's."""

    amount: Any
    times: int = 1

    def admits(self, version: "AtMost") -> bool:
        return bool(version.amount <= self.amount * self.times)


@dataclass
class AsEasy:
    """Exact numbers, in any lists and dicts, that need no denominators but tenths and the original's."""

    numbers: Any

    @property
    def denominator(self) -> int | None:
        """What makes every such number whole. None if these are too hard to be worth matching."""
        common = lcm(*(number.denominator for number in numbers_in(self.numbers)))
        return lcm(common, 10) if common <= HARD_DENOMINATOR else None

    def admits(self, version: "AsEasy") -> bool:
        denominator = self.denominator
        numbers: list[Fraction] = numbers_in(version.numbers)
        return denominator is None or all(denominator % number.denominator == 0 for number in numbers)


def first_difference(original: dict[str, Any], version: dict[str, Any]) -> str | None:
    """The name of the first trait of the original's lesson that the version lacks."""
    for name, trait in original.items():
        if name not in version:
            return name
        if not (trait.admits(version[name]) if isinstance(trait, About | AtMost | AsEasy) else trait == version[name]):
            return name
    return None
