"""k-fold or leave-one-out cross-validation of one model: the folds, each one's error, their mean and their spread.

Rows are dealt into folds at random, and classes keep their shares, unless the dataset has a `group` or `time` column.
Each fit learns its scaling from its own training rows.
A `split` column with validation rows replaces the folds; its test rows are never used. A table of up to 16 rows
is printed, and as many held-out predictions are written out.

Questions: `folds`, `errors`, `reading`, and with `repeats`, `repeats`.

Result: `train` and `validation` (means over all the folds), `folds` (the `rows` held out, `train` and `validation` of
each fold of the first repeat), their `spread` (standard deviation), `standard_error` (from the losses of the rows),
`baseline` (the error of the training rows' mean or commonest class), `noise` (for generated data, the least error that
any model can average), `converged`, and `repeats`: each repeat's mean in `errors`, with their `mean`, `spread`,
`lowest` and `highest`.
"""

from itertools import accumulate
from typing import Any

from mlreport.evaluation import estimates
from mlreport.evaluation.curves import histogram
from mlreport.evaluation.dividing import FoldOptions, divide, listing
from mlreport.evaluation.modelling import set_up
from mlreport.evaluation.reading import yardstick
from mlreport.kinds import Context


class Options(FoldOptions):
    pass


def solve(options: Options, context: Context) -> dict[str, Any]:
    setting, seed = set_up(options, context), context.seed
    splits, scheme = divide(options, setting.sample, context)
    [found], predictions = estimates.measure(setting, [setting.model], splits, seed)
    count, by_repeat = scheme["folds"], found.helds.reshape(scheme["repeats"], -1)
    first, sizes = splits[:count], [len(split.validation) for split in splits[:count]]
    against, repeats = yardstick(setting, splits, seed), estimates.variation(by_repeat.mean(axis=1))
    forward = scheme["division"] == "time"
    written = [
        {
            "equation": estimates.equation(setting, split.train, seed),
            "rows": estimates.scored_rows(setting, split.validation, own[0]),
        }
        for split, own in zip(first, predictions, strict=False)
        if sum(sizes) <= estimates.MOST_WRITTEN
    ]
    return {
        "train": found.train,
        "validation": found.held,
        "folds": [{"rows": sizes[i], "train": found.trains[i], "validation": found.helds[i]} for i in range(count)],
        "spread": estimates.spread(by_repeat[0]) if count > 1 else None,
        "standard_error": found.standard_error,
        "baseline": against.baseline.held,
        "noise": against.noise,
        "converged": not found.unconverged,
        "repeats": repeats,
        "given": setting.given
        | {"scheme": scheme, "fits": len(splits), "uses": count if forward else count - 1}
        | listing(setting, context, first),
        "working": {
            "starts": [len(split.train) for split in first] if forward else [0, *accumulate(sizes[:-1])],
            "total": by_repeat[0].sum(),
            "mean": by_repeat[0].mean(),
            "written": written,
            "unconverged": found.unconverged,
            "reading": against.read(found),
            "histogram": repeats and histogram(repeats["errors"]),
        },
    }
