"""What the kinds ask of models: errors over splits, and predictions from one training set or from many."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.models import ensembles
from mlreport.models.batch import Scores, child_seeds, fit_seeds
from mlreport.models.costs import Cost, decide, losses
from mlreport.models.engine import Job, fit_batch
from mlreport.models.limits import check_kept
from mlreport.models.specs import Bagging, Estimator, Forest, Perceptron, Spec
from mlreport.models.splits import Split


@dataclass(frozen=True, eq=False)
class Errors:
    """Each array is (models, splits)."""

    train: np.ndarray
    validation: np.ndarray
    """NaN for a split that holds no row out."""
    converged: np.ndarray
    held_out: list[np.ndarray]
    """If asked for: each split's predictions at its validation rows, (models, rows) or (models, rows, classes)."""


@dataclass(frozen=True, eq=False)
class Predictions:
    values: np.ndarray
    """(…, points) for regression; for classes, probabilities (…, points, classes)."""
    converged: np.ndarray
    """(…)."""


@dataclass(frozen=True, eq=False)
class Fitted:
    values: np.ndarray
    """(points,) for regression; for classes, probabilities (points, classes)."""
    converged: bool
    weights: np.ndarray | None
    """Bias first, for the polynomial terms in the data's own units; for stacking, for its models' predictions.

    A row for each class if there are three or more; with two, they score the positive class. None if the model has no
    such weights, or a class was absent.
    """


@dataclass(frozen=True, eq=False)
class Classified:
    predicted: np.ndarray
    """(points,): the index of the class that the model itself predicts."""
    scores: Scores | None
    converged: bool

    @property
    def overrules_probabilities(self) -> bool:
        """Whether the model predicts a class that it finds clearly less probable than another, as a threshold can."""
        if self.scores is None or self.scores.scale != "probability":
            return False
        predicted = self.scores.values[np.arange(len(self.predicted)), self.predicted]
        return bool((self.scores.values.max(axis=1) - predicted).max() > 0.05)


@dataclass(frozen=True, eq=False)
class Resamples:
    """Training sets, as indices into a pool of rows."""

    pool: Sample
    trains: np.ndarray
    """(resamples, rows)."""


def errors(
    models: Sequence[Spec], sample: Sample, splits: Sequence[Split], seed: int, cost: Cost = "mse", keep: bool = False
) -> Errors:
    """Every model's mean cost on the training and validation rows of every split. `keep` fills `held_out`."""
    train, validation = np.empty((2, len(models), len(splits)))
    converged = np.empty(train.shape, dtype=bool)
    counts = np.array([len(split.validation) for split in splits])
    check_kept(keep * len(models) * int(counts.sum()) * (len(sample.classes) or 1))
    held_out = [_empty_predictions(sample, len(models), count) for count in counts] if keep else []
    trains, helds = [split.train for split in splits], [split.validation for split in splits]
    job = Job(sample, trains, helds, seed, on_training=True, decisions=cost != "brier")
    with np.errstate(all="ignore"):
        for places, fits, rows, batch, outcomes in job.run(models):
            n, y = batch.rows, sample.y.take(rows)
            shares = batch.real[:, 0], (np.arange(batch.points - n) < counts[fits, None]).astype(float)
            totals = np.empty((2, len(places), len(fits)))
            for own, (place, outcome) in enumerate(zip(places, outcomes, strict=True)):
                values = _classes_last(sample, outcome.predictions)
                each = losses(values, y, sample, cost)
                totals[0, own], totals[1, own] = np.vecdot(each[:, :n], shares[0]), np.vecdot(each[:, n:], shares[1])
                converged[place, fits] = outcome.converged
                for one, found in zip(fits, values, strict=True) if keep else ():
                    held_out[one][place] = found[n : n + counts[one]]
            cells = np.ix_(np.array(places), fits)
            train[cells], validation[cells] = _finite(totals)[0] / batch.sizes, totals[1] / counts[fits]
    return Errors(train, validation, converged, held_out)


def fit(
    model: Spec, sample: Sample, rows: np.ndarray, points: np.ndarray, seed: int, decisions: bool = False
) -> Fitted:
    """One fit to `rows`, and its predictions at `points` (points, features). It is the fit of `errors`' first split."""
    [(*_, [outcome])] = replace(_job_at_points(sample, [rows], points, seed), decisions=decisions).run([model])
    weights = None if outcome.weights is None or not np.isfinite(outcome.weights).all() else outcome.weights[0]
    if weights is not None and len(weights) == 1:
        weights = -weights[0] if sample.classes and sample.positive == 0 else weights[0]
    return Fitted(_finite(_classes_last(sample, outcome.predictions[0])), bool(np.all(outcome.converged)), weights)


def classify(model: Spec, sample: Sample, split: Split, seed: int) -> Classified:
    """One fit to the split's training rows, with its predictions and scores for the rows held out."""
    return outputs([model], sample, split, seed)[0]


def outputs(models: Sequence[Spec], sample: Sample, split: Split, seed: int) -> list[Classified]:
    """As `classify`, for each model. For regression, `predicted` holds values, and there are no scores."""
    job = Job(sample, [split.train], [split.validation], seed, with_scores=bool(sample.classes), decisions=True)
    found = {}
    for places, *_, outcomes in job.run(models):
        for place, outcome in zip(places, outcomes, strict=True):
            values, scores = _finite(_classes_last(sample, outcome.predictions[0])), None
            if sample.classes:
                own = isinstance(models[place], Estimator | Perceptron)
                scores = outcome.scores if own else Scores("probability", values)
                values = decide(values, sample.positive)
            found[place] = Classified(values, scores, bool(np.all(outcome.converged)))
    return [found[place] for place in range(len(models))]


def check_work(models: Sequence[Spec], sample: Sample, splits: Sequence[Split]) -> None:
    """Refuse at once what `errors` would refuse, for a caller that fits one split at a time."""
    check_kept(len(models) * sum(len(split.validation) for split in splits) * (len(sample.classes) or 1))
    Job(sample, [split.train for split in splits], [split.validation for split in splits], 0).check(models)


def resample(sample: Sample, count: int, seed: int) -> Resamples:
    """`count` fresh training sets of the sample's size, from its generator. For a table, see `splits.halves`."""
    assert sample.generator
    rng, n = np.random.default_rng(seed_for(seed, "resamples")), len(sample.y)
    check_kept(count * n * max(sample.X.shape[1], 1))
    X, y = sample.generator.draw(rng, count * n)
    return Resamples(_with_rows(sample, X, y), np.arange(count * n).reshape(count, n))


def predictions(models: Sequence[Spec], resamples: Resamples, points: np.ndarray, seed: int) -> Predictions:
    """(models, resamples, points[, classes]): every model fitted to every training set."""
    pool, count = resamples.pool, len(resamples.trains)
    values, converged = (
        _empty_predictions(pool, len(models), count, len(points)),
        np.empty((len(models), count), dtype=bool),
    )
    for places, fits, _, _, outcomes in _job_at_points(pool, list(resamples.trains), points, seed).run(models):
        for place, outcome in zip(places, outcomes, strict=True):
            values[place, fits], converged[place, fits] = _classes_last(pool, outcome.predictions), outcome.converged
    return Predictions(_finite(values), converged)


def member_predictions(model: Bagging | Forest, resamples: Resamples, points: np.ndarray, seed: int) -> Predictions:
    """(resamples, members, points[, classes]). The mean of the first N members is the ensemble of N."""
    pool, count = resamples.pool, len(resamples.trains)
    values, converged = (
        _empty_predictions(pool, count, model.members, len(points)),
        np.empty((count, model.members), dtype=bool),
    )
    job = _job_at_points(pool, list(resamples.trains), points, seed)
    job.check([model])
    with np.errstate(all="ignore"):
        for fits, _, batch in job.batches([model]):
            block = slice(0, 0)
            for [outcome] in ensembles.members([model.model], model.members, batch, fit_batch):
                block = slice(block.stop, block.stop + outcome.predictions.shape[1])
                values[fits, block], converged[fits, block] = (
                    _classes_last(pool, outcome.predictions),
                    outcome.converged,
                )
    return Predictions(_finite(values), converged)


def first_bootstrap(rows: int, seed: int) -> np.ndarray:
    """The bootstrap sample that an ensemble's first member draws from a first training set of this many rows."""
    return ensembles.bootstrap(child_seeds(fit_seeds(seed, 1)[:, None], 0), np.array([rows]), rows)[0, 0]


def _job_at_points(sample: Sample, trains: list[np.ndarray], points: np.ndarray, seed: int) -> Job:
    """The job of predicting at points that are not rows of the sample."""
    X = np.concatenate([sample.X, points])
    return Job(_with_rows(sample, X, sample.y), trains, [np.arange(len(sample.X), len(X))] * len(trains), seed)


def _with_rows(sample: Sample, X: np.ndarray, y: np.ndarray) -> Sample:
    return replace(sample, X=X, y=y, split=None, rows=np.arange(1, len(y) + 1))


def _empty_predictions(sample: Sample, *shape: int) -> np.ndarray:
    shape = (*shape, len(sample.classes)) if sample.classes else shape
    check_kept(int(np.prod(shape, dtype=float)))
    return np.empty(shape)


def _classes_last(sample: Sample, predictions: np.ndarray) -> np.ndarray:
    """From the models' (…, outputs, points) to the (…, points[, classes]) that callers get."""
    return predictions.mT if sample.classes else predictions[..., 0, :]


def _finite(values: np.ndarray) -> np.ndarray:
    if not np.isfinite(values).all():
        raise Fault("the predictions or their errors are too large to hold", "use smaller units, or a simpler model")
    return values
