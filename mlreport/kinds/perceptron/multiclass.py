"""The multiclass perceptron: a row of weights for each class, and the class with the highest sum wins."""

from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.kinds.perceptron.training import Perceptron, Step
from mlreport.working import argmax, named
from mlreport.working.symbols import indexed


class Multiclass(Perceptron):
    """Its targets and outputs are the numbers of classes, counted from 1."""

    def predict(self, w: np.ndarray, row: int, epoch: int = 0) -> Step:
        s = named(self.options.symbols.sum, w @ self.inputs[row])
        winner = argmax(s) if self.options.tied_classes == "first" else len(s) + 1 - argmax(s[::-1])
        return Step(epoch, row + 1, s, named(self.options.symbols.prediction, winner), self.targets[row], w)

    def update(self, w: np.ndarray, mistakes: list[Step]) -> np.ndarray:
        new = w.copy()
        for k in {int(label) for step in mistakes for label in (step.target, step.output)}:
            row = w[k - 1]
            if missed := [self.inputs[step.row - 1] for step in mistakes if step.target == k]:
                row = row + self.rate * sum(missed)
            if claimed := [self.inputs[step.row - 1] for step in mistakes if step.output == k]:
                row = row - self.rate * sum(claimed)
            new[k - 1] = named(indexed(self.options.symbols.weight, [k]), row, self.first_index)
        return new

    def weight_terms(self, make: Any, weights: list[Any]) -> np.ndarray:
        letter = self.options.symbols.weight
        return np.array([make(indexed(letter, [k]), row, self.first_index) for k, row in enumerate(weights, 1)])

    def as_binary(self) -> Perceptron:
        """Kesler's construction: an example for each rival of each example's class, whose sum must be above 0."""
        classes, rows = range(1, max(self.targets) + 1), []
        for x, y in zip(self.inputs, self.targets, strict=True):
            rows += [
                np.concatenate([x * ((k == y) - (k == rival)) for k in classes]) for rival in classes if rival != y
            ]
        options = self.options.model_copy(update={"at_zero": "mistake"})
        return Perceptron(np.array(rows), [1] * len(rows), 0, Fraction(0), self.rate, [], options)
