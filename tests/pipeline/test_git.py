"""What git sees of a course."""

import subprocess

import pytest
from harness import tool

OUTPUTS = [
    ("build", "--staff", "--format", "html", "-o", "staff"),
    ("build", "--as-of", "2999-01-01", "--format", "html", "-o", "."),
    ("sheets", "g [1]", "--count", "2", "-o", "staff"),
    ("export", "moodle", "-o", "week 8.xml"),
    ("export", "qti", "-o", "staff/week[8].zip"),
]


def git(course, *arguments):
    return subprocess.run([tool("git"), *arguments], cwd=course.root, check=True, capture_output=True, text=True).stdout


def seen(course):
    return set(git(course, "ls-files", "-z", "--others", "--exclude-standard").split("\0")) - {""}


@pytest.fixture
def course(course, monkeypatch):
    monkeypatch.chdir(course.root)
    course.guide("").write("g [1].md", "{{ one_epoch }}").write("staff/notes.txt", "mine")
    return course.write("config.yaml", course.config.read_text().replace("[g.md]", "['g [1].md']"))


@pytest.mark.parametrize("command", OUTPUTS)
@pytest.mark.parametrize("own_rules", [False, True])
def test_solutions_keep_out_of_git_and_hide_nothing_else(course, command, own_rules):
    git(course, "init")
    rules = [".gitignore", "staff/.gitignore"] if own_rules else []
    for name in rules:
        course.write(name, "*.log")
    before = seen(course)
    course.ok(*command)
    course.write("staff/later.html", "mine").write("staff/figures/photo.png", "mine")
    assert seen(course) == before | {"staff/later.html", "staff/figures/photo.png"}
    assert all((course.root / name).read_text() == "*.log" for name in rules)


def test_a_repository_that_is_started_later_does_not_see_them(course):
    course.write(".gitignore", "*.log").write("a.log", "")
    course.ok("export", "moodle", "-o", "one.xml")
    course.ok("export", "moodle", "-o", "two.xml")
    git(course, "init")
    assert seen(course) == {".gitignore", "config.yaml", "g.md", "g [1].md", "staff/notes.txt"}


def test_earlier_sheets_stay_out_of_git_when_the_manifest_is_lost(course):
    git(course, "init")
    course.write("first.csv", "id\nann").write("late.csv", "id\nbob")
    before = seen(course)
    course.ok("sheets", "g [1]", "--roster", "first.csv", "-o", "staff")
    (course.root / "staff/.mlreport-files.json").unlink()
    course.ok("sheets", "g [1]", "--roster", "late.csv", "-o", "staff")
    assert seen(course) == before


def test_a_student_site_can_be_committed_where_a_staff_edition_was(course):
    git(course, "init")
    course.ok("build", "--staff", "--format", "html", "-o", "docs")
    course.ok("build", "--format", "html", "-o", "docs")
    assert "docs/index.html" in seen(course)
    assert not (course.root / "docs/.gitignore").exists()


def test_the_starter_ignores_no_source(tmp_path, course):
    course = type(course)(tmp_path / "new")
    course.ok("init", course.root)
    sources = {"reports/sheets/week1.md", "data/banks/loans.csv", "reports/site/map.png"}
    for name in [*sources, "site/index.html", "sheets/week1/key.csv"]:
        course.write(name, "")
    git(course, "init")
    assert {name for name in seen(course) if "site/" in name or "sheets/" in name or "banks/" in name} == sources
