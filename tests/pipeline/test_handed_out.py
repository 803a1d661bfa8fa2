"""Whatever happens to the course or the key, a sheet that was handed out stays, and so do the marks."""

import csv
import io
import json
import random
import shutil
from pathlib import Path

import openpyxl
import pytest
from harness import TOY, contents, pdf_text

from mlreport.pipeline.sheets.key import Key, read_key
from mlreport.pipeline.sheets.record import Sheet

QUICK = TOY + "    questions: [trace, after]\n"
CLASS = "id,name\n007,Ann Lee\n20271234567890123,Zoë Roy\n"
STORED = Path(__file__).parent / "stored"


@pytest.fixture
def folder(course):
    return course.write("config.yaml", QUICK).root / "sheets/one_epoch"


def run(course, roster, name="class.csv"):
    return course.ok("sheets", "one_epoch", "--roster", course.write(name, roster).root / name)


def pdfs(folder):
    return {name: content for name, content in contents(folder).items() if name.endswith(".pdf")}


def rows(folder, separator=",", encoding="utf-8-sig"):
    return list(csv.DictReader(io.StringIO((folder / "key.csv").read_text(encoding)), delimiter=separator))


def as_a_spreadsheet_saves_it(folder):
    """Sorted, marked, and saved in a German locale."""
    lines = (folder / "key.csv").read_text("utf-8-sig").replace("\n007,", "\n7,").replace("\n0042,", "\n42,")
    header, *body = lines.replace("20271234567890123", "2.02712E+16").replace(",", ";").splitlines()
    body = [line.replace(".", ",") + ";17,5;schön" for line in reversed(body)]
    (folder / "key.csv").write_bytes("\r\n".join([header + ";Q1.a;Notiz", *body]).encode("cp1252"))
    return (folder / "key.csv").read_bytes()


def test_an_annotated_solution_outlasts_a_late_student_and_the_whole_roster(course, folder):
    run(course, CLASS)
    (folder / "solutions/007.pdf").write_bytes(b"annotated")
    before = pdfs(folder)
    run(course, "id\nlate\n")
    run(course, CLASS + "late,\n")
    assert pdfs(folder).items() > before.items()
    assert [row["id"] for row in rows(folder)] == ["007", "20271234567890123", "late"]


def test_a_marked_key_takes_a_late_student_in_its_own_form_under_another_seed(course, folder):
    run(course, CLASS)
    marked, before = as_a_spreadsheet_saves_it(folder), pdfs(folder)
    said = run(course.write("config.yaml", QUICK + "seed: 1"), CLASS + "c3,Cé\n")
    assert "course has changed since these were written: 007, 2027" in said
    assert (folder / "key.csv").read_bytes().startswith(marked)
    assert pdfs(folder).items() > before.items()
    *old, late = rows(folder, ";", "cp1252")
    assert ([row["Q1.a"] for row in old], late["name"], late["Q1.a"]) == (["17,5", "17,5"], "Cé", "")
    assert "." not in "".join(late.values())


def test_a_key_that_was_moved_away_is_written_again_from_the_record(course, folder):
    run(course, CLASS)
    before = contents(folder)
    (folder / "key.csv").unlink()
    run(course.write("config.yaml", QUICK + "seed: 1"), "id\n007\n")
    assert contents(folder) == before


def test_a_late_student_gets_the_questions_as_they_now_are(course, folder):
    run(course, "id\na\n")
    [before] = rows(folder)
    run(course.write("config.yaml", TOY + "    questions: [before]\n"), "id\na\nb\n")
    a, b = rows(folder)
    assert a.items() > before.items()
    assert (bool(b["one_epoch.before.accuracy"]), b["one_epoch.trace.updates"]) == (True, "")


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("one_epoch.md", "{{ e.setup }}\n\n{{ f }}", "the guide now asks other questions"),
        ("one_epoch.md", "{{ e }}", "the guide now has other experiments"),
        ("d.csv", "x,y\n1,1\n2,3\n3,9\n", "a data file has changed"),
    ],
)
def test_a_deleted_pdf_does_not_come_back_as_another_sheet(course, folder, name, text, reason):
    experiments = (
        "{e: {kind: majority_vote, voters: 3, error: 0.2}, f: {kind: least_squares, dataset: d, versions: {vary: []}}}"
    )
    course.write(
        "config.yaml", f"title: T\ndatasets: {{d: {{file: d.csv}}}}\nexperiments: {experiments}\nguides: [one_epoch.md]"
    )
    run(course.write("d.csv", "x,y\n1,1\n2,3\n3,4\n").write("one_epoch.md", "{{ e }}\n\n{{ f }}"), "id\na\n")
    (folder / "students/a.pdf").unlink()
    assert f"because {reason}: students/a.pdf" in run(course.write(name, text), "id\na\n")
    assert not (folder / "students/a.pdf").exists()


def test_a_deleted_pdf_comes_back_with_the_recorded_problem_and_the_corrected_name(course, folder):
    run(course, "id,name\na,Ann\n")
    before = pdf_text((folder / "students/a.pdf").read_bytes())
    (folder / "students/a.pdf").unlink()
    course.write("config.yaml", QUICK.replace("[1, 1, 1]", "[2, 1, 1]").replace("rate: 0.2", "rate: 0.5") + "seed: 9")
    run(course, "id,name\na,Anne\n")
    assert pdf_text((folder / "students/a.pdf").read_bytes()) == before.replace("Ann", "Anne")


def test_an_id_that_lost_its_zeros_is_the_same_student_unless_the_name_differs(course, folder):
    run(course, "id,name\n007,Ann Lee\n008,Bo Day\n")
    assert "7 as 007" in run(course, "id,name\n7,Anne Lee\n8,Cy Fox\n")
    assert [row["id"] for row in rows(folder)] == ["007", "008", "8"]


def test_another_guides_folder_is_refused(course, folder):
    run(course, "id\na\n")
    course.write("config.yaml", QUICK.replace("one_epoch", "other"))
    assert "another guide, `one_epoch`" in course.fault("sheets", "other", "--count", 1, "-o", folder)


def test_a_record_of_format_1_sets_its_problem(course, folder):
    """By hand: row 2 sums to −1.1, so the weights become (−0.5, 0.9, 0.3)."""
    shutil.copytree(STORED / "record_format_1", folder)
    run(course, "id\n007\n")
    assert "−0.7, −0.1, 0.1".replace(" ", "") in pdf_text((folder / "students/007.pdf").read_bytes()).replace(" ", "")
    assert [(row["name"], row["one_epoch.trace.weight1"]) for row in rows(folder)] == [("Ann Lee", "0.9")]
    (folder / "students/007.pdf").unlink()
    (folder / "record.json").write_text((folder / "record.json").read_text().replace('"0.9"', '"0.8"'))
    assert "`one_epoch.trace.weight1` would differ" in run(course, "id\n007\n")


@pytest.mark.parametrize(("record", "message"), [('{"format": 2}', "a newer mlreport"), ('{"form', "is damaged")])
def test_a_record_that_cannot_be_read_stops_everything(course, folder, record, message):
    course.write("sheets/one_epoch/record.json", record)
    assert message in course.fault("sheets", "one_epoch", "--count", 1)
    assert contents(folder) == {"record.json": record.encode()}


@pytest.fixture
def released(folder):
    """The key and manifest that 0.1.0 wrote for `workbook()`, with a stand-in for each PDF."""
    shutil.copytree(STORED / "sheets_0.1.0", folder)
    for name in json.loads((folder / ".mlreport-files.json").read_text())["files"].keys() - {"key.csv"}:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(name)
    return folder


def workbook(number_format="000"):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("id", "name"), (7, "Ann Lee"), ("0042", "Zoë Roy"), ("20271234567890123", "Cal Day"), ("d4", "Di")]:
        book.active.append(row)
    book.active["A2"].number_format = number_format
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("mishap", ["none", "saved", "saved without the manifest", "moved", "other format"])
def test_a_folder_from_0_1_0_keeps_everything_and_takes_a_late_student(course, released, mishap):
    key = released / "key.csv"
    old = as_a_spreadsheet_saves_it(released) if "saved" in mishap else key.read_bytes()
    if "manifest" in mishap:
        (released / ".mlreport-files.json").unlink()
    if mishap == "moved":
        key.unlink()
    before, roster = pdfs(released), workbook('"S"000' if mishap == "other format" else "000")
    said = run(course, roster, "class.xlsx")
    assert pdfs(released).items() > before.items()
    assert pdfs(released).keys() - before.keys() == {"students/d4.pdf", "solutions/d4.pdf"}
    if mishap == "moved":
        assert "Only the earlier key has the answers of: 0042" in said
        key.write_bytes(old)
        run(course, roster, "class.xlsx")
    assert key.read_bytes().startswith(old)
    assert len(key.read_bytes().splitlines()) == 5
    key.unlink()
    run(course, roster, "class.xlsx")
    answers = [column.rpartition(".")[2] for column in rows(released)[0] if "trace.weight" in column]
    assert answers == ["weight0", "weight1", "weight2"]
    assert {row["id"]: row["one_epoch.trace.weight2"] for row in rows(released)}.items() > {
        ("7", "0.5"),
        ("0042", "1.1"),
        ("20271234567890123", "0.1"),
    }


def test_a_deleted_pdf_from_0_1_0_is_not_replaced_by_another_problem(course, released):
    (released / "students/0042.pdf").unlink()
    for _ in range(2):
        assert "the problem was not recorded: students/0042.pdf" in run(course, "id\n0042\n")
    assert not (released / "students/0042.pdf").exists()


@pytest.mark.parametrize("seed", range(40))
def test_a_key_saved_in_any_way_gains_just_the_missing_row(tmp_path, seed):
    dice = random.Random(seed)
    spoilt = {"007": "7", "20271234567890123": "2.02712E+16", "20271234567890124": "2.02712E+16", "3-4": "04-Mar"}
    sheets = [Sheet(one, "Zoë", version=f"v{dice.randint(0, 2):010}", answers={"e.a": "0.5"}) for one in spoilt]
    late = Sheet("late", "Łucja", version="v0000000001", answers={"e.a": "0.25", "e.b": "2"})
    header, *body = csv.reader(io.StringIO(Key().extended(sheets, sheets).decode("utf-8-sig")))
    table = [[*header, ""], *([spoilt[row[0]], *row[1:], "mark; one,\ntwo"] for row in dice.sample(body, 4))]
    order, separator, text = dice.sample(range(5), 5), dice.choice(",;\t"), io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=dice.choice(["\n", "\r\n"]))
    writer.writerows([["Marks"]] * dice.randint(0, 1) + [[row[place] for place in order] for row in table])
    (tmp_path / "key.csv").write_bytes(text.getvalue().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    key = read_key(tmp_path)
    assert key.pair([*sheets, late]) == ([late], [])
    (tmp_path / "key.csv").write_bytes(key.extended([late], [*sheets, late]))
    *kept, added = read_key(tmp_path).rows
    assert kept == key.rows
    assert (added["name"], added["e.a"], added["e.b"], added[""]) == ("Łucja", "0.25", "2", "")


def test_a_retyped_heading_gets_no_twin(tmp_path):
    (tmp_path / "key.csv").write_text("ID,Version,E Trace Weight1\n")
    late = Sheet("a", version="v1", answers={"e.trace.weight1": "2"})
    assert read_key(tmp_path).extended([late], [late]) == b"ID,Version,E Trace Weight1\na,v1,2\n"
