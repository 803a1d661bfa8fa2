"""A course in a temporary folder, driven through the command line as a lecturer would."""

import html
import io
import json
import re
import shutil
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

from mlreport.base.files import Files
from mlreport.cli.main import main
from mlreport.course.load import load_course
from mlreport.document.edition import questions_only
from mlreport.document.problems.problem import write_problem
from mlreport.experiments.solving import solve_job
from mlreport.versions.search import Versions

TOY = """\
title: Introduction to Machine Learning
datasets:
  toy:
    columns: [x1, x2, y]
    rows: [[0, 0, 0], [0, 1, 1], [1, 1, 1]]
experiments:
  one_epoch:
    kind: perceptron
    dataset: toy
    weights: [0.2, -0.4, 0.1]
    learning_rate: 0.2
    epochs: 1
"""


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class Course:
    def __init__(self, root):
        self.root, self.config, self.site = root, root / "config.yaml", root / "site"
        root.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return self

    def guide(self, markdown, more=""):
        """The twelve-line course, with one guide `g.md` and `more` settings."""
        return self.write("config.yaml", TOY + "guides: [g.md]\n" + more).write("g.md", markdown)

    def experiment(self, options, dataset=None, **settings):
        """A course of one experiment, `e`, on the dataset `d`."""
        config = {"title": "Course", "experiments": {"e": options | ({"dataset": "d"} if dataset else {})}}
        config |= ({"datasets": {"d": dataset}} if dataset else {}) | settings
        return self.write("config.yaml", yaml.safe_dump(config, sort_keys=False, allow_unicode=True))

    def call(self, *arguments):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            try:
                status = main([*map(str, arguments), "-c", str(self.config)])
            except SystemExit as stop:
                status = stop.code
        # Lines of progress appear only when the machine is slow.
        said = re.sub(r"^[A-Z][\w ]*: \d+ of \d+\n", "", out.getvalue(), flags=re.MULTILINE)
        return Outcome(status, said, err.getvalue().replace(f"{self.root}/", ""))

    def ok(self, *arguments):
        outcome = self.call(*arguments)
        assert outcome.status == 0, outcome.err
        return outcome.out

    def result(self, name="e"):
        return json.loads(self.ok("run", name, "--json"))[name]

    def fault(self, *arguments):
        """What a command, by default `check`, reports as it fails."""
        outcome = self.call(*(arguments or ["check"]))
        assert outcome.status == 1, outcome
        assert "hint: " in outcome.err
        return outcome.err

    def build(self, *arguments):
        """The site's files, by name."""
        self.ok("build", *arguments)
        return contents(self.site)

    def page(self, name="g"):
        return self.build("--format", "html")[f"{name}.html"].decode()

    def tree(self, name="e"):
        """An experiment's worked problem, without the cost of drawing or setting it."""
        files, course = self._loaded()
        return write_problem(name, solve_job(files, course["jobs"][name]), files, course["theme"]["words"], {})

    def text(self, name="e", solutions=True):
        tree = self.tree(name)
        return " ".join((tree if solutions else questions_only(tree)).words().split())

    def versions(self, students, name="e"):
        """The experiment as sampled and solved for each student."""
        files, course = self._loaded()
        versions = Versions(files, course["jobs"][name])
        return [versions.sample(str(student))[0] for student in students]

    def _loaded(self):
        files, faults = Files(self.root), []
        course = load_course(files, "config.yaml", faults)
        assert not faults
        return files, course


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def words(page):
    """A page's text."""
    page = page.decode() if isinstance(page, bytes) else page
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def pdf_text(content):
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return " ".join(re.sub("\xad\\s*|\u200b", "", text).split())


def png(shade=0):
    image = io.BytesIO()
    Image.new("RGB", (60, 30), (shade, 120, 200)).save(image, "PNG")
    return image.getvalue()


def tool(*names):
    """The path of a program that a test needs; without it, the test is skipped."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")
