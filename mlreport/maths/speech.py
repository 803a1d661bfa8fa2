"""A formula as it is read aloud, and as a line of plain text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from mlreport.maths.tree import (
    PRIMES,
    RULES,
    SCRIPTED,
    SPANS,
    TOKENS,
    accent,
    content,
    em,
    gaps,
    is_large,
    is_stack,
    role,
    row_of,
    scripts,
)

INVISIBLE = "\u2061\u2062\u2063"
SEPARATORS = ("binary", "relation", "punctuation")
ALPHABETS = ("bold", "script", "double-struck", "fraktur")
RAISED = dict(zip("0123456789+−=()niT⊤⊺∗∘†" + PRIMES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵀᵀ*°†" + PRIMES, strict=True))
LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))


def spoken(mathml: str, words: Mapping[str, str]) -> str:
    """Alt text, in the words of the template `speech.yaml`."""
    voice = _Voice(words)
    said = re.sub(r"( ?,)+", ",", " ".join(voice.read(_parsed(mathml)).split())).rstrip(",")
    return said or voice.say("empty") or "?"


@lru_cache(maxsize=4096)
def plain(mathml: str) -> str:
    """Compact Unicode: θ₁, x², a/b."""
    return unicodedata.normalize("NFC", " ".join(_linear(_parsed(mathml)).split()))


@lru_cache(maxsize=512)
def _parsed(mathml: str) -> Element:
    return fromstring(mathml)


class _Voice:
    def __init__(self, words: Mapping[str, str]) -> None:
        self.words = words

    def say(self, phrase: str, **slots: object) -> str:
        """A phrase with its slots filled. One that a course has left out is read as its name and its parts."""
        wording = self.words.get(phrase, " ".join([phrase, *(f"{{{slot}}}" for slot in slots)]))
        return re.sub(r"\{(\w+)\}", lambda slot: str(slots.get(slot[1], slot[0])), wording) if slots else wording

    def read(self, node: Element) -> str:
        match node.tag:
            case "mtext" | "mn":
                return content(node)
            case "mi" | "mo":
                return self._symbol(content(node).strip(INVISIBLE))
            case "mphantom":
                return ""
            case "mfrac":
                simple = all(part.tag in TOKENS for part in node)
                phrase = "choose" if is_stack(node) else "short fraction" if simple else "fraction"
                return self.say(phrase, top=self.read(node[0]), bottom=self.read(node[1]))
            case "msqrt":
                simple = len(node) == 1 and node[0].tag in TOKENS
                return self.say("short square root" if simple else "square root", body=self._row(node))
            case "mroot":
                return self.say("root", body=self.read(node[0]), index=self.read(node[1]))
            case "menclose" if "strike" in node.get("notation", ""):
                return self.say("crossed out", body=self._row(node))
            case "mtable":
                return self._table(node)
            case tag if tag in SCRIPTED:
                return self._scripted(node)
        return self._row(node)

    def _row(self, nodes: Iterable[Element]) -> str:
        return " ".join(map(self.read, nodes))

    def _symbol(self, symbol: str) -> str:
        if not symbol or symbol in self.words:
            return self.words.get(symbol, "")
        bare = unicodedata.normalize("NFKC", symbol)
        if bare == symbol:
            return symbol
        said = " ".join(self.words.get(letter, letter) for letter in bare) if bare.isalpha() else bare
        name = unicodedata.name(symbol[0], "").lower()
        for alphabet in ALPHABETS:
            said = self.say(alphabet, letter=said) if alphabet in name else said
        return said

    def _scripted(self, node: Element) -> str:
        base, below, above = scripts(node)
        said = self.read(base)
        if mark := accent(node):
            name = "underline" if node.tag == "munder" else "overline"
            return said if mark in SPANS else self.say(name if mark in RULES else f"accent {mark}", base=said)
        lower, upper = ("" if script is None else self.read(script).strip() for script in (below, above))
        if is_large(base):
            phrase = "from to" if lower and upper else "over" if lower else "up to"
            return self.say(phrase, base=said, lower=lower, upper=upper)
        if node.tag.startswith(("munder", "mover")):
            for phrase, label in (("below", lower), ("above", upper)):
                if label:
                    phrase = "labelled" if accent(base) else "over" if base.tag == "mi" and label is lower else phrase
                    said = self.say(phrase, base=said, lower=label, label=label)
            return said
        if below is not None:
            said = self.say("sub" if _is_short(below) else "long sub", base=said, script=lower)
        if above is None:
            return said
        if (special := f"power {content(above).strip()}") in self.words and above.tag != "mfrac":
            return self.say(special, base=said)
        if re.fullmatch(r"\(\w+\)", content(above)):
            return self.say("index", base=said, script=self._row(above[1:-1]) or upper)
        return self.say("power" if _is_short(above) else "long power", base=said, script=upper)

    def _table(self, table: Element) -> str:
        lines = table.get("displaystyle") == "true" or table.get("scriptlevel") == "1"
        rows = [(" " if lines else ", ").join(filter(str.strip, map(self._row, row))) for row in table]
        if lines:
            return f" {self.say('next line')} ".join(rows)
        body = " ".join(self.say("row", number=number, cells=cells) for number, cells in enumerate(rows, 1))
        return self.say("table", rows=len(table), columns=len(table[0]), body=body)


def _is_short(script: Element) -> bool:
    """Whether a listener can tell where a script ends without being told."""
    return script.tag in TOKENS or (len(script) <= 2 and all(part.tag in TOKENS for part in script))


def _linear(node: Element) -> str:
    match node.tag:
        case "mi" | "mn" | "mo":
            letters = (unicodedata.normalize("NFKC", one) if one > "\uffff" else one for one in content(node))
            return "".join(letters).strip(INVISIBLE)
        case "mtext":
            return content(node)
        case "mspace":
            return " " * (em(node.get("width")) > 0)
        case "mphantom":
            return ""
        case "mfrac":
            return f"{_linear(node[0])}; {_linear(node[1])}" if is_stack(node) else "/".join(map(_bracketed, node))
        case "msqrt":
            return "√" + _bracketed(node[0] if len(node) == 1 else row_of(node))
        case "mroot":
            return _script(node[1], RAISED, "^") + "√" + _bracketed(node[0])
        case "mtable":
            has_decimal_comma = any("," in content(number) for number in node.iter("mn"))
            between = " " if node.get("displaystyle") == "true" or has_decimal_comma else ", "
            return "; ".join(between.join(_line(cell).strip() for cell in row if len(cell)) for row in node)
        case tag if tag in SCRIPTED:
            base, below, above = scripts(node)
            if mark := accent(node):
                return _linear(base) + ("" if mark in SPANS else "\u0304" if mark in RULES else mark)
            return _linear(base) + _script(below, LOWERED, "_") + _script(above, RAISED, "^")
    return _line(node)


def _line(row: Element) -> str:
    parts = []
    for index, node in enumerate(row):
        before, after = gaps(node)
        part = _linear(node)
        if node.tag == "mfrac" and not is_stack(node) and _has_factor(row, index):
            part = f"({part})"
        parts.append(" " * (before > 0.2 or (before > 0 and not part)) + part + " " * (after > 0))
    return "".join(parts)


def _has_factor(row: Element, index: int) -> bool:
    """Whether something multiplies a fraction, so that 1/2x would mislead."""
    sides = [(node, "open") for node in row[max(index - 1, 0) : index]] + [
        (node, "close") for node in row[index + 1 : index + 2]
    ]
    return any(
        node.tag != "mtext" and (node.tag != "mo" or role(content(node)) not in (edge, *SEPARATORS))
        for node, edge in sides
    )


def _bracketed(node: Element) -> str:
    line = _linear(node).strip()
    whole = node.tag in (*TOKENS, *SCRIPTED) or re.fullmatch(r"∂?[^\W\d][₀-₉²³]*|[\d.,]+|\([^()]*\)", line)
    return line if whole else f"({line})"


def _script(node: Element | None, small: dict[str, str], mark: str) -> str:
    line = "" if node is None else _linear(node).strip()
    if all(letter in small for letter in line):
        return "".join(small[letter] for letter in line)
    return mark + (line if line.isalnum() or len(line) == 1 else f"({line})")
