"""AdaBoost by hand: the stump, error, α and row weights of each round, and the final vote.

The positive class is +1 and the other −1. A stump compares a number with a threshold halfway between neighbouring
values, or a category with one of its values, and may vote either way round. The least weighted error wins; a tie goes
to the earlier column, then to the lower threshold or the value that appears first. α is ½ ln((1 − ε)/ε). Boosting stops
early at an error of 0, where α is infinite (null in the result) and that stump decides alone, or of ½, where α is 0.
A vote that totals exactly zero is positive. Weights are exact fractions until they have over 150 digits. A table may
have 5,000 rows, 64 features and 50,000 cells, and a run 200 rounds and 250,000 weights in all. The sheet works through
the first 6 rounds.

Questions: `first`, `rounds` if there are several, `vote`, and `query` if there is one.

Result: by round, `errors`, `alphas`, `stumps` (`feature`, `relation`, `value`, and the `vote` where that holds), the
row `weights` after it, `training_errors` of the vote so far, and their `bounds`; `rounds_run`, `status` (`finished`,
`perfect` or `stuck`), `accuracy` of the final vote, and the `score` and `prediction` for the query.
"""

import math
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, islice
from operator import mul
from typing import Annotated, Any

from pydantic import Field

from mlreport.by_hand.coded import coded_columns
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.labels import meaning
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Fault
from mlreport.kinds.adaboost import figures
from mlreport.kinds.adaboost.boosting import Round, Stump, Test, all_tests, boost, running_totals
from mlreport.versions import POINTS, ROWS, AtMost, Table

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_ROUNDS, MAX_WEIGHTS = 5000, 64, 50_000, 200, 250_000
MOST_WORKED, MOST_CANDIDATES = 6, 12
FIGURES = (figures.weighted_rows,)
VARIES = {ROWS: Table("free", labels="mixed"), "query": POINTS}


class Options(DataOptions):
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 3
    """How many stumps to fit."""
    constant_stumps: bool = False
    """Whether a stump may also give every row the same vote. It is the last to win a tie."""
    query: Query | None = None
    """A new row to put to the vote: a value for each feature, as a list or by name."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    query = None if options.query is None else read_query(options.query, rows, unseen=True)
    classes, y = _signs(rows)
    columns, recoded = coded_columns(rows), list(map(meaning, classes)) != [-1, 1]
    if not (tests := all_tests(columns, options.constant_stumps)):
        hint = "add a feature that varies"
        raise Fault("every row has the same features, so no stump can divide them", hint, key=("dataset",))
    if len(y) * options.rounds > MAX_WEIGHTS:
        cause = f"{options.rounds} rounds of {len(y):,} rows pass the limit of {MAX_WEIGHTS:,} weights"
        raise Fault(cause, "use fewer rounds", key=("rounds",))
    boosted = enumerate(islice(boost(columns, tests, y), options.rounds))
    rounds = [one if place < MOST_WORKED else replace(one, signed_errors=[]) for place, one in boosted]
    patterns = list(zip(*(one.votes for one in rounds), strict=True))
    known = {votes: running_totals(rounds, votes) for votes in set(patterns)}
    totals = [known[votes] for votes in patterns]
    wrong = [
        [row + 1 for row, total in enumerate(stage) if (total >= 0) != (y[row] > 0)]
        for stage in zip(*totals, strict=True)
    ]
    asked = [one.stump.vote_on(dict(zip(rows.features, query, strict=True))) for one in rounds] if query else []
    score = running_totals(rounds, asked)[-1] if query else None
    status = {Fraction(0): "perfect", Fraction(1, 2): "stuck"}.get(rounds[-1].error, "finished")
    return {
        "errors": [one.error for one in rounds],
        "alphas": [one.alpha for one in rounds],
        "stumps": [_stump(one.stump) for one in rounds],
        "weights": [_weights(one.after) for one in rounds],
        "training_errors": [Fraction(len(stage), len(y)) for stage in wrong],
        "bounds": list(accumulate(map(_normaliser, rounds), mul)),
        "rounds_run": len(rounds),
        "status": status,
        "accuracy": 1 - Fraction(len(wrong[-1]), len(y)),
        "score": None if status == "perfect" else score,
        "prediction": None if score is None else classes[score >= 0],
        "given": shown_rows(rows, not recoded) | {"query": query, "y": y, "classes": classes, "recoded": recoded},
        "working": {
            "start": Fraction(1, len(y)),
            "rounds": [_worked(one, tests, y) for one in rounds[:MOST_WORKED]],
            "tests": len(tests),
            "votes": [votes[:MOST_WORKED] for votes in patterns],
            "totals": [own[-1] for own in totals],
            "wrong": wrong[-1],
            "right": len(y) - len(wrong[-1]),
            "level": [row + 1 for row, own in enumerate(totals) if not own[-1]],
            "contradicted": len({tuple(cells) for cells in rows.x})
            < len({(*c, s) for c, s in zip(rows.x, y, strict=True)}),
            "asked": asked,
        },
    }


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same ending, a vote that is perfect only if it was, fractions as short, and no more ties."""
    working = result["working"]
    longest = max(Fraction(weight).denominator for own in result["weights"][:3] for weight in own)
    return {
        "outcome": (result["status"], result["rounds_run"], result["accuracy"] == 1, result["score"] == 0),
        "tied stumps": AtMost(sum(bool(one["rivals"]) for one in working["rounds"])),
        "tied votes": AtMost(len(working["level"])),
        "fractions": AtMost(max(2, len(str(longest)))),
    }


def _signs(rows: Rows) -> tuple[list[str], list[int]]:
    """The negative and the positive class, and each row's label as ±1."""
    if len(rows.classes) != 2:
        cause = f"AdaBoost tells two classes apart, and `{rows.target}` has {len(rows.classes):,}"
        raise Fault(cause, "use rows of two classes, or check that `target` names the right column", key=("dataset",))
    classes = sorted(rows.classes, key=lambda label: label == rows.positive)
    return classes, [1 if label == rows.positive else -1 for label in rows.labels]


def _weights(shares: list[int]) -> list[Fraction | float]:
    """Fractions, until they are too long for anyone to tell the difference."""
    total = sum(shares)
    known = {share: Fraction(share, total) if total < 10**30 else share / total for share in set(shares)}
    return [known[share] for share in shares]


def _normaliser(one: Round) -> float:
    return 2 * math.sqrt(one.error * (1 - one.error))


def _stump(stump: Stump) -> dict[str, Any]:
    column = stump.test.column
    relation = column and ("≤" if column.numeric else "=")
    return {"feature": column and column.name, "relation": relation, "value": stump.test.value, "vote": stump.sign}


def _worked(one: Round, tests: list[Test], y: list[int]) -> dict[str, Any]:
    """A round's leading stumps, each the better way round, and its update for rows that fare alike."""
    total, before, after = sum(one.shares), _weights(one.shares), _weights(one.after)
    errors = [min(wrong, total - wrong) for wrong in one.signed_errors]
    leading = sorted(range(len(tests)), key=errors.__getitem__)[: len(tests) if len(tests) <= MOST_CANDIDATES else 6]

    def candidate(place: int) -> dict[str, Any]:
        stump = (
            one.stump
            if place == one.tied[0]
            else Stump(tests[place], 1 if errors[place] == one.signed_errors[place] else -1)
        )
        wrong = [row + 1 for row, label in enumerate(y) if stump.vote(row) != label]
        return _stump(stump) | {"wrong": wrong, "error": Fraction(errors[place], total), "chosen": place == one.tied[0]}

    groups = defaultdict(list)
    for row, label in enumerate(y):
        groups[one.votes[row] == label, before[row], after[row]].append(row + 1)
    return {
        "candidates": [candidate(place) for place in sorted({*leading, one.tied[0]})],
        "chosen": candidate(one.tied[0]),
        "rivals": [_stump(Stump(tests[place], 1)) for place in one.tied[1:]],
        "error": one.error,
        "rest": 1 - one.error,
        "alpha": one.alpha,
        "normaliser": _normaliser(one),
        "before": before,
        "groups": [
            {"right": right, "before": old, "after": new, "rows": own}
            for (right, old, new), own in sorted(groups.items())
        ],
    }
