"""Puts math-core's MathML into one plain form, which the page, the PDF and speech all read.

Rows are flat, every operator states its room and whether it stretches, and tables are rectangular.
"""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from mlreport.maths.dialect import ROW_GAP
from mlreport.maths.tree import (
    PRIMES,
    SCRIPTED,
    TOKENS,
    accent,
    core,
    em,
    is_large,
    is_low,
    role,
    row_of,
    stretches,
    style,
)

ROOM = {"relation": (0.278, 0.278), "binary": (0.222, 0.222), "large": (0.167, 0.167), "punctuation": (0, 0.167)}
ROWS = {"math", "mrow", "mtd", "msqrt", "menclose", "mphantom", "mpadded"}
INTEGRALS = "∫∬∭⨌∮∯∰"


def tidy(node: Element, display: bool) -> Element:
    if node.tag == "mo":
        _settle(node)
    if node.tag == "mspace":
        node.attrib = {"width": f"{em(node.get('width') or style(node).get('margin-left')):g}em"}
    if node.tag in TOKENS:
        return node
    fences = _fences(node)
    for fence in fences:
        fence.attrib = {"lspace": "0", "rspace": "0", **fence.attrib, "stretchy": "true"}
    children = [tidy(child, display) for child in node]
    if node.tag in ROWS:
        children = _decimals(_dots([part for child in children for part in _parts(child)]))
        _part_operands(children)
    node[:] = children
    if fences and all(is_low(child, raised=not display) for child in node):
        for fence in filter(stretches, node):
            fence.set("stretchy", "false")
    if node.tag in SCRIPTED:
        return _scripted(node)
    if node.tag == "mtable":
        _square(node)
    if node.tag == "mpadded" and not {"width", "height"} & set(node.attrib):
        before, after = (em(style(node).get(f"padding-{side}")) for side in ("left", "right"))
        node = row_of(_parts(_space(before)) + children + _parts(_space(after)))
    return node[0] if node.tag == "mrow" and len(node) == 1 and not node.attrib else node


def _space(width: float) -> Element:
    return Element("mspace", width=f"{width:g}em")


def _fences(row: Element) -> list[Element]:
    r"""`\left` and `\right` come as a row with an operator at each end, stretchy by default."""
    ends = [row[0], row[-1]] if row.tag == "mrow" and len(row) > 1 else []
    return ends if all(map(_is_fence, ends)) else []


def _is_fence(node: Element) -> bool:
    usual = role(node.text or "") in ("open", "close") or node.text in ("|", "‖", "\u2063")
    return node.tag == "mo" and node.get("stretchy", str(usual).lower()) == "true" and not node.get("minsize")


def _settle(operator: Element) -> None:
    """State the room that a browser would otherwise look up, and judge by the operator's place in its row."""
    kind = role(operator.text or "")
    if operator.attrib.pop("form", "") == "infix" and kind == "ordinary":
        kind = "relation"
    for side, default in zip(("lspace", "rspace"), ROOM.get(kind, (0, 0)), strict=True):
        width = em(operator.get(side)) if side in operator.attrib else default
        operator.set(side, f"{width:g}em" if width else "0")
    if kind == "large" and (operator.text or "") not in INTEGRALS:
        operator.attrib.setdefault("movablelimits", "true")


def _parts(node: Element) -> list[Element]:
    """What a node adds to the row that holds it."""
    if node.tag == "mspace" and not em(node.get("width")):
        return []
    if node.tag != "mrow" or node.attrib:
        return [node]
    return [node] if any(map(stretches, node)) else list(node)


def _part_operands(row: list[Element]) -> None:
    r"""math-core takes the brace in `\log{x}` or `\sum{x}` for a bracket, and leaves no room before it."""
    for node, operand in pairwise(row):
        operator = core(node)
        side = "lspace" if operator.text == "\u2061" else "rspace" if is_large(operator) else ""
        if operator.get(side) == "0" and core(operand).tag not in ("mo", "mspace"):
            operator.set(side, "0.167em")


def _dots(row: list[Element]) -> list[Element]:
    """An ellipsis comes as three dots."""
    result: list[Element] = []
    for node in row:
        result.append(node)
        three = "".join(dot.text or "?" for dot in result[-3:] if dot.tag == node.tag != "mtext")
        if three in ("...", "···") and len(result) >= 3:
            dots = Element("mo", lspace=result[-3].get("lspace", "0"), rspace=node.get("rspace", "0"))
            dots.text = "…" if three == "..." else "⋯"
            result[-3:] = [dots]
    return result


def _decimals(row: list[Element]) -> list[Element]:
    """`0{,}5` comes as two numbers with a comma between them, and is one number."""
    result: list[Element] = []
    for node in row:
        digits = node[0] if node.tag in SCRIPTED else node
        whole, comma = result[-2:] if len(result) > 1 else (node, node)
        if whole.tag == digits.tag == "mn" and comma.text == "," and comma.get("rspace") == "0":
            digits.text = f"{whole.text},{digits.text}"
            del result[-2:]
        result.append(node)
    return result


def _scripted(node: Element) -> Element:
    base, last = node[0], node[-1]
    if last.tag == "msup" and last[0].tag == "mrow" and not len(last[0]) and (last[1].text or "?") in PRIMES:
        node[-1] = last[1]  # x^{'} means x'
    for script in node[1:]:
        if core(script).tag == "mo":
            core(script).attrib.update(lspace="0", rspace="0")
    if base.tag == "mo" and base.text and role(base.text) == "relation" and not accent(node) and node.tag[1] != "s":
        base.attrib.setdefault("stretchy", "true" if "←" <= base.text <= "⇿" or "⟵" <= base.text <= "⟿" else "false")
    if base.tag != "mrow" or base.attrib or len(base) < 2 or accent(node):
        return node
    if node.tag.startswith("ms") and base[-1].get("stretchy") == "false" and role(base[-1].text or "") == "close":
        node[0] = base[-1]  # so that a line may break inside the brackets
        return row_of([*base[:-1], node])
    # Room at the edges of a base belongs outside its scripts.
    before = [base[0]] if base[0].tag == "mspace" else []
    after = [base[-1]] if base[-1].tag == "mspace" else []
    base[:] = base[len(before) : len(base) - len(after)]
    node[0] = base[0] if len(base) == 1 else base
    return row_of([*before, node, *after]) if before or after else node


def _square(table: Element) -> None:
    """Drop the empty row after a final `\\\\`, fill short rows, and move every rule and gap to a cell."""
    if len(table) > 1 and not any(len(cell) for cell in table[-1]):
        if rule := next((style(cell).get("border-top") for cell in table[-1]), None):
            _restyle(table, f"border-bottom: {rule};")
        del table[-1]
    widest = max(table, key=len, default=table)
    for row in table:
        above = next((style(cell).get("border-top") for cell in row), None)
        for model in widest[len(row) :]:
            kept = re.sub("(border-top|padding-bottom):[^;]*;", "", model.get("style", ""))
            row.append(Element("mtd", style=kept + (f"border-top: {above};" if above else "")))
        for cell in row:
            _settle_edges(cell)
            for order in [child for child in cell if (child.text or "").startswith(ROW_GAP)]:
                cell.remove(order)
                _restyle(cell, f"padding-bottom: {max(0, 0.2 + em((order.text or '')[1:])):g}em;")


def _settle_edges(cell: Element) -> None:
    """A cell's leading minus is a sign, unless the cell carries on from the one before, as in `aligned`."""
    if not len(cell):
        return
    first, last, rules = core(cell[0]), core(cell[-1]), style(cell)
    if first.tag == "mo" and role(first.text or "") == "binary" and rules.get("padding-left") != "0":
        first.attrib.update(lspace="0", rspace="0")
    elif first.tag == "mo" and rules.get("padding-left") != "0":
        first.set("lspace", "0")
    if last.tag == "mo" and role(last.text or "") == "relation" and rules.get("padding-right") == "0":
        last.set("rspace", "0.278em")


def _restyle(node: Element, rule: str) -> None:
    node.set("style", node.get("style", "") + rule)
