"""What the rules that mlreport adds to markdown-it have in common."""

import re
from typing import Any

from markdown_it.token import Token

INTERRUPTS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}  # a block rule that may end these
PIPE = "\ue001"  # stands for a | that belongs to a formula or a value, while a table's row is split
LONGEST_GROUP = 5000  # characters between brackets
_BRACKET = re.compile(r"\\.|[][{}]")


def text_of(state: Any, line: int) -> str:
    """A line, less its indentation and the marks of the quotations and lists that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def take(state: Any, silent: bool, kind: str, content: str, end: int, **meta: Any) -> bool:
    """Make one token of the inline text up to `end`."""
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = content, {"lines": state.src.count("\n", state.pos, end), **meta}
    state.pos = end
    return True


def refuse(state: Any, silent: bool, cause: str, hint: str, end: int) -> bool:
    return take(state, silent, "error", cause, end, hint=hint)


def error_token(cause: str, hint: str, lines: list[int] | None = None) -> Token:
    """Markup that cannot be set. The parser reports it at its line."""
    return Token("error", "", 0, content=cause, meta={"hint": hint}, map=lines)


def line_ends(token: Token) -> int:
    """How many lines of the source end within an inline token."""
    own = token.meta.get("lines", 0) + token.type.endswith("break")
    return own + sum(map(line_ends, token.children)) if token.children else own


def group_end(source: str, start: int) -> int:
    """Just past the `}` or `]` that matches the bracket at `start`, or 0 if none does."""
    opener, closer = source[start], "}" if source[start] == "{" else "]"
    depth, last = 0, source.rfind(closer, start, start + LONGEST_GROUP)
    for bracket in _BRACKET.finditer(source, start, last + 1):
        depth += (bracket[0] == opener) - (bracket[0] == closer)
        if not depth:
            return bracket.end()
    return 0


def groups_at(source: str, start: int, most: int = 9) -> tuple[list[str], int]:
    """The arguments in braces that follow a LaTeX command, and where they end."""
    groups: list[str] = []
    while len(groups) < most and source.startswith("{", start) and (end := group_end(source, start)):
        groups.append(source[start + 1 : end - 1])
        start = end
    return groups, start
