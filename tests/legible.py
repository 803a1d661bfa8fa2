"""What must hold of any worked problem, whatever its input."""

import re

from equations import false_equations


def assert_legible(course):
    """The experiment `e` can be written, with no raw formula, broken number or false equation."""
    tree = course.tree()
    assert not false_equations(tree)
    prose = " ".join(node.text for node in tree.walk() if node.kind == "text")
    assert not re.search(r"[\\|{}]|\$(?!\$)(?<!\$\$)|\b(nan|inf|None)\b|−0(?![.\d])", prose), prose
