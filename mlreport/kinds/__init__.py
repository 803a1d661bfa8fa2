"""Kinds of problem: one module here and one template in `templates/kinds/` each. See docs/own-kinds.md."""

from mlreport.base.faults import Fault
from mlreport.base.schema import Exact, Label, Names, Real, Schema
from mlreport.experiments.options import Context, DataOptions, KindOptions, Letter, Symbol

__all__ = [
    "Context",
    "DataOptions",
    "Exact",
    "Fault",
    "KindOptions",
    "Label",
    "Letter",
    "Names",
    "Real",
    "Schema",
    "Symbol",
]
