"""Writes docs/reference.md from the options and docstrings of the kinds and models: `make reference`."""

import inspect
import re
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from mlreport.base.docstrings import field_docstrings
from mlreport.base.files import Files
from mlreport.base.numbers import Style, show
from mlreport.base.schema import Schema
from mlreport.base.templates import BUILT_IN as TEMPLATES
from mlreport.course.settings import GuideEntry, Settings
from mlreport.data.spec import DatasetSpec
from mlreport.experiments.options import KindOptions, VersionOptions
from mlreport.experiments.solving import BUILT_IN, find_kind
from mlreport.models.specs import MODELS, Estimator

HERE = Path(__file__).parent


def choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [f"`{value}`" for value in get_args(annotation)]
    return [choice for inner in get_args(annotation) for choice in choices(inner)]


def default(field: Any) -> str:
    value = field.get_default(call_default_factory=True)
    if field.is_required():
        return "required"
    if value is None or isinstance(value, dict | Schema) or value in ([], (), ""):
        return ""
    if isinstance(value, bool | str):
        return f"`{str(value).lower() if isinstance(value, bool) else value}`"
    return f"`{list(value)}`" if isinstance(value, list | tuple) else show(value, Style()).text


def table(schema: type[Schema], skip: Any = ()) -> str:
    rows, described = [], docstrings(schema)
    for name, (attribute, field) in zip(schema.keys(), schema.model_fields.items(), strict=True):
        if name not in skip:
            about = described.get(attribute, "")
            unsaid = any(choice not in about for choice in choices(field.annotation))
            values = f" Values: {', '.join(sorted(set(choices(field.annotation))))}." * unsaid
            rows.append(f"| `{name}` | {default(field)} | {about}{values}{symbols(name, field.annotation)} |")
    return "\n".join(["| option | default | meaning |", "|---|---|---|", *rows]) if rows else ""


def symbols(option: str, schema: Any) -> str:
    if option != "symbols" or not hasattr(schema, "model_fields"):
        return ""
    return " Defaults: " + ", ".join(f"`{role}: {one.default}`" for role, one in schema.model_fields.items()) + "."


def docstrings(record: type) -> dict[str, str]:
    """Each field's, as a cell of a table."""
    return {name: " ".join(text.split()).replace("|", "\\|") for name, text in field_docstrings(record).items()}


def records_in(annotation: Any, path: str) -> list[tuple[type, str]]:
    """The dataclasses within a type, each with the path to it: `steps[]` for a list of them."""
    if is_dataclass(annotation):
        return [(annotation, path)]
    path += {list: "[]", dict: ".NAME"}.get(get_origin(annotation), "")
    return [found for inner in get_args(annotation) for found in records_in(inner, path)]


def result_rows(annotation: Any, path: str = "", within: tuple[type, ...] = ()) -> dict[str, str]:
    rows: dict[str, str] = {}
    for record, prefix in records_in(annotation, path):
        hints = get_type_hints(record)
        for name, about in docstrings(record).items() if record not in within else ():
            key = f"{prefix}.{name}" if prefix else name
            if key not in ("given", "working"):
                unsaid = [choice for choice in choices(hints[name]) if choice not in about]
                rows[key] = about + (f" Values: {', '.join(choices(hints[name]))}." if unsaid else "")
                rows |= result_rows(hints[name], key, (*within, record))
    return rows


def result_table(kind: Any) -> str:
    rows = result_rows(get_type_hints(kind.solve).get("return"))
    lines = [f"| `{key}` | {about} |" for key, about in rows.items()]
    return "\n".join(["| result | meaning |", "|---|---|", *lines]) if rows else ""


def template_source(name: str) -> str:
    """A kind's template with those of its own folder."""
    paths = [TEMPLATES / "kinds" / f"{name}.md", *sorted((TEMPLATES / "kinds" / name).glob("*.md"))]
    source = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return with_shared_macros(source, source)


def with_shared_macros(passage: str, template: str) -> str:
    """A passage of a template, with the text of each imported macro in place of its call."""
    shared = {alias: path for path, alias in re.findall(r'{% import "(.+?)" as (\w+)', template)}

    def macro_text(call: re.Match[str]) -> str:
        if call[1] not in shared:
            return call[0]
        library = (TEMPLATES / shared[call[1]]).read_text(encoding="utf-8")
        macro = re.search(rf"(?s){{% macro {call[2]}\(.*?endmacro", library)
        return f"\n{with_shared_macros(macro[0], library)}\n" if macro else call[0]

    return re.sub(r"(\w+)\.(\w+)\(", macro_text, passage)


def named_parts(name: str) -> str:
    """The names of a kind's questions, tables and figures. A name with no `Figure:` before it is a table's."""
    found: dict[str, list[str]] = {"Questions": [], "Tables": [], "Figures": []}
    group = "Tables"
    for question, caption, part in re.findall(
        r"(?m)(^::: question)|(Table:|Figure:)|\{#(\w+)[ }]", template_source(name)
    ):
        if part:
            found[group].append(f"`{part}`")
        group = "Questions" if question else "Figures" if caption == "Figure:" else "Tables"
    return " ".join(f"{group}: {', '.join(dict.fromkeys(names))}." for group, names in found.items() if names)


def reference() -> str:
    parts = ["# Reference", "<!-- Generated from the code by `make reference`. -->"]
    parts += ["Kinds: " + ", ".join(f"[{name}](#{name})" for name in BUILT_IN) + "."]
    parts += ["## The course", table(Settings), "An entry of `guides` is a file name, or:", table(GuideEntry)]
    parts += ["## Datasets", "See also [Datasets](data.md).", table(DatasetSpec)]
    parts += ["## Every experiment", table(KindOptions), "Under `versions`:", table(VersionOptions), "## Kinds"]
    for name in BUILT_IN:
        kind = find_kind(Files(HERE), name)
        parts += [f"### {name}", inspect.getdoc(kind), table(kind.Options, KindOptions.keys())]
        parts += [result_table(kind), named_parts(name)]
    parts += ["## Models", "See also [Models](models.md)."]
    for name, model in (MODELS | {"estimator": Estimator}).items():
        parts += [f"### Model: {name}", inspect.getdoc(model), table(model, ["name"])]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    (HERE / "reference.md").write_text(reference(), encoding="utf-8")
