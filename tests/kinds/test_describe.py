import statistics

import numpy as np
import pytest
from odd_tables import odd_problem, sheet, table
from pytest import approx
from sklearn.feature_selection import f_classif

AWKWARD = """\
id,name,size,blank,same,huge,price
1,Ann,1,,7,1e99,$
2,Bo,2,,7,-1e99,$$
3,Cy,?,,7,1e99,$$
4,Di,4,,7,1e99,<=50K
5,Ed,9000,,7,1e99,$$
"""


def describe(course, dataset, **options):
    return course.experiment({"kind": "describe", **options}, dataset)


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_the_standard_library(course, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(5, 3, (30, 2)), rng.normal(size=30)
    result, x = describe(course, table(X, y)).result(), X[:, 0].tolist()
    found = [result["columns"]["x1"][key] for key in ("mean", "sd", "min", "median", "max")]
    assert found == approx([statistics.mean(x), statistics.stdev(x), min(x), statistics.median(x), max(x)])
    assert result["relations"]["x1"] == approx(statistics.correlation(x, y.tolist()))


def test_the_share_between_classes_agrees_with_scikit_learn(course):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 2)), rng.integers(3, size=30)
    between = f_classif(X, y)[0] * 2 / 27
    relations = describe(course, table(X, y), task="classification").result()["relations"]
    assert list(relations.values()) == approx(between / (1 + between))


def test_columns_that_no_model_would_take(course):
    result = describe(course.write("d.csv", AWKWARD), {"file": "d.csv"}).result()
    columns = result["columns"]
    assert (result["rows"], result["complete_rows"]) == (5, 0)
    assert (columns["size"]["missing"], columns["size"]["mean"]) == (1, 2251.75)
    assert (columns["blank"]["missing"], columns["blank"]["mean"]) == (5, None)
    assert columns["huge"]["mean"] == approx(6e98)
    assert columns["price"]["counts"] == {"$$": 3, "$": 1, "<=50K": 1}
    assert [columns[name]["role"] for name in ("id", "name", "price")] == ["unused", "feature", "target"]
    text = sheet(course)
    assert "size and blank have missing values" in text and "same has only one value" in text
    assert "name has so many distinct values" in text
    assert "“$$”, with 3 of the 5" in text
    assert course.build()["e.pdf"].startswith(b"%PDF")


@pytest.mark.parametrize("target", ["name", "blank", "same", "huge", "size"])
def test_any_column_can_be_the_target(course, target):
    assert sheet(describe(course.write("d.csv", AWKWARD), {"file": "d.csv", "target": target}))


def test_text_is_not_an_amount(course):
    fault = describe(course.write("d.csv", AWKWARD), {"file": "d.csv"}, task="regression").fault()
    assert fault.startswith("config.yaml:5:") and "holds text" in fault


def test_one_cell_and_many_columns(course):
    assert "does not vary" in sheet(describe(course, {"columns": ["a"], "rows": [[1]]}, task="regression"))
    assert "dots stand for 85 rows" in sheet(describe(course, {"generate": "plane", "dimensions": 100}))


def test_odd_input_is_written_out(course):
    assert all(sheet(describe(course, odd_problem(seed)[0])) for seed in range(40))


@pytest.mark.parametrize(("cells", "doubted"), [("1 2 ten 4", True), ("red Red blue red", True), ("a b a b", False)])
def test_likely_slips_are_pointed_out(course, cells, doubted):
    describe(course, {"columns": ["x", "y"], "rows": [[cell, row] for row, cell in enumerate(cells.split())]})
    assert ("look like slips" in course.text()) == doubted
