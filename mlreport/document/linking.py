"""A stored tree, with the addresses and words of its links filled in."""

from collections.abc import Mapping
from typing import Any

from mlreport.document.tree import Node, text


def linked(dumped: list[Any], links: dict[str, dict[str, str]]) -> Node:
    """A tree with its links resolved. One with no text of its own takes the name of what it points at."""
    tree = Node.load(dumped)
    for link in tree.find("link"):
        to = link.attrs["to"]
        link.attrs |= links.get(to) or {"href": to, "in_pdf": to, "text": to}
        link.children = link.children or [text(_words_of(link.attrs))]
    return tree


def _words_of(link: Mapping[str, str]) -> str:
    if link.get("form") in ("number", "bracketed") and link.get("number"):
        return link[link["form"]]
    return link.get("name", link["text"]) if "form" in link else link["text"]
