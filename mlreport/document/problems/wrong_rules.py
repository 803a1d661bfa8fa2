"""A kind's list of wrong rules, in `templates/slips/KIND.yaml`, and a problem as it comes out under each."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

from jinja2 import TemplateError
from pydantic import Field

from mlreport.base.faults import Fault, suggest, under
from mlreport.base.jinja import Sandbox, as_fault
from mlreport.base.schema import Label, Names, Schema, validate
from mlreport.base.serialise import pack, plain
from mlreport.base.templates import find_template, own_template
from mlreport.course.yaml_text import read_yaml
from mlreport.document.problems.vocabulary import rewording
from mlreport.experiments.solving import Solved, prepare, solve
from mlreport.working.arithmetic import Undefined, as_number
from mlreport.working.rewriting import Rewriting, read_change
from mlreport.working.term import Term

# A problem with more examples, or a longer list in its result, is not worked by hand and is slow to solve again.
MOST_EXAMPLES, LONGEST_RESULT = 60, 500
LONGEST_ENTRY = 5000  # in bytes
UNSOLVABLE = (Fault, ArithmeticError, LookupError, TypeError, ValueError)


class WrongRule(Schema):
    say: Label
    when: Label = "true"
    options: dict[str, Any] = Field(default={})
    variant: Label = ""
    change: dict[str, Label] = Field(default={})
    within: Names = Field(default=[], alias="in")
    answers: dict[str, Label] = Field(default={})


@lru_cache(maxsize=64)
def _read(source: str, file: str, options: tuple[str, ...]) -> list[tuple[WrongRule, int]]:
    """Each rule, with its line."""
    entries, lines = read_yaml(source, file)
    if entries and not isinstance(entries, list):
        raise Fault("this should be a list of slips", "start each with `- say: …`", file=file, line=1)
    rules = []
    for index, entry in enumerate(entries):
        try:
            rule = validate(WrongRule, entry)
            if sum(map(bool, (rule.options or rule.variant, rule.change, rule.answers))) != 1:
                raise Fault("a slip needs one of `options`, `variant`, `change` and `answers`", "give exactly one")
            for unknown in (name for name in rule.options if name not in options):
                raise Fault(f"the kind has no option `{unknown}`", suggest(unknown, options))
            for old, new in rule.change.items():
                read_change(old, new)
        except Fault as fault:
            for one in fault.each():
                one.file, one.line, one.key = file, lines[(index,)], ()
            raise
        rules.append((rule, lines[(index,)]))
    return rules


def solved_with(solved: Solved, changes: dict[str, Any], variant: str = "") -> Solved | None:
    """The problem under other options, or None if they change nothing. A mapping changes only the entries it has."""
    job = solved.context.job
    typed = job["options"]
    merged = {
        name: typed[name] | value if isinstance(value, dict) and isinstance(typed.get(name), dict) else value
        for name, value in changes.items()
    }
    kind, options, _ = prepare(solved.context.files, job | {"options": typed | merged})
    if options == solved.options and not variant:
        return None
    context = copy(solved.context)  # with its dataset already read
    context.variant = variant
    return solve(kind, options, context)


def is_by_hand(solved: Solved) -> bool:
    longest = max((len(value) for value in solved.result.values() if isinstance(value, list)), default=0)
    return solved.given.get("data", {}).get("count", 0) <= MOST_EXAMPLES and longest <= LONGEST_RESULT


class Slip:
    """One wrong rule, applied to one problem."""

    def __init__(self, rule: WrongRule, right: Solved, own_line: int = 0) -> None:
        self.rule, self.right, self.own_line = rule, right, own_line

    @cached_property
    def solved(self) -> Solved | None:
        """For `options` or a `variant`, the whole problem solved again, if it can be."""
        if (self.rule.options or self.rule.variant) and is_by_hand(self.right):
            with suppress(*UNSOLVABLE):
                return solved_with(self.right, self.rule.options, self.rule.variant)
        return None

    def rewritten(self, terms: list[Term], kept: Iterable[Term] = ()) -> list[Any]:
        """For a `change`, what the terms come to. Those in `kept` stay right where others use them."""
        roles = {role: str(name) for role, name in (self.right.given.get("symbols") or {}).items() if name}
        values = Rewriting(self.rule.change, self.rule.within, roles, kept).values(terms)
        return [None if value is None else as_number(value) for value in values]

    def answer(self, name: str, right: Any) -> Any:
        """For `answers`, the value of the blank or result with this name, which may end in a number. Or None."""
        stem = name.rstrip("0123456789")
        expression = self.rule.answers.get(name) or self.rule.answers.get(stem)
        return expression and self.evaluated(expression, x=right, n=int(name.removeprefix(stem) or 0))

    def evaluated(self, expression: str, **names: Any) -> Any:
        right = self.right
        try:
            function = Sandbox(right.context.files).compile_expression(expression, undefined_to_none=False)
            value = function(r=right.result, g=right.given, w=right.working, **names)
            return plain(value, lambda other: other.value if isinstance(other, Term) else str(other))
        except TemplateError as error:
            if self.own_line:
                raise as_fault(error, "correct it", f"templates/{_list_of(right)}", self.own_line) from None
        except (Undefined, ArithmeticError, TypeError):  # such as a formula that takes in an undefined precision
            pass
        return None

    @cached_property
    def result(self) -> dict[str, Any]:
        """The entries of the result that come out differently."""
        right = self.right.result
        if self.rule.change:
            terms: list[Term] = []
            plain(self.right.traced_result, terms.append)
            values = iter(self.rewritten(terms))
            wrong = plain(self.right.traced_result, lambda _: next(values)) if terms else {}
        elif self.rule.answers:
            wrong = {name: one for name in right if (one := self.answer(name, right[name])) is not None}
        else:
            wrong = self.solved.result if self.solved else {}
        return {name: value for name, value in wrong.items() if value != right.get(name)}


def _list_of(solved: Solved) -> str:
    return f"slips/{solved.options.kind}.yaml"


def _lecturers_rules(solved: Solved) -> list[WrongRule]:
    """Those in the experiment itself, for a kind with the option `slips`."""
    listed = solved.context.job["options"].get("slips", []) if hasattr(solved.kind, "LISTS_SLIPS") else []
    return [WrongRule(say=one["say"], options={name: one[name] for name in one.keys() - {"say"}}) for one in listed]


def has_list(solved: Solved) -> bool:
    """A course's kind that takes a built-in kind's name does not take its list."""
    find = find_template if solved.kind.__name__.startswith("mlreport.") else own_template
    return find(solved.context.files, _list_of(solved)) is not None


def slips_of(solved: Solved) -> Iterator[Slip]:
    """The lecturer's own, and then those of the kind's that apply to this problem."""
    files, name = solved.context.files, _list_of(solved)
    yield from (Slip(rule, solved) for rule in _lecturers_rules(solved))
    source, is_own = find_template(files, name) if has_list(solved) else "", own_template(files, name) is not None
    for rule, line in _read(source or "", f"templates/{name}", tuple(solved.options.keys())):
        slip = Slip(rule, solved, line * is_own)
        if rule.when == "true" or slip.evaluated(rule.when):
            yield slip


def check_slips(solved: Solved) -> None:
    """What the course wrote is checked even while it is held, so that it cannot stop the build on release day."""
    for index, rule in enumerate(_lecturers_rules(solved)):
        with under("slips", index), suppress(Undefined):
            solved_with(solved, rule.options)
    if own_template(solved.context.files, _list_of(solved)) is not None:
        for slip in slips_of(solved):
            for expression in slip.rule.answers.values():
                slip.evaluated(expression, x=1, n=1)


def quotable_results(slips: Iterable[Slip]) -> list[tuple[str, dict[str, Any]]]:
    """For a guide's own blanks: what to say of each slip, and the entries of the result that it changes.

    An entry that is long is left out, since every edit of a guide would have to load it.
    """
    results = []
    for slip in slips:
        entries = {name: value for name, value in slip.result.items() if len(pack(value)) <= LONGEST_ENTRY}
        results += [(rewording(slip.right.options.vocabulary)(slip.rule.say), entries)] if entries else []
    return results
