"""A decision tree by hand: the score of every candidate test at every node, the tree, its rules, and a query.

A category gives one branch for each value among a node's rows. A number gives two, at a threshold halfway between
neighbouring values, and may be tested again lower down; list a column under the dataset's `categories` to treat its
numbers as names. Tests and thresholds all compete under the one `criterion`, and nothing is pruned. Scores are compared
without rounding error: a tie goes to the earlier column, then the lower threshold. A leaf predicts its commonest class,
and the first in sorted order if several tie. A query with no branch to take gets the commonest class of the node that
it has reached. A table may have 2,000 rows, 64 features, 25,000 cells and 20 classes, and a tree 60 levels. The sheet
works through the first 12 nodes.

Questions: `impurity`, `root`, `tree`, `rules`, and `query` if there is one.

Result: `entropy` (in bits) and `gini` of all the rows; by column at the root, `gains` (information gain, whatever the
criterion), `scores` (under the criterion) and `thresholds`; `root` (the column tested, or null for a lone leaf),
`depth`, `leaves`, `accuracy` on the training rows, `rules` (each leaf's `conditions`, class `counts` and `label`), and
the `prediction` for the query.
"""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.by_hand.coded import coded_columns, coded_labels
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.kinds import Context, DataOptions
from mlreport.kinds.decision_tree import figures
from mlreport.kinds.decision_tree.growing import Grower
from mlreport.kinds.decision_tree.impurity import entropy, gini, score
from mlreport.kinds.decision_tree.sheet import Sheet, best_by_column
from mlreport.versions import POINTS, ROWS, About, AtMost, Table

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_CLASSES = 2000, 64, 25_000, 20
FIGURES = (figures.tree, figures.partition)
VARIES = {ROWS: Table("free", labels="mixed"), "query": POINTS}


class Options(DataOptions):
    criterion: Literal["gain", "gain_ratio", "gini"] = "gain"
    """What a test is chosen for: information gain, gain over split information, or the fall in Gini impurity."""
    max_depth: Annotated[int, Field(ge=1)] | None = None
    """The most tests on the way to a leaf. Default: no limit."""
    zero_gain: Literal["split", "stop"] = "split"
    """What a node of mixed classes does when no test gains anything, as at the root of XOR."""
    query: Query | None = None
    """A new row to follow down the tree: a value for each feature, as a list or by name."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    query = None if options.query is None else read_query(options.query, rows, unseen=True)
    grower = Grower(coded_columns(rows), coded_labels(rows, MAX_CLASSES), len(rows.classes), options.criterion)
    root = grower.grow(options.max_depth, options.zero_gain == "stop")
    sheet, nodes = Sheet(options.criterion, rows.classes), list(root.walk())
    leaves = [node for node in nodes if not node.children]
    inner = sorted((node for node in nodes if node.children), key=lambda node: node.number)
    route = root.follow(dict(zip(rows.features, query, strict=True))) if query else []
    right = sum(max(leaf.counts) for leaf in leaves)
    best = best_by_column(root.candidates)
    by_gain = best_by_column([replace(s, score=score("gain", root.counts, s.branches)) for s in root.candidates])
    return {
        "entropy": float(entropy(root.counts)),
        "gini": gini(root.counts),
        "gains": {name: by_gain[name].score if name in best else 0.0 for name in rows.features},
        "scores": {name: sheet.score(root, best[name]) if name in best else None for name in rows.features},
        "thresholds": {name: split.conditions()[0].value for name, split in best.items() if split.column.numeric},
        "root": root.split and root.split.column.name,
        "depth": max(len(leaf.path) for leaf in leaves),
        "leaves": len(leaves),
        "accuracy": Fraction(right, len(rows.x)),
        "rules": [sheet.rule(leaf) for leaf in leaves],
        "prediction": rows.classes[route[-1].majority] if route else None,
        "given": shown_rows(rows) | {"varied": list(best), "query": query},
        "working": {
            "root": sheet.worked(root),
            "columns": [sheet.column(root, split) for split in best.values()],
            "nodes": [sheet.worked(node) for node in inner[1:] if node.candidates],
            "inner": len(inner),
            "right": right,
            "stops": {why: sum(leaf.stop == why for leaf in leaves) for why in ("alike", "depth", "no_gain")},
            "ties": sum(node.tied for node in inner),
            "even_leaves": sum(leaf.counts.count(max(leaf.counts)) > 1 for leaf in leaves),
            "idle": sum(not node.split.score for node in inner if node.split),
            "by_gain": max(by_gain, key=lambda name: by_gain[name].score, default=None),
            "route": [sheet.node(node) for node in route],
            "drawn": sheet.drawn(root, inner, route),
        },
    }


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As deep and about as large, stopped and tested by the query in the same ways, and with no more ties."""
    working = result["working"]
    return {
        "depth": result["depth"],
        "leaves": About(result["leaves"]),
        "inner nodes": About(working["inner"]),
        "reasons to stop": (bool(working["idle"]), *map(bool, working["stops"].values())),
        "query's route": [bool(node["number"]) for node in working["route"][-1:]],
        "root": (working["by_gain"] != result["root"], working["root"]["tied"]),
        "tied tests": AtMost(working["ties"]),
        "tied leaves": AtMost(working["even_leaves"]),
    }
