"""A kind's template and a result become a worked problem."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from jinja2 import Template, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.jinja import Sandbox, rendering
from mlreport.base.language import ENGLISH, counted, list_separator
from mlreport.base.numbers import Shown, Style
from mlreport.base.templates import BUILT_IN, find_template, own_template
from mlreport.document.frames import find_lines
from mlreport.document.markdown.folding import hidden_elsewhere
from mlreport.document.markdown.parse import parse
from mlreport.document.markdown.syntax import tokens_of
from mlreport.document.problems.distractors import offer_options
from mlreport.document.problems.layouts import Layouts, abridged, finish_tables
from mlreport.document.problems.secrecy import flag_secrets, note_exposed, take_flags
from mlreport.document.problems.slips import Asked, Place, Recorder, find_slips, number_sites
from mlreport.document.problems.slots import PLACEHOLDER, Slots
from mlreport.document.problems.vocabulary import reword, rewording
from mlreport.document.problems.wrong_rules import Slip, slips_of
from mlreport.document.report import Evidence, nest_headings
from mlreport.document.tree import Node
from mlreport.document.values import Display, as_typed
from mlreport.figures import marks
from mlreport.models.values import flow
from mlreport.working.symbols import symbol

# The first line of mlreport's own templates. Its number rises when what they are given changes.
FORMAT_LINE = "<!-- template format 2 -->"
PUBLIC_MACROS = "kinds/common/tables.md"  # for a course's own kinds, and the same in every format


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

    def __init__(self, files: Files, slots: Slots, vocabulary: dict[str, str], built_in: bool) -> None:
        super().__init__(
            files,
            finalize=pass_context(lambda _context, value: slots.hold(value)),
            comment_start_string="<!--",  # `{#` starts a name in Markdown
            comment_end_string="-->",
            optimized=False,
            extensions=["jinja2.ext.loopcontrols"],
        )
        self.slots, self.vocabulary, self.built_in = slots, vocabulary, built_in
        self.included_with: tuple[Any, ...] = ()
        self.filters["with_secrets"] = self.with_secrets

    @property
    def variant(self) -> tuple[Any, ...]:  # type: ignore[override]
        return (self.built_in, self.included_with, *self.vocabulary.items())

    def with_secrets(self, name: str, secrets: tuple[str, ...], imported: bool) -> Template:
        """A template to include or import, given which of its user's names hold secrets."""
        self.included_with = (secrets, imported)
        try:
            return self.loader.load(self, name, self.make_globals(None))  # type: ignore[union-attr]
        finally:
            self.included_with = ()

    def prepare(self, name: str, source: str) -> nodes.Template:
        template = self.parse(source, name, f"templates/{name}")
        if self.built_in and _is_stale_copy(name, source, template):
            cause = "this is a copy of an earlier version of mlreport's template, which the kind no longer fits"
            hint = f"delete it; or copy `{BUILT_IN / name}` over it, and make your changes again"
            raise Fault(cause, hint, file=f"templates/{name}", line=1)
        if self.vocabulary:
            reword(template, self.vocabulary)
        flag_secrets(template, f"templates/{name}", *self.included_with)
        number_sites(template, name)
        return template


def _is_stale_copy(name: str, source: str, template: nodes.Template) -> bool:
    """A template for a whole kind that uses only its result and its givens is the course's own, and stays sound."""
    if FORMAT_LINE in source or name == PUBLIC_MACROS or not (BUILT_IN / name).is_file():
        return False
    imports = template.find_all((nodes.Import, nodes.FromImport, nodes.Include))
    paths = {getattr(node.template, "value", "") for node in imports}  # type: ignore[attr-defined]
    shared = {path for path in paths if path.count("/") > 1} - {PUBLIC_MACROS}
    uses_working = any(node.name in ("w", "draw") for node in template.find_all(nodes.Name))
    return uses_working or bool(shared) or name.count("/") > 1


def write_problem(
    name: str,
    solved: Any,
    files: Files,
    words: Mapping[str, str],
    macros: Mapping[str, str],
    slips: Sequence[Slip] = (),
) -> Node:
    """The problem as a document whose text is its title, and whose parts are named `name.part`.

    Its blanks are told of `slips`. Multiple choice needs them, and finds them itself if they are not given.
    """
    options = solved.options
    template = f"kinds/{options.kind}.md"
    language = words["language"] if own_template(files, template) else ENGLISH
    display = Display(words, Style(options.numbers, options.digits), language)
    slots = Slots(display, find_template(files, template) or "", "frames" in solved.context.job.get("extras", []))
    jinja = _environment(files, slots, solved)
    recorder = Recorder(jinja.filters["ask"])
    jinja.filters["ask"] = recorder.ask
    tree, source = _rendered(jinja, template, macros, options.kind)
    find_lines(tree, name)
    if own := own_template(files, template):
        note_exposed(tree, _hidden_text(source, own, f"templates/{template}"), "hidden")
    if not slips and (options.multiple_choice or any(one.options for one in recorder.asked.values())):
        slips = list(slips_of(solved))
    find_slips(recorder.asked, slips, partial(_asked_in, files, display), rewording(options.vocabulary))
    offer_options(tree, recorder.asked.values(), options.multiple_choice, display)
    _choose_questions(tree, options.questions)
    _name_parts(tree, name)
    return tree


def write_report(
    name: str, solved: Any, files: Files, words: Mapping[str, str], macros: Mapping[str, str], problem: Node
) -> Node | None:
    """The kind's report, if it has a template for one. Its evidence comes from the worked `problem`."""
    options = solved.options
    template = f"reports/{options.kind}.md"
    is_own = own_template(files, template) is not None
    is_built_in = solved.kind.__name__.startswith("mlreport.")  # a course's kind may have the name of one of those
    if not is_own and not (is_built_in and (BUILT_IN / template).is_file()):
        return None
    display = Display(words, Style(options.numbers, options.digits), words["language"] if is_own else ENGLISH)
    slots = Slots(display, find_template(files, template) or "")
    jinja = _environment(files, slots, solved)
    jinja.globals |= {"evidence": Evidence(problem, name, slots), "flow": flow}
    tree, _ = _rendered(jinja, template, macros, options.kind)
    nest_headings(tree)
    _name_parts(tree, name)
    return tree


def _rendered(jinja: _Environment, template: str, macros: Mapping[str, str], kind: str) -> tuple[Node, str]:
    """A template's tree, and the Markdown that it wrote."""
    slots = jinja.slots
    with rendering(template):
        try:
            module = jinja.get_template(template).make_module()
        except Exception:
            jinja.handle_exception()  # raises it again, with the template's own line numbers
        title = slots.text(getattr(module, "title", kind))
    source, exposed = take_flags(slots.renumbered(slots.loose_flags + str(module)))
    try:
        tree = parse(source, f"templates/{template}", slots, macros).tree
    except Fault as fault:
        for one in fault.each():
            written = PLACEHOLDER.sub("…", source.split("\n")[max(one.line - 1, 0)])
            one.cause, one.line = f"{one.cause}, where it writes `{written[:100]}`", 0
        raise
    tree.text = title
    note_exposed(tree, exposed)
    finish_tables(tree)
    return tree, source


def _name_parts(tree: Node, name: str) -> None:
    for node in tree.walk():
        node.attrs.pop("line", None)
        if "id" in node.attrs:
            node.attrs["id"] = f"{name}.{node.attrs['id']}"
        if node.kind == "link" and node.attrs["to"].startswith("#"):
            node.attrs |= {"to": f"#{name}.{node.attrs['to'][1:]}", "optional": True}


def _asked_in(files: Files, display: Display, solved: Any) -> dict[Place, Asked]:
    """The blanks of a problem, at a fraction of its cost: no working is set, no figure made and no Markdown parsed."""
    recorder, slots, template = Recorder(), _NoSlots(display), f"kinds/{solved.options.kind}.md"
    jinja = _environment(files, slots, solved)
    jinja.filters |= dict.fromkeys(("worked", "rule", "substituted", "matrix"), lambda *_, **__: Shown("", ""))
    jinja.filters["ask"] = recorder.ask
    jinja.globals |= dict.fromkeys(("working", "figure"), lambda *_, **__: "")
    with rendering(template):
        jinja.get_template(template).make_module()
    return recorder.asked


class _NoSlots(Slots):
    def hold(self, value: Any) -> Markup:
        """Only text is kept, since a template may make a choice or a blank's name of it."""
        return super().hold(value) if isinstance(value, str | int) else Markup("…")


def _hidden_text(written: str, template: str, file: str) -> list[tuple[int, str, int]]:
    """Each line written that another tool would hide, with the first line of the template that starts as it does."""
    places = []
    for fault in hidden_elsewhere(written, tokens_of(written)[0]):
        start = PLACEHOLDER.split(written.split("\n")[fault.line - 1])[0].strip()
        lines = (number for number, line in enumerate(template.split("\n"), 1) if start and start in line)
        places.append((fault.line, file, next(lines, 0)))
    return places


def _environment(files: Files, slots: Slots, solved: Any) -> _Environment:
    jinja = _Environment(files, slots, solved.options.vocabulary, solved.kind.__name__.startswith("mlreport."))
    layouts = Layouts(slots)
    jinja.filters |= slots.display.filters() | {"join": slots.join, "text": slots.text, "listed": layouts.listed}
    jinja.globals |= {function.__name__: function for function in marks.ALL}
    symbols = solved.given.get("symbols")
    jinja.globals |= {
        "r": solved.traced_result,
        "g": as_typed(solved.traced_given),
        "w": solved.working,
        "s": {role: symbol(str(name)) for role, name in symbols.items()} if isinstance(symbols, dict) else {},
        "draw": {function.__name__: function for function in getattr(solved.kind, "FIGURES", ())},
        "figure": slots.figure,
        "text": slots.text,
        "separator": list_separator(slots.display.words),
        "counted": partial(counted, slots.display.words),
        "table": layouts.table,
        "each": layouts.each,
        "working": layouts.working,
        "abridged": abridged,
        "zip": lambda *lists: list(zip(*lists, strict=True)),
    }
    return jinja


def _choose_questions(tree: Node, wanted: list[str] | None) -> None:
    """The chosen questions take one another's places, in the order given. The prose between them stays."""
    if wanted is None:
        return
    questions = {node.attrs.get("id"): node for node in tree.children if node.kind == "question"}
    raise_all(
        Fault(f"this problem has no question `{name}`", suggest(name, questions), key=("questions", index))
        for index, name in enumerate(wanted)
        if name not in questions
    )
    chosen = (questions[name] for name in dict.fromkeys(wanted))
    kept = [node for node in tree.children if node.kind != "question" or node.attrs.get("id") in wanted]
    tree.children = [next(chosen) if node.kind == "question" else node for node in kept]
