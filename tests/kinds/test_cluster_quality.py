import numpy as np
import pytest
from legible import assert_legible
from scipy.spatial.distance import cdist
from sklearn import metrics

WORDS = [[4, 0, 1, 1], [5, 0, 5, 2], [2, 5, 0, 0], [1, 2, 1, 7], [2, 0, 3, 1], [1, 0, 1, 0]]


def judge(course, rows=None, **options):
    dataset = rows and {"columns": [f"x{j + 1}" for j in range(len(rows[0]))], "rows": rows}
    return course.experiment({"kind": "cluster_quality"} | options, dataset)


def test_it_matches_melbourne_comp90049_week_6(course):
    result = judge(course, WORDS, clusters=[1, 1, 2, 2, 1, 2], labels=list("aabbcc")).result()
    assert (result["sse"], result["purity"]) == pytest.approx((60, 4 / 6))
    assert "negative for examples 4 and 6" in course.text()
    assert "negative" not in course.text(solutions=False)


@pytest.mark.parametrize("seed", range(9))
def test_it_matches_scikit_learn(course, seed):
    random, distance = np.random.default_rng(seed), ["euclidean", "manhattan", "cosine"][seed % 3]
    x = random.integers(1, 9, size=(4 + seed, 2 + seed % 2))
    clusters, labels = np.array([0, 1, *random.integers(0, 3, len(x) - 2)]), random.integers(0, 3, len(x))
    options = {"clusters": clusters.tolist(), "labels": labels.tolist()}
    result = judge(course, x.tolist(), distance=distance, simplified=True, **options).result()
    assert result["silhouettes"] == pytest.approx(metrics.silhouette_samples(x, clusters, metric=distance), abs=1e-9)
    assert result["rand"] == pytest.approx(metrics.rand_score(labels, clusters))
    pairs = metrics.pair_confusion_matrix(labels, clusters)
    assert result["jaccard"] == pytest.approx(pairs[1, 1] / (pairs.sum() - pairs[0, 0]))
    assert result["purity"] == pytest.approx(metrics.cluster.contingency_matrix(labels, clusters).max(0).sum() / len(x))
    centres = np.array([x[clusters == own].mean(0) for own in range(clusters.max() + 1)])
    assert result["sse"] == pytest.approx(((x - centres[clusters]) ** 2).sum())
    apart = cdist(x, centres, distance.replace("manhattan", "cityblock"))
    is_own = clusters[:, None] == range(len(centres))
    a, b = apart[is_own], np.where(is_own, np.inf, apart).min(1)
    simplified = (b - a) / np.maximum(a, b) * (np.bincount(clusters)[clusters] > 1)
    assert result["simplified_silhouette"] == pytest.approx(simplified.mean())
    assert_legible(course)


def test_typed_distances_and_cases_with_nothing_to_measure(course):
    result = judge(course, distances=[[0], [2, 0], [6, 5, 0]], clusters=["p", "p", "q"]).result()
    assert (result["silhouettes"], result["sse"], result["purity"]) == (pytest.approx([4 / 6, 3 / 5, 0]), None, None)
    assert_legible(course)
    assert judge(course, [[1], [1], [1]], clusters=[1, 1, 2]).result()["silhouette"] == 0
    assert_legible(course)
    assert judge(course, [[1], [5]], clusters=[1, 2], labels=["a", "b"]).result()["jaccard"] is None
    assert "undefined" in course.text()


def test_bad_input_is_refused(course):
    assert "there are 6 examples" in judge(course, WORDS, clusters=[1, 2]).fault()
    assert "one cluster" in judge(course, WORDS, clusters=[1] * 6).fault()
    assert "`labels` has 1" in judge(course, [[1], [5]], clusters=[1, 2], labels=["a"]).fault()
    assert "needs centroids" in judge(course, distances=[[0], [1, 0]], clusters=[1, 2], simplified=True).fault()


def test_versions_keep_a_misplaced_example(course):
    versions = judge(course, WORDS, clusters=[1, 1, 2, 2, 1, 2]).versions(range(10))
    assert len({str(one.given) for one in versions}) == 10
    assert all(min(one.result["silhouettes"]) < 0 < one.result["silhouette"] for one in versions)


def test_it_builds(course):
    assert "e.pdf" in judge(course, WORDS, clusters=["a_1", "a_1", "$", "$", "{", "{"], labels=list("aabbcc")).build()


def test_its_solutions_can_be_held(course):
    judge(course, WORDS, clusters=[1, 1, 2, 2, 1, 2], labels=list("aabbcc"), simplified=True)
    course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").ok("check")
