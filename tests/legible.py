"""What must hold of any problem that is worked by hand, whatever its input."""

import re
from fractions import Fraction

import yaml
from equations import false_equations

from mlreport.document.edition import questions_only

NUMBER = re.compile(r"(\d+(?:\.\d+)?)(?:/(\d+)|(?: ?× ?10|e)([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|-?\d+))?(%?)")
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
NOT_GIVENS = ("expect", "versions", "digits", "seed", "marks", "plot")


def assert_legible(course, allowed=""):
    """The experiment `e` has no raw formula, broken number or false equation, and its question sheet has the givens.

    `allowed` has any signs that its prose uses on purpose, such as the braces of sets.
    """
    tree = course.tree()
    prose = " ".join(node.text for node in tree.walk() if node.kind == "text")
    prose = prose.translate(str.maketrans("", "", allowed))
    assert not re.search(r"[\\|{}]|\$(?!\$)(?<!\$\$)|\b(nan|inf|None)\b|−0(?![.\d])", prose), prose
    assert not (false := false_equations(tree)), false
    assert not (missing := missing_givens(course, tree)), missing


def missing_givens(course, tree):
    """The numbers in the config that a student cannot read, with all their digits, on the question sheet."""
    config, sheet = yaml.safe_load(course.config.read_text(encoding="utf-8")), questions_only(tree)
    attached = [node.attrs["content"] for node in sheet.find("attachment")]
    printed = set()
    for top, bottom, power, percent in NUMBER.findall(" ".join([sheet.words(), *attached])):
        size = Fraction(top) * Fraction(10) ** int(power.translate(SUPERSCRIPTS) or 0) / (100 if percent else 1)
        printed |= {size, size / (int(bottom or 1) or 1)}
    cells = set(_typed(config.get("datasets", {}).get("d", {}).get("rows", [])))
    # A small whole number among the options is a setting, which the sheet may put into words.
    options = {size for size in _typed(config["experiments"]["e"]) if size.denominator > 1 or size > 12}
    return (cells | options) - printed - {0, 1}


def _typed(value):
    if isinstance(value, dict):
        yield from _typed([item for key, item in value.items() if key not in NOT_GIVENS])
    elif isinstance(value, list):
        for item in value:
            yield from _typed(item)
    elif re.fullmatch(r"-?[\d.]+(/\d+|e[-+]?\d+)?", str(value)) and value != ".":
        yield abs(Fraction(str(value)))
