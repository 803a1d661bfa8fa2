"""Where a formula starts and ends, in the conventions of LaTeX, Pandoc, GitHub and Jekyll. Prices are left alone."""

import re
from typing import Any

from mlreport.document.markdown.foreign import environment_advice
from mlreport.document.markdown.rules import PIPE, error_token, refuse, take, text_of
from mlreport.maths.tokens import DEFINERS

MAX_FORMULA_LINES = 300
# Dollars round a formula hug it. These are prices: $5-$10, 5$, 10$, and ($) … ($).
_PRICE = r"\$\.?\d[^$\\]*(?:\$\d|\]\(|\|\$)|(?<=\d)\$[,.;/]|(?<=\d )\$[,.;] "
_INLINE = rf"(?!{_PRICE})\$(?![\s$)])(?:\\.|[^$\\`])+(?<![\s(])\$"
_DISPLAY = r"\$\$(?!\$)(?:\\.|[^$\\]|\$(?!\$))+\$\$(?!\$)|\\\[(?=[^\]]{0,500}[=^_{])(?:(?!\\\[).)+?\\\]"
MATHS = re.compile(rf"({_DISPLAY})|({_INLINE})|\\\(((?:(?!\\\().)+?)\\\)", re.DOTALL)
_SPACED = re.compile(
    r"(?<![A-Za-z0-9$])\$(?![$)])((?:\\.|[^$\\`]){1,1000})\$(?![0-9\\$])(?!(?!s\b|th\b)[A-Za-z])", re.DOTALL
)
_TICKED = re.compile(r"\$`([^`]+)`\$")  # GitHub's
_DOUBLED = re.compile(r"\\\\\((.{1,2000}?)\\\\\)|\\\\\[(?=[^\]]{0,500}[=^_{])(.{1,5000}?)\\\\\]", re.DOTALL)  # Jekyll's
_ENVIRONMENT = re.compile(r"\\begin\{([a-zA-Z]+\*?)\}")
_OF_MATHS = re.compile(
    r"(equation|displaymath|(fl)?align(ed)?(at)?|gather(ed)?|multline|eqnarray|split|d?cases|array|[pbBvV]?matrix)\*?"
)
_FUNCTIONS = re.compile(r"\\text\w*\{[^{}]*\}|\\[a-zA-Z]+|[_^]\{[^{}]*\}|[a-zA-Z]+(?=[(_^])|\b(?:log|ln|exp|max|min)\b")
# In a table's row, `$ |` and `| $` are the edges of cells.
_PIPED = re.compile(
    rf"\$`[^`]+`\$|`+[^`]*`+|\\\\?\(.+?\\\)|\\.|\{{\{{.*?\}}\}}|\$\$[^\s$|][^$]*\$\$|\$\$|\[\[[^][|]+\|[^][|]+\]\]"
    rf"|(?!\$\|[\s$]){_INLINE}(?<!\s\|\$)|\$ (?:[^$|()]|\([^$()]*\)|\\\|)+ \$"
)
_RULE_OF_TABLE = re.compile(r"\s*\|[\s:|-]+$")
CONTINUED = "|\ue006"  # stands for a line that has been joined to the row above it


def masked(line: str) -> str:
    """The line with `PIPE` for each bar that divides no cells."""
    if "|" not in line or len(line) > 5000:
        return line
    return _PIPED.sub(
        lambda match: match[0] if match[0][0] == "`" or match[0] == "\\|" else match[0].replace("|", PIPE), line
    )


def with_whole_rows(lines: list[str]) -> list[str]:
    """Pandoc lets a formula in a table's cell run over several lines."""
    lines, in_table = list(lines), False
    for index, line in enumerate(lines):
        in_table = bool(_RULE_OF_TABLE.match(line)) or (in_table and line.lstrip().startswith("|"))
        if in_table and line.count("$") % 2 and not line.rstrip().endswith("|"):
            for last, more in enumerate(lines[index + 1 : index + 6], index + 1):
                if more.lstrip()[:1] in ("", "|", ":"):
                    break
                if more.count("$") % 2 and more.rstrip().endswith("|"):
                    whole = " ".join([line, *map(str.strip, lines[index + 1 : last + 1])])
                    lines[index : last + 1] = [whole, *[CONTINUED] * (last - index)]
                    break
    return lines


def with_bars(latex: str) -> str:
    r"""In a table GitHub needs `\|` for a bar. So one alone in its brackets is a bar, while a pair is still a norm."""
    latex = latex.replace(r"\|\|", r"\Vert ") if latex.count(r"\|\|") * 2 == latex.count(r"\|") else latex
    pieces = re.split(r"(\\[{}|]|\\.|[()[\]{}])", latex)
    groups: list[list[int]] = [[]]
    closed = []
    for index, piece in enumerate(pieces):
        if piece in ("(", "[", "{", r"\{"):
            groups.append([])
        elif piece in (")", "]", "}", r"\}") and len(groups) > 1:
            closed.append(groups.pop())
        elif piece == r"\|":
            groups[-1].append(index)
    for bars in closed + groups:
        if len(bars) == 1:
            pieces[bars[0]] = "|"
    return "".join(pieces)


def _is_plainly_a_formula(latex: str, before: str) -> bool:
    """For what has a space just inside a dollar. It may as well be the words between two prices."""
    words = _FUNCTIONS.sub("#", latex.replace(PIPE, "|"))
    if re.search(r"\\[a-zA-Z]", latex):
        return not re.search(r"([a-zA-Z]{2,},?\s+){2}[a-zA-Z]{2}", words)
    if re.search(r"\d $", before) and not re.search("[_^]", latex):  # as in 5 $
        return False
    padded = latex[0] == latex[-1] == " "
    if padded and re.search(r"[=^_]|^ [\[(].*[\])] $", latex) and " | " not in latex:
        return not re.search(r"[^\W\d]{2,},?\s+[^\W\d]{2}", words)
    if re.search(r"[^\W\d_]{3}|\b(or|to|is|of|in|at|on|vs)\b|\|\s*$|^\s*\||[^\x00-\u2e7f]", words):
        return False
    is_number = padded and re.fullmatch(r" -?[\d.]+ ", latex)
    return bool(is_number or re.search(r"[^\W\d]|\d *[=<>^] *-?\d", latex))


def spaced_formula(source: str, start: int, end: int) -> re.Match[str] | None:
    match = _SPACED.match(source, start, end)
    return match if match and _is_plainly_a_formula(match[1], source[max(start - 2, 0) : start]) else None


def inline_maths(state: Any, silent: bool) -> bool:
    source, start, end = state.src, state.pos, state.posMax
    if source[start] not in "$\\":
        return False
    if match := _TICKED.match(source, start, end):
        return take(state, silent, "maths", match[1], match.end())
    if match := _DOUBLED.match(source, start, end):
        latex = re.sub(
            r"\\([_*]|\\(?=[\\{}|,;!a-zA-Z]))", r"\1", (match[1] or match[2]).replace("\\" * 4, "\\" * 3 + " ")
        )
        return take(state, silent, "maths" if match[1] else "formula", latex.replace("\\" * 3, "\\" * 2), match.end())
    if source.startswith(("\\($", "\\( $"), start):  # escaped brackets, round a formula
        return False
    if match := MATHS.match(source, start, end):
        latex = match[1][2:-2] if match[1] else match[3] or match[2][1:-1]
        return take(state, silent, "formula" if match[1] else "maths", latex, match.end())
    if match := spaced_formula(source, start, end):
        return take(state, silent, "maths", match[1], match.end())
    if match := _ENVIRONMENT.match(source, start, end):
        closing = rf"\end{{{match[1]}}}"
        last = source.find(closing, start, end)
        if last < 0 or not _OF_MATHS.fullmatch(match[1]):
            return refuse(state, silent, *_advice(match[1]), end)
        return take(state, silent, "formula", source[start : last + len(closing)], last + len(closing))
    return False


def _advice(environment: str) -> tuple[str, str]:
    if _OF_MATHS.fullmatch(environment):
        return rf"this `\begin{{{environment}}}` is never ended", rf"add `\end{{{environment}}}`"
    return environment_advice(environment)


def display_maths(state: Any, first: int, end: int, silent: bool) -> bool:
    """A display formula or an environment that starts a line. Within a paragraph, `$$` may instead be closing one."""
    line = text_of(state, first)
    if not line.startswith(("$$", "\\")) or state.is_code_block(first):
        return False
    environment = _ENVIRONMENT.match(line)
    if environment:
        opening, closing = "", rf"\end{{{environment[1]}}}"
    elif line.startswith("$$") or line.rstrip() == r"\[":
        opening, closing = line[:2], "$$" if line[0] == "$" else r"\]"
    else:
        return False
    if silent and _leaves_a_formula_open("\n".join(text_of(state, n) for n in range(state.line, first)), opening):
        return False
    lines = [line[len(opening) :]]
    while closing not in lines[-1] and len(lines) < min(end - first, MAX_FORMULA_LINES):
        lines.append(text_of(state, first + len(lines)))
    latex, closed, rest = "\n".join(lines).partition(closing)
    if not closed or not latex.strip() or (rest.strip() and (len(lines) == 1 or rest.count("$$") % 2)):
        return False
    if silent:
        return True
    state.line = first + len(lines)
    after = rest.lstrip(" .,;")  # punctuation belongs with the formula
    if environment and environment[1] not in ("algorithm", "algorithmic") and not _OF_MATHS.fullmatch(environment[1]):
        state.tokens.append(error_token(*environment_advice(environment[1]), [first, state.line]))
    else:
        token = state.push("pseudocode" if environment and environment[1].startswith("algo") else "formula", "", 0)
        token.content = latex + closing * bool(environment) + rest.removesuffix(after)
        token.map = [first, state.line]
    if after:
        _paragraph_from(state, state.line - 1, len(lines[-1]) - len(after), end)
    return True


def _leaves_a_formula_open(paragraph: str, opening: str) -> bool:
    if paragraph.count("$$") % 2:
        return True
    unclosed = paragraph.count(r"\[") > paragraph.count(r"\]") or paragraph.count(r"\(") > paragraph.count(r"\)")
    return not opening and (unclosed or (paragraph.rstrip().endswith(("=", "$")) and paragraph.count("$") % 2 == 1))


def _paragraph_from(state: Any, line: int, offset: int, end: int) -> None:
    """The words after a formula on its last line start a paragraph."""
    from markdown_it.rules_block import paragraph

    outer = state.bMarks[line], state.tShift[line], state.sCount[line]
    state.bMarks[line], state.tShift[line], state.sCount[line] = outer[0] + outer[1] + offset, 0, state.blkIndent
    state.line = line
    paragraph(state, line, end, False)
    state.bMarks[line], state.tShift[line], state.sCount[line] = outer


def definitions(state: Any, first: int, end: int, silent: bool) -> bool:
    r"""A `\newcommand` on lines of its own, as Pandoc allows."""
    command = re.match(r"\\[a-zA-Z]+", text_of(state, first))
    if silent or not command or command[0] not in DEFINERS or state.is_code_block(first):
        return False
    latex, last = text_of(state, first), first + 1
    while latex.count("{") > latex.count("}") and last < end and not state.isEmpty(last):
        latex, last = f"{latex}\n{text_of(state, last)}", last + 1
    token = state.push("formula", "", 0)
    token.content, token.map, state.line = latex, [first, last], last
    return True
