"""Front matter as it is written for Quarto, Jekyll, MkDocs, Jupyter Book and Obsidian."""

import re
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches
from typing import Any

from mlreport.base.faults import Key
from mlreport.course.settings import GuideEntry

_SYNONYMS = {"author": "authors", "number-sections": "numbered", "description": "subtitle", "abstract": "subtitle"}
# Other tools let a page have any settings, which say how to show, run or file it. These are passed over, unless one
# may be a slip for a setting of mlreport's, or may be meant to hold something back.
_HARMLESS = re.compile(r"(title|date|code|fig|tbl|toc|include|link|number|page)[-_A-Z].*|author_profile|comments|math")
_ABOUT_HOLDING = re.compile(
    r"(?i)sol|answer|hid|held|hold|publi|releas|privat|secret|exam|show|visib|embargo|unlist|pass"
)
_PARTS_OF_A_PAGE = {"navigation", "toc", "footer", "feedback", "path", "tags"}  # which MkDocs can hide
_PAGE_LAYOUTS = ("page", "post", "default", "home", "single", "lecture", "notes")


def own_settings(front: Any, lines: dict[Key, int]) -> Any:
    """The same settings under mlreport's names. `lines` gains those names too."""
    if not isinstance(front, dict):
        return front
    settings: dict[str, Any] = {}
    for key, value in front.items():
        name: str = _SYNONYMS.get(key) or key
        if key == "draft" and "published" not in front:
            if str(value).lower() not in ("false", "no"):
                settings["published"], lines["published",] = "false", lines[key,]
        elif key == "date" and isinstance(value, str) and re.search("[a-z]{3}", value):
            settings |= _date_in_words(value, front)
        elif _is_passed_over(name) or _is_about_the_page(key, value):
            continue
        elif name == key or name not in front | settings:
            settings[name], lines[name,] = _names(value) if name == "authors" else value, lines[key,]
    return settings


def _date_in_words(date: str, front: dict[str, Any]) -> dict[str, str]:
    """One such as `today` or `Fall 2027` names no day. It is left out, unless a release is checked against it."""
    for form in ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y"):
        with suppress(ValueError):
            return {"date": f"{datetime.strptime(date.replace(',', ''), form):%Y-%m-%d}"}
    return {"date": date} if front.keys() & {"solutions", "published"} else {}


def _is_about_the_page(key: str, value: Any) -> bool:
    """Whether a setting's value shows that it is another tool's, though its name does not."""
    if key == "hide":
        return set(map(str, value)) <= _PARTS_OF_A_PAGE
    return (key, value) == ("title", "") or (key == "layout" and value in _PAGE_LAYOUTS)


def _is_passed_over(key: str) -> bool:
    if key in (known := GuideEntry.keys()):
        return False
    may_be_meant = _ABOUT_HOLDING.search(key) or get_close_matches(key.lower(), known, cutoff=0.8)
    return bool(_HARMLESS.fullmatch(key) or not may_be_meant)


def _names(authors: Any) -> list[Any]:
    """Quarto's authors may each be a mapping, with a `name` that may be in parts."""
    listed = authors if isinstance(authors, list) else [authors]
    names = (author.get("name", author) if isinstance(author, dict) else author for author in listed if author)
    return [" ".join(map(str, name.values())) if isinstance(name, dict) else name for name in names]
