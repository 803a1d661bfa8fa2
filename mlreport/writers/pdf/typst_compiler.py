"""Typst, kept running, so that it loads its fonts and library and parses the templates only once."""

import atexit
import shutil
import tempfile
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import typst

from mlreport.base.files import Stamp, stamp

FontFiles = tuple[tuple[Path, Stamp], ...]


def warm_compiler(more_fonts: Iterable[Path] = ()) -> typst.Compiler:
    """This thread's compiler with Typst's own fonts and these. Give it a file and a root each time."""
    return _compiler(threading.get_ident(), tuple((path, stamp(path)) for path in dict.fromkeys(more_fonts)))


@lru_cache(maxsize=4)
def _compiler(_thread: int, font_files: FontFiles) -> typst.Compiler:
    return typst.Compiler(font_paths=_fonts(font_files))


@cache
def _fonts(font_files: FontFiles) -> typst.Fonts:
    """Typst takes folders, and would be free to use any other font that lay beside these. So they are copied."""
    if not font_files:
        return typst.Fonts(include_system_fonts=False)
    folder = tempfile.mkdtemp(prefix="mlreport-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)  # Typst reads a font only when it first needs it
    for index, (path, _) in enumerate(font_files):
        shutil.copyfile(path, Path(folder, f"{index}{path.suffix}"))
    return typst.Fonts(include_system_fonts=False, font_paths=[folder])
