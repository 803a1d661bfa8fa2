from pathlib import Path

import mlreport_templates
import pytest


@pytest.fixture(scope="session")
def formulas():
    """Formulas of the sort that lecturers type, one to a line."""
    return Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="session")
def template():
    return lambda name: Path(mlreport_templates.__file__).parent.joinpath(name).read_text(encoding="utf-8")
