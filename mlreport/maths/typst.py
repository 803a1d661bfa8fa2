"""MathML as a Typst expression. The functions named `m-…` are in the template `pdf/maths.typ`."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from mlreport.maths.breaking import LINE, broken, opened, sides
from mlreport.maths.tree import (
    RULES,
    SCRIPTED,
    SPANS,
    accent,
    break_after,
    content,
    em,
    ends_word,
    gaps,
    is_stack,
    role,
    scripts,
    stretches,
    style,
    width,
    word_by_word,
)

TEXT_STYLES = {
    "b": "math.bold",
    "i": "math.italic",
    "em": "math.italic",
    "code": "math.mono",
    "math-core-sans-serif-font": "math.sans",
}
WIDE = 16  # ems
MANY_LINES = 12  # an alignment with more may run over pages
CELL_PADDING = {"left": "0.4em", "right": "0.4em", "bottom": "0em"}
_ESCAPES = {code: rf"\u{{{code:x}}}" for code in [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029]}
_ESCAPES |= {ord("\\"): r"\\", ord('"'): r"\""}


def literal(text: str) -> str:
    """A Typst string that holds exactly this text."""
    return f'"{text.translate(_ESCAPES)}"'


@lru_cache(maxsize=4096)
def to_typst(mathml: str) -> str:
    """The body of a `math.equation`, in code mode."""
    root = fromstring(mathml)
    if root.get("display") != "block":
        root[:] = opened(root, LINE - 3)
        _mark_wide(root)
    elif width(root) > LINE:
        root[:] = [broken(root)]
    if len(pairs := sides(root)) > MANY_LINES:
        lines = (f"{_row(list(left))};$&$.body;{_row(list(right))}" for left, right in pairs)
        return "{" + ";linebreak();".join(lines) + "}"
    return _row(word_by_word(root))


def _mark_wide(row: Element) -> None:
    """Find what a line cannot break inside and may be too wide for it, such as a long fraction."""
    for node in row:
        if node.tag == "mrow" and node.find("mtable") is None:
            _mark_wide(node)
        elif node.tag != "mtext" and width(node) > WIDE:
            node.set("class", "wide")


def _row(nodes: list[Element]) -> str:
    """Nodes side by side. All room is spelt out, so that it is the same as on the page."""
    parts = []
    for node in nodes:
        before, after = gaps(node)
        if kind := break_after(node) or ("binary" if ends_word(node) or _ends_item(node) else ""):
            parts.append(f'm-break({before:g}em,"{kind}",{_set(node)},{after:g}em)')
        else:
            parts += [f"h({before:g}em)"] * bool(before) + [_set(node)] + [f"h({after:g}em)"] * bool(after)
    return "{" + ";".join(parts) + "}" if len(parts) > 1 else parts[0] if parts else "[]"


def _ends_item(node: Element) -> bool:
    """Unlike TeX, break a list after a comma rather than let it run off the page."""
    return node.tag == "mo" and role(node.text or "") == "punctuation" and gaps(node)[1] > 0


def _set(node: Element) -> str:
    body = _bare(node)
    if node.tag != "mtable" and (size := _size(node)):
        body = f"math.{size}({body},cramped:false)"
    if colour := re.fullmatch("#[0-9A-Fa-f]{6}", style(node).get("color", "")):
        body = f'text(fill:rgb("{colour[0]}"),{body})'
    return f"m-fit({body})" if node.get("class") == "wide" else body


def _size(node: Element) -> str:
    by_level = {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", ""))
    return by_level or {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""), "")


def _bare(node: Element) -> str:
    match node.tag:
        case "mi":
            return _identifier(node)
        case "mn":
            return f"m-text({literal(node.text or '')})"
        case "mtext":
            return _text(node)
        case "mo":
            return _operator(node)
        case "mspace":
            return f"h({em(node.get('width')):g}em)"
        case "mfrac":
            return f"{'m-stack' if is_stack(node) else 'math.frac'}({_set(node[0])},{_set(node[1])})"
        case "msqrt":
            return f"math.sqrt({_row(list(node))})"
        case "mroot":
            return f"math.root({_set(node[1])},{_set(node[0])})"
        case "mphantom":
            return f"hide({_row(list(node))})"
        case "menclose":
            return _enclosed(node)
        case "mtable":
            return _table(node)
        case "mpadded":
            return _padded(node)
        case tag if tag in SCRIPTED:
            return _accented(node) if accent(node) else _scripted(node)
    if any(map(stretches, node)):
        return _fenced(node)
    return _row(list(node))


def _identifier(node: Element) -> str:
    letters = re.findall(".[\ufe00-\ufe0f\u0300-\u036f]*", node.text or "")
    if len(letters) == 1 and node.get("mathvariant") != "normal":
        return f"m-italic({literal(letters[0])})"
    if all(letter >= "℀" and letter[0].isalpha() for letter in letters):
        return "{" + ";".join(f"m-sign({literal(letter)})" for letter in letters) + "}" if letters else "[]"
    return f"{'m-sign' if len(letters) == 1 else 'm-text'}({literal(node.text or '')})"


def _text(node: Element) -> str:
    parts = [f"m-text({literal(node.text)})"] if node.text else []
    for child in node:
        parts.append(f"{TEXT_STYLES.get(child.get('class', child.tag), 'math.upright')}({_text(child)})")
        parts += [f"m-text({literal(child.tail)})"] if child.tail else []
    return "{" + ";".join(parts) + "}" if len(parts) > 1 else parts[0] if parts else "[]"


def _operator(node: Element) -> str:
    symbol = content(node).strip("\u2061\u2062\u2063")
    if not re.fullmatch(".[\u0300-\u036f\u20d0-\u20ff]*", symbol):
        return f"m-text({literal(symbol)})" if symbol else "[]"
    if node.get("minsize"):
        return f"m-big({literal(symbol)},{em(node.get('minsize')):g}em)"
    return f"{'m-large' if role(symbol) == 'large' else 'm-sign'}({literal(symbol)})"


def _fenced(node: Element) -> str:
    """A row between delimiters that grow to fit it."""
    parts = []
    for child in node:
        if stretches(child):
            before, after = gaps(child)
            parts.append(f"({literal(content(child).strip(chr(0x2063)))},{before:g}em,{after:g}em)")
        else:
            parts.append(_row([child]))
    return f"m-fenced({','.join(parts)})"


def _scripted(node: Element) -> str:
    base, below, above = scripts(node)
    body = _set(base)
    if base.get("stretchy") == "true" and role(base.text or "") == "relation":
        body = f"math.stretch({body})"
    if node.tag.startswith("ms"):
        body = f"math.scripts({body})"
    else:
        body = f"math.limits({body},inline:{'false' if base.get('movablelimits') == 'true' else 'true'})"
    slots = [f"b:{_set(below)}"] if below is not None else []
    if above is not None:
        slots.append(f"t:{_set(above)}")
    return f"m-attach({body},{','.join(slots)})"


def _accented(node: Element) -> str:
    mark, base, under = accent(node), _set(node[0]), node.tag == "munder"
    if mark in RULES:
        return f"math.{'underline' if under else 'overline'}({base})"
    if mark in SPANS:
        return f"math.{SPANS[mark]}({base})"
    if under:
        return f"m-attach(math.limits({base}),b:{_set(node[1])})"
    size = ",size:0%" if node[1].get("stretchy") == "false" else ""
    return f"math.accent({base},{literal(mark)}{size})"


def _enclosed(node: Element) -> str:
    body, notation = _row(list(node)), node.get("notation", "")
    if "strike" not in notation:
        return f"m-boxed({body})"
    up, down = "updiagonal" in notation, "downdiagonal" in notation
    return f"math.cancel({body},{'cross' if up else 'inverted'}:{str(down).lower()})"


def _padded(node: Element) -> str:
    """A phantom that keeps only its height, or only its width."""
    body = _row(list(node))
    return f"m-strut({body})" if node.get("width") == "0" else body


def _table(table: Element) -> str:
    if not len(table) or not len(table[0]):
        return "[]"
    size = _size(table) or "inline"
    rows = ["(" + "".join(_cell(cell) + "," for cell in row) + ")" for row in table]
    edges = style(table)
    across = [index for index, row in enumerate(table) if "border-top" in style(row[0])]
    across += [0] * ("border-top" in edges) + [len(table)] * ("border-bottom" in edges)
    down = [index + 1 for index, cell in enumerate(table[0]) if "border-right" in style(cell)]
    down += [0] * ("border-left" in edges)
    dashed = not any("solid" in part.get("style", "") for part in table.iter())
    rules = f"across:({''.join(f'{at},' for at in across)}),down:({''.join(f'{at},' for at in down)})"
    rules += f",dashed:{str(dashed).lower()}"
    return f'm-table("{size}",{",".join(rows)}{"," + rules if across or down else ""})'


def _cell(cell: Element) -> str:
    rules = style(cell)
    room = [em(rules.get(f"padding-{side}", usual)) for side, usual in CELL_PADDING.items()]
    side = rules["text-align"] if rules.get("text-align") in ("left", "right") else "center"
    return f"({_row(list(cell))},{side},{','.join(f'{length:g}em' for length in room)})"
