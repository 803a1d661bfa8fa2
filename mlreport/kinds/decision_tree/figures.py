"""The tree, and the boxes into which it cuts a plane."""

from typing import Any

from mlreport.by_hand.coded import window
from mlreport.figures import marks

PAGE, LEVEL, BOX, LINE, INDENT = 440, 66, 28, 19, 14
ALONG = 0.64  # how far down a branch its text is, where it is that share of the way apart from its neighbours


def tree(nodes: list[Any], boxes: list[str], branches: list[str], followed: bool = False) -> marks.Mark:
    """Nodes listed branch by branch, each with the text in it and on the way to it. `followed` marks the query's route.

    The tree hangs from its root if it fits the page like that, and is otherwise an outline with a line for each node.
    """
    looks = [{"series": "" if n["number"] else n["series"], "bold": followed and n["followed"]} for n in nodes]
    parents = [
        max((above for above in range(place) if nodes[above]["depth"] < node["depth"]), default=-1)
        for place, node in enumerate(nodes)
    ]
    rooms = [
        max(marks.text_width(box) + 18, (marks.text_width(on) + 4) / ALONG)
        for box, on in zip(boxes, branches, strict=True)
    ]
    for place in reversed(range(len(nodes))):
        rooms[place] = max(rooms[place], sum(room for room, p in zip(rooms, parents, strict=True) if p == place))
    depths = [node["depth"] for node in nodes]
    if rooms[0] <= PAGE and max(depths) <= 6 and not any(node["hidden"] for node in nodes):
        return _hanging(depths, parents, rooms, boxes, branches, looks)
    texts = [(f"{on} → " * bool(on) + box).replace("\n", "  ") for box, on in zip(boxes, branches, strict=True)]
    return _outline(depths, parents, texts, looks)


def _hanging(
    depths: list[int], parents: list[int], rooms: list[float], boxes: list[str], branches: list[str], looks: list[Any]
) -> marks.Mark:
    """Each node is in the middle of the room that its subtree needs, which its children share."""
    width, height = min(PAGE, rooms[0] * 1.3), max(depths) * LEVEL + BOX + 6
    spans, drawn = {0: (0.0, width)}, []
    spots: list[tuple[float, float]] = []
    for place, parent in enumerate(parents):
        left, room = spans[place]
        x, y = left + room / 2, height - 3 - BOX / 2 - depths[place] * LEVEL
        spots.append((x, y))
        drawn.append(marks.node(x, y, boxes[place], marks.text_width(boxes[place]) + 10, BOX, **looks[place]))
        if parent >= 0:
            start = (spots[parent][0], spots[parent][1] - BOX / 2)
            drawn.append(marks.arrow(start, (x, y + BOX / 2), branches[place], along=ALONG, bold=looks[place]["bold"]))
        children = [child for child, above in enumerate(parents) if above == place]
        for child in children:
            spans[child] = (left, room * rooms[child] / sum(rooms[one] for one in children))
            left += spans[child][1]
    return marks.diagram(drawn, width=width, height=height)


def _outline(depths: list[int], parents: list[int], texts: list[str], looks: list[Any]) -> marks.Mark:
    height, width, drawn = LINE * len(depths) + 2, 0.0, []
    for place, (depth, parent, text) in enumerate(zip(depths, parents, texts, strict=True)):
        left, y = 2 + INDENT * depth, height - LINE * (place + 0.5) - 1
        while marks.text_width(text) + left + 12 > PAGE:
            text = text[: len(text) // 2 - 1] + "…" + text[len(text) // 2 + 2 :]
        box = marks.text_width(text) + 10
        drawn.append(marks.node(left + box / 2, y, text, box, LINE - 4, **looks[place]))
        if parent >= 0:
            stem, top = left - INDENT + 6, y + LINE * (place - parent - 0.5) + 2
            drawn.append(marks.line([stem, stem, left], [top, y, y], series="ink", style="faint"))
        width = max(width, left + box + 2)
    return marks.diagram(drawn, width=width, height=height)


def partition(given: Any, rules: list[Any], axes: list[str]) -> marks.Mark:
    """Rows of two numbers, on a box for each leaf."""
    names, classes = given["features"], given["classes"]
    limits = [window([row[axis] for row in given["x"]]) for axis in (0, 1)]
    drawn = []
    for rule in rules:
        box = [list(ends) for ends in limits]
        for one in rule["conditions"]:
            box[names.index(one["feature"])][one["relation"] == "≤"] = one["value"]
        (left, right), (low, high) = box
        xs, ys = [left, right, right, left, left], [low, low, high, high, low]
        drawn += [marks.area(xs, ys, series=classes.index(rule["label"])), marks.line(xs, ys, "", "ink", style="faint")]
    for series, label in enumerate(classes):
        own = [row for row, y in zip(given["x"], given["labels"], strict=True) if y == label]
        drawn.append(marks.points([row[0] for row in own], [row[1] for row in own], label, series))
    return marks.panel(drawn, x=axes[0], y=axes[1], xlim=limits[0], ylim=limits[1])
