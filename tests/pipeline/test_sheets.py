import csv
import io
import re
from fractions import Fraction

import pytest
from harness import TOY, contents, pdf_text

QUICK = TOY + "    questions: [trace, after]\n"


def sheets(course, *arguments, guide="one_epoch"):
    course.ok("sheets", guide, *arguments)
    files = contents(course.root / "sheets" / guide)
    return files, list(csv.DictReader(io.StringIO(files["key.csv"].decode("utf-8-sig"))))


def roster(course, text):
    return "--roster", course.write("class.csv", text).root / "class.csv"


def test_the_printed_problems_solve_to_the_key(course):
    files, key = sheets(course.write("config.yaml", QUICK), "--count", 25)
    assert len({row["version"] for row in key}) == 25
    for row in key:
        printed = pdf_text(files[f"students/{row['id']}.pdf"]).replace("−", "-")
        numbers = [Fraction(n) for n in re.search(r"𝑦((?: -?\d+){12}) The perceptron", printed)[1].split()]
        weights = [Fraction(n) for n in re.search(r"weights are 𝜽 ?= ?\((.*?)\)", printed)[1].split(",")]
        rate = Fraction(re.search(r"𝜂 ?= ?(\d\.\d+)", printed)[1])
        table = [((1, *numbers[at + 1 : at + 3]), numbers[at + 3]) for at in (0, 4, 8)]
        for x, y in table:
            total = sum(w * v for w, v in zip(weights, x, strict=True))
            assert total != 0
            weights = [w + rate * (y - (total > 0)) * v for w, v in zip(weights, x, strict=True)]
        assert weights == [Fraction(row[f"one_epoch.trace.weight{j}"]) for j in range(3)]
        assert "Solution" not in printed
        assert "Solution" in pdf_text(files[f"solutions/{row['id']}.pdf"])


def test_a_late_student_changes_nobody_elses_sheet(course):
    course.write("config.yaml", QUICK)
    before, _ = sheets(course, *roster(course, "id,name\nb7,Bea\nc8,Cal\nd9,Di\n"))
    after, key = sheets(course, *roster(course, "ID;Name\na1;Al\nc8;Cal\nb7;Bea\n"))
    assert all(after[name] == content for name, content in before.items() if name.endswith(".pdf"))
    assert after["key.csv"].startswith(before["key.csv"])
    assert [row["id"] for row in key] == ["b7", "c8", "d9", "a1"]


def test_ids_make_safe_files_and_names_stay_text(course):
    files, key = sheets(
        course.write("config.yaml", QUICK), *roster(course, "id,name\n../up,=1+1\n007,#let\n12e4,Zoë\nCON,@x\n")
    )
    assert sorted(name for name in files if name.startswith("students")) == [
        f"students/{n}.pdf" for n in ("007", "12e4", "_._up", "_CON")
    ]
    assert [row["name"] for row in key] == ["'=1+1", "#let", "Zoë", "'@x"]
    assert "#let (007)" in pdf_text(files["students/007.pdf"])


def test_the_lecturer_says_what_varies_and_what_must_hold(course):
    versions = (
        "    versions: {vary: {learning_rate: [0.1, 0.3], x2: {from: 5, to: 9}}, where: {accuracy_before: 2/3}}\n"
    )
    course.write("config.yaml", QUICK + versions)
    for version in course.versions(range(10), "one_epoch"):
        assert version.given["learning_rate"] in (Fraction(1, 10), Fraction(3, 10))
        assert [row[0] for row in version.given["x"]] == [0, 0, 1]
        assert all(5 <= row[1] <= 9 for row in version.given["x"])
    course.write("config.yaml", TOY + "    questions: [before]\n    versions: {where: {accuracy_before: 2/3}}\n")
    assert {row["one_epoch.before.accuracy"] for row in sheets(course, "--count", 6)[1]} == {"0.66666667"}


@pytest.mark.parametrize(
    ("versions", "message"),
    [
        ("{where: {updates: 99}}", "the condition on `updates`"),
        ("{where: {updtes: 1}}", "did you mean `updates`?"),
        ("{vary: [wieghts]}", "did you mean `weights`?"),
    ],
)
def test_conditions_that_cannot_be_met(course, versions, message):
    fault = course.write("config.yaml", QUICK + f"    versions: {versions}\n").fault(
        "sheets", "one_epoch", "--count", 200
    )
    assert fault.startswith("config.yaml:14:")
    assert message in fault


def test_prose_follows_the_version_and_only_words_are_expected_of_it(course):
    course.guide(
        "{{ one_epoch.setup }}\n\n{{ one_epoch.questions.trace }}\n\n"
        "::: solution\nEnds at {{ one_epoch.weights[2] }} here.\n:::"
    )
    expect = "epochs: 1\n    expect: {weights: [0.2, -0.2, 0.3], status: stopped}"
    course.config.write_text(course.config.read_text().replace("epochs: 1", expect))
    files, key = sheets(course, "--count", 4, guide="g")
    for row in key:
        assert f"Ends at {row['one_epoch.trace.weight2']} here" in pdf_text(
            files[f"solutions/{row['id']}.pdf"]
        ).replace("−", "-")
    assert "is a result" in course.write("g.md", "{{ one_epoch.updates }}").fault("sheets", "g", "--count", 1)


def test_sheets_that_coincide_are_reported(course):
    course.write("config.yaml", QUICK + "    versions: {vary: {learning_rate: [0.2, 0.1]}}\n")
    assert "These sheets coincide: 1, 2, 3" in course.ok("sheets", "one_epoch", "--count", 3)


def test_solutions_stay_out_of_the_site_and_away_from_the_sheets(course):
    sheets(course.write("config.yaml", QUICK), "--count", 1)
    for folder in (course.site, course.site / "sheets", course.root / "sheets/one_epoch/students"):
        assert "must stay out" in course.fault("sheets", "one_epoch", "--count", 1, "-o", folder)
    assert "never published" in course.guide("[key](sheets/one_epoch/key.csv)").fault()


def test_xor_still_cycles_and_experiments_have_their_own_streams(course):
    config = "title: T\ndatasets: {d: {columns: [a, b, y], rows: [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]}}\nexperiments:\n"
    course.write("config.yaml", config + "  e: {kind: perceptron, dataset: d}\n  f: {kind: perceptron, dataset: d}\n")
    one, other = course.versions(range(8)), course.versions(range(8), "f")
    assert {(v.result["status"], v.result["separable"]) for v in one} == {("cycles", False)}
    assert all(a.given["x"] != b.given["x"] for a, b in zip(one, other, strict=True))
