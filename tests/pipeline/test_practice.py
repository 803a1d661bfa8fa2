import csv
import re
from xml.etree import ElementTree

import pytest
from harness import TOY, words

# It has six versions, and its answer tells which one it is.
SQUARE = {
    "kind": "calculation",
    "given": {"x": 2},
    "steps": {"y": "x^2"},
    "versions": {"vary": {"x": [3, 4, 5, 6, 7, 8]}},
}


def with_practice(course, count, **entry):
    course.experiment(SQUARE, guides=[{"file": "g.md", "practice": count} | entry])
    return course.write("g.md", "# Squares\n\nThe side is {{ e.given.x }} cubits.\n\n{{ e }}")


def sides(site):
    pages = [site[name] for name in sorted(site) if "-practice-" in name]
    return [int(re.search(r"The side is (\d+)", words(page))[1]) for page in pages]


def test_versions_differ_and_are_linked_in_a_chain_outside_the_sidebar_and_search(course):
    site = with_practice(course, 3).build()
    assert len({2, *sides(site)}) == 4
    pages = [site[f"g{end}.html"].decode() for end in ("", "-practice-1", "-practice-2", "-practice-3")]
    for number, page in enumerate(pages, 1):
        assert set(re.findall(r'href="(g-practice[^"]*)">(.*?)<', page)) == (
            {(f"g-practice-{number}.html", "Try another")} if number < 4 else set()
        )
    assert "Practice version 3 of 3" in pages[3]
    assert '<a href="g.html">Back to the original' in pages[3]
    assert "g.pdf" not in pages[3]
    assert b"practice" not in site["index.html"] + site["assets/search-index.js"]
    assert [name for name in site if name.endswith(".pdf")] == ["g.pdf"]


def test_a_problem_with_few_versions_gives_those(course):
    assert sorted(sides(with_practice(course, 9).build("--format", "html"))) == [3, 4, 5, 6, 7, 8]


def test_they_come_with_the_solutions(course):
    with_practice(course, 2, solutions="2990-01-01")
    assert not sides(course.build("--format", "html"))
    course.ok("build", "--format", "html", "--staff", "-o", course.root / "staff")
    assert (course.root / "staff/g-practice-2.html").exists()


def test_no_sheet_or_bank_has_a_practice_version(course):
    squares = {side**2 for side in sides(with_practice(course, 4).build("--format", "html"))}
    left = {9, 16, 25, 36, 49, 64} - squares
    course.ok("sheets", "g", "--count", 5)
    rows = csv.DictReader((course.root / "sheets/g/key.csv").read_text("utf-8-sig").splitlines())
    assert {int(row["e.y.value"]) for row in rows} <= left
    for source in ("e", "g"):
        course.ok("export", "moodle", source, "--count", 6, "-o", course.root / "bank.xml")
        assert {int(one.findtext("text")) for one in ElementTree.parse(course.root / "bank.xml").iter("answer")} == left


def test_a_version_has_its_own_slips_frames_and_links(course):
    course.write("config.yaml", TOY + "guides: [g.md, h.md]").write("h.md", "# Other")
    site = course.write("g.md", "---\npractice: 1\n---\nSee [](h.md).\n\n{{ one_epoch }}").build("--format", "html")
    page = site["g-practice-1.html"].decode()
    assert all(part in page for part in ("That is the", "data-frames", '<a href="h.html">Other</a>.'))
    assert set(re.findall(r"figures/\w+\.svg", page)) <= site.keys()


@pytest.mark.parametrize("held", ["", "solutions: hidden\n"])
def test_a_guide_in_which_nothing_varies(course, held):
    fault = course.guide(f"---\ntitle: Prose\npractice: 2\n{held}---\nOnly words.").fault()
    assert fault.startswith("g.md:3: nothing in this guide can vary for `practice`")


def test_a_guide_named_like_a_version(course):
    course.experiment(SQUARE, guides=[{"file": "g.md", "practice": 1}, "g-practice-1.md"])
    assert "already has a page" in course.write("g.md", "{{ e }}").write("g-practice-1.md", "Words.").fault()
