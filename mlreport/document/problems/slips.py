"""What each blank comes to under each wrong rule. The page says which rule an entry matches."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from jinja2 import nodes

from mlreport.base.faults import Fault
from mlreport.document.tree import Node
from mlreport.working.arithmetic import ZERO
from mlreport.working.term import Term, value_of

if TYPE_CHECKING:
    from mlreport.document.problems.wrong_rules import Slip

MOST_OPTIONS = 8
ALIKE = 1e-3  # a relative difference that rounding could as well explain
Place = tuple[
    str, str, int
]  # where in the template a blank is asked, its name or symbol, and how many such came before


@dataclass
class Asked:
    value: Any
    name: str
    choices: list[Any] | None
    blank: Node
    options: int = 0  # how many to offer, if it is to be multiple choice
    scores: Mapping[Any, Any] = field(default_factory=dict)  # by choice, if the highest wins
    decisions: Iterable[Any] = ()  # those that the answer rests on, as for `working.provided`
    wrong: list[tuple[Any, str]] = field(default_factory=list)  # values, each with what to say of it

    def add(self, value: Any, text: str) -> None:
        """Note a wrong value, unless it cannot be told from the right one or from one already noted."""
        value, known = _plain(value), [_plain(self.value), *(one for one, _ in self.wrong)]
        if self.choices is not None:
            is_new = value in self.choices and value not in known
        else:
            is_new = is_number(value) and not any(is_number(one) and _alike(value, one) for one in known)
        self.wrong += [(value, text)] * is_new

    def put_in_key(self) -> None:
        slips = [
            {"value": float(value), "text": text}
            if self.choices is None
            else {"choice": self.choices.index(value), "text": text}
            for value, text in self.wrong
        ]
        self.blank.attrs["key"] |= {"slips": slips} if slips else {}


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else value_of(value)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool) and -1e300 < value < 1e300


def _alike(first: Any, second: Any) -> bool:
    if first % 1 == second % 1 == 0 and abs(first) < 1e15:
        return bool(first == second)
    return bool(abs(first - second) <= max(ALIKE * max(abs(first), abs(second)), 1e-300))


class Recorder:
    """The filter `ask`, noting what it is given. Here `choices` may also be how many options to offer.

    It also takes `by` and `provided`, which are the `scores` and `decisions` of `Asked`.
    """

    def __init__(self, ask: Callable[..., Node] = lambda *_, **__: Node("blank")) -> None:
        self.make_blank = ask
        self.asked: dict[Place, Asked] = {}
        self.counts = Counter[tuple[str, str]]()

    def ask(self, value: Any, name: str = "", choices: Any = None, *more: Any, site: str = "", **named: Any) -> Node:
        options, scores, decisions = 0, named.pop("by", None) or {}, named.pop("provided", ())
        if is_number(choices):
            if choices not in range(2, MOST_OPTIONS + 1):
                raise Fault(f"`choices` should be a list, or a number from 2 to {MOST_OPTIONS}", "write `choices=4`")
            options, choices = int(choices), None
        blank = self.make_blank(value, name, choices, *more, **named)
        choices = [True, False] if isinstance(_plain(value), bool) else choices
        called = name or getattr(value, "symbol", "")
        asked = blank.asked = Asked(value, name, choices, blank, options, scores, decisions)
        self.asked[site, called, self.counts[site, called]] = asked
        self.counts[site, called] += 1
        return blank


def number_sites(template: nodes.Template, name: str) -> None:
    """Tell each use of `ask` where it stands, so that a blank can be found again in another solution of the problem."""
    uses = (node for node in template.find_all(nodes.Filter) if node.name == "ask")
    for number, use in enumerate(list(uses)):
        site: Any = nodes.Keyword("site", nodes.Const(f"{name}:{number}"), lineno=use.lineno)
        use.kwargs.append(site)


def find_slips(
    asked: dict[Place, Asked],
    slips: Iterable["Slip"],
    asked_in: Callable[[Any], dict[Place, Asked]],
    reworded: Callable[[str], str],
) -> None:
    """`asked_in` gives the blanks of another solution.

    A wrong rule is noted where it first shows, with every earlier blank right. A named blank, which a student may fill
    in alone, also gets what it comes to if the rule is wrong throughout.
    """
    traced = [one for one in asked.values() if isinstance(one.value, Term)]
    terms, named = [one.value for one in traced], [one for one in traced if one.name]
    just_here = []  # noted last, since they make poorer options for multiple choice
    for slip in slips:
        text = reworded(slip.rule.say)
        if slip.rule.change:
            for one, value in zip(named, slip.rewritten([one.value for one in named]), strict=True):
                one.add(value, text)
            just_here += [(*pair, text) for pair in zip(traced, slip.rewritten(terms, kept=terms), strict=True)]
        elif slip.rule.answers:
            for one in (one for one in asked.values() if one.name):
                one.add(slip.answer(one.name, _plain(one.value)), text)
        elif slip.solved:
            with suppress(Fault):  # a template may refuse what a wrong rule leads to
                for one, value in _differences(asked, asked_in(slip.solved)):
                    one.add(value, text)
    for one, value, text in just_here:
        one.add(value, text)
    for one in asked.values():
        one.put_in_key()


def _differences(asked: dict[Place, Asked], other: dict[Place, Asked]) -> list[tuple[Asked, Any]]:
    """The blanks that differ, less those without a name that only follow from another that does."""
    pairs = [(one, other[place].value) for place, one in asked.items() if place in other]
    pairs = [(one, value) for one, value in pairs if _plain(value) != _plain(one.value)]
    terms = [one.value for one, _ in pairs if isinstance(one.value, Term)]
    differing, following = set(map(id, terms)), set[int]()
    for term in Term("add", tuple(terms), ZERO).history():
        if any(id(operand) in differing or id(operand) in following for operand in term.operands):
            following.add(id(term))
    return [(one, value) for one, value in pairs if one.name or id(one.value) not in following]
