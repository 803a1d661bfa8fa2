"""How a quoted value is shown, and the filters that guides and kinds' templates share."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

from jinja2 import Undefined

from mlreport.base.faults import Fault
from mlreport.base.language import ENGLISH, has_comma, list_separator, plural_form, with_mark
from mlreport.base.numbers import SUBSCRIPT, SUPERSCRIPT, Shown, Style, Typed, show
from mlreport.document.tree import Node
from mlreport.maths.commas import with_commas
from mlreport.maths.latex import text as latex_text
from mlreport.working import lines
from mlreport.working.printing import show_term
from mlreport.working.symbols import symbol
from mlreport.working.term import Term, as_term, is_array, value_of

SHORT_LIST, LONGEST_LIST = 20, 200
MATRIX_ROWS, MATRIX_WIDTH = 12, 56  # the most that an abridged matrix shows; its width is in characters
RELATIONS = ("<", "≤", "=", "≠", "≈", "≥", ">")
_DECIMAL = re.compile(r"[+−-]?\d+\.\d+")


@dataclass
class Display:
    words: Mapping[str, str]
    style: Style
    language: str = ENGLISH  # of the sentences round the values, for their plurals

    def show(self, value: Any, places: int | None = None, style: Style | None = None) -> Shown:
        if isinstance(value, Undefined):
            value._fail_with_undefined_error()
        if isinstance(value, Shown):
            return self._marked(value)
        if isinstance(value, Term):
            return self._marked(show_term(value, style or self.style, places))
        if hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or isinstance(value, bool):
            value = self.words[{None: "undefined", True: "yes", False: "no"}[value]]
        if isinstance(value, str):
            value = with_mark(value, self.words) if _DECIMAL.fullmatch(value) else value  # a label such as 2.5
            return Shown(value, latex_text(value))
        if isinstance(value, int | float | Fraction):
            return self._marked(show(value, style or self.style, places))
        if isinstance(value, list | tuple) and len(value) <= LONGEST_LIST:
            items = [self.show(item, places, style) for item in value]
            between = ", " if all(isinstance(item, str) for item in value) else list_separator(self.words)
            text, tex = between.join(item.text for item in items), between.join(item.tex for item in items)
            tex = f"({tex})" if len(text) > SHORT_LIST else f"{{({tex})}}"  # braces keep it on one line
            return Shown(f"({text})", tex, all(item.exact for item in items))
        if isinstance(value, dict):
            raise Fault("this is a group of values, not one", f"choose among {', '.join(f'`{key}`' for key in value)}")
        raise Fault("this cannot be shown here", f"quote a number, a text or a list of up to {LONGEST_LIST}")

    def _marked(self, shown: Shown) -> Shown:
        """With the language's decimal mark. A point among words may be part of a name."""
        if not has_comma(self.words):
            return shown
        text = (
            shown.text
            if any(map(str.isalpha, shown.text)) or "\\text" in shown.tex
            else with_mark(shown.text, self.words)
        )
        return replace(shown, text=text, tex=with_commas(shown.tex))

    def filters(self) -> dict[str, Callable[..., Any]]:
        names = "places digits fraction percent signed factor eq about plural ask"
        names += " matrix products linear symbol indexed sub sup worked rule substituted name in_full distinct noun"
        return {name: getattr(self, name) for name in names.split()} | {"round": self.places, "given": lambda one: one}

    def worked(self, term: Any, rule: bool = True, percent: bool = False) -> Shown:
        """For a formula: the symbol, the rule, the rule with the numbers in, and the result."""
        line = lines.line(self._term(term), self.style, rule, self.percent(term) if percent else None)
        return Shown(self.show(term).text, line.tex, line.exact)

    def rule(self, term: Any) -> Shown:
        """For a formula: only the rule."""
        return Shown(self.show(term).text, lines.rule(self._term(term), self.style))

    def substituted(self, term: Any) -> Shown:
        """For a formula: only the rule with the numbers in."""
        side = lines.numbers(self._term(term), self.style)
        return Shown(self.show(term).text, side.tex, side.exact)

    def name(self, term: Any) -> Shown:
        """A term's symbol; or a name such as `y_hat`, set as one."""
        return symbol(term if isinstance(term, str) else self._term(term).symbol)

    def _term(self, value: Any) -> Term:
        if not isinstance(value, Term | int | float | Fraction):
            self.show(value)
            raise Fault("only one number has a line of working", "pick one, or use `working(…)` for several")
        return as_term(value)

    def in_full(self, value: Any) -> Shown:
        """An exact number with all its digits, as a threshold or a coordinate needs."""
        return self.show(as_typed(value_of(value)))

    def distinct(self, values: Iterable[Any]) -> list[Shown]:
        """The numbers with enough digits that those which differ do not print alike."""
        values = list(values)
        for digits in range(self.style.digits, 20):
            shown = [self.show(value, style=replace(self.style, digits=digits)) for value in values]
            if len({one.text for one in shown}) >= len(set(values)):
                break
        return shown

    def places(self, value: Any, count: int = 0) -> Shown:
        """Exactly this many decimal places."""
        return self.show(value, min(max(int(count), 0), 15))

    def digits(self, value: Any, count: int = 0) -> Shown:
        """A decimal, rounded to this many significant digits."""
        return self.show(
            _floats(value_of(value)), style=Style("decimals", min(max(int(count or self.style.digits), 1), 12))
        )

    def fraction(self, value: Any) -> Shown:
        return self.show(value, style=Style("fractions", self.style.digits))

    def percent(self, value: Any, places: int | None = None) -> Shown:
        if value is None:
            return self.show(None)
        value = value_of(value)
        if not isinstance(value, int | float | Fraction):
            self.show(value)
            raise Fault("only a number can be shown as a percentage", "remove `percent`, or put it first")
        share = float(f"{value * 100:.12g}") if isinstance(value, float) else value * 100
        if places is None and share == round(share):
            places = 0
        elif places is None:  # enough to keep it from reading as all or nothing
            places = next((n for n in range(1, 6) if round(share, n) not in (0, 100)), 1)
        shown = self.places(share, places)
        return Shown(shown.text + "%", shown.tex + r"\%", shown.exact)

    def signed(self, value: Any) -> Shown:
        shown = self.show(value)
        plus = "+" if shown.text[0] != "−" and shown.text.strip("0.,%") else ""
        return Shown(plus + shown.text, plus + shown.tex, shown.exact)

    def factor(self, value: Any, power: int | None = None) -> Shown:
        """In brackets if it is negative, as it must be after + − or ×. With `power`, raised to that."""
        shown = self.show(value)
        text, tex = shown.text, shown.tex
        if text.startswith("−") or "×" in text or (power is not None and "/" in text):
            text, tex = f"({text})", rf"\left({tex}\right)" if "frac" in tex else f"({tex})"
        if power is not None:
            text, tex = text + self.sup(power), f"{tex}^{{{power}}}"
        return Shown(text, tex, shown.exact)

    def eq(self, value: Any, *operands: Any) -> Shown:
        """`= 0.5`; or `≈ 0.333` if the value was rounded, or any operand that is shown to its left."""
        shown = self.show(value)
        exact = shown.exact and all(self.show(operand).exact for operand in operands)
        sign, tex = ("=", "=") if exact else ("≈", r"\approx")
        return Shown(f"{sign}\u00a0{shown.text}", f"{tex} {shown.tex}", exact)

    def about(self, value: Any) -> Shown:
        """With ≈ in front if it was rounded: for exact work, where a reader would take it to be exact."""
        shown = self.show(value)
        return shown if shown.exact else Shown(f"≈\u00a0{shown.text}", rf"\approx {shown.tex}", False)

    def indexed(self, letter: str, indices: Iterable[int]) -> list[str]:
        """w0, w1, …, for `symbol` and `linear`."""
        return [f"{letter}{index}" for index in indices]

    def matrix(self, value: list[Any], abridge: bool = False) -> Shown:
        """A list of rows as a matrix, or a list of numbers as a column. `abridge` puts dots in a large one."""
        rows = [list(row) if is_array(row) else [row] for row in value]
        if abridge and len(rows) > MATRIX_ROWS:
            rows[MATRIX_ROWS // 2 : -2] = [[Shown("⋮", r"\vdots")] * len(rows[0])]
        cells = [[self.show(cell) for cell in row] for row in rows]
        widths = [max(len(cell.text) for cell in column) + 2 for column in zip(*cells, strict=False)]
        if abridge and len(widths) > 3 and sum(widths) > MATRIX_WIDTH:
            kept = max(1, sum(width + widths[-1] < MATRIX_WIDTH for width in accumulate(widths)))
            cells = [[*row[:kept], Shown("⋯", r"\cdots"), row[-1]] for row in cells]
        body = r" \\ ".join(" & ".join(cell.tex for cell in row) for row in cells)
        whole = self.show(cells if any(map(is_array, value)) else [row[0] for row in cells])
        return Shown(whole.text, rf"\begin{{pmatrix}} {body} \end{{pmatrix}}", whole.exact)

    def products(self, left: list[Any], right: list[Any]) -> Shown:
        """A dot product with its numbers in: 0.2 × 1 + (−0.4) × 0."""
        pairs = [
            (self.factor(a) if i else self.show(a), self.factor(b))
            for i, (a, b) in enumerate(zip(left, right, strict=True))
        ]
        text = " + ".join(f"{a.text} × {b.text}" for a, b in pairs)
        tex = " + ".join(rf"{a.tex} \times {b.tex}" for a, b in pairs)
        return Shown(text, tex, all(a.exact and b.exact for a, b in pairs))

    def linear(self, coefficients: list[Any], names: list[Any]) -> Shown:
        """A sum as one would write it: 1 − x₁ + 2x₂. A name that is None marks the constant."""
        text, tex, exact = "", "", True
        for coefficient, name in zip(coefficients, names, strict=True):
            if coefficient == 0:
                continue
            size, term = self.show(abs(coefficient)), Shown("", "") if name is None else self.symbol(name)
            if size.text == "1" and name is not None:
                size = Shown("", "")
            times = size.text and term.text and ("×" in size.text or term.tex.startswith("\\text"))
            sign = "−" if coefficient < 0 else "+" if text else ""
            text += (f" {sign} " if text else sign) + size.text + (" × " if times else "") + term.text
            tex += f" {sign} " + size.tex + (r" \times " if times else " ") + term.tex
            exact &= size.exact
        return Shown(text or "0", tex.strip() or "0", exact)

    def symbol(self, name: str | Shown) -> Shown:
        """A letter, or a name such as x1 or x_1, as a variable; a sign such as ≤ as itself; the rest as text."""
        if isinstance(name, Shown):
            return name
        if name in RELATIONS:
            return Shown(name, name)
        letter, index = name[:1], name[1:].removeprefix("_")
        if letter.isalpha() and letter < "\u0400" and (not name[1:] or (index.isascii() and index.isdigit())):
            return Shown(letter + self.sub(index), f"{letter}_{{{index}}}" if index else letter)
        return self.show(name)

    def sub(self, value: Any) -> str:
        """Digits as subscripts, for text in figures."""
        return str(value).translate(SUBSCRIPT)

    def sup(self, value: Any) -> str:
        return str(value).translate(SUPERSCRIPT)

    def plural(self, count: Any, one: str, many: str = "") -> str:
        """`1 row` or `3 rows`."""
        return f"{self.show(count).text}\u00a0{self.noun(count, one, many)}"

    def noun(self, count: Any, one: str, many: str = "") -> str:
        """`row` or `rows`, without the number."""
        return one if plural_form(count, self.language) == "one" else many or plural_of(one)

    def ask(
        self, value: Any, name: str = "", choices: list[Any] | None = None, extra: bool = False, spare: bool = False
    ) -> Node:
        """A blank for the student to fill in. One with a name is also in keys and quizzes.

        A table row with an `extra` blank is left off the question sheet, where the number of rows would be a hint.
        A `spare` blank may be left empty.
        """
        blank = self._blank(value, choices)
        blank.attrs |= {"name": name, "extra": extra}
        if spare:
            blank.attrs["key"]["spare"] = True
        return blank

    def _blank(self, value: Any, choices: list[Any] | None) -> Node:
        in_key = replace(self, words={**self.words, "decimal_mark": "."}) if has_comma(self.words) else self
        shown, value = in_key.show(value), value.item() if hasattr(value, "item") else value_of(value)
        if isinstance(value, bool):
            choices = [True, False]
        if choices is not None:
            if value not in choices:
                raise Fault(f"the answer `{shown.text}` is not among the choices", "add it to them")
            options = [self.show(choice).text for choice in choices]
            key = {"choice": choices.index(value), "shown": shown.text}
            return Node("blank", attrs={"choices": options, "key": key})
        if value is None:
            return Node("blank", attrs={"key": {"value": None, "shown": shown.text}})
        if not isinstance(value, int | float | Fraction):
            raise Fault(
                "an answer should be a number, or one of a list of choices",
                "put `ask` before any other filter, or write `ask(choices=[…])`",
            )
        key = {"value": float(value) if -1e300 < value < 1e300 else None, "shown": shown.text, "exact": shown.exact}
        return Node("blank", attrs={"key": key})


def plural_of(noun: str) -> str:
    if noun[-1:] >= "\u2e80":  # Chinese, Japanese and Korean nouns have one form
        return noun
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    hissing = noun.endswith(("s", "x", "ch", "sh")) and not noun.endswith("epoch")
    return noun + ("es" if hissing else "s")


def as_typed(given: Any) -> Any:
    """Givens, with their numbers marked to be shown in full."""
    if isinstance(given, dict):
        return {key: as_typed(item) for key, item in given.items()}
    if isinstance(given, list):
        return [as_typed(item) for item in given]
    return Typed(given.numerator, given.denominator) if isinstance(given, Fraction) else given


def _floats(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_floats(item) for item in value]
    return float(value) if isinstance(value, Fraction) and abs(value) < 1e300 else value
