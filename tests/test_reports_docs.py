"""The notebook and the CI recipe of docs/reports.md, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import yaml
from harness import tool, words
from nbclient import NotebookClient

DOCS = Path(__file__).parents[1] / "docs"
CONFIG, _, WORKFLOW = re.findall(r"(?ms)^```yaml\n(.*?)^```", (DOCS / "reports.md").read_text(encoding="utf-8"))
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def test_the_notebook_runs_and_shows_a_report(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(DOCS / "reports.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute()
    report, values, changes, _ = (cell.outputs[0] for cell in notebook.cells if cell.get("outputs"))
    assert "high bias" in words(report.data["text/html"])
    assert values.data["text/plain"] == "('high_bias', 'helps')"
    assert "worse by more than sampling variation" in changes.text
    assert (tmp_path / "diagnosis.html").is_file()


def test_the_workflow_passes_actionlint():
    done = subprocess.run([tool("actionlint"), "-"], input=WORKFLOW, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_workflow_shows_a_report_whether_it_passes_or_fails(course):
    def job():
        """Whether it passes, and its summary."""
        passing, summary = True, course.root / "summary"
        summary.write_text("")
        environment = os.environ | {"PATH": PATH, "GITHUB_STEP_SUMMARY": str(summary)}
        for step in yaml.safe_load(WORKFLOW)["jobs"]["report"]["steps"]:
            if "run" in step and not step["run"].startswith("pip") and (passing or step.get("if") == "always()"):
                done = subprocess.run([tool("bash"), "-ec", step["run"]], cwd=course.root, env=environment)
                passing &= done.returncode == 0
        return passing, summary.read_text(encoding="utf-8")

    def customers(noise):
        random = np.random.default_rng(0)
        rows = (f"{x:.3f},{int(x + random.normal(0, noise) > 0)}\n" for x in random.normal(size=100))
        course.write("customers.csv", "usage,churned\n" + "".join(rows))

    customers(0.5)
    course.write("config.yaml", CONFIG).write("baseline.json", course.ok("run", "--json"))
    passes, summary = job()
    assert passes and "## Verdict" in summary and "failed" not in summary
    customers(20)
    passes, summary = job()
    assert not passes and "The `expect` of `churn` failed" in summary
