import io
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from engines import PAINTED, open_tab
from harness import Course, tool
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from slipped import CONFIG

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
LISTED = CONFIG["experiments"]
EXPERIMENTS = {
    "unit": LISTED["unit"],
    "batch": LISTED["unit"] | {"update": "batch", "epochs": 2},
    "descent": LISTED["descent"] | {"epochs": 50, "learning_rate": 0.02},
    "means": LISTED["means"],
    "world": LISTED["world"],
    "boost": LISTED["boost"],
    "degree": {"kind": "validation_curve", "dataset": "wave", "model": "linear", "vary": {"degree": [0, 3, 9]}},
}
GREEN = (0, 158, 115)  # of the marks that are only in descent's frames


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    datasets = {one["dataset"]: CONFIG["datasets"][one["dataset"]] for one in EXPERIMENTS.values() if "dataset" in one}
    config = {"title": "Frames", "datasets": datasets, "experiments": EXPERIMENTS}
    course = Course(tmp_path_factory.mktemp("frames")).write("config.yaml", yaml.safe_dump(config, sort_keys=False))
    course.build()
    return course


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=tool("chromium", "chromium-browser", "google-chrome"))


@pytest.fixture
def stepping(browser, course):
    """Opens a page on a phone, and starts to step through its figure by keyboard."""
    page, errors = browser.new_page(viewport={"width": 360, "height": 800}), []
    page.on("pageerror", lambda error: errors.append(error))

    def start(name):
        page.goto(f"{course.site.as_uri()}/{name}.html")
        page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        page.get_by_role("button", name="Step through").press("Enter")
        return page

    yield start
    page.close()
    assert not errors


def has_green(picture):
    image = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    return GREEN in {colour for _, colour in image.convert("RGB").getcolors(2**24)}


@pytest.mark.parametrize(
    ("name", "label", "line"),
    [
        ("unit", "2 of 3: after step 1, for example 1", "1"),
        ("batch", "2 of 3: after step 3, for examples 1 and 3", "3"),
        ("descent", "2 of 7: after epoch 1", "1"),
        ("means", "2 of 3: iteration 2", "2"),
        ("world", "2 of 2: iteration 2", "2"),
        ("boost", "2 of 2: round 2", "Round 2"),
        ("degree", "2 of 3: degree = 3: best", "3"),
    ],
)
def test_an_arrow_key_moves_the_frame_and_the_line(stepping, name, label, line):
    page = stepping(name)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".player output")).to_have_text(label)
    expect(page.locator("figure.table .current").first).to_have_text(line)
    expect(page.locator(".player .current").first).to_have_text(line)
    expect(page.locator(".stage > div:visible")).to_have_count(1)
    page.get_by_role("button", name="Show the whole figure").click()
    expect(page.locator("[data-frames]")).to_be_visible()
    expect(page.locator("figure.table .current")).to_have_count(0)


def test_each_frame_of_one_image_looks_different_and_playing_ends_at_the_last(stepping):
    page, looks = stepping("unit"), set()
    for _ in range(3):
        looks.add(page.locator(".stage").screenshot())
        page.keyboard.press("ArrowRight")
    assert len(looks) == 3
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".player output")).to_have_text("1 of 3: at the start")
    page.clock.run_for(10_000)
    expect(page.locator(".player output")).to_contain_text("3 of 3")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_frames_marks_are_not_in_the_panels_or_the_pdf(stepping, course, tmp_path):
    page = stepping("descent")
    assert has_green(page.locator(".stage").screenshot())
    page.get_by_role("button", name="Show the whole figure").click()
    assert not has_green(page.locator("[data-frames]").screenshot())
    subprocess.run([tool("pdftoppm"), "-png", "-r", "70", course.site / "descent.pdf", tmp_path / "page"], check=True)
    assert {has_green(path.read_bytes()) for path in tmp_path.glob("page*")} == {False}


def test_without_javascript_there_are_only_the_panels(browser, course):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{course.site.as_uri()}/means.html")
    assert page.locator("[data-frames] img").count() == 3
    assert page.get_by_text("Step through").count() == 0
    page.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(stepping, scheme):
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    page = stepping("means")
    page.emulate_media(color_scheme=scheme)
    page.add_script_tag(path=AXE)
    assert [one["id"] for one in page.evaluate("axe.run()")["violations"]] == []
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_other_engines_show_a_frames_marks(course, engine):
    with open_tab(engine) as tab:
        tab.open(course.site / "descent.html")
        tab.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        tab.evaluate("document.querySelectorAll('article > :not(:has(.player))').forEach((node) => node.remove())")
        assert not has_green(tab.screenshot())
        tab.evaluate("document.querySelector('.step-through button').click()")
        tab.evaluate(f"Promise.all([...document.images].map((image) => image.decode())).then(() => {PAINTED})")
        assert has_green(tab.screenshot())
