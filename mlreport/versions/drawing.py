"""The names under which `diagnose` and `metrics` still import the sampler."""

from mlreport.versions.sampler import MOST_ROWS
from mlreport.versions.sampler import Sampler as Drawer

__all__ = ["MOST_ROWS", "Drawer"]
