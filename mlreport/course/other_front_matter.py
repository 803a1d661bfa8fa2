"""Front matter as it is written for Quarto, Jekyll, MkDocs, Jupyter Book and Obsidian."""

import re
from typing import Any

from mlreport.base.faults import Key

_SYNONYMS = {"author": "authors", "number-sections": "numbered", "description": "subtitle", "abstract": "subtitle"}
# These say how another tool should look, run or file a page. Any other unknown setting may be a slip, and is refused.
_PASSED_OVER = re.compile(
    r"format|output|theme|css(class(es)?)?|toc([-_].*)?|title-block-.*|include-.*|header-includes|(code|fig|tbl|html)-.*"
    r"|(cap|reference|citation)-location|link-citations|csl|crossref|filters|lightbox|page-layout|number-depth"
    r"|date-(format|modified)|execute|engine|knitr|editor(_options)?|jupyter|jupytext|kernelspec|lang|icon|image"
    r"|tags?|alias(es)?|categor(y|ies)|keywords|permalink|slug|parent|has_children|nav_.*|sidebar.*|weight|order"
    r"|math|mathjax|katex|use_math|comments|created|updated|modified|fontsize|geometry|documentclass|institute"
)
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
        elif _PASSED_OVER.fullmatch(key) or (key == "layout" and value in _PAGE_LAYOUTS):
            continue
        elif name == key or name not in front | settings:
            settings[name], lines[name,] = _names(value) if name == "authors" else value, lines[key,]
    return settings


def _names(authors: Any) -> list[Any]:
    """Quarto's authors may each be a mapping, with a `name`."""
    listed = authors if isinstance(authors, list) else [authors]
    return [author.get("name", author) if isinstance(author, dict) else author for author in listed if author]
