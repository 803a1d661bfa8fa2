import numpy as np
import pytest
from legible import assert_legible
from scipy.optimize import linprog
from sklearn.svm import SVC

UNSW = [[1, 3, 1], [2, 1, 1], [0, 1, -1]]
FLACH = [[1, 2, -1], [-1, 2, -1], [-1, -2, 1], [3, 1, 1]]
XOR = [[-1, -1, -1], [-1, 1, 1], [1, -1, 1], [1, 1, -1]]


def train(course, rows, **options):
    columns = [*(f"x{j}" for j in range(1, len(rows[0]))), "y"]
    return course.experiment({"kind": "svm"} | options, {"columns": columns, "rows": rows})


def sample(seed, count, width, reach):
    random = np.random.default_rng(seed)
    x, y = (
        random.integers(-reach, reach + 1, size=(count, width)),
        np.array([1, -1, *random.choice([1, -1], count - 2)]),
    )
    return x, y, np.column_stack([x, y]).tolist()


def test_it_matches_unsw_comp9417(course):
    result = train(course, UNSW).result()
    assert (result["alphas"], result["weights"]) == ([1 / 4, 3 / 8, 5 / 8], [-1.5, 1, 0.5])
    assert_legible(course)


def test_it_matches_flach_example_7_6(course):
    result = train(course, FLACH, C=0.1).result()
    assert (result["alphas"], result["weights"]) == ([0.1] * 4, [0.2, 0.2, -0.5])
    assert "only bound the bias" in course.text()
    assert "only bound the bias" not in course.text(solutions=False)
    assert_legible(course)


def test_it_matches_haykin_on_xor(course):
    result = train(course, XOR, kernel="polynomial", query=[0.5, -2]).result()
    assert (result["alphas"], result["bias"], result["score"], result["prediction"]) == ([1 / 8] * 4, 0, 1, "1")
    assert train(course, XOR, kernel="rbf").result()["bias"] == 0


@pytest.mark.parametrize("seed", range(18))
def test_soft_margins_match_scikit_learn(course, seed):
    """A small grid gives repeated and collinear points, on which a solver could stall."""
    x, y, rows = sample(seed, 3 + seed // 2, 1 + seed // 3 % 3, 2)
    options = [{}, {"kernel": "polynomial", "degree": 3}, {"kernel": "rbf", "gamma": 0.5}][seed % 3]
    settings = [{"kernel": "linear"}, {"kernel": "poly", "gamma": 1, "coef0": 1}, {"gamma": 0.5}][seed % 3]
    price, query = [0.1, 1, 2.5, 10][seed % 4], [0.5] * x.shape[1]
    result = train(course, rows, C=price, query=query, **options).result()
    model = SVC(C=price, tol=1e-9, **settings).fit(x, y)
    assert result["score"] == pytest.approx(model.decision_function([query])[0], abs=1e-3)
    assert result["slacks"] == pytest.approx(np.maximum(0, 1 - y * model.decision_function(x)), abs=1e-3)
    assert_legible(course)


@pytest.mark.parametrize("seed", range(20))
def test_a_hard_margin_exists_only_where_a_linear_program_separates(course, seed):
    x, y, rows = sample(seed, 4 + seed % 3, 2, 3)
    train(course, rows)
    if linprog([0, 0, 0], -y[:, None] * np.column_stack([x, y * y]), -y * y, bounds=(None, None)).success:
        model = SVC(C=1e6, kernel="linear", tol=1e-9).fit(x, y)
        assert course.result()["weights"] == pytest.approx([*model.intercept_, *model.coef_[0]], abs=1e-3)
    else:
        assert "not linearly separable" in course.fault()


def test_the_question_settles_multipliers_that_are_not_unique(course):
    train(course, [[1, 1, 1], [2, 2, 1], [2, 0, 1], [0, 0, -1], [1, 0, -1], [0, 1, -1]])
    assert course.result()["weights"] == [-3, 2, 2]
    assert "other multipliers may be optimal" in course.text()
    assert "Take" in course.text(solutions=False)


def test_no_boundary_is_explained(course):
    assert train(course, XOR, C=1).result()["margin"] is None
    assert "There is no boundary" in course.text()
    assert "e.pdf" in course.build()


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ([[1, 1], [1, -1]], {"kernel": "rbf"}, "not separable with this kernel"),
        ([[1, 1], [3, 1]], {}, "two classes"),
        (UNSW, {"C": 0}, "above 0"),
        (UNSW, {"gamma": 2}, "for the rbf kernel"),
        (UNSW, {"kernel": "polynomial", "constant": -1}, "not a kernel"),
        (UNSW, {"query": [1]}, "one value for each feature"),
        (UNSW * 20, {}, "too large"),
    ],
)
def test_bad_input_is_refused(course, rows, options, words):
    assert words in train(course, rows, **options).fault()


def test_versions_have_as_many_support_vectors(course):
    versions = train(course, [*UNSW, [4, 4, 1]], query=[3, 0]).versions(range(10))
    assert len({str(one.given) for one in versions}) == 10
    assert {len(one.result["support"]) for one in versions} == {3}


def test_its_solutions_can_be_held(course):
    train(course, [*FLACH, [5, 0, 1]], C=1, query=[1, 1])
    course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").ok("check")
