"""Variety from very small problems, and the lecturer's own say in what varies."""

import random
from fractions import Fraction

import pytest
from class_tables import table
from originals import ORIGINALS


def varied(course, name, vary):
    options, dataset = ORIGINALS[name]
    return course.experiment(options | {"versions": {"vary": vary}}, dataset)


@pytest.mark.parametrize(
    ("options", "dataset"),
    [
        ({"kind": "perceptron"}, table([[0, 1], [1, 0]])),
        ({"kind": "least_squares"}, table([[0, 6], [1, 0], [2, 0]])),
        *(ORIGINALS[name] for name in ("cycle", "logistic_row", "query_alone", "majority_vote")),
    ],
)
def test_tiny_problems_still_give_different_versions(course, options, dataset):
    assert len({str(one.given) for one in course.experiment(options, dataset).versions(range(40))}) >= 38


def test_a_long_run_falls_back_on_the_original_turned(course):
    dice = random.Random(0)
    rows = [[*(dice.randint(0, 9) for _ in range(3)), dice.randint(0, 1)] for _ in range(20)]
    original = course.experiment({"kind": "perceptron"}, table(rows)).result()
    for version in course.versions(range(2)):
        assert (version.result["status"], version.result["updates"]) == (original["status"], original["updates"])
        assert version.given["x"] != [row[:3] for row in rows]


@pytest.mark.parametrize(
    ("name", "option", "how", "values"),
    [
        ("knn", "k", [1, 3, 5], {1, 3, 5}),
        ("adaboost", "rounds", [2, 3], {2, 3}),
        ("majority_vote", "voters", [4, 6], {4, 6}),
        ("decision_tree", "max_depth", {"from": 1, "to": 2}, {1, 2}),
        ("backprop", "learning_rate", {"from": 0.25, "to": 0.5, "step": 0.25}, {Fraction(1, 4), Fraction(1, 2)}),
    ],
)
def test_every_value_that_the_lecturer_offers_is_drawn(course, name, option, how, values):
    assert {one.given[option] for one in varied(course, name, {option: how}).versions(range(20))} == values


def test_a_query_of_categories_keeps_to_the_lecturers_list(course):
    versions = varied(course, "naive_bayes", {"query": ["sun", "rain", "low"]}).versions(range(10))
    assert {tuple(one.given["query"]) for one in versions} <= {("sun", "low"), ("rain", "low")}


@pytest.mark.parametrize(
    ("name", "vary"),
    [
        ("cycle", {"y": [0, 1]}),
        ("cycle", {"at_zero": "any"}),
        ("least_squares", {"query": "any"}),
        ("decision_tree", {"sky": {"from": 1, "to": 3}}),
    ],
)
def test_varying_what_cannot_change_is_refused(course, name, vary):
    [option] = vary
    assert f"`{option}` would be the same" in varied(course, name, vary).fault("sheets", "e", "--count", 2)
