"""Nodes for the inline markup that `prose.py` finds: references, spans, attributes and LaTeX's commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from markdown_it.token import Token

from mlreport.base.faults import Fault
from mlreport.document.citations import Bibliography
from mlreport.document.formulas import name_formula
from mlreport.document.markdown import pictures, referring
from mlreport.document.markdown.braces import HIDING_STYLE, SPAN_STYLES, in_braces, meaningful_classes
from mlreport.document.markdown.commands import set_command
from mlreport.document.markdown.rules import PIPE
from mlreport.document.tree import Node


@dataclass
class Phrases:
    inline: Callable[[str], list[Node]]  # reads Markdown
    inline_note: Callable[[str], Node]  # reads it as a footnote
    macros: Mapping[str, str]
    bibliography: Bibliography | None
    line: int

    def nodes(self, token: Token, content: str) -> list[Node]:
        meta, line = token.meta, self.line
        match token.type:
            case "anchor":
                return [Node("anchor", attrs={"id": content, "line": line})]
            case "braces":
                return [Node("braces", text=content, attrs={"line": line})]
            case "styled":
                return [Node("span", self.inline(content), attrs={"style": meta["style"]})]
            case "bracketed":
                return self.bracketed(content, in_braces(meta["braces"]))
            case "inline_note":
                return [self.inline_note(content)]
            case "mention":
                return [referring.mention(content, self.bibliography, line)]
            case "cited":
                return referring.bracketed(meta["items"], self.bibliography, line)
            case "wiki":
                return [referring.wiki(content, meta["embeds"], self.inline(meta["shown"]), line)]
            case "command":
                return self.command(content, [group.replace(PIPE, "|") for group in meta["groups"]], meta["options"])
        return []

    def command(self, name: str, groups: list[str], options: list[str]) -> list[Node]:
        if name in referring.COMMANDS and groups:
            return referring.by_command(name, groups[0], options, self.bibliography, self.line)
        if name == "footnote" and groups:
            return [self.inline_note(groups[0])]
        return set_command(name, groups, options, self.macros, self.inline)

    def bracketed(self, words: str, given: dict[str, str]) -> list[Node]:
        """`[text]{.class #name}`"""
        nodes = self.inline(words)
        for name in [*meaningful_classes(given), *sorted(given.keys() - {"id", "class", "style", "lang"})]:
            if name in ("aside", "column-margin"):
                return [self.inline_note(words)]
            if name not in SPAN_STYLES:
                raise Fault(
                    f"a span of text takes no `{name}`", "it takes `.underline`, `.mark`, `.smallcaps` or `#name`"
                )
            nodes = [Node("span", nodes, attrs={"style": SPAN_STYLES[name]})]
        if HIDING_STYLE.search(given.get("style", "")):
            raise Fault("a style cannot hide text", "write `<!-- … -->` to leave it out")
        return [Node("anchor", attrs={"id": given["id"], "line": self.line}), *nodes] if "id" in given else nodes


def attach(braces: str, before: list[Node]) -> bool:
    """Give attributes to the image, formula or link that they follow, if they follow one."""
    spaced = len(before) > 1 and before[-1].kind == "text" and not before[-1].text.strip()
    owner, given = before[-1 - spaced] if before else Node(""), in_braces(braces)
    if owner.kind == "image":
        pictures.give_attributes(owner, given)
    elif owner.kind == "formula" and given.keys() == {"id"}:
        name_formula(owner, given["id"])
    elif owner.kind == "link" and not spaced:
        return given.keys() <= {"class", "target", "rel", "title"} and not meaningful_classes(given)
    else:
        return False
    return True
