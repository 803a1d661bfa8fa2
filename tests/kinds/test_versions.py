"""Variety from very small problems, and the lecturer's own say in what varies."""

import random
from fractions import Fraction

import numpy as np
import pytest
from class_tables import table
from originals import DAYS, ORIGINALS

from mlreport.pipeline.versions.sampling import sample_together, versions_of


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


def test_a_long_run_still_has_versions(course):
    dice = random.Random(0)
    rows = [[*(dice.randint(0, 9) for _ in range(3)), dice.randint(0, 1)] for _ in range(20)]
    original = course.experiment({"kind": "perceptron"}, table(rows)).result()
    for version in course.versions(range(2)):
        assert version.result["status"] == original["status"]
        assert version.result["updates"] == pytest.approx(original["updates"], rel=0.25)
        assert version.given["x"] != [row[:3] for row in rows]


@pytest.mark.parametrize(
    ("name", "option", "how", "values"),
    [
        ("knn", "k", [1, 3, 5], {1, 5}),
        ("adaboost", "rounds", [1, 2, 3], {1, 3}),
        ("majority_vote", "voters", [4, 6], {4, 6}),
        ("decision_tree", "max_depth", {"from": 1, "to": 2}, {1, 2}),
        ("backprop", "learning_rate", {"from": 0.25, "to": 0.5, "step": 0.25}, {Fraction(1, 4), Fraction(1, 2)}),
    ],
)
def test_every_value_that_the_lecturer_offers_is_sampled_but_the_original(course, name, option, how, values):
    assert {one.given[option] for one in varied(course, name, {option: how}).versions(range(20))} == values


def test_a_query_of_categories_keeps_to_the_lecturers_list(course):
    options = {
        "kind": "decision_tree",
        "query": ["rain", "low"],
        "versions": {"vary": {"query": ["sun", "rain", "low"]}},
    }
    versions = course.experiment(options, DAYS).versions(range(10))
    assert {tuple(one.given["query"]) for one in versions} == {("sun", "low")}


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


@pytest.mark.parametrize("name", ["knn", "decision_tree", "kmeans"])
def test_a_version_is_never_the_original_in_another_order(course, name):
    options, dataset = ORIGINALS[name]
    original = sorted([str(cell) for cell in row] for row in dataset["rows"])
    for version in course.experiment(options, dataset).versions(range(30)):
        rows = sorted([str(cell) for cell in row] for row in version.given["data"]["rows"])
        assert rows != original or any(version.given[key] != options[key] for key in options)


def test_offering_only_the_original_is_refused(course):
    assert "same as the original" in varied(course, "knn", {"k": [3]}).fault()


OWN_KIND = """
from typing import Any
from mlreport.kinds import Exact, KindOptions
from mlreport.versions import AtMost, baskets, rearranged

class Options(KindOptions):
    given: dict[str, Any] = {}
    bought: list[list[str]] = []
    grid: list[list[Exact | str]] = []

def VARIES(options):
    return {f"given.{name}": None for name in options.given} | {"bought": baskets, "grid": rearranged}

def solve(options, context):
    return {"items": len({item for basket in options.bought for item in basket})}

def lesson(result):
    return {"items": result["items"]}
"""


def own_kind(course, count=40, **options):
    course.write("kinds/own.py", OWN_KIND).experiment({"kind": "own"} | options)
    files, loaded = course._loaded()
    versions = versions_of(files, loaded["jobs"]["e"])
    sampled = (sample_together([versions], str(student)).get("e", [versions.original]) for student in range(count))
    return [version[0].given for version in sampled]


def test_matrices_keep_what_makes_them_probabilities_or_distances(course):
    typed = {
        "rows": [[0.7, 0.3, 0], [0.2, 0.5, 0.3]],
        "columns": [[0.9, 0.2], [0.1, 0.8]],
        "joint": [[0.1, 0.2], [0.3, 0.4]],
        "coin": [0.5, 0.5],
        "distances": [[0, 2, 6], [2, 0, 5], [6, 5, 0]],
        "chance": 0.9,
    }
    versions = [
        {name: np.vectorize(Fraction)(np.array(value)) for name, value in one["given"].items()}
        for one in own_kind(course, given=typed)
    ]
    for one in versions:
        assert [*one["rows"].sum(1), *one["columns"].sum(0), one["joint"].sum(), one["coin"].sum()] == [1] * 6
        assert (one["distances"] == one["distances"].T).all()
        assert 0 < one["chance"] < 1
        assert all((np.sign(one[name]) == np.sign(typed[name])).all() for name in typed)
    assert all(len({str(one[name]) for one in versions}) >= 4 for name in typed)


def test_entries_vary_and_are_held_to_conditions_by_name(course):
    versions = {"vary": {"eta": [0.1, 0.5], "w": "any"}, "where": {"w[0]": {"min": 2}}}
    sampled = [one["given"] for one in own_kind(course, given={"w": [1, 2], "eta": 0.2, "n": 3}, versions=versions)]
    assert {(one["eta"], one["n"]) for one in sampled} == {("0.1", "3"), ("0.5", "3")}
    assert min(int(one["w"][0]) for one in sampled) == 2


def test_transactions_and_grids_keep_their_sizes(course):
    bought, grid = [["a", "b"], ["b", "c", "d"], ["a"], ["b", "d"]], [[".", ".", 1], [".", "#", -1]]
    versions = own_kind(course, bought=bought, grid=grid)
    for one in versions:
        assert sorted(len(set(basket)) for basket in one["bought"]) == [1, 2, 2, 3]
        assert sorted(cell for row in one["grid"] for cell in row if isinstance(cell, str)) == ["#", ".", ".", "."]
    assert len({str(one["bought"]) for one in versions}) > 35 < len({str(one["grid"]) for one in versions})


def test_a_problem_with_no_other_version_like_it_is_the_same_for_everyone(course):
    rows = [["a", "u"]] * 20 + [["b", "u"]] * 5 + [["b", "v"]] * 10
    course.experiment({"kind": "naive_bayes", "query": ["a"]}, table(rows))
    assert [one.given["query"] for one in course.versions(range(2))] == [["a"], ["a"]]


def test_targets_are_written_as_decimals(course):
    course.experiment({"kind": "gradient_descent"}, table([[1, 0.5], [2, 1.5], [3, 2.5]]))
    assert not any(
        "/" in text for one in course.versions(range(5)) for text in one.context.dataset.table.columns[1].text
    )
