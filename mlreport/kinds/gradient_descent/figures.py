"""The cost curve, the path over the contours, and the fit."""

from typing import Any

import numpy as np

from mlreport.figures import marks
from mlreport.kinds.gradient_descent.descent import Problem
from mlreport.models.units import sigmoid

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


def fitted(given: Any, weights: list[Any], label: str, series: marks.Series, style: str = "") -> marks.Mark:
    """The model's output across the range of its one feature."""
    values = [float(row[0]) for row in given["x"]]
    room = (max(values) - min(values)) / 10 or 1
    x = np.linspace(min(values) - room, max(values) + room, 80)
    with np.errstate(all="ignore"):
        sums = np.polyval(np.array(weights[::-1], dtype=float), x)
    return marks.line(list(x), list(sigmoid(sums) if given["logistic"] else sums), label, series, style=style)
