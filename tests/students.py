"""Simulated students. They work a kind's own terms, and never see the data that is sent to the page."""

import json
import random
import subprocess
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from pathlib import Path

from harness import tool

from mlreport.document.problems.blanks import add_working
from mlreport.document.problems.problem import write_problem
from mlreport.document.problems.wrong_rules import slips_of
from mlreport.experiments.solving import solve_job
from mlreport.working.arithmetic import OPERATIONS, Undefined, as_decimal, as_value, evaluate
from mlreport.working.term import GIVEN, KNOWN, NAMED, NUMBER, SUBTOTAL, Term
from mlreport.writers.html.self_check import take_working


class Sheet:
    """A problem's blanks as they stand on the page, with what the kind asked for in each."""

    def __init__(self, solved, files, words):
        tree = write_problem("e", solved, files, words, {}, list(slips_of(solved)))
        add_working("e", tree, solved.options, words, {})
        self.working = json.loads(take_working(tree))
        blanks = tree.find("blank")
        self.keys = [blank.attrs["key"] for blank in blanks]
        self.labels = [blank.attrs.get("label", "") for blank in blanks]
        self.values = [blank.asked.value for blank in blanks]
        self.scores = [[blank.asked.scores.get(one) for one in blank.asked.choices or []] for blank in blanks]


def sheet_of(course, name="e"):
    files, loaded = course._loaded()
    return Sheet(solve_job(files, loaded["jobs"][name]), files, loaded["theme"]["words"])


def mark(*sheets_and_attempts):
    """For each sheet and each attempt at it, the marks in working order."""
    jobs = [{"working": one.working, "keys": one.keys, "attempts": attempts} for one, attempts in sheets_and_attempts]
    script = Path(__file__).parent / "marking/mark.js"
    done = subprocess.run([tool("node"), script], input=json.dumps(jobs), capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


@dataclass(frozen=True)
class Habit:
    count: int
    unit: str  # "places" or "digits"
    rounds: str = "lines"  # the result of each line of working; of "everything" that a calculator does; or of "some"

    def rounded(self, number):
        """Whole numbers are left as they are."""
        size = as_decimal(as_value(number))
        if size == size.to_integral_value() or abs(size.adjusted()) > 25:
            return as_value(number)
        power = -self.count if self.unit == "places" else size.adjusted() + 1 - self.count
        return Fraction(size.quantize(Decimal(1).scaleb(power), ROUND_HALF_UP))

    def typed(self, number):
        size = as_decimal(self.rounded(number))
        return f"{size.normalize():f}" if abs(size.adjusted()) < 20 else f"{size:.{self.count - 1}e}"


HABITS = [
    Habit(count, unit, rounds)
    for count in (2, 3, 4)
    for unit in ("places", "digits")
    for rounds in ("lines", "everything", "some")
]


def blunder(right, dice, habit):
    """A wrong sign, factor or leading digit: off by at least a fifth, and by 5 in the last place."""
    right = Fraction(as_decimal(right))
    lead = Fraction(10) ** as_decimal(right).adjusted() if right else 1
    wrong = [-right, right * 2, right / 2, right * 10, right + 1, right + 2 * lead, right - lead]
    least = max(abs(right) / 5, Fraction(5, 10**habit.count) if habit.unit == "places" else 0)
    return habit.rounded(dice.choice([one for one in wrong if one != right and abs(one - right) >= least]))


class Student:
    """Fills in a sheet, perhaps with a slip at one place, from which they then carry on correctly."""

    def __init__(self, sheet, habit, dice=None, slip_at=None):
        self.sheet, self.habit, self.dice, self.slip_at = sheet, habit, dice, slip_at
        self.found, self.shapes, self.names = {}, {}, {}
        self.slipped = sheet.values[slip_at] if slip_at is not None else None
        self.wrong, self.whim = None, random.Random(habit.count)

    def attempt(self):
        return [self._entry(place) for place in range(len(self.sheet.keys))]

    def _entry(self, place):
        key, value, scores = self.sheet.keys[place], self.sheet.values[place], self.sheet.scores[place]
        try:
            if "choice" in key:
                own = {n: self._worked(score) for n, score in enumerate(scores) if score is not None}
                best = [n for n in own if as_decimal(own[n]) == max(map(as_decimal, own.values()))]
                choice = key["choice"] if not best or key["choice"] in best else best[0]
                return str(int(not choice) if place == self.slip_at else choice)
            if key["value"] is None:
                return "1" if place == self.slip_at else "undefined"
            if not isinstance(value, Term) or not (value.operands or value.symbol):
                number = as_value(getattr(value, "precise", value))
                return self.habit.typed(blunder(number, self.dice, self.habit) if place == self.slip_at else number)
            is_earlier = self.slip_at is not None and place < self.slip_at and self._is_slipped(value)
            return None if is_earlier else self.habit.typed(self._worked(value))
        except Undefined:  # such as a division by what was rounded to zero: the student is stuck
            return None

    def _name(self, term):
        """What the student knows a quantity by: its symbol and its working, or its place on a path."""
        if id(term) not in self.shapes:
            parts = tuple(map(self._name, term.operands)) or term.value
            shape = (term.operation, term.symbol, parts, term.marked_as and id(term))
            self.shapes[id(term)] = self.names.setdefault(shape, len(self.names))
        return self.shapes[id(term)]

    def _is_slipped(self, term):
        if not isinstance(self.slipped, Term) or "choice" in self.sheet.keys[self.slip_at]:
            return False
        return term is self.slipped or (bool(term.symbol) and self._name(term) == self._name(self.slipped))

    def _worked(self, term):
        if not isinstance(term, Term):
            return as_value(term)
        if id(term) not in self.found:
            value = self._calculated(term)
            if self._is_slipped(term):
                value = self.wrong = blunder(value, self.dice, self.habit) if self.wrong is None else self.wrong
            self.found[id(term)] = value
        return self.found[id(term)]

    def _calculated(self, term):
        if term.operation in (GIVEN, NUMBER):
            is_endless = 10**30 % Fraction(term.value).denominator
            return self.habit.rounded(term.precise) if is_endless and term.operation == GIVEN else term.precise
        if term.operation == KNOWN or not term.operands:
            return self.habit.rounded(term.precise)
        operands = [self._worked(operand) for operand in term.operands]
        value = evaluate(term.operation, operands) if term.operation in OPERATIONS else operands[0]
        chance = {"lines": 0, "some": 0.5, "everything": 1}[self.habit.rounds]
        is_written_down = term.operation in (NAMED, SUBTOTAL) or self.whim.random() < chance
        return self.habit.rounded(value) if is_written_down else value


def slips_in(marks):
    """The places of the blanks that are called slips, in working order."""
    return [one["place"] for one in marks if one["state"] == "slip"]
