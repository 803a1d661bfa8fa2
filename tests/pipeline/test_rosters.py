import pytest
from harness import TOY

from mlreport.base.faults import Fault
from mlreport.pipeline.sheets.roster import read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (881),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",4101,S01,alee,ML 1,9.00,90.00
"Roy, Zoë",4102,S02,zroy,ML 1,,
"Student, Test",4999,,0a1b2c3d4e,ML 1,,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Course total (Real)"
Ann,Lee,007,,ann@example.org,-
Zoë,Roy,008,,zoe@example.org,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Availability"
"Lee","Ann","alee","007","2027-01-04 09:00:00","Yes"
"Roy","Zoë","zroy","008","","Yes"
"Tutor_PreviewUser","Al","tutor_previewuser","","","Yes"
"""
BOTH = [("007", "Ann Lee"), ("008", "Zoë Roy")]


def read(tmp_path, content, name="class.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(student.id, student.name) for student in read_roster(tmp_path / name, **options)]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (CANVAS, [("4101", "Lee, Ann"), ("4102", "Roy, Zoë")]),
        (MOODLE, BOTH),
        (MOODLE.replace('"Last name"', "Surname"), BOTH),
        (MOODLE.replace("008", ""), [("ann@example.org", "Ann Lee"), ("zoe@example.org", "Zoë Roy")]),
        (BLACKBOARD, BOTH),
        ("id,name\nab1,Ann\ncd2,Cy\n\ngh404,\n", [("ab1", "Ann"), ("cd2", "Cy"), ("gh404", "")]),
        ("id,name\nX1001,\nX1002,Cy\nX1003,Di\n", [("X1001", ""), ("X1002", "Cy"), ("X1003", "Di")]),
        ("name,id\nAnn,1\nSum,2\n", [("1", "Ann"), ("2", "Sum")]),
        ("Class list\n\nid;name\n1;Ann\n\nExported on 4 January\n", [("1", "Ann")]),
    ],
)
def test_every_student_is_read_and_nobody_else(tmp_path, text, students):
    assert read(tmp_path, text) == students


def test_blackboards_xls_is_text_in_utf_16(tmp_path):
    assert read(tmp_path, BLACKBOARD.replace(",", "\t").encode("utf-16"), "gc.xls") == BOTH


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("山田", "shift_jis"), ("Zoë", "cp1252")])
def test_an_encoding_is_never_guessed(tmp_path, name, encoding):
    content = f"id,name\n1,{name}\n".encode(encoding)
    with pytest.raises(Fault, match=r"(?s)class\.csv:2: .*--encoding"):
        read(tmp_path, content)
    assert read(tmp_path, content, encoding=encoding) == [("1", name)]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id\na\nb\na\n", {}, "class.csv:4: the id `a` is also on line 2"),
        ("id\nab\nAB\n", {}, "share a file name"),
        ("name,mail\nAl,x\n", {}, "no column `id`"),
        ("id,name\n,Al\nb,B\n", {}, "class.csv:2: this row has no id"),
        ("id,name\n2.02712E+16,Al\n", {}, "has rounded this id"),
        ("id,name\n", {}, "no students"),
        ("id,name\n1,Al\n", {"name_columns": ["nmae"]}, "did you mean `name`"),
        ("id,name\n1,Al\n", {"encoding": "klingon"}, "correct --encoding"),
    ],
)
def test_bad_rosters(tmp_path, text, options, message):
    with pytest.raises(Fault, match=message):
        read(tmp_path, text, **options)


def test_other_columns_can_be_chosen_and_give_nobody_a_second_sheet(course):
    path = course.write("config.yaml", TOY + "    questions: [after]\n").write("c.csv", MOODLE.encode("cp1252")).root
    call = ("sheets", "one_epoch", "--roster", path / "c.csv", "--encoding", "cp1252")
    course.ok(*call, "--id", "email address", "--name", "Last name", "--name", "First name")
    assert "008 as zoe@example.org" in course.ok(*call)
    _, *key = (path / "sheets/one_epoch/key.csv").read_text().splitlines()
    assert [line.split(",")[:2] for line in key] == [["ann@example.org", "Lee Ann"], ["zoe@example.org", "Roy Zoë"]]


@pytest.mark.parametrize(
    ("last", "ids"), [("Total,,6.75", ["a"]), ("total,Al,3", ["a", "total"]), ("total,,", ["a", "total"])]
)
def test_a_total_of_the_marks_is_no_student(tmp_path, last, ids):
    (tmp_path / "class.csv").write_text(f"id,name,mark\na,Ann,6.75\n{last}\n")
    assert [student.id for student in read_roster(tmp_path / "class.csv")] == ids
