"""Citations and the list of references, from BibTeX files.

Typst's library sets them in a CSL style. What it writes is read back into nodes, so every format says the same.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html.parser import HTMLParser
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import MB, Files
from mlreport.document.tree import Node, text
from mlreport.maths.typst import literal

_ENTRY = re.compile(r"(?im)^[ \t]*@(?!string|comment|preamble)\w+\s*[{(]\s*([^\s,{}]+)\s*,")
_KINDS = {"em": "emphasis", "i": "emphasis", "strong": "strong", "b": "strong", "a": "link"}


@dataclass
class Bibliography:
    """Its files are read only if something is cited."""

    files: Files
    names: list[str]
    style: str
    language: str

    @cached_property
    def sources(self) -> tuple[str, ...]:
        return tuple(self.files.text(name, 20 * MB) for name in self.names)

    @cached_property
    def keys(self) -> list[str]:
        return [key for source in self.sources for key in _ENTRY.findall(source)]

    def set(self, calls: list[str]) -> Node:
        """A tree with a `quote` for each call to `cite`, and then an `item` for each work."""
        import typst

        style = literal(self.style)
        if self.style.endswith(".csl"):
            style = f"bytes({literal(self.files.text(self.style))})"
        try:
            return _Reader(_html(tuple(calls), self.sources, style, self.language)).root
        except typst.TypstError as error:
            raise self._fault(error.message) from None

    def _fault(self, message: str) -> Fault:
        import typst

        for name, source in zip(self.names, self.sources, strict=True):
            try:
                _html((), (source,), '"apa"', "en")
            except typst.TypstError as error:
                place = re.search(r" at (\d+):\d+", error.message)
                cause = f"this is not valid BibTeX: {error.message}"
                return Fault(
                    cause, "check the entry's braces and commas", file=name, line=int(place[1]) if place else 1
                )
        hint = "`citation_style` is `apa`, `ieee` or another name that Typst knows, or a `.csl` file"
        return Fault(f"the citations cannot be set in the style `{self.style}`: {message[:80]}", hint, line=1)


@lru_cache(maxsize=16)
def _html(calls: tuple[str, ...], sources: tuple[str, ...], style: str, language: str) -> str:
    import typst

    files = "".join(f"bytes({literal(source)}), " for source in sources)
    lines = [
        f"#set text(lang: {literal(language.partition('-')[0])})",
        *(f'#html.elem("blockquote", [{call}])' for call in calls),
        f"#bibliography(({files}), title: none, style: {style})",
    ]
    compiler = typst.Compiler("\n".join(lines).encode(), ignore_system_fonts=True)
    page: Any = compiler.compile_with_warnings(format="html")[0]
    return str(page.decode().partition("<body>")[2])


class _Reader(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.root = Node("document")
        self.inside = [("", self.root)]
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, parent = dict(attrs), self.inside[-1][1]
        if given.get("role") == "doc-noteref":
            raise Fault("a style that cites in footnotes is not supported", "choose another `citation_style`", line=1)
        kind = {"blockquote": "quote", "li": "item"}.get(tag) or _KINDS.get(tag)
        node = parent
        if kind and given.get("role") != "doc-backlink":
            node = Node(
                kind, attrs={"to": given.get("href") or f"#{given.get('id')}"} if kind in ("link", "item") else {}
            )
            parent.children.append(node)
        self.inside.append((tag, node))

    def handle_endtag(self, tag: str) -> None:
        if self.inside[-1][0] == tag:
            self.inside.pop()

    def handle_data(self, data: str) -> None:
        in_maths = any(tag == "math" for tag, _ in self.inside)
        self.inside[-1][1].children.append(text(unicodedata.normalize("NFKC", data) if in_maths else data))


def _call(key: str, form: str, suffix: str = "") -> str:
    suffix = f"p. {suffix}" if suffix.isdigit() else suffix
    supplement = f", supplement: [#{literal(suffix.replace('--', '–'))}]" if suffix else ""
    return f'#cite(label({literal(key)}), form: "{form}"{supplement})'


def list_faults(tree: Node) -> Iterator[Fault]:
    """A Quarto book has one chapter for all its references, which here would be empty."""
    body = [node for node in tree.children if node.kind != "heading"]
    if len(body) == 1 and body[0].attrs.get("id") == "refs" and len(body[0].children) == 1:
        cause = "this list would be empty, since each guide lists the works that it cites"
        yield Fault(cause, "leave this guide out of `guides`", line=body[0].attrs["line"])


def cite(tree: Node, bibliography: Bibliography, words: Mapping[str, str]) -> None:
    """Set one edition's citations, and list the works that it cites: in a block `{#refs}`, or else at its end."""
    citations = tree.find("citation")
    if not citations:
        return
    keys = list(dict.fromkeys(item["key"] for node in citations for item in node.attrs["items"]))
    calls = [
        "".join(_call(one["key"], one["form"], one["suffix"]) for one in node.attrs["items"]) for node in citations
    ]
    written = bibliography.set(calls + [_call(key, "normal") for key in keys])  # the last show which entry is whose
    quotes = written.find("quote")
    names = {
        link.attrs["to"]: f"ref-{key}"
        for key, quote in zip(keys, quotes[len(calls) :], strict=True)
        for link in quote.find("link")
    }
    for node, quote in zip(citations, quotes, strict=False):
        items = node.attrs.pop("items")
        prefixes = {f"ref-{item['key']}": item["prefix"] for item in items if item["prefix"]}
        for part in quote.children:
            name = names.get(part.attrs.get("to", ""))
            node.children += [text(prefixes.pop(name) + " ")] if name in prefixes else []
            node.children.append(part)
        for link in node.find("link"):
            link.attrs = {"to": f"#{names.get(link.attrs['to'])}", "optional": True}
        if all(item["form"] == "year" for item in items):
            node.children = [text("("), *node.children, text(")")]
    entries = [
        Node("item", item.children, attrs={"id": names[item.attrs["to"]]} if item.attrs["to"] in names else {})
        for item in written.find("item")
    ]
    place = next((node for node in tree.walk() if node.attrs.get("id") == "refs"), tree)
    end = len(place.children) - bool(place.child("end"))
    titled = place is not tree or tree.children[end - 1].kind == "heading"
    heading = Node("heading", [text(words["references"])], attrs={"level": 1, "unnumbered": True})
    place.children[end:end] = [*([] if titled else [heading]), Node("references", entries)]
