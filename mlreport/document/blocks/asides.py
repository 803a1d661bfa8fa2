"""The table of the blocks of notes: callouts, theorems, margin notes and the like. A course may add rows.

Each becomes an `aside` node, or a `fold` if another tool would fold it. A fold is held back like a solution.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from mlreport.base.faults import Fault, suggest
from mlreport.document.blocks.questions import BLOCKS
from mlreport.document.markdown.braces import HIDING_STYLE, meaningful_classes


@dataclass(frozen=True)
class Aside:
    style: str  # callout, theorem, proof, margin or plain; or hidden, which is never published
    phrase: str = ""  # the name of its label in words.yaml
    label: str = ""  # or, for a course's own, the label itself
    tone: str = "note"  # a callout's colour: note, tip, important, warning or caution
    numbered: bool = False
    folded: bool = False
    held: bool = False  # though it is not folded


_TONES = {
    "note": "note info abstract todo seealso quote",
    "tip": "tip success",
    "important": "important",
    "warning": "warning",
    "caution": "caution danger failure bug",
}
_THEOREMS = "theorem lemma corollary proposition conjecture definition example exercise algorithm"
ASIDES = {
    **{name: Aside("callout", f"block_{name}", tone=tone) for tone, names in _TONES.items() for name in names.split()},
    **{name: Aside("theorem", f"block_{name}", numbered=True) for name in _THEOREMS.split()},
    "proof": Aside("proof", "block_proof"),
    "remark": Aside("theorem", "block_remark"),
    "details": Aside("plain", "block_details", folded=True),
    "margin": Aside("margin"),
    "plain": Aside("plain"),
    "tabs": Aside("plain", held=True),
    "hidden": Aside("hidden"),
}
# Other tools' names for them.
_SYNONYMS = {
    "note": "callout admonition",
    "abstract": "summary tldr",
    "success": "check done",
    "warning": "attention",
    "failure": "fail missing",
    "danger": "error",
    "quote": "cite",
    "details": "dropdown toggle spoiler",
    "margin": "column-margin aside sidebar",
    "plain": "center columns column",
    "tabs": "panel-tabset",
}
_MEANS = {other: name for name, others in _SYNONYMS.items() for other in others.split()}
# After `> [!` or `!!!`, these words are not the blocks of a paper.
_AS_CALLOUTS = {
    **dict.fromkeys(("question", "help", "faq"), Aside("callout", "inner_question", tone="important")),
    "hint": Aside("callout", "hint", tone="tip"),
    "solution": Aside("callout", "lone_solution", tone="tip", folded=True),
    "answer": Aside("callout", "answer", tone="tip", folded=True),
}
# A name such as `#thm-bayes` says what its block is, and that it is numbered.
PREFIXES = {
    **{"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "conjecture"},
    **{"def": "definition", "exm": "example", "exr": "exercise", "rem": "remark", "alg": "algorithm"},
    **{"nte": "note", "tip": "tip", "imp": "important", "wrn": "warning", "cau": "caution"},
}
_TAKEN = re.compile(r"id|class|title|name|collapse|icon|appearance|style|width|align|layout(-\w+)?|fig-[\w-]+")


def table_with(declared: Mapping[str, Mapping[str, Any]]) -> dict[str, Aside]:
    """The table, with the blocks that a course declares."""
    return ASIDES | {name.lower(): Aside(**row) for name, row in declared.items()}


def described(
    name: str, given: dict[str, str], table: Mapping[str, Aside], as_callout: bool = False
) -> tuple[str, dict[str, Any]]:
    """The kind and the attributes of a block's node, from the name and the attributes that it was written with."""
    prefixed = PREFIXES.get(given.get("id", "").partition("-")[0], "")
    names = [name] if name else []
    names += meaningful_classes(given)
    rows = [_row(one.lower(), table, as_callout) for one in names or [prefixed or "plain"]]
    name, row = next((pair for pair in rows if pair[1].style not in ("plain", "margin")), rows[0])
    for unknown in (key for key in given if not _TAKEN.fullmatch(key)):
        raise Fault(f"a block takes no `{unknown}`", "remove it; a block takes `#name`, `title` and `collapse`")
    if HIDING_STYLE.search(given.get("style", "")):
        raise Fault("a style cannot hide a block", "write `::: hidden` to leave it out, or `::: solution` to hold it")
    if as_callout and row.style == "theorem" and row == ASIDES.get(name):
        row = replace(row, style="callout", numbered=False)
    folded = any(one.folded for _, one in rows)
    foldable = folded or "collapse" in given
    attrs = {
        **{"name": name, "phrase": row.phrase, "label": row.label, "tone": row.tone},
        "style": "hidden" if any(one.style == "hidden" for _, one in rows) else row.style,
        "numbered": row.numbered or bool(prefixed),
        "foldable": foldable,
        "open": given.get("collapse", "").lower() == "false",
    }
    attrs |= {"id": given["id"]} if "id" in given else {}
    attrs |= {"columns": columns} if (columns := _columns(given)) else {}
    attrs |= {"rows": int(given["layout-nrow"])} if re.fullmatch(r"[1-9]", given.get("layout-nrow", "")) else {}
    held = foldable or attrs["style"] == "hidden" or any(one.held for _, one in rows)
    return "fold" if held else "aside", attrs


def _row(name: str, table: Mapping[str, Aside], as_callout: bool) -> tuple[str, Aside]:
    if name in table:
        return name, table[name]
    bare = name.removeprefix("callout-").removeprefix("prf:")
    if as_callout and bare in _AS_CALLOUTS:
        return bare, _AS_CALLOUTS[bare]
    if (known := _MEANS.get(bare, bare)) in table:
        return known, table[known]
    if name.startswith("content-"):
        hint = "remove the block's two lines to keep its text, or write `::: hidden` to leave it out"
        raise Fault("the page and the PDF have the same text, so a block cannot choose between them", hint)
    if name in ("figure", "image"):
        raise Fault(f"there is no block `{name}`", "write `![The caption](picture.png){#fig-name width=60%}`")
    close = suggest(name, [*BLOCKS, *table])
    declare = f"declare it in the config, as in `blocks: {{{name}: {{label: {name.capitalize()}}}}}`"
    raise Fault(f"there is no block `{name}`", f"{close} If not, {declare}" if close.endswith("?") else declare)


def _columns(given: dict[str, str]) -> int:
    if "layout" in given:  # rows of widths, such as [[1, 1], [1]]
        return len(re.findall(r"(?<![-\d.])[\d.]+", given["layout"].partition("]")[0]))
    if not re.fullmatch(r"[1-9]", given.get("layout-ncol", "1")):
        raise Fault(f"`layout-ncol` cannot be `{given['layout-ncol']}`", "it should be a number from 1 to 9")
    return int(given.get("layout-ncol", 0))
