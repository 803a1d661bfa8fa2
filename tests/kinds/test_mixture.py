import numpy as np
import pytest
from legible import assert_legible
from sklearn.mixture import GaussianMixture

POINTS = [[-3], [-2.5], [-1], [0], [2], [4], [5]]
START = {"means": [-4, 0, 8], "variances": [1, 0.2, 3]}


def fit(course, rows, **options):
    columns = [f"x{j + 1}" for j in range(len(rows[0]))]
    return course.experiment({"kind": "mixture"} | options, {"columns": columns, "rows": rows})


def test_it_matches_deisenroth_faisal_and_ong(course):
    result = fit(course, POINTS, **START).result()
    assert result["means"] == pytest.approx([-2.7, -0.4, 3.7], abs=0.005)
    assert result["variances"] == pytest.approx([0.14, 0.44, 1.53], abs=0.005)
    assert result["log_likelihoods"] == pytest.approx([-28.3, -14.4], abs=0.05)
    assert "14.41" in course.text()
    assert "14.41" not in course.text(solutions=False)
    assert_legible(course)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(8))
def test_it_matches_scikit_learn(course, seed):
    random, width, iterations = np.random.default_rng(seed), 1 + seed % 4, 1 + seed % 3
    x = random.normal(size=(6 + 3 * width, width)).round(1)
    means, variances = x[:2], np.array([np.eye(width) * 2 + 0.5, np.eye(width) * 3])
    start = {"means": means.tolist(), "variances": variances.tolist(), "priors": [0.3, 0.7]}
    result = fit(course, x.tolist(), iterations=iterations, **start).result()
    settings = {"means_init": means, "precisions_init": np.linalg.inv(variances), "weights_init": [0.3, 0.7]}
    model = GaussianMixture(2, max_iter=iterations, tol=0, reg_covar=0, init_params="random", **settings).fit(x)
    assert np.ravel(result["means"]) == pytest.approx(model.means_.ravel())
    assert np.ravel(result["variances"]) == pytest.approx(model.covariances_.ravel())
    assert result["priors"] == pytest.approx(model.weights_)
    assert result["log_likelihood"] == pytest.approx(model.score(x) * len(x))
    assert_legible(course)


def test_an_e_step_alone_leaves_the_parameters(course):
    result = fit(course, [[1]], means=[0, 2], variances=[1, 1], priors=[0.25, 0.75], iterations=0).result()
    assert (result["responsibilities"], result["means"]) == ([pytest.approx([0.25, 0.75])], [0, 2])
    assert "M step" not in course.text()
    assert_legible(course)


@pytest.mark.parametrize("iterations", [1, 5])
@pytest.mark.parametrize("far", [30, 3000])
def test_a_collapse_is_explained(course, iterations, far):
    result = fit(course, [[1], [2], [far]], means=[1, far], variances=[1, 1], iterations=iterations).result()
    assert (result["collapsed"], result["log_likelihood"], result["iterations_run"]) == ([2], None, 1)
    assert "component 2 collapsed" in course.text()
    assert_legible(course)


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (POINTS, {"priors": [0.33, 0.33, 0.33]}, "sum to 0.99, not 1"),
        (POINTS, {"priors": [0.5, 0.5]}, "each of the 3"),
        (POINTS, {"variances": [1, 0, 1]}, "component 2 has no density"),
        (POINTS, {"iterations": 1000}, "too large"),
        ([[1, 2]], {}, "one number for each feature"),
        ([[1, 2]], {"means": [[0, 0]], "variances": [[[1, 0], [1, 1]]]}, "not symmetric"),
        ([[1, 2]], {"means": [[0, 0]], "variances": [[[1, 2], [2, 1]]]}, "no density"),
        ([[1, 2]], {"means": [[0, 0]], "variances": [[[1]]]}, "not 2 × 2"),
    ],
)
def test_bad_input_is_refused(course, rows, options, words):
    assert words in fit(course, rows, **START | options).fault()


def test_versions_use_every_component(course):
    versions = fit(course, POINTS, **START).versions(range(10))
    assert len({str(one.given) for one in versions}) == 10
    assert all(len(set(np.argmax(one.result["responsibilities"], axis=1))) == 3 for one in versions)


def test_it_builds(course):
    assert "e.pdf" in fit(course, POINTS, iterations=3, **START).build()


def test_its_solutions_can_be_held(course):
    fit(course, POINTS, iterations=2, **START)
    course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").ok("check")
