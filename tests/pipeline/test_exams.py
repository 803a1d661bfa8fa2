"""Front matter, the exam layout, and guides that are not yet published."""

import re
import subprocess
import time

import pytest
from harness import TOY, contents, pdf_text, png, tool, words

EXAM = """\
---
layout: exam
duration: 2 hours
instructions:
  - Answer **all** of it, with $x^2$.
{}
---
# Wombat test

![A wombat](wombat.png) [data](wombat.csv)

::: question First
{{{{ one_epoch.tables.data }}}}
:::
::: part {{#a marks=1}}
Which?
:::
::: choices
- [ ] $\\frac12$
- [x] two
:::
::: hint
Think.
:::
::: part
More.
:::
::: subpart {{marks=3 space=2cm}}
Train it.
:::
::: answer
Separable: {{{{ one_epoch.separable | ask }}}}
:::
::: solution
A quokka. {{marks=3}}

{{{{ one_epoch.tables.steps }}}}
:::
::: question {{marks=2}}
| a |
|---|
| 1 |

Table: Second.
:::
::: choices {{type=true-false}}
- [x] So.
:::
"""


def exam(course, front="", more=""):
    course.write("config.yaml", TOY + "guides: [notes.md, g.md]\n" + more).write("g.md", EXAM.format(front))
    course.write("notes.md", "# Notes\n\n[](g.md) [](g.md#a) [it](g-questions.pdf)")
    return course.write("wombat.png", png()).write("wombat.csv", "a")


def everything(site):
    texts = [pdf_text(content) for name, content in site.items() if name.endswith(".pdf")]
    return " ".join([*site, *texts, *(content.decode(errors="ignore") for content in site.values())]).lower()


def test_an_exam_is_nowhere_in_the_student_site(course):
    assert "Not published: g" in exam(course).ok("build", "--book")
    site = contents(course.site)
    assert not re.search(r"wombat|quokka|\bg\.(html|pdf)|g-questions|figures/|files/", everything(site))
    assert "(not shown here) (not shown here) it" in words(site["notes.html"])
    assert "private repository" in course.fault("check", "--nothing-held")


def test_staff_get_the_paper_and_the_marking_scheme(course):
    exam(course, "date: 2027-03-01").ok("build", "--staff")
    site = contents(course.root / "site-staff")
    paper, scheme = pdf_text(site["g-questions.pdf"]), pdf_text(site["g.pdf"])
    cover = (
        "Introduction to Machine Learning Wombat test 1 March 2027 Time allowed: 2 hours Total: 6 marks Name Student"
    )
    assert paper.startswith(cover)
    assert re.search(
        r"Answer all of it.*Question Marks Awarded 1 First 4 2 2 Total 6 Page 1 of \d.*End of paper", paper
    )
    assert not re.search("quokka|Staff|[Ss]olution|Answer:|correct|published", paper)
    assert all(text in scheme for text in ("Marking scheme", "quokka", "Answer: B", "Table S1", "Table 2. Second"))
    assert "Table 2. Second" in paper
    assert "Not published" in words(site["g.html"])
    pdfs = [course.root / "site-staff" / name for name in ("g.pdf", "g-questions.pdf")]
    report = subprocess.run([tool("verapdf"), "-f", "ua1", "--format", "text", *pdfs], capture_output=True, text=True)
    assert re.findall("^(PASS|FAIL)", report.stdout, re.MULTILINE) == ["PASS", "PASS"]


def test_publishing_the_paper_does_not_release_the_scheme(course, monkeypatch):
    exam(course, "published: 2031-03-01", "solutions: shown")
    day = 1930089600  # from `date -ud 2031-03-01 +%s`
    monkeypatch.setattr(time, "time", lambda: day - 1)
    assert "g.html" not in course.build("--format", "html")
    monkeypatch.setattr(time, "time", lambda: day)
    assert b'href="g.html#a">Question 1(a)' in course.build("--format", "html")["notes.html"]
    assert "quokka" not in everything(course.build("--book"))
    assert "quokka" in exam(course, "published: true\nsolutions: shown").page()
    assert "g.html" not in exam(course, "solutions: shown").build("--format", "html")


def test_an_unpublished_guide_counts_as_held(course):
    course.guide("---\npublished: false\n---\n{{ one_epoch.updates }}")
    assert "g.md:4: `one_epoch.updates` is a result" in course.fault("build")
    assert "g.md:4: `one_epoch.updates` is a result" in course.fault("build", "--staff")
    exam(course).write("notes.md", "{{ one_epoch.setup }}")
    assert "notes.md:1: this shows some of `one_epoch`, which `g` sets" in course.fault("build")
    course.write("notes.md", "---\nreveals: [one_epoch]\n---\n{{ one_epoch.setup }}").page("notes")


def test_a_course_of_exams_publishes_only_its_index(course):
    site = course.guide("# Wombat", "layout: exam").build("--book")
    assert [name for name in site if name.endswith((".html", ".pdf"))] == ["index.html"]


def test_some_of_the_optional_questions_count(course):
    questions = "".join(f"::: question {{optional marks={marks}}}\na\n:::\n" for marks in (5, 7, 6))
    page = course.guide("---\nchoose: 2\nmarks: 13\n---\n" + questions).page()
    assert "Total: 13 marks · Answer 2 of the 3 questions." in words(page)


@pytest.mark.parametrize("start", ["---\n", "\ufeff---\n", "\n\n--- \n# A note\n\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_front_matter_as_people_save_it(course, start, newline):
    guide = start + "title: 'Week 1: $5'\nlayout: handout\nsolutions: hidden\n---\n::: solution\nquokka\n:::\n"
    page = course.guide("").write("g.md", guide.replace("\n", newline).encode()).page()
    assert "<h1>Week 1: $5</h1>" in page
    assert "quokka" not in page


def test_an_edit_to_front_matter_is_seen_by_the_next_build(course):
    assert "quokka" in course.guide("::: solution\nquokka\n:::").page()
    assert "quokka" not in course.guide("---\nsolutions: hidden\n---\n::: solution\nquokka\n:::").page()
    assert "g.html" not in course.guide("---\npublished: no\n---\nquokka").build("--format", "html")


@pytest.mark.parametrize(
    ("guide", "message"),
    [
        ("---\ntitle: A\nlayot: exam\n---", "g.md:3: `layot` is not an option here\n  hint: did you mean `layout`?"),
        ("---\nlayout: exams\n---", "g.md:2: `layout` should be"),
        ("---\npublished: later\n---", "g.md:2: `published` cannot be `later`"),
        ("---\npublished: 01/03/2027\n---", "g.md:2: `01/03/2027` can be read in more than one way"),
        ("---\npublished:\n---", "g.md:2: `published` has no value"),
        ("---\ntitle: [a\n---", "g.md:2: this is not valid YAML"),
        ("---\nfile: h.md\n---", "g.md:2: `file` is not an option here"),
        ("---\nlayout: exam\n# Test", "g.md:1: these settings are never closed"),
        ("# Test\n\n---\nlayout: exam\n---", "g.md:4: this setting would hold nothing back here"),
        ("<!-- a -->\n---\npublished: false\n---", "g.md:3: this setting would hold nothing back here"),
        ("---\ninstructions: >\n  Read.\n  published: false\n---", "g.md:2: `published` is indented"),
        ("---\ngroup: B\n---", "g.md:2: `group` is set here, and differently in the config"),
        ("---\nlayout: exam\ndate: 2999-03-02\npublished: 2999-03-01\n---", "g.md:4: the paper would be published"),
        ("---\ntitle: A\n---\n\n{{ nothing }}", "g.md:5: there is no experiment"),
    ],
)
def test_faults_in_front_matter(course, guide, message):
    course.write("config.yaml", TOY + "guides: [{file: g.md, group: A}]").write("g.md", guide)
    assert message in course.fault("build")
    assert not course.site.exists()
