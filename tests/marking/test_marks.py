"""How single entries are read and marked, by the page's own script."""

import inspect
import json
import re
from types import SimpleNamespace

import pytest
from harness import TOY
from originals import ORIGINALS
from students import mark, sheet_of

from mlreport.working.arithmetic import OPERATIONS, as_number, as_value, evaluate


def state(key, typed, **more):
    sheet = SimpleNamespace(working={"rows": [], "steps": []}, keys=[{"value": key, **more}])
    return [marks[0] for marks in mark((sheet, [[one] for one in typed]))[0]]


def states(sheet, entries):
    """The marks of the entries, which are given by the start of their blanks' labels."""
    places = [next(n for n, label in enumerate(sheet.labels) if label.startswith(start)) for start in entries]
    attempt = [dict(zip(places, entries.values(), strict=True)).get(place) for place in range(len(sheet.keys))]
    marks = {one["place"]: one["state"] for one in mark((sheet, [attempt]))[0][0]}
    return [marks[place] for place in places]


@pytest.mark.parametrize(
    ("key", "expected", "typed"),
    [
        (1 / 3, "right", ["1/3", "2/6", "0.33", ".3333", "0,33", "33%", "33.3 %", "1/3 = 0.33", "p ≈ 0.333", "⅓"]),
        (1 / 3, "close", ["0.3", "0.34"]),
        (1 / 3, "slip", ["0", "-1/3", "0.4", "0.25", "undefined"]),
        (1 / 3, "unread", ["third", "1/0", "1/2/3", "1e999", "3(2)"]),
        (0.05399, "right", ["0.05", "0.054", "5.4×10^-2", "5.4 x 10^(-2)", "5.4×10⁻²", "5.4e-2"]),
        (0.4993, "close", ["0.5"]),
        (0.003, "close", ["0", "0.00"]),
        (1234.5, "right", ["1230", "1,234.5", "1 234.5", "1235"]),
        (1414, "unread", ["1,414"]),
        (1234567, "right", ["1,234,567", "1 234 567"]),
        (21.5, "close", ["21", "22"]),
        (25.9, "unread", ["2 6"]),
        (2.5, "right", ["2 1/2", "2½", "5/2", "+2.50"]),
        (-0.2, "right", ["(−0.2)", "- 0.2", "(-1)/5"]),
        (9, "unread", ["9%"]),
        (21, "slip", ["20", "22", "21.5"]),
        (0, "slip", ["0.1", "1"]),
        (None, "right", ["undefined"]),
    ],
)
def test_an_entry_against_its_key(key, expected, typed):
    assert {one: found["state"] for one, found in zip(typed, state(key, typed), strict=True)} == dict.fromkeys(
        typed, expected
    )


def test_a_usual_mistake_is_named_and_is_right_only_if_it_is_also_the_key_rounded():
    slips = [{"value": 0.6518, "text": "Natural logarithms."}, {"value": 0.9449, "text": "Nearly."}]
    found = state(0.9403, ["0.65", "0.6518", "0.945", "0.94", "0.5"], slips=slips)
    assert [(one["state"], one.get("mistake")) for one in found] == [
        ("slip", "Natural logarithms."),
        ("slip", "Natural logarithms."),
        ("slip", "Nearly."),
        ("right", None),
        ("slip", None),
    ]


def test_a_usual_mistake_that_is_also_the_key_to_two_digits_is_close():
    found = state(11.8, ["12", "12.0"], slips=[{"value": 12, "text": "No intercept."}])
    assert [(one["state"], one["mistake"]) for one in found] == [("close", "No intercept."), ("slip", "No intercept.")]


def test_the_page_has_every_operation_and_agrees_on_it():
    operands = {"where": [0, 2, 3], "round": [2.345, 2], "factorial": [6], "choose": [7, 3], "normal_cdf": [-1.3]}
    jobs = []
    for name, function in OPERATIONS.items():
        code = inspect.unwrap(function).__code__
        numbers = operands.get(name) or [1.7, 0.4, 2.9][: code.co_argcount or 3]
        value = float(as_number(evaluate(name, list(map(as_value, numbers)))))
        working = {"rows": [*numbers, [name, *range(len(numbers))]], "steps": [{"row": len(numbers), "problem": 0}]}
        sheet = SimpleNamespace(working=working, keys=[{"value": 1e6, "step": 0}])  # only the table can explain these
        jobs.append((sheet, [[f"{value:.9f}"], [f"{value + 0.7:.9f}"]]))
    found = {name: [one[0]["state"] for one in marks] for name, marks in zip(OPERATIONS, mark(*jobs), strict=True)}
    assert found == {name: ["close", "slip"] for name in OPERATIONS}


def calculation(course, given, steps, **more):
    return sheet_of(course.experiment({"kind": "calculation", "given": given, "steps": steps, **more}))


def test_an_answer_from_rounded_steps_is_right(course):
    sheet = calculation(course, {"x": 1}, {"a": "tanh(0.8*x)", "b": "tanh(-0.4*x)", "z": "-0.3*a + 0.7*b"})
    assert sheet.keys[-1]["value"] == pytest.approx(-0.465175, abs=1e-6)
    assert states(sheet, {"z": "-0.4651"}) == ["right"]
    assert states(sheet, {"a": "0.6640", "b": "-0.3799", "z": "-0.4651"}) == ["right"] * 3
    assert states(sheet, {"z": "-0.4640"}) == ["close"]  # from 0.66 and −0.38
    assert states(sheet, {"z": "-0.4351"}) == ["slip"]


def test_three_states_across_questions(course):
    sheet = calculation(course, {"x": 3}, {"a": "2*x", "b": "a + 1", "c": "b^2", "d": "x + 5"})
    assert states(sheet, {"a": "5", "b": "6", "c": "36", "d": "8"}) == ["slip", "followed", "followed", "right"]
    assert states(sheet, {"a": "5", "c": "36"}) == ["slip", "followed"]
    assert states(sheet, {"a": "5", "b": "7", "c": "49"}) == ["slip", "right", "right"]
    assert states(sheet, {"a": "5", "b": "6", "c": "12", "d": "9"}) == ["slip", "followed", "slip", "slip"]


def test_a_weight_that_was_not_updated_is_not_right(course):
    sheet = calculation(course, {"w": 0.5, "eta": 0.001}, {"g": "sqrt(w)", "w": "w - eta*g"})
    assert [states(sheet, {"w": typed})[0] for typed in ("0.5", "0.50", "0.499", "0.4993")] == [
        *("close", "close", "right", "right")
    ]
    assert states(sheet, {"w": "0.5000"}) != ["right"]


@pytest.mark.parametrize(
    ("name", "change", "label", "initial"),
    [
        ("perceptron", {"learning_rate": 0.001, "epochs": 1}, "Final weight θ₀", "0.2"),
        ("gradient_descent", {"learning_rate": 0.0001, "weights": [0.5, 0.5]}, "The weight θ₀", "0.5"),
        ("backprop", {"learning_rate": 0.01}, "The weight w", "0.1"),
    ],
)
def test_no_kind_accepts_an_initial_weight_after_a_small_step(course, name, change, label, initial):
    options, dataset = ORIGINALS[name]
    sheet = sheet_of(course.experiment(options | change, dataset))
    key = next(key for key, own in zip(sheet.keys, sheet.labels, strict=True) if own.startswith(label))
    assert 0 < abs(key["value"] - float(initial)) < 0.005
    assert [states(sheet, {label: typed}) for typed in (initial, initial + "0")] == [["close"]] * 2
    assert states(sheet, {label: f"{key['value']:.6f}"}) == ["right"]


def test_another_root_follows_from_a_slip_and_leaves_the_tree_unchecked(course):
    rows = [day.split() for day in ["sun low y", "sun high y", "rain low n", "rain high n", "sun low y"]]
    sheet = sheet_of(course.experiment({"kind": "decision_tree"}, {"columns": ["sky", "wind", "play"], "rows": rows}))
    entries = {
        "The information gain of sky": "0.001",
        "The information gain of wind": "0.020",
        "The feature tested": "1",
        "The number of leaves": "4",
    }
    assert states(sheet, entries) == ["slip", "right", "followed", "unchecked"]


def working_in(page):
    return json.loads(re.search(r'class="working">(.*?)</script>', page)[1])


def test_a_page_has_the_working_of_its_own_blanks_and_no_more(course):
    whole = working_in(course.guide("{{ one_epoch }}").page())
    part = working_in(course.guide("{{ one_epoch.questions.before }}").page())
    assert len(part["steps"]) == 1
    assert len(part["rows"]) < 5 < 50 < len(whole["rows"])


def test_a_held_page_has_no_working(course):
    course.write("config.yaml", TOY + "guides: [{file: g.md, solutions: hidden}]").write("g.md", "{{ one_epoch }}")
    assert not re.search('data-key|class="working"|"rows"|slips', course.page())
