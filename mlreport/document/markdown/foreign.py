"""Markup of other tools that mlreport does not set. It would print as it was typed, so it is refused at its line."""

import re
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from mlreport.document.markdown.rules import error_token, text_of

_PICTURE = "export the picture as SVG, PDF or PNG, and write `![what it shows](picture.svg)`"
_PIPE_TABLE = "write a table with `|` between its cells, and a row `|---|---|` under its header"
_COMMENT = "write a comment as `<!-- … -->`"
_BLOCK = "write a block as `::: note Title`, its text, and `:::`"
_TO_SHOW = "; to show the markup itself, put it in backticks"
# Each is a pattern, what it is, and what to write instead.
_AT_LINE_START = [
    (r"\([\w:.-]+\)=\s*$", "a target of MyST", "name the heading on its own line, as in `## Title {#name}`"),
    (r":[a-z][\w-]*:(?:\s|$)", "an option of MyST, or an emoji's code", "give options in braces, or type the emoji"),
    (r"\.\. +(?:[\w:-]+::|_[\w-]+:)", "a directive of Sphinx", _BLOCK),
    (r"/{3,} *\w|(?:!!!|\?\?\?\+?) +[a-zA-Z\"]|===[!+]* +\"", "a block of MkDocs", _BLOCK),
    (r"\[![\w-]+\]", "a callout outside a quotation", "start its first line with `> [!NOTE]`, and the others with `>`"),
    (r"\+[-=:]{3,}[-=:+]*\+\s*$", "a table of Pandoc", _PIPE_TABLE),
    (r"\|? *:?-{3,}:? *\|[-:| ]*$", "a table whose header and rule differ in their cells", _PIPE_TABLE),
    (r"\| +\S", "a row that is in no table", _PIPE_TABLE),
    (r"#[.)] +\S|\(@\w*\) ", "a list of Pandoc", "number its items `1.`, `2.`, and so on"),
    (r"\+{3}(?:\s|$)", "a break between cells, or settings in TOML", "remove it; settings go between two lines `---`"),
    (r"-+8<-+", "a snippet of MkDocs", "paste the text in"),
    (r"\*\[[^]]+\]:", "an abbreviation of MkDocs", "spell it out in the text"),
    (r"% \w", "a comment of MyST or LaTeX", _COMMENT),
    (r"#\| *[\w-]+:", "an option of a code cell", "remove it"),
    (r"import .* from ['\"]", "an import of MDX", "remove it"),
]
_ANYWHERE = [
    (r"\{%", "a tag of Liquid or Jinja", "write what it would give in Markdown"),
    (r"\{:[ :.#\w]", "an attribute list of kramdown", "remove it, or write `{#name}` or `{width=50%}` with no colon"),
    (r"(?<![\w+])\+\+[a-z][\w+-]*\+\+|\^\^\w[^^]*\^\^", "a key or an insertion of MkDocs", "write `<kbd>` or `<u>`"),
    (r"%%", "a comment of Obsidian", _COMMENT),
    (r"\{/\*|\{(?:>>|--|\+\+|~~|==)", "a comment or a tracked change", _COMMENT),
    (
        r"(?<!\S):(?:[a-z]+[_-][a-z_-]+|[a-z]{3,}|\+1):(?![\w:])",
        "an emoji's code",
        "type the emoji itself, or remove it",
    ),
    (r"(?<!\S)\^[a-z0-9-]{6,}$", "a block's name in Obsidian", "write `{#name}`"),
    (
        r"\]\([^()]*\.(?:q?md|html|pdf|png|jpe?g|svg|gif)\b",
        "a link that is not understood",
        "put its address in `<` and `>`",
    ),
    (
        r"(?i:</?(?:details|summary|script|style|iframe|img|div|span|table)\b)",
        "a tag that is not understood",
        "check its quotes",
    ),
]
_FORMS = [*_AT_LINE_START, *_ANYWHERE]
_FIRST = re.compile("|".join(f"({'^' * (form in _AT_LINE_START)}(?:{form[0]}))" for form in _FORMS))
_LATER = re.compile("|".join(f"({'(?!)' if form in _AT_LINE_START else form[0]})" for form in _FORMS))
_ROLE = re.compile(r"(?:\{([a-z][\w:-]*)\}|(?<!\S):([a-z][\w:-]*):)$")
_ROLES = {"math": "`$…$`", "cite": "`[@key]`", "eq": "`@eq-name`", "numref": "`@fig-name`", "doc": "`[](guide.md)`"}
_INLINE_CELL = re.compile(r"r +[\w.:]+[($]|\{(?:r|python|julia)\} ")
_RUNS = "mlreport runs no code: paste in what it gives, or quote an experiment, as in `{{ name.key }}`"
_DIAGRAMS = ("mermaid", "tikz", "plantuml", "puml", "graphviz", "vega", "vega-lite", "geojson", "{dot}", "{mermaid}")
_DIRECTIVES = {
    "figure|image": "write `![The caption](picture.png){#fig-name width=60%}`",
    "math": "write `$$ … $$ {#eq-name}`",
    "bibliography": "remove it, and set `bibliography` in the config",
    "tableofcontents|toctree|contents": "remove it; the site lists its guides and sections itself",
    "(list-|csv-)?table": _PIPE_TABLE,
    "code|code-block|sourcecode|literalinclude": "put just the language after the backticks, as in `python`",
    "=.*|raw|eval-rst|include": "write it in Markdown",
    "tikz.*": _PICTURE,
    "index": "remove it; the site has a search",
    "epigraph|pull-quote": "write a quotation, with `>` before each line",
    "tab-set|tab-item|grid.*|card|only|glossary|youtube": "write what it holds in Markdown",
}
_ENVIRONMENTS = {
    "tikz.*|axis|picture|forest|circuitikz|pspicture": _PICTURE,
    "tabular.*|table.?|longtable": _PIPE_TABLE,
    "figure.?|wrapfigure": _DIRECTIVES["figure|image"],
    "itemize|enumerate|description": "write a list, with `-`, `1.` or `a)` before each item",
    "verbatim|lstlisting|minted": "put the code between two lines of three backticks",
    "center|minipage|document": "remove it, and write what it holds in Markdown",
}


def _advice(name: str, table: dict[str, str]) -> str:
    return next((hint for pattern, hint in table.items() if re.fullmatch(pattern, name)), "")


def environment_advice(name: str) -> tuple[str, str]:
    hint = _advice(name, _ENVIRONMENTS) or f"write a block as `::: {name}`, its text, and `:::`; put maths between `$$`"
    return f"the LaTeX environment `{name}` cannot be set", hint


def fence_advice(info: str) -> tuple[str, str] | None:
    """What is wrong with a fenced block that is not meant to be shown as code, and what to write instead."""
    first = info.split()[0].lower() if info.split() else ""
    if first in _DIAGRAMS:
        return f"a `{first.strip('{}')}` diagram cannot be drawn", _PICTURE
    if first.startswith(("ad-", "dataview")):
        return f"`{first}` is a plugin of Obsidian", _BLOCK if first.startswith("ad-") else "paste in what it gives"
    directive = re.match(r"\{(=?[a-z][\w:-]*)", first)
    if not directive:
        return None
    name = directive[1]
    if re.fullmatch(r"r|python\d?|julia|ojs|bash|sh|sql|stan|code-cell|jupyter-execute|pyodide|webr.*", name):
        hint = "to show the code, put just its language after the backticks; save what it draws as a picture"
        return "this code cell expects to be run, and mlreport runs no code", hint
    hint = _advice(name, _DIRECTIVES) or f"write `::: {re.sub('^prf:|-start$|-end$', '', name)}`, its text, and `:::`"
    return f"`{{{name}}}` is a directive of another tool", hint


def simple_table(state: Any, line: int, _end: int, silent: bool) -> bool:
    """Pandoc's runs of dashes under a header, which Markdown would take for a rule across the page."""
    ruled = re.fullmatch(r"-{2,}(?: +-{2,})+ *", text_of(state, line))
    if silent or not ruled or not line or state.isEmpty(line - 1) or state.is_code_block(line):
        return False
    state.tokens.append(error_token("this is a table of Pandoc, which cannot be set", _PIPE_TABLE, [line, line + 1]))
    state.line = line + 1
    return True


def refuse_foreign(state: Any) -> None:
    """Look through the text that no rule has taken. An escape is a token of its own, and so breaks any pattern."""
    for opener, inline in pairwise([Token("", "", 0), *state.tokens]):
        children: list[Token] = []
        for token in inline.children or []:
            before = children[-1] if children else None
            starts_line = before.type.endswith("break") if before else opener.type == "paragraph_open"
            children += [token, *_errors(token, before, starts_line)]
        inline.children = children


def _errors(token: Token, before: Token | None, starts_line: bool) -> list[Token]:
    if token.type == "text" and (match := (_FIRST if starts_line else _LATER).search(token.content[:5000])):
        _, form, hint = _FORMS[(match.lastindex or 1) - 1]
        return [error_token(f"`{match[0].strip()[:30]}` is {form}, and would be printed as typed", hint + _TO_SHOW)]
    if token.type == "code_inline" and token.markup == "`" and _INLINE_CELL.match(token.content):
        return [error_token("this code expects to be run", _RUNS)]
    if (
        token.type == "code_inline"
        and before
        and before.type == "text"
        and (role := _ROLE.search(before.content[-40:]))
    ):
        instead = _ROLES.get((role[1] or role[2]).partition(":")[0], "a link, as in `[](#name)`, or plain Markdown")
        return [error_token(f"`{role[0]}` is a role of MyST or Sphinx", f"write {instead}")]
    return []
