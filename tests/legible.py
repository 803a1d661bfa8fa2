"""What must hold of any worked problem, whatever its input."""

import re


def assert_legible(course):
    """The experiment `e` can be written, with no formula left as raw text and no broken number."""
    prose = " ".join(node.text for node in course.tree().walk() if node.kind == "text")
    assert not re.search(r"[\\|{}]|\$(?!\$)(?<!\$\$)|\b(nan|inf|None)\b|−0(?![.\d])", prose), prose
