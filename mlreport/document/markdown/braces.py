"""Attributes in braces, as Pandoc writes them: `{#name .class width="50%"}`."""

import re

_ONE = r"""#[\w.:-]+|\.[^\W\d][\w-]*|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]+)|optional\b"""
ATTRIBUTES = re.compile(rf"\{{ *(?:(?:{_ONE})(?:[ \n]+(?:{_ONE}))*|-(?: +(?:{_ONE}))*) *\}}")
SPAN_STYLES = {"underline": "underline", "ul": "underline", "mark": "mark", "smallcaps": "smallcaps"}
# These only adjust how another tool lays out what they are on.
_LAYOUT_CLASS = re.compile(
    r"unnumbered|unlisted|lightbox|nolightbox|border|rounded|shadow|img-fluid|center|text-center|striped|hover|bordered"
    r"|borderless|responsive|sm|smaller|small|external|preview-image|incremental|nonincremental|appendix|md-button[\w-]*"
    r"|column-(body|page|screen)[\w-]*"
)
HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")


def in_braces(braces: str) -> dict[str, str]:
    """The name is under `id`, and the classes, with spaces between them, under `class`."""
    given: dict[str, str] = {}
    classes = ["unnumbered"] if braces.strip("{ ").startswith("-") else []
    for word in re.findall(_ONE, braces):
        if word.startswith("."):
            classes.append(word[1:])
        elif word.startswith("#"):
            given["id"] = word[1:]
        else:
            name, _, value = word.partition("=")
            given[name] = value.strip("\"'“”‘’")
    classes += given.get("class", "").split()
    return given | ({"class": " ".join(classes)} if classes else {})


def meaningful_classes(given: dict[str, str]) -> list[str]:
    return [name for name in given.get("class", "").split() if not _LAYOUT_CLASS.fullmatch(name)]
