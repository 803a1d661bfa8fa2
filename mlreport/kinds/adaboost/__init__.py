"""AdaBoost by hand: each round's weak learner, weighted error, α and example weights, and the final vote.

The positive class is +1 and the other −1. A stump compares a number with a threshold halfway between neighbouring
values, or a category with one of its values, either way round. A tie goes to the earlier column, then to the lower
threshold or the value that appears first. α is ½ ln((1 − ε)/ε). Boosting stops early at an error of 0 or ½. A vote of
exactly zero is positive. The first 6 rounds are exact, and are worked on the sheet. A table may have 5,000 rows, 64
features and 50,000 cells, and a run 200 rounds and 250,000 weights in all.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.by_hand.coded import coded_columns
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Fault, Schema, Symbol
from mlreport.kinds.adaboost import figures
from mlreport.kinds.adaboost.boosting import MOST_FOLLOWED, WORKED_ROUNDS, Round, boost, running_votes
from mlreport.kinds.adaboost.stumps import TIE, Prediction, Stump, Stumps, given_learners
from mlreport.versions import POINTS, ROWS, AtMost, Table
from mlreport.working import Term, given, known, named, ratio, value_of
from mlreport.working.symbols import indexed

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_ROUNDS, MAX_WEIGHTS = 5000, 64, 50_000, 200, 250_000
FIGURES = (figures.weighted_examples,)


class Symbols(Schema):
    example_weight: Symbol = "w"
    """An example's weight."""
    learner: Symbol = "h"
    """A weak learner."""
    error: Symbol = "epsilon"
    """Its weighted error."""
    vote_weight: Symbol = "alpha"
    """Its weight in the vote."""
    normaliser: Symbol = "Z"
    """What makes the weights sum to 1."""
    vote: Symbol = "f"
    """The weighted vote."""
    target: Symbol = "y"
    """The label."""


class Options(DataOptions):
    weak_learners: Literal["stumps", "given"] = "stumps"
    """With `given`, each feature column holds one weak learner's predicted labels, and rounds take them in order."""
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 3
    """How many weak learners to combine. If they are given, all of them by default."""
    constant_stumps: bool = False
    """Whether a stump may also give every example the same label. It is the last to win a tie."""
    query: Query | None = None
    """A new example to put to the vote: a value for each feature, as a list or by name."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{example_weight: D}`."""


@dataclass
class Working:
    rounds: list[Round]
    votes: list[float]  # the final vote on each example
    correct: int
    tied: list[int]  # the examples whose vote is zero
    contradicted: bool  # whether examples with the same features have different labels
    asked: list[int]  # each weak learner's prediction for the query
    learners: Stumps | list[Prediction]

    @cached_property
    def followed(self) -> list[Round]:
        """The worked rounds again, for the blanks. This costs more, so it is left until a sheet is written."""
        first, rounds = self.rounds[0], []
        for one in islice(boost(self.learners, first.learner.y, first.symbols), min(len(self.rounds), WORKED_ROUNDS)):
            if len(one.weights) <= MOST_FOLLOWED:
                one.follow_student()
            rounds.append(one)
        return rounds

    def vote(self, predictions: list[int]) -> Any:
        symbols = self.rounds[0].symbols
        alphas = [
            one.alpha if one.number <= WORKED_ROUNDS else known(indexed(symbols.vote_weight, [one.number]), one.alpha)
            for one in self.rounds
        ]
        vote = named(symbols.vote, alphas @ given(symbols.learner, predictions))
        return vote if len(alphas) <= WORKED_ROUNDS or abs(vote) > TIE else known(symbols.vote, 0)

    @property
    def threshold(self) -> Term:
        return given("", self.rounds[0].learner.stump.value)

    @property
    def first_vote(self) -> Any:
        return self.vote([one.learner.predictions[0] for one in self.rounds])


@dataclass
class Result:
    errors: list[Term | float]
    """By round, the weighted error."""
    alphas: list[Term | float | None]
    """By round, α. It is null at an error of 0, where that weak learner decides alone."""
    stumps: list[Stump]
    """By round, the weak learner."""
    weights: list[list[Fraction | float]]
    """By round, the examples' weights after it."""
    training_errors: list[Fraction]
    """By round, the error of the vote so far."""
    bounds: list[float]
    """By round, the bound on that error."""
    rounds_run: int
    """How many rounds there were."""
    status: Literal["finished", "perfect", "stuck"]
    """Whether every round was run, or the last had an error of 0, or of ½."""
    accuracy: Term
    """The training accuracy of the final vote."""
    score: Term | None
    """The vote on the query."""
    prediction: str | None
    """For the query."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    query = None if options.query is None else read_query(options.query, rows, unseen=True)
    classes, y = _signs(rows)
    learners, planned = _weak_learners(options, context, rows, classes, y)
    if len(y) * planned > MAX_WEIGHTS:
        cause = f"{planned} rounds of {len(y):,} examples pass the limit of {MAX_WEIGHTS:,} weights"
        raise Fault(cause, "use fewer rounds", key=("rounds",))
    if query and options.weak_learners == "given" and {meaning(str(cell)) for cell in query} - {*map(meaning, classes)}:
        hint = f"write `{classes[0]}` or `{classes[1]}` for each"
        raise Fault("the query should hold the weak learners' predictions", hint, key=("query",))

    rounds = list(islice(boost(learners, y, options.symbols), planned))
    votes = running_votes(rounds, [one.learner.predictions for one in rounds])
    mistakes = ((votes >= 0) != (y > 0)).sum(axis=1).tolist()
    asked = [one.learner.stump.predict(dict(zip(rows.features, query, strict=True))) for one in rounds] if query else []
    correct, tied = len(y) - mistakes[-1], (np.flatnonzero(votes[-1] == 0) + 1).tolist()
    contradicted = len(set(map(tuple, rows.x))) < len(set(zip(map(tuple, rows.x), y, strict=True)))
    working = Working(rounds, votes[-1].tolist(), correct, tied, contradicted, asked, learners)
    perfect = rounds[-1].alpha is None
    score = working.vote(asked) if query and not perfect else None
    recoded = list(map(meaning, classes)) != [-1, 1]
    return Result(
        errors=[one.error for one in rounds],
        alphas=[one.alpha for one in rounds],
        stumps=[one.learner.stump for one in rounds],
        weights=[value_of(one.after.tolist()) for one in rounds],
        training_errors=[Fraction(count, len(y)) for count in mistakes],
        bounds=np.cumprod([float(one.normaliser) for one in rounds]).tolist(),
        rounds_run=len(rounds),
        status="perfect" if perfect else "stuck" if rounds[-1].is_last else "finished",
        accuracy=ratio(correct, len(y)),
        score=score,
        prediction=classes[(asked[-1] if score is None else score) >= 0] if query else None,
        given=shown_rows(rows, not recoded)
        | {"query": query, "y": y, "classes": classes, "recoded": recoded}
        | {"rounds": planned, "worked_rounds": min(planned, WORKED_ROUNDS)},
        working=working,
    )


def VARIES(options: Options) -> dict[str, Any]:
    return {ROWS: Table("reused" if options.weak_learners == "given" else "free", labels="mixed"), "query": POINTS}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same ending, a vote that is perfect only if it was, fractions as short, and no more ties."""
    working = result["working"]
    longest = max(Fraction(weight).denominator for own in result["weights"][:3] for weight in own)
    return {
        "outcome": (result["status"], result["rounds_run"], result["accuracy"] == 1, result["score"] == 0),
        "tied stumps": AtMost(sum(len(one.search.best) > 1 for one in working.rounds[:WORKED_ROUNDS] if one.search)),
        "useful weak learners": [(error < 0.5, error > 0.5) for error in result["errors"]],
        "tied votes": AtMost(len(working.tied)),
        "fractions": AtMost(max(2, len(str(longest)))),
    }


def _weak_learners(
    options: Options, context: Context, rows: Rows, classes: list[str], y: np.ndarray
) -> tuple[Stumps | list[Prediction], int]:
    """What the rounds take their weak learners from, and how many rounds there are to be."""
    columns = coded_columns(rows)
    if options.weak_learners == "given":
        planned = options.rounds if "rounds" in context.written else len(columns)
        if planned > len(columns):
            cause = f"{planned} rounds need as many weak learners, and the dataset has {len(columns)}"
            raise Fault(cause, "remove `rounds`, or add a column of predictions", key=("rounds",))
        return given_learners(columns, classes), planned
    stumps = Stumps(columns, y, options.constant_stumps)
    if not stumps.tests:
        cause = "every example has the same features, so no stump can divide them"
        raise Fault(cause, "add a feature that varies", key=("dataset",))
    return stumps, options.rounds


def _signs(rows: Rows) -> tuple[list[str], np.ndarray]:
    """The negative and the positive class, and each example's label as ±1."""
    if len(rows.classes) != 2:
        cause = f"AdaBoost tells two classes apart, and `{rows.target}` has {len(rows.classes):,}"
        raise Fault(cause, "use rows of two classes, or check that `target` names the right column", key=("dataset",))
    classes = sorted(rows.classes, key=lambda label: label == rows.positive)
    return classes, np.array([1 if label == rows.positive else -1 for label in rows.labels])
