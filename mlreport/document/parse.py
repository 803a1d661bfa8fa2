"""Markdown to a document tree. Values are looked up only after parsing, so none can change the structure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from markdown_it.token import Token

from mlreport.base.faults import Fault, at, gathering, raise_all
from mlreport.base.language import has_comma, quotation_marks
from mlreport.document import normalise, structure
from mlreport.document.attributes import title_and_attributes, typed
from mlreport.document.blocks import BLOCKS, TASKS, any_held
from mlreport.document.choices import offer
from mlreport.document.folding import hidden_elsewhere
from mlreport.document.markers import check_markers, secret_addresses, with_blocks
from mlreport.document.syntax import PIPE, check_nesting, inline_tokens, tokens_of
from mlreport.document.tree import Node, text
from mlreport.document.values import RELATIONS, Display
from mlreport.maths.commas import with_commas, with_semicolons
from mlreport.maths.latex import to_mathml

SLOT = "\ue000"  # starts the expression that a kind's template leaves in place of a value
_SLOT = re.compile(rf"\{{\{{({SLOT}\d+)\}}\}}")
_IN_MATHS = re.compile(rf"{_SLOT.pattern}|\\val(?![a-zA-Z])\s*(?:\{{([^{{}}]*)\}})?|\\\\")
_FORMULA_IN_TEXT = re.compile(r"""(\$(?![\s$])[^$"]+(?<!\s)\$(?!\d))""")
_ARGUMENT = re.compile(r"([_^]|sqrt|frac|frac\S*\})\s*$")
_BREAKABLE = re.compile(r"[,;] | ([+−=-]|\\approx|\\leftarrow) ")
_CONTAINERS = {
    "paragraph": "paragraph",
    "heading": "heading",
    "bullet_list": "items",
    "ordered_list": "items",
    "list_item": "item",
    "blockquote": "quote",
    "table": "table",
    "tr": "row",
    "th": "cell",
    "td": "cell",
    "strong": "strong",
    "em": "emphasis",
    "s": "strike",
    "link": "link",
}


class Values(Protocol):
    display: Display
    source: str  # the template, or the latest expression, in which the author typed any texts

    def look_up(self, expression: str) -> tuple[Any, bool]:
        """A value, or a `Node`, and whether it gives away a result."""


@dataclass
class Use:
    """One `{{ }}` or `\\val{}`."""

    expression: str
    line: int
    sets: bool  # it is part of a problem for students to work
    answers: bool  # it gives a result or a solution, once solutions are shown
    shown: bool  # it is printed on the question sheet


@dataclass
class Parsed:
    tree: Node
    exposed: list[tuple[str, int]]  # results that are quoted outside a solution, with their lines
    uses: list[Use] = field(default_factory=list)


def parse(source: str, file: str, values: Values, macros: Mapping[str, str], held: bool = False) -> Parsed:
    """If solutions are `held`, the text may have nothing that another tool would hide."""
    with at(file):
        tokens, definitions = tokens_of(source, quotation_marks(values.display.words))
        check_markers(source, tokens)
        reader = _Reader(source.split("\n"), file, values, macros, secret_addresses(tokens, definitions))
        tree = Node("document", reader.blocks(reader.without_notes(tokens)))
        hidden = hidden_elsewhere(source, tokens) if held else []
        raise_all(hidden + reader.faults or structure.strays(tree))
    return Parsed(tree, reader.exposed, reader.uses)


@dataclass
class _Reader:
    lines: list[str]
    file: str
    values: Values
    macros: Mapping[str, str]
    secret_addresses: set[str]
    line: int = 1
    inside: list[str] = field(default_factory=list)  # the open blocks and footnotes
    notes: dict[str, tuple[list[Token], bool]] = field(default_factory=dict)
    exposed: list[tuple[str, int]] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def without_notes(self, tokens: list[Token]) -> list[Token]:
        """Set footnotes aside. Each is read where it is cited, and so is withheld along with its citation."""
        body: list[Token] = []
        targets = [body]
        for token, blocks in with_blocks(tokens):
            if token.type == "footnote_reference_open":
                targets.append([])
                if (label := token.meta["label"]) in self.notes:
                    line = token.map[0] + 1 if token.map else 0
                    self.faults.append(Fault(f"the footnote `{label}` is defined twice", "rename one", line=line))
                self.notes[label] = (targets[-1], any_held(blocks))
            elif token.type == "footnote_reference_close":
                targets.pop()
            else:
                targets[-1].append(token)
        return body

    def blocks(self, tokens: list[Token]) -> list[Node]:
        stack = [Node("document")]
        for token in tokens:
            self.line = token.map[0] + 1 if token.map else self.line
            check_nesting(token, self.line)
            name, _, side = token.type.rpartition("_")
            if token.type == "marker" and token.info:
                stack.append(self.marker(token))
            elif token.type == "marker" or (name in _CONTAINERS and side == "close"):
                node = stack.pop()
                if token.type == "marker":
                    self.inside.pop()
                with gathering(self.faults), at(self.file, node.attrs.get("line", self.line)):
                    stack[-1].children += normalise.finished(node, self.values.display.words["decimal_mark"])
            elif name in _CONTAINERS:
                stack.append(self.container(_CONTAINERS[name], token))
            elif token.type == "inline":
                stack[-1].children += self.blocks(token.children or [])
            elif name not in ("thead", "tbody"):
                with gathering(self.faults), at(self.file, self.line):
                    stack[-1].children += self.leaf(token)
                self.line += token.meta.get("lines", 0) + token.type.endswith("break")
        return normalise.arranged(stack[0].children)

    def inline(self, source: str) -> list[Node]:
        return self.blocks(inline_tokens(source, quotation_marks(self.values.display.words)))

    def marker(self, token: Token) -> Node:
        self.inside.append(token.info)
        node = Node(token.info, attrs={"line": self.line})
        title = ""
        with gathering(self.faults), at(self.file, self.line):
            title, attrs = title_and_attributes(token.info, token.content)
            node.attrs |= attrs
        if BLOCKS[token.info].titled:
            kind = "heading" if token.info == "question" else "title"
            node.children.append(Node(kind, self.inline(title), attrs={"line": self.line}))
        return node

    def container(self, kind: str, token: Token) -> Node:
        attrs: dict[str, Any] = {"line": self.line}
        if kind == "heading":
            attrs["level"] = int(token.tag[1])
        elif token.type == "ordered_list_open":
            attrs["start"] = int(token.attrs.get("start", 1))
        elif kind == "cell":
            attrs = {"align": str(token.attrs.get("style", "")).removeprefix("text-align:")}
        elif kind == "row":
            attrs["source"] = self.lines[self.line - 1]
        elif kind == "link":
            attrs["to"] = self.address(token, "href")
        return Node(kind, attrs=attrs)

    def address(self, token: Token, attribute: str) -> str:
        address = str(token.attrs[attribute])
        if address in self.secret_addresses and not any_held(self.inside):
            self.faults.append(
                Fault("this link's address is defined inside a solution", "move the definition out", line=self.line)
            )
        return address.replace(PIPE, "|")

    def leaf(self, token: Token) -> list[Node]:
        content = token.content.replace(PIPE, "|")
        match token.type:
            case "text" | "text_special":
                return [text(content)] if content else []
            case "softbreak":
                return [text("\n")]
            case "hardbreak":
                return [Node("newline")]
            case "pagebreak":
                return [Node("pagebreak")]
            case "marks":
                if not any_held(self.inside):
                    hint = "give a question or part its marks on its opening line, as in `::: part {marks=2}`"
                    raise Fault("only a step of a solution takes its marks in the text", hint)
                return [Node("marks", attrs={"marks": typed("marks", content), "line": self.line})]
            case "hr":
                return [Node("rule")]
            case "code_inline":
                return [Node("code", text=self.filled(content))]
            case "fence" | "code_block":
                language = token.info.split()[0].strip("{}.") if token.info.split() else ""
                return [Node("codeblock", text=self.filled(content).rstrip("\n"), attrs={"language": language})]
            case "maths" | "formula":
                return [self.maths(content, token.type == "formula")]
            case "value":
                value = self.value(content)
                return [value if isinstance(value, Node) else text(self.values.display.show(value).text)]
            case "image":
                return [self.image(token)]
            case "footnote_ref":
                return [self.note(token.meta["label"])]
            case "slip":
                raise Fault(*content.split("\0"))
        return []

    def value(self, expression: str) -> Any:
        value, secret = self.values.look_up(_FORMULA_IN_TEXT.sub(_with_backslashes, expression.strip()))
        asked = isinstance(value, Node) and value.kind == "blank"
        if asked and "choices" in value.attrs:
            offer(value, [self.choice(choice) for choice in value.attrs["choices"]])
        if asked and "answer" not in self.inside:
            raise Fault("a blank belongs in an `::: answer` block", "put one after the question")
        if secret and not asked and not any_held(self.inside):
            self.exposed.append((expression.strip(), self.line))
        inserted = isinstance(value, Node)
        answers = secret or (inserted and bool(value.find("solution") or value.find("answer")))
        sets = secret or inserted or any(name in TASKS for name in self.inside)
        shown = not asked and not any_held(self.inside)
        self.uses.append(Use(expression.strip(), self.line, sets, answers, shown))
        if inserted and not expression.startswith(SLOT):
            for block in value.children if value.kind == "document" else [value]:
                block.attrs["inserted_at"] = self.line
        return value

    def choice(self, choice: str) -> list[Node]:
        """A choice that the author typed may have formulas in it. One that comes from data is only text."""
        pieces = _FORMULA_IN_TEXT.split(choice)
        if len(pieces) == 1 or choice.replace("\\", "\\\\") not in self.values.source:
            return [text(choice)]
        return [self.maths(piece[1:-1], False) if n % 2 else text(piece) for n, piece in enumerate(pieces) if piece]

    def filled(self, code: str) -> str:
        return _SLOT.sub(lambda match: self.values.display.show(self.value(match[1])).text, code)

    def maths(self, latex: str, display: bool) -> Node:
        def fill(match: re.Match[str]) -> str:
            if not match[0].startswith(("{", r"\val")):
                return match[0]
            if not (match[1] or match[2]):
                raise Fault("`\\val` needs a value in braces", "write it as `\\val{name.key}`")
            tex = self.values.display.show(self.value(match[1] or match[2])).tex
            # Braces make a value one argument and its minus a sign, but would stop a sum or a list from wrapping.
            argument = _ARGUMENT.search(latex[max(0, match.start() - 60) : match.start()])
            loose = tex.startswith((*RELATIONS, r"\approx")) or (not argument and _BREAKABLE.search(tex))
            return f" {tex} " if loose else f"{{{tex}}}"

        latex, commas = _without_comments(latex), has_comma(self.values.display.words)
        latex = _IN_MATHS.sub(fill, with_semicolons(latex) if commas else latex)
        if commas and self.file.startswith("templates/"):
            latex = with_commas(latex)
        try:
            return Node("formula" if display else "maths", text=to_mathml(latex, display, self.macros))
        except Fault as fault:
            fault.line += self.line
            raise

    def image(self, token: Token) -> Node:
        described = self.blocks(token.children or [])
        title = self.inline(str(token.attrs.get("title", "")))
        attrs = {"path": self.address(token, "src"), "alt": Node("", described).words(), "line": self.line}
        return Node("image", title or described, attrs=attrs)

    def note(self, label: str) -> Node:
        if label not in self.notes:
            raise Fault(f"there is no footnote `{label}`", f"add a paragraph that starts `[^{label}]:`")
        tokens, secret = self.notes[label]
        if "note" in self.inside:
            raise Fault("a footnote cannot have a footnote", "move its text into this one")
        if secret and not any_held(self.inside):
            raise Fault(f"the footnote `{label}` is written inside a solution", "move it out, or cite it only there")
        line = self.line
        self.inside.append("note")
        note = Node("note", self.blocks(tokens), attrs={"label": f"{self.file}:{label}"})
        self.inside.pop()
        self.line = line
        return note


def _with_backslashes(formula: re.Match[str]) -> str:
    """Between quotation marks, Jinja would read `\\theta` as a tab and `heta`."""
    return re.sub(r"\\\\?", r"\\\\", formula[0])


def _without_comments(latex: str) -> str:
    """In LaTeX a % hides the rest of its line, but people also type it for a share. Where it could be either, ask."""
    latex = re.sub(r"(\d ?)%(?! *[^\W\d]{2})", r"\1\\%", latex)

    def settle(match: re.Match[str]) -> str:
        if match[0].startswith("%") and (match.end() == len(latex) or latex[: match.start()][-1:].isdigit()):
            raise Fault("this `%` would hide the rest of its line", "write `\\%` for the sign, or remove the comment")
        return match[0] if match[0].startswith("\\") else "\n" * match[0].count("\n")

    return re.sub(r"(?s)\\.|<!--.*?-->|%[^\n]*", settle, latex)
