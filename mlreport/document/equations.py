"""A worked solution without its prose, to stand under a lecturer's own words, in any language."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mlreport.document.tree import Node, text

SHORT_STATEMENT = 16  # characters
_CALCULATION = re.compile(r"[=≈←]</mo>.*<mn>")
_WORD = re.compile(r"[^\W\d_]+")
_SETTINGS = ("kind", "title", "questions", "numbers", "vocabulary", "symbols", "dataset")


def bare_equations(solution: list[Node], given: dict[str, Any]) -> list[Node]:
    """The calculations, one to a line, and those columns of the tables that have no words but the givens'."""
    own_words = set(_words_in({key: value for key, value in given.items() if key not in _SETTINGS}))
    kept: list[Node] = []
    for node in _leaves(solution):
        if node.kind == "table":
            kept += _bare_table(node, own_words)
        elif node.kind == "formula" and _CALCULATION.search(node.text):
            kept.append(node)
        elif node.kind == "paragraph":
            calculations = [one for one in node.find("maths") if _CALCULATION.search(one.text)]
            kept += [_in_lines(calculations)] if calculations else []
    return kept


def _in_lines(calculations: list[Node]) -> Node:
    """Short statements, such as s = 0.2, share a line."""
    parts = calculations[:1]
    for before, one in pairwise(calculations):
        are_short = max(len(before.words()), len(one.words())) <= SHORT_STATEMENT
        parts += [text(", ") if are_short else Node("newline"), one]
    return Node("paragraph", parts)


def _leaves(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.kind in ("table", "formula", "paragraph"):
            yield node
        else:
            yield from _leaves(node.children)


def _bare_table(table: Node, own_words: set[str]) -> list[Node]:
    def without_prose(cell: Node) -> Node:
        return cell.keeping(lambda node: node.kind != "text" or set(_WORD.findall(node.text)) <= own_words)

    columns = []
    for place, (heading, *body) in enumerate(zip(*(row.children for row in table.find("row")), strict=True)):
        heading, bare = without_prose(heading), [without_prose(cell) for cell in body]
        if not heading.words().strip():
            heading.children = [text("#")] if place == 0 else []
        is_whole = all(kept.words().strip() or not cell.words().strip() for kept, cell in zip(bare, body, strict=True))
        if is_whole and (heading.children or any(cell.find("maths") for cell in bare)):
            columns.append([heading, *bare])
    rows = [Node("row", list(cells)) for cells in zip(*columns, strict=True)]
    return [Node("table", rows)] if len(columns) > 1 else []


def _words_in(value: Any) -> Iterator[str]:
    """Those of the names and labels in the data. An option that is one word, such as `cyclic`, is mlreport's."""
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        if isinstance(item, dict | list):
            yield from _words_in(item)
        elif isinstance(item, str) and (isinstance(key, int) or key == "target"):
            yield from _WORD.findall(item)
