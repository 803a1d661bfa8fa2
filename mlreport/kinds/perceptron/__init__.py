"""The perceptron rule by hand, in exact arithmetic: whether it can succeed, every update, and what it achieved.

Without `epochs`, training stops at the latest after 1,000 epochs or 100,000 steps. With it, a cycle is pointed out but
training goes on, and the status is `stopped`. A dataset may have 5,000 examples, 64 features and 50,000 cells, and a
run 250,000 steps.

A target of 3 to 10 classes gives the multiclass perceptron, with a list of weights for each class and 64 weights in
all. The classes are numbered from 1, in sorted order.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from mlreport.by_hand.inputs import numeric_rows
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.labels import meaning
from mlreport.kinds import Context, Fault
from mlreport.kinds.perceptron import figures
from mlreport.kinds.perceptron.multiclass import Multiclass
from mlreport.kinds.perceptron.problem import Options, perceptron_of, start_of
from mlreport.kinds.perceptron.separability import decide
from mlreport.kinds.perceptron.sheet import Classifier, Working
from mlreport.kinds.perceptron.training import Step, train
from mlreport.kinds.perceptron.versions import VARIES, lesson, redraw
from mlreport.working.symbols import indexed

__all__ = ["FIGURES", "VARIES", "Options", "lesson", "redraw", "solve"]

MAX_ROWS, MAX_FEATURES, MAX_CELLS = 5000, 64, 50_000
CAP_EPOCHS, CAP_STEPS = 1000, 100_000  # when `epochs` is not given
FIGURES = (figures.unit, figures.boundary, figures.boundaries, figures.film, figures.mistakes, figures.visible)


@dataclass
class Result:
    weights: list[Any]
    """The final weights, the bias's first; with more than two classes, a list for each."""
    updates: int
    """How many updates were made. A batch counts as one."""
    status: Literal["converged", "cycles", "stopped"]
    """Why training ended."""
    separable: bool
    """Whether some weights fit every example, under this unit's own bias, threshold and rule at zero."""
    accuracy_before: Fraction
    """The training accuracy of the starting weights."""
    accuracy_after: Fraction
    """The training accuracy of the final weights."""
    epochs_run: int
    """How many epochs were run."""
    mistakes: list[int]
    """How many were made in each epoch."""
    cycle: tuple[int, int] | None
    """The first two epochs that end with the same weights; 0 is the start."""
    steps: list[Step]
    """Every example visited, in order."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows = numeric_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    perceptron, start = perceptron_of(options, rows), start_of(options, rows)
    multiclass = isinstance(perceptron, Multiclass)
    for option in sorted(context.written & {"threshold", "at_zero", "rule"}) if multiclass else []:
        cause = f"`{option}` is for two classes, and `{rows.target}` has {len(rows.classes)}"
        raise Fault(cause, "remove it; `tied_classes` says who wins a tie", key=(option,))
    most_epochs = options.epochs or min(CAP_EPOCHS, max(1, CAP_STEPS // len(perceptron.order)))
    training = train(perceptron, start, most_epochs)
    before, after = Classifier(perceptron, start), Classifier(perceptron, training.ends[-1])
    witness, multipliers = decide(perceptron.as_binary() if isinstance(perceptron, Multiclass) else perceptron)
    separating = None if witness is None or multiclass else Classifier(perceptron, witness)
    indices = range(perceptron.first_index, len(rows.features) + 1)
    other = next((label for label in rows.classes if label != rows.positive), None)
    return Result(
        weights=after.weights,
        updates=training.updates,
        status=training.status,
        separable=witness is not None,
        accuracy_before=Fraction(before.correct, len(rows.x)),
        accuracy_after=Fraction(after.correct, len(rows.x)),
        epochs_run=len(training.mistakes),
        mistakes=training.mistakes,
        cycle=training.cycle,
        steps=training.steps,
        given=shown_rows(rows)
        | {
            "weights": start,
            "indices": indices,
            "weight_names": [indexed(options.symbols.weight, [index]) for index in indices],
            "feature_names": [indexed(options.symbols.input, [index]) for index in indices if index],
            "inputs": perceptron.inputs,
            "y": perceptron.targets,
            "recoded": [meaning(label) for label in rows.labels] != perceptron.targets,
            "classes": rows.classes if multiclass else [other, rows.positive],
            "multiclass": multiclass,
            "negative": perceptron.negative,
        },
        working=Working(perceptron, training, before, after, separating, multipliers),
    )
