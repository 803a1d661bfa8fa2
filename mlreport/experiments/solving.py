"""From an experiment in the config to its result."""

import importlib
import pkgutil
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.files import Files
from mlreport.base.plugins import load_module, user_errors
from mlreport.base.schema import NUMBER, Schema, exact, validate
from mlreport.base.serialise import plain
from mlreport.experiments.options import Context, KindOptions
from mlreport.working import Term

_MODULES = sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).parents[1] / "kinds")]))
BUILT_IN = [name for name in _MODULES if not name.startswith("_")]  # the others are not for a config to name
QUOTABLE_CELLS = 500


@dataclass
class Solved:
    kind: ModuleType
    options: KindOptions
    context: Context
    result: dict[str, Any]
    given: dict[str, Any]  # what a question sheet may show
    working: Any  # for the kind's template alone
    traced_result: dict[str, Any]  # the result and the givens again, with terms where they have only values
    traced_given: dict[str, Any]


def kind_names(files: Files) -> list[str]:
    own = sorted(path.stem for path in files.watch("kinds").glob("*.py") if not path.stem.startswith("_"))
    return sorted({*BUILT_IN, *own})


def find_kind(files: Files, name: str) -> ModuleType:
    """The course's own kind of this name, or else mlreport's."""
    if name.isidentifier() and files.watch(f"kinds/{name}.py").is_file():
        module = load_module(files, f"kinds.{name}")
        options = getattr(module, "Options", None)
        if not (isinstance(options, type) and issubclass(options, KindOptions) and hasattr(module, "solve")):
            hint = "define `class Options(KindOptions)` and `def solve(options, context)`"
            raise Fault("this is not a kind", hint, file=f"kinds/{name}.py", line=1)
        return module
    if name not in _MODULES:
        raise Fault(f"there is no kind `{name}`", suggest(name, kind_names(files)), key=("kind",))
    return importlib.import_module(f"mlreport.kinds.{name}")


def prepare(files: Files, job: Any) -> tuple[ModuleType, KindOptions, Context]:
    """An experiment's kind, its options with the course's conventions applied, and its context."""
    own, conventions = job["options"], job["conventions"]
    kind = find_kind(files, own["kind"])
    general = _general_conventions(kind, conventions)
    specific = conventions.get(own["kind"])
    specific = specific if isinstance(specific, dict) else {}
    merged = general | specific | own
    for key in ("symbols", "vocabulary"):
        layers = [layer[key] for layer in (general, specific, own) if key in layer]
        if layers and all(isinstance(layer, dict) for layer in layers):
            merged[key] = {name: value for layer in layers for name, value in layer.items()}
    try:
        with user_errors(files):
            options = validate(kind.Options, merged)
    except Fault as fault:
        for one in fault.each():
            if one.key and one.key[0] not in own and one.key[0] in general | specific:
                one.key = ("/", "conventions", *([own["kind"]] if one.key[0] in specific else []), *one.key)
        raise
    seed = job["seed"] if options.seed is None else options.seed
    return kind, options, Context(files, seed, job["seed"], job["datasets"], frozenset(own), job)


def _general_conventions(kind: ModuleType, conventions: dict[str, Any]) -> dict[str, Any]:
    """Those that the kind has, in the usual meaning; and of the course's symbols, those that it uses."""
    options = set(kind.Options.keys()) - set(getattr(kind, "OWN_MEANING", ()))
    general = {key: value for key, value in conventions.items() if key in options}
    if isinstance(general.get("symbols"), dict) and (roles := _symbol_roles(kind)):
        general["symbols"] = {role: name for role, name in general["symbols"].items() if role in roles}
    return general


def _symbol_roles(kind: ModuleType) -> list[str]:
    schema = getattr(kind.Options.model_fields.get("symbols"), "annotation", None)
    return schema.keys() if isinstance(schema, type) and issubclass(schema, Schema) else []


def solve(kind: ModuleType, options: KindOptions, context: Context) -> Solved:
    with user_errors(context.files):
        returned = kind.solve(options, context)
    if is_dataclass(returned):
        returned = {field.name: getattr(returned, field.name) for field in fields(returned)}
    if not isinstance(returned, dict):
        raise Fault("the kind's `solve` did not return a dict", "return the result's values by name", key=("kind",))
    returned = dict(returned)
    working = returned.pop("working", {})
    given, traced_given = _values_and_terms(returned.pop("given", {}))
    result, traced_result = _values_and_terms(returned)
    shown = {key: value for key, value in plain(options).items() if key not in ("expect", "versions")}
    both = {
        key: shown[key] | one
        for key, one in given.items()
        if isinstance(one, dict) and isinstance(shown.get(key), dict)
    }
    shown |= _data(context)
    working = working if is_dataclass(working) else _values_and_terms(working)[1]
    return Solved(
        kind, options, context, result, shown | given | both, working, traced_result, shown | traced_given | both
    )


def _values_and_terms(returned: Any) -> tuple[Any, Any]:
    """As plain data, and as plain data that keeps its terms."""
    terms = []

    def keep(value: Any) -> Any:
        if not isinstance(value, Term):
            return str(value)
        terms.append(value)
        return value

    traced = plain(returned, keep)
    return plain(traced, lambda term: plain(term.value)) if terms else traced, traced


def solve_job(files: Files, job: Any) -> Solved:
    with under("/", "experiments", job["name"]):
        return solve(*prepare(files, job))


def _data(context: Context) -> dict[str, Any]:
    if "dataset" not in vars(context):
        return {}
    dataset = context.dataset
    table = dataset.table
    data = {"count": table.rows, "columns": table.names, "features": dataset.features, "target": dataset.target}
    if table.rows * len(table.columns) <= QUOTABLE_CELLS:
        cells = [[_typed(text, column) for text in column.text] for column in table.columns]
        data["rows"] = [list(row) for row in zip(*cells, strict=True)]
    return {"data": data | ({"noise": plain(dataset.spec.noise)} if dataset.generator else {})}


def _typed(text: str, column: Any) -> Any:
    text = text.replace(column.decimal, ".") if column.type == "number" else text
    return exact(text) if column.type == "number" and NUMBER.fullmatch(text) else text


def check_conventions(files: Files, conventions: dict[str, Any]) -> None:
    """Each convention must be a kind, with options of that kind, or an option that some kind has."""
    faults: list[Fault] = []
    names = kind_names(files) if conventions else []
    for key, value in conventions.items():
        with gathering(faults), under("/", "conventions", key):
            if key in names:
                _check_some(find_kind(files, key).Options, value)
            elif key == "symbols" and isinstance(value, dict):
                _check_roles(files, value)
            elif not any(key in find_kind(files, name).Options.keys() for name in names):  # noqa: SIM118
                options = {option for name in names for option in find_kind(files, name).Options.keys()}  # noqa: SIM118
                raise Fault(f"`{key}` is neither a kind nor an option", suggest(key, [*names, *sorted(options)]))
    raise_all(faults)


def _check_roles(files: Files, symbols: dict[str, Any]) -> None:
    unknown, roles = set(symbols), set[str]()
    for name in kind_names(files):
        roles |= set(_symbol_roles(find_kind(files, name)))
        if unknown <= roles:
            return
    raise_all(
        Fault(f"no kind has a symbol for `{role}`", suggest(role, sorted(roles)), key=(role,))
        for role in sorted(unknown - roles)
    )


def _check_some(schema: type[KindOptions], raw: Any) -> None:
    """Validate options that need not be complete."""
    if not isinstance(raw, dict):
        raise Fault("a kind's conventions should be a mapping", "write them as `{option: value}`")
    try:
        validate(schema, raw)
    except Fault as fault:
        raise_all(one for one in fault.apart() if one.key and one.key[0] in raw)
