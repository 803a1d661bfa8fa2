"""Finding the settings at the top of a guide. This runs on every edit, so it reads no YAML."""

import re

from mlreport.base.faults import Fault

_OPENING = re.compile(r"\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[ \t]*[\"']?[\w-]+[\"']?[ \t]*:)")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


def split_front_matter(source: str) -> tuple[str, str]:
    """The YAML, or nothing, and the Markdown. Each keeps the line numbers that it has in the file."""
    opening = _OPENING.match(source)
    if not opening:
        return "", source
    closing = _CLOSING.search(source, opening.end())
    if not closing:
        raise Fault("these settings are never closed", "end them with a line `---`", line=opening[0].count("\n"))
    settings = "\n" * opening[0].count("\n") + source[opening.end() : closing.start()]
    return settings, "\n" * settings.count("\n") + source[closing.end() :]
