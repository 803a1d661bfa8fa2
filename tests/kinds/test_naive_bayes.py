import math
import random

import numpy as np
import pytest
from class_tables import WEATHER, odd_rows, table
from equations import false_equations
from scipy.stats import multivariate_normal, norm
from sklearn import naive_bayes as sk
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from mlreport.document.problems.secrecy import exposed_places

DAY = ["sunny", "cool", "high", "strong"]
HEIGHTS = table([[1, "a"], [2, "a"], [3, "a"], [4, "b"], [6, "b"], [8, "b"]])


def bayes(course, dataset, query, **options):
    return course.experiment({"kind": "naive_bayes", "query": query, **options}, dataset)


def test_the_weather_day_is_mitchells(course):
    result = bayes(course, WEATHER, DAY).result()
    assert result["scores"] == pytest.approx({"no": 0.0206, "yes": 0.0053}, abs=5e-5)
    assert (result["prediction"], round(result["posterior"]["no"], 3)) == ("no", 0.795)
    assert "The priors alone favour “yes”" in course.text()


@pytest.mark.parametrize(
    ("options", "model"),
    [
        ({"likelihood": "categorical", "smoothing": 0.5}, sk.CategoricalNB(alpha=0.5)),
        ({"likelihood": "multinomial", "smoothing": 1}, sk.MultinomialNB()),
        ({"likelihood": "bernoulli", "smoothing": 2}, sk.BernoulliNB(alpha=2)),
        ({"likelihood": "gaussian", "variance": "population"}, sk.GaussianNB(var_smoothing=0)),
    ],
)
def test_it_agrees_with_scikit_learn(course, options, model):
    rng = random.Random(0)
    for _ in range(6):
        x, y = [[rng.randint(0, 3) for _ in range(4)] for _ in range(30)], [*"abc" * 8, *rng.choices("abc", k=6)]
        query = [rng.randint(0, 3) for _ in range(4)]
        result = bayes(course, table([[*row, c] for row, c in zip(x, y, strict=True)]), query, **options).result()
        assert list(result["posterior"].values()) == pytest.approx(model.fit(x, y).predict_proba([query])[0])
        assert list(result["log_scores"].values()) == pytest.approx(model.predict_joint_log_proba([query])[0])


def test_the_variance_is_the_samples_and_says_so(course):
    result = bayes(course, HEIGHTS, [4], likelihood="gaussian").result()
    assert result["variances"] == {"x1": {"a": 1, "b": 4}}
    assert result["likelihoods"]["x1"]["a"] == pytest.approx(math.exp(-2) / math.sqrt(2 * math.pi))
    assert "the sample variance" in course.text(solutions=False)


def test_a_zero_count_rules_a_class_out_until_it_is_smoothed(course):
    result = bayes(course, WEATHER, ["overcast", *DAY[1:]]).result()
    assert (result["posterior"]["no"], result["zero_counts"]) == (0, 1)
    no, yes = 5 * 1 / 8 * 2 / 8 * 5 / 7 * 4 / 7, 9 * 5 / 12 * 4 / 12 * 4 / 11 * 4 / 11
    assert result["smoothed"]["posterior"]["no"] == pytest.approx(no / (no + yes))
    assert "No example of class “no” has outlook = overcast" in course.text()
    assert "No example of class" not in course.text(solutions=False)


def test_an_unseen_value_scores_zero_or_counts_as_one_more(course):
    result = bayes(course, WEATHER, ["foggy", *DAY[1:]]).result()
    assert (result["prediction"], result["posterior"]) == (None, {"no": None, "yes": None})
    assert "Every class scores zero" in course.text()
    result = bayes(course, WEATHER, ["foggy", *DAY[1:]], smoothing=1).result()
    assert result["likelihoods"]["outlook"] == pytest.approx({"no": 1 / 9, "yes": 1 / 13})


def test_a_posterior_is_exact_where_that_is_short(course):
    rows = [["u", "a"], ["u", "a"], ["v", "a"], ["u", "b"], ["v", "b"], ["v", "b"], ["v", "b"]]
    assert "= 2/3 ≈ 0.6667" in bayes(course, table(rows), ["u"]).text()
    assert "≈ 0.7954" in bayes(course, WEATHER, ["sunny", "cool", "high", "strong"]).text()


def test_recurring_whole_numbers_are_categories_even_if_the_querys_is_new(course):
    rows = [[1, "a"], [1, "a"], [2, "a"], [2, "b"], [3, "b"], [3, "b"]]
    assert bayes(course, table(rows), [4], smoothing=1).result()["likelihoods"]["x1"] == {"a": 1 / 7, "b": 1 / 7}


def test_scores_too_small_for_a_float_still_give_a_posterior(course):
    rows = [[-1, "a"], [1, "a"], [-0.999, "b"], [1.001, "b"]]
    result = bayes(course, table(rows), [2000], likelihood="gaussian").result()
    assert result["posterior"]["b"] == pytest.approx(1 / (1 + math.exp(-(2000**2 - 1999.999**2) / 4)))
    assert "add their natural logarithms" in course.text()
    result = bayes(course, table([[1, 2, "a"], [2, 1, "b"]]), [900, 901], likelihood="multinomial").result()
    assert result["posterior"]["a"] == pytest.approx(2 / 3)


def test_a_tie_is_exact_and_goes_to_the_first_class(course):
    rows = [[0.5, "b"], [0.7, "b"], [0.1, "a"], [0.3, "a"]]
    assert bayes(course, table(rows), [0.4], likelihood="gaussian").result()["posterior"] == {"a": 0.5, "b": 0.5}
    assert "The classes a and b tie. The first of them is predicted: a" in course.text()


@pytest.mark.parametrize(
    ("rows", "query", "options", "message"),
    [
        (HEIGHTS["rows"], [4], {}, "numbers that may not be categories"),
        (HEIGHTS["rows"], [4], {"smoothing": -1}, "config.yaml:7: `smoothing` should be 0 or more"),
        (
            HEIGHTS["rows"],
            [4],
            {"smoothing": 1, "likelihood": "gaussian"},
            "config.yaml:7: `smoothing` applies to counts",
        ),
        (HEIGHTS["rows"], [4], {"added_variance": 1, "likelihood": "bernoulli"}, "has no variance"),
        (HEIGHTS["rows"], [0.5], {"likelihood": "multinomial"}, "config.yaml:5: `x1` in the query is not a count"),
        (HEIGHTS["rows"], [9999], {"likelihood": "multinomial"}, "total more than 2,000"),
        ([[1, "a"], [1, "a"], [2, "b"], [3, "b"]], [1], {"likelihood": "gaussian"}, "set a small `added_variance`"),
        ([[1, "a"], [2, "b"], [3, "b"]], [1], {"likelihood": "gaussian"}, "class `a` has one example"),
        (HEIGHTS["rows"], ["?"], {"likelihood": "gaussian"}, "every value in the query is missing"),
        (HEIGHTS["rows"], [4], {"likelihood": "bernoulli", "epsilon": 0.1, "smoothing": 1}, "two ways to smooth"),
        (HEIGHTS["rows"], [4], {"likelihood": "gaussian", "variance": 2, "covariance": "full"}, "keep one"),
        (HEIGHTS["rows"], [4], {"likelihood": "gaussian", "variance": 0}, "`variance`"),
        ([[1, 2, "a"], [2, 4, "a"]], [1, 1], {"likelihood": "gaussian", "covariance": "full"}, "is singular"),
        ([[0, "a"], [2, "b"]], [1], {"likelihood": "multinomial"}, "0/0"),
        ([["p", "a"], ["q", "b"]], ["p"], {"likelihood": "bernoulli"}, "holds text"),
        ([["p", "a"], ["q", "b"]], ["p"], {"likelihood": "gaussian"}, "needs a column of numbers"),
    ],
)
def test_bad_input_is_refused(course, rows, query, options, message):
    assert message in bayes(course, table(rows), query, **options).fault("run")


def test_conventions_for_other_likelihoods_do_no_harm(course):
    options = {"kind": "naive_bayes", "query": [4], "likelihood": "gaussian"}
    plain = course.experiment(options, HEIGHTS).result()["posterior"]
    assert course.experiment(options, HEIGHTS, conventions={"smoothing": 1}).result()["posterior"] == plain
    assert "smoothing" not in course.text()


def test_every_printed_equation_is_true(course):
    rng = random.Random(1)
    for likelihood in ["categorical", "gaussian", "multinomial", "bernoulli"] * 7:
        counts = [0, 0, 1, 30] if likelihood in ("multinomial", "bernoulli") else None
        rows, query = odd_rows(rng, ["$$", "<=50K", "c", "d", "e"][: rng.choice([1, 2, 2, 5])], numbers=counts)
        options = {"smoothing": rng.choice([1, "1/3"] + [0, 0] * (likelihood != "multinomial"))}
        if likelihood == "gaussian":
            rows, query = [[rng.random(), *row] for row in rows], [0.5, *query]
            options = {"variance": "population", "added_variance": 0.01}
            options["covariance"] = rng.choice(["diagonal", "full", "shared"] if len(query) < 5 else ["diagonal"])
        elif not options["smoothing"]:
            options["epsilon"] = rng.choice([0, 1e-6])
        if len(query) > 1 and rng.random() < 0.3:
            query[-1] = "?"
        options |= {"numbers": rng.choice(["auto", "decimals", "fractions"]), "digits": rng.choice([2, 4, 6])}
        tree = bayes(course, table(rows), query, likelihood=likelihood, **options).tree()
        assert (false_equations(tree), exposed_places(tree)) == ([], [])


def test_versions_differ_and_keep_the_lesson(course):
    versions = bayes(course, WEATHER, ["overcast", *DAY[1:]]).versions(range(20))
    assert len({str(sorted(version.given["x"])) for version in versions}) == 20
    assert all(sorted(version.result["posterior"].values()) == [0, 1] for version in versions)
    for version in bayes(course, HEIGHTS, [4], likelihood="gaussian").versions(range(10)):
        assert version.result["variances"] == {"x1": {"a": 1, "b": 4}}
        assert all(mean.denominator == 1 for mean in version.result["means"]["x1"].values())


@pytest.mark.parametrize("likelihood", ["categorical", "bernoulli", "gaussian"])
def test_a_missing_value_is_as_if_its_feature_were_not_there(course, likelihood):
    rng = random.Random(5)
    rows = [[rng.randint(0, 2), rng.randint(0, 2), label] for label in "aab" * 6]
    without = bayes(course, table([row[1:] for row in rows]), [1], likelihood=likelihood).result()["posterior"]
    assert bayes(course, table(rows), [None, 1], likelihood=likelihood).result()["posterior"] == without
    assert "It has no value for x₁" in course.text(solutions=False)
    assert all(version.given["query"][0] is None for version in course.versions(range(2)))


def test_epsilon_replaces_only_the_zeros(course):
    result = bayes(course, WEATHER, ["overcast", *DAY[1:]], epsilon=0.001).result()
    no, yes = 5 / 14 * 0.001 * 1 / 5 * 4 / 5 * 3 / 5, 9 / 14 * 4 / 9 * (3 / 9) ** 3
    assert result["scores"] == pytest.approx({"no": no, "yes": yes})
    assert result["unsmoothed"]["posterior"]["no"] == 0


def test_a_given_variance_serves_every_class(course):
    result = bayes(course, HEIGHTS, [3], likelihood="gaussian", variance=4).result()
    assert result["likelihoods"]["x1"] == pytest.approx({"a": norm.pdf(3, 2, 2), "b": norm.pdf(3, 6, 2)})


@pytest.mark.parametrize(("width", "height"), [(1, 4), (2, 4), (3, 6), (4, 20)])
def test_lda_agrees_with_scikit_learn_and_qda_with_scipy(course, width, height):
    rng, y = np.random.default_rng(width), np.array([*"aabc"] * height)
    x, query = rng.integers(0, 20, (len(y), width)), rng.integers(0, 20, width).tolist()
    dataset = table([[*cells, str(label)] for cells, label in zip(x.tolist(), y, strict=True)])
    shared = bayes(course, dataset, query, likelihood="gaussian", covariance="shared", variance="population").result()
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y)
    assert list(shared["posterior"].values()) == pytest.approx(lda.predict_proba([query])[0])
    full = bayes(course, dataset, query, likelihood="gaussian", covariance="full").result()
    for label, score in full["scores"].items():
        own = x[y == label]
        assert score == pytest.approx(len(own) / len(y) * multivariate_normal.pdf(query, own.mean(0), np.cov(own.T)))


@pytest.mark.parametrize(("covariance", "deviations", "count"), [("full", (1, 2), 2), ("shared", (2.5**0.5,) * 2, 1)])
def test_the_scores_are_equal_on_the_boundary(course, covariance, deviations, count):
    roots = bayes(course, HEIGHTS, [3], likelihood="gaussian", covariance=covariance).result()["boundary"]
    assert len(roots) == count
    assert norm.pdf(roots, 2, deviations[0]) == pytest.approx(norm.pdf(roots, 6, deviations[1]))
    tree = course.tree()
    assert (false_equations(tree), exposed_places(tree)) == ([], [])


def test_a_posterior_comes_from_the_earlier_blanks(course):
    [version] = bayes(course, HEIGHTS, [4], likelihood="gaussian", versions={"vary": []}).versions([1])
    terms = version.traced_result
    earlier = [terms["priors"]["a"], *(terms[key]["x1"]["a"] for key in ("means", "variances", "likelihoods"))]
    assert set(map(id, earlier)) <= set(map(id, terms["posterior"]["b"].history()))


def test_it_builds(course):
    rows = [[1, "$", "a"], [2, "$$", "a"], [4, "$", "b"], [7, "$", "b"]]
    assert {"e.html", "e.pdf"} <= bayes(course, table(rows), [3, "$$"], likelihood="gaussian").build().keys()
