"""Option values that no schema describes, between the config's text and Python."""

import json
import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from mlreport.base.schema import NUMBER, exact

WORDS = {"true": True, "false": False, "none": None, "null": None}


def typed(raw: Any) -> Any:
    """`10` is a whole number, `10.0` and `1e-3` are floats, `rbf` is text; likewise inside lists and mappings."""
    if isinstance(raw, list):
        return [typed(item) for item in raw]
    if isinstance(raw, dict):
        return {typed(key): typed(item) for key, item in raw.items()}
    if not isinstance(raw, str):
        return raw
    if NUMBER.fullmatch(raw):
        return int(raw) if raw.lstrip("+-").isdigit() else float(exact(raw))
    return WORDS.get(raw.lower(), raw)


def flow(value: object) -> str:
    """A value as it would be typed on one line of YAML."""
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, str) and not re.fullmatch(r"\w[\w.-]*", value):
        return json.dumps(value, ensure_ascii=False)
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


Value = Annotated[Any, BeforeValidator(typed)]
