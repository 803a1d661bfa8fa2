import pytest


def numbered(name, numbers=range(1, 11), **more):
    rows = [[number, place * 7 % 4, int(place > 4)] for place, number in enumerate(numbers)]
    return {"columns": [name, "size", "y"], "rows": rows} | more


@pytest.mark.parametrize("kind", ["decision_tree", "adaboost", "perceptron", "least_squares"])
def test_a_serial_number_stops_and_asks_for_features(course, kind):
    assert "`features: [size]`" in course.experiment({"kind": kind}, numbered("sr")).fault("run")


@pytest.mark.parametrize(
    "dataset",
    [numbered("patient"), numbered("Day"), numbered("S.No", [103, 101, 102, 104]), numbered("sr", categories=["sr"])],
)
def test_so_do_its_relatives(course, dataset):
    assert "serial numbers" in course.experiment({"kind": "decision_tree"}, dataset).fault("run")


@pytest.mark.parametrize(
    "dataset",
    [
        numbered("x1"),
        numbered("sr", features=["sr", "size"]),
        numbered("hours", [1, 2, 3, 4, 5, 7, 8]),
        {"columns": ["hours", "y"], "rows": [[hours, int(hours > 4)] for hours in range(1, 9)]},
    ],
)
def test_a_feature_may_count_upwards(course, dataset):
    assert course.experiment({"kind": "decision_tree"}, dataset).result()["root"] == dataset["columns"][0]
