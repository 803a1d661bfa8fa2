"""A worked solution without its prose, to stand under a lecturer's own words, in any language."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from mlreport.base.language import list_separator, quotation_marks
from mlreport.document.terms import WORD, Glossary
from mlreport.document.tree import Node, text

SHORT_STATEMENT = 16  # characters
_CALCULATION = re.compile(r"[=≈←]</mo>.*<mn>")
_MLREPORTS_LISTS = ("conventions", "types")
_SETTINGS = ("kind", "title", "questions", "numbers", "vocabulary", "symbols", "dataset", "versions", "expect")


def bare_equations(solution: list[Node], given: dict[str, Any], words: Mapping[str, str]) -> list[Node]:
    """The calculations, one to a line; the conclusions that name a class or a feature; and the tables of numbers."""
    settings = (*_SETTINGS, "actions") if given.get("grid") else _SETTINGS  # a grid world's moves are mlreport's
    glossary = Glossary(words, set(_words_in({key: value for key, value in given.items() if key not in settings})))
    kept: list[Node] = []
    tabulated = {one.words() for node in solution for table in node.find("table") for one in table.find("maths")}
    for node in _leaves(solution):
        if node.kind == "table":
            kept += _bare_table(node.copy(), glossary, words)
        elif node.kind == "formula" and _CALCULATION.search(node.text):
            kept.append(node.copy())
        elif node.kind == "paragraph":
            unrepeated = node.keeping(lambda one: one.kind != "maths" or one.words() not in tabulated)
            kept += _bare_paragraph(unrepeated, glossary, words)
    for formula in (node for block in kept for node in block.walk() if node.kind in ("maths", "formula")):
        formula.text = glossary.in_mathml(formula.text)
    return kept


def _leaves(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.kind in ("table", "formula", "paragraph"):
            yield node
        else:
            yield from _leaves(node.children)


def _bare_paragraph(paragraph: Node, glossary: Glossary, words: Mapping[str, str]) -> list[Node]:
    """A kind sets a conclusion in bold, and may open a paragraph with what it is about: `sky = wet:`."""
    calculations = [one for one in paragraph.find("maths") if _CALCULATION.search(one.text)]
    parts = calculations[:1]
    for before, one in pairwise(calculations):
        share_a_line = max(len(before.words()), len(one.words())) <= SHORT_STATEMENT
        parts += [text(list_separator(words)) if share_a_line else Node("newline"), one]
    first, *rest = paragraph.children or [text("")]
    subject, colon, _ = paragraph.words().partition(":")
    is_subject = bool(parts) or first.words().endswith(".") or glossary.is_own(first.words())
    if first.kind == "strong" and is_subject and glossary.covers(first.words()):
        parts[:0] = [
            Node("strong", [text(glossary.translated(first.words()).rstrip("."))]),
            text(": " if parts else ":"),
        ]
    elif parts and colon and first.kind == "text" and WORD.search(subject) and glossary.is_own(subject):
        parts.insert(0, text(subject + ": "))
    for conclusion in (node for node in rest if node.kind == "strong"):
        if conclusion.words().strip() and glossary.is_own(conclusion.words()) and not conclusion.find("maths"):
            parts += [text(" ⇒ " if parts else "⇒ "), conclusion]
    return [Node("paragraph", parts)] if parts else []


def _bare_table(table: Node, glossary: Glossary, words: Mapping[str, str]) -> list[Node]:
    """A column of sentences is left out, and a heading that has no translation is left blank."""
    opening, closing, *_ = quotation_marks(words)
    columns = []
    for heading, *body in zip(*(row.children for row in table.find("row")), strict=True):
        if all(glossary.covers(node.text) for cell in body for node in cell.find("text")):
            for node in (node for cell in (heading, *body) for node in cell.find("text")):
                node.text = re.sub("“(.*?)”", lambda said: opening + said[1] + closing, glossary.translated(node.text))
            if any(cell.words().strip() for cell in body):
                columns.append([heading, *body])
    rows = [Node("row", list(cells)) for cells in zip(*columns, strict=True)]
    return [Node("table", rows, attrs={"prose": table.attrs.get("prose")})] if len(columns) > 1 else []


def _words_in(value: Any) -> Iterator[str]:
    """Those of the names and labels in the data. An option that is one word, such as `cyclic`, is mlreport's."""
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        if isinstance(item, dict | list) and key not in _MLREPORTS_LISTS:
            yield from _words_in(item)
        elif isinstance(item, str) and (isinstance(key, int) or key == "target"):
            yield from WORD.findall(item)
