"""Every listed wrong rule is typed into the real page, which must name it."""

import pytest
import yaml
from harness import Course, tool
from playwright.sync_api import sync_playwright
from slipped import BY_HAND, CONFIG

from mlreport.base.templates import BUILT_IN

LISTS = {path.stem: yaml.safe_load(path.read_text("utf-8")) for path in (BUILT_IN / "slips").glob("*.yaml")}
# Enters a slip by itself, to four digits, and gives what the page says: for each rule's first, and for these values.
TRY_ALL = """(values) => {
  const seen = new Set();
  const isWanted = ({ text, value }) =>
    (!seen.has(text) && seen.add(text)) || values.some((one) => Math.abs(one - value) < 1e-9);
  function enter(field, text) {
    if (!field.matches(".options")) field.value = text;
    else field.querySelectorAll("input").forEach((box) => (box.checked = box.value === text));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return [...document.querySelectorAll("[data-key]")].flatMap((field) =>
    (JSON.parse(field.dataset.key).slips ?? []).filter(isWanted).map((slip) => {
      const form = field.closest("form");
      enter(field, String(slip.choice ?? (Number.isInteger(slip.value) ? slip.value : slip.value.toPrecision(4))));
      form.requestSubmit();
      const said = form.querySelector("[role=status]").textContent;
      enter(field, "");
      return { ...slip, said };
    }),
  );
}"""


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    """By experiment, each slip with what the page said of it."""
    path = tool("chromium", "chromium-browser", "google-chrome")
    options = {"options": CONFIG["experiments"]["tree"] | {"multiple_choice": True}}
    config = CONFIG | {"experiments": CONFIG["experiments"] | options}
    course = Course(tmp_path_factory.mktemp("slips")).write("config.yaml", yaml.safe_dump(config, sort_keys=False))
    with pytest.MonkeyPatch.context() as patch:  # plotting would be most of the build
        patch.setattr("mlreport.figures.plot.plot", lambda *_: b'<svg xmlns="http://www.w3.org/2000/svg"/>')
        course.build("--format", "html")
    with sync_playwright() as playwright:
        page, found = playwright.chromium.launch(executable_path=path).new_page(), {}
        for name in config["experiments"]:
            page.goto(f"{course.site.as_uri()}/{name}.html")
            found[name] = page.evaluate(TRY_ALL, [value for experiment, _, _, value in BY_HAND if experiment == name])
    return found


@pytest.mark.parametrize("kind", sorted(LISTS))
def test_each_listed_rule_is_named(tried, kind):
    slips = [slip for name, one in CONFIG["experiments"].items() if one["kind"] == kind for slip in tried[name]]
    named = {slip["text"] for slip in slips if slip["text"] in slip["said"]}
    assert [rule["say"] for rule in LISTS[kind] if rule["say"] not in named] == []


def test_values_found_by_hand_are_named(tried):
    for experiment, _, words, value in BY_HAND:
        said = [slip["said"] for slip in tried[experiment] if slip.get("value") == pytest.approx(value)]
        assert any(words in one for one in said), (experiment, words, said)


def test_every_slip_that_is_tried_is_named(tried):
    assert any("choice" in slip for slip in tried["options"])
    assert [(name, slip) for name, slips in tried.items() for slip in slips if slip["text"] not in slip["said"]] == []
