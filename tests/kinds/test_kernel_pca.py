import numpy as np
import pytest
from legible import assert_legible
from sklearn.decomposition import KernelPCA


def analyse(course, rows, **options):
    columns = [f"x{j + 1}" for j in range(len(rows[0]))]
    return course.experiment({"kind": "kernel_pca"} | options, {"columns": columns, "rows": rows})


@pytest.mark.parametrize("seed", range(9))
def test_it_matches_scikit_learn(course, seed):
    x, keep = np.random.default_rng(seed).normal(size=(2 + seed // 2, 2)).round(1), 1 + seed // 5
    options = [{}, {"kernel": "polynomial"}, {"kernel": "rbf", "gamma": 0.5}][seed % 3]
    settings = [{}, {"kernel": "poly", "degree": 2, "gamma": 1}, options][seed % 3]
    result = analyse(course, x.tolist(), keep=keep, query=[1, 0.5], **options).result()
    model = KernelPCA(keep, **settings).fit(x)
    scores = model.transform([*x, [1, 0.5]])
    assert result["eigenvalues"][:keep] == pytest.approx(model.eigenvalues_)
    assert [*result["scores"], result["query_scores"]] == pytest.approx(scores * np.sign(scores[0]))
    assert_legible(course)


def test_without_centring_a_linear_kernel_returns_one_feature_as_it_is(course):
    result = analyse(course, [[3], [4]], centre=False, query=[-2]).result()
    assert (result["eigenvalues"], result["scores"], result["query_scores"]) == ([25, 0], [[3], [4]], [-2])
    assert_legible(course)


def test_bad_input_is_refused(course):
    assert "dimension 1" in analyse(course, [[1], [3], [8]], keep=2).fault()
    assert "do not differ" in analyse(course, [[1], [1]], kernel="rbf").fault()
    assert "too large" in analyse(course, [[n * n] for n in range(20)]).fault()


def test_it_has_versions_and_can_be_held(course):
    analyse(course, [[-2], [0], [1]], kernel="polynomial", query=[3])
    assert len({str(one.given) for one in course.versions(range(10))}) == 10
    assert "e.pdf" in course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").build()
