"""MathML for a page."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from mlreport.maths.tree import (
    PRIMES,
    RULES,
    SCRIPTED,
    SPANS,
    TOKENS,
    accent,
    break_after,
    content,
    core,
    em,
    gaps,
    role,
    style,
)

SHORT = 7  # ems: a formula this narrow is never broken
WIDE = 13  # ems: a piece wider than this may not fit a phone


@lru_cache(maxsize=4096)
def to_html(mathml: str) -> str:
    """Browsers do not break a `<math>`, so a long inline formula becomes several, between which a line may end."""
    root = fromstring(mathml)
    for node in list(root.iter()):
        _adapt(node)
    if root.get("display") == "block" or _width(root) <= SHORT:
        return _markup(root)
    return f'<span class="maths">{"<wbr>".join(map(_piece, _pieces(list(root))))}</span>'


def _adapt(node: Element) -> None:
    """Hand over to the stylesheet what browsers would set badly by themselves."""
    mark = accent(node)
    if mark and mark in RULES:
        node.tag, node.attrib = "mrow", {"class": "maths-overline" if node.tag == "mover" else "maths-underline"}
        del node[1]
    elif mark and node[1].get("stretchy") == "true":
        node[1].text = mark
    elif mark and mark not in SPANS and node[0].tag == "mi":
        slanted = len(content(node[0])) == 1 and not node[0].get("mathvariant") and content(node[0]) < "℀"
        node[1].set("class", "maths-accent" + " maths-slanted" * slanted)
        if node[1].text == "\u20d7":
            node[1].text = "→"
            node[1].set("class", "maths-vector")
    elif node.tag in ("msup", "msubsup"):
        for prime in node[-1].iter("mo"):
            if (prime.text or "?") in PRIMES:
                prime.set("class", "maths-prime")
    elif node.tag == "mi" and "\ufe01" in (node.text or ""):
        node.set("class", "maths-roundhand")
    elif node.tag == "mspace" and em(node.get("width")) < 0:
        node.attrib = {"style": f"margin-left:{node.get('width')}"}
    if colour := style(node).get("color"):
        # Drawn towards the colour of the text, so that it reads on a light page and on a dark one.
        node.set("style", f"color:{colour};color:color-mix(in oklab,{colour} var(--maths-tint,75%),currentColor)")


def _pieces(row: list[Element]) -> list[Element]:
    """Cut after relations and operators; inside brackets and after commas only where a piece would be too wide."""
    return [_math(part) for piece in _cut(row, False) for part in (_cut(piece, True) if _wide(piece) else [piece])]


def _cut(row: list[Element], anywhere: bool) -> list[list[Element]]:
    pieces: list[list[Element]] = [[]]
    depth = 0
    for node, following in zip(row, [*row[1:], None], strict=True):
        pieces[-1].append(node)
        kind = role(core(node).text or "") if core(node).tag == "mo" else ""
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        pause = (kind == "punctuation" and gaps(node)[1] > 0) or em(node.get("width")) >= 0.25
        if following is not None and (anywhere or not depth) and (break_after(node) or pause):
            pieces.append([])
    return pieces


def _math(row: list[Element]) -> Element:
    piece = Element("math")
    # A row that holds nothing but an operator would lose the room round it.
    piece.extend([*row, Element("mi")] if all(core(node).tag in ("mo", "mspace", "mtext") for node in row) else row)
    return piece


def _piece(piece: Element) -> str:
    return f'<span class="maths-wide" tabindex="0">{_markup(piece)}</span>' if _wide([piece]) else _markup(piece)


def _wide(row: list[Element]) -> bool:
    return sum(map(_width, row)) > WIDE


def _width(node: Element) -> float:
    """Roughly how wide a node is set, in ems."""
    if node.tag in TOKENS:
        letters = content(node)
        return 0.55 * (len(letters) + len(re.findall("[\u2e80-\uffef]", letters))) + sum(gaps(node))
    widths = [_width(child) for child in node]
    if node.tag in SCRIPTED:
        return widths[0] + 0.7 * max(widths[1:])
    if node.tag in ("mfrac", "mtable"):
        return max(widths, default=0)
    return sum(widths) + em(node.get("width")) + 0.8 * (node.tag in ("mtd", "msqrt", "mroot"))


def _markup(node: Element) -> str:
    return tostring(node, encoding="unicode", short_empty_elements=False)
