"""Markup with which other tools fold or hide text. mlreport would print that text, so a held guide may have none.

Each is known by its form, whatever its title. Inside a solution or a fold it does no harm, since all of that is held.
The folds that mlreport itself sets are listed too, for when one is written in a way that it does not take for one.
"""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from mlreport.base.faults import Fault
from mlreport.document.blocks.questions import any_held
from mlreport.document.markdown.braces import ATTRIBUTES, SPAN_STYLES, in_braces, meaningful_classes
from mlreport.document.markdown.markers import with_blocks
from mlreport.document.markdown.syntax import without_literals

_START = r"^(?:[>\s]|[-*+] |\d+[.)] |\[\^[^\]]*\]:)*?"  # of a line, within any quotations, lists and footnotes
_PLAIN_LATEX = "text(?:bf|it|tt|sc|rm|sf)?|emph|underline|(?:eq|c|auto)?ref|cite[pt]?|label|url|href|[vh]space|Cref"
_PLAIN_LATEX += "|(?:paren|text)cite|footnote"
_IN_PROSE = {
    "a collapsible block of MkDocs": _START + r"\?{3}(?!\?)(?:\+|\s*$|\s*[\w\"])",
    "a tab of MkDocs": _START + r"={3}[!+]{0,2} *[\"'“]",
    "a block of pymdownx or AsciiDoc": _START + r"(?:/{3,}\s*(?:\w|$)|\[%collapsible|ifn?def::)",
    "a callout that folds": r"\[![^\]\n]+\][-+]",
    "a callout that holds an answer": r"(?i:(?:\[!|"
    + _START
    + r"(?:!!!|:{3,}+ *+(?!(?:answer|question|part|subpart|hint)\b))).*\b(?:answer|solution|spoiler)s?\b)",
    "a comment of Obsidian": r"%%",
    "a comment of MyST or LaTeX": _START + r"%",
    "a comment of MDX": r"\{\s*/\*",
    "a comment of CriticMarkup": r"\{(?:>>|--|~~)",
    "a comment written as a link's definition": _START + r"\[[^\]^]*\]: *(?:#|<>)(?:\s|$)",
    "a tag of Liquid, Jinja or Markdoc": r"\{%",
    "a directive or comment of Sphinx": _START + r"\.\.(?: +\S|$)",
    "a cell or a collapsible block": _START + r"\+{3}",
    "a block of Org mode, Logseq, DocOnce or R/exams": _START
    + r"(?i:#\+begin|collapsed::|![be](?:sol|ans)|exsolution:)",
    "a class or attribute, which can hide what it is on": (
        r"\{:|\{ *(?:#[\w:.-]+ +)?\.[a-zA-Z]|\{ *hidden *\}"
        r"|\{[^{}\n]*\b(?:hidden|visibility|style|class|collapse|(?:when|unless)-\w+) *=[^{}\n]*\}"
    ),
    "a spoiler of Reddit or Stack Exchange": r"(?<![-=\w])>!(?![\[=])|" + _START + r">!(?!\[)",
    "a spoiler or a tag of a forum or wiki": (
        r"(?i:\[(?:spoiler|details|hide|hidden|collapse)(?:=[^\]\n]*)?\](?![(\[])|\[/[a-z]+\](?![(\[])"
        r"|\{(?:expand|spoiler|toggle|hide)[:}])"
    ),
    "a LaTeX command, which may hide its argument": (
        rf"\\(?:if[a-zA-Z]*|[cC]orrect[cC]hoice|printanswers|(?!(?:{_PLAIN_LATEX}|(?:sub)*section)\b)[a-zA-Z]+\*?[{{\[<])"
    ),
    "an instruction or hidden data of HTML": r"<(?:\?\w|%|!\[CDATA)",
}
_DISCORD = {"a spoiler of Discord": r"\|\|[^|]+\|\|"}  # in a table, these are empty cells
# A norm such as ||w|| or ||Ax - b||: symbols only, one of which is a usual name for a vector.
_NORM = re.compile(r"\|\|(?=[^|]*(?:\b[A-Z]?[u-zWXα-ω]\b|\b[u-z]_))(?![^|]*(?:[a-z]{2}|=))[^|\n]{1,20}\|\|")
_ANYWHERE = {
    "code that R Markdown or Quarto would run, and not show": r"(?<!`)`(?:r +(?:if\b|[\w.:]+\()|\{(?:r|python)\} )",
    "text in the colour of the page": r"\\(?:text)?color\s*\{\s*(?i:white|transparent|#?fff(?:fff)?)\s*\}",
}
_IN_CODE = {
    "an option that hides or folds code": (
        r"(?i:^[>\s]*(?:(?:#|//|%%|--) ?\| *(?:(?:echo|include|output) *[:=] *(?!true)\w|code-fold|hide|classes)"
        r"|:(?:tags|class):.*(?:hide|remove|toggle|dropdown)|# ?(?:hide|collapse)(?:[-_]\w+)?\s*$|# ?@title\b"
        r"|[#/%]+ *begin hidden)|opts_chunk\$set|# *solution(?: no prompt)?\s*$)"
    )
}
_IN_COMMENT = {
    "one of a pair of comments, whose text between would be published": (
        r"(?i:<!--+\s*(?:(?:begin|start|end)[-_: ]?[\w-]+|[\w-]+[-_: ](?:begin|start|end)|/\w[\w-]*"
        r"|(?:#region|\.element|\.slide)\b[^>]*)\s*--+>)"
    )
}
_METADATA = re.compile(r"(?<=\n\n)---[ \t]*\n[\w-]+:.*\n(?:.+\n){0,50}?(?:---|\.\.\.)[ \t]*(?:\n|$)")

_READ = ("inline", "marker", "code_block", "fence", "comment", "formula", "pseudocode", "hr", "tags")
_TICKED = re.compile(r"[>\s]*(?:[-*+]|\d+[.)]) +\[[xX]\]\s")
_TICKED_HINT = "put the list in a `::: choices` block, which shows the right choice only with the solutions"

_TAG = re.compile(r"<([a-zA-Z][\w:.-]*)((?:\s[^<>]{0,1000})?)/?>")
_SHOWING_TAG = re.compile(
    "(?i)a|b|i|u|s|p|em|strong|br|hr|sub|sup|code|kbd|pre|tt|var|mark|small|big|center|cite|q|del|ins|span|div|img|font"
    "|figure|figcaption|blockquote|ul|ol|li|dl|dt|dd|table|caption|thead|tbody|tr|th|td|h[1-6]"
)
_HIDING_TAG = re.compile("(?i)details|summary|template|(no)?script|style|dialog|textarea|select|iframe|object|spoiler")
_SHOWING_ATTRIBUTE = re.compile("(?i)href|src|alt|title|width|height|v?align|name|colspan|rowspan|border|target|start")
_HIDING_FENCE = re.compile(r"(?i)ad-|.*(spoiler|hid(e|den)|answer|toggle|detail|collaps|fold|comment|dropdown)|tabs?$")
_SHOWING_OPTIONS = re.compile(
    r"""(title|filename|linenums|hl_lines)=("[^"]*"|'[^']*'|[^\s}]+)|showLineNumbers|[\d,{}\s-]"""
)
_HINT = "put what students may not see yet in a `::: solution` block; to show this very markup, put it in backticks"


def hidden_elsewhere(source: str, tokens: list[Token]) -> list[Fault]:
    """A fault for each line that another tool would not show."""
    lines = source.split("\n")
    found: dict[int, str] = {}
    read: set[tuple[int, ...]] = set()
    ticked: list[Fault] = []
    in_table = False
    for token, inside in with_blocks(tokens):
        in_table = token.type == "table_open" or (in_table and token.type != "table_close")
        if not token.map or token.type not in _READ or token.nesting < 0:
            continue
        first = token.map[0]
        if tuple(token.map) not in read and not any_held(inside):  # the cells of a row share its line
            read.add(tuple(token.map))
            if token.type == "inline" and "choices" not in inside and _TICKED.match(lines[first]):
                ticked.append(Fault("students would see which item is ticked", _TICKED_HINT, line=first + 1))
            for offset, form in _forms(token, lines, source, in_table):
                found.setdefault(first + offset + 1, form)
    cause = "this is {}: mlreport would show students its text, though solutions are held back"
    return [Fault(cause.format(form), _HINT, line=line) for line, form in sorted(found.items())] + ticked


def _forms(token: Token, lines: list[str], source: str, in_table: bool) -> Iterator[tuple[int, str]]:
    """Each form in a block, after how many of its lines."""
    first, last = token.map or (0, 0)
    written = "\n".join(lines[first:last])
    if token.type == "fence":
        if not _is_plain_code(token.info):
            yield 0, "a directive or a code cell of another tool"
        if token.info.strip() not in ("markdown", "md"):
            yield from _matches(_IN_CODE, written)
    elif token.type == "hr":
        if _METADATA.match("\n\n" + "\n".join(lines[first : first + 55]), 2) and not lines[first - 1].strip():
            yield 0, "a block of metadata"
    elif token.type == "comment":
        yield from _matches(_IN_COMMENT, written)
    else:
        yield from _matches(_ANYWHERE | _IN_COMMENT, written)
        if token.type not in ("formula", "pseudocode"):
            prose = _NORM.sub("x", without_literals(written))
            if token.type != "code_block":
                prose = ATTRIBUTES.sub(lambda braces: _unless_understood(braces[0], token), prose)
            yield from _matches(_IN_PROSE if in_table else _IN_PROSE | _DISCORD, prose)
            for tag in _TAG.finditer(prose):
                is_fold = tag[1].lower() in ("details", "summary") and token.type != "code_block"  # or else refused
                if not is_fold and _may_hide(tag[1], tag[2], source):
                    yield prose.count("\n", 0, tag.start()), f"HTML that can hide text, `<{tag[1]}>`"


def _unless_understood(braces: str, token: Token) -> str:
    """Attributes that are known to hide nothing leave only their title. A block's own classes are in the table."""
    given = in_braces(braces)
    classes = [] if token.type == "marker" else [name for name in meaningful_classes(given) if name not in SPAN_STYLES]
    if classes or any(re.fullmatch(r"hidden|visibility|style|collapse|(when|unless)-\w+", key) for key in given):
        return braces
    names = given.get("class", "").replace("-", " ")
    return f"{{ {names} {given.get('title', '')} }}" + "\n" * braces.count("\n")


def _matches(forms: dict[str, str], written: str) -> Iterator[tuple[int, str]]:
    for form, pattern in forms.items():
        if pattern in _DISCORD.values():  # the only form that can span lines
            yield from ((written.count("\n", 0, match.start()), form) for match in re.finditer(pattern, written))
        else:
            yield from ((n, form) for n, line in enumerate(written.split("\n")) if re.search(pattern, line[:2000]))


def _may_hide(tag: str, attributes: str, source: str) -> bool:
    """Only HTML that is known to show its text passes. So does what is no element, such as `<unk>` or `a<b and c>d`."""
    named = re.findall(r"([\w:@-]+)\s*=", re.sub(r"\"[^\"]*\"|'[^']*'", "", attributes))
    if _HIDING_TAG.fullmatch(tag) or re.search(r"(?i)\s(hidden|popover)\b", attributes):
        return True
    if _SHOWING_TAG.fullmatch(tag):
        return not all(_SHOWING_ATTRIBUTE.fullmatch(name) or (tag, name) == ("a", "id") for name in named)
    return bool(named) or f"</{tag}" in source


def _is_plain_code(info: str) -> bool:
    """Whether all that follows a fence is a language, with at most a title and line numbers."""
    name, options = re.findall(r"^\{?\s*\.?([^\s,{}]*)(.*)", info.strip())[0]
    if _HIDING_FENCE.match(name) or _SHOWING_OPTIONS.sub("", options):
        return False
    if not info.strip().startswith("{"):
        return True
    from pygments.lexers import get_all_lexers

    return any(name.lower() in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
