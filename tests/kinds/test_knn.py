import random

import numpy as np
import pytest
from legible import assert_legible
from scipy.spatial.distance import pdist, squareform
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler

TISSUE = [[7, 7, "Bad"], [7, 4, "Bad"], [3, 4, "Good"], [1, 4, "Good"]]
WEIGHTS = {"equal": "uniform", "inverse": "distance", "inverse_square": lambda d: 1 / d**2}


def knn(course, rows, query, **options):
    columns = [*(f"x{j}" for j in range(1, len(rows[0]))), "y"]
    dataset = {"columns": columns, "rows": rows, "features": columns[:-1]}
    return course.experiment({"kind": "knn", "query": query, **options}, dataset)


def test_teknomos_tutorial(course):
    result = knn(course, TISSUE, {"x2": 7, "x1": 3}).result()
    assert (result["neighbours"], result["prediction"], result["votes"]) == ([3, 4, 1], "Good", {"Bad": 1, "Good": 2})


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize("weighting", list(WEIGHTS))
@pytest.mark.parametrize("regression", [False, True])
def test_it_agrees_with_scikit_learn(course, distance, weighting, regression):
    dice = np.random.default_rng([len(distance), len(weighting), regression])
    points, y = dice.normal(size=(13, 3)).round(3), dice.normal(size=12).round(2)
    targets = y.tolist() if regression else np.where(y > 0, "up", "down").tolist()
    rows = [[*row, target] for row, target in zip(points[1:].tolist(), targets, strict=True)]
    options = {"k": 5, "distance": distance, "weighting": weighting, "rescale": regression}
    result = knn(course, rows, points[0].tolist(), **options).result()
    points = MinMaxScaler().fit(points[1:]).transform(points) if regression else points
    model = (KNeighborsRegressor if regression else KNeighborsClassifier)(
        5, weights=WEIGHTS[weighting], metric=distance
    )
    [lengths], [near] = model.fit(points[1:], targets).kneighbors(points[:1])
    assert result["neighbours"] == list(near + 1)
    assert [result["distances"][row] for row in near] == pytest.approx(lengths)
    assert result["prediction"] == pytest.approx(model.predict(points[:1]).item())


def test_categories_count_mismatches(course):
    rows = [["red", "big", "a"], ["red", "small", "b"], ["blue", "small", "b"]]
    assert knn(course, rows, ["red", "big"], k=1).result()["distances"] == [0, 1, 2]
    assert knn(course, rows, ["green", "big"]).result()["distances"] == [1, 2, 2]
    mixed = knn(course, [["red", 1, "a"], ["blue", 4, "b"]], ["red", 2], k=1, distance="manhattan")
    assert mixed.result()["distances"] == [1, 3]


def test_a_tie_at_the_last_place_is_found_exactly(course):
    rows = [[0.1, "a"], [0.3, "b"], [0.9, "b"]]  # in floats, 0.3 is the nearer to 0.2
    result = knn(course, rows, [0.2], k=1).result()
    assert (result["neighbours"], result["tie_at_k"]) == ([1], True)
    assert "another rule could" in course.text()
    assert knn(course, rows, [0.2], k=1, at_k="all").result()["neighbours"] == [1, 2]


def test_a_tied_vote_goes_to_the_nearest_even_with_square_roots(course):
    rows = [[2, 2, "a"], [-2, 2, "a"], [1, 1, "z"]]  # 1/√8 + 1/√8 = 1/√2
    result = knn(course, rows, [0, 0], weighting="inverse").result()
    assert (result["prediction"], result["tied_vote"], result["plain"]) == ("z", True, "a")
    assert "The vote is tied" in course.text()
    assert "Weighting changes the prediction from “a” to “z”" in course.text()


def test_rows_at_distance_zero_share_a_weighted_vote(course):
    knn(course, [[1, 2.5], [1, 3.5], [2, 90.5]], [1], weighting="inverse_square")
    assert course.result()["prediction"] == 3
    assert "those examples decide alone" in course.text()


@pytest.mark.parametrize("seed", range(50))
def test_odd_problems_can_be_written(course, seed):
    dice = random.Random(seed)
    distance = dice.choice(["euclidean", "manhattan", "hamming", "cosine"])
    pools = [[1, 2], [-0.5, 3, "1/3"], [1e-7, 4e6], *[["$$", "<=50K"]] * (distance != "cosine")]
    columns = dice.choices(pools, k=dice.choice([1, 2, 2, 5, 9]))
    labels, count = dice.choice([["$$", "<=50K", "no"], ["a"], [-1.5, 2.25, 7.5]]), dice.choice([1, 2, 6, 40])
    rows = [[*map(dice.choice, columns), dice.choice(labels)] for _ in range(count)]
    options = {"k": dice.randint(1, count), "distance": distance, "weighting": dice.choice(list(WEIGHTS))}
    options |= {"at_k": dice.choice(["earlier", "all"]), "task": "regression" if 7.5 in labels else "classification"}
    if count == 40 and distance == "euclidean":
        options["rescale"] = any("$$" not in pool for pool in columns)
    assert_legible(knn(course, rows, list(map(dice.choice, columns)), **options))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (TISSUE, {"k": 5}, "config.yaml:8: `k` is 5"),
        (TISSUE, {"task": "regression"}, "config.yaml:8: regression needs a target of numbers"),
        ([*TISSUE, [0, 0, "Bad"]], {"distance": "cosine"}, "config.yaml:8: row 5 is all zeros"),
        (TISSUE[1:], {"rescale": True}, "`x2` has one value only"),
        (TISSUE, {"rescale": True, "distance": "hamming"}, "rescaling changes nothing"),
        ([[1, 1, 1], [2, 2, 2], [3, 3, 5], [4, 4, 5]], {}, "could be classes or amounts"),
    ],
)
def test_bad_input_is_a_clear_fault(course, rows, options, message):
    assert message in knn(course, rows, [3, 7], **options).fault("run")


def test_labels_that_count_up_are_classes(course):
    assert knn(course, [[1, 0], [2, 0], [5, 1], [6, 1], [9, 2]], [4], k=3).result()["prediction"] == "1"


def test_versions_differ_and_keep_a_divided_vote_without_ties(course):
    versions = knn(course, TISSUE, [3, 7]).versions(range(20))
    assert len({str([one.given["x"], one.given["query"]]) for one in versions}) == 20
    for one in versions:
        assert sorted(one.result["votes"].values()) == [1, 2]
        assert len(set(one.result["distances"])) == 4


def test_inverse_linear_weights_fall_from_one_to_zero(course):
    rows = [[1, "a"], [2, "b"], [5, "b"], [9, "a"]]  # at 1, 2 and 5: weights 1, 3/4 and 0
    assert knn(course, rows, [0], weighting="inverse_linear").result()["votes"] == {"a": 1, "b": 0.75}


@pytest.mark.parametrize("seed", range(4))
def test_leave_one_out_from_features_or_distances_agrees_with_scikit_learn(course, seed):
    dice = np.random.default_rng(seed)
    points, labels = dice.normal(size=(12, 2)).round(3), dice.choice(["u", "v"], 12)
    expected = cross_val_predict(KNeighborsClassifier(3), points, labels, cv=LeaveOneOut())
    matrix = squareform(pdist(points)).round(6).tolist()
    triangle = {"distances": [row[: place + 1] for place, row in enumerate(matrix)], "labels": labels.tolist()}
    rows = [[*point, label] for point, label in zip(points.tolist(), labels.tolist(), strict=True)]
    for options, dataset in [(triangle, None), ({}, {"columns": ["a", "b", "y"], "rows": rows})]:
        result = course.experiment({"kind": "knn"} | options, dataset).result()
        assert list(result["predictions"].values()) == list(expected)
        assert result["error"] == pytest.approx(np.mean(expected != labels))
        assert_legible(course)


MATRIX = {
    "kind": "knn",
    "distances": [[0, 1, 4, 6], [1, 0, 2, 5], [4, 2, 0, 3], [6, 5, 3, 0]],
    "names": ["A", "B", "C", "D"],
    "labels": ["p", "p", "n", "n"],
    "k": 1,
}


def test_a_query_or_a_test_set_among_typed_distances(course):
    result = course.experiment(MATRIX | {"query": "D", "test": ["C"]}).result()
    assert (result["neighbours"], result["prediction"], result["predictions"]) == ([2], "p", {"C": "p"})
    assert len({str(one.given["matrix"]) for one in course.versions(range(5))}) == 5
    course.experiment(MATRIX | {"query": "D"}, solutions="hidden").ok("build", "--format", "html")
    asymmetric = [[0, 1, 4, 6], [1, 0, 2, 5], [4, 7, 0, 3], [6, 5, 3, 0]]
    assert "row 2, column 3 differs" in course.experiment(MATRIX | {"distances": asymmetric}).fault("run")


def test_it_builds(course):
    assert {"e.html", "e.pdf"} <= knn(course, TISSUE, [3, 7]).build().keys()
