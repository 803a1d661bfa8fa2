r"""A formula's node, with its `\label`, `\tag` and `\eqref`. Numbers are filled in when an edition is numbered."""

import re
from collections.abc import Callable, Mapping
from html import escape

from mlreport.document.tree import Node
from mlreport.maths.latex import to_mathml, without_macros

_NUMBER = re.compile("\ue004(\\d+)\ue005")  # in a formula, it stands for the number of one of the node's `cited`
_LABEL = re.compile(r"\\label\s*\{([^{}]+)\}")
_TAG = re.compile(r"\\tag\s*\{([\w.*' -]+)\}")
_REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]+)\}")


def formula_node(latex: str, display: bool, macros: Mapping[str, str]) -> Node:
    """One label or tag numbers the whole formula. Of several, each numbers its own row, and is an `anchor` child."""
    node = Node("formula" if display else "maths")
    labels, tags = _LABEL.findall(latex) if display else [], _TAG.findall(latex) if display else []

    def number_of(name: str) -> str:
        node.attrs.setdefault("cited", []).append(name.strip())
        return f"\ue004{len(node.attrs['cited']) - 1}\ue005"

    rows = latex.split("\\\\")
    if labels and sum(r"\label" in row or r"\tag" in row for row in rows) > 1:
        for index, row in enumerate(rows):
            if label := _LABEL.search(row):
                tag = _TAG.search(row)
                attrs = {"id": label[1].strip(), "equation": True} | ({"tag": tag[1]} if tag else {})
                node.children.append(Node("anchor", attrs=attrs))
                rows[index] = row if tag else row.replace(label[0], rf"\tag{{{number_of(label[1])}}}")
        latex = "\\\\".join(rows)
    else:
        for name in labels:
            name_formula(node, name.strip())
        if len(tags) == latex.count(r"\tag") == 1 and (labels or "\\\\" not in latex):
            node.attrs["tag"], latex = tags[0], _TAG.sub("", latex)
    latex = _REFERENCE.sub(lambda match: (r"\text{(%s)}" if match[1] else r"\text{%s}") % number_of(match[2]), latex)
    node.text = to_mathml(latex, display, macros)
    node.attrs["latex"] = without_macros(latex, macros)
    return node


def name_formula(formula: Node, name: str) -> None:
    r"""It may have a `\label` as well."""
    if formula.attrs.get("id", name) != name:
        formula.children.append(Node("anchor", attrs={"id": formula.attrs["id"]}))
    formula.attrs["id"] = name


def fill_numbers(formula: Node, number_of: Callable[[str], str]) -> None:
    numbers = [number_of(name) for name in formula.attrs["cited"]]
    formula.text = _NUMBER.sub(lambda match: escape(numbers[int(match[1])]), formula.text)
    formula.attrs["latex"] = _NUMBER.sub(lambda match: numbers[int(match[1])], formula.attrs["latex"])
