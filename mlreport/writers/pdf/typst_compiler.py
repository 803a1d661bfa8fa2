"""Typst, started once in each thread, so that it keeps its fonts, its library and the templates that it has parsed."""

import threading

import typst

_started = threading.local()


def warm_compiler() -> typst.Compiler:
    """It has only Typst's own fonts. Give it a file and a root each time."""
    if not hasattr(_started, "compiler"):
        _started.compiler = typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False))
    return _started.compiler
