import os
from pathlib import Path

import pytest
from harness import Course

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["MLREPORT_JOBS"] = "1"
os.environ["MLREPORT_DEBUG"] = "1"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "course")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With MLREPORT_NO_SKIPS set, as it is in CI, a test that lacks its tool fails."""
    report = yield
    if report.skipped and os.environ.get("MLREPORT_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """The example course, built as a book too."""
    site = tmp_path_factory.mktemp("example")
    Course(Path(__file__).parents[1]).ok("build", "--book", "-o", site)
    return site
