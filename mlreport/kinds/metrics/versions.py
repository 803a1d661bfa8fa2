"""Fresh counts, labels and scores with the same lesson."""

from fractions import Fraction
from math import gcd
from typing import Any

from mlreport.experiments.solving import Solved
from mlreport.kinds.metrics.options import Options
from mlreport.kinds.metrics.sources import LISTS
from mlreport.versions import Sampler

SHORT, MOST_DRIFT = 7, Fraction(15, 100)
BOLD_ATTEMPTS = 25


def VARIES(options: Options) -> list[str]:
    return [name for name in ("matrix", *LISTS) if getattr(options, name) is not None]


def redraw(original: Solved, rows: None, sampler: Sampler) -> dict[str, Any]:
    """The classes and the positive one stay. Long lists and files are the same for everyone."""
    given = original.given
    kept = {"classes": given["classes"], "positive": given["positive"]}
    if given["form"] == "matrix":
        return kept | {"matrix": _matrix(given["matrix"], sampler)}
    if not given["few"]:
        return {name: given[name] for name in LISTS}
    return kept | _table(given["table"], given["threshold"], sampler) | {"dataset": ""}


def alike(original: Solved, version: Solved) -> bool:
    """The lesson stays, and the accuracy and baseline roughly. A tie may be broken, but none may appear."""
    short = _short(original.given.get("table", {}))
    drift = max(abs(original.result[key] - version.result[key]) for key in ("accuracy", "baseline"))
    if drift > MOST_DRIFT + Fraction(original.given["few"], original.result["count"]):
        return False
    return _lesson(original, short) == _lesson(version, short) and all(
        not old or new == old or (short and new)
        for old, new in zip(_comparisons(original), _comparisons(version), strict=True)
    )


def _short(table: dict[str, list[Any]]) -> bool:
    """Whether these labels are so few that keeping every detail of their lesson would leave one set of answers."""
    return "scores" not in table and 0 < len(table.get("actual", [])) <= SHORT


def _lesson(solved: Solved, short: bool) -> list[Any]:
    """What is undefined, 0 or 1; whether the baseline is beaten; and whether the scores rank better than chance."""
    result, plain = solved.result, (None, 0) if short else (None, 0, 1)
    extremes = [
        result[key] if result[key] in plain else "between"
        for key in ("accuracy", "precision", "recall", "auc", "average_precision")
    ]
    return [
        *extremes,
        [value is None for value in result["macro"].values()],
        result["accuracy"] == 1,
        result["accuracy"] > result["baseline"],
        _order(result["auc"], Fraction(1, 2)),
    ]


def _comparisons(solved: Solved) -> list[int]:
    """Accuracy against the baseline, precision against recall, and the positive class against the rest."""
    result = solved.result
    return [
        _order(result["accuracy"], result["baseline"]),
        _order(result["precision"], result["recall"]),
        _order(result["support"], Fraction(result["count"], 2)),
    ]


def _order(one: Any, other: Any) -> int:
    return 0 if one is None or other is None else (one > other) - (one < other)


def _matrix(typed: list[list[int]], sampler: Sampler) -> Any:
    """Counts within a half of the original's, or a few of it. Zeros stay, and mostly a total of 100 or more."""
    if not sampler.is_free("matrix"):
        return sampler.numbers("matrix", typed, 0)
    cells = [count for row in typed for count in row]
    unit = next(
        unit for unit in (1000, 100, 10, 1) if unit == 1 or gcd(*cells) % unit == 0 < sum(cells) // (200 * unit)
    )
    counts = []
    for count in (count // unit for count in cells):
        reach = max({2: 10, 3: 3}.get(len(typed), 1), count // 2)
        counts.append(unit * sampler.dice.between(max(1, count - reach), count + reach) if count else 0)
    if sum(cells) >= 100 and 4 <= sum(map(bool, cells)) <= 9:
        counts[cells.index(max(cells))] += sum(cells) - sum(counts)
    return [counts[start : start + len(typed)] for start in range(0, len(cells), len(typed))]


def _table(typed: dict[str, list[Any]], threshold: Fraction, sampler: Sampler) -> dict[str, list[Any]]:
    """Some labels copied from other rows, new scores in the same order, and then the rows shuffled."""
    table, dice, count = {name: list(values) for name, values in typed.items()}, sampler.dice, len(typed["actual"])
    bold = sampler.attempt < BOLD_ATTEMPTS or sampler.attempt % 3 == 0
    for name in ("actual", "predicted"):
        if name in table and sampler.varies(name):
            most = count // 2 + 1 if bold else 1
            changes = count if _short(typed) and bold else dice.between(0, most)
            for row in dice.shuffled(range(count))[:changes]:
                table[name][row] = dice.choice(typed[name])
    if "scores" in table:
        table["scores"] = _scores(typed["scores"], threshold, sampler)
    order = dice.shuffled(range(count)) if all(map(sampler.varies, table)) else range(count)
    return {name: [values[row] for row in order] for name, values in table.items()}


def _scores(typed: list[Fraction], threshold: Fraction, sampler: Sampler) -> Any:
    """Ties stay as they are, and each score stays on its side of the threshold."""
    if not sampler.is_free("scores"):
        return sampler.numbers("scores", typed)
    step = Fraction(1, next((10**n for n in range(6) if all((score * 10**n) % 1 == 0 for score in typed)), 1000))
    low, high = (Fraction(0), Fraction(1)) if 0 <= min(typed) <= max(typed) <= 1 else (min(typed) - 3, max(typed) + 3)
    new = {threshold: threshold}
    for side, start, end in [(-1, low, min(threshold, high)), (1, max(threshold, low), high)]:
        old = sorted({score for score in typed if _order(score, threshold) == side})
        first, last, places = start // step + 1, -(-end // step) - 1, set[int]()
        while len(places) < len(old) <= last - first + 1:
            places.add(sampler.dice.between(first, last))
        new |= dict(zip(old, [place * step for place in sorted(places)] or old, strict=True))
    return [new[score] for score in typed]
