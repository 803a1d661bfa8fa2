"""Editions. Pruning comes first: numbers, contents, figures and search are made from what is left."""

import re

from mlreport.document.blocks.questions import HELD, TASKS
from mlreport.document.blocks.structure import subtasks
from mlreport.document.frames import drop_frames
from mlreport.document.tree import Node
from mlreport.maths.portable import without_phantom_text

LINES_TO_WRITE_ON = 6
LINES_PER_MARK, MOST_LINES = 2, 24


def questions_only(tree: Node) -> Node:
    """The question sheet: no solutions, and blanks and choices without their keys."""
    pruned = tree.keeping(lambda node: node.kind not in HELD and not _is_extra(node))
    for node in pruned.walk():
        if node.kind == "blank":
            del node.attrs["key"]
            node.attrs.pop("working", None)
        elif node.kind == "figure":
            drop_frames(node)
        elif node.kind == "option":
            del node.attrs["right"]
        elif node.kind in TASKS:
            node.attrs.setdefault("lines", _usual_lines(node))
        elif node.kind in ("maths", "formula") and "<mphantom" in node.text:
            node.text = _without_phantom_text(node.text)
            node.attrs["latex"] = without_phantom_text(node.attrs["latex"])
    return pruned


def _usual_lines(task: Node) -> int:
    if subtasks(task) or task.child("choices") or "space" in task.attrs:
        return 0
    if "usual_lines" in task.attrs:
        return int(task.attrs["usual_lines"])
    if "marks" in task.attrs:
        return min(round(LINES_PER_MARK * (task.attrs["marks"] + 1)), MOST_LINES)
    return LINES_TO_WRITE_ON


def _without_phantom_text(mathml: str) -> str:
    """`\\phantom{42}` leaves room for an answer, but would leave the answer in the page's source too."""
    pieces, depth = re.split(r"(<[^>]*>)", mathml), 0
    for index, piece in enumerate(pieces):
        depth += piece.startswith("<mphantom") - piece.startswith("</mphantom")
        if depth and not piece.startswith("<"):
            pieces[index] = re.sub(r"&#?\w+;|(\w)", lambda match: "0" if match[1] else match[0], piece)
    return "".join(pieces)


def _is_extra(node: Node) -> bool:
    """A row with an `extra` blank, or a table that has no other rows under its heading."""
    if node.kind == "table" and (rows := node.find("row")[1:]):
        return all(map(_is_extra, rows))
    return node.kind == "row" and any(blank.attrs["extra"] for blank in node.find("blank"))


def for_print(tree: Node) -> Node:
    """On paper, a solution takes the place of the room to answer. Choices stay, with the right ones marked."""
    pruned = tree.copy()
    for figure in pruned.find("figure"):
        drop_frames(figure)
    solved = [node for node in pruned.walk() if node.kind in TASKS and node.child("solution")]
    for task in solved:
        for covered in (node for node in task.walk(skip=HELD) if node.kind in TASKS):
            covered.attrs |= {"lines": 0, "space": 0}
        task.children = [kept for child in task.children for kept in _beside_a_solution(child)]
    if solved and (cover := pruned.child("cover")):  # nobody writes in a marking scheme
        cover.attrs["candidate"] = []
        return pruned.keeping(lambda node: node.kind != "pagebreak")
    return pruned


def _beside_a_solution(node: Node) -> list[Node]:
    if node.kind == "answer":
        return [block for block in node.children if _offers_choices(block)]
    return node.children if node.attrs.get("key_only") else [node]


def _offers_choices(block: Node) -> bool:
    offers = [bool(blank.children) for blank in block.find("blank")]
    return any(offers) and (block.kind != "table" or all(offers))
