"""A course's macros, from the config or from `.tex` files."""

import re
from typing import Any

from mlreport.base.faults import Fault, at, under
from mlreport.base.files import Files
from mlreport.maths.latex import check_macros
from mlreport.maths.tokens import definitions_in


def load_macros(files: Files, given: dict[str, Any] | list[str]) -> dict[str, str]:
    if isinstance(given, dict):
        with under("macros"):
            typed = {name: _from_config(name, body) for name, body in given.items()}
            check_macros(typed)
        return typed
    macros: dict[str, str] = {}
    for name in given:
        with under("macros"):
            source = files.text(name)
        with at(name):
            macros |= _from_file(source)
    return macros


def _from_config(name: str, body: str | list[str]) -> str:
    """As in MathJax, a list is a body, its number of arguments, and perhaps the default of the first."""
    if isinstance(body, str):
        return body
    if len(body) not in (2, 3) or not re.fullmatch("[0-9]", body[1]):
        hint = "write `[body, arguments, default]`; put a body that starts with `[` in single quotes"
        raise Fault(f"macro `{name}` cannot be read", hint, key=(name,))
    options = "".join(f"[{option}]" for option in body[1:])
    return "\\newcommand{\\" + name.removeprefix("\\") + "}" + options + "{" + body[0] + "}"


def _from_file(source: str) -> dict[str, str]:
    """A preamble also loads packages and defines commands for text. So only its definitions are read, and one that
    cannot be set is a fault only in a formula that uses it."""
    try:
        return definitions_in(source)[0]
    except Fault as fault:
        fault.line += 1
        raise
