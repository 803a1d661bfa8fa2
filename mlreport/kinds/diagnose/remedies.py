"""Each remedy that applies, run on the model's own folds and compared with it row by row."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlreport.base.chance import seed_for
from mlreport.base.faults import Fault
from mlreport.kinds.diagnose import changes
from mlreport.kinds.diagnose.trial import Score, Trial
from mlreport.models.specs import Spec
from mlreport.models.values import flow

RESAMPLES = 400
WORTHWHILE = 0.02
"""The least change that counts, as a share of the validation error."""


@dataclass(frozen=True, eq=False)
class Tried:
    name: str
    value: Any
    config: str | None
    score: Score
    extrapolated: bool = False


def other_models(trial: Trial, model: Spec, converged: bool) -> Iterator[Tried]:
    """For each change of one option, the best of the few values tried; and bagging."""
    listed = list(changes.changes(model, trial.size, trial.sample.X.shape[1], len(trial.sample.classes)))
    listed += [more] if not converged and (more := changes.longer(model)) else []
    for name, option, values in listed:
        models = [model.with_option(option, value) for value in values]
        with suppress(Fault):  # a setting past the models' limits is not tried
            if scores := trial.scores(models):
                best = int(np.argmin([round(score.validation, 12) for score in scores]))
                yield Tried(name, values[best], f"model: {models[best].line()}", scores[best])
    if ensemble := changes.bagged(model):
        with suppress(Fault):
            yield Tried("bagging", changes.MEMBERS, f"model: {ensemble.line()}", trial.scores([ensemble])[0])


def more_features(wide: Trial, model: Spec, used: list[str]) -> Iterator[Tried]:
    """The model on all the spare columns, or on just those of them that bear most on the target."""
    sources = list(dict.fromkeys(wide.sample.sources))
    if spare := len(sources) - len(used):
        counts = {len(used) + extra for extra in (1, -(-spare // 2), spare)}
        for kept, score in _best_features(wide, model, counts, used):
            yield Tried("more_features", [name for name in kept if name not in used], f"features: {flow(kept)}", score)


def fewer_features(trial: Trial, model: Spec) -> Iterator[Tried]:
    count = len(set(trial.sample.sources))
    for kept, score in _best_features(trial, model, {-(-count // share) for share in (2, 4, 8)} - {count}, []):
        yield Tried("fewer_features", kept, f"features: {flow(kept)}", score)


def _best_features(trial: Trial, model: Spec, counts: set[int], keep: list[str]) -> Iterator[tuple[list[str], Score]]:
    """The best number of features. Each fold chooses which, from its own training rows, so that none is flattered."""
    sources = np.array(trial.sample.sources)
    rankings = [_ranking(trial, train[:2000], keep) for train in trial.trains]
    found = {}
    for count in sorted(counts):
        chosen = [np.flatnonzero(np.isin(sources, ranking[:count])) for ranking in rankings]
        # Categories take several columns each. A column of zeros, which no model can use, makes the widths equal.
        padded = [np.pad(own, (0, max(map(len, chosen)) - len(own)), constant_values=-1) for own in chosen]
        with suppress(Fault):
            [found[count]] = trial.on(np.pad(trial.sample.X, ((0, 0), (0, 1)))).scores([model], padded)
    if found:
        count = min(found, key=lambda count: round(found[count].validation, 12))
        best = _ranking(trial, np.unique(np.concatenate(trial.trains))[:10_000], keep)[:count]
        yield [name for name in dict.fromkeys(trial.sample.sources) if name in best], found[count]


def _ranking(trial: Trial, rows: np.ndarray, keep: list[str]) -> list[str]:
    """Features by the most of the target that they explain: alone, squared, or times another (less luck's share)."""
    sample = trial.sample
    X, Y = standardised(sample.X[rows]), standardised(targets(sample.y[rows], len(sample.classes)))
    alone = ((Y.T @ X) ** 2).sum(axis=0) + ((Y.T @ standardised(X**2)) ** 2 * (np.ptp(np.abs(X), axis=0) > 0)).sum(
        axis=0
    )
    if X.shape[1] <= 100:
        paired = sum(((X.T * y) @ X) ** 2 for y in Y.T) / np.maximum((X**2).T @ X**2 / len(rows), 1e-9)
        alone += np.maximum(paired - 4 * np.log(X.shape[1]) * len(rows) * Y.shape[1], 0).max(axis=0)
    ranked = [sample.sources[column] for column in np.argsort(-alone.round(6), kind="stable")]
    return list(dict.fromkeys([*keep, *ranked]))


def standardised(X: np.ndarray) -> np.ndarray:
    """Columns with mean 0 and standard deviation 1. Gaps and constant columns become 0."""
    known = ~np.isnan(X)
    X = np.where(known, X, 0)
    X = X / np.maximum(np.abs(X).max(axis=0), 1e-300)
    X = (X - X.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known
    spread = X.std(axis=0)
    return X / np.where(spread > 1e-13, spread, np.inf)


def targets(y: np.ndarray, classes: int) -> np.ndarray:
    """(rows, outputs): the values, or a column of 0 and 1 for each class, or for just the second of two."""
    return (y[:, None] == np.arange(classes == 2, classes)).astype(float) if classes else y[:, None]


def drawn_rows(trial: Trial, model: Spec, X: np.ndarray, y: np.ndarray) -> Iterator[Tried]:
    """Each fold trains on as many rows again, from those freshly drawn."""
    sample, count = trial.sample, len(trial.sample.y)
    pool = replace(sample, X=np.concatenate([sample.X, X]), y=np.concatenate([sample.y, y]))
    rng = np.random.default_rng(seed_for(trial.seed, "drawn"))
    trains = [np.concatenate([train, count + rng.choice(len(y), len(train), replace=False)]) for train in trial.trains]
    with suppress(Fault):
        yield Tried(
            "more_rows", 2 * count, f"n: {2 * count}", replace(trial, sample=pool, trains=trains).scores([model])[0]
        )


def extrapolated_rows(trial: Trial, score: Score, half: Score, room: float) -> Tried:
    """Doubling the rows again is taken to gain half as much as the last doubling, and at most half the `room`."""
    gain = half.validation - score.validation
    share = min(1, room / abs(gain)) / 2 if gain else 0
    guess = replace(score, rows=score.rows - share * (half.rows - score.rows))
    return Tried("more_rows", 2 * len(trial.sample.y), None, guess, extrapolated=True)


def compare(tried: list[Tried], score: Score, seed: int, unit: float) -> list[dict[str, Any]]:
    """The remedies by their change in error. The interval is a bootstrap of the held-out rows."""
    count = len(score.rows)
    differences = np.array([one.score.rows - score.rows for one in tried]).reshape(len(tried), count)
    rng = np.random.default_rng(seed_for(seed, "intervals"))
    means = [
        differences @ np.bincount(rng.integers(count, size=count), minlength=count) / count for _ in range(RESAMPLES)
    ]
    least, found = max(WORTHWHILE * score.validation, 1e-9), []
    for one, change, (low, high) in zip(
        tried, differences.mean(axis=1), np.quantile(means, [0.025, 0.975], axis=0).T, strict=True
    ):
        sure = abs(change) >= least and low * high > 0
        effect = (
            ("helps" if change < 0 else "hurts")
            if sure
            else "little"
            if -2 * least < low and high < 2 * least
            else "unclear"
        )
        amounts = {"error": one.score.validation, "change": change, "low": low, "high": high}
        found.append(
            {"name": one.name}
            | {key: float(amount) * unit for key, amount in amounts.items()}
            | {"helps": effect == "helps", "effect": effect, "extrapolated": one.extrapolated}
            | {"value": one.value, "config": one.config}
        )
    return sorted(found, key=lambda remedy: round(remedy["change"] / unit, 12))
