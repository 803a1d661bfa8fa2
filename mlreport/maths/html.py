"""MathML for a page."""

from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from mlreport.maths.breaking import LINE, SHORT_SIDE, clauses, opened, sides, total
from mlreport.maths.marks import adapt
from mlreport.maths.tree import break_after, core, em, ends_word, gaps, role, stretches, width

SHORT = 7  # ems: a formula this narrow is never broken
WIDE = 13  # ems: a piece wider than this may not fit a phone
PHONE = 18  # ems: a displayed formula wider than this is given places to break


@lru_cache(maxsize=4096)
def to_html(mathml: str) -> str:
    """Browsers do not break a `<math>`, so a long inline formula becomes several, between which a line may end."""
    root = fromstring(mathml)
    if root.get("display") == "block":
        return _displayed(root) if width(root) > PHONE else _markup(root)
    # A style that covers the whole formula, such as a colour, goes on each piece.
    whole = root[0] if len(root) == 1 and root[0].tag == "mrow" and root[0].attrib else root
    row = [part for node in opened(whole) for part in _opened(node)]
    pieces = _pieces(row) if width(root) > SHORT else [row]
    return "<wbr>".join(_piece(piece, whole.attrib) for piece in pieces)


def _displayed(root: Element) -> str:
    """A formula that stays on one line where there is room. Each line of an alignment wraps beside its left side."""
    pairs = sides(root)
    if not pairs:
        return _wrapping(opened(root))
    left_width = max(width(left) for left, _ in pairs)
    room = max(LINE - left_width, LINE / 2)
    cells = "".join(_wrapping(opened(left, LINE / 2)) + _wrapping(opened(right, room)) for left, right in pairs)
    return f'<span class="maths-aligned{" maths-long-side" * (left_width > SHORT_SIDE)}">{cells}</span>'


def _wrapping(row: list[Element]) -> str:
    """A line ends between clauses rather than between the terms of one."""
    parts = ("<wbr>".join(map(_term, clause)) for clause in clauses(row)) if row else ()
    classes = "maths-lines" + " maths-long" * (total(row) > LINE)
    return f'<span class="{classes}">' + "<wbr>".join(f"<span>{part}</span>" for part in parts) + "</span>"


def _term(row: list[Element]) -> str:
    term = Element("math", displaystyle="true")
    term.extend(row)
    return _markup(term)


def _opened(node: Element) -> list[Element]:
    """Brackets that grow hold their contents on one line, so round a wide sum they take a fixed size instead."""
    if node.tag != "mrow" or node.attrib or not _wide([node]) or node.find(".//mtable") is not None:
        return [node]
    for fence in filter(stretches, node):
        fence.attrib.update(minsize="1.6em", maxsize="1.6em")
    return [part for child in node for part in _opened(child)]


def _pieces(row: list[Element]) -> list[list[Element]]:
    """Cut after relations and operators; inside brackets and products only where a piece would be too wide."""
    return [part for piece in _cut(row, False) for part in (_cut(piece, True) if _wide(piece) else [piece])]


def _cut(row: list[Element], anywhere: bool) -> list[list[Element]]:
    pieces: list[list[Element]] = [[]]
    depth = 0
    for node, following in zip(row, [*row[1:], None], strict=True):
        pieces[-1].append(node)
        kind = role(core(node).text or "") if core(node).tag == "mo" else ""
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        pause = (kind == "punctuation" and gaps(node)[1] > 0) or em(node.get("width")) >= 0.25 or ends_word(node)
        bound = depth or core(node).text in ("×", "⋅", "÷")
        if following is not None and (anywhere or not bound) and (break_after(node) or pause):
            pieces.append([])
    return pieces


def _piece(row: list[Element], attributes: dict[str, str]) -> str:
    piece = Element("math", attributes)
    piece.extend(row)
    markup = f'<span class="maths-wide" tabindex="0">{_markup(piece)}</span>' if _wide(row) else _markup(piece)
    return f'<span class="maths">{markup}</span>'


def _wide(row: list[Element]) -> bool:
    return sum(map(width, row)) > WIDE


def _markup(root: Element) -> str:
    for node in list(root.iter()):
        adapt(node)
    return tostring(root, encoding="unicode", short_empty_elements=False)
