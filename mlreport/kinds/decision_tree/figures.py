"""The tree, and the regions into which it cuts a line or a plane."""

from collections.abc import Callable
from typing import Any

from mlreport.by_hand.coded import window
from mlreport.figures import marks
from mlreport.kinds.decision_tree.growing import Node

PAGE, LEVEL, BOX, LINE, INDENT = 440, 66, 28, 19, 14  # in points
LINES_ON_A_PAGE, LEVELS_ON_A_PAGE = 28, 6
ALONG = 0.64  # how far down a branch its text is


def drawn(root: Node) -> list[Node]:
    """As much of the top of the tree as can be read on a page, branch by branch."""
    shown = [root, *root.children[: LINES_ON_A_PAGE - 1]]
    for node in shown:
        if node is not root and len(shown) + len(node.children) <= LINES_ON_A_PAGE:
            shown += node.children
    return [node for node in root.walk() if node in shown]


def tree(root: Node, route: list[Node], text: Callable[..., str], heading: Any, detail: Any, branch: Any) -> marks.Mark:
    """The last three are macros that label a node. The tree hangs from its root if it fits, or else is an outline."""
    nodes, classes = drawn(root), root.problem.classes
    cut = [node for node in nodes if not set(node.children) <= set(nodes)]
    boxes = {node: f"{text(heading(node))}\n{text(detail(node))}" + " …" * (node in cut) for node in nodes}
    branches = {node: text(branch(node.path[-1])) if node.path else "" for node in nodes}
    series = {node: 0 if node.amounts else classes.index(node.prediction) for node in nodes}
    looks = {node: {"series": "" if node.number else series[node], "bold": node in route} for node in nodes}
    rooms: dict[Node, float] = {}
    for node in reversed(nodes):
        below = sum(rooms.get(child, 0) for child in node.children)
        rooms[node] = max(marks.text_width(boxes[node]) + 18, (marks.text_width(branches[node]) + 4) / ALONG, below)
    if rooms[root] <= PAGE and max(len(node.path) for node in nodes) <= LEVELS_ON_A_PAGE and not cut:
        return _hanging(nodes, rooms, boxes, branches, looks)
    lines = [(f"{branches[node]} → " * bool(node.path) + boxes[node]).replace("\n", "  ") for node in nodes]
    return _outline(nodes, lines, looks)


def _hanging(nodes: list[Node], rooms: dict[Node, float], boxes: Any, branches: Any, looks: Any) -> marks.Mark:
    """Each node is in the middle of the room that its subtree needs, which its children share."""
    width, height = min(PAGE, rooms[nodes[0]] * 1.3), max(len(node.path) for node in nodes) * LEVEL + BOX + 6
    spans, shapes = {nodes[0]: (0.0, width)}, []
    for node in nodes:
        left, room = spans[node]
        x, y = left + room / 2, height - 3 - BOX / 2 - len(node.path) * LEVEL
        shapes.append(marks.node(x, y, boxes[node], marks.text_width(boxes[node]) + 10, BOX, **looks[node]))
        for child in node.children:
            share = room * rooms[child] / sum(rooms[one] for one in node.children)
            end = (left + share / 2, y - LEVEL + BOX / 2)
            shapes.append(marks.arrow((x, y - BOX / 2), end, branches[child], along=ALONG, bold=looks[child]["bold"]))
            spans[child], left = (left, share), left + share
    return marks.diagram(shapes, width=width, height=height)


def _outline(nodes: list[Node], lines: list[str], looks: Any) -> marks.Mark:
    height, width, shapes = LINE * len(nodes) + 2, 0.0, []
    ys = {node: height - LINE * (place + 0.5) - 1 for place, node in enumerate(nodes)}
    for node, text in zip(nodes, lines, strict=True):
        left = 2 + INDENT * len(node.path)
        while marks.text_width(text) + left + 12 > PAGE:
            text = text[: len(text) // 2 - 1] + "…" + text[len(text) // 2 + 2 :]
        box = marks.text_width(text) + 10
        shapes.append(marks.node(left + box / 2, ys[node], text, box, LINE - 4, **looks[node]))
        for y in (ys[child] for child in node.children if child in ys):
            top = ys[node] - LINE / 2 + 2
            shapes.append(marks.line([left + 6, left + 6, left + INDENT], [top, y, y], series="ink", style="faint"))
        width = max(width, left + box + 2)
    return marks.diagram(shapes, width=width, height=height)


def _box(given: Any, leaf: Node) -> list[list[Any]]:
    """The ends of a leaf's region along each feature."""
    box = [window(column) for column in zip(*given["x"], strict=True)]
    for one in leaf.conditions:
        box[given["features"].index(one.feature)][one.relation == "≤"] = one.value
    return box


def partition(given: Any, root: Node, leaves: list[Node], x: str, y: str) -> marks.Mark:
    """Examples with two numeric features, on a box for each leaf."""
    classes, shapes = given["classes"], []
    for leaf in leaves:
        (left, right), (low, high) = _box(given, leaf)
        xs, ys = [left, right, right, left, left], [low, low, high, high, low]
        shapes += [
            marks.area(xs, ys, series=classes.index(leaf.prediction)),
            marks.line(xs, ys, "", "ink", style="faint"),
        ]
    for series, label in enumerate(classes):
        own = [given["x"][row] for row in root.rows if root.problem.tallies[row, series]]
        shapes.append(marks.points([row[0] for row in own], [row[1] for row in own], label, series))
    xlim, ylim = _box(given, root)
    return marks.panel(shapes, x=x, y=y, xlim=xlim, ylim=ylim)


def steps(given: Any, leaves: list[Node]) -> marks.Mark:
    """A regression tree on one numeric feature."""
    xs = [end for leaf in leaves for end in _box(given, leaf)[0]]
    ys = [float(leaf.prediction) for leaf in leaves for _ in range(2)]
    examples = marks.points([x for [x] in given["x"]], given["labels"], series=1)
    return marks.panel(marks.line(xs, ys), examples, x=given["features"][0], y=given["target"])
