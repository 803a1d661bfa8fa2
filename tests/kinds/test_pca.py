import numpy as np
import pytest
from legible import assert_legible
from sklearn.decomposition import PCA

KCL = [[1, 2, 1], [2, 3, 1], [3, 5, 1], [2, 2, 1]]


def analyse(course, rows=None, **options):
    dataset = rows and {"columns": [f"x{j + 1}" for j in range(len(rows[0]))], "rows": rows}
    return course.experiment({"kind": "pca"} | options, dataset)


def test_it_matches_kcl_7ccsmpnn_tutorial_7(course):
    result = analyse(course, KCL, divisor="n", keep=2).result()
    assert result["components"][0] == pytest.approx([0.4719, 0.8817, 0], abs=1e-4)
    assert [row[0] for row in result["scores"]] == pytest.approx([-1.3536, 0, 2.2353, -0.8817], abs=2e-4)
    assert result["eigenvalues"][2] == 0
    assert "dropping it loses nothing" in course.text()
    assert "loses nothing" not in course.text(solutions=False)
    assert_legible(course)


@pytest.mark.parametrize("seed", range(12))
def test_it_matches_scikit_learn(course, seed):
    random, width, standardise = np.random.default_rng(seed), 2 + seed % 4, seed % 3 == 0
    x, keep = random.integers(-9, 10, size=(width + 2 + seed, width)) / 2, int(random.integers(1, width + 1))
    result = analyse(course, x.tolist(), standardise=standardise, keep=keep, query=x[1].tolist()).result()
    prepared = x / x.std(0, ddof=1) if standardise else x
    model = PCA().fit(prepared)
    signs = np.sign(model.components_[:keep, 0])
    assert result["eigenvalues"] == pytest.approx(model.explained_variance_)
    assert result["explained"] == pytest.approx(model.explained_variance_ratio_)
    assert result["components"] == pytest.approx(model.components_[:keep] * signs[:, None])
    assert result["scores"] == pytest.approx(model.transform(prepared)[:, :keep] * signs)
    assert result["query_scores"] == result["scores"][1]
    assert_legible(course)


@pytest.mark.parametrize(
    ("matrix", "values"),
    [
        ([[1, 0], [0, 3]], [3, 1]),
        ([[2, 0], [0, 2]], [2, 2]),
        ([[5, -2], [-2, 2]], [6, 1]),
        ([[2, 1, 1], [1, 2, 1], [1, 1, 2]], [4, 1, 1]),
        ([[1] * 4] * 4, [4, 0, 0, 0]),
    ],
)
def test_simple_and_repeated_eigenvalues_are_exact(course, matrix, values):
    result = analyse(course, covariance=matrix).result()
    vectors = np.array(result["components"])
    assert result["eigenvalues"] == values
    assert vectors @ vectors.T == pytest.approx(np.eye(len(values)))
    assert vectors.T @ np.diag(values) @ vectors == pytest.approx(np.array(matrix))
    assert all(row[row != 0][0] > 0 for row in vectors)
    assert ("repeated" in course.text()) == (len(set(values)) < len(values))
    assert_legible(course)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"covariance": [[1, 2], [3, 4]]}, "not symmetric"),
        ({"covariance": [[1, 2], [2]]}, "not square"),
        ({"covariance": [[1, 2], [2, 1]]}, "negative eigenvalue"),
        ({"covariance": [[1, 0], [0, 1]], "query": [1, 1]}, "no mean"),
        ({"rows": KCL, "standardise": True}, "feature 3 has no variance"),
        ({"rows": KCL, "keep": 4}, "only 3 components"),
        ({"rows": [[1, 2], [1, 2]]}, "nothing varies"),
        ({"rows": [[1, 2]]}, "at least two"),
        ({"rows": [[1] * 30, [3] * 30]}, "too large"),
        ({}, "`dataset` is missing"),
    ],
)
def test_bad_input_is_refused(course, options, words):
    assert words in analyse(course, **options).fault()


def test_versions_keep_exact_eigenvalues(course):
    for options in [{"covariance": [[5, 2], [2, 2]]}, {"rows": [[1, 2], [3, 3], [3, 5], [5, 4], [6, 5], [6, 5]]}]:
        is_exact = analyse(course, **options).result()["eigenvalues"] == [6, 1]
        versions = course.versions(range(10))
        assert len({str(one.given) for one in versions}) >= 8
        assert not is_exact or not any(isinstance(one.result["eigenvalues"][0], float) for one in versions)


def test_it_builds(course):
    assert "e.pdf" in analyse(course, KCL, keep=1).build()


def test_its_solutions_can_be_held(course):
    analyse(course, KCL, keep=1, query=[1, 1, 1])
    course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").ok("check")
