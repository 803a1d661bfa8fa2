"""A mixture among its examples, by the first two features."""

from typing import Any

import numpy as np

from mlreport.by_hand.scatter import grouped, places, plane
from mlreport.figures import marks
from mlreport.working import value_of


def fits(x: list[Any], mixtures: list[Any], titles: list[str], names: list[str], words: dict[str, str]) -> list[Any]:
    """A panel for each mixture, all on the same axes."""
    components = [component for mixture in mixtures for component in mixture]
    if len(x[0]) > 1:
        outlines = [point for component in components for point in _ellipse(component)]
        return [
            plane([_ellipses(mixture, words), grouped(x, None, [])], [*x, *outlines], names, title)
            for mixture, title in zip(mixtures, titles, strict=False)
        ]
    near = [float(one.mean[0]) + float(one.covariance[0][0]) ** 0.5 * np.linspace(-3, 3, 41) for one in components]
    known = np.concatenate([*near, [float(row[0]) for row in x]])
    at = np.unique(np.concatenate([known, np.linspace(known.min(), known.max(), 200)]))
    curves = [_curves(mixture, at, words) for mixture in mixtures]
    top = max(max(own[0]["high"]) for own in curves)
    axes: dict[str, Any] = {"x": names[0], "y": words["density"], "ylim": [-0.06 * top, 1.06 * top]}
    return [
        marks.panel(own, grouped(x, None, []), title=title, **axes) for own, title in zip(curves, titles, strict=False)
    ]


def _curves(mixture: list[Any], at: Any, words: dict[str, str]) -> list[marks.Mark]:
    """The mixture's density, and then each component's part of it."""
    curves = []
    for component in mixture:
        mean, variance = float(component.mean[0]), float(component.covariance[0][0])
        density = np.exp(-((at - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        curves.append(float(component.prior) * density)
    drawn = [marks.line(at, curve, f"{words['component']} {k + 1}", k) for k, curve in enumerate(curves)]
    return [marks.band(at, 0 * at, np.sum(curves, axis=0), words["mixture"], "grey"), *drawn]


def _ellipses(mixture: list[Any], words: dict[str, str]) -> list[Any]:
    return [
        [
            marks.line(*places(_ellipse(component)), f"{words['component']} {k + 1}", k),
            marks.points(component.mean[:1], component.mean[1:2], series=k, shape="X", size=8),
        ]
        for k, component in enumerate(mixture)
    ]


def _ellipse(component: Any) -> list[list[float]]:
    """The points that are two standard deviations from the mean."""
    variances, axes = np.linalg.eigh(np.array(value_of(component.covariance), dtype=float)[:2, :2])
    angles = np.linspace(0, 2 * np.pi, 73)
    offsets = axes @ (2 * np.sqrt(np.abs(variances))[:, None] * [np.cos(angles), np.sin(angles)])
    return (offsets.T + np.array(value_of(component.mean), dtype=float)[:2]).tolist()
