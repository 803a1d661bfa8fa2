"""The weak learners, and the search for the one with the least weighted error."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.by_hand.coded import Column
from mlreport.data.labels import meaning
from mlreport.kinds import Fault

TIE = 1e-12  # errors or votes that are closer than this differ only by rounding error


@dataclass(frozen=True)
class Stump:
    feature: str | None
    """The column that it tests, or null for a constant stump."""
    relation: str | None
    """`≤` or `=`."""
    value: Any
    """A threshold or a category."""
    vote: int
    """Its prediction where the test holds. Elsewhere it predicts the opposite."""

    def predict(self, example: dict[str, Any]) -> int:
        if self.feature is None:
            return self.vote
        cell = example[self.feature]
        return self.vote if (cell <= self.value if self.relation == "≤" else cell == self.value) else -self.vote


Prediction = tuple[Stump, np.ndarray]  # a weak learner, and what it predicts for each example


class Stumps:
    """Every stump that the examples offer, in the order in which ties are settled."""

    def __init__(self, columns: list[Column], y: np.ndarray, constant: bool) -> None:
        self.columns, self.y = columns, y
        self.tests: list[tuple[Column | None, int]] = [
            (column, code) for column in columns for code in range(_test_count(column))
        ]
        self.tests += [(None, 0)] * constant

    def errors(self, weights: np.ndarray) -> np.ndarray:
        """Each test's weighted error, if passing it means +1."""
        signed, passing = weights * self.y, []
        for column in self.columns:
            by_value = np.bincount(column.codes, signed)
            passing.append((by_value.cumsum() if column.numeric else by_value)[: _test_count(column)])
        # If none passed, the positives would be wrong. Each that passes is put right, or made wrong, by its label.
        return weights[self.y > 0].sum() - np.concatenate([*passing, [signed.sum()]])[: len(self.tests)]

    def stump(self, place: int, errors: np.ndarray) -> Prediction:
        """A test the better way round, and its prediction for each example."""
        (column, code), vote = self.tests[place], 1 if errors[place] <= 0.5 + TIE else -1
        if column is None:
            return Stump(None, None, None, vote), np.full(len(self.y), vote)
        if column.numeric:
            stump, passes = Stump(column.name, "≤", column.between(code, code + 1), vote), column.codes <= code
        else:
            stump, passes = Stump(column.name, "=", column.values[code], vote), column.codes == code
        return stump, np.where(passes, vote, -vote)


def given_learners(columns: list[Column], classes: list[str]) -> list[Prediction]:
    """Columns of predicted labels, each as the stump that asks whether it holds the positive class."""
    learners = []
    for column in columns:
        meanings = [meaning(str(value)) for value in column.values]
        negative, positive = map(meaning, classes)
        if stray := [value for value in meanings if value not in (negative, positive)]:
            cause = f"column `{column.name}` holds a weak learner's predictions, and `{stray[0]}` is not a class"
            raise Fault(cause, f"write `{classes[0]}` or `{classes[1]}`", key=("weak_learners",))
        value = column.values[meanings.index(positive)] if positive in meanings else positive
        signs = np.array([1 if one == positive else -1 for one in meanings])
        learners.append((Stump(column.name, "=", value, 1), signs[column.codes]))
    return learners


def _test_count(column: Column) -> int:
    """Of a category with two values, a test for the second would repeat the first."""
    return len(column.values) - (column.numeric or len(column.values) <= 2)
