import re
import subprocess
from pathlib import Path

import pytest
from harness import pdf_text, png, tool
from matplotlib import font_manager

from mlreport.base.templates import BUILT_IN
from mlreport.figures import fonts
from mlreport.writers.pdf import compiling

AWKWARD = (
    "# A title with $x^2$\n\n#### Deep $\\theta_1$[^n]\n\n![](i.png) and ![A box](i.png)[^n]\n\n![Wide](wide.svg)\n\n"
    + "W" * 200
    + f"\n\n`{'c' * 200}` [{'a' * 200}](https://example.org)\n\n```\n{'x' * 300}\n```\n\n$${'a+' * 150}b$$\n\n${'a+' * 150}b$\n\n"
    + "| [head](#deep-θ₁)[^n] " + "| 1234567 " * 20 + "|\n" + "|---" * 21 + "|\n" + "| 1 | 2 |\n" * 70
    + "\n| " + "long words in a cell " * 10 + "| b " * 8 + "|\n" + "|---" * 9 + "|\n" + ("| " + "incomprehensibilities abound here ") * 9 + "|\n"
    + "\n> quoted\n\n---\n\n3. three\n   - inner\n\n~~gone~~\n\n::: question\n:::\n\n[^n]: A note with $y$.\n"
)  # fmt: skip
WIDE = '<svg xmlns="http://www.w3.org/2000/svg" width="4000" height="90"><rect width="4000" height="90"/></svg>'


@pytest.fixture
def awkward(course):
    course.guide(AWKWARD + "\n{{ one_epoch }}", "solutions: 2020-01-01").write("i.png", png()).write("wide.svg", WIDE)
    course.write("templates/logo.png", png()).build("--book")
    return course.site


def test_every_pdf_passes_verapdf(awkward, example_site):
    pdfs = [*awkward.glob("*.pdf"), *example_site.glob("*.pdf")]
    report = subprocess.run(
        [tool("verapdf"), "-f", "ua1", "--format", "text", *pdfs], capture_output=True, text=True
    ).stdout
    assert re.findall("^(PASS|FAIL)", report, re.MULTILINE) == ["PASS"] * len(pdfs), report


def test_nothing_runs_into_the_margin(awkward, example_site):
    for pdf in (awkward / "g.pdf", example_site / "book.pdf"):
        boxes = subprocess.run([tool("pdftotext"), "-bbox", pdf, "-"], capture_output=True, text=True).stdout
        found = re.findall(r'xMin="(.*?)".*xMax="(.*?)".*>(.*)</word>', boxes)
        assert found
        assert [word for left, right, word in found if float(left) < 65 or float(right) > 530] == []


def multilingual(course, one, other):
    data = {"columns": [one, "y"], "rows": [[0, one], [1, other]]}
    return course.experiment({"kind": "perceptron", "questions": ["boundary"], "epochs": 1}, data, title=other)


def test_greek_and_cyrillic_need_no_other_font(course, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    assert "“ύψος”" in pdf_text(multilingual(course, "ύψος", "вес").build()["e.pdf"])


def test_without_a_font_the_characters_are_named(course, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    fault = multilingual(course, "犬", "cat").fault("build")
    assert re.match(r"config.yaml:\d+: no font has the characters 犬 \(U\+72AC", fault)
    assert "`fonts/`" in fault
    assert course.guide("Fine.\n\n猫").fault("build").startswith("g.md:3: no font has the characters 猫")


def test_japanese_with_a_font_of_the_machine_or_of_the_course(course, monkeypatch):
    try:
        [face] = fonts.covering(set("犬ねこ"), fonts.Files(course.root), "ja")
    except fonts.MissingGlyphs:
        pytest.skip("no Japanese font is installed")
    assert "ねこ" in pdf_text(multilingual(course, "犬", "ねこ").build()["e.pdf"])
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    site = course.write(f"fonts/{face.path.name}", Path(face.path).read_bytes()).build("--no-cache")
    assert "ねこ" in pdf_text(site["e.pdf"])
    assert "assets/fonts.css" in site["e.html"].decode()
    drawn = b"".join(content for name, content in site.items() if name.endswith(".svg"))
    assert b"LastResort" not in drawn  # matplotlib's font of boxes
    assert len(set(re.findall(rb'<path id="([A-Za-z]+)', drawn)) - {b"m"}) >= 2


def diagram(label):
    html = f'<foreignObject width="80" height="20"><p xmlns="http://www.w3.org/1999/xhtml">{label}</p></foreignObject>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">{html}<text y="30">Encoder</text></svg>'


def test_labels_that_a_pdf_would_lose_are_refused_at_their_line(course):
    course.guide("# Diagram\n\n![A network](net.svg)").write("net.svg", diagram("Decoder"))
    assert course.fault("build").startswith("g.md:3: `net.svg` has its labels as HTML")
    assert "Encoder" in pdf_text(course.write("net.svg", diagram("")).build()["g.pdf"])


@pytest.mark.parametrize("slip", ['#set text(font: "No Such Font")', "#no-such-function()"])
def test_a_warning_or_an_error_is_reported_at_its_line_in_a_template(course, slip):
    course.guide("Text.").write("templates/pdf/handout.typ", f"\n{slip}\n" + (BUILT_IN / "pdf/handout.typ").read_text())
    assert re.match(r"templates/pdf/handout.typ:2: the PDF .*no.such.f", course.fault("build"))


def test_a_rule_at_the_top_level_of_a_template_applies_to_the_guide(course):
    own = (BUILT_IN / "pdf/handout.typ").read_text() + '\n#show "draft": "final"\n'
    site = course.guide("The draft wording.").write("templates/pdf/handout.typ", own).build()
    assert "The final wording." in pdf_text(site["g.pdf"])


def test_typst_meets_no_new_file_names_however_many_students_there_are(course, monkeypatch):
    """It has room for 65,535 in one process, and then panics."""
    names, real = [], compiling._folder_of
    monkeypatch.setattr(compiling, "_folder_of", lambda inputs: names.append(set(inputs)) or real(inputs))
    course.guide("{{ one_epoch }}").ok("sheets", "g", "--count", 4)
    assert len(set().union(*names)) == max(map(len, names)) > 1
