"""Whatever a course's own Python reads, a build never gives a result from before it changed."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from harness import words

from mlreport.pipeline.cache import runner

KIND = """
import os, pathlib, sqlite3
from mlreport.kinds import KindOptions as Options
HERE = pathlib.Path(__file__).parents[1]
def solve(options, context):
    %s
    return {"value": int(value)}
"""
CONFIG = "title: T\nexperiments: {e: {kind: own, expect: {value: %d}}}"
ESTIMATOR = """
import numpy as np
from shop.settings import LEVEL
class Constant:
    def fit(self, X, y): pass
    def predict(self, X): return np.full(len(X), LEVEL)
"""
ZEROS = {"columns": ["x", "y"], "rows": [[n, 0.5 + n / 1000] for n in range(12)]}


def own_kind(course, line, expected=1):
    course.write("config.yaml", CONFIG % expected).write("kinds/own.py", KIND % line)
    return course.write("templates/kinds/own.md", "It is {{ r.value }}.")


def set_in_database(course, value):
    with closing(sqlite3.connect(course.root / "v.db")) as database:
        database.execute(f"PRAGMA user_version = {value}")


READERS = {
    "lazy import": ("from helper import value", lambda course, n: course.write("helper.py", f"value = {n}")),
    "lazy sibling": ("from ._near import value", lambda course, n: course.write("kinds/_near.py", f"value = {n}")),
    "open": ("value = open(HERE / 'v.json').read()", lambda course, n: course.write("v.json", str(n))),
    "C code": ("[[value]] = sqlite3.connect(HERE / 'v.db').execute('PRAGMA user_version')", set_in_database),
    "environment": ("value = os.environ['LEVEL']", lambda _, n: os.environ.update(LEVEL=str(n))),
}


@pytest.mark.parametrize("reader", READERS)
def test_a_change_to_what_own_code_reads_is_seen(course, monkeypatch, reader):
    line, change = READERS[reader]
    monkeypatch.setenv("LEVEL", "")
    change(own_kind(course, line), 1)
    course.ok("check")
    assert "It is 1." in words(course.page("e"))
    change(course, 2)
    assert "value" in course.fault("check")
    assert "value" in course.fault("build", "--format", "html")
    assert "It is 2." in words(own_kind(course, line, 2).page("e"))


@pytest.mark.parametrize("installed", [False, True])
def test_a_change_to_an_estimators_package_is_seen(course, tmp_path, installed):
    packages = type(course)(tmp_path / "packages").write("shop/__init__.py", "").write("shop/model.py", ESTIMATOR)
    if installed:
        packages.write("shop-1.0.dist-info/METADATA", "Name: shop")
    course.experiment({"kind": "holdout", "model": {"estimator": "shop.model.Constant"}}, ZEROS)
    pages = []
    for level in ("0.5", "100.5"):
        packages.write("shop/settings.py", f"LEVEL = {level}")
        call = [sys.executable, "-m", "mlreport", "build", "--format", "html"]
        subprocess.run(call, cwd=course.root, env=os.environ | {"PYTHONPATH": str(packages.root)}, check=True)
        pages.append((course.site / "e.html").read_text())
    assert pages[0] != pages[1]


def steps(monkeypatch):
    names, real = [], runner.perform
    monkeypatch.setattr(runner, "perform", lambda *args: names.append(args[2].__name__) or real(*args))
    return names


def test_only_the_own_code_is_run_again(course, monkeypatch):
    own_kind(course, "value = 1").build()
    names = steps(monkeypatch)
    assert "up to date" in course.ok("build")
    assert names == ["solve"]


def test_scikit_learn_is_cached(course, monkeypatch):
    course.experiment({"kind": "holdout", "model": {"estimator": "sklearn.linear_model.Ridge"}}, ZEROS).page("e")
    names = steps(monkeypatch)
    course.page("e")
    assert names == []


def test_a_slip_in_a_lazily_imported_module_is_at_its_line(course):
    own_kind(course, "from helper import value").write("helper.py", "\nvalue = nothing")
    assert course.fault().startswith("helper.py:2: NameError")


def test_the_import_system_is_left_as_it_was(course):
    before = list(sys.path), list(sys.meta_path)
    own_kind(course, "from helper import value").write("helper.py", "value = 1").ok("check")
    assert (sys.path, sys.meta_path) == before


@pytest.mark.parametrize("command", ["run", "build"])
def test_running_out_of_memory_is_reported_as_that(course, command):
    own_kind(course, "value = bytearray(2**60)")
    assert course.fault(command).startswith("config.yaml:2: the machine ran out of memory")
