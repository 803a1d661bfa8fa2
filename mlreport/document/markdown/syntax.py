"""The Markdown dialect: CommonMark with tables and footnotes, values and comments, and the rules of the other modules.

What would otherwise be published as it was typed becomes an `error` token, which the parser reports.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import backtick
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_ref
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from mlreport.document.blocks.asides import ASIDES, Aside
from mlreport.document.markdown import containers, dollars, prose, tags
from mlreport.document.markdown.braces import ATTRIBUTES
from mlreport.document.markdown.foreign import refuse_foreign, simple_table
from mlreport.document.markdown.lettered import lettered_list
from mlreport.document.markdown.pairing import MAX_NESTING
from mlreport.document.markdown.rules import INTERRUPTS, refuse, take, text_of

_PAGE_BREAK = re.compile(r"(?:\\(?:newpage|pagebreak|clearpage)|\{\{< *pagebreak *>\}\})\s*")
_STEP_MARKS = re.compile(r"\{ ?marks *=([^{}\n]*)\}")
QUOTES = ("“", "”", "‘", "’")
_VALUE = re.compile(r"""\{\{((?>"[^"\n]*"|'[^'\n]*'|.){0,1000}?)\}\}|\\val\{([^{}]*)\}""", re.DOTALL)
_LITERAL = re.compile(
    rf"{dollars.MATHS.pattern}|{_VALUE.pattern}|\\[!-/:-@[-`{{-~]|(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
    rf"|<!--.*?-->|(?!{ATTRIBUTES.pattern})\{{#.*?#\}}",
    re.DOTALL,
)
_LOOSE_IMAGE = re.compile(
    r'!\[([^[\]\n]*)\]\(([^<>"\n() \\]*[ \\][^<>"\n()]*\.(?:png|jpe?g|gif|svg|webp|pdf))(?: +"([^"\n]*)")?\)', re.I
)
_CITATION = re.compile(r"\[\^[^\s[\]]+\]")
_COMMENTS = {"<!--": "-->", "{#": "#}"}
_SHORTCODE = re.compile(r"\{\{[<%] */?([\w-]+).{0,500}?[>%]\}\}", re.DOTALL)
_UNCLOSED = [
    (r"<!--|\{#", "this comment is not closed in its paragraph", "close it, or give it lines of its own"),
    (r"<!-?[–—]|<! --|<--(?=.*-->)", "this is nearly a comment, but would be published", "write it as `<!-- … -->`"),
    (r"\{\{", "this `{{` is never closed", "end it with `}}`, or write `\\{{` for the braces themselves"),
    (
        r"(?m:^\$\$|\$\$$)",
        "this `$$` has no partner",
        "put `$$` on a line of its own at both ends, or write `\\$` for a dollar",
    ),
    (r"(?m:^\\\[$)", "this `\\[` has no partner", "end the formula with `\\]`"),
]
_ANY_UNCLOSED = re.compile("|".join(f"({pattern})" for pattern, _, _ in _UNCLOSED))
_STRAY_END = (
    "this closes no comment, so one above may have ended early",
    "comments cannot nest, or hold their own end",
)


def tokens_of(
    source: str, quotes: tuple[str, ...] = QUOTES, asides: Mapping[str, Aside] = ASIDES
) -> tuple[list[Token], dict[str, int]]:
    """The tokens, and the line on which each link address is defined, if it is. Callers must not change them."""
    return _tokens_of(source, quotes, tuple(asides.items()))


@lru_cache(maxsize=16)  # students' versions of a guide or a problem mostly differ in their values alone
def _tokens_of(
    source: str, quotes: tuple[str, ...], asides: tuple[tuple[str, Aside], ...]
) -> tuple[list[Token], dict[str, int]]:
    lines = [dollars.masked(line) for line in dollars.with_whole_rows(source.split("\n"))]
    ends = tuple(end for start, end in _COMMENTS.items() if start in source)
    found: dict[str, Any] = {"lines": lines, "comment_ends": ends, "source": source, "asides": dict(asides)}
    tokens = _parser(quotes).parse("\n".join(lines), found)
    return tokens, {link["href"]: link["map"][0] for link in found.get("references", {}).values()}


def inline_tokens(text: str, quotes: tuple[str, ...]) -> list[Token]:
    return _parser(quotes).parseInline(text, {"comment_ends": ()})[0].children or []


def without_literals(markdown: str) -> str:
    """The text with a letter for each escape, code span, formula, value and comment. Its lines stay where they were."""
    return _LITERAL.sub(lambda match: "x" + "\nx" * match[0].count("\n"), markdown)


def split_row(line: str) -> list[str]:
    """A table row's cells. The parser drops, without a word, any that the header has no column for."""
    row = re.sub(r"^(?:[>\s]|(?:\d+[.)]|[-*+]|\[\^.*?\]:) (?=\|))*+\|?|<!--.*?-->", "", dollars.masked(line))
    return re.split(r"(?<!\\)\|", row.rstrip("| \t"))


@cache
def _parser(quotes: tuple[str, ...]) -> MarkdownIt:
    options = {"html": False, "typographer": True, "quotes": quotes, "maxNesting": MAX_NESTING + 10}
    parser = MarkdownIt("commonmark", options)
    parser.enable(["table", "strikethrough", "smartquotes"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    parser.use(deflist_plugin).use(gfm_autolink_plugin)
    first = (containers.between_colons, containers.indented, _page_break, _comment_block, _caption, tags.tag_line)
    for block in first:
        parser.block.ruler.before("table", block.__name__, block, INTERRUPTS)
    for later in (dollars.display_maths, dollars.definitions, lettered_list, simple_table):
        parser.block.ruler.before("fence", later.__name__, later, INTERRUPTS)
    of_prose = (prose.attributes, prose.reference, prose.wiki_link, prose.command, prose.span, tags.tag)
    for inline in (dollars.inline_maths, _shortcode, _value, _step_marks, _comment, _loose_image, *of_prose, _unclosed):
        parser.inline.ruler.before("escape", inline.__name__, inline)
    parser.core.ruler.before("inline", "alerts", containers.alerts)
    for whole in (tags.html_to_tokens, refuse_foreign, prose.typography):
        parser.core.ruler.before("smartquotes", whole.__name__, whole)
    parser.inline.ruler.at("backticks", _code)
    parser.inline.ruler.at("footnote_ref", _citation)
    return parser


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
    text, before = text_of(state, line), text_of(state, line - 1)
    if text.startswith(("Table:", ": ")):
        return state.parentType == "table" or before.startswith("{{")
    return text.startswith("Figure:") and state.parentType != "table" and before.startswith(("![", "{{"))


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


def _comment(state: Any, silent: bool) -> bool:
    end = _comment_end(state.src, state.pos)
    return bool(end) and take(state, silent, "comment", state.src[state.pos : end], min(end, state.posMax))


def _value(state: Any, silent: bool) -> bool:
    match = _VALUE.match(state.src, state.pos, state.posMax)
    return bool(match and take(state, silent, "value", match[1] or match[2] or "", match.end()))


def _step_marks(state: Any, silent: bool) -> bool:
    match = _STEP_MARKS.match(state.src, state.pos, state.posMax)
    return bool(match and take(state, silent, "marks", match[1].strip(), match.end()))


def _shortcode(state: Any, silent: bool) -> bool:
    match = _SHORTCODE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    hints = {"include": "paste the file's text in, or list it under `guides`", "video": "write a link to the video"}
    hint = hints.get(match[1], "write what it would give in Markdown")
    return refuse(state, silent, f"`{match[1]}` is a shortcode of Quarto or Hugo", hint, match.end())


def _unclosed(state: Any, silent: bool) -> bool:
    match = _ANY_UNCLOSED.match(state.src, state.pos)
    if match and match.lastindex and state.src.strip("$"):
        _, cause, hint = _UNCLOSED[match.lastindex - 1]
        return refuse(state, silent, cause, hint, state.posMax)
    stray = state.src[state.pos : state.pos + 4].partition("\n")[0] in state.env["comment_ends"]  # at a line's end
    return stray and refuse(state, silent, *_STRAY_END, state.posMax)


def _code(state: Any, silent: bool) -> bool:
    """The library's rule, which does not say how many lines a span of code takes."""
    start, count = state.pos, len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > count:
        state.tokens[-1].meta = {"lines": state.src.count("\n", start, state.pos)}
    return found


def _citation(state: Any, silent: bool) -> bool:
    """The library's rule would look for the closing bracket as far as the end of the text."""
    return bool(_CITATION.match(state.src, state.pos)) and footnote_ref(state, silent, always_match=True)


def _loose_image(state: Any, silent: bool) -> bool:
    """An image whose path has spaces or backslashes, which CommonMark would leave as text."""
    match = _LOOSE_IMAGE.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("image", "img", 0)
        token.attrs = {"src": match[2].strip(), "title": match[3] or ""}
        token.content = match[1]
    if match:
        state.pos = match.end()
    return bool(match)
