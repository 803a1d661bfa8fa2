"""Nodes for what refers to something else: `@fig-x`, `\\eqref{x}`, `[@key]`, `\\cite{key}` and `[[Guide]]`.

A reference is a link to `@name`, which may be in any guide. Its `form` is `name` (Figure 3), `number` or `bracketed`.
"""

import re
from collections.abc import Sequence

from mlreport.base.faults import Fault, suggest
from mlreport.document.citations import Bibliography
from mlreport.document.markdown.pictures import size
from mlreport.document.markdown.prose import CROSS_REFERENCE
from mlreport.document.numbering import slug
from mlreport.document.tree import Node, text

_FORMS = {"ref": "number", "eqref": "bracketed", "autoref": "name", "cref": "name", "Cref": "name"}
_CITES = {"cite": "normal", "citep": "normal", "parencite": "normal", "citet": "prose", "textcite": "prose"}
COMMANDS = (*_FORMS, *_CITES)


def _reference(name: str, form: str, line: int) -> Node:
    return Node("link", attrs={"to": f"@{name}", "form": form, "line": line})


def _listed(nodes: list[list[Node]]) -> list[Node]:
    return [node for index, run in enumerate(nodes) for node in [text(", ")] * bool(index) + run]


def _citation(items: list[dict[str, str]], bibliography: Bibliography | None) -> Node:
    for key in (item["key"] for item in items):
        if not bibliography or not bibliography.names:
            hint = "name its BibTeX file in the config, as in `bibliography: refs.bib`; or write `\\@` for the sign"
            raise Fault(f"`@{key}` cites a work, and there is no bibliography", hint)
        if key not in bibliography.keys:
            close = suggest(key, bibliography.keys)
            hint = f"{close} If not, add it" if close.endswith("?") else "add it"
            raise Fault(f"the bibliography has no `{key}`", hint + ", or write `\\@` for the sign")
    return Node("citation", attrs={"items": items})


def _is_work(key: str, bibliography: Bibliography | None) -> bool:
    return bool(bibliography and not CROSS_REFERENCE.match(key) and key in bibliography.keys)


def mention(key: str, bibliography: Bibliography | None, line: int) -> Node:
    """What is neither a reference nor like a BibTeX key stays text, as `@property` and a user's name do."""
    if CROSS_REFERENCE.match(key):
        return _reference(key[0].lower() + key[1:], "name", line)
    if _is_work(key, bibliography) or re.match(r"\D{2,}(19|20)\d\d", key):
        return _citation([{"key": key, "form": "prose", "prefix": "", "suffix": ""}], bibliography)
    return text(f"@{key}")


def bracketed(items: Sequence[Sequence[str]], bibliography: Bibliography | None, line: int) -> list[Node]:
    """`[see @one, p. 3; -@other]`. Before a reference, words take the place of its own, as in `[Fig. @fig-x]`."""
    if all(CROSS_REFERENCE.match(key) for _, _, key, _ in items):
        runs = []
        for prefix, minus, key, suffix in items:
            link = _reference(key, "number" if prefix or minus else "name", line)
            runs.append([*[text(prefix + "\u00a0")] * bool(prefix), link, *[text(" " + suffix)] * bool(suffix)])
        return _listed(runs)
    works = [
        {"key": key, "form": "year" if minus else "normal", "prefix": prefix, "suffix": suffix}
        for prefix, minus, key, suffix in items
    ]
    return [_citation(works, bibliography)]


def by_command(
    command: str, names: str, options: list[str], bibliography: Bibliography | None, line: int
) -> list[Node]:
    keys = [name.strip() for name in names.split(",")]
    if command in _FORMS:
        return _listed([[_reference(key, _FORMS[command], line)] for key in keys])
    items = [{"key": key, "form": _CITES[command], "prefix": "", "suffix": ""} for key in keys]
    items[0]["prefix"], items[-1]["suffix"] = (option.replace("~", " ") for option in ["", "", *options][-2:])
    return [_citation(items, bibliography)]


def wiki(target: str, embeds: bool, shown: list[Node], line: int) -> Node:
    if embeds and not re.search(r"(?i)\.(png|jpe?g|gif|svg|webp|pdf)$", target):
        raise Fault("one guide cannot be embedded in another", f"paste its text in, or link to it as `[[{target}]]`")
    if embeds:
        image = Node("image", attrs={"path": target, "alt": Node("", shown).words(), "line": line})
        if width := re.fullmatch(r"(\d+)(x\d+)?", image.attrs["alt"]):
            size(image, {"width": width[1]})
            image.attrs["alt"] = ""
        return image
    guide, _, heading = target.partition("#")
    file = guide if not guide or re.search(r"\.[a-z]{2,5}$", guide) else f"{guide}.md"
    to = file + (f"#{slug(heading.rpartition('#')[2])}" if heading else "")
    return Node("link", shown or [text(target.strip("#").replace("#", " › "))], attrs={"to": to, "line": line})
