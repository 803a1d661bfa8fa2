"""Finds where a kind's template shows a result outside a solution.

Before the template is compiled, whatever it prints from `r` or `w`, or under a condition on them, gets a flag with its
line. Where the flags end up in the text is known only once it has run.
"""

import re
from collections.abc import Iterable
from copy import deepcopy

from jinja2 import nodes

from mlreport.document.blocks import HELD, any_held
from mlreport.document.tree import Node

FLAG = re.compile("\ue002([^\ue003]*):(\\d+)\ue003")
DISCLOSING_FILTERS = ("ask", "given", "name")
ITERATING_CALLS = ("table", "each")  # they print only what their caller does
_BLOCK_MARKER = re.compile(r":{3,}+[ \t]*(\w+|\S?)")


def flag_secrets(template: nodes.Template, file: str) -> None:
    flagger = _Flagger(file)
    secret = flagger.statements(template.body, {"r", "w"}, False)
    for macro in flagger.macros:  # last, since a macro sees names that are set after it
        flagger.statements(macro.body, secret - _names(macro.args), False)
    if "title" in secret:
        template.body.insert(0, nodes.Output([flagger.flag(1)], lineno=1))


def take_flags(source: str) -> tuple[str, list[tuple[int, str, int]]]:
    """The text without its flags; and for each outside a solution, its line there, its template and line."""
    lines, exposed = [], []
    blocks: list[str] = []
    for number, flagged in enumerate(source.split("\n"), 1):
        line = FLAG.sub("", flagged)
        was_secret = any_held(blocks)
        if marker := _BLOCK_MARKER.match(line):
            blocks = [*blocks, marker[1].lower()] if marker[1] else blocks[:-1]
        if not was_secret and not any_held(blocks):
            exposed += [(number, file, int(place)) for file, place in FLAG.findall(flagged)]
        lines.append(line)
    return "\n".join(lines), exposed


def note_exposed(tree: Node, exposed: list[tuple[int, str, int]], how: str = "exposed") -> None:
    """Note each place on the block that holds it, so that it counts only where that block is inserted."""
    blocks = [node for node in tree.walk(skip=HELD) if "line" in node.attrs] or tree.children
    for line, *place in exposed:
        before = [node for node in blocks if node.attrs.get("line", 0) <= line]
        owner = before[-1] if before else tree.children[0]
        if place not in owner.attrs.setdefault(how, []):
            owner.attrs[how].append(place)


def exposed_places(tree: Node, how: str = "exposed") -> list[tuple[str, int]]:
    """The templates' lines that show results in this guide's question sheet; or, if `how` is "hidden", hidden text."""
    return [(file, line) for node in tree.walk(skip=HELD) for file, line in node.attrs.get(how, [])]


class _Flagger:
    def __init__(self, file: str) -> None:
        self.file = file
        self.macros: list[nodes.Macro] = []
        self.secret_macros: set[str] = set()  # they read secrets themselves
        self.discreet_macros: set[str] = set()  # they print none of their arguments, except as blanks
        self.count = 0

    def flag(self, line: int) -> nodes.TemplateData:
        self.count += 1
        return nodes.TemplateData(f"\ue002{self.file}:{line}\ue003", lineno=line)

    def statements(self, body: list[nodes.Node], secret: set[str], conditional: bool) -> set[str]:
        """Flag a block, given the names that hold secrets. Returns those that do after it."""
        for node in list(body):
            if isinstance(node, nodes.Output):
                node.nodes = [part for one in node.nodes for part in self._flagged(one, secret, conditional)]
            elif isinstance(node, nodes.Assign):
                names = _names([node.target])
                if conditional or self.reveals(node.node, secret):
                    secret = secret | names
                elif not isinstance(node.target, nodes.NSRef):
                    secret = secret - names
            elif isinstance(node, nodes.AssignBlock):
                is_secret = conditional or any(self.reveals(inner, secret) for inner in node.body)
                secret = secret | _names([node.target]) if is_secret else secret - _names([node.target])
            elif isinstance(node, nodes.If):
                secret = self._branches(node, secret, conditional)
            elif isinstance(node, nodes.For):
                inner = secret - _names([node.target]) | self._secret_items(node.target, node.iter, secret)
                after = self.statements(node.body, inner, conditional) | self.statements(
                    node.else_, secret, conditional
                )
                secret = secret | (after & {reference.name for reference in node.find_all(nodes.NSRef)})
            elif isinstance(node, nodes.Macro):
                self._macro(node, secret)
            elif isinstance(node, nodes.CallBlock):
                if self._call_block(node, secret, conditional):
                    place = next(index for index, other in enumerate(body) if other is node)
                    body.insert(place, nodes.Output([self.flag(node.lineno)], lineno=node.lineno))
            elif isinstance(node, nodes.With):
                pairs = zip(node.targets, node.values, strict=True)
                inner = _names(target for target, value in pairs if self.reveals(value, secret))
                self.statements(node.body, secret - _names(node.targets) | inner, conditional)
            elif hasattr(node, "body"):
                self.statements(node.body, secret, conditional)
        return secret

    def reveals(self, node: nodes.Node, secret: set[str]) -> bool:
        if isinstance(node, nodes.Name):
            return node.ctx == "load" and (node.name in secret or node.name in self.secret_macros)
        if isinstance(node, nodes.Filter) and node.name in DISCLOSING_FILTERS:
            return any(self.reveals(one.value, secret) for one in node.kwargs if one.key == "choices")
        return any(self.reveals(child, secret) for child in node.iter_child_nodes())

    def _flagged(self, node: nodes.Expr, secret: set[str], conditional: bool) -> list[nodes.Expr]:
        if isinstance(node, nodes.TemplateData):
            words = node.data.lstrip()
            if not (conditional and words):
                return [node]
            space = node.data.removesuffix(words)
            return [nodes.TemplateData(space), self.flag(node.lineno + space.count("\n")), nodes.TemplateData(words)]
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name):
            # A macro's own text carries its own flags.
            shows = node.node.name not in self.discreet_macros and self._passes_secrets(node, secret)
        else:
            shows = self.reveals(node, secret)
        return [self.flag(node.lineno), node] if shows or conditional else [node]

    def _passes_secrets(self, call: nodes.Call, secret: set[str]) -> bool:
        return any(self.reveals(child, secret) for child in call.iter_child_nodes(exclude=("node",)))

    def _branches(self, node: nodes.If, secret: set[str], conditional: bool) -> set[str]:
        after: set[str] = set()
        for branch in [node, *node.elif_]:
            conditional = conditional or self.reveals(branch.test, secret)
            after |= self.statements(branch.body, secret, conditional)
        return after | self.statements(node.else_, secret, conditional)

    def _secret_items(self, target: nodes.Node, source: nodes.Node, secret: set[str]) -> set[str]:
        """The names that a loop gives to secrets. In `zip(g.x, r.y)`, only the second is one."""
        is_zip = isinstance(source, nodes.Call) and getattr(source.node, "name", "") == "zip"
        if is_zip and isinstance(target, nodes.Tuple) and len(target.items) == len(source.args):  # type: ignore[attr-defined]
            pairs = zip(target.items, source.args, strict=True)  # type: ignore[attr-defined]
            return _names(name for name, one in pairs if self.reveals(one, secret))
        return _names([target]) if self.reveals(source, secret) else set()

    def _macro(self, macro: nodes.Macro, secret: set[str]) -> None:
        self.macros.append(macro)
        if any(self.reveals(inner, secret - _names(macro.args)) for inner in macro.body):
            self.secret_macros.add(macro.name)
        trial = _Flagger(self.file)
        trial.discreet_macros = self.discreet_macros
        trial.statements(_copy(macro.body), _names(macro.args), False)
        if not trial.count:
            self.discreet_macros.add(macro.name)

    def _call_block(self, node: nodes.CallBlock, secret: set[str], conditional: bool) -> bool:
        """Flag the body, and say whether the call as a whole shows a secret."""
        passed, name = self._passes_secrets(node.call, secret), getattr(node.call.node, "name", "")
        if name in ITERATING_CALLS:
            pairs = zip(node.args, node.call.args, strict=False)
            items = _names(item for item, source in pairs if self.reveals(source, secret))
            items = _names(node.args) if passed and node.call.dyn_args else items
        else:
            items = _names(node.args) if passed else set()
        inner = secret - _names(node.args) | items
        in_alt_text = name == "figure" and any(self.reveals(one, inner) for one in node.body)
        self.statements(node.body, inner, conditional and name != "table")
        return conditional or in_alt_text or (passed and name not in (*ITERATING_CALLS, *self.discreet_macros))


def _names(targets: Iterable[nodes.Node]) -> set[str]:
    found = (node for target in targets for node in (target, *target.find_all((nodes.Name, nodes.NSRef))))
    return {node.name for node in found if isinstance(node, nodes.Name | nodes.NSRef)}


def _copy(body: list[nodes.Node]) -> list[nodes.Node]:
    """Copies of nodes that share their environment."""
    return deepcopy(body, {id(node.environment): node.environment for node in body})
