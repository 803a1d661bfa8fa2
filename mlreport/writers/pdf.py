"""Guides as a PDF/UA-1 file, set by Typst."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import typst

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.base.templates import template
from mlreport.document.tree import Node
from mlreport.figures.fonts import course_fonts, covering
from mlreport.writers.typst import TypstWriter, array, value

Chapter = tuple[dict[str, Any], Node]  # a guide's name, title and notes; and its tree
TEMPLATES = ("pdf/maths.typ", "pdf/handout.typ")
_UNSET = re.compile(r'the text `"(.+)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


def pdf(files: Files, theme: Any, chapters: list[Chapter], images: Mapping[str, bytes], **front: Any) -> bytes:
    """One guide, or with `book=True` several. `front` may also give a `mark` for every page, and a `logo`."""
    front = {"book": False, "mark": "", "logo": None} | front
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
    course |= {"contents": theme["words"]["contents"], **front}
    source = "\n".join([*(template(files, name) for name in TEMPLATES), f"#handout({value(course)}, {bodies})"])
    with tempfile.TemporaryDirectory() as folder:
        for name, content in images.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        return _compile(source, folder, files, theme["language"])


def _compile(source: str, folder: str, files: Files, language: str) -> bytes:
    """Typst's own fonts serve most courses. Others are sought only for characters that it cannot set."""
    paths = [files.watch(name) for name in course_fonts(files)]
    lacking: set[str] = set()
    families: list[str] = []
    while True:
        try:
            code = f"#let more-fonts = {value(families)}\n{source}".encode()
            fonts = _fonts(paths, Path(folder, "fonts")) if paths else _own_fonts()
            compiler = typst.Compiler(code, root=folder, font_paths=fonts, ignore_system_fonts=True)
            return compiler.compile(format="pdf", pdf_standards=["ua-1"]) or b""  # type: ignore[return-value]
        except typst.TypstError as error:
            unset = set(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(_UNSET.findall(error.diagnostic))))
            if unset <= lacking:
                hint = "; ".join(error.hints) or "check the guide's images, and any template in `templates/pdf/`"
                raise Fault(f"the PDF cannot be made: {error.message}", hint) from None
            lacking |= unset
            faces = covering(lacking, files, language)
            bold = [face.path.with_name(face.path.name.replace("Regular", "Bold")) for face in faces]
            paths += [face.path for face in faces] + [files.watch(str(path)) for path in bold if path.is_file()]
            families = [face.family for face in faces]


@cache
def _own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)


def _fonts(paths: list[Path], folder: Path) -> typst.Fonts:
    """Typst takes folders, and would be free to use any other font that lay beside these."""
    folder.mkdir(exist_ok=True)
    for index, path in enumerate(dict.fromkeys(paths)):
        shutil.copyfile(path, folder / f"{index}{path.suffix}")
    return typst.Fonts(include_system_fonts=False, font_paths=[str(folder)])
