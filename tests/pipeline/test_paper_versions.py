"""Versions of a whole paper: what is sampled together, and what stays fixed."""

import csv
import io
import json
import re
import shutil
from collections import Counter
from fractions import Fraction
from math import log2
from pathlib import Path

import pytest
from harness import TOY, pdf_text

ROOT = Path(__file__).parents[2]
POINTS = """title: T
datasets:
  d:
    columns: [name, a, b, y]
    features: [a, b]
    target: y
    rows: [[P, 1, 1, 0], [Q, 2, 1, 0], [R, 1, 3, 0], [S, 5, 4, 1], [T, 6, 6, 1], [U, 4, 7, 1]]
guides: [g.md]
experiments:
  near: {kind: knn, dataset: d, k: 3, query: [4, 3]}
  line: {kind: perceptron, dataset: d, epochs: 1, weights: [1, -2, 1]}
"""


def solved(*names):
    inside = "\n\n".join(f"{{{{ {name} }}}}" for name in names)
    return f"\n\n::: question\nGo on.\n:::\n\n::: solution\n{inside}\n:::\n"


def handed_out(course, guide, count=3):
    """What the command says, and each student's options and rows by experiment."""
    said = course.write("g.md", guide).ok("sheets", "g", "--count", count)
    record = json.loads((course.root / "sheets/g/record.json").read_text())

    def givens(kept):
        tables = [record["datasets"][key]["rows"] for key in kept["datasets"].values()]
        return kept["options"] | {"rows": tables[0] if tables else None}

    return said, [{name: givens(kept) for name, kept in sheet["experiments"].items()} for sheet in record["sheets"]]


def varies(sheets, name, given):
    return len({str(sheet[name].get(given)) for sheet in sheets}) > 1


def printed(course, student, folder="students", guide="g"):
    return pdf_text((course.root / f"sheets/{guide}/{folder}/{student}.pdf").read_bytes()).replace("−", "-")


def entropy(labels):
    return -sum(count / len(labels) * log2(count / len(labels)) for count in Counter(labels).values())


def test_the_mid_terms_resit_solves_to_its_marking_scheme(course):
    shutil.copytree(ROOT / "reports", course.root / "reports")
    shutil.copy(ROOT / "config.yaml", course.config)
    assert "The same for everyone" not in course.ok("sheets", "midterm", "--count", 1)
    paper, scheme = (printed(course, 1, folder, "midterm") for folder in ("students", "solutions"))
    rows = re.findall(r"\d (high|low) (good|poor) (repaid|defaulted)", paper)
    typed = re.findall(r"- \[(high|low), (good|poor), (repaid|defaulted)\]", course.config.read_text())
    assert len(rows) == len(typed)
    assert Counter(rows) != Counter(typed)

    income, history = re.search(r"has a (\w+) income and a (\w+) credit", paper).groups()
    scores = {}
    for outcome in ("repaid", "defaulted"):
        own = [row for row in rows if row[2] == outcome]
        scores[outcome] = sum(row[0] == income for row in own) * sum(row[1] == history for row in own) / len(own)
    assert all(f"{score / sum(scores.values()):.4g}" in scheme for score in scores.values())
    branches = [[row[2] for row in rows if row[1] == value] for value in ("good", "poor")]
    gain = entropy([row[2] for row in rows]) - sum(len(one) / len(rows) * entropy(one) for one in branches)
    assert f"{gain:.4g}" in scheme
    assert "it flags 12 and misses 8" not in paper


@pytest.mark.parametrize("shown", ["near.tables.data", "d.table", "d.plot"])
def test_one_table_serves_every_experiment_on_it(course, shown):
    course.write("config.yaml", POINTS)
    guide = f"{{{{ {shown} }}}}\n\nAt {{{{ near.query }}}}, from {{{{ line.given.weights }}}}."
    said, sheets = handed_out(course, guide + solved("near.prediction", "line.weights"))
    assert "the dataset" not in said
    assert varies(sheets, "near", "rows")
    for student, sheet in enumerate(sheets, 1):
        assert len({str(experiment["rows"]) for experiment in sheet.values()}) == 1
        assert [row[0] for row in sheet["near"]["rows"]] == list("PQRSTU")
        rows, query = [list(map(int, row[1:])) for row in sheet["near"]["rows"]], sheet["near"]["query"]
        if shown != "d.plot":
            assert " ".join(f"{n} {a} {b} {y}" for n, (a, b, y) in enumerate(rows, 1)) in printed(course, student)
        rows.sort(key=lambda row: sum((cell - Fraction(one)) ** 2 for cell, one in zip(row, query, strict=False)))
        assert len({row[2] for row in rows[:3]}) == 2  # a divided vote, as in the original


def test_a_version_has_other_answers_and_not_only_other_names(course):
    cells = ["hgr", "hgr", "hpr", "lgr", "lgr", "lpd", "lpd", "hpd"]
    dataset = {"columns": ["a", "b", "y"], "rows": list(map(list, cells))}
    course.experiment({"kind": "decision_tree"}, dataset)
    gains = [sorted(round(gain, 4) for gain in one.result["gains"].values()) for one in course.versions(range(12))]
    assert gains.count([0.0488, 0.5488]) <= 1  # the original's, by hand; most tables with its lesson have them


def test_a_lost_sheet_gets_its_own_table_again(course):
    handed_out(course.write("config.yaml", POINTS), "{{ d.table }}" + solved("near.prediction"), 1)
    before = printed(course, 1)
    (course.root / "sheets/g/students/1.pdf").unlink()
    course.ok("sheets", "g", "--count", 1)
    assert printed(course, 1) == before


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("{kind: describe, dataset: d}", "`other` uses it, and cannot vary its rows"),
        ("{kind: decision_tree, dataset: d, versions: {vary: []}}", "`other` uses it, and has no rows in its"),
        ("{kind: decision_tree, dataset: d, versions: {where: {depth: 9}}}", "other rows seldom suit all of"),
    ],
)
def test_a_dataset_stays_if_one_of_its_users_cannot_vary(course, other, reason):
    course.write("config.yaml", POINTS + f"  other: {other}\n")
    said, sheets = handed_out(course, "{{ near }}" + solved("other.given.kind"))
    assert f"The same for everyone: the dataset `d`, since {reason}" in said
    assert not varies(sheets, "near", "rows")
    assert varies(sheets, "near", "query")


def test_a_users_limits_on_the_columns_hold_for_all(course):
    course.write("config.yaml", POINTS + "  tree: {kind: decision_tree, dataset: d, versions: {vary: [b]}}\n")
    for sheet in handed_out(course, "{{ near }}" + solved("tree.depth"))[1]:
        assert [row[1] for row in sheet["near"]["rows"]] == list("121564")
        assert [row[2] for row in sheet["near"]["rows"]] != list("113467")


def test_givens_typed_in_prose_never_get_other_solutions(course):
    course.write("config.yaml", TOY + "guides: [g.md]\n")
    fault = course.write("g.md", "Start from (0.2, -0.4, 0.1)." + solved("one_epoch.weights")).fault(
        "sheets", "g", "--count", 2
    )
    assert "nothing in this guide can vary" in fault
    assert "`weights` of `one_epoch` stays, since the question sheet does not insert or quote all of it" in fault


@pytest.mark.parametrize(
    ("shown", "varying"),
    [
        ("{{ one_epoch.tables.data }}", {"rows"}),
        ("{{ one_epoch.given.weights }}", {"weights"}),
        (r"$\val{one_epoch.given.weights[0]}$, {{ one_epoch.given.weights[1] }} and 0.1; {{ toy.table }}", {"rows"}),
        ("{{ one_epoch.given.weights | length }} and {{ one_epoch.weights | given }}\n\n{{ toy.table }}", {"rows"}),
        ("{{ one_epoch.given.data.rows }}", {"rows"}),
        ("{{ one_epoch.given.x }} and {{ one_epoch.learning_rate }}", {"learning_rate"}),
        ("{{ one_epoch.setup }}", {"rows", "weights"}),
    ],
)
def test_only_what_the_sheet_shows_in_full_varies(course, shown, varying):
    course.write("config.yaml", TOY + "guides: [g.md]\n")
    hidden = solved("one_epoch.weights", "one_epoch.setup")
    said, sheets = handed_out(course, shown.replace("; ", "\n\n") + hidden)
    assert {given for given in ("rows", "weights", "learning_rate") if varies(sheets, "one_epoch", given)} == varying
    assert ("the dataset `toy`" in said) == ("rows" not in varying)
    assert ("`weights` of `one_epoch`" in said) == ("weights" not in varying)


def test_a_table_with_typed_answers_stays(course):
    course.write("config.yaml", POINTS + "  counts: {kind: metrics, matrix: [[12, 8], [18, 62]]}\n")
    said, sheets = handed_out(course, "{{ d.table }}\n\n{{ counts.setup }}" + solved("counts.recall"))
    assert "the dataset `d`, since no experiment in this guide works out answers from it" in said
    assert not varies(sheets, "d.table", "rows")
    assert varies(sheets, "counts", "matrix")


def test_the_key_of_a_second_question_follows_the_first_questions_table(course):
    guide = "{{ near.tables.data }}\n\nFrom (1, -2, 1) at a rate of 1:\n\n{{ line.questions.trace }}"
    sheets = handed_out(course.write("config.yaml", POINTS.replace("epochs: 1", "epochs: 1, learning_rate: 1")), guide)[
        1
    ]
    key = csv.DictReader(io.StringIO((course.root / "sheets/g/key.csv").read_text("utf-8-sig")))
    for sheet, answers in zip(sheets, key, strict=True):
        weights = [1, -2, 1]
        for a, b, y in (map(int, row[1:]) for row in sheet["near"]["rows"]):
            error = y - (weights[0] + weights[1] * a + weights[2] * b > 0)
            weights = [weight + error * x for weight, x in zip(weights, (1, a, b), strict=True)]
        assert weights == [int(answers[f"line.trace.weight{j}"]) for j in range(3)]
