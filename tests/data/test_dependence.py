"""Group and time columns, duplicate rows, and data in memory."""

import numpy as np
import pandas
import pytest

from mlreport.base.files import Files
from mlreport.data.dataset import load


def together(numbers):
    return [list(numbers).index(number) for number in numbers]


def test_a_group_column_is_no_feature_and_no_target(typed):
    dataset = typed("x y who", "1 2.5 07", "2 3.5 7", "3 4.5 a1", "4 5.5 A1", "5 6.5 ?", "6 7.5 b", group="who")
    sample = dataset.sample()
    assert (dataset.target, sample.names, dataset.unused, sample.dropped) == ("y", ("x",), [], 1)
    assert together(sample.groups) == [0, 0, 2, 2, 4]
    assert typed("x y who", "1 2.5 7", "2 3.5 8", group="who", features=["who"]).sample().names == ("who",)


def test_duplicates_are_equal_in_every_column_of_the_table(typed):
    rows = ["1 a 2.5", "1 b 2.5", "1.0 a 2.5", "2 ? 3.5", "2 ? 3.5"]
    assert together(typed("x note y", *rows, features=["x"]).sample().groups) == [0, 1, 0, 3, 3]
    assert typed("x note y", *rows[:2], features=["x"]).sample().groups is None


@pytest.mark.parametrize(
    "dates",
    [
        ("10", "9", "100"),
        ("2024-02-01", "2023-12-31", "2024-02-01 08:00"),
        ("2024-01-01T09:00Z", "2024-01-01T10:00+02:00", "2024-01-02T00:00Z"),
        ("1/2/2024", "31/1/2024", "2/2/2024"),
        ("2/1/2024 9:00", "1/31/2024 23:00", "2/1/2024 10:00"),
        ("01.02.2024", "02.01.2024", "01.01.2025"),
        ("Feb 2024", "Jan 2024", "Apr 2024"),
        ("2024-02", "2023-11", "2024-10"),
        ("2024Q1", "2023 Q4", "2024Q2"),
    ],
)
def test_times_are_ordered_as_dates(saved, dates):
    text = "day,x,y\n" + "".join(f"{date},{row},{row}.5\n" for row, date in enumerate(dates))
    sample = saved(text, time="day").sample()
    assert (sample.times.tolist(), sample.names) == ([1, 0, 2], ("x",))


@pytest.mark.parametrize(("second", "words"), [("2/1/2024", "day or the month"), ("soon", "`soon`")])
def test_times_that_cannot_be_ordered(saved, fault, second, words):
    found = fault(saved, f"day,x,y\n1/2/2024,1,1\n{second},2,2\n", time="day")
    assert words in found.cause
    assert found.line in (2, 3)


@pytest.mark.parametrize("options", [{"group": "y", "target": "y"}, {"time": "c"}])
def test_roles_that_clash(typed, fault, options):
    assert fault(typed, "a b y", "1 2 3", **options).key[0] in ("group", "time")


def test_data_in_memory_is_read_as_its_file_would_be(saved, tmp_path):
    columns = {
        "day": pandas.to_datetime(["2024-03-01", "2024-01-01", "2024-02-01", "2024-04-01"]),
        "x": np.array([0.1, 1 / 3, np.nan, 1e-20]),
        "count": pandas.array([1, None, 3, 4], "Int64"),
        "town": ["Ayr", None, "Cork", "Ayr"],
        "y": np.array([True, False, True, False]),
    }
    frame, options = pandas.DataFrame(columns), {"time": "day", "missing": "impute"}
    expected = saved(frame.to_csv(index=False), **options).sample()
    for data in (columns, frame, frame.set_axis([9, 7, 8, 6])):
        sample = load("d", options, Files(tmp_path), 0, data).sample()
        np.testing.assert_array_equal(sample.X, expected.X)
        assert (sample.names, sample.classes, list(sample.times)) == (expected.names, ("False", "True"), [2, 0, 1, 3])


def test_a_frame_s_categories_and_text_are_kept(tmp_path):
    frame = pandas.DataFrame({"class": pandas.Categorical([1, 2]), "region": ["NA", "EU"], "y": [1.0, 0.0]})
    sample = load("d", {}, Files(tmp_path), 0, frame).sample()
    assert (sample.names, sample.classes) == (("class = 1", "class = 2", "region = EU", "region = NA"), ("0", "1"))


@pytest.mark.parametrize("data", [[[1, 2]], {}, {"x": []}, {"x": [1], "y": [1, 2]}, {"x": 1}, {"x": [[1, 2]]}])
def test_data_in_memory_that_is_no_table(tmp_path, fault, data):
    fault(load, "d", {}, Files(tmp_path), 0, data)
