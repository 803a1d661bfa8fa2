"""Python's values as a config has them, so that the same schemas type and check both."""

import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from inspect import signature
from numbers import Number
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.schema import validate
from mlreport.data.spec import IN_MEMORY
from mlreport.models.specs import Estimator
from mlreport.models.values import typed

ROLES = {"target": "y", "group": "group", "time": "time", "split": "split"}  # each with the default name of its column


def as_typed(value: Any, name: str) -> Any:
    """Texts, in lists and mappings. A live estimator becomes a model. `name` is the keyword that gave the value."""
    if _is_estimator(value):
        return _live(value, {}, name)
    if isinstance(value, Mapping) and _is_estimator(value.get("estimator")):
        others = {key: item for key, item in value.items() if key != "estimator"}
        return _live(value["estimator"], as_typed(others, name), name)
    if isinstance(value, Mapping):
        return {as_typed(key, name): as_typed(item, name) for key, item in value.items()}
    if value is None or isinstance(value, bool | np.bool_):
        return "null" if value is None else str(value).lower()
    if isinstance(value, str | Number | os.PathLike):
        return str(value)
    if hasattr(value, "to_numpy") or isinstance(value, np.ndarray):
        array = np.asarray(value)
        return as_typed(list(array) if array.ndim else array.item(), name)
    if isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset):
        return [as_typed(item, name) for item in value]
    hint = "give a number, a text, a list, a mapping, or a model with `fit` and `predict`"
    raise Fault(f"`{name}` cannot take a value of type `{type(value).__name__}`", hint)


def _is_estimator(value: Any) -> bool:
    """Some hide `predict` until they are fitted, so whether it has one is left to the first fit."""
    return callable(getattr(value, "fit", None))


def _live(estimator: Any, given: dict[str, Any], name: str) -> Estimator:
    """A model whose every fit starts from a copy of the estimator as it is now. The caller's own is never touched."""
    if isinstance(estimator, type):
        raise Fault(f"`{name}` is a class, not a model", f"make one of it: `{estimator.__name__}()`")
    path, original, chosen = _import_path(type(estimator)), _copy(estimator), _chosen_options(estimator)

    def make(**options: Any) -> Any:
        copy = _copy(original)
        if changed := {key: value for key, value in options.items() if (key, value) not in chosen.items()}:
            if not hasattr(copy, "set_params"):
                raise Fault(f"the options of `{path}` cannot be set", "give it scikit-learn's `set_params`")
            copy.set_params(**changed)
        return copy

    options = given.get("options", {})
    options = chosen | options if isinstance(options, dict) else options
    model = validate(Estimator, given | {"estimator": path, "options": options})
    model._make = make
    return model


def _copy(estimator: Any) -> Any:
    """scikit-learn's own copy forgets any fit."""
    try:
        return estimator.__sklearn_clone__() if hasattr(estimator, "__sklearn_clone__") else deepcopy(estimator)
    except Exception as error:
        cause = f"`{type(estimator).__name__}` cannot be copied: {type(error).__name__}: {error}"
        raise Fault(cause, "each fit needs a fresh copy, so keep open files and locks out of it") from error


def _import_path(kind: type) -> str:
    """Its name in a config, without private modules: `sklearn.svm.SVC`, not `sklearn.svm._classes.SVC`."""
    package, *modules = kind.__module__.split(".")
    parts = [package, *(module for module in modules if not module.startswith("_")), kind.__name__]
    return ".".join(part if part.isidentifier() else "_" for part in parts)


def _chosen_options(estimator: Any) -> dict[str, Any]:
    """Those that are not its defaults and that a config could hold, for the report to name."""
    parameters = signature(type(estimator).__init__).parameters
    values = estimator.get_params(deep=False) if hasattr(estimator, "get_params") else {}
    return {
        name: value
        for name, value in values.items()
        if name in parameters
        and isinstance(value, bool | int | float | str | None)
        and repr(value) != repr(parameters[name].default)
        and typed(str(value)) == value
    }


def dataset_entry(data: Any, options: dict[str, Any]) -> dict[Any, Any]:
    """A dataset's entry, from `data` and the dataset's options. A role may be given as values in place of a name."""
    if isinstance(data, tuple) and len(data) == 2:
        if "target" in options:
            raise Fault("the target is given twice", "give `data=(X, y)`, or `data=X, target=y`")
        data, options = data[0], options | {"target": data[1]}
    arrays = {role: options[role] for role in ROLES if role in options and not np.isscalar(options[role])}
    entry: dict[Any, Any] = {name: as_typed(value, name) for name, value in options.items() if name not in arrays}
    if data is None or isinstance(data, str | os.PathLike):
        for role in arrays:
            raise Fault(f"`{role}` should be the name of a column", "give values only with data in memory")
        return entry if data is None else entry | {"file": os.fspath(data)}
    columns = _columns(data)
    for role, values in arrays.items():
        if len(getattr(values, "columns", [])) == 1:
            values = values[values.columns[0]]
        elif isinstance(values, np.ndarray) and values.shape[1:] == (1,):
            values = values[:, 0]
        name = getattr(values, "name", None)
        name = name if isinstance(name, str) and name else ROLES[role]
        if name in columns and list(map(str, columns[name])) != list(map(str, values)):
            raise Fault(f"`{role}` is given as values, and the data has another column `{name}`", "rename that column")
        columns[name], entry[role] = values, name
    return entry | {IN_MEMORY: columns}


def _columns(data: Any) -> dict[Any, Any]:
    """An array's columns are called x1, x2, …"""
    if isinstance(data, Mapping):
        return dict(data)
    if hasattr(data, "columns"):
        names = list(data.columns)
        for name in (name for name in names if names.count(name) > 1):
            raise Fault(f"two columns are called `{name}`", "give each a name of its own")
        return {name: data[name] for name in names}
    array = np.asarray(data, dtype=None if isinstance(data, np.ndarray) else object)
    if array.dtype.names:
        return {name: array[name] for name in array.dtype.names}
    if array.ndim not in (1, 2) or any(isinstance(row, Mapping | list | tuple) for row in array.flat[:1]):
        hint = "give a path, a data frame, a mapping of columns, or a dense array with a row for each example"
        raise Fault(f"data of type `{type(data).__name__}` is not a table with rows of one length", hint)
    array = array[:, None] if array.ndim == 1 else array
    return {f"x{place + 1}": array[:, place] for place in range(array.shape[1])}
