"""A decision tree by hand: the score of every candidate split at each node, the tree, its rules, and a query.

A categorical feature gives one branch for each value at the node. A numeric one gives two, at a threshold halfway
between neighbouring values; list a column under the dataset's `categories` to treat its numbers as names. A tie goes to
the earlier column, then the lower threshold, and nothing is pruned. A leaf predicts its majority class (the first in
sorted order if several tie), or in a regression tree its mean. A dataset may have 2,000 examples, 64 features, 25,000
cells and 20 classes, and a tree 60 levels.
"""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.by_hand.coded import coded_columns, coded_labels
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Fault, Names, Schema, Symbol
from mlreport.kinds.decision_tree import figures
from mlreport.kinds.decision_tree.counts import read_counts
from mlreport.kinds.decision_tree.growing import TIE, Condition, Node, Problem, Split, grow
from mlreport.kinds.decision_tree.impurity import entropy, gini
from mlreport.versions import POINTS, ROWS, About, AtMost, Table
from mlreport.working import Term, named, ratio
from mlreport.working.symbols import indexed

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_CLASSES = 2000, 64, 25_000, 20
FIGURES = (figures.tree, figures.drawn, figures.partition, figures.steps)
IMPURITY_SYMBOLS = {"gain": "H", "gain_ratio": "H", "gini": "G", "misclassification": "E", "squared_error": "MSE"}


class Symbols(Schema):
    impurity: Symbol | None = None
    """A node's impurity. Default: H, G, E or MSE, to suit the criterion."""
    gain: Symbol = "Gain"
    """The reduction in impurity."""
    target: Symbol = "y"
    """A regression tree's target."""
    prediction: Symbol = "y_hat"
    """Its mean at a node."""


class Options(DataOptions):
    task: Literal["classification", "regression"] | None = None
    """A regression tree splits on squared error. Default: regression if the target has more than two values and they
    are numbers, unless those are up to 20 whole numbers that repeat."""
    criterion: Literal["gain", "gain_ratio", "gini", "misclassification"] = "gain"
    """What chooses a split for classes: information gain, gain ratio, or the reduction in Gini impurity or in the
    misclassification rate."""
    counts: Names = Field(default=[])
    """For a table of counts: the column that says how many examples each row stands for, or a column for each class."""
    max_depth: Annotated[int, Field(ge=1)] | None = None
    """The most tests on the way to a leaf. Default: no limit."""
    zero_gain: Literal["split", "stop"] = "split"
    """What an impure node does when no split gains anything, as at the root of XOR."""
    query: Query | None = None
    """A new example to follow down the tree: a value for each feature, as a list or by name."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{impurity: I, gain: IG}`."""


@dataclass
class Rule:
    conditions: list[Condition]
    """The tests on the way to the leaf."""
    counts: list[int]
    """Its examples in each class."""
    label: Any
    """Its prediction."""


@dataclass
class Working:
    root: Node
    inner: list[Node]
    leaves: list[Node]
    route: list[Node]
    stops: Counter[str]
    correct: int
    by_gain: str | None  # the root that information gain would choose

    @property
    def best_splits(self) -> list[Split]:
        return [feature.best[0] for feature in self.root.features.values()]


@dataclass
class Result:
    entropy: Term | None
    """Of the whole training set, in bits; null in a regression tree, as `gini` and `accuracy` are."""
    gini: Term | None
    """The Gini impurity of the whole training set."""
    gains: dict[str, Term | int]
    """By feature, the best information gain at the root, whatever the criterion; in regression, the fall in MSE."""
    scores: dict[str, Term | None]
    """By feature, the best score at the root under the criterion."""
    thresholds: dict[str, Term]
    """By numeric feature, the best threshold at the root."""
    root: str | None
    """The feature tested at the root, or null for a lone leaf."""
    depth: int
    """The most tests on the way to a leaf."""
    leaves: int
    """How many leaves there are."""
    accuracy: Term | None
    """On the training set."""
    mse: Term | None
    """A regression tree's mean squared error on the training set."""
    rules: list[Rule]
    """One for each leaf."""
    prediction: Any
    """For the query."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    limits: dict[str, Any] = {"rows": MAX_ROWS, "features": MAX_FEATURES, "cells": MAX_CELLS}
    if options.counts:
        rows, tallies, typed_counts = read_counts(context, options.counts, MAX_CLASSES, **limits)
    else:
        rows, typed_counts = hand_rows(context, **limits), None
    query = None if options.query is None else read_query(options.query, rows, unseen=True)
    regression = _is_regression(options, context, rows)
    criterion = "squared_error" if regression else options.criterion
    symbols = options.symbols.model_copy(update={"impurity": options.symbols.impurity or IMPURITY_SYMBOLS[criterion]})
    if regression:
        tallies = np.zeros((len(rows.x), 0), dtype=int)
    elif not options.counts:
        tallies = np.eye(len(rows.classes), dtype=int)[coded_labels(rows, MAX_CLASSES)]
    amounts = rows.y if regression and rows.y else []
    problem = Problem(coded_columns(rows), rows.classes, tallies, amounts, criterion, symbols)

    root = Node(problem, np.flatnonzero(tallies.any(axis=1) | regression), [])
    inner = grow(root, options.max_depth, options.zero_gain == "stop")
    leaves = [node for node in root.walk() if not node.children]
    route = root.follow(dict(zip(rows.features, query, strict=True))) if query else []
    correct = sum(max(leaf.counts, default=0) for leaf in leaves)
    by_gain = (
        root if criterion in ("gain", "squared_error") else Node(replace(problem, criterion="gain"), root.rows, [])
    )
    best = {name: feature.best[0] for name, feature in root.features.items()}
    stops = Counter(leaf.stop for leaf in leaves)
    return Result(
        entropy=None if regression else entropy(root.counts),
        gini=None if regression else gini(root.counts),
        gains={name: by_gain.features[name].best[0].gain if name in best else 0 for name in rows.features},
        scores={name: best[name].score if name in best else None for name in rows.features},
        thresholds={name: split.threshold for name, split in best.items() if split.feature.column.numeric},
        root=root.split.test.feature if root.split else None,
        depth=max(len(leaf.path) for leaf in leaves),
        leaves=len(leaves),
        accuracy=None if regression else ratio(correct, root.size),
        mse=_training_error(root, leaves) if regression else None,
        rules=[Rule(leaf.conditions, leaf.counts, leaf.prediction) for leaf in leaves],
        prediction=route[-1].prediction if route else None,
        given=shown_rows(rows, regression)
        | {"task": "regression" if regression else "classification", "criterion": criterion, "symbols": symbols}
        | {"varied": list(best), "query": query, "typed_counts": typed_counts, "size": root.size},
        working=Working(root, inner, leaves, route, stops, correct, by_gain.best[0].test.feature if best else None),
    )


def VARIES(options: Options) -> dict[str, Any]:
    """A table of counts is the same for everyone."""
    return {} if options.counts else {ROWS: Table("free", labels="mixed"), "query": POINTS}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The same shape, and tested by the query in the same way."""
    working = result["working"]
    return _shape(working.root, working.inner) | {
        "task": result["given"]["task"],
        "query's route": [bool(node.number) for node in working.route[-1:]],
        "root": working.by_gain != result["root"],
    }


def quick_lesson(original: Any, rows: Rows) -> dict[str, Any]:
    """A classification tree's shape, which needs none of the working."""
    if original.given["task"] == "regression":
        return {}
    tallies = np.eye(len(rows.classes), dtype=int)[coded_labels(rows, MAX_CLASSES)]
    problem = replace(original.working.root.problem, columns=coded_columns(rows), tallies=tallies)
    root, options = Node(problem, np.arange(len(rows.x)), []), original.options
    return _shape(root, grow(root, options.max_depth, options.zero_gain == "stop"))


def _shape(root: Node, inner: list[Node]) -> dict[str, Any]:
    """As deep and about as large, stopped in the same ways, and with no more ties."""
    leaves = [node for node in root.walk() if not node.children]
    return {
        "depth": max(len(leaf.path) for leaf in leaves),
        "leaves": About(len(leaves)),
        "inner nodes": About(len(inner)),
        "splits without gain": any(node.best[0].rough_score <= TIE for node in inner),
        "reasons to stop": {leaf.stop for leaf in leaves} - {"pure"},
        "tie at the root": len(root.best) > 1,
        "tied tests": AtMost(sum(len(node.best) > 1 for node in inner)),
        "tied leaves": AtMost(sum(leaf.has_tied_vote for leaf in leaves)),
    }


def _is_regression(options: Options, context: Context, rows: Rows) -> bool:
    generator, values = context.dataset.generator, set[Fraction](rows.y or [])
    could_be_classes = all(y.denominator == 1 for y in values) and len(values) <= min(MAX_CLASSES, len(rows.x) - 1)
    implied = generator.task == "regression" if generator else len(values) > 2 and not could_be_classes
    regression = options.task == "regression" if options.task else implied
    if regression and not values:
        cause = f"a regression tree needs a target of numbers, and `{rows.target}` holds classes"
        raise Fault(cause, "remove `task`, or set another `target` in the dataset", key=("task",))
    if regression and "criterion" in context.written:
        cause = f"`{rows.target}` is taken to hold amounts, and a regression tree splits on squared error"
        raise Fault(cause, "remove `criterion`, or set `task: classification`", key=("criterion",))
    return regression


def _training_error(root: Node, leaves: list[Node]) -> Term:
    weighted = sum(ratio(leaf.size, root.size) * leaf.impurity for leaf in leaves)
    return named(indexed(root.problem.symbols.impurity, ["train"]), weighted)
