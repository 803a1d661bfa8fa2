"""The manual's examples work, and its generated pages are up to date."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from harness import contents, pdf_text, words

from mlreport.experiments.solving import BUILT_IN

DOCS = Path(__file__).parents[2] / "docs"
GALLERY = runpy.run_path(str(DOCS / "make_gallery.py"))


def follow(course, text):
    """Write each file that the text gives, and run each of its commands."""
    for start, name, language, code in re.findall(r"(?ms)(?:(start of\s)?`([\w/.]+)`:\n)?\n```(\w+)\n(.*?)^```", text):
        if language != "sh":
            course.write(name, code + ((course.root / name).read_text(encoding="utf-8") if start else ""))
            continue
        for command in re.findall("(?m)^mlreport (.*)", code):
            course.ok(*shlex.split(command.replace("init course", f"init '{course.root}'")))


def how_to(title):
    return (DOCS / "how-to.md").read_text(encoding="utf-8").partition(f"## {title}")[2].partition("\n## ")[0]


def test_the_tutorial(course):
    follow(course, (DOCS / "tutorial.md").read_text(encoding="utf-8"))
    posterior = "0.8421"  # 3/7 × 2/3 × 2/3 against 4/7 × 1/4 × 1/4 is 16/19
    assert posterior in words(contents(course.root / "site-staff")["week1.html"])
    assert posterior not in contents(course.site)["week1.html"].decode()
    assert len({pdf_text(sheet) for sheet in contents(course.root / "sheets/week1/students").values()}) == 3


def test_how_to_set_an_exam(course):
    follow(course, how_to("Set an exam"))
    staff = contents(course.root / "site-staff")
    assert "0.07477" in pdf_text(staff["test.pdf"])  # 0.008 / 0.107
    assert "0.07477" not in pdf_text(staff["test-questions.pdf"])
    assert "0.07477" not in pdf_text((course.root / "sheets/test/solutions/1.pdf").read_bytes())


def test_how_to_move_notes_in(course):
    follow(course, how_to("Move your notes in"))
    assert "Equation 1 is convex" in pdf_text(contents(course.site)["book.pdf"])


def test_the_gallery_is_up_to_date():
    assert GALLERY["gallery"]() == (DOCS / "gallery.md").read_text(encoding="utf-8"), "run `make gallery`"


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_picture_in_the_gallery_shows_todays_handout(kind):
    assert GALLERY["pictured_wording"](kind) == GALLERY["wording"](kind), "run `make gallery`"


def test_a_course_starts_from_the_gallery(course):
    course.ok("init", course.root, "--kind", "hmm")
    assert "Viterbi" in words(course.page("week1"))
    assert "did you mean `hmm`" in course.fault("init", course.root / "other", "--kind", "hm")
