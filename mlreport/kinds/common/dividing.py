"""How rows are divided for validation: the options, the splits that they give, and what a sheet says of them."""

import math
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, Field

from mlreport.base.chance import seed_for
from mlreport.base.faults import Fault
from mlreport.base.schema import Real
from mlreport.data.sample import Sample
from mlreport.kinds.common.modelling import ModelOptions, Setting
from mlreport.kinds.common.options import Context
from mlreport.kinds.common.solving import QUOTABLE_CELLS
from mlreport.models import specs, splits
from mlreport.models.limits import MOST_CELLS
from mlreport.models.splits import Split

MOST_LISTED_ROWS, MOST_LISTED_FEATURES = 16, 6


def _share_or_count(size: float) -> float:
    if size > 1 and size % 1:
        raise ValueError("should be a share below 1, or a whole number of rows")
    return size


Size = Annotated[Real, Field(ge=0, le=1e9), AfterValidator(_share_or_count)]
PositiveSize = Annotated[Real, Field(gt=0, le=1e9), AfterValidator(_share_or_count)]
Repeats = Annotated[int, Field(ge=1, le=1000)]


class FoldOptions(ModelOptions):
    folds: Annotated[int, Field(ge=2)] | Literal["loo"] = 5
    """The number of folds, or `loo` to leave out one row at a time. Validation rows in a `split` column replace it."""
    repeats: Repeats = 1
    """How many times to divide the rows afresh. Errors are averaged over them all."""


class CurveOptions(FoldOptions):
    validation_size: PositiveSize | None = None
    """One validation set, which replaces `folds`: a share of all the rows, or a number of rows."""


def divide(options: FoldOptions, sample: Sample, seed: int, rows: np.ndarray | None = None) -> tuple[list[Split], Any]:
    """The splits of `rows` (by default all but test rows), and the `scheme` that `kinds/common/validation.md` words."""
    if rows is None:
        rows = sample.split["train"] if sample.split else np.arange(len(sample.y))
    size = options.validation_size if isinstance(options, CurveOptions) else None
    if sample.split and "validation" in sample.split:
        method, found = "column", splits.folds(sample, options.folds, seed)
    elif size:
        count = int(size) if size >= 1 else math.ceil(round(size * len(sample.y), 9))
        method, found = "single", random_sets(sample, rows, count, options.repeats, seed, "validation_size")
    else:
        check_repeats(options.repeats, len(rows) * (1 if options.folds == "loo" else min(options.folds, len(rows))))
        method = "loo" if options.folds in ("loo", len(rows)) else "folds"
        found = splits.folds(sample, options.folds, seed, rows, options.repeats)
    if options.repeats > 1 and method in ("column", "loo"):
        why = "the `split` column" if method == "column" else "leave-one-out"
        raise Fault(f"{why} divides the rows in only one way", "remove `repeats`", key=("repeats",))
    train, held = ([len(split[side]) for split in found] for side in (0, 1))
    return found, {
        "method": method,
        "rows": train[0] + held[0],
        "folds": len(found) // options.repeats,
        "repeats": options.repeats,
        "train": [min(train), max(train)],
        "held": [min(held), max(held)],
    }


def random_sets(sample: Sample, rows: np.ndarray, count: int, repeats: int, seed: int, option: str) -> list[Split]:
    """`repeats` ways to hold `count` of `rows` out, keeping the classes' shares. `option` is blamed for too many."""
    if len(rows) - count < max(len(sample.classes), 1):
        cause = f"holding out {count:,} of {len(rows):,} rows leaves too few to train on"
        raise Fault(cause, "hold out fewer, or use more rows", key=(option,))
    check_repeats(repeats, len(rows))
    part = replace(sample, y=sample.y[rows], split=None)
    drawn = [splits.holdout(part, count, seed_for(seed, option, turn)) for turn in range(repeats)]
    return [Split(rows[train], rows[held]) for train, held in drawn]


def check_repeats(repeats: int, rows: int) -> None:
    if repeats > 1 and repeats * rows > MOST_CELLS // 2:
        cause = f"dividing the rows {repeats:,} times would handle {repeats * rows:,} rows, past {MOST_CELLS // 2:,}"
        raise Fault(cause, "divide them fewer times", key=("repeats",))


def listing(setting: Setting, context: Context, held: list[np.ndarray]) -> dict[str, Any]:
    """For a table short enough to print: each row's number and the set, counted from 1, that holds it out."""
    sample, table, model = setting.sample, context.dataset.table, setting.model
    short = len(sample.y) <= MOST_LISTED_ROWS and len(set(sample.sources)) <= MOST_LISTED_FEATURES
    if not short or sample.generator or sample.split or table.rows * len(table.columns) > QUOTABLE_CELLS:
        return {"listing": [], "by_hand": False}
    place = {row: number for number, rows in enumerate(held, 1) for row in rows.tolist()}
    line = isinstance(model, specs.Linear) and model.degree <= 1 and not model.penalty
    return {
        "listing": [{"row": number, "part": place.get(row)} for row, number in enumerate(sample.rows)],
        "by_hand": line and len(sample.names) == 1 and not sample.imputed,
    }
