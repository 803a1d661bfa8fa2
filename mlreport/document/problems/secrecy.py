"""Finds where a kind's template shows a result outside a solution.

Before the template is compiled, whatever it prints from `r` or `w`, or under a condition on them, gets a flag with its
line. Where the flags end up in the text is known only once it has run. A flag in a passage that is made into plain text
comes loose, and goes with whatever is printed next.
"""

import re
from collections.abc import Iterable
from copy import deepcopy

from jinja2 import nodes

from mlreport.document.blocks.questions import HELD, any_held
from mlreport.document.tree import Node

FLAG = re.compile("\ue002([^\ue003]*):(\\d+)\ue003")
DISCLOSING_FILTERS = ("ask", "given", "name")
ITERATING_CALLS = ("table", "each")  # they print only what their caller does
_LOOP_PLACES = ("index", "index0", "first", "last")  # the rest of `loop` tells of the items
_BLOCK_MARKER = re.compile(r":{3,}+[ \t]*(\w+|\S?)")


def flag_secrets(template: nodes.Template, file: str, inherited: Iterable[str] = (), imported: bool = False) -> None:
    """`inherited` names the secrets of the template that includes or imports this one."""
    flagger, start = _Flagger(file), {"r", "w", *inherited}
    for _ in template.find_all(nodes.NSRef):  # a namespace is secret throughout if a secret is ever put in it
        trial = flagger.trial()
        trial.block(_copy(template.body), start)
        flagger.namespaces = trial.namespaces
    secret = flagger.block(template.body, start)
    if "title" in secret:
        template.body.insert(0, nodes.Output([flagger.flag(1)], lineno=1))
    for name in template.find_all(nodes.Name) if imported else ():
        if name.ctx == "store" and name.name in secret - start:  # the importer cannot tell that this is a secret
            as_text = nodes.Filter(flagger.flag(name.lineno), "text", [], [], None, None)
            template.body.append(nodes.ExprStmt(as_text))
    template.set_environment(template.environment).set_lineno(1)  # type: ignore[arg-type]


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
        self.macros: list[tuple[nodes.Macro, set[str]]] = []  # each with the names that were secrets since it was made
        self.secret_macros: set[str] = set()  # they read secrets themselves
        self.discreet_macros: set[str] = set()  # they print none of their arguments, except as blanks
        self.namespaces: set[str] = set()  # they hold a secret
        self.count = 0

    def trial(self) -> "_Flagger":
        """A flagger that knows as much, to be run on a copy."""
        other = _Flagger(self.file)
        other.discreet_macros, other.namespaces = set(self.discreet_macros), set(self.namespaces)
        return other

    def flag(self, line: int) -> nodes.TemplateData:
        self.count += 1
        return nodes.TemplateData(f"\ue002{self.file}:{line}\ue003", lineno=line)

    def block(self, body: list[nodes.Node], secret: set[str]) -> set[str]:
        """Flag statements and then their macros, since a macro sees names that are set after it."""
        outer, self.macros = self.macros, []
        secret = self.statements(body, secret, False)
        for macro, earlier in self.macros:
            self.block(macro.body, self._within(macro, secret | earlier))
        self.macros = outer
        return secret

    def statements(self, body: list[nodes.Node], secret: set[str], conditional: bool) -> set[str]:
        """Flag statements, given the names that hold secrets. Returns those that do afterwards."""
        for node in list(body):
            shows = False
            if isinstance(node, nodes.Output):
                node.nodes = [part for one in node.nodes for part in self._flagged(one, secret, conditional)]
            elif isinstance(node, nodes.Assign | nodes.AssignBlock):
                secret = self._assignment(node, secret, conditional)
            elif isinstance(node, nodes.If):
                secret = self._branches(node, secret, conditional)
            elif isinstance(node, nodes.For):
                self._loop(node, secret, conditional)
            elif isinstance(node, nodes.Macro):
                self._macro(node, secret)
            elif isinstance(node, nodes.CallBlock):
                shows = self._call_block(node, secret, conditional)
            elif isinstance(node, nodes.Include | nodes.Import | nodes.FromImport):
                shows = self._other_template(node, secret, conditional)
            elif isinstance(node, nodes.With):
                pairs = zip(node.targets, node.values, strict=True)
                inner = {name for target, value in pairs for name in self._secret_targets(target, value, secret)}
                self.statements(node.body, secret - _names(node.targets) | inner, conditional)
            elif hasattr(node, "body"):
                shows = isinstance(node, nodes.FilterBlock) and self.reveals(node, secret)
                self.statements(node.body, secret, conditional)
            if shows:
                place = next(index for index, other in enumerate(body) if other is node)
                body.insert(place, nodes.Output([self.flag(node.lineno)], lineno=node.lineno))
        return secret

    def reveals(self, node: nodes.Node, secret: set[str]) -> bool:
        if isinstance(node, nodes.Name):
            kinds = (secret, self.secret_macros, self.namespaces)
            return node.ctx == "load" and any(node.name in names for names in kinds)
        if isinstance(node, nodes.Getattr) and getattr(node.node, "name", "") == "loop" and node.attr in _LOOP_PLACES:
            return False
        if isinstance(node, nodes.Filter) and node.name in DISCLOSING_FILTERS:
            choices = [*node.args[1:2], *(one.value for one in node.kwargs if one.key == "choices")]
            return any(self.reveals(one, secret) for one in (*choices, node.dyn_args, node.dyn_kwargs) if one)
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
        if shows or conditional:
            return [self.flag(node.lineno), node]
        if isinstance(node, nodes.Filter) and node.name == "name" and node.node and self.reveals(node.node, secret):
            is_text = nodes.Test(node.node, "string", [], [], None, None)  # a term's name is no secret, but a text is
            return [nodes.CondExpr(is_text, self.flag(node.lineno), nodes.TemplateData("")), node]
        return [node]

    def _assignment(self, node: nodes.Assign | nodes.AssignBlock, secret: set[str], conditional: bool) -> set[str]:
        names = _names([node.target])
        if conditional:
            tainted = names
        elif isinstance(node, nodes.Assign):
            tainted = self._secret_targets(node.target, node.node, secret)
        else:
            tainted = names if self.reveals(node, secret) else set()
        if isinstance(node.target, nodes.NSRef):
            self.namespaces |= tainted
            return secret
        for _, seen in self.macros:
            seen.update(tainted)
        return secret - names | tainted

    def _secret_targets(self, target: nodes.Node, value: nodes.Node, secret: set[str]) -> set[str]:
        """The names that are given secrets. In `a, b = w.x, g.y`, only the first is."""
        if isinstance(target, nodes.Tuple) and isinstance(value, nodes.Tuple | nodes.List):
            pairs = zip(target.items, value.items, strict=False)
            return {name for one, item in pairs for name in self._secret_targets(one, item, secret)}
        return _names([target]) if self.reveals(value, secret) else set()

    def _loop(self, node: nodes.For, secret: set[str], conditional: bool) -> None:
        names = _names([node.target])
        items = self._secret_items(node.target, node.iter, secret)
        inner = secret - names - {"loop"} | items
        tests = [one.test for one in node.find_all(nodes.If) if one.find(nodes.Break) or one.find(nodes.Continue)]
        if any(self.reveals(test, inner) for test in (node.test, *tests) if test):  # a secret chooses the items
            items = names
        self.statements(node.body, inner | items | {"loop"} if items else inner, conditional)
        self.statements(node.else_, secret, conditional or bool(items))

    def _other_template(
        self, node: nodes.Include | nodes.Import | nodes.FromImport, secret: set[str], conditional: bool
    ) -> bool:
        """Tell it which of the names that it sees are secrets, and say whether to include it is to show one."""
        imported = not isinstance(node, nodes.Include)
        shows = not imported and (conditional or self.reveals(node.template, secret))
        names = sorted((secret | self.namespaces) - {"r", "w"}) if node.with_context else []
        arguments = [nodes.Const(tuple(names)), nodes.Const(imported)]
        node.template = nodes.Filter(node.template, "with_secrets", arguments, [], None, None)
        return shows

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
        self.macros.append((macro, set(secret)))
        if any(self.reveals(inner, self._within(macro, secret)) for inner in macro.body):
            self.secret_macros.add(macro.name)
        trial = self.trial()
        trial.block(_copy(macro.body), _names(macro.args) | {"varargs", "kwargs"})
        if not trial.count:
            self.discreet_macros.add(macro.name)

    def _within(self, macro: nodes.Macro, secret: set[str]) -> set[str]:
        """The secrets that a macro has without being passed any."""
        defaults = zip(reversed(macro.args), reversed(macro.defaults), strict=False)
        return secret - _names(macro.args) | _names(name for name, value in defaults if self.reveals(value, secret))

    def _call_block(self, node: nodes.CallBlock, secret: set[str], conditional: bool) -> bool:
        """Flag the body, and say whether the call as a whole shows a secret."""
        passed, name = self._passes_secrets(node.call, secret), getattr(node.call.node, "name", "")
        if name in ITERATING_CALLS:
            pairs = zip(node.args, node.call.args, strict=False)
            items = _names(item for item, source in pairs if self.reveals(source, secret))
            items = _names(node.args) if passed and node.call.dyn_args else items
        else:
            items = _names(node.args) if passed or name in self.secret_macros else set()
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
