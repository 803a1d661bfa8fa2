"""One guide, from its Markdown to the tree of each edition and an outline of what that needs."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from mlreport.base.faults import Fault, at, gathering, raise_all
from mlreport.base.files import Files
from mlreport.base.serialise import unpack
from mlreport.base.templates import fill
from mlreport.course.course import PLAIN_PAPER
from mlreport.course.front_matter import split_front_matter
from mlreport.document.blocks import choices
from mlreport.document.blocks.asides import table_with
from mlreport.document.blocks.questions import HELD, TASKS
from mlreport.document.citations import Bibliography, cite
from mlreport.document.edition import questions_only
from mlreport.document.expressions import Problem, Quoter
from mlreport.document.markdown.parse import Dialect, Parsed, read
from mlreport.document.numbering import Numbers, name_faults, number, slug, take_title
from mlreport.document.paper import lay_out
from mlreport.document.problems.secrecy import exposed_places
from mlreport.document.report import without_questions
from mlreport.document.tree import Node
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.images import file_image
from mlreport.pipeline.links import EXTERNAL
from mlreport.pipeline.secrecy import experiments_used


def load_problem(store: Store, name: str, as_report: bool = False) -> Problem:
    result, given, tree, slips, report = unpack(store.get(name))
    return Problem(result, given, Node.load(tree), slips, Node.load(report) if as_report and report else None)


def compose(files: Files, store: Store, guide: Any, solved: Any, theme: Any, editions: list[str], strict: bool) -> Any:
    """`editions` are among "solved" and "questions". If `strict`, nothing outside a solution may give one away.

    `guide` has its `name` and `file`; and perhaps its `paper`, and a `student` for whom its choices are shuffled.
    """
    file, paper, words = guide["file"] or "", guide.get("paper", PLAIN_PAPER), theme["words"]
    is_report = paper["layout"] == "report"
    strict = strict and not is_report  # a report is held back whole
    problems = {name: blob and load_problem(store, blob, is_report) for name, blob in solved.items()}
    quoter = Quoter(files, words, problems)
    bibliography = Bibliography(files, paper["bibliography"], paper["citation_style"], theme["language"])
    dialect = Dialect(theme["macros"], table_with(theme["blocks"]), bibliography)
    with at(file):
        if file:
            parsed = read(split_front_matter(files.text(file))[1], file, quoter, dialect, strict)
            title, top = take_title(parsed.tree, paper["title"])
        else:
            problem = problems[guide["name"]]
            whole = problem.report or problem.tree
            parsed, title = Parsed(whole, []), problem.given["title"] or whole.text
            parsed.tree.text = top = ""
        title = title or guide["name"]
        instructions = Parsed(Node("document"), [])
        if paper["instructions"]:
            source = "\n" * (paper["places"].get("instructions", 1) - 1) + paper["instructions"]
            instructions = read(source, file, quoter, dialect, strict)
        faults = parsed.faults + instructions.faults
        if not faults:  # or these might only be echoes
            faults += _hollow_blocks(parsed.tree)
            if is_report:
                [parsed.tree] = without_questions(parsed.tree)
            with gathering(faults):
                lay_out(parsed.tree, paper, instructions.tree.children, words)
        faults += _given_away(parsed.tree, parsed.exposed + instructions.exposed) if strict else []
        faults += name_faults(parsed.tree)
        if paper["chapter"] and parsed.tree.attrs.get("unnumbered"):
            hint = "give it `numbered: false`, in its front matter or its entry in the config"
            faults.append(Fault("the title is `.unnumbered`, but the course counts this guide", hint, line=1))
        for image in parsed.tree.find("image"):
            with gathering(faults), at(file, image.attrs.get("line", 0)):
                file_image(image, file, files, store)
        _localise_references(parsed.tree)
        chapter_name = fill(words["appendix" if paper["appendix"] else "chapter"], number=paper["chapter"])
        about = {"top": top, "chapter": paper["chapter"], "chapter_name": chapter_name if paper["chapter"] else ""}
        about["title"] = (
            fill(words["chapter_title"], number=paper["chapter"], title=title) if paper["chapter"] else title
        )
        if faults:
            faults[0].salvaged = about | _salvaged(parsed.tree, editions)
        raise_all(faults)
    if "student" in guide:
        choices.shuffle(parsed.tree, words, guide["student"])
    choices.letter(parsed.tree, words)
    trees = {"solved": parsed.tree.copy()}
    if "questions" in editions:
        trees["questions"] = Node("document") if is_report else questions_only(parsed.tree)
    for tree in trees.values():
        with at(file):
            cite(tree, bibliography, words)
    numbers = {edition: number(tree, words, paper["chapter"], paper["numbered"]) for edition, tree in trees.items()}
    quotes = [[use.line, use.expression, use.shown] for use in parsed.uses + instructions.uses]
    return {
        **about,
        "uses": experiments_used(parsed.uses + instructions.uses, problems),
        "quotes": quotes if file else [[0, guide["name"], True]],
        "all_anchors": list(numbers["solved"].anchors),
        "all_links": _links(trees["solved"]),
        "answers": _answers(trees["solved"], words),
        "orders": choices.orders(parsed.tree),
        "editions": {edition: _outline(trees[edition], numbers[edition], store) for edition in editions},
    }


def _localise_references(tree: Node) -> None:
    """A reference means this guide's own figure or section if it has one of that name, and else another guide's."""
    names = {node.attrs.get("id") for node in tree.walk()}
    for link in tree.find("link"):
        if "form" in link.attrs and link.attrs["to"][1:] in names:
            link.attrs["to"] = "#" + link.attrs["to"][1:]


def _salvaged(tree: Node, editions: list[str]) -> dict[str, Any]:
    """Enough of the outline of a guide that is at fault to check links to and from it in the same run."""
    names = [node.attrs["id"] for node in tree.walk() if "id" in node.attrs]
    names += [slug(heading.words().strip()) for heading in tree.find("heading")]
    outlines: dict[str, Any] = {edition: {"anchors": {}, "numbers": {}, "links": []} for edition in editions}
    return {"all_anchors": names, "all_links": _links(tree), "editions": outlines, "unsound": True}


def _given_away(tree: Node, exposed: list[tuple[str, int]]) -> Iterator[Fault]:
    for expression, line in exposed:
        cause = f"`{expression}` is a result, and it is quoted outside a solution while solutions are held back"
        hint = "move it into a `::: solution` block, or, if students may see it, end it with `| given`"
        yield Fault(cause, hint, line=line)
    for template, line in exposed_places(tree):
        cause = "this shows a result, or depends on one, outside a solution while solutions are held back"
        hint = "use `g` here, or move it into a `::: solution` block; if students may see it, end it with `| given`"
        yield Fault(cause, hint, file=template, line=line)
    for template, line in exposed_places(tree, "hidden"):
        cause = "another tool would fold or hide this, but mlreport would show it though solutions are held back"
        yield Fault(cause, "move it into a `::: solution` block", file=template, line=line)


def _hollow_blocks(tree: Node) -> Iterator[Fault]:
    """Each of these suggests that a solution's text is somewhere that students would see it."""
    for node in (node for node in tree.walk() if "line" in node.attrs):
        if node.kind == "answer" and not node.find("blank"):
            hint = "use `::: solution` for a solution; an `answer` holds blanks, as in `{{ name.key | ask }}`"
            yield Fault("students see an `answer` block, and this one has no blank", hint, line=node.attrs["line"])
        elif node.kind in HELD and all(child.kind == "title" for child in node.children):
            hint = "put its text inside it, or remove the block"
            yield Fault(f"this {node.kind} is empty", hint, line=node.attrs["line"])


def _links(tree: Node) -> dict[str, int | None]:
    """Each address within the course, with its line; or None if it need not resolve."""
    inner = (link.attrs for link in tree.find("link") if not EXTERNAL.match(link.attrs["to"]))
    return {attrs["to"]: None if attrs.get("optional") else attrs.get("line", 0) for attrs in inner}


def _answers(tree: Node, words: Mapping[str, str]) -> dict[str, Any]:
    """The key to each named blank and set of choices, under the name of its question or part. Repeats are numbered."""
    answers, task, uses = {}, "0", Counter[str]()
    for node in tree.walk():
        if node.kind in TASKS:
            task = node.attrs["id"] if node.attrs["named"] else node.attrs["number"]
        elif node.kind == "choices" or (node.kind == "blank" and node.attrs["name"]):
            name = f"{task}.{node.attrs.get('name', 'choice')}"
            uses[name] += 1
            key = node.attrs["key"] if node.kind == "blank" else {"shown": choices.key_text(node, words)}
            answers[name if uses[name] == 1 else f"{name}.{uses[name]}"] = key
    return answers


def _outline(tree: Node, numbers: Numbers, store: Store) -> dict[str, Any]:
    images = [image.attrs for image in tree.find("image")]
    return {
        "tree": store.put(json.dumps(tree.dump()).encode()),
        "anchors": numbers.anchors,
        "numbers": numbers.bare,
        "links": list(_links(tree)),
        "panels": {image["file"]: image["panel"] for image in images if "panel" in image},
        "images": {image["file"]: image["blob"] for image in images if "blob" in image},
    }
