import itertools
import random

import numpy as np
import pytest
from legible import assert_legible
from sklearn.cluster import KMeans

POINTS = [[1, 2], [2, 5], [2, 10], [4, 9], [5, 8], [6, 4], [7, 5], [8, 4]]
START = [[2, 7], [8, 2], [2, 2]]
LINE = [[1], [2], [4], [7], [10], [11]]


def kmeans(course, rows, centres, target=None, **options):
    columns = [f"x{j + 1}" for j in range(len(rows[0]))]
    dataset = {"columns": columns, "rows": rows} | ({"target": target} if target else {})
    return course.experiment({"kind": "kmeans", "centres": centres, **options}, dataset)


def test_a_published_tutorial(course):
    """NUS CS3244, tutorial 5."""
    expect = {"centres": [["11/3", 9], [7, "13/3"], ["3/2", "7/2"]], "clusters": [3, 3, 1, 1, 1, 2, 2, 2]}
    kmeans(course, POINTS, START, expect=expect | {"sse": "43/3", "status": "converged"}).ok("check")


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_scikit_learn(course, seed):
    X = np.random.default_rng(seed).normal(size=(30, 1 + seed % 3)).round(4)
    start = X[: 2 + seed % 4]
    result = kmeans(course, X.tolist(), start.tolist()).result()
    model = KMeans(len(start), init=start, n_init=1, tol=0).fit(X)
    assert result["clusters"] == list(model.labels_ + 1)
    assert np.allclose(result["centres"], model.cluster_centers_)
    assert result["sse"] == pytest.approx(model.inertia_)


def test_a_tie_is_found_exactly_and_goes_to_the_first_centre(course):
    kmeans(course, [[0.1], [0.2], [0.3]], [0.1, 0.3], iterations=1)  # in floats, 0.2 is nearer to 0.3
    assert course.result()["clusters"] == [1, 1, 2]
    assert "tie for the nearest centroid in example 2" in course.text()


def test_an_emptied_centre_stays_or_jumps(course):
    result = kmeans(course, LINE, [1, 3, 40]).result()
    assert (result["centres"][2], result["sizes"][2], result["emptied"]) == ([40], 0, True)
    assert "Here it is not the least. A cluster is empty" in course.text()
    result = kmeans(course, LINE, [1, 3, 40], empty="farthest").result()
    assert (result["steps"][0]["centres"], result["sizes"]) == ([[1.5], [8], [4]], [2, 3, 1])
    assert "moves to example 3" in course.text()


def test_a_fixed_number_of_iterations_says_whether_more_would_help(course):
    result = kmeans(course, LINE, [1, 2], iterations=1).result()
    assert (result["centres"], result["status"], result["settled"]) == ([[1], [6.8]], "stopped", False)
    assert "another would move example 2" in course.text()
    assert "Another would move no centroid" in kmeans(course, LINE, [2, 10], iterations=1).text()
    assert kmeans(course, LINE, [2, 10], iterations=9).result()["iterations_run"] == 2


def test_the_question_sheet_does_not_show_how_long_the_run_is(course):
    quick, slow = (kmeans(course, LINE, start).text(solutions=False) for start in ([2, 9], [0, 1]))
    assert len(quick) == len(slow)


def test_a_target_is_left_out_and_compared_afterwards(course):
    kmeans(course, [[1, "a"], [2, "a"], [3, "b"], [9, "b"]], [1, 9], target="x2")
    assert course.result()["centres"] == [[2], [9]]
    assert "75%" in course.text().replace(" ", "").replace("\\", "")


@pytest.mark.parametrize("seed", range(40))
def test_odd_problems_can_be_written_and_the_error_never_rises(course, seed):
    dice = random.Random(seed)
    width, values = dice.choice([1, 2, 2, 3, 9]), dice.choice([[0], [0, 1], range(-9, 9), [1e-7, "1/3", 4e6]])
    rows, centres = ([dice.choices(values, k=width) for _ in range(dice.choice(n))] for n in ([1, 5, 40], [1, 2, 3, 8]))
    options = {"empty": dice.choice(["stay", "farthest"])} | dice.choice([{}, {"iterations": 1}, {"iterations": 2}])
    errors = [step["sse"] for step in kmeans(course, rows, centres, **options).result()["steps"]]
    assert errors == sorted(errors, reverse=True)
    assert_legible(course)


@pytest.mark.parametrize(
    ("rows", "centres", "message"),
    [
        (POINTS, [1, 2], "config.yaml:6: centre 1 needs one number for each feature: 2, not 1"),
        (POINTS, [], "config.yaml:5: `centres` should have at least 1"),
        (POINTS, [[1, "a"]], "should be a number"),
        ([[1, "a"], [2, "b"]], [[1, 1]], "`x2` holds text"),
    ],
)
def test_bad_input_is_a_clear_fault(course, rows, centres, message):
    assert message in kmeans(course, rows, centres).fault("run")


def test_versions_differ_take_as_long_and_start_on_rows_if_the_original_does(course):
    versions = kmeans(course, POINTS, [POINTS[1], POINTS[3], POINTS[7]]).versions(range(15))
    assert len({str(sorted(one.given["x"])) for one in versions}) >= 14
    for one in versions:
        assert one.result["iterations_run"] == course.result()["iterations_run"]
        assert all(centre in one.given["x"] for centre in one.given["centres"])
        assert not one.result["emptied"]


def started(course, rows, **options):
    columns = [f"x{j + 1}" for j in range(len(rows[0]))]
    return course.experiment({"kind": "kmeans"} | options, {"columns": columns, "rows": rows})


def test_it_starts_from_a_partition_or_farthest_first(course):
    result = started(course, LINE, partition=[1, 2, 1, 2, 1, 2]).result()
    assert result["initial_centres"] == [[5], [pytest.approx(20 / 3)]]
    assert result["initial_sse"] == pytest.approx(16 + 1 + 25 + (196 + 1 + 169) / 9)
    assert_legible(course)
    assert started(course, LINE, k=3).result()["initial_centres"] == [[1], [11], [7]]
    assert_legible(course)
    assert "no cluster left out" in started(course, LINE, partition=[1, 3, 1, 3, 1, 3]).fault("run")


def test_manhattan_distance_can_assign_differently(course):
    rows, centres = [[0, 0], [3, 3], [5, 0]], [[3, 3], [5, 0]]  # the origin is 6 and 5 away, but √18 and 5
    assert kmeans(course, rows, centres, iterations=1).result()["clusters"] == [1, 1, 2]
    assert kmeans(course, rows, centres, iterations=1, distance="manhattan").result()["clusters"] == [2, 1, 2]
    result = kmeans(course, LINE, [1, 11], distance="manhattan", average="median").result()
    assert (result["centres"], result["sse"]) == ([[2], [10]], 7)
    assert_legible(course)


@pytest.mark.parametrize("seed", range(3))
def test_the_optimum_is_that_of_every_assignment(course, seed):
    X = np.random.default_rng(seed).integers(0, 12, size=(6, 2))
    assignments = map(np.array, itertools.product(range(3), repeat=6))
    least = min(sum(X[own == c].var(axis=0).sum() * sum(own == c) for c in set(own)) for own in assignments)
    options = {"k": 3, "optimum": True}
    assert started(course, X.tolist(), **options).result()["least_sse"] == pytest.approx(least)
    assert_legible(course)


def test_it_builds(course):
    assert {"e.html", "e.pdf"} <= kmeans(course, POINTS, START).build().keys()
