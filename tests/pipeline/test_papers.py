"""Parts, marks and choices, and the table of blocks that they come from."""

import csv
import io
import random
import re
from xml.etree import ElementTree

import pytest
from harness import pdf_text, png, words
from pypdf import PdfReader

from mlreport.document.blocks.questions import BLOCKS
from mlreport.document.tree import KINDS
from mlreport.writers.html.writer import HtmlWriter
from mlreport.writers.markdown.writer import MarkdownWriter
from mlreport.writers.pdf.writer import TypstWriter
from mlreport.writers.quiz.html import QuizHtml

HELD = "solutions: hidden"


def blocks(*pairs):
    """`blocks("question", "Why?", "part {marks=1}", "So.")`, each block on three lines or more."""
    return "".join(f"::: {opening}\n{text}\n:::\n" for opening, text in zip(pairs[::2], pairs[1::2], strict=True))


def article(page):
    page = page.decode() if isinstance(page, bytes) else page
    return words(page[page.index("<article>") : page.index("</article>")].replace("<", " <"))


def both(course):
    site = course.build()
    return article(site["g.html"]), pdf_text(site["g.pdf"])


@pytest.mark.parametrize("writer", [HtmlWriter, MarkdownWriter, QuizHtml, TypstWriter])
def test_every_writer_has_a_method_for_every_node(writer):
    needed = {*KINDS, *(block.look for block in BLOCKS.values())}
    assert [name for name in needed if not callable(getattr(writer, name, None))] == []


def test_every_node_of_a_guide_is_of_a_listed_kind(course, monkeypatch):
    seen, write = set(), HtmlWriter.write
    monkeypatch.setattr(HtmlWriter, "write", lambda self, node: seen.add(node.kind) or write(self, node))
    guide = "---\nlayout: exam\npublished: true\nsolutions: shown\n---\n"
    guide += "**a** *b* ~~c~~ `d` $e$ [f](g.md)[^n]\\\ng\n\n[^n]: h\n\n> i\n\n- j\n\n***\n\n$$k$$\n\n    l\n\n![m](i.png)\n\n"
    guide += "| n |\n|---|\n| 1 |\n\n\\newpage\n"
    guide += blocks("question", "a", "part", "b", "subpart {marks=1}", "c", "choices", "- [x] d\n- [ ] e", "hint", "f")
    course.guide(guide + blocks("answer", "{{ 1 | ask }}")).write("i.png", png()).build()
    assert {*BLOCKS} < seen <= {*KINDS, *BLOCKS}


def test_parts_are_numbered_totalled_and_open_to_reference(course):
    guide = blocks("question Trees", "Stem.", "part {marks=1}", "First.") + "Now suppose.\n"
    guide += blocks("part Depth", "Second.", "subpart {marks=0.5}", "Inner.", "subpart {#deep marks=2}", "Last.")
    guide += blocks("part {optional marks=9}", "Extra.", "question {marks=4}", "See [](#deep).", "part", "Again.")
    for shown in both(course.guide(guide)):
        assert re.sub(r"[ \u2060]", "", shown).endswith(
            "Total:7.5marksQuestion1Trees[3.5marks]Stem.(a)First.[1mark]Nowsuppose.(b)Depth.Second.(i)Inner.[0.5marks]"
            "(ii)Last.[2marks](c)(optional)Extra.[9marks]Question2[4marks]SeeQuestion1(b)(ii).(a)Again."
            + "1/1"
            * shown.endswith("1")
        )


def test_blocks_may_be_written_inside_their_question(course):
    inner = blocks("part", "a", "solution", "first", "part", "b")
    page = course.guide(blocks("question", inner, "solution", "whole")).page()
    assert article(page) == "Question 1 (a) a Solution first (b) b Solution 1 whole"


def test_an_inserted_problem_is_one_question(course):
    guide = blocks("question One", "{{ one_epoch }}", "part", "Mine.", "question", "Two.")
    guide += blocks("part {marks=5}", "{{ one_epoch.questions.trace }}")
    shown = article(course.guide(guide).page())
    count = len(course.tree("one_epoch").find("question"))
    assert re.findall(r"Question \d(?!\()", shown) == ["Question 1", "Question 2"]
    assert f"({'abcdefghij'[count]}) Mine." in shown
    assert re.search(r"Question 2 \[5 marks\] Two\. \(a\) Train it\. .* \[5 marks\]", shown)


def test_the_working_alone_goes_under_the_authors_words(course):
    guide = blocks("question {marks=2}", "My words.", "solution", "{{ one_epoch.solutions.after }} {marks=2}")
    shown = article(course.guide(guide).page())
    assert "Predictions with the final weights" in shown
    assert "After training" not in shown
    assert article(course.guide(guide, HELD).page()) == "Total: 2 marks Question 1 [2 marks] My words."
    assert "did you mean `after`?" in course.guide("{{ one_epoch.solutions.aftr }}").fault()


def test_room_to_write_and_page_breaks(course):
    def pages(guide):
        return [page.extract_text() for page in PdfReader(io.BytesIO(course.guide(guide, HELD).build()["g.pdf"])).pages]

    two = blocks("question", "", "part {space=15cm}", "first", "part {space=15cm}", "second")
    assert ["second" in page for page in pages(two)] == [False, True]
    broken = blocks("question", "", "part", "first") + "\\newpage\n" + blocks("part", "second")
    assert ["second" in page for page in pages(broken)] == [False, True]
    many = blocks("question", "a") * 12
    assert len(pages("---\nlines: 0\n---\n" + many)) == 1 < len(pages(many))


CHOICES = "- [ ] $x^2$\n- [x] right {#it}\n- [ ] wrong"


def test_choices_are_marked_only_with_the_solutions(course):
    guide = blocks("question", "Which?", "choices", CHOICES, "solution", "So [](#it).")
    guide += blocks("question", "All?", "choices", "- [x] p\n- [ ] q\n- [X] r")
    guide += blocks("question", "Each?", "choices {type=true-false}", "- [ ] s\n- [x] t")
    for shown in both(course.guide(guide)):
        assert re.search(
            r"B right C wrong.*Answer: B So B.*all that apply.*Answer: A, C.*Answer: A false, B true", shown
        )
    held = course.guide(guide, HELD).build()
    moved = (
        guide.replace("[x] right {#it}", "[ ] right").replace("[ ] wrong", "[x] wrong {#it}").replace("[ ] s", "[x] s")
    )
    assert course.guide(moved, HELD).build() == held
    assert "B right C wrong" in article(held["g.html"])


@pytest.mark.parametrize("more", ["", HELD])
def test_a_blanks_choices_are_lettered_everywhere_with_their_maths(course, more):
    blank = r'Rule: {{ "$\frac{\theta}{b^{2}}$" | ask(choices=["none", "$\frac{\theta}{b^{2}}$ ", "$\frac{\theta}{b^{2}}$"]) }}'
    site = course.guide(
        blocks("question", "?", "answer", blank.replace('$ "', '$ or so"'), "solution", "So."), more
    ).build()
    assert site["g.html"].count(b"<mfrac>") == 2
    for shown in (article(site["g.html"]), pdf_text(site["g.pdf"])):
        assert re.search(r"A none B .*or so C ", shown)
        assert "$" not in shown
    assert ("(correct)" in pdf_text(site["g.pdf"])) == (not more)


def test_a_choice_from_the_data_stays_text(course):
    data = {"columns": ["x", "y"], "rows": [[0, "$a^2$"], [1, "b"]]}
    page = course.experiment({"kind": "knn", "k": 1, "query": [0]}, data, solutions="hidden").page("e")
    assert "A $a^2$" in article(page)


@pytest.mark.parametrize(
    ("guide", "message"),
    [
        (blocks("part", "a"), "g.md:1: this `::: part` block belongs to no question"),
        (blocks("question", "a") + "## Next\n" + blocks("part", "b"), "g.md:5: this `::: part` block belongs to no"),
        (blocks("question", "a", "subpart", "b"), "g.md:4: this `::: subpart` block belongs to no part"),
        (blocks("hint", "a"), "g.md:1: this `::: hint` block belongs to no question"),
        (blocks("choices", CHOICES), "g.md:1: this `::: choices` block belongs to no question"),
        ("::: question\na\n:::\n::: part\nb\n::: part\nc\n:::", "g.md:4: this part is never closed"),
        (blocks("question", "a", "prat", "b"), "did you mean `part`?"),
        (blocks("question {marks=two}", "a"), "g.md:1: `marks` cannot be `two`"),
        (blocks("question {marks=-1}", "a"), "g.md:1: `marks` cannot be `-1`"),
        (blocks("question {marks=nan}", "a"), "g.md:1: `marks` cannot be `nan`"),
        (blocks("question {marks: 2}", "a"), "g.md:1: `{marks: 2}` cannot follow"),
        (blocks("question {mark=2}", "a"), "did you mean `marks`?"),
        (blocks("question {space=9}", "a"), "a length in mm, cm or in"),
        (blocks("question {space=99cm}", "a"), "would not fit on a page"),
        (blocks("question", "a {marks=2}"), "g.md:2: only a step of a solution"),
        (blocks("question {marks=3}", "a", "part {marks=2}", "b"), "g.md:1: this question has `marks=3`, but its parts"),
        (blocks("question {marks=1}", "a", "part {marks=2}", "b", "part", "c"), "its parts add up to 2"),
        (blocks("question {marks=3}", "a", "solution", "b {marks=2}"), "g.md:5: the steps of this solution add up to 2"),
        ("---\nmarks: 5\n---\n" + blocks("question {marks=3}", "a"), "g.md:2: the paper has `marks: 5`"),
        ("---\nlayout: exam\n---\n" + blocks("question {marks=3}", "a", "question", "b"), "g.md:7: this question has no"),
        ("---\nchoose: 2\n---\n" + blocks("question {optional}", "a"), "g.md:2: `choose` is 2"),
        (blocks("question", "a", "choices", "- [ ] b\n- [ ] c"), "g.md:4: none of these choices is marked as right"),
        (blocks("question", "a", "choices {type=one}", "- [x] b\n- [x] c"), "g.md:4: 2 choices are marked as right"),
        (blocks("question", "a", "choices", "- [x] b"), "g.md:4: there is only one choice"),
        (blocks("question", "a", "choices", "- [x] b\n- c"), "g.md:6: this choice has no box"),
        (blocks("question", "a", "choices", "- [x] b\n- [ ]"), "g.md:6: this choice is empty"),
        (blocks("question", "a", "choices", "- [x] b\n- [ ] b"), "g.md:6: this choice reads the same"),
        (blocks("question", "a", "choices", "- [x] b\n  - [x] c\n- [ ] d"), "g.md:6: this choice is indented"),
        (blocks("question", "a", "choices", "- [x] b\n- [ ] c\n\nBecause."), "g.md:4: `::: choices` holds a list"),
        (blocks("question", "a", "part", "b", "subpart", "{{ one_epoch }}"), "g.md:7: this would need a level below"),
    ],
)  # fmt: skip
def test_bad_input_gets_an_error_at_its_line(course, guide, message):
    assert message in course.guide(guide).fault("build", "--format", "html")


@pytest.mark.parametrize(
    "block",
    [
        ("part", "{{ one_epoch.updates }}"),
        ("part It made {{ one_epoch.updates }}", "a"),
        ("hint", "{{ one_epoch.solutions.after }}"),
        ("hint", "$\\val{one_epoch.updates}$"),
        ("choices", "- [x] {{ one_epoch.updates }}\n- [ ] 9"),
        ("part", "- [x] a\n- [ ] b"),
        ("hint", "<p class=key>a</p>"),
    ],
)
def test_every_new_block_fails_closed(course, block):
    assert re.match(r"g.md:[45]: ", course.guide(blocks("question", "a", *block), HELD).fault("build"))


@pytest.mark.parametrize("seed", range(6))
def test_random_papers_add_up_and_keep_their_secrets(course, seed):
    rng, pairs, total = random.Random(seed), [], 0

    def task(depth):
        nonlocal total
        name = ("question", "part", "subpart")[depth]
        if depth < 2 and rng.random() < 0.6:
            pairs.extend([name, "stem"])
            for _ in range(rng.randint(1, 3)):
                task(depth + 1)
            return
        marks = rng.randint(1, 9) / 2
        total += marks
        after = [("hint", "h"), ("choices", CHOICES), ("solution", f"quokka {{marks={marks}}}")]
        pairs.extend([f"{name} {{marks={marks}}}", "text", *sum(rng.sample(after, rng.randint(1, 3)), ())])

    for _ in range(4):
        task(0)
    assert article(course.guide(blocks(*pairs)).page()).count("quokka") == pairs.count("solution")
    held = course.guide(blocks(*pairs), HELD).build("--format", "html")
    assert f"Total: {total:g} marks" in article(held["g.html"])
    public = held["g.html"] + held["assets/search-index.js"]
    assert not re.search(rb"quokka|data-key|Answer:", public)


def test_each_student_gets_the_choices_in_an_order_of_their_own(course):
    options = "- [ ] ant\n- [x] bee {#it}\n- [ ] cow\n- [ ] doe\n- [ ] None of the above"
    guide = blocks("question {#one}", "First?", "choices", options, "solution", "So [](#it).")
    guide += blocks("question", "Second?", "choices", options, "question", "Third?", "choices {shuffle=false}", options)
    course.guide(guide).ok("sheets", "g", "--count", 6)
    folder = course.root / "sheets/g"
    rows = list(csv.DictReader(io.StringIO((folder / "key.csv").read_text("utf-8-sig"))))
    sheets = [pdf_text(path.read_bytes()) for path in sorted(folder.glob("students/*.pdf"))]
    solved = [pdf_text(path.read_bytes()) for path in sorted(folder.glob("solutions/*.pdf"))]
    for row, sheet, solution in zip(rows, sheets, solved, strict=True):
        assert re.findall(r"([A-E]) bee", sheet) == [row["one.choice"], row["2.choice"], "B"]
        assert sheet.count("E None of the above") == 3
        assert "Answer" not in sheet
        assert f"Answer: {row['one.choice']} So {row['one.choice']}." in solution
    assert len({row["one.choice"] for row in rows}) > 1
    assert any(row["one.choice"] != row["2.choice"] for row in rows)
    lost = min(folder.glob("students/*.pdf"))
    lost.unlink()
    course.guide(guide, "seed: 5").ok("sheets", "g", "--count", 6)
    assert pdf_text(lost.read_bytes()) == sheets[0]


def test_a_quiz_asks_the_blanks_in_a_kinds_parts(course):
    template = blocks("question {#q}", "Stem.", "part {marks=2}", "Ask.", "hint", "Think.")
    template += blocks("answer", r'Rule: {{ "$x^2$" | ask("rule", choices=["$x^2$", "$\\theta$"]) }}')
    template += blocks("solution", "Quokka. {marks=2}", "part", "Pick.", "choices", CHOICES)
    course.guide("").write("templates/kinds/perceptron.md", template).ok("export", "moodle", "--count", 1)
    [question] = ElementTree.parse(next(course.root.glob("banks/*.xml"))).iterfind("question[@type='multichoice']")
    asked = words(question.findtext("questiontext/text"))
    assert all(text in asked for text in ("(a) Ask.", "Think.", "right"))
    assert not re.search("Quokka|Answer|marks", asked)
    assert "Quokka." in question.findtext("generalfeedback/text")
    grades = {
        words(answer.findtext("text")).partition("\\")[0]: answer.get("fraction")
        for answer in question.iterfind("answer")
    }
    assert grades == {"x2": "100", "θ": "0"}


def test_a_choice_of_several_paragraphs_can_be_named(course):
    guide = blocks("question", "Q", "choices", "- [ ] a\n- [x] b\n  $$x$$\n  c {#it}", "solution", "So [](#it).")
    shown = words(course.guide(guide).page())
    assert "So B." in shown and "{#it}" not in shown


def test_totals_that_leave_something_out(course):
    guide = blocks("question {marks=2}", "Q", "part {marks=2}", "A", "part", "B")
    assert "no marks are left for this part" in course.guide(guide).fault()
    assert "g.md:2: the paper has `marks: 5`, but no questions" in course.guide("---\nmarks: 5\n---\n1. Why?").fault()


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("a)", "a)A.b)B.(i)SeeQuestion1(b)(i)."),
        ("(i)", "(i)A.(ii)B.(a)SeeQuestion1(ii)(a)."),
        ("1.", "1.A.2.B.(i)SeeQuestion1(2)(i)."),
        ("1.1", "1.1A.1.2B.(i)SeeQuestion1.2(i)."),
    ],
)
def test_parts_can_be_numbered_otherwise(course, style, expected):
    guide = blocks("question", "Q", "part", "A.", "part", "B.", "subpart {#s}", "See [](#s).")
    assert expected in words(course.guide(f"---\nparts: {style}\n---\n{guide}").page()).replace(" ", "")


def test_marks_given_twice_are_refused(course):
    assert "g.md:1: `marks` is given twice" in course.guide(blocks("question {marks=1 marks=2}", "Q")).fault()
