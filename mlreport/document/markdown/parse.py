"""Markdown to a document tree. Values are looked up only after parsing, so none can change the structure."""

import re
from collections import ChainMap
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Protocol

from markdown_it.token import Token

from mlreport.base.faults import Fault, at, gathering, raise_all
from mlreport.base.language import has_comma, quotation_marks
from mlreport.document.blocks import structure
from mlreport.document.blocks.asides import ASIDES, Aside
from mlreport.document.blocks.attributes import title_and_attributes, typed
from mlreport.document.blocks.choices import offer
from mlreport.document.blocks.questions import BLOCKS, TASKS, any_held
from mlreport.document.citations import Bibliography, list_faults
from mlreport.document.formulas import formula_node
from mlreport.document.markdown import normalise, pictures, pseudocode
from mlreport.document.markdown.dollars import with_bars
from mlreport.document.markdown.folding import hidden_elsewhere
from mlreport.document.markdown.foreign import fence_advice
from mlreport.document.markdown.markers import marker_faults, secret_addresses, with_blocks
from mlreport.document.markdown.phrases import Phrases, attach
from mlreport.document.markdown.rules import PIPE, line_ends
from mlreport.document.markdown.syntax import inline_tokens, tokens_of
from mlreport.document.tree import Node, text
from mlreport.document.values import RELATIONS, Display
from mlreport.maths.commas import with_commas, with_semicolons
from mlreport.maths.tokens import DEFINERS, definitions_in

MOST_FRAGMENTS = 20  # within one another: a macro in a title in a footnote, and so on
SLOT = "\ue000"  # starts the expression that a kind's template leaves in place of a value
_SLOT = re.compile(rf"\{{\{{({SLOT}\d+)\}}\}}")
_IN_MATHS = re.compile(rf"{_SLOT.pattern}|\\val(?![a-zA-Z])\s*(?:\{{([^{{}}]*)\}})?|\\\\")
_FORMULA_IN_TEXT = re.compile(r"""(\$(?![\s$])[^$"]+(?<!\s)\$(?!\d))""")
_ARGUMENT = re.compile(r"([_^]|sqrt|frac|frac\S*\})\s*$")
_BREAKABLE = re.compile(r"[,;] | ([+−=-]|\\approx|\\leftarrow) ")
_WITHOUT_SCHEME = re.compile(r"www\.\w+\.|[\w.-]+\.(org/|(com|edu|net)(/|$))")
_RUNS_CODE = re.compile(r"(?i)(javascript|vbscript|data):")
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
    "span": "span",
    "dl": "terms",
    "dt": "item",
    "dd": "item",
    "title": "title",
    "caption": "caption",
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
    faults: list[Fault] = field(default_factory=list)  # if there are any, the tree is only what could be read


@dataclass
class Dialect:
    """What a course adds to the language of its guides."""

    macros: Mapping[str, str]
    asides: Mapping[str, Aside] = field(default_factory=lambda: ASIDES)
    bibliography: Bibliography | None = None


def parse(source: str, file: str, values: Values, macros: Mapping[str, str]) -> Parsed:
    """For a kind's template."""
    parsed = read(source, file, values, Dialect(macros), held=False)
    with at(file):
        raise_all(parsed.faults)
    return parsed


def read(source: str, file: str, values: Values, dialect: Dialect, held: bool) -> Parsed:
    """If solutions are `held`, the text may have nothing that another tool would hide and that is not held here."""
    with at(file):
        tokens, definitions = tokens_of(source, quotation_marks(values.display.words), dialect.asides)
    macros: ChainMap[str, str] = ChainMap({}, dialect.macros)  # type: ignore[arg-type]
    secret = secret_addresses(tokens, definitions)
    reader = _Reader(source.split("\n"), file, values, macros, secret, dialect.bibliography)
    try:
        tree = Node("document", reader.blocks(reader.without_notes(tokens)))
    except RecursionError:
        raise Fault("this is nested too deeply", "flatten it; a macro may not use itself", line=reader.line) from None
    errors = [*reader.faults, *normalise.leftovers(tree), *list_faults(tree)]
    # A line that would give something away is reported for that alone.
    faults = {fault.line: fault for fault in hidden_elsewhere(source, tokens)} if held else {}
    faults |= {fault.line: fault for fault in marker_faults(source, tokens)}
    found = [*faults.values(), *(fault for fault in errors if fault.line not in faults)]
    found = sorted(found, key=lambda fault: fault.line) or list(structure.strays(tree))
    return Parsed(tree, reader.exposed, reader.uses, found)


@dataclass
class _Reader:
    lines: list[str]
    file: str
    values: Values
    macros: ChainMap[str, str]  # those that the guide has defined so far, and then the course's
    secret_addresses: set[str]
    bibliography: Bibliography | None
    line: int = 1
    in_table: bool = False  # of Markdown's, where a bar has to be escaped
    fragments: int = 0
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
            name = token.type.rpartition("_")[0]
            if name == "table":
                self.in_table = token.nesting > 0 and "pair" not in token.meta
            if token.type == "marker" and token.info:
                stack.append(self.marker(token))
            elif token.nesting < 0 and (token.type == "marker" or name in _CONTAINERS):
                node = stack.pop()
                if token.type == "marker":
                    self.inside.pop()
                elif node.kind == "item" and "choices" not in self.inside:
                    normalise.task(node)
                with gathering(self.faults), at(self.file, node.attrs.get("line", self.line)):
                    stack[-1].children += normalise.finished(node, self.values.display.words["decimal_mark"])
            elif name in _CONTAINERS:
                stack.append(self.container(_CONTAINERS[name], token))
            elif token.type == "inline":
                stack[-1].children += self.blocks(token.children or [])
            elif token.type == "bullet":
                follows = any(node.words().strip() for node in stack[-1].children)
                stack[-1].children += [*[Node("newline")] * follows, text("• ")]
            elif name not in ("thead", "tbody"):
                line = self.line
                with gathering(self.faults), at(self.file, line):
                    if token.type != "braces" or not attach(token.content, stack[-1].children):
                        stack[-1].children += self.leaf(token)
                self.line = line + line_ends(token)
        return normalise.arranged(stack[0].children)

    def inline(self, markdown: str, lines_down: int = 0) -> list[Node]:
        """A fragment, such as a title or the argument of a command."""
        if self.fragments >= MOST_FRAGMENTS:
            raise RecursionError
        line = self.line
        self.line, self.fragments = line + lines_down, self.fragments + 1
        try:
            return self.blocks(inline_tokens(markdown, quotation_marks(self.values.display.words)))
        finally:
            self.line, self.fragments = line, self.fragments - 1

    def marker(self, token: Token) -> Node:
        self.inside.append(token.info)
        node = Node(token.info, attrs={"line": self.line, **token.meta.get("attrs", {})})
        title = "" if token.info in BLOCKS else token.content
        with gathering(self.faults), at(self.file, self.line):
            if "fault" in token.meta:
                raise copy(token.meta["fault"])
            if token.info in BLOCKS:
                title, attrs = title_and_attributes(token.info, token.content)
                node.attrs |= attrs
        if token.info not in BLOCKS or BLOCKS[token.info].titled:
            kind = "heading" if token.info == "question" else "title"
            node.children.append(Node(kind, self.inline(title), attrs={"line": self.line}))
        return node

    def container(self, kind: str, token: Token) -> Node:
        attrs: dict[str, Any] = {"line": self.line, **token.meta.get("attrs", {})}
        given = token.meta.get("given", {})  # the attributes of an HTML tag
        if kind == "heading":
            attrs["level"] = int(token.tag[1])
        elif token.type == "ordered_list_open":
            start = str(token.attrs.get("start", given.get("start", "")))
            attrs["start"] = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
            attrs |= {"pattern": given["type"] + "."} if given.get("type") in ("a", "A", "i", "I") else {}
        elif kind == "cell":
            align = given.get("align", str(token.attrs.get("style", "")).removeprefix("text-align:"))
            attrs = {"align": align if align in ("left", "center", "right") else ""}
            attrs |= {"header": True} if token.tag == "th" else {}
        elif kind == "row" and "pair" not in token.meta:
            attrs["source"] = self.lines[self.line - 1]
        elif kind == "link":
            attrs["to"] = self.address(token, "href")
        elif kind == "span":
            attrs["style"] = token.meta["style"]
        elif token.type == "dt_open":
            attrs["term"] = True
        return Node(kind, attrs=attrs)

    def address(self, token: Token, attribute: str) -> str:
        address = str(token.attrs[attribute])
        if address in self.secret_addresses and not any_held(self.inside):
            self.faults.append(
                Fault("this link's address is defined inside a solution", "move the definition out", line=self.line)
            )
        if token.type == "link_open" and _RUNS_CODE.match(re.sub(r"[\x00- ]", "", address)):
            self.faults.append(Fault("a link cannot run a script", "link to a page or a file", line=self.line))
        return "https://" * bool(_WITHOUT_SCHEME.match(address)) + address.replace(PIPE, "|")

    def leaf(self, token: Token) -> list[Node]:
        content = token.content.replace(PIPE, "|")
        match token.type:
            case "text" | "text_special":
                return [text(content)] if content else []
            case "softbreak":
                return [text("\n")]
            case "hardbreak" | "newline":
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
                return self.fenced(token.info, content)
            case "pseudocode":
                return [self.algorithm(content)]
            case "maths" | "formula":
                return self.formula(with_bars(content) if self.in_table else content, token.type == "formula")
            case "value":
                value = self.value(content)
                return [value if isinstance(value, Node) else text(self.values.display.show(value).text)]
            case "image":
                return [self.image(token)]
            case "footnote_ref":
                return [self.note(token.meta["label"])]
            case "error":
                raise Fault(content, token.meta["hint"])
        phrases = Phrases(self.inline, self.inline_note, self.macros, self.bibliography, self.line)
        is_choice_name = token.type == "braces" and "choices" in self.inside  # a choice takes its name from its text
        return [text(content)] if is_choice_name else phrases.nodes(token, content)

    def fenced(self, info: str, content: str) -> list[Node]:
        if advice := fence_advice(info):
            raise Fault(*advice)
        language = info.split()[0].strip("{}.") if info.split() else ""
        if language == "math" or pseudocode.is_pseudocode(language, content):
            self.line += 1
            latex = re.sub(r"(?s)^\s*\$\$(.*)\$\$\s*$", r"\1", content)
            return self.formula(latex, True) if language == "math" else [self.algorithm(content)]
        return normalise.listing(self.filled(content).rstrip("\n"), info, self.line)

    def algorithm(self, source: str) -> Node:
        try:
            node = pseudocode.algorithm(source, self.inline)
        except Fault as fault:
            fault.line += self.line
            raise
        node.attrs["line"] = self.line
        return node

    def formula(self, latex: str, display: bool) -> list[Node]:
        """One that only defines macros prints nothing, and they last to the end of the guide."""
        if any(definer in latex for definer in DEFINERS):
            try:
                defined, rest = definitions_in(latex)
            except Fault as fault:
                fault.line += self.line
                raise
            if not rest:
                self.macros.update(defined)
                return []
        return [self.maths(latex, display)]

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
            node = formula_node(latex, display, self.macros)
        except Fault as fault:
            fault.line += self.line
            raise
        node.attrs |= {"line": self.line} if node.attrs.keys() & {"id", "cited"} else {}
        return node

    def image(self, token: Token) -> Node:
        """Its children are its caption, should it stand alone. The `alt` of an `<img>` is no caption."""
        described, title = self.inline(token.content), self.inline(str(token.attrs.get("title", "")))
        given = token.meta.get("given", {})
        alt = given.get("alt") or Node("", described).words()
        image = Node(
            "image", title or described, attrs={"path": self.address(token, "src"), "alt": alt, "line": self.line}
        )
        pictures.size(image, given)
        return image

    def inline_note(self, words: str) -> Node:
        if "note" in self.inside:
            raise Fault("a footnote cannot have a footnote", "move its text into this one")
        self.inside.append("note")
        paragraph = Node("paragraph", self.inline(words), attrs={"line": self.line})
        self.inside.pop()
        return Node("note", normalise.finished(paragraph, ""), attrs={"label": f"{self.file}:{self.line}:{words}"})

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
