"""Finds a function by name, and matches arguments to it. Only a function of lists or matrices loads numpy."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from mlreport.base.faults import Fault, suggest
from mlreport.formulas import entrywise
from mlreport.working.term import as_term, is_array

_signature = cache(inspect.signature)


def find_function(name: str) -> Callable[..., Any]:
    if name in entrywise.FUNCTIONS:
        return entrywise.FUNCTIONS[name]
    from mlreport.formulas import matrices, statistics

    functions = statistics.FUNCTIONS | matrices.FUNCTIONS
    if name == "log":
        raise Fault("`log` does not say which base is meant", "write `ln`, `log2` or `log10`")
    if name not in functions:
        raise Fault(f"there is no function `{name}`", suggest(name, [*entrywise.FUNCTIONS, *functions, "diff"]))
    return functions[name]


def arguments_of(name: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are given, by parameter and in the function's order."""
    signature = _signature(find_function(name))
    parameters = [one for one in signature.parameters.values() if one.name != "part"]
    try:
        return dict(signature.replace(parameters=parameters).bind(*arguments, **keywords).arguments)
    except TypeError:
        usage = ", ".join(one.name if one.default is one.empty else f"{one.name}=…" for one in parameters)
        pairs = {"max": "; `maximum(a, b)` compares two", "min": "; `minimum(a, b)` compares two"}
        raise Fault(f"these arguments do not fit `{name}`", f"write `{name}({usage})`{pairs.get(name, '')}") from None


def call_plainly(name: str, *arguments: Any, **keywords: Any) -> Any:
    """A function of plain numbers and lists, as a guide calls it. It gives a term, or lists of them."""
    function = find_function(name)
    values = {key: _as_terms(value) for key, value in arguments_of(name, arguments, keywords).items()}
    if name not in entrywise.FUNCTIONS:
        result = function(lambda _name, part: part, **values)
    elif any(map(is_array, values.values())):
        from mlreport.formulas.arrays import each

        result = each(lambda *entries: function(**dict(zip(values, entries, strict=True))), *values.values())
    else:
        result = function(**values)
    return result.tolist() if is_array(result) else result


def _as_terms(value: Any) -> Any:
    if is_array(value) and len(value):
        from mlreport.formulas.arrays import stack

        return stack([_as_terms(item) for item in value])
    if not hasattr(value, "__float__"):
        raise Fault("a function needs numbers, or lists of them", "quote a number, as in `{{ sqrt(name.key) }}`")
    return as_term(value)
