"""Versions, groups, and where a bank may be written."""

import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from harness import TOY, contents

TOTAL = {"setup": "Add {{ g.values | join(' and ') }}.", "options": {"values": [20, 30, 50], "versions": {}}}
ASK_TOTAL = "{{ r.total | ask('total') }}"


def trained(words):
    """One epoch of the perceptron, on the problem as it is printed."""
    numbers = words.replace("−", "-")
    cells = list(map(Fraction, re.search(r"Example x1 x2 y (.*?) The perceptron", numbers)[1].split()))
    weights = list(map(Fraction, re.search(r"initial weights are .=\((.*?)\)", numbers)[1].split(",")))
    rate = Fraction(re.search(r"learning rate is .=(\d+(\.\d+)?)", numbers)[1])
    for _, x1, x2, y in zip(*[iter(cells)] * 4, strict=True):
        output = int(weights[0] + weights[1] * x1 + weights[2] * x2 > 0)
        weights = [w + rate * (y - output) * x for w, x in zip(weights, (1, x1, x2), strict=True)]
    return weights


def test_keys_match_the_problems_as_printed(bank):
    bank.course.write("config.yaml", TOY + "    questions: [trace]\n")
    questions = bank.export("--count", 12)
    assert list(Counter(question.group for question in questions).values()) == [12] * 4
    assert len({question.text for question in questions}) == len({question.name for question in questions}) == 48
    for question in questions[12:]:
        weight = trained(question.words)[int(re.search(r"Final weight θ(\d)", question.words)[1])]
        assert question.accepts(str(float(weight)))
        assert not question.accepts(str(float(weight) + 0.1))
    assert bank.said.startswith("Wrote 48 questions in 4 groups to ")


def test_two_exports_are_the_same_bytes(bank, monkeypatch):
    figure = '{% call figure(panel(points([1], [2]), x="x", y="y")) %}A point.{% endcall %}'
    bank.asking(ASK_TOTAL, solution=figure, **TOTAL).export("--count", 2)
    first = contents(bank.path.parent)
    monkeypatch.setattr("time.time", lambda: 2e9)
    bank.export("--count", 2)
    assert contents(bank.path.parent) == first


def test_versions_are_their_own_and_depend_on_nothing_else(moodle):
    texts = [question.words for question in moodle.asking(ASK_TOTAL, **TOTAL).export("--count", 5)]
    sheets = {"Add {} and {} and {}.".format(*one.given["values"]) for one in moodle.course.versions(range(1, 6))}
    assert not any(text.startswith(sheet) for text in texts for sheet in sheets)
    config = moodle.course.config.read_text()
    moodle.course.write(
        "config.yaml", config.replace("experiments:", "experiments:\n  d: {kind: own, values: [20, 30, 50]}")
    )
    both = [question.words for question in moodle.export("--count", 7)]
    assert both[7:12] == texts
    assert not set(both[:7]) & set(both[7:])
    assert [question.words for question in moodle.export("e", "--count", 5)] == texts


def test_repeats_and_the_original_are_dropped_and_reported(moodle):
    options = {"values": [1], "versions": {"vary": {"values": [1, 2, 3]}}}
    questions = moodle.asking(ASK_TOTAL, options=options).export("--count", 5)
    assert sorted(question.bounds[0] for question in questions) == [2, 3]
    assert "Dropped 28 draws of e" in moodle.said
    assert "Found only 2 versions of e" in moodle.said


def test_what_cannot_vary_gives_one_version(bank):
    [question] = bank.asking(ASK_TOTAL).export("--count", 5)
    assert question.bounds == (1, 1)
    assert "nothing varies: e" in bank.said


def test_wrong_requests_are_refused(moodle):
    course = moodle.asking(*(f"{{{{ 1 | ask('n{n}') }}}}" for n in range(41))).course
    assert "there is no experiment or guide `f`" in course.fault("export", "moodle", "f")
    assert "20,500 questions, and the limit is 20,000" in course.fault("export", "moodle", "--count", 500)
    for blank in ("{{ 1 | ask }}", "{{ none | ask('a') }}"):
        assert "nothing here that a quiz could ask" in moodle.asking(blank).course.fault("export", "moodle")
    assert not moodle.path.parent.exists()


def test_a_bank_stays_away_from_students(moodle):
    course = moodle.asking(ASK_TOTAL, **TOTAL).course
    assert "student site" in course.fault("export", "moodle", "-o", course.site / "bank.xml")
    course.ok("build", "--format", "html", "-o", course.root / "public")
    course.ok("sheets", "e", "--count", 1)
    assert "student site" in course.fault("export", "qti", "-o", course.root / "public/deep/bank.zip")
    assert "students' sheets" in course.fault("export", "qti", "-o", course.root / "sheets/e/students/bank.zip")
    course.ok("export", "moodle", "-o", course.root / "bank.xml")
    assert [path.name for path in course.root.rglob("bank.*")] == ["bank.xml"]


@pytest.mark.parametrize("name", ["config.yaml", "kinds", "theirs.xml"])
def test_only_a_bank_is_overwritten(bank, name):
    course = bank.asking(ASK_TOTAL).course.write("theirs.xml", '<?xml version="1.0"?>\n<quiz></quiz>')
    before = contents(course.root)
    assert course.fault("export", bank.target, "-o", course.root / name).startswith(f"{name}: ")
    assert contents(course.root) == before


def test_a_failure_leaves_the_last_bank_whole(moodle, monkeypatch):
    moodle.asking(ASK_TOTAL).export()
    before, write = contents(moodle.path.parent), Path.write_bytes

    def full_disk(path, content):
        if b"<quiz" not in content:
            return write(path, content)
        write(path, content[:10])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    assert "No space left" in moodle.course.fault("export", "moodle")
    assert contents(moodle.path.parent) == before


@pytest.mark.parametrize("rows", [31, 700])
def test_a_question_has_all_its_data(moodle, rows):
    dataset = {"columns": ["x", "y"], "rows": [[f"{row}.25", int(row > 9)] for row in range(rows)]}
    moodle.course.experiment(
        {"kind": "perceptron", "epochs": 1, "questions": ["before"], "versions": {"vary": []}}, dataset
    )
    [question] = moodle.export()
    assert all(f"{row}.25" in question.text for row in range(rows))
