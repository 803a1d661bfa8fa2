"""LaTeX for languages with a decimal comma: 0,5 with no space in it, and semicolons between numbers."""

import re

_LEFT_ALONE = r"\\text\{(?:[^{}]|\{\d+\})*\}|\\[,;]|[\d.]+(?:em|ex|pt|mu|mm|cm)\b|[_^]\{[\w, ]*\}(?!,)"
_SCRIPT = r"[_^](?:\{[\w, ]*\}|\w)"
_SPACE = r"(?=\s|\\[ ,;q])"
_NUMBER_FOLLOWS = r"(?=(?:[\s{+−-]|\\[ ,;]|\\q?quad)*(?:\d|\\d?frac|\\sqrt))"
_PIECE = re.compile(
    rf"{_LEFT_ALONE}|{_SCRIPT}|(?<=\d)(?P<point>\.)(?=\d)"
    rf"|(?P<number>\d(?:\\%|[\s}}])*),{_SPACE}|(?P<comma>,){_SPACE}{_NUMBER_FOLLOWS}"
)
_VALUE = r"\\val\s*\{[^{}]*\}"
_BESIDE_VALUE = re.compile(rf"{_LEFT_ALONE}|[_^]\{{(?:{_VALUE}|[^{{}}])*\}}|({_VALUE}\s*),|(,)(?=\s*{_VALUE})")


def with_commas(latex: str) -> str:
    """A formula that mlreport wrote. Text, lengths and indices stay as they are, as do commas between symbols."""

    def changed(piece: re.Match[str]) -> str:
        if piece["point"]:
            return "{,}"
        return (piece["number"] or "") + ";" if piece["number"] or piece["comma"] else piece[0]

    return _PIECE.sub(changed, latex)


def with_semicolons(latex: str) -> str:
    r"""A formula that an author wrote, in which only the commas beside a `\val` change."""
    return _BESIDE_VALUE.sub(lambda piece: (piece[1] or "") + ";" if piece[1] or piece[2] else piece[0], latex)
