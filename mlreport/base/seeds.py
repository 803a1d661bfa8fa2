"""Seeds. Each use of randomness has a stream of its own, so that adding one disturbs no other."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def seed_for(*names: object) -> int:
    """A 64-bit seed that depends on these names alone, on any machine."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, names)).encode()).digest()[:8], "big")


class Dice:
    """Random choices made from a hash and a counter, so that no upgrade of Python or numpy can change them."""

    def __init__(self, *names: object) -> None:
        self.seed, self.throws = seed_for(*names), 0

    def between(self, least: int, most: int) -> int:
        """A whole number, with both ends possible."""
        self.throws += 1
        return least + seed_for(self.seed, self.throws) % (most - least + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]
