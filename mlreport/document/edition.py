"""Editions. Pruning comes first: numbers, contents, figures and search are made from what is left."""

import re

from mlreport.document.tree import Node

LINES_TO_WRITE_ON = 6


def questions_only(tree: Node) -> Node:
    """The question sheet: no solutions, and blanks without their keys."""
    pruned = tree.keeping(lambda node: node.kind != "solution" and not _is_extra(node))
    for blank in pruned.find("blank"):
        del blank.attrs["key"]
    for question in pruned.find("question"):
        question.attrs.setdefault("lines", LINES_TO_WRITE_ON)
    for node in pruned.walk():
        if node.kind in ("maths", "formula") and "<mphantom" in node.text:
            node.text = _without_phantom_text(node.text)
    return pruned


def _without_phantom_text(mathml: str) -> str:
    """`\\phantom{42}` leaves room for an answer, but would leave the answer in the page's source too."""
    pieces, depth = re.split(r"(<[^>]*>)", mathml), 0
    for index, piece in enumerate(pieces):
        depth += piece.startswith("<mphantom") - piece.startswith("</mphantom")
        if depth and not piece.startswith("<"):
            pieces[index] = re.sub(r"&#?\w+;|(\w)", lambda match: "0" if match[1] else match[0], piece)
    return "".join(pieces)


def _is_extra(node: Node) -> bool:
    return node.kind == "row" and any(blank.attrs["extra"] for blank in node.find("blank"))


def for_print(tree: Node) -> Node:
    """On paper, a solution takes the place of the room to answer."""
    pruned = tree.copy()
    for question in pruned.find("question"):
        if question.child("solution"):
            question.children = [child for child in question.children if child.kind != "answer"]
    return pruned
