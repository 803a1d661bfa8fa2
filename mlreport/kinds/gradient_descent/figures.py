"""The cost curve, the path over the contours, and the fit."""

from typing import Any

import numpy as np

from mlreport.base.serialise import plain
from mlreport.figures import marks
from mlreport.kinds.gradient_descent.descent import Problem
from mlreport.models.units import sigmoid
from mlreport.working.symbols import indexed, symbol

GRID, MOST_POINTS = 45, 400


def spread(count: int) -> np.ndarray:
    """Places to draw in a long run: all the first, where it moves fastest, and then fewer."""
    if count <= MOST_POINTS:
        return np.arange(count)
    early, later = np.geomspace(1, count, MOST_POINTS // 2) - 1, np.linspace(0, count - 1, MOST_POINTS // 2)
    return np.unique(np.concatenate([early, later]).round().astype(int))


def curves(path: np.ndarray, costs: np.ndarray) -> dict[str, Any]:
    """As much of the run as fits on an axis. The cost's is logarithmic if the costs differ a thousandfold."""
    drawn = costs[: max(1, int(np.argmax(np.append(costs, np.inf) > 1e100)))]
    at = spread(len(drawn))
    log = bool(0 < drawn.min() < drawn.max() / 1000)
    return {"epochs": at, "costs": drawn[at], "weights": path[at, :5].T, "log": log}


def surface(problem: Problem, path: np.ndarray, best: np.ndarray | None) -> dict[str, Any]:
    """The cost of two weights on a grid round their path, which is cut short once it has run far away."""
    marked = np.array([path[0], path[0] if best is None else best], dtype=float)
    reach = np.nan_to_num(np.abs(path - marked[1]).max(axis=1), nan=np.inf)
    near = reach <= (1e50 if best is None else min(1e50, max(12 * reach[0], reach[:3].max())))
    count = max(1, int(np.argmin(np.append(near, False))))
    drawn = path[spread(count)]
    low, high = np.vstack([drawn, marked]).min(axis=0), np.vstack([drawn, marked]).max(axis=0)
    room = np.maximum(0.25 * (high - low), 0.05 * (high - low).max() or 1) + 1e-6 * np.abs(high)
    x, y = np.linspace(low - room, high + room, GRID).T
    z = problem.costs(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)).reshape(GRID, GRID)
    levels = z.min() + np.ptp(z) * np.linspace(0.06, 0.95, 11) ** 2.5
    return {"x": x, "y": y, "z": z, "levels": levels, "path": drawn.T, "steps": count - 1, "cut": count < len(path)}


def cost_curve(curve: Any, best: Any, x: str, y: str, labels: list[str]) -> marks.Mark:
    """`labels` name the curve, and the least possible cost."""
    drawn = [marks.line(curve["epochs"].tolist(), curve["costs"].tolist(), labels[0], markers=True)]
    if best is not None and not (curve["log"] and best < curve["costs"].min() / 1000):
        drawn.append(marks.rule(labels[1], y=best))
    return marks.panel(drawn, x=x, y=y, xscale="whole", yscale="log" if curve["log"] else "linear")


def weights(given: Any, working: Any, title: str, words: dict[str, str], frames: Any) -> marks.Mark:
    """Two weights as a path over the contours of the cost, and any other number of them against the epoch."""
    names = [symbol(indexed(given["symbols"]["weight"], [j])).text for j in range(len(given["weights"]))]
    if len(names) != 2:
        epochs, tracks = working.curve["epochs"].tolist(), working.curve["weights"].tolist()
        lines = [marks.line(epochs, track, names[j], j, markers=True) for j, track in enumerate(tracks)]
        per_epoch = given["step_count"] / given["epochs"]
        places = [frame.number if frame.is_epoch else frame.number / per_epoch for frame in frames]
        rules = [marks.in_frame(n, marks.rule(x=at, style="solid")) for n, at in enumerate(places) if at <= epochs[-1]]
        return marks.panel(lines, rules, x=words["epoch"], y=words["weight"], xscale="whole", title=title)
    grid = plain(working.surface)
    drawn = [
        marks.contours(grid["x"], grid["y"], grid["z"], grid["levels"]),
        marks.line(grid["path"][0], grid["path"][1], words["path"], markers=True),
        marks.points(given["weights"][:1], given["weights"][1:], words["start"], "ink", hollow=True, size=9),
    ]
    if working.best:
        best = working.best.weights.tolist()
        drawn.append(marks.points(best[:1], best[1:], words["minimum"], 1, shape="*", size=11))
    rings = [
        marks.in_frame(n, marks.points(frame.weights[:1], frame.weights[1:], series=2, size=11, shape="o"))
        for n, frame in enumerate(frames)
        if all(grid[axis][0] <= weight <= grid[axis][-1] for axis, weight in zip("xy", frame.weights, strict=True))
    ]
    return marks.panel(drawn, rings, x=names[0], y=names[1], title=title)


def model(given: Any, final: Any, title: str, words: dict[str, str], frames: Any) -> marks.Mark:
    """The examples against their one feature, with the model at the start, and with any `final` weights."""
    values = [float(row[0]) for row in given["x"]]
    room = (max(values) - min(values)) / 10 or 1
    x = np.linspace(min(values) - room, max(values) + room, 80)

    @np.errstate(all="ignore")
    def outputs(w: list[Any]) -> list[float]:
        sums = np.polyval(np.array(w[::-1], dtype=float), x)
        return list(sigmoid(sums) if given["logistic"] else sums)

    drawn = [
        marks.points(values, given["y"], words["examples"], "ink"),
        marks.line(list(x), outputs(given["weights"]), words["start"], "grey", style="dashed"),
    ]
    drawn += [marks.line(list(x), outputs(final), words["end"], 0)] if final else []
    drawn += [
        mark
        for n, frame in enumerate(frames)
        for mark in marks.in_frame(n, marks.line(list(x), outputs(frame.weights), series=2, style="bold"))
    ]
    across = "x₁" if given["features"] == ["x1"] else given["features"][0]
    return marks.panel(drawn, x=across, y=given["target"], title=title)
