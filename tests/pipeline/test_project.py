import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from harness import contents, pdf_text, tool, words

from mlreport.document.problems.problem import FORMAT_LINE
from mlreport.experiments.solving import BUILT_IN

ROOT = Path(__file__).parents[2]


def test_the_reference_is_up_to_date():
    assert (
        runpy.run_path(str(ROOT / "docs/make_reference.py"))["reference"]() == (ROOT / "docs/reference.md").read_text()
    ), "run `make reference`"


def test_the_reference_names_what_shared_macros_make():
    named_parts = runpy.run_path(str(ROOT / "docs/make_reference.py"))["named_parts"]
    assert "Tables: `data`, `matrix`" in named_parts("hierarchical")
    assert "`spread`" in named_parts("holdout").partition("Figures")[2]


@pytest.mark.parametrize("path", sorted(ROOT.glob("templates/kinds/**/*.md")), ids=lambda path: path.stem)
def test_a_template_states_its_format_and_fits_on_a_screen(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines[0] == FORMAT_LINE or path.name == "tables.md"
    assert max(map(len, lines)) <= 120


def test_the_kind_in_the_docs_gets_everything_for_free(course):
    for name, code in re.findall(r"(?ms)^`([\w/.]+)`:\n\n```\w+\n(.*?)^```", (ROOT / "docs/own-kinds.md").read_text()):
        course.write(name, code)
    assert course.result("ages")["scaled"] == pytest.approx([0, 1 / 3, 1])
    site = course.build()
    assert "Scaling keeps the order" in words(site["ages.html"])
    assert "Scaling keeps the order" in pdf_text(site["ages.pdf"])
    course.ok("sheets", "ages", "--count", 3)
    assert "ages.scale.first" in (course.root / "sheets/ages/key.csv").read_text()
    course.ok("export", "moodle", "--count", 2)
    assert (course.root / "banks/moodle.xml").read_text().count('type="numerical"') == 2
    course.config.write_text(course.config.read_text().replace("20, 30, 50", "20, 20"))
    assert course.fault().startswith("config.yaml:3: scaling needs two different values")
    course.write("kinds/scaling.py", (course.root / "kinds/scaling.py").read_text().replace("len(set(", "len(sett("))
    assert course.fault().startswith("kinds/scaling.py:12: NameError")


def test_the_example_course_has_every_kind_and_can_be_held_back(course):
    config = (ROOT / "config.yaml").read_text()
    assert {one["kind"] for one in yaml.safe_load(config)["experiments"].values()} == set(BUILT_IN)
    shutil.copytree(ROOT / "reports", course.root / "reports")
    site = course.write("config.yaml", config + "solutions: hidden").build("--format", "html")
    assert not [name for name, content in site.items() if name.endswith(".html") and b"data-key" in content]


@pytest.fixture
def started(course):
    course.ok("init", course.root)
    return course


def test_init_starts_a_course_and_overwrites_nothing(started):
    assert "week1.pdf" in started.build()
    before = contents(started.write("config.yaml", "mine").root)
    assert "already there" in started.fault("init", started.root)
    assert contents(started.root) == before


def test_init_works_in_a_fresh_clone(course):
    before = contents(course.write(".gitignore", "*.log").write("README.md", "#").write("requirements.txt", "x").root)
    course.ok("init", course.root)
    assert contents(course.root).items() >= before.items()
    course.ok("check")


def test_the_workflow_installs_the_courses_requirements(started):
    steps = yaml.safe_load((started.root / ".github/workflows/pages.yml").read_text())["jobs"]["build"]["steps"]
    [script] = [step["run"] for step in steps if "Install" in step.get("name", "")]
    call = [tool("bash"), "-ec", 'SOURCE=mlreport.whl; pip() { echo "$@"; }\n' + script]
    done = subprocess.run(call, cwd=started.root, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["install mlreport.whl", "install -r requirements.txt"]


def test_a_days_release_is_published_that_morning_in_every_zone(started):
    workflow = (started.root / ".github/workflows/pages.yml").read_text()
    [(minute, step)] = re.findall(r'cron: "(\d+) \*/(\d+) \* \* \*"', workflow)
    runs = [60 * hour + int(minute) for hour in range(0, 24, int(step))]
    for offset in range(-12 * 60, 14 * 60 + 1, 15):
        assert min((run + offset) % (24 * 60) for run in runs) <= 6 * 60


def test_the_schema_takes_good_configs_and_not_bad_ones(started):
    validator = jsonschema.Draft202012Validator(json.loads((started.root / "config.schema.json").read_text()))
    for config in (started.config, ROOT / "config.yaml"):
        validator.validate(json.loads(json.dumps(yaml.safe_load(config.read_text()), default=str)))
    assert not validator.is_valid(yaml.safe_load(started.config.read_text().replace("epochs", "epoch")))


def test_the_workflow_passes_actionlint(started):
    done = subprocess.run(
        [tool("actionlint"), started.root / ".github/workflows/pages.yml"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(
    ("visibility", "solutions", "passes"),
    [("public", "hidden", False), ("", "hidden", False), ("private", "hidden", True), ("public", "shown", True)],
)
def test_the_workflow_refuses_held_guides_in_a_public_repository(started, visibility, solutions, passes):
    steps = yaml.safe_load((started.root / ".github/workflows/pages.yml").read_text())["jobs"]["build"]["steps"]
    [script] = [step["run"] for step in steps if "Refuse" in step.get("name", "")]
    started.config.write_text(started.config.read_text().replace("solutions: shown", f"solutions: {solutions}"))
    stand_ins = f'gh() {{ echo {visibility}; }}; mlreport() {{ "{sys.executable}" -m mlreport "$@"; }}\n'
    assert (subprocess.run([tool("bash"), "-ec", stand_ins + script], cwd=started.root).returncode == 0) == passes
