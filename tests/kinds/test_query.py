from fractions import Fraction

import pytest

from mlreport.base.faults import Fault
from mlreport.by_hand.query import read_query
from mlreport.data.rows import Rows

ROWS = Rows(["size", "sky"], [True, False], [[Fraction(1), "sun"], [Fraction(2), "rain"]], "", [], None, [], None)


def test_a_list_and_a_mapping_give_the_same_exact_row():
    assert read_query(["0.1", "sun"], ROWS) == read_query({"sky": "sun", "size": "1/10"}, ROWS)
    assert read_query(["−0.1", "sun"], ROWS) == [Fraction(-1, 10), "sun"]


@pytest.mark.parametrize(
    ("typed", "cause", "key"),
    [
        (["1"], "one value for each feature: 2, not 1", ("query",)),
        ({"size": "1"}, "no value for `sky`", ("query",)),
        ({"size": "1", "skye": "sun"}, "`skye` is not a feature", ("query", "skye")),
        (["big", "sun"], "`size` holds numbers", ("query", 0)),
        ({"size": "1", "sky": "snow"}, "no row has `snow`", ("query", "sky")),
    ],
)
def test_a_bad_query_is_a_fault_at_its_key(typed, cause, key):
    with pytest.raises(Fault, match=cause) as caught:
        read_query(typed, ROWS)
    assert caught.value.key == key


def test_an_unseen_category_can_be_allowed_unless_it_is_a_slip_of_case():
    assert read_query(["1", "snow"], ROWS, unseen=True)[1] == "snow"
    with pytest.raises(Fault, match="no row has `Sun`"):
        read_query(["1", "Sun"], ROWS, unseen=True)
