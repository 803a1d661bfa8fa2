"""Pseudo-code, in the commands of LaTeX's `algorithmic` and `algpseudocode`, or as indented lines with formulas."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from mlreport.base.faults import Fault
from mlreport.document.markdown.rules import groups_at
from mlreport.document.tree import Node, text

Inline = Callable[[str, int], list[Node]]  # reads Markdown that starts so many lines into the block

# For each command: the keywords before and after its argument, and whether it closes and opens a level.
_STATEMENTS = {
    "state": ("", None, False, False),
    "statex": ("", None, False, False),
    **{name: (name, None, False, False) for name in ("return", "print", "require", "ensure", "input", "output")},
    "if": ("if", "then", False, True),
    "elsif": ("else_if", "then", True, True),
    "elseif": ("else_if", "then", True, True),
    "elif": ("else_if", "then", True, True),
    "else": ("else", None, True, True),
    "for": ("for", "do", False, True),
    "forall": ("for_all", "do", False, True),
    "foreach": ("for_each", "do", False, True),
    "while": ("while", "do", False, True),
    "loop": ("loop", None, False, True),
    "repeat": ("repeat", None, False, True),
    "until": ("until", "", True, False),
    "procedure": ("procedure", "", False, True),
    "function": ("function", "", False, True),
    **{
        f"end{name}": (f"end_{name}", None, True, False)
        for name in ("if", "for", "while", "loop", "procedure", "function")
    },
}
_UNNUMBERED = ("require", "ensure", "input", "output", "statex")
_KEYWORDS = ("to", "downto", "and", "or", "not", "true", "false", "break", "continue")
_PIECE = re.compile(r"\$[^$]*\$|\\\(.*?\\\)|\\(?:begin|end)\{algorithm(?:ic)?\*?\}(?:\[[^]]*\])?|\\([a-zA-Z]+)|\\.|%.*")
_OPTION = re.compile(r"(?m)^[ \t]*(?:#|//)\| *([\w-]+): *(.*)$")


def is_pseudocode(language: str, source: str) -> bool:
    return language in ("pseudocode", "pseudo", "algorithm") and bool(
        re.search(r"\$.+\$|\\begin\{algo|\\S(tate|TATE)", source)
    )


def algorithm(source: str, inline: Inline) -> Node:
    """A fault's line counts from 0 at the first line of `source`."""
    options = {name: value.strip("\"' ") for name, value in _OPTION.findall(source)}
    source = _OPTION.sub("", source)
    reader = _Reader(source, inline, Node("algorithm", attrs={"id": options["label"]} if options.get("label") else {}))
    if re.search(r"\\begin\{algo|\\S(tate|TATE)", source):
        reader.commands()
    else:
        reader.indented_lines()
    if reader.node.attrs.get("id", "").startswith("alg") and not reader.node.child("caption"):
        reader.node.children.insert(0, Node("caption"))
    lines = [line for line in reader.node.children if line.kind == "line"]
    if not lines:
        raise Fault("this pseudo-code has no lines", r"start each with `\State`")
    numbered = (line for line in lines if line.attrs.pop("numbered") and options.get("html-line-number") != "false")
    for number, line in enumerate(numbered, 1):
        line.attrs["number"] = number
    for line in lines:
        line.children = _singly_spaced(line.children)
    return reader.node


def _singly_spaced(nodes: list[Node]) -> list[Node]:
    pairs = zip([text(" "), *nodes], nodes, strict=False)
    return [node for before, node in pairs if not (node == text(" ") and before == node)]


def _keyword(name: str) -> list[Node]:
    """Its word is looked up when the tree is numbered."""
    return [Node("strong", attrs={"phrase": f"code_{name}"}), text(" ")] if name else []


@dataclass
class _Reader:
    source: str
    inline: Inline
    node: Node
    open_at: list[int] = field(default_factory=list)  # the lines on which the open levels start

    def indented_lines(self) -> None:
        lines = [(number, line) for number, line in enumerate(self.source.expandtabs(4).split("\n")) if line.strip()]
        indents = sorted({len(line) - len(line.lstrip()) for _, line in lines})
        for number, line in lines:
            attrs = {"depth": indents.index(len(line) - len(line.lstrip())), "numbered": True}
            self.node.children.append(Node("line", self.inline(line.strip(), number), attrs=attrs))

    def commands(self) -> None:
        position = 0
        for piece in _PIECE.finditer(self.source):
            name = (piece[1] or "").lower()
            known = name in (*_STATEMENTS, *_KEYWORDS, "caption", "label", "comment", "call")
            if piece.start() >= position and (known or piece[0].startswith((r"\begin", r"\end{", "%"))):
                self.words(position, piece.start())
                position = self.command(name, piece.end()) if known else piece.end()
        self.words(position, len(self.source))
        if self.open_at:
            raise Fault("this step of the pseudo-code is never ended", r"add its `\End…`", line=self.open_at[-1])

    def line_at(self, position: int) -> int:
        return self.source.count("\n", 0, position)

    def words(self, start: int, end: int) -> None:
        written = self.source[start:end]
        if written.strip():
            start = end - len(written.lstrip())
            before, after = ([text(" ")] * edge.isspace() for edge in (written[0], written[-1]))
            follows = bool(self.node.children and self.node.children[-1].children)
            self.add([*before * follows, *self.inline(written.strip(), self.line_at(start)), *after], start)

    def add(self, nodes: list[Node], position: int) -> None:
        if not self.node.children or self.node.children[-1].kind != "line":
            hint = r"write it with `\State`, `\For{…}`, `\EndFor` and the other commands of `algpseudocode`"
            raise Fault("this text is in no line of the pseudo-code", hint, line=self.line_at(position))
        self.node.children[-1].children += nodes

    def arguments(self, name: str, position: int, count: int) -> tuple[list[str], int]:
        start = len(self.source) - len(self.source[position:].lstrip(" "))
        groups, end = groups_at(self.source, start, count)
        if len(groups) < count:
            raise Fault(f"this `{name}` lacks an argument", "give each in { }", line=self.line_at(position))
        return groups, end

    def argument(self, source: str, line: int) -> list[Node]:
        """It may have keywords and calls of its own."""
        inner = _Reader("\n" * line + source, self.inline, Node("algorithm", [Node("line")]))
        inner.commands()
        return inner.node.children[0].children

    def command(self, name: str, position: int) -> int:
        """Read one, and return where it ends."""
        count = 2 if name in ("call", "procedure", "function") else 1
        bare = name in _KEYWORDS or (name in _STATEMENTS and _STATEMENTS[name][1] is None)
        optional = name in _STATEMENTS and self.source.startswith("{", position)  # as in \Return{x}
        groups, end = self.arguments(name, position, count) if optional or not bare else ([], position)
        if name == "label":
            self.label(groups[0], position)
            return end
        content, *rest = [self.argument(group, self.line_at(position)) for group in groups] or [[]]
        if rest:
            content = [Node("span", content, attrs={"style": "smallcaps"}), text("("), *rest[0], text(")")]
        if name == "caption":
            self.node.children.insert(0, Node("caption", content))
        elif name == "comment":
            self.add([text(" "), Node("span", [text("// "), *content], attrs={"style": "comment"})], position)
        elif name in _STATEMENTS:
            self.statement(name, content, position)
        else:
            self.add([text(" "), *(_keyword(name) if name in _KEYWORDS else content)], position)
        return end

    def label(self, name: str, position: int) -> None:
        """It names the algorithm, unless it follows a line of it."""
        if self.node.child("line") and r"\end{algorithmic}" not in self.source[:position]:
            self.add([Node("anchor", attrs={"id": name})], position)
        else:
            self.node.attrs["id"] = name

    def statement(self, name: str, content: list[Node], position: int) -> None:
        before, after, closes, opens = _STATEMENTS[name]
        if closes and not self.open_at:
            raise Fault("this ends no step of the pseudo-code", "remove it", line=self.line_at(position))
        if closes:
            self.open_at.pop()
        nodes = [*_keyword(before), *content, *([text(" "), *_keyword(after)] if after else [])]
        last = self.node.children[-1] if self.node.children else Node("")
        if name in ("return", "print") and last.kind == "line" and not last.children:  # as in \State \Return
            last.children = nodes
        else:
            attrs = {"depth": len(self.open_at), "numbered": name not in _UNNUMBERED}
            self.node.children.append(Node("line", nodes, attrs=attrs))
        if opens:
            self.open_at.append(self.line_at(position))
