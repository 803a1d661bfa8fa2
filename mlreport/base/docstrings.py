"""The docstrings under the fields of options and results, for the reference and for editors.

pydantic could collect them, but would do so in every build.
"""

import ast
import inspect
from functools import cache
from itertools import pairwise
from types import ModuleType


def field_docstrings(record: type) -> dict[str, str]:
    """By field, for a class and for those that it extends."""
    found: dict[str, str] = {}
    for base in reversed(record.__mro__):
        if inspect.get_annotations(base) and (module := inspect.getmodule(base)):
            found |= _in_module(module).get(base.__name__, {})
    return found


@cache
def _in_module(module: ModuleType) -> dict[str, dict[str, str]]:
    classes = [node for node in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(node, ast.ClassDef)]
    return {one.name: _in_class(one) for one in classes}


def _in_class(definition: ast.ClassDef) -> dict[str, str]:
    found = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = inspect.cleandoc(text)
    return found
