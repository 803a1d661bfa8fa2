"""The network, drawn in layers with every arrow pointing down."""

from graphlib import TopologicalSorter
from statistics import fmean

from mlreport.figures import marks

HEIGHT, LAYER, GAP = 20, 52, 14  # in points: a node, the step from one layer to the next, and the space between nodes
Places = dict[str, tuple[float, float]]


def _layers(parents: dict[str, list[str]]) -> list[list[str]]:
    sorter, layers = TopologicalSorter(parents), []
    sorter.prepare()
    while ready := sorter.get_ready():
        layers.append([node for node in parents if node in ready])
        sorter.done(*ready)
    return layers


def _obstacles(x: float, y: float, parents: list[str], places: Places, width: float) -> int:
    """How many nodes a node here would overlap, or its arrows would pass through."""
    count = sum(100 for other_x, other_y in places.values() if other_y == y and abs(other_x - x) < width + GAP / 2)
    for from_x, from_y in (places[parent] for parent in parents):
        slope = (x - from_x) / (from_y - y - HEIGHT)
        for other_x, other_y in places.values():
            passing = from_x + slope * (from_y - HEIGHT / 2 - other_y)
            count += y < other_y < from_y and abs(passing - other_x) < (width + abs(slope) * HEIGHT + GAP) / 2
    return count


def _places(parents: dict[str, list[str]], width: float) -> Places:
    """Each layer is centred under its parents, in their order. A node then moves aside if its arrows need room."""
    places: Places = {}
    step = width + GAP
    for depth, layer in enumerate(_layers(parents)):
        above = {node: fmean([places[parent][0] for parent in parents[node]] or [0]) for node in layer}
        layer.sort(key=above.__getitem__)
        for index, node in enumerate(layer):
            centred, y = fmean(above.values()) + (index - (len(layer) - 1) / 2) * step, -depth * LAYER
            choices = [centred + shift * step / 2 for shift in sorted(range(-8, 9), key=abs)]
            obstacles = [_obstacles(x, y, parents[node], places, width) for x in choices]
            places[node] = (choices[obstacles.index(min(obstacles))], y)
    return places


def network(parents: dict[str, list[str]], observed: dict[str, str], query: str | None) -> marks.Mark:
    width = max(34, max(map(marks.text_width, parents)) + 12)
    places = _places(parents, width)
    xs, ys = zip(*places.values(), strict=True)
    left, bottom = min(xs) - width / 2 - 2, min(ys) - HEIGHT / 2 - 2
    drawn = []
    for node, (x, y) in places.items():
        tint = "ink" if node in observed else ""
        drawn.append(marks.node(x - left, y - bottom, node, width, HEIGHT, tint, bold=node == query))
        for from_x, from_y in (places[parent] for parent in parents[node]):
            lean = max(-width / 3, min(width / 3, (x - from_x) / 5))  # keeps the arrowheads at one node apart
            start = (from_x + lean - left, from_y - HEIGHT / 2 - bottom)
            drawn.append(marks.arrow(start, (x - lean - left, y + HEIGHT / 2 - bottom)))
    return marks.diagram(drawn, width=max(xs) - left + width / 2 + 2, height=HEIGHT / 2 + 2 - bottom)
