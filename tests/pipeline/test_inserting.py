"""A lecturer's own words, with mlreport's data and working under them."""

import re

import pytest
from harness import TOY, words

OWN_WORDS = """\
# Blatt 1

{{ toy.table }}

Table: Die Daten.

{{ toy.plot }}
Figure: Die Punkte.

::: question
Trainieren Sie das Perzeptron.
:::

::: solution
{{ one_epoch.equations.trace }}
:::
"""


def main_text(page):
    return words(re.sub(r"(?s)<template.*?</template>", "", re.search(r"(?s)<main.*</main>", page)[0]))


def test_bare_equations_have_the_working_and_no_prose(course):
    text = main_text(course.guide(OWN_WORDS, "language: zh").page())
    assert "θ1←θ1+η(y−y^)x1=−0.4+0.2×(1−0)×1=−0.2" in re.sub(r"[\sˆ̂]", lambda m: "^" * (not m[0].isspace()), text)
    solution = text.partition("第 1 题解答")[2]
    assert not re.findall("[A-Za-z]{3,}", solution)
    assert "−0.3" in solution


def test_a_dataset_is_shown_on_a_held_sheet_and_its_equations_are_not(course):
    page = course.guide(OWN_WORDS, "solutions: hidden").page()
    assert "1 0 0 0 2 0 1 1 3 1 1 1" in " ".join(re.findall(r"<td[^>]*>(\d)</td>", page))
    assert "A scatter plot of 3" in page
    assert "0.2" not in main_text(page)
    leak = OWN_WORDS.replace("::: solution\n", "").removesuffix(":::\n")
    assert "is a result" in course.guide(leak, "solutions: hidden").fault()


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        ("[[1, 2.5], [2, 4], [3, 7]]", []),
        ("[[1, u], [2, v], [3, v]]", ["u", "v"]),
        ("[[1, 0], [2, 1], [3, 1]]", ["0", "1"]),
    ],
)
def test_a_dataset_needs_no_experiment_to_be_plotted(course, rows, legend, monkeypatch):
    panels = []
    monkeypatch.setattr("mlreport.figures.plot.plot", lambda panel, *_: panels.append(panel) or b"<svg/>")
    course.write("config.yaml", f"title: T\ndatasets:\n  d: {{columns: [a, b], rows: {rows}}}\nguides: [g.md]")
    course.write("g.md", "# G\n\n{{ d.plot }}").page()
    assert [mark["label"] for mark in panels[0]["marks"] if mark.get("label")] == legend


def test_a_plot_of_text_is_a_fault_at_the_dataset(course):
    course.write("config.yaml", "title: T\nguides: [g.md]\ndatasets:\n  d: {columns: [a, b], rows: [[u, v], [w, z]]}")
    assert course.write("g.md", "{{ d.plot }}").fault().startswith("config.yaml:4: a scatter plot needs")


def test_everything_that_is_listed_can_be_inserted(course):
    listed = re.findall(r"(?m)^  (\S+)", course.write("config.yaml", TOY).ok("list", "one_epoch"))
    assert {"one_epoch.equations.trace", "one_epoch.figures.epochs", "toy.plot", "one_epoch.updates"} <= set(listed)
    quotable = [name for name in listed if name != "one_epoch.steps"]
    course.guide("# G\n\n" + "\n\n".join(f"{{{{ {name} }}}}" for name in quotable)).ok("build", "--format", "html")
    assert "did you mean `one_epoch`" in course.fault("list", "one_epok")


LISTED_FEATURES = """
title: T
guides: [g.md]
datasets: {d: {columns: [id, sky, play], features: [sky], rows: [[A, sun, Y], [B, wet, N], [C, wet, Y]]}}
"""


def test_a_dataset_that_lists_its_features_shows_its_target(course):
    course.write("config.yaml", LISTED_FEATURES).write("g.md", "{{ d.table }}\nTable: Three days.\n")
    assert "Table 1 Three days.#skyplay1sunY 2wetN 3wetY" in main_text(course.page())


def test_a_table_can_be_transposed(course):
    course.write("config.yaml", LISTED_FEATURES).write("g.md", "{{ d.table | transposed }}\n")
    assert "#123skysunwetwet playYNY" in main_text(course.page())
    assert "only a table" in course.guide("{{ one_epoch | transposed }}").fault()
    held = course.guide("{{ one_epoch.equations.before | transposed }}", "solutions: hidden")
    assert "g.md:1" in held.fault()


def test_bare_equations_keep_their_results_and_conclusions(course):
    rows = [[0, "coot"], [1, "coot"], [5, "duck"]]
    course.experiment(
        {"kind": "knn", "k": 1, "query": [4]}, {"columns": ["x", "bird"], "rows": rows}, guides=["g.md"], language="fr"
    )
    course.write("g.md", "{{ e.equations.neighbours }}\n\n{{ e.equations.vote }}\n")
    assert re.search(r"RangExemple.*birdVoisin\?131duckoui.*⇒ duck", main_text(course.page()))
