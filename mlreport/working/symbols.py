"""Names that set themselves: `theta_0`, `y_hat`, `J_train`, `z_1^(2)`. A name with other signs in it is LaTeX."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from mlreport.base.numbers import SUBSCRIPT, SUPERSCRIPT, Shown
from mlreport.maths.latex import text as label

__all__ = ["NAME", "derivative", "greek_letter", "indexed", "is_word", "label", "symbol"]

NAME = re.compile(r"([^\W\d_]+)(\d*)((?:_[^\W_]+)*)(?:\^(\(\w+\)|\w+))?")
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "dot": "\u0307", "vec": "\u20d7"}
SIGNS = {"prime": "′", "star": "∗"}
_LOWERED = SUBSCRIPT | str.maketrans("aehijklmnoprstuvx", "ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
_RAISED = SUPERSCRIPT | str.maketrans("()T", "⁽⁾ᵀ")


@lru_cache(maxsize=4096)
def symbol(name: str) -> Shown:
    match = NAME.fullmatch(name)
    if not match:
        return Shown(name, name)
    base, digits, rest, raised = match.groups("")
    parts = [*filter(None, [digits]), *rest.split("_")[1:]]
    lowered = [greek_letter(part) for part in parts if part not in ACCENTS and part not in SIGNS]
    text, tex = greek_letter(base), _upright_if_word(greek_letter(base))
    for accent in (part for part in parts if part in ACCENTS):
        text, tex = unicodedata.normalize("NFC", text + ACCENTS[accent]), rf"\{accent}{{{tex}}}"
    if lowered:
        between = "" if all(len(part) == 1 for part in lowered) else ","
        joined = between.join(lowered)
        short = all(part.isdigit() or (len(part) == 1 and ord(part) in _LOWERED) for part in lowered)
        text += joined.translate(_LOWERED) if short else f" {joined}"
        tex += f"_{{{between.join(map(_upright_if_word, lowered))}}}"
    signs = "".join(SIGNS[part] for part in parts if part in SIGNS)
    if raised or signs:
        text += signs + raised.translate(_RAISED)
        tex += "^{" + signs.replace("′", r"\prime ") + raised + "}"
    return Shown(text, tex)


def indexed(name: str, indices: Sequence[object]) -> str:
    """The name of one entry of a vector or matrix."""
    if not NAME.fullmatch(name):
        return f"{{{name}}}_{{{','.join(map(str, indices))}}}"
    base, caret, raised = name.partition("^")
    return "_".join([base, *map(str, indices)]) + caret + raised


def derivative(of: str, by: str) -> str:
    """The name of a partial derivative."""
    return rf"\partial {symbol(of).tex} / \partial {symbol(by).tex}"


def is_word(name: str) -> bool:
    """Whether a name is set as several letters, so that a product needs its sign."""
    return symbol(name).tex.startswith((r"\mathrm", r"\text"))


def greek_letter(word: str) -> str:
    """The Greek letter of this name, if there is one."""
    if not re.fullmatch("[A-Za-z]{2,}", word) or word.lower() in ("san", "sho"):  # these two are archaic
        return word
    case = "CAPITAL" if word[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {word.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return word


def _upright_if_word(part: str) -> str:
    if part.isdigit() or (len(part) == 1 and part < "\u0400"):
        return part
    return rf"\mathrm{{{part}}}" if part.isascii() else label(part)
