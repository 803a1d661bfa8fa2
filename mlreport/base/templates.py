"""Finding a template: the course's own if it has one, and otherwise mlreport's."""

from functools import cache
from pathlib import Path

import mlreport_templates

from mlreport.base.files import Files

BUILT_IN = Path(mlreport_templates.__file__).parent


def own_template(files: Files, name: str) -> str | None:
    return files.text(f"templates/{name}") if files.watch(f"templates/{name}").is_file() else None


def find_template(files: Files, name: str) -> str | None:
    own = own_template(files, name)
    return built_in_template(name) if own is None else own


@cache
def built_in_template(name: str) -> str | None:
    return (BUILT_IN / name).read_text(encoding="utf-8") if (BUILT_IN / name).is_file() else None


def template(files: Files, name: str) -> str:
    """A template that mlreport itself has, so that there always is one."""
    return find_template(files, name) or ""


def fill(phrase: str, **values: object) -> str:
    """A phrase from `words.yaml` with its `{slots}` filled."""
    for name, value in values.items():
        phrase = phrase.replace(f"{{{name}}}", str(value))
    return phrase
