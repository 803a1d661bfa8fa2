"""What the sheet shows of a run. Only the steps that it prints are worked again with terms."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, groupby, islice
from typing import Any

import numpy as np

from mlreport.kinds.perceptron.training import Perceptron, Step, Training, predictions
from mlreport.working import Term, given, known, ratio

MOST_PRINTED_BLANKS, MOST_CHECKED_STEPS, MOST_PANELS, MOST_MOVES = 24, 60, 6, 24
MOST_CHECKED_WEIGHTS = 1000  # in all the steps, which is about as many as a page can follow


@dataclass
class Classifier:
    """Some weights, and how they do on the training set."""

    perceptron: Perceptron
    weights: list[Fraction]
    epoch: int = 0

    @cached_property
    def steps(self) -> list[Step]:
        return predictions(self.perceptron, self.weights)

    @property
    def correct(self) -> int:
        return sum(not step.is_mistake for step in self.steps)

    @property
    def accuracy(self) -> Term:
        return ratio(self.correct, len(self.steps))

    @property
    def ties(self) -> list[int]:
        return [step.row for step in self.steps if step.is_tie]

    @property
    def line(self) -> list[Fraction]:
        """The weighted sum, as a constant and a coefficient for each feature."""
        bias, threshold = self.perceptron.options.bias, self.perceptron.threshold
        if bias == "none":
            return [-threshold, *self.weights]
        return [self.weights[0] * int(bias) - threshold, *self.weights[1:]]


@dataclass
class Update:
    step: int
    mistakes: list[Step]
    before: list[Fraction]


@dataclass
class Move:
    step: int  # at whose end the weights changed; 0 is the start
    rows: list[int]
    after: Classifier


@dataclass
class Demands:
    """One class's share of the examples that no weights can fit together, added up."""

    rows: list[int]
    coefficients: list[Fraction]
    bound: Fraction


@dataclass
class Working:
    perceptron: Perceptron
    training: Training
    before: Classifier
    after: Classifier
    witness: Classifier | None  # weights that separate the classes
    multipliers: dict[int, int]  # or else, by example, what turns their demands into a contradiction

    @cached_property
    def _traced(self) -> Perceptron:
        return self.perceptron.traced()

    def _weights(self, weights: list[Fraction]) -> Any:
        make = given if weights is self.before.weights else known
        return self.perceptron.weight_terms(make, weights)

    def prediction(self, weights: list[Fraction], row: int) -> Step:
        return self._traced.predict(self._weights(weights), row - 1)

    def new_weights(self, update: Update) -> list[Term]:
        """Those that the rule was applied to."""
        mistakes = [self.prediction(update.before, step.row) for step in update.mistakes]
        weights = self._traced.update(self._weights(update.before), mistakes)
        return [weight for weight in weights.flat if weight.operands]

    @property
    def printed_blanks(self) -> int:
        """How many steps a question sheet has room for. It depends on the givens alone."""
        return min(MOST_PRINTED_BLANKS, len(self.perceptron.order) * (self.perceptron.options.epochs or 3))

    @cached_property
    def first_steps(self) -> list[Step]:
        steps = chain.from_iterable(self._traced.epochs(self._weights(self.before.weights)))
        checked = min(
            len(self.training.steps), MOST_CHECKED_STEPS, MOST_CHECKED_WEIGHTS // np.array(self.before.weights).size
        )
        return list(islice(steps, max(self.printed_blanks, checked)))

    @property
    def final_weights(self) -> Any:
        """As terms, if the first steps reach the end of training."""
        count = len(self.training.steps)
        return self.first_steps[count - 1].weights if count <= len(self.first_steps) else self.after.weights

    @cached_property
    def listed(self) -> list[tuple[int, Step]]:
        """The numbered steps of the trace: all, or of a long one those where something happens."""
        steps = self.training.steps
        return [
            (number, step)
            for number, step in enumerate(steps, 1)
            if len(steps) <= MOST_CHECKED_STEPS
            or number in (1, len(steps))
            or step.is_mistake
            or step.weights is not steps[number - 2].weights
        ]

    @cached_property
    def updates(self) -> list[Update]:
        in_batches = self.perceptron.options.update == "batch"
        numbered = [(number, step) for number, step in enumerate(self.training.steps, 1) if step.is_mistake]
        updates = []
        for _, group in groupby(numbered, lambda pair: pair[1].epoch if in_batches else pair[0]):
            numbers, mistakes = zip(*group, strict=True)
            before = self.training.steps[numbers[0] - 2].weights if numbers[0] > 1 else self.before.weights
            updates.append(Update(numbers[0], list(mistakes), before))
        return updates

    @cached_property
    def moves(self) -> list[Move]:
        """The start and each update; of too many, the first ones and the last."""
        moves, in_batches = [Move(0, [], self.before)], self.perceptron.options.update == "batch"
        for update in [*self.updates[: MOST_MOVES - 1], *self.updates[MOST_MOVES - 1 :][-1:]]:
            step = update.mistakes[0].epoch * len(self.perceptron.order) if in_batches else update.step
            after = Classifier(self.perceptron, self.training.steps[step - 1].weights)
            moves.append(Move(step, [mistake.row for mistake in update.mistakes], after))
        return moves

    @property
    def ties(self) -> int:
        return sum(step.is_tie for step in self.training.steps)

    @property
    def will_converge(self) -> bool:
        """The convergence theorem needs a margin, every example visited, and a threshold that can be outgrown."""
        unit = self.perceptron
        covered = len(set(unit.order)) == len(unit.inputs) and (unit.options.bias != "none" or not unit.threshold)
        return bool(self.witness and not self.witness.ties and covered)

    @property
    def conflicting(self) -> list[int]:
        return [row + 1 for row in self.multipliers]

    def demands(self, target: int) -> Demands:
        unit = self.perceptron
        own = {row: times for row, times in self.multipliers.items() if unit.targets[row] == target}
        total = sum((unit.inputs[row] * times for row, times in own.items()), 0 * unit.inputs[0])
        return Demands([row + 1 for row in own], list(total), unit.threshold * sum(own.values()))

    @cached_property
    def stages(self) -> list[Classifier]:
        """The start and the end of each epoch, or of a spread of them. An epoch with no mistake moves nothing."""
        last = len(self.training.mistakes) - (self.training.status == "converged")
        spread = range(last + 1) if last < MOST_PANELS else [0, 1, 2, (last + 4) // 3, (2 * last + 3) // 3, last]
        return [Classifier(self.perceptron, self.training.ends[epoch], epoch) for epoch in dict.fromkeys(spread)]
