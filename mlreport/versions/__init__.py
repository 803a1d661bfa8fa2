"""Students' own versions of a problem. These names are what a kind needs: see docs/own-kinds.md."""

from mlreport.versions.lessons import About, AsEasy, AtMost
from mlreport.versions.sampler import MOST_ROWS, ROWS, Sampler, Table, step_of
from mlreport.versions.shapes import POINTS, baskets, either_sign, like, rate, rearranged, starting_weights

__all__ = [
    "MOST_ROWS",
    "POINTS",
    "ROWS",
    "About",
    "AsEasy",
    "AtMost",
    "Sampler",
    "Table",
    "baskets",
    "either_sign",
    "like",
    "rate",
    "rearranged",
    "starting_weights",
    "step_of",
]
