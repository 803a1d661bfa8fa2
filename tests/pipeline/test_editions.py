import random
import time

import pytest
from harness import TOY, contents, pdf_text, png, words

HELD = "solutions: hidden"
GUIDE = "# Week\n\n::: question\nWhy?\n:::\n\n::: solution\nBecause quokka.\n:::\n"


def everything(site):
    """All that anyone could read in a site."""
    texts = [pdf_text(content).encode() for name, content in site.items() if name.endswith(".pdf")]
    return b"\n".join([*(name.encode() for name in site), *site.values(), *texts])


def test_a_date_holds_and_then_releases(course, monkeypatch):
    course.guide(GUIDE, "solutions: 2031-03-01 09:00\ntimezone: Asia/Tokyo")
    release = 1930089600  # midnight in UTC, from `date -ud 2031-03-01 +%s`
    monkeypatch.setattr(time, "time", lambda: release - 1)
    held = course.build("--book")
    assert b"quokka" not in everything(held)
    assert "released on 1 March 2031, 09:00 JST" in words(held["g.html"])
    assert "released on 1 March 2031" in pdf_text(held["g-questions.pdf"])
    monkeypatch.setattr(time, "time", lambda: release)
    released = course.build("--book")
    assert '<details class="solution">' in released["g.html"].decode()
    assert ["quokka" in pdf_text(released[name]) for name in ("g.pdf", "book.pdf", "g-questions.pdf")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "date", ["01/03/2027", "1.3.27", "03-01-2027", "2027-02-30", "March", "false", "", "2027-10-31 01:30"]
)
def test_an_unclear_date_is_refused(course, date):
    assert "config.yaml:14:" in course.guide(GUIDE, f"solutions: {date}\ntimezone: Europe/London").fault()


@pytest.mark.parametrize(
    "setting", ["macros:\n  R: x\n  solutions: hidden", "description: >\n  A course.\n  solutions: 2999-01-01"]
)
def test_a_setting_that_is_indented_by_mistake_is_not_lost(course, setting):
    assert "is indented under" in course.guide(GUIDE, setting).fault()


def test_a_caption_just_after_a_solution_is_held_with_it(course):
    assert "quokka" not in course.guide("::: solution\n| a |\n|---|\n| 1 |\n:::\nTable: quokka", HELD).page()


def test_solutions_cannot_come_out_before_their_class(course):
    course.write("config.yaml", TOY + "guides: [{file: g.md, date: 2027-02-22, solutions: 2026-02-26}]").write(
        "g.md", GUIDE
    )
    assert "before the class" in course.fault()


def test_staff_and_preview_editions_stay_apart(course):
    course.guide(GUIDE, "solutions: 2999-01-01")
    student = course.build()
    course.ok("build", "--staff")
    course.ok("build", "--as-of", "2999-01-01")
    for folder, mark in [("site-staff", "Staff edition"), ("site-preview", "Preview of 2999-01-01")]:
        site = contents(course.root / folder)
        assert all(mark in shown and "quokka" in shown for shown in (words(site["g.html"]), pdf_text(site["g.pdf"])))
    course.ok("build", "-o", course.root / "public")
    for folder in (course.site, course.site / "staff", course.root / "public", course.root / "public/a/b", course.root):
        assert "student site" in course.fault("build", "--staff", "-o", folder)
        assert "student site" in course.fault("build", "--as-of", "2999-01-01", "-o", folder)
    assert "not for students" in course.fault("build", "-o", course.root)
    assert contents(course.site) == student
    assert "private repository" in course.fault("check", "--nothing-held")


def test_a_held_guide_is_a_real_question_sheet(course):
    site = course.write("config.yaml", TOY + HELD).build()
    page = site["one_epoch.html"].decode()
    assert "The initial weights are" in words(page)
    assert page.count('class="blank"') >= 15
    assert "data-key" not in page
    assert not [name for name in site if name.startswith("figures/")]
    assert "Solution" not in pdf_text(site["one_epoch.pdf"])


@pytest.mark.parametrize(
    "guide",
    [
        "::: soluton\nx\n:::",
        "::: solution\nx",
        "::: question\nq\n::: solution\nx\n:::",
        "  ::: solution\nx\n  :::",
        "a\n\n    ::: solution\n    x\n    :::",
        "- a\n  ::: solution\n  x\n  :::",
        "> ::: solution\n> x\n> :::",
        ":: solution\nx\n::",
        "：：： solution\nx\n：：：",
        ";;; solution\nx\n;;;",
        "::: {.soluton}\nx\n:::",
        "::: {.solution\nx\n:::",
        "::: solution x :::",
        "::: solution\nx\n:::\ny\n:::",
        "Why? ::: solution\nx :::",
        "**::: solution**\nx\n\\:::",
        "\u200b::: solution\nx\n\u200b:::",
        "::: question\n```python\nq\n:::\n::: solution\n```python\nx\n```\n:::",
        "```\nq\n\n::: solution\nx\n:::",
        "::: question\nq\n<!--\n:::\n::: solution\n-->\nx\n:::",
        "::: question\n$$\nq\n:::\n::: solution\nx $$\n:::",
        "q[^a]\n\n::: solution\n[^a]: x\n:::",
        "[a]\n\n::: solution\n[a]: https://example.org/x\n:::",
        "::: question\nq\n:::\n::: answer\nx\n:::",
        "<!-- old\n\n<!-- note -->\n\nx\n\n-->",
        "<!— x —>",
        "# Week\n---\nsolutions: hidden\n---",
        "```{solution}\nx\n```",
        "\\begin{solution}\nx",
        "<details><summary>Solution</summary>\nx",
        "{% if solutions %}\nx",
        "```markdown\nq\n\n::: solution\nx\n:::\n\n```python\ny\n```",
        "{{ one_epoch | lower }}",
        "```solution\nx\n```",
        "```{admonition} Solution\nx\n```",
        "<!-- solution -->\nx\n<!-- end solution -->",
        "```python\n### BEGIN SOLUTION\nx\n```",
        '<div class="solution">\nx',
        "::: solution\n:::\nx",
        "<-- x -->",
        "$$\nx = 1% the answer\n$$",
        "{{ [one_epoch.questions.trace] ~ '' }}",
    ],
)
def test_whatever_looks_like_a_marker_stops_the_build(course, guide):
    assert "g.md:" in course.guide(guide, HELD).fault("build")
    assert not course.site.exists()


def test_colons_that_are_not_markers_pass(course):
    page = course.guide(
        "`::: solution` and std::vector\n\n```markdown\n::: solution\n:::\n```\n\n| a |\n|:-:|\n| x[::2] |"
    ).page()
    assert words(page).count("::: solution") == 2


@pytest.mark.parametrize(
    "quote",
    [
        "{{ one_epoch.accuracy_after }}",
        "$\\val{one_epoch.weights[0]}$",
        "{{ one_epoch['updates'] + 1 }}",
        "{{ 'a' if one_epoch.separable else 'b' }}",
        "{{ one_epoch.updates + (one_epoch.updates | given) }}",
        "{{ one_epoch.figures.epochs }}",
        "{{ one_epoch.tables.steps }}",
        "## {{ one_epoch.status }}",
        "a[^n]\n\n[^n]: {{ one_epoch.updates }}",
        "::: question\n{{ one_epoch.updates }}\n:::",
        "::: question\nq\n:::\n::: answer\n{{ one_epoch.updates }}\n:::",
    ],
)
def test_a_result_outside_a_solution_stops_a_held_guide(course, quote):
    assert "is a result" in course.guide(quote, HELD).fault("build")


def test_givens_may_be_quoted_anywhere(course):
    guide = "{{ one_epoch.given.weights }} {{ one_epoch.epochs }} {{ one_epoch.updates | given }}\n\n{{ one_epoch.tables.data }}"
    assert "(0.2, −0.4, 0.1) 1 2" in words(course.guide(guide, HELD).page())


@pytest.mark.parametrize("seed", range(4))
def test_planted_secrets_are_in_no_published_file(course, seed):
    rng = random.Random(seed)
    forms = [
        "{s}",
        "## {s} {{#{s}}}",
        "a[^{s}]\n\n[^{s}]: {s}",
        "$\\text{{{s}}}$",
        "$$\\text{{{s}}}$$",
        "```\n{s}\n```",
        "| {s} |\n|---|\n| 1 |\n\nTable: {s} {{#{s}}}",
        "![{s}]({s}.png)",
        "[{s}]({s}.csv)",
        "[a](https://example.org/{s})",
        "- > {s}",
    ]
    parts, notes, images = ["# Week", "{{ one_epoch }}"], [], []
    for number, form in enumerate(rng.sample(forms, len(forms))):
        secret = f"quokka{number}"
        images.append(png(number))
        course.write(f"{secret}.png", images[-1]).write(f"{secret}.csv", secret)
        solution = f"::: solution\n{form.format(s=secret)}\n\nb[^{number}]\n:::"
        notes.append(f"[^{number}]: {secret}")
        parts += [f"[](#{secret})"] * ("{#" in form)
        parts.append(rng.choice([f"::: question\nq\n:::\n{solution}", f":::: question\nq\n{solution}\n::::", solution]))
    course.guide("\n\n".join(parts + notes))
    assert everything(course.build("--book")).count(b"quokka") > 20
    site = course.guide("\n\n".join(parts + notes), rng.choice([HELD, "solutions: 2999-01-01"])).build(
        *rng.choice([[], ["--book"], ["--format", "html"]])
    )
    assert b"quokka" not in everything(site)
    assert "66.7%" not in everything(site).decode(errors="ignore")
    assert not [name for name in site if name.startswith(("figures/", "files/"))]
