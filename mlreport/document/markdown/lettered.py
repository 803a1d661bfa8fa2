"""Lists that count in letters or Roman numerals: `a)`, `(a)`, `A.`, `i.`; and `(1)`.

An initial is not a list, so a list needs two items in sequence.
"""

import re
from functools import lru_cache
from typing import Any

from mlreport.document.markdown.rules import text_of

_ITEM = re.compile(
    r"(?:(\()([a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}|\d\d?)\)|([a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})([.)])) {1,4}(?=\S)"
)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_MOST = 39  # items


def numeral(count: int, first: str) -> str:
    """A count in the style that starts 1, a, A, i or I."""
    if first.isupper():
        return numeral(count, first.lower()).upper()
    if first == "a":
        return chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    return "x" * (count // 10) + _ROMAN_UNITS[count % 10] if first == "i" else str(count)


@lru_cache(maxsize=1024)
def _label(pattern: str, count: int) -> str:
    """`(a)` and 2 give `(b)`."""
    return re.sub(r"\w", lambda first: numeral(count, first[0]), pattern)


def _opens(state: Any, line: int, label: str) -> bool:
    return text_of(state, line).startswith(label + " ") and bool(_ITEM.match(text_of(state, line)))


def _sequence(state: Any, first: int, end: int) -> tuple[str, int] | None:
    """The pattern and the first count of the list that starts here, if one does."""
    match = _ITEM.match(text_of(state, first))
    if not match or state.is_code_block(first):
        return None
    for style in "aiAI1":
        pattern = f"({style})" if match[1] else style + match[4]
        start = next((n for n in range(1, _MOST) if _label(pattern, n) == match[0].rstrip()), 0)
        for line in range(first + 1, end if start else 0):
            if state.isEmpty(line) or state.sCount[line] > state.sCount[first]:
                continue
            if state.sCount[line] == state.sCount[first] and _opens(state, line, _label(pattern, start + 1)):
                return pattern, start
            if state.isEmpty(line - 1) or _ITEM.match(text_of(state, line)):
                break
    return None


def lettered_list(state: Any, line: int, end: int, silent: bool) -> bool:
    awaited: list[str] = state.env.setdefault("next_items", [])  # of the lists that are open
    if silent and state.sCount[line] < state.blkIndent and any(_opens(state, line, label) for label in awaited):
        return True
    sequence = _sequence(state, line, end)
    if silent or not sequence:
        return bool(sequence)
    (pattern, count), indent = sequence, state.sCount[line]
    token = state.push("ordered_list_open", "ol", 1)
    token.map, token.attrs, token.meta = [line, line + 1], {"start": count}, {"attrs": {"pattern": pattern}}
    while line < end and state.sCount[line] == indent and _opens(state, line, _label(pattern, count)):
        count += 1
        awaited.append(_label(pattern, count))
        _item(state, line, end)
        awaited.pop()
        line = state.skipEmptyLines(state.line)
    state.push("ordered_list_close", "ol", -1)
    return True


def _item(state: Any, line: int, end: int) -> None:
    written = text_of(state, line)
    width = len(written) - len(written.split(" ", 1)[1].lstrip(" "))
    outer = state.blkIndent, state.tShift[line], state.sCount[line]
    state.tShift[line] += width
    state.blkIndent = state.sCount[line] = outer[2] + min(width, 4)
    state.push("list_item_open", "li", 1).map = [line, line + 1]
    state.md.block.tokenize(state, line, end)
    state.push("list_item_close", "li", -1)
    state.blkIndent, state.tShift[line], state.sCount[line] = outer
