"""How rows are divided for validation: the options, the splits that they give, and what a sheet says of them."""

import math
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, Field

from mlreport.base.faults import Fault
from mlreport.base.schema import Real
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.evaluation.measures import Name
from mlreport.evaluation.modelling import ModelOptions, Setting
from mlreport.experiments.options import Context
from mlreport.experiments.solving import QUOTABLE_CELLS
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
    """The number of folds, or `loo` for leave-one-out. Validation examples in a `split` column replace it."""
    repeats: Repeats = 1
    """How many times to divide the examples afresh. Errors are averaged over them all."""


class CurveOptions(FoldOptions):
    validation_size: PositiveSize | None = None
    """One validation set in place of `folds`: a share of all the examples, or a number of examples."""
    metric: Name | None = None
    """What to score by in place of the error, such as `f1`, `macro.recall`, `auc`, `mae` or `r2`."""
    beta: Annotated[Real, Field(gt=0, le=1000)] = 1
    """For the metric `f_beta`: how many times as much recall counts as precision."""


def divide(
    options: FoldOptions, sample: Sample, context: Context, rows: np.ndarray | None = None
) -> tuple[list[Split], dict[str, Any]]:
    """The splits of `rows` (by default all but test rows), and the `scheme` that `kinds/common/validation.md` words."""
    if rows is None:
        rows = sample.split["train"] if sample.split else np.arange(len(sample.y))
    if {"folds", "validation_size"} <= context.written:
        raise Fault("`validation_size` gives one validation set in place of `folds`", "keep one", key=("folds",))
    size = options.validation_size if isinstance(options, CurveOptions) and "folds" not in context.written else None
    fixed = bool(sample.split and "validation" in sample.split)
    method = "column" if fixed else "single" if size else "loo" if options.folds in ("loo", len(rows)) else "folds"
    by_group = sample.group_column and sample.times is None
    if method == "folds" and by_group and options.folds == splits.most_folds(sample, rows):
        method = "each_group"
    repeats = repeats_for(options.repeats, context, method, sample)
    if size and not fixed:
        count = int(size) if size >= 1 else math.ceil(round(size * len(sample.y), 9))
        found = random_sets(sample, rows, count, repeats, context.seed, "validation_size")
    else:
        found = splits.folds(sample, options.folds, context.seed, rows, repeats)
    train, held = ([len(split[side]) for split in found] for side in (0, 1))
    return found, {
        "method": method,
        "division": splits.division(sample, found),
        "rows": train[-1] + held[-1],
        "validated": sum(held[: len(found) // repeats]),
        "folds": len(found) // repeats,
        "repeats": repeats,
        "train": [min(train), max(train)],
        "held": [min(held), max(held)],
    }


def repeats_for(repeats: int, context: Context, method: str, sample: Sample) -> int:
    """Where the rows can be divided in only one way, a course-wide `repeats` gives way and any other is refused."""
    fixed = {"column": "the `split` column", "loo": "leave-one-out", "each_group": "a fold for each group"}.get(method)
    fixed = fixed or ("the `time` column" if sample.times is not None else None)
    if fixed and repeats > 1 and "repeats" in context.written:
        raise Fault(f"{fixed} divides the rows in only one way", "remove `repeats`", key=("repeats",))
    return 1 if fixed else repeats


def random_sets(sample: Sample, rows: np.ndarray, count: int, repeats: int, seed: int, option: str) -> list[Split]:
    """`repeats` ways to hold `count` of `rows` out, keeping the classes' shares. `option` is blamed for too many."""
    if len(rows) - count < max(len(sample.classes), 1):
        cause = f"holding out {count:,} of {len(rows):,} rows leaves too few to train on"
        raise Fault(cause, "hold out fewer, or use more rows", key=(option,))
    check_repeats(repeats, len(rows), "repeats" if option == "validation_size" else option)
    part = sample.take(rows)
    drawn = [splits.holdout(part, count, seed_for(seed, option, turn)) for turn in range(repeats)]
    return [Split(rows[train], rows[held]) for train, held in drawn]


def check_repeats(repeats: int, rows: int, option: str = "repeats") -> None:
    if repeats > 1 and repeats * rows > MOST_CELLS // 2:
        cause = f"dividing the rows {repeats:,} times would handle {repeats * rows:,} rows, past {MOST_CELLS // 2:,}"
        raise Fault(cause, f"lower `{option}`", key=(option,))


def listing(setting: Setting, context: Context, parts: list[Split]) -> dict[str, Any]:
    """For a table short enough to print: each row in use, and the split, counted from 1, that holds it out."""
    sample, table, model = setting.sample, context.dataset.table, setting.model
    short = len(sample.y) <= MOST_LISTED_ROWS and len(set(sample.sources)) <= MOST_LISTED_FEATURES
    if not short or sample.generator or table.rows * len(table.columns) > QUOTABLE_CELLS:
        return {"listing": [], "by_hand": False}
    place = {row: number for number, split in enumerate(parts, 1) for row in split.validation.tolist()}
    line = isinstance(model, specs.Linear) and model.degree <= 1 and not model.penalty
    return {
        "listing": [{"row": sample.rows[row], "part": place.get(row)} for row in np.union1d(*parts[-1]).tolist()],
        "by_hand": line and len(sample.names) == 1 and not sample.imputed,
    }
