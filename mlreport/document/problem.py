"""A kind's template and a result become a worked problem."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from jinja2 import Undefined, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.jinja import Sandbox, rendering
from mlreport.base.numbers import Shown, Style
from mlreport.document.parse import SLOT, parse
from mlreport.document.tree import Node
from mlreport.document.values import Display
from mlreport.figures import marks


class _Generator(CodeGenerator):
    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        """`a ~ b` is plain text, with numbers shown as everywhere else."""
        self.write("environment.slots.text(")
        for part in node.nodes:
            self.visit(part, frame)
            self.write(", ")
        self.write(")")


class _Environment(Sandbox):
    code_generator_class = _Generator
    slots: "Slots"


class Slots:
    """The values that a template prints. Each leaves a placeholder, which is filled once the Markdown is parsed."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.held: list[Any] = []

    def hold(self, value: Any) -> Markup:
        if isinstance(value, Markup):  # the template's own words, from a macro or a block
            return value
        self.held.append(value if isinstance(value, Node) else self.display.show(value))
        return Markup(f"{{{{{SLOT}{len(self.held) - 1}}}}}")

    def look_up(self, expression: str) -> tuple[Any, bool]:
        if not expression.startswith(SLOT):
            raise Fault(f"`{expression}` was not filled in", "in a template, write `{{ r.key }}` in formulas too")
        return self.held[int(expression[1:])], False

    def text(self, *parts: Any) -> str:
        def fill(match: re.Match[str]) -> str:
            return self.held[int(match[1])].text

        return "".join(
            re.sub(rf"\{{\{{{SLOT}(\d+)\}}\}}", fill, " ".join(str(part).split()))
            if isinstance(part, Markup)
            else self.display.show(part).text
            for part in parts
        )

    def join(self, items: Iterable[Any], between: str = ", ", last: str | None = None) -> Markup:
        """The items with the template's own text between them, and `last` before the last."""
        held = [str(self.hold(item)) for item in items]
        if last is not None and len(held) > 1:
            held[-2:] = [held[-2] + last + held[-1]]
        return Markup(between.join(held))

    def texts(self, value: Any, key: str = "") -> Any:
        """A panel with all its labels as plain text."""
        if isinstance(value, dict):
            return {key: self.texts(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self.texts(item, key) for item in value] if key in ("marks", "names") else value
        labelled = key in ("label", "text", "title", "names") and value is not None
        return self.text(value) if labelled or isinstance(value, Shown | Undefined) else value

    def figure(self, *panels: Any, caller: Callable[[], Markup]) -> Markup:
        """`{% call figure(panel, …) %}alt text{% endcall %}`"""
        alt = self.text(caller())
        drawn = [self.texts(panel) for panel in marks.panels_of(panels)]
        images = [
            Node("image", attrs={"panel": panel, "alt": alt if index == 0 else panel.get("title") or alt})
            for index, panel in enumerate(drawn)
        ]
        return Markup("\n") + self.hold(Node("figure", images)) + Markup("\n\n")


def abridged(items: Iterable[Any], most: int = 30, head: int = 12, tail: int = 4) -> dict[str, Any]:
    """`rows` is all the items if there are at most `most`; otherwise the first few, None, and the last few."""
    rows = list(items)
    omitted = len(rows) - head - tail if len(rows) > most else 0
    return {"rows": [*rows[:head], None, *rows[len(rows) - tail :]] if omitted else rows, "omitted": omitted}


def write_problem(name: str, solved: Any, files: Files, words: Mapping[str, str], macros: Mapping[str, str]) -> Node:
    """The problem as a document whose text is its title, and whose parts are named `name.part`."""
    options = solved.options
    slots = Slots(Display(words, Style(options.numbers, options.digits)))
    jinja = _Environment(
        files,
        finalize=pass_context(lambda _context, value: slots.hold(value)),
        comment_start_string="<!--",  # `{#` starts a name in Markdown
        comment_end_string="-->",
        optimized=False,
        extensions=["jinja2.ext.loopcontrols"],
    )
    jinja.slots = slots
    jinja.filters |= slots.display.filters() | {"join": slots.join, "text": slots.text}
    drawings = {function.__name__: function for function in getattr(solved.kind, "FIGURES", ())}
    jinja.globals |= {function.__name__: function for function in marks.ALL}
    jinja.globals |= {"r": solved.result, "g": solved.given, "w": solved.working, "draw": drawings}
    jinja.globals |= {"figure": slots.figure, "text": slots.text, "abridged": abridged}
    jinja.globals["zip"] = lambda *lists: list(zip(*lists, strict=True))
    template = f"kinds/{options.kind}.md"
    with rendering(template):
        try:
            module = jinja.get_template(template).make_module()
        except Exception:
            jinja.handle_exception()  # raises it again, with the template's own line numbers
        title = slots.text(getattr(module, "title", options.kind))
    try:
        tree = parse(str(module), f"templates/{template}", slots, macros).tree
    except Fault as fault:
        for one in fault.each():
            written = re.sub(rf"\{{\{{{SLOT}\d+\}}\}}", "…", str(module).split("\n")[max(one.line - 1, 0)])
            one.cause, one.line = f"{one.cause}, where it writes `{written[:100]}`", 0
        raise
    tree.text = title
    _choose_questions(tree, options.questions)
    for node in tree.walk():
        node.attrs.pop("line", None)
        if "id" in node.attrs:
            node.attrs["id"] = f"{name}.{node.attrs['id']}"
        if node.kind == "link" and node.attrs["to"].startswith("#"):
            node.attrs |= {"to": f"#{name}.{node.attrs['to'][1:]}", "optional": True}
    return tree


def _choose_questions(tree: Node, wanted: list[str] | None) -> None:
    if wanted is None:
        return
    questions = {node.attrs.get("id"): node for node in tree.children if node.kind == "question"}
    raise_all(
        Fault(f"this problem has no question `{name}`", suggest(name, questions), key=("questions", index))
        for index, name in enumerate(wanted)
        if name not in questions
    )
    tree.children = [node for node in tree.children if node.kind != "question"]
    tree.children += [questions[name] for name in dict.fromkeys(wanted)]
