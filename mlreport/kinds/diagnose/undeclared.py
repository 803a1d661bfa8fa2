"""Whether groups or an order that the dataset does not declare would change the error or the advice."""

from contextlib import suppress
from typing import Any

from mlreport.base.faults import Fault
from mlreport.data.dataset import Dataset
from mlreport.evaluation.findings import dependence
from mlreport.kinds.diagnose.remedies import FOREST_ROWS, Tried
from mlreport.kinds.diagnose.study import Study

KEPT_GAIN = 1 / 3
"""A remedy is withdrawn if its own error is clearly higher on the stricter folds, and less of its gain is left."""


def check(study: Study, dataset: Dataset, helpful: list[Tried]) -> tuple[dict[str, Any], list[str]]:
    """The finding, if there is one, and the names of the remedies that help only on random folds."""
    score = study.score
    for suspect in dependence.suspects(dataset, study.trial.sample):
        with suppress(Fault):
            trial = dependence.stricter(study.trial, suspect, study.given["folds"])
            [strict], withdrawn = trial.scores([study.model]), []
            for one in helpful:
                if one.model:
                    [own] = study.scores(trial.cut(FOREST_ROWS) if one.name == "another_model" else trial, [one.model])
                    gain, promised = strict.validation - own.validation, score.validation - one.score.validation
                    if gain < KEPT_GAIN * promised and own.validation > dependence.FLATTERED * one.score.validation:
                        withdrawn.append(one.name)
            if withdrawn or dependence.flattered(score, strict):
                return dependence.finding(suspect, score, strict, study.unit, len(withdrawn)), withdrawn
    return {}, []
