"""Each remedy that applies, run on the model's own folds and compared with it row by row."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mlreport.base.faults import Fault, under
from mlreport.base.seeds import seed_for
from mlreport.evaluation.comparing import far_above
from mlreport.evaluation.references.relevance import selection
from mlreport.evaluation.trial import Score, Trial, best_of
from mlreport.kinds.diagnose import changes
from mlreport.kinds.diagnose.study import Study
from mlreport.models import limits, splits
from mlreport.models.specs import Spec
from mlreport.models.values import flow
from mlreport.models.vary import Sweep, sweep

RESAMPLES, RANKED_ROWS, FOREST_ROWS = 400, 5000, 10_000
SLOW_FIT = 0.5
"""The estimated seconds for one fit, past which a model is not bagged."""
WORTHWHILE = 0.02
"""The least change that counts, as a share of the validation error."""
NEARLY = 0.8
EXTRAPOLATED = 2.5
"""How many times larger a change must be if it was not measured."""
OPPOSITES = [
    {"more_terms", "fewer_terms"},
    {"more_features", "fewer_features"},
    {"smaller_lambda", "larger_lambda"},
    {"bigger_network", "smaller_network"},
    {"deeper_tree", "shallower_tree"},
    {"smaller_k", "larger_k"},
]


@dataclass(frozen=True, eq=False)
class Tried:
    name: str
    value: Any
    config: str | None
    score: Score
    extrapolated: bool = False
    model: Spec | None = None
    option: str | None = None


class Candidates(NamedTuple):
    """A remedy that changes the model: the few values to try, and the model with each."""

    name: str
    values: list[Any]
    models: list[Spec]
    option: str | None = None


def run(study: Study, asked: list[Sweep] | None, half: Score | None, room: float) -> tuple[list[Tried], list[str]]:
    """What was tried, and the names of changes to the model that were past the limits on size or time.

    `asked` is what `vary` lists, `half` the score with half the rows, and `room` the error above what is achievable.
    """
    model, (trial, wide) = study.model, (replace(one, on_training=False) for one in (study.trial, study.wide))
    tried, untried = list[Tried](), list[str]()
    for one in asked or []:
        with under("vary", one.option):
            tried.append(_best(study, trial, _varied(one)))
    for candidates in _other_models(study, asked is None):
        try:
            if candidates.models:
                tried.append(_best(study, _folds_for(candidates, study, trial), candidates))
            elif candidates.name == "more_terms":
                untried.append(candidates.name)
        except Fault:
            untried += [] if candidates.option else [candidates.name]
    used = list(dict.fromkeys(trial.sample.sources))
    tried += [*_more_features(wide, model, used), *_fewer_features(trial, model, len(used))]
    if fresh := study.fresh():
        tried += _drawn_rows(trial, model, *fresh)
    elif half:
        tried.append(_extrapolated_rows(trial, study.score, half, room))
    return tried, untried


def _best(study: Study, trial: Trial, candidates: Candidates) -> Tried:
    name, values, models, option = candidates
    scores = study.scores(trial, models)
    best = best_of(scores)
    return Tried(name, values[best], f"model: {models[best].line()}", scores[best], model=models[best], option=option)


def _folds_for(candidates: Candidates, study: Study, trial: Trial) -> Trial:
    """The model's own folds, with training errors or with fewer training rows where a remedy needs that."""
    if candidates.name == "more_training":
        return study.trial
    if candidates.name == "another_model":
        return trial.once().cut(FOREST_ROWS)
    size = limits.Size(trial.size, trial.sample.X.shape[1], 0, len(trial.sample.classes))
    if candidates.name == "bagging" and limits.seconds_per_fit(study.model, size) > SLOW_FIT:
        raise Fault("bagging would take too long", "use a smaller model")
    return trial


def _varied(tried: Sweep) -> Candidates:
    return Candidates(f"vary_{tried.option}", tried.values, tried.models, tried.option)


def _other_models(study: Study, usual_options: bool) -> Iterator[Candidates]:
    model, sample, rows = study.model, study.trial.sample, study.trial.smallest
    listed = list(changes.changes(model, rows, sample.X.shape[1], len(sample.classes)))
    listed += [] if study.score.converged.all() else changes.longer(model)
    for name, option, values in listed:
        yield Candidates(name, values, [model.with_option(option, value) for value in values])
    for option, values in changes.usual_options(model, rows).items() if usual_options else ():
        yield _varied(sweep(model, {option: values}))
    if ensemble := changes.bagged(model, sample.X.shape[1]):
        yield Candidates("bagging", [ensemble.members], [ensemble])
    if not sample.generator:  # a generator stands for a lesson about this model
        logged = changes.logged(model, sample, study.amounts)
        yield Candidates("log_target", [one.options()["columns"] for one in logged], logged)
        others = changes.other_sorts(model, sample)
        yield Candidates("another_model", [one.name for one in others], others)


def _more_features(wide: Trial, model: Spec, used: list[str]) -> Iterator[Tried]:
    """With all the spare columns, or just those of them that bear most on the target."""
    if spare := len(set(wide.sample.sources)) - len(used):
        counts = {len(used) + extra for extra in (1, -(-spare // 2), spare)}
        for kept, score in _best_features(wide, model, counts, used):
            yield Tried("more_features", [name for name in kept if name not in used], f"features: {flow(kept)}", score)


def _fewer_features(trial: Trial, model: Spec, count: int) -> Iterator[Tried]:
    for kept, score in _best_features(trial, model, {-(-count // share) for share in (2, 4, 8, 16)} - {count}, []):
        yield Tried("fewer_features", kept, f"features: {flow(kept)}", score)


def _best_features(trial: Trial, model: Spec, counts: set[int], keep: list[str]) -> Iterator[tuple[list[str], Score]]:
    """The fewest features that do about as well as any. Each fold chooses them from its own training rows."""
    sample, scores = trial.sample, {}

    def ranked(rows: np.ndarray) -> list[str]:
        columns = selection(sample.X[rows[:RANKED_ROWS]], sample.y[rows[:RANKED_ROWS]], len(sample.classes))
        return list(dict.fromkeys([*keep, *(sample.sources[column] for column in columns)]))

    rankings = [ranked(train) for train in trial.trains] if counts else []
    for count in sorted(counts):
        chosen = [np.flatnonzero(np.isin(sample.sources, names[:count])) for names in rankings]
        with suppress(Fault):
            [scores[count]] = trial.scores([model], chosen)
    if scores:
        count = list(scores)[best_of(list(scores.values()), WORTHWHILE)]
        kept = ranked(np.unique(np.concatenate(trial.trains)))[:count]
        yield [name for name in dict.fromkeys(sample.sources) if name in kept], scores[count]


def _drawn_rows(trial: Trial, model: Spec, X: np.ndarray, y: np.ndarray) -> Iterator[Tried]:
    """Each fold trains on as many rows again, from those freshly drawn."""
    sample, count = trial.sample, len(trial.sample.y)
    pool = replace(sample, X=np.concatenate([sample.X, X]), y=np.concatenate([sample.y, y]))
    rng = np.random.default_rng(seed_for(trial.seed, "drawn"))
    trains = [np.concatenate([train, count + rng.choice(len(y), len(train), replace=False)]) for train in trial.trains]
    with suppress(Fault):
        [score] = replace(trial, sample=pool, trains=trains).scores([model])
        yield Tried("more_rows", 2 * count, f"n: {2 * count}", score)


def _extrapolated_rows(trial: Trial, score: Score, half: Score, room: float) -> Tried:
    """Doubling the rows again is taken to gain half as much as the last doubling, and at most half the `room`."""
    gains, gain = half.rows - score.rows, half.validation - score.validation
    share = min(1, room / abs(gain)) / 2 if gain else 0
    guess = replace(score, rows=score.rows - share * (gains - min(gain, 0)))  # a rising curve promises no change
    return Tried("more_rows", 2 * len(trial.sample.y), None, guess, extrapolated=True)


def compare(tried: list[Tried], score: Score, trial: Trial, tolerance: float, unit: float) -> list[dict[str, Any]]:
    """The remedies by their change in error, with an interval from a bootstrap of the held-out rows."""
    differences = np.array([one.score.rows - score.rows for one in tried]).reshape(len(tried), len(score.rows))
    lows, highs = _intervals(differences, score.rows, trial).tolist()
    least = WORTHWHILE * score.validation if score.validation > tolerance else tolerance
    found: list[dict[str, Any]] = []
    for one, change, low, high in zip(tried, differences.mean(axis=1).tolist(), lows, highs, strict=True):
        tenfold = not trial.sample.classes and _tenfold(one.score, score)
        effect = _effect(change, low, high, least, least * (EXTRAPOLATED if one.extrapolated else 1), tenfold)
        amounts = {"error": one.score.validation, "change": change, "low": low, "high": high}
        found.append(
            {"name": one.name}
            | {key: amount * unit * (abs(amount) > 1e-12 * score.validation) for key, amount in amounts.items()}
            | {"helps": effect == "helps", "effect": effect, "extrapolated": one.extrapolated}
            | {"option": one.option, "value": one.value, "config": one.config}
        )
    found.sort(key=lambda remedy: remedy["error"])
    for pair in OPPOSITES:
        for lesser in [remedy for remedy in found if remedy["name"] in pair and remedy["helps"]][1:]:
            lesser |= {"helps": False, "effect": "outdone"}
    return _smaller_change_first(found)


def _smaller_change_first(found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Another model gives way to a measured remedy that keeps this one and gains nearly as much."""
    if found and found[0]["name"] == "another_model":
        for one in found[1:]:
            if one["helps"] and not one["extrapolated"] and one["change"] <= NEARLY * found[0]["change"]:
                return [one, *(other for other in found if other is not one)]
    return found


def _tenfold(one: Score, other: Score) -> bool:
    """A change that comes from a few wild predictions is missing from many resamples, but is no less real."""
    return far_above(one.validation, other.validation) or far_above(other.validation, one.validation)


def _intervals(differences: np.ndarray, errors: np.ndarray, trial: Trial) -> np.ndarray:
    """(2, remedies). What is resampled is the change as a share of the error, which a few bad rows sway less."""
    count, draws = len(errors), splits.bootstrap_counts(trial.units, RESAMPLES, seed_for(trial.seed, "intervals"))
    # A resample without any error has no share to give, so its change is taken as it stands.
    whole = errors.sum()
    totals = [differences @ times * (whole / total if (total := errors @ times) > 1e-100 else 1) for times in draws]
    ends, middle = np.quantile(totals, [0.025, 0.975], axis=0) / count, differences.mean(axis=1)
    return middle + (ends - middle) * splits.interval_widening(trial.units) if trial.sample.clustered else ends


def _effect(change: float, low: float, high: float, least: float, needed: float, tenfold: bool) -> str:
    """A remedy is the best of several settings, so an interval that only just excludes zero is not enough."""
    if abs(change) > needed and (high < -least / 2 or low > 0 or tenfold):
        return "helps" if change < 0 else "hurts"
    return "little" if max(-low, high) <= 2.5 * least else "unclear"
