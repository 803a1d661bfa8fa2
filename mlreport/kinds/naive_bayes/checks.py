"""Whether the examples and the query suit the likelihood."""

from fractions import Fraction
from typing import Any

from mlreport.data.rows import Rows
from mlreport.kinds import Fault

MOST_CODES, MAX_QUERY_TOTAL = 10, 2000


def likelihood(options: Any, written: frozenset[str], rows: Rows, query: list[Any]) -> str:
    """The likelihood in force, once it is clear that it can be used."""
    chosen = options.likelihood or "categorical"
    if all(cell is None for cell in query):
        raise Fault("every value in the query is missing", "give at least one", key=("query",))
    query = [first if cell is None else cell for cell, first in zip(query, rows.x[0], strict=True)]
    for name, numeric, cells in zip(rows.features, rows.numeric, zip(*rows.x, query, strict=True), strict=True):
        if not numeric and chosen in ("multinomial", "bernoulli"):
            cause = f"column `{name}` holds text, and `{chosen}` needs counts"
            raise Fault(cause, "write it as numbers, or use `likelihood: categorical`", key=("likelihood",))
        if numeric and not options.likelihood and not _could_be_codes(cells):
            hint = "set `likelihood`: `gaussian` for measurements, `multinomial` for counts, or `categorical`"
            raise Fault(f"column `{name}` holds numbers that may not be categories", hint, key=("dataset",))
        if chosen == "multinomial":
            _counts(name, cells)
    if chosen == "multinomial" and sum(query) > MAX_QUERY_TOTAL:
        raise Fault(f"the query's counts total more than {MAX_QUERY_TOTAL:,}", "use a shorter one", key=("query",))
    if chosen == "gaussian" and not any(rows.numeric):
        raise Fault("`gaussian` needs a column of numbers", "use `likelihood: categorical`", key=("likelihood",))
    smoothed = [name for name in ("epsilon", "smoothing") if name in written and getattr(options, name)]
    if len(smoothed) == 2:
        raise Fault("`epsilon` and `smoothing` are two ways to smooth", "keep one of them", key=("epsilon",))
    if chosen == "gaussian" and isinstance(options.variance, Fraction) and options.covariance != "diagonal":
        raise Fault("a given `variance` leaves no covariance to estimate", "keep one of them", key=("covariance",))
    if chosen == "gaussian" and all(rows.numeric) and smoothed:
        hint = "remove it; to widen the curves, use `added_variance`"
        raise Fault(f"`{smoothed[0]}` applies to counts, and Gaussian features have none", hint, key=(smoothed[0],))
    if chosen != "gaussian" and (idle := sorted(written & {"variance", "added_variance", "covariance"})):
        hint = "remove it, or set `likelihood: gaussian`"
        raise Fault(f"a {chosen} likelihood has no variance", hint, key=(idle[0],))
    return chosen


def classes_without_counts(rows: Rows, smoothing: Fraction) -> list[str]:
    """The classes whose multinomial likelihoods are 0/0 unless they are smoothed."""
    counted = {label for label, cells in zip(rows.labels, rows.x, strict=True) if any(cells)}
    blank = [label for label in rows.classes if label not in counted]
    if blank and not smoothing:
        cause = f"every count in class `{blank[0]}` is 0, so its likelihoods are 0/0"
        raise Fault(cause, "set `smoothing: 1`", key=("likelihood",))
    return blank


def _could_be_codes(cells: tuple[Any, ...]) -> bool:
    """A few whole numbers, which often recur or have the query's (which is last) among them."""
    values = set(cells[:-1])
    few = (len(values) <= MOST_CODES // 2 and cells[-1] in values) or len(values) <= min(MOST_CODES, len(cells) // 2)
    return few and all(cell.denominator == 1 for cell in cells)


def _counts(name: str, cells: tuple[Any, ...]) -> None:
    for row, cell in enumerate(cells, 1):
        if cell.numerator < 0 or cell.denominator > 1:
            place, key = ("the query", "query") if row == len(cells) else (f"row {row}", "likelihood")
            hint = "use whole numbers from 0 up, or `likelihood: gaussian`"
            raise Fault(f"`{name}` in {place} is not a count", hint, key=(key,))
