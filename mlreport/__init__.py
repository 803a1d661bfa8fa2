"""mlreport: a course's handouts and a model's reports, with every number computed.

In Python, `solve` runs one experiment and gives a `Result`. See docs/reports.md.
"""

TYPE_CHECKING = False  # type checkers take it as true; `typing` would slow the import
if TYPE_CHECKING:
    from mlreport.api.result import Result, Unmet
    from mlreport.api.solving import solve
    from mlreport.base.faults import Fault

__version__ = "0.1.0"
__all__ = ["Fault", "Result", "Unmet", "solve"]
_MODULES = {"Fault": "base.faults", "Result": "api.result", "Unmet": "api.result", "solve": "api.solving"}


def __getattr__(name: str) -> object:
    """Each name is imported on first use, since every command imports this file."""
    if name not in _MODULES:
        raise AttributeError(f"module 'mlreport' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"mlreport.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])
