"""Results as plain data: dicts, lists, text, numbers, fractions and None. Only these are stored or quoted."""

import json
import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

_PLAIN = {str, int, bool, Fraction, type(None)}


def plain(value: Any, other: Callable[[Any], Any] = str) -> Any:
    """Dataclasses and schemas become dicts, arrays lists, sets sorted lists, and NaN None. `other` takes the rest."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else float(value) + 0.0
    if isinstance(value, dict):
        return {str(key): plain(item, other) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        items = [plain(item, other) for item in value]
        return sorted(items, key=lambda item: (0, item) if isinstance(item, int | float | Fraction) else (1, str(item)))
    if isinstance(value, list | tuple | range):
        return [item if type(item) in _PLAIN else plain(item, other) for item in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist(), other)
    if hasattr(value, "__dataclass_fields__"):
        return {name: plain(getattr(value, name), other) for name in value.__dataclass_fields__}
    if fields := getattr(type(value), "model_fields", None):
        return {field.alias or name: plain(getattr(value, name), other) for name, field in fields.items()}
    return Fraction(value) if isinstance(value, Fraction) else other(value)


def pack(value: Any) -> bytes:
    """JSON that keeps fractions exact. Unlike a pickle, it cannot run code when it is read."""
    return json.dumps(value, default=lambda f: {"\0": f"{f.numerator:x}/{f.denominator:x}"}).encode()


def unpack(content: bytes) -> Any:
    @cache  # a result holds the same numbers many times over
    def fraction(packed: str) -> Fraction:
        top, bottom = packed.split("/")
        return Fraction(int(top, 16), int(bottom, 16))

    return json.loads(content, object_hook=lambda entry: fraction(entry["\0"]) if "\0" in entry else entry)


def for_json(value: Any) -> Any:
    """Plain data as strict JSON has it: fractions as numbers, and no infinities."""
    if isinstance(value, dict):
        return {key: for_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [for_json(item) for item in value]
    if isinstance(value, Fraction | float) and not -1e308 < value < 1e308:
        return None
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value


def spreadsheet_text(text: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
