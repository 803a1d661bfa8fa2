"""The perceptron rule in exact arithmetic, under each of the conventions that courses disagree on."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from operator import mul

from mlreport.by_hand.inputs import whole_numbers

Vector = list[Fraction]


@dataclass(frozen=True)
class Unit:
    """A unit and its rows. `inputs` start with the constant input, if there is one."""

    inputs: list[Vector]
    positive: list[bool]
    low: int  # the number that stands for the negative class: 0 or -1
    threshold: Fraction
    at_zero: str

    def target(self, row: int) -> int:
        return 1 if self.positive[row] else self.low

    def output(self, total: Fraction, row: int) -> int:
        if total == 0 and self.at_zero == "mistake":
            return self.low if self.positive[row] else 1
        return 1 if total > 0 or (total == 0 and self.at_zero == "positive") else self.low

    def sums(self, weights: Vector, rows: list[int]) -> Iterator[Fraction]:
        """Each row's weighted sum, less the threshold. Whole numbers over one denominator add far faster."""
        scaled, scale = self._whole
        (*tops, limit), bottom = whole_numbers([*weights, self.threshold])
        return (Fraction(sum(map(mul, tops, scaled[row])) - limit * scale, bottom * scale) for row in rows)

    def fits(self, weights: Vector) -> bool:
        rows = list(range(len(self.inputs)))
        return all(self.output(total, row) == self.target(row) for row, total in enumerate(self.sums(weights, rows)))

    @cached_property
    def _whole(self) -> tuple[list[list[int]], int]:
        scale = lcm(*(x.denominator for row in self.inputs for x in row))
        return [[int(x * scale) for x in row] for row in self.inputs], scale


@dataclass(slots=True)
class Step:
    epoch: int
    row: int  # counted from 1
    sum: Fraction
    output: int
    target: int
    weights: Vector  # after this step


@dataclass(frozen=True)
class Rule:
    rate: Fraction
    by_sign: bool
    order: list[int]  # one epoch's rows, counted from 0
    restart: bool
    batch: bool

    def error(self, step: Step) -> int:
        """What multiplies ηx in an update."""
        return 0 if step.output == step.target else step.target if self.by_sign else step.target - step.output


def epoch(unit: Unit, rule: Rule, weights: Vector, number: int) -> list[Step]:
    steps: list[Step] = []
    updated, sums = weights, unit.sums(weights, rule.order)
    for place, row in enumerate(rule.order):
        total = next(sums)
        step = Step(number, row + 1, total, unit.output(total, row), unit.target(row), weights)
        steps.append(step)
        if error := rule.error(step):
            change = rule.rate * error
            updated = [weight + change * x for weight, x in zip(updated, unit.inputs[row], strict=True)]
            if rule.batch:
                continue
            step.weights = weights = updated
            if rule.restart:
                break
            sums = unit.sums(weights, rule.order[place + 1 :])
    steps[-1].weights = updated
    return steps


def epochs(unit: Unit, rule: Rule, weights: Vector) -> Iterator[list[Step]]:
    """One epoch after another, for ever."""
    number = 0
    while True:
        number += 1
        steps = epoch(unit, rule, weights, number)
        weights = steps[-1].weights
        yield steps


@dataclass
class Training:
    epochs: list[list[Step]]
    status: str
    cycle: tuple[int, int] | None  # the first two epochs that end with the same weights; 0 is the start


def train(unit: Unit, rule: Rule, weights: Vector, most: int, stop_at_cycle: bool) -> Training:
    done = Training([], "stopped", None)
    seen = {tuple(weights): 0}
    for number, steps in zip(range(1, most + 1), epochs(unit, rule, weights), strict=False):
        done.epochs.append(steps)
        if not any(map(rule.error, steps)):
            done.status = "converged"
            break
        if not done.cycle and (first := seen.setdefault(tuple(steps[-1].weights), number)) != number:
            done.cycle = (first, number)
            if stop_at_cycle:
                done.status = "cycles"
                break
    return done


def count_updates(training: Training, rule: Rule) -> int:
    """The number of updates."""
    return sum((any if rule.batch else sum)(step.output != step.target for step in steps) for steps in training.epochs)
