"""A dataset: its table, the part that each column plays, and its rows as arrays or as exact numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from mlreport.base.faults import Fault, Key, suggest, under
from mlreport.base.files import MB, Files, relative
from mlreport.base.seeds import seed_for
from mlreport.data import dependence, suitability
from mlreport.data.columns import make_table, text_among_numbers
from mlreport.data.generators import Generator
from mlreport.data.labels import canonical, case_clash, choose_positive, class_order
from mlreport.data.memory import memory_cells
from mlreport.data.numerals import as_fraction
from mlreport.data.reading import read_table, typed_table
from mlreport.data.recipes import draw_table, make_generator
from mlreport.data.roles import assign_roles, split_parts
from mlreport.data.rows import Rows
from mlreport.data.sample import Sample
from mlreport.data.spec import MAX_CELLS, DatasetSpec, read_spec
from mlreport.data.table import Column, Table
from mlreport.data.task import Task

MAX_BYTES = 100 * MB
MAX_EXACT_CELLS = 500_000


def load(name: str, raw: object, files: Files, seed: int, data: object = None) -> "Dataset":
    """Make the dataset that the config's entry `raw` describes.

    `data`, a mapping of columns or a data frame, takes the place of the entry's `rows`, `file` or `generate`.
    """
    spec = read_spec(raw, in_memory=data is not None)
    generator = make_generator(spec) if spec.generate else None
    if generator:
        table = draw_table(generator, spec.n, seed_for(seed, "dataset", name, spec.seed))
    elif data is not None:
        table = make_table(memory_cells(data), spec)
    elif spec.file:
        with under("file"):
            content = files.read(spec.file, MAX_BYTES, anywhere=True)
        table = read_table(content, relative(spec.file), spec)
    else:
        table = typed_table(spec)
    target, features = assign_roles(table, spec)
    parts = split_parts(table, spec)
    times = dependence.time_ranks(table.columns[table.names.index(spec.time)], table.source) if spec.time else None
    table = replace(table, source=replace(table.source, key=("/", "datasets", name, "rows")))
    return Dataset(name, spec, table, target, features, generator, parts, times)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    spec: DatasetSpec
    table: Table
    target: str
    features: list[str]
    generator: Generator | None = None
    """What drew the table, with all its features."""
    parts: np.ndarray | None = None
    """For each row, "train", "validation" or "test", if there is a `split`."""
    times: np.ndarray | None = None
    """Each row's rank in time, if there is a `time` column."""

    def column(self, name: str) -> Column:
        if name not in self._columns:
            raise Fault(f"the dataset `{self.name}` has no column `{name}`", suggest(name, self._columns))
        return self._columns[name]

    @cached_property
    def unused(self) -> list[str]:
        """The columns that `features` leaves out and that could join it without the loss of a row."""
        rows = self._modelled_rows(self.features)
        _, usual = assign_roles(self.table, self.spec.model_copy(update={"features": None}))
        return [
            column.name
            for column in map(self.column, usual)
            if column.name not in self.features
            and column.gaps[rows].mean() <= (1 / 3 if self.spec.missing == "impute" else 0)
            and len(column.levels) <= suitability.MAX_CLASSES
            and not suitability.identifies_rows(column, self.table)
            and not self._likely_mistake(column)
        ]

    def sample(self, task: Task | None = None, features: Sequence[str] | None = None) -> Sample:
        """The rows as arrays, for `task` or else for the task that the target implies."""
        columns = self._feature_columns(self.features if features is None else features, self.target, features is None)
        chosen, target = [column.name for column in columns], self.column(self.target)
        rows = self._modelled_rows(chosen)
        if self.generator and (task, self.generator.task) == ("classification", "regression"):
            cause = f"the dataset `{self.name}` has a continuous target, not classes"
            raise Fault(cause, "use a model for regression, such as `linear`, or generate `blobs` or `moons`")
        generator = self.generator if self.generator and task in (None, self.generator.task) else None
        task = generator.task if generator else suitability.decide_task(target, rows, task)
        y, classes, positive = target.values[rows], list[str](), None
        if task == "classification":
            labels = self._labels(rows)
            classes = list(generator.classes) if generator else class_order(labels)
            index = {label: place for place, label in enumerate(classes)}
            y = np.array([index[label] for label in labels])
            positive = index.get(self._positive(classes if generator else labels) or "")
        X, names, sources = self._encoded(columns, rows)
        return Sample(
            X=X,
            y=y,
            names=names,
            sources=sources,
            target=self.target,
            classes=tuple(classes),
            positive=positive,
            split=self._split(rows),
            rows=rows + 1,
            dropped=self.table.rows - len(rows),
            imputed=sum(int(column.gaps[rows].sum()) for column in columns),
            generator=generator.select(chosen) if generator else None,
            groups=(groups := self._groups(rows)),
            group_column=self.spec.group,
            times=None if self.times is None else self.times[rows],
            copied=groups is not None and not self.spec.group and not dependence.duplicates_by_chance(self.table),
        )

    def by_hand(self, target: bool = True) -> Rows:
        """The complete rows, exactly as typed; under a `split`, the training rows alone.

        With `target=False` there is a target only if the dataset's entry names one or a generator draws classes.
        """
        labelled = target or self.spec.target is not None or bool(self.generator and self.generator.classes)
        name, features = assign_roles(self.table, self.spec, labelled)
        columns = self._feature_columns(features, name, True)
        rows = self._complete_rows(features, [*features, name] if name else features)
        dropped = self.table.rows - len(rows)
        if split := self._split(rows):
            rows = rows[split["train"]]
        if len(rows) * len(columns) > MAX_EXACT_CELLS:
            cause = f"`{self.name}` has {len(rows) * len(columns):,} cells; a worked problem takes {MAX_EXACT_CELLS:,}"
            raise Fault(cause, "use fewer rows or `features`")
        cells = [self._exact(c, rows) if c.type == "number" else [c.text[row] for row in rows] for c in columns]
        x: list[list[Fraction | str]] = [list(row) for row in zip(*cells, strict=True)]
        labels = self._labels(rows) if name else []
        y = self._exact(self.column(name), rows) if name and self.column(name).type == "number" else None
        numeric = [column.type == "number" for column in columns]
        positive = self._positive(labels) if name else None
        return Rows(features, numeric, x, name, labels, y, class_order(labels), positive, dropped)

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.table.columns}

    def _key(self, *key: str) -> Key:
        return ("/", "datasets", self.name, *key)

    def _feature_columns(self, features: Sequence[str], target: str, by_default: bool) -> list[Column]:
        """The features' columns, once it is clear that a model can learn from them."""
        columns = [self.column(name) for name in features]
        if not columns:
            cause = f"the dataset `{self.name}` has no column to predict `{target}` from"
            raise Fault(cause, "add a column; if a file's columns ran together, set `separator`", key=self._key())
        if target in features:
            cause = f"`{target}` is a feature, and also the target because it is the last column"
            raise Fault(cause, "set `target`, or remove it from `features`", key=self._key("features"))
        for column in [*columns, *([self.column(target)] if target else [])]:
            if column.name not in self.spec.categories and (fault := self._likely_mistake(column)):
                raise fault
        if by_default and self.spec.features is None:
            suspects = [column.name for column in columns if suitability.identifies_rows(column, self.table)]
            if suspects:
                others = [name for name in features if name not in suspects] or suspects
                cause = (
                    f"column `{suspects[0]}` looks like names or serial numbers, which a model should not learn from"
                )
                listed = ", ".join(others[:20]) + ", …" * (len(others) > 20)
                raise Fault(cause, f"say which columns to use, as in `features: [{listed}]`", key=self._key())
        return columns

    def _likely_mistake(self, column: Column) -> Fault | None:
        """The fault in a category that looks mistyped: a word among numbers, or a clash of letter case."""
        if (row := suitability.stray_word(column)) is not None:
            return text_among_numbers(column.name, column.text[row], row, self.table.source)
        if column.name != self.target and case_clash(column.levels) and (clash := case_clash(column.text)):
            hint = f"spell each in one way; if they are different things, list `{column.name}` under `categories`"
            return self.table.source.fault(clash[0], clash[1], hint)
        return None

    def _groups(self, rows: np.ndarray) -> np.ndarray | None:
        """The groups of the `group` column, or else the sets of duplicate rows.

        Duplicates share a time, so a division by time keeps them together anyway. Generated rows are independent.
        """
        if self.spec.group:
            return dependence.group_numbers(self.column(self.spec.group))[rows]
        if self.spec.time or self.generator:
            return None
        numbers = dependence.duplicate_numbers(self.table)[rows]
        return numbers if np.bincount(numbers).max() > 1 else None

    def _modelled_rows(self, features: Sequence[str]) -> np.ndarray:
        """The indices of the rows that a model of these features can use."""
        required = [name for name in (self.target, self.spec.group, self.spec.time) if name]
        return self._complete_rows(features, required if self.spec.missing == "impute" else [*features, *required])

    def _complete_rows(self, features: Sequence[str], required: Sequence[str]) -> np.ndarray:
        """The indices of the rows that have a value in every `required` column."""
        if empty := [name for name in features if self.column(name).gaps.all()]:
            raise Fault(f"column `{empty[0]}` is empty", "list the other columns under `features`", key=self._key())
        needed = [self.column(name) for name in required]
        lost = np.logical_or.reduce([column.gaps for column in needed])
        if 3 * lost.sum() >= self.table.rows:
            worst = max(needed, key=lambda column: column.missing)
            cause = (
                f"missing values would drop {lost.sum():,} of the {self.table.rows:,} rows of `{self.name}`; "
                f"column `{worst.name}` has {worst.missing:,}"
            )
            role = {self.target: "target", self.spec.group: "group", self.spec.time: "time"}.get(worst.name)
            hint = f"set another `{role}`" if role else "leave it out of `features`"
            if not role and self.spec.missing == "drop":
                hint += ", or set `missing: impute`"
            if mark := worst.text[int(worst.gaps.argmax())]:
                hint += f"; if `{mark}` is a real value, list the marks of a missing value under `gaps`"
            raise Fault(cause, hint, key=self._key())
        return np.flatnonzero(~lost)

    def _split(self, rows: np.ndarray) -> dict[str, np.ndarray] | None:
        if self.parts is None:
            return None
        split = {part: np.flatnonzero(self.parts[rows] == part) for part in ("train", "validation", "test")}
        if not len(split["train"]):
            cause = f"column `{self.spec.split}` leaves no complete row to train on"
            raise Fault(cause, "mark some rows `train`", key=self._key("split"))
        return {part: indices for part, indices in split.items() if len(indices)}

    def _encoded(self, columns: list[Column], rows: np.ndarray) -> tuple[np.ndarray, tuple[str, ...], tuple[str, ...]]:
        """X, with a column of 0 and 1 for each level of a category; and the name and source of each column."""
        levels = [np.unique(c.values[rows][~c.gaps[rows]]).astype(int) if c.levels else None for c in columns]
        width = sum(1 if used is None else len(used) for used in levels)
        if width * len(rows) > 2 * MAX_CELLS:
            widest = max(columns, key=lambda column: len(column.levels))
            cause = f"one-hot encoding would give {width:,} columns of {len(rows):,} rows, past {2 * MAX_CELLS:,} cells"
            raise Fault(cause, f"leave `{widest.name}` out of `features`", key=self._key())
        X, names, sources = np.empty((len(rows), width)), list[str](), list[str]()
        for column, used in zip(columns, levels, strict=True):
            values = column.values[rows, None] + 0.0  # −0 becomes 0
            block = values if used is None else np.where(np.isnan(values), np.nan, values == used)
            X[:, len(names) : len(names) + block.shape[1]] = block
            names += [column.name] if used is None else [f"{column.name} = {column.levels[i]}" for i in used]
            sources += [column.name] * block.shape[1]
        return X, tuple(names), tuple(sources)

    def _labels(self, rows: np.ndarray) -> list[str]:
        column = self.column(self.target)
        labels = [f"{column.values[row]:.15g}" if column.decimal == "," else column.text[row] for row in rows]
        if clash := case_clash(labels):
            raise self.table.source.fault(int(rows[clash[0]]), *clash[1:])
        return canonical(labels)

    def _positive(self, labels: list[str]) -> str | None:
        with under(*self._key("positive")):
            return choose_positive(labels, self.spec.positive)

    def _exact(self, column: Column, rows: np.ndarray) -> list[Fraction]:
        known: dict[str, Fraction] = {}
        for row in rows.tolist():
            if (cell := column.text[row]) not in known:
                try:
                    known[cell] = as_fraction(cell, column.decimal)
                except ValueError:
                    cause = f"`{cell[:40]}` in column `{column.name}` has too many digits to work with exactly"
                    raise self.table.source.fault(row, cause, "round it") from None
        return [known[column.text[row]] for row in rows]
