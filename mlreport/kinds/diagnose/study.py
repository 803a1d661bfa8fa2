"""From an experiment's options to the trials on which its model is judged."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mlreport.base.faults import Fault, suggest, under
from mlreport.base.seeds import seed_for
from mlreport.data.dataset import Dataset
from mlreport.data.generators import Generator
from mlreport.data.sample import Sample
from mlreport.evaluation.findings.leaks import leaks
from mlreport.evaluation.modelling import setting_for
from mlreport.evaluation.trial import Score, Trial, canonical, lay_out
from mlreport.experiments.options import Context
from mlreport.models import evaluate, specs, splits
from mlreport.models.batch import magnitude
from mlreport.models.polynomial import width
from mlreport.models.specs import Spec

if TYPE_CHECKING:
    from mlreport.kinds.diagnose import Options

MOST_FOLDS = 20


@dataclass(frozen=True, eq=False)
class Study:
    """A target of amounts is standardised, so an error here times `unit` is an error in the target's own units."""

    model: Spec
    score: Score
    trial: Trial
    wide: Trial
    """The same folds, with the spare features too."""
    centre: float
    spread: float
    given: dict[str, Any]
    amounts: np.ndarray
    """The targets in their own units."""
    leaks: list[list[str]]
    """The sets of columns, in use or not, that give the target away."""

    @property
    def unit(self) -> float:
        return self.spread**2

    def scores(self, trial: Trial, models: Sequence[Spec]) -> list[Score]:
        """As `trial.scores`, except that a model of logarithms is fitted to the targets in their own units."""
        if not has(models[0], specs.Log):
            return trial.scores(models)
        found = replace(trial, sample=replace(trial.sample, y=self.amounts)).scores(models)
        return [trial.score((one.values - self.centre) / self.spread, one.converged) for one in found]

    def truth(self) -> np.ndarray | None:
        """What the true rule predicts at the scored rows, from every feature that there is."""
        if not (generator := self.wide.sample.generator):
            return None
        truth = generator.truth(self.wide.sample.X[: self.wide.scored])
        return truth[:, self._classes(generator)] if generator.classes else (truth - self.centre) / self.spread

    def fresh(self) -> tuple[np.ndarray, np.ndarray] | None:
        """New rows: enough for each fold to take its own, so that no one draw's luck decides."""
        if not (generator := self.trial.sample.generator):
            return None
        rows, rng = len(self.trial.sample.y), np.random.default_rng(seed_for(self.trial.seed, "more rows"))
        X, y = generator.draw(rng, max(rows, min(10 * rows, 10_000)))
        return X, self._classes(generator).argsort()[y] if generator.classes else (y - self.centre) / self.spread

    def _classes(self, generator: Generator) -> np.ndarray:
        return np.array([generator.classes.index(label) for label in self.trial.sample.classes])


def set_up(options: Options, context: Context) -> Study:
    assert options.model
    setting = setting_for(options.model, context, options.task, options.cost)
    model, narrow, dataset = setting.model, setting.sample, context.dataset
    _check(options, narrow)
    spare = _spare(options, dataset)
    sample = canonical(dataset.sample(narrow.task, dataset.features + spare) if spare else narrow, context.seed)
    leaking = [] if dataset.generator else leaks(sample)
    if options.spare_features is None and (banned := {name for names in leaking for name in names} & set(spare)):
        spare = [name for name in spare if name not in banned]
        sample = canonical(dataset.sample(narrow.task, dataset.features + spare), context.seed)
    amounts = sample.y
    centre, spread = (0.0, 1.0) if sample.classes else _standard(sample)
    if has(model, specs.Estimator) or has(model, specs.Log):  # these may care about the target's units
        centre, spread = 0.0, 1.0
    elif not sample.classes:  # rounding leaves the very same numbers, whatever the units were
        sample = replace(sample, y=((sample.y - centre) / spread).round(9))
    folds, repeats = _folds(options, context, model, sample, len(narrow.names))
    with under("dataset"):
        wide = lay_out(
            sample,
            "loo" if options.folds == "loo" and folds == len(sample.y) else folds,
            repeats,
            "brier" if sample.classes else setting.cost,
            context.seed,
        )
    own = replace(
        sample,
        X=sample.X[:, : len(narrow.names)],
        names=narrow.names,
        sources=narrow.sources,
        generator=narrow.generator,
    )
    trial = replace(wide, sample=own)
    with under("model"):
        [score] = trial.scores([model])
    if sample.classes and (options.target_error is not None or _needs_classes(model, trial, score)):
        wide, trial = replace(wide, cost="misclassified"), replace(trial, cost="misclassified")
        [score] = (
            trial.scores([model])
            if isinstance(model, specs.Estimator)
            else [trial.score(score.values, score.converged)]
        )
    given = {"cost": trial.cost, "spare": spare, "folds": folds, "repeats": repeats, "division": trial.division}
    given |= {"rows": len(sample.y), "scored": trial.scored}
    return Study(model, score, trial, wide, centre, spread, setting.given | given, amounts, leaking)


def has(model: Spec, sort: type[Spec]) -> bool:
    """Whether the model, or any member of an ensemble, is of this sort."""
    if isinstance(model, specs.Stacking):
        return any(has(part, sort) for part in model.models)
    return isinstance(model, sort) or (isinstance(model, specs.Wrapper) and has(model.model, sort))


def _check(options: Options, sample: Sample) -> None:
    if sample.classes and (options.target_error or 0) > 1:
        raise Fault("a share misclassified cannot be above 1", "write it as 5% or 0.05", key=("target_error",))
    rows = len(sample.y) - len((sample.split or {}).get("test", []))
    if rows < 2:
        raise Fault("one row cannot be both learnt from and held out", "use more rows", key=("dataset",))


def _spare(options: Options, dataset: Dataset) -> list[str]:
    for place, name in enumerate(options.spare_features or []):
        if name not in dataset.unused:
            cause = f"`{name}` is not a column that is left out and could be added"
            raise Fault(cause, suggest(name, dataset.unused), key=("spare_features", place))
    return [name for name in dataset.unused if options.spare_features is None or name in options.spare_features]


def _standard(sample: Sample) -> tuple[float, float]:
    """The target's mean and standard deviation."""
    unit = float(magnitude(sample.y)[0])
    y = sample.y / unit
    if not np.ptp(y):
        cause = f"`{sample.target}` has the same value in every row, so there is nothing to learn"
        raise Fault(cause, "set another `target` in the dataset", key=("dataset",))
    if not 1e-50 < y.std() * unit < 1e50:
        cause = f"the values of `{sample.target}` are too large or too small to square"
        raise Fault(cause, "give them in other units", key=("dataset",))
    return float(y.mean() * unit), float(y.std() * unit)


def _folds(options: Options, context: Context, model: Spec, sample: Sample, features: int) -> tuple[int, int]:
    """The number of folds, and of repeats: the fewer the rows, the more a single division of them leaves to chance."""
    rows = len(sample.y)
    possible = rows if options.folds == "loo" and rows <= MOST_FOLDS else splits.most_folds(sample, np.arange(rows))
    costly = not isinstance(model, specs.Polynomial | specs.Tree | specs.Neighbours) or (
        isinstance(model, specs.Polynomial) and rows * width(features, max(model.degree, 2)) > 20_000
    )
    usual = 2 if rows > 30_000 else 5 if rows > 1000 or costly else 10
    most = max(min(MOST_FOLDS, possible), 2)
    folds = min(usual, most)
    if options.folds and (wanted := rows if options.folds == "loo" else options.folds) <= most:
        folds = wanted
    elif "folds" in context.written:  # a course-wide number that is too large gives way
        raise Fault(f"a diagnosis of these {rows:,} rows takes at most {most} folds", "use fewer folds", key=("folds",))
    return folds, 1 if folds == possible or costly or sample.times is not None else max(1, min(3, 300 // rows))


def _needs_classes(model: Spec, trial: Trial, score: Score) -> bool:
    """Whether the model must be judged by its predicted classes: it has no probabilities, or does not follow them."""
    if not isinstance(model, specs.Estimator):
        return isinstance(model, specs.Perceptron)
    if np.isin(score.values, (0, 1)).all():
        return True
    first_fold = splits.Split(trial.trains[0], np.arange(trial.scored))
    return evaluate.classify(model, trial.sample, first_fold, trial.seed).overrules_probabilities
