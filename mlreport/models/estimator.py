"""A course's own model, or one from a library, behind scikit-learn's `fit` and `predict`."""

import inspect
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mlreport.base.faults import Fault, suggest, under
from mlreport.base.files import Files
from mlreport.base.plugins import load_module, user_errors
from mlreport.models import estimator_inputs as inputs
from mlreport.models.batch import Batch, Outcome, Scores
from mlreport.models.estimator_parts import (
    global_seed,
    named_labels,
    parts_of,
    seed_parts,
    selects_by_name,
    splits_by_group,
)
from mlreport.models.specs import Estimator, Spec, Stacking, Wrapper

TIE_BREAK = 1e-9
"""The probability that is moved to the predicted class where it is level with another."""


def bind(model: Spec, files: Files, key: tuple[str | int, ...] = ("model",)) -> Spec:
    """The model with any estimator in it loaded, ready to fit. `key` is where the config gives it."""
    if isinstance(model, Wrapper):
        return model.model_copy(update={"model": bind(model.model, files, (*key, "model"))})
    if isinstance(model, Stacking):
        parts = [bind(part, files, (*key, "models", place)) for place, part in enumerate(model.models)]
        return model.model_copy(update={"models": parts})
    if not isinstance(model, Estimator) or model._make:  # the Python API gives one that is ready
        return model
    bound = model.model_copy()
    with under(*key, "estimator"):
        bound._make, bound._user_errors = _load(model.estimator, files), partial(user_errors, files)
    return bound


def _load(path: str, files: Files) -> Any:
    source, _, name = path.rpartition(".")
    try:
        module = load_module(files, source)
    except ImportError as error:
        own = f"put `{source.replace('.', '/')}.py` beside the config, or install the package"
        hint = "run `pip install scikit-learn`" if error.name == "sklearn" else own
        raise Fault(f"`{source}` cannot be imported: {error}", hint) from None
    if not callable(getattr(module, name, None)):
        public = [other for other in dir(module) if not other.startswith("_")]
        raise Fault(f"`{source}` has no class or function `{name}`", suggest(name, public))
    return getattr(module, name)


def fit(models: Sequence[Estimator], batch: Batch) -> list[Outcome]:
    """A fresh estimator for each fit."""
    return [_fit_each(model, batch) for model in models]


@dataclass(frozen=True)
class _Trained:
    model: Estimator
    estimator: Any
    points: Any
    """Where it is to predict: an array or a data frame."""
    labels: np.ndarray
    """What it was told that each class is called. Empty for regression."""


def _fit_each(model: Estimator, batch: Batch) -> Outcome:
    predictions = np.empty((len(batch.X), batch.outputs, batch.points))
    converged, scores = np.ones(len(batch.X), dtype=bool), None
    for one in range(len(batch.X)):
        seed = int(batch.seeds[one]) % 2**31
        with _guarded(model) as raised, global_seed(seed):
            trained = _train(model, batch, one, seed)
            if batch.points:
                predictions[one] = _for_classes(trained, batch.decisions) if batch.classes else _values(trained)
            if batch.with_scores:
                scores = _scores(trained)
        converged[one] = not any("Convergence" in warning.category.__name__ for warning in raised)
    return Outcome(predictions, converged, scores=scores)


def _train(model: Estimator, batch: Batch, one: int, seed: int) -> _Trained:
    estimator, sample, size = _create(model, seed), batch.sample, batch.sizes[one]
    parts = parts_of(estimator)
    seed_parts(parts, seed)
    origins = batch.origins[one, :size]
    order = np.arange(size) if sample.times is None else sample.times[origins].argsort(kind="stable")
    X, y, points = batch.X[one].T[order], batch.y[one, order], batch.X[one, :, batch.start :].T.copy()
    framed = model.input == "frame" or (model.input == "auto" and selects_by_name(parts))
    if framed:
        columns = batch.columns[one][batch.columns[one] >= 0]
        X, points = inputs.data_frame(X, sample, columns), inputs.data_frame(points, sample, columns)
    labels = inputs.numbered(batch.labels)
    if batch.classes:
        typed, named = inputs.as_typed(sample.classes), named_labels(parts)
        if set(named) <= set(typed.tolist()) and (framed or named):
            labels = typed[[sample.classes.index(label) for label in batch.labels]]
        y = labels[y]
    if sample.groups is not None and splits_by_group(estimator):
        estimator.fit(X, y, groups=sample.groups[origins[order]])
    else:
        estimator.fit(X, y)
    return _Trained(model, estimator, points, labels)


@contextmanager
def _guarded(model: Estimator) -> Iterator[list[warnings.WarningMessage]]:
    """Collect the estimator's warnings, keep what it prints out of the results, and make its exceptions faults."""
    try:
        with model._user_errors(), warnings.catch_warnings(record=True) as raised, redirect_stdout(io.StringIO()):
            warnings.simplefilter("always")
            yield raised
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        cause = f"`{model.estimator}` failed: {type(error).__name__}: {' '.join(str(error).split())[:400]}"
        hint = "check its options, and that it suits the target"
        if model.input != "frame":
            hint += "; if it needs column names or the labels as typed, set `input: frame`"
        raise Fault(cause, hint) from None


def _create(model: Estimator, seed: int) -> Any:
    """The estimator, made from the options in the config."""
    if model._make is None:
        raise Fault(f"`{model.estimator}` has not been loaded", "call `bind(model, files)` before fitting")
    parameters, arguments = inspect.signature(model._make).parameters, dict(model.arguments)
    open_ended = any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters.values())
    later = {option: arguments.pop(option) for option in model.arguments if not open_ended and option not in parameters}
    if "random_state" in parameters and arguments.get("random_state") is None:
        arguments["random_state"] = seed
    estimator = model._make(**arguments)
    for option, value in later.items():
        if option not in (settable := _settable(estimator)):
            cause = f"`{option}` is not an option of `{model.estimator}`"
            raise Fault(cause, suggest(option, [*parameters, *settable]))
        estimator.set_params(**{option: value})
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise Fault(f"`{model.estimator}` does not make a model", "a model needs the methods `fit` and `predict`")
    return estimator


def _settable(estimator: Any) -> dict[str, Any]:
    return dict(estimator.get_params()) if hasattr(estimator, "get_params") and hasattr(estimator, "set_params") else {}


def settings(model: Estimator) -> dict[str, Any]:
    """Every option that the estimator takes, with its value. A pipeline's are named as `step__option`."""
    assert model._make
    parameters = inspect.signature(model._make).parameters.values()
    defaults = {one.name: one.default for one in parameters if one.default is not one.empty}
    with _guarded(model):
        return defaults | _settable(_create(model, 0)) | model.arguments


def _values(trained: _Trained) -> np.ndarray:
    values = np.asarray(trained.estimator.predict(trained.points), dtype=float).ravel()
    if len(values) != len(trained.points) or not np.isfinite(values).all():
        cause = f"`predict` of `{trained.model.estimator}` did not give one finite number for each example"
        raise Fault(cause, "mend it")
    return values


def _for_classes(trained: _Trained, decisions: bool) -> np.ndarray:
    """(classes, points): what `predict_proba` gives; or without it, or for `decisions`, what `predict` gives."""
    chosen = _chosen(trained)
    if decisions or not hasattr(trained.estimator, "predict_proba"):
        return chosen
    probabilities = _probabilities(trained)
    tied = (probabilities > probabilities.max(axis=0) - TIE_BREAK).sum(axis=0) > 1
    return probabilities + TIE_BREAK * tied * (chosen - probabilities)


def _chosen(trained: _Trained) -> np.ndarray:
    """(classes, points): the classes that `predict` gives, one-hot."""
    name, predicted = trained.model.estimator, np.asarray(trained.estimator.predict(trained.points)).ravel()
    if len(predicted) != len(trained.points):
        raise Fault(f"`predict` of `{name}` did not give one class for each example", "mend it")
    chosen = predicted.astype(object) == trained.labels[:, None]
    if not chosen.any(axis=0).all():
        raise Fault(f"`{name}` predicts values, but the target holds classes", "name a classifier")
    return chosen.astype(float)


def _probabilities(trained: _Trained) -> np.ndarray:
    found = np.asarray(trained.estimator.predict_proba(trained.points), dtype=float).T
    if found.shape != (len(trained.labels), len(trained.points)) or not np.allclose(found.sum(axis=0), 1, atol=1e-4):
        cause = f"`predict_proba` of `{trained.model.estimator}` did not give probabilities"
        raise Fault(cause, "return a row for each example and a column for each class, each row adding up to 1")
    return _in_class_order(found, trained)


def _scores(trained: _Trained) -> Scores | None:
    """What the estimator ranks examples by, if anything."""
    if hasattr(trained.estimator, "predict_proba"):
        return Scores("probability", _probabilities(trained).T)
    if not hasattr(trained.estimator, "decision_function"):
        return None
    found = np.asarray(trained.estimator.decision_function(trained.points), dtype=float).T
    if len(trained.labels) == 2 and found.size == len(trained.points):
        found = np.stack([-found.ravel(), found.ravel()])
    by_pairs = len(trained.labels) > 2 and any(
        getattr(part, "decision_function_shape", None) == "ovo" for part in parts_of(trained.estimator)
    )
    if by_pairs or found.shape != (len(trained.labels), len(trained.points)) or not np.isfinite(found).all():
        return None
    return Scores("decision_function", _in_class_order(found, trained).T)


def _in_class_order(by_label: np.ndarray, trained: _Trained) -> np.ndarray:
    """Rows for the sample's classes, from an estimator's rows for its sorted labels."""
    return by_label[trained.labels.argsort().argsort()]
