"""`{{ }}` and `\\val{}` in a guide: small expressions over experiments, which can run no code."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from jinja2 import TemplateAssertionError, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.environment import TemplateExpression
from jinja2.parser import Parser

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import Files
from mlreport.base.jinja import Sandbox, as_fault
from mlreport.base.numbers import Style
from mlreport.course.course import NotSolved
from mlreport.document import arithmetic
from mlreport.document.blocks.questions import HELD, TASKS
from mlreport.document.blocks.structure import solution_of
from mlreport.document.equations import bare_equations
from mlreport.document.problems.distractors import as_multiple_choice
from mlreport.document.problems.slips import Recorder
from mlreport.document.tree import PARTS, Node
from mlreport.document.values import Display, as_typed

LONGEST = 500
LONGEST_LIST = 2000
_TOO_LONG = "\0too long"
_KEPT_FILTERS = ("abs", "first", "last", "length", "max", "min", "sum", "lower", "upper", "capitalize")


class _Opaque:
    """Something that a guide may insert whole, but that no filter may turn into text: it can hold solutions."""

    def __repr__(self) -> str:
        raise Fault("a problem, question, table or figure can only be inserted", "quote one value: `{{ name.key }}`")

    def __iter__(self) -> Any:
        return iter(repr(self))


@dataclass(repr=False)
class _Part(_Opaque):
    tree: Node


@dataclass(repr=False)
class Problem(_Opaque):
    """A solved experiment, as guides see it."""

    result: dict[str, Any]
    given: dict[str, Any]
    tree: Node
    slips: Sequence[
        tuple[str, dict[str, Any]]
    ] = ()  # what to say of each, and the entries of the result that it changes
    report: Node | None = None  # what stands for the whole of it in a report, if its kind has a template for that

    def parts(self, group: str) -> dict[str, tuple[Node, bool]]:
        """Its questions, tables or figures by name, and whether each belongs to a solution."""
        public = {id(node) for node in self.tree.walk(skip=(*HELD, "answer"))}
        named = (
            node for node in self.tree.walk(skip=("answer",)) if PARTS.get(node.kind) == group and "id" in node.attrs
        )
        return {node.attrs["id"].rpartition(".")[2]: (node, id(node) not in public) for node in named}

    def solutions(self) -> dict[str, tuple[Node, bool]]:
        """The working alone, by the name of its question or part."""
        named = (node for node in self.tree.walk(skip=HELD) if node.kind in TASKS and "id" in node.attrs)
        return {node.attrs["id"].rpartition(".")[2]: (Node("document", solution_of(node)), True) for node in named}

    def equations(self, words: Mapping[str, str]) -> dict[str, tuple[Node, bool]]:
        """The same without prose, for those solutions that have a calculation."""
        bare = {name: bare_equations(node.children, self.given, words) for name, (node, _) in self.solutions().items()}
        return {name: (Node("document", nodes), True) for name, nodes in bare.items() if nodes}


def quotable(result: dict[str, Any]) -> dict[str, Any]:
    """A result less its very long lists, which every edit of a guide would otherwise have to load."""
    return {key: _TOO_LONG if isinstance(v, list) and len(v) > LONGEST_LIST else v for key, v in result.items()}


@dataclass(repr=False)
class _Parts(_Opaque):
    parts: dict[str, tuple[Node, bool]]


class Quoter(Sandbox):
    intercepted_binops = frozenset(arithmetic.OPERATORS)

    def __init__(self, files: Files, words: Mapping[str, str], problems: Mapping[str, Problem | None]) -> None:
        super().__init__(files, optimized=False)
        self.problems, self.secret = problems, False
        self.source = ""
        self.display = Display(words, Style(), words["language"])
        kept = {name: self.filters[name] for name in _KEPT_FILTERS}
        self.filters = kept | self.display.filters() | arithmetic.FILTERS | {"transposed": _transposed}
        self.recorder = Recorder(self.filters["ask"])
        self.filters["ask"], self.globals = self.recorder.ask, {}

    def look_up(self, expression: str) -> tuple[Any, bool]:
        if len(expression) > LONGEST or sum(map(expression.count, "([-")) > 40:
            raise Fault(f"an expression may have {LONGEST} characters and 40 brackets and signs", "shorten it")
        self.secret, self.source, scope = False, expression, {}
        for index, name in enumerate(sorted((n for n in self.problems if not n.isidentifier()), key=len, reverse=True)):
            expression = re.sub(rf"(?<![\w.'\"]){re.escape(name)}(?!\w)", f"_{index}", expression)
            scope[f"_{index}"] = name
        try:
            parser = Parser(self, expression, state="variable")
            tree = arithmetic.Exactly(self.problems).visit(parser.parse_expression())
            if not parser.stream.eos:
                parser.fail("there is more after the expression")
            names = [node.name for node in (tree, *tree.find_all(nodes.Name)) if isinstance(node, nodes.Name)]
            problems = {name: self._problem(scope.get(name, name)) for name in names}
            given = next(iter(problems.values())).given if problems else {}
            self.display.style = Style(given.get("numbers", "auto"), given.get("digits", 4))
            value = self._evaluate(tree, problems)
            if isinstance(value, Undefined):
                value._fail_with_undefined_error()
            if isinstance(tree, nodes.Filter) and tree.name == "ask" and tree.node:
                self._note_slips(tree.node, problems)
        except TemplateSyntaxError as error:
            unknown = f": {error.message}" if isinstance(error, TemplateAssertionError) else ""  # an unknown filter
            raise Fault(
                f"`{expression}` is not a value{unknown}", "write `{{ name.key }}`, or `\\{{` for plain braces"
            ) from None
        except (TemplateError, ArithmeticError, TypeError, ValueError, LookupError, AttributeError) as error:
            raise as_fault(error, "quote a value as `{{ name.key }}`; `mlreport run --json` lists the keys") from None
        if isinstance(value, _Parts):
            raise Fault("this names several parts", suggest("", value.parts))
        if isinstance(value, Problem) and value.report:
            value, self.secret = value.report, True
        value = value.tree if isinstance(value, Problem | _Part) else value
        marked = isinstance(tree, nodes.Filter) and tree.name == "given"
        return value.copy() if isinstance(value, Node) else value, self.secret and not marked

    def _note_slips(self, answer: nodes.Expr, problems: dict[str, Problem]) -> None:
        """Tell the blank that has just been made what its answer comes to under each slip."""
        asked = self.recorder.asked.popitem()[1]
        for name, problem in problems.items():
            for text, entries in problem.slips:
                with suppress(Fault, TemplateError, ArithmeticError, TypeError, ValueError):  # it may be undefined
                    wrong = replace(problem, result=problem.result | entries)
                    asked.add(self._evaluate(answer, problems | {name: wrong}), text)
        asked.put_in_key()
        if asked.options:
            as_multiple_choice(asked, asked.options, self.display)

    def _evaluate(self, expression: nodes.Expr, problems: dict[str, Problem]) -> Any:
        template = nodes.Template([nodes.Assign(nodes.Name("result", "store"), expression)])
        template.set_lineno(1).set_environment(self)
        return TemplateExpression(self.from_string(template), undefined_to_none=False)(**problems)

    def _problem(self, name: str) -> Problem:
        if problem := self.problems.get(name):
            return problem
        fault = NotSolved(f"there is no experiment `{name}`")
        fault.name = name
        raise fault

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Problem):
            return self._member(obj, argument)
        if isinstance(obj, _Parts):
            node, secret = _entry(obj.parts, argument)
            self.secret |= secret
            return _Part(node)
        if isinstance(obj, dict):
            return _entry(obj, str(argument))
        if isinstance(obj, list) and isinstance(argument, int) and -len(obj) <= argument < len(obj):
            return obj[argument]
        if isinstance(obj, list):
            raise Fault(f"this list has no item `{argument}`", f"it has {len(obj)}, counted from 0")
        raise Fault(f"a single value has no `{argument}`", "remove it")

    def _member(self, problem: Problem, name: str) -> Any:
        if name in problem.result:
            if problem.result[name] == _TOO_LONG:
                raise Fault(f"`{name}` has more than {LONGEST_LIST:,} items", "quote a summary of it instead")
            self.secret = True
            return problem.result[name]
        if name in PARTS.values():
            return _Parts(problem.parts(name))
        if name == "solutions":
            return _Parts(problem.solutions())
        if name == "equations":
            return _Parts(problem.equations(self.display.words))
        if name == "setup":
            return _Part(problem.tree.keeping(lambda node: node.kind != "question"))
        if name in ("given", "options"):
            return as_typed(problem.given)
        others = dict.fromkeys([*problem.result, *PARTS.values(), "solutions", "equations", "setup", "given"])
        return as_typed(_entry(others | problem.given, name))

    def call(__self, *_: Any, **__: Any) -> Any:
        raise Fault(
            "a guide cannot call this", "use a function such as `sqrt(name.key)`, or a filter such as `| percent`"
        )

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        return arithmetic.calculate(operator, left, right)


def _transposed(inserted: Any) -> _Part:
    """A table with a column for each of its rows."""
    tree = inserted.tree if isinstance(inserted, Problem | _Part) else Node("")
    table = tree.children[0] if tree.kind == "document" and len(tree.children) == 1 else tree
    if table.kind != "table":
        raise Fault("only a table can be transposed", "write `{{ dataset.table | transposed }}`")
    rows: list[Node] = []
    for heading, *cells in zip(*(row.children for row in table.find("row")), strict=True):
        name = [Node("strong", heading.children)] if rows else heading.children
        centred = (Node("cell", cell.children, attrs={"align": "center"}) for cell in cells)
        rows.append(Node("row", [Node("cell", name, attrs={"align": "left"}), *centred]))
    return _Part(Node("table", [*table.find("caption"), *rows], attrs=table.attrs))


def _entry(entries: Mapping[str, Any], name: str) -> Any:
    if name not in entries:
        raise Fault(f"there is no `{name}` here", suggest(name, entries))
    return entries[name]
