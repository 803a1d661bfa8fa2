"""A numeric answer as multiple choice. The wrong options are its slips, and then numbers of the same sort."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, count
from typing import Any

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.numbers import Style
from mlreport.base.seeds import Dice
from mlreport.document.blocks.choices import offer
from mlreport.document.problems.slips import Asked, is_number
from mlreport.document.tree import Node, text
from mlreport.document.values import Display
from mlreport.working.term import NAMED, SUBTOTAL, WRITTEN, Term, value_of

USUAL_OPTIONS = 4
APART = 0.03  # relative to their size, so that careful rounding cannot turn one option into another


def offer_options(tree: Node, asked: Iterable[Asked], questions: bool | list[str], display: Display) -> None:
    """For the blanks that ask for options themselves, and the named blanks of these questions, or of all."""
    by_name = {node.attrs.get("id"): node for node in tree.find("question")}
    names = questions if isinstance(questions, list) else []
    raise_all(
        Fault(f"this problem has no question `{name}`", suggest(name, by_name), key=("multiple_choice", index))
        for index, name in enumerate(names)
        if name not in by_name
    )
    parts = [tree] if questions is True else [by_name[name] for name in names]
    chosen = {id(blank) for part in parts for blank in part.find("blank") if blank.attrs["name"]}
    for one in asked:
        options = one.options or USUAL_OPTIONS * (id(one.blank) in chosen)
        if options and as_multiple_choice(one, options, display):
            offer(one.blank, [[text(choice)] for choice in one.blank.attrs["choices"]])


def as_multiple_choice(asked: Asked, options: int, display: Display) -> bool:
    """Options rise in value. An answer that is undefined, or already a choice, is left as it is."""
    right = asked.value.item() if hasattr(asked.value, "item") else value_of(asked.value)
    if asked.choices is not None or not is_number(right):
        return False
    said, values = dict(asked.wrong), [right]
    dice = Dice("options", asked.name, f"{float(right):.9g}")
    for candidate in chain(said, _similar(right, _parts_of_share(asked.value), dice)):
        if len(values) == options:
            break
        all_differ = len(set(_texts([*values, candidate], display))) > len(values)
        if all_differ and all(_are_apart(candidate, value) for value in values):
            values.append(candidate)
    texts = dict(zip(values, _texts(values, display), strict=True))
    values.sort()
    key = {"choice": values.index(right), "shown": texts[right]}
    slips = [{"choice": index, "text": said[value]} for index, value in enumerate(values) if value in said]
    key |= {"slips": slips} if slips else {}
    asked.blank.attrs |= {"choices": [texts[value] for value in values], "key": key}
    return True


def _are_apart(first: Any, second: Any) -> bool:
    if first % 1 == second % 1 == 0:
        return bool(first != second)
    return bool(abs(first - second) > APART * max(abs(first), abs(second)))


def _texts(values: list[Any], display: Display) -> list[str]:
    """All in one form, so that the right one, which is first, does not stand out."""
    shown = [display.show(value) for value in values]
    fractions = ["/" in one.text for one, value in zip(shown, values, strict=True) if value % 1]
    if all(one.exact for one in shown) and len(set(fractions)) <= 1:
        return [one.text for one in shown]
    if all(isinstance(value, int | Fraction) and Fraction(value).denominator < 100 for value in values):
        return [display.fraction(Fraction(value)).text for value in values]
    sizes, digits = [abs(float(value)) for value in values if value], max(display.style.digits - 1, 3)
    if not 1e-3 <= min(sizes) <= max(sizes) < 1e6:
        return [display.show(float(value), style=Style("decimals", digits)).text for value in values]
    power = int(f"{abs(float(values[0])) or max(sizes):e}".partition("e")[2])
    return [display.places(value, max(digits - 1 - power, 1)).text for value in values]


def _parts_of_share(answer: Any) -> int:
    """Into how many parts 1 is divided, if the answer may be a share that happens to be 0 or 1. Otherwise 0."""
    while isinstance(answer, Term) and answer.operation in (NAMED, SUBTOTAL, WRITTEN):
        answer = answer.operands[0]
    if isinstance(answer, Term) and answer.operation == "divide" and answer in (0, 1):
        return int(answer.operands[1]) if answer.operands[1] in range(USUAL_OPTIONS, 21) else 10
    return 10 if isinstance(answer, Fraction) and answer in (0, 1) else 0


def _similar(right: Any, parts: int, dice: Dice) -> Iterator[Any]:
    """Without end. They keep the answer's sign; a whole number stays whole, and a share stays below 1 while it can.

    How many lie below the answer is left to the dice, so that its place among the options says nothing.
    """
    if parts:
        shares = [abs(right - Fraction(number, parts)) for number in range(1, parts + 1)]
        yield from dice.shuffled(shares[: USUAL_OPTIONS + 1]) + shares
    if isinstance(right, float):
        step: Any = abs(right) * dice.between(12, 30) / 100 or 1
    else:
        unit = Fraction(1, Fraction(right).denominator)
        unit /= 2 if unit.denominator in (2, 3) else 1
        step = unit * max(1, round(abs(right) / unit * dice.between(8, 25) / 100))
    is_share = 0 < right < 1
    if is_share and right + 2 * step >= 1 and right < 0.9:
        step = step / 2
    below = dice.between(0, USUAL_OPTIONS - 1)
    steps = [*range(-1, -below - 1, -1), *range(1, USUAL_OPTIONS - below)]
    steps = dice.shuffled(steps) + [sign * size for size in range(1, 2 * USUAL_OPTIONS) for sign in (-1, 1)]
    for value in (right + step * times for times in steps):
        if right == 0:
            fits = value > 0 or not isinstance(right, int)  # a count is never negative
        else:
            fits = 0 < value < 1 if is_share else value * right > 0 or (value == 0 and right % 1 == 0)
        if fits:
            yield value
    yield from ((right or 1) * times for times in count(2))
