"""Numbers, anchors and heading levels for one edition of a guide."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mlreport.base.faults import Fault
from mlreport.base.templates import fill
from mlreport.document.blocks.questions import BLOCKS, TASKS
from mlreport.document.blocks.structure import subtasks
from mlreport.document.formulas import fill_numbers
from mlreport.document.markdown.lettered import numeral
from mlreport.document.marking import marks_text
from mlreport.document.tree import Node, text

DEEPEST_NUMBERED = 3  # of the levels of sections


def take_title(tree: Node, given: str) -> tuple[str, str]:
    """The title and its anchor. A top-level heading that opens the guide is its title, unless another is `given`."""
    first = next((node for node in tree.children if node.kind in ("heading", "question")), None)
    if first is None or first.attrs.get("level") != 1 or first.find("note"):
        return given, ""
    if given and given != first.words().strip():
        return given, ""
    tree.children = [kept for node in tree.children for kept in (first.find("anchor") if node is first else [node])]
    tree.attrs["unnumbered"] = first.attrs.get("unnumbered", False)
    return first.words().strip(), first.attrs.get("id") or slug(first.words().strip())


def slug(words: str) -> str:
    return re.sub(r"[^\w\s-]", "", words.lower()).replace(" ", "-") or "section"


def name_faults(tree: Node) -> Iterator[Fault]:
    """Two things that the author gave one name, though a part of a problem may be inserted twice; and any name that a
    formula refers to in vain."""
    lines: dict[str, int] = {}
    for node in tree.walk():
        if "id" in node.attrs and "line" in node.attrs:
            name, line = node.attrs["id"], node.attrs["line"]
            if lines.setdefault(name, line) != line:
                yield Fault(f"`#{name}` names two things, on lines {lines[name]} and {line}", "rename one", line=line)
    names = {node.attrs.get("id") for node in tree.walk()}
    for node in tree.walk():
        for name in (name for name in node.attrs.get("cited", []) if name not in names):
            hint = "check the name; to refer to another guide, do so in the text beside the formula"
            yield Fault(f"this guide has nothing named `{name}`", hint, line=node.attrs.get("line", 0))


@dataclass
class Numbers:
    anchors: dict[str, str]  # each anchor, with the words that refer to it: Figure 2.1
    bare: dict[str, str]  # and just its number, if it has one: 2.1


def number(tree: Node, words: Mapping[str, str], chapter: str = "", sections: bool = False) -> Numbers:
    """Number the tree in place; its headings too, if `sections`. Numbers start with that of the `chapter`, if any."""
    named = {node.attrs["id"] for node in tree.walk() if "id" in node.attrs}
    numberer = _Numberer(words, named, tree.attrs.get("layout") == "exam", chapter, sections)
    numberer.part_style = tree.attrs.get("parts", numberer.part_style)
    numberer.visit(tree, tree, False)
    for node in tree.walk():
        if "cited" in node.attrs:
            fill_numbers(node, lambda name: numberer.bare.get(name, words["elsewhere"]))
    return Numbers(numberer.anchors, numberer.bare)


class _Numberer:
    def __init__(self, words: Mapping[str, str], named: set[str], exam: bool, chapter: str, sections: bool) -> None:
        self.words, self.named, self.exam, self.sections = words, named, exam, sections
        self.prefix = f"{chapter}." if chapter else ""
        self.anchors: dict[str, str] = {}
        self.bare: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self.parts: Counter[int] = Counter()  # by the identity of their question, part or figure
        self.notes: dict[str, int] = {}
        self.levels: list[int] = []  # the open sections' levels as typed, which may skip
        self.section: list[int] = []  # the number of the latest
        self.part_style = "(a)"
        self.blocks = 0  # how many are open

    def visit(self, node: Node, parent: Node, in_solution: bool) -> None:
        outer, is_block = list(self.levels), node.kind in (*BLOCKS, "aside", "fold")
        if node.kind in TASKS:
            node.attrs["named"] = "id" in node.attrs
        if node.kind == "question":
            self.question(node, in_solution)
        elif node.kind in TASKS:
            self.part(node, parent, in_solution)
        elif node.kind == "heading":
            self.heading(node)
        elif node.kind == "solution":
            self.solution(node, parent)
        elif node.kind == "marks":
            node.text = fill(self.words["marks_shown"], marks=marks_text(node.attrs["marks"], self.words))
        elif node.kind == "hint":
            title = node.children[0].children
            node.children[0] = Node("paragraph", [text(self.words["hint"] + ": " * bool(title)), *title])
        elif node.kind in ("aside", "fold"):
            self.aside(node, in_solution)
        elif node.kind in ("figure", "table", "algorithm") and node.child("caption"):
            self.captioned(node, parent, in_solution)
        elif node.attrs.get("equation") or (node.kind == "formula" and node.attrs.keys() & {"id", "tag"}):
            self.equation(node, in_solution)
        elif node.kind == "note":
            node.attrs["number"] = self.notes.setdefault(node.attrs.pop("label"), len(self.notes) + 1)
        elif node.kind == "strong" and "phrase" in node.attrs:
            node.children = [text(self.words[node.attrs["phrase"]])]
        elif node.kind in ("anchor", "item", "algorithm", "figure") and "id" in node.attrs:
            self.place(node, parent)
        self.blocks += is_block
        for child in node.children:
            self.visit(child, node, in_solution or node.kind == "solution")
        self.blocks -= is_block
        if is_block:
            self.levels = outer

    def count(self, series: str, apart: bool) -> str:
        """The next number. What is counted `apart` is S1, S2, …, so that both editions number the rest alike."""
        self.counts["S" * apart + series] += 1
        return f"{self.prefix}{'S' * apart}{self.counts['S' * apart + series]}"

    def solution(self, node: Node, parent: Node) -> None:
        count = self.counts["question"] * (parent.kind == "question" or parent.kind not in TASKS)
        node.attrs["title"] = fill(self.words["solution"], number=count) if count else self.words["lone_solution"]
        if "id" in node.attrs:
            node.children.insert(0, Node("anchor", attrs={"id": node.attrs.pop("id"), "label": node.attrs["title"]}))

    def captioned(self, node: Node, parent: Node, in_solution: bool) -> None:
        if parent.kind == "figure" and "label" in parent.attrs:  # one of several under a caption
            self.parts[id(parent)] += 1
            letter = node.attrs["letter"] = fill(self.words["part"], number=numeral(self.parts[id(parent)], "a"))
            whole = parent.attrs["id"]
            self.anchor(node, whole + slug(letter), self.anchors[whole] + letter, self.bare[whole] + letter)
            return
        series = node.attrs.get("series", node.kind)
        count = self.count(series, in_solution and self.exam)
        node.attrs["label"] = fill(self.words["block_algorithm" if series == "algorithm" else series], number=count)
        self.anchor(node, f"{series}-{count}", node.attrs["label"].replace(" ", "\u00a0"), count)

    def equation(self, node: Node, in_solution: bool) -> None:
        count = node.attrs.get("tag") or self.count("equation", in_solution)
        node.attrs["label"] = fill(self.words["equation_number"], number=count)
        if "id" in node.attrs:
            self.anchor(node, "", fill(self.words["equation"], number=count).replace(" ", "\u00a0"), count)

    def place(self, node: Node, parent: Node) -> None:
        """Something that has only a name. In a formula or a line of pseudo-code, it is another name for that."""
        if parent.kind == "formula" and "id" in parent.attrs:
            self.anchor(node, "", self.anchors[parent.attrs["id"]], self.bare[parent.attrs["id"]])
        elif parent.kind == "line" and "number" in parent.attrs:
            count = str(parent.attrs["number"])
            self.anchor(node, "", fill(self.words["code_line"], number=count), count)
        else:
            self.anchor(node, "", node.attrs.pop("label", node.attrs["id"]))

    def question(self, node: Node, in_solution: bool) -> None:
        """A question inside a solution takes no number, so that both editions number the others alike."""
        heading = node.children[0]
        self.counts["question"] += not in_solution
        label = (
            self.words["inner_question"]
            if in_solution
            else fill(self.words["question"], number=self.counts["question"])
        )
        title = [text(" "), *heading.children] if heading.words().strip() else []
        optional = [text(" " + self.words["optional"])] if node.attrs.get("optional") else []
        heading.children = [Node("label", [text(label)]), *title, *optional]
        heading.attrs |= {"level": 0, "label": label} | ({"id": node.attrs["id"]} if "id" in node.attrs else {})
        node.attrs["number"] = self.counts["question"]
        if "marks" in node.attrs:
            worth = marks_text(node.attrs["marks"], self.words)
            node.attrs["marks_text"] = fill(self.words["marks_shown"], marks=worth)

    def part_numbers(self, kind: str, count: int, outer: object) -> tuple[str, str]:
        """A part's label, and its number in a reference."""
        style = self.part_style if kind == "part" else "(a)" if self.part_style == "(i)" else "(i)"
        own = numeral(count, style.strip("().")[0])
        if style == "1.1":
            return f"{outer}.{own}", f"{outer}.{own}"
        bracketed = fill(self.words["part"], number=own)
        return bracketed if style.startswith("(") else own + style[-1], f"{outer}{bracketed}"

    def part(self, node: Node, parent: Node, in_solution: bool) -> None:
        """Its letter and title open its first paragraph, and its marks end its text."""
        self.parts[id(parent)] += 1
        label, node.attrs["number"] = self.part_numbers(node.kind, self.parts[id(parent)], parent.attrs["number"])
        node.attrs["label"] = label
        title = node.children.pop(0).children
        opening = [Node("label", [text(label)], attrs={"hanging": True})]
        if title:
            stop = "" if Node("", title).words().rstrip().endswith(tuple(".?!:。？")) else "."
            opening += [Node("strong", [*title, text(stop)]), text(" ")]
        if node.attrs.get("optional"):
            opening += [Node("emphasis", [text(self.words["optional"])]), text(" ")]
        if not node.children or node.children[0].kind != "paragraph":
            node.children.insert(0, Node("paragraph"))
        node.children[0].children[:0] = opening
        if "marks" in node.attrs and not any("marks" in part.attrs for part in subtasks(node)):
            blocks = (index for index, child in enumerate(node.children) if child.kind in BLOCKS)
            end = next(blocks, len(node.children))
            if node.children[end - 1].kind != "paragraph":
                node.children.insert(end, Node("paragraph"))
                end += 1
            node.children[end - 1].children.append(Node("marks", attrs={"marks": node.attrs["marks"]}))
        if not in_solution or "id" in node.attrs:
            name = fill(self.words["question"], number=node.attrs["number"])
            self.anchor(node, slug(name.replace("(", " ")), name)

    def aside(self, node: Node, in_solution: bool) -> None:
        """Its first child becomes the paragraph that heads it, which is empty if its name runs into its text."""
        attrs, title = node.attrs, node.children[0].children
        phrase = attrs["label"] or self.words.get(attrs["phrase"], "")
        phrase += " {number}" * (attrs["numbered"] and "{number}" not in phrase)
        count = self.count(attrs["name"], in_solution) if attrs["numbered"] else ""
        label = " ".join(fill(phrase, number=count).split())
        if count or "id" in attrs:
            self.anchor(node, slug(label), label if count else node.children[0].words().strip() or label, count)
        if attrs["style"] in ("theorem", "proof") and not attrs["foldable"]:
            named = [text(" ("), *title, text(")")] if title else []
            opening = Node("emphasis" if attrs["style"] == "proof" else "strong", [text(label), *named, text(".")])
            if len(node.children) < 2 or node.children[1].kind != "paragraph":
                node.children.insert(1, Node("paragraph"))
            node.children[1].children[:0], title = [opening, text(" ")], []
        elif count or (not title and (label or attrs["foldable"])):
            title = [text((label or self.words["block_details"]) + ": " * bool(title)), *title]
        node.children[0] = Node("paragraph", title)
        if attrs["style"] == "proof":
            if node.children[-1].kind != "paragraph":
                node.children.append(Node("paragraph"))
            node.children[-1].children.append(Node("span", [text(self.words["proved"])], attrs={"style": "end"}))

    def heading(self, node: Node) -> None:
        level = node.attrs["level"]
        while level and self.levels and self.levels[-1] >= level:
            self.levels.pop()
        self.levels.append(level)
        depth = node.attrs["depth"] = min(len(self.levels), 5)
        label = node.attrs.get("label") or node.words().strip()
        counted = self.sections and level and not self.blocks and not node.attrs.get("unnumbered")
        if not counted or depth > min(DEEPEST_NUMBERED, len(self.section) + 1):
            self.anchor(node, slug(label), label)
            return
        self.section = [*self.section[: depth - 1], [*self.section, 0][depth - 1] + 1]
        count = self.prefix + ".".join(map(str, self.section))
        self.anchor(node, slug(label), fill(self.words["section"], number=count).replace(" ", "\u00a0"), count)
        node.children[:0] = [Node("label", [text(count)]), text(" ")]

    def anchor(self, node: Node, fallback: str, label: str, count: str = "") -> None:
        wanted = node.attrs.get("id", fallback)
        name = wanted
        while name in self.anchors or (name in self.named and "id" not in node.attrs):
            self.counts[f"#{wanted}"] += 1
            name = f"{wanted}-{self.counts[f'#{wanted}']}"
        node.attrs["id"] = name
        self.anchors[name] = label
        self.bare |= {name: count} if count else {}
