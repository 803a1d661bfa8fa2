"""A marker that is not understood would publish a solution, so anything that resembles one stops the build."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from mlreport.base.faults import Fault
from mlreport.document.blocks.questions import any_held
from mlreport.document.markdown.containers import COLONS, is_marker

_LOOKS_LIKE = re.compile(
    r"^[\W\d_]{0,40}?([:：︰]\s?){2}|^\W{0,40}[:;：]\s*(solution|question)s?\W*$|;;;|[:：]{3}|[^\w\s:]::\s*solution",
    re.IGNORECASE,
)
# How other tools mark a solution: MyST, LaTeX, HTML and Jinja. And, even in code, nbgrader.
_OTHER_TOOLS = re.compile(
    r"\s*(([`~]{3,}\s*(\{\.)?|\\begin\{|\{%-?\s*|<(?!details)\w+ class=\W)solution|\{%-?\s*if\b)",
    re.IGNORECASE,
)
_SOLUTION_COMMENT = re.compile(r"\s*(<!--\s*(begin |start )?solution\s*-->|[#/%]+\s*begin solution)", re.IGNORECASE)
_LATE_SETTINGS = re.compile(
    r"(?m)^ *[-–—]{2,} *\n(?:.+\n){0,20}? *(layout: *exam|published: *(false|no|\d)|solutions: *(hidden|\d))"
)
_CODE = re.compile(r"(`+)[^`]+\1|\$[^\s$][^$]*\$")


def marker_faults(source: str, tokens: list[Token]) -> list[Fault]:
    lines = source.split("\n")
    faults: list[Fault] = []
    understood: set[int] = set()
    code: set[int] = set()
    fenced: set[int] = set()
    for token in tokens:
        span = range(*token.map) if token.map else range(0)
        whole_comment = token.type == "comment" and _balanced([lines[line] for line in span])
        if whole_comment or token.meta.get("pair") == COLONS:
            understood.update(span)
        elif token.type == "inline":
            for comment in (child for child in token.children or [] if child.type == "comment" and child.map):
                _leave_out(comment, lines)
        elif token.type == "code_block":
            code.update(span)
        elif token.type == "fence":
            if len(span) < 2 or token.content.count("\n") != len(span) - 2:
                faults.append(Fault("this code block is never closed", f"end it with {token.markup}", line=span[0] + 1))
            fenced.update(span)
            shown = token.info.strip() in ("markdown", "md") and _balanced(token.content.split("\n"))
            (understood if shown and token.markup not in token.content else code).update(span[1:])
    for number, line in enumerate(lines):
        if _SOLUTION_COMMENT.match(line) or (
            number not in understood and _resembles_marker(line[:2000], number in code)
        ):
            faults.append(Fault("this looks like a block marker, but is not one", _hint(line), line=number + 1))
    for late in _LATE_SETTINGS.finditer(source):
        if (number := source.count("\n", 0, late.start(1))) not in understood | fenced:
            hint = "settings go at the very top of the file, between two lines `---`"
            faults.append(Fault("this setting would hold nothing back here", hint, line=number + 1))
    return faults


def _leave_out(comment: Token, lines: list[str]) -> None:
    """A comment within a paragraph may hold whole blocks too."""
    pieces = comment.content.split("\n")
    if COLONS in comment.content and comment.map and _balanced(pieces):
        for number, piece in enumerate(pieces, comment.map[0]):
            lines[number] = lines[number].replace(piece, "", 1)


def _resembles_marker(line: str, in_code: bool) -> bool:
    if in_code:
        return bool(re.match(r"[\s>]*(:::|::\s*solution)", line))
    return bool(_OTHER_TOOLS.match(line) or (re.search("[:;：︰]", line) and _LOOKS_LIKE.search(_CODE.sub("x", line))))


def secret_addresses(tokens: list[Token], definitions: dict[str, int]) -> set[str]:
    """Link addresses that are defined inside a solution. Markdown would apply them to the whole guide."""
    if not definitions:
        return set()
    held = [token.map[0] for token, inside in with_blocks(tokens) if token.map and any_held(inside)]
    public = [token.map[0] for token, inside in with_blocks(tokens) if token.map and not any_held(inside)]

    def latest(lines: list[int], limit: int) -> int:
        return max((line for line in lines if line < limit), default=-1)

    return {address for address, line in definitions.items() if latest(held, line) > latest(public, line)}


def with_blocks(tokens: list[Token]) -> Iterator[tuple[Token, list[str]]]:
    """Each token, with the blocks that are open once it has been read."""
    inside: list[str] = []
    for token in tokens:
        if token.type == "marker":
            inside = [*inside, token.info] if token.info else inside[:-1]
        yield token, inside


def _hint(line: str) -> str:
    if line.startswith(COLONS) and is_marker(line) and not re.search(r"\w.*:::|\{(?!.*\}$)", line):
        return (
            "it is inside a comment, a formula or a code block: close that first (to show it, use a `markdown` block)"
        )
    return "a marker stands alone at the very start of its line: `::: question`, `::: {.callout-note}` or `:::`"


def _balanced(lines: list[str]) -> bool:
    """Whether a comment holds only whole blocks, so that leaving it out changes the meaning of no other line."""
    depth = 0
    for line in lines:
        for opening in re.findall(r":{3,}[ \t]*([\w{]?)", line):
            depth += 1 if opening else -1
            if depth < 0:
                return False
    return depth == 0
