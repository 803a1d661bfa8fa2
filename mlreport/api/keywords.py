"""A report gives each remedy as a line of a config. A caller from Python is given it as a keyword of `solve`."""

from typing import Any

from mlreport.course.yaml_text import read_yaml
from mlreport.document.tree import Node
from mlreport.models.specs import Estimator
from mlreport.models.values import typed

NAMES = ("features", "columns", "group", "time")  # a column called 2020 is still text


def with_keywords(tree: Node, options: Any) -> None:
    model = getattr(options, "model", None)
    live = model.estimator if isinstance(model, Estimator) and model._make else None
    for block in tree.find("codeblock"):
        if block.attrs["language"] == "yaml":
            line, _ = read_yaml(block.text, "")
            block.text = ", ".join(f"{key}={_python(key, value, live)}" for key, value in line.items()) + "\n"
            block.attrs["language"] = "python"


def _python(key: str, value: Any, live: str | None) -> str:
    """The caller's live estimator is called `model`."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{typed(name)!r}: {_python(name, item, live)}" for name, item in value.items()) + "}"
    if key == "estimator" and value == live:
        return "model"
    return repr(value if key in NAMES else typed(value))
