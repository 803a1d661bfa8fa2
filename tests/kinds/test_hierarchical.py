import numpy as np
import pytest
from legible import assert_legible
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.spatial.distance import pdist, squareform

LINKAGES = ["single", "complete", "average", "centroid", "ward"]
SDU = [[0], [2, 0], [6, 5, 0], [10, 9, 4, 0], [9, 8, 5, 3, 0]]


def cluster(course, rows=None, **options):
    dataset = rows and {"columns": [f"x{j + 1}" for j in range(len(rows[0]))], "rows": rows}
    return course.experiment({"kind": "hierarchical"} | options, dataset)


def test_it_matches_sdu_dm583_exercise_4_1(course):
    result = cluster(course, distances=SDU).result()
    assert result["heights"] == [2, 3, 4, 5]
    assert result["merges"] == [[[1], [2]], [[4], [5]], [[3], [4, 5]], [[1, 2], [3, 4, 5]]]
    assert result["clusters"] == [1, 1, 2, 2, 2]
    assert "between 4 and 5" in course.text()
    assert "between 4 and 5" not in course.text(solutions=False)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_it_matches_scipy_from_points_and_from_distances(course, linkage):
    random = np.random.default_rng(LINKAGES.index(linkage))
    for count, width in [(2, 1), (5, 2), (7, 3)]:
        x = random.normal(size=(count, width)).round(3)
        distances = pdist(x).round(4)
        cut = {"linkage": linkage, "clusters": int(random.integers(1, count + 1))}
        for source, options in [(x, {"rows": x.tolist()}), (distances, {"distances": squareform(distances).tolist()})]:
            result = cluster(course, **options, **cut).result()
            expected = scipy_linkage(source, linkage)
            assert result["heights"] == pytest.approx(expected[:, 2])
            assert [len(a + b) for a, b in result["merges"]] == expected[:, 3].tolist()
            assert len(set(result["clusters"])) == cut["clusters"]
            assert_legible(course)


@pytest.mark.parametrize(("distance", "metric"), [("manhattan", "cityblock"), ("cosine", "cosine")])
def test_other_distances_match_scipy(course, distance, metric):
    x = np.random.default_rng(7).normal(size=(5, 3)).round(3)
    result = cluster(course, x.tolist(), linkage="average", distance=distance).result()
    assert result["heights"] == pytest.approx(scipy_linkage(x, "average", metric)[:, 2])
    assert_legible(cluster(course, x.tolist(), linkage="centroid", distance=distance))


def test_ties_and_inversions_are_explained(course):
    assert cluster(course, [[0], [2], [4], [6]], linkage="complete").result()["merges"][0] == [[1], [2]]
    assert "tied" in course.text()
    assert "No cut at a single height" in cluster(course, [[0], [2], [4], [6]]).text()
    assert "inversion" in cluster(course, [[0, 0], [10, 0], [5, 9]], linkage="centroid").text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"distances": [[0, 1], [2, 0]]}, "not symmetric"),
        ({"distances": SDU, "clusters": 6}, "cannot make 6 clusters"),
        ({"distances": SDU, "names": ["a", "b"]}, "5 different names"),
        ({"distances": SDU, "rows": [[1], [3]]}, "two ways"),
        ({}, "`dataset` is missing"),
        ({"rows": [[1]]}, "only one example"),
        ({"rows": [[1], [3]], "linkage": "ward", "distance": "manhattan"}, "not defined"),
        ({"rows": [[0, 0], [3, 1]], "distance": "cosine"}, "no direction"),
        ({"rows": [["a"], ["b"], ["a"]]}, "holds text"),
        ({"rows": [[n * n] for n in range(60)]}, "too large"),
    ],
)
def test_bad_input_is_refused(course, options, words):
    assert words in cluster(course, **options).fault()


def test_versions_differ_and_have_no_new_ties(course):
    for options in [{"distances": SDU}, {"rows": [[1, 1], [2, 1], [5, 4], [7, 4], [9, 9]]}]:
        versions = cluster(course, linkage="complete", **options).versions(range(10))
        assert len({str(one.given) for one in versions}) == 10
        assert not any(one.result["tied"] for one in versions)


def test_it_builds_with_names_that_look_like_markup(course):
    names = ["a_1 & b", "$5", "{x}", "*star*", "a rather long name | with a bar"]
    assert "e.pdf" in cluster(course, distances=SDU, names=names).build()


def test_its_solutions_can_be_held(course):
    cluster(course, [[1, 1], [2, 1], [5, 4]], linkage="ward")
    course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").ok("check")
