"""Option types. YAML hands over text as it was typed, and these schemas decide what it means."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from mlreport.base.faults import Fault, Key, raise_all, suggest

NUMBER = re.compile(r"[+-]?(\d{1,30}/0*[1-9]\d{0,29}|(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d{1,2})?)", re.ASCII)


def exact(value: object) -> Fraction:
    """The number as typed: 0.1 is one tenth, and 1/3 a third."""
    if isinstance(value, Fraction):
        return value
    text = str(value).strip().replace("−", "-")
    if not NUMBER.fullmatch(text):
        raise ValueError("should be a number, such as 0.2, 1/3 or 1e-3")
    return Fraction(text if "/" in text else Decimal(text))  # a `Decimal` is read in half the time


def listed(value: object) -> object:
    """Lets a lone value stand for a list of one."""
    return [value] if isinstance(value, str) and value else value


Exact = Annotated[Fraction, PlainValidator(exact), PlainSerializer(str), WithJsonSchema({"type": ["number", "string"]})]
Real = Annotated[float, BeforeValidator(lambda value: value if isinstance(value, float) else float(exact(value)))]
Label = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]
Names = Annotated[list[Label], BeforeValidator(listed)]


class Schema(BaseModel):
    """A mapping in the config. The docstring under each field is its entry in the reference."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]


S = TypeVar("S", bound=Schema)


def validate(schema: type[S], raw: object) -> S:
    """Type `raw`, or raise a fault for each key that is wrong.

    A validator may raise `ValueError("should be …")`, which is reported at its key, or a `Fault` of its own.
    """
    try:
        return schema.model_validate(raw)
    except ValidationError as failure:
        errors = [(_key(error, raw), error) for error in failure.errors()]
        found: dict[Key, list[Any]] = {}
        for key, error in errors:
            # Of a union's complaints, those that reach deepest are about the form that the author meant.
            if not any(len(other) > len(key) and other[: len(key)] == key for other, _ in errors[:200]):
                found.setdefault(key, []).append(error)
        raise_all(_fault(key, group, schema) for key, group in list(found.items())[:50])
        raise


def _key(error: Any, raw: Any) -> Key:
    """The error's path, less the names that pydantic gives to the branches of a union."""
    key: list[str | int] = []
    for part in error["loc"]:
        if (isinstance(raw, dict) and part in raw) or (
            isinstance(raw, list) and isinstance(part, int) and part < len(raw)
        ):
            key.append(part)
            raw = raw[part]
    return (*key, error["loc"][-1]) if error["type"] == "missing" else tuple(key)


def _fault(key: Key, errors: list[Any], schema: type[Schema]) -> Fault:
    error = errors[0]
    name = next((f"`{part}`" for part in reversed(key) if isinstance(part, str)), "this")
    if key and isinstance(key[-1], int):
        name = f"item {key[-1] + 1} of {name}"
    if error["type"] == "extra_forbidden":
        return Fault(f"{name} is not an option here", suggest(key[-1], _keys_at(schema, key[:-1])), key=key)
    if error["type"] == "missing":
        return Fault(f"{name} is missing", f"add {name}", key=key)
    value = error["input"]
    if value == "":
        return Fault(f"{name} has no value", "give it one, or remove it", key=key)
    wants = " or ".join(dict.fromkeys(_wanted(one) for one in errors)).replace(" or should be ", " or ")
    choices = [word for one in errors for word in re.findall(r"'([^']*)'", one.get("ctx", {}).get("expected", ""))]
    found = f", not `{value[:60]}`" if isinstance(value, str) and wants.startswith("should") else ""
    return Fault(f"{name} {wants}{found}", suggest(value, choices) if choices else "correct the value", key=key)


def _wanted(error: Any) -> str:
    plain = {
        "int": "a whole number",
        "float": "a number",
        "bool": "`true` or `false`",
        "string": "a single value",
        "list": "a list, as in [1, 2]",
        "tuple": "a list, as in [1, 2]",
        "dict": "a mapping, as in {key: value}",
        "model": "a mapping, as in {key: value}",
    }
    family, _, fault = error["type"].partition("_")
    if family in plain and fault in ("type", "parsing", "from_float"):
        return f"should be {plain[family]}"
    message = re.sub(
        r"^(Value error, |(Input|List|String|Tuple|Dictionary|Value) )| after validation", "", error["msg"]
    )
    return message.replace("'", "`") if error["type"] == "literal_error" else message


def _keys_at(annotation: Any, key: Key) -> list[str]:
    """The keys that a schema allows at a path inside it."""
    if not (isinstance(annotation, type) and issubclass(annotation, Schema)):
        return [name for inner in get_args(annotation) for name in _keys_at(inner, key)]
    fields = dict(zip(annotation.keys(), annotation.model_fields.values(), strict=True))
    for depth, part in enumerate(key):
        if part in fields:
            return _keys_at(fields[str(part)].annotation, key[depth + 1 :])
    return list(fields)
