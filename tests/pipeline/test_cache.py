import random
import shutil
import subprocess
import sys
import threading

import pytest
from harness import TOY, Course, contents, png

from mlreport.pipeline.cache import runner
from mlreport.writers.pdf import compiling

KIND = """
from helper import STEP
from . import _sibling
from mlreport.kinds import KindOptions as Options
def solve(options, context):
    return {"value": STEP + _sibling.STEP + %d}
"""
CHOICES = {
    "config.yaml": [
        f"title: T{n}\ndatasets: {{d: {{file: d.csv}}}}\nmacros: {{k: '{n}'}}\nsolutions: {solutions}\nguides: {guides}\n"
        f"experiments:\n  e: {{kind: perceptron, dataset: d, epochs: {n}, questions: [unit, trace]}}\n  own: {{kind: own}}"
        for n in (1, 2)
        for solutions in ("shown", "2999-01-01")
        for guides in ("[a.md, b.md]", "[b.md, a.md]")
    ],
    "d.csv": ["x,y\n0,0\n1,1\n", "x,y\n0,0\n2,1\n"],
    "a.md": [f"# A{n}\n\n{{{{ e }}}}\n\n[](b.md#part)" for n in range(2)],
    "b.md": [f"# B\n\n## Part {n} {{#part}}\n\n$\\k$ {{{{ own.value | given }}}}\n\n![i](i.png)" for n in range(2)],
    "i.png": [png(0), png(1)],
    "kinds/own.py": [KIND % 1, KIND % 2],
    "kinds/_sibling.py": ["STEP = 100", "STEP = 200"],
    "helper.py": ["STEP = 10", "STEP = 20"],
    "templates/kinds/own.md": ["{{ r.value }}"],
    "templates/kinds/perceptron.md": [None, "::: question {#unit}\n:::\n::: question {#trace}\n{{ g.x }}\n:::"],
    "templates/words.yaml": [None, "question: Task {number}"],
    "templates/footer.html": [None, "One", "Two"],
    "templates/logo.png": [None, png(2)],
}


def edit(course, name, content):
    if content is None:
        (course.root / name).unlink(missing_ok=True)
    else:
        course.write(name, content)


@pytest.fixture
def start(course):
    for name, versions in CHOICES.items():
        edit(course, name, versions[0])
    return course


def clean(course):
    shutil.rmtree(course.root / "clean", ignore_errors=True)
    course.ok("build", "--no-cache", "-o", course.root / "clean")
    return contents(course.root / "clean")


@pytest.mark.parametrize("seed", range(3))
def test_a_cached_build_equals_a_clean_one(start, seed):
    rng = random.Random(seed)
    state = {name: versions[0] for name, versions in CHOICES.items()}
    changing = [name for name in CHOICES if len(CHOICES[name]) > 1]
    start.build()
    for name in rng.sample(changing, len(changing)) + rng.choices(changing, k=3):
        state[name] = rng.choice([version for version in CHOICES[name] if version != state[name]])
        edit(start, name, state[name])
        assert start.build() == clean(start), name


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_cache_is_rebuilt(start, seed):
    rng, good = random.Random(seed), start.build()
    for path in (start.root / ".mlreport").iterdir():
        if rng.random() < (seed + 1) / 4:
            content = path.read_bytes()
            edit(start, f".mlreport/{path.name}", rng.choice([None, b"", content[:-3], content.replace(b"1", b"2")]))
    shutil.rmtree(start.site)
    assert start.build() == good


def test_one_process_sees_each_edit_to_a_courses_code(start):
    assert start.result("own") == {"value": 111}
    assert start.write("kinds/_sibling.py", "STEP = 200").write("helper.py", "STEP = 20").result("own") == {
        "value": 221
    }


def performed(monkeypatch):
    names, real = [], runner.perform
    monkeypatch.setattr(runner, "perform", lambda *args: names.append(args[2].__name__) or real(*args))
    return names


@pytest.fixture
def built_in(start):
    """The same course with no code of its own, which is never cached."""
    start.write("config.yaml", CHOICES["config.yaml"][0].replace("  own: {kind: own}", ""))
    return start.write("b.md", "# B\n\n## Part {#part}\n\n$\\k$")


@pytest.mark.usefixtures("built_in")
def test_a_restored_cache_serves_another_folder(start, tmp_path, monkeypatch):
    good = start.build()
    shutil.copytree(
        start.root, tmp_path / "elsewhere", ignore=shutil.ignore_patterns("site"), copy_function=shutil.copy
    )
    names = performed(monkeypatch)
    assert Course(tmp_path / "elsewhere").build() == good
    assert names == []


@pytest.mark.usefixtures("built_in")
def test_an_edit_redoes_one_guide_and_an_upgrade_everything(start, monkeypatch):
    start.build()
    names = performed(monkeypatch)
    start.write("a.md", CHOICES["a.md"][0] + " More.").build()
    assert names == ["compose", "page", "search_entries", "pdf"]
    monkeypatch.setattr(runner, "program_digest", lambda: "another version")
    start.build()
    assert {"solve", "plot", "index"} <= set(names)


@pytest.mark.usefixtures("built_in")
def test_setting_the_last_pdf_beside_an_edit_changes_nothing(start, monkeypatch):
    rehearsed, real, threads = [], compiling.rehearsal, threading.active_count()
    monkeypatch.setattr("mlreport.pipeline.rehearsal.cores", lambda: 2)
    monkeypatch.setattr(compiling, "rehearsal", lambda *parts: rehearsed.append(parts[2][0][0]["name"]) or real(*parts))
    start.build()
    assert start.write("a.md", CHOICES["a.md"][1] + " More.").build() == clean(start)
    assert start.write("b.md", "## Part {#part}\n\n{{ nothing }}").fault("build").startswith("b.md:3")
    assert rehearsed == ["a", "b"]
    for path in (start.root / ".mlreport").iterdir():
        if path.read_bytes().startswith(b'["document"'):
            path.unlink()
    assert start.write("b.md", "## Part {#part}").build() == clean(start)
    assert threading.active_count() == threads


def test_the_cache_does_not_grow(start):
    sizes = []
    for number in range(8):
        start.write("b.md", f"## Part {number} {{#part}}").build("--format", "html")
        sizes.append(len(list((start.root / ".mlreport").iterdir())))
    assert sizes[3] == sizes[-1]


@pytest.mark.usefixtures("built_in")
def test_a_prose_edit_loads_no_heavy_library(start):
    start.write("config.yaml", CHOICES["config.yaml"][0].replace("  own: {kind: own}", ""))  # it is never cached
    start.write("b.md", "# B\n\n## Part {#part}").build()
    start.write("a.md", CHOICES["a.md"][0] + " More.")
    code = "import sys; from mlreport.cli.main import main; main(['build']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=start.root, capture_output=True, text=True).stdout.split()
    assert "typst" in loaded
    assert not {"numpy", "matplotlib", "pydantic"} & set(loaded)


@pytest.mark.parametrize("body", ["\\mathbf{x", "\\nosuch"])
def test_a_bad_macro_is_reported_alone_and_at_once(course, monkeypatch, body):
    course.guide("$\\sound \\user$", f"macros:\n  sound: y\n  bad: '{body}'\n  user: '\\bad + 1'")
    names = performed(monkeypatch)
    fault = course.fault()
    assert fault.startswith("config.yaml:16: macro `bad`")
    assert fault.count("hint:") == 1
    assert names == ["read_course"]


def test_a_new_title_or_macro_redoes_only_what_shows_it(course, monkeypatch):
    def build(title, macros):
        config = TOY.replace("Introduction to Machine Learning", title) + f"guides: [a.md, b.md]\nmacros: {macros}"
        names.clear()
        site, redone = course.write("config.yaml", config).build(), list(names)
        assert site == clean(course)
        return redone

    names = performed(monkeypatch)
    course.write("a.md", "{{ one_epoch }}").write("b.md", "$\\outer \\sdot$")
    build("One", "{outer: '\\inner', inner: a}")
    assert set(build("Two", "{outer: '\\inner', inner: a}")) == {"read_course", "page", "index", "pdf"}
    assert build("Two", "{outer: '\\inner', inner: a, unused: c}") == ["read_course"]
    assert build("Two", "{outer: '\\inner', inner: b}") == ["read_course", "compose", "page", "search_entries", "pdf"]
    assert "compose" in build("Two", "{outer: '\\inner', inner: b, '\\cdot': x}")
    assert build("Two", "{outer: '\\inner', inner: b, '\\cdot': x, times: y}").count("page") == 1
