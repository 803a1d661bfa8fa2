import re
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from harness import TOY, Course, png, tool
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
GUIDE = """
# Prose

#### A skipped level, and a note[^n]

::: question
How many updates?
:::
::: answer
Updates: {{ one_epoch.updates | ask }}
:::
::: solution
A marsupial: the quokka. $a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z$.
:::

$$a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z+a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z$$

```python
def f(x): return "a very long line of code that cannot fit on the screen of a phone", 1  # comment
```

| | wide | wide | wide | wide | wide | wide | wide | wide | wide |
|---|---|---|---|---|---|---|---|---|---|
| a | 1 |

![A blue box](i.png)

https://example.org/an/address/that/is/much/too/long/for/one/line/on/the/screen/of/a/phone

[^n]: The note.
"""


@pytest.fixture(scope="module")
def browser():
    path = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("courses") / "ml")
    guides = "guides: [{file: prose.md, reveals: one_epoch}, {file: open.md, reveals: one_epoch, solutions: 2020-01-01, group: Week 1}, {file: held.md, solutions: 2999-01-01}]"
    course.write("config.yaml", TOY + guides).write("prose.md", GUIDE).write("i.png", png())
    course.write("open.md", "# Open\n\n{{ one_epoch }}").write("held.md", "# Held\n\n{{ one_epoch }}").build("--book")
    return course.site


def violations(page):
    if not AXE.exists():
        pytest.skip(f"axe-core is not installed: npm install --prefix {sys.prefix} axe-core")
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run()")["violations"]
    sideways = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(one["id"], one["nodes"][0]["html"]) for one in found] + ["the page scrolls sideways"] * sideways


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1400)])
@pytest.mark.parametrize("name", ["index.html?q=weights", "prose.html", "open.html", "held.html"])
def test_axe_finds_nothing(page, site, name, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{site.as_uri()}/{name}")
    assert violations(page) == []


def test_every_page_of_the_example_course_suits_a_phone(page, example_site):
    page.set_viewport_size({"width": 360, "height": 800})
    for path in sorted(example_site.glob("*.html")):
        page.goto(path.as_uri())
        assert violations(page) == [], path.name


@pytest.fixture(params=["from disk", "under a sub-path"])
def address(request, site):
    if request.param == "from disk":
        yield site.as_uri()
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parents[1])) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/ml/site"
        server.shutdown()


def test_search(page, address):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{address}/open.html")
    page.get_by_role("searchbox").fill("QUOKKA marsup")
    page.keyboard.press("Enter")
    page.locator(".found a").click()
    expect(page).to_have_url(f"{address}/prose.html?mark=quokka+marsupial&in=question-1")
    assert page.evaluate("document.fonts.ready.then((fonts) => [...fonts][0].status)") == "loaded"
    assert all(url.startswith(address) for url in fetched)
    page.goto(f"{address}/index.html?q=wombat")
    expect(page.get_by_role("status")).to_have_text("Nothing was found.")


def test_solutions_fold_by_keyboard_without_javascript(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto((site / "open.html").as_uri())
    solution = page.locator(".solution p").first
    expect(solution).to_be_hidden()
    page.get_by_text("Solution 1").press("Enter")
    expect(solution).to_be_visible()
    page.close()


def test_all_solutions_fold_at_once(page, site):
    page.goto((site / "open.html").as_uri())
    page.get_by_role("button", name="Show solutions").press("Enter")
    expect(page.locator(".solution[open]")).to_have_count(6)


def test_a_trace_checks_itself_cell_by_cell(page, site):
    page.goto((site / "open.html").as_uri())
    form = page.locator(".check form").nth(2)
    form.locator("input").first.focus()
    for typed in ["1/5", "1", "0", "−0.4", ".1", "0,1", "1", "0", "-0.5", "0.1", "-0.4"]:
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    marks = form.locator("input").evaluate_all("(fields) => fields.map((field) => field.ariaInvalid)")
    assert marks[:12] == ["false"] * 8 + ["true", "false", "false", None]
    expect(form.get_by_role("status")).to_contain_text("The first slip is at: θ₁, Step 2.")
    expect(form.get_by_role("img", name="right, given your earlier slip")).to_have_count(1)
    assert violations(page) == []


def test_help_comes_in_steps(page, site):
    page.goto((site / "open.html").as_uri())
    form = page.locator(".check form").nth(2)
    form.get_by_label("θ₀, Step 1").press("?")
    expect(form.locator(".help")).to_contain_text("←")
    expect(form.locator(".help")).not_to_contain_text("0.2")
    form.get_by_role("button", name="Show the numbers").press("Enter")
    expect(form.locator(".help p").last).to_have_text("0.2 + 0.2 × (0 − 1) × 1")
    form.get_by_role("button", name="Show the value").press("Enter")
    expect(form.locator(".help p").last).to_have_text("0")
    expect(form.get_by_label("θ₀, Step 1")).to_have_value("")
    assert violations(page) == []


def test_a_slip_off_a_phones_screen_is_scrolled_to(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((site / "open.html").as_uri())
    form = page.locator(".check form").nth(2)
    form.get_by_label("θ₂, Step 1").fill("7")
    form.get_by_label("s, Step 1").fill("0.2")
    expect(form.get_by_label("θ₂, Step 1")).not_to_be_in_viewport(ratio=0.5)
    page.keyboard.press("Enter")
    expect(form.get_by_label("θ₂, Step 1")).to_be_in_viewport(ratio=1)


def test_work_is_kept_until_it_is_cleared_or_the_problem_changes(page, course):
    def rebuild(prose, rate):
        course.guide(f"# Sheet\n\n{prose}\n\n{{{{ one_epoch }}}}")
        course.write("config.yaml", course.config.read_text().replace("learning_rate: 0.2", f"learning_rate: {rate}"))
        course.build("--format", "html")
        page.goto("about:blank")
        page.goto((course.site / "g.html").as_uri())

    rebuild("First.", 0.2)
    form = page.locator(".check form").nth(1)
    expect(page.locator(".solution[open]")).to_have_count(0)
    form.locator("input").fill("1/3")
    page.keyboard.press("Enter")
    page.get_by_text("Solution 2").click()
    page.wait_for_function("Object.values(localStorage).some((work) => /open.*true/.test(work))")
    rebuild("Reworded.", 0.2)
    expect(form.locator("input")).to_have_value("1/3")
    expect(form.get_by_role("status")).to_have_text("All right.")
    expect(page.locator(".solution[open]")).to_have_count(1)
    form.locator("input").fill("1/4")
    expect(form.locator("[role=status]")).to_be_empty()
    form.get_by_role("button", name="Clear").click()
    page.reload()
    expect(form.locator("input")).to_have_value("")
    form.locator("input").fill("1/3")
    rebuild("Reworded.", 0.5)
    expect(form.locator("input")).to_have_value("")


def test_k_means_is_complete_once_it_has_converged(page, course):
    dataset = {"columns": ["a"], "rows": [[1], [2], [8], [9]]}
    course.experiment({"kind": "kmeans", "centres": [1, 9]}, dataset).build("--format", "html")
    page.goto((course.site / "e.html").as_uri())
    form = page.locator(".check form").nth(2)
    for place, typed in {0: "1.5", 1: "8.5", 2: "1.5", 3: "8.5", -2: "2", -1: "2"}.items():
        form.locator("input").nth(place).fill(typed)
    page.keyboard.press("Enter")
    expect(form.get_by_role("status")).to_have_text("All right.")


def test_how_an_answer_may_be_typed(page, site):
    page.goto((site / "open.html").as_uri())
    form = page.locator(".check form").nth(1)  # the answer is 1/3
    verdicts = {
        "All right": ["1/3", "2/6", "0.33", "0.3333", "33%", "33.3 %"],
        "keep more digits": ["0.3", "0.34"],
        "first slip": ["0.4", "0", "-1/3"],
        "Type a number": ["third", "1/0"],
    }
    for verdict, answers in verdicts.items():
        for typed in answers:
            form.locator("input").fill(typed)
            page.keyboard.press("Enter")
            assert verdict in form.get_by_role("status").inner_text(), typed


def test_serve_reloads_shows_a_fault_and_recovers(page, course):
    course.guide("# Live\n\nFirst.")
    call = [sys.executable, "-m", "mlreport", "serve", "--port", "0"]
    with subprocess.Popen(call, cwd=course.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(
                found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+/", line))
            )
            page.goto(address + "g.html")
            article = page.locator("article")
            course.write("g.md", "# Live\n\nSecond.")
            expect(article).to_have_text("Second.", timeout=30_000)
            course.write("g.md", "# Live\n\n![Box](later.png)")
            expect(page.get_by_role("alert")).to_contain_text("g.md:3: there is no file `later.png`", timeout=30_000)
            course.write("later.png", png())
            expect(article.get_by_role("img")).to_be_visible(timeout=30_000)
            expect(page.get_by_role("alert")).to_have_count(0)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(address + "g.pdf").read().startswith(b"%PDF")
            for request in (
                address + "../config.yaml",
                urllib.request.Request(address, headers={"Host": "example.org"}),
            ):
                with pytest.raises(urllib.error.HTTPError):
                    direct.open(request)
        finally:
            server.terminate()
    assert not course.site.exists()


WRONG = "Not right. Try again."
CHOICES = """
::: question Pick {marks=3}
:::
::: part
One?
:::
::: choices
- [ ] $x^2$
- [x] bee
:::
::: hint
Think.
:::
::: part
All?
:::
::: choices
- [x] cow
- [ ] doe
- [x] elk
:::
::: part
Each?
:::
::: choices {type=true-false}
- [ ] Fox.
- [x] Gnu.
:::
::: answer
Separable: {{ one_epoch.separable | ask }}
:::
"""


def test_choices_check_themselves(page, course):
    course.guide(CHOICES).page()
    page.goto((course.site / "g.html").as_uri())
    expect(page.get_by_text("Answer: B")).to_be_hidden()
    assert violations(page) == []

    def verdict(form, *ticks):
        for tick in ticks:
            form.locator("input").nth(tick).click()
        form.get_by_role("button", name="Check").click()
        return form.get_by_role("status").inner_text()

    one, several, each, blank = page.locator("article form").all()
    assert [verdict(one), verdict(one, 0), verdict(one, 1)] == ["Fill in an answer first.", WRONG, "All right."]
    assert [verdict(several, 0), verdict(several, 2), verdict(several, 1)] == [WRONG, "All right.", WRONG]
    assert [verdict(each, 1, 3), verdict(each, 2)] == ["The first slip is at: B.", "All right."]
    assert verdict(blank, 0) == "All right."
    course.guide("---\nlayout: exam\npublished: true\n---\n" + CHOICES).page()
    page.set_viewport_size({"width": 360, "height": 800})
    page.reload()
    assert page.locator("article input").count() == 0
    assert violations(page) == []
