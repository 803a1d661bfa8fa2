"""LaTeX's commands in prose: the few that mark up text, and a course's own macros."""

import re
from collections.abc import Callable, Mapping

from mlreport.base.faults import Fault
from mlreport.document.tree import Node, text
from mlreport.maths.tokens import macro, written

Inline = Callable[[str], list[Node]]  # reads Markdown

_KINDS = {"emph": "emphasis", "textit": "emphasis", "textsl": "emphasis", "textbf": "strong"}
_STYLES = {"underline": "underline", "textsc": "smallcaps", "textsuperscript": "sup", "textsubscript": "sub"}
_PLAIN = ("text", "textrm", "textsf", "textnormal", "mbox")
_SIGNS = {
    "ldots": "…",
    "dots": "…",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "S": "§",
    "quad": "\u2003",
    "qquad": "\u2003\u2003",
}
_SPACING = ("noindent", "centering", "smallskip", "medskip", "bigskip", "vspace", "hspace", "hfill", "vfill")


def set_command(
    name: str, groups: list[str], options: list[str], macros: Mapping[str, str], inline: Inline
) -> list[Node]:
    if (body := macros.get(name, macros.get("\\" + name))) is not None:
        return inline(_expanded(name, body, groups, options))
    match groups:
        case [words] if name in _KINDS:
            return [Node(_KINDS[name], inline(words))]
        case [words] if name in _STYLES:
            return [Node("span", inline(words), attrs={"style": _STYLES[name]})]
        case [words] if name in _PLAIN:
            return inline(words)
        case [words] if name == "texttt":
            return [Node("code", text=re.sub(r"\\([_#%&${}])", r"\1", words))]
        case [label] if name == "label":
            return [Node("braces", text=f"{{#{label.strip()}}}")]
        case [address, *words] if name == ("href" if words else "url"):
            return [Node("link", inline(words[0]) if words else [text(address)], attrs={"to": address})]
        case [] | [""] if name in _SIGNS:
            return [text(_SIGNS[name])]
        case [] if name in ("newline", "linebreak"):
            return [Node("newline")]
        case [] | [_] if name in _SPACING:
            return []
    hint = "put maths between `$` and `$`, and code in backticks; or define it under `macros` in the config"
    if name.endswith("section"):
        hint = "write a heading as `## Title`"
    elif name in ("newpage", "pagebreak", "clearpage"):
        hint = "give it a line of its own, outside any list"
    elif name == "includegraphics":
        hint = "write `![what it shows](picture.png)`"
    raise Fault(f"`\\{name}` is LaTeX outside a formula, and would be printed as typed", hint)


def _expanded(name: str, body: str, groups: list[str], options: list[str]) -> str:
    defined = macro(body)
    given = groups if defined.default is None else [options[0] if options else written(defined.default), *groups]
    if len(given) < defined.arguments:
        raise Fault(f"`\\{name}` lacks an argument", "give each of its arguments in { }, within one paragraph")
    filled = re.sub(r"#([1-9])", lambda number: "".join(given[int(number[1]) - 1 :][:1]), written(defined.body))
    return filled + "".join(given[defined.arguments :])
