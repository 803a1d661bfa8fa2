"""The Markdown dialect: CommonMark with tables, footnotes, maths, values, comments and block markers.

A slip that would otherwise be published as plain text becomes a `slip` token, which the parser reports.
"""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_ref

from mlreport.base.faults import Fault
from mlreport.document.blocks import BLOCKS

MAX_NESTING = 40
MAX_FORMULA_LINES = 300
_MARKER = re.compile(r":{3,}[ \t]*(?:([\w-]++)(.*))?$")
_PAGE_BREAK = re.compile(r"(?:\\(?:newpage|pagebreak|clearpage)|\{\{< *pagebreak *>\}\})\s*")
_STEP_MARKS = re.compile(r"\{ ?marks *=([^{}\n]*)\}")
_ATTRIBUTE = r"#[\w.:-]+|\w+=[^\s{}]+|optional\b"
ATTRIBUTES = re.compile(rf"\{{ ?(?:{_ATTRIBUTE})(?: +(?:{_ATTRIBUTE}))* ?\}}")  # {#name width=50%}
QUOTES = ("“", "”", "‘", "’")
PIPE = "\ue001"  # stands for a | that belongs to a formula or a value, while a table's row is split

# Dollars round a formula hug it. These are prices: $5-$10, 5$, 10$, and ($) … ($).
_PRICE = r"\$\.?\d[^$\\]*(?:\$\d|\]\(|\|\$)|(?<=\d)\$[,.;/]"
_INLINE = rf"(?!{_PRICE})\$(?![\s$)])(?:\\.|[^$\\`])+(?<![\s(])\$"
_DISPLAY = r"\$\$(?!\$)(?:\\.|[^$\\]|\$(?!\$))+\$\$(?!\$)|\\\[(?=[^\]]{0,500}[=^_{])(?:(?!\\\[).)+?\\\]"
_MATHS = re.compile(rf"({_DISPLAY})|({_INLINE})|\\\(((?:(?!\\\().)+?)\\\)", re.DOTALL)
# In a table's row, `$ |` and `| $` are the edges of cells.
_PIPED = re.compile(
    rf"`+[^`]*`+|\\\(.+?\\\)|\\.|\{{\{{.*?\}}\}}|\$\$[^\s$|][^$]*\$\$|\$\$|(?!\$\|[\s$]){_INLINE}(?<!\s\|\$)"
)
_VALUE = re.compile(r"""\{\{((?>"[^"\n]*"|'[^'\n]*'|.){0,1000}?)\}\}|\\val\{([^{}]*)\}""", re.DOTALL)
_LITERAL = re.compile(
    rf"{_MATHS.pattern}|{_VALUE.pattern}|\\[!-/:-@[-`{{-~]|(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
    rf"|<!--.*?-->|(?!{ATTRIBUTES.pattern})\{{#.*?#\}}",
    re.DOTALL,
)
_LOOSE_IMAGE = re.compile(
    r'!\[([^[\]\n]*)\]\(([^<>"\n() \\]*[ \\][^<>"\n()]*\.(?:png|jpe?g|gif|svg|webp))(?: +"([^"\n]*)")?\)', re.I
)
_CITATION = re.compile(r"\[\^[^\s[\]]+\]")
_COMMENTS = {"<!--": "-->", "{#": "#}"}
_INTERRUPTS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_SLIPS = [
    (r"<!--|\{#", "this comment is not closed in its paragraph", "close it, or give it lines of its own"),
    (r"<!-?[–—]|<! --|<--(?=.*-->)", "this is nearly a comment, but would be published", "write it as `<!-- … -->`"),
    (r"\{\{", "this `{{` is never closed", "end it with `}}`, or write `\\{{` for the braces themselves"),
    (
        r"(?m:^\$\$|\$\$$)",
        "this `$$` has no partner",
        "put `$$` on a line of its own at both ends, or write `\\$` for a dollar",
    ),
    (r"(?m:^\\\[$)|\\begin\{", "this LaTeX is not in a formula", "put it between `$$` and `$$`"),
]
_SLIP = re.compile("|".join(f"({pattern})" for pattern, _, _ in _SLIPS))
_STRAY_END = (
    "this closes no comment, so one above may have ended early",
    "comments cannot nest, or hold their own end",
)


def tokens_of(source: str, quotes: tuple[str, ...] = QUOTES) -> tuple[list[Token], dict[str, int]]:
    """The tokens, and the line on which each link address is defined, if it is."""
    lines = [_masked(line) for line in source.split("\n")]
    ends = tuple(end for start, end in _COMMENTS.items() if start in source)
    found: dict[str, Any] = {"lines": lines, "comment_ends": ends}
    tokens = _parser(quotes).parse("\n".join(lines), found)
    return tokens, {link["href"]: link["map"][0] for link in found.get("references", {}).values()}


def inline_tokens(text: str, quotes: tuple[str, ...]) -> list[Token]:
    return _parser(quotes).parseInline(text, {"comment_ends": ()})[0].children or []


def _masked(line: str) -> str:
    if "|" not in line or len(line) > 5000:
        return line
    return _PIPED.sub(
        lambda match: match[0] if match[0][0] == "`" or match[0] == "\\|" else match[0].replace("|", PIPE), line
    )


def without_literals(markdown: str) -> str:
    """The text with a letter for each escape, code span, formula, value and comment. Its lines stay where they were."""
    return _LITERAL.sub(lambda match: "x" + "\nx" * match[0].count("\n"), markdown)


def split_row(line: str) -> list[str]:
    """A table row's cells. The parser drops, without a word, any that the header has no column for."""
    row = re.sub(r"^(?:[>\s]|(?:\d+[.)]|[-*+]|\[\^.*?\]:) (?=\|))*+\|?|<!--.*?-->", "", _masked(line))
    return re.split(r"(?<!\\)\|", row.rstrip("| \t"))


@cache
def _parser(quotes: tuple[str, ...]) -> MarkdownIt:
    options = {"html": False, "typographer": True, "quotes": quotes, "maxNesting": MAX_NESTING + 10}
    parser = MarkdownIt("commonmark", options)
    parser.enable(["table", "strikethrough", "smartquotes"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    for block in (_marker, _page_break, _comment_block, _caption):
        parser.block.ruler.before("table", block.__name__, block, _INTERRUPTS)
    parser.block.ruler.before("fence", "formula", _formula, _INTERRUPTS)
    for inline in (_maths, _value, _step_marks, _comment, _loose_image):
        parser.inline.ruler.before("escape", inline.__name__, inline)
    parser.inline.ruler.before("escape", "slip", _slip)
    parser.inline.ruler.at("footnote_ref", _citation)
    return parser


def _text_of(state: Any, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def marker_in(line: str) -> re.Match[str] | None:
    """A line that opens one of the table's blocks, or closes one."""
    match = _MARKER.match(line)
    return match if match and (match[1] is None or match[1].lower() in BLOCKS) else None


def _marker(state: Any, line: int, _end: int, silent: bool) -> bool:
    """A marker counts only at the very start of its line. `markers.py` refuses any other."""
    match = marker_in(state.env["lines"][line])
    if match and not silent:
        token = state.push("marker", "", 0)
        token.info, token.content, token.map = (match[1] or "").lower(), (match[2] or "").strip(), [line, line + 1]
        state.line = line + 1
    return bool(match)


def _page_break(state: Any, line: int, _end: int, silent: bool) -> bool:
    found = bool(_PAGE_BREAK.fullmatch(state.env["lines"][line]))
    if found and not silent:
        state.push("pagebreak", "", 0).map = [line, line + 1]
        state.line = line + 1
    return found


def _caption(state: Any, line: int, _end: int, silent: bool) -> bool:
    """A caption ends its table, or the paragraph of its image or insertion, even with no blank line before it."""
    if not silent:
        return False
    text, before = _text_of(state, line), _text_of(state, line - 1)
    if text.startswith("Table:"):
        return state.parentType == "table" or before.startswith("{{")
    return text.startswith("Figure:") and state.parentType != "table" and before.startswith(("![", "{{"))


def _formula(state: Any, first: int, end: int, silent: bool) -> bool:
    """A display formula that has its lines to itself. Within a paragraph, `$$` may instead be closing one."""
    if not _text_of(state, first).startswith("$$") or state.is_code_block(first):
        return False
    if silent and "".join(_text_of(state, line) for line in range(state.line, first)).count("$$") % 2:
        return False
    lines = [_text_of(state, first)[2:]]
    while "$$" not in lines[-1] and len(lines) < min(end - first, MAX_FORMULA_LINES):
        lines.append(_text_of(state, first + len(lines)))
    latex, closed, rest = "\n".join(lines).partition("$$")
    if not closed or not latex.strip() or (rest.strip() and (len(lines) == 1 or rest.count("$$") % 2)):
        return False
    if not silent:
        token = state.push("formula", "", 0)
        state.line = first + len(lines)
        after = rest.lstrip(" .,;")  # punctuation belongs with the formula
        token.content, token.map = latex + rest.removesuffix(after), [first, state.line]
        if after:
            state.push("paragraph_open", "p", 1).map = [state.line - 1, state.line]
            inline = state.push("inline", "", 0)
            inline.content, inline.children = after, []
            state.push("paragraph_close", "p", -1)
    return True


def _comment_end(source: str, start: int) -> int:
    """Where a comment that starts here ends, or 0 if none does both."""
    for opening, closing in _COMMENTS.items():
        if source.startswith(opening, start) and not ATTRIBUTES.match(source, start):
            end = source.find(closing, start + 2)
            return end + len(closing) if end >= 0 else 0
    return 0


def _comment_block(state: Any, line: int, last: int, silent: bool) -> bool:
    """A comment that has its lines to itself, and so may hold blank ones."""
    start = state.bMarks[line] + state.tShift[line]
    end = _comment_end(state.src, start)
    after = line + state.src.count("\n", start, end) + 1
    if not end or after > last or state.src[end : state.eMarks[after - 1]].strip():
        return False
    if silent:  # within a paragraph, a comment of one line is left to the inline rule
        return after > line + 1
    state.push("comment", "", 0).map = [line, after]
    state.line = after
    return True


def _take(state: Any, silent: bool, kind: str, content: str, end: int) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = content, {"lines": state.src.count("\n", state.pos, end)}
    state.pos = end
    return True


def _comment(state: Any, silent: bool) -> bool:
    end = _comment_end(state.src, state.pos)
    return bool(end) and _take(state, silent, "comment", "", min(end, state.posMax))


def _maths(state: Any, silent: bool) -> bool:
    match = _MATHS.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    latex = match[1][2:-2] if match[1] else match[3] or match[2][1:-1]
    return _take(state, silent, "formula" if match[1] else "maths", latex, match.end())


def _value(state: Any, silent: bool) -> bool:
    match = _VALUE.match(state.src, state.pos, state.posMax)
    return bool(match and _take(state, silent, "value", match[1] or match[2] or "", match.end()))


def _step_marks(state: Any, silent: bool) -> bool:
    match = _STEP_MARKS.match(state.src, state.pos, state.posMax)
    return bool(match and _take(state, silent, "marks", match[1].strip(), match.end()))


def _slip(state: Any, silent: bool) -> bool:
    match = _SLIP.match(state.src, state.pos)
    if match and match.lastindex and state.src.strip("$") and not ATTRIBUTES.match(state.src, state.pos):
        return _take(state, silent, "slip", "\0".join(_SLIPS[match.lastindex - 1][1:]), state.posMax)
    stray = state.src[state.pos : state.pos + 4].partition("\n")[0] in state.env["comment_ends"]  # at a line's end
    return stray and _take(state, silent, "slip", "\0".join(_STRAY_END), state.posMax)


def _citation(state: Any, silent: bool) -> bool:
    """The library's rule would look for the closing bracket as far as the end of the text."""
    return bool(_CITATION.match(state.src, state.pos)) and footnote_ref(state, silent, always_match=True)


def _loose_image(state: Any, silent: bool) -> bool:
    """An image whose path has spaces or backslashes, which CommonMark would leave as text."""
    match = _LOOSE_IMAGE.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("image", "img", 0)
        token.attrs = {"src": match[2].strip(), "title": match[3] or ""}
        token.children = inline_tokens(match[1], state.md.options.quotes)
    if match:
        state.pos = match.end()
    return bool(match)


def check_nesting(token: Token, line: int) -> None:
    if token.level > MAX_NESTING:
        raise Fault(f"this is nested more than {MAX_NESTING} deep", "flatten it", line=line)
