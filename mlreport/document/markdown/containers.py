"""The ways to write a block: between `:::` lines, as GitHub's and Obsidian's `> [!NOTE]`, or as MkDocs' `!!! note`.

Each gives two `marker` tokens. The first has the kind of its node as `info`, and the rest of its line as `content`.
"""

import re
from typing import Any

from markdown_it.token import Token

from mlreport.base.faults import Fault
from mlreport.document.blocks.asides import described
from mlreport.document.blocks.questions import BLOCKS
from mlreport.document.markdown.braces import ATTRIBUTES, in_braces
from mlreport.document.markdown.rules import text_of

COLONS = ":::"
_MARKER = re.compile(r":{3,}[ \t]*(?:(?:(\w[\w-]*+)|\{([a-z][\w:-]*)\}|(?=\{))(.*))?$")
_ALERT = re.compile(r"\[!([\w-]+)(?:\|[^\]\n]*)?\]([-+]?)(?![(\[])[ \t]*(.*)\n?")
_INDENTED = re.compile(
    r"""(!!!|\?\?\?\+?) *([\w-]+)(?: +inline(?: +end)?)?(?: +"(.*)")?\s*$|===[!+]{0,2} +"(.*)"\s*$"""
)


def opening(name: str, given: dict[str, str], title: str, env: Any, as_callout: bool = False) -> Token:
    """The token that opens a block of notes. One that is at fault still opens, so that the rest can be read."""
    token = Token("marker", "", 1, content=title or given.get("title") or given.get("name", ""))
    try:
        token.info, token.meta["attrs"] = described(name, given, env["asides"], as_callout)
    except Fault as fault:
        token.info, token.meta["attrs"] = described("plain", {}, env["asides"])
        token.meta["fault"] = fault
    return token


def is_marker(line: str) -> bool:
    return bool(_MARKER.match(line))


def between_colons(state: Any, line: int, _end: int, silent: bool) -> bool:
    """The blocks of a paper count only at the very start of a line. `markers.py` refuses any other."""
    match = _MARKER.match(text_of(state, line))
    if not match or state.is_code_block(line):
        return False
    token = _colon_token(match[1] or match[2] or "", (match[3] or "").strip(), state.env)
    at_margin = state.env["lines"][line].startswith(COLONS)
    if token is None or (token.info in BLOCKS and not at_margin):
        return False
    if not silent:
        token.map, token.level = [line, line + 1], state.level
        token.meta |= {"pair": COLONS, "at_margin": at_margin}
        state.tokens.append(token)
        state.line = line + 1
    return True


def _colon_token(name: str, rest: str, env: Any) -> Token | None:
    if not name and not rest:
        return Token("marker", "", -1)
    if name.lower() in BLOCKS:
        return Token("marker", "", 1, info=name.lower(), content=rest)
    rest = re.sub(r"\s+:{3,}$", "", rest) if rest.startswith("{") else rest
    braces = next((found for found in ATTRIBUTES.finditer(rest) if found.end() == len(rest)), None)
    title, given = (rest[: braces.start()].strip(), in_braces(braces[0])) if braces else (rest, {})
    if COLONS in title or (title and not name):
        return None
    kind = given.get("class", "solution" if given.get("id", "").startswith("sol-") else "").lower()
    if not name and kind in BLOCKS:  # `::: {.solution}`
        others = " ".join(f"{key}={value}" for key, value in given.items() if key not in ("class", "title"))
        return Token("marker", "", 1, info=kind, content=given.get("title", "") + f"{{{others}}}" * bool(others))
    return opening(name, given, re.sub(r'^\[(.*)\]$|^"(.*)"$', r"\1\2", title), env)


def indented(state: Any, first: int, end: int, silent: bool) -> bool:
    """An admonition or a tab of MkDocs, which holds the indented lines after it."""
    match = _INDENTED.match(text_of(state, first))
    if not match or state.is_code_block(first):
        return False
    if silent:
        return True
    indent, last = state.sCount[first] + 4, first + 1
    while last < end and (state.isEmpty(last) or state.sCount[last] >= indent):
        last += 1
    collapse = {"!!!": {}, "???": {"collapse": "true"}}.get(match[1], {"collapse": "false"})
    token = opening(match[2] or "details", collapse, match[3] or match[4] or "", state.env, as_callout=True)
    token.map, token.level = [first, first + 1], state.level
    state.tokens.append(token)
    outer = state.blkIndent, state.lineMax, state.level
    state.blkIndent, state.lineMax, state.level = indent, last, state.level + 1
    state.md.block.tokenize(state, first + 1, last)
    state.blkIndent, state.lineMax, state.level = outer
    state.tokens.append(Token("marker", "", -1, map=[last - 1, last]))
    state.line = last
    return True


def alerts(state: Any) -> None:
    """Turn each quotation that opens with `[!NOTE]` or the like into a block."""
    tokens, quotations = state.tokens, []
    for index, token in enumerate(tokens):
        if token.type == "blockquote_open":
            match = _ALERT.match(tokens[index + 2].content) if tokens[index + 1].type == "paragraph_open" else None
            quotations.append(token.map if match else None)
            if match:
                collapse = {"-": {"collapse": "true"}, "+": {"collapse": "false"}}.get(match[2], {})
                tokens[index] = opening(match[1], collapse, match[3].strip(), state.env, as_callout=True)
                tokens[index].map = [token.map[0], token.map[0] + 1]
                paragraph, inline = tokens[index + 1 : index + 3]
                inline.content = inline.content[match.end() :]
                paragraph.map = inline.map = [inline.map[0] + 1, inline.map[1]]
        elif token.type == "blockquote_close" and (lines := quotations.pop()):
            tokens[index] = Token("marker", "", -1, map=[lines[1] - 1, lines[1]])
