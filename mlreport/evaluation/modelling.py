"""What the kinds that fit a model share: their options, and the model and rows that those options name."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Literal

import numpy as np

from mlreport.base.faults import Fault, suggest, under
from mlreport.data.dataset import Dataset
from mlreport.data.generators import Generator
from mlreport.data.sample import Sample
from mlreport.evaluation.notation import Symbols
from mlreport.experiments.options import Context, DataOptions
from mlreport.models.costs import Cost, cost_for
from mlreport.models.estimator import bind
from mlreport.models.specs import Estimator, Log, Model, Spec, Stacking, Task, Wrapper


class ModelOptions(DataOptions):
    model: Model
    """The model to fit: a name such as `linear`, or a mapping such as `{name: knn, k: 3}`."""
    task: Task | None = None
    """Whether the target holds amounts or classes. Default: what the model or else the target implies."""
    cost: Literal["mse", "half_mse"] = "mse"
    """The error for regression: the mean squared error or half of it. For classes it is the misclassification rate."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{cost: E, examples: n}`."""


@dataclass(frozen=True)
class Setting:
    model: Spec
    """Ready to fit."""
    sample: Sample
    cost: Cost
    """The cost in force."""
    given: dict[str, Any]
    """`sample`, `model` and `cost`, as the macros of `kinds/common/models.md` expect to find them in `g`."""


def set_up(options: ModelOptions, context: Context) -> Setting:
    return setting_for(options.model, context, options.task, options.cost)


def setting_for(model: Spec, context: Context, task: Task | None = None, cost: Cost = "mse") -> Setting:
    """`set_up`, for a kind whose model is optional or is made from other options."""
    if model.task and "task" not in context.written:
        task = None  # a course-wide `task` is for the models that leave it open
    if task and model.task and task != model.task:
        hint = "remove `task`, or use a model such as " + ("`linear`" if task == "regression" else "`logistic`")
        raise Fault(f"`{model.name}` does {model.task}, not {task}", hint, key=("task",))
    dataset = context.dataset
    with under(*(["task"] if task else ["model"] if model.task else [])):
        sample = dataset.sample(task or model.task)
    if len(sample.classes) == 1:
        cause = f"every row has the class `{sample.classes[0]}`, so there is nothing to tell apart"
        raise Fault(cause, "add rows of another class, or set another `target` in the dataset", key=("dataset",))
    numeric = [
        column.name for column in dataset.table.columns if column.type == "number" and column.name != sample.target
    ]
    for place, name in enumerate(model.columns if isinstance(model, Log) else []):
        if name not in numeric:
            cause = f"`{name}` is not a numeric feature"
            raise Fault(cause, suggest(name, numeric), key=("model", "columns", place))
    cost = cost_for(sample, cost)
    given: dict[str, Any] = {"sample": sample_facts(dataset, sample), "model": model_facts(model), "cost": cost}
    if isinstance(model, Estimator) and model.input != "array":  # it may be given a data frame, and encode that itself
        given["sample"]["encoded"] = []
    return Setting(bind(model, context.files), sample, cost, given)


def source_facts(dataset: Dataset) -> dict[str, Any]:
    generator = dataset.generator
    return {
        "file": PurePosixPath(dataset.spec.file.replace("\\", "/")).name if dataset.spec.file else None,
        "generator": generator and _recipe(generator),
    }


def sample_facts(dataset: Dataset, sample: Sample) -> dict[str, Any]:
    encoded = [source for name, source in zip(sample.names, sample.sources, strict=True) if name != source]
    groups = len(sample.y if sample.groups is None else np.unique(sample.groups))
    return source_facts(dataset) | {
        "rows": len(sample.y),
        "features": list(dict.fromkeys(sample.sources)),
        "encoded": list(dict.fromkeys(encoded)),
        "target": sample.target,
        "classes": sample.classes,
        "counts": np.bincount(sample.y, minlength=len(sample.classes)) if sample.classes else [],
        "positive": None if sample.positive is None else sample.classes[sample.positive],
        "dropped": sample.dropped,
        "imputed": sample.imputed,
        "group": sample.group_column,
        "time": dataset.spec.time,
        "groups": groups,
        "duplicates": 0 if sample.group_column else len(sample.y) - groups,
        "split": sample.split and {"column": dataset.spec.split} | {p: len(rows) for p, rows in sample.split.items()},
    }


def model_facts(model: Spec) -> dict[str, Any]:
    """A model's `name`, its `options`, the `parts` of an ensemble, and the `line` that gives it in a config."""
    parts = [model.model] if isinstance(model, Wrapper) else model.models if isinstance(model, Stacking) else []
    return {
        "name": model.name,
        "estimator": model.estimator if isinstance(model, Estimator) else None,
        "options": {key: value for key, value in model.options().items() if key not in ("model", "models")},
        "parts": [model_facts(part) for part in parts],
        "line": model.line(),
    }


def _recipe(generator: Generator) -> dict[str, Any]:
    irrelevant = sum(name.startswith("z") for name in generator.names)
    counts = {
        "relevant": len(generator.names) - irrelevant,
        "irrelevant": irrelevant,
        "classes": len(generator.classes),
    }
    return {"name": generator.name, "formula": generator.formula, "noise": generator.noise, **counts}
