"""The everyday HTML of Markdown, as tokens like Markdown's own. No tag or attribute ever reaches a page as written."""

import re
from html import unescape
from typing import Any

from markdown_it.token import Token

from mlreport.document.markdown.braces import HIDING_STYLE
from mlreport.document.markdown.containers import opening
from mlreport.document.markdown.pairing import paired
from mlreport.document.markdown.rules import error_token, line_ends, refuse, take, text_of

# An attribute needs a value, or `a<b and c>d` would be a tag.
_ATTRIBUTE = re.compile(
    r"""([\w:@-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+?(?=\s|/?>|$))"""
    r"|(open|hidden|controls|allowfullscreen|autoplay|loop|muted|markdown|async|defer|nowrap|center)\b",
    re.IGNORECASE,
)
_TAG = re.compile(rf"<(/?)([a-zA-Z][\w-]*)((?:[\s,;]*+(?<![\w-])(?:{_ATTRIBUTE.pattern}))*+)\s*/?>", re.IGNORECASE)
_INLINE = {
    "b": "strong",
    "strong": "strong",
    "i": "em",
    "em": "em",
    "cite": "em",
    "var": "em",
    "del": "s",
    "strike": "s",
}
_SPANS = {"sub": "sub", "sup": "sup", "u": "underline", "ins": "underline", "mark": "mark", "small": "small"}
_SPANS |= dict.fromkeys(("code", "kbd", "tt", "samp"), "code")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    **{"table": "table", "tr": "tr", "td": "td", "th": "th", "ul": "bullet_list", "ol": "ordered_list"},
    **{"li": "list_item", "blockquote": "blockquote", "dl": "dl", "dt": "dt", "dd": "dd"},
    **{"summary": "title", "figcaption": "caption", "caption": "caption", **dict.fromkeys(_HEADINGS, "heading")},
}
_OF_ONE_LINE = ("td", "th", "dt", "summary", "figcaption", "caption", *_HEADINGS)  # they hold no paragraphs
_WRAPPERS = ("p", "div", "center", "section", "figure", "thead", "tbody", "tfoot")  # they only end a paragraph
_BETWEEN_PARAGRAPHS = (*_BLOCKS, *_WRAPPERS, "details", "aside", "hr")
_WITHOUT_EFFECT = ("span", "font", "big", "abbr", "nobr", "wbr", "picture", "col", "colgroup")
_EMBEDDED = ("iframe", "video", "audio", "embed", "source")
_REFUSED = {
    "script": "remove it; mlreport sets formulas itself, and a page runs no script of a guide's",
    "style": "move its rules to `templates/custom.css`",
    "link": "move its rules to `templates/custom.css`",
    "pre": "put the code between two lines of three backticks",
    "svg": "save it as a file, and write `![what it shows](picture.svg)`",
    "math": "write the formula in LaTeX, between `$` and `$`",
}
_KNOWN = {*_INLINE, *_SPANS, *_BETWEEN_PARAGRAPHS, *_WITHOUT_EFFECT, *_EMBEDDED, "a", "br", "img"}


def tag(state: Any, silent: bool) -> bool:
    """What is no element stays text: `<unk>`, `List<T>`, and the `<s>` and `</s>` round a sentence."""
    match = _TAG.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    name = match[2].lower()
    if name in _KNOWN:
        given = {(key or flag).lower(): unescape(v.strip("\"'")) for key, v, flag in _ATTRIBUTE.findall(match[3])}
        return take(state, silent, "html", name, match.end(), given=given, closes=bool(match[1]))
    closed = f"</{match[2]}>" in state.env.get("source", state.src)
    if name == "s" or not (match[3] or closed):
        return False
    if match[1]:  # reported where it opens
        return take(state, silent, "comment", "", match.end())
    hint = _REFUSED.get(name, "write it in Markdown, or put it in backticks to show the tag itself")
    return refuse(state, silent, f"the HTML element `<{match[2]}>` cannot be set", hint, match.end())


def tag_line(state: Any, first: int, end: int, silent: bool) -> bool:
    """A line that starts with the tag of a block ends the paragraph before it. A script or a style is refused whole."""
    match = re.match(r"<(/?)([a-zA-Z]\w*)(?=[\s>/]|$)", text_of(state, first))
    name = match[2].lower() if match and not state.is_code_block(first) else ""
    last = None
    if match and name in _REFUSED and not match[1]:
        last = next((line for line in range(first, end) if f"</{name}>" in text_of(state, line).lower()), None)
    if silent or last is None:
        return silent and (last is not None or name in _BETWEEN_PARAGRAPHS)
    state.tokens.append(error_token(f"the HTML element `<{name}>` cannot be set", _REFUSED[name], [first, last + 1]))
    state.line = last + 1
    return True


def html_to_tokens(state: Any) -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.children = _within_a_line(token, state.env)
    splitter = _Splitter(state.env)
    tokens = iter(state.tokens)
    for token in tokens:
        if token.type == "paragraph_open":
            splitter.paragraph(next(tokens))
            next(tokens)
        else:
            if token.type == "inline":  # of a heading or a cell
                token.children = [kept for child in token.children for kept in _out_of_place(child)]
            splitter.tokens.append(token)
    state.tokens = paired(splitter.tokens)


def _within_a_line(inline: Token, env: Any) -> list[Token]:
    tokens, line = [], inline.map[0] if inline.map else 0
    for child in inline.children or []:
        made = _inline_tokens(child) if child.type == "html" else [child]
        for token in made:
            token.map = [line, line + line_ends(child) * (child.type == "html") + 1] if "source" in env else None
        line += line_ends(child)
        tokens += made
    return paired(tokens)


def _inline_tokens(html: Token) -> list[Token]:
    name, given, closes = html.content, html.meta["given"], html.meta["closes"]
    if "hidden" in given or HIDING_STYLE.search(given.get("style", "")):
        hint = "write `<!-- … -->` to leave it out, or put it in a `::: solution` block to hold it back"
        return [
            error_token("HTML cannot hide text here", hint),
            *([html] if name in _BLOCKS or name == "details" else []),
        ]
    named = given.get("id") or (given.get("name") if name == "a" else "")
    tokens = [Token("anchor", "", 0, content=named)] if named and name not in (*_BLOCKS, "details", "aside") else []
    if name in _BETWEEN_PARAGRAPHS:
        return [html, *tokens]
    if name == "br":
        tokens.append(Token("newline", "", 0))
    elif name == "img" and not closes:
        tokens.append(Token("image", "", 0, attrs={"src": given.get("src", "")}, meta={"given": given}))
    elif name in _EMBEDDED and given.get(
        "src"
    ):  # a page works offline and on paper, so it links to what it would embed
        words = Token("text", "", 0, content=given.get("title") or given["src"])
        tokens += [Token("link_open", "", 1, attrs={"href": given["src"]}), words, Token("link_close", "", -1)]
    elif name in _WITHOUT_EFFECT or name in _EMBEDDED:
        tokens.append(Token("comment", "", 0))
    elif name in _INLINE or name in _SPANS or name == "a":
        kind = "link" if "href" in given else _INLINE.get(name, "span")
        meta = {"pair": name, "style": _SPANS.get(name, ""), "end_optional": bool(named), "of_text": True}
        tokens.append(Token(f"{kind}_open", "", -1 if closes else 1, attrs={"href": given.get("href", "")}, meta=meta))
    return tokens


def _out_of_place(token: Token) -> list[Token]:
    """A block's tag where only a line of text may be."""
    if token.type != "html":
        return [token]
    if token.content in (*_WRAPPERS, "ul", "ol") or token.meta["closes"]:
        return []
    if token.content == "li":  # GitHub's way to put a list in a cell
        return [Token("bullet", "", 0)]
    return [
        error_token(
            f"`<{token.content}>` cannot stand within a line of text", "start a new paragraph with it", token.map
        )
    ]


class _Splitter:
    """Cuts paragraphs at the tags of blocks."""

    def __init__(self, env: Any) -> None:
        self.env = env
        self.tokens: list[Token] = []
        self.one_line = ""  # the open element that holds no paragraphs

    def paragraph(self, inline: Token) -> None:
        run: list[Token] = []
        depth = 0
        for child in inline.children or []:
            depth += child.nesting
            if child.type == "html" and not depth:
                self.text(run, inline)
                self.tokens += [*self.block(child), Token("tags", "", 0, map=child.map)]  # for `folding.py` to read
                run = []
            else:
                run += _out_of_place(child)
        self.text(run, inline)

    def text(self, run: list[Token], whole: Token) -> None:
        shown = [index for index, token in enumerate(run) if token.type != "softbreak" and not _is_space(token)]
        if not shown:
            return
        run = run[shown[0] : shown[-1] + 1]
        starts = [token.map[0] for token in run if token.map]
        lines = [min(starts), max(starts) + line_ends(run[-1]) + 1] if starts else whole.map
        inline = Token("inline", "", 0, map=whole.map if len(run) == len(whole.children or []) else lines, children=run)
        inline.content = whole.content  # in which the library looks for quotation marks
        if self.one_line:
            follows_text = next(token for token in reversed(self.tokens) if token.type != "tags").type == "inline"
            self.tokens += [Token("newline", "", 0), inline] if follows_text else [inline]
        else:
            self.tokens += [Token("paragraph_open", "p", 1, map=inline.map), inline, Token("paragraph_close", "p", -1)]

    def block(self, html: Token) -> list[Token]:
        name, given, closes = html.content, html.meta["given"], html.meta["closes"]
        if name in _WRAPPERS or (name in _HEADINGS and self.one_line not in ("", name)):
            return []
        if name == "hr":
            return [Token("hr", "", 0, map=html.map)]
        self.one_line = name if name in _OF_ONE_LINE and not closes else ""
        if closes:
            return [Token("html_close", "", -1, map=html.map, meta={"pair": name})]
        named = {"id": given["id"]} if given.get("id") else {}
        if name == "details":
            token = opening("details", named | {"collapse": str("open" not in given)}, "", self.env)
        elif name == "aside":
            token = opening("margin", named, "", self.env)
        else:
            token = Token(f"{_BLOCKS[name]}_open", name, 1, meta={"given": given, "attrs": named})
        token.map, token.meta["pair"] = html.map, name
        if given.get("colspan", "1") != "1" or given.get("rowspan", "1") != "1":
            return [token, error_token("a cell cannot span columns or rows", "give each column its own cell", html.map)]
        return [token]


def _is_space(token: Token) -> bool:
    return token.type == "text" and not token.content.strip(" \t")
