"""Keys, tolerances and choices."""

import random
import re
from decimal import ROUND_DOWN, ROUND_UP, Context, Decimal
from xml.etree import ElementTree

from mlreport.writers.quiz.items import number, numeral


def as_typed(question, value):
    """The answer, multiplied if the question says so."""
    power = re.search(r"Multiply your answer by 10<sup>(\d+)</sup>", question.text)
    return Decimal(repr(value)).scaleb(int(power[1]) if power else 0)


def test_bounds_are_decimal_and_inclusive(bank):
    answer = number(0.7, digits=1)
    assert (numeral(answer.key), numeral(answer.tolerance), numeral(answer.key + answer.tolerance)) == (
        "0.7",
        "0.1",
        "0.8",
    )
    [question] = bank.numbers([0.07], digits=3)
    assert question.bounds == (Decimal("0.069"), Decimal("0.071"))
    assert "to 2 significant digits" in question.words


def test_whole_numbers_are_exact_and_their_wording_gives_no_hint(bank):
    *whole, other = bank.numbers([0, -0.0, -3, 123456, 2.9999999999999996, 0.5])
    assert [question.bounds for question in whole] == [(n, n) for n in (0, 0, -3, 123456, 3)]
    assert {question.text for question in whole} == {other.text}


def test_any_rounding_that_the_question_allows_is_right_and_a_slip_is_not(bank):
    dice = random.Random(7)
    values = [dice.uniform(-1, 1) * 10 ** dice.randint(-9, 7) for _ in range(80)] + [0.99996, 9.995, 1.234e25, 1e-200]
    for value, question in zip(values, bank.numbers(values), strict=True):
        exact = as_typed(question, value)
        for digits in (3, 4, 9):
            for way in (ROUND_DOWN, ROUND_UP):
                assert question.accepts(Context(prec=digits, rounding=way).plus(exact)), value
        assert not any(question.accepts(exact * Decimal(slip)) for slip in ("0.988", "1.012", "-1", "0")), value


def test_canvas_gets_no_key_that_four_places_would_lose(qti):
    values = [0.00003, -0.00003, 0.001234, 0.0123]
    questions = qti.numbers(values)
    for value, question in zip(values, questions, strict=True):
        assert question.accepts(as_typed(question, value).quantize(Decimal("0.0001")))
        assert not question.accepts(0)
    assert ["Multiply" in question.words for question in questions] == [True, True, True, False]
    assert "multiplied by 10<sup>3</sup>" in questions[0].feedback


def test_moodle_takes_a_small_key_as_it_is(moodle):
    [question] = moodle.numbers([0.00003])
    assert question.accepts("0.00003")
    assert not question.accepts(0)


def test_moodle_gets_only_grades_that_it_accepts(moodle):
    moodle.asking("Which: {{ 4 | ask('one', choices=[1, 2, 3, 4, 5, 6]) }}").export()
    grades = [answer.get("fraction") for answer in ElementTree.parse(moodle.path).iter("answer")]
    assert sorted(grades) == ["0"] * 5 + ["100"]


def test_what_cannot_be_asked_is_left_out_and_reported(bank):
    blanks = [
        "A: {{ none | ask('a') }}",
        "B: {{ 1 | ask('b') }}",
        "C: {{ 1 | ask('c', choices=[1]) }}",
        "{{ 2 | ask }}",
    ]
    assert [question.name for question in bank.asking(*blanks).export()] == ["e.q.b, version 1"]
    assert "1 version of e.q.a: its answer is undefined" in bank.said
    assert "1 version of e.q.c: it has only one choice" in bank.said


def test_a_version_whose_choices_print_alike_is_drawn_again(bank):
    blank = "{{ (g.values[0] * 1) | ask('pick', choices=[g.values[0] * 1, 0.1, 0.5]) }}"
    varying = {"values": [0.9], "digits": 2, "versions": {"vary": {"values": ["0.10000001", "0.2", "0.3", "0.4"]}}}
    questions = bank.asking(blank.replace("0.1,", "0.1 | places(2),"), options=varying).export("--count", 4)
    assert sorted(question.right for question in questions) == ["0.2", "0.3", "0.4"]
    assert "two choices alike" in bank.said


def test_choices_that_print_alike_are_offered_once_where_nothing_varies(bank):
    blank = "{{ 0.1004 | ask('pick', choices=[0.1001, 0.1004, 0.5, 'a b', 'a  b']) }}"
    [question] = bank.asking(blank, options={"digits": 2}).export()
    assert (sorted(question.choices), question.right) == (["0.10", "0.5", "a b"], "0.10")


def test_each_question_shuffles_its_choices_by_itself(bank):
    blanks = [f"{{{{ 1 | ask('n{n}', choices=[1, 2, 3, 4, 5, 6, 7, 8]) }}}}" for n in range(8)]
    orders = [question.choices for question in bank.asking(*blanks).export()]
    assert len(set(map(tuple, orders))) == 8
    assert [question.choices for question in bank.asking(*blanks[3:]).export()] == orders[3:]
    assert [question.choices for question in bank.asking(*blanks, seed=1).export()] != orders
