"""Questions that every reader of a formula's MathML asks of it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

TOKENS = {"mi", "mn", "mo", "mtext"}
SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
PRIMES = "′″‴⁗"
BINARY = "+−±∓×÷⋅·∗∘∙∖∧∨∩∪⊎⊓⊔⊕⊖⊗⊘⊙⊞⊟⊠⊡⊻⊼⊽⋆⋄⋎⋏⋒⋓∔"
RULES = "\u0332\u0305‾_"
SPANS = {
    "⏞": "overbrace",
    "⏟": "underbrace",
    "⎴": "overbracket",
    "⎵": "underbracket",
    "⏜": "overparen",
    "⏝": "underparen",
}
COMBINING = str.maketrans(
    "ˆ^˜~¯˙¨ˇ˘´`˚→←↔⇀↼",
    "\u0302\u0302\u0303\u0303\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7\u20d6\u20e1\u20d1\u20d0",
)
LARGE = "∑∏∐⋀⋁⋂⋃⨀⨁⨂⨄⨆∫∬∭⨌∮∯∰"
# Narrow and broad characters, and by how many ems each differs from a usual one.
UNUSUAL_WIDTHS = (
    (re.compile(r"[ .,:;|()\[\]ijlt]"), -0.2),
    (re.compile("[A-Zmw+−×=≈<>≤≥←→∑∏]"), 0.22),
)


@lru_cache(maxsize=256)
def role(symbol: str) -> str:
    """What an operator is to TeX: `open`, `close`, `punctuation`, `large`, `binary`, `relation` or `ordinary`."""
    first = symbol[:1] or "|"
    for name, symbols in (("punctuation", ",;"), ("large", LARGE), ("binary", BINARY), ("ordinary", "|~¬∀∃∄∇∂⋮⋯⋱⊤√∞")):
        if first in symbols:
            return name
    if first == ":" or "←" <= first <= "⇿":
        return "relation"
    return {"Ps": "open", "Pe": "close", "Sm": "relation"}.get(unicodedata.category(first), "ordinary")


def row_of(nodes: Iterable[Element]) -> Element:
    row = Element("mrow")
    row.extend(nodes)
    return row


def core(node: Element) -> Element:
    """What carries a node's scripts and limits, or else the node."""
    while node.tag in SCRIPTED:
        node = node[0]
    return node


@lru_cache(maxsize=256)
def em(length: str | None) -> float:
    """A length in ems."""
    units = {"em": 1, "ex": 0.43, "pt": 0.1, "mm": 0.285, "cm": 2.85, "in": 7.2, "rem": 1}
    number = (length or "0").rstrip("abcdefghijklmnopqrstuvwxyz%")
    return round(float(number or 0) * units.get((length or "")[len(number) :], 0), 3)


def gaps(node: Element) -> tuple[float, float]:
    """The room before and after a node of a row, in ems."""
    operator = core(node)
    return (em(operator.get("lspace")), em(operator.get("rspace"))) if operator.tag == "mo" else (0, 0)


def break_after(node: Element) -> str:
    """`relation` or `binary` if a line may end with this node, as in TeX; otherwise empty."""
    kind = role(core(node).text or "")
    return kind if kind in ("relation", "binary") and gaps(node)[1] > 0 else ""


def stretches(node: Element) -> bool:
    """Whether a node is a delimiter that grows with the row it is in."""
    return node.tag == "mo" and node.get("stretchy") == "true" and not node.get("minsize")


def is_low(node: Element, raised: bool) -> bool:
    """Whether a node fits between ordinary brackets. Superscripts count as fitting if `raised`."""
    allowed = {*TOKENS, "mrow", "mspace", "msub", *(("msup", "msubsup") if raised else ())}
    return not any(
        (part.tag not in allowed and accent(part) in ("", *SPANS)) or part.get("minsize") or is_large(part)
        for part in node.iter()
    )


def is_large(node: Element) -> bool:
    return node.tag == "mo" and role(node.text or "") == "large"


def is_stack(fraction: Element) -> bool:
    """Whether a fraction has no bar, as in a binomial coefficient."""
    return "linethickness" in fraction.attrib and not em(fraction.get("linethickness"))


def style(node: Element) -> dict[str, str]:
    pairs = (rule.partition(":") for rule in node.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def scripts(node: Element) -> tuple[Element, Element | None, Element | None]:
    """The base, and what is set below and above it."""
    below = None if node.tag in ("msup", "mover") else node[1]
    above = None if node.tag in ("msub", "munder") else node[-1]
    return node[0], below, above


def accent(node: Element) -> str:
    """The accent, bar or brace that this node puts on its base, if any. An accent is a combining character."""
    marked = node.get("accent") == "true" or node.get("accentunder") == "true"
    return (node[1].text or "").translate(COMBINING) if marked and node[1].tag == "mo" else ""


def content(node: Element) -> str:
    """All the characters in a node, less the selectors that pick a style of script letter."""
    return "".join(node.itertext()).replace("\ufe00", "").replace("\ufe01", "").replace("\xa0", " ")


def width(node: Element) -> float:
    """Roughly how wide a node is set, in ems."""
    if node.tag in TOKENS:
        return letters_width(content(node)) + sum(gaps(node))
    if node.tag == "mtable":
        return sum(column_widths(node))
    widths = [width(child) for child in node]
    if node.tag in ("munder", "mover", "munderover"):
        return max(widths[0], 0.7 * max(widths[1:]))
    if node.tag in SCRIPTED:
        return widths[0] + 0.7 * max(widths[1:])
    if node.tag == "mfrac":
        return max(widths, default=0)
    return sum(widths) + em(node.get("width")) + 0.8 * (node.tag in ("mtd", "msqrt", "mroot"))


@lru_cache(maxsize=4096)
def letters_width(letters: str) -> float:
    """Roughly how wide some text is set, in ems."""
    extras = (extra * len(pattern.findall(letters)) for pattern, extra in UNUSUAL_WIDTHS)
    return 0.52 * len(letters) + (sum(extras) + 0.5 * sum(map(is_full_width, letters)))


def is_full_width(letter: str) -> bool:
    """As in Chinese, Japanese and Korean. A regular expression for so wide a range is slow to compile."""
    return "\u2e80" <= letter <= "\uffef"


def column_widths(table: Element) -> list[float]:
    return [max(map(width, column)) for column in zip(*table, strict=False)]


def word_by_word(row: Element) -> list[Element]:
    """A row with its long pieces of text cut into words, between which a line may end."""
    nodes = []
    for node in row:
        if node.tag != "mtext" or len(node) or width(node) < 8:
            nodes.append(node)
            continue
        for word in re.findall(r"[^ \xa0]+[ \xa0]*|[ \xa0]+", node.text or ""):
            nodes.append(Element("mtext", node.attrib))
            nodes[-1].text = word.replace(" ", "\xa0")
    return nodes


def ends_word(node: Element) -> bool:
    return node.tag == "mtext" and content(node).endswith(" ")
