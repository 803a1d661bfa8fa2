"""Guides as a PDF/UA-1 file, set by Typst."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import typst

from mlreport.base.faults import Fault, raise_all
from mlreport.base.files import Files
from mlreport.base.templates import built_in_template, own_template, template
from mlreport.document.tree import Node
from mlreport.figures.fonts import course_fonts, covering
from mlreport.writers.pdf.typst_compiler import warm_compiler
from mlreport.writers.pdf.writer import TypstWriter, array, value

Chapter = tuple[dict[str, Any], Node]  # a guide's name, title and notes; and its tree
Front = dict[str, Any]  # whether the chapters make a `book`, a `mark` for every page, and a `logo`; all optional
TEMPLATES = ("pdf/maths.typ", "pdf/handout.typ", "pdf/paper.typ", "pdf/notes.typ")
# Typst reuses the layout of what it has set before, but only if that came from the same place in the source. All that
# `eval` makes comes from one place, so editions and students' sheets share whatever they have in common.
# The templates are there twice: as a module for their functions, and before this line for any rules of their own.
_RUN = '#eval(read("handout.code"), scope: { import "templates.typ"; dictionary(templates) })'
_UNSET = re.compile(r'the text `"(.+)"` could not be displayed')
_PLACE = re.compile(r"\.typ:(\d+):\d+")
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


def pdf(files: Files, theme: Any, chapters: list[Chapter], images: Mapping[str, bytes], front: Front) -> bytes:
    with _folder_of(_inputs(theme, chapters, images, front)) as folder:
        try:
            return _compile(_templates(files), folder, files, theme["language"])
        except Fault as fault:
            own = [name for name in TEMPLATES if own_template(files, name) is not None]
            if own and not fault.file and _compiles_as_built_in(folder, files, theme["language"]):
                fault.file = f"templates/{own[-1]}"  # it lacks or misuses something that the guide calls
            raise


def rehearsal(
    files: Files, theme: Any, chapters: list[Chapter], images: Mapping[str, bytes], front: Front
) -> Callable[[], None]:
    """What sets this PDF and throws it away. It runs next to no Python, and so can have a core to itself."""
    inputs, source = _inputs(theme, chapters, images, front), _templates(files)

    def rehearse() -> None:
        with suppress(typst.TypstError, OSError), _folder_of(inputs) as folder:
            _run(warm_compiler(), source, folder, [])

    return rehearse


def _templates(files: Files) -> str:
    return "\n".join(template(files, name) for name in TEMPLATES)


def _inputs(theme: Any, chapters: list[Chapter], images: Mapping[str, bytes], front: Front) -> dict[str, bytes]:
    """The files that the templates read: the document, and its images."""
    front = {"book": False, "mark": "", "logo": None} | front
    images = _by_place(_printable(images, chapters), chapters)
    labels = {about["name"] + "#" for about, _ in chapters}
    labels |= {
        f"{about['name']}#{node.attrs['id']}" for about, tree in chapters for node in tree.walk() if "id" in node.attrs
    }
    bodies = array(
        f"({value(about)}, {TypstWriter(theme, about['name'], labels, bool(front['book'])).write(tree)})"
        for about, tree in chapters
    )
    language, *rest = theme["language"].split("-")
    region = next((part for part in rest if len(part) == 2 and part.isalpha()), None)
    course = {"title": theme["title"], "paper": theme["paper"], "language": language, "region": region}
    exam = not front["book"] and chapters[0][1].attrs.get("layout") == "exam"
    course |= {"contents": theme["words"]["contents"], "exam": exam, "page-of": theme["words"]["page_of"], **front}
    return {"handout.code": f"handout({value(course)}, {bodies})".encode(), **images}


@contextmanager
def _folder_of(inputs: dict[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in inputs.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        yield Path(folder)


def _compiles_as_built_in(folder: Path, files: Files, language: str) -> bool:
    built_in = [built_in_template(name) or "" for name in TEMPLATES]
    try:
        _compile("\n".join(built_in), folder, files, language)
    except Fault:
        return False
    return True


def _printable(images: Mapping[str, bytes], chapters: list[Chapter]) -> dict[str, bytes]:
    """The images as Typst can draw them. One that it would draw without its labels is refused at its line."""
    printable = dict(images)
    for _, tree in chapters:
        for image in tree.find("image"):
            name = image.attrs["file"]
            if name.endswith(".svg") and "path" in image.attrs:
                printable[name] = _without_html(images[name], image)
    return printable


def _by_place(images: dict[str, bytes], chapters: list[Chapter]) -> dict[str, bytes]:
    """The images, with plots renamed in order. Typst keeps every name that it meets, and has room for only 65,535."""
    plots = [image.attrs for _, tree in chapters for image in tree.find("image") if "panel" in image.attrs]
    names = {file: f"plots/{place}.svg" for place, file in enumerate(dict.fromkeys(plot["file"] for plot in plots))}
    for plot in plots:
        plot["file"] = names[plot["file"]]
    plotted = {name: images[file] for file, name in names.items()}
    return plotted | {file: content for file, content in images.items() if file not in names}


def _without_html(svg: bytes, image: Node) -> bytes:
    root = ElementTree.fromstring(svg)
    foreign = [(parent, child) for parent in root.iter() for child in parent.findall("{*}foreignObject")]
    if any("".join(child.itertext()).strip() or child.find(".//{*}img") is not None for _, child in foreign):
        cause = f"`{image.attrs['path']}` has its labels as HTML (`foreignObject`), which a PDF cannot show"
        hint = "export it as PNG, or with plain text labels: in Mermaid, set `htmlLabels: false`"
        raise Fault(cause, hint, line=image.attrs.get("line", 0))
    for parent, empty in foreign:
        parent.remove(empty)
    return ElementTree.tostring(root) if foreign else svg


def _compile(source: str, folder: Path, files: Files, language: str) -> bytes:
    """Typst's own fonts serve most courses. Others are sought only for characters that it cannot set."""
    paths = [files.watch(name) for name in course_fonts(files)]
    lacking: set[str] = set()
    families: list[str] = []
    while True:
        try:
            made, warnings = _run(warm_compiler(paths), source, folder, families)
        except typst.TypstError as error:
            unset = set(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(_UNSET.findall(error.diagnostic))))
            if unset <= lacking:
                raise _fault("the PDF cannot be made", error, files) from None
            lacking |= unset
            faces = covering(lacking, files, language)
            bold = [face.path.with_name(face.path.name.replace("Regular", "Bold")) for face in faces]
            paths += [face.path for face in faces] + [files.watch(str(path)) for path in bold if path.is_file()]
            families = [face.family for face in faces]
        else:
            raise_all(_fault("the PDF would not be as written", warning, files) for warning in warnings)
            return made


def _run(compiler: typst.Compiler, source: str, folder: Path, families: list[str]) -> tuple[Any, list[Any]]:
    templates = f"#let more-fonts = {value(families)}\n{source}\n"
    (folder / "templates.typ").write_bytes(templates.encode())
    (folder / "main.typ").write_bytes((templates + _RUN).encode())
    return compiler.compile_with_warnings(folder / "main.typ", root=folder, format="pdf", pdf_standards=["ua-1"])


def _fault(outcome: str, report: typst.TypstError | typst.TypstWarning, files: Files) -> Fault:
    """What Typst reports, at its line if that is in a template of the course's own."""
    hint = "; ".join(report.hints) or "check the guide's images, and any template in `templates/pdf/`"
    fault = Fault(f"{outcome}: {report.message}", hint)
    place = _PLACE.search(report.diagnostic)
    line = int(place[1]) - 1 if place else 0  # the templates follow the one line that lists fonts
    for name in TEMPLATES:
        length = template(files, name).count("\n") + 1
        if 0 < line <= length and own_template(files, name) is not None:
            fault.file, fault.line = f"templates/{name}", line
        line -= length
    return fault
