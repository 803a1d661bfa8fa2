"""Reads the formulas of a worked problem as a student with a calculator would, and finds those that are false."""

import re
from itertools import pairwise
from xml.etree.ElementTree import fromstring

import mpmath as mp

from mlreport.maths.speech import plain

mp.mp.dps = 60
FUNCTIONS = {
    "ln": mp.ln,
    "log2": lambda x: mp.log(x, 2),
    "log10": mp.log10,
    "exp": mp.exp,
    "sin": mp.sin,
    "cos": mp.cos,
    "tanh": mp.tanh,
    "σ": mp.sigmoid,
    "Φ": mp.ncdf,
    "max": lambda *xs: max(xs),
    "min": lambda *xs: min(xs),
    "sign": mp.sign,
    "step": lambda x: mp.mpf(x > 0),
    "argmax": lambda *xs: mp.mpf(xs.index(max(xs)) + 1),
    "argmin": lambda *xs: mp.mpf(xs.index(min(xs)) + 1),
}
BRACKETS = {"(": (")", mp.mpf), "[": ("]", mp.mpf), "⌊": ("⌋", mp.floor), "⌈": ("⌉", mp.ceil), "|": ("|", abs)}
SEPARATORS = ("=", "≈", "←", "<", ">", "≤", "≥", "≠", ",", ";", "break")


class Symbolic(Exception):
    """The side has more in it than numbers."""


def tokens(element):
    tag, text, inner = element.tag, (element.text or "").strip(), list(element)
    if tag == "mn" and re.fullmatch(r"\d+(\.\d+)?\.?", text):
        return [("number", text.rstrip("."))]
    if tag == "mspace":
        return ["break"] * (float(re.match(r"-?[\d.]*", element.get("width", "0"))[0] or 0) >= 1)
    if tag in ("mo", "mi", "mn", "mtext"):
        return [] if text in ("", "\u2061", "\u2062", ".") else ["break"] if tag == "mtext" and text != "%" else [text]
    if tag == "msup":
        return [*tokens(inner[0]), "^", ("group", tokens(inner[1]))]
    if tag == "msub":
        return ["".join(element.itertext()) if "".join(inner[0].itertext()) == "log" else "symbol"]
    if tag == "mfrac":
        return [("choose" if element.get("linethickness", "1")[0] == "0" else "fraction", *map(tokens, inner))]
    found = [token for child in inner for token in tokens(child)]
    if tag == "msqrt":
        return [("root", found)]
    return found if tag in ("math", "mrow", "mstyle", "mpadded") else ["symbol"]


class Calculator:
    def __init__(self, side):
        self.left = list(side)

    def value(self):
        value = self.sum()
        if self.left:
            raise Symbolic
        return value

    def take(self, *wanted):
        return self.left.pop(0) if self.left and self.left[0] in wanted else None

    def sum(self):
        total = -self.product() if self.take("+", "−") == "−" else self.product()
        while sign := self.take("+", "−"):
            total += self.product() * (1 if sign == "+" else -1)
        return total

    def product(self):
        value = self.power()
        while self.left and (sign := self.take("×", "⋅", "·", "/", "÷") or self.starts_factor()):
            value = value / self.power() if sign in ("/", "÷") else value * self.power()
        return value

    def starts_factor(self):
        return isinstance(self.left[0], tuple) or self.left[0] in (*FUNCTIONS, "(", "[", "⌊", "⌈", "π", "e")

    def power(self):
        value = self.atom()
        while sign := self.take("^", "!", "%"):
            value = value ** self.atom() if sign == "^" else mp.factorial(value) if sign == "!" else value / 100
        return value

    def atom(self):
        token = self.left.pop(0) if self.left else ""
        if isinstance(token, tuple):
            if token[0] == "number":
                return mp.mpf(token[1])
            parts = [Calculator(part).value() for part in token[1:]]
            return {"group": mp.mpf, "root": mp.sqrt, "fraction": mp.fdiv, "choose": mp.binomial}[token[0]](*parts)
        if token in FUNCTIONS:
            return FUNCTIONS[token](*(self.arguments(")") if self.take("(") else [self.power()]))
        if token in BRACKETS and len(inside := self.arguments(BRACKETS[token][0])) == 1:
            return BRACKETS[token][1](inside[0])
        if token in ("π", "e"):
            return +(mp.pi if token == "π" else mp.e)
        raise Symbolic

    def arguments(self, closing):
        values = [self.sum()]
        while self.take(","):
            values.append(self.sum())
        if not self.take(closing):
            raise Symbolic
        return values


def sides(mathml):
    """The formula cut at each relation or comma outside brackets, as the sign before each part and its tokens."""
    parts, depth = [("", [])], 0
    for token in tokens(fromstring(mathml)):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token in SEPARATORS and not depth:
            parts.append((token, []))
        else:
            parts[-1][1].append(token)
    return parts


def half_of_last_digit(side):
    """For a side that is one number, such as −0.25, 33.3% or 1.2 × 10⁻⁵."""
    first, *rest = side[side[0] == "−" :]
    if first[0] == "number" and (rest in ([], ["%"]) or (rest[:3] == ["×", ("number", "10"), "^"] and len(rest) == 4)):
        return Calculator([("number", "0." + "0" * len(first[1].partition(".")[2]) + "5"), *rest]).value()
    return None


def links(mathml):
    """For each = or ≈ that has only numbers on both sides, whether it is true."""
    for (_, left), (sign, right) in pairwise(sides(mathml)):
        if sign not in ("=", "≈") or not any(isinstance(token, tuple) for token in left):
            continue
        try:
            one, other = Calculator(left).value(), Calculator(right).value()
        except Symbolic:
            continue
        except ZeroDivisionError:
            yield False
            continue
        size = max(abs(one), abs(other))
        if not mp.isfinite(size):
            yield False
        elif sign == "=":
            yield abs(one - other) <= max(size * 1e-30, 1e-50 if not other else 0)
        else:
            yield abs(one - other) <= (half_of_last_digit(right) or size * 0.01) * 1.011


def false_equations(tree):
    formulas = [node.text for node in tree.walk() if node.kind in ("maths", "formula")]
    cells = [cell.words().strip() for cell in tree.find("cell")]
    return [plain(one) for one in formulas if not all(links(one))] + [cell for cell in cells if cell.startswith("≈")]


def checked_equations(tree):
    return sum(len(list(links(node.text))) for node in tree.walk() if node.kind in ("maths", "formula"))
