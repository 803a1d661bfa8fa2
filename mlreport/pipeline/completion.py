"""A JSON Schema for config.yaml, from which editors offer completion."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from mlreport.base.docstrings import field_docstrings
from mlreport.base.files import Files
from mlreport.course.settings import Settings
from mlreport.data.spec import DatasetSpec
from mlreport.experiments.solving import find_kind, kind_names


class _Generator(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def model_schema(self, schema: Any) -> Any:
        described, about = super().model_schema(schema), field_docstrings(schema["cls"])
        for name, field in schema["cls"].model_fields.items():
            if name in about:
                described["properties"][field.alias or name]["description"] = about[name]
        return described

    def function_before_schema(self, schema: Any) -> Any:
        """A validator that runs first is there to accept a short form: a name for a mapping, or an item for a list."""
        full = super().function_before_schema(schema)
        short = schema["schema"]["type"] in ("list", "dict", "model", "definition-ref", "function-after")
        return {"anyOf": [full, {"type": ["string", "number", "null", "array"]}]} if short else full


def config_schema(files: Files) -> dict[str, Any]:
    kinds = {name: find_kind(files, name) for name in kind_names(files)}
    models: Any = [(model, "validation") for model in (Settings, DatasetSpec, *(k.Options for k in kinds.values()))]
    references, whole = models_json_schema(models, schema_generator=_Generator)
    definitions = whole["$defs"]
    options = {name: references[kind.Options, "validation"] for name, kind in kinds.items()}
    for reference in options.values():  # a convention may supply any of them
        definitions[reference["$ref"].rpartition("/")[2]].pop("required", None)
    experiment = {
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": list(kinds)}},
        "allOf": [
            {"if": {"properties": {"kind": {"const": name}}, "required": ["kind"]}, "then": reference}
            for name, reference in options.items()
        ],
    }
    top = definitions.pop("Settings")
    sections = {
        "datasets": {"additionalProperties": references[DatasetSpec, "validation"]},
        "experiments": {"additionalProperties": experiment},
        "conventions": {"properties": options},
    }
    for name, inside in sections.items():
        top["properties"][name] = {"description": top["properties"][name]["description"], **inside}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": definitions}
