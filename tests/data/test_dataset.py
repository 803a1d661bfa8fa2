from fractions import Fraction

import numpy as np
import pytest

from mlreport.base.docstrings import field_docstrings
from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.data.dataset import load
from mlreport.data.labels import canonical, class_order, default_positive
from mlreport.data.spec import OPTIONS, DatasetSpec

XY = {"columns": ["x", "y"], "rows": [["1", "2"]]}


@pytest.mark.parametrize(
    ("raw", "key"),
    [
        ({}, ()),
        ({"rows": [["1"]]}, ("rows",)),
        (XY | {"generate": "sine"}, ("generate",)),
        (XY | {"rows": [["1", "2"], ["3"]]}, ("rows", 1)),
        (XY | {"columns": ["x", "x"]}, ("columns", 1)),
        (XY | {"target": "z"}, ("target",)),
        (XY | {"features": ["x", "z"]}, ("features", 1)),
        (XY | {"features": ["x", "x"]}, ("features", 1)),
        (XY | {"features": ["y"], "target": "y"}, ("features", 0)),
        (XY | {"split": "x"}, ("rows", 0)),
        (XY | {"noise": "1"}, ("noise",)),
        ({"file": "absent.csv"}, ("file",)),
        ({"file": "d.csv", "sheet": "1"}, ("sheet",)),
        ({"generate": "sine", "shares": ["1", "1"]}, ("shares",)),
        ({"generate": "sine", "noise": "-1"}, ("noise",)),
        ({"generate": "sine", "noise": "1e30"}, ("noise",)),
        ({"generate": "moons", "shares": ["1", "1", "1"]}, ("shares",)),
        ({"generate": "blobs", "classes": "3", "shares": ["1", "1"]}, ("shares",)),
        ({"generate": "blobs", "centres": [["0", "0"], ["1"]]}, ("centres", 1)),
        ({"generate": "plane", "n": "1000000", "dimensions": "200"}, ("n",)),
    ],
)
def test_a_fault_in_the_entry_has_its_key(tmp_path, fault, raw, key):
    assert fault(load, "d", raw, Files(tmp_path), 0).key == key


def test_every_option_is_documented_and_applies_somewhere():
    assert {key for keys in OPTIONS.values() for key in keys} == set(DatasetSpec.keys())
    assert field_docstrings(DatasetSpec).keys() == DatasetSpec.model_fields.keys()


def test_rows_by_hand_are_exact(typed):
    rows = typed("a b y", "0.1 red 1.0", "1/3 TRUE 0", "1e-3 no 1", "? red 0").by_hand()
    assert rows.x == [[Fraction(1, 10), "red"], [Fraction(1, 3), "TRUE"], [Fraction(1, 1000), "no"]]
    assert (rows.numeric, rows.labels, rows.y) == ([True, False], ["1", "0", "1"], [1, 0, 1])
    assert (rows.classes, rows.positive, rows.dropped) == (["0", "1"], "1", 1)


def test_decimal_commas_by_hand(saved):
    rows = saved("x;y\n0,1;1,0\n1.000,5;1\n2;0\n").by_hand()
    assert (rows.x, rows.classes) == ([[Fraction(1, 10)], [Fraction(2001, 2)], [2]], ["0", "1"])


def test_without_a_target_every_column_is_a_feature(typed):
    assert typed("id a b", "1 2 3").by_hand(target=False).features == ["a", "b"]
    assert typed("name a b", "p 2 3", features=["a", "b"]).by_hand(target=False).x == [[2, 3]]
    assert typed("a b c", "1 2 3", target="a").by_hand(target=False).features == ["b", "c"]


def test_the_target_is_never_a_feature(typed, fault):
    assert fault(typed("a b", "2 3", features=["a", "b"]).sample).key == ("/", "datasets", "d", "features")


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ("0 1 1", "1"),
        ("+1 +1 -1", "+1"),
        ("Yes Yes No", "Yes"),
        ("TRUE TRUE FALSE", "TRUE"),
        ("spam ham ham", "spam"),
        ("spam spam ham", "ham"),
        ("1 1 2", "2"),
        ("b a", "b"),
        ("1 1", "1"),
        ("0 0", "1"),
        ("a b c", None),
    ],
)
def test_default_positive(labels, positive):
    assert default_positive(labels.split()) == default_positive(labels.split()[::-1]) == positive


def test_labels():
    assert canonical(["1.0", "1", "no", "1E1", "1e1"]) == ["1", "1", "no", "1E1", "1E1"]
    assert class_order(["b", "10", "C", "9", "-1", "a"]) == ["-1", "9", "10", "a", "b", "C"]
    with pytest.raises(Fault, match="letter case"):
        canonical(["yes", "Yes"])


def test_a_named_positive(typed, fault):
    assert typed("x y", "1 0", "2 1", positive="0.0").sample().positive == 0
    found = fault(typed("x y", "1 spam", "2 ham", positive="spma").by_hand)
    assert found.key == ("/", "datasets", "d", "positive") and "`spam`" in found.hint


def test_the_odd_spelling_is_the_one_named(typed, fault):
    assert fault(typed("x y", "1 Yes", "2 yes", "3 yes").sample).key == ("/", "datasets", "d", "rows", 0)
    genes = ("x y", "AA 1", "Aa 0", "AA 1")
    assert fault(typed(*genes).sample).key == ("/", "datasets", "d", "rows", 1)
    assert typed(*genes, categories="x").sample().names == ("x = AA", "x = Aa")


def test_one_hot_and_class_order(typed):
    sample = typed("size colour y", "1 red spam", "2 blue ham", "3 red ham").sample()
    assert sample.X.tolist() == [[1, 0, 1], [2, 1, 0], [3, 0, 1]]
    assert sample.names == ("size", "colour = blue", "colour = red")
    assert sample.sources == ("size", "colour", "colour")
    assert (sample.classes, sample.y.tolist(), sample.positive) == (("ham", "spam"), [1, 0, 0], 1)


GAPPY = ("a b c y", "1 u ? 1", "? v 1 0", "3 ? 1 1", "4 u 1 ?", *["5 v 1 0"] * 9)


def test_rows_are_dropped_only_for_columns_in_use(typed):
    sample = typed(*GAPPY, features="a").sample()
    assert (sample.dropped, sample.imputed, sample.rows[:3].tolist()) == (2, 0, [1, 3, 5])


def test_imputing_leaves_gaps_for_the_model_to_fill(typed):
    sample = typed(*GAPPY, missing="impute").sample()
    assert (sample.dropped, sample.imputed) == (1, 3)
    np.testing.assert_array_equal(sample.X[2], [3, np.nan, np.nan, 1])


def test_losing_a_third_of_the_rows_stops(typed, fault):
    found = fault(typed("a b y", "1 ? 1", "2 2 0", "3 3 1").sample)
    assert "`b`" in found.cause and found.key == ("/", "datasets", "d")


def test_split(typed):
    dataset = typed("x y part", "? 1.5 train", "2 2.5 Train", "3 3.5 val", "4 4.5 train", split="part")
    assert (dataset.features, dataset.target) == (["x"], "y")
    assert {part: rows.tolist() for part, rows in dataset.sample().split.items()} == {
        "train": [0, 2],
        "validation": [1],
    }
    assert dataset.by_hand().x == [[2], [4]]


@pytest.mark.parametrize(
    ("values", "asked", "outcome"),
    [
        ("a b c a", None, "classification"),
        ("2.5 7 7 2.5", None, "classification"),
        ("1.5 2 3 2", None, "regression"),
        ("10 25 31 47", None, "regression"),
        ("1 2 3 2", None, "`task"),
        ("1.0 2.0 3.0 2.0", None, "`task"),
        ("1 2 3 2", "classification", "classification"),
        ("0 1 1 0", "regression", "regression"),
        ("a b a b", "regression", "holds text"),
        ("1.5 2.5 3.5 4.5", "classification", "too many"),
    ],
)
def test_task(typed, fault, values, asked, outcome):
    dataset = typed("x y", *(f"1 {value}" for value in values.split()))
    if outcome in ("regression", "classification"):
        assert dataset.sample(asked).task == outcome
    else:
        found = fault(dataset.sample, asked)
        assert outcome in str(found) and found.key == ()


@pytest.mark.parametrize(("name", "cell"), [("who", "p{}"), ("PassengerId", "7{}1"), ("entry", "{}"), ("on", "1-{}")])
def test_names_and_serial_numbers_are_not_learnt_from_unasked(typed, fault, name, cell):
    table = (f"{name} a y", *(f"{cell.format(row)} {row % 3} {row % 2}" for row in range(30)))
    assert "features: [a]" in fault(typed(*table).sample).hint
    assert name in typed(*table, features=[name]).sample().sources
    assert typed(*table, features="a").unused == []


def test_an_evenly_spaced_feature_is_no_serial_number(typed):
    assert typed("x a y", *(f"{row} 1 {row}.5" for row in range(30))).sample().names == ("x", "a")


def test_row_numbers_are_left_out(saved):
    assert saved('"","a","y"\n"1",5,6\n"2",7,8\n').features == saved("ID,a,y\n1,5,6\n").features == ["a"]


def test_one_word_in_a_short_column_is_not_one_hot_encoded(typed, fault):
    assert fault(typed("x y", "1 0", "O 1", "2 1").sample).key == ("/", "datasets", "d", "rows", 1)


def test_unused_columns_keep_the_same_rows(typed):
    dataset = typed("id a b c y", "1 1 u ? 0", "2 2 v 1 1", "3 3 v 2 1", "4 4 v 2 1", features="a")
    assert dataset.unused == ["b"]
    assert dataset.sample(features=["a", "b"]).X.shape == (4, 3)


def test_an_unknown_column(typed, fault):
    assert "`score`" in fault(typed("score y", "1 2").column, "scroe").hint
