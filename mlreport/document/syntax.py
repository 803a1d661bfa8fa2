"""The Markdown dialect: CommonMark with tables, footnotes, maths, values, comments and block markers."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar
from mdit_py_plugins.footnote import footnote_plugin

from mlreport.base.faults import Fault

MAX_NESTING = 40
MARKER = re.compile(r":{3,}[ \t]*(?:(question|answer|solution)(?![\w-])(.*?))?[ \t]*$", re.IGNORECASE)
PIPE = "\ue001"  # stands for a | that belongs to a formula or a value, while a table's row is split
_COMMENTS = {"<!--": "-->", "{# ": "#}"}
_INTERRUPTS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_PIPED = re.compile(r"`+[^`]*`+|\{\{.*?\}\}|(?<![\\\d$])\$(?!\s|\|[\s$])(?:\\.|[^$\\])+(?<!\s)(?<!\s\|)\$(?![\d$])")
_LOOSE_IMAGE = re.compile(
    r'!\[([^\]\n]*)\]\(([^<>"\n()]*[ \\][^<>"\n()]*\.(?:png|jpe?g|gif|svg|webp))(?: +"([^"\n]*)")?\)', re.I
)


def tokens_of(source: str) -> list[Token]:
    lines = source.split("\n")
    masked = [_masked(line) for line in lines]
    return _parser().parse("\n".join(masked), {"lines": masked})


def _masked(line: str) -> str:
    if "|" not in line or len(line) > 5000:
        return line
    return _PIPED.sub(lambda match: match[0] if match[0][0] == "`" else match[0].replace("|", PIPE), line)


def split_row(line: str) -> list[str]:
    """A table row's cells. The parser drops, without a word, any that the header has no column for."""
    return re.split(r"(?<!\\)\|", _masked(line).lstrip("> \t").rstrip().removeprefix("|").rstrip("| "))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True, "maxNesting": MAX_NESTING + 10})
    parser.enable(["table", "strikethrough", "smartquotes"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    parser.block.ruler.before("table", "marker", _marker, _INTERRUPTS)
    parser.block.ruler.before("table", "comment", _comment_block, _INTERRUPTS)
    parser.block.ruler.before("fence", "formula", _formula, _INTERRUPTS)
    parser.inline.ruler.before("escape", "maths", math_inline_dollar(False, False, True))
    parser.inline.ruler.before("link", "value", _value)
    parser.inline.ruler.before("link", "comment", _comment)
    parser.inline.ruler.before("image", "loose_image", _loose_image)
    return parser


def _marker(state: Any, line: int, _end: int, silent: bool) -> bool:
    """A marker counts only at the very start of its line. `markers.py` refuses any other."""
    match = MARKER.match(state.env["lines"][line])
    if match and not silent:
        token = state.push("marker", "", 0)
        token.info, token.content, token.map = (match[1] or "").lower(), (match[2] or "").strip(), [line, line + 1]
        state.line = line + 1
    return bool(match)


_math_block = math_block_dollar(allow_labels=False)


def _formula(state: Any, line: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("$$", state.bMarks[line] + state.tShift[line]):
        return False
    before = state.line, len(state.tokens)
    found = _math_block(state, line, min(end, line + 300), False)
    if silent:  # the library's rule has no such mode
        state.line = before[0]
        del state.tokens[before[1] :]
    return found


def _comment_end(source: str, start: int) -> int | None:
    """Where a comment that starts here ends: None if none starts, and -1 if it never closes."""
    for opening, closing in _COMMENTS.items():
        if source.startswith(opening, start):
            end = source.find(closing, start + 2)
            return end + len(closing) if end >= 0 else -1
    return None


def _comment_block(state: Any, line: int, last: int, silent: bool) -> bool:
    """A comment that has its lines to itself, and so may hold blank ones."""
    start = state.bMarks[line] + state.tShift[line]
    end = _comment_end(state.src, start)
    if end is None or end < 0 or state.is_code_block(line):
        return False
    after = line + state.src.count("\n", start, end) + 1
    if after > last or state.src[end : state.eMarks[after - 1]].strip():
        return False
    if silent:  # within a paragraph, a comment without blank lines is left to the inline rule
        return any(state.isEmpty(inner) or ":::" in state.env["lines"][inner] for inner in range(line, after))
    state.push("comment", "", 0).map = [line, after]
    state.line = after
    return True


def _comment(state: Any, silent: bool) -> bool:
    end = _comment_end(state.src, state.pos)
    if end is None:
        return False
    if not silent:
        state.push("comment" if end > 0 else "open_comment", "", 0).content = state.src[state.pos : end]
    state.pos = min(end, state.posMax) if end > 0 else state.posMax
    return True


def _value(state: Any, silent: bool) -> bool:
    if not state.src.startswith("{{", state.pos):
        return False
    end = state.src.find("}}", state.pos, state.posMax)
    if not silent:
        state.push("value" if end > 0 else "open_value", "", 0).content = state.src[state.pos + 2 : end]
    state.pos = end + 2 if end > 0 else state.posMax
    return True


def _loose_image(state: Any, silent: bool) -> bool:
    """An image whose path has spaces or backslashes, which CommonMark would leave as text."""
    match = _LOOSE_IMAGE.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("image", "img", 0)
        token.attrs = {"src": match[2].strip(), "title": match[3] or ""}
        token.children = state.md.inline.parse(match[1], state.md, state.env, [])
    if match:
        state.pos = match.end()
    return bool(match)


def check_nesting(token: Token, line: int) -> None:
    if token.level > MAX_NESTING:
        raise Fault(f"this is nested more than {MAX_NESTING} deep", "flatten it", line=line)
