import math
import random
from itertools import pairwise

import numpy as np
import pytest
from class_tables import XOR, odd_rows, table
from equations import false_equations
from sklearn.ensemble import AdaBoostClassifier

from mlreport.document.problems.secrecy import exposed_places

# Li Hang, Statistical Learning Methods, example 8.1.
LINE = table([[x, y] for x, y in enumerate([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])])


def boost(course, dataset, **options):
    return course.experiment({"kind": "adaboost", **options}, dataset)


def reference(rows, rounds):
    """The errors, last weights and votes, from every stump in turn and the update as it is usually written."""
    y, stumps = np.array([row[-1] for row in rows]), []
    for column in list(zip(*rows, strict=True))[:-1]:
        if isinstance(column[0], str):
            tests = [np.array(column) == value for value in dict.fromkeys(column)]
        else:
            tests = [np.array(column) <= low for low, _ in pairwise(sorted(set(column)))]
        stumps += [np.where(test, sign, -sign) for test in tests for sign in (1, -1)]
    weights, errors, votes = np.full(len(y), 1 / len(y)), [], 0
    for _ in range(rounds):
        stump = min(stumps, key=lambda one: round(weights @ (one != y), 12))
        errors.append(weights @ (stump != y))
        alpha = math.log((1 - errors[-1]) / errors[-1]) / 2
        weights = weights * np.exp(-alpha * y * stump)
        weights, votes = weights / weights.sum(), votes + alpha * stump
    return errors, weights, votes


def test_the_textbook_example(course):
    result = boost(course, LINE, query=[4]).result()
    assert result["errors"] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert result["alphas"] == pytest.approx([0.4236, 0.6496, 0.7520], abs=1e-4)
    assert [stump["value"] for stump in result["stumps"]] == [2.5, 8.5, 5.5]
    assert (result["accuracy"], result["prediction"]) == (1, "-1")
    assert "the tie goes to the lower threshold" in course.text()
    assert "11/108" in course.text()


@pytest.mark.parametrize("rounds", [1, 4, 25])
def test_it_agrees_with_a_search_of_every_stump(course, rounds):
    rng = random.Random(rounds)
    for _ in range(6):
        rows = [[rng.randint(0, 9), rng.choice("pqr"), rng.randint(-5, 5), y] for y in [1, -1, 1] * 6]
        errors, weights, votes = reference(rows, rounds)
        result = boost(course, table(rows), rounds=rounds, query=rows[0][:-1]).result()
        assert result["errors"] == pytest.approx(errors)
        assert result["weights"][-1] == pytest.approx(weights)
        assert result["score"] == pytest.approx(votes[0])
        assert result["accuracy"] == pytest.approx(np.mean((votes > -1e-12) == [row[-1] > 0 for row in rows]))
        assert all(error <= bound for error, bound in zip(result["training_errors"], result["bounds"], strict=True))


def test_a_faultless_stump_decides_alone(course):
    result = boost(course, table([["p", "no"], ["q", "yes"]]), query=["new"]).result()
    assert [result[key] for key in ("errors", "alphas", "status", "accuracy")] == [[0], [None], "perfect", 1]
    assert result["prediction"] == "yes"
    assert "this weak learner decides alone" in course.text()


def test_xor_is_stuck_at_a_half(course):
    result = boost(course, XOR).result()
    assert [result[key] for key in ("errors", "alphas", "status")] == [[0.5], [0], "stuck"]
    assert "No stump does better than chance" in course.text()


def test_votes_that_cancel_are_exactly_zero(course):
    rows = [[1, 2, 0], [2, 4, 0], [3, 1, 1], [4, 5, 0], [5, 3, 1], [6, 6, 1], [2, 1, 1], [5, 7, 0]]
    result = boost(course, table(rows), rounds=2, query=[2, 4]).result()
    assert (result["errors"], result["score"], result["prediction"]) == ([0.25, 0.25], 0, "1")
    assert "The vote is exactly zero for examples" in course.text()


def test_only_a_constant_stump_lets_both_ends_of_a_line_agree(course):
    ends = table([[1, 1], [2, -1], [3, 1]])
    assert boost(course, ends, rounds=200).result()["accuracy"] < 1
    assert boost(course, ends, constant_stumps=True).result()["accuracy"] == 1


def test_the_question_sheet_does_not_show_when_boosting_stops(course):
    def blanks(dataset):
        return len(boost(course, dataset).tree().find("blank"))

    assert blanks(XOR) == blanks(table([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([[1, "a"], [2, "b"], [3, "c"]], {}, "config.yaml:5: AdaBoost tells two classes apart, and `y` has 3"),
        ([[1, 1], [2, -1]], {"weak_learners": "given"}, "`2` is not a class"),
        ([[-1, 1], [1, -1]], {"weak_learners": "given"}, "wrong on every example"),
        ([[1, 1], [1, -1]], {"weak_learners": "given", "rounds": 2}, "the dataset has 1"),
        ([[1, 1], [1, -1]], {"weak_learners": "given", "query": [3]}, "the weak learners' predictions"),
        ([[1, "a"], [2, "a"]], {}, "`y` has 1"),
        ([[1, "a"], [1, "b"]], {}, "no stump can divide them"),
        ([[1, "a"], [2, "b"]], {"rounds": 0}, "config.yaml:5: `rounds`"),
        ([[1, "a"], [2, "b"]], {"query": ["high"]}, "holds numbers"),
    ],
)
def test_bad_input_is_refused(course, rows, options, message):
    assert message in boost(course, table(rows), **options).fault("run")


def test_every_printed_equation_is_true(course):
    rng = random.Random(2)
    for _ in range(20):
        rows, query = odd_rows(rng, rng.choice([["$$", "<=50K"], [-1, 1]]), rng.choice([5, 40]))
        constant = rng.random() < 0.3 or len({tuple(row[:-1]) for row in rows}) == 1
        options = {"rounds": rng.choice([1, 2, 3, 30]), "constant_stumps": constant, "query": query}
        options |= {"numbers": rng.choice(["auto", "decimals", "fractions"]), "digits": rng.choice([2, 4, 6])}
        tree = boost(course, table(rows), **options).tree()
        assert (false_equations(tree), exposed_places(tree)) == ([], [])


def test_versions_differ_and_still_end_perfect(course):
    versions = boost(course, LINE).versions(range(20))
    assert len({str(version.given["x"]) for version in versions}) == 20
    assert all((version.result["rounds_run"], version.result["accuracy"]) == (3, 1) for version in versions)


def test_given_weak_learners_agree_with_scikit_learn(course):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(20, 2)), rng.choice(["no", "yes"], 20)
    fit = AdaBoostClassifier(n_estimators=8, random_state=0).fit(x, y)
    rows = np.column_stack([*(one.predict(x) for one in fit.estimators_), y]).tolist()
    result = boost(course, table(rows), weak_learners="given", query=rows[0][:-1]).result()
    assert result["errors"] == pytest.approx(fit.estimator_errors_)
    assert result["alphas"] == pytest.approx(fit.estimator_weights_ / 2)
    assert (result["accuracy"], result["prediction"]) == (fit.score(x, y), fit.predict(x)[0])


def test_given_weak_learners_may_be_no_better_than_chance(course):
    rows = [[1, -1, 1, 1], [-1, -1, 1, 1], [1, 1, 1, -1], [-1, -1, -1, -1]]
    result = boost(course, table(rows), weak_learners="given").result()
    assert (result["errors"], result["status"]) == (pytest.approx([1 / 2, 3 / 4, 1 / 6]), "finished")
    assert "count in reverse" in course.text()
    assert (false_equations(course.tree()), exposed_places(course.tree())) == ([], [])
    assert all(version.result["errors"][1] > 0.5 for version in course.versions(range(3)))


def test_a_later_round_comes_from_the_earlier_blanks(course):
    [version] = boost(course, LINE, versions={"vary": []}).versions([1])
    terms = version.traced_result
    assert set(map(id, terms["errors"])) <= set(map(id, terms["alphas"][-1].history()))


def test_it_builds(course):
    assert {"e.html", "e.pdf"} <= boost(course, LINE, rounds=2, query=[1]).build().keys()
