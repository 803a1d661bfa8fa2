"""The size of a problem that is worked in full, with a term for every number."""

from mlreport.base.faults import Fault

MOST_OPERATIONS = 50_000  # about a second's work, and far more than fits on a few pages


def check_size(operations: int, option: str, hint: str) -> None:
    """Refuse a problem that would take too many additions and multiplications, before any is done."""
    if operations > MOST_OPERATIONS:
        cause = f"this problem is too large to work by hand: it takes over {MOST_OPERATIONS:,} operations"
        raise Fault(cause, hint, key=(option,))
