"""The working that a sheet shows of a grown tree."""

from fractions import Fraction
from typing import Any

from mlreport.kinds.decision_tree.growing import Node, Split
from mlreport.kinds.decision_tree.impurity import Counts, entropy, gini, score, split_information

MOST_CANDIDATES, MOST_DRAWN = 16, 28


def best_by_column(candidates: list[Split]) -> dict[str, Split]:
    best: dict[str, Split] = {}
    for split in candidates:
        if split.score > best.setdefault(split.column.name, split).score:
            best[split.column.name] = split
    return best


def _leading(candidates: list[Split], most: int) -> list[Split]:
    """The highest scores, in their own order."""
    places = sorted(range(len(candidates)), key=lambda place: candidates[place].score, reverse=True)
    return [candidates[place] for place in sorted(places[:most])]


class Sheet:
    """Nodes and splits as the template shows them."""

    def __init__(self, criterion: str, classes: list[str]) -> None:
        self.criterion, self.classes = criterion, classes

    def impurity(self, *branches: Counts) -> Fraction | float:
        """Gini impurity is rational, and entropy is not."""
        return gini(*branches) if self.criterion == "gini" else float(entropy(*branches))

    def score(self, node: Node, split: Split) -> Fraction | float:
        return gini(node.counts) - gini(*split.branches) if self.criterion == "gini" else split.score

    def rule(self, leaf: Node) -> dict[str, Any]:
        tightest = {(one.feature, one.relation): one for one in leaf.path}
        return {"conditions": list(tightest.values()), "counts": leaf.counts, "label": self.classes[leaf.majority]}

    def node(self, node: Node) -> dict[str, Any]:
        return self.rule(node) | {
            "number": node.number,
            "size": len(node.rows),
            "branch": node.path[-1] if node.path else None,
            "feature": node.split and node.split.column.name,
            "stop": node.stop,
            "even": node.counts.count(max(node.counts)) > 1,
        }

    def worked(self, node: Node) -> dict[str, Any]:
        shown = node.candidates
        if node.considered > MOST_CANDIDATES:
            shown = _leading(list(best_by_column(shown).values()), MOST_CANDIDATES)
        rivals = [split for split in node.candidates if node.split and split.score == node.split.score]
        return self.node(node) | {
            "rows": [row + 1 for row in node.rows],
            "impurity": self.impurity(node.counts),
            "candidates": [self.split(node, split) for split in shown],
            "considered": node.considered,
            "chosen": node.split and self.split(node, node.split),
            "tied": node.tied,
            "rivals": [split.conditions()[0] for split in rivals[1:]],
            "children": [self.node(child) for child in node.children],
        }

    def split(self, node: Node, split: Split) -> dict[str, Any]:
        branches, merit = zip(split.conditions(), split.branches, strict=True), self.score(node, split)
        return {
            "test": split.conditions()[0],
            "branches": [{"when": c, "counts": n, "size": sum(n), "impurity": self.impurity(n)} for c, n in branches],
            "after": self.impurity(*split.branches),
            "gain": merit if self.criterion == "gini" else score("gain", node.counts, split.branches),
            "information": float(split_information(split.branches)),
            "score": merit,
            "chosen": split is node.split,
        }

    def column(self, root: Node, best: Split) -> dict[str, Any]:
        """A column's best test at the root, and the thresholds that it beat."""
        own = [split for split in root.candidates if split.column is best.column]
        shown = _leading(own, MOST_CANDIDATES if len(own) <= MOST_CANDIDATES else 5) if len(own) > 1 else []
        thresholds = [self.split(root, split) | {"chosen": split is best} for split in shown]
        tied = sum(split.score == best.score for split in own) > 1
        return self.split(root, best) | {"thresholds": thresholds, "considered": len(own), "tied": tied}

    def drawn(self, root: Node, inner: list[Node], route: list[Node]) -> list[dict[str, Any]]:
        """The top of the tree, branch by branch: as many nodes as can be read on a page."""
        shown = {id(node) for node in [root, *root.children[: MOST_DRAWN - 1]]}
        for node in inner[1:]:
            if id(node) in shown and len(shown) + len(node.children) <= MOST_DRAWN:
                shown |= set(map(id, node.children))
        return [
            self.node(node)
            | {
                "depth": len(node.path),
                "series": node.majority,
                "followed": any(node is one for one in route),
                "hidden": sum(
                    not n.children for child in node.children if id(child) not in shown for n in child.walk()
                ),
            }
            for node in root.walk()
            if id(node) in shown
        ]
