"""From an experiment in the config to its result."""

import importlib
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.files import Files
from mlreport.base.plugins import load_module, user_errors
from mlreport.base.schema import NUMBER, exact, validate
from mlreport.base.serialise import plain
from mlreport.experiments.options import Context, KindOptions

BUILT_IN = sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).parents[1] / "kinds")]))
QUOTABLE_CELLS = 500


@dataclass
class Solved:
    kind: ModuleType
    options: KindOptions
    context: Context
    result: dict[str, Any]
    given: dict[str, Any]  # what a question sheet may show
    working: dict[str, Any]  # for the kind's template alone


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
    if name not in BUILT_IN:
        raise Fault(f"there is no kind `{name}`", suggest(name, kind_names(files)), key=("kind",))
    return importlib.import_module(f"mlreport.kinds.{name}")


def prepare(files: Files, job: Any) -> tuple[ModuleType, KindOptions, Context]:
    """An experiment's kind, its options with the course's conventions applied, and its context."""
    own, conventions = job["options"], job["conventions"]
    kind = find_kind(files, own["kind"])
    general = {key: value for key, value in conventions.items() if key in kind.Options.keys()}  # noqa: SIM118
    specific = conventions.get(own["kind"])
    specific = specific if isinstance(specific, dict) else {}
    try:
        with user_errors(files):
            options = validate(kind.Options, general | specific | own)
    except Fault as fault:
        for one in fault.each():
            if one.key and one.key[0] not in own and one.key[0] in general | specific:
                one.key = ("/", "conventions", *([own["kind"]] if one.key[0] in specific else []), *one.key)
        raise
    seed = job["seed"] if options.seed is None else options.seed
    return kind, options, Context(files, seed, job["seed"], job["datasets"], frozenset(own))


def solve(kind: ModuleType, options: KindOptions, context: Context) -> Solved:
    with user_errors(context.files):
        result = plain(kind.solve(options, context))
    if not isinstance(result, dict):
        raise Fault("the kind's `solve` did not return a dict", "return the result's values by name", key=("kind",))
    given, working = result.pop("given", {}), result.pop("working", {})
    shown = {key: value for key, value in plain(options).items() if key not in ("expect", "versions")}
    both = {
        key: shown[key] | one
        for key, one in given.items()
        if isinstance(one, dict) and isinstance(shown.get(key), dict)
    }
    return Solved(kind, options, context, result, shown | _data(context) | given | both, working)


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
            elif not any(key in find_kind(files, name).Options.keys() for name in names):  # noqa: SIM118
                options = {option for name in names for option in find_kind(files, name).Options.keys()}  # noqa: SIM118
                raise Fault(f"`{key}` is neither a kind nor an option", suggest(key, [*names, *sorted(options)]))
    raise_all(faults)


def _check_some(schema: type[KindOptions], raw: Any) -> None:
    """Validate options that need not be complete."""
    if not isinstance(raw, dict):
        raise Fault("a kind's conventions should be a mapping", "write them as `{option: value}`")
    try:
        validate(schema, raw)
    except Fault as fault:
        raise_all(one for one in fault.apart() if one.key and one.key[0] in raw)
