"""The network, with text in its units and on its arrows."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from mlreport.figures import marks

WIDTH, MOST_LABELLED = 440, 9


def network(given: Any, plain: Callable[..., str], describe: Callable[..., Any], backwards: bool) -> marks.Mark:
    """`describe(layer, unit)` gives a unit's lines of text, between semicolons. The input is layer 0."""
    units = [
        [plain(describe(layer, j + 1)).replace("; ", "\n") for j in range(size)]
        for layer, size in enumerate(given["sizes"])
    ]
    arrows = [[[plain(weight) for weight in row] for row in layer["weights"]] for layer in given["layers"]]
    boxes = [max(26, *(marks.text_width(text) + 8 for text in layer)) for layer in units]
    deep = 10 + 11 * max(text.count("\n") + 1 for layer in units for text in layer)
    most = max(map(len, units))
    pitch = deep + (34 if most <= 3 else 10)
    gap = max(24, min(130, (WIDTH - 4 - sum(boxes)) / len(arrows)))
    height = pitch * (most - 1) + deep + 6
    lefts = [2 + sum(boxes[:place]) + gap * place for place in range(len(units))]
    levels = [[height / 2 + pitch * ((len(layer) - 1) / 2 - j) for j in range(len(layer))] for layer in units]
    drawn = [
        marks.node(lefts[place] + boxes[place] / 2, y, text, boxes[place], deep, int(backwards) if place else "")
        for place, layer in enumerate(units)
        for y, text in zip(levels[place], layer, strict=True)
    ]
    for place, (texts, (sources, targets)) in enumerate(zip(arrows, pairwise(levels), strict=True)):
        widest = max(marks.text_width(text) for row in texts for text in row)
        labelled = len(sources) * len(targets) <= MOST_LABELLED and most <= 3 and gap >= 2.5 * widest + 20
        # Labels go near the ends where the arrows are farthest apart, and clear of where they cross.
        along = 0.5 if min(len(sources), len(targets)) == 1 else 0.26 if len(sources) >= len(targets) else 0.74
        along = along if min(len(sources), len(targets)) < 3 else 0.34
        for row, y in zip(texts, targets, strict=True):
            for text, source in zip(row, sources, strict=True):
                if text == "none":
                    continue
                ends = [(lefts[place] + boxes[place], source), (lefts[place + 1], y)]
                start, end = ends[::-1] if backwards else ends
                drawn.append(marks.arrow(start, end, text * labelled, "grey", along=1 - along if backwards else along))
    return marks.diagram(drawn, width=lefts[-1] + boxes[-1] + 2, height=height)
