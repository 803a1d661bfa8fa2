"""Pairs the tokens that open and close. Markdown's own always pair, but `:::` lines and HTML tags may not.

What comes out is always well nested, with an error token for each fault, so that the rest can still be checked.
"""

from markdown_it.token import Token

from mlreport.base.faults import Fault
from mlreport.document.blocks.questions import BLOCKS
from mlreport.document.markdown.containers import COLONS
from mlreport.document.markdown.rules import error_token

MAX_NESTING = 40
_ENDED_BY = {"li": ("li",), "td": ("td", "th", "tr"), "th": ("td", "th", "tr"), "tr": ("tr",)}  # in HTML, also by these


def paired(tokens: list[Token]) -> list[Token]:
    """A token's `pair`, in its `meta`, is its HTML tag or `:::`. Markdown's own have none."""
    result: list[Token] = []
    inside: list[Token] = []

    def close(last: Token | None = None) -> None:
        opener = inside.pop()
        if last is None and _pair(opener) not in _ENDED_BY and not opener.meta.get("end_optional"):
            result.append(_unclosed(opener))
        closer = Token(opener.type.replace("_open", "_close"), "", -1)
        if last:
            closer.map, closer.meta = last.map, {"pair": _pair(last)}
        result.append(closer)

    for token in tokens:
        if token.nesting == 1:
            while inside and _ends(token, inside[-1]):
                close()
            inside.append(token)
            if len(inside) > MAX_NESTING:
                line = token.map[0] + 1 if token.map else 0
                raise Fault(f"this is nested more than {MAX_NESTING} deep", "flatten it", line=line)
        if token.nesting >= 0:
            result.append(token)
        elif (depth := _opener_depth(token, inside)) is None:
            result += [] if token.meta.get("of_text") else [_stray(token)]  # a spare `</i>` changes nothing
        else:
            while len(inside) > depth + 1:
                close()
            close(token)
    while inside:
        close()
    return result


def _pair(token: Token) -> str:
    return str(token.meta.get("pair", ""))


def _ends(token: Token, opener: Token) -> bool:
    """Whether a block cannot be inside the one that is open, so that the end of that one must have been left out."""
    if token.type == opener.type == "marker" and token.info in BLOCKS and opener.info in BLOCKS:
        return opener.info not in BLOCKS[token.info].follows
    return _pair(token) in _ENDED_BY.get(_pair(opener), ())


def _opener_depth(closer: Token, inside: list[Token]) -> int | None:
    for depth, opener in reversed(list(enumerate(inside))):
        if _pair(opener) == _pair(closer):
            misplaced = opener.type == "marker" and opener.info in BLOCKS and not closer.meta["at_margin"]
            return None if misplaced else depth
        if not _pair(opener):  # nothing closes across the edge of a list or a quotation
            break
    return None


def _unclosed(opener: Token) -> Token:
    if _pair(opener) == COLONS:
        name = opener.info if opener.info in BLOCKS else "block"
        return error_token(f"this {name} is never closed", "end it with a line `:::`", opener.map)
    hint = f"end it with `</{_pair(opener)}>`, or put the tag in backticks to show it"
    return error_token(f"this `<{_pair(opener)}>` is never closed", hint, opener.map)


def _stray(closer: Token) -> Token:
    if _pair(closer) == COLONS:
        hint = "check the line that should open one, and indent both alike"
        return error_token("this `:::` closes no block", hint, closer.map)
    hint = "open and close it in the same paragraph, list item or quotation"
    return error_token(f"this `</{_pair(closer)}>` closes nothing", hint, closer.map)
