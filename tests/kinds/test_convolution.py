import numpy as np
import pytest
from legible import assert_legible
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal, special

# King's College London, 7CCSMPNN, tutorial 5, question 6.
KCL = {
    "input": [[[0.2, 1, 0], [-1, 0, -0.1], [0.1, 0, 0.1]], [[1, 0.5, 0.2], [-1, -0.5, -0.2], [0.1, -0.1, 0]]],
    "kernel": [[[1, -0.1], [1, -0.1]], [[0.5, 0.5], [-0.5, -0.5]]],
}
IMAGE = [[1, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0], [0, 0, 1, 1]]
ACTIVATIONS = {"linear": lambda z: z, "relu": lambda z: np.maximum(z, 0), "sigmoid": special.expit, "tanh": np.tanh}


def convolve(course, **options):
    return course.experiment({"kind": "convolution"} | options)


def test_it_matches_a_published_tutorial(course):
    assert convolve(course, **KCL, padding=1, stride=2).result()["output"] == [[-0.52, 0.65], [-0.46, -0.3]]
    assert convolve(course, **KCL, dilation=2).result()["output"] == [[0.84]]


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_scipy(course, seed):
    rng = np.random.default_rng(seed)
    channels, stride, dilation, padding = (*rng.integers(1, 3, 3).tolist(), int(rng.integers(3)))
    x = rng.integers(-9, 10, (channels, *rng.integers(5, 7, 2))) / 10
    k = rng.integers(-2, 3, (channels, *rng.integers(1, 4, 2)))
    spread = np.zeros((channels, *((side - 1) * dilation + 1 for side in k.shape[1:])))
    spread[:, ::dilation, ::dilation] = k
    flip, activation, take = seed % 3 == 0, list(ACTIVATIONS)[seed % 4], ["max", "mean"][seed // 6]
    slide = signal.convolve2d if flip else signal.correlate2d
    z = sum(slide(np.pad(one, padding), kernel, "valid") for one, kernel in zip(x, spread, strict=True))
    output = ACTIVATIONS[activation](z[::stride, ::stride] + seed % 2)
    size = min(2, *output.shape)
    options = {"stride": stride, "dilation": dilation, "padding": padding, "flip": flip, "activation": activation}
    options |= {"bias": seed % 2, "pool": {"size": size, "take": take}}
    result = convolve(course, input=x.tolist(), kernel=k.tolist(), **options).result()
    assert np.array(result["output"]) == pytest.approx(output)
    windows = sliding_window_view(output, (size, size))[::size, ::size]
    assert np.array(result["pooled"]) == pytest.approx(getattr(windows, take)(axis=(2, 3)))
    assert_legible(course)


def test_pooling_alone_drops_what_is_left_over(course):
    assert convolve(course, input=IMAGE, pool={"size": 3, "take": "mean"}).result()["pooled"] == [[2 / 3]]
    assert "left over" in course.text()
    assert_legible(course)


def test_the_window_is_drawn_on_the_cells_that_it_covers(course):
    convolve(course, input=[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]], kernel=[[1, 1], [1, 1]], dilation=2)
    panels = [image.attrs["panel"]["marks"] for image in course.tree().find("image")]
    covered = [[mark["text"] for mark in marks if mark["bold"]] for marks in panels]
    assert covered == [["1", "3", "9", "11"], ["2", "4", "10", "12"]]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "nothing to do"),
        ({"kernel": [[1] * 5]}, "spans 5 cells"),
        ({"kernel": [[1, 1, 1]], "dilation": 2}, "spans 5 cells"),
        ({"kernel": [[1, 1]], "pool": {"size": 4}}, "has only 3"),
        ({"kernel": [[1, 1], [1]]}, "this row has 1"),
        ({"kernel": [[[1]], [[1]]]}, "each channel"),
        ({"kernel": [[1]], "padding": 1000}, "too large"),
        ({"pool": {"size": 2}, "stride": 2}, "move it into `pool`"),
        ({"input": KCL["input"], "pool": {"size": 2}}, "one channel"),
    ],
)
def test_bad_input_is_refused(course, options, words):
    assert words in convolve(course, **{"input": IMAGE} | options).fault()


def test_a_question_sheet_does_not_show_the_size_that_it_asks_for(course):
    options = {"kind": "convolution", **KCL, "activation": "relu", "pool": {"size": 2}}
    course.experiment(options, solutions="hidden", conventions={"bias": "-1"}).ok("check")
    assert course.result()["output"][0][0] == 0.6
    assert course.text(solutions=False).count("Column 1") == 2
    assert convolve(course, **KCL, questions=["output"]).text(solutions=False).count("Column 1") == 3


def test_versions_of_a_binary_image_are_binary(course):
    versions = convolve(course, input=IMAGE, kernel=[[1, -1]], activation="relu").versions(range(20))
    assert len({str(one.result["sums"]) for one in versions}) == 20
    assert all(set(np.ravel(one.given["input"])) == {0, 1} for one in versions)
    assert len({str(one.result["sums"]) for one in convolve(course, **KCL).versions(range(10))}) == 10
