"""k-fold or leave-one-out cross-validation of one model: the folds, each one's error, their mean and their spread.

Examples are dealt into folds at random, and stratified by class, unless the dataset has a `group` or `time` column.
Each fit learns its scaling from its own training examples. A `split` column with validation examples replaces the
folds; its test examples are never used. A table of up to 16 examples is printed, and as many held-out predictions are
written out.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from mlreport.data.sample import Sample
from mlreport.evaluation import estimates, residuals
from mlreport.evaluation.curves import histogram
from mlreport.evaluation.dividing import FoldOptions, divide, listing
from mlreport.evaluation.modelling import set_up
from mlreport.evaluation.reading import yardstick
from mlreport.figures import marks
from mlreport.kinds import Context
from mlreport.models.splits import Split
from mlreport.working import Term, known, named

MOST_DRAWN, MOST_SUMMED = 10, 5  # folds


class Options(FoldOptions):
    pass


@dataclass(kw_only=True)
class Fold:
    rows: int
    """How many examples it holds out."""
    train: float
    """Its training error."""
    validation: float
    """Its validation error."""


@dataclass(kw_only=True)
class Result(residuals.Amounts):
    train: float
    """The mean training error over all the folds."""
    validation: float
    """The mean validation error."""
    folds: list[Fold]
    """The folds of the first repeat."""
    spread: float | None
    """The standard deviation of their validation errors."""
    standard_error: float | None
    """Of the validation error, from the examples' losses."""
    baseline: float
    """The held-out error of predicting the training set's mean, or the majority class."""
    noise: float | None
    """For generated data, the irreducible error, an expectation. On one sample, even `baseline` can be lower."""
    converged: bool
    """Whether every fit converged."""
    repeats: estimates.Variation | None
    """With `repeats`, how the validation error varies between them."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    setting, seed = set_up(options, context), context.seed
    splits, scheme = divide(options, setting.sample, context)
    [found], predictions = estimates.measure(setting, [setting.model], splits, seed)
    count, by_repeat = scheme["folds"], found.helds.reshape(scheme["repeats"], -1)
    first, sizes = splits[:count], [len(split.validation) for split in splits[:count]]
    against, repeats = yardstick(setting, splits, seed), estimates.variation(by_repeat.mean(axis=1))
    written, equations = [], []
    if sum(sizes) <= estimates.MOST_WRITTEN:
        equations = [estimates.equation(setting, split.train, seed) for split in first]
        for fold, (split, own, equation) in enumerate(zip(first, predictions, equations, strict=False), 1):
            rows = estimates.scored_rows(setting, split.validation, own[0])
            written += [row | {"fold": fold, "equation": equation if row is rows[0] else None} for row in rows]
    forward = scheme["division"] == "time"
    starts = [len(split.train) for split in first] if forward else [0, *accumulate(sizes[:-1])]
    uses = _uses_of_earliest(setting.sample, first) if forward else count - 1
    drawn = [
        {"start": start, "size": size, "length": start if forward else scheme["rows"]}
        for start, size in zip(starts[:MOST_DRAWN], sizes, strict=False)
    ]
    amounts, scatter = residuals.summarise(setting.sample, splits, predictions)
    return Result(
        **amounts,
        train=found.train,
        validation=found.held,
        folds=[Fold(rows=sizes[i], train=found.trains[i], validation=found.helds[i]) for i in range(count)],
        spread=estimates.spread(by_repeat[0]) if count > 1 else None,
        standard_error=found.standard_error,
        baseline=against.baseline.held,
        noise=against.noise,
        converged=not found.unconverged,
        repeats=repeats,
        given=setting.given | {"scheme": scheme, "fits": len(splits), "uses": uses} | listing(setting, context, first),
        working={
            "residuals": scatter,
            "drawn_folds": drawn,
            "mean": _mean(options.symbols.validation_error, by_repeat[0].tolist()),
            "lowest": by_repeat[0].min(),
            "highest": by_repeat[0].max(),
            "predictions": written,
            "has_equations": all(equations),
            "unconverged": found.unconverged,
            "reading": against.read(found),
            "histogram": repeats and histogram(repeats.errors),
        },
    )


def _uses_of_earliest(sample: Sample, splits: list[Split]) -> int:
    """How many of the fits train on the earliest example. With groups too, that need not be all."""
    assert sample.times is not None
    trained = np.unique(np.concatenate([split.train for split in splits]))
    earliest = trained[sample.times[trained].argmin()]
    return sum(earliest in split.train for split in splits)


def _mean(symbol: str, errors: list[float]) -> Term:
    terms = [known("", error) for error in (errors if len(errors) <= MOST_SUMMED else [sum(errors)])]
    return named(symbol, sum(terms[1:], terms[0]) / len(errors))


def folds(drawn: list[dict[str, int]], examples: int, words: dict[str, str]) -> marks.Mark:
    """A bar for each fit, with the fold that it holds out."""
    at = list(range(1, len(drawn) + 1))
    starts, sizes, lengths = ([fold[key] for fold in drawn] for key in ("start", "size", "length"))
    return marks.panel(
        marks.bars(at, lengths, words["train"], 0, across=True),
        marks.bars(at, sizes, words["held"], 1, base=starts, across=True),
        x=words["across"],
        y=words["up"],
        xscale="whole",
        xlim=[0, examples],
        ylim=[len(at) + 0.6, 0.4],
        yticks={fit: str(fit) for fit in at},
        height=30 + 13 * len(at),
    )


FIGURES = (folds, residuals.residual_plots)
