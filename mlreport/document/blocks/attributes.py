"""What follows a block's name on its opening line: a title, and attributes in braces."""

import re
from collections.abc import Callable
from typing import Any

from mlreport.base.faults import Fault, suggest
from mlreport.document.blocks.questions import BLOCKS
from mlreport.document.markdown.braces import ATTRIBUTES, in_braces

MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4}
MOST_SPACE = 220  # millimetres, which fit on a page
_NEARLY_ATTRIBUTES = re.compile(r"\{[#.]|\{lines|:::|(?<![{\w])\{[^{}]*\b(marks?|points?|space|optional)\b[^{}]*\}?$")


def _millimetres(length: str) -> float:
    size = float(length[:-2]) * MILLIMETRES[length[-2:]]
    if size > MOST_SPACE:
        raise Fault(f"`space={length}` would not fit on a page", f"ask for at most {MOST_SPACE // 10}cm")
    return size


# For each attribute: what its value looks like, the same in words, and how it is read.
_VALUES: dict[str, tuple[str, str, Callable[[str], Any]]] = {
    "id": (r"[\w.:-]+", "a name, as in `{#name}`", str),
    "marks": (r"\d{1,3}(\.\d\d?)?|\.\d\d?", "a number, as in `{marks=2}` or `{marks=0.5}`", float),
    "lines": (r"\d\d?", "a whole number below 100, as in `{lines=6}`", int),
    "space": (r"\d{1,3}(\.\d+)?(mm|cm|in)", "a length in mm, cm or in, as in `{space=5cm}`", _millimetres),
    "optional": ("|true|false", "alone, as in `{optional}`", lambda value: value != "false"),
    "type": ("one|all|true-false", "`one`, `all` or `true-false`", str),
    "shuffle": ("true|false", "`true` or `false`", lambda value: value == "true"),
}


def typed(name: str, value: str) -> Any:
    pattern, wanted, read = _VALUES[name]
    if not re.fullmatch(pattern, value, re.ASCII if name != "id" else 0):
        raise Fault(f"`{name}` cannot be `{value[:40]}`", f"it should be {wanted}")
    return read(value)


def title_and_attributes(name: str, rest: str) -> tuple[str, dict[str, Any]]:
    block, start = BLOCKS[name], max(rest.rfind("{"), 0)
    title, given = (rest[:start], in_braces(rest[start:])) if ATTRIBUTES.fullmatch(rest, start) else (rest, {})
    if (title and not block.titled) or (given and not block.attributes) or _NEARLY_ATTRIBUTES.search(title):
        raise Fault(f"`{rest[:80]}` cannot follow `::: {name}`", _usage(name))
    for repeated in (key for key in given if len(re.findall(rf"[{{\s]{re.escape(key)}=", rest[start:])) > 1):
        raise Fault(f"`{repeated}` is given twice", "remove one")
    for unknown in (key for key in given if key not in block.attributes):
        hint = _usage(name) if unknown == "id" else suggest(unknown, [key for key in block.attributes if key != "id"])
        raise Fault(f"`::: {name}` takes no `{unknown}`", hint)
    return title.strip(), {key: typed(key, value) for key, value in given.items()}


def _usage(name: str) -> str:
    block = BLOCKS[name]
    examples = {"id": "#name", "marks": "marks=2", "lines": "lines=6", "type": "type=all", "shuffle": "shuffle=false"}
    braces = " ".join(examples[key] for key in block.attributes if key in examples)
    extras = " Title" * block.titled + f" {{{braces}}}" * bool(braces)
    return f"write `::: {name}{extras}`, " + (
        "of which only the first word is needed" if extras else "alone on its line"
    )
