"""A result against a saved one: is it worse, by more than sampling variation?"""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, suggest
from mlreport.course.expect import as_text

STANDARD_ERRORS = 2  # of the difference, beyond which it is not taken for noise
STANDARD_ERRORS_OF_SEVERAL = 2.5  # four figures then give about as few false alarms as one
ROUNDING = 1e-9  # the relative change that another machine's arithmetic may make
ASSUMED_ERROR = 0.05  # the relative standard error of a decomposition's total, which does not measure its own
MOST_CHANGES = 10
FAULTS = {"high_bias": {"bias"}, "high_variance": {"variance"}, "both": {"bias", "variance"}, "good_fit": set[str]()}
HOW_TO_SAVE = "make it with `mlreport run --json > FILE`"


@dataclass(frozen=True)
class Change:
    key: str
    """The value's path in the result."""
    saved: Any
    now: Any
    regression: bool
    reading: str
    """What the change amounts to, in words."""
    improvement: bool = False

    def __str__(self) -> str:
        saved, now = (f"{one:.4g}" if isinstance(one, float) else as_text(one) for one in (self.saved, self.now))
        return f"`{self.key}` was {saved} and is {now}: {self.reading}"


@dataclass(frozen=True)
class Estimate:
    value: float
    standard_error: float
    higher_is_better: bool = False


def read_saved(path: Path) -> dict[str, dict[str, Any]]:
    """Results by name. JSON is read from bytes, since PowerShell's `>` writes UTF-16."""
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise Fault(error.strerror or "this cannot be read", HOW_TO_SAVE, file=str(path)) from None
    except (ValueError, RecursionError) as error:
        raise Fault("this is not JSON", HOW_TO_SAVE, file=str(path), line=getattr(error, "lineno", 0)) from None
    if not (isinstance(saved, dict) and saved and all(isinstance(one, dict) for one in saved.values())):
        raise Fault("this does not hold results by name", HOW_TO_SAVE, file=str(path))
    return saved


def one_of(saved: dict[str, dict[str, Any]], name: str | None, path: Path) -> dict[str, Any]:
    if name is None and len(saved) == 1:
        return next(iter(saved.values()))
    if name not in saved:
        cause = "this holds several results, so a `name` is needed" if name is None else f"this has no result `{name}`"
        raise Fault(cause, suggest(name or "", saved), file=str(path))
    return saved[str(name)]


def compare(kind: str, saved: Mapping[str, Any], now: Mapping[str, Any], given: Mapping[str, Any]) -> list[Change]:
    """Both are results as `run --json` gives them, and `given` is the new one's."""
    higher = bool((given.get("scoring") or {}).get("higher"))  # a curve may be scored by a metric
    for key in ("measure", "metric", "positive"):
        if key in saved and saved[key] != now.get(key):
            cause = f"the saved result cannot be compared, since its `{key}` is {saved[key]} and not {now.get(key)}"
            raise Fault(cause, "if that change is meant, save the results again")
    try:
        before, after = _estimates(kind, saved, higher), _estimates(kind, now, higher)
        if before is None or after is None:
            return list(_exact_changes(dict(saved), dict(now), ""))[:MOST_CHANGES]
        limit = STANDARD_ERRORS_OF_SEVERAL if len(before) > 1 else STANDARD_ERRORS
        changes = [_judged(key, old, after.get(key), limit) for key, old in before.items() if old.value is not None]
        improved = any(change.improvement for change in changes)
        return [*changes, *_new_findings(saved, now), *_verdict(saved, now, improved)]
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError):
        raise Fault(f"the saved result is not one of `{kind}`, as this version gives it", HOW_TO_SAVE) from None


def _estimates(kind: str, result: Mapping[str, Any], higher: bool) -> dict[str, Estimate] | None:
    """The held-out figures that a kind is judged by; or None if nothing in its result is sampled."""
    match kind:
        case "describe":
            return {}
        case "diagnose" if result["measure"] is None:  # its errors were typed
            return None
        case "holdout" | "cross_validation" | "diagnose":
            key = "test" if kind == "holdout" else "validation"
            return {key: Estimate(result[key], result["standard_error"] or 0, higher)}
        case "learning_curve":
            return {"validation[-1]": Estimate(result["validation"][-1], result["standard_error"][-1] or 0, higher)}
        case "validation_curve":
            error = result["standard_error"][result["values"].index(result["best"])]
            return {"best_validation": Estimate(result["best_validation"], error or 0, higher)}
        case "bias_variance" | "ensemble":
            totals = result["total"] if isinstance(result["total"], list) else [result["total"]]
            total = min(totals) if kind == "bias_variance" else totals[-1]
            return {"total": Estimate(total, ASSUMED_ERROR * total)}
        case "metrics":
            return dict(_rates(result))
    return None


def _rates(result: Mapping[str, Any]) -> Iterator[tuple[str, Estimate]]:
    yield "accuracy", _proportion(result["accuracy"], result["count"])
    if result["positive"] is None:
        return
    for key, count in (("precision", result["tp"] + result["fp"]), ("recall", result["tp"] + result["fn"])):
        if result[key] is not None:
            yield key, _proportion(result[key], count)
    if (area := result["auc"]) is not None:  # Hanley and McNeil (1982)
        positives, negatives = result["tp"] + result["fn"], result["fp"] + result["tn"]
        pairs = (positives - 1) * (area / (2 - area) - area**2) + (negatives - 1) * (2 * area**2 / (1 + area) - area**2)
        yield "auc", Estimate(area, math.sqrt(max(area * (1 - area) + pairs, 0) / (positives * negatives)), True)


def _proportion(share: float, count: int) -> Estimate:
    """One success and one failure are added (Agresti and Caffo, 2000), so that a perfect score is not held certain."""
    adjusted = (share * count + 1) / (count + 2)
    return Estimate(share, math.sqrt(adjusted * (1 - adjusted) / (count + 2)), True)


def _judged(key: str, saved: Estimate, now: Estimate | None, limit: float) -> Change:
    if now is None or now.value is None:
        return Change(key, saved.value, None, True, "it can no longer be measured")
    # One wild prediction raises a standard error as much as the error itself, and must not excuse it.
    is_capped = saved.standard_error > 0 and not saved.higher_is_better
    error = min(now.standard_error, 2 * saved.standard_error) if is_capped else now.standard_error
    noise = max(limit * math.hypot(saved.standard_error, error), ROUNDING * abs(saved.value), ROUNDING**2)
    loss = saved.value - now.value if saved.higher_is_better else now.value - saved.value
    if abs(loss) <= noise:
        return Change(key, saved.value, now.value, False, f"within sampling variation (±{noise:.3g})")
    reading = f"{'worse' if loss > 0 else 'better'} by more than sampling variation (±{noise:.3g})"
    return Change(key, saved.value, now.value, loss > 0, reading, improvement=loss < 0)


def _new_findings(saved: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[Change]:
    """A leak makes the error look better, so it is a regression by itself. Other findings can come and go by chance."""
    for name, found in (now.get("findings") or {}).items():
        earlier = (saved.get("findings") or {}).get(name)
        known = earlier["columns"] if earlier and name == "leak" else []
        if name == "leak" and (columns := set(found["columns"]) - set(known)):
            reading = f"{', '.join(sorted(columns))} may give the target away"
            yield Change("findings.leak.columns", known, found["columns"], True, reading)
        elif earlier is None:
            yield Change(f"findings.{name}", "absent", "present", False, "a new finding, which the report explains")


def _verdict(saved: Mapping[str, Any], now: Mapping[str, Any], improved: bool) -> Iterator[Change]:
    """A new fault is a regression, unless either verdict was borderline on it or the error has clearly fallen."""
    if saved.get("verdict") == now.get("verdict"):
        return
    before, after = ([FAULTS.get(one) for one in it.get("could_be") or [it["verdict"]]] for it in (saved, now))
    gained = not improved and all(old is not None and new and new - old for old in before for new in after)
    yield Change("verdict", saved["verdict"], now["verdict"], gained, "a new fault" if gained else "not clearly worse")


def _exact_changes(saved: Any, now: Any, key: str) -> Iterator[Change]:
    """Values that only the new result has are no change, since a later version may add some."""
    if isinstance(saved, dict) and isinstance(now, dict):
        for name in saved:
            yield from _exact_changes(saved[name], now.get(name), f"{key}.{name}" if key else name)
    elif isinstance(saved, list) and isinstance(now, list) and len(saved) == len(now):
        for index, (old, new) in enumerate(zip(saved, now, strict=True)):
            yield from _exact_changes(old, new, f"{key}[{index}]")
    elif saved != now:
        are_numbers = isinstance(saved, int | float) and isinstance(now, int | float)
        if not (are_numbers and math.isclose(saved, now, rel_tol=ROUNDING, abs_tol=1e-12)):
            yield Change(key, saved, now, True, "this kind has no sampling variation to explain it")
