import pytest

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.data.dataset import load


@pytest.fixture
def saved(tmp_path):
    """Saves a file and loads it as the dataset `d`."""

    def saved(content, name="d.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load("d", {"file": name, **options}, Files(tmp_path), 0)

    return saved


@pytest.fixture
def typed(tmp_path):
    """Loads the dataset `d` from lines of words, of which the first names the columns."""

    def typed(columns, *rows, **options):
        raw = {"columns": columns.split(), "rows": [row.split() for row in rows], **options}
        return load("d", raw, Files(tmp_path), 0)

    return typed


@pytest.fixture
def drawn(tmp_path):
    def drawn(generate, name="d", course_seed=0, **options):
        return load(name, {"generate": generate, **options}, Files(tmp_path), course_seed)

    return drawn


@pytest.fixture
def fault():
    """The fault that a call raises."""

    def fault(call, *arguments, **options):
        with pytest.raises(Fault) as caught:
            call(*arguments, **options)
        assert caught.value.hint
        return caught.value

    return fault
