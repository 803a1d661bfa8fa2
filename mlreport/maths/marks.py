"""Hands over to the stylesheet `maths.css` what browsers would set badly by themselves.

Chromium loses pieces of a brace, arrow or accent that it stretches sideways, so those are drawn instead.
"""

from xml.etree.ElementTree import Element

from mlreport.maths.tree import PRIMES, RULES, SCRIPTED, accent, content, core, em, gaps, is_low, row_of, style, width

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
    elif node.tag == "mspace" and em(node.get("width")) < 0:
        node.attrib = {"style": f"margin-left:{node.get('width')}"}
    elif node.tag in ("msqrt", "mroot") and all(is_low(child, raised=False) for child in node):
        node.set("class", "maths-low")
    elif node.tag in ("math", "mrow", "mtd") and _is_one_operator(node):
        node.append(Element("mi"))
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
    arrow.set("stretchy", "false")
    if arrow.text in ARROWS:
        before, after = gaps(arrow)
        node.set("style", f"margin-inline:{before:g}em {after:g}em")
        length = max(1, *(0.7 * width(label) for label in node[1:]))
        node[0] = row_of([Element("mspace", width=f"{length:.2f}em", height="0.46em"), arrow])
        _draw(node[0], "across", ARROWS[arrow.text])


def _draw(node: Element, place: str, shape: str) -> None:
    node.tag, node.attrib = "mrow", {"class": f"maths-{place} maths-{shape}"}
    node[1].attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"}
