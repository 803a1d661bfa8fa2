"""`mlreport serve`, as an author with a browser sees it."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing

import pytest
from harness import TOY, tool
from playwright.sync_api import expect, sync_playwright

from mlreport.base.templates import BUILT_IN

WAIT = {"timeout": 60_000}
PROSE = "Some prose.\n\n" * 30
QUESTION = "::: question\nWhy {0}?\n:::\n::: solution\nBecause {0}.\n\n" + PROSE + ":::\n\n"
KIND = """
import os, sqlite3, time
from mlreport.kinds import KindOptions as Options
def solve(options, context):
    %s
    return {"value": value}
"""


@pytest.fixture(scope="module")
def browser():
    path = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def serve(browser, course, tmp_path):
    """Starts the server, and opens one of its pages. When it is stopped, it must leave nothing behind."""
    (temporary := tmp_path / "temporary").mkdir()
    page, servers, errors = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))

    def start(name="g.html"):
        call = [sys.executable, "-m", "mlreport", "serve", "--port", "0"]
        environment = os.environ | {"TMPDIR": str(temporary), "MLREPORT_DEBUG": ""}
        servers.append(subprocess.Popen(call, cwd=course.root, stdout=subprocess.PIPE, text=True, env=environment))
        address = next(found[0] for line in servers[0].stdout if (found := re.search(r"http://\S+/", line)))
        page.goto(address + name)
        return page

    yield start
    page.close()
    servers[0].terminate()
    servers[0].communicate()
    assert (servers[0].returncode, errors, list(temporary.iterdir())) == (0, [], [])


def fetch(page, name):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(page.url.rpartition("/")[0] + "/" + name).read()


def shows(page, text):
    expect(page.locator("article")).to_contain_text(text, **WAIT)
    expect(page.get_by_role("alert")).to_have_count(0, **WAIT)


def complains(page, text):
    expect(page.get_by_role("alert")).to_contain_text(text, **WAIT)


def view(page):
    page.wait_for_load_state()
    opened = page.locator("article details[open]").all_text_contents()
    return page.evaluate("scrollY"), [re.search(r"Because (\w+)", text)[1] for text in opened]


def own_kind(course, line):
    course.write("config.yaml", "title: T\nexperiments: {e: {kind: own}}")
    return course.write("templates/kinds/own.md", "It is {{ r.value }}.").write("kinds/own.py", KIND % line)


def test_the_view_is_the_same_after_every_save(serve, course):
    guide = "# G\n\n## Start {#start}\n\n" + "".join(map(QUESTION.format, "abc"))
    course.write("config.yaml", TOY + "guides: [{file: g.md, folded: true}]").write("g.md", guide)
    page = serve("g.html#start")
    page.locator("article summary").nth(1).click()
    page.evaluate("scrollTo(0, 700)")
    assert view(page) == (700, ["b"])
    course.write("g.md", guide := guide.replace("Because b.", "Because b, you see."))
    shows(page, "you see")
    assert view(page) == (700, ["b"])
    course.write("g.md", guide + "$\\nosuch$")
    complains(page, "nosuch")
    course.write("g.md", guide := guide.replace("::: question", QUESTION.format("new") + "::: question", 1))
    shows(page, "Why new?")
    assert view(page) == (700, ["b"])
    with open(course.root / "g.md", "w") as file:  # a save in place
        time.sleep(0.1)
        file.write(guide + "The end.")
    shows(page, "The end.")
    assert view(page) == (700, ["b"])


def test_a_pdfs_fault_is_shown_at_its_file_and_recovered_from(serve, course):
    course.guide("Fine.")
    page = serve()
    course.write("g.md", "Fine.\n\nNo font has \U00013000\U0001e900\U00016fe4.")
    complains(page, "g.md:3: no font has")
    course.write("g.md", "Mended.")
    shows(page, "Mended.")
    handout = (BUILT_IN / "pdf/handout.typ").read_text()
    course.write("templates/pdf/handout.typ", "\n#nosuch()\n" + handout)
    complains(page, "templates/pdf/handout.typ:2:")
    assert b"nosuch" in fetch(page, "g.pdf")
    course.write("templates/pdf/handout.typ", handout)
    shows(page, "Mended.")
    assert fetch(page, "g.pdf").startswith(b"%PDF")


def test_slow_work_is_shown_and_the_newer_save_wins(serve, course):
    own_kind(course, "value = 1")
    page = serve("e.html")
    course.write("kinds/own.py", KIND % "time.sleep(3600)")
    expect(page.get_by_text("Building…")).to_be_visible(**WAIT)
    course.write("kinds/own.py", KIND % "value = 2")
    shows(page, "It is 2.")
    expect(page.get_by_text("Building…")).to_have_count(0)


def test_it_follows_what_own_code_reads_by_any_means(serve, course, tmp_path):
    def set_in_database(value):
        with closing(sqlite3.connect(course.root / "v.db")) as database:
            database.execute(f"PRAGMA user_version = {value}")

    set_in_database(1)
    (outside := tmp_path / "tens.txt").write_text("10")
    read = "[[value]] = sqlite3.connect('v.db').execute('PRAGMA user_version')"
    own_kind(course, f"{read}; value += int(open({str(outside)!r}).read()); open('log', 'a').write('ran ')")
    page = serve("e.html")
    set_in_database(2)
    shows(page, "It is 12.")
    outside.write_text("20")
    shows(page, "It is 22.")
    assert (course.root / "log").read_text().count("ran") == 3


def test_it_survives_a_crash_and_the_loss_of_its_cache(serve, course):
    own_kind(course, "value = 1")
    page = serve("e.html")
    course.write("kinds/own.py", KIND % "os._exit(1)")
    complains(page, "crashed")
    course.write("kinds/own.py", KIND % "raise KeyboardInterrupt")
    complains(page, "KeyboardInterrupt")
    shutil.rmtree(course.root / ".mlreport")
    course.write("kinds/own.py", KIND % "value = 2")
    shows(page, "It is 2.")
    assert fetch(page, "e.pdf").startswith(b"%PDF")


def test_it_survives_an_odd_image_and_a_renamed_guide_leads_to_the_index(serve, course):
    course.guide("Text.").write("i.svg", '<?xml version="1.0" encoding="ansi"?><svg')
    page = serve()
    course.write("g.md", "![An image](i.svg)")
    complains(page, "g.md:1: `i.svg` cannot be read")
    course.write("h.md", "# Renamed").write("config.yaml", TOY + "guides: [h.md]")
    page.get_by_role("link", name="Go to the index").click(**WAIT)
    expect(page.get_by_role("link", name="Renamed").first).to_be_visible()
