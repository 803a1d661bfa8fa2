"""The findings for a table alone, with reference models in place of a user's own."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.dataset import Dataset
from mlreport.data.suitability import identifies_rows
from mlreport.data.task import Task
from mlreport.evaluation import findings
from mlreport.evaluation.findings import dependence
from mlreport.evaluation.findings.leaks import leak_findings, leaks
from mlreport.evaluation.references import references
from mlreport.evaluation.references.relevance import standardised
from mlreport.evaluation.trial import canonical, lay_out
from mlreport.models import specs, splits

FOLDS, MOST_ROWS, MOST_FEATURES = 5, 5000, 500
PROBE = specs.Forest(members=10, min_leaf=1)


def survey(dataset: Dataset, task: Task, seed: int) -> dict[str, Any]:
    """Whatever can be checked: a table that no model could use as it stands has fewer findings, and no fault."""
    found: dict[str, Any] = {}
    dataset = replace(dataset, spec=dataset.spec.model_copy(update={"missing": "impute"}))
    columns = [dataset.column(name) for name in dataset.features]
    used = [one.name for one in columns if not one.gaps.all() and not identifies_rows(one, dataset.table)]
    with suppress(Fault):
        sample = canonical(dataset.sample(task, used), seed)
        found |= {"duplicates": findings.duplicates(sample), "rare_class": findings.rare_class(sample)}
        if dataset.generator or len(sample.names) > MOST_FEATURES or not np.ptp(sample.y):
            return findings.in_order(found)
        found |= leak_findings(leaks(canonical(dataset.sample(task, used + dataset.unused), seed)), used)
        sample = sample if sample.split else sample.take(np.arange(min(len(sample.y), MOST_ROWS)))
        sample = sample if sample.classes else replace(sample, y=standardised(sample.y[:, None])[:, 0])
        folds = min(FOLDS, splits.most_folds(sample, np.arange(len(sample.y))))
        trial = lay_out(sample, folds, 1, "brier" if sample.classes else "mse", seed)
        found["no_signal"] = None if found["leak"] else findings.no_signal(trial, references(trial))
        if suspects := dependence.suspects(dataset, sample):
            unit = 1 if sample.classes else float(np.nanvar(dataset.column(dataset.target).values))
            found |= dependence.confirmed(trial, PROBE, suspects, folds, unit)
    return findings.in_order(found)
