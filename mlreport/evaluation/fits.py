"""A fitted model drawn over its data.

`solve` puts `picture(…)` in its working, the kind lists `fit` in `FIGURES`, and the template calls
`draw.fit(picture, m.words, title)`, with `m.shows(picture)` for the caption.
"""

from typing import Any

import numpy as np

from mlreport.data.sample import Sample
from mlreport.figures import marks
from mlreport.models import evaluate
from mlreport.models.costs import decide
from mlreport.models.specs import Spec
from mlreport.models.splits import Split

CURVE_POINTS, GRID_SIDE, MOST_ROWS, MOST_CLASSES = 300, 110, 300, 8


def view_of(sample: Sample) -> str:
    """`curve` or `strips` for one feature, `regions` for two and classes, and else `predicted` or `by_class`."""
    plain = sample.names == sample.sources and len(sample.classes) <= MOST_CLASSES
    if plain and len(sample.names) == 1:
        return "strips" if sample.classes else "curve"
    if sample.classes:
        return "regions" if plain and len(sample.names) == 2 else "by_class"
    return "predicted"


def picture(model: Spec, sample: Sample, split: Split, seed: int) -> dict[str, Any]:
    """What `fit` draws of the model that is fitted to the split's training rows. The split may hold no row out."""
    view = view_of(sample)
    shown = list(split) if view == "by_class" else [some_rows(rows) for rows in split]
    found: dict[str, Any] = {
        "view": view,
        "names": sample.names[:2],
        "target": sample.target,
        "classes": sample.classes,
    }
    found["thinned"] = sum(map(len, shown)) < sum(map(len, split))
    if view in ("predicted", "by_class"):
        values = evaluate.fit(model, sample, split.train, sample.X[np.concatenate(shown)], seed, decisions=True).values
        parts = zip(shown, np.split(values, [len(shown[0])]), strict=True)
        return found | {"parts": [_compared(sample, rows, own) for rows, own in parts]}
    axes = [_axis(column, GRID_SIDE if view == "regions" else CURVE_POINTS) for column in sample.X.T]
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(*axes)])
    values = evaluate.fit(model, sample, split.train, grid, seed, decisions=True).values
    if sample.classes:
        values = decide(values, sample.positive).reshape(-1, len(axes[0]))
    return found | {
        "axes": axes,
        "values": values,
        "truth": sample.generator.truth(grid) if sample.generator and view == "curve" else None,
        "parts": [{"x": sample.X[rows].T, "y": sample.y[rows]} for rows in shown],
    }


def fit(
    found: dict[str, Any], words: dict[str, str], title: str = "", held: str = "", legend: bool = True
) -> marks.Mark:
    """A `picture` as a panel. `held` names the rows that were held out, which are drawn hollow.

    Panels that stand side by side do without a `legend`, where the caption can say as much.
    """
    names = [words["train"], held or words["held"]]
    draw: Any = {"curve": _curve, "predicted": _predicted, "by_class": _by_class}.get(found["view"], _regions)
    panel = draw(found, words, names) | {"title": title}
    if not legend and found["view"] in ("curve", "predicted"):
        panel["marks"] = [mark | {"label": ""} for mark in panel["marks"]]
    if not legend and found["view"] == "by_class":  # side by side, the bars need one scale
        panel["x"] |= {"limits": [0, 1.4], "ticks": [0, 0.5, 1]}
    return panel


def axis_name(name: str) -> str:
    """x₁ for `x1`, and any other name as it is."""
    return {"x1": "x₁", "x2": "x₂"}.get(name, name)


def some_rows(rows: np.ndarray, most: int = MOST_ROWS) -> np.ndarray:
    """As many of the rows as a scatter has room for."""
    return rows if len(rows) <= most else np.random.default_rng(0).choice(rows, most, replace=False)


def _axis(column: np.ndarray, count: int) -> np.ndarray:
    low, high = _window(column[~np.isnan(column)], 0.04)
    return np.linspace(low, high, count)


def _window(values: Any, margin: float) -> list[float]:
    low, high = float(np.min(values)), float(np.max(values))
    room = (high - low or abs(high) or 1) * margin
    return [low - room, high + room]


def _compared(sample: Sample, rows: np.ndarray, values: np.ndarray) -> dict[str, Any]:
    y = sample.y[rows]
    if not sample.classes:
        return {"actual": y, "predicted": values}
    wrong, count = decide(values, sample.positive) != y, len(sample.classes)
    return {"wrong": np.bincount(y[wrong], minlength=count), "of": np.bincount(y, minlength=count)}


def _size(found: dict[str, Any], key: str) -> float:
    count = sum(len(part[key]) for part in found["parts"])
    return 6 if count <= 20 else 4 if count <= 150 else 2.8


def _scatters(pairs: list[tuple[Any, Any]], names: list[str], size: float) -> list[marks.Mark]:
    return [marks.points(x, y, names[i], i, hollow=bool(i), size=size) for i, (x, y) in enumerate(pairs) if y]


def _curve(found: dict[str, Any], words: dict[str, str], names: list[str]) -> marks.Mark:
    [x], parts = found["axes"], found["parts"]
    return marks.panel(
        found["truth"] and marks.line(x, found["truth"], words["truth"], "grey", style="dashed"),
        _scatters([(part["x"][0], part["y"]) for part in parts], names, _size(found, "y")),
        marks.line(x, found["values"], words["fit"], "ink", style="solid"),
        x=axis_name(found["names"][0]),
        y=found["target"],
        xlim=[x[0], x[-1]],
        ylim=_window(parts[0]["y"] + parts[1]["y"], 0.25),
    )


def _predicted(found: dict[str, Any], words: dict[str, str], names: list[str]) -> marks.Mark:
    pairs = [(part["actual"], part["predicted"]) for part in found["parts"]]
    ends = _window(pairs[0][0] + pairs[1][0], 0.04)
    return marks.panel(
        marks.line(ends, ends, words["exact"], "grey", style="dashed"),
        _scatters(pairs, names, _size(found, "actual")),
        x=f"{words['actual']} {found['target']}",
        y=f"{words['predicted']} {found['target']}",
    )


def _regions(found: dict[str, Any], words: dict[str, str], names: list[str]) -> marks.Mark:
    classes, flat = found["classes"], found["view"] == "strips"
    x, y = found["axes"][0], [-0.5, len(classes) - 0.5] if flat else found["axes"][1]
    drawn, size = [marks.regions(x, y, found["values"] * (2 if flat else 1))], _size(found, "y")
    for held, part in enumerate(found["parts"]):
        heights = [label - 0.2 * held for label in part["y"]] if flat else part["x"][1]
        for label, name in enumerate(classes):
            own = [row for row, one in enumerate(part["y"]) if one == label]
            place = [part["x"][0][row] for row in own], [heights[row] for row in own]
            legend = "" if held or flat else f"{found['target']} = {name}"
            drawn += [marks.points(*place, legend, label, hollow=bool(held), size=size)] if own else []
    return marks.panel(
        drawn,
        x=axis_name(found["names"][0]),
        y=found["target"] if flat else axis_name(found["names"][1]),
        xlim=[x[0], x[-1]],
        ylim=[y[0], y[-1]],
        yticks=dict(enumerate(classes)) if flat else None,
    )


def _by_class(found: dict[str, Any], words: dict[str, str], names: list[str]) -> marks.Mark:
    """The share of each class that is misclassified: of the worst few, if there are many."""
    parts = [part for part in found["parts"] if any(part["of"])]
    shares = np.array([np.divide(part["wrong"], np.maximum(part["of"], 1)) for part in parts])
    shown, drawn = np.sort(np.argsort(-shares[-1], kind="stable")[:MOST_CLASSES]).tolist(), []
    for series, part in enumerate(parts):
        at = [-place - 0.42 * (series - (len(parts) - 1) / 2) for place in range(len(shown))]
        drawn.append(marks.bars(at, shares[series, shown].tolist(), names[series], series, width=0.38, across=True))
        drawn += [
            marks.note(shares[series, i], y, f"{part['wrong'][i]}/{part['of'][i]}", shift=(3, 0), align="left")
            for i, y in zip(shown, at, strict=True)
        ]
    ticks = {-place: found["classes"][label] for place, label in enumerate(shown)}
    right = 1.4 * float(shares.max()) or 1
    places = [0, 0.5, 1] if right > 1 else None
    frame: dict[str, Any] = {"xlim": [0, right], "xticks": places, "yticks": ticks, "height": 30 + 24 * len(shown)}
    return marks.panel(drawn, x=words["wrong"], y=found["target"], **frame)
