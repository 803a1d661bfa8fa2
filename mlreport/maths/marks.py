"""Hands over to the stylesheet `maths.css` what browsers would set badly by themselves.

Chromium loses pieces of a brace, arrow or accent that it stretches sideways. Such a mark keeps its MathML, which
Firefox sets well, and gains classes by which the stylesheet draws it in Chromium.
"""

from xml.etree.ElementTree import Element

from mlreport.maths.tree import (
    PRIMES,
    RULES,
    SCRIPTED,
    accent,
    content,
    core,
    em,
    gaps,
    is_large,
    is_low,
    row_of,
    stretches,
    style,
    width,
)

DRAWN = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u20d7": "right",
    "\u20d6": "left",
    "\u20e1": "both",
    **dict.fromkeys("⏞⏟", "brace"),
    **dict.fromkeys("⎴⎵⏜⏝", "bracket"),
    **dict.fromkeys(RULES, "rule"),
}
# The characters that browsers stretch, in place of combining ones.
SPACING = {"\u0302": "ˆ", "\u0303": "˜", "\u0305": "‾", "\u0332": "_", "\u20d7": "→", "\u20d6": "←", "\u20e1": "↔"}
ARROWS = {"→": "right", "←": "left", "↔": "both"}


def adapt(node: Element) -> None:
    if mark := accent(node):
        _accent(node, mark)
    elif node.tag in ("mover", "munder", "munderover") and node[0].get("stretchy") == "true":
        _arrow(node)
    elif node.tag in ("msup", "msubsup"):
        for prime in node[-1].iter("mo"):
            if (prime.text or "?") in PRIMES:
                prime.set("class", "maths-prime")
    elif node.tag == "mi" and "\ufe01" in (node.text or ""):
        node.text = content(node)
        node.set("class", "maths-roundhand")
    elif node.tag == "mi" and "\ufe00" in (node.text or ""):
        node.text = content(node)  # it selects the font's usual form, and would make a browser fetch more fonts
    elif node.tag == "mspace" and em(node.get("width")) < 0:
        node.attrib = {"style": f"margin-left:{node.get('width')}"}
    elif node.tag in ("msqrt", "mroot") and all(is_low(child, raised=False) for child in node):
        node.set("class", "maths-low")
    elif node.tag == "menclose":
        _enclose(node)
    elif node.tag == "mo" and node.text in ("⊙", "⊕", "⊗"):
        node.set("largeop", "false")  # Firefox takes these for the n-ary operators
    elif any(map(stretches, node)):
        # Firefox sizes brackets as if a bare sum or integral between them were small.
        node[:] = [row_of([child, Element("mi")]) if is_large(core(child)) else child for child in node]
    elif node.tag in ("math", "mrow", "mtd") and _is_one_operator(node):
        node.append(Element("mi"))
    if node.tag == "mtd" and len(node) > 1:
        node[:] = [row_of(node)]  # WebKit sets a cell's children as a row only if they are in one
    if node.tag in SCRIPTED and node[0].get("minsize"):
        node[0] = row_of([node[0], Element("mi")])  # or it would not grow
    if colour := style(node).get("color"):
        # Drawn towards the colour of the text, so that it reads on a light page and on a dark one.
        node.set("style", f"color:{colour};color:color-mix(in oklab,{colour} var(--maths-tint,75%),currentColor)")


def _is_one_operator(row: Element) -> bool:
    r"""MathML takes a row such as `\text{a} + \text{b}` for one operator, and moves the room to its ends."""
    tags = [core(node).tag for node in row if node.tag not in ("mtext", "mspace", "mphantom")]
    return tags == ["mo"] and "class" not in row.attrib


def _accent(node: Element, mark: str) -> None:
    base, sign = node
    if sign.get("stretchy") != "false" and mark in DRAWN:
        _draw(node, "over" if node.tag == "mover" else "under", DRAWN[mark])
    elif mark == "\u20d7":
        sign.text = "→"
        sign.set("class", "maths-vector")
    else:
        slanted = base.tag == "mi" and not base.get("mathvariant") and len(content(base)) == 1 and content(base) < "℀"
        sign.set("class", "maths-accent" + " maths-slanted" * slanted)


def _arrow(node: Element) -> None:
    """An arrow as long as its labels."""
    arrow = node[0]
    if arrow.text not in ARROWS:
        arrow.set("stretchy", "false")
        return
    before, after = gaps(arrow)
    node.set("style", f"margin-inline:{before:g}em {after:g}em")
    length = max(1, *(0.7 * width(label) for label in node[1:]))
    # A space is a box of a stated size in every browser, so the arrow is drawn on one.
    shaft = Element("mspace", {"class": f"maths-across maths-{ARROWS[arrow.text]}"}, width=f"{length:.2f}em")
    shaft.set("height", "0.46em")
    arrow.attrib = {"class": "maths-unseen", "stretchy": "false", "lspace": "0", "rspace": "0"}
    node[0] = row_of([shaft, arrow])


def _enclose(node: Element) -> None:
    """Chromium has no `menclose`, and the others would add their own lines to those of the stylesheet."""
    notation = node.get("notation", "")
    node[:] = [child for child in node if not child.get("class", "").startswith("menclose-")]
    strikes = [name for name in ("up", "down") if f"{name}diagonalstrike" in notation]
    node.tag, node.attrib = "mrow", {"class": " ".join(f"maths-{name}" for name in strikes) or "maths-box"}


def _draw(node: Element, place: str, shape: str) -> None:
    node.set("class", f"maths-{place} maths-{shape}")
    node[1].attrib.update(stretchy="true", lspace="0", rspace="0")
    node[1].text = SPACING.get(node[1].text or "", node[1].text)
