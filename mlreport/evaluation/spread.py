"""Many fits of one model, drawn over what they aim at; and the terms of their error, drawn side by side."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlreport.evaluation.decomposition import Tally
from mlreport.evaluation.fits import axis_name
from mlreport.evaluation.resampling import observed
from mlreport.figures import marks

MOST_ROWS, STRIPS, CONTOURS = 300, 12, 10


def focus(tally: Tally) -> int:
    """The output that is followed where only one can be: the positive class, or else the one that varies most."""
    if tally.sample.positive is not None or not tally.sample.classes:
        return tally.sample.positive or 0
    return int(tally.fits.var(axis=1).sum(axis=(0, 1)).argmax())


def picture(tally: Tally, places: Sequence[int]) -> dict[str, Any]:
    """What `spread` draws of these predictors, on common axes."""
    sample, axes = tally.sample, tally.study.axes
    view = ["strips", "curves", "boundaries"][len(axes)]
    found = {"strips": _strips, "curves": _curves, "boundaries": _boundaries}[view](tally, list(places))
    label = sample.classes[focus(tally)] if sample.classes else None
    names = {"names": sample.names[:2], "target": sample.target, "classes": sample.classes, "label": label}
    return found | names | {"view": view, "axes": axes, "thinned": bool(axes) and len(sample.y) > MOST_ROWS}


def spread(found: dict[str, Any], place: int, words: dict[str, str], title: str = "") -> marks.Mark:
    """One predictor of a `picture`, as a panel."""
    if found["view"] == "boundaries":
        return _draw_boundaries(found, place, title)
    fits, mean, truth, x = found["fits"][place], found["means"][place], found["truth"], found["x"]
    if found["view"] == "curves":
        data = found["data"]
        drawn = [
            marks.lines(x, fits, words["fits"]),
            marks.line(x, mean, words["mean"], 0, style="bold"),
            marks.line(x, truth, words["truth"], 1)
            if truth
            else marks.points(data[0], data[1], words["data"], 1, size=4),
        ]
    else:
        beside = [at + 0.4 * (one / len(fits) - 0.5) for one in range(len(fits)) for at in x]
        drawn = [
            marks.points(beside, [value for fit in fits for value in fit], words["fits"], "grey", size=3),
            marks.points(x, mean, words["mean"], 0, size=5.5),
            marks.points(x, truth, words["truth"], 1, hollow=True, size=7),
        ]
    across, scale = (axis_name(found["names"][0]), "linear") if found["axes"] else (words["point"], "whole")
    up = f"{words['probability']} {found['label']}" if found["classes"] else found["target"]
    return marks.panel(drawn, x=across, y=up, xscale=scale, ylim=found["window"], title=title)


def spreads(
    found: dict[str, Any], shown: list[int], words: dict[str, str], title: Callable[[int], str]
) -> list[marks.Mark]:
    """A panel for each predictor of a `picture`, which `shown` numbers for `title`."""
    return [spread(found, place, words, title(number)) for place, number in enumerate(shown)]


def stacked(names: list[Any], terms: list[dict[str, Any]], words: dict[str, str], y: str) -> marks.Mark:
    """A bar for each predictor, made of its terms."""
    at, base, drawn = [-place for place in range(len(terms))], [0.0] * len(terms), []
    for series, key in enumerate(["systematic", "variance", "noise"][: 2 if terms[0]["noise"] is None else 3]):
        lengths = [one[key] for one in terms]
        drawn.append(marks.bars(at, lengths, words[key], series, base=base, across=True))
        base = [start + length for start, length in zip(base, lengths, strict=True)]
    ticks, height = dict(zip(at, names, strict=True)), 24 * len(terms) + 10
    return marks.panel(drawn, x=words["cost"], y=y, yticks=ticks, xlim=[0, 1.05 * max(base) or 1], height=height)


def _curves(tally: Tally, places: list[int]) -> dict[str, Any]:
    [x], sample, output = tally.study.axes, tally.sample, focus(tally)
    shown = np.arange(-len(x), 0, 2 if len(x) > 300 else 1)
    fits, x = tally.fits[places][:, :, shown, output], x[shown]
    rows, y = _some_rows(tally), observed(sample)[:, output]
    truth = sample.generator.truth(x[:, None]).reshape(len(x), -1)[:, output] if sample.generator else None
    found = {"x": x, "fits": fits, "means": tally.mean[places][:, shown, output], "truth": truth}
    return found | {"data": [sample.X[rows, 0], y[rows]]} | _window(tally, y if truth is None else truth, fits)


def _strips(tally: Tally, places: list[int]) -> dict[str, Any]:
    """The predictions at a few points, which span the target."""
    output = focus(tally)
    target, means = tally.study.stages[0].target[:, output], tally.mean[places][..., output]
    count = min(STRIPS, len(target))
    shown = np.lexsort((means[0], target))[((np.arange(count) + 0.5) * len(target) / count).astype(int)]
    fits = tally.fits[places][:, :, shown, output]
    found = {"x": np.arange(1, count + 1), "fits": fits, "means": means[:, shown], "truth": target[shown]}
    return found | _window(tally, target[shown], fits)


def _boundaries(tally: Tally, places: list[int]) -> dict[str, Any]:
    """A fit's boundaries are where a class's lead over the best of the others passes through 0."""
    (x, y), sample = tally.study.axes, tally.sample
    grid, labels = slice(-len(x) * len(y), None), range(1 if len(sample.classes) == 2 else len(sample.classes))
    fits = tally.fits[places][:, : max(CONTOURS // len(labels), 3), grid]
    leads = np.stack([fits[..., k] - np.delete(fits, k, axis=-1).max(axis=-1) for k in labels], axis=2)
    tints = tally.mean[places][:, grid]
    if sample.generator:
        tints = np.broadcast_to(sample.generator.truth(tally.study.stages[0].points[grid]), tints.shape)
    rows = _some_rows(tally)
    return {
        "leads": leads.round(3).reshape(len(places), -1, len(y), len(x)),
        "tints": tints.argmax(axis=-1).reshape(len(places), len(y), len(x)),
        "data": [] if sample.generator else [sample.X[rows[sample.y[rows] == k]].T for k in range(len(sample.classes))],
        "count": fits.shape[1],
        "blank": ((leads > 0).all(axis=-1) | (leads <= 0).all(axis=-1)).all(axis=-1).any(),
    }


def _draw_boundaries(found: dict[str, Any], place: int, title: str) -> marks.Mark:
    (x, y), names = found["axes"], found["names"]
    labels = [f"{found['target']} = {name}" for name in found["classes"]]
    return marks.panel(
        marks.regions(x, y, found["tints"][place]),
        [marks.contours(x, y, lead, [0]) for lead in found["leads"][place]],
        [marks.points(own[0], own[1], labels[k], k, size=4) for k, own in enumerate(found["data"]) if own[0]],
        x=axis_name(names[0]),
        y=axis_name(names[1]),
        xlim=[x[0], x[-1]],
        ylim=[y[0], y[-1]],
        title=title,
    )


def _some_rows(tally: Tally) -> np.ndarray:
    return np.random.default_rng(0).permutation(len(tally.sample.y))[:MOST_ROWS]


def _window(tally: Tally, target: np.ndarray, fits: np.ndarray) -> dict[str, Any]:
    """Limits that hold the target and the fits, unless the fits stray so far that the target would be flattened."""
    low, high = (0, 1) if tally.sample.classes else (target.min(), target.max())
    reach = 0.6 * (high - low) or np.inf
    low, high = np.clip(fits.min(), low - reach, low), np.clip(fits.max(), high, high + reach)
    room = 0.04 * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1)
    clipped = fits.min() < low - room or fits.max() > high + room
    return {"window": [low - room, high + room], "clipped": clipped, "count": fits.shape[1]}
