"""A dataset card: the first examples, each column's type, missing values and summary, and what bears on the target.

It covers the whole table, including columns that no model uses or could use. Each summary uses every value that is not
missing. Standard deviations divide by n − 1. The target counts as classes if it is text or has at most two values, or
if `task` says so. Tables show up to 30 columns, and the plots the target and up to five features.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlreport.data.dataset import Dataset
from mlreport.data.labels import case_clash, meaning
from mlreport.data.suitability import MAX_CLASSES, identifies_rows, stray_word
from mlreport.data.table import Column
from mlreport.evaluation.curves import histogram
from mlreport.evaluation.estimates import spread
from mlreport.evaluation.findings.survey import survey
from mlreport.evaluation.fits import MOST_CLASSES, axis_name, some_rows
from mlreport.evaluation.modelling import source_facts
from mlreport.evaluation.notation import Symbols
from mlreport.figures import marks
from mlreport.kinds import Context, DataOptions, Fault
from mlreport.models.specs import Task

MOST_SHOWN_ROWS, FIRST_ROWS, SHOWN_COLUMNS, MOST_PLOTS, MOST_BARS, MOST_LETTERS = 16, 5, 7, 6, 6, 30
MOST_POINTS, UNLIKE_SCALES, MOST_COUNTED = 800, 10, 4


class Options(DataOptions):
    task: Task | None = None
    """Whether to show a target of numbers as amounts or as classes. Default: classes if it has at most two values."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{examples: n}`."""


@dataclass(kw_only=True)
class Summary:
    type: str
    """`number` or `category`."""
    role: str
    """`target`, `feature`, `split` or `unused`."""
    missing: int
    """How many values are missing."""
    distinct: int
    """How many distinct values it has."""
    mean: float | None = None
    """For numbers, the mean."""
    sd: float | None = None
    """The standard deviation."""
    min: float | None = None
    """The minimum."""
    median: float | None = None
    """The median."""
    max: float | None = None
    """The maximum."""
    commonest: str | None = None
    """For categories, the most frequent."""
    counts: dict[str, int] | None = None
    """The counts of up to 100 of them."""


@dataclass(kw_only=True)
class Result:
    findings: dict[str, Any]
    """What was found of `grouped`, `ordered`, `leak`, `no_signal`, `left_out_leak`, `duplicates` and `rare_class`."""
    rows: int
    """The number of examples."""
    complete_rows: int
    """How many have no missing value."""
    target: str
    """The target's name."""
    columns: dict[str, Summary]
    """Each column, by name."""
    relations: dict[str, float | None]
    """Each numeric feature's correlation with the target; for classes, the share of its variance between them."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    dataset = context.dataset
    table, target = dataset.table, _target(dataset, options.task)
    features = [dataset.column(name) for name in dataset.features if name != target.name]
    columns = {column.name: summary(column, _role(dataset, column)) for column in table.columns}
    numeric = [column for column in features if column.type == "number" and not column.gaps.all()]
    relations = {column.name: relation(column, target) for column in numeric}
    ranked = sorted((one for one in numeric if relations[one.name] is not None), key=lambda c: -abs(relations[c.name]))
    names = [column.name for column in features if identifies_rows(column, table)]
    plotted = [c for c in [target, *features] if c.name not in names and not c.gaps.all()][:MOST_PLOTS]
    findings = survey(dataset, "classification" if target.levels else "regression", context.seed)
    return Result(
        findings=findings,
        rows=table.rows,
        complete_rows=int((~np.logical_or.reduce([column.gaps for column in table.columns])).sum()),
        target=target.name,
        columns=columns,
        relations=relations,
        given={
            "source": source_facts(dataset) | {"rows": table.rows},
            "findings": findings,
            "head": _head(dataset),
            "classes": bool(target.levels),
            "numeric": bool(numeric),
        },
        working={
            "identifiers": names,
            "doubtful": [c.name for c in [target, *features] if c.type == "category" and _doubtful(c)],
            "constant": [name for name, own in columns.items() if own.distinct == 1],
            "incomplete": [name for name, own in columns.items() if own.missing],
            "numeric": [name for name, own in columns.items() if own.mean is not None],
            "categorical": [_most_frequent(name, own.counts) for name, own in columns.items() if own.counts],
            "scales": _scales({column.name: columns[column.name].sd for column in numeric}),
            "plots": [_plot(column) for column in plotted],
            "balance": _balance(target),
            "ranked": [column.name for column in ranked],
            "scatter": _scatter(ranked, target) if ranked else None,
        },
    )


def summary(column: Column, role: str) -> Summary:
    values = column.values[~column.gaps]
    found = Summary(type=column.type, role=role, missing=column.missing, distinct=len(np.unique(values)))
    if not len(values):
        return found
    if column.type == "category":
        counts = _counts(column)
        return replace(found, commonest=next(iter(counts)), counts=counts)
    deviation = spread(values) if len(values) > 1 else None
    return replace(
        found, mean=values.mean(), sd=deviation, min=values.min(), median=np.median(values), max=values.max()
    )


def _most_frequent(name: str, counts: dict[str, int]) -> dict[str, Any]:
    shown = [(_short(value), count) for value, count in list(counts.items())[:MOST_COUNTED]]
    return {"name": name, "counts": shown, "cut": len(counts) > MOST_COUNTED}


def relation(column: Column, target: Column) -> Any:
    """Pearson's correlation; or for classes, the share of the column's variance that lies between their means."""
    rows = ~(column.gaps | target.gaps)
    x, y = column.values[rows], target.values[rows]
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return None
    x = _centred(x)
    if target.levels:
        sums, counts = np.bincount(y.astype(int), x), np.bincount(y.astype(int))
        return round(float((sums**2 / np.maximum(counts, 1)).sum()), 12)
    return round(float(x @ _centred(y)), 12)


def _centred(values: np.ndarray) -> np.ndarray:
    """With a mean of 0 and a length of 1."""
    scaled = (values - values.mean()) / np.ptp(values)
    return scaled / np.linalg.norm(scaled)


def _target(dataset: Dataset, task: Task | None) -> Column:
    """The target, with `levels` if it counts as classes."""
    column = dataset.column(dataset.target)
    if column.type == "category":
        if task == "regression":
            raise Fault(f"the target `{column.name}` holds text, not amounts", "remove `task`", key=("task",))
        return column
    values = np.unique(column.values[~column.gaps])
    task = task or (dataset.generator.task if dataset.generator else None)
    if task == "regression" or (task is None and len(values) > 2):
        return column
    if len(values) > MAX_CLASSES:
        cause = f"the target `{column.name}` has {len(values):,} different values, too many to be classes"
        raise Fault(cause, "remove `task`", key=("task",))
    places = np.where(column.gaps, np.nan, np.searchsorted(values, column.values))
    return replace(column, values=places, levels=tuple(f"{value:.15g}" for value in values))


def _doubtful(column: Column) -> bool:
    return stray_word(column) is not None or bool(case_clash(column.levels))


def _role(dataset: Dataset, column: Column) -> str:
    roles = {
        dataset.target: "target",
        dataset.spec.split: "split",
        dataset.spec.group: "group",
        dataset.spec.time: "time",
    }
    return roles.get(column.name) or ("feature" if column.name in dataset.features else "unused")


def _counts(column: Column) -> dict[str, int]:
    """The commonest values, commonest first."""
    counts = np.bincount(column.values[~column.gaps].astype(int), minlength=len(column.levels))
    return {column.levels[i]: int(counts[i]) for i in np.argsort(-counts, kind="stable")[:MAX_CLASSES] if counts[i]}


def _short(text: str) -> str:
    return text if len(text) <= MOST_LETTERS else text[: MOST_LETTERS - 1] + "…"


def _head(dataset: Dataset) -> dict[str, Any]:
    """The first rows of the first columns and the target. A gap is None."""
    table = dataset.table
    names = [name for name in table.names if name != dataset.target][: SHOWN_COLUMNS - 1]
    columns = [column for column in table.columns if column.name in (*names, dataset.target)]

    def cell(column: Column, row: int) -> Any:
        if np.isnan(value := float(column.values[row])):
            return None
        if column.type == "category":
            return _short(column.levels[int(value)])
        return value if dataset.generator or not 1e-6 < abs(value) < 1e12 else meaning(repr(value))

    rows = range(table.rows if table.rows <= MOST_SHOWN_ROWS else FIRST_ROWS)
    return {"names": [one.name for one in columns], "rows": [[cell(one, row) for one in columns] for row in rows]}


def _scales(deviations: dict[str, Any]) -> list[str]:
    """The features with the least and the greatest spread, if they are far apart."""
    known = {name: size for name, size in deviations.items() if size}
    names = sorted(known, key=known.__getitem__)
    return [names[0], names[-1]] if names and known[names[-1]] > UNLIKE_SCALES * known[names[0]] else []


def _plot(column: Column) -> dict[str, Any]:
    if not column.levels:
        return {"name": column.name, "bins": histogram(column.values[~column.gaps])}
    counts = list(_counts(column).items())
    bars = [(_short(level), count) for level, count in counts[:MOST_BARS]]
    return {"name": column.name, "bins": None, "bars": bars, "cut": len(counts) > MOST_BARS}


def _balance(target: Column) -> dict[str, Any] | None:
    if not target.levels or target.gaps.all():
        return None
    label, count = next(iter(_counts(target).items()))
    known = int((~target.gaps).sum())
    return {"label": _short(label), "count": count, "known": known, "share": count / known}


def _scatter(ranked: list[Column], target: Column) -> dict[str, Any]:
    """The target against the first feature; or for a few classes, the first two features with a group for each."""
    few = 0 < len(target.levels) <= MOST_CLASSES
    x, y = ranked[0], ranked[1] if few and len(ranked) > 1 else target
    complete = np.flatnonzero(~(x.gaps | y.gaps | target.gaps))
    rows = some_rows(complete, MOST_POINTS)
    groups = [rows[target.values[rows] == label] for label in range(len(target.levels))] if few else [rows]
    return {
        "names": [x.name, y.name],
        "groups": [{"x": x.values[own], "y": y.values[own]} for own in groups],
        "labels": [_short(level) for level in target.levels] if few else [],
        "thinned": len(rows) < len(complete),
    }


def distributions(plots: list[dict[str, Any]], count: str) -> list[marks.Mark]:
    """A histogram or a bar chart for each column. `count` names the axis of frequency."""
    panels = []
    for plot in plots:
        name = axis_name(plot["name"])
        if bins := plot["bins"]:
            drawn = marks.bars(bins["at"], bins["counts"], width=bins["width"])
            panels.append(marks.panel(drawn, x=name, y=count, yscale="whole"))
        else:
            labels, counts = zip(*plot["bars"], strict=True)
            drawn = marks.bars(list(range(len(labels))), list(counts), across=True)
            limits, ticks = [len(labels) - 0.4, -0.6], dict(enumerate(labels))
            panels.append(marks.panel(drawn, x=count, y=name, xscale="whole", ylim=limits, yticks=ticks))
    return panels


def scatter(found: dict[str, Any], target: str) -> marks.Mark:
    (across, up), labels = found["names"], found["labels"]
    size = 6.5 if sum(len(group["x"]) for group in found["groups"]) <= 20 else 4
    drawn = [
        marks.points(group["x"], group["y"], "" if up == target else f"{target} = {labels[series]}", series, size=size)
        for series, group in enumerate(found["groups"])
    ]
    strips: dict[str, Any] = (
        {"yticks": dict(enumerate(labels)), "ylim": [-0.5, len(labels) - 0.5]} if up == target and labels else {}
    )
    return marks.panel(drawn, x=axis_name(across), y=axis_name(up), **strips)


FIGURES = (distributions, scatter)
