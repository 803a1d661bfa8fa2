"""Quiz items as data. Problems and papers become these, and the writers of the formats read nothing else."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any, Literal

from markupsafe import Markup, escape

from mlreport.base.files import Files
from mlreport.base.jinja import Sandbox, rendering
from mlreport.base.templates import fill
from mlreport.document.tree import Node
from mlreport.maths.latex import UNPRINTABLE

SIGNATURE = b"A question bank written by mlreport"
LARGEST_EXACT = 10**12  # past this, a float may be whole only because its decimals are lost
GAP = "<!--gap-->"  # where a gap is in an item's text. An author's own `<` is always escaped


@dataclass(frozen=True)
class Number:
    """Any answer within `tolerance` of `key` is right, bounds included. The key is the answer times 10 ** `power`."""

    key: Decimal
    tolerance: Decimal
    unrounded: Decimal
    power: int = 0
    kind = "number"


@dataclass(frozen=True)
class Choice:
    options: list[str]  # as HTML; in a gap, as plain text
    right: list[int]
    kind: Literal["one", "all", "true-false"] = "one"  # the last has one statement, and the options true and false
    lettered: bool = False  # whether the feedback calls the options A, B, …
    remarks: dict[int, str] = field(default_factory=dict)  # HTML, for whoever chooses the option in each place


@dataclass(frozen=True)
class Gaps:
    """An answer and its marks for each `GAP` in the text, in order."""

    answers: list[Number | Choice]
    marks: list[Fraction]
    kind = "gaps"


@dataclass(frozen=True)
class Essay:
    scheme: str  # HTML, for graders
    kind = "essay"


Answer = Number | Choice | Gaps | Essay


@dataclass(frozen=True)
class Item:
    name: str
    text: str  # this, the feedback and the hints are HTML
    feedback: str
    answer: Answer
    images: list[str]
    marks: Fraction = Fraction(1)
    hints: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Bank:
    title: str
    groups: dict[str, dict[str, list[Item]]]  # by experiment or guide, and then by what is asked: its versions
    images: dict[str, bytes]


@dataclass(frozen=True)
class Format:
    file: str
    write: Callable[[Bank, Files], bytes]
    image_folder: str  # what comes before an image's name in its address
    finest: Decimal = Decimal(0)  # the least difference between two answers that the target keeps
    fits: Callable[[str], bool] = lambda _text: True
    gaps_are_text: bool = False  # if any gap is typed then all are, and each is compared as text
    keeps_marks: Callable[[Item], bool] = lambda _item: True


def number(value: float, digits: int, finest: Decimal = Decimal(0)) -> Number:
    """A whole number must be exact. Any other may be rounded to `digits` significant digits, up or down."""
    exact = Decimal(f"{value + 0.0:.13g}")
    if exact == exact.to_integral_value() and abs(exact) < LARGEST_EXACT:
        return Number(exact, Decimal(0), exact)
    unit, power = Decimal(1).scaleb(exact.adjusted() - digits + 1), 0
    while unit.scaleb(power) < finest:
        power += 3
    key = exact.quantize(unit.scaleb(-1), ROUND_HALF_UP)
    return Number(key.scaleb(power), unit.scaleb(power), exact.scaleb(power), power)


def numeral(value: Decimal) -> str:
    return f"{value.normalize():{'f' if abs(value.adjusted()) < 16 else 'e'}}"


def points(marks: Fraction) -> str:
    return f"{float(marks):.7g}"


def with_gaps(text: str, gaps: Sequence[str]) -> str:
    """An item's text, with each gap as the target writes it."""
    return "".join(piece + gap for piece, gap in zip(text.split(GAP), [*gaps, ""], strict=True))


def displayed(blank: Node) -> list[str]:
    """A blank's choices as a browser shows them."""
    return [" ".join(unicodedata.normalize("NFC", choice).split()) for choice in blank.attrs.get("choices", [])]


def remarks(blank: Node, key: Mapping[str, Any], order: Sequence[str]) -> dict[int, str]:
    """What to say of each of a blank's choices that is a slip, by its place once they are `displayed` in this order."""
    shown, slips = displayed(blank), key.get("slips", [])
    return {order.index(shown[slip["choice"]]): str(escape(slip["text"])) for slip in slips}


def wording(files: Files, name: str, words: Mapping[str, str]) -> Any:
    """The macros of one of `templates/quiz/`, which take their phrases from `words.yaml`."""

    def say(phrase: str, **values: object) -> Markup:
        return Markup(fill(str(escape(words[phrase])), **{slot: escape(value) for slot, value in values.items()}))

    with rendering(name):
        return (
            Sandbox(files)
            .get_template(name)
            .make_module({"say": say, "power_of_ten": Markup("10<sup>{}</sup>").format})
        )


def render(files: Files, name: str, **values: Any) -> bytes:
    """One of `templates/quiz/`, less the characters that XML cannot hold."""
    with rendering(f"quiz/{name}"):
        pieces = Sandbox(files).get_template(f"quiz/{name}").generate(signature=SIGNATURE.decode(), **values)
        return b"".join(UNPRINTABLE.sub("\ufffd", piece).encode() for piece in pieces) + b"\n"
