"""`expect`: does a result hold what the lecturer says it should?"""

import operator
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from mlreport.base.faults import Fault, Key, suggest
from mlreport.base.numbers import Style, show
from mlreport.base.schema import NUMBER, exact

COMPARE = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
BOUNDS = {"min": ">=", "max": "<="}
HINT = "correct the experiment, or the expectation and any prose that rests on it"


class NotInResult(Fault):
    """An expectation names something that the result does not have."""


def unmet(expected: Any, result: Any, key: Key = (), name: str = "") -> Iterator[Fault]:
    """A fault for each expectation that fails, with its key under `expect`."""
    if name and _is_choice(expected, result):
        yield from _none_met(expected["any"], result, (*key, "any"), name)
    elif isinstance(expected, dict) and name and not isinstance(result, dict) and expected.keys() <= BOUNDS.keys():
        for bound, limit in expected.items():
            yield from unmet(f"{BOUNDS[bound]} {limit}", result, (*key, bound), name)
    elif expected == {} and isinstance(result, dict) and result and name:
        yield Fault(f"`{name}` has {as_text(list(result))}, but nothing is expected", HINT, key=key)
    elif isinstance(expected, dict):
        for path, inner in expected.items():
            try:
                found = look_up(result, path)
            except Fault as fault:
                yield NotInResult(fault.cause, fault.hint, key=(*key, path))
            else:
                yield from unmet(inner, found, (*key, path), f"{name}.{path}" if name else path)
    elif isinstance(expected, list) and isinstance(result, list) and len(expected) == len(result):
        for index, (inner, found) in enumerate(zip(expected, result, strict=True)):
            yield from unmet(inner, found, (*key, index), f"{name}[{index}]")
    elif isinstance(expected, list) or not _matches(expected, result):
        yield Fault(f"`{name}` is {as_text(result)}, but {as_text(expected)} is expected", HINT, key=key)


def _is_choice(expected: Any, result: Any) -> bool:
    named_any = isinstance(result, dict) and "any" in result
    return isinstance(expected, dict) and list(expected) == ["any"] and not named_any


def _none_met(choices: Any, result: Any, key: Key, name: str) -> Iterator[Fault]:
    if not isinstance(choices, list) or not choices:
        yield Fault("`any` should be a list of what is acceptable", "write it as {any: [good_fit, high_bias]}", key=key)
    elif all(any(unmet(choice, result, key, name)) for choice in choices):
        yield Fault(f"`{name}` is {as_text(result)}, but one of {as_text(choices)} is expected", HINT, key=key)


def not_on_numbers(expected: Any, result: Any) -> Any:
    """Those expectations, already met by `result`, that are about words and verdicts."""
    if _is_choice(expected, result):
        return expected if result is None or isinstance(result, str | bool) else None
    if isinstance(expected, dict) and isinstance(result, dict | list):
        kept = {path: not_on_numbers(inner, look_up(result, path)) for path, inner in expected.items()}
        return {path: inner for path, inner in kept.items() if inner is not None} or None
    if isinstance(expected, list):
        return not_on_numbers({str(index): inner for index, inner in enumerate(expected)}, result)
    return expected if result is None or isinstance(result, str | bool) else None


def look_up(result: Any, path: str) -> Any:
    """The value at a path such as `weights[0]` or `macro.f1`."""
    for part in [path] if isinstance(result, dict) and path in result else re.findall(r"[^.\[\]]+", path):
        if isinstance(result, dict) and part in result:
            result = result[part]
        elif isinstance(result, list) and re.fullmatch(r"-?\d{1,9}", part) and -len(result) <= int(part) < len(result):
            result = result[int(part)]
        else:
            hint = suggest(part, result) if isinstance(result, dict) else "`mlreport run --json` shows what it holds"
            raise Fault(f"the result has no `{path}`", hint)
    return result


def _matches(text: str, value: Any) -> bool:
    if value is None:
        return text.lower() in ("null", "~", "undefined")
    if isinstance(value, bool):
        return text.lower() in (("true", "yes") if value else ("false", "no"))
    sign, number = re.fullmatch(r"(?s)\s*([<>]=?)?\s*(.*?)\s*", text.replace("−", "-")).groups()  # type: ignore[union-attr]
    if isinstance(value, int | float | Fraction) and (share := re.fullmatch(r"(-?\d{1,9}(\.\d{1,9})?) ?%", number)):
        number = f"{Decimal(share[1]).scaleb(-2):f}"
    if not isinstance(value, int | float | Fraction) or not NUMBER.fullmatch(number):
        return text == value
    if abs(value) == float("inf"):
        return bool(sign) and COMPARE[sign](value, 0)
    want = exact(number)
    got = Fraction(f"{value:.12g}") if isinstance(value, float) else value
    if sign:
        return COMPARE[sign](got, want)
    power = 0 if "/" in number else int(Decimal(number).as_tuple().exponent)
    if power < 0:
        return abs(got - want) <= Fraction(10) ** power / 2
    return abs(got - want) <= (1e-11 * max(1, abs(float(want))) if isinstance(value, float) else 0)


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(as_text, value[:12])) + (", …]" if len(value) > 12 else "]")
    if isinstance(value, dict):
        return "a mapping"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return value or "nothing" if isinstance(value, str) else show(value, Style(digits=7)).text.replace("−", "-")
