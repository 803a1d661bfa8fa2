"""A marker that is not understood would publish a solution, so anything that resembles one stops the build."""

import re
from itertools import pairwise

from markdown_it.token import Token

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.document.syntax import MARKER

BLOCKS = ("question", "answer", "solution")
_LOOKS_LIKE = re.compile(
    r"^[\W\d_]{0,40}?([:：︰]\s?){2}|^\W{0,40}[:;：]\s*(solution|question)s?\W*$|;;;|[:：]{3}|[^\w\s:]::\s*solution",
    re.IGNORECASE,
)
# How other tools mark a solution: MyST, MkDocs, LaTeX, HTML, Obsidian and Jinja. And, even in code, nbgrader.
_OTHER_TOOLS = re.compile(
    r"\s*(([`~]{3,}\s*(\{\.?|\{\w+\}\s*)?|[!?]{3}\+?\s*|\\begin\{|>\s*\[!|\{%-?\s*"
    r"|.*<summary>[\w\s]*|<\w+ class=\W)solution|\{%-?\s*if\b)",
    re.IGNORECASE,
)
_SOLUTION_COMMENT = re.compile(r"\s*(<!--\s*(begin |start )?solution\s*-->|[#/%]+\s*begin solution)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"---\s*\n\w+:.*\n(.*\n){0,50}?---\s*(\n|$)")
_CODE = re.compile(r"(`+)[^`]+\1|\$[^\s$][^$]*\$")


def check_markers(source: str, tokens: list[Token]) -> None:
    lines = source.split("\n")
    if _FRONT_MATTER.match(source):
        hint = "give the title as `# Title`, and `solutions` and the like under `guides` in the config"
        raise Fault("a guide takes no settings at its top", hint, line=1)
    faults: list[Fault] = []
    understood: set[int] = set()
    code: set[int] = set()
    for token in tokens:
        span = range(*token.map) if token.map else range(0)
        whole_comment = token.type == "comment" and _balanced([lines[line] for line in span])
        if whole_comment or (token.type == "marker" and token.level == 0):
            understood.update(span)
        elif token.type == "code_block":
            code.update(span)
        elif token.type == "fence":
            if len(span) < 2 or token.content.count("\n") != len(span) - 2:
                faults.append(Fault("this code block is never closed", f"end it with {token.markup}", line=span[0] + 1))
            shown = token.info.strip() in ("markdown", "md") and _balanced(token.content.split("\n"))
            (understood if shown and token.markup not in token.content else code).update(span[1:])
    for number, line in enumerate(lines):
        if _SOLUTION_COMMENT.match(line) or (
            number not in understood and _resembles_marker(line[:2000], number in code)
        ):
            faults.append(Fault("this looks like a block marker, but is not one", _hint(line), line=number + 1))
    raise_all(faults or _unbalanced(tokens))


def _resembles_marker(line: str, in_code: bool) -> bool:
    if in_code:
        return bool(re.match(r"[\s>]*(:::|::\s*solution)", line))
    return bool(_OTHER_TOOLS.match(line) or (re.search("[:;：︰]", line) and _LOOKS_LIKE.search(_CODE.sub("x", line))))


def secret_addresses(tokens: list[Token], definitions: dict[str, int]) -> set[str]:
    """Link addresses that are defined inside a solution. Markdown would apply them to the whole guide."""
    markers = [token for token in tokens if token.type == "marker" and token.map]
    spans = [(one.map or [0], after.map or [0]) for one, after in pairwise(markers) if one.info == "solution"]
    return {address for address, line in definitions.items() if any(start[0] < line < end[0] for start, end in spans)}


def outside_solutions(tokens: list[Token]) -> list[Token]:
    kept, inside = [], list[str]()
    for token in tokens:
        if token.type == "marker":
            inside = [*inside, token.info] if token.info else inside[:-1]
        if "solution" not in inside:
            kept.append(token)
    return kept


def _hint(line: str) -> str:
    word = re.search(r"[^\W\d]+", line)
    if MARKER.match(line):
        return (
            "it is inside a comment, a formula or a code block: close that first (to show it, use a `markdown` block)"
        )
    if word and word[0].lower() not in BLOCKS and line.startswith(":"):
        return suggest(word[0], BLOCKS)
    return "a marker stands alone at the very start of its line: `::: question`, `::: solution` or `:::`"


def _balanced(lines: list[str]) -> bool:
    """Whether a comment holds only whole blocks, so that leaving it out changes the meaning of no other line."""
    depth = 0
    for line in lines:
        for opening in re.findall(r":{3,}[ \t]*(\w?)", line):
            depth += 1 if opening else -1
            if depth < 0:
                return False
    return depth == 0


def _unbalanced(tokens: list[Token]) -> list[Fault]:
    inside: list[tuple[str, int]] = []
    for token in tokens:
        if token.type != "marker" or not token.map:
            continue
        line = token.map[0] + 1
        if not token.info and not inside:
            return [Fault("this `:::` closes no block", "check the line that should open one", line=line)]
        if not token.info:
            inside.pop()
        elif inside and (token.info == "question" or inside[-1][0] != "question"):
            break
        else:
            inside.append((token.info, line))
    return [Fault(f"this {name} is never closed", "end it with a line `:::`", line=line) for name, line in inside[-1:]]
