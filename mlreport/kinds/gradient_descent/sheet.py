"""The cost, its gradient and the first steps, on terms. In a long table, the sums over the examples are not traced."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from mlreport.kinds.gradient_descent.descent import Problem
from mlreport.models import units
from mlreport.working import Term, exp, given, known, ln, named, sigmoid, subtotal, written
from mlreport.working.symbols import derivative, indexed, symbol


@dataclass
class Example:
    x: Any
    sum: Term
    output: Term
    error: Term
    loss: Term


@dataclass
class Model:
    """The model with some weights, and how it does on the training set."""

    problem: Problem
    given: dict[str, Any]
    options: Any
    weights: Any
    examples: dict[int, Example] = field(default_factory=dict)

    def example(self, row: int) -> Example:
        if row not in self.examples:
            self.examples[row] = self._example(row)
        return self.examples[row]

    def _example(self, row: int) -> Example:
        names, w = self.options.symbols, self.weights
        values = [prod(self.given["x"][row][j] for j in term) for term in self.given["factors"]]
        x = [given(name, value) for name, value in zip(self.given["terms"], values, strict=True)]
        y = given(names.target, self.given["y"][row])
        s = named(names.sum if self.problem.logistic else names.prediction, sum(w[1:] * x[1:], w[0]))
        y_hat = named(names.prediction, sigmoid(s)) if self.problem.logistic else s
        error = named(names.residual, y_hat - y)
        if not self.problem.logistic:
            loss = error**2
        elif abs(s) > 30:  # the same cross-entropy, in a form that needs no probability that rounds to 0 or 1
            loss = ln(1 + exp(-abs(s))) + (0 if (s > 0) == (y == 1) else abs(s))
        else:
            loss = -ln(y_hat if y else 1 - y_hat)
        return Example(x, s, y_hat, error, named("", loss))

    def _total(self, latex: str, share: Callable[[Example], Term], at_speed: Callable[[], float]) -> Term:
        """A sum over the examples."""
        if not self.given["small"]:
            return written(latex, known("", at_speed()))
        return written(latex, subtotal(sum(share(self.example(row)) for row in range(len(self.problem.y)))))

    @cached_property
    def _errors(self) -> np.ndarray:
        sums = self.problem.floats.X @ self.weights.astype(float)
        return (units.sigmoid(sums) if self.problem.logistic else sums) - self.problem.floats.y

    @cached_property
    def cost(self) -> Term:
        problem, names, m = self.problem, self.options.symbols, given("m", len(self.problem.y))
        latex = r"\sum \ell" if problem.logistic else rf"\sum {{{symbol(names.residual).tex}}}^2"
        total = self._total(latex, lambda one: one.loss, lambda: problem.total_loss(self.weights.astype(float)))
        if problem.penalty and len(self.weights) > 1:
            size = written(rf"\sum_{{j \ge 1}} {{{symbol(names.weight).tex}}}_j^2", sum(self.weights[1:] ** 2))
            total += subtotal(self._lambda * size / 2 if problem.logistic else self._lambda * size)
        halves = problem.halved and not problem.logistic
        if problem.summed:
            return named(names.cost, total / 2 if halves else total)
        return named(names.cost, total / (2 * m if halves else m))

    @property
    def _lambda(self) -> Term:
        return given("lambda", self.given["penalty"])

    def gradient(self, row: int | None = None) -> list[Term]:
        """Of the whole cost, or of one example's."""
        names, m = self.options.symbols, given("m", len(self.problem.y))
        cost = names.cost if row is None else indexed(names.cost, [row + 1])
        gradient = []
        for j, weight in enumerate(self.weights):
            slope = self._error_times_input(j, row)
            if self.problem.penalty and j:
                slope += self._lambda * weight if row is None else self._lambda * weight / m
            if row is None and not self.problem.summed:
                slope = self.problem.factor / m * slope
            elif self.problem.factor == 2:
                slope = 2 * slope
            gradient.append(named(derivative(cost, weight.symbol), slope))
        return gradient

    def _error_times_input(self, j: int, row: int | None) -> Term:
        def share(one: Example) -> Term:
            return one.error * one.x[j]

        if row is not None:
            return share(self.example(row))
        latex = rf"\sum {symbol(self.options.symbols.residual).tex} {symbol(self.given['terms'][j]).tex}"
        return self._total(latex, share, lambda: self._errors @ self.problem.floats.X[:, j])


@dataclass
class Update:
    before: Model
    row: int | None
    gradient: list[Term]
    after: Model


def first_updates(problem: Problem, shown: dict[str, Any], options: Any, variant: str) -> list[Update]:
    letter, rate = options.symbols.weight, given(options.symbols.rate, options.learning_rate)
    model, updates = Model(problem, shown, options, given(letter, shown["weights"], 0)), []
    for number in range(shown["worked"]):
        row = number % len(problem.y) if options.update == "online" else None
        gradient = model.gradient(row)
        for j in range(1, len(gradient)) if variant == "updated_weights" else ():  # a slip: one weight at a time
            moved = [*(model.weights[:j] - rate * np.array(gradient[:j])), *model.weights[j:]]
            gradient[j] = Model(problem, shown, options, named(letter, moved, 0)).gradient(row)[j]
        weights = named(letter, model.weights - rate * np.array(gradient), 0)
        updates.append(Update(model, row, gradient, Model(problem, shown, options, weights)))
        model = updates[-1].after
    return updates
