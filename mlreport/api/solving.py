"""`mlreport.solve`"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mlreport.api.arguments import as_typed, dataset_entry
from mlreport.api.result import Result, Unmet
from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.course.course import Course
from mlreport.course.expect import unmet
from mlreport.course.load import course_from
from mlreport.data.spec import DatasetSpec
from mlreport.experiments.solving import find_kind, solve_job
from mlreport.pipeline.tasks import working_out

DATASET = "data"
SETTINGS = ("layout", "language", "paper")  # those of a course that bear on one experiment


def solve(kind: str, data: Any = None, **options: Any) -> Result:
    """Run one experiment, as `mlreport run` would from a config in the current folder.

    `data` is a path, a data frame, a mapping of columns, an array with a row for each example, or a pair `(X, y)`.
    Other keywords are the kind's options, or else the dataset's, or else `layout`, `language` or `paper`.
    `dataset={...}` takes any of the dataset's that the kind also has. A keyword that is None is left out.
    With data in memory, `target`, `group`, `time` and `split` may be a column's name or its values.
    A model may be a live estimator: each fit is made on a copy.

    Raises `Fault` for anything wrong with the arguments or the data, and `Unmet` if `expect` fails.

        result = mlreport.solve("diagnose", data=frame, target="price", model=pipeline)
        result["verdict"]
        result.save("report.html")
    """
    files = Files(Path.cwd())
    with _all_in_one_message():
        course, layout = _course(files, str(kind), data, options)
        with working_out():
            solved = solve_job(files, course["jobs"][kind])
        result = Result(solved, course["theme"], layout)
        raise_all(Unmet(one.cause, one.hint, result) for one in unmet(solved.options.expect, solved.result))
    return result


def _course(files: Files, kind: str, data: Any, options: dict[str, Any]) -> tuple[Course, str]:
    """A course of one experiment, which is named after its kind; and the layout, if one was asked for."""
    schema = find_kind(files, kind).Options
    own = schema.keys()
    of_datasets = DatasetSpec.keys() if "dataset" in own else []
    options = {name: value for name, value in options.items() if value is not None}
    dataset = options.pop("dataset", {}) if of_datasets else {}
    if not isinstance(dataset, Mapping):
        raise Fault("`dataset` should be a mapping of the dataset's options", "give the data itself as `data`")
    if data is not None and not of_datasets:
        raise Fault(f"`{kind}` takes no data", "remove `data`")
    experiment, dataset, settings = {"kind": kind}, dict(dataset), {}
    for name, value in options.items():
        if name in own:
            experiment[name] = as_typed(value, name)
        elif name in of_datasets:
            dataset[name] = value
        elif name in SETTINGS:
            settings[name] = as_typed(value, name)
        else:
            raise Fault(f"`{name}` is not an option of `{kind}`", suggest(name, [*own, *of_datasets, *SETTINGS]))
    if settings.get("layout") not in (None, "report", "handout"):
        raise Fault(f"`layout` cannot be `{settings['layout']}`", "choose `report` or `handout`")
    config: dict[str, Any] = {"title": "mlreport", "experiments": {kind: experiment}, **settings}
    if data is not None or dataset.keys() & {"rows", "file", "generate"}:
        config["datasets"], experiment["dataset"] = {DATASET: dataset_entry(data, dataset)}, DATASET
    elif dataset or (of_datasets and schema.model_fields["dataset"].is_required()):
        raise Fault("there is no data", "give `data`: a path, a data frame, a mapping of columns or an array")
    faults: list[Fault] = []
    course = course_from(config, files, "", faults)
    raise_all(faults)
    return course, settings.get("layout", "")


@contextmanager
def _all_in_one_message() -> Iterator[None]:
    """A traceback shows only the first of several faults, and then its notes."""
    try:
        yield
    except Fault as fault:
        for other in fault.more:
            fault.add_note(str(other))
        raise
