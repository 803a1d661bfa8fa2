"""Class labels, on plain lists of text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from mlreport.base.faults import Fault, suggest
from mlreport.base.schema import exact

# The positive label that goes with each plainly negative one.
OPPOSITES: dict[Fraction | str, str] = {
    Fraction(0): "1",
    Fraction(-1): "1",
    "false": "true",
    "no": "yes",
    "f": "t",
    "n": "y",
    "-": "+",
    "−": "+",
    "neg": "pos",
    "negative": "positive",
}


def meaning(label: str) -> Fraction | str:
    """What labels are compared by: a number's value, so that 1 and 1.0 are one class, or else the text."""
    try:
        return exact(label)
    except ValueError:
        return label


def class_order(labels: Iterable[str]) -> list[str]:
    """The distinct labels: numbers by value, then words alphabetically."""

    def place(label: str) -> tuple[bool, Fraction | str, str]:
        value = caseless_meaning(label)
        return isinstance(value, str), value, label

    return sorted(set(labels), key=place)


def canonical(labels: Sequence[str]) -> list[str]:
    """The labels with one spelling for each class: of `1` and `1.0`, the shorter. A clash of case is a fault."""
    if clash := case_clash(labels):
        raise Fault(*clash[1:])
    spelling: dict[Fraction | str, str] = {}
    shortest_first = sorted(set(labels), key=lambda label: (len(label), label))
    chosen = {label: spelling.setdefault(meaning(label), label) for label in shortest_first}
    return [chosen[label] for label in labels]


def case_clash(labels: Sequence[str]) -> tuple[int, str, str] | None:
    """The index, cause and hint for a label that differs from a commoner one only in letter case."""
    seen: dict[Fraction | str, str] = {}
    for label, _ in Counter(labels).most_common():
        value = caseless_meaning(label)
        if (other := seen.setdefault(value, label)) != label and isinstance(value, str):
            cause = f"the labels `{label}` and `{other}` differ only in letter case"
            return labels.index(label), cause, "spell each class in one way"
    return None


def find_label(label: str, classes: Sequence[str]) -> str:
    """The class that `label` names, in the spelling of `classes`."""
    for one in classes:
        if meaning(one) == meaning(label):
            return one
    raise Fault(f"there is no class `{label}`", suggest(label, classes))


def default_positive(labels: Sequence[str]) -> str | None:
    """1, true or yes in such a pair; else the rarer of two classes, or the later if they tie; None among more.

    A lone class is positive, unless it is plainly negative: labels that are all `0` give `1`.
    """
    counts = Counter(labels)
    if not 1 <= len(counts) <= 2:
        return None
    classes = class_order(counts)
    if len(classes) == 1:
        return OPPOSITES.get(caseless_meaning(classes[0]), classes[0])
    for one, other in (classes, classes[::-1]):
        if caseless_meaning(other) in OPPOSITES and caseless_meaning(one) == meaning(
            OPPOSITES[caseless_meaning(other)]
        ):
            return one
    return min(reversed(classes), key=counts.__getitem__)


def choose_positive(labels: Sequence[str], named: str | None) -> str | None:
    """The positive class among canonical labels: the one `named`, or else the default."""
    if named is None:
        return default_positive(labels)
    classes = class_order(labels)
    if len(classes) == 1 and caseless_meaning(named) != caseless_meaning(classes[0]):
        return named  # every row is negative
    return find_label(named, classes)


def caseless_meaning(label: str) -> Fraction | str:
    """`meaning`, without regard to letter case."""
    value = meaning(label)
    return value.casefold() if isinstance(value, str) else value
