"""Writes docs/reference.md from the options and docstrings of the kinds and models: `make reference`."""

import inspect
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from mlreport.base.files import Files
from mlreport.base.numbers import Style, show
from mlreport.base.schema import Schema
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
    rows = []
    for name, field in zip(schema.keys(), schema.model_fields.values(), strict=True):
        if name not in skip:
            about = " ".join((field.description or "").split()).replace("|", "\\|")
            unsaid = any(choice not in about for choice in choices(field.annotation))
            values = f" Values: {', '.join(sorted(set(choices(field.annotation))))}." * unsaid
            rows.append(f"| `{name}` | {default(field)} | {about}{values} |")
    return "\n".join(["| option | default | meaning |", "|---|---|---|", *rows]) if rows else ""


def reference() -> str:
    parts = ["# Reference", "<!-- Generated from the code by `make reference`. -->"]
    parts += ["Kinds: " + ", ".join(f"[{name}](#{name})" for name in BUILT_IN) + "."]
    parts += ["## The course", table(Settings), "An entry of `guides` is a file name, or:", table(GuideEntry)]
    parts += ["## Datasets", "See also [Datasets](data.md).", table(DatasetSpec)]
    parts += ["## Every experiment", table(KindOptions), "Under `versions`:", table(VersionOptions), "## Kinds"]
    for name in BUILT_IN:
        kind = find_kind(Files(HERE), name)
        parts += [f"### {name}", inspect.getdoc(kind), table(kind.Options, KindOptions.keys())]
    parts += ["## Models", "See also [Models](models.md)."]
    for name, model in (MODELS | {"estimator": Estimator}).items():
        parts += [f"### Model: {name}", inspect.getdoc(model), table(model, ["name"])]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    (HERE / "reference.md").write_text(reference(), encoding="utf-8")
