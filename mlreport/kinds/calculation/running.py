"""The steps, read and then worked out round by round."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction

from mlreport.base.faults import Fault, gathering, raise_all, under
from mlreport.formulas.arrays import Value, describe, each, flat, shape_of
from mlreport.formulas.derivatives import Root
from mlreport.formulas.evaluation import Evaluation, check, regrouped
from mlreport.formulas.roots import find_root, rearranged
from mlreport.formulas.scope import Scope
from mlreport.formulas.syntax import Formula, parse, parse_equation
from mlreport.kinds.calculation.givens import as_terms, check_name
from mlreport.kinds.calculation.options import Options
from mlreport.working.arithmetic import Undefined, as_decimal
from mlreport.working.term import CONSTANT, KNOWN, Term, subtotal

LARGEST_POWER = 300  # of ten, for a step's value


@dataclass
class Rule:
    name: str
    formula: Formula  # an equation, if there are `ends`
    ends: list[Formula]

    def names(self) -> set[str]:
        return {name for formula in (self.formula, *self.ends) for name in formula.names()}


@dataclass
class Solution:
    """How an equation was solved. In its `sides`, the unknown is printed as a symbol."""

    unknown: Term
    sides: list[Term]
    ends: list[Fraction]
    is_rearranged: bool


@dataclass
class Worked:
    rule: Rule
    value: Value
    evaluation: Evaluation
    is_update: bool
    solution: Solution | None = None


@dataclass
class Round:
    number: int
    start: Scope
    scope: Scope
    givens: set[str]
    steps: list[Worked] = field(default_factory=list)

    def work_out(self, rule: Rule) -> None:
        evaluation, solution = Evaluation(self.scope), None
        rule = replace(rule, formula=regrouped(rule.formula, self.scope))
        if rule.ends:
            value, solution = self._solve(rule, self.scope)
            _, evaluation = self._sides(rule, self.scope, solution.unknown)
        else:
            value = evaluation.value(rule.formula, is_whole=True)
        if any(as_decimal(term.precise).adjusted() >= LARGEST_POWER for term in flat(value) if term):
            raise Undefined(f"this comes to more than 1e{LARGEST_POWER}", "use smaller numbers, or fewer rounds")
        named = self.scope.name(self.scope.symbol_of(rule.name), value)
        is_update = rule.name in self.givens and not rule.ends
        self.steps.append(Worked(rule, named, evaluation, is_update, solution))
        self.scope.set_step(rule.name, named)

    def supposing(self, name: str, term: Term, wanted: set[str], before: str = "") -> Scope:
        """The names as they would be if `name` were `term` throughout. Only what `wanted` needs is redone."""
        steps = self.steps[: next((n for n, one in enumerate(self.steps) if one.rule.name == before), None)]
        needed = set()
        for step in reversed(steps):
            if step.rule.name in wanted - {name}:
                needed.add(step.rule.name)
                wanted = wanted | step.rule.names()
        scope, changed = replace(self.start, values=self.start.values | {name: term}), {name}
        for step in (one for one in steps if one.rule.name != name):
            rule, value = step.rule, step.value
            if rule.name in needed and rule.names() & changed:
                changed.add(rule.name)
                value = self._solve(rule, scope)[0] if rule.ends else Evaluation(scope, False).value(rule.formula)
                value = each(subtotal, value)  # a term of its own, which `diff` can find
            scope.values[rule.name] = value
        return scope

    def _sides(self, rule: Rule, scope: Scope, unknown: Term) -> tuple[list[Term], Evaluation]:
        """The two sides of an equation. Steps that it differentiates follow the unknown."""
        moving = {name for part in rule.formula.walk() if part.calls("diff") for name in part.operands[0].names()}
        redone = self.supposing(rule.name, unknown, moving, before=rule.name).values if moving else {}
        values = scope.values | {name: redone[name] for name in moving if name in redone} | {rule.name: unknown}
        evaluation = Evaluation(replace(scope, values=values, replaced={}), naming=False)
        sides = [evaluation.value(side, is_whole=True) for side in rule.formula.operands]
        if wrong := [side for side in sides if shape_of(side)]:
            raise Fault(f"a side of this equation is {describe(wrong[0])}", "solve for one number at a time")
        return sides, evaluation

    def _solve(self, rule: Rule, scope: Scope) -> tuple[Term, Solution]:
        def difference(value: Value) -> Term:
            left, right = self._sides(rule, scope, Term(KNOWN, (), value))[0]
            return left - right

        low, high = range_of(rule.ends, scope)
        root = find_root(difference, low, high)
        unknown = Term(CONSTANT, (), root, scope.symbol_of(rule.name))
        left, right = self._sides(rule, scope, unknown)[0]
        formula = rearranged(left - right, unknown, scope.constants)
        value = Root(KNOWN, (left - right, unknown), root) if formula is None else formula
        return value, Solution(unknown, [left, right], [low, high], formula is not None)


def range_of(ends: list[Formula], scope: Scope) -> tuple[Fraction, Fraction]:
    values = [Evaluation(scope, naming=False).value(end) for end in ends]
    if any(map(shape_of, values)) or not -1e100 < values[0] < values[1] < 1e100:
        raise Fault("`between` needs two numbers, the lower first", "write it as `[0, 10]`", key=("between",))
    low, high = (Fraction(value.value) for value in values)
    return low, high


@contextmanager
def bounded() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise Fault("this is nested too deeply to work out", "split it into several steps") from None


def read_rules(options: Options, givens: list[str], texts: list[str]) -> list[Rule]:
    """`texts` are the dataset's columns that do not hold numbers."""
    known, rules = [*givens, *["t"] * bool(options.repeat)], []
    faults: list[Fault] = []
    for name, step in options.steps.items():
        with gathering(faults), under("steps", name):
            check_name(name)
            formula = parse_equation(step.solve) if step.solve is not None else parse(step.formula or "")
            rule = Rule(name, formula, [parse(end) for end in step.between or []])
            if text := next((one for one in texts if one in rule.names() and one not in known), None):
                raise Fault(f"the column `{text}` holds text", "write it as numbers, such as 0 and 1")
            check(formula, [*known, *[name] * bool(rule.ends)], known, options.steps)
            for end in rule.ends:
                check(end, known, known, options.steps)
            if rule.ends and name not in formula.names():
                raise Fault(f"the equation has no `{name}` in it", "call the unknown by the step's own name")
            rules.append(rule)
        known.append(name)
    raise_all(faults)
    return rules


def run(rules: list[Rule], scope: Scope, times: int | None) -> list[Round]:
    rounds, givens = [], set(scope.values)
    for number in range(1, (times or 1) + 1):
        if times:
            scope.values["t"] = as_terms(scope.symbol_of("t"), number)
        this = Round(number, scope.next_round(), scope.next_round(), givens)
        for rule in rules:
            try:
                with under("steps", rule.name), bounded():
                    this.work_out(rule)
            except Fault as fault:
                fault.cause = f"in `{rule.name}`{f', in round {number},' if number > 1 else ','} {fault.cause}"
                raise
        if number == 1 and times:
            with under("repeat"):
                replace(scope.budget).spend(scope.budget.spent * (times - 1))  # so as to refuse at once
        rounds.append(this)
        scope = this.scope.next_round()
    return rounds
