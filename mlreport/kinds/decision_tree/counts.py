"""A table of counts, in which each row stands for several examples."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlreport.base.faults import under
from mlreport.by_hand.coded import coded_labels
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.serial_numbers import refuse_serial_numbers
from mlreport.data.rows import Rows
from mlreport.kinds import Context, Fault

MAX_COUNT = 10**6


def read_counts(context: Context, names: list[str], classes: int, **limits: Any) -> tuple[Rows, np.ndarray, Any]:
    """The rows without the columns `names`, each row's count in each class, and the counts as they were typed."""
    dataset, by_class = context.dataset, len(names) > 1
    with under("counts"):
        columns = [dataset.column(name) for name in names]
    others = [name for name in dataset.table.names if name not in names]
    if len(set(names)) < len(names) or len(names) > classes or len(others) < 2 - by_class:
        hint = (
            f"name one column of counts beside the features and the target, or one for each of up to {classes} classes"
        )
        raise Fault("these columns do not make a table of counts", hint, key=("counts",))
    target = names[-1] if by_class else dataset.spec.target or others[-1]
    features = [name for name in dataset.spec.features or dataset.features if name not in (*names, target)]
    for column in columns:
        for row, text in enumerate(column.text):
            if not (column.type == "number" and 0 <= column.values[row] <= MAX_COUNT and column.values[row] % 1 == 0):
                cause = f"`{text[:40]}` in column `{column.name}` is not a count"
                raise dataset.table.source.fault(row, cause, f"write a whole number from 0 to {MAX_COUNT:,}")

    roles = {"target": target, "features": features + [name for name in names if name != target]}
    rows = hand_rows(replace(context, datasets={dataset.name: context.datasets[dataset.name] | roles}), **limits)
    width = len(features)
    cells = [row[width:] + ([rows.y[n]] if by_class and rows.y else []) for n, row in enumerate(rows.x)]
    typed = np.array(cells).astype(int)
    if not typed.any():
        raise Fault("every count is 0", "give the number of examples that each row stands for", key=("counts",))
    rows = replace(rows, features=features, numeric=rows.numeric[:width], x=[row[:width] for row in rows.x], y=None)
    refuse_serial_numbers(dataset, rows)
    if by_class:
        return replace(rows, target="class", classes=names, labels=[]), typed, typed
    return rows, np.eye(len(rows.classes), dtype=int)[coded_labels(rows, classes)] * typed, typed
