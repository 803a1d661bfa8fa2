"""The perceptron rule, under each of the conventions in use. It runs on plain numbers and on terms."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, islice
from math import lcm
from typing import Any, Literal

import numpy as np

from mlreport.working import Term, compare, given, named, provided, where


@dataclass(slots=True)
class Step:
    epoch: int
    """Counted from 1."""
    row: int
    """The example, counted from 1."""
    sum: Any
    """The weighted sum, less the threshold; or with more than two classes, the sum for each."""
    output: Any
    """The prediction."""
    target: Any
    """The label."""
    weights: Any
    """The weights after this step."""

    @property
    def is_mistake(self) -> bool:
        return self.output != self.target

    @property
    def is_tie(self) -> bool:
        return self.sum.count(max(self.sum)) > 1 if isinstance(self.sum, list) else self.sum == 0


@dataclass(frozen=True)
class Perceptron:
    inputs: np.ndarray  # a row for each example, starting with the bias input if there is one
    targets: Any
    negative: int  # the label of the negative class: 0 or −1
    threshold: Any
    rate: Any
    order: list[int]  # one epoch's examples, counted from 0
    options: Any

    @property
    def first_index(self) -> int:
        return int(self.options.bias == "none")

    def predict(self, w: np.ndarray, row: int, epoch: int = 0) -> Step:
        x, y, symbols = self.inputs[row], self.targets[row], self.options.symbols
        s = named(symbols.sum, w @ x - self.threshold if self.threshold else w @ x)
        zero_is_positive = y != 1 if self.options.at_zero == "mistake" else self.options.at_zero == "positive"
        y_hat = named(symbols.prediction, where(compare(s, ">=" if zero_is_positive else ">", 0), 1, self.negative))
        return Step(epoch, row + 1, s, y_hat, y, w)

    def update(self, w: np.ndarray, mistakes: list[Step]) -> np.ndarray:
        errors = [step.target if self.options.rule == "sign" else step.target - step.output for step in mistakes]
        changes = [error * self.inputs[step.row - 1] for error, step in zip(errors, mistakes, strict=True)]
        return named(self.options.symbols.weight, w + self.rate * sum(changes), self.first_index)

    def epochs(self, w: np.ndarray) -> Iterator[Iterator[Step]]:
        """One epoch after another, for ever."""

        def epoch(number: int) -> Iterator[Step]:
            nonlocal w
            mistakes, decisions = [], list[Term]()
            for place, row in enumerate(self.order, 1):
                step, old = self.predict(w, row, number), w
                if step.is_mistake:
                    mistakes.append(step)
                if mistakes and (self.options.update == "online" or place == len(self.order)):
                    w = step.weights = self.update(w, mistakes)
                    mistakes = []
                if isinstance(step.output, Term):
                    decisions = [step.output] if self.options.update == "online" else [*decisions, step.output]
                    w = step.weights = _after_decisions(old, w, decisions)
                yield step
                if step.is_mistake and self.options.order == "restart":
                    return

        return map(epoch, count(1))

    def weight_terms(self, make: Any, weights: list[Any]) -> np.ndarray:
        """`make` is `given` or `known`."""
        return make(self.options.symbols.weight, weights, self.first_index)

    def traced(self) -> "Perceptron":
        """The same perceptron, with terms for numbers."""
        symbols = self.options.symbols
        return replace(
            self,
            inputs=np.array([given(symbols.input, x, self.first_index) for x in self.inputs]),
            targets=[given(symbols.target, y) for y in self.targets],
            rate=given(symbols.rate, self.rate),
            threshold=given("", self.threshold),
        )


def _after_decisions(old: np.ndarray, new: np.ndarray, decisions: list[Term]) -> np.ndarray:
    """The weights as a step leaves them, updated or copied. Which of those it is depends on its predictions."""

    def weight(before: Term, after: Term) -> Term:
        return provided(named(after.symbol, after) if after is before else after, *decisions)

    return np.frompyfunc(weight, 2, 1)(old, new)


class Scaled:
    """A perceptron and its weights multiplied up to whole numbers, which are far quicker than fractions."""

    def __init__(self, perceptron: Perceptron, weights: list[Fraction]) -> None:
        input_scale = lcm(*(x.denominator for x in perceptron.inputs.flat))
        start = np.array(weights, dtype=object)
        numbers = [*start.flat, perceptron.threshold, perceptron.rate / input_scale]
        self.weight_scale = lcm(*(number.denominator for number in numbers))
        self.sum_scale = self.weight_scale * input_scale
        self.weights = np.frompyfunc(int, 1, 1)(start * self.weight_scale)
        self.perceptron = replace(
            perceptron,
            inputs=np.frompyfunc(lambda x: x.numerator * (input_scale // x.denominator), 1, 1)(perceptron.inputs),
            threshold=int(perceptron.threshold * self.sum_scale),
            rate=int(perceptron.rate * self.weight_scale / input_scale),
        )
        self._fractions = weights

    def unscaled(self, step: Step) -> Step:
        if step.weights is not self.weights:
            self.weights = step.weights
            self._fractions = _divided(step.weights, self.weight_scale)
        return Step(step.epoch, step.row, _divided(step.sum, self.sum_scale), step.output, step.target, self._fractions)


def _divided(whole: Any, scale: int) -> Any:
    return [_divided(entry, scale) for entry in whole] if isinstance(whole, np.ndarray) else Fraction(whole, scale)


def predictions(perceptron: Perceptron, weights: list[Fraction]) -> list[Step]:
    scaled = Scaled(perceptron, weights)
    return [scaled.unscaled(scaled.perceptron.predict(scaled.weights, row)) for row in range(len(perceptron.inputs))]


@dataclass
class Training:
    steps: list[Step]
    mistakes: list[int]  # by epoch
    ends: list[list[Fraction]]  # the weights at the start and after each epoch
    status: Literal["converged", "cycles", "stopped"] = "stopped"
    cycle: tuple[int, int] | None = None
    updates: int = 0


def train(perceptron: Perceptron, weights: list[Fraction], most_epochs: int) -> Training:
    scaled, done = Scaled(perceptron, weights), Training([], [], [weights])
    seen = {tuple(scaled.weights.flat): 0}
    for number, epoch in enumerate(islice(scaled.perceptron.epochs(scaled.weights), most_epochs), 1):
        steps = [scaled.unscaled(step) for step in epoch]
        done.steps += steps
        done.mistakes.append(sum(step.is_mistake for step in steps))
        done.updates += bool(done.mistakes[-1]) if perceptron.options.update == "batch" else done.mistakes[-1]
        done.ends.append(steps[-1].weights)
        if not done.mistakes[-1]:
            done.status = "converged"
            break
        if not done.cycle and (first := seen.setdefault(tuple(scaled.weights.flat), number)) != number:
            done.cycle = (first, number)
            if perceptron.options.epochs is None:
                done.status = "cycles"
                break
    return done
