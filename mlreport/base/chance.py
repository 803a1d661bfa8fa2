"""Seeds. Each use of randomness has a stream of its own, so that adding one disturbs no other."""

import hashlib


def seed_for(*names: object) -> int:
    """A 64-bit seed that depends on these names alone, on any machine."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, names)).encode()).digest()[:8], "big")
