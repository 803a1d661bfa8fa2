"""Plots, against matplotlib's own axes and against where their shapes should fall."""

import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

from mlreport.base.files import Files
from mlreport.figures import marks
from mlreport.figures.painter import COLOURS
from mlreport.figures.plot import plot
from mlreport.figures.scales import scales_of


@pytest.fixture
def drawn(tmp_path):
    def draw(panel):
        [panel] = marks.panels_of([panel])
        return ElementTree.fromstring(plot(panel, Files(tmp_path), "en"))

    return draw


def shapes(svg, tag, style):
    return [shape for shape in svg.findall(f".//{{*}}{tag}") if style in shape.get("style", "")]


def corners(path):
    return np.array(re.findall(r"(-?[\d.]+) (-?[\d.]+)", path.get("d")), dtype=float)


@pytest.mark.parametrize("seed", range(30))
def test_axes_span_what_matplotlib_would_choose(seed):
    rng = random.Random(seed)
    scale = rng.choice(["linear", "log"])
    size, least = 10.0 ** rng.randint(-4, 6), 0.01 if scale == "log" else -1

    def some():
        return [round(rng.uniform(least, 1), 4) * size for _ in range(4)]

    axes = Figure().add_subplot(xscale=scale, yscale=scale)
    x, y = some(), some()
    chosen = [marks.line(x, y)]
    axes.plot(x, y)
    if rng.random() < 0.5:
        x, low, high = some(), some(), some()
        chosen.append(marks.band(x, low, high))
        axes.fill_between(x, low, high)
    if scale == "linear" and rng.random() < 0.6:
        at, values, across = some(), [abs(value) for value in some()], rng.random() < 0.5
        chosen.append(marks.bars(at, values, width=size / 10, base=[-size] * 4, across=across))
        (axes.barh if across else axes.bar)(at, values, size / 10, -size)
    if rng.random() < 0.5:
        chosen.append(marks.rule(y=3 * size))
        axes.axhline(3 * size)
    across, up = scales_of(marks.panel(chosen, x="x", y="y", xscale=scale, yscale=scale))
    assert (across.start, across.end) == pytest.approx(axes.get_xlim())
    assert (up.start, up.end) == pytest.approx(axes.get_ylim())


def test_a_given_limit_holds_and_the_other_follows_the_data():
    hidden = [marks.span(-50, 50), marks.note(70, 70, "far"), marks.in_frame(0, marks.points([90], [90]))]
    across, up = scales_of(marks.panel(marks.line([0, 10], [2, 4]), hidden, x="", y="", ylim=[0, None]))
    assert (across.start, across.end, up.start, up.end) == pytest.approx((-0.5, 10.5, 0, 4.1))


@pytest.mark.parametrize(("scale", "value"), [("linear", 25.75), ("log", 10**0.5)])
def test_a_point_falls_at_its_share_of_each_axis(drawn, scale, value):
    svg = drawn(marks.panel(marks.points([value], [8]), x="x", y="y", xlim=[1, 100], ylim=[0, 10], xscale=scale))
    (left, top), (_, bottom), (right, _) = corners(shapes(svg, "path", "stroke: #80868d")[0])[:3]
    [point] = shapes(svg, "use", COLOURS[0])
    assert float(point.get("x")) == pytest.approx(left + (right - left) / 4, abs=0.03)
    assert float(point.get("y")) == pytest.approx(bottom + (top - bottom) * 0.8, abs=0.03)


def test_a_missing_value_breaks_a_line_and_a_band(drawn):
    x, y = [0, 1, 2, 3, 4], [1, 2, None, 2, 1]
    svg = drawn(marks.panel(marks.line(x, y), marks.band(x, [0] * 5, y, series=1), x="x", y="y"))
    [line] = shapes(svg, "path", COLOURS[0])
    assert line.get("d").count("M") == 2
    assert len(shapes(svg, "path", COLOURS[1])) == 2


def test_only_what_leaves_the_axes_is_clipped(drawn):
    inside, beyond = marks.line([1, 2], [1, 2]), marks.line([1, 9], [1, 2], series=1)
    svg = drawn(marks.panel(inside, beyond, x="x", y="y", xlim=[0, 3], ylim=[0, 3]))
    assert ["clip-path" in shapes(svg, "path", colour)[0].attrib for colour in COLOURS[:2]] == [False, True]


def test_a_region_ends_between_the_grid_points_of_two_classes(drawn):
    svg = drawn(marks.panel(marks.regions(range(9), range(3), [[0] * 3 + [1] * 6] * 3), x="x", y="y"))
    (left, _), _, (right, _) = corners(shapes(svg, "path", "stroke: #80868d")[0])[:3]
    for border in shapes(svg, "path", "stroke-width: 0.8"):
        assert corners(border)[:, 0] == pytest.approx(left + (right - left) * 2.5 / 8, abs=0.03)
    assert shapes(svg, "path", "stroke-width: 0.8")


ODD_VALUES = [[], [None], [0], [0, 0], [-1, None, 5], [1e-290, 1e290], [-1e299, 1e299], [1e15, 1e15 + 1]]


@pytest.mark.parametrize("scale", ["linear", "log", "whole"])
@pytest.mark.parametrize("values", ODD_VALUES, ids=str)
def test_every_mark_takes_empty_constant_and_extreme_values(drawn, scale, values):
    first = values[0] if values else None
    every = [
        marks.line(values, values, "line", markers=True),
        marks.lines(values, [values], "lines"),
        marks.band(values, values, values, "band"),
        marks.points(values, values, "points"),
        marks.bars(values, values, "bars", low=values, high=values),
        marks.area(values, values, "area"),
        marks.rule("rule", y=first),
        marks.span(first, None, "span"),
        marks.note(first, first, "note"),
        marks.arrow([1, 1], [1, 1]),
    ]
    svg = drawn(marks.panel(every, x="x", y="y", xscale=scale, yscale=scale))
    assert not re.search(r"\b(nan|inf)\b", ElementTree.tostring(svg, encoding="unicode"))
    assert 150 < float(svg.get("height").removesuffix("pt")) < 300


def test_a_legend_stays_within_the_panel(drawn):
    labelled = [marks.line([0, 1], [n, n], f"a rather long label, number {n}", n) for n in range(5)]
    svg = drawn(marks.panel(labelled, x="x", y="y"))
    height = float(svg.get("height").removesuffix("pt"))
    samples = np.array([corners(shapes(svg, "path", colour)[-1])[0] for colour in COLOURS[:5]])
    assert len({tuple(sample) for sample in samples}) == 5
    assert ((samples > (0, height - 60)) & (samples < (350, height))).all()
