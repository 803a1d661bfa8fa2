"""The site as a student uses it: the sidebar, the home page, search, links to a place, phones and paper."""

import re
from urllib.parse import urlparse

import pytest
from engines import ENGINES, OFFLINE_CHROMIUM, open_tab
from harness import TOY, Course, contents, pdf_text, tool, words
from playwright.sync_api import expect, sync_playwright

from mlreport.writers.html import site as site_writer

GUIDES = """guides:
  - index.md
  - {file: one.md, group: Week 1, date: 2020-01-06, solutions: 2020-01-10 17:00}
  - {file: two.md, group: Week 2, date: 2999-01-13, solutions: 2999-01-17}
  - {file: later.md, group: Week 3, published: 2999-02-01}
"""
FILLER = "A paragraph that takes up some room on the page.\n\n" * 30
ONE = f"""# First steps

## The learning rate

A curve in the road; learning to drive, learning to park, and more learning on a curve.

## Methods

The perceptron, nearest neighbours, $k$-means, the Gini impurity and regularisation with $\\lambda$. Plot a learning curve.

```python
print("a < b")
```

{FILLER}
::: question Marsupials
Name one.
:::
::: solution
{FILLER}
The quokka.

| {" | ".join(f"measurement{n}" for n in range(9))} |
{"|--:" * 9}|
| {" | ".join(f"1900{n}.4" for n in range(9))} |

Table: Weights {{#weights}}
:::

{FILLER}
See [](two.md).
"""
TWO = "# Second steps\n\nSee [](one.md#weights).\n\n::: question\nName another.\n:::\n::: solution\nThe wombat.\n:::\n"


def written(course):
    course.write("config.yaml", TOY + GUIDES).write("one.md", ONE).write("two.md", TWO)
    course.write("later.md", "# Bandicoots\n\nText.")
    return course.write("index.md", "# Welcome\n\nOffice hours are on *Mondays*. Start with [](one.md).")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = written(Course(tmp_path_factory.mktemp("site")))
    course.build()
    return course.site


def test_the_home_page_has_the_lecturers_text_over_the_schedule(site):
    home = words((site / "index.html").read_text())
    assert "Welcome Office hours are on Mondays. Start with First steps." in home
    assert "Week 1 6 January 2020 First steps Solutions released 10 January 2020, 17:00 UTC PDF with solutions" in home
    assert "Week 2 13 January 2999 Second steps Solutions from 17 January 2999 Question sheet (PDF)" in home
    assert not (site / "index.pdf").exists()


def test_nothing_held_or_unpublished_is_in_the_site(site):
    for name, content in contents(site).items():
        assert not re.search(rb"wombat|Bandicoots|Week 3|later\.html", content), name


def test_a_link_into_another_guide_names_it(site):
    assert "See Table 1 in “First steps”." in words((site / "two.html").read_text())


def test_the_staff_edition_says_what_is_held_until_when(course):
    written(course).ok("build", "--staff", "--format", "html")
    pages = {
        name: words((course.root / f"site-staff/{name}.html").read_text()) for name in ("index", "one", "two", "later")
    }
    assert all("held back from students until 17 January 2999" in pages[name] for name in ("index", "two"))
    assert all("see nothing of this until 1 February 2999" in pages[name] for name in ("index", "later"))
    assert "held back" not in pages["one"]


def test_an_edit_rewrites_other_pages_only_if_it_changes_a_title(course, monkeypatch):
    written(course).page("one")
    rendered, render = [], site_writer.render

    def noting(*arguments, **values):
        rendered.append(values["guide"]["name"])
        return render(*arguments, **values)

    monkeypatch.setattr(site_writer, "render", noting)
    course.write("two.md", TWO + "\n## A new section\n").page("one")
    assert rendered == ["two"]
    assert "Next steps" in course.write("two.md", TWO.replace("Second", "Next")).page("index")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_hit_leads_into_a_folded_solution_in_every_engine(site, engine):
    first_hit = """new Promise((done) => setInterval(() => {
        const link = document.querySelector(".found a");
        if (link) done(link.getAttribute("href"));
    }, 50))"""
    comes_into_view = """new Promise((done) => {
        setTimeout(() => done(false), 10000);
        setInterval(() => {
            const top = document.querySelector("article mark").getBoundingClientRect().top;
            if (0 < top && top < innerHeight) done(true);
        }, 50);
    })"""
    with open_tab(engine) as tab:
        tab.open(site / "index.html", "?q=quoka")
        tab.open(site / "one.html", tab.evaluate(first_hit).removeprefix("one.html"))
        assert tab.evaluate("document.querySelector('details[open] mark').textContent") == "quokka"
        assert tab.evaluate(comes_into_view)


class TestInChromium:
    @pytest.fixture(scope="class")
    def browser(self):
        path = tool("chromium", "chromium-browser", "google-chrome")
        with sync_playwright() as playwright:
            yield playwright.chromium.launch(executable_path=path, args=OFFLINE_CHROMIUM)

    @pytest.fixture
    def page(self, browser):
        page, errors = browser.new_page(permissions=["clipboard-read", "clipboard-write"]), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        page.close()
        assert not errors

    def test_search_forgives(self, page, site):
        page.goto((site / "index.html").as_uri())
        for query in ["percepton", "neighbor", "kmeans", "lambda", "gini?", "regularization", '"learning curve"']:
            page.get_by_role("searchbox").fill("")
            expect(page.locator(".found a")).to_have_count(0)
            page.get_by_role("searchbox").fill(query)
            expect(page.locator(".found a").first).to_have_text("Methods")
        assert page.url.endswith("?q=%22learning+curve%22")
        page.locator(".found a").first.click()
        expect(page.locator("article mark")).to_have_text(["learning", "curve"])
        page.go_back()
        expect(page.locator(".found a").first).to_have_text("Methods")

    def test_a_guide_offers_hits_to_the_keyboard(self, page, site):
        page.goto((site / "two.html").as_uri())
        page.get_by_role("searchbox").fill("office")
        expect(page.locator(".found a")).to_have_text(["Welcome"])
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator("article mark")).to_have_text("Office")

    def test_a_link_opens_its_solution_and_back_and_reload_keep_the_view(self, page, site):
        page.goto((site / "two.html").as_uri())
        page.get_by_role("link", name="Table 1").click()
        expect(page.locator("#weights")).to_be_in_viewport()
        page.goto((site / "one.html").as_uri())
        expect(page.locator(".solution[open]")).to_have_count(1)  # the browser keeps what was unfolded
        page.evaluate("localStorage.clear()")
        link = page.locator("article").get_by_role("link", name="Second steps")
        link.scroll_into_view_if_needed()
        place = page.evaluate("scrollY")
        page.reload()
        expect(link).to_be_in_viewport()
        link.click()
        page.go_back()
        expect(page.locator(".solution[open]")).to_have_count(1)
        assert page.evaluate("scrollY") == pytest.approx(place, abs=2)

    def test_headings_have_links_and_code_is_copied(self, page, site):
        page.goto((site / "one.html").as_uri())
        page.get_by_role("button", name="Copy").click()
        expect(page.get_by_role("button", name="Copied")).to_be_attached()
        assert page.evaluate("navigator.clipboard.readText()") == 'print("a < b")'
        page.locator(".question .permalink").click()
        assert page.url.endswith("#question-1")
        expect(page.locator(".contents [aria-current]")).to_contain_text("Marsupials")

    @pytest.mark.parametrize("width", [360, 1280])
    def test_the_sidebar_needs_no_javascript(self, browser, site, width):
        page = browser.new_page(java_script_enabled=False, viewport={"width": width, "height": 700})
        page.goto((site / "two.html").as_uri())
        if width == 360:
            page.get_by_role("button", name="Course contents").click()
        sidebar = page.get_by_role("navigation", name="Course contents")
        expect(sidebar.get_by_role("link")).to_have_text(["Home", "First steps", "Second steps"])
        expect(sidebar.locator("[aria-current=page]")).to_have_text("Second steps")
        expect(sidebar).to_be_in_viewport()
        page.close()

    def test_a_table_too_wide_for_a_phone_says_so(self, page, site):
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto((site / "one.html").as_uri())
        page.get_by_text("Solution 1").click()
        expect(page.locator("#weights .scrolls")).to_have_attribute("data-scroll", "Scroll sideways →")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def test_a_folded_guide_prints_whole(self, page, site):
        page.goto((site / "one.html").as_uri())
        printed = pdf_text(page.pdf(format="A4", prefer_css_page_size=True))
        assert "The quokka." in printed and "19008.4" in printed and "Home" not in printed
        expect(page.locator(".solution[open]")).to_have_count(0)

    def test_a_first_page_costs_under_400_kb_with_its_figures_aside(self, browser, example_site):
        for path in example_site.glob("*.html"):
            page, fetched = browser.new_page(), set()
            page.on("request", lambda request, fetched=fetched: fetched.add(urlparse(request.url).path))
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
            page.evaluate("document.body.offsetHeight && document.fonts.ready.then(() => null)")
            assets = [name.rpartition("/")[2] for name in fetched if "/assets/" in name]
            sizes = [(example_site / "assets" / name).stat().st_size for name in assets]
            assert path.stat().st_size + sum(sizes) < 400_000, (path.name, assets)
            page.close()
