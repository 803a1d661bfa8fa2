"""Typst, started once in each thread, so that it keeps its fonts, its library and the templates that it has parsed."""

import threading
from functools import cache

import typst

_started = threading.local()


def warm_compiler() -> typst.Compiler:
    """It has only Typst's own fonts. Give it a file and a root each time."""
    if not hasattr(_started, "compiler"):
        _started.compiler = typst.Compiler(font_paths=_own_fonts())
    return _started.compiler


@cache
def _own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)
