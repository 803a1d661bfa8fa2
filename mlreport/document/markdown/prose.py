"""Inline markup beyond CommonMark: references, citations, attributes, wiki links, and LaTeX's commands for text."""

import re
from typing import Any

from mlreport.document.blocks.asides import PREFIXES
from mlreport.document.markdown.braces import ATTRIBUTES
from mlreport.document.markdown.rules import PIPE, group_end, groups_at, take

KEY = r"\w(?:\w|[:.+/-](?=\w))*"
CROSS_REFERENCE = re.compile(rf"(?i)(?:sec|fig|tbl|tab|eq|lst|algo|app|sol|{'|'.join(PREFIXES)})[-:]")
_MENTION = re.compile(rf"(?<![\w/.@-])@({KEY})")
_CITED = re.compile(rf"\s*(?:([^@]*?)\s+)?(-?)@({KEY})\s*,?\s*([^@]*?)\s*", re.DOTALL)
_BRACKETED = re.compile(r"\[([^][]{0,300}@[^][]{1,600})\](?![(\[{])")
_WIKI = re.compile(
    rf"(?<![\w\])])(!?)\[\[(?![\d\s.,'\"-]+\]|['\"])([^][|{PIPE}\n]+?)(?:\\?[|{PIPE}]([^][\n]+))?\]\](?!\()"
)
_COMMAND = re.compile(r"\\([a-zA-Z]{2,}|[A-Z](?![\w\\]))\*?((?:\[[^][]*\]){0,2})")
_SPANS = {
    "mark": re.compile(r"(?<![\w=])==(?![\s=])([^=\n]+(?:=[^=\n]+)*?)(?<![\s=])==(?![\w=])"),
    "sup": re.compile(r"(?<=[^\s^])\^([-+−]?\w{1,12})\^(?![\d^({])"),
    "sub": re.compile(r"(?<=[^\W\d])~(\w{1,12})~(?![\d~])"),
}
_TYPOGRAPHY = [
    (re.compile(r"(?<![-<|])---(?![->|])"), "—"),
    (re.compile(r"(?<=\d)--(?=\d)|(?<!\S)--(?!\S)|(?<=[a-z])--(?=[A-Z])"), "–"),
    (re.compile(r"``(?=\w)"), "“"),
    (re.compile(r"(?<=\w\w|\w[.,?!])''(?![(\w])"), "”"),
]


def reference(state: Any, silent: bool) -> bool:
    """`@name`, or `[see @one, p. 3; @other]`. Each item is its prefix, a minus, its key and its suffix."""
    if match := _MENTION.match(state.src, state.pos, state.posMax):
        return take(state, silent, "mention", match[1], match.end())
    match = _BRACKETED.match(state.src, state.pos, state.posMax)
    items = [_CITED.fullmatch(item) for item in match[1].split(";")] if match and not silent else []
    if not match or not items or not all(items):
        return False
    return take(state, silent, "cited", match[0], match.end(), items=[item.groups("") for item in items if item])


def attributes(state: Any, silent: bool) -> bool:
    """Attributes in braces, with the `[text]` that they may follow; or a footnote written in place, `^[text]`."""
    source, start = state.src, state.pos
    if source.startswith("^[", start) and 0 < (end := group_end(source, start + 1)) <= state.posMax:
        is_note = " " in source[start:end] and not source.startswith("(", end)  # x^[1] is a layer's index
        return is_note and take(state, silent, "inline_note", source[start + 2 : end - 1], end)
    end = group_end(source, start) if source[start] == "[" and "]{" in source and not silent else start
    match = ATTRIBUTES.match(source, end, state.posMax) if end or source[start] == "{" else None
    if not match:
        return False
    if end > start:
        return take(state, silent, "bracketed", source[start + 1 : end - 1], match.end(), braces=match[0])
    return take(state, silent, "braces", match[0], match.end())


def wiki_link(state: Any, silent: bool) -> bool:
    """Obsidian's `[[Guide#Heading|text]]` and `![[picture.png|300]]`, but not a matrix such as `[[1, 2]]`."""
    match = _WIKI.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    return take(state, silent, "wiki", match[2].strip(), match.end(), embeds=bool(match[1]), shown=match[3] or "")


def command(state: Any, silent: bool) -> bool:
    """A LaTeX command outside any formula. What follows a backslash in a Windows path is not one."""
    match = _COMMAND.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    groups, end = groups_at(state.src[: state.posMax], match.end())
    word = re.split(r"\s", state.src[max(state.pos - 200, 0) : state.pos])[-1]
    in_path = re.search(r"[A-Za-z]:$|\\|\w\w$|\.$", word) or re.match(r"[\\.]\w", state.src[end : end + 2])
    if not groups and in_path and "$" not in word:
        return False
    options = re.findall(r"\[([^]]*)\]", match[2])
    return take(state, silent, "command", match[1], end, groups=groups, options=options)


def span(state: Any, silent: bool) -> bool:
    """`==marked==`, `x^2^` and `H~2~O`."""
    for style, pattern in _SPANS.items():
        if match := pattern.match(state.src, state.pos, state.posMax):
            return take(state, silent, "styled", match[1], match.end(), style=style)
    return False


def typography(state: Any) -> None:
    """Dashes and quotation marks as LaTeX and Pandoc have them typed. An option such as `--book` is left alone."""
    for inline in (token for token in state.tokens if token.type == "inline"):
        in_address = False
        for token in inline.children:
            in_address = token.info == "auto" if token.type == "link_open" else in_address and token.nesting == 0
            if token.type == "text" and not in_address and re.search("--|``|''", token.content):
                for pattern, sign in _TYPOGRAPHY:
                    token.content = pattern.sub(sign, token.content)
